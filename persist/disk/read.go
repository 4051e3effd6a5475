package disk

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wbpsm/model"
)

// ErrTooLarge is the cause of refusing a file for its size.
var ErrTooLarge = fmt.Errorf("the file is over the %w of %d MiB", ErrLimit, model.MaxFileBytes>>20)

// FS is a file system to read from. The zero value is the operating system's, whose paths an [fs.FS] cannot express.
type FS struct {
	// Virtual, if not nil, is read instead of the operating system's files. Paths are then relative to its root.
	Virtual fs.FS
	// WithIgnored makes [FS.List] include what git ignores.
	WithIgnored bool
	// Memo, if not nil, answers [FS.Stat], [FS.Exists] and [FS.RealPath] for a path that has been asked about before.
	Memo *Memo
}

// Abs returns the path from the root of the file system.
func (f FS) Abs(path string) string {
	if f.Virtual != nil {
		return filepath.ToSlash(filepath.Clean(path))
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// RealPath returns the same absolute path for every way to reach a file, following the operating system's links.
func (f FS) RealPath(path string) string {
	if f.Virtual == nil {
		if resolved, err := f.Memo.evalSymlinks(path); err == nil {
			path = resolved
		}
	}
	return f.Abs(path)
}

// Stat describes a file.
func (f FS) Stat(path string) (fs.FileInfo, error) {
	if f.Virtual != nil {
		return fs.Stat(f.Virtual, f.Abs(path))
	}
	return f.Memo.stat(path)
}

// Exists reports whether there is a file or a folder at a path.
func (f FS) Exists(path string) bool {
	_, err := f.Stat(path)
	return err == nil
}

// ReadDir returns a folder's entries, sorted by name.
func (f FS) ReadDir(folder string) ([]fs.DirEntry, error) {
	if f.Virtual != nil {
		return fs.ReadDir(f.Virtual, f.Abs(folder))
	}
	return os.ReadDir(folder)
}

func (f FS) open(path string) (fs.File, error) {
	switch {
	case f.Virtual == nil:
		return os.Open(path)
	case !fs.ValidPath(f.Abs(path)):
		return nil, fmt.Errorf("the path leads outside the file system: %w", fs.ErrNotExist)
	}
	return f.Virtual.Open(f.Abs(path))
}

// ErrNotOrdinary is the cause of refusing a folder, a device or a pipe where a file is expected.
var ErrNotOrdinary = errors.New("this is not an ordinary file")

// OpenFile is an ordinary file that is open for reading at any offset.
type OpenFile struct {
	io.ReaderAt
	Info fs.FileInfo
	file fs.File
}

// Close closes the file. It has no error, since nothing was written.
func (o *OpenFile) Close() { _ = o.file.Close() }

// Open opens an ordinary file, of any size, to read parts of it.
func (f FS) Open(path string) (*OpenFile, error) {
	// The size must be that of the content, and a texture is opened long after it was found.
	f.Memo = nil
	// Opening a pipe would block until something writes to it.
	info, err := f.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return nil, FileError(path, ErrNotOrdinary)
	}
	file, openErr := f.open(path)
	if openErr != nil {
		return nil, FileError(path, openErr)
	}
	opened := &OpenFile{Info: info, file: file}
	opened.ReaderAt, _ = file.(io.ReaderAt)
	if opened.ReaderAt == nil && err == nil {
		// A file in a zip archive can be read only from its start.
		var data []byte
		data, err = io.ReadAll(io.LimitReader(file, model.MaxFileBytes))
		opened.ReaderAt = bytes.NewReader(data)
		if info.Size() > model.MaxFileBytes {
			err = ErrTooLarge
		}
	}
	if err != nil {
		opened.Close()
		return nil, FileError(path, err)
	}
	return opened, nil
}

// ReadParts calls read with an ordinary file, which is open only during the call.
func (f FS) ReadParts(path string, read func(file io.ReaderAt, size int64) error) error {
	file, err := f.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return FileError(path, read(file, file.Info.Size()))
}

// Read is [FS.Read] on the operating system's files.
func Read(path string) ([]byte, error) { return FS{}.Read(path) }

// Read returns a file's content, unless the file is over the size limit.
func (f FS) Read(path string) ([]byte, error) {
	file, err := f.open(path)
	if err != nil {
		return nil, FileError(path, err)
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.Size() > model.MaxFileBytes {
		return nil, FileError(path, ErrTooLarge)
	}
	// A pipe or a device reports no size, so the read is limited too.
	data, err := io.ReadAll(io.LimitReader(file, model.MaxFileBytes+1))
	if err != nil {
		return nil, FileError(path, err)
	}
	if len(data) > model.MaxFileBytes {
		return nil, FileError(path, ErrTooLarge)
	}
	return data, nil
}

// IsDocument reports whether a path has the ending of one of wbpsm's own files.
func IsDocument(path string) bool {
	_, ok := model.KindOfName(path)
	return ok
}

// IsImage reports whether a path has the extension of an image that wbpsm can read.
func IsImage(path string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg"}, strings.ToLower(filepath.Ext(path)))
}

// IsMedia reports whether a path has the extension of an image or a font that wbpsm can read.
func IsMedia(path string) bool { return IsImage(path) || IsFont(path) }

// IsFont reports whether a path has the ending of a font file.
func IsFont(path string) bool {
	return slices.Contains([]string{".ttf", ".otf"}, strings.ToLower(filepath.Ext(path)))
}

// SamePath reports whether two paths are equal, ignoring case if the drive does, as on Windows and macOS.
func SamePath(a, b string) bool { return a == b || strings.EqualFold(a, b) && SameFile(a, b) }

// Relative returns a path as seen from a folder. Between two drives there is no relative path, so it returns the absolute one.
func Relative(folder, path string) string {
	path = FS{}.Abs(path)
	relative, _ := filepath.Rel(FS{}.Abs(folder), path)
	return cmp.Or(relative, path)
}

// Reference returns the reference by which a file in a folder refers to a path.
func Reference(folder, path string) model.Reference {
	return model.Reference(filepath.ToSlash(Relative(folder, path)))
}

// SameFile reports whether two paths lead to one existing file, perhaps through links.
func SameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}
