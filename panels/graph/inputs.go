package graph

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/buttons"
	"wbpsm/model/edit"
	"wbpsm/model/field"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
)

// requestWhen returns the submenu that binds the selected state to inputs. The Details tab has a binding's other fields.
func (p *Panel) requestWhen() *cmd {
	return p.add(cmd{Name: "Request it when", Items: []*cmd{
		p.pointerToggle("The pointer enters", model.PointerEnter), p.pointerToggle("The pointer leaves", model.PointerLeave),
		p.pointerToggle("The pointer goes down", model.PointerDown), p.pointerToggle("The pointer comes up", model.PointerUp), nil,
		p.focusToggle("Focus is gained", "FocusGainedState"), p.focusToggle("Focus is lost", "FocusLostState"), nil,
		p.bindNamed("An input action fires…", field.Assets, "input action", func(name string, request model.Request) edit.Edit {
			return edit.Push("InputBindings", model.InputBinding{InputAction: model.Asset(name), Request: request})
		}),
		p.bindNamed("A gameplay event fires…", field.Tags, "tag", func(name string, request model.Request) edit.Edit {
			return edit.Push("GasEventBindings", model.GasEventBinding{EventTag: model.Tag(name), Request: request})
		}),
	}}, p.hasState)
}

// pointerToggle returns a command that adds or removes the binding of a pointer event to the selected state. In a screen with
// buttons, it first asks for the part.
func (p *Panel) pointerToggle(name string, event model.PointerEvent) *cmd {
	return p.add(cmd{
		Name: name,
		Label: func() string {
			if p.board != nil && len(p.screenButtons()) > 0 {
				return name + "…"
			}
			return name
		},
		Checked: func() bool { return len(p.boundParts(event)) > 0 },
		Do: func() {
			bound, offered := p.boundParts(event), p.screenButtons()
			switch {
			case len(offered) > 0:
				p.showPicker(p.partPicker(name, event, offered), 280)
			case len(bound) > 0:
				p.togglePointer(event, bound[0])
			default:
				p.togglePointer(event, "")
			}
		},
	}, p.hasState)
}

// screenButtons returns the names of the widget's buttons, or nil if the widget is itself a button.
func (p *Panel) screenButtons() []model.PartName {
	tree := p.focus.Bundle.Root.PartTree()
	if buttons.IsOne(tree) {
		return nil
	}
	return xslices.Map(buttons.Find(tree), func(index int) model.PartName { return tree.Parts[index].Name })
}

// boundParts returns the parts on which a pointer event requests the selected state. An empty name stands for any part.
func (p *Panel) boundParts(event model.PointerEvent) (parts []model.PartName) {
	for _, b := range p.focus.Definition().PointerBindings {
		if b.Event == event && model.Same(b.TargetState, p.stateName()) {
			parts = append(parts, b.WidgetName)
		}
	}
	return parts
}

// partPicker offers some buttons, any other part on which the event already requests the selected state, and the whole widget.
func (p *Panel) partPicker(title string, event model.PointerEvent, offered []model.PartName) kit.Picker {
	picker, bound := kit.Picker{Prompt: title + ": which part?"}, p.boundParts(event)
	has := func(parts []model.PartName, part model.PartName) bool {
		return slices.ContainsFunc(parts, func(other model.PartName) bool { return model.Same(other, part) })
	}
	others := xslices.Filter(bound, func(part model.PartName) bool { return !model.IsNone(part) && !has(offered, part) })
	for _, part := range slices.Concat(offered, others, []model.PartName{""}) {
		option := kit.Option{Text: cmp.Or(string(part), "Anywhere"), Choose: func() { p.togglePointer(event, part) }}
		if has(bound, part) {
			option.Detail = "bound · choose to remove"
		}
		picker.Add(option)
	}
	return picker
}

// togglePointer makes a pointer event on a part request the selected state or, if it already does, stops that.
func (p *Panel) togglePointer(event model.PointerEvent, part model.PartName) {
	bindings, state := p.focus.Definition().PointerBindings, p.stateName()
	at := slices.IndexFunc(bindings, func(b model.PointerBinding) bool {
		return b.Event == event && model.Same(b.WidgetName, part) && model.Same(b.TargetState, state)
	})
	goesBack := func(b model.PointerBinding) bool {
		return b.Event == model.PointerLeave && !model.IsNone(b.TargetState)
	}
	change := edit.Push("PointerBindings", model.PointerBinding{Event: event, WidgetName: part, Request: model.Request{TargetState: state}})
	switch {
	case at >= 0 && model.IsNone(bindings[at].Key):
		change = edit.Remove("PointerBindings", at)
	case at >= 0: // the binding still has its key to write
		change = edit.Set(model.Path("PointerBindings").Index(at).Field("TargetState"), "")
	case event == model.PointerEnter && !slices.ContainsFunc(bindings, goesBack):
		p.ShowMessage("To go back, select another state and request it when the pointer leaves.")
	}
	p.board.Apply(edit.Batch("Change a binding", change))
}

// focusToggle returns a command that sets one of the definition's two focus states to the selected state, or clears it.
func (p *Panel) focusToggle(name string, path model.Path) *cmd {
	isOn := func() bool {
		target, _ := field.Get(p.focus.Document(), path)
		return p.focus.Definition().FocusAware && model.Same(target.Value.String(), string(p.stateName()))
	}
	return p.add(cmd{Name: name, Checked: isOn, Do: func() {
		state, enabled := p.stateName(), true
		if def := p.focus.Definition(); isOn() {
			// Focus transitions stay enabled if the other focus state is set.
			state, enabled = "", !model.IsNone(def.FocusGainedState) && !model.IsNone(def.FocusLostState)
		}
		p.board.Apply(edit.Batch("Change a binding", edit.Set(path, state), edit.Set("bEnableFocusAwareTransitions", enabled)))
	}}, p.hasState)
}

// bindNamed returns a command that asks for the name of an input, and binds that to the selected state.
func (p *Panel) bindNamed(name string, space field.Namespace, noun string, bind func(string, model.Request) edit.Edit) *cmd {
	return p.simple(name, nil, func() {
		board, request := p.board, model.Request{TargetState: p.stateName()}
		choose := func(input string) { board.Apply(edit.Batch("Add a binding", bind(input, request))) }
		picker := kit.Picker{Prompt: "Choose, or type a name", Noun: noun, New: choose}
		for _, known := range p.focus.Choices(space, field.Slot{Owner: reflect.ValueOf(request)}) {
			picker.Add(kit.Option{Text: known, Choose: func() { choose(known) }})
		}
		p.showPicker(picker, 280)
	}, p.hasState)
}

func inputsOf(def *model.Definition, state model.StateName) (inputs []string) {
	add := func(input string, target model.StateName) {
		if model.Same(target, state) && !slices.Contains(inputs, input) {
			inputs = append(inputs, input)
		}
	}
	for _, b := range def.PointerBindings {
		input := "pointer " + strings.ToLower(b.Event.String())
		if !model.IsNone(b.WidgetName) {
			input += " (" + string(b.WidgetName) + ")"
		}
		add(input, b.TargetState)
	}
	if def.FocusAware {
		add("focus", def.FocusGainedState)
		add("losing focus", def.FocusLostState)
	}
	for _, b := range def.InputBindings {
		add(model.Spell(b.InputAction.Name()), b.TargetState)
	}
	for _, b := range def.GasEventBindings {
		add(model.Spell(b.EventTag), b.TargetState)
	}
	return inputs
}
