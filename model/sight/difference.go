package sight

import (
	"fmt"
	"math"
	"slices"

	"wbpsm/model"
	"wbpsm/model/geom"
)

// A difference is noticed once it passes one of these. What is fainter than LeastOpacity is not seen at all.
const (
	// LeastPixels is how far a corner of a part must move.
	LeastPixels = 1.0
	// LeastOpacity is by how much a part's opacity on the screen must change.
	LeastOpacity = 0.05
	// LeastColour is by how much a channel of its sRGB colour must change, as a share of the range and times its opacity.
	LeastColour = 0.04

	// leastArea is the square pixels beneath which a part has shrunk out of sight.
	leastArea = 0.25
)

// Difference is how one part has changed to the eye.
type Difference struct {
	// Part is nil if nothing that can be seen has changed.
	Part                    *model.Part
	Pixels, Opacity, Colour float64
}

// Size returns the difference as a multiple of the least that is noticed.
func (d Difference) Size() float64 {
	return max(d.Pixels/LeastPixels, d.Opacity/LeastOpacity, d.Colour/LeastColour)
}

// Noticed reports whether the difference passes a threshold.
func (d Difference) Noticed() bool { return d.Size() > 1+1e-9 }

// String gives the measure that stands out most: "12 px".
func (d Difference) String() string {
	switch d.Size() {
	case d.Opacity / LeastOpacity:
		return fmt.Sprintf("%.0f%% in opacity", 100*d.Opacity)
	case d.Colour / LeastColour:
		return fmt.Sprintf("%.0f%% in colour", 100*d.Colour)
	}
	return model.FormatNumber(math.Round(d.Pixels*10)/10) + " px"
}

// Eye compares the poses of one widget. Use one again and again, and it allocates nothing.
type Eye struct {
	Widget *model.Widget

	first, second []mark
}

// mark is something that a part paints: its body, or its text.
type mark struct {
	part    *model.Part
	corners [4]geom.Point
	paint   model.Color
	flat    bool
}

// Compare returns the greatest difference between two poses, whose looks are in the order of [model.Widget.Parts].
// It does not know that one part can cover another.
func (e *Eye) Compare(a, b []model.Look) (greatest Difference) {
	if e.Widget == nil || e.Widget.Root == nil || slices.Equal(a, b) {
		return greatest
	}
	e.first, _ = appendMarks(e.first[:0], e.Widget.Root, a, geom.Identity, model.White, true)
	e.second, _ = appendMarks(e.second[:0], e.Widget.Root, b, geom.Identity, model.White, true)
	for i := range e.first {
		if d := e.first[i].compare(&e.second[i]); d.Size() > greatest.Size() {
			greatest = d
		}
	}
	return greatest
}

// Seen returns the parts that paint anything that can be seen in a pose.
func (e *Eye) Seen(looks []model.Look) (parts []*model.Part) {
	if e.Widget == nil || e.Widget.Root == nil {
		return nil
	}
	e.first, _ = appendMarks(e.first[:0], e.Widget.Root, looks, geom.Identity, model.White, true)
	for i := range e.first {
		if e.first[i].seen() {
			parts = append(parts, e.first[i].part)
		}
	}
	return slices.Compact(parts)
}

// appendMarks takes the look of a part, and of each in it, from the front of looks, and returns the rest.
func appendMarks(marks []mark, part *model.Part, looks []model.Look, outer geom.Matrix, tint model.Color, isRoot bool) ([]mark, []model.Look) {
	look := &looks[0]
	matrix := Local(part, look).Then(outer)
	if tint[model.ChannelA] *= look.RenderOpacity; !look.Visibility {
		tint[model.ChannelA] = 0
	}
	own := tint.Times(look.Color)
	fill, hasBody := Fill(part, isRoot)
	if hasBody && part.Width > 0 && part.Height > 0 {
		marks = append(marks, newMark(part, matrix, fill.Times(own)))
	}
	if part.Text != "" {
		if part.Class != model.ClassTextBlock {
			fill = model.White
		}
		marks = append(marks, newMark(part, matrix, fill.Times(own)))
	}
	if looks = looks[1:]; TintsChildren(part, isRoot) {
		tint = own
	}
	for _, child := range part.Children {
		marks, looks = appendMarks(marks, child, looks, matrix, tint, false)
	}
	return marks, looks
}

func newMark(part *model.Part, matrix geom.Matrix, paint model.Color) mark {
	// Text shows even in a part without a size.
	box := geom.XYWH(0, 0, max(part.Width, 1), max(part.Height, 1))
	m := mark{part: part, corners: box.Corners(), paint: paint}
	for i, corner := range m.corners {
		m.corners[i] = matrix.Apply(corner)
	}
	m.paint[model.ChannelA] = max(0, min(paint[model.ChannelA], 1))
	m.flat = math.Abs(matrix.XX*matrix.YY-matrix.XY*matrix.YX)*box.Width()*box.Height() < leastArea
	return m
}

func (m *mark) seen() bool { return !m.flat && m.paint[model.ChannelA] >= LeastOpacity }

func (m *mark) compare(other *mark) Difference {
	if *m == *other || !m.seen() && !other.seen() {
		return Difference{}
	}
	d, mine, theirs := Difference{Part: m.part}, m.paint[model.ChannelA], other.paint[model.ChannelA]
	if min(mine, theirs) >= LeastOpacity {
		for i, corner := range m.corners {
			d.Pixels = max(d.Pixels, corner.Sub(other.corners[i]).Length())
		}
	} else if m.flat || other.flat {
		d.Opacity = max(mine, theirs)
	}
	if m.flat || other.flat {
		return d
	}
	d.Opacity = math.Abs(mine - theirs)
	if [3]float64(m.paint[:3]) != [3]float64(other.paint[:3]) {
		a, b := m.paint.SRGB(), other.paint.SRGB()
		apart := func(x, y uint8) float64 { return float64(max(x, y)-min(x, y)) / math.MaxUint8 }
		d.Colour = max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B)) * min(mine, theirs)
	}
	return d
}
