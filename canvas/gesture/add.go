package gesture

import (
	"wbpsm/canvas/diagram"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/field"
	"wbpsm/model/geom"
)

// AddState adds a state in the free place nearest to a point of the graph, and asks for its name.
func (b *Board) AddState(near geom.Point) { b.addLinked(near, nil) }

// AddConduit is [Board.AddState] for a conduit.
func (b *Board) AddConduit(near geom.Point) {
	name, corner := edit.FreeName(b.Editor.Definition(), field.States, "Conduit"), b.freeCorner(near, diagram.NodeSize)
	b.addAndName(edit.AddConduit(model.StateName(name), &corner), editor.State)
}

func (b *Board) addLinked(near geom.Point, link func(model.StateName) edit.Edit) {
	name := edit.FreeStateName(b.Editor.Definition())
	corner := b.freeCorner(near, diagram.NodeSize)
	change := edit.AddState(name, &corner)
	if link != nil {
		change = edit.Batch(change.Name, change, link(name))
	}
	b.addAndName(change, editor.State)
}

// AddNote adds a note in the free place nearest to a point of the graph, and asks for its text.
func (b *Board) AddNote(near geom.Point) {
	size := geom.Pt(220, 70)
	corner := b.freeCorner(near, size)
	b.addAndName(edit.AddNote(geom.Rect{Min: corner, Max: corner.Add(size)}), editor.Note)
}

// AddGroupBox adds a group box around the selection or, with none, at a point of the graph, and asks for its title.
func (b *Board) AddGroupBox(near geom.Point) {
	bounds, ok := b.sync().BoundsOf(b.Editor.Selection()...)
	if !ok {
		bounds = geom.XYWH(near.X-190, near.Y-60, 380, 120)
	}
	box := geom.Rect{Min: b.snapped(bounds.Min.Sub(geom.Pt(20, 50))), Max: b.snapped(bounds.Max.Add(geom.Pt(20, 20)))}
	b.addAndName(edit.AddGroupBox(box), editor.GroupBox)
}

func (b *Board) addAndName(change edit.Edit, kind editor.Kind) {
	if b.Apply(change) {
		item := b.selectLast(kind)
		if d := b.sync(); kind == editor.State && len(d.Corners) == 1 {
			// The Entry pill appears with the first state.
			b.Camera = b.Camera.Including(d.PillBounds().Grow(20))
		}
		b.Reveal(item)
		b.Host.Rename(item)
	}
}

func (b *Board) selectLast(kind editor.Kind) editor.Item {
	item := editor.Last(b.Editor.Definition(), kind)
	b.Editor.Select(item)
	return item
}

// freeCorner returns the top left corner for a rectangle of a given size, near a point and clear of all nodes and notes.
func (b *Board) freeCorner(near, size geom.Point) geom.Point {
	const step, rings = 30, 40
	d, wanted := b.sync(), near.Sub(size.Mul(0.5))
	isFree := func(corner geom.Point) bool {
		r := geom.Rect{Min: corner, Max: corner.Add(size)}.Grow(20)
		return len(d.Corners) == 0 || d.IsFree(r) && len(d.Touched(r).IDs(editor.Note)) == 0
	}
	for ring := range rings {
		for _, dir := range [...]geom.Point{{Y: 1}, {X: 1}, {Y: -1}, {X: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}} {
			if corner := b.snapped(wanted.Add(dir.Mul(float64(ring * step)))); isFree(corner) {
				return corner
			}
		}
	}
	return b.snapped(geom.Pt(wanted.X, d.Bounds().Max.Y+40))
}

// InsertionPoint returns the point of the graph at which a command adds something: under the pointer, or else in the centre of the view.
func (b *Board) InsertionPoint(pointerInside bool) geom.Point {
	if pointerInside {
		return b.graphPointer()
	}
	return b.Camera.Center
}
