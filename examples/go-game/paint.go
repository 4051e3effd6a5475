package main

import (
	"image"
	"image/color"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	"golang.org/x/image/vector"

	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/runtime/widget"
)

// paint is the smallest renderer that shows this menu. A game's would also do round corners, outlines, tints, nine-slices and clips.
func paint(list *widget.DrawList, size geom.Point) *image.RGBA {
	frame := image.NewRGBA(image.Rect(0, 0, int(size.X), int(size.Y)))
	draw.Draw(frame, frame.Rect, image.Black, image.Point{}, draw.Src)
	for _, c := range list.Commands {
		switch c.Kind {
		case widget.DrawBox:
			corners := c.Rect.Corners()
			fill(frame, [][]geom.Point{corners[:]}, c.Matrix, c.Color)
		case widget.DrawText:
			for glyph := range c.Glyphs() {
				fill(frame, glyph.Shape.Contours(), glyph.Matrix, glyph.Color)
			}
		case widget.DrawImage:
			paintImage(frame, &c)
		default:
		}
	}
	return frame
}

func fill(frame *image.RGBA, contours [][]geom.Point, toFrame geom.Matrix, linear model.Color) {
	path := vector.NewRasterizer(frame.Rect.Dx(), frame.Rect.Dy())
	for _, contour := range contours {
		add := path.MoveTo
		for _, point := range contour {
			point = toFrame.Apply(point)
			add(float32(point.X), float32(point.Y))
			add = path.LineTo
		}
		path.ClosePath()
	}
	path.Draw(frame, frame.Rect, image.NewUniform(linear.SRGB()), image.Point{})
}

func paintImage(frame *image.RGBA, c *widget.Command) {
	pixels := c.Image.Decoded()
	bounds, size := pixels.Bounds(), c.Rect.Max.Sub(c.Rect.Min)
	m := geom.Scale(size.X/float64(bounds.Dx()), size.Y/float64(bounds.Dy())).Then(geom.Translate(c.Rect.Min)).Then(c.Matrix)
	origin, x, y := m.Apply(geom.Pt(0, 0)), m.Apply(geom.Pt(1, 0)), m.Apply(geom.Pt(0, 1))
	toFrame := f64.Aff3{x.X - origin.X, y.X - origin.X, origin.X, x.Y - origin.Y, y.Y - origin.Y, origin.Y}
	opacity := image.NewUniform(color.Alpha{A: c.Color.SRGB().A})
	draw.BiLinear.Transform(frame, toFrame, pixels, bounds, draw.Over, &draw.Options{SrcMask: opacity})
}
