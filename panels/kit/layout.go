// Package kit holds the small widgets and layouts that every panel is made of, on one spacing scale.
//
// It is internal to the application, and not part of the public API.
package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"wbpsm/model/xslices"
)

// The spacing scale, and the height of a control.
const (
	Tight  = 3
	Gap    = 6
	Inset  = 12
	Height = 26
)

// Line puts objects side by side, centred vertically. Objects wrapped in [Grow] share the remaining width.
func Line(objects ...fyne.CanvasObject) *fyne.Container { return LineWith(Gap, objects...) }

// LineWith is [Line] with a chosen gap.
func LineWith(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(boxLayout{gap: gap}, objects...)
}

// Column puts objects one below the other at full width. Objects wrapped in [Grow] share the remaining height.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(boxLayout{gap: gap, vertical: true}, objects...)
}

// Grow stacks objects and gives them the remaining space in a line or a column, even if that is below their minimum size.
func Grow(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(growLayout{layout.NewStackLayout()}, objects...)
}

// baseLayout lets a struct embed a [fyne.Layout]. Embedded directly, the field named Layout would hide the method.
type baseLayout = fyne.Layout

type growLayout struct{ baseLayout }

func grows(object fyne.CanvasObject) bool {
	c, ok := object.(*fyne.Container)
	if ok {
		_, ok = c.Layout.(growLayout)
	}
	return ok
}

// Pad adds padding around an object.
func Pad(horizontal, vertical float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(vertical, vertical, horizontal, horizontal), object)
}

// Sized overrides an object's minimum width and height. A value of 0 keeps the object's own.
func Sized(width, height float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(sizedLayout{layout.NewStackLayout(), fyne.NewSize(width, height)}, object)
}

type sizedLayout struct {
	baseLayout
	size fyne.Size
}

func (s sizedLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	size := s.baseLayout.MinSize(objects)
	if s.size.Width > 0 {
		size.Width = s.size.Width
	}
	if s.size.Height > 0 {
		size.Height = s.size.Height
	}
	return size
}

// ShowIf shows or hides an object. It reports whether the visibility changed.
func ShowIf(object fyne.CanvasObject, visible bool) bool {
	if object.Visible() == visible {
		return false
	}
	if visible {
		object.Show()
	} else {
		object.Hide()
	}
	return true
}

// Relayout lays out containers again without the cost of refreshing their contents. Pass the outermost first.
func Relayout(containers ...*fyne.Container) {
	for _, c := range containers {
		c.Layout.Layout(c.Objects, c.Size())
		if canvas := CanvasOf(c); canvas != nil {
			canvas.Refresh(c)
		}
	}
}

// boxLayout is the layout of [Line] and [Column].
type boxLayout struct {
	gap      float32
	vertical bool
}

// transpose swaps width and height for a column, so that the same code lays out lines and columns.
func (s boxLayout) transpose(size fyne.Size) fyne.Size {
	if s.vertical {
		return fyne.NewSize(size.Height, size.Width)
	}
	return size
}

func (s boxLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	var total fyne.Size
	for _, object := range objects {
		if !object.Visible() {
			continue
		}
		size := s.transpose(object.MinSize())
		if grows(object) {
			size.Width = 0
		}
		total = fyne.NewSize(total.Width+size.Width+s.gap, max(total.Height, size.Height))
	}
	total.Width = max(0, total.Width-s.gap)
	return s.transpose(total)
}

func (s boxLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	if s.layOutFrom(0, objects, size) {
		s.layOutFrom(0, objects, size)
	}
}

// layOutFrom lays out objects below a top edge. It reports whether an object of a column, such as a line that wraps, needs another
// height at its new width.
func (s boxLayout) layOutFrom(top float32, objects []fyne.CanvasObject, size fyne.Size) (again bool) {
	var at float32
	growers := float32(xslices.Count(objects, func(object fyne.CanvasObject) bool { return object.Visible() && grows(object) }))
	available := s.transpose(size)
	spare := max(0, available.Width-s.transpose(s.MinSize(objects)).Width)
	for _, object := range objects {
		if !object.Visible() {
			continue
		}
		own := s.transpose(object.MinSize())
		if grows(object) {
			own.Width = float32(int(spare / growers))
		}
		if s.vertical {
			own.Height = available.Height
			object.Move(fyne.NewPos(0, top+at))
		} else {
			object.Move(fyne.NewPos(at, top+float32(int((available.Height-own.Height)/2))))
		}
		mayRewrap := s.vertical && !grows(object) && object.Size().Width != size.Width
		object.Resize(s.transpose(own))
		again = again || mayRewrap && object.MinSize().Height != own.Width
		at += own.Width + s.gap
	}
	return again
}

// Flow puts objects side by side, on as many lines as they need.
func Flow(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(&flowLayout{gap: gap}, objects...)
}

// flowLayout differs from Fyne's row wrap layout in that it can shrink, and narrows an object that is wider than the line.
type flowLayout struct{ gap, width float32 }

func (f *flowLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, f.place(objects, func(fyne.CanvasObject, float32, float32, float32, float32) {}))
}

func (f *flowLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	f.width = size.Width
	f.place(objects, Place)
}

func (f *flowLayout) place(objects []fyne.CanvasObject, put func(object fyne.CanvasObject, x, y, width, height float32)) (bottom float32) {
	var at fyne.Position
	for _, object := range objects {
		if !object.Visible() {
			continue
		}
		size := object.MinSize()
		if f.width > 0 {
			size.Width = min(size.Width, f.width)
			if at.X+size.Width > f.width {
				at = fyne.NewPos(0, bottom+f.gap)
			}
		}
		put(object, at.X, at.Y, size.Width, size.Height)
		at.X, bottom = at.X+size.Width+f.gap, max(bottom, at.Y+size.Height)
	}
	return bottom
}

// Floating returns a layer to stack on other content, with an object along its bottom edge. The object can come and go without moving
// the content. Call [Relayout] on the layer when it does.
func Floating(object fyne.CanvasObject) *fyne.Container {
	return container.New(floatingLayout{}, object)
}

type floatingLayout struct{}

func (floatingLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (floatingLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	// Text that wraps knows its height only once it has its width.
	for range 2 {
		height := objects[0].MinSize().Height
		Place(objects[0], Gap, size.Height-Gap-height, size.Width-2*Gap, height)
	}
}

// Spacer returns empty space of a fixed width.
func Spacer(width float32) *fyne.Container { return Sized(width, 0, Line()) }

// Meter is the layout of a progress bar. The last object gets Fraction of the width, and any objects behind it get all of it.
type Meter struct {
	Fraction         float64
	MinWidth, Height float32
}

// MinSize implements fyne.Layout.
func (m *Meter) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(0, m.Height) }

// Layout implements fyne.Layout.
func (m *Meter) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	for i, object := range objects {
		width := size.Width
		if i == len(objects)-1 {
			width = max(m.MinWidth, width*float32(m.Fraction))
		}
		Place(object, 0, (size.Height-m.Height)/2, width, m.Height)
	}
}

// ShowAllIf is [ShowIf] for several objects.
func ShowAllIf(visible bool, objects ...fyne.CanvasObject) {
	for _, object := range objects {
		ShowIf(object, visible)
	}
}
