// Package unreal holds the sources of the Unreal Engine plugin, which runs packs on UMG widgets.
//
// It is internal to the application, and not part of the public API.
package unreal

import (
	"embed"
	"io/fs"
	"path"
	"testing/fstest"

	"wbpsm/runtime/c"
)

// Folder is where the plugin is installed, from a project's own folder.
const Folder = "Plugins/Wbpsm"

// runtimeFolder is where the plugin's build expects the C runtime.
const runtimeFolder = "Source/Wbpsm/Private/Runtime"

//go:embed Wbpsm
var embedded embed.FS

// Plugin is the content of [Folder]: the plugin, with the C runtime inside it.
var Plugin = assemble()

func assemble() fs.FS {
	// Reading embedded files cannot fail.
	files := fstest.MapFS{}
	plugin, _ := fs.Sub(embedded, "Wbpsm")
	for folder, source := range map[string]fs.FS{".": plugin, runtimeFolder: c.Sources} {
		_ = fs.WalkDir(source, ".", func(name string, _ fs.DirEntry, _ error) error {
			if data, err := fs.ReadFile(source, name); err == nil {
				files[path.Join(folder, name)] = &fstest.MapFile{Data: data}
			}
			return nil
		})
	}
	return files
}
