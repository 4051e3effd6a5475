package app

import (
	"fmt"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/words"
	"wbpsm/panels/kit"
	"wbpsm/panels/welcome"
	"wbpsm/presets"
)

// ChoosePreset implements [details.Host].
func (w *Window) ChoosePreset() {
	w.pickPreset("Apply a preset, in place of the states and transitions", "", w.applyPreset)
}

// pickPreset lists the presets, with the one named current highlighted.
func (w *Window) pickPreset(prompt, current string, choose func(name string)) {
	w.showPicker(kit.PickerOf(prompt, presets.All(), func(p presets.Preset) kit.Option {
		return kit.Option{Text: p.Name, Detail: p.Summary, Current: model.Same(current, p.Name), Choose: func() { choose(p.Name) }}
	}))
}

func (w *Window) applyPreset(name string) {
	doc := w.current
	widget, _ := doc.Bundle.Root.Mock()
	keepsWidget := !edit.UsesPresetWidget(doc.Definition())
	preset, err := presets.Load(name)
	if err == nil {
		err = doc.Apply(edit.ApplyPreset(preset, widget))
	}
	if err != nil {
		w.Fail("The preset cannot be applied", err)
		return
	}
	if missing := edit.MissingParts(preset, widget); keepsWidget && len(missing) > 0 {
		w.ask(name+" is applied, without some of its motion", fmt.Sprintf("Your widget is kept. It has no part named %s, so the "+
			"preset's tracks and bindings on those are left out. Undo brings back your own states.", words.Join(missing, " or ")))
	}
}

// templates returns the templates for a new machine: the presets, then a blank one.
func (w *Window) templates() []welcome.Preset {
	var templates []welcome.Preset
	add := func(name, title, summary string, def *model.Definition) {
		templates = append(templates,
			welcome.Preset{Name: name, Summary: summary, Definition: def, Choose: func() { w.create(title, def) }})
	}
	for _, preset := range presets.All() {
		if def, err := presets.Load(preset.Name); err == nil {
			add(preset.Name, preset.Name, preset.Summary, def)
		}
	}
	blank := edit.NewDefinition()
	blank.Widget = edit.NewWidget()
	add("Blank", "Untitled", "A plain widget, and no states yet", blank)
	return templates
}
