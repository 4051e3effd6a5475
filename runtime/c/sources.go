// Package c holds the sources of the C runtime, which games compile into themselves. They restate the rules of package runtime, and the
// same tests hold both.
//
// It is internal to the application, and not part of the public API.
package c

import (
	"embed"
	"io/fs"
	"path"
	"testing/fstest"
)

//go:generate go run ./gen

//go:embed src
var embedded embed.FS

// Sources is one flat folder with the runtime alone.
var Sources, _ = fs.Sub(embedded, "src") // it fails only for an invalid path

// Inside returns the embedded sources of a program, with the runtime in one of its folders.
func Inside(host fs.FS, runtimeFolder string) fstest.MapFS {
	// Reading embedded files cannot fail.
	files := fstest.MapFS{}
	for folder, source := range map[string]fs.FS{".": host, runtimeFolder: Sources} {
		_ = fs.WalkDir(source, ".", func(name string, _ fs.DirEntry, _ error) error {
			if data, err := fs.ReadFile(source, name); err == nil {
				files[path.Join(folder, name)] = &fstest.MapFile{Data: data}
			}
			return nil
		})
	}
	return files
}
