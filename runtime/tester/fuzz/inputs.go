package fuzz

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/field"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

// Kind is a kind of input.
type Kind uint8

// The kinds of input. Force and LifeCycle bypass the transitions, so the states that they reach do not count as covered.
const (
	Pointer Kind = iota
	Focus
	Request
	Event
	Binding // an input action or a gameplay event
	Activation
	Write // a key, a view model's field or a function's answer
	Tag
	Wait
	Queue
	Back
	Look // a hold, a layer, a viewport or the game's speed
	Force
	LifeCycle // a snapshot, a stop or a recycling

	kindCount
)

// InputSet lists every input that can affect a program, each once. Its numbers lie at and around the constants of the
// rules, and its waits at and around the deadlines. The steps are shared, and must not be changed.
type InputSet struct {
	Steps [kindCount][]*model.Step

	// byState holds the inputs that matter most in each state.
	byState map[stateKey]*stateInputs
	// bySentence holds each step under its sentence, to avoid duplicates.
	bySentence map[string]*model.Step
}

// stateKey identifies a state on a track. The name has the same case as in the definition, and "" means any state.
type stateKey struct {
	Track      model.TrackName
	Definition *model.Definition
	State      model.StateName
}

// stateInputs holds the inputs that a state's transitions, timers and handlers wait for.
type stateInputs struct {
	steps []*model.Step
	// pairs holds two steps for each transition with rules on keys: a write that makes the rules pass, then the trigger.
	pairs [][2]*model.Step
	// hasChild is set if the state runs a child machine.
	hasChild bool
}

// ListInputs returns the inputs of a program.
func ListInputs(program *runtime.Program) *InputSet {
	set := &InputSet{byState: map[stateKey]*stateInputs{}, bySentence: map[string]*model.Step{}}
	root := program.Bundle().Root
	for _, wait := range []model.Seconds{0.016, 0.05, 0.1, 0.25, 0.5, 1, 3} {
		set.add(Wait, model.Step{Wait: &wait})
	}
	for event := range model.PointerUp + 1 {
		set.add(Pointer, model.Step{Pointer: &event})
	}
	for _, on := range []bool{true, false} {
		set.add(Focus, model.Step{Focus: &on})
	}
	set.addLook(program.Widget())
	tracks := root.Tracks()
	for i, relatives := range family.Of(root) {
		t := trackBuilder{InputSet: set, name: tracks[i].Key, widget: program.Widget(), relatives: relatives}
		if program.IsGroup() {
			t.address = []model.Label{model.Label(t.name)}
		}
		t.addAll()
	}
	for _, step := range []model.Step{{SaveSnapshot: "Saved"}, {RestoreSnapshot: "Saved"}, {Recycle: true}, {Stop: true}} {
		set.add(LifeCycle, step)
	}
	return set
}

func (set *InputSet) add(kind Kind, step model.Step) *model.Step {
	key := model.Fold(tester.Sentence(&step))
	if set.bySentence[key] == nil {
		set.bySentence[key] = &step
		set.Steps[kind] = append(set.Steps[kind], &step)
	}
	return set.bySentence[key]
}

// ListScreenInputs is [ListInputs] with the inputs that reach nested machines through the outermost widget, if it has any,
// and with the game's speed, if it follows that.
func ListScreenInputs(program *runtime.Program) *InputSet {
	set, instances := ListInputs(program), runtime.New(program).Instances()
	if program.FollowsGameTime() {
		for _, speed := range []float64{0, 0.5, 1} {
			set.add(Look, model.Step{GameSpeed: &speed})
		}
	}
	if len(instances) == 0 {
		return set
	}
	for _, m := range instances {
		for event := range model.PointerUp + 1 {
			set.add(Pointer, model.Step{Pointer: &event, WidgetName: m.InstanceName()})
		}
		set.add(Focus, model.Step{Focus: new(true), WidgetName: m.InstanceName()})
	}
	for direction := range model.NavigatePrevious + 1 {
		set.add(Focus, model.Step{Navigate: &direction})
	}
	// The screen size affects where an arrow key moves the focus.
	for _, size := range []model.Vector{{1920, 1080}, {1080, 1920}} {
		set.add(Look, model.Step{Viewport: &size})
	}
	return set
}

func (set *InputSet) addLook(widget *model.Widget) {
	set.add(Look, model.Step{Hold: new(model.Seconds(0.1))})
	if widget != nil {
		for _, layer := range widget.ClipLayers {
			set.add(Look, model.Step{LinkLayer: layer.Name})
			set.add(Look, model.Step{UnlinkLayer: layer.Name})
		}
	}
}

// trackBuilder adds the inputs of one track's machine and its child machines.
type trackBuilder struct {
	*InputSet
	name      model.TrackName
	address   []model.Label
	widget    *model.Widget
	relatives family.Family
	// tagStepsByKey holds, for each key that mirrors a tag, the steps that add and remove the tag.
	tagStepsByKey map[model.KeyName][]*model.Step
}

func (t *trackBuilder) addAll() {
	t.addWrites()
	// A child machine gets an address for each state that hosts it. To keep the list short, its own children use only the first.
	addresses := map[*model.File][][]model.Label{t.relatives[0].File: {t.address}}
	for _, m := range t.relatives {
		for _, state := range m.Effective {
			if _, child := state.Child(); child != nil {
				address := slices.Concat(addresses[m.File][0], []model.Label{model.Label(state.StateName)})
				addresses[child] = append(addresses[child], address)
			}
		}
	}
	for _, m := range t.relatives {
		t.addBindings(m)
		t.addStates(m)
		for _, address := range addresses[m.File] {
			t.addRequests(m, address)
		}
		for _, transition := range m.Transitions {
			t.addTransition(m, transition, addresses[m.File])
		}
	}
}

func (t *trackBuilder) inputsAt(m *family.Machine, name model.StateName) *stateInputs {
	at := stateKey{Track: t.name, Definition: m.Definition}
	if index := m.Index(name); index >= 0 {
		at.State = m.States[index].StateName
	}
	if t.byState[at] == nil {
		t.byState[at] = &stateInputs{}
	}
	return t.byState[at]
}

func (s *stateInputs) add(steps ...*model.Step) { s.steps = append(s.steps, steps...) }

func (t *trackBuilder) addRequests(m *family.Machine, address []model.Label) {
	t.add(Back, model.Step{GoBack: true, Machine: address})
	highest := 0
	for _, state := range m.Effective {
		highest = max(highest, state.InterruptPriority)
	}
	for _, state := range m.Effective {
		t.add(Request, model.Step{TargetState: state.StateName, Machine: address})
		t.add(Queue, model.Step{Queue: state.StateName, Machine: address})
		for _, priority := range []int{0, max(highest-1, 0), highest} {
			t.add(Force, model.Step{TargetState: state.StateName, Force: true, CallerPriority: priority, Machine: address})
		}
	}
}

func (t *trackBuilder) addBindings(m *family.Machine) {
	for _, step := range tester.BindingSteps(m) {
		if step.Activate != nil {
			t.add(Activation, step)
		} else {
			t.add(Binding, step)
		}
	}
	for _, b := range m.PointerBindings {
		for _, part := range t.matchingParts(b.WidgetName) {
			t.add(Pointer, model.Step{Pointer: &b.Event, WidgetName: part})
		}
	}
	for _, mapping := range m.TagPropertyMap {
		key := model.Fold(mapping.Key)
		t.tagStepsByKey[key] = append(t.tagStepsByKey[key], t.tagSteps(mapping.Tag)...)
	}
	field.EachName(m.Definition, field.Events, func(use field.Use) { t.add(Event, model.Step{Event: model.EventName(use.Name)}) })
}

// matchingParts returns the parts that a binding's widget name selects. The name may be "#Tag".
func (t *trackBuilder) matchingParts(name model.PartName) []model.PartName {
	if _, byTag := name.Tag(); !byTag {
		return []model.PartName{name}
	}
	parts := slices.Collect(t.widget.Parts())
	return xslices.Map(t.widget.Select(name), func(index int) model.PartName { return parts[index].Name })
}

func (t *trackBuilder) tagSteps(tag model.Tag) []*model.Step {
	if model.IsNone(tag) {
		return nil
	}
	return []*model.Step{
		t.add(Tag, model.Step{AddTag: tag, Machine: t.address}), t.add(Tag, model.Step{RemoveTag: tag, Machine: t.address}),
	}
}

func (t *trackBuilder) addStates(m *family.Machine) {
	for _, state := range m.Effective {
		here := t.inputsAt(m, state.StateName)
		child, _ := state.Child()
		here.hasChild = child != nil
		if state.HasTimer() {
			here.add(t.waitsAround(state.AutoTransitionDelay)...)
		}
		if length, plays := state.Length(t.widget); plays {
			here.add(t.waitsAround(timeTo(state, length))...)
		}
		for _, notify := range state.Notifies {
			here.add(t.waitsAround(timeTo(state, notify.Time))...)
		}
		for _, window := range state.TagWindows {
			here.add(slices.Concat(t.waitsAround(timeTo(state, window.Start)), t.waitsAround(timeTo(state, window.End)))...)
		}
		for _, name := range tester.StateEvents(state) {
			here.add(t.add(Event, model.Step{Event: name}))
		}
	}
}

func (t *trackBuilder) addTransition(m *family.Machine, transition *model.Transition, addresses [][]model.Label) {
	here := t.inputsAt(m, transition.FromState)
	first := len(here.steps)
	switch {
	case transition.Trigger == model.TriggerManual:
		for _, address := range addresses {
			request := t.add(Request, model.Step{TargetState: m.States[m.Index(transition.ToState)].StateName, Machine: address})
			here.add(request, request) // twice, so that it is drawn about as often as the three waits around a deadline
		}
	case transition.Trigger == model.TriggerOnEvent && !model.IsNone(transition.EventName):
		event := t.add(Event, model.Step{Event: transition.EventName})
		here.add(event, event)
	case transition.Trigger == model.TriggerTimed:
		here.add(t.waitsAround(transition.Delay)...)
	}
	if all := passingValues(transition); len(all) > 0 {
		open := t.add(Write, model.Step{Set: all, Machine: t.address})
		if len(here.steps) > first {
			here.pairs = append(here.pairs, [2]*model.Step{open, here.steps[first]})
		}
		here.add(open)
	}
	for _, rule := range transition.Rules {
		here.add(t.ruleInputs(m, transition.FromState, rule)...)
	}
	for _, tag := range slices.Concat(transition.RequiredTags, transition.BlockedTags) {
		here.add(t.tagSteps(tag)...)
	}
	if name := transition.ConditionFunctionName; !model.IsNone(name) {
		for _, answer := range []bool{true, false} {
			here.add(t.add(Write, tester.FunctionStep(name, answer)))
		}
	}
}
