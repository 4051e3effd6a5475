package gesture

import (
	"slices"

	"wbpsm/canvas/diagram"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
)

// moving carries the selection. A click picks out the item that was pressed.
type moving struct {
	hit     diagram.Hit
	grabbed geom.Point
	extend  bool
}

func (b *Board) beginMove(hit diagram.Hit, at geom.Point, extend bool) gesture {
	if selection := b.Editor.Selection(); extend {
		b.Editor.Select(selection.Toggled(hit.Item)...)
	} else if !selection.Has(hit.Item) {
		b.Editor.Select(hit.Item)
	}
	return &moving{hit: hit, grabbed: at, extend: extend}
}

func (g *moving) arrangement(b *Board, at geom.Point) diagram.Arrangement {
	d := b.sync()
	held, _ := d.BoundsOf(g.hit.Item)
	if g.hit.Zone == diagram.Wire || !b.Editor.Selection().Has(g.hit.Item) {
		return d.Arrangement
	}
	return shifted(d, b.Editor.Selection(), b.snapped(held.Min.Add(b.Camera.ToGraph(at).Sub(g.grabbed))).Sub(held.Min))
}

func (g *moving) drag(b *Board, at geom.Point) { b.show(g.arrangement(b, at)) }

func (g *moving) drop(b *Board, at geom.Point) {
	b.Apply(placing("Move", b.sync(), g.arrangement(b, at)))
}

func (g *moving) click(b *Board) {
	if !g.extend {
		b.Editor.Select(g.hit.Item)
	}
}

// withCargo adds to a selection what its group boxes hold.
func withCargo(d *diagram.Diagram, selection editor.Selection) editor.Selection {
	for _, group := range selection.IDs(editor.GroupBox) {
		selection = slices.Concat(selection, d.Carried(int(group)))
	}
	return selection
}

// shifted returns a diagram's arrangement with some items, and their cargo, moved.
func shifted(d *diagram.Diagram, items editor.Selection, by geom.Point) diagram.Arrangement {
	a := d.Clone()
	shift(a, d, items, by)
	return a
}

func shift(a diagram.Arrangement, d *diagram.Diagram, items editor.Selection, by geom.Point) {
	for _, item := range withCargo(d, items) {
		switch index, isState := d.IndexOf(item.ID); {
		case item.Kind == editor.State && isState:
			a.Corners[index] = d.Corners[index].Add(by)
		case item.Kind == editor.GroupBox:
			a.Groups[item.ID] = d.Groups[item.ID].Moved(by)
		case item.Kind == editor.Note:
			a.Notes[item.ID] = d.Notes[item.ID].Moved(by)
		}
	}
}
