package gesture

import (
	"math"

	"wbpsm/canvas/diagram"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
)

// connecting draws a transition from a card or the Any-state pill, or the initial link from the Entry pill.
type connecting struct {
	source diagram.Hit
	from   geom.Point
	// left is set once the pointer has been off the source, so that a slip on the rim draws no loop.
	left bool
}

// aim shows a draft wire, and lights up the card or pill that it would end on.
func (b *Board) aim(from, to, at geom.Point) {
	b.draft = &[2]geom.Point{from, to}
	b.hover = b.Diagram().HitAt(at, b.Camera.Zoom, nil)
	if b.target() == nil && b.hover.Zone != diagram.AnyStatePill {
		b.hover = diagram.Hit{}
	}
}

// target returns the state whose card a draft wire is on, or nil.
func (b *Board) target() *model.State {
	if b.hover.Zone != diagram.Body && b.hover.Zone != diagram.Rim {
		return nil
	}
	return b.state(b.hover.Item)
}

func (g *connecting) drag(b *Board, at geom.Point) {
	to := b.Camera.ToGraph(at)
	b.aim(g.from, to, to)
	g.left = g.left || b.hover.Item != g.source.Item || g.source.Item.Kind == editor.Nothing
}

func (g *connecting) drop(b *Board, at geom.Point) {
	target, to := b.target(), b.Camera.ToGraph(at)
	link := func(name model.StateName) edit.Edit {
		if g.source.Zone == diagram.EntryPill {
			return MakeInitial(name)
		}
		if source := b.state(g.source.Item); source != nil {
			return edit.Connect(source.StateName, name)
		}
		return edit.Connect("", name)
	}
	switch {
	case !g.left:
	case target == nil && b.sync().IsFree(geom.Rect{Min: to, Max: to}.Grow(24)):
		b.addLinked(g.inLine(b, to), link)
	case target != nil && b.Apply(link(target.StateName)) && g.source.Zone != diagram.EntryPill:
		b.selectLast(editor.Transition)
	}
}

// inLine draws a point that is nearly in line with the source card into that line, so that the new wire runs straight.
func (g *connecting) inLine(b *Board, p geom.Point) geom.Point {
	const pull = 30
	if source, ok := b.sync().BoundsOf(g.source.Item); ok {
		middle := geom.Pt(source.Center().X, min(source.Center().Y, source.Min.Y+diagram.CardSize.Y/2))
		if math.Abs(p.X-middle.X) <= pull {
			p.X = middle.X
		}
		if math.Abs(p.Y-middle.Y) <= pull {
			p.Y = middle.Y
		}
	}
	return p
}

func (g *connecting) click(b *Board) { b.Editor.Select(g.source.Item) }

// MakeInitial returns the edit that makes a state the initial one; with no name, it clears the initial state.
func MakeInitial(name model.StateName) edit.Edit {
	return edit.Batch("Set initial state", edit.Set("InitialState", name))
}

// rewiring moves one end of a transition to another state. The transition keeps its settings.
type rewiring struct {
	hit   diagram.Hit
	fixed geom.Point
}

// beginRewiring takes hold of the end that was pressed or, along the wire, of the nearer one.
func (b *Board) beginRewiring(hit diagram.Hit, at geom.Point) gesture {
	b.Editor.Select(hit.Item)
	start, _ := b.sync().WirePoint(hit.Item, 0)
	end, _ := b.sync().WirePoint(hit.Item, 1)
	if hit.Zone == diagram.WireStart || hit.Zone == diagram.Wire && start.Sub(at).Length() < end.Sub(at).Length() {
		return &rewiring{diagram.Hit{Zone: diagram.WireStart, Item: hit.Item}, end}
	}
	return &rewiring{diagram.Hit{Zone: diagram.WireEnd, Item: hit.Item}, start}
}

func (g *rewiring) drag(b *Board, at geom.Point) {
	if p := b.Camera.ToGraph(at); g.hit.Zone == diagram.WireStart {
		b.aim(p, g.fixed, p)
	} else {
		b.aim(g.fixed, p, p)
	}
}

func (g *rewiring) drop(b *Board, _ geom.Point) {
	path, _ := g.hit.Item.Path(b.Editor.Definition())
	end := path.Field("ToState")
	if g.hit.Zone == diagram.WireStart {
		end = path.Field("FromState")
	}
	if target := b.target(); target != nil {
		b.Apply(edit.Batch("Reconnect", edit.Set(end, target.StateName)))
	} else if b.hover.Zone == diagram.AnyStatePill && g.hit.Zone == diagram.WireStart {
		b.Apply(edit.Batch("Reconnect", edit.Set(end, "")))
	}
}

func (*rewiring) click(*Board) {}
