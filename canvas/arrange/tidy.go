package arrange

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// inFileOrder chooses, among layouts of the same shape, the one that reads most like the list of states.
// It works in place.
func inFileOrder(g *graph, cells []cell) []cell {
	// The lean is positive when later states stand lower.
	var lean int64
	for node, c := range cells {
		lean += int64(2*node-len(cells)+1) * int64(c.y)
	}
	if lean < 0 {
		for node := range cells {
			cells[node].y *= -1
		}
	}
	for _, twins := range twinsOf(g) {
		places := make([]cell, len(twins))
		for i, node := range twins {
			places[i] = cells[node]
		}
		slices.SortFunc(places, func(a, b cell) int { return cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.y, b.y)) })
		for i, node := range twins {
			cells[node] = places[i]
		}
	}
	return atOrigin(cells)
}

// twinsOf groups the nodes that have the same links to the same neighbours, and so can change places freely.
func twinsOf(g *graph) map[string][]int {
	twins := map[string][]int{}
	for node, arms := range g.arms {
		if node == g.initial {
			continue
		}
		var key []byte
		for _, a := range slices.SortedFunc(slices.Values(arms), func(a, b arm) int { return cmp.Compare(a.other, b.other) }) {
			key = append(binary.AppendUvarint(key, uint64(a.other)), byte(a.heading))
		}
		twins[string(key)] = append(twins[string(key)], node)
	}
	return twins
}
