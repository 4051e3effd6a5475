// Package c holds the sources of the C runtime, which games compile into themselves. They restate the rules of package runtime, and the
// same tests hold both.
//
// It is internal to the application, and not part of the public API.
package c

import (
	"embed"
	"io/fs"
)

//go:generate go run ./gen

//go:embed src
var embedded embed.FS

// Sources is one flat folder with the runtime alone.
var Sources, _ = fs.Sub(embedded, "src") // it fails only for an invalid path
