package arrange

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// effort is how much work a search may do: a fixed amount, and more for each node.
type effort struct{ base, perNode int64 }

var (
	thorough = effort{base: 16_000_000, perNode: 20_000}
	quick    = effort{base: 800_000, perNode: 4_000}
)

// portion returns the effort for a part of a graph, so that all the parts together keep to e.
func (e effort) portion(part, g *graph) effort {
	return effort{e.base * int64(len(part.ids)+len(part.links)) / int64(1+len(g.ids)+len(g.links)), e.perNode}
}

func (e effort) share(part, g *graph) int64 {
	return e.portion(part, g).base + e.perNode*int64(len(part.ids))
}

// search anneals a layout: it moves and swaps cards, and accepts fewer and fewer changes for the worse.
type search struct {
	*board
	random *rand.PCG
}

// improve returns the cheapest layout that some work finds from a draft, with its top left at the origin.
func improve(ctx context.Context, g *graph, cells []cell, s style, work int64) []cell {
	size := sizeOf(cells)
	margin := cell{2 + size.x/4, 2 + size.y/8}
	if s.snakes {
		margin = cell{1, 1}
	}
	size = cell{size.x + margin.x, max(size.y+2*margin.y, s.screenRows(min(len(cells), 200))*s.tallness/100)}
	best := shiftedCells(cells, cell{0, (size.y - sizeOf(cells).y) / 2})
	a := search{newBoard(g, s, size), rand.NewPCG(1, 2)}
	least := a.set(best)

	nodes := int64(len(cells))
	work = min(work, nodes*nodes*nodes*4000)
	rounds := int(max(1, min(work/(nodes*int64(len(g.links))*1500), 12)))
	for round := range rounds {
		heat := [...]int{40, 120, 20, 80}[round%4]
		a.cool(ctx, heat, work/int64(rounds))
		if cost := a.set(slices.Clone(a.at)); cost < least {
			best, least = slices.Clone(a.at), cost
		}
		a.set(best)
	}
	return atOrigin(best)
}

func shiftedCells(cells []cell, by cell) []cell {
	moved := make([]cell, len(cells))
	for i, c := range cells {
		moved[i] = c.plus(by)
	}
	return moved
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
