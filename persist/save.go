package persist

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"wbpsm/model"
	"wbpsm/persist/disk"
)

// Save writes a document to a path in the canonical form. It replaces the file all at once, so a failed or
// interrupted write leaves the old one whole. It follows links, and keeps the file's permissions.
func Save(path string, doc model.Document, ending LineEnding) (*File, error) {
	data, err := Encode(doc, ending)
	if err != nil {
		return nil, fileError(path, err)
	}
	if named, ok := model.KindOfName(path); ok && named != doc.FileKind() {
		return nil, fileError(path, fmt.Errorf("this ending names %s; that of %s is %s", named.Phrase(), doc.FileKind().Phrase(), doc.FileKind().Ending()))
	}
	if err := disk.Write(path, data); err != nil {
		return nil, offered(err)
	}
	return newFile(path, doc, data, cmp.Or(ending, LF)), nil
}

// Save writes a document over the file, with the file's line ending. If the file already holds the document, it is
// left as it was read or, if it has been deleted, brought back so.
func (f *File) Save(doc model.Document) (*File, error) {
	onDisk, err := disk.Read(f.Path)
	gone := errors.Is(err, fs.ErrNotExist)
	if asRead := err == nil && bytes.Equal(onDisk, f.Bytes); !asRead && !gone || len(f.Bytes) == 0 || !f.Holds(doc) {
		return Save(f.Path, doc, f.LineEnding)
	}
	if gone {
		if err := disk.Write(f.Path, f.Bytes); err != nil {
			return nil, offered(err)
		}
	}
	same := *f
	same.Document = doc
	return &same, nil
}
