package app

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/sqweek/dialog"
)

// Chooser asks the user for a path, starting in a folder. Its methods block, and return "" if the user cancels.
type Chooser interface {
	OpenFile(folder string, only filter) (string, error)
	OpenFolder(folder string) (string, error)
	SaveFile(folder, name string) (string, error)
}

// filter is a kind of file, by the endings of its names.
type filter struct {
	title   string
	endings []string
}

var (
	ourFiles   = filter{"wbpsm files (JSON)", []string{".json"}}
	imageFiles = filter{"PNG and JPEG images", []string{".png", ".jpg", ".jpeg"}}
)

func (f filter) matches(path string) bool {
	return slices.Contains(f.endings, strings.ToLower(filepath.Ext(path)))
}

// nativeChooser shows the system's own dialogs, which must all come from one thread that is not the window's.
type nativeChooser struct{ calls chan func() }

func newNativeChooser() nativeChooser {
	c := nativeChooser{make(chan func())}
	go func() {
		runtime.LockOSThread()
		for call := range c.calls {
			call()
		}
	}()
	return c
}

func (c nativeChooser) ask(show func() (string, error)) (path string, err error) {
	done := make(chan struct{})
	c.calls <- func() {
		defer close(done)
		defer func() {
			// The library panics where the system's toolkit did not start.
			if cause := recover(); cause != nil {
				err = fmt.Errorf("the system's file dialog is not available: %v", cause)
			}
		}()
		path, err = show()
	}
	if <-done; errors.Is(err, dialog.ErrCancelled) {
		return "", nil
	}
	return path, err
}

func fileDialog(folder string, only filter) *dialog.FileBuilder {
	var endings []string
	for _, ending := range only.endings {
		endings = append(endings, strings.TrimPrefix(ending, "."))
	}
	return dialog.File().SetStartDir(folder).Filter(only.title, endings...)
}

func (c nativeChooser) OpenFile(folder string, only filter) (string, error) {
	return c.ask(fileDialog(folder, only).Title("Open").Load)
}

func (c nativeChooser) OpenFolder(folder string) (string, error) {
	return c.ask(dialog.Directory().SetStartDir(folder).Title("Open folder").Browse)
}

func (c nativeChooser) SaveFile(folder, name string) (string, error) {
	return c.ask(fileDialog(folder, filter{"*" + filepath.Ext(name), []string{filepath.Ext(name)}}).SetStartFile(name).Title("Save as").Save)
}
