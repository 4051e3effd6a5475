package app

import (
	"path/filepath"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/persist"
	"wbpsm/persist/disk"
)

// NewFile implements [form.Folder].
func (w *Window) NewFile(kind model.FileKind, name string, then func(ref string)) {
	w.writeBeside("New "+kind.String()+" file", name, leastOf(kind), func(path string) { then(filepath.Base(path)) })
}

// leastOf returns a document of a kind to start from.
func leastOf(kind model.FileKind) model.Document {
	switch kind {
	case model.GroupFile:
		return &model.Group{}
	case model.TimelineFile:
		return model.NewTimeline()
	case model.WidgetFile:
		return edit.NewWidget()
	case model.AtlasFile:
		return &model.Atlas{}
	case model.ClassFile:
		return &model.Class{State: model.NewState("")}
	default:
		return &model.Definition{InitialState: "Idle", States: []*model.State{model.NewState("Idle")}}
	}
}

// writeBeside asks for the name of a new file beside the document on show, which must be saved first, and writes it.
func (w *Window) writeBeside(title, name string, content model.Document, then func(path string)) {
	doc := w.current
	if doc.Path == "" {
		w.ask("Save "+doc.Title+" first", "The new file goes beside its own.",
			choice{"Save…", func() { w.saveAs(doc, func() { w.writeBeside(title, name, content, then) }) }})
		return
	}
	w.askName(naming{title: title, verb: "Create", folder: filepath.Dir(doc.Path), name: name, ending: content.FileKind().Ending(), do: func(path string) {
		data, err := persist.Encode(content, persist.LF)
		if err == nil {
			err = disk.Create(path, data)
		}
		if err != nil {
			w.Fail(filepath.Base(path)+" cannot be made", err)
			return
		}
		w.space.Rescan()
		then(path)
	}})
}

func (w *Window) create(title string, content model.Document) {
	w.middle.wanted = nil
	w.show(w.space.Create(title, content))
}
