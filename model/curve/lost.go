package curve

import (
	"math"

	"wbpsm/model"
)

// Lost finds where, from time 0 to 1, a negative R, G or B makes Unreal's trip through HSV change one of some channels
// the most. Values beneath floor count as floor.
func Lost(c *model.Curve, floor float64, channels ...model.Channel) (channel model.Channel, at float64, lost bool) {
	plain := model.NewCurve(c.Name, c.FloatCurves...)
	color, worst := NewColor(&plain, false), 1e-3
	try := func(t float64) {
		here := color.At(t)
		there := adjust(here, &plain)
		for _, ch := range channels {
			if change := math.Abs(max(here[ch], floor) - max(there[ch], floor)); change > worst {
				channel, at, lost, worst = ch, t, true, change
			}
		}
	}
	for _, keyed := range c.FloatCurves {
		for _, key := range keyed.Keys {
			try(clamp01(key.Time))
		}
	}
	const samples = 100
	for i := range samples + 1 {
		try(float64(i) / samples)
	}
	return channel, at, lost
}
