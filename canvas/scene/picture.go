package scene

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"sync"

	"wbpsm/model"
	"wbpsm/model/geom"
)

// Picture is an image, stretched over a rectangle with round corners.
type Picture struct {
	Rect   geom.Rect
	Radius float64
	Image  image.Image
	// Tint multiplies the image in linear light, so that it can brighten too.
	Tint model.Color
}

func (pic Picture) paint(p *Painter) {
	area, opacity := p.pixelsOf(p.matrix.Bounds(pic.Rect).Grow(1)), pic.Tint.SRGB().A
	inverse, ok := geom.Translate(pic.Rect.Center()).Then(p.matrix).Invert()
	half := geom.Pt(pic.Rect.Width()/2, pic.Rect.Height()/2)
	if !ok || area.Empty() || opacity == 0 || !(half.X > 0 && half.Y > 0) || pic.Image.Bounds().Empty() {
		return
	}
	// perPixel is how many of the picture's units one pixel spans, along each of its axes.
	perPixel := geom.Pt(math.Hypot(inverse.XX, inverse.XY), math.Hypot(inverse.YX, inverse.YY))
	size := pic.Image.Bounds().Size()
	texture := p.textures.get(textureKey{pic.Image, image.Pt(
		reduced(size.X, 2*half.X/perPixel.X), reduced(size.Y, 2*half.Y/perPixel.Y))})
	texels := geom.Pt(float64(texture.Rect.Dx())/2/half.X, float64(texture.Rect.Dy())/2/half.Y)
	radius, tint := max(0, min(pic.Radius, half.X, half.Y)), tintOf(pic.Tint)
	// Within this distance of the centre, a pixel is wholly covered.
	core := half.Sub(geom.Pt(0.3*radius+perPixel.X, 0.3*radius+perPixel.Y))
	for y := area.Min.Y; y < area.Max.Y; y++ {
		at, offset := inverse.Apply(geom.Pt(float64(area.Min.X)+0.5, float64(y)+0.5)), p.dst.PixOffset(area.Min.X, y)
		for x := area.Min.X; x < area.Max.X; x, offset, at = x+1, offset+4, at.Add(geom.Pt(inverse.XX, inverse.YX)) {
			coverage := uint32(full)
			if math.Abs(at.X) > core.X || math.Abs(at.Y) > core.Y {
				if coverage = coverageOf(depthIn(at, half, radius, perPixel) + 0.5); coverage == 0 {
					continue
				}
			}
			if c := sample(texture, (at.X+half.X)*texels.X, (at.Y+half.Y)*texels.Y); c.A > 0 {
				p.blend(offset, color.NRGBA{R: tint[0][c.R], G: tint[1][c.G], B: tint[2][c.B], A: opacity}, (coverage*uint32(c.A)+127)/255)
			}
		}
	}
}

// depthIn returns how many pixels a point lies inside a rounded rectangle that is centred on the origin.
func depthIn(at, half geom.Point, radius float64, perPixel geom.Point) float64 {
	x, y := half.X-math.Abs(at.X), half.Y-math.Abs(at.Y)
	depth := min(x/perPixel.X, y/perPixel.Y)
	if radius > 0 && x < radius && y < radius {
		return min(depth, (radius-geom.Pt(radius-x, radius-y).Length())*2/(perPixel.X+perPixel.Y))
	}
	return depth
}

// sample mixes the four texels around a point. They are premultiplied, so a clear one lends no colour.
func sample(t *image.RGBA, x, y float64) color.NRGBA {
	lastX, lastY := t.Rect.Max.X-1, t.Rect.Max.Y-1
	u, v := max(0, min(int(x*256)-128, lastX<<8)), max(0, min(int(y*256)-128, lastY<<8))
	left, right, top, bottom := u>>8*4, min(u>>8+1, lastX)*4, v>>8*t.Stride, min(v>>8+1, lastY)*t.Stride
	// Each channel has 16 bits of one word, so that one multiplication weighs all four.
	texel := func(at int) uint64 {
		b := t.Pix[at : at+4 : at+4]
		return uint64(b[0]) | uint64(b[1])<<16 | uint64(b[2])<<32 | uint64(b[3])<<48
	}
	mix := func(a, b uint64, share int) uint64 {
		return (a*uint64(256-share) + b*uint64(share) + 0x0080008000800080) >> 8 & 0x00FF00FF00FF00FF
	}
	c := mix(mix(texel(top+left), texel(top+right), u&255), mix(texel(bottom+left), texel(bottom+right), u&255), v&255)
	a := uint32(c >> 48)
	if a == full || a == 0 {
		return color.NRGBA{R: uint8(c), G: uint8(c >> 16), B: uint8(c >> 32), A: uint8(a)}
	}
	plain := func(level uint64) uint8 { return uint8(min(uint32(uint8(level))*full/a, full)) }
	return color.NRGBA{R: plain(c), G: plain(c >> 16), B: plain(c >> 32), A: uint8(a)}
}

// gamma holds the conversions between sRGB and linear light, since a tint needs hundreds of them in every frame.
type gamma struct {
	linear [256]float64
	level  [8192]uint8
}

var gammaTables = sync.OnceValue(func() *gamma {
	g := &gamma{}
	for i := range g.linear {
		g.linear[i] = model.FromSRGB(color.NRGBA{R: uint8(i)})[0]
	}
	for i := range g.level {
		g.level[i] = model.Color{float64(i) / float64(len(g.level)-1)}.SRGB().R
	}
	return g
})

// tintOf returns what each level of red, green and blue becomes under a tint.
func tintOf(tint model.Color) (levels [3][256]uint8) {
	g := gammaTables()
	for channel := range levels {
		for i, linear := range g.linear {
			if lit := linear * tint[channel]; lit > 0 {
				levels[channel][i] = g.level[int(min(lit, 1)*float64(len(g.level)-1)+0.5)]
			}
		}
	}
	return levels
}

// reduced halves a length for as long as it is twice that shown. Sampling four texels would skip the rest.
func reduced(length int, shown float64) int {
	for length > 1 && float64(length) >= 2*shown {
		length = (length + 1) / 2
	}
	return length
}

type textureKey struct {
	source image.Image
	size   image.Point
}

// textures keeps images at the sizes that they were last drawn from.
type textures struct {
	kept map[textureKey]*keptTexture
	// added counts the pixels, of the sources too, that have come in since the last sweep.
	added int
}

type keptTexture struct {
	*image.RGBA
	used bool
}

func (t *textures) get(key textureKey) *image.RGBA {
	const sweepAfter = 16 << 20
	if kept := t.kept[key]; kept != nil {
		kept.used = true
		return kept.RGBA
	}
	if t.kept == nil {
		t.kept = map[textureKey]*keptTexture{}
	}
	if t.added > sweepAfter {
		t.added = 0
		for old, kept := range t.kept {
			if !kept.used {
				delete(t.kept, old)
			}
			kept.used = false
		}
	}
	source := key.source.Bounds()
	t.added += source.Dx() * source.Dy()
	t.kept[key] = &keptTexture{averaged(key.source, key.size), true}
	return t.kept[key].RGBA
}

// averaged shrinks an image, a row at a time, so that a large one is never copied whole.
func averaged(source image.Image, size image.Point) *image.RGBA {
	from, out := source.Bounds(), image.NewRGBA(image.Rectangle{Max: size})
	row, sums := image.NewRGBA(image.Rect(0, 0, from.Dx(), 1)), make([]int, 4*from.Dx())
	for y := range size.Y {
		clear(sums)
		top, bottom := y*from.Dy()/size.Y, (y+1)*from.Dy()/size.Y
		for sourceY := top; sourceY < bottom; sourceY++ {
			draw.Draw(row, row.Rect, source, from.Min.Add(image.Pt(0, sourceY)), draw.Src)
			for i, level := range row.Pix {
				sums[i] += int(level)
			}
		}
		for i := range 4 * size.X {
			left, right, sum := i/4*from.Dx()/size.X, (i/4+1)*from.Dx()/size.X, 0
			for x := left; x < right; x++ {
				sum += sums[4*x+i%4]
			}
			count := (right - left) * (bottom - top)
			out.Pix[y*out.Stride+i] = uint8((sum + count/2) / count)
		}
	}
	return out
}
