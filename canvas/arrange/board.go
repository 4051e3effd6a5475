package arrange

import "math"

// mostExactLinks is the size above which crossings and lines through cards are too dear to count. Keeping lines short
// then stands in for both.
const mostExactLinks = 1200

// board is a bounded lattice on which nodes are lifted, priced and put down. A link counts while both ends are down.
type board struct {
	*graph
	style style
	size  cell
	at    []cell
	down  []bool
	// occupant and passing give for each cell its node, and how many lines pass through its card.
	occupant, passing []int32
	segments          []segment
	// paths remembers cellsPassed for each way, as differences of index.
	paths [][]int32
	exact bool
	// screenReach is how many rows from the middle a screen-shaped layout reaches.
	screenReach int
	// rightward counts the one-way links that point right, of which there should be quota.
	rightward, quota int
	// work counts what has been done, in steps that each take about as long as testing two lines for a crossing.
	work int64
}

func newBoard(g *graph, s style, size cell) *board {
	b := &board{
		graph: g, style: s, size: size, at: make([]cell, len(g.ids)), down: make([]bool, len(g.ids)),
		occupant: make([]int32, size.x*size.y), exact: len(g.links) <= mostExactLinks,
		screenReach: max(2, s.screenRows(len(g.ids))*s.tallness/200),
	}
	for i := range b.occupant {
		b.occupant[i] = noNode
	}
	if b.exact {
		b.passing, b.paths = make([]int32, size.x*size.y), make([][]int32, 2*size.x*size.y)
		b.segments = make([]segment, len(g.links))
	}
	oneWay := 0
	for _, l := range g.links {
		if l.oneWay {
			oneWay++
		}
	}
	if !s.snakes {
		b.quota = ceilDiv(2*oneWay, 3)
	}
	return b
}

func (b *board) index(c cell) int { return c.x*b.size.y + c.y }

// allows reports whether a node may stand in a cell. The initial state keeps to the first column.
func (b *board) allows(node int, c cell) bool {
	return c.x >= 0 && c.y >= 0 && c.x < b.size.x && c.y < b.size.y && (node != b.initial || c.x == 0)
}

// set puts every node in its cell, and returns the cost of the whole.
func (b *board) set(cells []cell) int64 {
	for node, isDown := range b.down {
		if isDown {
			b.lift(node)
		}
	}
	cost := int64(b.shortfall(0))
	for node, c := range cells {
		cost += int64(b.price(node, c, math.MaxInt))
		b.put(node, c)
	}
	return cost
}

func (b *board) put(node int, c cell) {
	b.at[node], b.down[node], b.occupant[b.index(c)] = c, true, int32(node)
	b.count(node, 1)
}

func (b *board) lift(node int) {
	b.down[node], b.occupant[b.index(b.at[node])] = false, noNode
	b.count(node, -1)
}

// count adds a node's links to the tallies, or with a sign of -1 takes them out.
func (b *board) count(node, sign int) {
	from := b.at[node]
	for _, a := range b.arms[node] {
		if !b.down[a.other] {
			continue
		}
		to := b.at[a.other]
		if (to.x-from.x)*int(a.heading) > 0 {
			b.rightward += sign
		}
		b.work += 2
		if !b.exact {
			continue
		}
		b.segments[a.link] = segment{}
		if sign > 0 {
			b.segments[a.link] = segmentOf(from, to)
		}
		start, path := b.path(from, to)
		for _, step := range path {
			b.passing[start+step] += int32(sign)
		}
	}
}

// price returns what putting a lifted node in a free cell would add to the cost. It stops counting at limit.
func (b *board) price(node int, c cell, limit int) int {
	price, rightward := b.driftCost(c), b.rightward
	for _, a := range b.arms[node] {
		if b.down[a.other] {
			way := b.at[a.other].minus(c)
			price += b.style.lineCost(way.x*b.style.pitchX(), way.y*b.style.pitchY(), a.heading)
			if way.x*int(a.heading) > 0 {
				rightward++
			}
		}
	}
	b.work += int64(10 + 6*len(b.arms[node]))
	price += b.shortfall(rightward) - b.shortfall(b.rightward)
	if !b.exact {
		return price
	}
	price += throughCost * int(b.passing[b.index(c)])
	for _, a := range b.arms[node] {
		if price < limit && b.down[a.other] {
			start, path := b.path(c, b.at[a.other])
			for _, step := range path {
				if b.occupant[start+step] != noNode {
					price += throughCost
				}
			}
		}
	}
	for _, a := range b.arms[node] {
		if price < limit && b.down[a.other] {
			price += crossingCost * segmentOf(c, b.at[a.other]).crossings(b.segments)
			b.work += int64(len(b.segments))
		}
	}
	return price
}

// driftCost draws cards toward the middle row: gently within a screen's shape, and harder outside it.
func (b *board) driftCost(c cell) int {
	rows := abs(c.y - b.size.y/2)
	return strayCost*rows + offScreenCost*max(0, rows-b.screenReach)
}

func (b *board) shortfall(rightward int) int { return shortfallCost * max(0, b.quota-rightward) }

// path returns the cells that a line passes through, as an index and differences from it.
func (b *board) path(from, to cell) (start int32, steps []int32) {
	if to.x < from.x {
		from, to = to, from
	}
	way := to.minus(from)
	known := &b.paths[(2*way.x+1)*b.size.y+way.y]
	if *known == nil {
		passed := b.style.cellsPassed(way)
		*known = make([]int32, len(passed))
		for i, c := range passed {
			(*known)[i] = int32(b.index(c))
		}
	}
	b.work += int64(4 + len(*known))
	return int32(b.index(from)), *known
}
