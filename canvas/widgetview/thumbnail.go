package widgetview

import (
	"image"
	"image/color"
	"slices"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/geom"
)

// Thumbnail is a widget in a pose, on a checkered stage of its own, so that what is transparent does not look black.
type Thumbnail struct {
	// Of is the definition or group whose widget is drawn.
	Of    *model.File
	Looks []model.Look
	// CloseUp, if set, is the rectangle of the widget to show instead of all of it.
	CloseUp geom.Rect
	// Outlined, if set, is a part to outline where it stood in an Earlier pose.
	Outlined *model.Part
	Earlier  []model.Look
	// Caption stands at the top left, and Remark at the bottom right. They and the edge of the picture are in the Tone.
	Caption, Remark string
	Tone            palette.Tone
}

// CloseUp returns the rectangle of a widget that holds some parts in all of some poses. It returns the zero rectangle if there are no
// such parts, or if they reach so far that the whole widget is the closer view.
func CloseUp(tree *model.PartTree, parts []*model.Part, poses ...[]model.Look) (around geom.Rect) {
	if len(tree.Parts) == 0 {
		return around
	}
	var renderer Renderer
	for _, pose := range poses {
		for _, placed := range renderer.place(tree, pose, geom.Identity).Parts {
			if !placed.Visible || !slices.Contains(parts, placed.Part) {
				continue
			}
			if around == (geom.Rect{}) {
				around = placed.Bounds()
			}
			around = around.Union(placed.Bounds())
		}
	}
	whole := Frame(tree)
	if !around.Overlaps(whole) || around.Width() >= whole.Width() && around.Height() >= whole.Height() {
		return geom.Rect{}
	}
	return around
}

// View returns the matrix from the widget's space to a picture of a size. The widget must have a root.
func (p *Thumbnail) View(size geom.Point) geom.Matrix {
	const largest, largestCloseUp = 1.5, 2
	stage, frame := geom.Rect{Max: size}, Frame(p.Of.PartTree())
	whole := FitFrame(frame, stage, largest)
	if max(frame.Width(), frame.Height()) >= MinScreenSide {
		whole = fitFrame(frame, size, stage.Center(), largest) // a screen needs no room to move in
	}
	if closer := FitFrame(p.CloseUp, stage, largestCloseUp); p.CloseUp != (geom.Rect{}) && closer.XX > whole.XX {
		return closer
	}
	return whole
}

// Scene draws the picture at a size, over a pane.
func (p *Thumbnail) Scene(size geom.Point, colors *palette.Palette) *scene.Scene {
	const margin, square = 7, 8
	small := scene.Font{Size: 10.5}
	shade := func(amount float64) color.NRGBA {
		return palette.Mix(colors.BackdropColor(), colors.BackdropInk(), amount)
	}
	s := &scene.Scene{Background: shade(0.12), Items: alternateSquares(geom.Rect{Max: size}, square, shade(0.21))}
	// The labels are on dark boxes in both themes.
	ink := palette.Dark.Tone(p.Tone)
	label := func(text string, at geom.Point, align float64, ink color.NRGBA) {
		if text = small.Fit(text, size.X-2*margin); text != "" {
			width := small.Width(text)
			s.Add(scene.Box{Rect: geom.XYWH(at.X-align*width-3, at.Y-7, width+6, 14), Radius: 4, Fill: palette.Fade(colors.Stage, 0.85)},
				scene.Text{At: at, Align: align, Text: text, Font: small, Color: ink})
		}
	}
	if p.Of != nil && len(p.Of.PartTree().Parts) > 0 {
		tree, view := p.Of.PartTree(), p.View(size)
		items := Draw(tree, p.Looks, view).Items
		if s.Add(items...); p.Outlined != nil {
			for _, part := range Draw(tree, p.Earlier, view).Parts {
				if part.Part == p.Outlined {
					outline := Outline(&part, 1, palette.Fade(ink, 0.8))
					outline.Dash = 3
					s.Add(outline)
				}
			}
		}
		label(describeBlank(items, size), size.Mul(0.5), 0.5, palette.Dark.Tone(palette.Text))
	}
	label(p.Caption, geom.Pt(margin, 11), 0, ink)
	label(p.Remark, geom.Pt(size.X-margin, size.Y-11), 1, ink)
	ring := scene.Box{Rect: geom.Rect{Max: size}, Stroke: colors.Tone(p.Tone), StrokeWidth: 1.5}
	if p.Tone == palette.Muted {
		ring.Stroke, ring.StrokeWidth = palette.Fade(ring.Stroke, 0.6), 1 // without an edge, dark pictures run together
	}
	s.Add(ring)
	return s
}

// describeBlank returns a few words for a picture in which the eye would find nothing, and otherwise "".
func describeBlank(items []scene.Item, size geom.Point) string {
	const (
		// The picture is judged at this width, which keeps it cheap while it plays.
		width = 96
		// An alpha below faint cannot be seen, and nor can a channel below dark be told from black.
		faint, dark = 8, 28
	)
	if size.X < 1 || size.Y < 1 {
		return ""
	}
	scale := width / size.X
	pixels := image.NewRGBA(image.Rect(0, 0, width, 1+int(size.Y*scale)))
	new(scene.Painter).Paint(pixels, &scene.Scene{Items: items, Transparent: true}, geom.Scale(scale, scale))
	shown := 0
	for pixel := range slices.Chunk(pixels.Pix, 4) {
		if slices.Max(pixel[:3]) >= dark {
			return ""
		}
		if pixel[3] >= faint {
			shown++
		}
	}
	switch {
	case shown == 0:
		return "Nothing shows"
	case 2*shown > len(pixels.Pix)/4:
		return "All dark"
	}
	return ""
}
