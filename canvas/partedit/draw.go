package partedit

import (
	"fmt"
	"image/color"
	"math"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/canvas/widgetview"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/runtime/widget"
)

// The marks on the stage are the same in both themes.
var (
	accent, muted = palette.Dark.Tone(palette.Accent), palette.Dark.Tone(palette.Muted)
	green, amber  = palette.Dark.Tone(palette.Green), palette.Dark.Tone(palette.Amber)
	red, white    = palette.Dark.Tone(palette.Red), color.NRGBA{0xFF, 0xFF, 0xFF, 0xFF}
	smallFont     = scene.Font{Size: 11}
)

// Draw draws the stage.
func (e *Editor) Draw(colors *palette.Palette) *scene.Scene {
	selected := e.Selected()
	_, only := e.soleSelection()
	e.renderer.Screen = e.Screen
	drawing := e.renderer.Draw(e.Tree(), e.looksWithout(e.IsHidden), e.View())
	layout, result, ink := drawing.Layout, widgetview.Backdrop(e.Size, colors), colors.BackdropInk()
	result.Incremental = e.Animation != nil
	root := &layout.Parts[0]
	if !root.HasBackground && e.Animation != nil {
		result.Add(scene.Box{Rect: layout.View.Bounds(e.atRest().Parts[0].Bounds()), Stroke: palette.Fade(ink, 0.4), StrokeWidth: 1})
	}
	if e.Animation != nil {
		result.Add(e.renderer.WithOnionSkins(e.Animation.OnionSkins)...)
	} else {
		result.Add(drawing.Items...)
		e.outlinePanels(result, layout, ink)
	}
	if index, ok := e.indexes[e.hovered]; ok && (index > 0 || e.Animation != nil) {
		result.Add(widgetview.Outline(&layout.Parts[index], 1, palette.Fade(accent, 0.8)))
	}
	for _, path := range selected {
		// The dark line underneath keeps the outline visible on a part of the same colour.
		part := &layout.Parts[e.Index(path)]
		result.Add(widgetview.Outline(part, 3.5, palette.Fade(colors.Stage, 0.6)), widgetview.Outline(part, 1.5, accent))
	}
	status := fmt.Sprintf("%.0f%%", 100*layout.View.XX)
	if e.Animation != nil {
		e.drawAnimation(result, layout)
	} else if only != nil {
		if e.Locked == nil {
			e.drawHandles(result, layout, only)
		}
		r := rectOf(layout, e.Index(selected[0]))
		status = fmt.Sprintf("%.5g × %.5g at %.5g, %.5g · %s", only.Size.X, only.Size.Y, r.Min.X, r.Min.Y, status)
	}
	e.drawDrag(result, layout)
	width := smallFont.Width(status) + 12
	result.Add(scene.Box{Rect: geom.XYWH(e.Size.X-width-4, e.Size.Y-21, width, 18), Radius: 4, Fill: palette.Fade(colors.Stage, 0.85)})
	result.Add(scene.Text{At: e.Size.Sub(geom.Pt(10, 12)), Align: 1, Text: status, Font: smallFont, Color: muted})
	switch {
	case e.tree.Err != nil:
		result.Add(chip(geom.Pt(8, 8), e.tree.Err.Error(), red)...)
	case e.Animation != nil:
		result.Add(chip(geom.Pt(8, 8), e.Animation.Caption, e.animationTone())...)
	case len(layout.Parts) == 1 && root.Part.Class.IsCanvas():
		const hint = "Drag parts here from the palette, or drop an image file."
		result.Add(scene.Text{At: e.Size.Mul(0.5), Align: 0.5, Text: hint, Font: scene.Font{Size: 12}, Color: ink})
	default:
		result.Add(chip(geom.Pt(8, 8), "Rest pose", muted)...)
	}
	return result
}

func chip(corner geom.Point, text string, tone color.NRGBA) []scene.Item {
	font := scene.Font{Size: 11, Bold: true}
	r := geom.XYWH(corner.X, corner.Y, font.Width(text)+18, 19)
	return []scene.Item{
		scene.Box{Rect: r, Radius: 10, Fill: palette.Mix(palette.Dark.Stage, tone, 0.3)},
		scene.Text{At: r.Center(), Align: 0.5, Text: text, Font: font, Color: palette.Mix(tone, palette.Dark.Tone(palette.Text), 0.6)},
	}
}

// outlinePanels shows the widget's own panels, which paint nothing and could not be found otherwise, and the safe area.
func (e *Editor) outlinePanels(result *scene.Scene, layout *widget.Layout, ink color.NRGBA) {
	for i := range layout.Parts {
		part := &layout.Parts[i]
		if class := part.Part.Class; e.paths[i] != "" && part.Visible && (!class.Info().Painted || class == model.ClassBackgroundBlur) {
			outline := widgetview.Outline(part, 1, palette.Fade(ink, 0.35))
			outline.Dash = 3
			result.Add(outline)
			isEmpty := i > 0 && (i+1 == len(layout.Parts) || layout.Parts[i+1].Parent != i)
			if note := emptyNote(part.Part); isEmpty && smallFont.Width(note) < part.Bounds().Width() {
				result.Add(scene.Text{At: part.Bounds().Center(), Align: 0.5, Text: note, Font: smallFont, Color: ink})
			}
		}
	}
	if root, safe := &layout.Parts[0], e.Screen.SafeArea; safe != (model.Margin{}) && layout.FillsScreen() {
		c := root.Matrix.Corners(geom.Rect{Min: geom.Pt(safe[0], safe[1]), Max: root.Size.Sub(geom.Pt(safe[2], safe[3]))})
		result.Add(scene.Line{Points: append(c[:], c[0]), Width: 1, Dash: 5, Color: palette.Fade(amber, 0.7)},
			scene.Text{At: c[0].Add(geom.Pt(6, 11)), Text: "Safe area", Font: smallFont, Color: amber})
	}
}

// emptyNote returns what the stage writes on a panel that shows nothing.
func emptyNote(part *model.Part) string {
	if (part.Class == model.ClassUserWidget || part.Class.IsList()) && model.IsNone(part.WidgetClass) && model.IsNone(part.Definition) {
		return "Choose its widget"
	}
	return model.Spell(part.Name)
}

func (e *Editor) drawHandles(result *scene.Scene, layout *widget.Layout, part *widget.Placed) {
	if part.Parent >= 0 && layout.Parts[part.Parent].Part.Class.IsCanvas() {
		result.Add(anchorMarks(&layout.Parts[part.Parent], part.Part.SlotOrDefault())...)
	}
	for _, guide := range e.sliceGuides(part) {
		result.Add(scene.Line{Points: guide[:], Width: 1, Dash: 4, Color: green})
	}
	e.drawSizeHandles(result, part)
}

func (e *Editor) drawSizeHandles(result *scene.Scene, part *widget.Placed) {
	for _, fraction := range e.handlesOf(part) {
		handle := geom.BoundingBox(handlePoint(part, fraction)).Grow(3.5)
		result.Add(scene.Box{Rect: handle, Radius: 1, Fill: white, Stroke: accent, StrokeWidth: 1})
	}
}

// anchorMarks returns a triangle at each corner of a slot's anchors. Where the anchors coincide, they look like UMG's anchor medallion.
func anchorMarks(canvas *widget.Placed, slot *model.Slot) (marks []scene.Item) {
	const long, short = 10, 4
	anchors := geom.Rect{Min: geom.Pt(slot.AnchorMin[0], slot.AnchorMin[1]), Max: geom.Pt(slot.AnchorMax[0], slot.AnchorMax[1])}
	for i, corner := range anchors.Corners() {
		at, out := pointOn(canvas, corner), [...]geom.Point{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}}[i]
		petal := []geom.Point{at, at.Add(geom.Pt(out.X*long, out.Y*short)), at.Add(geom.Pt(out.X*short, out.Y*long))}
		marks = append(marks, scene.Polygon{Points: petal, Fill: amber})
	}
	return marks
}

func (e *Editor) drawDrag(result *scene.Scene, layout *widget.Layout) {
	for _, guide := range e.guides {
		result.Add(scene.Line{Points: guide[:], Width: 1, Color: red})
	}
	if e.band != nil {
		result.Add(scene.Box{Rect: *e.band, Fill: palette.Fade(accent, 0.15), Stroke: accent, StrokeWidth: 1})
	}
	if e.drop == nil {
		return
	}
	parent := &layout.Parts[e.Index(e.drop.Parent)]
	result.Add(widgetview.Outline(parent, 1.5, green))
	if e.drop.line != nil {
		// The line is longer than the part beside it, and has a dark edge, so that it shows on any art.
		from, to := e.drop.line[0], e.drop.line[1]
		beyond := to.Sub(from).Unit().Mul(8)
		line := []geom.Point{from.Sub(beyond), to.Add(beyond)}
		result.Add(scene.Line{Points: line, Width: 7, Color: palette.Dark.Stage}, scene.Line{Points: line, Width: 3, Color: green})
	}
	corner := e.drop.at.Add(geom.Pt(14, 14))
	result.Add(chip(geom.Pt(math.Round(corner.X), math.Round(corner.Y)), "Into "+model.Spell(parent.Part.Name), green)...)
}
