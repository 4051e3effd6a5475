// Package install writes the sources of the C runtime and of the Unreal plugin into a game, and updates them later.
//
// It is internal to the application, and not part of the public API.
package install

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"wbpsm/app/internal/written"
	"wbpsm/model/words"
	"wbpsm/persist/disk"
)

// Report says what was installed.
type Report struct {
	written.Changes
	Kept []Kept
}

// Kept is a file that would have been replaced or removed, if it had been as wbpsm wrote it.
type Kept struct {
	Name string
	// Reason says why it was kept, and what to do, in the form of an error.
	Reason string
}

const (
	keptChanged  = "it has been changed; to get this release's version, delete it and install again"
	keptUnknown  = "wbpsm has no record of writing it; to get this release's version, delete it and install again"
	keptObsolete = "it has been changed, but this release has no such file; delete it once you have moved your changes"
)

// Summary describes the report in a line: "2 files written, 11 files up to date".
func (r Report) Summary() string {
	if len(r.Kept) == 0 {
		return r.Changes.Summary("file")
	}
	return strings.TrimSuffix(words.Count(len(r.Kept), "file")+" kept, "+r.Changes.Summary("file"), ", ")
}

// Files makes a folder hold some files. It replaces and removes only what an earlier call wrote and nobody has changed since.
// It goes on after an error, so the report says what was done all the same.
func Files(files fs.FS, to string) (Report, error) {
	r := Report{Changes: written.Changes{Folder: to}}
	folder, err := written.Open(to)
	if err != nil {
		return r, err
	}
	var names []string
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		return r, err
	}
	// Everything that is there would count as left over from an earlier release, and be removed.
	if recorded := folder.Names(); len(recorded) > 0 && !slices.ContainsFunc(names, folder.Has) {
		return r, disk.FileError(to, fmt.Errorf("wbpsm has written something else here, such as %s; choose another folder", recorded[0]))
	}
	var problems []error
	// Removing comes first, in case a new name differs from an old one only in case.
	for _, name := range folder.Names() {
		if !slices.Contains(names, name) {
			problems = append(problems, r.remove(folder, name))
		}
	}
	for _, name := range names {
		problems = append(problems, r.write(folder, files, name))
	}
	slices.SortFunc(r.Kept, func(a, b Kept) int { return strings.Compare(a.Name, b.Name) })
	return r, errors.Join(append(problems, folder.Save())...)
}

func (r *Report) remove(folder *written.Folder, name string) error {
	switch err := folder.Remove(name); {
	case err == nil:
		r.Removed = append(r.Removed, name)
	case errors.Is(err, written.ErrChanged):
		r.Kept = append(r.Kept, Kept{name, keptObsolete})
	case !errors.Is(err, fs.ErrNotExist):
		return err
	}
	return nil
}

func (r *Report) write(folder *written.Folder, files fs.FS, name string) error {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	switch old, err := folder.Read(name); {
	case err == nil && written.Checksum(old) == written.Checksum(data):
		folder.Adopt(name, data)
		r.Unchanged = append(r.Unchanged, name)
	case errors.Is(err, fs.ErrNotExist), err == nil && folder.Wrote(name, old):
		if err := folder.Write(name, data); err != nil {
			return err
		}
		r.Written = append(r.Written, name)
	case err != nil && !errors.Is(err, disk.ErrNotOrdinary):
		return err
	case folder.Has(name):
		r.Kept = append(r.Kept, Kept{name, keptChanged})
	default:
		r.Kept = append(r.Kept, Kept{name, keptUnknown})
	}
	return nil
}
