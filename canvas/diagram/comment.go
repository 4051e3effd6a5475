package diagram

import (
	"cmp"
	"slices"

	"wbpsm/canvas/scene"
	"wbpsm/model/geom"
)

// A comment shows a state's notes above its card. It grows upward and to the right.

const (
	commentGap, commentInset, commentLine = 6, 8, 14
	// commentLines is how many lines a comment has at most, until it is given a height.
	commentLines = 3
)

var commentFont = scene.Font{Size: 11}

// LeastComment is the size that a comment has at least.
var LeastComment = geom.Pt(80, commentLine+commentInset)

func (g *Graph) hasComment(node int) bool {
	return node < g.entry() && g.Definition.States[node].DesignerNotes != ""
}

// commentReach returns a rectangle that holds the comment of the state at an index, without setting its text.
func (d *Diagram) commentReach(index int) geom.Rect {
	given, card := d.Comments[index], d.nodes[index]
	width := max(cmp.Or(given.X, card.Width()), LeastComment.X)
	height := max(cmp.Or(given.Y, commentLines*commentLine+commentInset), LeastComment.Y)
	return geom.XYWH(card.Min.X, card.Min.Y-commentGap-height, width, height)
}

// Comment returns the rectangle of the comment of the state at an index, and its lines.
func (d *Diagram) Comment(index int) (geom.Rect, []string) {
	r := d.commentReach(index)
	lines := commentFont.Wrap(d.Definition.States[index].DesignerNotes, r.Width()-2*commentInset-8, int(min(r.Height()-commentInset, 4000)/commentLine))
	if d.Comments[index].Y == 0 {
		r.Min.Y = r.Max.Y - float64(len(lines)*commentLine+commentInset)
	}
	return r, lines
}

func (d *Diagram) commentAt(p geom.Point, zoom float64) Hit {
	for _, index := range slices.Backward(d.commented) {
		if zoom < wordsZoom || !d.commentReach(index).Contains(p) {
			continue
		}
		switch r, _ := d.Comment(index); {
		case !r.Contains(p):
		case p.X >= r.Max.X-gripSize && p.Y <= r.Min.Y+gripSize:
			return Hit{CommentGrip, d.stateItem(index)}
		default:
			return Hit{Comment, d.stateItem(index)}
		}
	}
	return Hit{}
}

func (d *drawing) drawComments() {
	for _, index := range d.commented {
		if d.zoom < wordsZoom || !d.commentReach(index).Overlaps(d.view) {
			continue
		}
		item := d.stateItem(index)
		r, lines := d.Comment(index)
		paper, ink := d.paper(d.colors.Paper, d.strength(item))
		tail := geom.Pt(r.Min.X+16, r.Max.Y)
		d.scene.Add(
			scene.Box{Rect: r, Radius: 5, Fill: paper},
			scene.Polygon{Points: []geom.Point{tail.Add(geom.Pt(-6, -1)), tail.Add(geom.Pt(6, -1)), tail.Add(geom.Pt(0, commentGap-1))}, Fill: paper},
		)
		for row, line := range lines {
			at := r.Min.Add(geom.Pt(commentInset, (commentInset+commentLine)/2+float64(row)*commentLine))
			d.scene.Add(scene.Text{At: at, Text: line, Font: commentFont, Color: ink})
		}
		if d.selected[item] || d.Hover.Item == item {
			d.drawGrip(geom.Pt(r.Max.X-3, r.Min.Y+3), geom.Pt(-0.8, 0.8))
		}
	}
}
