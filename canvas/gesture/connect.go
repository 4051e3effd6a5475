package gesture

import (
	"math"

	"wbpsm/canvas/diagram"
	"wbpsm/canvas/input"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
)

// beginConnect draws a transition from a node or the Any state pill, or the initial link from the Entry pill.
func (b *Board) beginConnect(source diagram.Hit) input.Drag {
	from := b.graphPointer()
	leftSource := false // a small slip on the border must not add a self-transition
	return input.Drag{OnMove: func(input.Event) {
		b.showDraftWire(from, b.graphPointer(), false)
		leftSource = leftSource || b.hover.Item != source.Item || source.Item.Kind == editor.Nothing
	}, OnDrop: func() {
		if leftSource {
			b.connect(source)
		}
	}, OnClick: func() { b.Editor.Select(source.Item) }}
}

// showDraftWire shows the wire that is being dragged, and highlights the node or pill under the pointer.
func (b *Board) showDraftWire(from, to geom.Point, movesStart bool) {
	b.draft, b.movesStart = &[2]geom.Point{from, to}, movesStart
	b.hover = b.Diagram().HitAt(b.graphPointer(), b.Camera.Zoom, nil)
	if movesStart && b.Diagram().Pill(diagram.AnyStatePill).Contains(b.graphPointer()) {
		b.hover = diagram.Hit{Zone: diagram.AnyStatePill}
	} else if b.target() == nil {
		b.hover = diagram.Hit{}
	}
}

// target returns the state whose node is under the dragged wire, or nil.
func (b *Board) target() *model.State {
	if b.hover.Zone != diagram.Body && b.hover.Zone != diagram.Border {
		return nil
	}
	return b.state(b.hover.Item)
}

// connect links the source to the state under the pointer or, over empty space, to a new state.
func (b *Board) connect(source diagram.Hit) {
	link := func(name model.StateName) edit.Edit {
		if source.Zone == diagram.EntryPill {
			return MakeInitial(name)
		}
		if state := b.state(source.Item); state != nil {
			return edit.Connect(state.StateName, name)
		}
		return edit.Connect("", name)
	}
	if target := b.target(); target != nil {
		changed := b.Apply(link(target.StateName))
		if changed && source.Zone != diagram.EntryPill {
			b.selectLast(editor.Transition)
		}
	} else if to := b.graphPointer(); b.sync().IsFree(geom.BoundingBox(to).Grow(24)) {
		b.addLinked(b.alignWith(source.Item, to), link)
	}
}

// alignWith snaps a point that is almost in line with a node into that line, so that a wire between them is straight.
func (b *Board) alignWith(node editor.Item, p geom.Point) geom.Point {
	const snapDistance = 30
	if bounds, ok := b.sync().BoundsOf(node); ok {
		center := geom.Pt(bounds.Center().X, min(bounds.Center().Y, bounds.Min.Y+diagram.NodeSize.Y/2))
		if math.Abs(p.X-center.X) <= snapDistance {
			p.X = center.X
		}
		if math.Abs(p.Y-center.Y) <= snapDistance {
			p.Y = center.Y
		}
	}
	return p
}

// MakeInitial returns the edit that makes a state the initial one. An empty name clears the initial state.
func MakeInitial(name model.StateName) edit.Edit {
	return edit.Batch("Set initial state", edit.Set("InitialState", name))
}

// beginReconnect drags the pressed end of a wire, or else the nearer end, to another state. The transition keeps its settings.
func (b *Board) beginReconnect(hit diagram.Hit) input.Drag {
	b.Editor.Select(hit.Item)
	start, _ := b.sync().WirePoint(hit.Item, 0)
	end, _ := b.sync().WirePoint(hit.Item, 1)
	at := b.graphPointer()
	movesStart := hit.Zone == diagram.WireStart || hit.Zone == diagram.Wire && start.Sub(at).Length() < end.Sub(at).Length()
	path, _ := hit.Item.Path(b.Editor.Definition())
	movingEnd, field := &end, path.Field("ToState")
	if movesStart {
		movingEnd, field = &start, path.Field("FromState")
	}
	return input.Drag{OnMove: func(input.Event) {
		*movingEnd = b.graphPointer()
		b.showDraftWire(start, end, movesStart)
	}, OnDrop: func() {
		if target := b.target(); target != nil {
			b.Apply(edit.Batch("Reconnect", edit.Set(field, target.StateName)))
		} else if b.hover.Zone == diagram.AnyStatePill {
			b.Apply(edit.Batch("Reconnect", edit.Set(field, "")))
		}
	}}
}
