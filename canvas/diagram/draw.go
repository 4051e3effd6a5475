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
	"wbpsm/model/xslices"
)

// Overlay is what a view shows on top of the definition.
type Overlay struct {
	Selection editor.Selection
	Hover     Hit
	// Flags holds the most severe problem of each state and transition that has one.
	Flags map[editor.Item]Chip
	// Matches, if not nil, holds the results of a search. Everything else is dimmed.
	Matches map[editor.Item]bool
	// Highlighted is the state that the user jumped to from its clip.
	Highlighted editor.Item
	Run         Run
	HideNotes   bool
	// Marquee is the selection rectangle being dragged, and Draft holds the two ends of the wire being dragged.
	Marquee *geom.Rect
	Draft   *[2]geom.Point
	// OffersAnyState draws the Any state pill even if it has no wires, so that the start of a wire can be dropped on it.
	OffersAnyState bool
}

// Run is what a running machine shows in its graph.
type Run struct {
	// Current is the current state, or the zero item.
	Current  editor.Item
	Time     time.Duration
	Progress float64
	Playing  bool
	// Trail holds the recently used states and transitions, each with a weight that fades from 1 to 0.
	Trail map[editor.Item]float64
	// Heat, if not nil, holds the time spent in each state, scaled so that the largest is 1.
	Heat map[editor.Item]float64
}

// Each kind of detail is left out below its zoom.
const (
	detailZoom   = 0.55 // subtitles, chips and labels
	noteTextZoom = 0.3  // the text of notes and comments
	nameZoom     = 0.2  // names, and detours around nodes
	arrowZoom    = 0.12 // arrowheads
)

const dimmedOpacity = 0.22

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
	// handles are the ends of the selected wire, which are drawn over the nodes.
	handles []geom.Point
	badges  []badge
	labels  []pendingLabel
	// covered holds the rectangles that labels must avoid.
	covered      []geom.Rect
	conduitNames []geom.Rect
	// focusNode is the node whose wires are emphasised, or -1.
	focusNode int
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
		zoom: camera.Zoom, view: camera.Visible().Grow(viewMargin), selected: xslices.Set(overlay.Selection),
	}
	dr.scene.Items = make([]scene.Item, 0, d.lastItemCount+d.lastItemCount/8)
	spacing := 2.0 * GridStep
	for spacing*camera.Zoom < 16 {
		spacing *= 2
	}
	dr.scene.Add(scene.Dots{Spacing: spacing, Color: colors.Grid})
	dr.drawGroups()
	if !overlay.HideNotes {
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
			dr.drawNode(i)
		}
	}
	if len(d.Corners) > 0 {
		dr.drawPill(d.nodes[d.entry()], "Entry", "Entry", palette.Green, overlay.Hover.Zone == EntryPill)
	}
	if d.ShowsAnyState() || overlay.OffersAnyState {
		dr.drawPill(d.nodes[d.anyState()], "Any state", "Any", palette.Purple, overlay.Hover.Zone == AnyStatePill)
	}
	dr.drawSelectedAttributes()
	d.shownTexts = append(dr.drawLabels(), dr.conduitNames...)
	dr.drawGesture()
	d.lastItemCount = len(dr.scene.Items)
	return dr.scene
}

// GridStep is the spacing of the grid that items snap to.
const GridStep = 10

// atLeastPixels returns a width in graph units, enlarged if necessary to cover a number of screen pixels.
func (d *drawing) atLeastPixels(width, pixels float64) float64 { return max(width, pixels/d.zoom) }

func (d *drawing) opacity(item editor.Item) float64 {
	if d.Matches != nil && !d.Matches[item] {
		return dimmedOpacity
	}
	return 1
}

func (d *drawing) tone(tone palette.Tone, opacity float64) color.NRGBA {
	return palette.Fade(d.colors.Tone(tone), opacity)
}

// onCanvas returns the opaque colour that results from painting a colour on the canvas with an opacity.
func (d *drawing) onCanvas(c color.NRGBA, opacity float64) color.NRGBA {
	return palette.Mix(d.colors.Canvas, c, opacity)
}

// addText draws one line of text. align is 0 for left, 0.5 for centred and 1 for right.
func (d *drawing) addText(at geom.Point, align float64, text string, font scene.Font, c color.NRGBA) {
	d.scene.Add(scene.Text{At: at, Align: align, Text: text, Font: font, Color: c})
}

// drawCapsule draws a rectangle with round ends, outlined in a colour and filled with a fainter version of it.
func (d *drawing) drawCapsule(r geom.Rect, c color.NRGBA, fillOpacity, strokeWidth float64) {
	d.scene.Add(scene.Box{Rect: r, Radius: r.Height() / 2, Fill: d.onCanvas(c, fillOpacity), Stroke: c, StrokeWidth: strokeWidth})
}

// OpaqueColor returns a colour from the file without its alpha, or a fallback if the colour is unset.
func OpaqueColor(c model.Color, fallback color.NRGBA) color.NRGBA {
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
		tint := d.onCanvas(OpaqueColor(group.Color, d.colors.Tone(palette.Accent)), d.opacity(item))
		d.drawBox(item, scene.Box{
			Rect: r, Radius: 10, Fill: d.onCanvas(tint, 0.07), Stroke: palette.Fade(tint, 0.35), StrokeWidth: d.atLeastPixels(1, 1),
		})
		font := scene.Font{Size: min(d.atLeastPixels(13, 10), 26), Bold: true}
		title, textColor := cmp.Or(group.Title, "Group"), palette.Mix(tint, d.colors.Tone(palette.Text), 0.2*d.opacity(item))
		d.addText(r.Min.Add(geom.Pt(14, titleHeight/2+1)), 0, font.Fit(title, r.Width()-28), font, textColor)
	}
}

func (d *drawing) drawNotes() {
	for i, r := range d.Notes {
		if !r.Overlaps(d.view) {
			continue
		}
		note, item := &d.Definition.Layout.Notes[i], editor.Item{Kind: editor.Note, ID: model.ID(i)}
		background, textColor := d.noteColors(OpaqueColor(note.Color, d.colors.Paper), d.opacity(item))
		d.drawBox(item, scene.Box{Rect: r, Radius: 6, Fill: background})
		if d.zoom < noteTextZoom {
			continue
		}
		const lineHeight = 18
		font := scene.Font{Size: 12}
		for row, line := range font.Wrap(note.Text, r.Width()-26, int(min(r.Height()-12, 4000)/lineHeight)) {
			d.addText(r.Min.Add(geom.Pt(12, 17+float64(row)*lineHeight)), 0, line, font, textColor)
		}
	}
}

func (d *drawing) noteColors(tint color.NRGBA, opacity float64) (background, textColor color.NRGBA) {
	return d.onCanvas(tint, 0.27*opacity), palette.Fade(palette.Mix(tint, d.colors.Tone(palette.Text), 0.75), opacity)
}

// drawBox draws a group box or a note, with its grip when it is selected or under the pointer.
func (d *drawing) drawBox(item editor.Item, box scene.Box) {
	if d.selected[item] {
		box.Stroke, box.StrokeWidth = d.colors.Tone(palette.Accent), d.atLeastPixels(1.5, 1.5)
	}
	d.scene.Add(box)
	if d.selected[item] || d.Hover.Item == item {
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
	if d.Marquee != nil {
		d.scene.Add(scene.Box{Rect: *d.Marquee, Fill: palette.Fade(accent, 0.1), Stroke: accent, StrokeWidth: 1 / d.zoom})
	}
	if d.Draft != nil {
		from, to := d.Draft[0], d.Draft[1]
		heading := to.Sub(from).Unit()
		base := to.Sub(heading.Mul(arrowLength - 1))
		d.scene.Add(scene.Line{Points: []geom.Point{from, base}, Width: d.atLeastPixels(2, 1.5), Color: accent})
		d.drawArrow(to, heading, 1, accent)
	}
}
