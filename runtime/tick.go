package runtime

import (
	"errors"
	"math"
	"time"

	"wbpsm/model"
	"wbpsm/runtime/internal/playback"
	"wbpsm/runtime/internal/program"
)

// The errors of a tick.
var (
	// ErrBadTick is returned for a tick that is negative or not finite, or would take the time past [model.MaxDuration].
	// Nothing has changed.
	ErrBadTick = errors.New("a tick must be finite and not negative, and a run lasts 73 years at most")
	// ErrBusy is returned for a tick from inside a callback. Nothing has changed.
	ErrBusy = errors.New("a callback cannot tick its own machine")
	// ErrTooManyChanges is returned by a tick that stopped early. The machine is consistent, and can continue.
	ErrTooManyChanges = errors.New("the tick stopped early: it needed over a million changes")
)

// Tick advances time. It steps from one deadline to the next, so two short ticks have the same result as one long one.
func (m Machine) Tick(length time.Duration) error {
	inst := m.inst
	if length < 0 || length > model.MaxDuration-inst.now {
		return ErrBadTick
	}
	if inst.busy {
		return ErrBusy
	}
	inst.beginCall()
	defer inst.endCall()
	if inst.inScreen {
		return inst.screen().tick(length)
	}
	inst.syncViewModels()
	inst.applyFocus()
	inst.settle()
	for inst.changes <= maxChangesPerTick && inst.steps <= maxStepsPerTick {
		if length == 0 {
			return nil
		}
		inst.steps++
		step := min(length, inst.untilDeadline())
		inst.advanceAlone(step)
		length -= step
		inst.settle()
	}
	return ErrTooManyChanges
}

// TickSeconds is [Machine.Tick] for a host that counts in seconds.
func (m Machine) TickSeconds(seconds float64) error {
	if !(seconds >= 0 && seconds <= model.MaxDuration.Seconds()) {
		return ErrBadTick
	}
	return m.Tick(time.Duration(math.Round(seconds * float64(time.Second))))
}

// NextDeadline returns how long it is until the machine next does something without an input, and whether it ever will. While
// [Machine.Animating] is false, a host may sleep that long.
func (m Machine) NextDeadline() (time.Duration, bool) {
	var until time.Duration
	if m.inst.inScreen {
		until = m.inst.screen().untilDeadline()
	} else {
		until = m.inst.untilDeadline()
	}
	return until, until != playback.Never
}

// advanceAlone moves the clocks of a widget that has no nested machines, and then tells its listeners.
func (inst *instance) advanceAlone(by time.Duration) {
	inst.advance(by)
	if inst.hooks != nil {
		inst.notifyAdvance(by)
	}
}

func (inst *instance) advance(by time.Duration) {
	inst.now += by
	for i := range inst.tracks {
		for n := &inst.tracks[i].top; n != nil && n.State != nil; n = n.child {
			if n.stats != nil {
				n.stats[n.State.Index].time += by
			}
			if !n.isPaused() {
				n.Clock += by
			}
			if n.blend != nil && inst.hooks == nil && inst.now >= n.blend.end() {
				n.endBlend()
			}
		}
	}
}

// notifyAdvance ticks the behaviors and ends the blends that are over, once every clock has moved.
func (inst *instance) notifyAdvance(by time.Duration) {
	for i := range inst.tracks {
		for n := &inst.tracks[i].top; n != nil && n.State != nil; n = n.child {
			if b := n.behavior(); b.ticks() && !n.isPaused() {
				b.OnTick(by)
			}
			if b := n.blend; b != nil && inst.now >= b.end() {
				cause, taken := b.cause, b.taken // another machine may borrow the blend as soon as it has ended
				n.endBlend()
				n.emitEnd(cause, taken, false)
			}
		}
	}
}

func (inst *instance) untilDeadline() time.Duration {
	until := playback.Never
	for i := range inst.tracks {
		for n := &inst.tracks[i].top; n != nil && n.State != nil; n = n.child {
			if deadline := n.deadline(); deadline != playback.Never && !n.isPaused() {
				until = min(until, deadline-n.Clock)
			}
			if n.blend != nil && inst.hasListeners() {
				until = min(until, n.blend.end()-inst.now)
			}
		}
	}
	return until
}

// deadline returns the next reading of the state's clock at which anything could happen.
func (n *machineNode) deadline() time.Duration {
	s, first := n.State, playback.Earliest{After: n.Clock, At: playback.Never}
	if n.Plays() {
		if n.PlaysToEnd() {
			first.Consider(n.ClockAt(n.Playhead().Length))
		}
		if n.extra != nil && n.extra.queued != "" {
			first.Consider(n.ClockAt(n.extra.queueAt))
		}
		if s.HasMarks() {
			first.Consider(n.ClockAt(n.NextMark()))
		}
	}
	if n.track.halted || n.waitsForChild() {
		return first.At
	}
	if s.TimerTarget != nil {
		first.Consider(s.Timer)
	}
	for _, t := range s.Own.Watched {
		n.considerTransition(t, &first)
	}
	for _, t := range n.def.FromAny.Watched {
		n.considerTransition(t, &first)
	}
	return first.At
}

func (n *machineNode) considerTransition(t *program.Transition, first *playback.Earliest) {
	if t.Delay > n.Clock {
		first.Consider(t.Delay)
		return
	}
	for i := range t.Rules {
		// If a rule on a key fails, only an input or another deadline can enable the transition.
		if r := &t.Rules[i]; !t.MatchAny && !r.FollowsClock() && !n.ruleHolds(r) {
			return
		}
	}
	for i := range t.Rules {
		n.ConsiderRule(&t.Rules[i], first)
	}
	if t.To.IsConduit {
		for i := range n.def.ConduitRules {
			n.ConsiderRule(&n.def.ConduitRules[i], first)
		}
	}
}
