// Package mock draws a widget mock in a pose, and tells which parts lie under a point.
//
// It is part of the application's interior, not of the offered API.
package mock

import (
	"cmp"
	"slices"
	"strings"

	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/geom"
)

const (
	defaultFontSize = 16
	lineHeight      = 1.3
)

// unpainted is the fill of a part that should show something but names no fill.
var unpainted = model.Color{0.12, 0.14, 0.18, 1}

// Drawing is a widget in a pose.
type Drawing struct {
	Items []scene.Item
	parts []placed
}

type placed struct {
	part   *model.Part
	matrix geom.Matrix
	parent int
}

// Fit returns the matrix that centres a widget at rest on a stage, with room around it to move in.
func Fit(widget *model.Widget, stage geom.Rect, largest float64) geom.Matrix {
	if widget == nil || widget.Root == nil {
		return geom.Identity
	}
	frame := frameOf(widget.Root)
	zoom := min(largest, 0.8*stage.Width()/max(frame.Width(), 1), 0.74*stage.Height()/max(frame.Height(), 1))
	return geom.Translate(frame.Center().Mul(-1)).Then(geom.Scale(zoom, zoom)).Then(geom.Translate(stage.Center()))
}

// frameOf returns a part's rectangle in its parent or, if it has no size, that around its children.
func frameOf(part *model.Part) geom.Rect {
	frame := geom.XYWH(part.X, part.Y, part.Width, part.Height)
	if part.Width <= 0 || part.Height <= 0 {
		for _, child := range part.Children {
			frame = frame.Union(frameOf(child).Moved(geom.Pt(part.X, part.Y)))
		}
	}
	return frame
}

// Draw draws a widget, whose images are found from the file that holds it. With no looks, it is at rest.
func Draw(widget *model.Widget, file *model.File, looks []model.Look, view geom.Matrix) *Drawing {
	d := drawer{Drawing: &Drawing{}, file: file, looks: looks}
	if widget != nil && widget.Root != nil {
		d.draw(widget.Root, view, model.White, -1, true)
	}
	return d.Drawing
}

type drawer struct {
	*Drawing
	file  *model.File
	looks []model.Look
	next  int
}

func (d *drawer) draw(part *model.Part, outer geom.Matrix, inherited model.Color, parent int, shown bool) {
	look := &part.Look
	if d.next < len(d.looks) {
		look = &d.looks[d.next]
	}
	isRoot := d.next == 0
	d.next++
	m := localMatrix(part, look).Then(outer)
	inherited[model.ChannelA] *= look.RenderOpacity
	own := inherited.Times(look.Color)
	if shown = shown && look.Visibility; shown {
		d.Items = append(d.Items, scene.Group{Matrix: m, Items: d.paint(part, own, isRoot), Moving: true})
		d.parts = append(d.parts, placed{part, m, parent})
		parent = len(d.parts) - 1
	}
	if isRoot || part.Class == model.ClassPanel || part.Class == model.ClassButton {
		inherited = own
	}
	for _, child := range part.Children {
		d.draw(child, m, inherited, parent, shown)
	}
}

// localMatrix scales, shears and turns about the pivot, then moves by the translation and the part's place.
func localMatrix(part *model.Part, look *model.Look) geom.Matrix {
	pivot := geom.Pt(look.RenderPivot[0]*part.Width, look.RenderPivot[1]*part.Height)
	return geom.Translate(pivot.Mul(-1)).
		Then(geom.Scale(look.RenderScale[0], look.RenderScale[1])).
		Then(geom.Shear(look.RenderShear[0], look.RenderShear[1])).
		Then(geom.Rotate(look.RenderAngle)).
		Then(geom.Translate(pivot.Add(geom.Pt(look.RenderTranslation[0]+part.X, look.RenderTranslation[1]+part.Y))))
}

func (d *drawer) paint(part *model.Part, tint model.Color, isRoot bool) []scene.Item {
	rect := geom.XYWH(0, 0, part.Width, part.Height)
	ink := model.White
	var items []scene.Item
	switch {
	case part.Class == model.ClassTextBlock:
		ink = cmp.Or(part.Fill, ink)
	case !model.IsNone(part.Image):
		items = d.picture(part, rect, tint)
	case part.Class != model.ClassPanel || part.Fill != model.Color{} || isRoot && len(part.Children) == 0:
		items = append(items, scene.Box{Rect: rect, Radius: part.CornerRadius, Fill: tint.Times(cmp.Or(part.Fill, unpainted)).SRGB()})
	}
	if part.Text == "" {
		return items
	}
	font := scene.Font{Size: cmp.Or(part.FontSize, defaultFontSize)}
	font.Bold = font.Size > defaultFontSize
	lines := strings.Split(part.Text, "\n")
	for i, line := range lines {
		at := rect.Center().Add(geom.Pt(0, (float64(i)-float64(len(lines)-1)/2)*font.Size*lineHeight))
		items = append(items, scene.Text{At: at, Align: 0.5, Text: line, Font: font, Color: tint.Times(ink).SRGB()})
	}
	return items
}

// picture draws a part's image or, if that did not load, a crossed box.
func (d *drawer) picture(part *model.Part, rect geom.Rect, tint model.Color) []scene.Item {
	if loaded, _ := model.Linked[*model.Image](d.file, part.Image); loaded != nil {
		return []scene.Item{scene.Picture{Rect: rect, Image: loaded.Pixels, Tint: tint.Times(cmp.Or(part.Fill, model.White)).SRGB()}}
	}
	c, cross := rect.Corners(), tint.Times(model.Color{0.9, 0.4, 0.06, 1}).SRGB()
	return []scene.Item{
		scene.Box{Rect: rect, Radius: part.CornerRadius, Fill: tint.Times(unpainted).SRGB()},
		scene.Line{Points: []geom.Point{c[0], c[2]}, Width: 1, Color: cross},
		scene.Line{Points: []geom.Point{c[1], c[3]}, Width: 1, Color: cross},
	}
}

// PartsAt returns the frontmost visible part under a point, and each part around it, out to the root.
// Text, and a panel with no fill, do not hide what is behind them: a label counts along with its button.
func (d *Drawing) PartsAt(point geom.Point) []model.PartName {
	var names []model.PartName
	for i, p := range slices.Backward(d.parts) {
		inverse, ok := p.matrix.Invert()
		if !ok || !geom.XYWH(0, 0, p.part.Width, p.part.Height).Contains(inverse.Apply(point)) {
			continue
		}
		for at := i; at >= 0; at = d.parts[at].parent {
			if name := d.parts[at].part.Name; !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		if p.part.Class != model.ClassTextBlock && (p.part.Class != model.ClassPanel || p.part.Fill != model.Color{}) {
			break
		}
	}
	return names
}
