package sim

import (
	"fmt"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/runtime"
)

// Input is something that a program listens to, beside requests, the pointer, keys and view models.
type Input struct {
	Label, Help string
	// Give makes the input; for a switch, it flips it.
	Give func(runtime.Machine)
	// IsOn is nil unless the input is a switch.
	IsOn func(runtime.Machine) bool
}

// Inputs returns a control for each thing that a program's machines listen to.
func Inputs(program *runtime.Program) []Input {
	var list inputList
	for _, m := range slices.Concat(family.Of(program.Bundle().Root)...) {
		list.addBindings(m)
		list.addGates(m)
		for _, state := range m.Effective {
			for _, name := range state.DeferredEvents {
				list.addEvent(name)
			}
			for _, handler := range state.InternalEvents {
				list.addEvent(handler.EventName)
			}
		}
	}
	list.addLook(program.Widget())
	return list.inputs
}

type inputList struct {
	inputs []Input
	seen   map[string]bool
}

func (l *inputList) add(label, help string, give func(runtime.Machine), isOn func(runtime.Machine) bool) {
	if l.seen == nil {
		l.seen = map[string]bool{}
	}
	if key := model.Fold(help); !l.seen[key] && !model.IsNone(label) {
		l.seen[key], l.inputs = true, append(l.inputs, Input{label, help, give, isOn})
	}
}

func (l *inputList) addBindings(m *family.Machine) {
	if m.FocusAware {
		l.add("Focus", "Give the widget focus, or take it away.", func(m runtime.Machine) { m.SetFocus(!m.Focused()) }, runtime.Machine.Focused)
	}
	if !model.IsNone(m.Activation.ActivatedState) || !model.IsNone(m.Activation.DeactivatedState) {
		l.add("Activate", "Activate the CommonUI widget.", func(m runtime.Machine) { m.Activate(true) }, nil)
		l.add("Deactivate", "Deactivate the CommonUI widget.", func(m runtime.Machine) { m.Activate(false) }, nil)
	}
	for _, b := range m.InputBindings {
		label := b.InputAction.Name()
		if b.TriggerEvent != model.InputTriggered {
			label += " " + b.TriggerEvent.String()
		}
		l.add(label, fmt.Sprintf("Fire the input action %s as %s.", b.InputAction.Name(), b.TriggerEvent),
			func(m runtime.Machine) { m.Input(b.InputAction, b.TriggerEvent) }, nil)
	}
	for _, b := range m.GasEventBindings {
		l.add(string(b.EventTag), fmt.Sprintf("Fire the gameplay event %s.", b.EventTag), func(m runtime.Machine) { m.GameplayEvent(b.EventTag) }, nil)
	}
	for _, mapping := range m.TagPropertyMap {
		l.addTag(mapping.Tag)
	}
}

func (l *inputList) addGates(m *family.Machine) {
	for _, t := range m.Transitions {
		if t.Trigger == model.TriggerOnEvent {
			l.addEvent(t.EventName)
		}
		if name := t.ConditionFunctionName; !model.IsNone(name) {
			answers := func(m runtime.Machine) bool { return m.Function(name) }
			l.add(string(name)+"()", fmt.Sprintf("Switch what the condition function %s answers.", name),
				func(m runtime.Machine) { m.SetFunction(name, !answers(m)) }, answers)
		}
		for _, tag := range slices.Concat(t.RequiredTags, t.BlockedTags) {
			l.addTag(tag)
		}
	}
}

// addLook offers what a game does to the look itself.
func (l *inputList) addLook(widget *model.Widget) {
	if widget == nil {
		return
	}
	for _, layer := range widget.ClipLayers {
		linked := func(m runtime.Machine) bool { return m.HasLayer(layer.Name) }
		help := fmt.Sprintf("Link the clip layer %s, or unlink it. Its clips play from the next entry on.", layer.Name)
		l.add("Layer "+string(layer.Name), help, func(m runtime.Machine) {
			if linked(m) {
				m.UnlinkLayer(layer.Name)
			} else {
				m.LinkLayer(layer.Name)
			}
		}, linked)
	}
	l.add("Hold", "Freeze the pose for 0.3 s, as a hit would, while the clocks run on.", func(m runtime.Machine) { m.Hold(300 * time.Millisecond) }, nil)
}

func (l *inputList) addEvent(name model.EventName) {
	l.add(string(name), fmt.Sprintf("Send the event %s.", name), func(m runtime.Machine) { m.Send(name) }, nil)
}

func (l *inputList) addTag(tag model.Tag) {
	if model.IsNone(tag) {
		return
	}
	held := func(m runtime.Machine) bool { return m.HasTag(tag) }
	l.add("#"+string(tag), fmt.Sprintf("Add the tag %s, or take it back.", tag), func(m runtime.Machine) {
		if held(m) {
			m.RemoveTag(tag)
		} else {
			m.AddTag(tag)
		}
	}, held)
}
