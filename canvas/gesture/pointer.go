package gesture

import (
	"time"

	"wbpsm/canvas/diagram"
	"wbpsm/canvas/pointer"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
)

// Button is a button of the pointer.
type Button uint8

// The buttons.
const (
	Primary Button = iota
	Secondary
	Middle
)

// Pointer is a press of a button.
type Pointer struct {
	// At is a point of the view.
	At     geom.Point
	Button Button
	// Extend adds to the selection, and Pan makes the primary button pan.
	Extend, Pan bool
	Time        time.Time
}

// gesture is what a press has begun. Its methods get points of the view.
type gesture interface {
	drag(b *Board, at geom.Point)
	// drop ends a drag, and click a press that never became one.
	drop(b *Board, at geom.Point)
	click(b *Board)
}

// pressed holds a gesture back until the pointer has moved far enough to mean it.
type pressed struct {
	gesture
	from     geom.Point
	dragging bool
	camera   diagram.Camera
	before   editor.Selection
}

func (b *Board) hitAt(at geom.Point) diagram.Hit {
	return b.Diagram().HitAt(b.Camera.ToGraph(at), b.Camera.Zoom, b.Editor.Selection())
}

// Down begins a gesture.
func (b *Board) Down(p Pointer) {
	if b.active != nil {
		b.Cancel()
		return
	}
	b.at, b.shown = p.At, nil
	hit := b.hitAt(p.At)
	minimap, hasMinimap := b.sync().Minimap(b.Camera)
	onMinimap := hasMinimap && minimap.Frame.Contains(p.At)
	if p.Button != Primary || p.Extend || p.Pan || onMinimap {
		b.clicks = pointer.Clicks{}
	} else if b.clicks.Twice(p.At, p.Time) {
		b.doubleClick(hit, p.At)
		return
	}
	if b.commented = (editor.Item{}); hit.Zone == diagram.Comment || hit.Zone == diagram.CommentGrip {
		b.commented = hit.Item
	}
	press := &pressed{from: p.At, camera: b.Camera, before: b.Editor.Selection()}
	if onMinimap && p.Button == Primary {
		press.gesture = steering{minimap}
		press.drag(b, p.At)
	} else {
		press.gesture = b.begin(p, hit)
	}
	b.active = press
}

func (b *Board) begin(p Pointer, hit diagram.Hit) gesture {
	at := b.Camera.ToGraph(p.At)
	switch {
	case p.Button != Primary || p.Pan:
		return &panning{grabbed: at, menu: p.Button == Secondary, hit: hit, from: p.At}
	case hit.Zone == diagram.Empty:
		return b.beginBand(at, p.Extend)
	case hit.Zone == diagram.Grip:
		b.Editor.Select(hit.Item)
		return &resizing{item: hit.Item, grabbed: at}
	case hit.Zone == diagram.CommentGrip:
		b.Editor.Select(hit.Item)
		return &resizingComment{item: hit.Item, grabbed: at}
	case hit.Zone == diagram.WireStart || hit.Zone == diagram.WireEnd, hit.Item.Kind == editor.Transition && !p.Extend:
		return b.beginRewiring(hit, at)
	case hit.Zone == diagram.Body || hit.Zone == diagram.Comment || hit.Zone == diagram.Wire || p.Extend && hit.Zone == diagram.Rim:
		return b.beginMove(hit, at, p.Extend)
	}
	return &connecting{source: hit, from: at}
}

func (b *Board) doubleClick(hit diagram.Hit, at geom.Point) {
	switch state := b.state(hit.Item); {
	case hit.Zone == diagram.Empty:
		b.AddState(b.Camera.ToGraph(at))
	case hit.Zone == diagram.Comment:
		b.Host.Comment(hit.Item)
	case hit.Zone != diagram.Body && hit.Zone != diagram.Rim:
	case state != nil && !model.IsNone(state.SubMachineDefinition):
		b.Host.OpenChild(state)
	case state != nil && !model.IsNone(state.StateClass):
		b.Host.OpenClass(state)
	default:
		b.Host.Rename(hit.Item)
	}
}

// Move follows the pointer. It reports whether the drawing has changed.
func (b *Board) Move(at geom.Point) bool {
	b.at = at
	b.sync()
	press, ok := b.active.(*pressed)
	if !ok {
		before := b.hover
		b.hover = b.hitAt(at)
		return b.hover != before
	}
	if press.dragging = press.dragging || at.Sub(press.from).Length() > pointer.Slop; press.dragging {
		b.clicks = pointer.Clicks{}
		press.drag(b, at)
	}
	return press.dragging
}

// Up ends the gesture where the pointer last was.
func (b *Board) Up() {
	b.sync()
	press, ok := b.active.(*pressed)
	if !ok {
		return
	}
	b.active = nil
	if press.dragging {
		press.drop(b, b.at)
	} else {
		press.click(b)
	}
	b.endGesture()
	b.hover = b.hitAt(b.at)
}

// Leave tells that the pointer has left the view.
func (b *Board) Leave() {
	if b.active == nil {
		b.hover = diagram.Hit{}
	}
}

// Cancel ends the gesture under way as if it had never begun. It reports whether there was one.
func (b *Board) Cancel() bool {
	press, ok := b.active.(*pressed)
	if ok {
		b.endGesture()
		b.Camera.Center, b.Camera.Zoom = press.camera.Center, press.camera.Zoom
		b.Editor.Select(press.before...)
		b.hover, b.clicks = diagram.Hit{}, pointer.Clicks{}
	}
	return ok
}

// Busy reports whether a button is down.
func (b *Board) Busy() bool { return b.active != nil }

func (b *Board) endGesture() { b.active, b.shown, b.band, b.draft = nil, nil, nil, nil }

// Zoom zooms about a point of the view, by so many notches of a wheel.
func (b *Board) Zoom(notches float64, about geom.Point) {
	b.Camera = b.Camera.Scrolled(notches, about)
}

// Pan moves the graph by a distance on the screen.
func (b *Board) Pan(by geom.Point) { b.Camera = b.Camera.Panned(by) }
