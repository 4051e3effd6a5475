package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/buttons"
	"wbpsm/model/curve"
	"wbpsm/model/family"
	"wbpsm/model/field"
	"wbpsm/model/xslices"
)

// CopyReaction makes other buttons react as one does. In each of their states, the motion of the button and of the parts inside it is
// replaced, and that of other parts is kept. tree is the widget of the definition in file.
func CopyReaction(file *model.File, tree *model.PartTree, from buttons.Reaction, to []buttons.Reaction) Edit {
	var edits []Edit
	for _, other := range to {
		edits = append(edits, onState("", file, from.State, func(def *model.Definition, source family.State) (Edit, error) {
			if other.State >= len(def.States) {
				return Edit{}, errors.New("the state is no longer there")
			}
			return reactionCopier{file, def, tree, source, from.Button, other}.edit()
		}))
	}
	return Batch("Apply to the other buttons", edits...)
}

// reactionCopier copies the motion that the state source gives to the button at the index from.
type reactionCopier struct {
	file   *model.File
	def    *model.Definition
	tree   *model.PartTree
	source family.State
	from   int
	to     buttons.Reaction
}

func (c reactionCopier) edit() (Edit, error) {
	state, path := c.def.States[c.to.State], model.Path("States").Index(c.to.State)
	for _, each := range []*model.State{c.source.Own, state} {
		if !model.IsNone(each.StateClass) {
			return Edit{}, fmt.Errorf("%s has a class, so change its motion in that class", each.StateName)
		}
	}
	tracks, bindings, length, err := c.copies()
	if err != nil {
		return Edit{}, err
	}
	kept := xslices.Filter(state.CurveAtlasBindings, func(b model.CurveBinding) bool { return c.partIn(b.WidgetName, c.to.Button) < 0 })
	duration := model.Seconds(0)
	if len(kept) > 0 {
		duration = state.CurveAtlasDuration
	}
	if len(bindings) > 0 {
		duration = c.source.CurveAtlasDuration
	}
	edits := []Edit{Set(path.Field("CurveAtlasBindings"), kept), SetCurveDuration(c.file, c.to.State, duration)}
	for _, binding := range bindings {
		edits = append(edits, Push(path.Field("CurveAtlasBindings"), binding))
	}
	return Batch("", append(edits, c.replaceTracks(tracks, length), dropUnusedCurves(c.file, state.CurveAtlasBindings),
		Set(path.Field("PlayMode"), c.source.PlayMode), Set(path.Field("PlaybackRate"), c.source.PlaybackRate))...), nil
}

// partIn returns the index of the part with a name, if that is the button at an index or is inside it. Otherwise it returns -1.
func (c reactionCopier) partIn(name model.PartName, button int) int {
	if parts := c.tree.Widget.Select(name); len(parts) == 1 && c.tree.IsInside(parts[0], button) {
		return parts[0]
	}
	return -1
}

func (c reactionCopier) clipOf(state *model.State) model.Clip {
	if model.IsNone(state.AnimationName) {
		return model.Clip{}
	}
	name := state.AnimationName
	return *cmp.Or(model.FindClip(c.def.Clips, name), model.FindClip(c.tree.Widget.Clips, name), &model.Clip{})
}

// copies returns the source's tracks and bindings for the other button, and the length that the tracks need.
func (c reactionCopier) copies() (tracks []model.ClipTrack, bindings []model.CurveBinding, length model.Seconds, err error) {
	pair := func(name model.PartName, target model.Target) (own, other *model.Part) {
		if part := c.partIn(name, c.from); part >= 0 {
			if at := buttons.Counterpart(c.tree, part, c.from, c.to.Button); at >= 0 {
				own, other = c.tree.Parts[part].Part, c.tree.Parts[at].Part
			}
		}
		if other == nil || model.IsNone(other.Name) || other.Class != own.Class && !field.Suits(target, other, nil) {
			return nil, nil
		}
		return own, other
	}
	clip := c.clipOf(c.source.Own)
	for _, track := range clip.Tracks {
		if own, other := pair(track.WidgetName, track.Target); own != nil {
			tracks, length = append(tracks, trackFor(track, own, other)), clip.Length
		}
	}
	for _, binding := range c.source.CurveAtlasBindings {
		own, other := pair(binding.WidgetName, binding.Target)
		if own == nil {
			continue
		}
		if haveSameRest(own, other, binding.Target) {
			binding.WidgetName = other.Name
			bindings = append(bindings, binding)
			continue
		}
		// The parts need different values, so they cannot share the curve.
		track, err := trackOf(c.source.Curve(c.def, binding), binding, c.source.CurveAtlasDuration)
		if err != nil {
			return nil, nil, 0, err
		}
		tracks, length = append(tracks, trackFor(track, own, other)), max(length, clip.Length, c.source.CurveAtlasDuration)
	}
	return tracks, bindings, length, nil
}

func haveSameRest(a, b *model.Part, target model.Target) bool {
	x, y := a.RestLook(), b.RestLook()
	differs := func(i int) bool { return x.Component(target, i) != y.Component(target, i) }
	return !slices.ContainsFunc(xslices.Range(target.Components()), differs)
}

// trackFor returns a track of the part own, changed to start from the rest value of the part other. A number changes by as much as
// before. A colour or a switch goes to the same value as before, and a text keeps what was added to it.
func trackFor(track model.ClipTrack, own, other *model.Part) model.ClipTrack {
	from, to, info := own.RestLook(), other.RestLook(), track.Target.Info()
	isAbsolute := !info.Blends() || info.Fraction || info.Type == model.ColorTarget
	isAtRest := func(time float64) bool {
		for i, channel := range track.FloatCurves[:min(len(track.FloatCurves), track.Target.Components())] {
			sampler := curve.NewClipChannel(channel)
			if len(channel.Keys) > 0 && curve.Tidy(sampler.At(time)) != curve.Tidy(from.Component(track.Target, i)) {
				return false
			}
		}
		return true
	}
	copied := track
	copied.WidgetName, copied.FloatCurves, copied.Steps = other.Name, slices.Clone(track.FloatCurves), slices.Clone(track.Steps)
	for i := range min(len(copied.FloatCurves), track.Target.Components()) {
		keys := slices.Clone(copied.FloatCurves[i].Keys)
		for k, key := range keys {
			if !isAbsolute || isAtRest(key.Time) {
				keys[k].Value = curve.Tidy(key.Value + to.Component(track.Target, i) - from.Component(track.Target, i))
			}
		}
		copied.FloatCurves[i].Keys = keys
	}
	before, after := from.Get(track.Target), to.Get(track.Target)
	for i, step := range copied.Steps {
		if before.Text != "" {
			copied.Steps[i].Text = strings.Replace(step.Text, before.Text, after.Text, 1)
		}
		if step.Image == before.Image {
			copied.Steps[i].Image = after.Image
		}
	}
	return copied
}

// replaceTracks replaces the other button's tracks in its state's clip. The state gets a copy of a clip that is not its alone.
func (c reactionCopier) replaceTracks(tracks []model.ClipTrack, length model.Seconds) Edit {
	state := c.def.States[c.to.State]
	clip := c.clipOf(state)
	kept := xslices.Filter(clip.Tracks, func(t model.ClipTrack) bool { return c.partIn(t.WidgetName, c.to.Button) < 0 })
	if len(tracks) == 0 && len(kept) == len(clip.Tracks) {
		return Batch("")
	}
	if len(kept) > 0 || len(tracks) == 0 {
		length = max(length, clip.Length)
	}
	clip.Tracks, clip.Length = append(kept, tracks...), length
	if _, at, err := soleClip(c.file, c.def, family.Inherit(c.file, state, nil)); err == nil {
		return Set(at, clip)
	}
	return AddStateClip(c.def, c.tree.Widget, c.to.State, clip)
}

// dropUnusedCurves removes those of the definition's curves that some former bindings played, and that no state plays now.
func dropUnusedCurves(file *model.File, former []model.CurveBinding) Edit {
	return onDefinition("", func(def *model.Definition) error {
		def.Curves = xslices.Filter(def.Curves, func(c model.Curve) bool {
			return !slices.ContainsFunc(former, func(b model.CurveBinding) bool {
				return model.Same(b.Curve, c.Name) && OwnsCurve(file, def, nil, b)
			})
		})
		return nil
	})
}
