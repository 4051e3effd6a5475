package persist

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg" // a part's image may be a JPEG
	_ "image/png"  // or a PNG
	"sync"
	"weak"

	"wbpsm/model"
	"wbpsm/model/fontfile"
	"wbpsm/model/words"
	"wbpsm/persist/disk"
	"wbpsm/persist/unreal/project"
)

// Cache keeps files for as long as their size and modification time stay the same. Its zero value is ready, and several
// goroutines may use it at once.
type Cache struct {
	files disk.Cache[*File]
	// assets maps the absolute path of an Unreal asset to a weak.Pointer[asset]. A project is far larger than memory, so an
	// asset stays only while a bundle holds it.
	assets sync.Map
	// redirections holds where each Unreal asset leads, which is "" unless it is a redirector.
	redirections disk.Cache[model.Reference]
	// images holds the sizes and hashes of the images among which textures' originals are sought.
	images project.ImageFacts
}

// fileReader is readDocument, readImage or readFont.
type fileReader func(files disk.FS, path string) (*File, error)

// get returns the cached file, or reads it. A nil cache always reads.
func (c *Cache) get(files disk.FS, path string, read fileReader) (*File, error) {
	if c == nil {
		return read(files, path)
	}
	return c.files.Get(files, path, func() (*File, error) { return read(files, path) })
}

// asset returns the asset that was last read from an absolute path, or nil.
func (c *Cache) asset(path string) *asset {
	if c == nil {
		return nil
	}
	stored, _ := c.assets.Load(path)
	pointer, _ := stored.(weak.Pointer[asset])
	return pointer.Value()
}

func (c *Cache) keepAsset(path string, a *asset) {
	if c != nil {
		c.assets.Store(path, weak.Make(a))
	}
}

func readImage(files disk.FS, path string) (*File, error) {
	data, err := files.Read(path)
	if err != nil {
		return nil, publicError(err)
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
	return &File{Path: path, Document: &model.Image{Pixels: pixels, Data: data}}, nil
}

func readFont(files disk.FS, path string) (*File, error) {
	data, err := files.Read(path)
	if err != nil {
		return nil, publicError(err)
	}
	if _, err := fontfile.Parse(data); err != nil {
		return nil, fileError(path, fmt.Errorf("expected a TTF or OTF font: %w", err))
	}
	return &File{Path: path, Document: &model.Font{Typefaces: []model.Typeface{{Data: data}}}}, nil
}
