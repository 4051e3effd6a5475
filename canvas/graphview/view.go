// Package graphview shows a graph to watch, not to edit: it can be panned, zoomed and pointed at.
//
// It is part of the application's interior, not of the offered API.
package graphview

import (
	"math"

	"wbpsm/canvas/diagram"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/pointer"
	"wbpsm/canvas/scene"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
)

// View is a camera on a diagram. Until the user moves it, it keeps the states in view, or else the current one.
type View struct {
	// OnPick is told of a click, with no item if it was on none.
	OnPick func(editor.Item, pointer.Event)

	diagram *diagram.Diagram
	camera  diagram.Camera
	held    bool
	wanted  editor.Item
	drag    pointer.Drag
}

// Reset lets the camera find its own place again.
func (v *View) Reset() { v.held, v.diagram = false, nil }

// Draw returns a diagram at a size, with a chip for each of some notes in its corner.
func (v *View) Draw(d *diagram.Diagram, overlay diagram.Overlay, notes []diagram.Chip, size geom.Point, colors *palette.Palette) *scene.Scene {
	changed := d != v.diagram || size != v.camera.Size
	v.diagram, v.camera.Size = d, size
	if changed && !v.held {
		v.frame()
	}
	if card, ok := d.BoundsOf(overlay.Run.Current); ok && !v.held && !v.camera.Visible().Contains(card.Center()) {
		v.camera.Center = card.Center()
	}
	if bounds, ok := d.BoundsOf(v.wanted); ok && !v.camera.Visible().Overlaps(bounds) {
		v.camera.Center, v.held = bounds.Center(), true
	}
	overlay.Bare, v.wanted = true, editor.Item{}
	picture := d.Draw(v.camera, colors, overlay)
	picture.Items = []scene.Item{scene.Group{Matrix: v.camera.Matrix(), Items: picture.Items}}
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
func (v *View) frame() {
	const readable, margin = 0.56, 14
	d := v.diagram
	bounds, ok := d.BoundsOf(editor.Items(d.Definition, editor.State)...)
	if !ok {
		v.camera.Zoom = 1
		return
	}
	bounds = bounds.Union(d.Pill(diagram.EntryPill)).Union(d.Pill(diagram.AnyStatePill))
	zoom := min(1, (v.camera.Size.X-2*margin)/bounds.Width(), (v.camera.Size.Y-2*margin)/bounds.Height())
	if zoom < d.ReadableZoom() {
		zoom = readable
	}
	v.camera.Center, v.camera.Zoom = bounds.Center(), zoom
}

// Reveal brings an item into view, at the next drawing, if it is not.
func (v *View) Reveal(item editor.Item) {
	v.wanted = item
}

// Down implements [pointer.Handler]. A drag pans.
func (v *View) Down(e pointer.Event) {
	if v.diagram == nil {
		return
	}
	hit, center := v.diagram.HitAt(v.camera.ToGraph(e.At), v.camera.Zoom, nil), v.camera.Center
	item := hit.Item
	if item.Kind != editor.State && item.Kind != editor.Transition || hit.Zone == diagram.Comment || hit.Zone == diagram.CommentGrip {
		item = editor.Item{}
	}
	v.drag = pointer.Begin(e.At, func(to pointer.Event) {
		v.camera.Center, v.held = center.Sub(to.At.Sub(e.At).Mul(1/v.camera.Zoom)), true
	}, func(moved bool) {
		if !moved {
			v.OnPick(item, e)
		}
	})
}

// Move implements [pointer.Handler].
func (v *View) Move(e pointer.Event) { v.drag.Move(e) }

// Up implements [pointer.Handler].
func (v *View) Up() { v.drag.End() }

// Wheel implements [pointer.Handler].
func (v *View) Wheel(e pointer.Event, notches float64) {
	if v.diagram != nil {
		v.camera, v.held = v.camera.Zoomed(math.Pow(1.15, notches), e.At), true
	}
}
