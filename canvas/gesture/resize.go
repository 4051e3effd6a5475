package gesture

import (
	"wbpsm/canvas/diagram"
	"wbpsm/model/edit"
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

// resizingComment moves the top right corner of a state's comment.
type resizingComment struct {
	item    editor.Item
	grabbed geom.Point
}

func (g *resizingComment) size(b *Board, at geom.Point) (index int, size geom.Point) {
	index, _ = b.sync().IndexOf(g.item.ID)
	r, _ := b.sync().Comment(index)
	by := b.Camera.ToGraph(at).Sub(g.grabbed)
	size = b.snapped(geom.Pt(r.Width()+by.X, r.Height()-by.Y))
	return index, geom.Pt(max(size.X, diagram.LeastComment.X), max(size.Y, diagram.LeastComment.Y))
}

func (g *resizingComment) drag(b *Board, at geom.Point) {
	a := b.sync().Clone()
	index, size := g.size(b, at)
	a.Comments[index] = size
	b.show(a)
}

func (g *resizingComment) drop(b *Board, at geom.Point) {
	index, size := g.size(b, at)
	b.Apply(edit.SizeComment(g.item.ID, b.sync().Corners[index], size))
}

func (*resizingComment) click(*Board) {}
