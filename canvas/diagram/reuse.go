package diagram

import (
	"slices"

	"wbpsm/model/geom"
)

// layOutWires creates the wire of every link, reusing as much as possible from an earlier diagram.
func (d *Diagram) layOutWires(earlier *Diagram) {
	moved, few := d.movedSince(earlier)
	affected := make([]bool, len(d.nodes))
	if few && earlier.Graph == d.Graph {
		d.wires = slices.Clone(earlier.wires)
		for _, r := range moved {
			r = r.Grow(crowdingDistance + 1)
			d.nodeGrid.eachNear(r, func(node int) { affected[node] = affected[node] || d.nodes[node].Overlaps(r) })
		}
	} else {
		d.wires = make([]wire, len(d.links))
		affected = slices.Repeat([]bool{true}, len(d.nodes))
	}
	d.anchorWires(affected)
	if !few {
		return
	}
	// A path is still valid if its ends are the same and nothing near it has moved.
	for i := range min(len(d.wires), len(earlier.wires)) {
		w, old := &d.wires[i], &earlier.wires[i]
		w.path = nil
		if old.path != nil && w.ends == old.ends && !slices.ContainsFunc(moved, old.passesNear) {
			w.path, w.bounds = old.path, old.bounds
		}
	}
}

// passesNear reports whether a routed wire comes as close to a rectangle as a detour around that rectangle would.
func (w *wire) passesNear(r geom.Rect) bool {
	const maxDetourMargin = 48
	r = r.Grow(maxDetourMargin)
	return r.Overlaps(w.bounds) && pathTouches(w.path, r)
}

// movedSince returns the old and new rectangles of the nodes, notes and comments that have moved, provided that they are few.
func (d *Diagram) movedSince(earlier *Diagram) (moved []geom.Rect, few bool) {
	const maxMoved = 64
	if earlier == nil || len(d.nodes) != len(earlier.nodes) || d.ShowsAnyState() != earlier.ShowsAnyState() ||
		len(d.noteGrid.nodes) != len(earlier.noteGrid.nodes) {
		return nil, false
	}
	for _, rects := range [2][2][]geom.Rect{{d.nodes, earlier.nodes}, {d.noteGrid.nodes, earlier.noteGrid.nodes}} {
		for i, r := range rects[0] {
			if r != rects[1][i] {
				moved = append(moved, r, rects[1][i])
			}
			if len(moved) > maxMoved {
				return nil, false
			}
		}
	}
	return moved, true
}
