package app

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"wbpsm/app/workspace"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/family"
	"wbpsm/model/field"
	"wbpsm/panels/session"
	"wbpsm/persist"
)

// This file is what the panels ask of the window.

// References implements [form.Host].
func (w *Window) References(kinds ...model.FileKind) []string {
	var references []string
	for _, entry := range w.space.Entries {
		if slices.Contains(kinds, entry.Kind) && entry.Path != w.current.Path {
			references = append(references, w.referenceTo(entry.Path))
		}
	}
	return references
}

// referenceTo returns how the document on show refers to a file. Until it is saved, that is by the whole path.
func (w *Window) referenceTo(path string) string {
	if w.current.Path == "" {
		return filepath.ToSlash(path)
	}
	return workspace.Reference(filepath.Dir(w.current.Path), path)
}

// Reveal implements [form.Host].
func (w *Window) Reveal(file *model.File, path model.Path) {
	if file.Path != w.current.Path {
		there := func() { w.Reveal(&model.File{Path: file.Path}, path) }
		if w.playsFrom(file.Path) {
			w.descendTo(file.Path, there)
			return
		}
		w.openThen(file.Path, func(doc *workspace.Document) {
			w.show(doc)
			there()
		})
		return
	}
	if w.revealInEditors(path) {
		return
	}
	if def := w.current.Definition(); def != nil {
		if item, ok := editor.ItemAt(def, path); ok {
			w.middle.choose(nil)
			w.graph.Reveal(item)
			w.inspector.Form.Reveal(path)
			return
		}
	}
	if w.current.Document().FileKind() == model.ClassFile {
		w.middle.choose(nil)
		w.class.Reveal(path)
		return
	}
	if owner, ok := pickable(w.current.Document(), path); ok {
		w.middle.choose(nil)
		w.current.Pick(owner)
		w.inspector.Form.Reveal(path)
		return
	}
	w.revealInDetails(path)
}

// playsFrom reports whether a file is a mock, an atlas or a class of the document on show, whose run shows edits to it.
func (w *Window) playsFrom(path string) bool {
	return slices.ContainsFunc(w.current.Bundle.Files, func(f *model.File) bool {
		return f.Path == path && slices.Contains([]model.FileKind{model.WidgetFile, model.AtlasFile, model.ClassFile}, f.Document.FileKind())
	})
}

// pickable returns the track, section or clip that a path leads into, if its file's editor shows such things.
func pickable(doc model.Document, path model.Path) (model.Path, bool) {
	for ; path != "" && (doc.FileKind() == model.TimelineFile || path.Within("Tracks")); path = path.Parent() {
		if steps := path.Steps(); steps[len(steps)-1].Index >= 0 {
			_, exists := field.Get(doc, path)
			return path, exists
		}
	}
	return "", false
}

// OpenChild implements [graph.Host].
func (w *Window) OpenChild(state *model.State) {
	effective := family.Inherit(w.current.Bundle.Root, state, nil)
	w.Descend(effective.ChildBase, effective.SubMachineDefinition, model.DefinitionFile)
}

// Descend opens what a reference leads to, beneath the document on show, whose run goes on in the preview.
func (w *Window) Descend(from *model.File, ref model.Reference, kind model.FileKind) {
	file, err := from.Follow(ref, kind)
	if file == nil {
		w.Fail(fmt.Sprintf("%s cannot be opened", model.Spell(ref)), err)
		return
	}
	w.descendTo(file.Path, func() {})
}

func (w *Window) descendTo(path string, then func()) {
	trail := append(slices.Clone(w.trail), w.current.Session)
	w.openThen(path, func(doc *workspace.Document) {
		if at := slices.Index(trail, doc.Session); at >= 0 {
			trail = trail[:at]
		}
		w.middle.wanted = nil
		w.show(doc, trail...)
		then()
	})
}

// goBackTo shows the document with an index in the trail.
func (w *Window) goBackTo(index int) {
	w.middle.wanted = nil
	w.show(w.space.Of(w.trail[index]), slices.Clone(w.trail[:index])...)
}

// ShowProblems implements [graph.Host].
func (w *Window) ShowProblems() {
	const roomy = 180
	w.CloseUses()
	dock := w.docks.problems
	dock.Collapsed, dock.Extent = false, max(dock.Extent, roomy)
	dock.Refresh()
}

// Encode implements [graph.Host].
func (*Window) Encode(def *model.Definition) (string, error) {
	data, err := persist.Encode(def, persist.LF)
	return string(data), err
}

// Decode implements [graph.Host].
func (*Window) Decode(text string) (*model.Definition, error) {
	if !strings.Contains(text, "{") {
		return nil, errors.New("the clipboard holds no JSON")
	}
	file, err := persist.Parse("clipboard"+model.DefinitionFile.Ending(), []byte(text))
	if err != nil {
		return nil, err
	}
	def := file.Document.(*model.Definition)
	if len(def.States)+len(def.Layout.Groups)+len(def.Layout.Notes) == 0 {
		return nil, errors.New("the JSON on the clipboard has no States")
	}
	return def, nil
}

// SetAsUnreal implements [preview.Host].
func (w *Window) SetAsUnreal(s *session.Session, asUnreal bool) {
	w.space.SetAsUnreal(w.space.Of(s), asUnreal)
}

// PreviewEnlarged implements [preview.Host].
func (w *Window) PreviewEnlarged() bool { return w.middle.shown == w.middle.largePreview }

// EnlargePreview implements [preview.Host].
func (w *Window) EnlargePreview() {
	if w.PreviewEnlarged() {
		w.middle.choose(nil)
	} else {
		w.middle.choose(w.middle.largePreview)
	}
}
