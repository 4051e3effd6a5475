package gesture

import (
	"wbpsm/canvas/diagram"
	"wbpsm/model/geom"
)

// panning keeps one point of the graph under the pointer. A click of the secondary button opens a menu instead.
type panning struct {
	grabbed, from geom.Point
	menu          bool
	hit           diagram.Hit
}

func (g *panning) drag(b *Board, at geom.Point) {
	b.Camera.Center = b.Camera.Center.Add(g.grabbed.Sub(b.Camera.ToGraph(at)))
}

func (*panning) drop(*Board, geom.Point) {}

func (g *panning) click(b *Board) {
	if !g.menu {
		return
	}
	if !b.Editor.Selection().Has(g.hit.Item) {
		b.Editor.Select(g.hit.Item)
	}
	b.Host.Menu(g.hit, g.from)
}

// steering moves the camera to the point of the minimap under the pointer.
type steering struct{ minimap diagram.Minimap }

func (g steering) drag(b *Board, at geom.Point) {
	frame := g.minimap.Frame
	if inverse, ok := g.minimap.Matrix.Invert(); ok {
		b.Camera.Center = inverse.Apply(geom.Pt(max(frame.Min.X, min(at.X, frame.Max.X)), max(frame.Min.Y, min(at.Y, frame.Max.Y))))
	}
}

func (steering) drop(*Board, geom.Point) {}
func (steering) click(*Board)            {}
