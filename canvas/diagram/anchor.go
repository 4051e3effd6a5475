package diagram

import (
	"cmp"
	"math"
	"slices"

	"wbpsm/model/geom"
)

type side uint8

const (
	top side = iota
	right
	bottom
	left
)

func (s side) opposite() side { return (s + 2) % 4 }

func (s side) normal() geom.Point {
	return [...]geom.Point{top: {Y: -1}, right: {X: 1}, bottom: {Y: 1}, left: {X: -1}}[s]
}

// along is the direction in which a side runs: rightward or downward.
func (s side) along() geom.Point {
	n := s.normal()
	return geom.Pt(math.Abs(n.Y), math.Abs(n.X))
}

// point returns the point a share of the way along a side of a rectangle.
func (s side) point(r geom.Rect, share float64) geom.Point {
	switch s {
	case top:
		return geom.Pt(r.Min.X+share*r.Width(), r.Min.Y)
	case bottom:
		return geom.Pt(r.Min.X+share*r.Width(), r.Max.Y)
	case left:
		return geom.Pt(r.Min.X, r.Min.Y+share*r.Height())
	default:
		return geom.Pt(r.Max.X, r.Min.Y+share*r.Height())
	}
}

// anchor is where a wire meets a node.
type anchor struct {
	at   geom.Point
	side side
}

// wire is the shape of the link with the same index.
type wire struct {
	ends [2]anchor
	// lane keeps apart the wires that go round the same corner, and nests the loops of one card.
	lane int
	// path is nil until the wire has been routed; bounds is around it.
	path   []geom.Point
	bounds geom.Rect
}

// port is one end of one wire, waiting for its place on a side.
type port struct {
	wire, end int32
	// heading orders the ends of a side so that their wires do not cross as they leave it.
	heading float64
}

const (
	laneGap    = 24
	cornerRoom = 9
	// leastGap is the room between two cards that a wire needs to run straight from one to the other.
	leastGap = 22
)

func (d *Diagram) anchorWires() {
	d.wires = make([]wire, len(d.links))
	// The ports of side s of node n are ports[starts[4n+s]:starts[4n+s+1]].
	starts := make([]int32, 4*len(d.nodes)+1)
	sideOf := func(i, end int) int {
		return 4*[2]int{d.links[i].from, d.links[i].to}[end] + int(d.wires[i].ends[end].side)
	}
	for i, l := range d.links {
		d.wires[i].ends[0].side, d.wires[i].ends[1].side = d.chooseSides(l.from, l.to)
		starts[sideOf(i, 0)]++
		starts[sideOf(i, 1)]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	ports := make([]port, 2*len(d.links))
	for i := range d.links {
		for end := range 2 {
			at := sideOf(i, end)
			starts[at]--
			ports[starts[at]] = port{int32(i), int32(end), d.heading(i, end)}
		}
	}
	for at := range len(starts) - 1 {
		if starts[at] < starts[at+1] {
			d.spread(d.nodes[at/4], side(at%4), ports[starts[at]:starts[at+1]])
		}
	}
	for i := range d.wires {
		d.straighten(i, ports[starts[sideOf(i, 0)]:starts[sideOf(i, 0)+1]], ports[starts[sideOf(i, 1)]:starts[sideOf(i, 1)+1]])
	}
}

// chooseSides picks the sides across the wider gap, unless other cards crowd those and the other pair has room.
func (d *Diagram) chooseSides(from, to int) (out, in side) {
	a, b := d.nodes[from], d.nodes[to]
	if from == to {
		return top, top
	}
	gap := geom.Pt(max(b.Min.X-a.Max.X, a.Min.X-b.Max.X), max(b.Min.Y-a.Max.Y, a.Min.Y-b.Max.Y))
	across, upright := right, bottom
	if b.Center().X < a.Center().X {
		across = left
	}
	if b.Center().Y < a.Center().Y {
		upright = top
	}
	crowded := func(s side) bool { return d.crowded(from, s, to) || d.crowded(to, s.opposite(), from) }
	switch {
	case gap.X < leastGap && (gap.Y < leastGap || crowded(upright)):
		// A wire that must go round keeps to its right, so that the two of a pair take opposite sides.
		return (upright + 1) % 4, (upright + 1) % 4
	case gap.Y < leastGap && crowded(across):
		return (across + 1) % 4, (across + 1) % 4
	case gap.X < leastGap, gap.Y > gap.X && !crowded(upright):
		return upright, upright.opposite()
	}
	return across, across.opposite()
}

// crowded reports whether a card other than a partner stands just beyond a side.
func (d *Diagram) crowded(node int, s side, partner int) bool {
	const reach = 100
	r := d.nodes[node]
	beyond := geom.Around(s.point(r, 0.25), s.point(r, 0.75).Add(s.normal().Mul(reach)))
	other := d.grid.firstIn(beyond, node, partner)
	if other < 0 || other >= d.entry() {
		return false
	}
	distance := func(n int) float64 { return s.opposite().point(d.nodes[n], 0.5).Sub(r.Center()).Dot(s.normal()) }
	return distance(other) < distance(partner)
}

func (d *Diagram) heading(i, end int) float64 {
	l, w := &d.links[i], &d.wires[i]
	s := w.ends[end].side
	if l.from == l.to {
		// Loops nest at the far end of their side, beyond every other wire.
		return 1e9 + float64((2*end-1)*(i+1))
	}
	own, other := d.nodes[l.from].Center(), d.nodes[l.to].Center()
	if end == 1 {
		own, other = other, own
	}
	toward := other.Sub(own)
	along, out := toward.Dot(s.along()), max(toward.Dot(s.normal()), 1)
	// Wires between the same two cards keep one order at both ends; a pair's order mirrors when it curves round.
	rank := float64(i+1) * 1e-12
	if l.from > l.to {
		rank += 1e-6
	}
	if w.ends[0].side == w.ends[1].side {
		return math.Copysign(2-min(math.Abs(along), 1e5)*1e-5-rank, along)
	}
	return along/(math.Abs(along)+out) + rank
}

func (d *Diagram) spread(r geom.Rect, s side, ports []port) {
	slices.SortFunc(ports, func(a, b port) int { return cmp.Compare(a.heading, b.heading) })
	length := s.point(r, 1).Sub(s.point(r, 0)).Length()
	room := length - 2*cornerRoom
	if r.Height() < CardSize.Y {
		room = max(length-r.Height(), 8) // a pill's ends are round
	}
	gap := min(laneGap, room/float64(max(len(ports)-1, 1)))
	for i, p := range ports {
		w := &d.wires[p.wire]
		w.ends[p.end].at = s.point(r, 0.5+(float64(i)-float64(len(ports)-1)/2)*gap/length)
		w.lane = max(w.lane, min(i, len(ports)-1-i)+i%2)
	}
}

// straighten moves one end of a wire between facing sides in line with the other, if its neighbours leave room.
func (d *Diagram) straighten(i int, ports ...[]port) {
	w := &d.wires[i]
	along := w.ends[0].side.along()
	for end := 0; end < 2 && w.ends[0].side == w.ends[1].side.opposite(); end++ {
		r, s := d.nodes[[2]int{d.links[i].from, d.links[i].to}[end]], w.ends[end].side
		wanted, now := w.ends[1-end].at.Dot(along), w.ends[end].at.Dot(along)
		fits := r.Height() == CardSize.Y && wanted >= s.point(r, 0).Dot(along)+cornerRoom && wanted <= s.point(r, 1).Dot(along)-cornerRoom
		const apart = 11
		if wanted == now || fits && !slices.ContainsFunc(ports[end], func(p port) bool {
			other := d.wires[p.wire].ends[p.end].at.Dot(along)
			return int(p.wire) != i && ((other < now) != (other < wanted) || math.Abs(other-wanted) < apart)
		}) {
			w.ends[end].at = w.ends[end].at.Add(along.Mul(wanted - now))
			return
		}
	}
}
