package verify

import (
	"fmt"
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/words"
	"wbpsm/runtime"
)

// level is a place where one machine runs at a time.
type level struct{ track, depth int }

// arc is a move, as it bears on the machine at one level: it leaves the state, or it stays there and leads to a node.
type arc struct {
	level    level
	from, to int
}

// leaves stands for the node that an arc leads to if it leaves the state.
const leaves = -1

// exitGraph keeps what it takes to tell, for each node, which of its states can still be left.
type exitGraph struct {
	search *search
	arcs   []arc
	// cutArcs lead to states that were passed over for their kept events.
	cutArcs []cutArc
	// seen holds the arcs from the node that is being expanded.
	seen map[arc]bool
	from *node
	// active holds each node's running machines.
	active [][]occupant
}

// cutArc is an arc that leads, in place of its own end, to any state that differs from that only in its kept events.
type cutArc struct {
	arc
	end *queueVariants
}

type occupant struct {
	level
	origin
}

// add notes a move. Where the search does not go on from its end, the variants of that stand in for it, if there are any.
func (g *exitGraph) add(t *trial, end *queueVariants) {
	side := g.search.sides[0]
	if t.fresh {
		var active []occupant
		for _, track := range g.search.scope {
			for m, depth := side.tracks[track], 0; m.Running(); m, depth = m.Child(m.State()), depth+1 {
				active = append(active, occupant{level{track, depth}, origin{m.Definition(), m.State()}})
			}
		}
		g.active = append(g.active, active)
	}
	if t.from == nil || t.to == nil && end == nil {
		return
	}
	if g.from != t.from {
		g.from = t.from
		clear(g.seen)
	}
	for _, o := range g.active[t.from.id] {
		a := arc{o.level, t.from.id, leaves}
		at := slices.IndexFunc(side.heard, func(h heard) bool {
			return h.Kind == runtime.TransitionBegin && h.track == o.track && (h.Depth < o.depth || h.Depth == o.depth && h.From != h.To)
		})
		if at >= 0 && side.heard[at].Depth < o.depth {
			// That a parent stops a child is no way out of the child's state.
			continue
		}
		if at < 0 && t.to == nil {
			g.cutArcs = append(g.cutArcs, cutArc{a, end})
			continue
		}
		if at < 0 {
			a.to = t.to.id
		}
		if a.from != a.to && !g.seen[a] {
			g.seen[a], g.arcs = true, append(g.arcs, a)
		}
	}
}

type spot struct {
	level level
	node  int
}

// free returns the places from which some moves lead out of the state.
func (g *exitGraph) free() map[spot]bool {
	before, free := map[spot][]int{}, map[spot]bool{}
	arcs := slices.Clip(g.arcs)
	for _, a := range g.cutArcs {
		arcs = append(arcs, arc{a.level, a.from, a.end.first.id})
	}
	var pending []spot
	for _, a := range arcs {
		if before[spot{a.level, a.to}] = append(before[spot{a.level, a.to}], a.from); a.to == leaves {
			pending = append(pending, spot{a.level, a.from})
		}
	}
	for len(pending) > 0 {
		next := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !free[next] {
			free[next] = true
			for _, id := range before[next] {
				pending = append(pending, spot{next.level, id})
			}
		}
	}
	return free
}

func (v *verifier) findTraps(g *exitGraph) {
	free := g.free()
	nodes := slices.SortedStableFunc(slices.Values(g.search.nodes), func(a, b *node) int { return a.cost - b.cost })
	for _, n := range nodes {
		for _, o := range g.active[n.id] {
			// While a parent's clock runs against it, a child may simply be out of time.
			if free[spot{o.level, n.id}] || o.depth > 0 && n.racing {
				continue
			}
			m, f := v.machines[o.def], v.findingAt(Stuck, o.def, o.state)
			if !v.isNew(&f) {
				continue
			}
			if ways := waysOut(m, m.Effective[m.Index(o.state)]); ways != nil {
				f.Message = fmt.Sprintf("%s cannot be left any more: its ways out, to %s, are shut for good.", o.state, words.Join(ways, ", "))
				if len(ways) == 1 {
					f.Message = fmt.Sprintf("%s cannot be left any more: its way out, to %s, is shut for good.", o.state, ways[0])
				}
				f.Witness = v.witness(v.program, plain(n.path()))
				v.traps = append(v.traps, f)
			}
		}
	}
}

// waysOut returns the other states that a state's transitions and timer lead to, or nil for a final state.
func waysOut(m *family.Machine, state family.State) (targets []model.StateName) {
	if state.FinalState {
		return nil
	}
	for _, t := range m.Transitions {
		if model.IsNone(t.FromState) || model.Same(t.FromState, state.StateName) {
			targets = appendName(targets, t.ToState)
		}
	}
	if state.HasTimer() {
		targets = appendName(targets, state.AutoTransitionState)
	}
	if targets = slices.DeleteFunc(targets, func(name model.StateName) bool { return model.Same(name, state.StateName) }); len(targets) == 0 {
		return nil
	}
	return targets
}
