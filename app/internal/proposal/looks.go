package proposal

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/model/xslices"
)

// A state without an animation of its own gets its look from curves.

// holdEnd makes a state show the last frame of a clip, except for the properties that the state animates already.
func (b *builder) holdEnd(state *model.State, clip *model.Clip) {
	if clip == nil {
		return
	}
	for _, track := range clip.Tracks {
		parts := b.tree.Widget.Select(track.WidgetName)
		if len(parts) == 0 {
			continue
		}
		end := b.valuesAfter(clip, parts[0], track.Target)
		if !slices.Equal(end, b.valuesAfter(nil, parts[0], track.Target)) {
			b.showConstant(state, track.WidgetName, track.Target, end...)
		}
	}
}

// valuesAfter returns the rounded components of a part's property at the end of a clip, or at rest if clip is nil.
func (b *builder) valuesAfter(clip *model.Clip, part int, target model.Target) []float64 {
	rest := b.tree.Parts[part].RestLook()
	values := make([]float64, target.Components())
	for i := range values {
		values[i] = rest.Component(target, i)
		for _, track := range cmp.Or(clip, &model.Clip{}).Tracks {
			hasKeys := track.Target == target && i < len(track.FloatCurves) && len(track.FloatCurves[i].Keys) > 0
			if hasKeys && slices.Contains(b.tree.Widget.Select(track.WidgetName), part) {
				channel := curve.NewClipChannel(track.FloatCurves[i])
				values[i] = channel.At(float64(clip.Length))
			}
		}
		values[i] = round(values[i])
	}
	return values
}

func round(value float64) float64 { return math.Round(value*1e4) / 1e4 }

// showMultiple makes a state move a property of a button from the value that it has after the intro to a multiple of that value.
func (b *builder) showMultiple(state *model.State, of *button, target model.Target, factor float64) {
	values := b.valuesAfter(b.whole.clips[intro], of.part, target)
	b.showCurve(state, of.name, target, xslices.Map(values, func(value float64) model.FloatCurve {
		keys := []model.Key{{Value: value}, {Time: 1, Value: round(factor * value)}}
		curve.EaseOut.Shape(&keys[0], &keys[1])
		return model.FloatCurve{Keys: keys}
	}))
}

// showConstant is [builder.showCurve] for a value that does not change.
func (b *builder) showConstant(state *model.State, part model.PartName, target model.Target, values ...float64) {
	b.showCurve(state, part, target, xslices.Map(values, func(value float64) model.FloatCurve {
		return model.FloatCurve{Keys: []model.Key{{Value: value}}}
	}))
}

// showCurve makes a state play a curve on a property, unless the state animates that property already.
func (b *builder) showCurve(state *model.State, part model.PartName, target model.Target, channels []model.FloatCurve) {
	isSame := func(otherPart model.PartName, otherTarget model.Target) bool {
		return otherTarget == target && slices.Equal(b.tree.Widget.Select(otherPart), b.tree.Widget.Select(part))
	}
	clip := model.FindClip(b.tree.Widget.Clips, state.AnimationName)
	if clip != nil && slices.ContainsFunc(clip.Tracks, func(t model.ClipTrack) bool { return isSame(t.WidgetName, t.Target) }) ||
		slices.ContainsFunc(state.CurveAtlasBindings, func(c model.CurveBinding) bool { return isSame(c.WidgetName, c.Target) }) {
		return
	}
	binding := model.NewCurveBinding()
	binding.WidgetName, binding.Target, binding.Curve = part, target, b.sharedCurve(state, target, channels)
	state.CurveAtlasBindings = append(state.CurveAtlasBindings, binding)
	if clip == nil {
		state.CurveAtlasDuration = blendTime
	} else {
		state.CurveAtlasDuration = max(blendTime, clip.Length)
	}
}

// sharedCurve returns a curve with some channels. Buttons share equal curves, so that one edit changes them all.
func (b *builder) sharedCurve(state *model.State, target model.Target, channels []model.FloatCurve) model.CurveName {
	stateName := string(state.StateName)
	name := stateName[strings.LastIndexByte(stateName, '_')+1:] + strings.TrimPrefix(target.String(), "Render")
	isEqual := func(a, b model.FloatCurve) bool { return slices.Equal(a.Keys, b.Keys) }
	name = unusedName(name, func(name string) bool {
		existing := model.FindCurve(b.def.Curves, model.CurveName(name))
		return existing != nil && !slices.EqualFunc(existing.FloatCurves, channels, isEqual)
	})
	if model.FindCurve(b.def.Curves, model.CurveName(name)) == nil {
		b.def.Curves = append(b.def.Curves, model.NewCurve(model.CurveName(name), channels...))
	}
	return model.CurveName(name)
}
