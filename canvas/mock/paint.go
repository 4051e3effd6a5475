package mock

import (
	"cmp"
	"strings"

	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/sight"
	"wbpsm/model/words"
)

const (
	defaultFontSize = 16
	lineHeight      = 1.3
	// mostLines and mostLetters keep a pasted novel from costing every frame.
	mostLines   = 200
	mostLetters = 400
)

// amber is the cross on an image that did not load.
var amber = model.Color{0.9, 0.4, 0.06, 1}

func fillOf(p *Placed) (fill model.Color, hasBody bool) { return sight.Fill(p.Part, p.Parent < 0) }

// tinted returns a paint as it shows. The fade comes after the clamp, so that an overshooting opacity fades too.
func (d *drawer) tinted(paint, tint model.Color) model.Color {
	c := paint.Times(tint)
	c[model.ChannelA] = min(c[model.ChannelA], 1) * d.opacity
	return c
}

func (d *drawer) paint(p *Placed, tint model.Color) []scene.Item {
	part, rect := p.Part, p.Box()
	fill, hasBody := fillOf(p)
	var items []scene.Item
	switch {
	case !hasBody || part.Width <= 0 || part.Height <= 0:
	case model.IsNone(part.Image):
		items = append(items, scene.Box{Rect: rect, Radius: part.CornerRadius, Fill: d.tinted(fill, tint).SRGB()})
	default:
		if loaded := d.image(part.Image); loaded != nil {
			items = append(items, scene.Picture{Rect: rect, Radius: part.CornerRadius, Image: loaded.Pixels, Tint: d.tinted(fill, tint)})
		} else {
			items = d.placeholder(rect, part.CornerRadius, tint)
		}
	}
	if part.Class != model.ClassTextBlock {
		fill = model.White
	}
	return appendText(items, part, d.tinted(fill, tint))
}

func (d *drawer) image(ref model.Reference) *model.Image {
	if d.file == nil {
		return nil
	}
	loaded, _ := model.Linked[*model.Image](d.file, ref)
	return loaded
}

// placeholder is the crossed box that stands for an image that did not load.
func (d *drawer) placeholder(rect geom.Rect, radius float64, tint model.Color) []scene.Item {
	c := rect.Grow(-0.3 * max(0, min(radius, rect.Width()/2, rect.Height()/2))).Corners()
	cross := d.tinted(amber, tint).SRGB()
	return []scene.Item{
		scene.Box{Rect: rect, Radius: radius, Fill: d.tinted(sight.Slate, tint).SRGB()},
		scene.Line{Points: []geom.Point{c[0], c[2]}, Width: 1, Color: cross},
		scene.Line{Points: []geom.Point{c[1], c[3]}, Width: 1, Color: cross},
	}
}

// appendText centres a part's lines in it.
func appendText(items []scene.Item, part *model.Part, ink model.Color) []scene.Item {
	if part.Text == "" || part.FontSize < 0 {
		return items
	}
	font := scene.Font{Size: cmp.Or(part.FontSize, defaultFontSize)}
	font.Bold = font.Size > defaultFontSize
	lines := strings.SplitN(part.Text, "\n", mostLines+1)
	lines = lines[:min(len(lines), mostLines)]
	for i, line := range lines {
		at := geom.Pt(part.Width/2, part.Height/2+(float64(i)-float64(len(lines)-1)/2)*font.Size*lineHeight)
		items = append(items, scene.Text{At: at, Align: 0.5, Text: words.Cut(strings.TrimSuffix(line, "\r"), mostLetters), Font: font, Color: ink.SRGB()})
	}
	return items
}
