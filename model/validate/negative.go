package validate

import (
	"math"

	"wbpsm/model"
	"wbpsm/model/curve"
)

func negativeCurves(p *pass) {
	type use struct {
		curve   *model.Curve
		target  model.Target
		channel model.Channel
	}
	seen := map[use]bool{}
	for i, state := range p.machine.Effective {
		for j, binding := range state.CurveAtlasBindings {
			u := use{state.Curve(p.machine.Definition, binding), binding.Target, binding.Channel}
			if u.curve == nil || seen[u] {
				continue
			}
			seen[u] = true
			channels := []model.Channel{model.ChannelR, model.ChannelG, model.ChannelB, model.ChannelA}[:u.target.Components()]
			if len(channels) == 1 {
				channels[0] = u.channel
			}
			floor := math.Inf(-1)
			if u.target == model.TargetColor || u.target == model.TargetRenderOpacity || u.target == model.TargetVisibility && binding.VisibilityThreshold > 0 {
				// These show the same at zero as beneath it.
				floor = 0
			}
			if channel, at, lost := curve.Lost(u.curve, floor, channels...); lost {
				p.report(statePath(i).Field("CurveAtlasBindings").Index(j).Field("Curve"), nil,
					"%s drives %s with %s, but Unreal loses a negative R, G or B, and would read another %s at time %.3g. Use a clip, or keep the curve at zero or above.",
					state.StateName, u.target, u.curve.Name, channel, at)
			}
		}
	}
}
