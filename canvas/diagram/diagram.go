// Package diagram turns a definition into cards and wires, draws them, and tells what lies under a point.
//
// A [Graph] is what a definition says, and changes with each edit. A [Diagram] is a graph in one [Arrangement], and
// changes with each frame of a drag.
//
// It is part of the application's interior, not of the offered API.
package diagram

import (
	"cmp"
	"slices"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/family"
)

// Graph is a definition as nodes and links. Its nodes are the states, in order, then the Entry and Any-state pills.
type Graph struct {
	Definition *model.Definition
	// states holds the states as they run, and classed lists those that have a class.
	states  []family.State
	classed []int
	links   []link
	// degrees counts the ends of wires at each node, and commented lists the states that have notes.
	degrees   []int32
	commented []int
	indexes   map[model.StateName]int
	byID      map[model.ID]int
	// faces holds the words of each card, and farNames its name as seen from afar. Each is made when it is first drawn.
	faces    []*face
	farNames []nameplate
	// drawn is how many items the last scene had, and so about the room that the next one needs.
	drawn int
}

// link is a wire before it has a shape.
type link struct {
	from, to int
	// transition is nil for the entry and for a timer.
	transition *model.Transition
	item       editor.Item
	tone       palette.Tone
	dashed     bool
	// order is the link's place among those that compete with it, from 1, or 0 if none does.
	order int
	// tagged is set if the link leaves a small tag beside its card, in place of the Any-state pill.
	tagged bool
}

// node returns the node at an end of the link: 0 is its start.
func (l *link) node(end int) int { return [2]int{l.from, l.to}[end] }

// widestFan is how many wires may leave the Any-state pill. More would hide the graph, so each gets a tag instead.
const widestFan = 7

// Graph reads a definition, which may have errors, with the classes applied. A transition with an end that does not exist has no wire.
func (c *Classes) Graph(def *model.Definition) *Graph {
	g := &Graph{Definition: def, states: c.apply(def.States), indexes: def.StateIndexes(), byID: make(map[model.ID]int, len(def.States))}
	g.faces, g.farNames = make([]*face, len(def.States)), make([]nameplate, len(def.States))
	for i, state := range def.States {
		if g.byID[state.ID] = i; state.DesignerNotes != "" {
			g.commented = append(g.commented, i)
		}
		if g.states[i].Class != nil {
			g.classed = append(g.classed, i)
		}
		if first, named := g.indexes[model.Fold(state.StateName)]; named {
			// The exact spelling is far quicker to look up, and nearly always the one that is used.
			g.indexes[state.StateName] = first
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
	g.numberRivals()
	for from, state := range g.states {
		if to := g.index(state.AutoTransitionState); state.HasTimer() && to >= 0 && !joined[[2]int{from, to}] {
			g.links = append(g.links, link{from: from, to: to, item: editor.Item{Kind: editor.State, ID: state.ID}, tone: palette.Muted, dashed: true})
		}
	}
	if initial := g.index(def.InitialState); initial >= 0 {
		g.links = append(g.links, link{from: g.entry(), to: initial, tone: palette.Green})
	}
	g.countEnds()
	return g
}

func (g *Graph) countEnds() {
	g.degrees = make([]int32, g.anyState()+1)
	for i := range g.links {
		g.degrees[g.links[i].from]++
		g.degrees[g.links[i].to]++
	}
	for i := range g.links {
		g.links[i].tagged = g.links[i].from == g.anyState() && g.degrees[g.anyState()] > widestFan
	}
}

func (g *Graph) entry() int    { return len(g.Definition.States) }
func (g *Graph) anyState() int { return len(g.Definition.States) + 1 }

func (g *Graph) index(name model.StateName) int {
	if i, ok := g.indexes[name]; ok {
		return i
	}
	if i, ok := g.indexes[model.Fold(name)]; ok {
		return i
	}
	return -1
}

// IndexOf returns the index of the state with an ID, and whether there is one.
func (g *Graph) IndexOf(id model.ID) (int, bool) {
	i, ok := g.byID[id]
	return i, ok
}

// Ways counts the transitions and timers that lead into the state with an ID, and those that lead out of it.
func (g *Graph) Ways(id model.ID) (in, out int) {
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

// Retone colours the wires for a view in which colour says something else than it does in the editor. The wire from
// the Entry pill has no item, and a timer's has its state.
func (g *Graph) Retone(toneOf func(editor.Item) (tone palette.Tone, dashed bool)) {
	for i := range g.links {
		g.links[i].tone, g.links[i].dashed = toneOf(g.links[i].item)
	}
}

// numberRivals numbers the transitions that leave one node on the same occasion, in the order that they are tried.
func (g *Graph) numberRivals() {
	type occasion struct {
		from, to int
		trigger  model.Trigger
		event    model.EventName
	}
	occasionOf := func(l *link) occasion {
		o := occasion{from: l.from, trigger: l.transition.Trigger}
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
	rivals := make(map[occasion][]*link, len(g.links))
	for i := range g.links {
		o := occasionOf(&g.links[i])
		rivals[o] = append(rivals[o], &g.links[i])
	}
	for _, links := range rivals {
		slices.SortStableFunc(links, func(a, b *link) int { return cmp.Compare(a.transition.Priority, b.transition.Priority) })
		for i := 0; len(links) > 1 && i < len(links); i++ {
			links[i].order = i + 1
		}
	}
}
