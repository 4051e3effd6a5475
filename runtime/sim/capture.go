package sim

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/words"
	"wbpsm/runtime"
	"wbpsm/runtime/replay"
)

var errStartDropped = errors.New(
	"the start of this recording was dropped to save memory, and a test must begin there; restart, and record again")

// ErrNoDefinition says why the recording of a widget file cannot be saved as a test.
var ErrNoDefinition = errors.New(
	"a test needs a definition, and this is a widget file; make a definition that has it as its widget, which needs no states")

// Capture is a copy of one recording's inputs. It is immutable, so any goroutine can turn it into a test.
type Capture struct {
	program *runtime.Program
	inputs  []input
	end     time.Duration
	// initialState replaces the definition's own, if it is set.
	initialState model.StateName
	// game holds the calls that the inputs were made from, if they come from a game.
	game []*replay.Call
}

// Capture returns the selected instance's whole recording, without the idle time at its end. The run must be recorded.
func (l *Live) Capture() (Capture, error) {
	l.CatchUp()
	r := l.selected.recording
	if !r.hasStart() {
		return Capture{}, errStartDropped
	}
	program := l.editedProgram()
	if program.Bundle().Root.Document.FileKind() == model.WidgetFile {
		return Capture{}, ErrNoDefinition
	}
	capture := Capture{program: program, inputs: renamed(r.inputs[:r.head.inputCount], program)}
	capture.initialState = program.Options().InitialState
	if r.head.fromGame {
		capture.convertCalls()
	}
	if len(capture.inputs) > 0 {
		capture.end = capture.inputs[len(capture.inputs)-1].at
	}
	if len(r.log) > 0 {
		capture.end = max(capture.end, r.log[len(r.log)-1].Time)
	}
	capture.end = min(roundUp(capture.end, time.Millisecond)+tailLength, roundUp(r.head.time(), time.Microsecond))
	return capture, nil
}

// Subject returns the path of the definition or the group that ran, or "" if it has no file.
func (c Capture) Subject() string { return c.program.Bundle().Root.Path }

// Sequence returns a test that gives the same inputs at the same times, and expects what the machine does with them.
func (c Capture) Sequence(ctx context.Context, subject model.Reference) (*model.Sequence, error) {
	program, inputs, err := c.forTest()
	if err != nil {
		return nil, err
	}
	w := newTestWriter(ctx, program)
	for _, in := range inputs {
		w.waitUntil(in.at)
		w.addInput(*in.step)
	}
	w.waitUntil(c.end)
	if len(w.steps) == 0 {
		w.add(model.Step{})
	}
	description := fmt.Sprintf("Recorded in the debugger: %s of a run.", FormatTime(c.end))
	if len(c.game) > 0 {
		description = words.JoinNonEmpty(" ", fmt.Sprintf("Recorded in the game: %s of a run.", FormatTime(c.end)), c.Departure(ctx))
	}
	sequence := &model.Sequence{Definition: subject, InitialState: c.initialState, Description: description, Steps: w.steps}
	return sequence, w.err
}

// forTest returns the recorded program as a test would compile it, without the preview's options. It also returns the
// inputs, stripped of what cannot affect that program.
func (c Capture) forTest() (program *runtime.Program, inputs []input, err error) {
	machines := family.WithNested(c.program.Bundle().Root)
	namesParts := len(runtime.New(c.program).Instances()) > 0 || slices.ContainsFunc(machines, func(m *family.Machine) bool {
		return slices.ContainsFunc(m.PointerBindings, func(b model.PointerBinding) bool { return !model.IsNone(b.WidgetName) })
	})
	known := func(name model.StateName) bool {
		return name == "" || slices.ContainsFunc(machines, func(m *family.Machine) bool { return m.Index(name) >= 0 })
	}
	for _, in := range c.inputs {
		in.step = new(*in.step)
		in.step.Expect = nil
		if !namesParts && in.step.Pointer != nil {
			in.step.WidgetName, in.step.OtherParts = "", nil
		}
		if (namesParts || !in.step.Within) && known(in.step.TargetState) && known(in.step.Queue) {
			inputs = append(inputs, in)
		}
	}
	program, err = runtime.Compile(c.program.Bundle(), runtime.Options{InitialState: c.initialState})
	return program, inputs, err
}
