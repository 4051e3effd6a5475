package app

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/sqweek/dialog"

	"wbpsm/model/xslices"
	"wbpsm/runtime/replay"
)

// Chooser asks the user for a path, starting in a folder. Its methods block, and return "" if the user cancels.
type Chooser interface {
	OpenFile(folder string, only fileFilter) (string, error)
	OpenFolder(folder string) (string, error)
	SaveFile(folder, name string) (string, error)
}

// fileFilter selects files in a dialog by their extensions.
type fileFilter struct {
	title      string
	extensions []string
}

var (
	jsonFiles  = fileFilter{"wbpsm files and Unreal assets", []string{".json", ".uasset", ".uproject", ".uplugin", replay.Ending}}
	fontFiles  = fileFilter{"TrueType and OpenType fonts", []string{".ttf", ".otf"}}
	imageFiles = fileFilter{"PNG and JPEG images", []string{".png", ".jpg", ".jpeg"}}
)

func (f fileFilter) matches(path string) bool {
	return slices.Contains(f.extensions, strings.ToLower(filepath.Ext(path)))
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
			// The dialog library panics if GTK failed to start.
			if cause := recover(); cause != nil {
				err = fmt.Errorf("the system's file dialog is not available: %v", cause)
			}
		}()
		path, err = show()
	}
	<-done
	if errors.Is(err, dialog.ErrCancelled) {
		return "", nil
	}
	return path, err
}

func fileDialog(folder string, only fileFilter) *dialog.FileBuilder {
	builder := dialog.File().SetStartDir(folder).Filter(only.title, only.patterns(runtime.GOOS)...)
	// The dialogs of macOS have no list of filters to choose from.
	if runtime.GOOS != "darwin" {
		builder.Filter("All files", "*")
	}
	return builder
}

// patterns returns the extensions without their dots, as the operating system's dialog expects them.
func (f fileFilter) patterns(system string) []string {
	return xslices.Map(f.extensions, func(extension string) string {
		if system == "windows" || system == "darwin" {
			return strings.TrimPrefix(extension, ".")
		}
		return caseInsensitivePattern(strings.TrimPrefix(extension, "."))
	})
}

// caseInsensitivePattern returns a pattern such as [cC][sS][vV], because GTK's patterns are case-sensitive.
func caseInsensitivePattern(text string) string {
	var pattern strings.Builder
	for _, r := range text {
		fmt.Fprintf(&pattern, "[%c%c]", unicode.ToLower(r), unicode.ToUpper(r))
	}
	return pattern.String()
}

func (c nativeChooser) OpenFile(folder string, only fileFilter) (string, error) {
	return c.ask(fileDialog(folder, only).Title("Open").Load)
}

func (c nativeChooser) OpenFolder(folder string) (string, error) {
	return c.ask(dialog.Directory().SetStartDir(folder).Title("Open folder").Browse)
}

func (c nativeChooser) SaveFile(folder, name string) (string, error) {
	only := fileFilter{"*" + filepath.Ext(name), []string{filepath.Ext(name)}}
	return c.ask(fileDialog(folder, only).SetStartFile(name).Title("Save as").Save)
}

// choosePath asks for a path with a native dialog. It does nothing while another one is open.
func (w *Window) choosePath(ask func(folder string) (string, error), then func(path string)) {
	if w.choosing {
		return
	}
	w.choosing = true
	folder := w.workspace.Folder
	if w.current != nil && w.current.Path != "" {
		folder = filepath.Dir(w.current.Path)
	}
	w.loop.Background(func() func() {
		path, err := ask(folder)
		return func() {
			w.choosing = false
			if err != nil {
				w.Fail("No file could be chosen", err)
			} else if path != "" {
				then(path)
			}
		}
	})
}

func (w *Window) chooseFile(only fileFilter, then func(path string)) {
	w.choosePath(func(folder string) (string, error) { return w.chooser.OpenFile(folder, only) }, then)
}

// mediaFolderKey identifies one kind of file in one workspace.
type mediaFolderKey struct{ workspace, filter string }

// chooseMedia is like chooseFile, but starts where the last file of that kind was chosen.
func (w *Window) chooseMedia(only fileFilter, then func(path string)) {
	key := mediaFolderKey{w.workspace.Folder, only.title}
	last := w.mediaFolders[key]
	w.choosePath(func(folder string) (string, error) { return w.chooser.OpenFile(cmp.Or(last, folder), only) }, func(path string) {
		w.mediaFolders[key] = filepath.Dir(path)
		then(path)
	})
}

// chooseTarget asks for a file to write, and suggests a name. complete adds the extension to what the user typed.
func (w *Window) chooseTarget(name string, complete func(chosen string) string, then func(path string)) {
	w.choosePath(func(folder string) (string, error) { return w.chooser.SaveFile(folder, name) }, func(chosen string) {
		path := complete(chosen)
		// The native dialog has confirmed overwriting only for the name as typed, without the extension.
		if _, err := os.Stat(path); err == nil && path != chosen {
			w.ask(filepath.Base(path)+" already exists", "Saving would replace it.", choice{"Replace", func() { then(path) }})
		} else {
			then(path)
		}
	})
}
