package diagram

import (
	"cmp"
	"image/color"
	"time"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
)

// Overlay is what a view shows on top of the definition.
type Overlay struct {
	Selection editor.Selection
	Hover     Hit
	// Flags holds the gravest problem of each state and transition that has one.
	Flags map[editor.Item]Chip
	// Matches, if not nil, holds what a search has found; the rest is dimmed.
	Matches map[editor.Item]bool
	// Bridged is the state that the user came to from its clip.
	Bridged editor.Item
	Run     Run
	// Bare leaves out notes and comments.
	Bare bool
	// Band is a rubber band, and Draft the two ends of a transition that is being drawn.
	Band  *geom.Rect
	Draft *[2]geom.Point
}

// Run is what a running machine shows in its graph.
type Run struct {
	// Current is the current state, or no item.
	Current  editor.Item
	Time     time.Duration
	Progress float64
	Playing  bool
	// Trail holds the states and transitions just used, each from 1 fading to 0.
	Trail map[editor.Item]float64
	// Heat, if not nil, holds each state's share of the time, with the hottest at 1.
	Heat map[editor.Item]float64
}

// The zooms beneath which detail is left out.
const (
	detailZoom = 0.55 // the second line and the chips
	wordsZoom  = 0.3  // the words of notes and comments
	titleZoom  = 0.2  // names, and the way of wires around cards
	arrowZoom  = 0.12
)

const dimmed = 0.22

// viewMargin is how far beyond the view things are drawn.
const viewMargin = 60

type drawing struct {
	*Diagram
	Overlay
	scene    *scene.Scene
	colors   *palette.Palette
	zoom     float64
	view     geom.Rect
	selected map[editor.Item]bool
	// handles are the ends of the selected wire, which are drawn over the cards.
	handles []geom.Point
	badges  []badge
	labels  []labelled
	// covered holds what labels must keep clear of.
	covered []geom.Rect
	// subject is the node whose wires stand out, or -1.
	subject int
}

// View returns what a camera sees, with the minimap, in the view's units.
func (d *Diagram) View(camera Camera, colors *palette.Palette, overlay Overlay) *scene.Scene {
	s := d.Draw(camera, colors, overlay)
	s.Items = []scene.Item{scene.Group{Matrix: camera.Matrix(), Items: s.Items}}
	if minimap, ok := d.Minimap(camera); ok {
		s.Add(d.drawMinimap(minimap, camera, colors, overlay)...)
	}
	return s
}

// Draw returns the part of the diagram that a camera sees, in the graph's own units.
func (d *Diagram) Draw(camera Camera, colors *palette.Palette, overlay Overlay) *scene.Scene {
	dr := drawing{
		Diagram: d, Overlay: overlay, scene: &scene.Scene{Background: colors.Canvas}, colors: colors,
		zoom: camera.Zoom, view: camera.Visible().Grow(viewMargin), selected: make(map[editor.Item]bool, len(overlay.Selection)),
	}
	dr.scene.Items = make([]scene.Item, 0, d.drawn+d.drawn/8)
	for _, item := range overlay.Selection {
		dr.selected[item] = true
	}
	spacing := 2.0 * GridStep
	for spacing*camera.Zoom < 16 {
		spacing *= 2
	}
	dr.scene.Add(scene.Dots{Spacing: spacing, Color: colors.Grid})
	dr.drawGroups()
	if !overlay.Bare {
		dr.drawNotes()
		dr.drawComments()
	}
	dr.drawWires()
	for i := range d.Corners {
		switch {
		case !d.nodes[i].Overlaps(dr.view):
		case d.isConduit(i):
			dr.drawConduit(i)
		default:
			dr.drawCard(i)
		}
	}
	if len(d.Corners) > 0 {
		dr.drawPills()
	}
	dr.drawSelectedFacts()
	dr.drawLabels()
	dr.drawGesture()
	d.drawn = len(dr.scene.Items)
	return dr.scene
}

// GridStep is the distance that things snap to.
const GridStep = 10

// hairline returns a width that is at least so many pixels of the screen.
func (d *drawing) hairline(width, pixels float64) float64 { return max(width, pixels/d.zoom) }

func (d *drawing) strength(item editor.Item) float64 {
	if d.Matches != nil && !d.Matches[item] {
		return dimmed
	}
	return 1
}

func (d *drawing) tone(tone palette.Tone, strength float64) color.NRGBA {
	return palette.Fade(d.colors.Tone(tone), strength)
}

// OwnColor returns a colour from the file without its alpha, or a fallback if it is unset.
func OwnColor(c model.Color, fallback color.NRGBA) color.NRGBA {
	if c == (model.Color{}) {
		return fallback
	}
	c[model.ChannelA] = 1
	return c.SRGB()
}

func (d *drawing) drawGroups() {
	for i, r := range d.Groups {
		if !r.Overlaps(d.view) {
			continue
		}
		group, item := &d.Definition.Layout.Groups[i], editor.Item{Kind: editor.GroupBox, ID: model.ID(i)}
		tint := palette.Mix(d.colors.Canvas, OwnColor(group.Color, d.colors.Tone(palette.Accent)), d.strength(item))
		d.drawBox(item, scene.Box{
			Rect: r, Radius: 10, Fill: palette.Mix(d.colors.Canvas, tint, 0.07), Stroke: palette.Fade(tint, 0.35), StrokeWidth: d.hairline(1, 1),
		})
		font := scene.Font{Size: min(d.hairline(13, 10), 26), Bold: true}
		d.scene.Add(scene.Text{
			At: r.Min.Add(geom.Pt(14, titleHeight/2+1)), Text: font.Fit(cmp.Or(group.Title, "Group"), r.Width()-28), Font: font,
			Color: palette.Mix(tint, d.colors.Tone(palette.Text), 0.2*d.strength(item)),
		})
	}
}

func (d *drawing) drawNotes() {
	for i, r := range d.Notes {
		if !r.Overlaps(d.view) {
			continue
		}
		note, item := &d.Definition.Layout.Notes[i], editor.Item{Kind: editor.Note, ID: model.ID(i)}
		paper, ink := d.paper(OwnColor(note.Color, d.colors.Paper), d.strength(item))
		if d.drawBox(item, scene.Box{Rect: r, Radius: 6, Fill: paper}); d.zoom < wordsZoom {
			continue
		}
		const lineHeight = 18
		font := scene.Font{Size: 12}
		for row, line := range font.Wrap(note.Text, r.Width()-26, int(min(r.Height()-12, 4000)/lineHeight)) {
			d.scene.Add(scene.Text{At: r.Min.Add(geom.Pt(12, 17+float64(row)*lineHeight)), Text: line, Font: font, Color: ink})
		}
	}
}

// paper returns the colours of a note or a comment in a tint.
func (d *drawing) paper(tint color.NRGBA, strength float64) (paper, ink color.NRGBA) {
	return palette.Mix(d.colors.Canvas, tint, 0.27*strength), palette.Fade(palette.Mix(tint, d.colors.Tone(palette.Text), 0.75), strength)
}

// drawBox draws a group box or a note, with its grip when it is selected or under the pointer.
func (d *drawing) drawBox(item editor.Item, box scene.Box) {
	if d.selected[item] {
		box.Stroke, box.StrokeWidth = d.colors.Tone(palette.Accent), d.hairline(1.5, 1.5)
	}
	if d.scene.Add(box); d.selected[item] || d.Hover.Item == item {
		d.drawGrip(box.Rect.Max.Sub(geom.Pt(4, 4)), geom.Pt(-1, -1))
	}
}

// drawGrip draws two strokes across a corner.
func (d *drawing) drawGrip(corner, inward geom.Point) {
	for _, size := range [2]float64{6, 11} {
		ends := []geom.Point{corner.Add(geom.Pt(inward.X*size, 0)), corner.Add(geom.Pt(0, inward.Y*size))}
		d.scene.Add(scene.Line{Points: ends, Width: 1.2, Color: d.colors.Tone(palette.Muted)})
	}
}

func (d *drawing) drawGesture() {
	accent := d.colors.Tone(palette.Accent)
	for _, at := range d.handles {
		d.drawHandle(at)
	}
	if d.Band != nil {
		d.scene.Add(scene.Box{Rect: *d.Band, Fill: palette.Fade(accent, 0.1), Stroke: accent, StrokeWidth: 1 / d.zoom})
	}
	if d.Draft != nil {
		from, to := d.Draft[0], d.Draft[1]
		heading := to.Sub(from).Unit()
		d.scene.Add(scene.Line{Points: []geom.Point{from, to.Sub(heading.Mul(arrowLength - 1))}, Width: d.hairline(2, 1.5), Color: accent})
		d.drawArrow(to, heading, 1, accent)
	}
}
