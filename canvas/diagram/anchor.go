package diagram

import (
	"cmp"
	"math"
	"slices"

	"wbpsm/model/geom"
)

// anchor is where a wire meets a node.
type anchor struct {
	at   geom.Point
	side side
	// aside is how far along the side it is from the middle of its bundle, the wires that join the same two sides.
	// girth is how far the outermost of those is, and room how far apart the side's ends are.
	aside, girth, room float32
}

// middle returns where the anchor's bundle meets the node.
func (a anchor) middle() geom.Point { return a.at.Sub(a.side.along().Mul(float64(a.aside))) }

// wire is the shape of the link with the same index.
type wire struct {
	ends [2]anchor
	// lane keeps apart the bundles that go round the same corner.
	lane int
	// path is nil until the wire has been routed; bounds is around it.
	path   []geom.Point
	bounds geom.Rect
}

// port is one end of one wire, waiting for its place on a side.
type port struct {
	wire, end int32
	// heading orders the ends of a side so that their wires do not cross as they leave it, and rank those of a bundle.
	heading float64
	// far is the node and the side at the wire's other end.
	far, rank int32
}

const (
	laneGap    = 24
	cornerRoom = 9
	// The shares of a lane's gap that lie between the wires of a bundle, and between the two ends of a loop.
	bundleShare, loopShare = 0.6, 1.6
)

// sideOf numbers the side of a node that an end of a wire is on.
func (d *Diagram) sideOf(wire, end int) int {
	return 4*d.links[wire].node(end) + int(d.wires[wire].ends[end].side)
}

func (d *Diagram) anchorWires() {
	d.wires = make([]wire, len(d.links))
	// The ports of side s of node n are ports[starts[4n+s]:starts[4n+s+1]].
	starts := make([]int32, 4*len(d.nodes)+1)
	for i := range d.links {
		if l := &d.links[i]; !l.tagged {
			d.wires[i].ends[0].side, d.wires[i].ends[1].side = d.chooseSides(l.from, l.to)
			starts[d.sideOf(i, 0)]++
			starts[d.sideOf(i, 1)]++
		}
	}
	d.eachTagged(func(i int, l *link) {
		in := d.quietSide(l.to, starts[4*l.to:])
		d.wires[i].ends[0].side, d.wires[i].ends[1].side = in.opposite(), in
		starts[d.sideOf(i, 1)]++
	})
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	ports := make([]port, starts[len(starts)-1])
	for i := range d.links {
		for end := range 2 {
			if at := d.sideOf(i, end); end == 1 || !d.links[i].tagged {
				starts[at]--
				ports[starts[at]] = d.portOf(i, end)
			}
		}
	}
	portsAt := func(at int) []port { return ports[starts[at]:starts[at+1]] }
	for at := range len(starts) - 1 {
		if starts[at] < starts[at+1] {
			d.spread(at, portsAt(at))
		}
	}
	for i := range d.wires {
		if w := &d.wires[i]; d.links[i].tagged {
			w.ends[0].at = w.ends[1].at.Add(w.ends[1].side.normal().Mul(tagWire))
			w.ends[1].aside, w.ends[1].girth = 0, 0
		} else if w.ends[0].side == w.ends[1].side.opposite() {
			d.straighten(i, [2][]port{portsAt(d.sideOf(i, 0)), portsAt(d.sideOf(i, 1))})
		}
	}
}

func (d *Diagram) eachTagged(visit func(int, *link)) {
	for i := range d.links {
		if d.links[i].tagged {
			visit(i, &d.links[i])
		}
	}
}

func (d *Diagram) portOf(i, end int) port {
	l, w := &d.links[i], &d.wires[i]
	p := port{wire: int32(i), end: int32(end), far: int32(d.sideOf(i, 1-end)), rank: int32(i + 1)}
	own, other, s := l.node(end), l.node(1-end), w.ends[end].side
	switch {
	case l.tagged:
		return p
	case own == other:
		// Loops nest at the far end of their side, beyond every other wire.
		p.heading, p.rank = math.Inf(1), p.rank*int32(2*end-1)
		return p
	}
	// A bundle keeps one order from left to right, seen from its first node, with the wires of each way together.
	if l.from > l.to {
		p.rank += int32(len(d.links))
	}
	if (s.along().Dot(s.normal().Turned()) > 0) == (own < other) {
		p.rank = -p.rank
	}
	toward := w.ends[1-end].side.point(d.nodes[other], 0.5).Sub(s.point(d.nodes[own], 0.5))
	along, out := toward.Dot(s.along()), max(toward.Dot(s.normal()), 1)
	if p.heading = along / (math.Abs(along) + out); w.ends[0].side == w.ends[1].side {
		p.heading = math.Copysign(2-min(math.Abs(along), 1e5)*1e-5, along)
	}
	return p
}

// spread places the ends on one side of a node, around its middle.
func (d *Diagram) spread(at int, ports []port) {
	slices.SortFunc(ports, func(a, b port) int {
		return cmp.Or(cmp.Compare(a.heading, b.heading), cmp.Compare(a.far, b.far), cmp.Compare(a.rank, b.rank))
	})
	r, s := d.nodes[at/4], side(at%4)
	length := s.point(r, 1).Sub(s.point(r, 0)).Length()
	room := length - 2*cornerRoom
	if at/4 >= d.entry() {
		room = max(length-r.Height(), 8) // a pill's ends are round
	}
	bundled := func(i int) bool {
		return ports[i].far == ports[i-1].far && int(ports[i].far) != at && !d.links[ports[i].wire].tagged
	}
	share := func(i int) float64 {
		switch {
		case ports[i].wire == ports[i-1].wire:
			return loopShare
		case bundled(i):
			return bundleShare
		}
		return 1
	}
	total := 0.0
	for i := 1; i < len(ports); i++ {
		total += share(i)
	}
	gap := min(laneGap, room/max(total, bundleShare))
	offset := -total * gap / 2
	for first, last := 0, 0; first < len(ports); first = last + 1 {
		for last = first; last+1 < len(ports) && bundled(last+1); {
			last++
		}
		girth, apart := float64(last-first)*bundleShare*gap/2, gap
		if last > first {
			apart *= bundleShare
		}
		for i := first; i <= last; i++ {
			if i > 0 {
				offset += share(i) * gap
			}
			w := &d.wires[ports[i].wire]
			w.ends[ports[i].end] = anchor{s.point(r, 0.5+offset/length), s, float32(float64(i-first)*apart - girth), float32(girth), float32(apart)}
			w.lane = max(w.lane, min(first, len(ports)-1-last)+first%2)
		}
	}
}

// straighten moves one end of a wire's bundle in line with the other, if its sides face and its neighbours leave room.
func (d *Diagram) straighten(i int, ports [2][]port) {
	w := &d.wires[i]
	along := w.ends[0].side.along()
	if w.ends[0].at.Dot(along) == w.ends[1].at.Dot(along) && w.ends[0].aside == w.ends[1].aside {
		return
	}
	for end := range 2 {
		const apart = 11
		node, s, far := d.links[i].node(end), w.ends[end].side, int32(d.sideOf(i, 1-end))
		r, wanted, now, girth := d.nodes[node], w.ends[1-end].middle().Dot(along), w.ends[end].middle().Dot(along), float64(w.ends[1-end].girth)
		fits := node < d.entry() && math.Abs(wanted-r.Center().Dot(along))+girth <= r.Max.Sub(r.Min).Dot(along)/2-cornerRoom
		if !fits || slices.ContainsFunc(ports[end], func(p port) bool {
			other := d.wires[p.wire].ends[p.end].at.Dot(along)
			return p.far != far && ((other < now) != (other < wanted) || math.Abs(other-wanted) < apart+girth)
		}) {
			continue
		}
		for _, p := range ports[end] {
			if ends := &d.wires[p.wire].ends; p.far == far {
				facing := ends[1-p.end]
				facing.at, facing.side = along.Mul(facing.at.Dot(along)).Add(s.normal().Mul(ends[p.end].at.Dot(s.normal()))), s
				ends[p.end] = facing
			}
		}
		return
	}
}
