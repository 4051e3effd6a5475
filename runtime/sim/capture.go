package sim

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

// errStartDropped refuses to make a test of a recording that no longer has its start.
var errStartDropped = errors.New("the start of this recording was dropped to save memory, and a test must begin there; restart, and record again")

// glances are how long after an input's change of state a test looks at the pose, to catch it in motion.
func glances() []time.Duration { return []time.Duration{60 * time.Millisecond, 200 * time.Millisecond} }

// Capture is the inputs of one recording. It is immutable, so any goroutine can make a test of it.
type Capture struct {
	program *runtime.Program
	inputs  []input
	end     time.Duration
}

// Capture returns the whole recording of the chosen instance, without the stillness at its end. There must be one.
func (l *Live) Capture() (Capture, error) {
	l.CatchUp()
	r := l.chosen.recording
	if !r.whole() {
		return Capture{}, errStartDropped
	}
	capture := Capture{program: r.program(), inputs: renamed(r.inputs[:r.head.given], r.program())}
	if len(capture.inputs) > 0 {
		capture.end = capture.inputs[len(capture.inputs)-1].at
	}
	if len(r.log) > 0 {
		capture.end = max(capture.end, r.log[len(r.log)-1].Time)
	}
	capture.end = min(stepTime(capture.end, time.Millisecond)+runOut, stepTime(r.head.time(), time.Microsecond))
	return capture, nil
}

// Subject returns the path of the definition or the group that ran, or "" if that has no file.
func (c Capture) Subject() string { return c.program.Bundle().Root.Path }

// Sequence returns a test that gives the same inputs at the same times, and expects what the machine does with them.
func (c Capture) Sequence(ctx context.Context, subject model.Reference) (*model.Sequence, error) {
	program, err := c.testProgram()
	if err != nil {
		return nil, err
	}
	w := newTestWriter(program)
	needed := neededBy(program)
	for _, in := range c.inputs {
		if step, ok := needed(*in.step); ok && err == nil {
			err = errors.Join(w.waitUntil(ctx, in.at), w.add(ctx, step))
		}
	}
	if err = errors.Join(err, w.waitUntil(ctx, c.end)); err == nil && len(w.steps) == 0 {
		err = w.add(ctx, model.Step{})
	}
	description := fmt.Sprintf("Recorded in the debugger: %s of a run.", Clock(c.end))
	return &model.Sequence{Definition: subject, InitialState: program.Options().InitialState, Description: description, Steps: w.steps}, err
}

// testProgram returns what ran, without the preview's switches.
func (c Capture) testProgram() (*runtime.Program, error) {
	return runtime.Compile(c.program.Bundle(), runtime.Options{InitialState: c.program.Options().InitialState})
}

// neededBy returns a function that leaves out of a step, or leaves out with it, what means nothing to a program.
func neededBy(program *runtime.Program) func(model.Step) (model.Step, bool) {
	machines := family.All(program.Bundle().Root)
	namesParts := slices.ContainsFunc(machines, func(m *family.Machine) bool {
		return slices.ContainsFunc(m.PointerBindings, func(b model.PointerBinding) bool { return !model.IsNone(b.WidgetName) })
	})
	known := func(name model.StateName) bool {
		return name == "" || slices.ContainsFunc(machines, func(m *family.Machine) bool { return m.Index(name) >= 0 })
	}
	return func(step model.Step) (model.Step, bool) {
		if step.Expect = nil; !namesParts {
			step.WidgetName, step.OtherParts = "", nil
		}
		return step, (namesParts || !step.Within) && known(step.TargetState) && known(step.Queue)
	}
}

// testWriter runs steps, and notes in each what came of it.
type testWriter struct {
	session *tester.Session
	steps   []model.Step
	// expected is what has been expected so far, so that a step tells only what is new.
	expected expectations
	// changedAt is when an input last changed a state.
	changedAt time.Duration
}

func newTestWriter(program *runtime.Program) *testWriter {
	session, start := tester.Start(program, nil)
	return &testWriter{session: session, expected: newExpectations(program, start)}
}

func (w *testWriter) waitUntil(ctx context.Context, t time.Duration) error {
	m := w.session.Machine()
	for _, after := range glances() {
		if at := w.changedAt + after; at > m.Time() && at < t && movesWithin(m, at-m.Time()) {
			if err := w.add(ctx, model.Step{Wait: new(seconds(at - m.Time())), Comment: "In motion"}); err != nil {
				return err
			}
		}
	}
	if t <= m.Time() {
		return nil
	}
	return w.add(ctx, model.Step{Wait: new(seconds(t - m.Time()))})
}

// movesWithin reports whether a machine will look different after a time, and still be moving then.
func movesWithin(m runtime.Machine, length time.Duration) bool {
	var now, then runtime.Pose
	later := m.Clone()
	moving := later.Tick(length) == nil && later.Animating()
	m.Pose(&now)
	later.Pose(&then)
	return moving && !slices.Equal(now.Looks, then.Looks)
}

func (w *testWriter) add(ctx context.Context, step model.Step) error {
	report, err := w.session.Step(ctx, &step)
	if err != nil {
		return err
	}
	if len(report.Entered) > 0 && step.Wait == nil {
		w.changedAt = w.session.Machine().Time()
	}
	step.Expect = w.expected.of(&step, &report)
	w.steps = append(w.steps, step)
	return nil
}
