package gesture

import (
	"wbpsm/model/editor"
)

// FrameAll shows the whole graph.
func (b *Board) FrameAll() { b.Camera = b.Camera.Framing(b.sync().Bounds()) }

// FrameFirst shows the whole graph if its names can be read then, and otherwise the part around the initial state.
func (b *Board) FrameFirst() {
	const closer = 0.45
	d := b.sync()
	initial := d.Definition.State(d.Definition.InitialState)
	if b.FrameAll(); b.Camera.Zoom >= d.ReadableZoom() || initial == nil {
		return
	}
	b.Camera.Zoom = closer
	card, _ := d.BoundsOf(editor.Item{Kind: editor.State, ID: initial.ID})
	// From the middle of the graph, no further than it takes to see that state with some room around it.
	b.Camera = b.Camera.Including(card.Grow(170))
}

// Frame shows some items as large as they fit, up to life size.
func (b *Board) Frame(items ...editor.Item) {
	if bounds, ok := b.sync().BoundsOf(items...); ok {
		b.Camera = b.Camera.Framing(bounds.Grow(30))
	}
}

// Reveal moves the camera as little as it takes to show some items large enough to read.
func (b *Board) Reveal(items ...editor.Item) {
	if bounds, ok := b.sync().BoundsOf(items...); ok {
		b.Camera = b.Camera.Revealing(bounds)
	}
}
