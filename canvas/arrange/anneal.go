package arrange

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// effort bounds the work that a whole layout may do, in the steps that a board counts.
type effort struct{ least, most int64 }

var (
	thorough = effort{least: 12_000_000, most: 400_000_000}
	quick    = effort{least: 600_000, most: 20_000_000}
)

// work returns what laying out a graph may take.
func (e effort) work(g *graph) int64 {
	nodes := int64(len(g.ids))
	return max(e.least, min(250*nodes*nodes, e.most))
}

// share returns a part's share of the work for a graph.
func (g *graph) share(part *graph, work int64) int64 {
	return work * int64(len(part.ids)+len(part.links)) / int64(max(1, len(g.ids)+len(g.links)))
}

// search anneals a layout: it moves and swaps cards, and accepts fewer and fewer changes for the worse.
type search struct {
	*board
	random *rand.PCG
}

// improve returns the cheapest layout that some work finds from a draft, with its top left at the origin.
func improve(ctx context.Context, g *graph, cells []cell, s style, work int64) []cell {
	if ctx.Err() != nil {
		return cells
	}
	drafted := sizeOf(cells)
	margin := cell{2 + drafted.x/4, 2 + drafted.y/8}
	if s.snakes {
		margin = cell{1, 1}
	}
	size := cell{drafted.x + margin.x, max(drafted.y+2*margin.y, s.screenRows(min(len(cells), 200))*s.tallness/100)}
	best := make([]cell, len(cells))
	for node, c := range cells {
		best[node] = c.plus(cell{0, (size.y - drafted.y + 1) / 2})
	}
	a := search{newBoard(g, s, size), rand.NewPCG(1, 2)}
	least := a.set(best)

	// A small graph has few layouts to try. One that can afford it starts again from its best, at another heat.
	nodes := int64(len(cells))
	work = min(work, 3000*nodes*nodes*nodes)
	rounds := max(1, min(work/(1500*nodes*int64(len(g.links))), 16))
	// The worse the draft, the less of it is worth keeping.
	heats := [...]int{int(max(30, min(least/nodes/5, 240))), 140, 15, 80}
	for round := range rounds {
		a.cool(ctx, heats[round%int64(len(heats))], work/rounds)
		found := slices.Clone(a.at)
		if cost := a.set(found); cost < least {
			best, least = found, cost
		} else if round+1 < rounds {
			a.set(best)
		}
	}
	return atOrigin(best)
}

// cool visits the nodes in turn while the heat falls to nothing, until the work is done.
func (a *search) cool(ctx context.Context, heat int, work int64) {
	end := a.work + work
	for visit := 0; a.work < end; visit++ {
		if visit%64 == 0 && ctx.Err() != nil {
			return
		}
		left := (end - a.work) * 1000 / work
		a.visit(visit%len(a.at), heat*int(left*left)/1_000_000)
	}
}

// visit offers a node several cells. It moves through the free ones that are cheap enough, and may swap for another.
func (a *search) visit(node, heat int) {
	const offers = 8
	a.lift(node)
	here := a.at[node]
	price := a.price(node, here, math.MaxInt)
	rival := noNode
	for range offers {
		c := a.offer(node, here)
		if c == here || !a.allows(node, c) {
			continue
		}
		if other := a.occupant[a.index(c)]; other != noNode {
			rival = int(other)
			continue
		}
		limit := price + a.tolerance(heat)
		if offered := a.price(node, c, limit); offered < limit {
			here, price = c, offered
		}
	}
	// A hub is dear to lift, so it swaps only on its own turn.
	if rival != noNode && a.allows(rival, here) && len(a.arms[rival]) <= len(a.arms[node])+2 {
		here = a.trySwap(node, here, rival, price+a.tolerance(heat))
	}
	a.put(node, here)
}

// trySwap moves rival to a lifted node's cell if the pair then costs less than limit, and returns the node's cell.
func (a *search) trySwap(node int, here cell, rival, limit int) cell {
	there := a.at[rival]
	a.lift(rival)
	limit += a.price(rival, there, math.MaxInt) - a.price(rival, here, math.MaxInt)
	a.put(rival, here)
	if a.price(node, there, limit) < limit {
		return there
	}
	a.lift(rival)
	a.put(rival, there)
	return here
}

// offer picks a cell near a node or near one of its neighbours.
func (a *search) offer(node int, here cell) cell {
	reach := cell{1, 1}
	switch a.below(4) {
	case 0:
	case 1:
		reach = cell{2, 4}
	case 2:
		here, reach = a.at[a.arms[node][a.below(len(a.arms[node]))].other], cell{1, 2}
	default:
		here, reach = a.at[a.arms[node][a.below(len(a.arms[node]))].other], cell{3, 5}
	}
	c := here.plus(cell{a.below(2*reach.x+1) - reach.x, a.below(2*reach.y+1) - reach.y})
	if node == a.initial {
		c.x = 0
	}
	a.work += 6
	return c
}

// tolerance returns how much dearer a change may be. Each further heat of it is half as likely.
func (a *search) tolerance(heat int) int {
	return heat*bits.TrailingZeros64(a.random.Uint64()) + a.below(heat)
}

func (a *search) below(n int) int { return int(a.random.Uint64() >> 32 * uint64(n) >> 32) }
