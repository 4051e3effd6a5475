package runtime

import (
	"slices"

	"wbpsm/model"
)

// GoToState requests a state, unforced.
func (m Machine) GoToState(name model.StateName) Outcome {
	return m.Request(model.Request{TargetState: name})
}

// Request asks for a state. In a group, the outcome is that of the last track that refused, if any did.
func (m Machine) Request(request model.Request) (outcome Outcome) {
	if m.w.busy || len(m.w.tracks) > 1 || len(m.hosts) > 0 {
		return m.ask(request.TargetState, func(n *node, why *Outcome) { n.request(request, CauseRequest, why) })
	}
	// The common case, spelled out so that it allocates nothing.
	t := &m.w.tracks[0]
	m.w.begin()
	m.w.sync()
	t.halted = false
	t.top.request(request, CauseRequest, &outcome)
	m.w.settle()
	m.w.end()
	return outcome
}

// GoBack makes a forced request, at priority 0, for the state that was left last.
func (m Machine) GoBack() Outcome {
	return m.ask("", func(n *node, why *Outcome) {
		switch {
		case n.state == nil:
			n.refuse(why, NotRunning, "")
		case len(n.history) == 0:
			n.refuse(why, NoHistory, "")
		default:
			target := n.def.states[n.history[len(n.history)-1]].StateName
			n.request(model.Request{TargetState: target, Force: true}, CauseBack, why)
		}
	})
}

// Queue keeps an unforced request until the playback finishes, or ends a cycle; if nothing plays, it is tried at once.
// It replaces an earlier one, and any change of state clears it. A refusal comes as a [TransitionBlocked] event.
func (m Machine) Queue(name model.StateName) {
	m.ask(name, func(n *node, why *Outcome) {
		if n.state == nil {
			n.refuse(why, NotRunning, name)
			return
		}
		rare := n.extras()
		rare.queued, rare.queueAt = name, n.nextEnding()
	})
}

// ask gives a request to the addressed machine of each addressed track.
func (m Machine) ask(target model.StateName, request func(*node, *Outcome)) Outcome {
	var outcome Outcome
	on := func(t *track, n *node) {
		var why Outcome
		if n == nil {
			t.top.refuse(&why, NotRunning, target)
		} else {
			request(n, &why)
		}
		if !why.Taken() || outcome.Taken() {
			outcome = why
		}
	}
	if !m.w.busy {
		m.each(func(t *track) { on(t, m.nodeOn(t)) })
		return outcome
	}
	for i, end := m.span(); i < end; i++ {
		t := &m.w.tracks[i]
		n := m.nodeOn(t)
		t.wait(n, func() { on(t, n) })
	}
	return Outcome{Reason: Postponed, To: target}
}

// Check returns what a request would come to, without making it. It does ask condition functions and the guard.
func (m Machine) Check(request model.Request) Outcome {
	why := Outcome{Reason: NotRunning, To: request.TargetState}
	if n := m.nodeOn(m.first()); n != nil {
		m.w.inspect(func() { n.route(request, &why) })
	}
	return why
}

// CanTransitionTo reports whether an unforced request would be taken.
func (m Machine) CanTransitionTo(name model.StateName) bool {
	return m.Check(model.Request{TargetState: name}).Taken()
}

// AvailableTransitions returns the states for which an unforced request would be taken, in the file's order.
func (m Machine) AvailableTransitions() []model.StateName {
	var available []model.StateName
	if n := m.current(); n != nil {
		for i := range n.def.states {
			if name := n.def.states[i].StateName; m.CanTransitionTo(name) {
				available = append(available, name)
			}
		}
	}
	return available
}

// inspect asks a question whose callbacks may raise inputs. Those wait for the next settling.
func (w *instance) inspect(question func()) {
	wasBusy := w.busy
	w.busy = true
	question()
	w.busy = wasBusy
}

func (n *node) request(request model.Request, cause Cause, why *Outcome) {
	found, ok := n.route(request, why)
	switch {
	case !ok:
		n.tellRefusal(why)
	case n.track.spend():
		n.change(found, cause, "")
	}
}

func (n *node) refuse(why *Outcome, reason Reason, target model.StateName) {
	*why = Outcome{Reason: reason, From: n.state.name(), To: target}
	n.tellRefusal(why)
}

func (n *node) tellRefusal(why *Outcome) {
	n.blocked++
	if n.track.listening() {
		n.tell(Event{Kind: TransitionBlocked, From: why.From, To: why.To, Refusal: *why})
	}
}

// way is how a change gets to its state.
type way struct {
	to *state
	// edge is nil for a change that needs none, and through holds the edges out of conduits after it.
	edge    *edge
	through []*edge
	// blendOf, if set, lends its blend in place of the first edge's.
	blendOf *edge
	// between, if set, runs in place of the actions.
	between func(*track)
}

// route runs a request's checks in order.
func (n *node) route(request model.Request, why *Outcome) (found way, ok bool) {
	why.Reason, why.From, why.To = Taken, n.state.name(), request.TargetState
	if n.state == nil {
		return why.refuse(NotRunning)
	}
	target := n.def.state(request.TargetState)
	if target == nil {
		return why.refuse(UnknownState)
	}
	why.To = target.StateName
	switch {
	case n.staysIn(target):
		return why.refuse(AlreadyInState)
	case request.Force && request.CallerPriority < n.state.InterruptPriority:
		why.priority, why.needed = request.CallerPriority, n.state.InterruptPriority
		return why.refuse(Priority)
	case !request.Force && n.waitsForChild():
		return why.refuse(WaitingForChild)
	case request.Force || len(n.def.Transitions) == 0:
		found, ok = n.wayTo(target, why)
	default:
		found, ok = n.manualWay(target, why)
	}
	return found, ok && n.guardAllows(found, why)
}

// staysIn reports whether a state is the current one, and will not be entered again.
func (n *node) staysIn(s *state) bool {
	return s.index == n.state.index && n.state.ReEnterPolicy == model.ReEnterIgnore
}

func (n *node) manualWay(target *state, why *Outcome) (way, bool) {
	own := n.state.requests
	if len(own) > 8 {
		first, _ := slices.BinarySearchFunc(own, target.index, func(e *edge, index int) int { return e.to.index - index })
		own = own[first:]
	}
	for len(own) > 0 && own[0].to.index < target.index {
		own = own[1:]
	}
	count := 0
	for count < len(own) && own[count].to == target {
		count++
	}
	edges := inOrder{own[:count], target.enteredFromAny}
	first := edges.next()
	if first == nil {
		return why.refuse(NoTransition)
	}
	found, ok := n.follow(first, why)
	for e := edges.next(); e != nil && !ok; e = edges.next() {
		var later Outcome
		if found, ok = n.follow(e, &later); ok {
			*why = Outcome{From: why.From, To: why.To}
		}
	}
	return found, ok
}

// inOrder merges a state's own edges with the any-state ones: by rising priority, and its own first.
type inOrder struct{ own, fromAny []*edge }

func (l *inOrder) next() (e *edge) {
	switch {
	case len(l.own) > 0 && (len(l.fromAny) == 0 || l.own[0].Priority <= l.fromAny[0].Priority):
		e, l.own = l.own[0], l.own[1:]
	case len(l.fromAny) > 0:
		e, l.fromAny = l.fromAny[0], l.fromAny[1:]
	}
	return e
}

// pick returns the first way that is open among self-firing edges, or among the edges for an event.
func (n *node) pick(own, fromAny []*edge, event model.EventName) (way, bool) {
	edges := inOrder{own, fromAny}
	for e := edges.next(); e != nil; e = edges.next() {
		if n.clock < e.delay || event != "" && !model.Same(e.EventName, event) {
			continue
		}
		var why Outcome
		found, ok := n.follow(e, &why)
		if ok && (event != "" || !e.fromAny || found.to.index != n.state.index) && n.guardAllows(found, &why) {
			return found, true
		}
	}
	return way{}, false
}

// follow checks an edge's gates, and those of the conduits behind it.
func (n *node) follow(e *edge, why *Outcome) (way, bool) {
	if n.staysIn(e.to) {
		return why.refuse(AlreadyInState)
	}
	if !n.gatesPass(e, why) {
		return way{}, false
	}
	found, ok := n.wayTo(e.to, why)
	found.edge = e
	return found, ok
}

// wayTo returns the way that ends in a state or, for a conduit, in the state that it chooses.
func (n *node) wayTo(target *state, why *Outcome) (way, bool) {
	found := way{to: target}
	if target.Kind == model.KindConduit {
		found.through = n.wayOut(target, map[*state]bool{}, why)
		if found.through == nil {
			return way{}, false
		}
		slices.Reverse(found.through)
		found.to = found.through[len(found.through)-1].to
	}
	if n.staysIn(found.to) {
		return why.refuse(AlreadyInState)
	}
	return found, true
}

// wayOut returns the edges from a conduit to a real state, the last first, or nil.
func (n *node) wayOut(conduit *state, visited map[*state]bool, why *Outcome) []*edge {
	visited[conduit] = true
	var refusal *Outcome
	for _, e := range conduit.waysOut {
		attempt := *why
		switch {
		case visited[e.to]:
			continue
		case !n.gatesPass(e, &attempt):
		case e.to.Kind != model.KindConduit:
			return []*edge{e}
		default:
			if rest := n.wayOut(e.to, visited, &attempt); rest != nil {
				return append(rest, e)
			}
		}
		if refusal == nil {
			refusal = &attempt
		}
	}
	if why.Reason = NoTransition; refusal != nil {
		*why = *refusal
	}
	return nil
}

func (n *node) guardAllows(found way, why *Outcome) bool {
	if h := n.track.hooks; h != nil && h.guard != nil && !h.guard(n.state.StateName, found.to.StateName) {
		why.Reason = GuardRefused
		return false
	}
	return true
}
