package replay

import (
	"math"

	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

// inputKind says how to repeat one kind of input, and which step of a test comes nearest to it.
type inputKind struct {
	apply func(runtime.Machine, *Input)
	step  func(*Input) model.Step
}

func noStep(*Input) model.Step { return model.Step{} }

// forcedStep enters a state whatever its rules say, as a restore does.
func forcedStep(state model.StateName) model.Step {
	return model.Step{TargetState: state, Force: true, CallerPriority: math.MaxInt32}
}

func pointerStep(in *Input, within bool) model.Step {
	if len(in.parts) == 0 {
		return tester.PointerStep(model.PointerEvent(in.phase), []model.PartName{""}, within)
	}
	return tester.PointerStep(model.PointerEvent(in.phase), in.parts, within)
}

// inputKinds has every input of wbpsm.h, by the name under which it is recorded.
var inputKinds = map[Kind]inputKind{
	Start:     {func(m runtime.Machine, _ *Input) { m.Start() }, noStep},
	"Stop":    {func(m runtime.Machine, _ *Input) { m.Stop() }, func(*Input) model.Step { return model.Step{Stop: true} }},
	"Recycle": {func(m runtime.Machine, _ *Input) { m.Recycle() }, func(*Input) model.Step { return model.Step{Recycle: true} }},
	SetInitialState: {
		func(m runtime.Machine, in *Input) { runtime.Inspector(m).SetInitialState(model.StateName(in.Name)) }, noStep,
	},
	"GoTo": {
		func(m runtime.Machine, in *Input) { m.GoToState(model.StateName(in.Name)) },
		func(in *Input) model.Step { return model.Step{TargetState: model.StateName(in.Name)} },
	},
	"Force": {
		func(m runtime.Machine, in *Input) {
			m.Request(model.Request{TargetState: model.StateName(in.Name), Force: true, CallerPriority: in.value.Int()})
		},
		func(in *Input) model.Step {
			return model.Step{TargetState: model.StateName(in.Name), Force: true, CallerPriority: in.value.Int()}
		},
	},
	"GoBack": {func(m runtime.Machine, _ *Input) { m.GoBack() }, func(*Input) model.Step { return model.Step{GoBack: true} }},
	"Queue": {
		func(m runtime.Machine, in *Input) { m.Queue(model.StateName(in.Name)) },
		func(in *Input) model.Step { return model.Step{Queue: model.StateName(model.Spell(in.Name))} },
	},
	"Send": {
		func(m runtime.Machine, in *Input) { m.Send(model.EventName(in.Name)) },
		func(in *Input) model.Step { return model.Step{Event: model.EventName(in.Name)} },
	},
	inputAction: {
		func(m runtime.Machine, in *Input) { m.Input(model.Asset(in.Name), model.TriggerEvent(in.phase)) },
		func(in *Input) model.Step {
			return model.Step{Input: model.Asset(in.Name), TriggerEvent: model.TriggerEvent(in.phase)}
		},
	},
	"GameplayEvent": {
		func(m runtime.Machine, in *Input) { m.GameplayEvent(model.Tag(in.Name)) },
		func(in *Input) model.Step { return model.Step{GameplayEvent: model.Tag(in.Name)} },
	},
	pointer: {
		func(m runtime.Machine, in *Input) { m.Pointer(model.PointerEvent(in.phase), in.parts...) },
		func(in *Input) model.Step { return pointerStep(in, false) },
	},
	pointerWithin: {
		func(m runtime.Machine, in *Input) { m.PointerWithin(model.PointerEvent(in.phase), in.parts...) },
		func(in *Input) model.Step { return pointerStep(in, true) },
	},
	"Activate": {
		func(m runtime.Machine, in *Input) { m.Activate(in.value.Bool()) },
		func(in *Input) model.Step { return model.Step{Activate: new(in.value.Bool())} },
	},
	Set: {
		func(m runtime.Machine, in *Input) { m.Set(model.KeyName(in.Name), in.value) },
		func(in *Input) model.Step {
			if !isWritable(in.value) {
				return model.Step{}
			}
			return tester.SetKeyStep(nil, model.KeyName(in.Name), in.value.Constant())
		},
	},
	"ClearBlackboard": {func(m runtime.Machine, _ *Input) { m.ClearBlackboard() }, noStep},
	"SetField": {
		func(m runtime.Machine, in *Input) { m.SetViewModel(model.ViewModelName(in.Name), in.field, in.value) },
		func(in *Input) model.Step {
			if !isWritable(in.value) {
				return model.Step{}
			}
			return tester.SetFieldStep(model.ViewModelName(in.Name), in.field, in.value.Constant())
		},
	},
	"SetFunction": {
		func(m runtime.Machine, in *Input) { m.SetFunction(model.FunctionName(in.Name), in.value.Bool()) },
		func(in *Input) model.Step { return tester.FunctionStep(model.FunctionName(in.Name), in.value.Bool()) },
	},
	"AddTag": {
		func(m runtime.Machine, in *Input) { m.AddTag(model.Tag(in.Name)) },
		func(in *Input) model.Step { return model.Step{AddTag: model.Tag(in.Name)} },
	},
	"RemoveTag": {
		func(m runtime.Machine, in *Input) { m.RemoveTag(model.Tag(in.Name)) },
		func(in *Input) model.Step { return model.Step{RemoveTag: model.Tag(in.Name)} },
	},
	"SetFocus": {
		func(m runtime.Machine, in *Input) { m.SetFocus(in.value.Bool()) },
		func(in *Input) model.Step { return model.Step{Focus: new(in.value.Bool())} },
	},
	"FocusPart": {
		func(m runtime.Machine, in *Input) { m.FocusPart(model.PartName(in.Name)) },
		func(in *Input) model.Step { return model.Step{Focus: new(true), WidgetName: model.PartName(in.Name)} },
	},
	"Hold": {
		func(m runtime.Machine, in *Input) { m.Hold(model.Seconds(in.value.Float()).Duration()) },
		func(in *Input) model.Step { return model.Step{Hold: new(max(0, model.Seconds(in.value.Float())))} },
	},
	"LinkLayer": {
		func(m runtime.Machine, in *Input) { m.LinkLayer(model.LayerName(in.Name)) },
		func(in *Input) model.Step { return model.Step{LinkLayer: model.LayerName(in.Name)} },
	},
	"UnlinkLayer": {
		func(m runtime.Machine, in *Input) { m.UnlinkLayer(model.LayerName(in.Name)) },
		func(in *Input) model.Step { return model.Step{UnlinkLayer: model.LayerName(in.Name)} },
	},
	"RestoreState": {
		func(m runtime.Machine, in *Input) { m.RestoreState(model.StateName(in.Name)) },
		func(in *Input) model.Step { return forcedStep(model.StateName(in.Name)) },
	},
	restoreSnapshot: {
		func(m runtime.Machine, in *Input) { m.RestoreSnapshot(*in.snapshot) },
		func(in *Input) model.Step { return forcedStep(in.snapshot.State) },
	},
}

// These inputs have fields that the reader checks.
const (
	inputAction     Kind = "InputAction"
	pointer         Kind = "Pointer"
	pointerWithin   Kind = "PointerWithin"
	restoreSnapshot Kind = "RestoreSnapshot"
)

// isWritable reports whether a test's file can hold a value.
func isWritable(value runtime.Value) bool {
	_, hasType := value.Type()
	return hasType && !math.IsNaN(value.Constant().Number)
}

// addressed returns the machines that the input is for. If the screen has none such, the handle addresses nothing.
func (in Input) addressed(m runtime.Machine) runtime.Machine {
	if in.Instance != "" {
		var exists bool
		if m, exists = m.Instance(in.Instance); !exists {
			return m
		}
	}
	if in.Track != "" {
		m, _ = m.Track(in.Track)
	}
	for _, host := range in.Child {
		m = m.Child(host)
	}
	return m
}

// Step returns the step of a test that comes nearest to the input. It does nothing if there is none.
func (in *Input) Step() model.Step {
	kind, isInput := inputKinds[in.Do]
	if !isInput {
		return model.Step{}
	}
	step := kind.step(in)
	if !tester.HasInput(&step) {
		return model.Step{}
	}
	for _, name := range []string{string(in.Instance), string(in.Track)} {
		if name != "" {
			step.Machine = append(step.Machine, model.Label(name))
		}
	}
	step.Machine = append(step.Machine, xslices.Map(in.Child, func(host model.StateName) model.Label { return model.Label(host) })...)
	return step
}

// WithNamesOf returns a copy of the input that has the state or the key of its [Input.Step] after a rename.
func (in Input) WithNamesOf(step *model.Step) Input {
	switch {
	case in.snapshot != nil:
	case step.TargetState != "":
		in.Name = string(step.TargetState)
	case step.Queue != "":
		in.Name = string(step.Queue)
	case len(step.Set) > 0:
		in.Name = string(step.Set[0].Key)
	}
	return in
}
