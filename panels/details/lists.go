package details

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/words"
	"wbpsm/panels/form"
	"wbpsm/runtime/sim"
)

// list is one of a definition's lists, as rows of a table.
type list struct {
	path model.Path
	// title is the list's heading on a page with several lists.
	title   string
	columns []column
}

// column shows an editable field of each item, or a description of the item.
type column struct {
	field  string
	title  string
	weight float32
	// muted shows the description in grey.
	muted    bool
	describe func(def *model.Definition, item reflect.Value) string
	// isUnused, if set, reports whether the field plays no part in what an item does. Its cell is then empty.
	isUnused func(item reflect.Value) bool
}

func length(doc model.Document, list model.Path) int {
	slot, _ := field.Get(doc, list)
	return slot.Value.Len()
}

// text returns an item's text in the column, and whether to show it in grey.
func (c column) text(def *model.Definition, item reflect.Value) (text string, muted bool) {
	if c.describe != nil {
		return c.describe(def, item), c.muted
	}
	fld := field.Of(item).Field(c.field)
	if !fld.Applies(item) || c.isUnused != nil && c.isUnused(item) {
		return "", true
	}
	return form.CellText(fld, item)
}

// describer adapts a function that describes one type of item to [column].
func describer[T any](describe func(*model.Definition, *T) string) func(*model.Definition, reflect.Value) string {
	return func(def *model.Definition, item reflect.Value) string {
		return describe(def, item.Addr().Interface().(*T))
	}
}

func states() list {
	return list{path: "States", columns: []column{
		{field: "StateName", title: "State", weight: 4},
		{field: "AnimationName", title: "Clip", weight: 4},
		{field: "PlayMode", title: "Play mode", weight: 2.6},
		{field: "PlaybackRate", title: "Rate", weight: 1.4},
		{field: "InterruptPriority", title: "Priority", weight: 1.8},
		{title: "Also", weight: 6, muted: true, describe: describer(describeExtras)},
	}}
}

// describeExtras describes the settings of a state that have no column of their own.
func describeExtras(def *model.Definition, s *model.State) string {
	var phrases []string
	add := func(has bool, text string) {
		if has {
			phrases = append(phrases, text)
		}
	}
	add(model.Same(def.InitialState, s.StateName), "initial")
	add(s.FinalState, "final")
	add(s.Kind == model.KindConduit, "conduit")
	add(!model.IsNone(s.StateClass), "as "+words.FileTitle(string(s.StateClass)))
	add(!model.IsNone(s.SubMachineDefinition), "runs "+words.FileTitle(string(s.SubMachineDefinition)))
	add(len(s.CurveAtlasBindings) > 0, words.Count(len(s.CurveAtlasBindings), "curve"))
	add(s.HasTimer(), fmt.Sprintf("to %s after %s", s.AutoTransitionState, words.Seconds(s.AutoTransitionDelay)))
	add(!model.IsNone(s.EntryFunctionName), "calls "+string(s.EntryFunctionName))
	add(len(s.OnEnter)+len(s.OnExit) > 0, words.Count(len(s.OnEnter)+len(s.OnExit), "action"))
	add(len(s.StateTags) > 0, words.Join(s.StateTags, " · "))
	return strings.Join(phrases, " · ")
}

func transitions() list {
	return list{path: "Transitions", columns: []column{
		{field: "FromState", title: "From", weight: 3.2},
		{field: "ToState", title: "To", weight: 3.2},
		{field: "Trigger", title: "Trigger", weight: 3.4, describe: describer(describeTrigger)},
		{title: "Only if", weight: 7.5, describe: describer(describeConditions)},
		{field: "BlendTime", title: "Blend", weight: 1.9},
	}}
}

func describeTrigger(_ *model.Definition, t *model.Transition) string { return form.Trigger(t) }

func describeConditions(_ *model.Definition, t *model.Transition) string {
	return words.JoinNonEmpty("; ", append([]string{sim.DescribeRules(t)}, words.OtherConditions(t)...)...)
}

func bindings() []list {
	columns := func(first, second column) []column {
		first.weight, second.weight = 5, 4
		return []column{first, second, fieldColumn("TargetState", "Target state", 4), fieldColumn("bForce", "Forced", 2),
			fieldColumn("CallerPriority", "Priority", 2)}
	}
	blank := column{describe: func(*model.Definition, reflect.Value) string { return "" }}
	action := column{field: "InputAction", title: "Action", describe: describer(func(_ *model.Definition, b *model.InputBinding) string {
		return cmp.Or(b.InputAction.Name(), model.None)
	})}
	return []list{
		{"PointerBindings", "Pointer", pointerColumns()},
		{"InputBindings", "Input actions", columns(action, column{field: "TriggerEvent", title: "Trigger event"})},
		{"GasEventBindings", "Gameplay events", columns(column{field: "EventTag", title: "Tag"}, blank)},
	}
}

// pointerColumns shows the key that a pointer binding writes, the state that it requests, or both.
func pointerColumns() []column {
	binding := func(item reflect.Value) *model.PointerBinding { return item.Addr().Interface().(*model.PointerBinding) }
	writesNoKey := func(item reflect.Value) bool { return model.IsNone(binding(item).Key) }
	onlyWritesKey := func(item reflect.Value) bool { return !writesNoKey(item) && model.IsNone(binding(item).TargetState) }
	return []column{
		fieldColumn("Event", "Event", 2), fieldColumn("WidgetName", "Part", 3),
		{field: "Key", title: "Set key", weight: 4, isUnused: writesNoKey},
		{field: "Value", title: "To", weight: 3, isUnused: writesNoKey},
		{field: "TargetState", title: "Target state", weight: 4, isUnused: onlyWritesKey},
		{field: "bForce", title: "Forced", weight: 2, isUnused: onlyWritesKey},
		fieldColumn("CallerPriority", "Priority", 2.2),
	}
}

func fieldColumn(name, title string, weight float32) column {
	return column{field: name, title: title, weight: weight}
}

const keyList model.Path = "Blackboard"

func blackboard() []list {
	return []list{
		{keyList, "Keys", []column{fieldColumn("Key", "Key", 1), fieldColumn("Type", "Type", 1), fieldColumn("Default", "Default", 2)}},
		{"ViewModelBindings", "Kept equal to view models", []column{
			fieldColumn("BlackboardKey", "Key", 1), fieldColumn("WidgetViewModelProperty", "View model", 1),
			fieldColumn("ViewModelField", "Field", 0.8), fieldColumn("Direction", "Direction", 1.2),
		}},
		{"TagPropertyMap", "Tags as keys", []column{fieldColumn("Key", "Key", 1), fieldColumn("Tag", "Tag", 3)}},
	}
}
