package sim

import (
	"fmt"
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

// Input is a button or a switch for something that a program listens to, other than requests, the pointer, keys and view models.
type Input struct {
	Label, Help string
	// On applies the input. Off reverses it, if it is a switch.
	On, Off model.Step
	// IsOn is nil unless the input is a switch.
	IsOn func(runtime.Machine) bool
}

// Step returns the step that gives the input to a machine. For a switch, it is the step that toggles it there.
func (i Input) Step(m runtime.Machine) model.Step {
	step := i.On
	if i.IsOn != nil && i.IsOn(m) {
		step = i.Off
	}
	step.Machine = AddressOf(m.InstanceName())
	return step
}

// Inputs returns the buttons and switches for all of a program's machines. A tag that a machine gives itself is not an input.
func Inputs(program *runtime.Program) []Input {
	list := inputList{seen: map[string]bool{}, machines: family.All(program.Bundle().Root)}
	for _, track := range family.Of(program.Bundle().Root) {
		list.ownedTags = track.OwnedTags()
		for _, m := range track {
			list.addBindings(m)
			list.addTransitionInputs(m)
			for _, state := range m.Effective {
				for _, name := range tester.StateEvents(state) {
					list.addEvent(name)
				}
			}
		}
	}
	list.addLayers(program.Widget())
	return list.inputs
}

type inputList struct {
	inputs   []Input
	seen     map[string]bool
	machines []*family.Machine
	// ownedTags belongs to the track whose inputs are being added.
	ownedTags []model.Tag
}

func (l *inputList) add(in Input) {
	if key := model.Fold(in.Help); !l.seen[key] && !model.IsNone(in.Label) {
		l.seen[key] = true
		l.inputs = append(l.inputs, in)
	}
}

func (l *inputList) addBindings(m *family.Machine) {
	if m.FollowsFocus() {
		l.add(Input{"Focus", "Give the widget focus, or take it away.",
			model.Step{Focus: new(true)}, model.Step{Focus: new(false)}, runtime.Machine.Focused})
	}
	for _, step := range tester.BindingSteps(m) {
		label := string(step.GameplayEvent)
		switch {
		case step.Activate != nil:
			label = ifElse(*step.Activate, "Activate", "Deactivate")
		case step.Input != "":
			step.Input = model.Asset(step.Input.Name())
			label = string(step.Input) + ifElse(step.TriggerEvent == model.InputTriggered, "", " "+step.TriggerEvent.String())
		}
		l.add(Input{Label: label, Help: tester.Sentence(&step) + ".", On: step})
	}
	for _, mapping := range m.TagPropertyMap {
		l.addTag(mapping.Tag)
	}
}

func (l *inputList) addTransitionInputs(m *family.Machine) {
	for _, t := range m.Transitions {
		if t.Trigger == model.TriggerOnEvent {
			l.addEvent(t.EventName)
		}
		if name := t.ConditionFunctionName; !model.IsNone(name) {
			l.add(Input{string(name) + "()", fmt.Sprintf("Switch what the condition function %s answers.", name),
				tester.FunctionStep(name, true), tester.FunctionStep(name, false),
				func(m runtime.Machine) bool { return m.Function(name) }})
		}
		for _, tag := range slices.Concat(t.RequiredTags, t.BlockedTags) {
			l.addTag(tag)
		}
	}
}

func (l *inputList) addLayers(widget *model.Widget) {
	if widget == nil {
		return
	}
	for _, layer := range widget.ClipLayers {
		help := fmt.Sprintf("Link the clip layer %s, or unlink it. Its clips play from the next entry on.", layer.Name)
		l.add(Input{"Layer " + string(layer.Name), help, model.Step{LinkLayer: layer.Name}, model.Step{UnlinkLayer: layer.Name},
			func(m runtime.Machine) bool { return m.HasLayer(layer.Name) }})
	}
}

func (l *inputList) addEvent(name model.EventName) {
	l.add(Input{Label: string(name), Help: fmt.Sprintf("Send the event %s.", name), On: model.Step{Event: name}})
}

func (l *inputList) addTag(tag model.Tag) {
	if slices.ContainsFunc(l.ownedTags, func(owned model.Tag) bool { return owned.Matches(tag) }) {
		return
	}
	// A large machine has the same tag on hundreds of transitions.
	if label := "#" + string(tag); !model.IsNone(tag) && !l.seen[model.Fold(label)] {
		l.seen[model.Fold(label)] = true
		l.add(Input{label, l.tagHelp(tag),
			model.Step{AddTag: tag}, model.Step{RemoveTag: tag}, func(m runtime.Machine) bool { return m.HasTag(tag) }})
	}
}

// tagHelp says what a tag's switch does, and what the machines use the tag for.
func (l *inputList) tagHelp(tag model.Tag) string {
	isTag := func(other model.Tag) bool { return model.Same(other, tag) }
	blocked := 0
	for _, m := range l.machines {
		blocked += xslices.Count(m.Transitions, func(t *model.Transition) bool { return slices.ContainsFunc(t.BlockedTags, isTag) })
	}
	help := fmt.Sprintf("Add the tag %s, or remove it.", tag)
	if blocked > 0 {
		help += fmt.Sprintf(" It blocks %s.", words.Count(blocked, "transition"))
	}
	return help
}
