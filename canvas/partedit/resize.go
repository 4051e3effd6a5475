package partedit

import (
	"cmp"
	"math"

	"wbpsm/canvas/input"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/geom"
	"wbpsm/runtime/widget"
)

// handles holds the position of each resize handle on a part, as fractions of the part's size. At rest the root has only the
// first three, since its top left corner is the widget's origin.
var handles = []geom.Point{{X: 1, Y: 1}, {X: 1, Y: 0.5}, {X: 0.5, Y: 1}, {}, {X: 1}, {Y: 1}, {X: 0.5}, {Y: 0.5}}

// handlesOf leaves out the middle handles of a side that is too short on the stage. A small part has none above or below its middle,
// where they would cover its neighbours in a menu.
func (e *Editor) handlesOf(part *widget.Placed) (shown []geom.Point) {
	const minSide = 4 * snapDistance
	for i, handle := range handles {
		crowded := handle.X == 0.5 && isSmall(part) || handle.Y == 0.5 && part.Bounds().Width() < minSide
		if !crowded && (part.Parent >= 0 || i < 3 || e.Animation != nil) {
			shown = append(shown, handle)
		}
	}
	return shown
}

// pointOn converts a point of a part, given as fractions of its size, to a point on the stage.
func pointOn(part *widget.Placed, fraction geom.Point) geom.Point {
	return part.Matrix.Apply(geom.Pt(fraction.X*part.Size.X, fraction.Y*part.Size.Y))
}

// isSmall reports whether handles on the edge of a part would hide much of it, and leave little to drag it by.
func isSmall(part *widget.Placed) bool {
	const minSide = 6 * snapDistance
	corner := pointOn(part, geom.Point{})
	return min(pointOn(part, geom.Pt(1, 0)).Sub(corner).Length(), pointOn(part, geom.Pt(0, 1)).Sub(corner).Length()) < minSide
}

// handlePoint returns where one of a part's handles is on the stage. Those of a small part stand clear of it.
func handlePoint(part *widget.Placed, handle geom.Point) geom.Point {
	const gap = snapDistance + 1
	at := pointOn(part, handle)
	if !isSmall(part) {
		return at
	}
	outward := func(axis geom.Point, fraction float64) geom.Point {
		return part.Matrix.Apply(axis).Sub(part.Matrix.Apply(geom.Point{})).Unit().Mul(gap * (2*fraction - 1))
	}
	return at.Add(outward(geom.Pt(1, 0), handle.X)).Add(outward(geom.Pt(0, 1), handle.Y))
}

// soleSelection returns the selected part's path and its place on the stage. The place is nil unless exactly one part is selected and
// it is not locked.
func (e *Editor) soleSelection() (model.Path, *widget.Placed) {
	selected := e.Selected()
	if len(selected) != 1 || e.IsLocked(selected[0]) {
		return "", nil
	}
	return selected[0], new(e.onStage().Parts[e.Index(selected[0])])
}

// grabHandle starts to resize the selected part, if one of its handles is at a point.
func (e *Editor) grabHandle(at geom.Point) bool {
	path, part := e.soleSelection()
	if part == nil {
		return false
	}
	handle, found := e.handleAt(part, at)
	if found {
		e.resize(path, part.Matrix, at, handle)
	}
	return found
}

// handleAt returns the handle of a part that is at a point, if there is one.
func (e *Editor) handleAt(part *widget.Placed, at geom.Point) (geom.Point, bool) {
	nearest, distance := geom.Point{}, math.Inf(1)
	for _, handle := range e.handlesOf(part) {
		if d := handlePoint(part, handle).Sub(at).Length(); d < distance {
			nearest, distance = handle, d
		}
	}
	return nearest, distance <= snapDistance
}

func (e *Editor) resize(path model.Path, space geom.Matrix, from, handle geom.Point) {
	part, layout, lines := e.part(path), e.atRest(), snapLines{}
	start := layout.Parts[e.Index(path)].Box()
	if e.isFree(path) {
		start, lines = rectOf(layout, e.Index(path)), e.snapLinesFor([]model.Path{path})
	}
	// Hold the view still, or it would shrink away from the pointer as the root grows.
	wasFitted := e.camera == nil
	e.camera = new(e.View())
	// On each axis, side is -1 if the near edge moves, 1 if the far edge moves, and 0 if neither does.
	side := handle.Mul(2).Sub(geom.Pt(1, 1))
	refit := func() {
		if wasFitted {
			e.Fit()
		}
	}
	e.drag = input.Drag{From: from, OnDrop: refit, OnClick: refit, OnMove: func(to input.Event) {
		by := rounded(localDelta(space, to.At.Sub(from)))
		corner := geom.Pt(start.Min.X+handle.X*start.Width(), start.Min.Y+handle.Y*start.Height()).Add(by)
		snapped, guides := lines.forSides(side).snap(corner)
		by, e.guides = by.Add(snapped), guides
		size := geom.Pt(max(1, start.Width()+by.X*side.X), max(1, start.Height()+by.Y*side.Y))
		if to.Shift && side.X*side.Y != 0 && start.Width() > 0 {
			size.Y = max(1, math.Round(size.X*start.Height()/start.Width()))
		}
		at := start.Min.Add(geom.Pt(min(side.X, 0)*(size.X-start.Width()), min(side.Y, 0)*(size.Y-start.Height())))
		change := edit.Resizing(path, e.resized(path, part, start, geom.XYWH(at.X, at.Y, size.X, size.Y), side))
		_ = e.Continue(dragging, edit.Batch("Resize "+model.Spell(part.Name), change)) // the part was just drawn
	}}
}

func (e *Editor) resized(path model.Path, part *model.Part, from, to geom.Rect, side geom.Point) edit.Edit {
	parent, next, base := e.part(edit.ParentPath(path)), new(*part), edit.WidgetPath(e.Document())
	switch {
	case parent == nil && e.Tree().Widget.DesignSizeMode == model.DesignCustom:
		return edit.Set(base.Field("DesignSize"), model.Vector{to.Width(), to.Height()})
	case parent == nil:
		next.Width, next.Height = to.Width(), to.Height()
		return edit.Batch("", edit.ReplacePart("", path, next), edit.Set(base.Field("DesignSizeMode"), model.DesignAutomatic))
	case parent.PlacesFreely(part):
		return edit.ReplacePart("", path, edit.Reframed(part, from, to))
	}
	// A part that fills its slot would ignore its size, so it is aligned to the side that is not being dragged.
	next.Slot = new(*part.SlotOrDefault())
	axis, isBox := lineAxis(parent)
	if side.X != 0 {
		next.Width = to.Width()
		fills := cmp.Or(next.Slot.HorizontalAlignment, parent.Class.Info().HAlign, model.HAlignFill) == model.HAlignFill
		if isBox && axis == 0 {
			next.Slot.SizeRule = model.SizeAutomatic
		} else if fills {
			next.Slot.HorizontalAlignment = map[bool]model.HorizontalAlignment{true: model.HAlignLeft, false: model.HAlignRight}[side.X > 0]
		}
	}
	if side.Y != 0 {
		next.Height = to.Height()
		fills := cmp.Or(next.Slot.VerticalAlignment, parent.Class.Info().VAlign, model.VAlignFill) == model.VAlignFill
		if isBox && axis == 1 {
			next.Slot.SizeRule = model.SizeAutomatic
		} else if fills {
			next.Slot.VerticalAlignment = map[bool]model.VerticalAlignment{true: model.VAlignTop, false: model.VAlignBottom}[side.Y > 0]
		}
	}
	return edit.ReplacePart("", path, next)
}
