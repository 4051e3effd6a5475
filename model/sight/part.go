// Package sight says where and in what paint a pose puts each part of a widget, and how much two poses differ to the eye.
//
// It is part of the application's interior, not of the offered API.
package sight

import (
	"cmp"

	"wbpsm/model"
	"wbpsm/model/geom"
)

// The paints of parts that name none.
var (
	Slate = model.Color{0.12, 0.14, 0.18, 1}
	blue  = model.Color{0, 0.5, 1, 1}
)

// Local returns the matrix from a part's space to its parent's. It scales, shears and turns about the pivot, then moves
// by the translation and the part's place.
func Local(part *model.Part, look *model.Look) geom.Matrix {
	pivot := geom.Pt(look.RenderPivot[0]*part.Width, look.RenderPivot[1]*part.Height)
	return geom.Translate(pivot.Mul(-1)).
		Then(geom.Scale(look.RenderScale[0], look.RenderScale[1])).
		Then(geom.Shear(look.RenderShear[0], look.RenderShear[1])).
		Then(geom.Rotate(look.RenderAngle)).
		Then(geom.Translate(pivot.Add(geom.Pt(look.RenderTranslation[0]+part.X, look.RenderTranslation[1]+part.Y))))
}

// Fill returns a part's own paint, and whether it has a body to paint at all.
func Fill(part *model.Part, isRoot bool) (fill model.Color, hasBody bool) {
	switch {
	case part.Class == model.ClassTextBlock:
		return cmp.Or(part.Fill, model.White), false
	case part.Class == model.ClassImage || !model.IsNone(part.Image):
		return cmp.Or(part.Fill, model.White), true
	case part.Class == model.ClassProgressBar:
		return cmp.Or(part.Fill, blue), true
	case part.Class == model.ClassPanel:
		// A lone root would otherwise leave the stage empty.
		return cmp.Or(part.Fill, Slate), part.Fill != model.Color{} || isRoot && len(part.Children) == 0
	default:
		return cmp.Or(part.Fill, Slate), true
	}
}

// TintsChildren reports whether a part's colour multiplies that of the parts in it.
func TintsChildren(part *model.Part, isRoot bool) bool {
	return isRoot || part.Class == model.ClassPanel || part.Class == model.ClassButton
}
