package curve_test

import (
	"testing"

	"wbpsm/model"
	"wbpsm/model/curve"
)

func TestEase(t *testing.T) {
	// At a quarter and at three quarters of the time.
	wants := map[model.BlendCurve][2]float64{
		model.BlendLinear:         {0.25, 0.75},
		model.BlendCubic:          {0.15625, 0.84375},
		model.BlendHermiteCubic:   {0.15625, 0.84375},
		model.BlendSinusoidal:     {0.1464466, 0.8535534},
		model.BlendQuadraticInOut: {0.125, 0.875},
		model.BlendCubicInOut:     {0.0625, 0.9375},
		model.BlendQuarticInOut:   {0.03125, 0.96875},
		model.BlendQuinticInOut:   {0.015625, 0.984375},
		model.BlendCircularIn:     {0.0317542, 0.3385622},
		model.BlendCircularOut:    {0.6614378, 0.9682458},
		model.BlendCircularInOut:  {0.0669873, 0.9330127},
		model.BlendExpIn:          {0.0055243, 0.1767767},
		model.BlendExpOut:         {0.8232233, 0.9944757},
		model.BlendExpInOut:       {0.015625, 0.984375},
	}
	for i, name := range model.BlendLinear.Choices().Names {
		kind := model.BlendCurve(i)
		for x, want := range map[float64]float64{-1: 0, 0: 0, 0.25: wants[kind][0], 0.75: wants[kind][1], 1: 1, 2: 1} {
			near(t, name+" at "+model.FormatNumber(x), curve.Ease(kind, x), want)
		}
	}
}
