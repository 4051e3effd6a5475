package form

import (
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/family"
	"wbpsm/model/field"
	"wbpsm/panels/kit"
	"wbpsm/panels/session"
)

// rulePicker asks what a new rule reads, so that it is sound from the start.
func (f *Form) rulePicker(r *row, at place) *kit.Picker {
	add := func(rule model.Rule) {
		item := at.path.Index(f.value(r).Len())
		change := f.each(item, func(item model.Path) edit.Edit {
			return edit.Batch("Add rule", edit.Append(item.Parent()), edit.Set(item, rule))
		})
		if rule.Source.ReadsKey() && !slices.ContainsFunc(f.focus.Keys(), func(key family.Key) bool { return model.Same(key.Name, rule.Key) }) {
			change = edit.Batch(change.Name, change, edit.Declare(item.Field("Key"), field.Keys, string(rule.Key)))
		}
		f.addItem(r, at, change)
	}
	picker := &kit.Picker{Prompt: "Search, or name a new key", Noun: "key", NewOptions: func(name string) (options []kit.Option) {
		for _, t := range []model.KeyType{model.TypeBool, model.TypeInt, model.TypeFloat, model.TypeName, model.TypeString} {
			rule, _ := session.RuleOn(model.KeyName(name), t)
			options = append(options, kit.Option{Text: "New key “" + name + "”", Detail: strings.ToLower(t.String()), Choose: func() { add(rule) }})
		}
		return options
	}}
	for _, rule := range f.focus.StartingRules() {
		option := kit.Option{Text: choiceWords(rule.Source.String()), Choose: func() { add(rule) }}
		if rule.Source.ReadsKey() {
			option.Text, option.Detail = string(rule.Key), strings.ToLower(rule.Source.Type().String())
		}
		picker.Options = append(picker.Options, option)
	}
	return picker
}
