package edit

import (
	"cmp"
	"math"
	"slices"

	"wbpsm/model"
	"wbpsm/model/buttons"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
)

// This file gives the states of buttons their places in the graph. An automatic layout would mix up the buttons.

// placeFirstNodes gives the state at rest a position, with the initial state in front of it, if no node has one yet.
func placeFirstNodes(rest model.StateName) Edit {
	return onDefinition("", func(def *model.Definition) error {
		if len(def.Layout.Nodes) > 0 || def.State(rest) == nil {
			return errUnchanged
		}
		corners := map[model.ID]geom.Point{}
		if initial := def.State(def.InitialState); initial != nil {
			corners[initial.ID] = geom.Pt(-300, 0)
		}
		corners[def.State(rest).ID] = geom.Point{}
		place(def, corners)
		return nil
	})
}

// position returns the state's usual place if that is free, and the button's other states are in theirs. Otherwise it returns a place
// beside those states, or else under the lowest node. It is nil if no node has a position.
func (r newReaction) position() *geom.Point {
	const column, row = 380, 140
	nodes, own := r.def.Layout.Nodes, xslices.Map(buttons.Inputs, r.stateFor)
	beside := xslices.Filter(nodes, func(n node) bool { return slices.Contains(own, n.Key) })
	if rest, found := xslices.Find(nodes, func(n node) bool { return model.Same(n.Key, r.rest) }); found {
		usual := func(input buttons.Input) geom.Point { return cornerOf(rest).Add(r.offset(input)) }
		isElsewhere := func(n node) bool { return cornerOf(n) != usual(buttons.Inputs[slices.Index(own, n.Key)]) }
		if !slices.ContainsFunc(beside, isElsewhere) && isFree(r.def, usual(r.input)) {
			return new(usual(r.input))
		}
	}
	switch {
	case len(beside) > 0:
		last := slices.MaxFunc(beside, func(a, b node) int { return cmp.Compare(a.Value.X, b.Value.X) }).Value
		return new(geom.Pt(last.X+column, last.Y))
	case len(nodes) > 0:
		lowest := slices.MaxFunc(nodes, func(a, b node) int { return cmp.Compare(a.Value.Y, b.Value.Y) }).Value
		return new(geom.Pt(lowest.X, lowest.Y+row))
	}
	return nil
}

// offset returns the usual place of the button's state for an input, relative to the state at rest. The hover and the press of each
// button are a pair in a column on the right, and the focused states are a row below. So no wire has to pass a node.
func (r newReaction) offset(input buttons.Input) geom.Point {
	const columnX, rowPitch, focusEndX, focusPitch, minFocusY = 440, 120, 160, 220, 300
	all := buttons.Find(r.tree)
	rank := float64(max(0, slices.IndexFunc(all, func(i int) bool { return model.Same(r.tree.Parts[i].Name, r.button) })))
	last := float64(len(all) - 1)
	halfHeight := (2*last + 1) * rowPitch / 2
	switch input {
	case buttons.Focus:
		return geom.Pt(focusEndX-(last-rank)*focusPitch, max(halfHeight, minFocusY))
	case buttons.Press:
		return geom.Pt(columnX, (2*rank+1)*rowPitch-halfHeight)
	default:
		return geom.Pt(columnX, 2*rank*rowPitch-halfHeight)
	}
}

func cornerOf(n node) geom.Point { return geom.Pt(n.Value.X, n.Value.Y) }

// isFree reports whether a node with a given corner would be clear of the other nodes, the group boxes and the notes.
func isFree(def *model.Definition, at geom.Point) bool {
	const width, height = 200, 100 // of a node, with a margin
	covers := func(b model.Box) bool {
		return at.X+width > b.X && at.X < b.X+b.Width && at.Y+height > b.Y && at.Y < b.Y+b.Height
	}
	isNear := func(n node) bool { return math.Abs(n.Value.X-at.X) < width && math.Abs(n.Value.Y-at.Y) < height }
	return !slices.ContainsFunc(def.Layout.Nodes, isNear) &&
		!slices.ContainsFunc(def.Layout.Groups, func(g model.GroupBox) bool { return covers(g.Box) }) &&
		!slices.ContainsFunc(def.Layout.Notes, func(n model.Note) bool { return covers(n.Box) })
}
