// Package diagram turns a definition into nodes and wires, draws them, and finds what lies under a point.
//
// A [Graph] holds the structure of a definition, and changes with each edit. A [Diagram] is a graph with the positions of
// one [Arrangement], and changes with each frame of a drag.
//
// It is internal to the application, and not part of the public API.
package diagram

import (
	"cmp"
	"slices"

	"wbpsm/canvas/arrange"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/family"
)

// Graph is a definition as nodes and links. The nodes are numbered: first the states, then the Entry and Any state pills.
type Graph struct {
	Definition *model.Definition
	// states holds the states with their classes applied, and withClass the indexes of those that have a class.
	states    []family.State
	withClass []int
	links     []link
	// degrees counts the wire ends at each node, and commented holds the indexes of the states that have designer notes.
	degrees   []int32
	commented []int
	// index returns the index of the state with a name, or -1.
	index func(model.StateName) int
	byID  map[model.ID]int
	// texts caches the text of each node, and farNames its name as set for a zoomed-out view.
	texts    []*nodeText
	farNames []fittedName
	// lastItemCount is the number of items in the last scene, which is used to preallocate the next.
	lastItemCount int
}

// link is a connection between two nodes. Its shape is the wire with the same index.
type link struct {
	from, to int
	// transition is nil for the link from the Entry pill, and for a state's timer.
	transition *model.Transition
	item       editor.Item
	tone       palette.Tone
	dashed     bool
	// order is the link's rank, from 1, among the links that compete with it. It is 0 if none compete.
	order int
	// stubbed is set if the link starts at a small "any" marker beside its target instead of at the Any state pill.
	stubbed bool
}

// node returns the link's source for end 0, and its target for end 1.
func (l *link) node(end int) int { return [2]int{l.from, l.to}[end] }

// maxAnyStateWires is how many wires may leave the Any state pill. More would hide the graph, so each starts at a marker instead.
const maxAnyStateWires = 7

// Graph builds the graph of a definition, which may have errors. A transition to or from a missing state gets no wire.
func (c *Classes) Graph(def *model.Definition) *Graph {
	g := &Graph{Definition: def, states: c.apply(def.States), index: arrange.StateLookup(def)}
	g.byID = make(map[model.ID]int, len(def.States))
	g.texts, g.farNames = make([]*nodeText, len(def.States)), make([]fittedName, len(def.States))
	for i, state := range def.States {
		g.byID[state.ID] = i
		if state.DesignerNotes != "" {
			g.commented = append(g.commented, i)
		}
		if g.states[i].Class != nil {
			g.withClass = append(g.withClass, i)
		}
	}
	g.links = make([]link, 0, len(def.Transitions)+1)
	joined := make(map[[2]int]bool, len(def.Transitions))
	for _, t := range def.Transitions {
		from, to := g.index(t.FromState), g.index(t.ToState)
		if model.IsNone(t.FromState) {
			from = g.anyState()
		}
		if from >= 0 && to >= 0 {
			joined[[2]int{from, to}] = true
			g.links = append(g.links, link{
				from: from, to: to, transition: t, item: editor.Item{Kind: editor.Transition, ID: t.ID},
				tone: toneOf(t), dashed: t.Trigger.SelfFiring(),
			})
		}
	}
	g.numberCompetingLinks()
	for from, state := range g.states {
		if to := g.index(state.AutoTransitionState); state.HasTimer() && to >= 0 && !joined[[2]int{from, to}] {
			g.links = append(g.links, link{from: from, to: to, item: g.stateItem(from), tone: palette.Muted, dashed: true})
		}
	}
	if initial := g.index(def.InitialState); initial >= 0 {
		g.links = append(g.links, link{from: g.entry(), to: initial, tone: palette.Green})
	}
	g.degrees = make([]int32, g.anyState()+1)
	for i := range g.links {
		g.degrees[g.links[i].from]++
		g.degrees[g.links[i].to]++
	}
	for i := range g.links {
		g.links[i].stubbed = g.links[i].from == g.anyState() && g.degrees[g.anyState()] > maxAnyStateWires
	}
	return g
}

func (g *Graph) entry() int    { return len(g.Definition.States) }
func (g *Graph) anyState() int { return len(g.Definition.States) + 1 }

// ShowsAnyState reports whether the Any state pill is drawn, which is only while wires start at it.
func (g *Graph) ShowsAnyState() bool {
	wires := g.degrees[g.anyState()]
	return wires > 0 && wires <= maxAnyStateWires
}

// IndexOf returns the index of the state with an ID, and whether that state exists.
func (g *Graph) IndexOf(id model.ID) (int, bool) {
	i, ok := g.byID[id]
	return i, ok
}

// CountLinks counts the transitions and timers that lead into the state with an ID, and those that lead out of it.
func (g *Graph) CountLinks(id model.ID) (in, out int) {
	node, ok := g.byID[id]
	for i := 0; ok && i < len(g.links); i++ {
		switch l := &g.links[i]; {
		case l.to == node && l.from != g.entry():
			in++
		case l.from == node || l.from == g.anyState():
			out++
		}
	}
	return in, out
}

func toneOf(t *model.Transition) palette.Tone {
	switch {
	case t.Breakpoint:
		return palette.Red
	case t.HasGates():
		return palette.Amber
	case t.BlendTime > 0:
		return palette.Accent
	}
	return palette.Muted
}

// Recolor restyles the wires for a view in which colours have another meaning, such as a diff.
// The callback gets the zero item for the wire from the Entry pill, and the state's item for a timer.
func (g *Graph) Recolor(toneOf func(editor.Item) (tone palette.Tone, dashed bool)) {
	for i := range g.links {
		g.links[i].tone, g.links[i].dashed = toneOf(g.links[i].item)
	}
}

// numberCompetingLinks numbers the transitions that leave one node for the same cause, in the order in which they are tried.
func (g *Graph) numberCompetingLinks() {
	type cause struct {
		from, to int
		trigger  model.Trigger
		event    model.EventName
	}
	causeOf := func(l *link) cause {
		o := cause{from: l.from, trigger: l.transition.Trigger}
		switch {
		case g.isConduit(l.from):
			o.trigger = model.TriggerAuto
		case o.trigger == model.TriggerManual:
			o.to = l.to
		case o.trigger == model.TriggerOnEvent:
			o.event = model.Fold(l.transition.EventName)
		case o.trigger == model.TriggerTimed:
			o.trigger = model.TriggerCondition
		}
		return o
	}
	competing := make(map[cause][]*link, len(g.links))
	for i := range g.links {
		o := causeOf(&g.links[i])
		competing[o] = append(competing[o], &g.links[i])
	}
	for _, links := range competing {
		slices.SortStableFunc(links, func(a, b *link) int { return cmp.Compare(a.transition.Priority, b.transition.Priority) })
		for i := 0; len(links) > 1 && i < len(links); i++ {
			links[i].order = i + 1
		}
	}
}
