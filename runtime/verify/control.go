package verify

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/words"
	"wbpsm/runtime"
)

// reach is what has happened in any behaviour.
type reach struct {
	entered, finished map[origin]bool
	taken             map[*model.Transition]bool
	answered          map[answer]bool
}

func newReach() *reach {
	return &reach{map[origin]bool{}, map[origin]bool{}, map[*model.Transition]bool{}, map[answer]bool{}}
}

func (r *reach) hear(event *runtime.Event) {
	switch event.Kind {
	case runtime.StateEntering:
		r.entered[origin{event.Definition, event.State}] = true
	case runtime.StateFinished:
		r.finished[origin{event.Definition, event.State}] = true
	case runtime.TransitionBegin:
		r.taken[event.Transition] = true
		for _, t := range event.Through {
			r.taken[t], r.entered[origin{event.Definition, event.Definition.State(t.FromState).StateName}] = true, true
		}
	default:
	}
}

func (r *reach) states(families []family.Family) []model.StateName {
	names, seen := []model.StateName{}, map[model.StateName]bool{}
	for _, m := range slices.Concat(families...) {
		for _, state := range m.States {
			if name := state.StateName; r.entered[origin{m.Definition, name}] && !seen[name] {
				names, seen[name] = append(names, name), true
			}
		}
	}
	return names
}

// searchControl visits every control state of some tracks.
func (v *verifier) searchControl(scope []int) {
	s := v.newSearch(scope, 0)
	exits, queues := exitGraph{search: s, seen: map[arc]bool{}}, newQueueProof(s)
	s.visit = func(t *trial) {
		for i := range s.sides[0].heard {
			if h := &s.sides[0].heard[i]; slices.Contains(scope, h.track) {
				v.reach.hear(&h.Event)
			}
		}
		for _, a := range t.answers {
			v.reach.answered[a] = true
		}
		v.checkRunaway(s, t)
		exits.add(t, queues.add(t))
	}
	if s.run(); !queues.holds() {
		s.leaveLongQueues()
	}
	if v.States += len(s.nodes); v.Finished() && !v.ranAway {
		v.findTraps(&exits)
	}
}

const (
	// mostInAMicrosecond is how many changes the last microsecond of a wait may hold, beyond those of a runaway.
	mostInAMicrosecond = 200
	// backlog is a number of kept events that can trip the engine's guard just by being worked off, which is no cycle.
	backlog = 16
)

func (v *verifier) checkRunaway(s *search, t *trial) {
	if t.from != nil {
		if kept, _ := s.sides[0].lens.Kept(t.from.machines[0]); kept >= backlog {
			return
		}
	}
	var entered []heard
	for _, h := range s.sides[0].heard {
		switch {
		case !slices.Contains(s.scope, h.track):
		case h.Kind == runtime.TransitionBegin:
			entered = append(entered, h)
		case h.Kind == runtime.Runaway:
			v.reportRunaway(t, &h, entered, "takes no time")
			return
		}
	}
	if n := len(entered); n > mostInAMicrosecond && entered[n-1].Time-entered[n-1-mostInAMicrosecond].Time <= time.Microsecond {
		v.spins = true
		v.reportRunaway(t, &entered[n-1], entered, "takes only nanoseconds")
	}
}

func (v *verifier) reportRunaway(t *trial, at *heard, changes []heard, pace string) {
	v.ranAway = true
	def, cycle := at.Definition, []model.StateName(nil)
	if len(changes) > 0 {
		def, cycle = cycleOf(changes)
	}
	f := v.findingAt(Runaway, def, at.State)
	f.Message = fmt.Sprintf("Events in %s raise each other without end.", at.State)
	if cycle != nil {
		f = v.findingAt(Runaway, def, cycle[0])
		f.OtherState, f.Message = cycle[1], fmt.Sprintf("%s goes round and %s.", words.Join(cycle, " → "), pace)
	}
	if v.isNew(&f) {
		f.Witness = v.witness(v.program, plain(t.path()))
		v.findings = append(v.findings, f)
	}
}

// cycleOf returns the states that the outermost machine which keeps changing went round last, or nil. The cycle begins and
// ends with the one that its file lists first.
func cycleOf(changes []heard) (def *model.Definition, cycle []model.StateName) {
	late := changes[len(changes)/2:]
	outermost := slices.MinFunc(late, func(a, b heard) int { return cmp.Compare(a.Depth, b.Depth) })
	def = outermost.Definition
	for _, h := range slices.Backward(changes) {
		if h.Definition != def || h.track != outermost.track {
			continue
		}
		if at := slices.Index(cycle, h.To); at >= 0 {
			cycle = cycle[at:]
			slices.Reverse(cycle)
			indexes := def.StateIndexes()
			first := slices.Index(cycle, slices.MinFunc(cycle, func(a, b model.StateName) int { return indexes[model.Fold(a)] - indexes[model.Fold(b)] }))
			return def, slices.Concat(cycle[first:], cycle[:first+1])
		}
		cycle = append(cycle, h.To)
	}
	return changes[len(changes)-1].Definition, nil
}

// findingAt returns a finding about a state.
func (v *verifier) findingAt(check Check, def *model.Definition, state model.StateName) Finding {
	m := v.machines[def]
	f := Finding{Check: check, File: m.File, State: state}
	if index := m.Index(state); index >= 0 {
		f.Path = model.Path("States").Index(index)
	}
	return f
}

func transitionPath(def *model.Definition, t *model.Transition) model.Path {
	return model.Path("Transitions").Index(slices.Index(def.Transitions, t))
}
