package export

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/persist/disk"
)

// Folder is where the plugin puts its exports, from the top of the project.
const Folder = "Saved/WbpAnimStateMachineExports"

// DefaultFolder returns the [Folder] of the Unreal project around a file, or else one beside it.
func DefaultFolder(file *model.File) string {
	return filepath.Join(projectOf(filepath.Dir(file.Path)), Folder)
}

// DefaultPath returns a path in the document's [DefaultFolder].
func (f Format) DefaultPath(job Job) string {
	return filepath.Join(DefaultFolder(job.Bundle.Root), f.defaultName(job))
}

func (f Format) defaultName(job Job) string {
	if f.stem != nil {
		return f.stem(job) + f.Ending
	}
	return titleOf(job.Bundle.Root) + f.Ending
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
	result, err := f.writeFor(ctx, job)
	if err == nil {
		err = write(job.Path, result.Data)
	}
	if err != nil {
		return "", Result{}, err
	}
	return job.Path, result, nil
}

// writeFor is [Format.Write] for an export that is to be put at job.Path.
func (f Format) writeFor(ctx context.Context, job Job) (Result, error) {
	for _, file := range job.Bundle.Files {
		if err := CheckTarget(file.Path, job.Path); err != nil {
			return Result{}, err
		}
	}
	return f.Write(ctx, job)
}

func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return disk.Write(path, data)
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
