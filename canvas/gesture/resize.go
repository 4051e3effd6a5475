package gesture

import (
	"wbpsm/canvas/diagram"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
)

// resizing moves the far corner of a group box or a note.
type resizing struct {
	item    editor.Item
	grabbed geom.Point
}

func (g *resizing) arrangement(b *Board, at geom.Point) diagram.Arrangement {
	a := b.sync().Clone()
	rects := a.Notes
	if g.item.Kind == editor.GroupBox {
		rects = a.Groups
	}
	r := &rects[g.item.ID]
	corner, least := b.snapped(r.Max.Add(b.Camera.ToGraph(at).Sub(g.grabbed))), r.Min.Add(diagram.LeastBox)
	r.Max = geom.Pt(max(corner.X, least.X), max(corner.Y, least.Y))
	return a
}

func (g *resizing) drag(b *Board, at geom.Point) { b.show(g.arrangement(b, at)) }

func (g *resizing) drop(b *Board, at geom.Point) {
	b.Apply(placing("Resize", b.sync(), g.arrangement(b, at)))
}

func (*resizing) click(*Board) {}
