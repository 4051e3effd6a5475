package diagram

import (
	"slices"

	"wbpsm/model/geom"
)

// layWires gives every link its wire, doing again as little as it can of what an earlier diagram has done.
func (d *Diagram) layWires(earlier *Diagram) {
	moved, few := d.movedSince(earlier)
	stirred := make([]bool, len(d.nodes))
	if few && earlier.Graph == d.Graph {
		d.wires = slices.Clone(earlier.wires)
		for _, r := range moved {
			r = r.Grow(crowdingReach + 1)
			d.grid.near(r, func(node int) { stirred[node] = stirred[node] || d.nodes[node].Overlaps(r) })
		}
	} else {
		d.wires = make([]wire, len(d.links))
		for i := range stirred {
			stirred[i] = true
		}
	}
	if d.anchorWires(stirred); !few {
		return
	}
	// A path holds if its ends are the same, and nothing has moved near it.
	for i := range min(len(d.wires), len(earlier.wires)) {
		w, old := &d.wires[i], &earlier.wires[i]
		if w.path = nil; old.path != nil && w.ends == old.ends && !slices.ContainsFunc(moved, old.passes) {
			w.path, w.bounds = old.path, old.bounds
		}
	}
}

// passes reports whether a routed wire comes as near to a rectangle as it would if it went around it.
func (w *wire) passes(r geom.Rect) bool {
	const widestBerth = 48
	if r = r.Grow(widestBerth); !r.Overlaps(w.bounds) {
		return false
	}
	for i := 1; i < len(w.path); i++ {
		if _, _, hit := r.Clip(w.path[i-1], w.path[i]); hit {
			return true
		}
	}
	return false
}

// movedSince returns where the nodes, notes and comments that have moved were and are, if there are few of them.
func (d *Diagram) movedSince(earlier *Diagram) (moved []geom.Rect, few bool) {
	const most = 64
	if earlier == nil || len(d.nodes) != len(earlier.nodes) || len(d.papers.nodes) != len(earlier.papers.nodes) {
		return nil, false
	}
	for _, rects := range [2][2][]geom.Rect{{d.nodes, earlier.nodes}, {d.papers.nodes, earlier.papers.nodes}} {
		for i, r := range rects[0] {
			if r != rects[1][i] {
				if moved = append(moved, r, rects[1][i]); len(moved) > most {
					return nil, false
				}
			}
		}
	}
	return moved, true
}
