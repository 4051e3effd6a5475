package edit

import (
	"cmp"
	"math"
	"slices"

	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/model/xslices"
)

// inWidgetColors returns a preset whose colour tracks suit another widget. A preset's colours belong to its own art, so a part that has
// another colour at rest keeps its hue, and only becomes as much lighter or darker as the preset's part does.
func inWidgetColors(preset *model.Definition, widget *model.Widget) *model.Definition {
	next := *preset
	next.Clips = xslices.Map(preset.Clips, func(clip model.Clip) model.Clip {
		clip.Tracks = xslices.Map(clip.Tracks, func(track model.ClipTrack) model.ClipTrack {
			designed, own := RestLook(preset.Widget, track.WidgetName).Color, RestLook(widget, track.WidgetName).Color
			if widget != nil && track.Target == model.TargetColor && own != designed {
				track.FloatCurves = shadesOf(own, designed, track.FloatCurves)
			}
			return track
		})
		return clip
	})
	return &next
}

// shadesOf returns channels that lighten and darken own as the given ones do designed. They have the times and easings of the given
// channel that has the most keys. A channel for alpha stays as it is.
func shadesOf(own, designed model.Color, given []model.FloatCurve) []model.FloatCurve {
	// As in a contrast ratio, a little is added to each luminance, so that black can be compared too.
	const flare = 0.05
	rgb := given[:min(len(given), int(model.ChannelA))]
	lightnessAt := func(time float64) float64 {
		shown := designed
		for i, keyed := range rgb {
			if channel := curve.NewClipChannel(keyed); len(keyed.Keys) > 0 {
				shown[i] = channel.At(time)
			}
		}
		return (shown.Luminance() + flare) / (designed.Luminance() + flare)
	}
	timing := slices.MaxFunc(rgb, func(a, b model.FloatCurve) int { return cmp.Compare(len(a.Keys), len(b.Keys)) })
	shades := make([]model.FloatCurve, model.ChannelA)
	for i := range shades {
		shades[i].Keys = xslices.Map(timing.Keys, func(key model.Key) model.Key {
			key.Value = min(1, math.Round(own[i]*lightnessAt(key.Time)*1e4)/1e4)
			return key
		})
	}
	return append(shades, given[len(rgb):]...)
}
