package runtime

import (
	"slices"

	"wbpsm/model"
)

const (
	// mostChangesAtOnce is how many changes one settling may make before it is a runaway.
	mostChangesAtOnce = 64
	// mostChanges and mostSteps bound one tick. A step is anything that falls due, a change or not.
	mostChanges = 1_000_000
	mostSteps   = 8 * mostChanges
	// mostStepsAtOnce bounds a settling that makes no changes, as when each refusal is answered with another request.
	mostStepsAtOnce = 200_000
)

// waiting is a request or an event that was raised while the machine was busy.
type waiting struct {
	// addressee, if set, is the machine that a request is for. The request is dropped if that has stopped.
	addressee *node
	do        func()
	// byHost is set for what a callback raised. That outlives a stop, so that a callback can stop and start again.
	byHost bool
}

func (t *track) wait(next waiting) {
	rare := t.extras()
	rare.waiting = append(rare.waiting, next)
}

func (t *track) hasWaiting() bool { return t.rare != nil && len(t.rare.waiting) > 0 }

func (w *instance) anyWaiting() bool {
	for i := range w.tracks {
		if w.tracks[i].hasWaiting() {
			return true
		}
	}
	return false
}

// begin starts a call from the host.
func (w *instance) begin() { w.busy, w.changes, w.steps = true, 0, 0 }

// end finishes a call from the host, and then does what could not be done inside one.
func (w *instance) end() {
	w.busy = false
	if w.hooks != nil {
		w.tellDropped()
		w.runIdle()
	}
}

// each gives an input to the addressed tracks in order, settling after each.
func (m Machine) each(input func(*track)) { m.deliver(input, true) }

// together gives an input to all the addressed tracks before any settles.
func (m Machine) together(input func(*track)) { m.deliver(input, false) }

func (m Machine) deliver(input func(*track), settleEach bool) {
	w := m.w
	if w.busy {
		for i, end := m.span(); i < end; i++ {
			t := &w.tracks[i]
			t.wait(waiting{byHost: true, do: func() {
				if t.spend() {
					input(t)
				}
			}})
		}
		return
	}
	w.begin()
	w.sync()
	for i, end := m.span(); i < end; i++ {
		w.tracks[i].halted = false
		if input(&w.tracks[i]); settleEach || i == end-1 {
			w.settle()
		}
	}
	w.end()
}

// touch makes a write that does not settle the machine: that is left to the next tick or request.
func (m Machine) touch(write func(*track)) {
	w, nested := m.w, m.w.busy
	if !nested {
		w.begin()
	}
	for i, end := m.span(); i < end; i++ {
		t := &w.tracks[i]
		t.halted = t.halted && nested
		write(t)
	}
	if nested {
		return
	}
	if w.anyWaiting() {
		w.settle()
	}
	w.end()
}

// touchWidget is touch for what belongs to the widget, and so is an input to every track.
func (m Machine) touchWidget(write func(*instance)) {
	Machine{w: m.w, track: everyTrack}.touch(func(t *track) {
		if t.index == 0 {
			write(t.instance)
		}
	})
}

// settle does everything that is due at this instant.
func (w *instance) settle() {
	if w.settling {
		return
	}
	w.settling = true
	limit := w.steps + mostStepsAtOnce
	// One track can wake an earlier one, through a view model or a callback.
	for quiet, i := 0, 0; quiet < len(w.tracks); i++ {
		if i == len(w.tracks) {
			i = 0
		}
		quiet++
		for t := &w.tracks[i]; t.step(); quiet = 1 {
			if w.steps++; w.steps > limit {
				w.giveUp(t)
				quiet = len(w.tracks)
				break
			}
		}
	}
	for i := range w.tracks {
		w.tracks[i].spent = 0
	}
	w.settling = false
}

// giveUp ends a settling that is a runaway though it makes few changes, and with it the tick under way.
func (w *instance) giveUp(culprit *track) {
	w.steps = mostSteps + 1
	culprit.top.tell(Event{Kind: Runaway})
	for i := range w.tracks {
		t := &w.tracks[i]
		t.halt()
		for n := &t.top; n != nil && n.state != nil; n = n.child {
			n.extras().passed = n.elapsed()
		}
	}
}

// step does the first thing that is due on the track, and reports whether there was one.
func (t *track) step() bool {
	t.sync()
	inner := t.top.innermost()
	for n := inner; n.parent != nil; n = n.parent {
		n.done = n.done || n.isDone()
	}
	if t.rare != nil && (t.offerKept(inner) || t.doWaiting()) {
		return true
	}
	for n := inner; n != nil && n.state != nil; n = n.parent {
		if n.doDue() {
			return true
		}
	}
	return false
}

func (t *track) doWaiting() bool {
	if len(t.rare.waiting) == 0 {
		return false
	}
	next := t.rare.waiting[0]
	if t.rare.waiting = t.rare.waiting[1:]; len(t.rare.waiting) == 0 {
		t.rare.waiting = nil
	}
	if next.addressee == nil || next.addressee.running {
		next.do()
	}
	return true
}

// isDone reports whether a child is in a final state that has nothing left to play or wait for.
func (n *node) isDone() bool {
	return (n.state.deadEnd || n.state.FinalState) && !n.playsToEnd() && !n.waitsForChild()
}

func (n *node) waitsForChild() bool {
	return n.child != nil && !n.child.done && n.state.SubMachineMode == model.ChildWaitForChildExit
}

func (n *node) paused() bool {
	return n.child != nil && !n.child.done && n.state.SubMachineMode == model.ChildPauseParent
}

func (n *node) finished() bool {
	if n.child != nil && n.state.SubMachineMode == model.ChildWaitForChildExit {
		return n.child.done && !n.playsToEnd()
	}
	return n.playbackEnded()
}

// doDue does the first thing that is due in one machine, and reports whether there was one.
func (n *node) doDue() bool {
	s, fromAny := n.state, &n.def.fromAny
	if s.bare && n.rare == nil {
		return false
	}
	if len(s.notifies)+len(s.windows) > 0 && n.passMarks() {
		return true
	}
	if n.waitsForChild() {
		return false
	}
	halted := n.track.halted
	if !halted && !n.autoTried && len(s.own.auto)+len(fromAny.auto) > 0 {
		n.fireOnce(&n.autoTried, s.own.auto, fromAny.auto, CauseAuto)
		return true
	}
	finished := !n.finishTried && n.finished()
	if finished && !n.finishTold {
		n.finishTold = true
		n.tell(Event{Kind: StateFinished})
		n.endWaits(Finished)
		if n.track.hasWaiting() {
			// What a callback asked for at the finish goes before the finish edges, as a queued request does.
			return true
		}
	}
	if n.rare != nil && n.rare.queued != "" && (finished || n.elapsed() >= n.rare.queueAt) {
		target := n.rare.queued
		n.rare.queued = ""
		n.request(model.Request{TargetState: target}, CauseRequest, new(Outcome))
		return true
	}
	switch {
	case halted:
		return false
	case finished:
		n.fireOnce(&n.finishTried, s.own.finish, fromAny.finish, CauseFinish)
		return true
	case s.timerTarget != nil && !n.timerFired && n.clock >= s.timer:
		n.fireTimer()
		return true
	case len(s.own.watched)+len(fromAny.watched) == 0:
		return false
	}
	found, ok := n.pick(s.own.watched, fromAny.watched, "")
	if ok && n.track.spend() {
		cause := CauseCondition
		if found.edge.Trigger == model.TriggerTimed {
			cause = CauseTimeout
		}
		n.change(found, cause, "")
	}
	return ok
}

// fireOnce tries edges that get one chance for each entry. A runaway only puts that chance off.
func (n *node) fireOnce(tried *bool, own, fromAny []*edge, cause Cause) {
	found, ok := n.pick(own, fromAny, "")
	if !ok {
		*tried = true
	} else if n.track.spend() {
		n.change(found, cause, "")
	}
}

func (n *node) fireTimer() {
	var why Outcome
	found, ok := n.wayTo(n.state.timerTarget, &why)
	if !ok || !n.guardAllows(found, &why) {
		n.timerFired = true
	} else if n.track.spend() {
		found.blendOf = n.state.timerEdge
		n.change(found, CauseTimeout, "")
	}
}

// spend counts a change against the settling under way. It reports false, and halts the track, at a runaway.
func (t *track) spend() bool {
	switch {
	case !t.settling:
		return true
	case t.spent < mostChangesAtOnce:
		t.spent++
		return true
	case t.spent == mostChangesAtOnce && t.listening():
		t.top.tell(Event{Kind: Runaway, Cycle: cycleIn(t.extras().trail)})
	}
	t.spent = mostChangesAtOnce + 1
	t.halt()
	return false
}

// halt drops what waits, and puts off every self-firing edge until the next input that is not a tick.
func (t *track) halt() {
	t.halted = true
	t.extras().waiting = nil
	for n := &t.top; n != nil; n = n.child {
		n.readyKept(false)
	}
}

// cycleIn returns the states that a trail went round last.
func cycleIn(trail []model.StateName) []model.StateName {
	for i := len(trail) - 2; i >= 0; i-- {
		if trail[i] == trail[len(trail)-1] {
			return slices.Clone(trail[i:])
		}
	}
	return slices.Clone(trail)
}
