package persisttest

import (
	_ "embed" // for the button's file

	"wbpsm/model"
)

//go:embed CurveButton.wbpsm.json
var curveButton string

// CurveButton returns a button whose states play curves, and whose parts have no slots. The presets play clips and use layout.
func CurveButton(t Failer) *model.Definition { return Definition(t, curveButton) }
