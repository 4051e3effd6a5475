package diagram

import (
	"maps"
	"math"
	"slices"

	"wbpsm/canvas/arrange"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
)

// NodeSize is the size of a state's node. It does not depend on the length of the name.
var NodeSize = geom.Pt(arrange.NodeWidth, arrange.NodeHeight)

var (
	entrySize    = geom.Pt(62, 28)
	anyStateSize = geom.Pt(92, 28)
)

// Arrangement holds the position of everything in a graph.
type Arrangement struct {
	// Corners holds the top left corner of each state's node, in the order of the states.
	Corners       []geom.Point
	Groups, Notes []geom.Rect
	// Comments holds the sizes that the user gave to comments, by state index. A width or height of 0 is automatic.
	Comments map[int]geom.Point
}

// Clone returns a deep copy.
func (a Arrangement) Clone() Arrangement {
	return Arrangement{slices.Clone(a.Corners), slices.Clone(a.Groups), slices.Clone(a.Notes), maps.Clone(a.Comments)}
}

// MinBoxSize is the smallest size of a group box or a note.
var MinBoxSize = geom.Pt(arrange.MinBoxWidth, arrange.MinBoxHeight)

// Arrange combines the given node positions with the definition's own group boxes, notes and comment sizes.
func (g *Graph) Arrange(corners arrange.Corners) Arrangement {
	def := g.Definition
	a := Arrangement{Comments: map[int]geom.Point{}}
	for _, node := range def.Layout.Nodes {
		size := clampCoordinates(geom.Pt(node.Value.CommentWidth, node.Value.CommentHeight))
		if size != (geom.Point{}) && g.index(node.Key) >= 0 {
			a.Comments[g.index(node.Key)] = size
		}
	}
	a.Corners = xslices.Map(def.States, func(state *model.State) geom.Point { return clampCoordinates(corners[state.ID]) })
	rectOf := func(b model.Box) geom.Rect {
		corner, size := clampCoordinates(geom.Pt(b.X, b.Y)), clampCoordinates(geom.Pt(b.Width, b.Height))
		return geom.XYWH(corner.X, corner.Y, max(size.X, MinBoxSize.X), max(size.Y, MinBoxSize.Y))
	}
	a.Groups = xslices.Map(def.Layout.Groups, func(group model.GroupBox) geom.Rect { return rectOf(group.Box) })
	a.Notes = xslices.Map(def.Layout.Notes, func(note model.Note) geom.Rect { return rectOf(note.Box) })
	return a
}

// clampCoordinates limits huge coordinates from a file, so that float64 arithmetic on them stays precise.
func clampCoordinates(p geom.Point) geom.Point {
	const limit = 1e7
	return square(geom.Point{}, limit).Clamp(p)
}

// Diagram is a graph in one arrangement. Each wire is routed around the nodes when it is first needed.
type Diagram struct {
	*Graph
	Arrangement
	nodes []geom.Rect
	wires []wire
	// nodeGrid indexes the nodes by position, and noteGrid the notes and comments.
	nodeGrid, noteGrid grid
	bounds             geom.Rect
	// shownLabels holds the labels of the last scene, for hit testing. They depend on the view and the selection.
	shownLabels []placedLabel
	// shownTexts holds what a mark on the last scene must not cover: those labels, the wires' numbers and the conduits' names.
	shownTexts []geom.Rect
}

// Place returns the graph's diagram for an arrangement. It reuses the unaffected wires of earlier, which may be nil.
func (g *Graph) Place(a Arrangement, earlier *Diagram) *Diagram {
	d := &Diagram{Graph: g, Arrangement: a, nodes: make([]geom.Rect, len(a.Corners), len(a.Corners)+2)}
	for i, corner := range a.Corners {
		d.nodes[i] = geom.Rect{Min: corner, Max: corner.Add(NodeSize)}
		if g.isConduit(i) {
			d.nodes[i] = square(d.nodes[i].Center(), conduitSize/2)
		}
	}
	d.nodeGrid = newGrid(d.nodes)
	if d.growNodes() {
		d.nodeGrid = newGrid(d.nodes)
	}
	d.indexNotes()
	d.placePills()
	d.bounds = union(d.nodeGrid.nodes, a.Groups, a.Notes)
	for _, index := range g.commented {
		d.bounds = d.bounds.Union(d.maxCommentRect(index))
	}
	d.layOutWires(earlier)
	for i := range d.wires {
		if w := &d.wires[i]; w.ends[0].side == w.ends[1].side {
			d.bounds = d.bounds.Union(geom.BoundingBox(w.curve().At(0.5))) // this wire bulges out beside its nodes
		} else if d.links[i].stubbed {
			d.bounds = d.bounds.Union(w.marker())
		}
	}
	return d
}

// placePills puts the Entry and Any state pills beside the nodes that they lead to. The file stores no position for them.
func (d *Diagram) placePills() {
	var targets [2][]geom.Rect // of the Entry pill, and of the Any state pill
	var label geom.Point
	for i := range d.links {
		if l := &d.links[i]; l.from >= d.entry() && !l.stubbed {
			targets[l.from-d.entry()] = append(targets[l.from-d.entry()], d.nodes[l.to])
			if l.transition != nil {
				size := labelSize(d.labelOf(l))
				label = geom.Pt(max(label.X, size.X), max(label.Y, size.Y))
			}
		}
	}
	if targets[0] == nil && len(d.nodes) > 0 {
		targets[0] = d.nodes[:1]
	}
	// The grid finds nodes that are appended after it was built, so the second pill avoids the first.
	entry := d.pillPosition(targets[0], entrySize, geom.Point{}, []side{left, top, bottom, right})
	d.nodes = append(d.nodes, entry)
	d.nodeGrid.nodes = d.nodes
	sides := []side{right, bottom, top, left}
	if targets[1] == nil {
		targets[1], sides = []geom.Rect{entry}, []side{bottom, top, left}
	}
	if leadsToInitial := len(targets[0]) > 0 && slices.Contains(targets[1], targets[0][0]); leadsToInitial {
		d.nodes = append(d.nodes, d.pillInFront(targets[1], label))
	} else {
		d.nodes = append(d.nodes, d.pillPosition(targets[1], anyStateSize, label, sides))
	}
	// A hidden pill has a place, for Overlay.OffersAnyState, but is in nothing's way.
	if d.ShowsAnyState() {
		d.nodeGrid.nodes = d.nodes
	}
}

// pillInFront returns a place for the Any state pill just left of its targets. To avoid something it moves down, never to another
// side, so it stays near the Entry pill however the graph grows.
func (d *Diagram) pillInFront(targets []geom.Rect, label geom.Point) geom.Rect {
	const step = 20
	center := left.point(union(targets), 0.5).Sub(geom.Pt(pillGap+label.X+anyStateSize.X/2, 0))
	for range 100 {
		if !d.isTooClose(centered(center, anyStateSize)) {
			break
		}
		center.Y += step
	}
	return centered(center, anyStateSize)
}

// pillGap is the least distance from a pill to the nodes that it leads to.
const pillGap = 56

// isTooClose reports whether a pill would overlap something, or nearly so.
func (d *Diagram) isTooClose(pill geom.Rect) bool {
	return d.nodeGrid.firstIn(pill.Grow(18), -1, -1) >= 0 || d.noteGrid.firstIn(pill.Grow(8), -1, -1) >= 0
}

// pillPosition returns a free rectangle beside the targets, from which wires can best reach them. It prefers the earlier sides,
// and leaves a gap for a label of the given size.
func (d *Diagram) pillPosition(targets []geom.Rect, size, label geom.Point, sides []side) geom.Rect {
	if len(targets) == 0 {
		return geom.Rect{Max: size}
	}
	around := union(targets)
	best, lowest := geom.Rect{}, math.Inf(1)
	for step := range 12 {
		gap := float64(pillGap+40*step) + min(float64(len(targets)-1)*12, 110)
		for rank, s := range sides {
			center := s.point(around, 0.5).Add(s.normal().Mul(gap + math.Abs(label.Dot(s.normal())) + math.Abs(size.Dot(s.normal()))/2))
			candidate := centered(center, size)
			cost := float64(step*3+rank) + d.obstructionCost(candidate, targets)
			if cost < lowest {
				best, lowest = candidate, cost
			}
		}
		if lowest < float64(step*3+3) {
			break
		}
	}
	return best
}

// obstructionCost is very high if a pill would overlap something, and otherwise grows with the number of targets that are hidden from it.
func (d *Diagram) obstructionCost(candidate geom.Rect, targets []geom.Rect) (cost float64) {
	if d.isTooClose(candidate) {
		return 1000
	}
	const maxSampled = 24
	sampled := targets[:min(len(targets), maxSampled)]
	for _, target := range sampled {
		hit := d.nodeGrid.firstAlong(candidate.Center(), target.Center(), 0)
		if hit >= 0 && d.nodes[hit] != target || d.noteGrid.firstAlong(candidate.Center(), target.Center(), 0) >= 0 {
			cost += 12 / float64(len(sampled))
		}
	}
	return cost
}

// Bounds returns the rectangle around everything.
func (d *Diagram) Bounds() geom.Rect { return d.bounds }

// NodeRect returns the rectangle of the state at an index.
func (d *Diagram) NodeRect(index int) geom.Rect { return d.nodes[index] }

// IsFree reports whether a rectangle overlaps no node or pill.
func (d *Diagram) IsFree(r geom.Rect) bool { return d.nodeGrid.firstIn(r, -1, -1) < 0 }

// Overlapping reports whether any node hides part of another.
func (d *Diagram) Overlapping() bool {
	for i := range d.Corners {
		if other := d.nodeGrid.firstIn(d.nodes[i], i, -1); other >= 0 && other < d.entry() {
			return true
		}
	}
	return false
}

// BoundsOf returns the rectangle around some items, and whether any of them is drawn.
func (d *Diagram) BoundsOf(items ...editor.Item) (bounds geom.Rect, found bool) {
	add := func(r geom.Rect) {
		if found {
			r = r.Union(bounds)
		}
		bounds, found = r, true
	}
	transitions := map[editor.Item]bool{}
	for _, item := range items {
		switch index, isState := d.byID[item.ID]; {
		case item.Kind == editor.State && isState:
			add(d.nodes[index])
		case item.Kind == editor.GroupBox && int(item.ID) < len(d.Groups):
			add(d.Groups[item.ID])
		case item.Kind == editor.Note && int(item.ID) < len(d.Notes):
			add(d.Notes[item.ID])
		case item.Kind == editor.Transition:
			transitions[item] = true
		}
	}
	for i := 0; len(transitions) > 0 && i < len(d.links); i++ {
		if l := &d.links[i]; transitions[l.item] && l.stubbed {
			add(d.nodes[l.to].Union(d.wires[i].marker()))
		} else if transitions[l.item] {
			add(d.nodes[l.from].Union(d.nodes[l.to]))
		}
	}
	return bounds, found
}
