package curve

import (
	"math"

	"wbpsm/model"
)

// Color is a curve of four channels, ready to be sampled.
type Color struct {
	channels [4]Channel
	// adjustments is nil if the samples do not pass through Unreal's colour adjustment.
	adjustments *model.Curve
}

// NewColor prepares a curve. Its samples are adjusted only if an adjustment differs from its default, unless asUnreal
// is set: Unreal always converts to HSV and back, and so loses a negative R, G or B.
func NewColor(c *model.Curve, asUnreal bool) *Color {
	color := &Color{}
	for i, channel := range c.FloatCurves[:min(len(c.FloatCurves), len(color.channels))] {
		color.channels[i] = NewChannel(channel)
	}
	if alpha := &color.channels[model.ChannelA]; len(alpha.keys) == 0 {
		alpha.defaultValue = 1
	}
	if asUnreal || IsAdjusted(c) {
		color.adjustments = c
	}
	return color
}

// IsAdjusted reports whether any of a curve's colour adjustments differs from its default.
func IsAdjusted(c *model.Curve) bool {
	return adjustmentsOf(c) != adjustmentsOf(new(model.NewCurve("")))
}

func adjustmentsOf(c *model.Curve) [7]float64 {
	return [...]float64{
		c.AdjustHue, c.AdjustSaturation, c.AdjustBrightness, c.AdjustBrightnessCurve,
		c.AdjustVibrance, c.AdjustMinAlpha, c.AdjustMaxAlpha,
	}
}

// Channels returns R, G, B and A.
func (c *Color) Channels() *[4]Channel { return &c.channels }

// Adjustments returns the colour adjustments that the samples pass through, in the order of the fields of [model.Curve], or nil.
func (c *Color) Adjustments() []float64 {
	if c.adjustments == nil {
		return nil
	}
	return new(adjustmentsOf(c.adjustments))[:]
}

// IsConstant reports whether no channel has more than one key, so that every sample is the same.
func (c *Color) IsConstant() bool {
	return max(len(c.channels[0].keys), len(c.channels[1].keys), len(c.channels[2].keys), len(c.channels[3].keys)) <= 1
}

// At returns the four channels at time t.
func (c *Color) At(t float64) model.Color {
	sample := model.Color{c.channels[0].At(t), c.channels[1].At(t), c.channels[2].At(t), c.channels[3].At(t)}
	if c.adjustments != nil {
		return Adjust(sample, c.adjustments)
	}
	return sample
}

// Adjust applies a curve's colour adjustments to a linear colour. Unreal adjusts a texture's pixels in the same way.
func Adjust(sample model.Color, by *model.Curve) model.Color {
	const small = 1e-4
	hue, saturation, value := toHSV(sample[0], sample[1], sample[2])
	wasWithinRange := value < 1+small
	value *= by.AdjustBrightness
	if power := by.AdjustBrightnessCurve; power != 0 && math.Abs(power-1) > small {
		value = math.Pow(max(value, 0), power)
	}
	if math.Abs(by.AdjustVibrance) > small {
		saturation += 0.5 * clamp01(by.AdjustVibrance) * math.Pow(1-saturation, 5)
	}
	saturation = clamp01(saturation * by.AdjustSaturation)
	hue = math.Mod(hue+by.AdjustHue, 360)
	if hue < 0 {
		hue += 360
	}
	if wasWithinRange {
		value = clamp01(value)
	}
	adjusted := fromHSV(hue, saturation, value)
	adjusted[3] = by.AdjustMinAlpha + (by.AdjustMaxAlpha-by.AdjustMinAlpha)*sample[3]
	return adjusted
}

func toHSV(r, g, b float64) (hue, saturation, value float64) {
	value = max(r, g, b)
	spread := value - min(r, g, b)
	switch {
	case value <= 0:
		return 0, 0, 0
	case spread == 0:
	case value == r:
		hue = math.Mod(60*(g-b)/spread+360, 360)
	case value == g:
		hue = 60*(b-r)/spread + 120
	default:
		hue = 60*(r-g)/spread + 240
	}
	return hue, spread / value, value
}

func fromHSV(hue, saturation, v float64) model.Color {
	sector, fraction := math.Modf(hue / 60)
	p, q, r := v*(1-saturation), v*(1-fraction*saturation), v*(1-(1-fraction)*saturation)
	bySector := [...]model.Color{{v, r, p}, {q, v, p}, {p, v, r}, {p, q, v}, {r, p, v}, {v, p, q}}
	if sector >= 1 && sector < 6 {
		return bySector[int(sector)]
	}
	return bySector[0]
}

func clamp01(x float64) float64 { return max(0, min(x, 1)) }
