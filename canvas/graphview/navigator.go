package graphview

import (
	"wbpsm/canvas/diagram"
	"wbpsm/canvas/pointer"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
)

// Navigator is a camera on a diagram that cannot be edited. A drag pans it, the wheel zooms it, and a click picks.
type Navigator struct {
	// OnPick is told of a click, with no item if it was on none.
	OnPick func(editor.Item, pointer.Event)
	// Diagram may be nil.
	Diagram *diagram.Diagram
	Camera  diagram.Camera
	// Held is set once the user has moved the camera, until a double click on nothing. Till then its owner places it.
	Held bool

	// bare leaves only states and transitions to be picked.
	bare bool
	drag pointer.Drag
}

// Down implements [pointer.Handler].
func (n *Navigator) Down(press pointer.Event) {
	if n.Diagram == nil || n.Camera.Zoom == 0 {
		return
	}
	hit, last := n.Diagram.HitAt(n.Camera.ToGraph(press.At), n.Camera.Zoom, nil), press.At
	item := hit.Item
	if n.bare && (item.Kind == editor.Note || item.Kind == editor.GroupBox || hit.Zone == diagram.Comment || hit.Zone == diagram.CommentGrip) {
		item = editor.Item{}
	}
	n.drag = pointer.Begin(press.At, func(to pointer.Event) {
		n.Camera, n.Held, last = n.Camera.Panned(to.At.Sub(last)), true, to.At
	}, func(moved bool) {
		if !moved {
			n.Held = n.Held && (!press.Twice || item.Kind != editor.Nothing)
			n.OnPick(item, press)
		}
	})
}

// Move implements [pointer.Handler].
func (n *Navigator) Move(e pointer.Event) { n.drag.Move(e) }

// Up implements [pointer.Handler].
func (n *Navigator) Up() { n.drag.End() }

// Wheel implements [pointer.Handler]: it zooms, or with Shift it pans.
func (n *Navigator) Wheel(e pointer.Event, notches float64) {
	switch {
	case n.Diagram == nil || n.Camera.Zoom == 0:
	case e.Shift:
		n.Camera, n.Held = n.Camera.Panned(geom.Pt(pointer.NotchLength*notches, 0)), true
	default:
		n.Camera, n.Held = n.Camera.Scrolled(notches, e.At), true
	}
}
