package partedit

import (
	"math"
	"slices"

	"wbpsm/canvas/input"
	"wbpsm/model"
	"wbpsm/model/autokey"
	"wbpsm/model/edit"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/runtime/widget"
)

// This file holds the gestures that set keys. They change a part's render transform, and never its place in the layout.

// Animation is the animation that is being edited. While an [Editor] has one, its gestures set keys and leave the rest pose unchanged.
type Animation struct {
	// Tree is the widget, which need not be in the edited document. Any of its parts can be selected, including those of nested
	// widgets.
	Tree *model.PartTree
	// Looks is the pose at the playhead.
	Looks []model.Look
	// Key returns the edit that sets a key for each value at the playhead.
	Key func(name string, values ...autokey.Value) edit.Edit
	// Caption says what is being animated, and Note where its keys go.
	Caption, Note string
	// OnionSkins holds the poses that are shown faintly.
	OnionSkins [][]model.Look
	// MotionPath holds the positions of the selected part at evenly spaced times, in the widget's units.
	MotionPath []geom.Point
	PathKeys   []PathKey
	// Seek moves the playhead, and updates Looks.
	Seek func(seconds float64)
}

// PathKey is where the selected part is at one of its keys.
type PathKey struct {
	Time model.Seconds
	At   geom.Point
}

// turnHandleDistance is how far the handle that turns a part lies beyond its top edge.
const turnHandleDistance = 22

// DropTarget returns the index of the part that a drop at a point of the stage applies to, or -1. Only parts for which passes returns
// true count. It prefers a selected part at the point, then the frontmost part there, and then the root. If that part covers its whole
// parent, as a decorative frame does, the parent is chosen instead.
func (e *Editor) DropTarget(at geom.Point, passes func(*model.Part) bool) int {
	front := e.Index(e.pathAt(at))
	parts := e.onStage().Parts
	isThere := func(index int) bool {
		return parts[index].Visible && parts[index].Contains(at) && passes(parts[index].Part)
	}
	selected := xslices.Map(e.Selected(), e.Index)
	if first := slices.IndexFunc(selected, isThere); first >= 0 && selected[first] > 0 {
		return selected[first]
	}
	for i := len(parts) - 1; i >= 0 && !passes(parts[front].Part); i-- {
		if e.tree.Parts[i].Source != nil && isThere(i) {
			front = i
		}
	}
	covers := func(a, b geom.Rect) bool { return a.Grow(1).Contains(b.Min) && a.Grow(1).Contains(b.Max) }
	for front > 0 && covers(parts[front].LayoutRect, parts[parts[front].Parent].LayoutRect) && passes(parts[parts[front].Parent].Part) {
		front = parts[front].Parent
	}
	if !passes(parts[front].Part) {
		return -1
	}
	return front
}

// ShowDropOn outlines the part at an index, and labels it with what would be dropped on it. An index of -1 removes the outline.
func (e *Editor) ShowDropOn(index int, what string) {
	if e.hovered, e.dropped = "", ""; index >= 0 {
		e.hovered, e.dropped = e.PathOf(index), what
	}
}

// keyer returns a function that makes the edit to set a key for one property of each selected part. Its argument, change, receives the
// part's look from before the gesture, and writes the new value into it.
func (e *Editor) keyer(verb string, target model.Target) func(change func(part *widget.Placed, look *model.Look)) edit.Edit {
	layout, paths := e.onStage(), e.Movable()
	var (
		placed []widget.Placed
		values []autokey.Value
	)
	for _, path := range paths {
		part := layout.Parts[e.Index(path)]
		placed = append(placed, part)
		values = append(values, autokey.Value{Property: autokey.Property{Part: e.Index(path), Target: target}, Look: *part.Look})
	}
	name := describe(verb, xslices.Map(paths, e.part))
	return func(change func(*widget.Placed, *model.Look)) edit.Edit {
		changed := slices.Clone(values)
		for i := range changed {
			change(&placed[i], &changed[i].Look)
		}
		return e.Animation.Key(name, changed...)
	}
}

// dragKeys begins a drag that sets keys. A failure is reported once, when the mouse button is released.
func (e *Editor) dragKeys(from geom.Point, onClick func(), change func(input.Event) edit.Edit) {
	var err error
	e.drag = input.Drag{From: from, OnClick: onClick, OnMove: func(to input.Event) {
		if err == nil {
			err = e.Continue(dragging, change(to))
		}
	}, OnDrop: func() { e.failToKey(err) }}
}

func (e *Editor) failToKey(err error) {
	if err != nil && e.Locked == nil { // the window explains a locked document itself
		e.Host.Fail("The key cannot be set", err)
	}
}

// translate drags the selected parts. Shift keeps them to one axis.
func (e *Editor) translate(from geom.Point, onClick func()) {
	key := e.keyer("Move", model.TargetRenderTranslation)
	e.dragKeys(from, onClick, func(to input.Event) edit.Edit {
		return key(func(part *widget.Placed, look *model.Look) {
			by := localDelta(part.ParentMatrix, to.At.Sub(from))
			free := [2]bool{!to.Shift || math.Abs(by.X) > math.Abs(by.Y), !to.Shift || math.Abs(by.X) <= math.Abs(by.Y)}
			for axis, distance := range [2]float64{by.X, by.Y} {
				if free[axis] {
					look.RenderTranslation[axis] = math.Round(look.RenderTranslation[axis] + distance)
				}
			}
		})
	})
}

// KeyNudge sets a key that moves the selected parts by an offset from their current position.
func (e *Editor) KeyNudge(by geom.Point) {
	e.failToKey(e.Apply(e.keyer("Nudge", model.TargetRenderTranslation)(func(_ *widget.Placed, look *model.Look) {
		look.RenderTranslation[0] += by.X
		look.RenderTranslation[1] += by.Y
	})))
}

func pivotOf(part *widget.Placed) geom.Point {
	return geom.Pt(part.Look.RenderPivot[0], part.Look.RenderPivot[1])
}

func turnHandleOf(part *widget.Placed) geom.Point {
	top := pointOn(part, geom.Pt(0.5, 0))
	return top.Add(top.Sub(pointOn(part, geom.Pt(0.5, 1))).Unit().Mul(turnHandleDistance))
}

// partWithHandles returns the first selected part, or nil if there is none to change. A handle changes all the selected parts, and those
// of the others would only cover their neighbours.
func (e *Editor) partWithHandles(layout *widget.Layout) *widget.Placed {
	if paths := e.Movable(); len(paths) > 0 && e.Locked == nil {
		return new(layout.Parts[e.Index(paths[0])])
	}
	return nil
}

// grabTransformHandle starts to turn or scale the selected parts, each about its own pivot, if a handle is at a point. It reports
// whether it has started a drag.
func (e *Editor) grabTransformHandle(at geom.Point) bool {
	part := e.partWithHandles(e.onStage())
	if part == nil {
		return false
	}
	if turnHandleOf(part).Sub(at).Length() <= snapDistance+2 {
		e.turn(part, at)
		return true
	}
	handle, found := e.handleAt(part, at)
	if found {
		e.scale(part, at, handle)
	}
	return found
}

// grabPathKey moves the playhead to the motion path's key at a point, and starts to drag that key. It ignores keys at the part's
// current position, since a drag there should set a key at the current time.
func (e *Editor) grabPathKey(at geom.Point) bool {
	for _, key := range e.Animation.PathKeys {
		place := e.View().Apply(key.At)
		now := pointOn(&e.onStage().Parts[e.Index(e.Selected()[0])], geom.Pt(0.5, 0.5))
		if place.Sub(at).Length() <= snapDistance && place.Sub(now).Length() > 2*snapDistance {
			e.Animation.Seek(float64(key.Time))
			e.translate(at, nil)
			return true
		}
	}
	return false
}

// turn begins a drag that rotates the selected parts as the pointer circles the pivot, for any number of turns. Shift snaps to 15°.
func (e *Editor) turn(grabbed *widget.Placed, from geom.Point) {
	pivot, key := pointOn(grabbed, pivotOf(grabbed)), e.keyer("Turn", model.TargetRenderAngle)
	bearing := func(at geom.Point) float64 {
		arm := localDelta(grabbed.ParentMatrix, at.Sub(pivot))
		return math.Atan2(arm.Y, arm.X) * 180 / math.Pi
	}
	last, turned := bearing(from), 0.0
	e.dragKeys(from, nil, func(to input.Event) edit.Edit {
		turned += math.Remainder(bearing(to.At)-last, 360)
		last = bearing(to.At)
		step := 1.0
		if to.Shift {
			step = 15
		}
		return key(func(_ *widget.Placed, look *model.Look) {
			look.RenderAngle = math.Round((look.RenderAngle+turned)/step) * step
		})
	})
}

// scale begins a drag that scales the selected parts so that the handle stays under the pointer. A corner handle keeps the proportions,
// unless Shift is down.
func (e *Editor) scale(grabbed *widget.Placed, from, handle geom.Point) {
	key, reach := e.keyer("Scale", model.TargetRenderScale), handle.Sub(pivotOf(grabbed))
	arm := geom.Pt(reach.X*grabbed.Size.X, reach.Y*grabbed.Size.Y)
	e.dragKeys(from, nil, func(to input.Event) edit.Edit {
		moved, factor := arm.Add(localDelta(grabbed.Matrix, to.At.Sub(from))), model.Vector{1, 1}
		if handle.X != 0.5 && arm.X != 0 {
			factor[0] = moved.X / arm.X
		}
		if handle.Y != 0.5 && arm.Y != 0 {
			factor[1] = moved.Y / arm.Y
		}
		if isCorner := handle.X != 0.5 && handle.Y != 0.5; isCorner && !to.Shift && arm.Length() > 0 {
			factor[0] = moved.Dot(arm) / arm.Dot(arm)
			factor[1] = factor[0]
		}
		return key(func(_ *widget.Placed, look *model.Look) {
			for axis := range factor {
				look.RenderScale[axis] = math.Round(100*look.RenderScale[axis]*factor[axis]) / 100
			}
		})
	})
}

// pickInside selects the part of a nested widget that is at a point.
func (e *Editor) pickInside(at geom.Point) {
	if index, found := e.clickable().TopAt(at); found {
		e.pick(e.paths[index])
	}
}
