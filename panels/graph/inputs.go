package graph

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/panels/command"
)

// requestWhen returns the switches that bind the selected state to the pointer and to focus. Any other binding is made in Details.
func (p *Panel) requestWhen() *cmd {
	menu := p.add(cmd{Name: "Request it when"}, p.stateThat(nil))
	add := func(name string, isOn func(*model.Definition, model.StateName) bool, flip func(*model.Definition, model.StateName) edit.Edit) {
		menu.Items = append(menu.Items, p.add(cmd{
			Name:    name,
			Checked: func() bool { return isOn(p.focus.Definition(), p.board.State().StateName) },
			Do: func() {
				p.board.Apply(edit.Batch("Change a binding", flip(p.focus.Definition(), p.board.State().StateName)))
			},
		}, p.stateThat(nil)))
	}
	for event, name := range []string{
		model.PointerEnter: "The pointer enters", model.PointerLeave: "The pointer leaves", model.PointerDown: "The pointer goes down", model.PointerUp: "The pointer comes up",
	} {
		find := func(def *model.Definition, state model.StateName) int {
			return slices.IndexFunc(def.PointerBindings, func(b model.PointerBinding) bool {
				return b.Event == model.PointerEvent(event) && model.Same(b.TargetState, state)
			})
		}
		add(name, func(def *model.Definition, state model.StateName) bool { return find(def, state) >= 0 },
			func(def *model.Definition, state model.StateName) edit.Edit {
				if at := find(def, state); at >= 0 {
					return edit.Remove("PointerBindings", at)
				}
				leaves := slices.ContainsFunc(def.PointerBindings, func(b model.PointerBinding) bool { return b.Event == model.PointerLeave })
				if model.PointerEvent(event) == model.PointerEnter && !leaves {
					p.Say("For the way back, select another state and request it when the pointer leaves.")
				}
				return edit.Push("PointerBindings", model.PointerBinding{Event: model.PointerEvent(event), Request: model.Request{TargetState: state}})
			})
	}
	focus := func(name string, path model.Path, target func(*model.Definition) model.StateName) {
		isOn := func(def *model.Definition, state model.StateName) bool {
			return def.FocusAware && model.Same(target(def), state)
		}
		add(name, isOn, func(def *model.Definition, state model.StateName) edit.Edit {
			if isOn(def, state) {
				otherStays := !model.IsNone(def.FocusGainedState) && !model.IsNone(def.FocusLostState)
				return edit.Batch("", edit.Set(path, model.StateName("")), edit.Set("bEnableFocusAwareTransitions", otherStays))
			}
			return edit.Batch("", edit.Set(path, state), edit.Set("bEnableFocusAwareTransitions", true))
		})
	}
	menu.Items = append(menu.Items, nil)
	focus("Focus is gained", "FocusGainedState", func(def *model.Definition) model.StateName { return def.FocusGainedState })
	focus("Focus is lost", "FocusLostState", func(def *model.Definition) model.StateName { return def.FocusLostState })
	return menu
}

func (h *header) offerInputs() { command.PopUp(h.panel.Commands.RequestWhen.Items, h.inputs) }
