// Package examples holds the showcase: a small game front end to learn from.
//
// It is internal to the application, and not part of the public API.
package examples

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"wbpsm/persist/disk"
)

// Game is the file, in the folder that [Install] returns, that holds the whole screen.
const Game = "Game.wbpsm.json"

const (
	embedded = "main-menu"
	// installed differs from the folder that earlier releases installed, which has other files under some of the same names.
	installed = "Emberwake"
)

// The patterns leave out the Content and Saved folders, which publishing and the sample game write.
//
//go:embed main-menu/*.json main-menu/fonts main-menu/images main-menu/tests
var files embed.FS

//go:embed game/*.c game/*.h game/Makefile
var sampleGame embed.FS

// SampleGame holds the sources of a game in C that plays any pack, without the runtime and the fonts that it needs.
var SampleGame, _ = fs.Sub(sampleGame, "game") // it fails only for an invalid path

// Picture is a JPEG image of the title screen.
//
//go:embed picture.jpg
var Picture []byte

// Install copies the examples to a folder of their own inside parent, and returns that folder. It does not overwrite existing
// files, so that a user's changes survive opening the examples again.
func Install(parent string) (folder string, err error) {
	folder = filepath.Join(parent, installed)
	err = fs.WalkDir(files, embedded, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		path := filepath.Join(folder, filepath.FromSlash(strings.TrimPrefix(name, embedded)))
		if entry.IsDir() {
			return os.MkdirAll(path, 0o777)
		}
		if _, err := os.Lstat(path); err == nil {
			return nil
		}
		data, err := files.ReadFile(name)
		if err != nil {
			return err
		}
		return disk.Create(path, data)
	})
	if err != nil {
		return "", err
	}
	return folder, nil
}
