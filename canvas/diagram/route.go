package diagram

import (
	"math"
	"slices"

	"wbpsm/model/geom"
)

const (
	arrowLength = 9
	// clearance is how near a wire may come to a card that it passes, and stub how far it runs straight out of its own.
	clearance = 4
	stub      = 16
	// mostRays bounds the search for one wire's way. In a maze of cards it gives up, and runs behind them.
	mostRays = 600
)

// curve returns the wire's plain shape, which ends where its arrowhead begins.
func (w *wire) curve() geom.Bezier {
	from, to := w.ends[0], w.ends[1]
	start, end := from.at, to.at.Add(to.side.normal().Mul(arrowLength-1))
	way := end.Sub(start)
	var out, in float64
	if from.side == to.side {
		bulge := min(30+math.Abs(way.Dot(from.side.along()))*0.16, 90)
		ahead := way.Dot(from.side.normal())
		out, in = bulge+max(ahead, 0), bulge+max(-ahead, 0)
	} else {
		out = max(math.Abs(way.Dot(from.side.normal()))*0.45, 6)
		in = out
	}
	return geom.Bezier{start, start.Add(from.side.normal().Mul(out)), end.Add(to.side.normal().Mul(in)), end}
}

// reach returns a rectangle that holds the wire's path, or will nearly always once it has one.
func (w *wire) reach() geom.Rect {
	if w.path != nil {
		return w.bounds
	}
	return geom.Around(w.ends[0].at, w.ends[1].at).Grow(220)
}

// path returns the points of a wire, finding its way around the cards if that has not been done.
func (d *Diagram) path(i int) []geom.Point {
	w := &d.wires[i]
	if w.path != nil {
		return w.path
	}
	b := w.curve()
	w.path = b.Flatten([]geom.Point{b[0]}, int(max(10, min(b[3].Sub(b[0]).Length()/12, 28))))
	if l := &d.links[i]; l.from != l.to && d.crossesCard(w.path, l) {
		start, goal := w.ends[0].at.Add(w.ends[0].side.normal().Mul(stub)), b[3].Add(w.ends[1].side.normal().Mul(stub-6))
		if way := d.detour(start, goal, float64(11+5*(w.lane%4))); way != nil {
			w.path = rounded(slices.Concat(b[:1], way, b[3:]))
		}
	}
	w.bounds = geom.Around(w.path...).Grow(arrowLength)
	return w.path
}

func (d *Diagram) crossesCard(path []geom.Point, l *link) bool {
	for i := 1; i < len(path); i++ {
		if hit := d.grid.firstAlong(path[i-1], path[i], clearance); hit >= 0 && hit != l.from && hit != l.to {
			return true
		}
	}
	return false
}

// waypoint is a corner of a card, some way out from it.
type waypoint struct {
	at     geom.Point
	cost   float64
	before *waypoint
	done   bool
}

// detour searches from corner to corner, meeting only the cards that stand in the way. It returns nil if it finds no way.
func (d *Diagram) detour(start, goal geom.Point, margin float64) []geom.Point {
	open := []*waypoint{{at: start}}
	known := map[geom.Point]*waypoint{}
	promise := func(p *waypoint) float64 { return p.cost + 1.2*goal.Sub(p.at).Length() }
	for rays := 0; len(open) > 0 && rays < mostRays; {
		best := 0
		for i, p := range open {
			if promise(p) < promise(open[best]) {
				best = i
			}
		}
		here := open[best]
		open, here.done = slices.Delete(open, best, best+1), true
		blockers := []int{d.grid.firstAlong(here.at, goal, clearance)}
		if blockers[0] < 0 {
			return trace(&waypoint{at: goal, before: here})
		}
		const mostBlockers = 5
		for i := 0; i < len(blockers) && i < mostBlockers; i++ {
			for _, corner := range d.nodes[blockers[i]].Grow(margin).Corners() {
				const bend = 14
				next, cost := known[corner], here.cost+corner.Sub(here.at).Length()+bend
				if next != nil && (next.done || next.cost <= cost) {
					continue
				}
				rays++
				if hit := d.grid.firstAlong(here.at, corner, clearance); hit >= 0 {
					if !slices.Contains(blockers, hit) {
						blockers = append(blockers, hit)
					}
					continue
				}
				if next == nil {
					next = &waypoint{at: corner}
					known[corner], open = next, append(open, next)
				}
				next.cost, next.before = cost, here
			}
		}
	}
	return nil
}

func trace(last *waypoint) (points []geom.Point) {
	for p := last; p != nil; p = p.before {
		points = append(points, p.at)
	}
	slices.Reverse(points)
	return points
}

// rounded turns the corners of a path into curves.
func rounded(corners []geom.Point) []geom.Point {
	const radius = 24
	path := []geom.Point{corners[0]}
	for i := 1; i < len(corners)-1; i++ {
		at := corners[i]
		toward := func(other geom.Point, share float64) geom.Point {
			way := other.Sub(at)
			return at.Add(way.Unit().Mul(min(radius, way.Length()*share)))
		}
		from, to := toward(corners[i-1], 0.5), toward(corners[i+1], 0.5)
		path = geom.Bezier{from, from.Lerp(at, 2.0/3), to.Lerp(at, 2.0/3), to}.Flatten(append(path, from), 6)
	}
	return append(path, corners[len(corners)-1])
}

// reuseRoutes takes over the paths whose ends are the same, and near which no node has moved.
func (d *Diagram) reuseRoutes(earlier *Diagram) {
	const mostMoved = 64
	var moved []geom.Rect
	for i := range max(len(d.nodes), len(earlier.nodes)) {
		if i < len(d.nodes) && i < len(earlier.nodes) && d.nodes[i] == earlier.nodes[i] {
			continue
		}
		if len(moved) > mostMoved || len(d.nodes) != len(earlier.nodes) {
			return
		}
		moved = append(moved, d.nodes[i], earlier.nodes[i])
	}
	for i := range min(len(d.wires), len(earlier.wires)) {
		w, old := &d.wires[i], &earlier.wires[i]
		if old.path != nil && w.ends == old.ends && w.lane == old.lane && !slices.ContainsFunc(moved, old.bounds.Grow(stub).Overlaps) {
			w.path, w.bounds = old.path, old.bounds
		}
	}
}
