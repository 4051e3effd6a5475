package app

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"wbpsm/app/internal/follow"
	"wbpsm/app/internal/workspace"
	"wbpsm/examples"
)

// Open opens files and folders, and shows the last of them.
func (w *Window) Open(paths ...string) {
	if len(paths) == 0 {
		return
	}
	path, err := filepath.Abs(paths[0])
	if err != nil {
		w.Fail(paths[0]+" cannot be opened", err)
		return
	}
	info, err := os.Stat(path)
	if err == nil && (info.IsDir() || projectFiles.matches(path)) {
		w.openFolder(path, info.IsDir())
		w.Open(paths[1:]...)
		return
	}
	if follow.IsRecording(path) {
		w.followRecording(path, func() { w.Open(paths[1:]...) })
		return
	}
	w.showFirstFile, w.project.showFirst = false, false
	if errors.Is(err, fs.ErrNotExist) {
		w.forgetRecent(path)
	}
	w.read(path, func(doc *workspace.Document) {
		if doc != nil {
			w.addRecent(path)
			w.tabs.wanted = nil
			w.show(doc)
		}
		w.Open(paths[1:]...)
	})
}

func (w *Window) openThen(path string, then func(*workspace.Document)) {
	w.read(path, func(doc *workspace.Document) {
		if doc != nil {
			then(doc)
		}
	})
}

// read opens a file in the background and passes it to then. If that fails, it shows the error and passes nil.
func (w *Window) read(path string, then func(*workspace.Document)) {
	if doc := w.workspace.Find(path); doc != nil {
		then(doc)
		return
	}
	w.status.summary.SetText("Opening " + filepath.Base(path) + "…")
	load := w.workspace.Opener()
	w.loop.Background(func() func() {
		open, err := load(path)
		return func() {
			var doc *workspace.Document
			w.status.update(w.workspace, w.current, w.Boards)
			if err != nil {
				w.Fail(filepath.Base(path)+" cannot be opened", err)
			} else {
				doc = open()
				w.restoreCamera(doc)
				w.justOpened = doc
			}
			then(doc)
		}
	})
}

// openFolder opens a folder, or the folder of a .uproject or .uplugin file.
func (w *Window) openFolder(path string, isFolder bool) {
	folder := path
	if !isFolder {
		folder = filepath.Dir(path)
	}
	w.showFirstFile, w.project.showFirst = true, true
	if err := w.workspace.OpenFolder(folder); err != nil {
		w.showFirstFile, w.project.showFirst = false, false
		w.Fail(filepath.Base(path)+" cannot be opened", err)
		return
	}
	w.addRecent(path)
}

// openExamples opens the user's own copy of the examples, so that they can be edited and saved, and plays the game in the large
// preview.
func (w *Window) openExamples() {
	folder, err := examples.Install(w.examplesFolder)
	if err != nil {
		w.Fail("The examples cannot be copied", err)
		return
	}
	w.Open(folder)
	w.showFirstFile, w.project.showFirst = false, false
	w.openThen(filepath.Join(folder, examples.Game), func(doc *workspace.Document) {
		w.show(doc)
		w.tabs.show(w.tabs.largePreview)
	})
}
