package verify

import (
	"fmt"
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
)

// level is a track and a depth of child machines. One machine at a time runs at each level.
type level struct{ track, depth int }

// edge is a move between two nodes, as seen by the machine at one level.
type edge struct {
	level    level
	from, to int
	// leaves is set if the move leaves that machine's state.
	leaves bool
}

// exitGraph records the moves of a search, to find the nodes from which an active state can never be left.
type exitGraph struct {
	search *search
	edges  []edge
	// skippedEdges lead to states that were skipped because they had too many deferred events.
	skippedEdges []skippedEdge
	// seen holds the edges from the node that is being expanded.
	seen map[edge]bool
	from *node
	// active holds each node's active states.
	active [][]activeState
	// afterWait holds the node that waiting leads to.
	afterWait map[int]int
}

// skippedEdge is an edge whose end was skipped. It leads instead to a state that differs only in its deferred events.
type skippedEdge struct {
	edge
	end *queueVariants
}

type activeState struct {
	level
	stateKey
}

// appendStates appends the active states of a track's machine and of its children.
func appendStates(states []activeState, m runtime.Machine, track int) []activeState {
	for depth := 0; m.Running(); m, depth = m.Child(m.State()), depth+1 {
		states = append(states, activeState{level{track, depth}, stateKey{m.Definition(), m.State()}})
	}
	return states
}

// add records a move. If the search skips the move's end, one of that state's variants is used instead, if there are any.
func (g *exitGraph) add(t *trial, end *queueVariants) {
	r := g.search.runners[0]
	if t.isNew {
		var states []activeState
		for _, track := range g.search.scope {
			states = appendStates(states, r.tracks[track], track)
		}
		g.active = append(g.active, states)
	}
	// That the game could force some state, or send an event in the machine's place, is no way out for the player.
	if t.from == nil || t.to == nil && end == nil || t.isForced() || t.input != nil && g.search.sendsItself(t.input.Event) {
		return
	}
	if t.waits() && len(t.steps) == 1 && t.to != nil {
		g.afterWait[t.from.id] = t.to.id
	}
	if g.from != t.from {
		g.from = t.from
		clear(g.seen)
	}
	for _, active := range g.active[t.from.id] {
		e := edge{level: active.level, from: t.from.id}
		at := slices.IndexFunc(r.events, func(event trackEvent) bool {
			return event.Kind == runtime.TransitionBegin && event.track == active.track &&
				(event.Depth < active.depth || event.Depth == active.depth && event.From != event.To)
		})
		if at >= 0 && r.events[at].Depth < active.depth {
			// A parent that stops its child does not count as an exit from the child's state.
			continue
		}
		e.leaves = at >= 0
		if t.to == nil {
			g.skippedEdges = append(g.skippedEdges, skippedEdge{e, end})
			continue
		}
		e.to = t.to.id
		if (e.leaves || e.from != e.to) && !g.seen[e] {
			g.seen[e] = true
			g.edges = append(g.edges, e)
		}
	}
}

// allEdges returns the edges, with each skipped one leading to a variant of its end.
func (g *exitGraph) allEdges() []edge {
	edges := slices.Clip(g.edges)
	for _, e := range g.skippedEdges {
		edges = append(edges, edge{e.level, e.from, e.end.first.id, e.leaves})
	}
	return edges
}

// successors returns, for each node, the nodes that a move leads to without stopping the machine at a level.
func (g *exitGraph) successors(at level) [][]int {
	next := make([][]int, len(g.active))
	for _, e := range g.allEdges() {
		if e.level == at {
			next[e.from] = append(next[e.from], e.to)
		}
	}
	return next
}

// statesAt returns the states that are active at a level in any of some nodes.
func (g *exitGraph) statesAt(at level, nodes []int) (states []stateKey) {
	for _, n := range nodes {
		for _, active := range g.active[n] {
			if active.level == at {
				states = append(states, active.stateKey)
			}
		}
	}
	return xslices.Distinct(states)
}

// staysPut reports whether waiting never changes the states of a node.
func (g *exitGraph) staysPut(n *node) bool {
	seen := map[int]bool{}
	for id, waits := n.id, true; waits && !seen[id]; id, waits = g.afterWait[id] {
		if !slices.Equal(g.active[id], g.active[n.id]) {
			return false
		}
		seen[id] = true
	}
	return true
}

func (g *exitGraph) nodesByCost() []*node {
	return slices.SortedStableFunc(slices.Values(g.search.nodes), func(a, b *node) int { return a.cost - b.cost })
}

type levelNode struct {
	level level
	node  int
}

// canExit returns the levels and nodes from which some series of moves leaves the state.
func (g *exitGraph) canExit() map[levelNode]bool {
	before := map[levelNode][]levelNode{}
	var pending []levelNode
	for _, e := range g.allEdges() {
		if end := (levelNode{e.level, e.to}); e.leaves {
			pending = append(pending, levelNode{e.level, e.from})
		} else {
			before[end] = append(before[end], levelNode{e.level, e.from})
		}
	}
	return xslices.Set(xslices.Reachable(pending, func(n levelNode) []levelNode { return before[n] }))
}

func (v *verifier) findStuck(g *exitGraph) {
	canExit := g.canExit()
	var levels []level
	for _, n := range g.nodesByCost() {
		for _, active := range g.active[n.id] {
			levels = xslices.AppendNew(levels, active.level)
			// While a parent's deadline is pending, its child may simply have run out of time.
			if canExit[levelNode{active.level, n.id}] || active.depth > 0 && n.racing {
				continue
			}
			m, f := v.machines[active.def], v.findingAt(Stuck, active.def, active.state)
			if !v.isNew(&f) {
				continue
			}
			v.found[f.id()] = true
			steps := mergeWaits(n.path())
			switch targets := exitTargets(m, m.Effective[m.Index(active.state)]); {
			case len(targets) > 0:
				f.Message = fmt.Sprintf("%s cannot be left any more: no input can still take it to %s.%s",
					active.state, words.Join(targets, " or "), v.whyBlocked(g.search, steps, active.level))
			case active.depth == 0 && len(m.States) > 1 && !v.isFinal(active.stateKey): // a child's dead end is where it is done
				v.describeDeadEnd(&f)
			default:
				continue
			}
			f.Witness = v.witness(steps)
			v.stuck = append(v.stuck, f)
		}
	}
	for _, at := range levels {
		v.findTraps(g, at, canExit)
	}
}

// exitTargets returns the other states that a state's transitions and timer lead to. A final state has none.
func exitTargets(m *family.Machine, state family.State) (targets []model.StateName) {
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
	return slices.DeleteFunc(targets, func(name model.StateName) bool { return model.Same(name, state.StateName) })
}
