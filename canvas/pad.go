package canvas

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"wbpsm/canvas/pointer"
	"wbpsm/canvas/scene"
	"wbpsm/model/geom"
)

// Pad shows a scene, and hands the pointer to whatever is edited in it.
type Pad struct {
	Surface
	// Handler may be nil. OnHandled is called after it has heard of a press, a drag, a release or the wheel.
	Handler   pointer.Handler
	OnHandled func()
	// OnHover, if set, is told where the pointer is while no button is down, and whether that is on the pad.
	OnHover func(at geom.Point, inside bool)

	now    func() time.Time
	clicks pointer.Clicks
	down   bool
}

// NewPad returns a pad with no handler yet.
func NewPad(now func() time.Time, draw func(size geom.Point) *scene.Scene) *Pad {
	p := &Pad{now: now, OnHandled: func() {}}
	p.Draw, p.Least = draw, fyne.NewSize(120, 40)
	p.ExtendBaseWidget(p)
	return p
}

// Extent returns the pad's size.
func (p *Pad) Extent() geom.Point { return sizeOf(p.Size()) }

// Absolute returns where a point of the pad lies in the window.
func (p *Pad) Absolute(at geom.Point) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(p).Add(Position(at))
}

func (p *Pad) handle(act func(pointer.Handler)) {
	if p.Handler != nil {
		act(p.Handler)
		p.OnHandled()
		p.Refresh()
	}
}

func eventAt(at fyne.Position, modifiers fyne.KeyModifier) pointer.Event {
	return pointer.Event{At: pointOf(at), Shift: modifiers&fyne.KeyModifierShift != 0}
}

// MouseDown implements [desktop.Mouseable].
func (p *Pad) MouseDown(e *desktop.MouseEvent) {
	press := eventAt(e.Position, e.Modifier)
	press.Secondary = e.Button != desktop.MouseButtonPrimary
	press.Twice = !press.Secondary && p.clicks.Twice(press.At, p.now())
	p.down = true
	p.handle(func(h pointer.Handler) { h.Down(press) })
}

// MouseUp implements [desktop.Mouseable].
func (p *Pad) MouseUp(*desktop.MouseEvent) { p.DragEnd() }

// Dragged implements [fyne.Draggable].
func (p *Pad) Dragged(e *fyne.DragEvent) {
	p.handle(func(h pointer.Handler) { h.Move(eventAt(e.Position, Modifiers())) })
}

// DragEnd implements [fyne.Draggable]. It comes even if the button is released off the widget.
func (p *Pad) DragEnd() {
	if p.down {
		p.down = false
		p.handle(pointer.Handler.Up)
	}
}

// MouseIn implements [desktop.Hoverable].
func (p *Pad) MouseIn(e *desktop.MouseEvent) { p.MouseMoved(e) }

// MouseMoved implements [desktop.Hoverable]. A drag of the secondary button comes only this way.
func (p *Pad) MouseMoved(e *desktop.MouseEvent) {
	if e.Button == 0 {
		if p.DragEnd(); p.OnHover != nil {
			p.OnHover(pointOf(e.Position), true)
		}
	} else if p.down {
		p.Dragged(&fyne.DragEvent{PointEvent: e.PointEvent})
	}
}

// MouseOut implements [desktop.Hoverable].
func (p *Pad) MouseOut() {
	if p.OnHover != nil {
		p.OnHover(geom.Point{}, false)
	}
}

// Scrolled implements [fyne.Scrollable].
func (p *Pad) Scrolled(e *fyne.ScrollEvent) {
	at := eventAt(e.Position, Modifiers())
	at.Shift = at.Shift || sideways(e.Scrolled)
	p.handle(func(h pointer.Handler) { h.Wheel(at, notches(e.Scrolled.DY+e.Scrolled.DX)) })
}

// notches returns how far the wheel was turned. The toolkit reports one notch as about 25.
func notches(scrolled float32) float64 {
	return max(-3, min(float64(scrolled)/25, 3))
}

// sideways reports whether a scroll goes mostly across, which counts as one with Shift.
func sideways(by fyne.Delta) bool { return by.DX*by.DX > by.DY*by.DY }
