// Package persist reads and writes wbpsm's files, and resolves the references among them.
//
// The reader takes what people and Unreal really save; the writer gives one canonical form. [Load] is the usual way
// in: it returns a document with everything that it refers to.
package persist

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"

	"github.com/tailscale/hujson"

	"wbpsm/model"
)

// LineEnding is how the lines of a file end.
type LineEnding string

// The line endings.
const (
	LF   LineEnding = "\n"
	CRLF LineEnding = "\r\n"
	CR   LineEnding = "\r"
)

// File is a document as it was read. It is immutable.
type File struct {
	Path     string
	Document model.Document
	// Bytes is the content as it lay on disk.
	Bytes      []byte
	LineEnding LineEnding
	// HasComments reports that the text has comments, which a save drops.
	HasComments bool

	// outline is built again on demand, because it is several times the size of the text and seldom needed.
	outline func() (*text, *hujson.Value)
}

// Error says why a file could not be read or written.
type Error struct {
	Path string
	// Line and Column count from 1. They are 0 if the cause has no place in the text.
	Line, Column int
	Err          error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.Path, e.Err)
	}
	return fmt.Sprintf("%s:%d:%d: %v", e.Path, e.Line, e.Column, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// fileError names the file once, in place of whichever file and call the system names.
func fileError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return &Error{Path: path, Err: err}
}

// ErrLimit is among the causes of every error for input that is past one of the limits in package model.
var ErrLimit = errors.New("limit")

var errTooLarge = fmt.Errorf("the file is over the %w of %d MiB", ErrLimit, model.MaxFileBytes>>20)

// Read reads one file. Its errors are of type *[Error].
func Read(path string) (*File, error) {
	data, err := readBytes(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

func readBytes(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fileError(path, err)
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.Size() > model.MaxFileBytes {
		return nil, fileError(path, errTooLarge)
	}
	// A pipe or a device has no size to ask for.
	data, err := io.ReadAll(io.LimitReader(file, model.MaxFileBytes+1))
	if err != nil {
		return nil, fileError(path, err)
	}
	if len(data) > model.MaxFileBytes {
		return nil, fileError(path, errTooLarge)
	}
	return data, nil
}

// Parse reads the content of a file. The path's ending tells the kind of document; failing that, the content does.
func Parse(path string, data []byte) (*File, error) {
	source, root, err := parseText(path, data)
	if err != nil {
		return nil, err
	}
	doc, err := decodeDocument(source, root)
	if err != nil {
		return nil, err
	}
	file := newFile(path, doc, data, source.ending)
	file.HasComments = source.hasComments
	return file, nil
}

func newFile(path string, doc model.Document, data []byte, ending LineEnding) *File {
	return &File{
		Path: path, Document: doc, Bytes: data, LineEnding: ending,
		outline: sync.OnceValues(func() (*text, *hujson.Value) {
			source, root, _ := parseText(path, data)
			return source, root
		}),
	}
}

// Locate implements [model.Locator].
func (f *File) Locate(path model.Path) (line, column int) {
	if f.outline == nil {
		return 0, 0
	}
	source, node := f.outline()
	offset := node.StartOffset
	for _, step := range path.Steps() {
		var inner *hujson.Value
		switch outer := node.Value.(type) {
		case *hujson.Object:
			if found := memberNamed(outer, step.Name); found != nil && step.Index < 0 {
				inner, offset = &found.Value, found.Name.StartOffset
			}
		case *hujson.Array:
			if step.Index >= 0 && step.Index < len(outer.Elements) {
				inner = &outer.Elements[step.Index]
				offset = inner.StartOffset
			}
		}
		if node = inner; node == nil {
			break
		}
	}
	return source.position(offset)
}
