package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Side is a side of a [Dock].
type Side uint8

// The sides.
const (
	Left Side = iota
	Right
	Top
	Bottom
)

const (
	minContentExtent = 140 // the space that a pane always leaves for the main content
	gripWidth        = 7   // the width of the edge that can be dragged
)

// Dock keeps a pane at one side of the main content. The user can resize and collapse the pane.
type Dock struct {
	widget.BaseWidget
	// Extent is the pane's width or height. Dragging the pane well below MinExtent collapses it.
	Extent, MinExtent float32
	Collapsed         bool
	// Resized is set once the user has dragged the pane to a size of their own.
	Resized bool
	// MinContentExtent is the room that the pane leaves for the main content, if that needs more than most.
	MinContentExtent float32

	initialExtent float32
	// While narrow is set, the pane is no larger than narrowExtent, which the user can drag too.
	narrow       bool
	narrowExtent float32
	// empty hides a pane that has nothing in it, even if it is not collapsed.
	empty         bool
	side          Side
	pane, content fyne.CanvasObject
}

// NewDock returns a dock with a pane beside the main content.
func NewDock(side Side, pane, content fyne.CanvasObject, extent, minExtent float32) *Dock {
	// Clipping keeps each half from enlarging the window or drawing over the other half.
	clipped := func(object fyne.CanvasObject) fyne.CanvasObject {
		clip := container.NewClip(Sized(1, 1, object))
		clip.ExtendBaseWidget(clip) // without this, Fyne ignores the first Resize
		return clip
	}
	d := &Dock{side: side, pane: clipped(pane), content: clipped(content), Extent: extent, initialExtent: extent, MinExtent: minExtent}
	d.narrowExtent = extent
	d.ExtendBaseWidget(d)
	return d
}

// Toggle collapses or expands the pane.
func (d *Dock) Toggle() {
	d.Collapsed = !d.Collapsed
	d.Refresh()
}

// Reset expands the pane to its initial size.
func (d *Dock) Reset() {
	d.Extent, d.narrowExtent, d.Collapsed, d.Resized = d.initialExtent, d.initialExtent, false, false
	d.Refresh()
}

// SetEmpty hides the pane while it has nothing to show.
func (d *Dock) SetEmpty(empty bool) {
	if empty != d.empty {
		d.empty = empty
		d.Refresh()
	}
}

// Narrow takes back the room that the pane has gained, for while it shows something that does not need it.
func (d *Dock) Narrow(narrow bool) {
	if narrow != d.narrow {
		d.narrow = narrow
		d.Refresh()
	}
}

func (d *Dock) isVertical() bool { return d.side >= Top }

// CreateRenderer implements [fyne.Widget].
func (d *Dock) CreateRenderer() fyne.WidgetRenderer {
	separator, handle := Separator(), &grip{dock: d}
	handle.ExtendBaseWidget(handle)
	r := &renderer{owner: d, objects: []fyne.CanvasObject{d.content, d.pane, separator, handle}}
	r.minSize = func() fyne.Size { return fyne.NewSquareSize(minContentExtent) }
	r.update = func(size fyne.Size) {
		length := size.Width
		put := func(object fyne.CanvasObject, at, extent float32) { Place(object, at, 0, extent, size.Height) }
		if d.isVertical() {
			length = size.Height
			put = func(object fyne.CanvasObject, at, extent float32) { Place(object, 0, at, size.Width, extent) }
		}
		extent := float32(int(max(0, min(d.Extent, length-max(minContentExtent, d.MinContentExtent)))))
		if d.narrow {
			extent = min(extent, float32(int(d.narrowExtent)))
		}
		ShowIf(d.pane, !d.Collapsed && !d.empty)
		if !d.pane.Visible() {
			extent = 0
		}
		edge, first, second := extent, d.pane, d.content
		if d.side == Right || d.side == Bottom {
			edge, first, second = length-extent-1, d.content, d.pane
		}
		put(first, 0, edge)
		put(separator, edge, 1)
		ShowIf(separator, !d.empty)
		put(second, edge+1, length-edge-1)
		put(handle, max(0, min(edge-gripWidth/2, length-gripWidth)), gripWidth)
	}
	handle.relayout = func() { r.update(d.Size()) }
	return r
}

type grip struct {
	Invisible
	dock     *Dock
	relayout func()
}

func (g *grip) Cursor() desktop.Cursor {
	if g.dock.isVertical() {
		return desktop.VResizeCursor
	}
	return desktop.HResizeCursor
}

func (g *grip) Dragged(e *fyne.DragEvent) {
	d, at, before := g.dock, g.Position().Add(e.Position), g.dock.Extent
	extent := [...]float32{Left: at.X, Right: d.Size().Width - at.X, Top: at.Y, Bottom: d.Size().Height - at.Y}[d.side]
	d.Extent, d.Collapsed = max(extent, d.MinExtent), extent < d.MinExtent/2
	if d.narrow {
		d.narrowExtent, d.Extent = d.Extent, max(d.Extent, before)
	}
	d.Resized = d.Resized || d.Extent != before
	g.relayout()
}

func (*grip) DragEnd() {}
