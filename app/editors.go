package app

import (
	"errors"
	"path/filepath"
	"slices"

	"wbpsm/app/workspace"
	"wbpsm/canvas/diagram"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/family"
	"wbpsm/model/field"
	"wbpsm/model/geom"
	"wbpsm/panels/parts"
	"wbpsm/persist"
)

// This file leads to the editors of the widget and of motion.

// inMock calls then with the widget's editor open on the mock of the document on show, in whichever file that lies.
func (w *Window) inMock(then func(widget *model.Widget, base model.Path)) {
	widget, file := w.current.Bundle.Root.Mock()
	if widget == nil {
		widget, file = w.focus().Runner().Bundle.Root.Mock()
	}
	open := func() {
		base := model.Path("Widget")
		if w.current.Document().FileKind() == model.WidgetFile {
			base = ""
		}
		w.middle.choose(w.middle.widget)
		then(widget, base)
	}
	if file == nil || file.Path == w.current.Path {
		open()
	} else {
		w.descendTo(file.Path, open)
	}
}

// OpenWidget implements [graph.Bridge].
func (w *Window) OpenWidget(clip model.ClipName) {
	w.inMock(func(widget *model.Widget, base model.Path) {
		for i := 0; widget != nil && i < len(widget.Clips); i++ {
			if !model.IsNone(clip) && model.Same(widget.Clips[i].Name, clip) {
				w.current.Pick(base.Field("Clips").Index(i))
			}
		}
	})
}

// EditPart implements [preview.Host].
func (w *Window) EditPart(index int) {
	w.inMock(func(*model.Widget, model.Path) { w.parts.PickPart(index) })
}

// OpenMotion implements [graph.Bridge].
func (w *Window) OpenMotion(animate bool) {
	if w.middle.choose(w.middle.motion); animate {
		w.offer(w.motion.Properties())
	}
}

// revealInEditors shows a place within a curve, a part or a clip, and reports whether it is one.
func (w *Window) revealInEditors(path model.Path) bool {
	for at := path; at != ""; at = at.Parent() {
		slot, exists := field.Get(w.current.Document(), at)
		if !exists {
			continue
		}
		switch slot.Value.Interface().(type) {
		case model.Curve:
			w.middle.choose(w.middle.motion)
			w.motion.ShowCurve(at.Last().Index)
		case *model.Part, model.Clip, model.ClipTrack:
			w.middle.choose(w.middle.widget)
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

// BeginNaming implements [parts.Host].
func (w *Window) BeginNaming() { w.inspector.Form.BeginNaming() }

// ClipUsers implements [parts.Host].
func (w *Window) ClipUsers(clip model.ClipName) (users []parts.User) {
	for _, file := range w.space.MockUsers(w.current) {
		for _, state := range family.Read(file).Effective {
			if !model.Same(state.AnimationName, clip) {
				continue
			}
			title := string(state.StateName)
			if file.Path != w.current.Path {
				title += " in " + diagram.FileTitle(file.Path)
			}
			users = append(users, parts.User{Title: title, Show: func() { w.showFromClip(file.Path, state.StateName, clip) }})
		}
	}
	return users
}

func (w *Window) showFromClip(path string, name model.StateName, clip model.ClipName) {
	reveal := func() {
		if w.middle.choose(nil); w.current.Definition().State(name) != nil {
			w.graph.RevealFromClip(editor.Item{Kind: editor.State, ID: w.current.Definition().State(name).ID}, clip)
		}
	}
	if path == w.current.Path {
		reveal()
		return
	}
	w.openThen(path, func(doc *workspace.Document) {
		w.show(doc, slices.Clone(w.trail[:max(0, slices.Index(w.trail, doc.Session))])...)
		reveal()
	})
}

// ChooseImage implements [parts.Host].
func (w *Window) ChooseImage(then func(model.Reference, geom.Point)) {
	w.choose(func(folder string) (string, error) { return w.chooser.OpenFile(folder, imageFiles) }, func(path string) { w.readImage(path, then) })
}

func (w *Window) readImage(path string, then func(model.Reference, geom.Point)) {
	doc := w.current
	w.loop.Background(func() func() {
		part := model.NewPart("")
		part.Image = model.Reference(filepath.ToSlash(path))
		file, err := persist.Resolver{}.Bundle("", &model.Widget{Root: part}, nil).Root.Follow(part.Image, model.ImageFile)
		return func() {
			if err != nil {
				w.Fail(filepath.Base(path)+" cannot be shown", err)
			} else if size := file.Document.(*model.Image).Pixels.Bounds().Size(); w.current == doc {
				then(model.Reference(w.referenceTo(path)), geom.Pt(float64(size.X), float64(size.Y)))
			}
		}
	})
}

// dropImage puts a picture on the mock.
func (w *Window) dropImage(path string) {
	if w.current == nil || !w.middle.widget.fits(w.current.Document().FileKind()) {
		w.Fail(filepath.Base(path)+" has nowhere to go", errors.New("a picture goes on a widget: open a machine or a mock first"))
		return
	}
	w.inMock(func(*model.Widget, model.Path) { w.readImage(path, w.parts.PlaceImage) })
}
