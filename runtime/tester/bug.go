package tester

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/words"
	"wbpsm/runtime"
)

// BugKind is a kind of [Bug].
type BugKind uint8

// The kinds of bug.
const (
	Runaway           BugKind = iota // changes of state that never end
	NotFinite                        // the pose has an infinity or a NaN
	SplitDiffers                     // a wait ends differently when it is split into several ticks
	BrokenRequirement                // the machine does what one of its requirements forbids
)

func (k BugKind) String() string {
	return [...]string{"a runaway", "a pose that is not finite", "a split tick that differs", "a broken requirement"}[k]
}

// Bug is behaviour that is wrong whatever a test expects. It fails a test that sets bFailOnFaults.
type Bug struct {
	Kind    BugKind
	Message string
}

// BugDetector looks for bugs in a machine after each step. If it also receives the machine's events, from before
// the start, it can name a runaway's cycle, and it checks the pose after each change of state as well as after each wait.
type BugDetector struct {
	// Setup, if set, registers on the twin the same callbacks that the machine has.
	Setup func(runtime.Machine)

	// timeScale is how many seconds pass for the machine in one second of a wait.
	timeScale model.Seconds
	machine   runtime.Machine
	// twin is a clone of the machine that takes the same steps, but splits each wait into three ticks.
	twin           *Driver
	runaway        *Bug
	halted         bool
	pose, twinPose runtime.Pose
	// stateChanged is set if the state has changed since the pose was last checked.
	stateChanged bool
	// requirements holds those of the machine's program. judging is cleared by the first step that bypasses the machines' design.
	requirements *Requirements
	judging      bool
	// beforeStep is a clone of the machine, from which a wait is judged frame by frame.
	beforeStep runtime.Machine
}

// Begin starts checking a machine that has just started. With splitWaits it also runs a twin, which doubles the cost.
func (d *BugDetector) Begin(m runtime.Machine, splitWaits bool) {
	d.machine, d.twin, d.timeScale = m, nil, 1
	d.stateChanged, d.halted = true, false
	if d.requirements == nil || d.requirements.program != m.Program() {
		d.requirements = NewRequirements(m.Program())
	}
	d.requirements.Setup, d.judging = d.Setup, len(d.requirements.All) > 0
	if d.judging {
		d.beforeStep = m.Clone()
	}
	if splitWaits {
		d.twin = &Driver{Machine: m.Clone()}
		if d.Setup != nil {
			d.Setup(d.twin.Machine)
		}
	}
}

// HandleEvent receives an event of the machine.
func (d *BugDetector) HandleEvent(event *runtime.Event) {
	switch {
	case event.Kind == runtime.StateEntering || event.Kind == runtime.StateExited:
		d.stateChanged = true
	case event.Kind == runtime.Runaway && len(event.Cycle) > 0:
		d.runaway = &Bug{Runaway, "A runaway: " + words.Join(event.Cycle, " → ") + " goes round and takes no time."}
	case event.Kind == runtime.Runaway:
		d.runaway = &Bug{Runaway, "A runaway: requests and events in " + model.Spell(event.State) + " raise each other without end."}
	}
}

// Check returns the bug that a step caused, or nil. The error is the one that the step returned.
// A bug at the machine's start is reported for the first step.
func (d *BugDetector) Check(step *model.Step, err error) *Bug {
	switch {
	case step.GameSpeed != nil && d.machine.Program().FollowsGameTime():
		d.timeScale = model.Seconds(*step.GameSpeed)
	case step.Wait != nil && d.timeScale != 1:
		step = &model.Step{Wait: new(*step.Wait * d.timeScale)} // the checks below count in the machine's time
	}
	wasHalted := d.halted
	d.halted = d.machine.Halted()
	if d.halted && !wasHalted && d.runaway == nil {
		d.runaway = &Bug{Runaway, "A runaway: changes of state go round and take no time."}
	}
	if bug := d.runaway; bug != nil {
		d.runaway, d.twin = nil, nil
		return bug
	}
	if errors.Is(err, runtime.ErrTooManyChanges) {
		return &Bug{Runaway, "A runaway: one tick in " + model.Spell(d.machine.State()) + " needs over a million changes."}
	}
	if d.stateChanged || step.Wait != nil {
		d.stateChanged = false
		if bug := d.checkPose(); bug != nil {
			return bug
		}
	}
	if breach := d.checkRequirements(step); breach != nil {
		return &Bug{BrokenRequirement, breach.Message()}
	}
	if d.twin == nil {
		return nil
	}
	if step.Wait == nil {
		_, _ = d.twin.Apply(context.Background(), step) // the machine has taken the same step
		return nil
	}
	return d.checkSplit(*step.Wait)
}

func (d *BugDetector) checkRequirements(step *model.Step) *Breach {
	if d.judging = d.judging && d.requirements.Allows(d.machine, step); !d.judging {
		return nil
	}
	defer d.beforeStep.Restore(d.machine)
	for _, r := range d.requirements.All {
		if step.Wait != nil {
			if breach := r.BrokenWithin(d.beforeStep, step.Wait.Duration()); breach != nil {
				return breach
			}
		} else if breach := cmp.Or(r.BrokenNow(d.machine), r.BrokenAfter(d.machine, step)); breach != nil {
			return breach
		}
	}
	return nil
}

func (d *BugDetector) checkPose() *Bug {
	d.machine.Pose(&d.pose)
	for _, p := range d.machine.Program().Properties() {
		if n := d.pose.Looks[p.Part].Component(p.Target, p.Component); math.IsNaN(n) || math.IsInf(n, 0) {
			what := d.propertyName(p.Part, p.Target)
			return &Bug{NotFinite, fmt.Sprintf("The pose is not finite: in %s, %s is %v.", model.Spell(d.machine.State()), what, n)}
		}
	}
	return nil
}

func (d *BugDetector) propertyName(part int, target model.Target) string {
	name := slices.Collect(d.machine.Program().Widget().Parts())[part].Name
	return describeProperty(name, field.For[model.ExpectedLook]().Field(target.String()))
}

func (d *BugDetector) checkSplit(wait model.Seconds) *Bug {
	twin, length := d.twin.Machine, wait.Duration()
	// Uneven parts fall between the deadlines, which files give in whole microseconds.
	first, second := length*3/7, min(1, length)
	for _, part := range [...]time.Duration{first, second, length - first - second} {
		if twin.Tick(part) != nil {
			break
		}
	}
	what := d.difference(twin)
	if what == "" {
		return nil
	}
	d.twin = nil
	message := fmt.Sprintf("A wait of %s ends differently when it is split in three: %s.", formatSeconds(wait), what)
	return &Bug{SplitDiffers, message}
}

// difference describes the first difference between the twin and the machine, or returns "".
func (d *BugDetector) difference(twin runtime.Machine) string {
	others := append(twin.Tracks(), twin.Instances()...)
	for i, track := range append(d.machine.Tracks(), d.machine.Instances()...) {
		if what := trackDifference(track, others[i]); what != "" {
			return what
		}
	}
	twin.Pose(&d.twinPose)
	for part := range d.pose.Looks {
		whole, split := &d.pose.Looks[part], &d.twinPose.Looks[part]
		for target, i := range DifferingComponents(whole, split, tolerance) {
			return describeDifference(d.propertyName(part, target), whole.Component(target, i), split.Component(target, i))
		}
	}
	return ""
}

// DifferingComponents yields the property and the component of each number that differs between two looks by more than a limit.
func DifferingComponents(a, b *model.Look, limit float64) iter.Seq2[model.Target, int] {
	return func(yield func(model.Target, int) bool) {
		if *a == *b {
			return
		}
		for target := range model.Targets() {
			for i := range target.Components() {
				isNear := math.Abs(a.Component(target, i)-b.Component(target, i)) <= limit
				if !isNear && !yield(target, i) {
					return
				}
			}
		}
	}
}

func trackDifference(whole, split runtime.Machine) string {
	if a, b := whole.Blackboard(), split.Blackboard(); !slices.Equal(a, b) {
		for _, entry := range slices.Concat(a, b) {
			if whole.Get(entry.Key) != split.Get(entry.Key) {
				return describeDifference(string(entry.Key), whole.Get(entry.Key), split.Get(entry.Key))
			}
		}
	}
	if a, b := whole.Tags(), split.Tags(); !slices.Equal(a, b) {
		return describeDifference("the list of tags", a, b)
	}
	for ; whole.Running() || split.Running(); whole, split = whole.Child(whole.State()), split.Child(whole.State()) {
		switch {
		case whole.State() != split.State():
			return describeDifference("the state", model.Spell(whole.State()), model.Spell(split.State()))
		case whole.Previous() != split.Previous():
			return describeDifference("the previous state", model.Spell(whole.Previous()), model.Spell(split.Previous()))
		case whole.TimeInState() != split.TimeInState():
			return describeDifference("the time in "+string(whole.State()), whole.TimeInState(), split.TimeInState())
		}
	}
	return ""
}

func describeDifference[T any](what string, whole, split T) string {
	return fmt.Sprintf("%s is %v, not %v", what, split, whole)
}
