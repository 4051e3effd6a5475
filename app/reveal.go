package app

import (
	"slices"

	"wbpsm/app/internal/workspace"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/field"
	"wbpsm/runtime/verify"
)

// Reveal implements [form.Host].
func (w *Window) Reveal(file *model.File, path model.Path) {
	if file.Path != w.current.Path {
		there := func() { w.Reveal(&model.File{Path: file.Path}, path) }
		if w.usesForPlayback(file.Path) {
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
			w.tabs.show(nil)
			w.graph.Reveal(item)
			w.inspector.Form.Reveal(path)
			return
		}
	}
	if w.current.Document().FileKind() == model.ClassFile {
		w.tabs.show(nil)
		w.class.Reveal(path)
		return
	}
	if owner, ok := selectablePath(w.current.Document(), path); ok {
		w.tabs.show(nil)
		w.current.Pick(owner)
		w.inspector.Form.Reveal(path)
		return
	}
	w.revealInDetails(path)
}

// RevealCause opens the key behind a finding in the Animate tab, or its part in the Widget tab.
func (w *Window) RevealCause(cause verify.Cause) {
	show := func() {
		if cause.State == "" {
			w.openWidgetTab(func() { w.parts.SelectParts([]model.PartName{cause.Part}) })
			return
		}
		w.tabs.show(w.tabs.motion)
		w.motion.ShowKey(cause.State, cause.Part, cause.Target, cause.Progress)
	}
	switch {
	case cause.File.Path == w.current.Path:
		show()
	case cause.File.PartTree().Widget == nil: // a child machine or a track animates its parent's widget
		w.descendTo(cause.File.Path, show)
	default:
		w.openThen(cause.File.Path, func(doc *workspace.Document) {
			w.show(doc)
			show()
		})
	}
}

// usesForPlayback reports whether the current document uses a file as its widget, an atlas or a class. The preview shows edits to those.
func (w *Window) usesForPlayback(path string) bool {
	kinds := []model.FileKind{model.WidgetFile, model.AtlasFile, model.ClassFile}
	return slices.ContainsFunc(w.current.Bundle.Files, func(f *model.File) bool {
		return f.Path == path && slices.Contains(kinds, f.Document.FileKind())
	})
}

// selectablePath returns the path of the track, section or clip that contains path, if the document's editor can select it.
func selectablePath(doc model.Document, path model.Path) (model.Path, bool) {
	for ; path != "" && (doc.FileKind() == model.TimelineFile || path.Within("Tracks")); path = path.Parent() {
		if path.Last().Index >= 0 {
			_, exists := field.Get(doc, path)
			return path, exists
		}
	}
	return "", false
}

// revealInEditors shows a path within a curve, a part or a clip. It returns false for any other path.
func (w *Window) revealInEditors(path model.Path) bool {
	for at := path; at != ""; at = at.Parent() {
		slot, exists := field.Get(w.current.Document(), at)
		if !exists {
			continue
		}
		switch slot.Value.Interface().(type) {
		case model.Curve:
			w.tabs.show(w.tabs.motion)
			w.motion.ShowCurve(at.Last().Index)
		case model.Clip, model.ClipTrack:
			w.tabs.show(w.tabs.motion)
			w.motion.ShowInClip(at)
		case *model.Part:
			w.tabs.show(w.tabs.widget)
			w.current.Pick(at)
		default:
			continue
		}
		if !path.Within(at.Field("FloatCurves")) {
			w.current.Pick(at)
			w.inspector.Form.Reveal(path)
		}
		return true
	}
	return false
}

// revealInDetails shows a path that the document's own editor cannot show.
func (w *Window) revealInDetails(path model.Path) {
	w.tabs.show(w.tabs.details)
	if w.details.Reveal(path) {
		w.inspector.Form.Reveal(path)
	}
}
