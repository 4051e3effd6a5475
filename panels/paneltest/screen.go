// Package paneltest drives panels with Fyne's test driver, and finds controls by the text that a user would see.
//
// It is internal to the application, and not part of the public API.
package paneltest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas"
	"wbpsm/model/geom"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session/sessiontest"
)

// Screen is a window under test.
type Screen struct {
	T      testing.TB
	Loop   *sessiontest.Loop
	Canvas fyne.Canvas
}

// objectPath is the chain of objects from a root down to one object.
type objectPath []fyne.CanvasObject

func walk(path objectPath, visit func(objectPath)) {
	object := path[len(path)-1]
	if object == nil || !object.Visible() {
		return
	}
	visit(path)
	var inner []fyne.CanvasObject
	switch o := object.(type) {
	case *fyne.Container:
		inner = o.Objects
	case fyne.Widget:
		inner = test.WidgetRenderer(o).Objects()
	}
	for _, child := range inner {
		walk(append(slices.Clip(path), child), visit)
	}
}

// top returns what the pointer can reach: the topmost pop-up, or else the window's content.
func (s Screen) top() fyne.CanvasObject {
	if overlay := s.Canvas.Overlays().Top(); overlay != nil {
		return overlay
	}
	return s.Canvas.Content()
}

// Texts returns the text of every visible label.
func (s Screen) Texts() []string { return TextsIn(s.top()) }

// TextsIn returns the text of every visible label inside an object.
func TextsIn(object fyne.CanvasObject) (texts []string) {
	for _, label := range All[*kit.Label](object) {
		if label.Text != "" {
			texts = append(texts, label.Text)
		}
	}
	return texts
}

// Shows reports whether any visible label contains a phrase.
func (s Screen) Shows(words string) bool {
	return slices.ContainsFunc(s.Texts(), func(text string) bool { return strings.Contains(text, words) })
}

// Expect fails the test unless every phrase is visible.
func (s Screen) Expect(words ...string) {
	s.T.Helper()
	for _, wanted := range words {
		if !s.Shows(wanted) {
			s.T.Fatalf("%q is not shown; there is %q", wanted, s.Texts())
		}
	}
}

// ExpectNo fails the test if a phrase is visible.
func (s Screen) ExpectNo(words string) {
	s.T.Helper()
	if s.Shows(words) {
		s.T.Fatalf("%q is shown, among %q", words, s.Texts())
	}
}

// named returns the paths of the labels with exactly this text, and of the buttons with it as their tooltip's first line.
func (s Screen) named(text string) (found []objectPath) {
	walk(objectPath{s.top()}, func(path objectPath) {
		label, isLabel := path[len(path)-1].(*kit.Label)
		button, isButton := path[len(path)-1].(*kit.Button)
		if isLabel && label.Text == text || isButton && (button.Tip == text || strings.HasPrefix(button.Tip, text+"\n")) {
			found = append(found, path)
		}
	})
	return found
}

// Tap clicks the first clickable object with exactly this text.
func (s Screen) Tap(text string) {
	s.T.Helper()
	for _, path := range s.named(text) {
		for _, object := range slices.Backward(path) {
			switch object.(type) {
			case *kit.Button, *kit.Area:
				test.Tap(object.(fyne.Tappable))
				s.Loop.Settle()
				return
			}
		}
	}
	s.T.Fatalf("there is no %q to click; there is %q", text, s.Texts())
}

// Beside returns the control of type C that is nearest to the last label with this text.
func Beside[C fyne.CanvasObject](s Screen, label string) (control C) {
	s.T.Helper()
	const maxLevels = 5
	for _, path := range slices.Backward(s.named(label)) {
		for up := 1; up <= min(maxLevels, len(path)); up++ {
			ancestor := path[len(path)-up]
			found := All[C](ancestor)
			if len(found) > 0 && fyne.CanvasObject(found[0]) != ancestor {
				return found[0]
			}
		}
	}
	s.T.Fatalf("there is no %T beside %q; there is %q", control, label, s.Texts())
	return control
}

// All returns the visible objects of type C inside a root object.
func All[C fyne.CanvasObject](root fyne.CanvasObject) (found []C) {
	walk(objectPath{root}, func(path objectPath) {
		if object, ok := path[len(path)-1].(C); ok {
			found = append(found, object)
		}
	})
	return found
}

// Fill replaces the text of the field beside a label by typing, and leaves the focus there.
func (s Screen) Fill(label, text string) {
	s.T.Helper()
	Beside[*kit.Entry](s, label).FocusAndSelect(s.Canvas)
	s.Type(text)
}

// Choose picks an option of the dropdown beside a label, by typing it.
func (s Screen) Choose(label, option string) {
	s.T.Helper()
	test.Tap(Beside[*kit.Button](s, label))
	s.Type(option)
	s.Press(fyne.KeyReturn)
}

// Type types into whatever has the focus, a letter at a time.
func (s Screen) Type(text string) {
	s.T.Helper()
	for _, r := range text {
		if s.Canvas.Focused() == nil {
			s.T.Fatalf("nothing has the focus to type %q of %q into", r, text)
		}
		s.Canvas.Focused().TypedRune(r)
		s.Loop.Settle()
	}
}

// Press sends keys as Fyne does: to the focused object, or else to the window.
func (s Screen) Press(keys ...fyne.KeyName) {
	for _, key := range keys {
		if focused := s.Canvas.Focused(); focused != nil {
			focused.TypedKey(&fyne.KeyEvent{Name: key})
		} else if onKey := s.Canvas.OnTypedKey(); onKey != nil {
			onKey(&fyne.KeyEvent{Name: key})
		}
		s.Loop.Settle()
	}
}

// Pointable is a widget that takes the pointer's presses and drags.
type Pointable interface {
	desktop.Mouseable
	fyne.Draggable
}

// Mouse returns a mouse event at a point of a widget.
func Mouse(path geom.Point, button desktop.MouseButton) *desktop.MouseEvent {
	return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: canvas.Position(path)}, Button: button}
}

// Drag presses the primary button at the first point, moves through the others, and releases it.
func (s Screen) Drag(on Pointable, points ...geom.Point) {
	s.Canvas.Unfocus()
	on.MouseDown(Mouse(points[0], desktop.MouseButtonPrimary))
	for _, point := range points[1:] {
		on.Dragged(&fyne.DragEvent{PointEvent: Mouse(point, 0).PointEvent})
	}
	on.MouseUp(Mouse(points[len(points)-1], desktop.MouseButtonPrimary))
	s.Loop.Settle()
}

// ClippedButtons returns the text of each visible button that overflows one of its containers.
// Inside a scrolling container, only horizontal overflow counts.
func (s Screen) ClippedButtons() (clipped []string) {
	walk(objectPath{s.top()}, func(path objectPath) {
		if button, ok := path[len(path)-1].(*kit.Button); ok && path.overflows() {
			clipped = append(clipped, button.Label.Text)
		}
	})
	return clipped
}

func (t objectPath) overflows() bool {
	const tolerance = 1
	scrolls := t.scrolls()
	var corner fyne.Position
	size := t[len(t)-1].Size()
	for i := len(t) - 1; i > 0; i-- {
		corner = corner.Add(t[i].Position())
		parent := t[i-1].Size()
		horizontal := corner.X < -tolerance || corner.X+size.Width > parent.Width+tolerance
		vertical := corner.Y < -tolerance || corner.Y+size.Height > parent.Height+tolerance
		if horizontal || vertical && !scrolls {
			return true
		}
	}
	return false
}

// Places returns where each visible button, tab, field, list and stage is, by its text or address. A repeated name gets an apostrophe.
// What is inside a scrolling container is left out, since it is content.
func (s Screen) Places() map[string]geom.Rect {
	places := map[string]geom.Rect{}
	walk(objectPath{s.top()}, func(path objectPath) {
		object, name := path[len(path)-1], ""
		switch object.(type) {
		case *kit.Button, *kit.Area:
			name = strings.Join(TextsIn(object), " ")
			if button, ok := object.(*kit.Button); ok {
				name = button.Label.Text
			}
		case *canvas.Graph, *canvas.Stage, *canvas.InputSurface, *container.Scroll, *widget.List, *kit.Entry:
			name = fmt.Sprintf("%T %[1]p", object)
		}
		if name == "" || path[:len(path)-1].scrolls() {
			return
		}
		var corner fyne.Position
		for _, outer := range path {
			corner = corner.Add(outer.Position())
		}
		for places[name] != (geom.Rect{}) {
			name += "'"
		}
		places[name] = geom.XYWH(float64(corner.X), float64(corner.Y), float64(object.Size().Width), float64(object.Size().Height))
	})
	return places
}

func (t objectPath) scrolls() bool {
	return slices.ContainsFunc(t, func(object fyne.CanvasObject) bool {
		switch object.(type) {
		case *container.Scroll, *widget.List:
			return true
		}
		return false
	})
}
