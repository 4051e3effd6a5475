package verify

import (
	"cmp"
	"fmt"
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/runtime"
)

// Kept events of several names have too many orders to visit, so a search stops at mostMixedEvents of them. Often it can
// show that more would lead nowhere new.
//
// An event that is offered again and is then kept, ignored or only passed on as other events changes nothing else. So a
// move from a long queue ends, its queue aside, as it would from the short one of just the events that lead to a use: a
// transition, or a handler that does more than send. Suppose that each state was visited with every queue up to the bound,
// and that no move had as many uses as the bound. Then no move from a longer queue has, for the events behind its first
// uses would be one of the queues that were tried. By induction, longer queues reach no other state and take no other
// transition. And since only a change of state looks at the queue, it has no part in whether a state can be left.

// mostMixedEvents bounds a queue of kept events of several names.
const mostMixedEvents = 3

// leaveLongQueues notes a gap if the search has passed over a state for its kept events.
func (s *search) leaveLongQueues() {
	if s.cut {
		s.leave(fmt.Sprintf("No state was tried with more than %d kept events.", mostMixedEvents))
	}
}

// queueProof follows a search of the control states, to tell whether the queues that it tried stand for all.
type queueProof struct {
	search *search
	// variants holds the control states by their keys without the kept events.
	variants map[string]*queueVariants
	failed   bool
}

// queueVariants is the control states that differ only in their kept events.
type queueVariants struct {
	first *node
	// missing counts the queues up to the bound that have not been visited.
	missing int
}

func newQueueProof(s *search) *queueProof {
	// The argument is about one queue, and about a machine that no parent stops.
	children := s.machinesOn(s.scope[0])[1:]
	failed := s.inputs.deferred <= 1 || len(s.scope) > 1 || slices.ContainsFunc(children, func(m *family.Machine) bool {
		return slices.ContainsFunc(m.Effective, func(state family.State) bool { return len(state.DeferredEvents) > 0 })
	})
	return &queueProof{search: s, variants: map[string]*queueVariants{}, failed: failed}
}

// add notes a move, and returns the variants of the state that it ends in. Once the proof has failed, it returns nil.
func (p *queueProof) add(t *trial) *queueVariants {
	if p.failed = p.failed || t.from != nil && p.dependsOnLongQueues(t); p.failed {
		return nil
	}
	s := p.search
	variants := p.variants[string(s.key[:s.beforeKept])]
	if variants == nil {
		variants = &queueVariants{missing: 1}
		_, names := s.sides[0].lens.Kept(s.sides[0].Machine)
		for range mostMixedEvents {
			variants.missing = variants.missing*names + 1
		}
		p.variants[string(s.key[:s.beforeKept])] = variants
	}
	if t.fresh {
		variants.first, variants.missing = cmp.Or(variants.first, t.to), variants.missing-1
	}
	return variants
}

// dependsOnLongQueues reports whether a move has as many uses of events as the bound, or looks at a queue and stays.
func (p *queueProof) dependsOnLongQueues(t *trial) bool {
	side, uses := p.search.sides[0], 0
	for i := range side.heard {
		h := &side.heard[i]
		if h.track != p.search.scope[0] {
			continue
		}
		changes := h.Kind == runtime.TransitionBegin
		if changes && h.Cause == runtime.CauseEvent || h.Kind == runtime.EventHandled && !p.onlySends(h) {
			uses++
		}
		if changes && h.Depth == 0 && h.From == h.To {
			if kept, _ := side.lens.Kept(t.from.machines[0]); kept > 0 {
				return true
			}
		}
	}
	return uses >= mostMixedEvents
}

// onlySends reports whether the handlers of the state that has handled an event do nothing but send others.
func (p *queueProof) onlySends(handled *heard) bool {
	m := p.search.machines[handled.Definition]
	for _, handler := range m.Effective[m.Index(handled.State)].InternalEvents {
		if slices.ContainsFunc(handler.Actions, func(a model.Action) bool { return a.Do != model.DoSend }) {
			return false
		}
	}
	return true
}

// holds reports, at the end of the search, whether longer queues lead nowhere new.
func (p *queueProof) holds() bool {
	for _, variants := range p.variants {
		if variants.missing != 0 {
			return false
		}
	}
	return !p.failed
}
