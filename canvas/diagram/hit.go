package diagram

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
)

// Zone says which part of an item a point is on.
type Zone uint8

// The zones.
const (
	Empty     Zone = iota
	Body           // the inside of a node or a note, or the title of a group box
	Border         // the border of a node, from which a drag draws a transition
	Wire           // the wire or label of a transition or a timer
	WireStart      // the ends of a selected transition, which can be dragged to another state
	WireEnd
	Grip    // the corner that resizes a group box or a note
	Comment // the designer notes above a node
	CommentGrip
	EntryPill
	AnyStatePill
)

// Hit is what lies under a point.
type Hit struct {
	Zone Zone
	Item editor.Item
}

const (
	titleHeight = 32
	gripSize    = 16
	// hitDistance is how close, in screen pixels, the pointer must be to a border or a wire.
	hitDistance = 7
)

// HitAt returns the frontmost thing under a point of the graph. Labels are hit where they were last drawn.
func (d *Diagram) HitAt(p geom.Point, zoom float64, selection editor.Selection) Hit {
	near := hitDistance / zoom
	if item, ok := selection.Only(); ok && item.Kind == editor.Transition {
		if i := d.linkOf(item); i >= 0 {
			for end, zone := range [2]Zone{WireStart, WireEnd} {
				if d.wires[i].ends[end].at.Sub(p).Length() <= near+2 {
					return Hit{zone, item}
				}
			}
		}
	}
	if hit := d.nodeAt(p, min(near, 12)); hit.Zone != Empty {
		return hit
	}
	comment := d.commentAt(p, zoom)
	if comment.Zone == CommentGrip {
		return comment
	}
	if i := d.wireAt(p, near, zoom); i >= 0 {
		if d.links[i].from == d.entry() {
			return Hit{Zone: EntryPill}
		}
		return Hit{Wire, d.links[i].item}
	}
	if comment.Zone != Empty {
		return comment
	}
	for i, r := range slices.Backward(d.Notes) {
		if r.Contains(p) {
			return boxHit(r, p, editor.Item{Kind: editor.Note, ID: model.ID(i)})
		}
	}
	for i, r := range slices.Backward(d.Groups) {
		// The inside of a group box counts as empty, so that a marquee can start there.
		hit := boxHit(r, p, editor.Item{Kind: editor.GroupBox, ID: model.ID(i)})
		if r.Contains(p) && (p.Y < r.Min.Y+titleHeight || hit.Zone == Grip || !r.Grow(-near).Contains(p)) {
			return hit
		}
	}
	return Hit{}
}

func boxHit(r geom.Rect, p geom.Point, item editor.Item) Hit {
	if p.X >= r.Max.X-gripSize && p.Y >= r.Max.Y-gripSize {
		return Hit{Grip, item}
	}
	return Hit{Body, item}
}

func (d *Diagram) linkOf(item editor.Item) int {
	return slices.IndexFunc(d.links, func(l link) bool { return l.item == item })
}

func (d *Diagram) nodeAt(p geom.Point, borderWidth float64) Hit {
	front := -1
	d.nodeGrid.eachNear(square(p, borderWidth), func(node int) {
		if node > front && d.nodeContains(node, p, borderWidth/2) {
			front = node
		}
	})
	switch {
	case front < 0:
		return Hit{}
	case front == d.entry():
		return Hit{Zone: EntryPill}
	case front == d.anyState():
		return Hit{Zone: AnyStatePill}
	case d.nodeContains(front, p, -borderWidth):
		return Hit{Body, d.stateItem(front)}
	}
	return Hit{Border, d.stateItem(front)}
}

func (g *Graph) stateItem(index int) editor.Item {
	return editor.Item{Kind: editor.State, ID: g.Definition.States[index].ID}
}

func (d *Diagram) wireAt(p geom.Point, near, zoom float64) int {
	if i := d.labelAt(p, zoom); i >= 0 {
		return i
	}
	nearest := -1
	var buffer []geom.Point
	for i := range d.wires {
		if !d.wires[i].roughBounds().Grow(near).Contains(p) {
			continue
		}
		if d.links[i].stubbed && d.wires[i].marker().Contains(p) {
			return i
		}
		var path []geom.Point
		path, buffer = d.shownPath(i, zoom, buffer[:0])
		for j := 1; j < len(path); j++ {
			if distance := p.DistanceToSegment(path[j-1], path[j]); distance <= near {
				nearest, near = i, distance
			}
		}
	}
	return nearest
}

// WirePoint returns the point at a fraction of a transition's wire, and whether the transition has a wire.
func (d *Diagram) WirePoint(item editor.Item, fraction float64) (geom.Point, bool) {
	i := d.linkOf(item)
	if i < 0 {
		return geom.Point{}, false
	}
	if fraction == 0 || fraction == 1 {
		return d.wires[i].ends[int(fraction)].at, true
	}
	path := d.path(i)
	return path[int(fraction*float64(len(path)-1))], true
}

// Pill returns the rectangle of the Entry pill or the Any state pill.
func (d *Diagram) Pill(zone Zone) geom.Rect {
	if zone == EntryPill {
		return d.nodes[d.entry()]
	}
	return d.nodes[d.anyState()]
}

// PillBounds returns the rectangle around the pills that are drawn.
func (d *Diagram) PillBounds() geom.Rect { return union(d.nodeGrid.nodes[d.entry():]) }

// Touched returns the nodes and notes that a rectangle touches, and the group boxes that it fully contains.
func (d *Diagram) Touched(r geom.Rect) editor.Selection { return d.gather(r, r.Overlaps) }

// GroupContents returns the items that lie in a group box, and so move with it.
func (d *Diagram) GroupContents(group int) editor.Selection {
	r := d.Groups[group]
	return d.gather(r, func(inner geom.Rect) bool { return r.Contains(inner.Center()) })
}

func (d *Diagram) gather(r geom.Rect, includes func(geom.Rect) bool) (items editor.Selection) {
	for i := range d.Corners {
		if includes(d.nodes[i]) {
			items = append(items, d.stateItem(i))
		}
	}
	for i, note := range d.Notes {
		if includes(note) {
			items = append(items, editor.Item{Kind: editor.Note, ID: model.ID(i)})
		}
	}
	for i, group := range d.Groups {
		if r.Contains(group.Min) && r.Contains(group.Max) {
			items = append(items, editor.Item{Kind: editor.GroupBox, ID: model.ID(i)})
		}
	}
	return items
}
