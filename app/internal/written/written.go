// Package written remembers what wbpsm wrote into a folder, so that a later run can tell those files from the user's own.
//
// It is internal to the application, and not part of the public API.
package written

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"wbpsm/persist/disk"
)

// RecordName is the hidden file, at the top of the folder, that holds the checksums.
const RecordName = ".wbpsm-files"

const recordHeader = "# wbpsm wrote these files, and knows by their checksums whether they have changed. Keep this file with them.\n"

// Folder is a folder with its record. Its files are named by paths within it, with forward slashes.
type Folder struct {
	path string
	// sums holds the checksum of each file as it was written, and stored the same as the record on disk has them.
	sums, stored map[string]string
}

// Open reads the record of a folder. Neither need exist.
func Open(folder string) (*Folder, error) {
	f := &Folder{path: folder, sums: map[string]string{}}
	record, err := f.Read(RecordName)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	// Any other line is skipped, so the markers of a merge conflict do no harm.
	for line := range strings.Lines(string(record)) {
		sum, name, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " ")
		if len(sum) == len(Checksum(nil)) && filepath.IsLocal(name) {
			f.sums[name] = sum
		}
	}
	f.stored = maps.Clone(f.sums)
	return f, nil
}

// Checksum returns a hash of a file's content that ignores the kind of line ending, which version control may change.
func Checksum(data []byte) string {
	sum := sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
	return fmt.Sprintf("%x", sum[:16])
}

// Path returns the place of a file on disk.
func (f *Folder) Path(name string) string { return filepath.Join(f.path, filepath.FromSlash(name)) }

// Names returns the recorded files, sorted.
func (f *Folder) Names() []string { return slices.Sorted(maps.Keys(f.sums)) }

// Has reports whether a file is in the record.
func (f *Folder) Has(name string) bool { return f.sums[name] != "" }

// Wrote reports whether some content is what was recorded for a file.
func (f *Folder) Wrote(name string, data []byte) bool { return f.sums[name] == Checksum(data) }

// Read returns a file's content. It refuses a link, through which a write would replace some other file.
func (f *Folder) Read(name string) ([]byte, error) {
	place := f.Path(name)
	if info, err := os.Lstat(place); err == nil && !info.Mode().IsRegular() {
		return nil, disk.FileError(place, disk.ErrNotOrdinary)
	}
	data, err := os.ReadFile(place)
	return data, disk.FileError(place, err)
}

// Adopt records a file that already has the content that would be written.
func (f *Folder) Adopt(name string, data []byte) { f.sums[name] = Checksum(data) }

// Write replaces a file all at once, and records it.
func (f *Folder) Write(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(f.Path(name)), 0o777); err != nil {
		return disk.FileError(f.Path(name), err)
	}
	if err := disk.Write(f.Path(name), data); err != nil {
		return err
	}
	f.Adopt(name, data)
	return nil
}

// Update is like [Folder.Write], but leaves a file alone that has the content already. It reports whether it wrote.
func (f *Folder) Update(name string, data []byte) (bool, error) {
	old, err := f.Read(name)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return false, err
	case err == nil && bytes.Equal(old, data):
		f.Adopt(name, data)
		return false, nil
	}
	err = f.Write(name, data)
	return err == nil, err
}

// ErrChanged is the result of removing a file that is no longer as it was written.
var ErrChanged = errors.New("the file has been changed")

// Remove removes a recorded file, and the folders that this leaves empty. If the file is gone already, the error is [fs.ErrNotExist].
func (f *Folder) Remove(name string) error {
	data, err := f.Read(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		delete(f.sums, name)
		return err
	case errors.Is(err, disk.ErrNotOrdinary), err == nil && !f.Wrote(name, data):
		return ErrChanged
	case err != nil:
		return err
	}
	if err := os.Remove(f.Path(name)); err != nil {
		return disk.FileError(f.Path(name), err)
	}
	delete(f.sums, name)
	for parent := path.Dir(name); parent != "."; parent = path.Dir(parent) {
		// A folder that holds anything cannot be removed, but a link to one could be.
		if info, err := os.Lstat(f.Path(parent)); err == nil && info.IsDir() {
			_ = os.Remove(f.Path(parent))
		}
	}
	return nil
}

// Save writes the record, if it has changed.
func (f *Folder) Save() error {
	if maps.Equal(f.sums, f.stored) {
		return nil
	}
	record := []byte(recordHeader)
	for _, name := range f.Names() {
		// With an empty line between two entries, git can merge changes to both.
		record = fmt.Appendf(record, "\n%s %s\n", f.sums[name], name)
	}
	if err := disk.Write(f.Path(RecordName), record); err != nil {
		return err
	}
	f.stored = maps.Clone(f.sums)
	return nil
}
