package diagram

import (
	"math"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/model/geom"
)

// A tag stands in for the Any-state pill, next to a card, where there are too many any-state transitions for a fan.

const tagWire = 18

var tagSize = geom.Pt(26, 14)

// tagReach returns how far from a side of its card a tag ends.
func tagReach(s side) float64 { return tagWire + math.Abs(tagSize.Dot(s.normal())) }

// tag returns the rectangle of a tagged wire's tag.
func (w *wire) tag() geom.Rect {
	in := w.ends[1]
	center := in.at.Add(in.side.normal().Mul((tagWire + tagReach(in.side)) / 2))
	return geom.Rect{Min: center.Sub(tagSize.Mul(0.5)), Max: center.Add(tagSize.Mul(0.5))}
}

func (d *drawing) drawTag(w *wire, strength float64) {
	r, purple := w.tag(), palette.Mix(d.colors.Canvas, d.colors.Tone(palette.Purple), strength)
	d.scene.Add(scene.Box{Rect: r, Radius: r.Height() / 2, Fill: palette.Mix(d.colors.Canvas, purple, 0.2), Stroke: purple, StrokeWidth: d.hairline(1, 0.8)})
	font := chipFont
	if d.zoom < detailZoom {
		font = scene.Font{Size: 12, Bold: true}
	}
	if d.zoom >= wordsZoom {
		d.scene.Add(scene.Text{At: r.Center().Sub(geom.Pt(0, 1)), Align: 0.5, Text: "any", Font: font, Color: purple})
	}
}
