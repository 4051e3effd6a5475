package generator

import (
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

type machine = runtime.Machine

// Input is one thing that a host does: a tick of some length, or else a call.
type Input struct {
	Tick time.Duration
	Call func(runtime.Machine)
	// Step is the equivalent step of a test, or nil.
	Step *model.Step
	// ForTracks is set for a tick, and if the step makes the call on each track in turn. A recycling undoes such an input.
	ForTracks bool
}

// Input returns an input for the machine.
func (g *Generator) Input() Input {
	if g.OneIn(3) {
		length := OneOf[model.Seconds](g, 0.016667, 0.05, 0.05, 0.1, 0.25, 0.3, 1, 2.3)
		return Input{Tick: length.Duration(), Step: &model.Step{Wait: &length}, ForTracks: true}
	}
	own := g.trackInput()
	if !g.isPlain && g.OneIn(3) {
		own = g.otherInput()
	}
	if g.Screen && g.OneIn(2) {
		return g.screenInput(own)
	}
	return own
}

func requestStep(r model.Request, address ...model.Label) model.Step {
	return model.Step{TargetState: r.TargetState, Force: r.Force, CallerPriority: r.CallerPriority, Machine: address}
}

func (g *Generator) trackInput() Input {
	r, tag, event, yes := g.Request(), g.tags()[0], inAnyCase(g, events...), g.OneIn(2)
	pointer, part := model.PointerEvent(g.IntN(4)), inAnyCase[model.PartName](g, "", "Root", "Left", "Right", "Missing")
	action, phase := g.asset("Accept"), g.triggerEvent()
	input := func(call func(machine), step model.Step) Input {
		return Input{Call: call, Step: &step, ForTracks: true}
	}
	if g.OneIn(2) && (g.isPlain || g.OneIn(2)) {
		return input(func(m machine) { m.GoToState(r.TargetState) }, model.Step{TargetState: r.TargetState})
	}
	request := input(func(m machine) { m.Request(r) }, requestStep(r))
	send := input(func(m machine) { m.Send(event) }, model.Step{Event: event})
	return OneOf(g, request, request, request, send, send,
		input(func(m machine) { m.Queue(r.TargetState) }, model.Step{Queue: r.TargetState}),
		input(func(m machine) { m.GoBack() }, model.Step{GoBack: true}),
		input(func(m machine) { m.GameplayEvent(tag) }, model.Step{GameplayEvent: tag}),
		input(func(m machine) { m.Input(action, phase) }, model.Step{Input: action, TriggerEvent: phase}),
		input(func(m machine) { m.Pointer(pointer, part) }, model.Step{Pointer: &pointer, WidgetName: part}),
		input(func(m machine) { m.PointerWithin(pointer, part, "Left") },
			tester.PointerStep(pointer, []model.PartName{part, "Left"}, true)),
		input(func(m machine) { m.Activate(yes) }, model.Step{Activate: &yes}),
		input(func(m machine) { m.AddTag(tag) }, model.Step{AddTag: tag}),
		input(func(m machine) { m.RemoveTag(tag) }, model.Step{RemoveTag: tag}),
		OneOf(g, input(machine.Recycle, model.Step{Recycle: true}), request, request, input(machine.Stop, model.Step{Stop: true})),
	)
}

func (g *Generator) otherInput() Input {
	r, host, yes, seconds := g.Request(), OneOf(g, States...), g.OneIn(2), g.seconds()
	field, value := inAnyCase[model.FieldName](g, "Level", "Title", "Unknown"), OneOf(g, model.Number(g.number()), g.value())
	part := inAnyCase[model.PartName](g, "Left", "Right")
	input := func(call func(machine), step model.Step) Input { return Input{Call: call, Step: &step} }
	set := func(key model.KeyName, value model.Value) Input {
		return input(func(m machine) { m.Set(key, runtime.ValueOf(value)) }, tester.SetKeyStep(nil, key, value))
	}
	if p := OneOf(g, linkedParameters...); g.Linked && g.OneIn(3) {
		return set(model.KeyName(p.name), OneOf(g, p.values...))
	}
	return OneOf(g,
		set("Level", model.Number(g.number())), set("Flag", model.Bool(yes)), set(g.key(), g.value()), set(g.key(), g.value()),
		input(func(m machine) { m.Child(host).Request(r) }, requestStep(r, model.Label(host))),
		input(func(m machine) { m.SetViewModel("View", field, runtime.ValueOf(value)) }, tester.SetFieldStep("View", field, value)),
		input(func(m machine) { m.SetFocus(yes) }, model.Step{Focus: &yes}),
		input(func(m machine) { m.FocusPart(part) }, model.Step{Focus: new(true), WidgetName: part}),
		input(func(m machine) { m.SetFunction("May", yes) }, tester.FunctionStep("May", yes)),
		input(func(m machine) { m.Hold(seconds.Duration()) }, model.Step{Hold: &seconds}),
		OneOf(g,
			input(func(m machine) { m.LinkLayer("Layer") }, model.Step{LinkLayer: "Layer"}),
			input(func(m machine) { m.UnlinkLayer("layer") }, model.Step{UnlinkLayer: "layer"})),
		OneOf(g, Input{Call: machine.ClearBlackboard}, Input{Call: func(m machine) { m.RestoreState(host) }}),
		Input{Call: machine.Start},
	)
}

// screenInput returns an input that is addressed to an instance, or reaches one through the outer widget.
func (g *Generator) screenInput(own Input) Input {
	name, pointer := inAnyCase(g, instances...), model.PointerEvent(g.IntN(4))
	part := name + OneOf[model.PartName](g, "", "/Left", "/Left")
	switch g.IntN(8) {
	case 0:
		return Input{Call: func(m machine) { m.FocusPart(part) }, Step: &model.Step{Focus: new(true), WidgetName: part}}
	case 1:
		step := model.Step{Pointer: &pointer, WidgetName: part}
		return Input{Call: func(m machine) { m.Pointer(pointer, part) }, Step: &step, ForTracks: true}
	case 2:
		step := model.Step{Pointer: &pointer, WidgetName: part, Within: true}
		return Input{Call: func(m machine) { m.PointerWithin(pointer, part) }, Step: &step, ForTracks: true}
	}
	if own.Step != nil {
		own.Step.Machine = append([]model.Label{model.Label(name)}, own.Step.Machine...)
	}
	// A test may have replaced the program with one that lacks the instance.
	return Input{Step: own.Step, Call: func(m machine) {
		if inner, found := m.Instance(name); found {
			own.Call(inner)
		}
	}}
}

// Step returns a step of a test: that of an [Input], or one that only a test's driver can apply.
func (g *Generator) Step() model.Step {
	step := g.Input().Step
	for step == nil {
		step = g.Input().Step
	}
	if step.Focus != nil && g.OneIn(3) {
		step.WidgetName = OneOf[model.PartName](g, "Check", "Missing")
	}
	if g.OneIn(8) {
		slot, direction := inAnyCase[model.Label](g, "Slöt"), OneOf(g, model.NavigateNext, model.NavigatePrevious)
		if g.keepsLayout && !g.Screen {
			direction = model.NavigationDirection(g.IntN(6))
		}
		return OneOf(g, model.Step{SaveSnapshot: slot}, model.Step{RestoreSnapshot: slot}, model.Step{Navigate: &direction},
			OneOf(g, model.Step{GameSpeed: new(OneOf(g, 0, 0.3, 1, 2))}, model.Step{Wait: new(g.seconds()), Fps: 30}))
	}
	// In a group, a step for a child machine must name its track too.
	if g.isGroup && (g.OneIn(4) || len(step.Machine) > 0) {
		step.Machine = append([]model.Label{model.Label(inAnyCase(g, tracks[:2]...))}, step.Machine...)
	}
	return *step
}
