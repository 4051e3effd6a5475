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
	center, half := r.Center(), geom.Pt(r.Width()/2, r.Height()/2)
	radius, stroke := max(0, min(b.Radius*p.matrix.XX, half.X, half.Y)), b.StrokeWidth*p.matrix.XX
	// A box thinner than a pixel is faint, not a pixel wide.
	thin := min(1, r.Width()) * min(1, r.Height())
	lay := func(x0, x1, y int, depth float64) {
		outer := coverageOf(min(depth+0.5, thin))
		p.span(x0, x1, y, b.Fill, outer)
		if stroke > 0 {
			p.span(x0, x1, y, b.Stroke, outer-min(outer, coverageOf(depth+0.5-stroke)))
		}
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		qy := math.Abs(float64(y)+0.5-center.Y) - half.Y + radius
		// Between the two rims a whole row is equally deep inside.
		rim := stroke + 1
		if qy > 0 {
			rim = max(rim, radius+0.5)
		}
		left := int(max(float64(area.Min.X), min(math.Ceil(r.Min.X+rim), float64(area.Max.X))))
		right := int(max(float64(left), min(math.Floor(r.Max.X-rim), float64(area.Max.X))))
		lay(left, right, y, radius-qy)
		for _, side := range [2][2]int{{area.Min.X, left}, {right, area.Max.X}} {
			for x := side[0]; x < side[1]; x++ {
				qx := math.Abs(float64(x)+0.5-center.X) - half.X + radius
				if qx > 0 && qy > 0 {
					lay(x, x+1, y, radius-math.Sqrt(qx*qx+qy*qy))
				} else {
					lay(x, x+1, y, radius-max(qx, qy))
				}
			}
		}
	}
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
