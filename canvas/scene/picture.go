package scene

import (
	"image"
	"image/color"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"wbpsm/model/geom"
)

func (pic Picture) paint(p *Painter) {
	source := pic.Image.Bounds()
	m := geom.Translate(geom.Pt(float64(-source.Min.X), float64(-source.Min.Y))).
		Then(geom.Scale(pic.Rect.Width()/float64(source.Dx()), pic.Rect.Height()/float64(source.Dy()))).
		Then(geom.Translate(pic.Rect.Min)).Then(p.matrix)
	area := p.pixelsOf(p.matrix.Bounds(pic.Rect))
	if _, ok := m.Invert(); !ok || area.Empty() || pic.Tint.A == 0 {
		return
	}
	layer := image.NewRGBA(area)
	draw.ApproxBiLinear.Transform(layer, f64.Aff3{m.XX, m.XY, m.X0, m.YX, m.YY, m.Y0}, pic.Image, source, draw.Src, nil)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := layer.RGBAAt(x, y); c.A > 0 {
				// Dividing by alpha both undoes its premultiplication and scales the tint.
				tinted := func(level, tint uint8) uint8 { return uint8(uint32(min(level, c.A)) * uint32(tint) / uint32(c.A)) }
				shown := color.NRGBA{R: tinted(c.R, pic.Tint.R), G: tinted(c.G, pic.Tint.G), B: tinted(c.B, pic.Tint.B), A: pic.Tint.A}
				p.blend(p.dst.PixOffset(x, y), shown, uint32(c.A))
			}
		}
	}
}
