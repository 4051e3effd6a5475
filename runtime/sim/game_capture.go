package sim

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/validate"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/replay"
	"wbpsm/runtime/tester"
)

// This file turns a game's calls into the steps of a test. A test has no callbacks and no guard, and settles after each step, so the
// steps only come near to the calls. [Capture.Departure] says whether that was near enough.

// callConverter collects the steps for a game's calls.
type callConverter struct {
	inputs []input
	// unsettled is the index of the first of the last inputs that no tick has acted on.
	unsettled int
	// answers holds what the steps so far make each condition function answer.
	answers map[replay.Question]bool
}

// convertCalls replaces the game's calls among the capture's inputs with steps.
func (c *Capture) convertCalls() {
	converter, started := &callConverter{answers: map[replay.Question]bool{}}, false
	for _, in := range c.inputs {
		at := roundUp(in.at, time.Microsecond)
		if in.call == nil {
			converter.add(at, *in.step)
			continue
		}
		if in.call.Do == replay.SetInitialState && !started {
			// An edit may have removed the state since.
			state := runtime.New(c.program).Definition().State(model.StateName(in.call.Name))
			if state != nil && state.Kind != model.KindConduit {
				c.initialState = state.StateName
			}
		}
		started, c.game = started || in.call.Do == replay.Start, append(c.game, in.call)
		converter.addCall(at, in.call, *in.step)
	}
	c.inputs = joinWrites(withoutInvalid(converter.inputs, c.program))
}

func (c *callConverter) add(at time.Duration, step model.Step) {
	if tester.HasInput(&step) {
		c.inputs = append(c.inputs, input{at: at, step: &step})
	}
}

func (c *callConverter) addCall(at time.Duration, call *replay.Call, step model.Step) {
	// The first answers must be ready before whatever led to the questions.
	before, answerAt := len(c.inputs), at
	if call.Do == replay.Settle {
		before = c.unsettled
	} else if call.Do == replay.Advance && (before == 0 || c.inputs[before-1].at < at) {
		answerAt -= time.Microsecond
	}
	if before < len(c.inputs) {
		answerAt = c.inputs[before].at
	}
	first := xslices.DistinctBy(call.Answers, func(a replay.Answer) replay.Question { return a.Question })
	c.inputs = slices.Insert(c.inputs, before, c.answerSteps(answerAt, first)...)

	isGuardRefusal := func(a replay.Answer) bool { return a.Function == "" && !a.Result }
	if len(call.Entered) > 0 || step.TargetState == "" && !step.GoBack || !slices.ContainsFunc(call.Answers, isGuardRefusal) {
		c.add(at, step)
	}
	for _, in := range call.FromCallbacks {
		c.add(at, in.Step())
	}
	c.inputs = append(c.inputs, c.answerSteps(at, call.Answers)...)
	if call.Do == replay.Settle || len(call.Entered) > 0 {
		c.unsettled = len(c.inputs)
	}
}

// answerSteps returns a step for each answer of a condition function that is not what the test would answer already.
func (c *callConverter) answerSteps(at time.Duration, answers []replay.Answer) (inputs []input) {
	for _, answer := range answers {
		if last, known := c.answers[answer.Question]; answer.Function != "" && (!known || last != answer.Result) {
			c.answers[answer.Question] = answer.Result
			step := tester.FunctionStep(answer.Function, answer.Result)
			step.Machine = AddressOf(answer.Instance)
			inputs = append(inputs, input{at: at, step: &step})
		}
	}
	return inputs
}

// withoutInvalid leaves out the inputs that would be errors in a test. A game may well write a key that no machine has.
func withoutInvalid(inputs []input, program *runtime.Program) []input {
	const ref = "Subject"
	subject, root := program.Bundle(), runtime.New(program)
	inputs = slices.DeleteFunc(inputs, func(in input) bool {
		m, err := tester.Addressed(root, in.step.Machine)
		// In a widget with no nested ones, Addressed takes the name of one for that of a state.
		isLost := len(in.step.Machine) > 0 && m.InstanceName() == "" && !program.IsGroup() &&
			root.Definition().State(model.StateName(in.step.Machine[0])) == nil
		return err != nil || isLost || focusesUnknownPart(in.step, m.Program())
	})
	steps := xslices.Map(inputs, func(in input) model.Step { return *in.step })
	test := &model.File{
		Document: &model.Sequence{Definition: ref, Steps: steps},
		Links:    map[model.Link]model.LinkResult{{Reference: ref, Kind: subject.Root.Document.FileKind()}: {File: subject.Root}},
	}
	invalid := map[*model.Step]bool{}
	for _, problem := range validate.Errors(&model.Bundle{Root: test, Files: append([]*model.File{test}, subject.Files...)}) {
		if path := problem.Path.Steps(); problem.File == test && problem.Path.Within("Steps") && len(path) > 1 {
			invalid[inputs[path[1].Index].step] = true
		}
	}
	return slices.DeleteFunc(inputs, func(in input) bool { return invalid[in.step] })
}

func focusesUnknownPart(step *model.Step, program *runtime.Program) bool {
	isNamed := func(part model.TreePart) bool { return model.Same(part.Name, step.WidgetName) }
	return step.Focus != nil && step.WidgetName != "" && !slices.ContainsFunc(program.PartTree().Parts, isNamed)
}

// joinWrites makes one step of the writes that a machine got in a row in one frame, so that they settle together as they did in the game.
func joinWrites(inputs []input) (joined []input) {
	for _, in := range inputs {
		if len(joined) == 0 || !joinWrite(&joined[len(joined)-1], in) {
			joined = append(joined, in)
		}
	}
	return joined
}

func joinWrite(last *input, next input) bool {
	isWrite := func(step *model.Step) bool { return len(step.Set)+len(step.ViewModel)+len(step.Functions) > 0 }
	if last.at != next.at || !isWrite(last.step) || !isWrite(next.step) || !slices.Equal(last.step.Machine, next.step.Machine) {
		return false
	}
	step := *last.step
	step.Set, step.Functions = overwritten(step.Set, next.step.Set), overwritten(step.Functions, next.step.Functions)
	for _, viewModel := range next.step.ViewModel {
		fields, _ := step.ViewModel.Get(viewModel.Key)
		viewModel.Value = overwritten(fields, viewModel.Value)
		step.ViewModel = overwritten(step.ViewModel, append(step.ViewModel[:0:0], viewModel))
	}
	if len(field.Inputs(step)) > 1 {
		return false // a step holds one kind of input
	}
	last.step = &step
	return true
}

// overwritten returns a new map with the entries of two. Where both have a key, it has the later value.
func overwritten[K ~string, V any](earlier, later model.Map[K, V]) model.Map[K, V] {
	return append(xslices.Filter(earlier, func(entry model.Entry[K, V]) bool {
		_, isReplaced := later.Get(entry.Key)
		return !isReplaced
	}), later...)
}

// Departure says in a sentence where the test of a game's recording first enters another state than the game did. It returns "" if the
// test never does, or the recording is not a game's.
func (c Capture) Departure(ctx context.Context) string {
	program, inputs, err := c.forTest()
	if err != nil || len(c.game) == 0 {
		return ""
	}
	var entered []replay.Entry
	driver := tester.NewDriver(program, func(event runtime.Event) {
		if event.Kind == runtime.StateEntering {
			entered = append(entered, replay.EntryOf(&event))
		}
	})
	for _, in := range append(inputs, input{at: c.end, step: &model.Step{}}) {
		if err = cmp.Or(ctx.Err(), driver.Machine.Tick(max(0, in.at-driver.Machine.Time()))); err == nil {
			_, err = driver.Apply(ctx, in.step)
		}
		if err != nil {
			break // making the test reports it
		}
	}
	for _, call := range c.game {
		for _, entry := range call.Entered {
			if len(entered) == 0 || !entered[0].Same(entry) {
				return fmt.Sprintf("The test does not repeat the game from %s on, where that entered %s.",
					FormatTime(call.Time), prefixed(entry.Instance, string(entry.State)))
			}
			entered = entered[1:]
		}
	}
	return ""
}
