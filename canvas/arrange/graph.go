package arrange

import (
	"cmp"
	"slices"

	"wbpsm/model"
	"wbpsm/model/geom"
)

const noNode = -1

// graph is what layout needs of a definition. A node is an index into ids.
type graph struct {
	ids     []model.ID
	initial int
	links   []link
	arms    [][]arm
}

// link stands for all the transitions and timers between two different states.
type link struct {
	from, to int
	oneWay   bool
}

// arm is a link as one of its ends sees it.
type arm struct {
	link, other int
	heading     heading
}

// heading is also the sign that the way to the other end should have along X.
type heading int

const (
	incoming heading = iota - 1
	bothWays
	outgoing
)

func graphOf(def *model.Definition) *graph {
	indexes := def.StateIndexes()
	// Folding a name is the dearest step here, and most names are spelled as their state spells them.
	spelled := make(map[model.StateName]int, len(indexes))
	nodeOf := func(name model.StateName) int {
		node, found := spelled[name]
		if !found {
			if node, found = indexes[model.Fold(name)]; !found {
				node = noNode
			}
			spelled[name] = node
		}
		return node
	}
	var links []link
	linkOf := make(map[[2]int]int, len(def.Transitions))
	join := func(from, to int) {
		if from == noNode || to == noNode || from == to {
			return
		}
		pair := [2]int{min(from, to), max(from, to)}
		if i, found := linkOf[pair]; !found {
			linkOf[pair] = len(links)
			links = append(links, link{from, to, true})
		} else if links[i].from != from {
			links[i].oneWay = false
		}
	}
	for _, t := range def.Transitions {
		join(nodeOf(t.FromState), nodeOf(t.ToState))
	}
	ids := make([]model.ID, len(def.States))
	for node, state := range def.States {
		ids[node] = state.ID
		if state.HasTimer() {
			join(node, nodeOf(state.AutoTransitionState))
		}
	}
	return newGraph(ids, nodeOf(def.InitialState), links)
}

func newGraph(ids []model.ID, initial int, links []link) *graph {
	g := &graph{ids, initial, links, make([][]arm, len(ids))}
	for i, l := range links {
		way := bothWays
		if l.oneWay {
			way = outgoing
		}
		g.arms[l.from] = append(g.arms[l.from], arm{i, l.to, way})
		g.arms[l.to] = append(g.arms[l.to], arm{i, l.from, -way})
	}
	return g
}

// subgraph returns some nodes, renumbered in the order given, with the links among them.
func (g *graph) subgraph(members []int) *graph {
	ids, initial := make([]model.ID, len(members)), noNode
	renumbered := make(map[int]int, len(members))
	for i, node := range members {
		ids[i], renumbered[node] = g.ids[node], i
		if node == g.initial {
			initial = i
		}
	}
	var links []link
	for i, node := range members {
		for _, a := range g.arms[node] {
			if l := g.links[a.link]; l.from == node {
				if to, inside := renumbered[l.to]; inside {
					links = append(links, link{i, to, l.oneWay})
				}
			}
		}
	}
	return newGraph(ids, initial, links)
}

// parts returns the nodes of each connected part, in order. The initial state's part comes first, then larger ones.
func (g *graph) parts() [][]int {
	var parts [][]int
	seen := make([]bool, len(g.ids))
	gather := func(start int) {
		if !seen[start] {
			members := g.spread([]int{start}, seen, func(arm) bool { return true })
			slices.Sort(members)
			parts = append(parts, members)
		}
	}
	if g.initial != noNode {
		gather(g.initial)
	}
	fixed := len(parts)
	for node := range g.ids {
		gather(node)
	}
	slices.SortStableFunc(parts[fixed:], func(a, b []int) int { return cmp.Compare(len(b), len(a)) })
	return parts
}

// spread appends to nodes the unseen ones that can be reached from them, nearest first, and marks all as seen.
func (g *graph) spread(nodes []int, seen []bool, follows func(arm) bool) []int {
	for _, node := range nodes {
		seen[node] = true
	}
	for i := 0; i < len(nodes); i++ {
		for _, a := range g.arms[nodes[i]] {
			if !seen[a.other] && follows(a) {
				seen[a.other] = true
				nodes = append(nodes, a.other)
			}
		}
	}
	return nodes
}

func (g *graph) corners(points []geom.Point) Corners {
	corners := make(Corners, len(points))
	for node, p := range points {
		corners[g.ids[node]] = p
	}
	return corners
}
