// Package mock draws a widget mock in a pose, and tells which parts lie under a point.
//
// It is part of the application's interior, not of the offered API.
package mock

import (
	"math"

	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/sight"
)

// Drawing is a widget in a pose.
type Drawing struct {
	Items []scene.Item
	// Parts holds every part, hidden ones too, in the order of [model.Widget.Parts], which is from back to front.
	Parts []Placed
}

// Bounds returns the rectangle of the view around all that is painted, and whether anything is.
func (d *Drawing) Bounds() (bounds geom.Rect, found bool) {
	for _, item := range d.Items {
		group := item.(scene.Group)
		for _, inner := range group.Items {
			r := group.Matrix.Bounds(extentOf(inner))
			if math.IsNaN(r.Width() + r.Height()) {
				continue
			}
			if found {
				r = r.Union(bounds)
			}
			bounds, found = r, true
		}
	}
	return bounds, found
}

func extentOf(item scene.Item) geom.Rect {
	switch item := item.(type) {
	case scene.Box:
		return item.Rect
	case scene.Picture:
		return item.Rect
	case scene.Text:
		half := geom.Pt(item.Font.Width(item.Text), item.Font.Size*lineHeight).Mul(0.5)
		return geom.Rect{Min: item.At.Sub(half), Max: item.At.Add(half)}
	default:
		return geom.Around(item.(scene.Line).Points...)
	}
}

// Placed is a part where it is drawn.
type Placed struct {
	Part *model.Part
	// Matrix turns points of the part, counted from its corner, into points of the view.
	Matrix geom.Matrix
	// Outer does so for the part's parent: it is the space that X and Y are in.
	Outer geom.Matrix
	// Parent is an index of [Drawing.Parts], or -1 for the root.
	Parent int
	// Shown is false if the part, or one around it, is not visible.
	Shown bool
}

// Box returns the part's rectangle in its own space.
func (p *Placed) Box() geom.Rect { return geom.XYWH(0, 0, p.Part.Width, p.Part.Height) }

// Corners returns the corners of the part in the view, clockwise from its own top left.
func (p *Placed) Corners() [4]geom.Point {
	corners := p.Box().Corners()
	for i, corner := range corners {
		corners[i] = p.Matrix.Apply(corner)
	}
	return corners
}

// Bounds returns the upright rectangle of the view around the part.
func (p *Placed) Bounds() geom.Rect { return p.Matrix.Bounds(p.Box()) }

// Fit returns the matrix that centres a widget at rest on a stage, with room around it to move in.
func Fit(widget *model.Widget, stage geom.Rect, largest float64) geom.Matrix {
	if widget == nil || widget.Root == nil {
		return geom.Identity
	}
	frame := Frame(widget)
	zoom := min(largest, 0.8*stage.Width()/max(frame.Width(), 1), 0.74*stage.Height()/max(frame.Height(), 1))
	return geom.Translate(frame.Center().Mul(-1)).Then(geom.Scale(zoom, zoom)).Then(geom.Translate(stage.Center()))
}

// Frame returns the rectangle of a widget at rest, which must have a root.
// A bare canvas the size of a screen, as imported widgets have, gives way to the small thing that shows on it.
func Frame(widget *model.Widget) geom.Rect {
	const screenWidth, smallShare = 1000, 0.2
	frame := frameOf(widget.Root)
	if frame.Width() >= screenWidth && widget.Root.Class == model.ClassPanel {
		shown, paints := Draw(widget, &model.File{}, nil, geom.Identity).Bounds()
		if paints && shown.Width()*shown.Height() < smallShare*frame.Width()*frame.Height() {
			return shown.Grow(max(shown.Width(), shown.Height()) / 8)
		}
	}
	return frame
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
	return DrawFaded(widget, file, looks, view, 1)
}

// DrawFaded draws a widget at a share of its opacity, as for an onion skin.
func DrawFaded(widget *model.Widget, file *model.File, looks []model.Look, view geom.Matrix, opacity float64) *Drawing {
	d := drawer{file: file, looks: looks, opacity: opacity}
	d.Drawing = &Drawing{Items: make([]scene.Item, 0, len(looks)), Parts: make([]Placed, 0, len(looks))}
	if widget != nil && widget.Root != nil {
		d.draw(widget.Root, view, model.White, -1)
	}
	return d.Drawing
}

type drawer struct {
	*Drawing
	file    *model.File
	looks   []model.Look
	opacity float64
}

func (d *drawer) draw(part *model.Part, outer geom.Matrix, inherited model.Color, parent int) {
	index, look := len(d.Parts), &part.Look
	if index < len(d.looks) {
		look = &d.looks[index]
	}
	isRoot := parent < 0
	placed := Placed{part, sight.Local(part, look).Then(outer), outer, parent, look.Visibility && (isRoot || d.Parts[parent].Shown)}
	d.Parts = append(d.Parts, placed)
	inherited[model.ChannelA] *= look.RenderOpacity
	own := inherited.Times(look.Color)
	if placed.Shown && own[model.ChannelA] > 0 {
		if items := d.paint(&placed, own); items != nil {
			d.Items = append(d.Items, scene.Group{Matrix: placed.Matrix, Items: items, Moving: true})
		}
	}
	if sight.TintsChildren(part, isRoot) {
		inherited = own
	}
	for _, child := range part.Children {
		d.draw(child, placed.Matrix, inherited, index)
	}
}
