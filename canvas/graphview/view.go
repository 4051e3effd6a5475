// Package graphview displays a read-only graph, in which the user can pan, zoom and pick items.
//
// It is internal to the application, and not part of the public API.
package graphview

import (
	"wbpsm/canvas/diagram"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
)

// View displays the graph of a running machine. Until the user moves the camera, it frames all the states, or follows the current one.
type View struct {
	Navigator
	// MaxShownWhole is the number of states up to which a graph is shown whole even if that makes its names too small to read.
	MaxShownWhole int
	toReveal      editor.Item
	// wasUserMoved is the value of UserMoved at the last Draw.
	wasUserMoved bool
}

// Reset returns the camera to automatic positioning.
func (v *View) Reset() { v.UserMoved, v.Diagram = false, nil }

// Draw returns the scene of a diagram at a size, with some chips in its top left corner.
func (v *View) Draw(d *diagram.Diagram, o diagram.Overlay, chips []diagram.Chip, size geom.Point, colors *palette.Palette) *scene.Scene {
	if size.X < 1 || size.Y < 1 {
		return &scene.Scene{Background: colors.Canvas} // nothing is in view yet, which must not move the camera
	}
	changed := d != v.Diagram || size != v.Camera.Size || v.wasUserMoved
	v.Diagram, v.Camera.Size = d, size
	if changed && !v.UserMoved {
		v.frame()
	}
	if node, ok := d.BoundsOf(o.Run.Current); ok && !v.UserMoved && !v.Camera.Visible().Contains(node.Center()) {
		v.Camera.Center = node.Center()
	}
	if bounds, ok := d.BoundsOf(v.toReveal); ok && !v.Camera.Visible().Overlaps(bounds) {
		v.Camera.Center, v.UserMoved = bounds.Center(), true
	}
	v.toReveal, v.wasUserMoved = editor.Item{}, v.UserMoved
	o.HideNotes, v.statesOnly = true, true
	result := d.Draw(v.Camera, colors, o)
	result.Items = []scene.Item{scene.Group{Matrix: v.Camera.Matrix(), Items: result.Items}}
	font, y := scene.Font{Size: 11}, 8.0
	for _, label := range chips {
		text := font.Fit(label.Text, 220)
		chip := geom.XYWH(10, y, font.Width(text)+18, 20)
		result.Add(scene.Box{Rect: chip, Radius: 10, Fill: colors.Soft(label.Tone)},
			scene.Text{At: chip.Center(), Align: 0.5, Text: text, Font: font, Color: colors.Tone(label.Tone)})
		y += 24
	}
	return result
}

// frame fits the states into the view. It ignores notes, because the view is small.
func (v *View) frame() {
	const readable, margin, conduitNameRoom = 0.56, 14, 70
	const minZoom = 0.1
	d := v.Diagram
	bounds, ok := d.BoundsOf(editor.Items(d.Definition, editor.State)...)
	if !ok {
		v.Camera.Zoom = 1
		return
	}
	bounds = bounds.Union(d.PillBounds())
	for _, item := range editor.Items(d.Definition, editor.State) {
		if at, isConduit := d.ConduitName(item); isConduit {
			bounds = bounds.Union(geom.XYWH(at.X, at.Y, conduitNameRoom, 0))
		}
	}
	zoom := min(1, (v.Camera.Size.X-2*margin)/bounds.Width(), (v.Camera.Size.Y-2*margin)/bounds.Height())
	if zoom < minZoom || zoom < d.ReadableZoom() && len(d.Definition.States) > v.MaxShownWhole {
		zoom = readable
	}
	v.Camera.Center, v.Camera.Zoom = bounds.Center(), zoom
}

// Reveal makes the next Draw bring an item into view.
func (v *View) Reveal(item editor.Item) { v.toReveal = item }

// WithoutComments returns a copy of a definition whose states have no designer notes, for a graph with little space.
// The copy has its own states, and shares everything else.
func WithoutComments(def *model.Definition) *model.Definition {
	bare := *def
	bare.States = nil
	for _, state := range def.States {
		copied := *state
		copied.DesignerNotes = ""
		bare.States = append(bare.States, &copied)
	}
	return &bare
}

// Run returns what a live run highlights in the graph of the definition at a path.
func Run(live *sim.Live, path string) diagram.Run {
	m, running := live.Find(path)
	if !running {
		return diagram.Run{Trail: live.Trail(path)}
	}
	return RunOf(m, live.Trail(path))
}

// RunOf returns what a running machine highlights in its graph.
func RunOf(m runtime.Machine, trail map[editor.Item]float64) diagram.Run {
	current := editor.Item{Kind: editor.State, ID: m.Definition().State(m.State()).ID}
	run := diagram.Run{Current: current, Time: m.TimeInState(), Trail: trail}
	run.Progress, run.Playing = m.Progress()
	return run
}
