// Package ruler draws the time ruler and the playhead that the editors of keys and timelines share with the debugger.
//
// It is part of the application's interior, not of the offered API.
package ruler

import (
	"image/color"
	"math"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/model/curve"
	"wbpsm/model/geom"
)

// Height is how much of the top of a drawing the ruler takes.
const Height = 24

// LabelRoom is how far apart ticks must be for their labels.
const LabelRoom = 56

// labelsEnd parts the labels from the marks and the knobs beneath them, so that no knob hides a label.
const labelsEnd = 16

var font = scene.Font{Size: 10}

// Ticks returns the multiples of a round step from low to high. The step is the least of 1, 2 or 5 times a power of ten
// that is not below apart.
func Ticks(low, high, apart float64) (values []float64) {
	const most = 200
	step := roundStep(apart)
	for n := math.Ceil(low/step - 1e-6); n*step <= high+step*1e-6 && len(values) < most; n++ {
		values = append(values, curve.Tidy(n*step))
	}
	return values
}

func roundStep(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*power >= least {
			return multiple * power
		}
	}
	return 10 * power
}

// Tick returns the mark at an x, with its label unless that would be cut off at the right edge.
func Tick(x float64, label string, right float64, colors *palette.Palette) []scene.Item {
	ink := colors.Tone(palette.Muted)
	items := []scene.Item{scene.Box{Rect: geom.XYWH(math.Floor(x), Height-5, 1, 5), Fill: ink}}
	if x+font.Width(label)/2 <= right {
		items = append(items, scene.Text{At: geom.Pt(x, labelsEnd/2+1), Align: 0.5, Text: label, Font: font, Color: ink})
	}
	return items
}

// Knob returns a triangle that points down at an x of the ruler.
func Knob(x float64, ink color.NRGBA) scene.Item {
	return scene.Polygon{Points: []geom.Point{{X: x - 5.5, Y: labelsEnd}, {X: x + 5.5, Y: labelsEnd}, {X: x, Y: Height + 1}}, Fill: ink}
}

// Playhead returns a knob, and a line from it down to a height.
func Playhead(x, bottom float64, ink color.NRGBA) []scene.Item {
	return []scene.Item{scene.Box{Rect: geom.XYWH(x-0.75, labelsEnd, 1.5, bottom-labelsEnd), Fill: ink}, Knob(x, ink)}
}
