package sim

import (
	"fmt"
	"time"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

const (
	never = model.MaxDuration
	// maxStops limits the work of one CatchUp, as after the computer has slept. The rest of the elapsed time is skipped.
	maxStops = 10_000
)

// runTo advances all instances together to a time. It stops at each input and deadline, so that a breakpoint pauses exactly.
// It reports false if it gave up after a number of stops.
func (l *Live) runTo(to time.Duration, stops int) bool {
	if l.rewound && l.now == l.end && l.caughtUp() {
		l.leavePast()
	}
	for range stops {
		if l.rewound {
			l.stepTo(l.nextStop(min(to, l.end)))
		} else {
			l.stepTo(l.nextStop(to))
		}
		if l.paused {
			return true
		}
		if l.rewound && l.now == l.end {
			// With a ghost, the replay pauses at its end, since going live would discard the comparison.
			l.paused = l.HasGhost()
			if l.paused {
				return true
			}
			l.leavePast()
		}
		// A recording can end with the game paused, and then no time may pass after it.
		if l.now == to || !l.rewound && l.timeScale() == 0 {
			return true
		}
	}
	return false
}

func (l *Live) caughtUp() bool { return l.selected.view.inputCount == l.selected.head.inputCount }

func (l *Live) leavePast() {
	l.rewound, l.now = false, l.end
	l.returnToGame()
	l.DismissGhost()
	l.resetConditions()
}

// nextStop returns the next time at which anything happens in any instance, or a limit if that is earlier.
func (l *Live) nextStop(limit time.Duration) time.Duration {
	for _, instance := range l.instances {
		if l.now < instance.Lag {
			limit = min(limit, instance.Lag)
			continue
		}
		c := instance.cursor(l.rewound)
		limit = instance.Lag + instance.nextStop(c, limit-instance.Lag)
		if l.JoiningGame() {
			continue
		}
		if until, ok := l.untilConditionChanges(c.Machine); ok && until < limit-l.now {
			limit = l.now + until
		}
		if until := l.watchOf(instance, c.Machine).untilNextJudgement(c.Machine); until < limit-l.now {
			limit = l.now + until
		}
	}
	return max(limit, l.now)
}

// stepTo advances every instance to a time. Once a breakpoint is hit, the remaining inputs of that time wait.
func (l *Live) stepTo(t time.Duration) {
	l.now, l.end = t, max(l.end, t)
	for _, instance := range l.instances {
		l.advanceInstance(instance, func(c *cursor) bool { return !l.paused || c.time() < t-instance.Lag })
	}
}

// advanceInstance moves an instance toward the playhead while mayMove allows, and handles its events.
func (l *Live) advanceInstance(instance *Instance, mayMove func(*cursor) bool) {
	c := instance.cursor(l.rewound)
	if !l.JoiningGame() {
		c.onEvent = func(event runtime.Event) { l.handleEvent(event, instance) }
	}
	defer func() { c.onEvent = nil }()
	for mayMove(c) {
		ahead, given := instance.inputsAfter(&c.playState), c.inputCount
		moved, err := instance.advance(c, atTime(l.now-instance.Lag))
		l.pauseOnError(err)
		if !moved || err != nil {
			return
		}
		l.countMismatch(c)
		if l.JoiningGame() {
			continue
		}
		l.checkConditions(instance)
		if c.inputCount == given {
			l.checkRequirements(instance, nil)
		} else if step, isDue := ahead[0].stepToJudge(); isDue {
			l.checkRequirements(instance, step)
		}
	}
}

// handleEvent receives an event that the user sees happen, as opposed to one during a seek. For a timeline, instance is nil.
func (l *Live) handleEvent(event runtime.Event, instance *Instance) {
	if instance == l.selected {
		l.showEvent(event)
	}
	l.checkBreakpoints(event, instance)
}

func (l *Live) showEvent(event runtime.Event) {
	switch event.Kind {
	case runtime.TransitionBegin:
		l.markTrail(event)
		if event.Cause != runtime.CauseRestore && !l.halted {
			l.notice = ""
		}
		if l.pauseAtChange {
			l.paused, l.halted, l.pauseAtChange = true, true, false
		}
	case runtime.TransitionBlocked:
		l.refusal = event.Refusal
	case runtime.Runaway:
		l.notice = "Stopped a cycle that takes no time: " + words.Join(event.Cycle, " → ") + "."
	case runtime.Warning:
		l.notice = words.Capitalize(event.Name) + "."
	default:
	}
}

// replayStartEvents starts a spare machine, so that the start raises notices and hits breakpoints like any later event.
func (l *Live) replayStartEvents() {
	tester.NewDriver(l.selected.program(), func(event runtime.Event) { l.handleEvent(event, l.selected) })
}

// Apply applies an input at the playhead, and records it. It ends any pin, and in a rewound run it starts a branch.
// The step must not be changed afterwards, and must not be a Wait.
func (l *Live) Apply(step model.Step) {
	if !l.refusesInput() && l.inputCursor() != nil {
		l.apply(&step)
	}
}

// inputCursor returns the cursor whose pointer state the next input starts from, or nil.
func (l *Live) inputCursor() *cursor {
	switch {
	case !l.IsRecording():
		return l.unrecorded
	case l.game != nil:
		return nil
	case l.linked:
		return l.instances[0].cursor(l.rewound)
	}
	return l.selected.cursor(l.rewound)
}

func (l *Live) apply(step *model.Step) {
	l.CatchUp()
	if l.player != nil {
		l.pauseOnError(l.unrecorded.apply(&input{step: step}))
		return
	}
	l.unpin()
	l.BranchHere()
	// Whole milliseconds make a saved test easier to read. While the run or the game is paused, the exact time matters more.
	if l.paused || l.timeScale() == 0 {
		l.now = roundUp(l.now, time.Microsecond)
	} else {
		l.now = roundUp(l.now, time.Millisecond)
	}
	l.end = l.now
	for _, instance := range l.instances {
		at := l.now
		// The game is the same for every instance, and changes its speed for all at once.
		if !l.linked || step.GameSpeed != nil {
			at = max(0, at-instance.Lag)
		}
		if l.linked || instance == l.selected || step.GameSpeed != nil {
			instance.add(input{at: at, step: step, program: instance.program()})
		}
		l.advanceInstance(instance, func(*cursor) bool { return true })
	}
}

// pauseOnError pauses the run and shows a notice if a tick or an input failed.
func (l *Live) pauseOnError(err error) {
	if err != nil {
		l.paused, l.notice = true, fmt.Sprintf("Paused: %v.", err)
	}
}
