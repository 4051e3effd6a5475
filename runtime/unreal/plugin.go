// Package unreal holds the sources of the Unreal Engine plugin, which runs packs on UMG widgets.
//
// It is internal to the application, and not part of the public API.
package unreal

import (
	"embed"
	"io/fs"

	"wbpsm/runtime/c"
)

// Folder is where the plugin is installed, from a project's own folder.
const Folder = "Plugins/Wbpsm"

// runtimeFolder is where the plugin's build expects the C runtime.
const runtimeFolder = "Source/WbpsmRuntime/Private/Runtime"

//go:embed Wbpsm
var embedded embed.FS

// Plugin is the content of [Folder]: the plugin, with the C runtime inside it.
var Plugin = assemble()

func assemble() fs.FS {
	plugin, _ := fs.Sub(embedded, "Wbpsm") // it fails only for an invalid path
	return c.Inside(plugin, runtimeFolder)
}
