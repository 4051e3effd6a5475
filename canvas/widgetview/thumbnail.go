package widgetview

import (
	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/geom"
)

// Thumbnail is a widget in a pose, on a stage of its own.
type Thumbnail struct {
	// Of is the definition or group whose widget is drawn.
	Of    *model.File
	Looks []model.Look
	// Outlined, if set, is a part to outline where it stood in an Earlier pose.
	Outlined *model.Part
	Earlier  []model.Look
	// Caption stands at the top left, and Remark at the bottom right. Both are in the Tone, and any but Muted rings the picture.
	Caption, Remark string
	Tone            palette.Tone
}

// Scene draws the picture at a size, over a pane.
func (p *Thumbnail) Scene(size geom.Point, colors *palette.Palette) *scene.Scene {
	const radius, margin = 6, 7
	small := scene.Font{Size: 10.5}
	frame, s := geom.Rect{Max: size}, &scene.Scene{Background: colors.Pane}
	s.Add(BackdropIn(frame, radius, colors)...)
	// The stage is dark in both themes.
	ink := palette.Dark.Tone(p.Tone)
	if tree := p.Of.PartTree(); len(tree.Parts) > 0 {
		view := Fit(tree, frame, 1.5)
		if s.Add(Draw(tree, p.Looks, view).Items...); p.Outlined != nil {
			for _, part := range Draw(tree, p.Earlier, view).Parts {
				if part.Part == p.Outlined {
					outline := Outline(&part, 1, palette.Fade(ink, 0.8))
					outline.Dash = 3
					s.Add(outline)
				}
			}
		}
	}
	label := func(text string, at geom.Point, align float64) {
		if text = small.Fit(text, size.X-2*margin); text != "" {
			width := small.Width(text)
			s.Add(scene.Box{Rect: geom.XYWH(at.X-align*width-3, at.Y-7, width+6, 14), Radius: 4, Fill: palette.Fade(colors.Stage, 0.85)},
				scene.Text{At: at, Align: align, Text: text, Font: small, Color: ink})
		}
	}
	label(p.Caption, geom.Pt(margin, 10), 0)
	label(p.Remark, geom.Pt(size.X-margin, size.Y-10), 1)
	if p.Tone != palette.Muted {
		s.Add(scene.Box{Rect: frame, Radius: radius, Stroke: colors.Tone(p.Tone), StrokeWidth: 1.5})
	}
	return s
}
