// Package pointer is the pointer as the plain editors hear it, without the toolkit.
//
// It is part of the application's interior, not of the offered API.
package pointer

import (
	"time"

	"wbpsm/model/geom"
)

// Slop is how far the pointer may move in a click.
const Slop = 4

// NotchLength is how far one notch of the wheel pans.
const NotchLength = 50

// Event is where the pointer is, and how it is used.
type Event struct {
	At    geom.Point
	Shift bool
	// Secondary and Twice are known only for a press.
	Secondary, Twice bool
}

// Handler hears the pointer. Move comes only between Down and Up.
type Handler interface {
	Down(Event)
	Move(Event)
	Up()
	Wheel(e Event, notches float64)
}

// Clicks tells a double click at once, which the toolkit does only by delaying every click.
type Clicks struct {
	at   geom.Point
	when time.Time
}

// Twice notes a press, and reports whether it is the second of a double click.
func (c *Clicks) Twice(at geom.Point, now time.Time) bool {
	const within = 400 * time.Millisecond
	twice := now.Sub(c.when) < within && at.Sub(c.at).Length() <= Slop
	if *c = (Clicks{at, now}); twice {
		c.when = time.Time{}
	}
	return twice
}

// Drag is what a press has begun. Its zero value is none.
type Drag struct {
	// Follow is called for each move, once the pointer has left its slop, and Done at the release.
	Follow func(Event)
	Done   func(moved bool)

	from  geom.Point
	moved bool
}

// Begin starts a drag at a point. Either function may be nil.
func Begin(from geom.Point, follow func(Event), done func(moved bool)) Drag {
	return Drag{Follow: follow, Done: done, from: from}
}

// Active reports whether there is a drag.
func (d *Drag) Active() bool { return d.Follow != nil || d.Done != nil }

// Move follows the pointer.
func (d *Drag) Move(e Event) {
	if d.moved = d.moved || e.At.Sub(d.from).Length() > Slop; d.moved && d.Follow != nil {
		d.Follow(e)
	}
}

// End finishes the drag.
func (d *Drag) End() {
	ended := *d
	if *d = (Drag{}); ended.Done != nil {
		ended.Done(ended.moved)
	}
}
