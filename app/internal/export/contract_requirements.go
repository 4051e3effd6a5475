package export

import (
	"cmp"
	"fmt"
	"strings"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
)

// uses collects names in order of first use, each with the distinct places that use it.
type uses[N ~string] struct {
	names  []N
	places map[N][]string
	seen   map[[2]string]bool
}

func (u *uses[N]) add(name N, place string) {
	key := model.Fold(name)
	if u.places == nil {
		u.places, u.seen = map[N][]string{}, map[[2]string]bool{}
	}
	if key == "" || u.seen[[2]string{string(key), place}] {
		return
	}
	if u.places[key] == nil {
		u.names = append(u.names, name)
	}
	u.places[key] = append(u.places[key], place)
	u.seen[[2]string{string(key), place}] = true
}

func (u *uses[N]) placesOf(name N) string { return strings.Join(u.places[model.Fold(name)], "; ") }

func keysTable(machines family.Family, tree *model.PartTree) *table {
	var read, written uses[model.KeyName]
	defaults := map[model.KeyName]model.Value{}
	for _, m := range machines {
		for _, key := range m.Blackboard {
			defaults[model.Fold(key.Key)] = cmp.Or(defaults[model.Fold(key.Key)], key.Default)
		}
		for _, t := range m.Transitions {
			for _, rule := range t.Rules {
				if rule.Source.ReadsKey() {
					read.add(rule.Key, t.String())
				}
			}
		}
		for _, b := range m.ViewModelBindings {
			place := fmt.Sprintf("the view-model field %s.%s", b.WidgetViewModelProperty, b.ViewModelField)
			if b.Direction != model.BlackboardToViewModel {
				written.add(b.BlackboardKey, place)
			}
			if b.Direction != model.ViewModelToBlackboard {
				read.add(b.BlackboardKey, place)
			}
		}
		for _, b := range m.PointerBindings {
			written.add(b.Key, fmt.Sprintf("pointer %s on %s, as %s", b.Event, cmp.Or(b.WidgetName, "any part"), b.Value))
		}
		for _, property := range m.TagPropertyMap {
			written.add(property.Key, "the tag "+string(property.Tag))
		}
		for _, action := range m.Actions() {
			if action.Do.WritesKey() {
				written.add(action.Key, "the machine's actions")
			}
			if action.Value.Kind == model.KeyValue {
				read.add(model.KeyName(action.Value.Text), "the machine's actions")
			}
		}
	}
	eachBinding(tree, func(part model.PartName, b model.PropertyBinding) {
		read.add(b.Key, fmt.Sprintf("%s of %s", b.Target, part))
	})
	keys, typed := newTable("Key", "Type", "Starts at", "Written by", "Read by"), map[model.KeyName]bool{}
	for _, key := range machines.Keys() {
		start, _ := defaults[model.Fold(key.Name)].As(key.Type)
		keys.add(string(key.Name), key.Type.String(), start.String(), cmp.Or(written.placesOf(key.Name), "the game"),
			read.placesOf(key.Name))
		typed[model.Fold(key.Name)] = true
	}
	for _, name := range append(written.names, read.names...) {
		if !typed[model.Fold(name)] {
			keys.add(string(name), "not declared", "", cmp.Or(written.placesOf(name), "the game"), read.placesOf(name))
			typed[model.Fold(name)] = true
		}
	}
	return keys
}

func functionsTable(machines family.Family) *table {
	var called, queried uses[model.FunctionName]
	for _, m := range machines {
		for _, state := range m.Effective {
			called.add(state.EntryFunctionName, "on entering "+string(state.StateName))
			called.add(state.ExitFunctionName, "on leaving "+string(state.StateName))
		}
		for _, t := range m.Transitions {
			queried.add(t.ConditionFunctionName, "before "+t.String())
		}
		for _, action := range m.Actions() {
			if action.Do == model.DoCall && action.Value.Kind == model.TextValue {
				called.add(model.FunctionName(action.Value.Text), "by an action")
			}
		}
	}
	functions := newTable("Function", "Returns", "Called")
	for _, name := range called.names {
		functions.add(string(name), "nothing", called.placesOf(name))
	}
	for _, name := range queried.names {
		functions.add(string(name), "bool", queried.placesOf(name))
	}
	return functions
}

// clipsTable lists each machine's own clips, and then the clips that states expect of the widget, which may be nil.
func clipsTable(machines family.Family, widget *model.Widget) *table {
	clips := newTable("Clip", "Length", "Played by", "Belongs to", "Animates")
	var ofWidget uses[model.ClipName]
	for _, m := range machines {
		var own uses[model.ClipName]
		for _, state := range m.Effective {
			if model.FindClip(m.Clips, state.AnimationName) == nil {
				ofWidget.add(state.AnimationName, model.Spell(state.StateName))
			} else {
				own.add(state.AnimationName, model.Spell(state.StateName))
			}
		}
		for _, clip := range m.Clips {
			clips.add(model.Spell(clip.Name), words.Seconds(clip.Length), own.placesOf(clip.Name), "the machine", describeTracks(clip))
		}
	}
	for _, name := range ofWidget.names {
		length, tracks := "", ""
		if widget != nil {
			length = "missing"
			if clip := model.FindClip(widget.Clips, name); clip != nil {
				length, tracks = words.Seconds(clip.Length), describeTracks(*clip)
			}
		}
		clips.add(string(name), length, ofWidget.placesOf(name), "the widget", tracks)
	}
	return clips
}

func describeTracks(clip model.Clip) string {
	return strings.Join(xslices.Map(clip.Tracks, func(track model.ClipTrack) string {
		return track.Target.String() + " of " + describeAnimatedPart(track.WidgetName)
	}), "; ")
}

func describeAnimatedPart(name model.PartName) string {
	if model.IsNone(name) {
		return "the root"
	}
	return string(name)
}

func transitionTagsTable(machines family.Family) *table {
	tags := newTable("Tag", "Transition", "Notes")
	for _, m := range machines {
		for _, t := range m.Transitions {
			if !model.IsNone(t.TransitionTag) {
				tags.add(string(t.TransitionTag), t.String(), t.DesignerNotes)
			}
		}
	}
	return tags
}

func tagsTable(machines family.Family) *table {
	var queried uses[model.Tag]
	for _, m := range machines {
		for _, t := range m.Transitions {
			for _, tag := range t.RequiredTags {
				queried.add(tag, "needed by "+t.String())
			}
			for _, tag := range t.BlockedTags {
				queried.add(tag, "blocks "+t.String())
			}
		}
	}
	tags := newTable("Tag", "Use")
	for _, tag := range queried.names {
		tags.add(string(tag), queried.placesOf(tag))
	}
	return tags
}

func notifiesTable(machines family.Family) *table {
	notifies := newTable("Tag", "Is", "State", "At")
	for _, m := range machines {
		for _, state := range m.Effective {
			add := func(tag model.Tag, kind string, at model.Seconds) {
				if !model.IsNone(tag) {
					notifies.add(string(tag), kind, model.Spell(state.StateName), words.Seconds(at))
				}
			}
			for _, notify := range state.Notifies {
				if notify.Kind == model.NotifyEffect {
					add(notify.Tag, "an effect", notify.Time)
				} else {
					add(notify.Tag, "a gameplay event", notify.Time)
				}
			}
			for _, window := range state.TagWindows {
				add(window.EffectTag, "an effect", window.Start)
			}
		}
	}
	return notifies
}

func curvesTable(machines family.Family) *table {
	parts := newTable("Part", "Property", "Curve", "State")
	for _, m := range machines {
		// A curve is listed under the name of its exported file, which the Unreal asset will have too.
		files := map[*model.Curve]string{}
		for _, c := range listCurves(m.Curves, m.Effective) {
			files[c.Curve] = c.stem
		}
		for _, state := range m.Effective {
			for _, b := range state.CurveAtlasBindings {
				curve := cmp.Or(files[state.Curve(m.Definition, b)], model.Spell(b.Curve))
				parts.add(describeAnimatedPart(b.WidgetName), b.Target.String(), curve, model.Spell(state.StateName))
			}
		}
	}
	return parts
}
