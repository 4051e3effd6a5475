package disk

import (
	"io/fs"
	"os"
	"sync"
)

// Cache keeps a value for each file, for as long as the file's size and modification time stay the same. Its zero value
// is ready, and several goroutines may use it at once.
type Cache[T any] struct{ entries sync.Map }

type cacheEntry[T any] struct {
	info  fs.FileInfo
	value T
}

// Get returns the value of a file, calling read if the file is new or has changed. Errors are not kept.
func (c *Cache[T]) Get(files FS, path string, read func() (T, error)) (T, error) {
	info, err := files.Stat(path)
	if err != nil {
		c.entries.Delete(path)
		return read()
	}
	lookUpIdentity(info)
	stored, _ := c.entries.Load(path)
	old, ok := stored.(cacheEntry[T])
	if ok && Unchanged(old.info, info) {
		return old.value, nil
	}
	value, err := read()
	if err == nil {
		c.entries.Store(path, cacheEntry[T]{info, value})
	}
	return value, err
}

// Unchanged reports whether two descriptions of a path are of one file, with the same size and modification time.
func Unchanged(before, now fs.FileInfo) bool {
	return os.SameFile(before, now) && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}
