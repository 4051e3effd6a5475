package validate

import (
	"math"

	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/model/edit"
	"wbpsm/model/words"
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
				var toClip *edit.Edit
				if edit.CanMoveToClip(p.machine.Definition, i, j) {
					toClip = new(edit.MoveToClip(i, j))
				}
				p.report(statePath(i).Field("CurveAtlasBindings").Index(j).Field("Curve"), toClip,
					"%s goes below zero, which Unreal reads from a clip but not from a curve. In %s it would show another %s at %s.",
					u.curve.Name, state.StateName, componentName(u.target, channel), words.Seconds(model.Seconds(at)*state.CurveAtlasDuration))
			}
		}
	}
}

// componentName returns what the editor calls the channel that a target reads.
func componentName(target model.Target, channel model.Channel) string {
	switch target.Components() {
	case 1:
		return "value"
	case 2:
		return [...]string{"X", "Y"}[channel]
	}
	return channel.String()
}
