package app

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"wbpsm/app/workspace"
	"wbpsm/examples"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/panels/session"
	"wbpsm/panels/welcome"
	"wbpsm/presets"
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
	if err == nil && info.IsDir() {
		w.openFolder(path)
		w.Open(paths[1:]...)
		return
	}
	if w.showFirstFile = false; errors.Is(err, fs.ErrNotExist) {
		w.forgetRecent(path)
	}
	w.read(path, func(doc *workspace.Document) {
		if doc != nil {
			w.noteRecent(path)
			w.middle.wanted = nil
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

// read opens a file in the background. If that fails it says why, and then gets nil.
func (w *Window) read(path string, then func(*workspace.Document)) {
	if doc := w.space.Find(path); doc != nil {
		then(doc)
		return
	}
	w.status.say("Opening " + filepath.Base(path) + "…")
	w.loop.Background(func() func() {
		file, err := workspace.Read(path)
		return func() {
			var doc *workspace.Document
			if w.status.update(w.current); err != nil {
				w.Fail(filepath.Base(path)+" cannot be opened", err)
			} else {
				doc = w.space.Admit(file)
				w.restoreCamera(doc)
			}
			then(doc)
		}
	})
}

func (w *Window) openFolder(path string) {
	w.showFirstFile = true
	if err := w.space.OpenFolder(path); err != nil {
		w.showFirstFile = false
		w.Fail(filepath.Base(path)+" cannot be opened", err)
		return
	}
	w.noteRecent(path)
}

// openExamples opens the user's own copy of the examples, so that they can be edited and saved.
func (w *Window) openExamples() {
	folder, err := examples.Install(w.examplesHome)
	if err != nil {
		w.Fail("The examples cannot be copied", err)
		return
	}
	w.Open(folder)
}

// choose asks for a path with one of the system's dialogs, of which only one may be open at a time.
func (w *Window) choose(ask func(folder string) (string, error), then func(path string)) {
	if w.choosing {
		return
	}
	w.choosing = true
	folder := w.space.Folder
	if w.current != nil && w.current.Path != "" {
		folder = filepath.Dir(w.current.Path)
	}
	w.loop.Background(func() func() {
		path, err := ask(folder)
		return func() {
			if w.choosing = false; err != nil {
				w.Fail("No file could be chosen", err)
			} else if path != "" {
				then(path)
			}
		}
	})
}

func (w *Window) create(title string, content model.Document) {
	w.middle.wanted = nil
	w.show(w.space.Create(title, content))
}

// starts returns the presets, then a blank machine.
func (w *Window) starts() []welcome.Start {
	var starts []welcome.Start
	add := func(name, title, summary string, def *model.Definition) {
		starts = append(starts, welcome.Start{Name: name, Summary: summary, Definition: def, Choose: func() { w.create(title, def) }})
	}
	for _, preset := range presets.All() {
		if def, err := presets.Load(preset.Name); err == nil {
			add(preset.Name, preset.Name, preset.Summary, def)
		}
	}
	add("Blank", "Untitled", "A plain widget, and no states yet", &model.Definition{Widget: edit.NewWidget()})
	return starts
}

// forgetRecent takes a path that leads nowhere off the recent files.
func (w *Window) forgetRecent(path string) {
	w.setRecent(slices.DeleteFunc(slices.Clone(w.recent()), func(other string) bool { return other == path }))
}

// moveRecent lets the recent files follow a file or a folder that has moved.
func (w *Window) moveRecent(from, to string) {
	recent := slices.Clone(w.recent())
	for i, path := range recent {
		if rest, err := filepath.Rel(from, path); err == nil && filepath.IsLocal(rest) {
			recent[i] = filepath.Join(to, rest)
		}
	}
	w.setRecent(recent)
}

func (w *Window) setRecent(paths []string) {
	w.app.Preferences().SetStringList(recentKey, paths)
	w.menus.listRecent()
	w.refresh(session.Everything)
}
