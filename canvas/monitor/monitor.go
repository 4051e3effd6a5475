// Package monitor shows a graph to watch, not to edit: it can be panned, zoomed and pointed at.
//
// It is part of the application's interior, not of the offered API.
package monitor

import (
	"math"

	"wbpsm/canvas/diagram"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/pointer"
	"wbpsm/canvas/scene"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
)

// Monitor is a camera on a diagram. Until the user moves it, it keeps the states in view, or else the current one.
type Monitor struct {
	// OnPick is told of a click, with no item if it was on none.
	OnPick func(editor.Item, pointer.Event)

	diagram *diagram.Diagram
	camera  diagram.Camera
	held    bool
	wanted  editor.Item
	drag    pointer.Drag
}

// Reset lets the camera find its own place again.
func (m *Monitor) Reset() { m.held, m.diagram = false, nil }

// Draw returns a diagram at a size, with a chip for each of some notes in its corner.
func (m *Monitor) Draw(d *diagram.Diagram, overlay diagram.Overlay, notes []diagram.Chip, size geom.Point, colors *palette.Palette) *scene.Scene {
	changed := d != m.diagram || size != m.camera.Size
	m.diagram, m.camera.Size = d, size
	if changed && !m.held {
		m.frame()
	}
	if card, ok := d.BoundsOf(overlay.Run.Current); ok && !m.held && !m.camera.Visible().Contains(card.Center()) {
		m.camera.Center = card.Center()
	}
	if bounds, ok := d.BoundsOf(m.wanted); ok && !m.camera.Visible().Overlaps(bounds) {
		m.camera.Center, m.held = bounds.Center(), true
	}
	overlay.Bare, m.wanted = true, editor.Item{}
	picture := d.Draw(m.camera, colors, overlay)
	picture.Items = []scene.Item{scene.Group{Matrix: m.camera.Matrix(), Items: picture.Items}}
	font, y := scene.Font{Size: 11}, 8.0
	for _, note := range notes {
		text := font.Fit(note.Text, 220)
		chip := geom.XYWH(10, y, font.Width(text)+18, 20)
		picture.Add(scene.Box{Rect: chip, Radius: 10, Fill: colors.Soft(note.Tone)},
			scene.Text{At: chip.Center(), Align: 0.5, Text: text, Font: font, Color: colors.Tone(note.Tone)})
		y += 24
	}
	return picture
}

// frame shows the states and leaves out the notes, since there is little room.
func (m *Monitor) frame() {
	const readable, margin = 0.56, 14
	d := m.diagram
	bounds, ok := d.BoundsOf(editor.Items(d.Definition, editor.State)...)
	if !ok {
		m.camera.Zoom = 1
		return
	}
	bounds = bounds.Union(d.Pill(diagram.EntryPill)).Union(d.Pill(diagram.AnyStatePill))
	zoom := min(1, (m.camera.Size.X-2*margin)/bounds.Width(), (m.camera.Size.Y-2*margin)/bounds.Height())
	if zoom < d.ReadableZoom() {
		zoom = readable
	}
	m.camera.Center, m.camera.Zoom = bounds.Center(), zoom
}

// Reveal brings an item into view, at the next drawing, if it is not.
func (m *Monitor) Reveal(item editor.Item) {
	m.wanted = item
}

// Down implements [pointer.Handler]. A drag pans.
func (m *Monitor) Down(e pointer.Event) {
	if m.diagram == nil {
		return
	}
	hit, center := m.diagram.HitAt(m.camera.ToGraph(e.At), m.camera.Zoom, nil), m.camera.Center
	item := hit.Item
	if item.Kind != editor.State && item.Kind != editor.Transition || hit.Zone == diagram.Comment || hit.Zone == diagram.CommentGrip {
		item = editor.Item{}
	}
	m.drag = pointer.Begin(e.At, func(to pointer.Event) {
		m.camera.Center, m.held = center.Sub(to.At.Sub(e.At).Mul(1/m.camera.Zoom)), true
	}, func(moved bool) {
		if !moved {
			m.OnPick(item, e)
		}
	})
}

// Move implements [pointer.Handler].
func (m *Monitor) Move(e pointer.Event) { m.drag.Move(e) }

// Up implements [pointer.Handler].
func (m *Monitor) Up() { m.drag.End() }

// Wheel implements [pointer.Handler].
func (m *Monitor) Wheel(e pointer.Event, notches float64) {
	if m.diagram != nil {
		m.camera, m.held = m.camera.Zoomed(math.Pow(1.15, notches), e.At), true
	}
}
