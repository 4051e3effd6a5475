package edit

import (
	"cmp"
	"fmt"
	"strings"

	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/model/field"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
)

// defaultCurveDuration is the curve duration given to a state that has none yet.
const defaultCurveDuration model.Seconds = 0.2

// Motion animates one property of a part from one look to another.
type Motion struct {
	Part     model.PartName
	Target   model.Target
	From, To model.Look
	// Length is the duration in a clip, or in a state whose curves have no duration yet. For a state, 0 means a default.
	Length model.Seconds
}

// DefaultMotion returns a clearly visible motion away from a part's rest value, for a designer to start from.
func DefaultMotion(part *model.Part, target model.Target) Motion {
	const dimmed, halfFaded = 0.55, 0.4
	from, to, info := part.RestLook(), part.RestLook(), target.Info()
	for i := range target.Components() {
		value := to.Component(target, i)
		switch {
		case info.Type == model.BoolTarget:
			value = 1 - value
		case target == model.TargetPercent:
			from.Percent, value = 0, cmp.Or(value, 1) // a bar usually fills
		case info.Fraction && value > 0.5:
			value = halfFaded
		case info.Fraction:
			value = 1
		case info.Type == model.ColorTarget && i != int(model.ChannelA):
			value *= dimmed
		case target == model.TargetOffsets:
			value += [...]float64{0, info.Nudge, 0, -info.Nudge}[i]
		case info.Uniform || i == target.Components()-1:
			value += info.Nudge
		}
		to.SetComponent(target, i, value)
	}
	return Motion{Part: part.Name, Target: target, From: from, To: to}
}

func (m Motion) channels(length float64) (channels []model.FloatCurve) {
	easing := curve.EaseOut
	if !m.Target.Info().Blends() {
		easing = curve.Hold
	}
	for i := range m.Target.Components() {
		from, to := curve.Tidy(m.From.Component(m.Target, i)), curve.Tidy(m.To.Component(m.Target, i))
		keys := []model.Key{{Value: from}}
		if m.From != m.To {
			keys = append(keys, model.Key{Time: length, Value: to})
			easing.Shape(&keys[0], &keys[1])
		}
		channels = append(channels, model.FloatCurve{Keys: keys})
	}
	return channels
}

// Animate adds a curve for a motion to the definition, and a binding for that curve to the state with the given index.
func Animate(state int, motion Motion) Edit {
	return Edit{Name: "Animate a property", Apply: func(doc model.Document) (model.Document, error) {
		def, ok := doc.(*model.Definition)
		if !ok || state >= len(def.States) {
			return nil, fmt.Errorf("state %d is no longer there", state+1)
		}
		path := model.Path("States").Index(state)
		edits := []Edit{bindNewCurve(state, motion.Part, motion.Target, motion.channels(1))}
		if def.States[state].CurveAtlasDuration <= 0 {
			edits = append(edits, Set(path.Field("CurveAtlasDuration"), cmp.Or(motion.Length, defaultCurveDuration)))
		}
		return Batch("", edits...).Apply(doc)
	}}
}

// bindNewCurve adds a curve to the definition, and a binding for it to the state at an index, which must exist.
func bindNewCurve(state int, part model.PartName, target model.Target, channels []model.FloatCurve) Edit {
	return Edit{Apply: func(doc model.Document) (model.Document, error) {
		name := curveNameFor(doc.(*model.Definition).States[state].StateName, part, target)
		binding := model.NewCurveBinding()
		binding.WidgetName, binding.Target, binding.Curve = part, target, model.CurveName(FreeName(doc, field.Curves, name))
		return Batch("", Push("Curves", model.NewCurve(binding.Curve, channels...)),
			Push(model.Path("States").Index(state).Field("CurveAtlasBindings"), binding)).Apply(doc)
	}}
}

// curveNameFor returns the name for a state's curve on a property, such as HoverLabelOpacity.
func curveNameFor(state model.StateName, part model.PartName, target model.Target) string {
	return string(state) + strings.ReplaceAll(words.Capitalize(string(part)), "/", "") + strings.TrimPrefix(target.String(), "Render")
}

// AnimateInClip adds a track for a motion to the clip at a path.
func AnimateInClip(clip model.Path, motion Motion) Edit {
	end := motion.Length
	if !motion.Target.Info().Blends() {
		end /= 2 // a switch at the very end would hardly be seen
	}
	track := model.ClipTrack{WidgetName: motion.Part, Target: motion.Target, FloatCurves: motion.channels(float64(end))}
	if motion.Target.Components() == 0 {
		value := motion.From.Get(motion.Target)
		for _, time := range []model.Seconds{0, end} {
			track.Steps = append(track.Steps, model.StepKey{Time: time, Text: value.Text, Image: value.Image})
		}
	}
	return Batch("Animate a property", Push(clip.Field("Tracks"), track))
}

// CurveUses counts the bindings that play one of a definition's own curves.
func CurveUses(def *model.Definition, name model.CurveName) (uses int) {
	for _, state := range def.States {
		uses += xslices.Count(state.CurveAtlasBindings, func(b model.CurveBinding) bool {
			return model.IsNone(b.Atlas) && model.Same(b.Curve, name)
		})
	}
	return uses
}
