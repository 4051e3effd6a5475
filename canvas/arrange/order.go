package arrange

import (
	"cmp"
	"slices"
)

// readingOrder lists a connected graph's nodes so that few one-way links lead backward. The initial state is first.
func readingOrder(g *graph) []int {
	order := nearlyTopological(g)
	const passes, spacing = 6, 1 << 12
	keys := make([]int, len(order))
	for range passes {
		for i, node := range order {
			keys[node] = i * spacing
		}
		moved := false
		for _, node := range order {
			if node != g.initial && sift(g, node, keys) {
				moved = true
			}
		}
		if !moved {
			break
		}
		if g.initial != noNode {
			keys[g.initial] = slices.Min(keys) - 1
		}
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })
	}
	return order
}

// nearlyTopological takes each node after all that lead to it, and breaks a cycle at the node nearest the start.
func nearlyTopological(g *graph) []int {
	start := max(g.initial, 0)
	seen := make([]bool, len(g.ids))
	nearest := g.spread([]int{start}, seen, func(a arm) bool { return a.heading != incoming })
	nearest = g.spread(nearest, seen, func(arm) bool { return true })

	order := make([]int, 0, len(g.ids))
	taken, awaited := make([]bool, len(g.ids)), make([]int, len(g.ids))
	take := func(node int) {
		if !taken[node] {
			taken[node] = true
			order = append(order, node)
		}
	}
	if g.initial != noNode {
		take(g.initial)
	}
	for node, arms := range g.arms {
		isSource := true
		for _, a := range arms {
			isSource = isSource && a.heading == outgoing
			if a.heading == incoming {
				awaited[node]++
			}
		}
		if isSource {
			take(node)
		}
	}
	for i := range g.ids {
		for ; i == len(order); nearest = nearest[1:] {
			take(nearest[0])
		}
		for _, a := range g.arms[order[i]] {
			if a.heading == outgoing {
				awaited[a.other]--
			}
			if a.heading != incoming && awaited[a.other] == 0 {
				take(a.other)
			}
		}
	}
	return order
}

// sift gives a node the key at which most of its one-way links lead forward, and reports whether that was a gain.
func sift(g *graph, node int, keys []int) bool {
	arms := slices.Clone(g.arms[node])
	slices.SortStableFunc(arms, func(a, b arm) int { return cmp.Compare(keys[a.other], keys[b.other]) })
	// Gains are counted from the place before all neighbours.
	gain, present, best, bestKey := 0, 0, 0, keys[arms[0].other]-1
	for _, a := range arms {
		gain -= int(a.heading)
		if keys[a.other] < keys[node] {
			present = gain
		}
		if gain > best {
			best, bestKey = gain, keys[a.other]+1
		}
	}
	if best > present {
		keys[node] = bestKey
	}
	return best > present
}
