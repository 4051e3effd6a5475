package runtime

import (
	"slices"
	"time"

	"wbpsm/model"
)

// Holds reports whether a rule holds for the addressed machine, as it would on one of its transitions.
func (m Machine) Holds(source model.Rule) bool {
	n := m.current()
	if n == nil {
		return false
	}
	aside, r := n.withRule(&source)
	return aside.holds(&r)
}

// NextTurn returns how long it is until a rule on the time or the progress of the current state can next turn, if it can.
func (m Machine) NextTurn(source model.Rule) (time.Duration, bool) {
	n := m.current()
	if n == nil || n.paused() {
		return 0, false
	}
	first := earliest{after: n.clock, at: never}
	if aside, r := n.withRule(&source); r.followsClock() {
		aside.considerRule(&r, &first)
	}
	return first.at - n.clock, first.at != never
}

// withRule compiles a rule that the program does not have, for a copy of the machine whose only key is the rule's.
func (n *node) withRule(source *model.Rule) (*node, rule) {
	aside, t := *n, *n.track
	aside.track, t.cells = &t, []cell{{Value: n.track.get(source.Key)}}
	return &aside, compiler{Program: &Program{}}.compileRule(source)
}

// CheckTransition returns what one of the current state's transitions, or an any-state one, would come to if its trigger
// came now. It does ask condition functions.
func (m Machine) CheckTransition(transition *model.Transition) Outcome {
	why := Outcome{Reason: NotRunning, To: transition.ToState}
	n := m.current()
	if n == nil {
		return why
	}
	why.Reason, why.From = Taken, n.state.StateName
	switch e := n.edgeOf(transition); {
	case e == nil:
		why.Reason = NoTransition
	case n.waitsForChild():
		why.Reason = WaitingForChild
	default:
		m.w.inspect(func() { n.follow(e, &why) })
	}
	return why
}

// CheckRoute is [Machine.CheckTransition] for one route through conduits: through holds the transitions out of them, at
// least one, and first leads to the first conduit, or is nil for a timer. The outcome is that of the gates on this route.
// If they are open, chosen is the route that the conduits would take, which may be another that comes before it.
func (m Machine) CheckRoute(first *model.Transition, through []*model.Transition) (why Outcome, chosen []*model.Transition) {
	n := m.current()
	if n == nil {
		return Outcome{Reason: NotRunning}, nil
	}
	why.From = n.state.StateName
	switch edges := n.edgesAlong(first, through); {
	case edges == nil:
		why.Reason = NoTransition
	case n.waitsForChild():
		why.Reason = WaitingForChild
	default:
		end := edges[len(edges)-1].to
		why.To = end.StateName
		m.w.inspect(func() {
			if slices.ContainsFunc(edges, func(e *edge) bool { return !n.gatesPass(e, &why) }) {
				return
			}
			if n.staysIn(end) {
				why.Reason = AlreadyInState
				return
			}
			for h := n.wayOut(n.def.state(through[0].FromState), map[*state]bool{}, &Outcome{}); h != nil; h = h.next {
				chosen = append(chosen, h.Transition)
			}
		})
	}
	return why, chosen
}

// edgesAlong returns nil unless the transitions join up, and lead through conduits to a real state.
func (n *node) edgesAlong(first *model.Transition, through []*model.Transition) (edges []*edge) {
	if len(through) == 0 {
		return nil
	}
	at := n.state.timerTarget
	if first != nil {
		e := n.edgeOf(first)
		if e == nil {
			return nil
		}
		at, edges = e.to, append(edges, e)
	}
	for _, t := range through {
		if at == nil || !at.conduit {
			return nil
		}
		i := slices.IndexFunc(at.waysOut, func(e *edge) bool { return e.Transition == t })
		if i < 0 {
			return nil
		}
		at, edges = at.waysOut[i].to, append(edges, at.waysOut[i])
	}
	if at.conduit {
		return nil
	}
	return edges
}

func (n *node) edgeOf(transition *model.Transition) *edge {
	target, fromAny := n.def.state(transition.ToState), &n.def.fromAny
	if target == nil {
		return nil
	}
	for _, edges := range [][]*edge{n.state.waysOut, target.enteredFromAny, fromAny.event, fromAny.finish, fromAny.auto, fromAny.watched} {
		if at := slices.IndexFunc(edges, func(e *edge) bool { return e.Transition == transition }); at >= 0 {
			return edges[at]
		}
	}
	return nil
}

// Halted reports whether a runaway, or [Machine.Replay], has put off the self-firing edges of an addressed track.
func (m Machine) Halted() bool {
	for i, end := m.span(); i < end; i++ {
		if m.w.tracks[i].halted {
			return true
		}
	}
	return false
}
