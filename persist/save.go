package persist

import (
	"bytes"
	"errors"
	"io/fs"

	"wbpsm/model"
	"wbpsm/persist/disk"
)

// ErrReadOnly is the cause of a failed save to a file that is marked read-only.
var ErrReadOnly = disk.ErrReadOnly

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

// Save writes a document over the file, with the file's line ending. If the file already holds the document, it is
// left as it was read or, if it has been deleted, brought back so.
func (f *File) Save(doc model.Document) (*File, error) {
	onDisk, err := readBytes(f.Path)
	gone := errors.Is(err, fs.ErrNotExist)
	if asRead := err == nil && bytes.Equal(onDisk, f.Bytes); !asRead && !gone || len(f.Bytes) == 0 || !f.Holds(doc) {
		return Save(f.Path, doc, f.LineEnding)
	}
	if gone {
		if err := WriteFile(f.Path, f.Bytes); err != nil {
			return nil, err
		}
	}
	same := *f
	same.Document = doc
	return &same, nil
}

// WriteFile replaces a file's content all at once: a failed or interrupted write leaves the old file whole.
// It follows links and keeps the file's permissions.
func WriteFile(path string, data []byte) error {
	if err := disk.Write(path, data); err != nil {
		return fileError(path, err)
	}
	return nil
}

// Create writes a file that must not exist yet.
func Create(path string, data []byte) error {
	if err := disk.Create(path, data); err != nil {
		return fileError(path, err)
	}
	return nil
}
