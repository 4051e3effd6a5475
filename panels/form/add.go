package form

import (
	"reflect"
	"slices"
	"strings"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/family"
	"wbpsm/model/field"
	"wbpsm/model/words"
	"wbpsm/panels/kit"
)

func (f *Form) appendButton(r *row, at rowSpec, slot field.Slot) *kit.Button {
	noun := slot.Field.Item
	if at.item != nil {
		noun = slot.Type.Names.String()
	}
	button := kit.NewLink("+ Add "+noun, palette.Accent, func() { f.appendBlank(r, at) })
	switch slot.Type.Elem {
	case field.For[model.Rule]():
		button.OnTap = func() { f.rulePicker(r, at).ShowBelow(button) }
	case field.For[model.Action]():
		button.OnTap = func() { f.pickAction(r, at, button) }
	case field.For[model.CurveBinding]():
		button.OnTap = func() { f.bindingPicker(r, at).ShowBelow(button) }
	}
	r.add = button
	return button
}

// appendBlank appends an item with default values to a list or a map, and gives it the keyboard.
func (f *Form) appendBlank(r *row, at rowSpec) {
	f.appendItem(r, at, f.editEach(at.path, edit.Append), f.beginEditing)
}

// appendItem applies an edit that appends to a list or a map. It then reveals the new item, and calls begin with its path.
func (f *Form) appendItem(r *row, at rowSpec, change edit.Edit, begin func(model.Path)) {
	count := f.value(r).Len()
	f.apply(r, change)
	if f.value(r).Len() == count {
		return
	}
	added := at.path.Index(count)
	if f.slot(r.path).Type.Indirect().Kind == field.Map {
		f.pages[at.path], added = count/pageSize, at.path.Key(f.value(r).Index(count).Field(0).String())
	}
	f.Reveal(added)
	begin(added)
}

// rulePicker asks what a new rule reads, so that the rule is valid from the start.
func (f *Form) rulePicker(r *row, at rowSpec) *kit.Picker {
	add := func(rule model.Rule) {
		item := at.path.Index(f.value(r).Len())
		change := f.editEach(at.path, func(list model.Path) edit.Edit { return edit.Push(list, rule) })
		declared := slices.ContainsFunc(f.focus.Keys(), func(key family.Key) bool { return model.Same(key.Name, rule.Key) })
		if rule.Source.ReadsKey() && !declared {
			change = edit.Batch(change.Name, change, edit.Declare(item.Field("Key"), field.Keys, string(rule.Key)))
		}
		f.appendItem(r, at, change, f.beginTypingWithin)
	}
	picker := &kit.Picker{Prompt: "Search, or name a new key", Noun: "key", NewOptions: func(name string) (options []kit.Option) {
		for _, t := range []model.KeyType{model.TypeBool, model.TypeInt, model.TypeFloat, model.TypeName, model.TypeString} {
			rule, _ := edit.RuleOn(model.KeyName(name), t)
			detail := strings.ToLower(t.String())
			options = append(options, kit.Option{Text: "New key “" + name + "”", Detail: detail, Choose: func() { add(rule) }})
		}
		return options
	}}
	for _, rule := range f.focus.StartingRules() {
		option := kit.Option{Text: choiceLabel(reflect.ValueOf(rule.Source)), Choose: func() { add(rule) }}
		if rule.Source.ReadsKey() {
			option.Text, option.Detail = string(rule.Key), strings.ToLower(rule.Source.Type().String())
		}
		picker.Add(option)
	}
	return picker
}

// bindingPicker asks which curve a new binding plays: a new one, one of this file's, or one of an atlas that it uses.
func (f *Form) bindingPicker(r *row, at rowSpec) *kit.Picker {
	add := func(atlas model.Reference, curve model.CurveName) func() {
		binding := model.NewCurveBinding()
		binding.Atlas, binding.Curve = atlas, curve
		return func() {
			f.appendItem(r, at, f.editEach(at.path, func(list model.Path) edit.Edit { return edit.Push(list, binding) }), f.beginEditing)
		}
	}
	picker := &kit.Picker{Prompt: "The curve to play", Footer: kit.Option{Text: "From another atlas…", Choose: add("", "")}}
	if f.focus.Definition() != nil && len(f.peers) == 0 {
		picker.Add(kit.Option{Text: "Animate a property…", Detail: "in its clip", Choose: func() { f.host.OpenMotion(true) }})
	}
	for _, curve := range f.focus.Curves() {
		picker.Add(kit.Option{Text: string(curve.Name), Detail: words.FileTitle(string(curve.Atlas)), Choose: add(curve.Atlas, curve.Name)})
	}
	return picker
}
