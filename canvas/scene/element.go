package scene

import (
	"encoding/binary"
	"image"
	"math"

	"wbpsm/model/geom"
)

// Element is a clipped group of items whose extent is known. It must not change once it has been painted, because [Painter.Repaint]
// assumes that the same pointer draws the same pixels.
type Element struct {
	// Matrix maps Items and Extent to the scene.
	Matrix geom.Matrix
	Items  []Item
	// Extent is the rectangle that the items take. They may reach beyond it by Overhang, as letters do.
	Extent   geom.Rect
	Overhang float64
	// Clips holds clipping rectangles. Only what lies inside all of them is drawn.
	Clips []Clip
}

// Clip is a clipping rectangle, and the matrix that maps it to the scene. If it is upright, it is rounded to whole pixels, as in Unreal.
type Clip struct {
	Matrix geom.Matrix
	Rect   geom.Rect
}

// Bounds returns the rectangle of the scene around the element's clipped extent, and whether anything is left of it.
func (e *Element) Bounds() (geom.Rect, bool) {
	bounds := e.Matrix.Bounds(e.Extent)
	for _, clip := range e.Clips {
		c := clip.Matrix.Bounds(clip.Rect)
		bounds.Min = geom.Pt(max(bounds.Min.X, c.Min.X), max(bounds.Min.Y, c.Min.Y))
		bounds.Max = geom.Pt(min(bounds.Max.X, c.Max.X), min(bounds.Max.Y, c.Max.Y))
	}
	return bounds, bounds.Width() >= 0 && bounds.Height() >= 0
}

// isUpright reports whether a matrix neither rotates nor shears.
func isUpright(m geom.Matrix) bool { return m.XY == 0 && m.YX == 0 }

// area returns the pixels of the destination that the element may change.
func (e *Element) area(p *Painter) image.Rectangle {
	area := p.pixelsOf(e.Matrix.Then(p.matrix).Bounds(e.Extent.Grow(e.Overhang)).Grow(1))
	for _, clip := range e.Clips {
		m := clip.Matrix.Then(p.matrix)
		bounds := m.Bounds(clip.Rect)
		if isUpright(m) {
			bounds = roundToPixels(bounds)
		}
		if !(clip.Rect.Width() > 0 && clip.Rect.Height() > 0) {
			return image.Rectangle{}
		}
		area = area.Intersect(p.pixelsOf(bounds))
	}
	return area
}

func roundToPixels(r geom.Rect) geom.Rect {
	// The small bias keeps an edge in the middle of a pixel from rounding differently in each repainted area.
	round := func(at geom.Point) geom.Point { return geom.Pt(math.Floor(at.X+0.5001), math.Floor(at.Y+0.5001)) }
	return geom.Rect{Min: round(r.Min), Max: round(r.Max)}
}

func (e *Element) paint(p *Painter) {
	if area := e.area(p); !area.Empty() {
		p.within(area, func() { e.paintClipped(p, e.Clips) })
	}
}

// paintClipped paints the items under the clips that are not upright; area has already applied the others. It paints the items unclipped,
// and then restores the pixels outside each clip.
func (e *Element) paintClipped(p *Painter, clips []Clip) {
	for len(clips) > 0 && isUpright(clips[0].Matrix.Then(p.matrix)) {
		clips = clips[1:]
	}
	if len(clips) == 0 {
		Group{Matrix: e.Matrix, Items: e.Items, Moving: true}.paint(p)
		return
	}
	outer := p.matrix
	p.matrix = clips[0].Matrix.Then(outer)
	shape, ok := p.shapeOf(clips[0].Rect, [4]float64{})
	p.matrix = outer
	if ok {
		p.keepOutside(&shape, func() { e.paintClipped(p, clips[1:]) })
	}
}

// keepOutside calls paint, and then restores the pixels that lie outside a shape.
func (p *Painter) keepOutside(shape *roundedShape, paint func()) {
	size, start := p.dst.Rect.Size(), len(p.saved)
	for y := range size.Y {
		p.saved = append(p.saved, p.row(0, size.X, y)...)
	}
	paint()
	for y := range size.Y {
		row, saved := p.row(0, size.X, y), p.saved[start+4*size.X*y:][:4*size.X]
		x0, x1 := shape.touchedSpan(y)
		left, right := shape.coveredSpan(y, x0, x1)
		copy(row[:4*x0], saved)
		copy(row[4*x1:], saved[4*x1:])
		for _, edge := range [2][2]int{{x0, left}, {right, x1}} {
			for x := edge[0]; x < edge[1]; x++ {
				before, after := binary.LittleEndian.Uint32(saved[4*x:]), binary.LittleEndian.Uint32(row[4*x:])
				binary.LittleEndian.PutUint32(row[4*x:], mixPixels(before, after, weightOf(shape.coverage(x, y))))
			}
		}
	}
	p.saved = p.saved[:start]
}
