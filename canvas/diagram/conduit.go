package diagram

import (
	"math"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
)

// A conduit is a small diamond in the middle of the place that a card would take.

const conduitSize = 52

func (g *Graph) isConduit(node int) bool {
	return node < g.entry() && g.states[node].Kind == model.KindConduit
}

func diamondIn(card geom.Rect) geom.Rect {
	return geom.Rect{Min: card.Center(), Max: card.Center()}.Grow(conduitSize / 2)
}

func diamond(r geom.Rect) []geom.Point {
	return []geom.Point{top.point(r, 0.5), right.point(r, 0.5), bottom.point(r, 0.5), left.point(r, 0.5)}
}

// nameBeside returns where a conduit's name begins. Wires leave by the corners, so that is beside a slope.
func nameBeside(diamond geom.Rect) geom.Point { return geom.Pt(diamond.Max.X-5, diamond.Min.Y+2) }

// ConduitName returns the left end of the name of an item, on the line's middle, and whether the item is a conduit.
func (d *Diagram) ConduitName(item editor.Item) (geom.Point, bool) {
	if index, ok := d.byID[item.ID]; ok && item.Kind == editor.State && d.isConduit(index) {
		return nameBeside(d.nodes[index]), true
	}
	return geom.Point{}, false
}

// within reports whether a point lies in a node's shape, grown by a margin.
func (d *Diagram) within(node int, p geom.Point, margin float64) bool {
	if !d.isConduit(node) {
		return d.nodes[node].Grow(margin).Contains(p)
	}
	// However far out the view is, the middle can still be grabbed.
	way := p.Sub(d.nodes[node].Center())
	return math.Abs(way.X)+math.Abs(way.Y) <= max(conduitSize/2+margin*math.Sqrt2, conduitSize/4)
}

// meetDiamonds moves the ends of wires in from a conduit's square to its slopes.
func (d *Diagram) meetDiamonds() {
	for i := range d.links {
		for end := range 2 {
			if node, at := d.links[i].node(end), &d.wires[i].ends[end]; d.isConduit(node) {
				center, along := d.nodes[node].Center(), at.side.along()
				aside := at.at.Sub(center).Dot(along)
				at.at = center.Add(along.Mul(aside)).Add(at.side.normal().Mul(conduitSize/2 - math.Abs(aside)))
			}
		}
	}
}

func (d *drawing) drawConduit(index int) {
	r, item := d.nodes[index], d.stateItem(index)
	strength, tint := d.strength(item), OwnColor(d.states[index].EditorNodeColor, d.colors.Tone(palette.Purple))
	// Growing a diamond's square by this much moves its slopes out by 1.
	const slope = math.Sqrt2
	ring := func(r geom.Rect, width float64, edge, fill scene.Polygon) {
		edge.Points, fill.Points = diamond(r), diamond(r.Grow(-width*slope))
		d.scene.Add(edge, fill)
	}
	if d.selected[item] {
		ring(r.Grow(d.hairline(4, 3)*slope), d.hairline(2, 1.5), scene.Polygon{Fill: d.colors.Tone(palette.Accent)}, scene.Polygon{Fill: d.colors.Canvas})
	}
	flag, flagged := d.Flags[item]
	mark, share := "?", 0.22
	if flagged {
		mark, tint = "!", d.colors.Tone(flag.Tone)
	}
	if d.Hover.Item == item {
		share = 0.38
	}
	tint = palette.Mix(d.colors.Canvas, tint, strength)
	ring(r, d.hairline(1.5, 1), scene.Polygon{Fill: tint}, scene.Polygon{Fill: palette.Mix(d.colors.Canvas, tint, share)})
	if d.zoom < wordsZoom {
		return
	}
	font := scene.Font{Size: min(d.hairline(12.5, 9), 22), Bold: true}
	d.scene.Add(
		scene.Text{At: r.Center(), Align: 0.5, Text: mark, Font: scene.Font{Size: 17, Bold: true}, Color: tint},
		scene.Text{At: nameBeside(r), Text: font.Fit(model.Spell(d.states[index].StateName), 130), Font: font, Color: d.tone(palette.Text, strength)},
	)
	d.drawHandles(index)
}
