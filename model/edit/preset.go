package edit

import (
	"reflect"
	"slices"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/xslices"
)

// ApplyPreset replaces a definition's states, transitions, bindings and layout with a preset's. The definition keeps its other
// keys, curves and clips. It also keeps its widget, which the caller passes in, unless [UsesPresetWidget] is true. The preset's
// tracks and bindings on parts that the widget lacks are left out, and the other parts keep their own colours.
func ApplyPreset(preset *model.Definition, widget *model.Widget) Edit {
	return onDefinition("Apply preset "+string(preset.Preset), func(def *model.Definition) error {
		next := keepIDs(def, preset)
		if !UsesPresetWidget(def) {
			next = inWidgetColors(fitToWidget(next, widget), widget)
			fitted, err := holdPresetLooks(next, widget).Apply(next)
			if err != nil {
				return err
			}
			next = fitted.(*model.Definition)
			next.Widget, next.OwnerWidgetClass = def.Widget, def.OwnerWidgetClass
		}
		next.Blackboard = mergeByName(def.Blackboard, next.Blackboard, func(k model.BlackboardKey) string { return string(k.Key) })
		next.Curves, next.Extra = def.Curves, def.Extra
		*def = *besideClips(next, def.Clips, widget)
		return nil
	})
}

// UsesPresetWidget reports whether a definition has no widget, or only a blank one, so that a preset's widget should replace it.
func UsesPresetWidget(def *model.Definition) bool {
	return model.IsNone(def.OwnerWidgetClass) && (def.Widget == nil || reflect.DeepEqual(def.Widget, NewWidget()))
}

// MissingParts returns the parts that a preset refers to but a widget lacks. It returns none for a nil widget.
func MissingParts(preset *model.Definition, widget *model.Widget) (missing []model.PartName) {
	bare := *preset
	bare.Widget = nil
	field.EachName(&bare, field.Parts, func(use field.Use) {
		name := model.PartName(use.Name)
		if widget != nil && len(widget.Select(name)) == 0 && !slices.Contains(missing, name) {
			missing = append(missing, name)
		}
	})
	return missing
}

// fitToWidget returns a preset without its tracks and pointer bindings on parts that a widget lacks. A clip that loses every track
// stays, because its length times the state.
func fitToWidget(preset *model.Definition, widget *model.Widget) *model.Definition {
	missing, next := MissingParts(preset, widget), *preset
	lacks := func(part model.PartName) bool { return slices.Contains(missing, part) }
	next.PointerBindings = without(preset.PointerBindings, func(b model.PointerBinding) bool { return lacks(b.WidgetName) })
	next.Requirements = without(preset.Requirements, func(r model.Requirement) bool {
		return len(MissingParts(&model.Definition{Requirements: []model.Requirement{r}}, widget)) > 0
	})
	next.Clips = xslices.Map(preset.Clips, func(clip model.Clip) model.Clip {
		clip.Tracks = without(clip.Tracks, func(t model.ClipTrack) bool { return lacks(t.WidgetName) })
		return clip
	})
	return &next
}

// holdPresetLooks returns the edit that makes a preset's states look as designed on a widget whose rest values differ from those of the
// preset's own widget. An example is a focus ring that is not hidden at rest. Each state that does not animate such a property gets a
// constant track with the preset's rest value. Colours are left to [inWidgetColors].
func holdPresetLooks(preset *model.Definition, widget *model.Widget) Edit {
	type property struct {
		part   model.PartName
		target model.Target
	}
	propertyOf := func(t model.ClipTrack) property { return property{t.WidgetName, t.Target} }
	var animated []property
	for _, clip := range preset.Clips {
		animated = append(animated, xslices.Map(clip.Tracks, propertyOf)...)
	}
	differing := without(xslices.Distinct(animated), func(p property) bool {
		designed, own := RestLook(preset.Widget, p.part), RestLook(widget, p.part)
		return len(widget.Select(p.part)) == 0 || p.target == model.TargetColor || own.Get(p.target) == designed.Get(p.target)
	})
	var edits []Edit
	count := len(preset.Clips)
	for i, state := range preset.States {
		if state.Kind == model.KindConduit || len(differing) == 0 {
			continue
		}
		at, held := slices.IndexFunc(preset.Clips, func(c model.Clip) bool { return c.Name == state.AnimationName }), differing
		if at < 0 {
			at, count = count, count+1
			edits = append(edits, AddStateClip(preset, nil, i, model.Clip{Length: defaultCurveDuration}))
		} else {
			own := xslices.Map(preset.Clips[at].Tracks, propertyOf)
			held = without(differing, func(p property) bool { return slices.Contains(own, p) })
		}
		for _, p := range held {
			designed := RestLook(preset.Widget, p.part)
			edits = append(edits,
				AnimateInClip(model.Path("Clips").Index(at), Motion{Part: p.part, Target: p.target, From: designed, To: designed}))
		}
	}
	return Batch("", edits...)
}

// besideClips returns a preset with a definition's own clips before the preset's. A clip of the preset is renamed if a different one of
// the definition or the widget has its name, so that no animation is overwritten or hidden.
func besideClips(preset *model.Definition, own []model.Clip, widget *model.Widget) *model.Definition {
	next, others := *preset, own
	next.Widget = nil // its clips keep their names
	next.Clips = without(preset.Clips, func(c model.Clip) bool { return reflect.DeepEqual(model.FindClip(own, c.Name), &c) })
	if widget != nil {
		others = slices.Concat(own, widget.Clips)
	}
	renamed := withFreeNames(&next, &model.Definition{Clips: others}, field.Clips)
	renamed.Widget, renamed.Clips = preset.Widget, slices.Concat(own, renamed.Clips)
	return renamed
}

// mergeByName returns the old items followed by the added ones, leaving out any old item that has the name of an added one.
func mergeByName[T any](old, added []T, name func(T) string) []T {
	return slices.Concat(without(old, func(item T) bool {
		return slices.ContainsFunc(added, func(other T) bool { return model.Same(name(item), name(other)) })
	}), added)
}
