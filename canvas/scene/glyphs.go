package scene

import (
	"image"
	"image/color"
	"math"

	"wbpsm/model/geom"
	"wbpsm/runtime/widget/typeset"
)

// Glyphs is text that is already laid out, with its outline and its shadow.
type Glyphs struct {
	Block                            *typeset.Block
	Color, OutlineColor, ShadowColor color.NRGBA
}

// glyphLayer is one of the passes in which text is painted.
type glyphLayer struct {
	color  color.NRGBA
	offset geom.Point
	// grow is how far the layer reaches beyond the letters.
	grow float64
}

// layers returns the shadow, the outline and the letters. A layer that the text does not have is transparent.
func (g Glyphs) layers() (layers [3]glyphLayer) {
	colors := [...]color.NRGBA{g.ShadowColor, g.OutlineColor, g.Color}
	for i, layer := range g.Block.Layers() {
		if layer.Shows {
			layers[i] = glyphLayer{colors[i], layer.Offset, layer.Grow}
		}
	}
	return layers
}

func (g Glyphs) paint(p *Painter) {
	for _, layer := range g.layers() {
		if layer.color.A == 0 {
			continue
		}
		for _, line := range g.Block.Lines {
			p.paintLine(g.Block, line, layer)
		}
	}
}

const (
	// maxCachedSize is the font size in pixels above which glyphs are not cached.
	maxCachedSize = 256
	// subpixels is the number of steps per pixel at which a glyph's position and size are cached.
	subpixels = 4
	// maxGlyphBytes bounds each of the two generations of a painter's cache, so that memory stays flat while zooming.
	maxGlyphBytes = 2 << 20
)

func (p *Painter) paintLine(block *typeset.Block, line typeset.PlacedLine, layer glyphLayer) {
	visible := p.pixelsOf(p.matrix.Bounds(block.LineBounds(line)))
	if visible.Empty() || !(block.Size > 0) {
		return
	}
	m := geom.Scale(block.Size, block.Size).Then(geom.Translate(line.Origin.Add(layer.offset))).Then(p.matrix)
	size, grow := block.Size*p.scale(), layer.grow/block.Size
	// A glyph whose origin lies outside this rectangle is assumed to be too far away to touch the visible pixels.
	reach := geom.XYWH(float64(visible.Min.X), float64(visible.Min.Y), float64(visible.Dx()), float64(visible.Dy())).Grow((3 + grow) * size)
	isCached := size*(1+2*grow) <= maxCachedSize
	// Text at rest is sharper with its baseline on a row of pixels.
	snaps := !p.moving && isUpright(m)
	key := glyphKey{xx: toSubpixels(m.XX), xy: toSubpixels(m.XY), yx: toSubpixels(m.YX), yy: toSubpixels(m.YY), grow: float32(grow)}
	for _, g := range line.Glyphs {
		at := m.Apply(g.At())
		if len(g.Contours) == 0 || !reach.Contains(at) {
			continue
		}
		if !isCached {
			p.fill(g.Grown(grow), geom.Translate(g.At()).Then(m), layer.color)
			continue
		}
		if snaps {
			at.Y = math.Round(at.Y)
		}
		x, y := toSubpixels(at.X), toSubpixels(at.Y)
		key.outline, key.x, key.y = g.Outline, int16(x&(subpixels-1)), int16(y&(subpixels-1))
		p.blendMask(p.glyphMask(key), image.Pt(int(x-int32(key.x))/subpixels, int(y-int32(key.y))/subpixels), layer.color)
	}
}

func toSubpixels(pixels float64) int32 { return int32(math.Floor(pixels*subpixels + 0.5)) }

// glyphKey is a glyph with the matrix that takes its ems to subpixels.
type glyphKey struct {
	outline        *typeset.Outline
	xx, xy, yx, yy int32
	x, y           int16
	grow           float32
}

// glyphCache keeps recently used masks in two generations. When recent is full, it replaces older. A mask that is found in older is added
// to recent again, so the masks that are still in use survive.
type glyphCache struct {
	recent, older map[glyphKey]*image.Alpha
	recentBytes   int
}

func (p *Painter) glyphMask(key glyphKey) *image.Alpha {
	c := &p.glyphs
	if mask := c.recent[key]; mask != nil {
		return mask
	}
	mask := c.older[key]
	if mask == nil {
		mask = p.newGlyphMask(key)
	}
	if c.recent == nil || c.recentBytes >= maxGlyphBytes {
		*c = glyphCache{recent: map[glyphKey]*image.Alpha{}, older: c.recent}
	}
	const entryBytes = 128
	c.recent[key] = mask
	c.recentBytes += len(mask.Pix) + entryBytes
	return mask
}

func (p *Painter) newGlyphMask(key glyphKey) *image.Alpha {
	m := geom.Matrix{
		XX: float64(key.xx), XY: float64(key.xy), YX: float64(key.yx), YY: float64(key.yy), X0: float64(key.x), Y0: float64(key.y),
	}.Then(geom.Scale(1.0/subpixels, 1.0/subpixels))
	contours := key.outline.Grown(float64(key.grow))
	// A damaged font can have glyphs of any size.
	const maxReach = 4 * maxCachedSize
	b := boundsOf(contours, m)
	area := image.Rect(int(math.Floor(b.Min.X)), int(math.Floor(b.Min.Y)), int(math.Ceil(b.Max.X)), int(math.Ceil(b.Max.Y)))
	mask := image.NewAlpha(area.Intersect(image.Rect(-maxReach, -maxReach, maxReach, maxReach)))
	if !mask.Rect.Empty() {
		p.rasterize(contours, m, mask)
	}
	return mask
}
