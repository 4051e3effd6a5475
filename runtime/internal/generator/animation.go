package generator

import (
	"cmp"
	"slices"

	"wbpsm/model"
)

// target returns a property. Most are those with special rules, so that animations often meet on one.
func (g *Generator) target() model.Target {
	if !g.OneIn(3) {
		return OneOf(g, model.TargetRenderOpacity, model.TargetRenderScale, model.TargetVisibility, model.TargetRenderAngle,
			model.TargetRenderAngle, model.TargetColor, model.TargetColor, model.TargetRenderTranslation, model.TargetText)
	}
	target := OneOf(g, slices.Collect(model.Targets())...)
	if g.keepsLayout && (target == model.TargetCollapsed || target >= model.TargetScrollOffset && target <= model.TargetPadding) {
		return OneOf(g, model.TargetActiveWidgetIndex, model.TargetImage)
	}
	return target
}

var easings = []model.Easing{"OutCubic", "InOutBack(2)", "Spring(0.3)", "cubic-bezier(0.2, 0, 0, 1)", "OutBounce", "Hold"}

// channel returns a curve whose values are multiplied by a scale.
func (g *Generator) channel(scale float64) model.FloatCurve {
	channel := model.FloatCurve{PreInfinityExtrap: model.Extrapolation(g.IntN(6)), PostInfinityExtrap: model.Extrapolation(g.IntN(6))}
	channel.Keys = UpTo(g, 4, func() model.Key {
		key := model.Key{
			Time: float64(g.seconds()), Value: max(-1.7e308, min(g.number()*scale, 1.7e308)), InterpMode: model.InterpMode(g.IntN(4)),
			TangentMode: model.TangentMode(g.IntN(5)), ArriveTangent: -g.number(), LeaveTangent: g.number(),
			TangentWeightMode: model.WeightMode(g.IntN(4)), ArriveTangentWeight: g.number(), LeaveTangentWeight: g.number(),
		}
		if !g.Overflowing {
			key.Time = min(key.Time, 1e7)
		}
		if g.OneIn(4) {
			key.Easing = OneOf(g, easings...)
		}
		return key
	})
	slices.SortStableFunc(channel.Keys, func(a, b model.Key) int { return cmp.Compare(a.Time, b.Time) })
	if g.OneIn(6) {
		channel.DefaultValue = new(g.number())
	}
	return channel
}

func (g *Generator) channels(count int, scale float64) (channels []model.FloatCurve) {
	for range count {
		channels = append(channels, g.channel(scale))
	}
	return channels
}

// fullTurn is a scale that takes an angle over half a turn.
const fullTurn = 350

func (g *Generator) curve(name model.CurveName) model.Curve {
	curve := model.NewCurve(name, g.channels(1+g.IntN(4), OneOf[float64](g, 1, 1, -1, fullTurn))...)
	if g.OneIn(4) {
		curve.AdjustHue, curve.AdjustSaturation, curve.AdjustVibrance = OneOf[float64](g, 0, 100, -200), g.number(), g.number()
		curve.AdjustBrightness, curve.AdjustBrightnessCurve, curve.AdjustMinAlpha = g.number(), g.number(), g.number()
	}
	return curve
}

func (g *Generator) curveBinding() model.CurveBinding {
	return model.CurveBinding{
		WidgetName: OneOf(g, parts...), Curve: inAnyCase[model.CurveName](g, "Curve", "Other"), Target: g.numberTarget(),
		Channel: model.Channel(g.IntN(4)), VisibilityThreshold: OneOf(g, 0.5, 0.25),
	}
}

func (g *Generator) numberTarget() model.Target {
	for {
		if target := g.target(); target.Components() > 0 {
			return target
		}
	}
}

// clip returns a clip for a file.
func (g *Generator) clip(file *model.File, name model.ClipName) model.Clip {
	return model.Clip{Name: name, Length: g.seconds(), Tracks: append(UpTo(g, 2, func() model.ClipTrack { return g.clipTrack(file) }),
		g.clipTrack(file))}
}

func (g *Generator) clipTrack(file *model.File) model.ClipTrack {
	track := model.ClipTrack{WidgetName: OneOf(g, "", OneOf(g, parts...)), Target: g.target()}
	if track.Target == model.TargetActiveWidgetIndex && g.hasControls && g.hasWidget {
		track.WidgetName = "Pages"
	}
	track.FloatCurves = g.channels(track.Target.Components(), 1)
	switch track.Target {
	case model.TargetRenderAngle:
		track.FloatCurves = g.channels(1, fullTurn)
	case model.TargetText:
		track.Steps = UpTo(g, 3, func() model.StepKey { return model.StepKey{Time: g.seconds(), Text: OneOf(g, "", "One", "Twö")} })
	case model.TargetImage:
		track.Steps = UpTo(g, 3, func() model.StepKey { return model.StepKey{Time: g.seconds(), Image: g.image(file)} })
	default:
	}
	if g.OneIn(5) {
		track.Start = g.seconds()
		track.End = OneOf(g, nil, new(track.Start+g.seconds()))
	}
	return track
}
