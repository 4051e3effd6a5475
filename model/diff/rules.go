package diff

import (
	"fmt"
	"reflect"
	"strings"

	"wbpsm/model"
	"wbpsm/model/field"
)

// listRule says how the items of one type of list are told apart, and when their order decides anything.
type listRule struct {
	// identity holds sets of fields by which an item is known, the strictest first. Two sides cannot both add an item
	// with the first.
	identity [][]string
	// rivals returns the contests that an item takes part in. Order counts among the items of one contest.
	rivals func(p *plan, item *spot) []string
	// script is set where an item is known only by what stands around it, and may repeat.
	script bool
	// channels is set where an item is known by its index, and one that is missing is empty.
	channels bool
	// whole is set for a list that is one value.
	whole bool
	// sortedBy names a number by which the items stay sorted, if they were.
	sortedBy string
}

func ruleFor(list *field.Type) listRule {
	if list.Kind == field.Map {
		return listRule{}
	}
	known := func(rivals func(*plan, *spot) []string, identity ...string) listRule {
		rule := listRule{rivals: rivals}
		for _, fields := range identity {
			rule.identity = append(rule.identity, strings.Fields(fields))
		}
		return rule
	}
	switch reflect.Zero(list.Elem.Go).Interface().(type) {
	case *model.Transition:
		return known(transitionRivals, "FromState ToState Trigger EventName", "FromState ToState")
	case model.Rule:
		return known(nil, "Source Key Comparison", "Source Key")
	case model.Action, model.Step:
		return listRule{script: true, rivals: alikeIn()}
	case model.FloatCurve:
		return listRule{channels: true}
	case model.Label:
		return listRule{whole: true}
	case model.Key:
		return listRule{identity: [][]string{{"Time"}}, rivals: alikeIn("Time"), sortedBy: "Time"}
	case model.CurveBinding, model.ClipTrack:
		return known(writerRivals, "WidgetName Target")
	case model.InputBinding:
		return known(inputRivals, "InputAction TriggerEvent TargetState", "InputAction TriggerEvent")
	case model.GasEventBinding:
		return known(tagRivals, "EventTag TargetState", "EventTag")
	case model.PointerBinding:
		return known(alikeIn("Event"), "Event WidgetName TargetState", "Event WidgetName")
	case model.ViewModelBinding:
		return known(syncRivals, "WidgetViewModelProperty ViewModelField BlackboardKey")
	case model.TagProperty:
		return known(alikeIn("Key"), "Key")
	case model.InternalEvent:
		return known(alikeIn("EventName"), "EventName")
	case model.Notify:
		return known(alikeIn("Time"), "Time Kind Tag", "Kind Tag")
	case model.TagWindow:
		return known(alikeIn("Start"), "Start End Tags", "Tags EffectTag")
	case model.EffectBank:
		return known(alikeIn("Priority"), "Name")
	case model.EffectRow:
		return known(alikeIn("EffectTag"), "EffectTag")
	case model.ContextKey:
		return known(nil, "Key")
	case model.Section:
		return known(alikeIn("Frame"), "Frame TrackName DefinitionFilter", "TargetState TrackName")
	case model.TimelineClip:
		return known(slotRivals, "Id AnimationName StartFrame", "Id AnimationName", "Id")
	case *model.Part, model.Track, model.StateTrack, model.TimelineTrack:
		return known(alikeIn(), "Name")
	case model.GroupBox:
		return known(nil, "Title X Y", "Title")
	case model.Note:
		return known(nil, "Text X Y", "Text")
	}
	if f := declaring(list.Elem); f != nil {
		return known(nil, f.Name)
	}
	return listRule{}
}

// printFields returns the fingerprint of some fields of an object.
func printFields(item *spot, names ...string) string {
	var text strings.Builder
	for _, name := range names {
		text.WriteString(printField(item.typ.Indirect().Field(name), item.object()))
		text.WriteByte(',')
	}
	return text.String()
}

// alikeIn makes rivals of the items that agree in some fields; with none, of all items.
func alikeIn(names ...string) func(*plan, *spot) []string {
	return func(_ *plan, item *spot) []string { return []string{printFields(item, names...)} }
}

// transitionRivals follows the engine: the file's order only breaks a tie among the edges that one occasion tries.
func transitionRivals(p *plan, item *spot) []string {
	t := item.value.Interface().(*model.Transition)
	from := model.Fold(t.FromState)
	occasion := t.Trigger.String()
	switch {
	case p.conduits[from]:
		occasion = ""
	case t.Trigger == model.TriggerManual:
		occasion += printFields(item, "ToState")
	case t.Trigger == model.TriggerOnEvent:
		occasion += printFields(item, "EventName")
	case t.Trigger == model.TriggerTimed:
		occasion = model.TriggerCondition.String()
	}
	contests := []string{printFields(item, "FromState", "Priority") + occasion}
	if p.timers[[2]model.StateName{from, model.Fold(t.ToState)}] {
		// A state's timer borrows the blend of the first edge with its ends.
		contests = append(contests, printFields(item, "FromState", "ToState"))
	}
	return contests
}

// noteStates keeps what the states of one version say about the order of transitions.
func (p *plan) noteStates(def *model.Definition) {
	for _, state := range def.States {
		if state.Kind == model.KindConduit {
			p.conduits[model.Fold(state.StateName)] = true
		}
		if state.HasTimer() {
			p.timers[[2]model.StateName{model.Fold(state.StateName), model.Fold(state.AutoTransitionState)}] = true
		}
	}
}

// writerRivals: the later of two that write one property wins. The root and a tag may be any of the named parts.
func writerRivals(_ *plan, item *spot) []string {
	partOf := func(s *spot) model.PartName { return model.PartName(s.object().FieldByName("WidgetName").String()) }
	target := printFields(item, "Target")
	for _, other := range item.up.items() {
		if _, byTag := partOf(other).Tag(); byTag && printFields(other, "Target") == target {
			return []string{target}
		}
	}
	return []string{target + string(model.Fold(partOf(item)))}
}

func inputRivals(_ *plan, item *spot) []string {
	binding := item.value.Interface().(model.InputBinding)
	return []string{fmt.Sprint(model.Fold(binding.InputAction.Name()), " ", binding.TriggerEvent)}
}

// tagRivals: an event matches the bindings of its own tag and of the tags above it.
func tagRivals(_ *plan, item *spot) (contests []string) {
	tag := item.value.Interface().(model.GasEventBinding).EventTag
	for _, other := range item.up.value.Interface().([]model.GasEventBinding) {
		if other.EventTag.Matches(tag) {
			contests = append(contests, string(model.Fold(other.EventTag)))
		}
	}
	return contests
}

func syncRivals(_ *plan, item *spot) []string {
	return []string{printFields(item, "BlackboardKey"), printFields(item, "WidgetViewModelProperty", "ViewModelField")}
}

// slotRivals: the slots are stacked in the order that they are first named.
func slotRivals(_ *plan, item *spot) []string {
	clips := item.up.value.Interface().([]model.TimelineClip)
	for _, clip := range clips {
		if !model.Same(clip.Slot, clips[0].Slot) {
			return []string{""}
		}
	}
	return nil
}
