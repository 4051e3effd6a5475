package arrange

import (
	"cmp"
	"context"
	"slices"
)

// draft lays out a connected graph in layers from left to right, with each node near the rows of its neighbours.
func draft(ctx context.Context, g *graph, s style) []cell {
	const alwaysFits, sweeps = 5, 4
	height := max(alwaysFits, s.screenRows(len(g.ids))*s.tallness/100)
	layers := layersOf(g)
	cells := make([]cell, len(g.ids))
	lefts := make([]int, len(layers)+1)
	for i, layer := range layers {
		lefts[i+1] = lefts[i] + ceilDiv(len(layer), height)
		for _, node := range layer {
			cells[node].x = lefts[i]
		}
	}
	wanted := make([]int, len(g.ids))
	arrangeLayer := func(i int, counts func(x int) bool) {
		for _, node := range layers[i] {
			wanted[node] = meanRow(g, node, cells, counts)
		}
		slices.SortStableFunc(layers[i], func(a, b int) int { return cmp.Compare(wanted[a], wanted[b]) })
		// A layer that is too tall is dealt out over several columns.
		width := lefts[i+1] - lefts[i]
		for offset := range width {
			var column []int
			for j := offset; j < len(layers[i]); j += width {
				column = append(column, layers[i][j])
			}
			for j, row := range stack(column, wanted, height) {
				cells[column[j]] = cell{lefts[i] + offset, row}
			}
		}
	}
	for sweep := 0; sweep < sweeps && ctx.Err() == nil; sweep++ {
		for i := len(layers) - 1; sweep > 0 && i >= 0; i-- {
			arrangeLayer(i, func(x int) bool { return x >= lefts[i+1] })
		}
		for i := range layers {
			arrangeLayer(i, func(x int) bool { return x < lefts[i] })
		}
	}
	// The first layer may span several columns.
	if g.initial != noNode && cells[g.initial].x > 0 {
		leftmost := layers[0][0]
		cells[g.initial], cells[leftmost] = cells[leftmost], cells[g.initial]
	}
	return atOrigin(cells)
}

// layersOf puts each node to the right of its neighbours that are read before it.
func layersOf(g *graph) [][]int {
	order := readingOrder(g)
	rank, depth := make([]int, len(order)), make([]int, len(order))
	for i, node := range order {
		rank[node] = i
	}
	for _, node := range order {
		for _, a := range g.arms[node] {
			if rank[a.other] < rank[node] {
				depth[node] = max(depth[node], depth[a.other]+1)
			}
		}
	}
	layers := make([][]int, slices.Max(depth)+1)
	// A node with more links ahead than behind shortens them by standing as late as it can.
	for _, node := range slices.Backward(order) {
		ahead, latest := 0, len(layers)
		for _, a := range g.arms[node] {
			if rank[a.other] > rank[node] {
				ahead, latest = ahead+1, min(latest, depth[a.other]-1)
			}
		}
		if node != g.initial && 2*ahead > len(g.arms[node]) {
			depth[node] = latest
		}
	}
	for node, d := range depth {
		layers[d] = append(layers[d], node)
	}
	return layers
}

// rowParts is how finely a wanted row is measured.
const rowParts = 64

// meanRow returns the mean row of a node's neighbours in the columns that count, or else its own, in rowParts.
func meanRow(g *graph, node int, cells []cell, counts func(x int) bool) int {
	sum, count := 0, 0
	for _, a := range g.arms[node] {
		if c := cells[a.other]; counts(c.x) {
			sum, count = sum+c.y, count+1
		}
	}
	if count == 0 {
		return cells[node].y * rowParts
	}
	return sum * rowParts / count
}

// stack gives a sorted column rising rows, as near the wanted ones as can be, within a height centred on row 0.
func stack(column, wanted []int, height int) []int {
	// A run is nodes on adjacent rows. Its shift is each one's row less its place in the column.
	type run struct{ sum, count int }
	top := -height / 2
	shift := func(r run) int {
		return max(top, min(floorDiv(r.sum/r.count+rowParts/2, rowParts), top+height-len(column)))
	}
	var runs []run
	for i, node := range column {
		r := run{wanted[node] - i*rowParts, 1}
		for len(runs) > 0 && shift(runs[len(runs)-1]) > shift(r) {
			last := runs[len(runs)-1]
			r, runs = run{r.sum + last.sum, r.count + last.count}, runs[:len(runs)-1]
		}
		runs = append(runs, r)
	}
	rows := make([]int, 0, len(column))
	for _, r := range runs {
		for range r.count {
			rows = append(rows, shift(r)+len(rows))
		}
	}
	return rows
}
