package edit

import (
	"errors"
	"fmt"
	"slices"

	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/model/family"
	"wbpsm/model/field"
)

// This file converts between a state's curve bindings and the tracks of its clip. A conversion that would change the motion fails,
// with the reason. Each edit takes the definition's file, only to resolve references.

// AddStateClip adds a clip to the definition, and makes the state at an index play it. The clip is named after the state, unless the
// definition or its widget, which may be nil, has a clip of that name.
func AddStateClip(def *model.Definition, widget *model.Widget, state int, clip model.Clip) Edit {
	used := usedIn(def, field.Clips)
	clip.Name = model.ClipName(freeName(string(def.States[state].StateName), func(name string) bool {
		return used[model.Fold(name)] || widget != nil && model.FindClip(widget.Clips, model.ClipName(name)) != nil
	}))
	return Batch("Add a clip", Push("Clips", clip), Set(model.Path("States").Index(state).Field("AnimationName"), clip.Name))
}

// soleClip returns the clip of a state and its path, if the clip is in the definition and no other state plays it.
func soleClip(file *model.File, def *model.Definition, state family.State) (*model.Clip, model.Path, error) {
	clips, list := def.Clips, model.Path("Clips")
	if model.FindClip(clips, state.AnimationName) == nil && def.Widget != nil {
		clips, list = def.Widget.Clips, "Widget.Clips"
	}
	at := slices.IndexFunc(clips, func(c model.Clip) bool { return model.Same(c.Name, state.AnimationName) })
	if at < 0 {
		return nil, "", fmt.Errorf("the clip %s is not in this file", state.AnimationName)
	}
	for _, other := range def.States {
		if other != state.Own && model.Same(family.Inherit(file, other, nil).AnimationName, state.AnimationName) {
			return nil, "", fmt.Errorf("%s plays the clip %s too", other.StateName, state.AnimationName)
		}
	}
	return &clips[at], list.Index(at), nil
}

// checkConvertible returns an error if a state plays clips and curves too differently for some channels to move between them.
func checkConvertible(state family.State, channels []model.FloatCurve) error {
	runsOn := func(c model.FloatCurve) bool {
		return c.PreInfinityExtrap == model.ExtrapolateLinear || c.PostInfinityExtrap == model.ExtrapolateLinear
	}
	switch {
	case state.Class != nil:
		return errors.New("the state has a class")
	case state.StartTime != 0 || state.ContinuePlayback:
		return errors.New("the state starts its clip part of the way in, which curves cannot do")
	case slices.ContainsFunc(channels, runsOn):
		return errors.New("clips and curves differ in how they carry on in a straight line beyond their keys")
	}
	return nil
}

// lengthFor returns the length that a clip, or a state's curves, must have to take over channels whose times are in seconds. length is
// their current length, and played is how long the channels played before. It fails if the difference would change the motion.
func lengthFor(state family.State, channels []model.FloatCurve, played, length model.Seconds) (model.Seconds, error) {
	if played == length {
		return length, nil
	}
	for _, channel := range channels {
		for _, key := range channel.Keys {
			if state.PlayMode != model.PlayForward || key.Time > float64(played)+curve.MinKeyGap ||
				channel.PostInfinityExtrap != model.ExtrapolateConstant {
				return 0, errors.New("the clip and the curves have different lengths; give them the same one first")
			}
			length = max(length, model.Seconds(key.Time))
		}
	}
	return length, nil
}

// MoveToClip converts a curve binding of a state, both given by index, into a track of the state's clip. It creates the clip
// if necessary, and removes the definition's curve unless another binding uses it.
func MoveToClip(file *model.File, index, binding int) Edit {
	return onState("Move it to a clip", file, index, func(def *model.Definition, state family.State) (Edit, error) {
		if binding >= len(state.CurveAtlasBindings) {
			return Edit{}, errors.New("the binding is no longer there")
		}
		path, b := model.Path("States").Index(index), state.CurveAtlasBindings[binding]
		track, err := trackOf(state.Curve(def, b), b, state.CurveAtlasDuration)
		if err == nil {
			err = checkConvertible(state, track.FloatCurves)
		}
		if err != nil {
			return Edit{}, err
		}
		edits := []Edit{Remove(path.Field("CurveAtlasBindings"), binding)}
		if model.IsNone(b.Atlas) && CurveUses(def, b.Curve) == 1 && OwnsCurve(file, def, state.Own, b) {
			edits = append(edits, Remove("Curves", curvePath(def, b.Curve).Last().Index))
		}
		if len(state.CurveAtlasBindings) == 1 {
			edits = append(edits, Set(path.Field("CurveAtlasDuration"), model.Seconds(0)))
		}
		if model.IsNone(state.AnimationName) {
			widget, _ := file.Mock()
			clip := model.Clip{Length: state.CurveAtlasDuration, Tracks: []model.ClipTrack{track}}
			return Batch("", append(edits, AddStateClip(def, widget, index, clip))...), nil
		}
		clip, at, err := soleClip(file, def, state)
		if err != nil {
			return Edit{}, err
		}
		length, err := lengthFor(state, track.FloatCurves, state.CurveAtlasDuration, clip.Length)
		return Batch("", append(edits, Push(at.Field("Tracks"), track), Set(at.Field("Length"), length))...), err
	})
}

// trackOf returns the track that moves a property as a binding does.
func trackOf(source *model.Curve, b model.CurveBinding, duration model.Seconds) (model.ClipTrack, error) {
	track := model.ClipTrack{WidgetName: b.WidgetName, Target: b.Target}
	switch {
	case source == nil || b.Target.Components() == 0:
		return track, errors.New("the binding plays no curve")
	case curve.IsAdjusted(source):
		return track, errors.New("the curve has colour adjustments, which a clip cannot hold")
	}
	sampler := curve.NewColor(source, false)
	for _, i := range curve.BoundChannels(source, b) {
		// A curve's empty channel still writes its default value, but a clip's writes nothing, so it needs a key.
		channel := model.FloatCurve{Keys: []model.Key{{Value: sampler.At(1)[i]}}}
		if int(i) < len(source.FloatCurves) && len(source.FloatCurves[i].Keys) > 0 && duration > 0 {
			channel = source.FloatCurves[i]
		}
		if !b.Target.Info().Blends() {
			channel = switchesOf(channel, b)
		}
		track.FloatCurves = append(track.FloatCurves, channel)
	}
	if duration > 0 {
		track.FloatCurves = curve.Stretched(track.FloatCurves, float64(duration))
	}
	return track, nil
}

// switchesOf returns a constant key for each time, from 0 to 1, at which a channel switches a binding's property to another value.
func switchesOf(channel model.FloatCurve, b model.CurveBinding) model.FloatCurve {
	const samples = 1000
	sampler := curve.NewChannel(channel)
	valueAt := func(time float64) float64 {
		var look model.Look
		if b.Target.Info().Type == model.BoolTarget {
			return model.Bool(sampler.At(time) >= b.VisibilityThreshold).Number
		}
		look.SetComponent(b.Target, 0, sampler.At(time))
		return look.Component(b.Target, 0)
	}
	keys := []model.Key{{Value: valueAt(0), InterpMode: model.InterpConstant}}
	for i := range samples {
		before, after, held := float64(i)/samples, float64(i+1)/samples, keys[len(keys)-1].Value
		if valueAt(after) == held {
			continue
		}
		for after-before > 1e-8 {
			if middle := (before + after) / 2; valueAt(middle) == held {
				before = middle
			} else {
				after = middle
			}
		}
		keys = append(keys, model.Key{Time: curve.Tidy(after), Value: valueAt(after), InterpMode: model.InterpConstant})
	}
	return model.FloatCurve{Keys: keys}
}

// MoveToCurve converts a track of a state's clip, both given by index, into a curve and a binding. If that was the last track of a clip
// in the definition's own list, it removes the clip too.
func MoveToCurve(file *model.File, index, track int) Edit {
	return onState("Move it to a curve", file, index, func(def *model.Definition, state family.State) (Edit, error) {
		clip, at, err := soleClip(file, def, state)
		if err != nil {
			return Edit{}, err
		}
		if track >= len(clip.Tracks) {
			return Edit{}, errors.New("the track is no longer there")
		}
		widget, _ := file.Mock()
		path, source, duration := model.Path("States").Index(index), clip.Tracks[track], clip.Length
		channels, err := channelsOf(source, widget)
		if err == nil {
			err = checkConvertible(state, channels)
		}
		if err == nil && len(state.CurveAtlasBindings) > 0 {
			duration, err = lengthFor(state, channels, clip.Length, state.CurveAtlasDuration)
		}
		if err != nil {
			return Edit{}, err
		}
		if duration > 0 {
			channels = curve.Stretched(channels, 1/float64(duration))
		}
		edits := []Edit{
			SetCurveDuration(file, index, duration), bindNewCurve(index, source.WidgetName, source.Target, channels),
			// The new binding goes first, because the existing bindings overrode the track, and a later binding overrides an earlier
			// one.
			Move(path.Field("CurveAtlasBindings"), len(state.CurveAtlasBindings), 0), Remove(at.Field("Tracks"), track),
		}
		if len(clip.Tracks) == 1 && len(clip.UnrealTracks) == 0 && duration == clip.Length {
			edits = append(edits, Set(path.Field("AnimationName"), model.ClipName("")))
			if at.Parent() == "Clips" {
				edits = append(edits, Remove("Clips", at.Last().Index))
			}
		}
		return Batch("", edits...), nil
	})
}

// ClipsAsCurves returns a file's definition without its own clips, and with curves that move in the same way. A state that plays
// none of those clips is not copied.
func ClipsAsCurves(file *model.File) (*model.Definition, error) {
	m := family.Read(file)
	widget, _ := file.Mock()
	def, taken := *m.Definition, usedIn(m.Definition, field.Curves)
	def.Clips, def.States, def.Curves = nil, slices.Clone(def.States), slices.Clip(def.Curves)
	for i, state := range m.Effective {
		clip := model.FindClip(m.Clips, state.AnimationName)
		if clip == nil {
			continue
		}
		if len(state.CurveAtlasBindings)+len(clip.UnrealTracks) > 0 || len(clip.Tracks) == 0 || clip.Length <= 0 {
			return nil, fmt.Errorf("curves cannot replace all that %s plays", state.StateName)
		}
		copied := *state.Own
		copied.AnimationName, copied.CurveAtlasDuration = "", clip.Length
		for _, track := range clip.Tracks {
			channels, err := channelsOf(track, widget)
			if err == nil {
				err = checkConvertible(state, channels)
			}
			if err != nil {
				return nil, err
			}
			name := freeName(curveNameFor(state.StateName, track.WidgetName, track.Target), func(name string) bool {
				return taken[model.Fold(name)]
			})
			taken[model.Fold(name)] = true
			binding := model.NewCurveBinding()
			binding.WidgetName, binding.Target, binding.Curve = track.WidgetName, track.Target, model.CurveName(name)
			def.Curves = append(def.Curves, model.NewCurve(binding.Curve, curve.Stretched(channels, 1/float64(clip.Length))...))
			copied.CurveAtlasBindings = append(slices.Clip(copied.CurveAtlasBindings), binding)
		}
		def.States[i] = &copied
	}
	return &def, nil
}

// channelsOf returns the channels, still in seconds, of a curve that moves a property as a track does.
func channelsOf(track model.ClipTrack, widget *model.Widget) ([]model.FloatCurve, error) {
	switch {
	case track.Target.Components() == 0:
		return nil, errors.New("a curve cannot switch a text or an image")
	case track.Start != 0 || track.End != nil:
		return nil, errors.New("the track has a range, which a curve cannot hold")
	}
	rest, channels := RestLook(widget, track.WidgetName), make([]model.FloatCurve, track.Target.Components())
	copy(channels, track.FloatCurves)
	for i := range channels {
		// A curve writes every component, so one that the track left alone gets its rest value.
		if channels[i].Keys = slices.Clone(channels[i].Keys); len(channels[i].Keys) == 0 {
			channels[i].Keys = []model.Key{{Value: rest.Component(track.Target, i)}}
		}
		for k := range channels[i].Keys {
			if key := &channels[i].Keys[k]; track.Target.Info().Type == model.IndexTarget {
				key.InterpMode, key.Easing = model.InterpConstant, ""
			}
		}
	}
	return channels, nil
}

// RestLook returns the rest values of the first part that a name selects in a widget, which may be nil, or else those of a new part.
func RestLook(widget *model.Widget, name model.PartName) model.Look {
	tag, byTag := name.Tag()
	for part := range widget.Parts() {
		if byTag && part.HasTag(tag) || !byTag && (model.IsNone(name) || model.Same(part.Name, name)) {
			return part.RestLook()
		}
	}
	return model.NewPart("").Look
}
