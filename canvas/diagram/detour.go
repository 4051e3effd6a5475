package diagram

import (
	"slices"

	"wbpsm/model/geom"
)

// mostRays bounds the search for one wire's way. In a maze of cards it gives up, and runs behind them.
const mostRays = 600

// waypoint is a corner of a card, some way out from it.
type waypoint struct {
	at     geom.Point
	cost   float64
	before *waypoint
	done   bool
}

// wayAround returns the first detour that can be found, with room for a bundle's girth if there is any, or nil.
func wayAround(tries []obstacles, start, goal geom.Point, berth, girth float64) []geom.Point {
	for _, o := range tries {
		for _, room := range slices.Compact([]float64{girth, 0}) {
			if way := o.detour(start, goal, berth+room, clearance+room); way != nil {
				return way
			}
		}
	}
	return nil
}

// detour searches from corner to corner, meeting only what stands in the way. It returns nil if it finds no way.
func (o obstacles) detour(start, goal geom.Point, margin, nearest float64) []geom.Point {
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
		first, blocked := o.along(here.at, goal, nearest)
		if !blocked {
			return trace(&waypoint{at: goal, before: here})
		}
		const mostBlockers = 5
		blockers := append(make([]geom.Rect, 0, mostBlockers), first)
		for i := 0; i < len(blockers); i++ {
			for _, corner := range blockers[i].Grow(margin).Corners() {
				const bend = 14
				next, cost := known[corner], here.cost+corner.Sub(here.at).Length()+bend
				if next != nil && (next.done || next.cost <= cost) {
					continue
				}
				rays++
				if hit, blocked := o.along(here.at, corner, nearest); blocked {
					if len(blockers) < mostBlockers && !slices.Contains(blockers, hit) {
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
