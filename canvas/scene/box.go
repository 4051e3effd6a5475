package scene

import (
	"math"

	"wbpsm/model/geom"
)

func (b Box) paint(p *Painter) {
	if !p.upright() {
		p.fill([][]geom.Point{b.outline(p.scale())}, p.matrix, b.Fill)
		return
	}
	r := geom.Rect{Min: p.matrix.Apply(b.Rect.Min), Max: p.matrix.Apply(b.Rect.Max)}
	area := p.pixelsOf(r)
	if area.Empty() || r.Width() <= 0 || r.Height() <= 0 {
		return
	}
	half := geom.Pt(r.Width()/2, r.Height()/2)
	shape := uprightBox{
		center: r.Center(), half: half, fill: inkOf(b.Fill), stroke: inkOf(b.Stroke),
		radius: max(0, min(b.Radius*p.matrix.XX, half.X, half.Y)), strokeWidth: b.StrokeWidth * p.matrix.XX,
		// A box thinner than a pixel is faint, not a pixel wide.
		thin: min(1, r.Width()) * min(1, r.Height()),
	}
	var (
		left, right  int
		fill, stroke ink
		wasDeep      bool
	)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		qy := math.Abs(float64(y)+0.5-shape.center.Y) - half.Y + shape.radius
		// The rows that are clear of the corners, and of the top and the bottom, are all alike.
		deep := qy <= 0 && shape.radius-qy >= shape.strokeWidth+0.5
		if !deep || !wasDeep {
			// Between the two rims a whole row is equally deep inside.
			rim := shape.strokeWidth + 0.5
			if qy > 0 {
				rim = max(rim, shape.radius)
			}
			left = max(area.Min.X, int(min(math.Ceil(max(r.Min.X+rim-0.5, 0)), float64(area.Max.X))))
			right = max(left, int(min(max(r.Max.X-rim+0.5, 0), float64(area.Max.X))))
			fill, stroke = shape.inksAt(shape.radius - qy)
			p.rim = shape.rimOf(shape.rimOf(p.rim[:0], area.Min.X, left, qy), right, area.Max.X, qy)
		}
		wasDeep = deep
		row := p.dst.Pix[y*p.dst.Stride:]
		fill.layAlong(row[4*left : 4*right])
		stroke.layAlong(row[4*left : 4*right])
		for _, pixel := range p.rim {
			if pixel.fill.layOn(row[4*pixel.x:]); pixel.stroke.alpha > 0 {
				pixel.stroke.layOn(row[4*pixel.x:])
			}
		}
	}
}

// uprightBox is a box in pixels.
type uprightBox struct {
	center, half              geom.Point
	radius, strokeWidth, thin float64
	fill, stroke              ink
}

// rimPixel is a pixel near the left or right edge of a box.
type rimPixel struct {
	x            int
	fill, stroke ink
}

// inksAt returns what to lay on a pixel whose centre is so deep inside the box.
func (b *uprightBox) inksAt(depth float64) (fill, stroke ink) {
	outer := min(coverageOf(depth+0.5), coverageOf(b.thin))
	if b.strokeWidth > 0 {
		stroke = b.stroke.thinned(outer - min(outer, coverageOf(depth+0.5-b.strokeWidth)))
	}
	return b.fill.thinned(outer), stroke
}

// rimOf appends the pixels from x0 up to x1 of a row that is qy beyond the centres of the corners.
func (b *uprightBox) rimOf(pixels []rimPixel, x0, x1 int, qy float64) []rimPixel {
	for x := x0; x < x1; x++ {
		out := math.Abs(float64(x)+0.5-b.center.X) - b.half.X + b.radius
		if out > 0 && qy > 0 {
			out = math.Sqrt(out*out + qy*qy)
		} else if qy > out {
			out = qy
		}
		if out < b.radius+0.5 {
			fill, stroke := b.inksAt(b.radius - out)
			pixels = append(pixels, rimPixel{x, fill, stroke})
		}
	}
	return pixels
}

func (b Box) outline(scale float64) []geom.Point {
	radius := max(0, min(b.Radius, b.Rect.Width()/2, b.Rect.Height()/2))
	pieces := int(min(24, math.Ceil(math.Sqrt(radius*scale)*1.5)))
	var points []geom.Point
	for corner, center := range b.Rect.Grow(-radius).Corners() {
		for i := range pieces + 1 {
			sin, cos := math.Sincos((float64(corner+2) + float64(i)/float64(max(pieces, 1))) * math.Pi / 2)
			points = append(points, center.Add(geom.Pt(cos, sin).Mul(radius)))
		}
	}
	return points
}
