package export

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/model/edit"
	"wbpsm/model/family"
)

// withClipsAsCurves returns a machine that plays curves in place of the definition's own clips, which the plugin cannot play.
// If that would change any of the motion, it returns m, whose clips are then reported as lost.
func withClipsAsCurves(m *family.Machine, result *Result) *family.Machine {
	if len(m.Clips) == 0 {
		return m
	}
	def, err := edit.ClipsAsCurves(m.File)
	if err != nil {
		return m
	}
	for i, state := range def.States {
		cannotPlay := func(b model.CurveBinding) bool {
			_, _, isNegative := curve.FindBindingLoss(model.FindCurve(def.Curves, b.Curve), b)
			return isNegative || b.Target.IsExtension()
		}
		if state != m.States[i] && slices.ContainsFunc(state.CurveAtlasBindings, cannotPlay) {
			return m
		}
	}
	result.addNote("Left out Clips. Their tracks are written as curve bindings instead.")
	return family.Read(m.File.WithDocument(def))
}
