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
	name, corner := edit.FreeName(b.Editor.Definition(), field.States, "Conduit"), b.freeCorner(near, diagram.CardSize)
	b.addAndName(edit.AddConduit(model.StateName(name), &corner), editor.State)
}

func (b *Board) addLinked(near geom.Point, link func(model.StateName) edit.Edit) {
	name := edit.FreeStateName(b.Editor.Definition())
	corner := b.freeCorner(near, diagram.CardSize)
	change := edit.AddState(name, &corner)
	if link != nil {
		change = edit.Batch(change.Name, change, link(name))
	}
	b.addAndName(change, editor.State)
}

// AddNote adds a sticky note in the free place nearest to a point of the graph, and asks for its words.
func (b *Board) AddNote(near geom.Point) {
	size := geom.Pt(220, 70)
	corner := b.freeCorner(near, size)
	b.addAndName(edit.AddNote(geom.Rect{Min: corner, Max: corner.Add(size)}), editor.Note)
}

// AddGroupBox adds a group box around the selection or, with none, at a point of the graph, and asks for its title.
func (b *Board) AddGroupBox(near geom.Point) {
	around, ok := b.sync().BoundsOf(b.Editor.Selection()...)
	if !ok {
		around = geom.XYWH(near.X-190, near.Y-60, 380, 120)
	}
	box := geom.Rect{Min: b.snapped(around.Min.Sub(geom.Pt(20, 50))), Max: b.snapped(around.Max.Add(geom.Pt(20, 20)))}
	b.addAndName(edit.AddGroupBox(box), editor.GroupBox)
}

func (b *Board) addAndName(change edit.Edit, kind editor.Kind) {
	if b.Apply(change) {
		item := b.selectLast(kind)
		if d := b.sync(); kind == editor.State && len(d.Corners) == 1 {
			// The pills appear with the first state.
			b.Camera = b.Camera.Including(d.Pill(diagram.EntryPill).Union(d.Pill(diagram.AnyStatePill)).Grow(20))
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

// freeCorner returns the corner of a rectangle of a size that is near a point and clear of the cards and notes.
func (b *Board) freeCorner(near, size geom.Point) geom.Point {
	const step, rings = 30, 40
	d, wanted := b.sync(), near.Sub(size.Mul(0.5))
	isFree := func(corner geom.Point) bool {
		r := geom.Rect{Min: corner, Max: corner.Add(size)}.Grow(20)
		return len(d.Corners) == 0 || d.IsFree(r) && len(d.Touched(r).IDs(editor.Note)) == 0
	}
	for ring := range rings {
		for _, way := range [...]geom.Point{{Y: 1}, {X: 1}, {Y: -1}, {X: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}} {
			if corner := b.snapped(wanted.Add(way.Mul(float64(ring * step)))); isFree(corner) {
				return corner
			}
		}
	}
	return b.snapped(geom.Pt(wanted.X, d.Bounds().Max.Y+40))
}

// Copy returns the selection, with what its group boxes hold, as a definition. It is nil if there is nothing to copy.
func (b *Board) Copy() *model.Definition {
	d := b.sync()
	all := withCargo(d, b.Editor.Selection())
	unique := func(kind editor.Kind) (ids []model.ID) {
		for _, item := range editor.Items(d.Definition, kind) {
			if all.Has(item) {
				ids = append(ids, item.ID)
			}
		}
		return ids
	}
	states, groups, notes := all.IDs(editor.State), unique(editor.GroupBox), unique(editor.Note)
	placed, err := edit.Place("", b.Corners()).Apply(d.Definition)
	if err != nil || len(states)+len(groups)+len(notes) == 0 {
		return nil
	}
	return edit.Extract(placed.(*model.Definition), states, groups, notes)
}

// Paste adds a definition's states, boxes and notes in the free place nearest to a point of the graph, and selects them.
func (b *Board) Paste(name string, part *model.Definition, near geom.Point) {
	source := NewBoard(editor.New(part))
	placed, err := edit.Place("", source.Corners()).Apply(part)
	bounds, found := source.sync().BoundsOf(everything(part)...)
	if err != nil || !found {
		return
	}
	before := b.Editor.Definition()
	by := b.freeCorner(near, bounds.Max.Sub(bounds.Min)).Sub(bounds.Min)
	if !b.Apply(edit.Paste(name, placed.(*model.Definition), by)) {
		return
	}
	var added editor.Selection
	for _, kind := range placedKinds {
		added = append(added, editor.Items(b.Editor.Definition(), kind)[len(editor.Items(before, kind)):]...)
	}
	b.Editor.Select(added...)
	b.Reveal(added...)
}

// Duplicate pastes a copy of the selection beside it.
func (b *Board) Duplicate() {
	if part := b.Copy(); part != nil {
		bounds, _ := b.sync().BoundsOf(b.Editor.Selection()...)
		b.Paste("Duplicate", part, bounds.Center())
	}
}

// placedKinds are the kinds of item that have a place of their own.
var placedKinds = []editor.Kind{editor.State, editor.GroupBox, editor.Note}

func everything(def *model.Definition) (all editor.Selection) {
	for _, kind := range placedKinds {
		all = append(all, editor.Items(def, kind)...)
	}
	return all
}

// SelectAll selects every state, group box and note.
func (b *Board) SelectAll() { b.Editor.Select(everything(b.Editor.Definition())...) }

// Spot returns the point of the graph at which a command should put something: under the pointer, or else in the middle.
func (b *Board) Spot(pointerInside bool) geom.Point {
	if pointerInside {
		return b.Camera.ToGraph(b.at)
	}
	return b.Camera.Center
}

// SelectCargo adds to the selection what its group boxes hold, as [Board.Copy] does.
func (b *Board) SelectCargo() { b.Editor.Select(withCargo(b.sync(), b.Editor.Selection())...) }
