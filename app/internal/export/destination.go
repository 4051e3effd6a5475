package export

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"wbpsm/app/internal/written"
	"wbpsm/persist/disk"
)

// recordFolder is a hidden folder among the exports. For each file that wbpsm wrote, it holds a record of the checksum and
// the source document. Each record is a separate file, so that exports can run concurrently.
const recordFolder = ".wbpsm-exports"

// destination is a folder in which wbpsm, not the user, names the files. It therefore replaces only files that wbpsm wrote.
type destination struct {
	// boundary is the project, or the folder that the user named. No link may lead out of it.
	boundary string
	// subfolder is where the exports go within the boundary.
	subfolder string
}

type output struct {
	// name is its path within the destination's folder, and source the path of the document that it is made from.
	name, source string
	data         []byte
}

func (d destination) folder() string { return filepath.Join(d.boundary, d.subfolder) }

// save writes the files, or none of them if any may not be written.
func (d destination) save(files []output) error {
	var problems []error
	for _, file := range files {
		// One bad link can affect every file, so only the first is reported.
		if err := d.checkLinks(file.name, recordName(file.name)); err != nil {
			return err
		}
		path := filepath.Join(d.folder(), file.name)
		problems = append(problems, disk.FileError(path, d.checkReplaceable(path, file)))
	}
	if err := errors.Join(problems...); err != nil {
		return err
	}
	for _, file := range files {
		record := written.Checksum(file.data) + "\n" + string(disk.Reference(d.folder(), file.source)) + "\n"
		if err := write(filepath.Join(d.folder(), file.name), file.data); err != nil {
			return err
		}
		if err := write(filepath.Join(d.folder(), recordName(file.name)), []byte(record)); err != nil {
			return err
		}
	}
	return nil
}

// checkLinks returns an error if the path to a file leads out of the boundary, or ends in anything but a regular file.
func (d destination) checkLinks(names ...string) error {
	for _, name := range names {
		path := filepath.Join(d.folder(), name)
		info, _ := os.Lstat(path) // checkInside reports any error
		if info != nil && !info.Mode().IsRegular() {
			return fmt.Errorf("%s: this is a link or a folder, not a file; %s", path, conflictAdvice)
		}
		if err := checkInside(d.boundary, path); err != nil {
			return err
		}
	}
	return nil
}

// checkInside returns an error if a path appears to be inside a folder, but a symbolic link takes it outside.
// A path that is visibly outside the folder is allowed, because the user chose it.
func checkInside(folder, path string) error {
	rel := disk.Relative(folder, path)
	if !filepath.IsLocal(rel) {
		return nil
	}
	root, err := os.OpenRoot(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return disk.FileError(folder, err)
	}
	defer func() { _ = root.Close() }()
	_, err = root.Stat(rel)
	// Package os exports no error for escaping a root, but that is the only error here that is not an Errno.
	_, fromSystem := errors.AsType[syscall.Errno](err)
	switch {
	case err == nil, errors.Is(err, fs.ErrNotExist):
		return nil
	case fromSystem:
		return disk.FileError(path, err)
	default:
		return fmt.Errorf("%s: a link in the path is absolute or leads out of %s; %s", path, disk.FS{}.Abs(folder), conflictAdvice)
	}
}

const conflictAdvice = "remove it, or export to another place"

// checkReplaceable returns an error if writing a file would destroy anything but an untouched export of the same document.
func (d destination) checkReplaceable(path string, file output) error {
	old, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	// An unreadable record counts as a missing one.
	record, _ := disk.Read(filepath.Join(d.folder(), recordName(file.name)))
	recordedSum, source, recorded := strings.Cut(strings.TrimSpace(strings.ReplaceAll(string(record), "\r\n", "\n")), "\n")
	source = filepath.FromSlash(source)
	if !filepath.IsAbs(source) {
		source = filepath.Join(disk.FS{}.Abs(d.folder()), source)
	}
	_, sourceErr := os.Stat(source)
	switch sum := written.Checksum(old); {
	case recorded && sourceErr == nil && !disk.SameFile(source, file.source):
		return fmt.Errorf("this is an export of %s; %s", source, conflictAdvice)
	case disk.ReadOnly(path):
		return disk.ErrReadOnly
	case sum == recordedSum || sum == written.Checksum(file.data):
		return nil
	case recorded:
		return errors.New("this file was changed after wbpsm exported it; " + conflictAdvice)
	default:
		return errors.New("wbpsm has no record of writing this file; " + conflictAdvice)
	}
}

func recordName(name string) string {
	return filepath.Join(recordFolder, written.Checksum([]byte(filepath.ToSlash(name))))
}
