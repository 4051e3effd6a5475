package persist

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg" // a part's image may be a JPEG
	_ "image/png"  // or a PNG
	"io/fs"
	"os"
	"sync"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/persist/disk"
)

// Cache keeps files for as long as their size and time of change stay the same. Its zero value is ready, and several
// goroutines may use it at once.
type Cache struct {
	mutex sync.Mutex
	files map[string]cached
}

type cached struct {
	info fs.FileInfo
	file *File
}

func (c *Cache) read(path string) (*File, error)      { return c.get(path, Read) }
func (c *Cache) readImage(path string) (*File, error) { return c.get(path, readImage) }

func (c *Cache) get(path string, read func(string) (*File, error)) (*File, error) {
	if c == nil {
		return read(path)
	}
	info, err := disk.Stat(path)
	c.mutex.Lock()
	old, ok := c.files[path]
	if err != nil {
		delete(c.files, path)
	}
	c.mutex.Unlock()
	if err != nil {
		return read(path)
	}
	if ok && os.SameFile(old.info, info) && old.info.Size() == info.Size() && old.info.ModTime().Equal(info.ModTime()) {
		return old.file, nil
	}
	file, err := read(path)
	if err != nil {
		return nil, err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.files == nil {
		c.files = map[string]cached{}
	}
	c.files[path] = cached{info, file}
	return file, nil
}

func readImage(path string) (*File, error) {
	data, err := disk.Read(path)
	if err != nil {
		return nil, offered(err)
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err == nil && max(config.Width, config.Height) > model.MaxImageSide {
		return nil, fileError(path, fmt.Errorf("the image is %d × %d, over the %w of %s pixels a side",
			config.Width, config.Height, ErrLimit, words.WithCommas(model.MaxImageSide)))
	}
	pixels, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fileError(path, fmt.Errorf("expected a PNG or JPEG image: %w", err))
	}
	return &File{Path: path, Document: &model.Image{Pixels: pixels}}, nil
}
