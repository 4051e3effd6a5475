package runtime

import (
	"slices"
	"time"

	"wbpsm/model"
)

// A turn is a reading of a state's clock at which anything can come out differently, whatever the keys hold: a deadline,
// or the turn of a rule on a transition that a request or an event takes. Between two turns of a lone clock every instant
// is alike. Where clocks race, it also matters how far apart they are, so they are moved along a grid.

const (
	// mostGridSteps bounds the steps that a clock takes along a grid.
	mostGridSteps = 1000
	// mostTurns is how many turns of a state, which may loop, shape a grid.
	mostTurns = 256
)

// clockWatch is what the transitions out of one state want to know.
type clockWatch struct {
	rules              []*rule
	delays             []time.Duration
	finishes, previous bool
}

func (l *lens) watch(n *node) *clockWatch {
	id := stateID{n.def, n.state.index}
	if l.watches[id] == nil {
		l.watches[id] = l.watchFromAny(n.def).with(n.state.waysOut)
	}
	return l.watches[id]
}

// watchFromAny returns what every state of a definition watches: for the any-state edges, and for the conduits.
func (l *lens) watchFromAny(d *definition) *clockWatch {
	id := stateID{d, -1}
	if l.watches[id] == nil {
		edges := slices.Concat(d.fromAny.event, d.fromAny.finish, d.fromAny.auto, d.fromAny.watched)
		for i := range d.states {
			s := &d.states[i]
			if edges = append(edges, s.enteredFromAny...); s.conduit {
				edges = append(edges, s.waysOut...)
			}
		}
		l.watches[id] = clockWatch{}.with(edges)
	}
	return l.watches[id]
}

func (watch clockWatch) with(edges []*edge) *clockWatch {
	watch.rules, watch.delays = slices.Clip(watch.rules), slices.Clip(watch.delays)
	for _, e := range edges {
		watch.finishes = watch.finishes || e.Trigger == model.TriggerOnAnimationFinished
		if e.delay > 0 {
			watch.delays = append(watch.delays, e.delay)
		}
		for i := range e.rules {
			r := &e.rules[i]
			if watch.previous = watch.previous || r.source == model.SourcePreviousState; r.followsClock() {
				watch.rules = append(watch.rules, r)
			}
		}
	}
	return &watch
}

// awaited reports whether it matters to a parent that this machine is done.
func (n *node) awaited() bool {
	return n.parent != nil && n.parent.state.SubMachineMode != model.ChildConcurrent
}

// turn returns the next turn of a machine's clock, and whether all that are left come round with each cycle.
func (l *lens) turn(n *node) (at time.Duration, cyclic bool) {
	s, watch := n.state, l.watch(n)
	once := earliest{after: n.clock, at: never}
	again := once
	playback := &again
	if s.PlayMode.Finishes() {
		playback = &once
	}
	if n.playsToEnd() && (watch.finishes || n.awaited() && !n.done && (s.deadEnd || s.FinalState)) {
		once.consider(n.clockAt(n.playhead().length))
	}
	if n.rare != nil && n.rare.queued != "" {
		once.consider(n.clockAt(n.rare.queueAt))
	}
	if len(s.notifies)+len(s.windows) > 0 {
		playback.consider(n.clockAt(n.nextMark()))
	}
	if s.timerTarget != nil {
		once.consider(s.timer)
	}
	for _, delay := range watch.delays {
		once.consider(delay)
	}
	for _, r := range watch.rules {
		if r.source == model.SourceTimeInState {
			n.considerRule(r, &once)
		} else {
			n.considerRule(r, playback)
		}
	}
	return min(once.at, again.at), once.at == never && again.at != never
}

func (l *lens) timed(n *node) bool {
	at, _ := l.turn(n)
	return at != never && !n.paused()
}

func (l *lens) Timed(m Machine) bool { return m.Running() && l.timed(m.current()) }

func (l *lens) appendClock(key []byte, n *node, spacing time.Duration) []byte {
	at, cyclic := l.turn(n)
	clock := n.clock
	if cyclic {
		cycle := n.playhead().cycle()
		at, clock = (scale(at, n.state.rate)+n.startTime())%cycle, unscale(n.elapsed()%cycle, n.state.rate)
	}
	if key = appendNumbers(appendFlags(key, cyclic), at); spacing > 0 && at != never {
		key = appendNumbers(key, clock/spacing)
	}
	return key
}

func (l *lens) NextTurn(m Machine) (wait time.Duration, racing bool) {
	wait = never
	spacing, eldest := l.grid(m)
	if spacing > 0 {
		wait = spacing - eldest.clock%spacing
	}
	for n := range l.running(m) {
		if at, _ := l.turn(n); at != never && !n.paused() {
			wait = min(wait, at-n.clock)
		}
	}
	return wholeWait(wait), spacing > 0
}

// wholeWait rounds up to what a file can say.
func wholeWait(wait time.Duration) time.Duration {
	if wait > model.MaxDuration {
		return 0
	}
	return (wait + time.Microsecond - 1).Truncate(time.Microsecond)
}

func (l *lens) Coarse() bool { return l.coarse }

// grain is the greatest step that reaches each of some turns, and the last of them.
type grain struct{ step, last time.Duration }

func (g grain) with(other grain) grain {
	for other.step > 0 {
		g.step, other.step = other.step, g.step%other.step
	}
	return grain{g.step, max(g.last, other.last)}
}

// grid returns the spacing of the grid and the clock that it starts from, or 0 if no clock can race another.
func (l *lens) grid(m Machine) (spacing time.Duration, eldest *node) {
	var rivals grain
	for n := range l.running(m) {
		if (n.child != nil || len(l.tracks) > 1) && l.timed(n) {
			if eldest = n; len(l.tracks) == 1 {
				rivals = l.grainOf(n.child.def)
			}
			break
		}
	}
	if eldest != nil && len(l.tracks) > 1 {
		for _, i := range l.tracks {
			rivals = rivals.with(l.grainOf(m.w.Program.tracks[i].top))
		}
	}
	if rivals.step == 0 {
		return 0, nil
	}
	for n := range l.running(m) {
		if n == eldest || n.state.linked {
			rivals = rivals.with(l.grainOfState(n.def, n.state, n.clip))
		}
	}
	// Half a step also tries what happens between two turns.
	if spacing = wholeWait(rivals.step / 2); rivals.last/spacing > mostGridSteps {
		spacing, l.coarse = wholeWait(rivals.last/mostGridSteps), true
	}
	return spacing, eldest
}

// grainOf returns the grain of every state of a definition and of its children.
func (l *lens) grainOf(d *definition) grain {
	g, known := l.grains[d]
	if !known {
		for i := range d.states {
			s := &d.states[i]
			if g = g.with(l.grainOfState(d, s, s.clip)); s.child != nil {
				g = g.with(l.grainOf(s.child))
			}
		}
		l.grains[d] = g
	}
	return g
}

func (l *lens) grainOfState(d *definition, s *state, playing *clip) (g grain) {
	// Beneath a parent that waits, the end of a final state is a turn too.
	n := &node{def: d, state: s, clip: playing, parent: &node{state: &state{State: &model.State{SubMachineMode: model.ChildPauseParent}}}}
	for range mostTurns {
		at, cyclic := l.turn(n)
		if at == never {
			break
		}
		g = g.with(grain{at.Round(time.Microsecond), at})
		if n.clock = at; cyclic {
			if cycle := unscale(n.playhead().cycle(), s.rate); at >= cycle {
				return g.with(grain{cycle.Round(time.Microsecond), cycle})
			}
		}
	}
	return g
}
