package typeset

import (
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"wbpsm/model/geom"
)

// Outline is the shape of a glyph as closed polygons, in ems from its origin, with Y downwards.
type Outline struct {
	Contours [][]geom.Point
	// Letters takes the place of the contours in a web page, for letters that only the browser has a font for.
	Letters string
}

// curvePieces is the number of straight segments that approximate one curve.
const curvePieces = 6

func readOutline(face *font.Face, id font.GID) *Outline {
	data, _ := face.GlyphDataOutline(uint16(id))
	perEm := float64(face.Upem())
	point := func(p opentype.SegmentPoint) geom.Point { return geom.Pt(float64(p.X)/perEm, -float64(p.Y)/perEm) }
	o := &Outline{}
	for _, s := range data.Segments {
		if s.Op == opentype.SegmentOpMoveTo || o.Contours == nil {
			o.Contours = append(o.Contours, []geom.Point{point(s.Args[0])})
			continue
		}
		contour := &o.Contours[len(o.Contours)-1]
		last, a, b := (*contour)[len(*contour)-1], point(s.Args[0]), point(s.Args[1])
		switch s.Op {
		case opentype.SegmentOpQuadTo:
			*contour = geom.Bezier{last, last.Lerp(a, 2.0/3), b.Lerp(a, 2.0/3), b}.Flatten(*contour, curvePieces)
		case opentype.SegmentOpCubeTo:
			*contour = geom.Bezier{last, a, b, point(s.Args[2])}.Flatten(*contour, curvePieces)
		default:
			*contour = append(*contour, a)
		}
	}
	return o
}

// Grown returns the contours moved outwards by a distance, with round corners. They overlap, so fill them by the non-zero rule.
func (o *Outline) Grown(distance float64) [][]geom.Point {
	if distance <= 0 {
		return o.Contours
	}
	// TrueType and PostScript fonts draw their contours in opposite directions.
	winding := math.Copysign(1, o.signedArea())
	var grown [][]geom.Point
	for _, contour := range o.Contours {
		points := slices.Compact(slices.Clone(contour))
		if len(points) > 1 && points[0] == points[len(points)-1] {
			points = points[1:]
		}
		if len(points) > 2 {
			grown = append(grown, growContour(points, distance, winding))
		}
	}
	return grown
}

func growContour(points []geom.Point, distance, winding float64) (grown []geom.Point) {
	const maxArcStep = 0.3 // radians
	outward := func(from, to geom.Point) geom.Point {
		return to.Sub(from).Unit().Perpendicular().Mul(-winding * distance)
	}
	for i, corner := range points {
		before := outward(points[(i+len(points)-1)%len(points)], corner)
		after := outward(corner, points[(i+1)%len(points)])
		turn := math.Atan2(cross(before, after), before.Dot(after))
		grown = append(grown, corner.Add(before))
		if turn*winding < 0 {
			// At an inner corner the two shifted edges overlap. Passing through the corner point gives the overlap the same winding
			// direction as the rest of the contour, so that it is filled.
			grown = append(grown, corner)
		} else {
			steps := math.Ceil(math.Abs(turn) / maxArcStep)
			for step := 1.0; step < steps; step++ {
				sin, cos := math.Sincos(turn * step / steps)
				grown = append(grown, corner.Add(before.Mul(cos)).Add(before.Perpendicular().Mul(sin)))
			}
		}
		grown = append(grown, corner.Add(after))
	}
	return grown
}

func (o *Outline) signedArea() (area float64) {
	for _, contour := range o.Contours {
		for i, point := range contour {
			area += cross(point, contour[(i+1)%len(contour)]) / 2
		}
	}
	return area
}

func cross(a, b geom.Point) float64 { return a.X*b.Y - a.Y*b.X }
