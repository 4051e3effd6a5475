// Package docs is the manual, built into the program so that it can be read offline.
//
// It is internal to the application, and not part of the public API.
package docs

import (
	"embed"
	"io/fs"
)

//go:embed *.md pictures/*.png
var files embed.FS

// Pages returns the pages with their pictures. README.md lists the others.
func Pages() fs.FS { return files }
