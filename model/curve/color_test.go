package curve_test

import (
	"testing"

	"wbpsm/model"
	"wbpsm/model/curve"
)

func flat(color model.Color) *model.Curve {
	c := model.NewCurve("Flat")
	for _, value := range color {
		c.FloatCurves = append(c.FloatCurves, model.FloatCurve{Keys: []model.Key{{Value: value}}})
	}
	return &c
}

func sameColor(t *testing.T, what string, got, want model.Color) {
	t.Helper()
	for i := range got {
		near(t, what+" "+model.Channel(i).String(), got[i], want[i])
	}
}

func TestMissingChannelsAreZeroButAlphaIsOne(t *testing.T) {
	sameColor(t, "an empty curve", curve.NewColor(new(model.NewCurve("Empty")), false).At(0), model.Color{0, 0, 0, 1})
}

func TestOnlyUnrealLosesNegativeChannels(t *testing.T) {
	for given, want := range map[model.Color]model.Color{
		{40, 5, 0, -1}: {40, 5, 0, -1}, {-20, 0, 0, 1}: {0, 0, 0, 1}, {10, -10, 0, 1}: {10, 0, 5, 1},
		// One colour in each sixth of the hues, and a grey.
		{1, .5, .2}: {1, .5, .2}, {.5, 1, .2}: {.5, 1, .2}, {.2, 1, .5}: {.2, 1, .5}, {.2, .5, 1}: {.2, .5, 1},
		{.5, .2, 1}: {.5, .2, 1}, {1, .2, .5}: {1, .2, .5}, {.3, .3, .3}: {.3, .3, .3},
	} {
		sameColor(t, "as Unreal", curve.NewColor(flat(given), true).At(0), want)
		sameColor(t, "unadjusted", curve.NewColor(flat(given), false).At(0), given)
	}
}

func TestAdjustments(t *testing.T) {
	dull := model.Color{0.5, 0.25, 0.25, 0.5}
	for _, c := range []struct {
		name        string
		adjust      func(*model.Curve)
		given, want model.Color
	}{
		{"hue", func(c *model.Curve) { c.AdjustHue = 480 }, dull, model.Color{0.25, 0.5, 0.25, 0.5}},
		{"hue backward", func(c *model.Curve) { c.AdjustHue = -120 }, dull, model.Color{0.25, 0.25, 0.5, 0.5}},
		{"saturation is clamped", func(c *model.Curve) { c.AdjustSaturation = 4 }, dull, model.Color{0.5, 0, 0, 0.5}},
		{"brightness is clamped", func(c *model.Curve) { c.AdjustBrightness = 4 }, dull, model.Color{1, 0.5, 0.5, 0.5}},
		{"unless it was above 1", func(c *model.Curve) { c.AdjustBrightness = 4 }, model.Color{2, 1, 1, 1}, model.Color{8, 4, 4, 1}},
		{"brightness curve", func(c *model.Curve) { c.AdjustBrightnessCurve = 2 }, dull, model.Color{0.25, 0.125, 0.125, 0.5}},
		{"a brightness curve of 0", func(c *model.Curve) { c.AdjustBrightnessCurve = 0 }, dull, dull},
		{"vibrance", func(c *model.Curve) { c.AdjustVibrance = 3 }, dull, model.Color{0.5, 0.2421875, 0.2421875, 0.5}},
		{"alpha is not clamped", func(c *model.Curve) { c.AdjustMinAlpha, c.AdjustMaxAlpha = 1, 3 }, dull, model.Color{0.5, 0.25, 0.25, 2}},
	} {
		adjusted := flat(c.given)
		c.adjust(adjusted)
		sameColor(t, c.name, curve.NewColor(adjusted, false).At(0), c.want)
	}
}
