package export

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wbpsm/persist/disk"
)

// Folder is where the plugin puts its exports, from the top of the project.
const Folder = "Saved/WbpAnimStateMachineExports"

// DefaultPath returns a path in [Folder]: that of the Unreal project around the document, or else one beside it.
func (f Format) DefaultPath(job Job) string {
	stem := titleOf(job.Bundle.Root)
	if f.stem != nil {
		stem = f.stem(job)
	}
	return filepath.Join(projectOf(filepath.Dir(job.Bundle.Root.Path)), Folder, stem+f.Ending)
}

// WithEnding returns a path that the user typed, with the format's ending unless it has that kind of ending already.
func (f Format) WithEnding(path string) string {
	if strings.EqualFold(filepath.Ext(path), filepath.Ext(f.Ending)) {
		return path
	}
	return path + f.Ending
}

func projectOf(folder string) string {
	isProject := func(entry os.DirEntry) bool { return strings.EqualFold(filepath.Ext(entry.Name()), ".uproject") }
	for at, err := filepath.Abs(folder); err == nil; at = filepath.Dir(at) {
		// A folder that cannot be listed is no project of ours.
		if entries, _ := os.ReadDir(at); slices.ContainsFunc(entries, isProject) {
			return at
		}
		if at == filepath.Dir(at) {
			break
		}
	}
	return folder
}

// Save exports to job.Path, or with none to the default path, and returns the path. It makes the folders on the way.
// The file is replaced in one step, and an export that fails writes nothing.
func (f Format) Save(ctx context.Context, job Job) (string, Result, error) {
	if job.Path == "" {
		job.Path = f.DefaultPath(job)
	}
	for _, file := range job.Bundle.Files {
		if err := CheckTarget(file.Path, job.Path); err != nil {
			return "", Result{}, err
		}
	}
	result, err := f.Write(ctx, job)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(job.Path), 0o777)
	}
	if err == nil {
		err = disk.Write(job.Path, result.Data)
	}
	if err != nil {
		return "", Result{}, err
	}
	return job.Path, result, nil
}

// CheckTarget returns an error if exporting to a path would replace a file that the export is made from.
func CheckTarget(source, path string) error {
	from, _ := os.Stat(source)
	to, _ := os.Stat(path)
	if from != nil && to != nil && os.SameFile(from, to) {
		return fmt.Errorf("%s: the export would replace a file that it is made from", path)
	}
	return nil
}
