package export

import (
	"image/color"
	"slices"
	"sort"
	"time"
	"wbpsm/canvas/scene"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/runtime/widget"
)

const (
	// cursorTravel is how long the cursor takes from one part to the next, if the steps leave it that much time.
	cursorTravel = 500 * time.Millisecond
	// rippleLength is how long the ring around a press lasts.
	rippleLength = 360 * time.Millisecond
)

// cursorPath is where the drawn cursor is at each moment. Steps only name parts, so the path is worked out from a first run: the
// cursor sets off early enough to cross a part's edge just as the step takes effect.
type cursorPath struct {
	moves []cursorMove
	// presses holds the time of each press.
	presses []time.Duration
	// target is the part at which the cursor points after the last move, and hovered is the part that the steps last hovered.
	// Both count from 1, so that 0 is none.
	target, hovered int
	pressCount      int
}

// cursorMove is one journey of the cursor, in the widget's units.
type cursorMove struct {
	// At the time of the step, the cursor crosses the edge of area: inwards or, if it leaves the widget, outwards.
	start, step, end time.Duration
	area             geom.Rect
	leaves           bool
	from, to         geom.Point
	// crossing is the fraction of the journey's time at which an unhurried cursor would cross the edge.
	crossing float64
}

// follow records what the player does in one frame of the first run.
func (c *cursorPath) follow(layout *widget.Layout, player playerState) {
	if hovered := firstFromOne(player.interaction.Hovered); hovered != c.hovered {
		c.hovered = hovered
		c.moveTo(layout, player.time, player.interaction.Hovered)
	}
	if player.presses == c.pressCount {
		return
	}
	c.pressCount, c.presses = player.presses, append(c.presses, player.time)
	// A test may press a part without hovering over it first.
	if pressed := firstFromOne(player.lastPressed); pressed != 0 && (c.target == 0 || !layout.IsInside(c.target-1, pressed-1)) {
		c.moveTo(layout, player.time, player.lastPressed)
		c.moves[len(c.moves)-1].area = geom.Rect{} // it must have arrived by then
	}
}

func firstFromOne(parts []int) int {
	if len(parts) == 0 {
		return 0
	}
	return parts[0] + 1
}

// moveTo adds a journey to the first of some parts or, if there are none, away from the widget.
func (c *cursorPath) moveTo(layout *widget.Layout, at time.Duration, parts []int) {
	c.target = firstFromOne(parts)
	move := cursorMove{step: at, leaves: len(parts) == 0}
	if move.leaves {
		move.area = c.moves[len(c.moves)-1].area
	} else {
		move.to, _ = pointOn(layout, parts[0], parts)
		// The control around a label reacts as soon as the cursor is on it.
		focusable := layout.FocusableParts()
		outer, found := xslices.Find(parts, func(part int) bool { return slices.Contains(focusable, part) })
		if !found {
			outer = parts[0]
		}
		move.area = layout.Parts[outer].Bounds()
	}
	c.moves = append(c.moves, move)
}

// pointOn returns a point of a part for the cursor's tip, near its middle but below the words of a label. It avoids controls other
// than the part and the allowed ones. It also reports whether the pointer reaches the part there.
func pointOn(layout *widget.Layout, part int, allowed []int) (point geom.Point, reachable bool) {
	p, focusable := &layout.Parts[part], layout.FocusableParts()
	isOther := func(hit int) bool {
		return slices.Contains(focusable, hit) && !layout.IsInside(part, hit) && !slices.Contains(allowed, hit)
	}
	at := func(x, y float64) geom.Point { return p.Matrix.Apply(geom.Pt(x*p.Size.X, y*p.Size.Y)) }
	point = at(0.6, 0.65)
	for _, y := range []float64{0.65, 0.35, 0.9, 0.1} {
		for _, x := range []float64{0.6, 0.35, 0.9, 0.1} {
			hits := layout.HitsAt(at(x, y))
			switch {
			case !slices.Contains(hits, part):
			case len(focusable) < 2 || !slices.ContainsFunc(hits, isOther):
				return at(x, y), true
			case !reachable:
				point, reachable = at(x, y), true
			}
		}
	}
	return point, reachable
}

// plan works out each journey, once the picture's rectangle is known. The cursor comes from below the picture, and leaves that way.
func (c *cursorPath) plan(picture geom.Rect) {
	outside := func(near geom.Point) geom.Point {
		return geom.Pt(near.X+(picture.Max.Y-near.Y)/2, picture.Max.Y+picture.Height()/20)
	}
	var free time.Duration
	for i := range c.moves {
		move := &c.moves[i]
		move.from = outside(move.to)
		if i > 0 {
			move.from = c.moves[i-1].to
		}
		if move.leaves {
			move.to = outside(move.from)
		}
		move.crossing = move.findCrossing()
		move.start = max(free, move.step-time.Duration(move.crossing*float64(cursorTravel)))
		move.end = move.step + time.Duration((1-move.crossing)*float64(cursorTravel))
		if i+1 < len(c.moves) {
			move.end = min(move.end, (move.step+c.moves[i+1].step)/2)
		}
		// The cursor stands still while it presses.
		for _, press := range c.presses {
			if press < move.step {
				move.start = max(move.start, min(press+rippleLength/2, (press+move.step)/2))
			} else {
				move.end = min(move.end, press)
			}
		}
		free = move.end
	}
}

func (m *cursorMove) findCrossing() float64 {
	const samples = 50
	for i := range samples {
		if fraction := float64(i) / samples; m.area.Contains(m.pointAt(fraction)) != m.leaves {
			return fraction
		}
	}
	return 1
}

// pointAt returns the place after a fraction of an unhurried journey, which starts and ends slowly.
func (m *cursorMove) pointAt(fraction float64) geom.Point {
	return m.from.Add(m.to.Sub(m.from).Mul(fraction * fraction * (3 - 2*fraction)))
}

// at returns where the cursor is at a time, and whether it is in the picture.
func (c *cursorPath) at(now time.Duration) (geom.Point, bool) {
	started := sort.Search(len(c.moves), func(i int) bool { return c.moves[i].start > now })
	if started == 0 {
		return geom.Point{}, false
	}
	switch m := &c.moves[started-1]; {
	case now >= m.end:
		return m.to, !m.leaves
	case now < m.step:
		return m.pointAt(m.crossing * float64(now-m.start) / float64(m.step-m.start)), true
	default:
		return m.pointAt(m.crossing + (1-m.crossing)*float64(now-m.step)/float64(m.end-m.step)), true
	}
}

// The outline of the cursor and its white inside, in pixels from its tip.
var (
	cursorOutline = []geom.Point{
		{Y: -1}, {X: 16, Y: 15}, {X: 10, Y: 15.6}, {X: 13.2, Y: 22.6}, {X: 8.4, Y: 24.8}, {X: 5.2, Y: 17.6}, {Y: 22},
	}
	cursorInside = []geom.Point{
		{X: 1.4, Y: 2.4}, {X: 12.8, Y: 13.9}, {X: 7.9, Y: 14.4}, {X: 11.3, Y: 21.9}, {X: 9.1, Y: 22.9}, {X: 5.7, Y: 15.3}, {X: 1.4, Y: 19},
	}
)

// draw returns the cursor, and the ring of a recent press. They keep their size in pixels at any scale.
func (c *cursorPath) draw(player playerState, view geom.Matrix) (items []scene.Item) {
	size := 1.0
	if len(player.pointer.Pressed) > 0 {
		size = 0.85
	}
	for _, press := range c.presses {
		if age := float64(player.time-press) / float64(rippleLength); age >= 0 && age < 1 {
			center, _ := c.at(press)
			center, radius, alpha := view.Apply(center), 8+14*age*(2-age), 1-age
			items = append(items, scene.Box{
				Rect: geom.Rect{Min: center, Max: center}.Grow(radius), Radius: radius, StrokeWidth: 2,
				Fill: color.NRGBA{255, 255, 255, uint8(70 * alpha)}, Stroke: color.NRGBA{255, 255, 255, uint8(230 * alpha)},
			})
		}
	}
	if tip, shown := c.at(player.time); shown {
		place := geom.Scale(size, size).Then(geom.Translate(view.Apply(tip)))
		items = append(items,
			scene.Polygon{Points: xslices.Map(cursorOutline, place.Apply), Fill: color.NRGBA{A: 255}},
			scene.Polygon{Points: xslices.Map(cursorInside, place.Apply), Fill: color.NRGBA{255, 255, 255, 255}})
	}
	return items
}
