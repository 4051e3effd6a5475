package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"wbpsm/model"
)

// ErrTooLarge is the cause of refusing a file for its size.
var ErrTooLarge = fmt.Errorf("the file is over the %w of %d MiB", ErrLimit, model.MaxFileBytes>>20)

// Read returns a file's content, unless it is over the limit.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, FileError(path, err)
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.Size() > model.MaxFileBytes {
		return nil, FileError(path, ErrTooLarge)
	}
	// A pipe or a device has no size to ask for.
	data, err := io.ReadAll(io.LimitReader(file, model.MaxFileBytes+1))
	if err != nil {
		return nil, FileError(path, err)
	}
	if len(data) > model.MaxFileBytes {
		return nil, FileError(path, ErrTooLarge)
	}
	return data, nil
}

// Find returns the wanted files beneath a folder, in the order of their paths. It skips hidden files and folders.
// It goes on past a folder that cannot be read, and returns an error for each.
func Find(folder string, wanted func(name string) bool) ([]string, error) {
	paths := []string{}
	var failed error
	// The separator makes the walk enter a folder that is itself a link.
	root := filepath.Clean(folder) + string(filepath.Separator)
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			failed = errors.Join(failed, FileError(path, err))
		case path != root && strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return filepath.SkipDir
			}
		case !entry.IsDir() && wanted(entry.Name()):
			paths = append(paths, path)
		}
		return nil
	})
	return paths, failed
}

// SamePath reports whether two paths are one, allowing for a drive on which case makes no difference, as on Windows and macOS.
func SamePath(a, b string) bool {
	if a == b || !strings.EqualFold(a, b) {
		return a == b
	}
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}
