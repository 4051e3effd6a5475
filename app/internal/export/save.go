package export

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"wbpsm/model"
	"wbpsm/persist/disk"
)

const (
	// Folder is where the third-party plugin puts its exports, relative to the project. Scripts rely on finding ours there too.
	Folder = "Saved/WbpAnimStateMachineExports"
	// PlainFolder takes its place for an export from the window, if the file is in no Unreal project.
	PlainFolder = "Exports"
)

// DefaultFolder returns the [Folder] of the Unreal project or plugin around a job's file, or else a folder beside the file.
func DefaultFolder(job Job) string { return defaultDestination(job).folder() }

func defaultDestination(job Job) destination {
	to := destination{boundary: projectOf(job.Bundle.Root), subfolder: filepath.FromSlash(Folder)}
	if job.FromWindow && unrealProjectOf(job.Bundle.Root) == "" {
		to.subfolder = PlainFolder
	}
	return to
}

// DefaultPath returns a path in the document's [DefaultFolder], whose subfolders mirror those of the project.
func (f Format) DefaultPath(job Job) string {
	return filepath.Join(DefaultFolder(job), f.defaultName(job))
}

func (f Format) defaultName(job Job) string {
	if f.stem != nil {
		return f.stem(job) + f.Extension
	}
	name := job.exportName()
	return filepath.Join(name.folder, name.stem+f.Extension)
}

// WithExtension appends the format's extension to a path that the user typed, unless the path already has it.
func (f Format) WithExtension(path string) string {
	if strings.EqualFold(filepath.Ext(path), filepath.Ext(f.Extension)) {
		return path
	}
	return path + f.Extension
}

// Save exports to job.Path, or to the default path if that is empty, and returns the path. It creates missing folders.
// The file is replaced atomically, and a failed export writes nothing. At the default path, only an earlier export of
// the same document is replaced.
func (f Format) Save(ctx context.Context, job Job) (string, Result, error) {
	root, namedByUser := job.Bundle.Root, job.Path != ""
	if !namedByUser {
		job.Path = f.DefaultPath(job)
	}
	if err := cmp.Or(checkSources(job.Bundle, job.Path), checkInside(projectOf(root), job.Path)); err != nil {
		return "", Result{}, err
	}
	result, err := f.Write(ctx, job)
	if err != nil {
		return "", Result{}, err
	}
	if namedByUser {
		err = write(job.Path, result.Data)
	} else {
		err = defaultDestination(job).save([]output{{name: f.defaultName(job), source: root.Path, data: result.Data}})
	}
	if err != nil {
		return "", Result{}, err
	}
	return job.Path, result, nil
}

func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return disk.Write(path, data)
}

func checkSources(bundle *model.Bundle, path string) error {
	for _, file := range bundle.Files {
		if err := CheckTarget(file.Path, path); err != nil {
			return err
		}
	}
	return nil
}

// CheckTarget returns an error if exporting to a path would replace a file that the export is made from.
func CheckTarget(source, path string) error {
	if disk.SameFile(source, path) {
		return fmt.Errorf("%s: the export would replace a file that it is made from", path)
	}
	return nil
}
