package widget

import (
	"iter"

	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/runtime/widget/typeset"
)

// Glyph is one shape to fill for a [DrawText] command: a letter, its outline or its shadow.
type Glyph struct {
	Shape GlyphShape
	// Matrix maps the shape's contours to the view.
	Matrix geom.Matrix
	// Color is linear, like a command's.
	Color model.Color
}

// GlyphShape is the form of a glyph, at any size and place. Equal values have the same contours, so it can be the key of an atlas.
type GlyphShape struct {
	outline *typeset.Outline
	// growth is how far the shape reaches beyond the letter, in ems.
	growth float64
}

// Contours returns closed polygons, to fill by the non-zero rule. They are in ems from the glyph's origin on the baseline, with Y
// downwards, and must not be changed.
func (s GlyphShape) Contours() [][]geom.Point { return s.outline.Grown(s.growth) }

// Glyphs yields the shapes of a [DrawText] command, from back to front. A renderer that fills them needs no fonts of its own.
func (c *Command) Glyphs() iter.Seq[Glyph] {
	return func(yield func(Glyph) bool) {
		text := c.Text
		if text == nil || !(text.Size > 0) {
			return
		}
		colors := [...]model.Color{c.ShadowColor, c.OutlineColor, c.Color}
		for i, layer := range text.Layers() {
			if !layer.Shows || colors[i][3] <= 0 {
				continue
			}
			for _, line := range text.Lines {
				toView := geom.Scale(text.Size, text.Size).Then(geom.Translate(line.Origin.Add(layer.Offset))).Then(c.Matrix)
				for _, g := range line.Glyphs {
					placed := Glyph{GlyphShape{g.Outline, layer.Grow / text.Size}, geom.Translate(g.At()).Then(toView), colors[i]}
					if len(g.Contours) > 0 && !yield(placed) {
						return
					}
				}
			}
		}
	}
}
