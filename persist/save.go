package persist

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"wbpsm/model"
)

// ErrReadOnly is the cause of a failed save to a file that is marked read-only.
var ErrReadOnly = errors.New("the file is read-only; check it out or make it writable, or save under another name")

const newFileMode fs.FileMode = 0o666

// Save writes a document to a path in the canonical form, with [WriteFile].
func Save(path string, doc model.Document, ending LineEnding) (*File, error) {
	data, err := Encode(doc, ending)
	if err != nil {
		return nil, fileError(path, err)
	}
	if err := WriteFile(path, data); err != nil {
		return nil, err
	}
	return newFile(path, doc, data, ending), nil
}

// Holds reports whether a document means what the file does, however the file spells it.
func (f *File) Holds(doc model.Document) bool {
	if doc == f.Document {
		return true
	}
	old, oldErr := Encode(f.Document, LF)
	next, nextErr := Encode(doc, LF)
	return oldErr == nil && nextErr == nil && bytes.Equal(old, next)
}

// Save writes a document over the file, with the file's line ending. If the file on disk still is as it was read and
// already holds the document, nothing is written.
func (f *File) Save(doc model.Document) (*File, error) {
	if onDisk, err := readBytes(f.Path); err == nil && bytes.Equal(onDisk, f.Bytes) && f.Holds(doc) {
		same := *f
		same.Document = doc
		return &same, nil
	}
	return Save(f.Path, doc, f.LineEnding)
}

// WriteFile replaces a file's content all at once: a failed or interrupted write leaves the old file whole.
// It follows links and keeps the file's permissions.
func WriteFile(path string, data []byte) error {
	target := linkTarget(path)
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = replace(target, data, nil)
	case err != nil:
	case !old.Mode().IsRegular():
		// A device or a pipe must not be renamed over; a folder gives its own error.
		err = os.WriteFile(path, data, newFileMode)
	case old.Mode().Perm()&0o200 == 0:
		err = ErrReadOnly
	default:
		err = replace(target, data, old)
	}
	if err != nil {
		return fileError(path, err)
	}
	return nil
}

// linkTarget returns where a path's links lead, even if no file is there yet.
func linkTarget(path string) string {
	const mostLinks = 40
	for range mostLinks {
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(dir, filepath.Base(path))
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	return path
}

func replace(target string, data []byte, old fs.FileInfo) error {
	dir := filepath.Dir(target)
	temp := filepath.Join(dir, ".wbpsm-"+rand.Text()[:10]+".tmp")
	mode := newFileMode
	if old != nil {
		mode = old.Mode().Perm()
	}
	err := writeNew(temp, data, mode)
	if err == nil && old != nil {
		// This undoes the umask. Some shared drives have no permissions to set, and that is no reason to lose a save.
		_ = os.Chmod(temp, mode)
	}
	if err == nil {
		err = os.Rename(temp, target)
	}
	if err != nil {
		_ = os.Remove(temp)
		return err
	}
	// The rename survives a power cut only once the folder is flushed. Windows can do neither, and needs neither.
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}

// Create writes a file that must not exist yet.
func Create(path string, data []byte) error {
	if err := writeNew(path, data, newFileMode); err != nil {
		return fileError(path, err)
	}
	return nil
}

func writeNew(path string, data []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		_ = os.Remove(path)
	}
	return err
}
