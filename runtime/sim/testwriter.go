package sim

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

// maxExpectedItems is the longest list that a saved test expects. A long wait in a cycle would give one too long to read.
const maxExpectedItems = 32

// testWriter runs steps, and gives each the expectations that match its result.
type testWriter struct {
	ctx     context.Context
	session *tester.Session
	steps   []model.Step
	// err is the first error. After it, further steps are ignored.
	err error
	// changedAt is when an input last changed a state.
	changedAt time.Duration
	// previous holds the last report of each track and nested widget, and pose the pose after the last wait.
	previous map[reporter]tester.Report
	pose     map[model.PartName]tester.PartReport
	// nestedStates and focusedPart are as the last report had them.
	nestedStates map[model.PartName]model.StateName
	focusedPart  model.PartName
}

// reporter identifies the machine that a step's report is about.
type reporter struct {
	nested model.PartName
	track  model.TrackName
}

func newTestWriter(ctx context.Context, program *runtime.Program) *testWriter {
	session, start := tester.Start(program, nil)
	previous := map[reporter]tester.Report{{track: session.Machine().TrackName()}: start}
	return &testWriter{ctx: ctx, session: session, previous: previous, pose: start.Pose, nestedStates: start.Instances}
}

// waitUntil adds the waits up to a time. Shortly after a change of state it adds extra steps, to check the pose in motion.
func (w *testWriter) waitUntil(t time.Duration) {
	m := w.session.Machine()
	if t > m.Time() && w.session.TimeScale() == 0 {
		w.add(model.Step{GameSpeed: new(1.0)}) // the time was recorded before the screen was made to follow the game
	}
	for _, at := range []time.Duration{w.changedAt + 60*time.Millisecond, w.changedAt + 200*time.Millisecond} {
		if at > m.Time() && at < t && isMovingAfter(m, at-m.Time()) {
			step := w.waitFor(at - m.Time())
			step.Comment = "In motion"
			w.add(step)
		}
	}
	if t > m.Time() {
		w.add(w.waitFor(t - m.Time()))
	}
}

// waitFor returns the wait in which a length of time passes for the machine, at the game's speed.
func (w *testWriter) waitFor(length time.Duration) model.Step {
	return tester.WaitStep(time.Duration(math.Round(float64(length) / w.session.TimeScale())))
}

// addInput adds a recorded input. A pause takes none of the machine's time, so a wait is added to show that the screen stands still.
func (w *testWriter) addInput(step model.Step) {
	w.add(step)
	if step.GameSpeed != nil && w.session.TimeScale() == 0 {
		w.add(model.Step{Wait: new(model.Seconds(1)), Comment: "While the game is paused"})
	}
}

// isMovingAfter reports whether a machine will look different after a length of time, and still be animating then.
func isMovingAfter(m runtime.Machine, length time.Duration) bool {
	later := m.Clone()
	return later.Tick(length) == nil && later.Animating() && !slices.Equal(tester.Looks(m), tester.Looks(later))
}

func (w *testWriter) add(step model.Step) {
	if w.err = cmp.Or(w.err, w.ctx.Err()); w.err != nil {
		return
	}
	var report tester.Report
	report, w.err = w.session.Step(w.ctx, &step)
	if len(report.Entered) > 0 && step.Wait == nil {
		w.changedAt = w.session.Machine().Time()
	}
	step.Expect = w.expect(&step, &report)
	w.steps = append(w.steps, step)
}

// expect returns the expectations for a step: always the state, and anything else only if it changed.
func (w *testWriter) expect(step *model.Step, report *tester.Report) *model.Expect {
	all := tester.ExpectAll(report)
	expect := &model.Expect{
		State: &report.State, Tracks: all.Tracks,
		Entered: listToExpect(report.Entered), Calls: listToExpect(report.Calls), Effects: listToExpect(report.Effects),
	}
	if len(report.Active) > 1 {
		expect.Active = &report.Active
	}
	if report.Blocked != "" || step.TargetState != "" {
		expect.Blocked = &report.Blocked
	}
	if len(report.Active) == 0 && len(report.Instances) > 0 {
		expect.State = nil // a screen that has no states of its own
	}
	expect.Instances = xslices.Filter(all.Instances, func(entry model.Entry[model.PartName, model.StateName]) bool {
		return report.Instances[entry.Key] != w.nestedStates[entry.Key]
	})
	maps.Copy(w.nestedStates, report.Instances)
	if report.FocusedPart != w.focusedPart || step.Navigate != nil {
		expect.FocusedPart, w.focusedPart = &report.FocusedPart, report.FocusedPart
	}
	addressed, _ := tester.Addressed(w.session.Machine(), step.Machine) // the step has reported any error
	machine := reporter{addressed.InstanceName(), addressed.TrackName()}
	expect.Blackboard = xslices.Filter(all.Blackboard, func(entry model.Entry[model.KeyName, model.Value]) bool {
		return entry.Value != w.previous[machine].Blackboard[entry.Key].Constant()
	})
	if !slices.Equal(report.Tags, w.previous[machine].Tags) {
		expect.Tags = &report.Tags
	}
	w.previous[machine] = *report
	if step.Wait != nil {
		expect.Pose = tester.ExpectChanges(w.pose, report.Pose)
		w.pose = report.Pose
		if w.session.TimeScale() != 1 {
			expect.Time = all.Time
		}
	}
	if expect.State == nil && len(tester.Expectations(expect)) == 0 {
		return nil // an empty Expect is an error
	}
	return expect
}

func listToExpect[T any](items []T) *[]T {
	if len(items) == 0 || len(items) > maxExpectedItems {
		return nil
	}
	return &items
}
