package tester

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas/palette"
	"wbpsm/panels/kit"
)

const rowHeight = 25

// rows is a list that builds only the rows in view, since a recording can have thousands of steps.
type rows struct {
	*widget.List
	builders []func() fyne.CanvasObject
}

func newRows() *rows {
	r := &rows{}
	r.List = kit.NewMixedList(func() int { return len(r.builders) }, rowHeight, func(i int) fyne.CanvasObject { return r.builders[i]() })
	return r
}

func (r *rows) add(build func() fyne.CanvasObject) { r.builders = append(r.builders, build) }

func (r *rows) addHeading(text string) {
	r.add(func() fyne.CanvasObject { return kit.NewArea(kit.Pad(kit.Gap, 0, kit.Line(kit.Heading(text))), nil) })
}

// clickable returns a row of things side by side.
func clickable(onTap func(), objects ...fyne.CanvasObject) *kit.Area {
	area := kit.NewArea(kit.Pad(kit.Gap, 0, kit.Line(objects...)), onTap)
	area.Radius = 5
	return area
}

func symbol(tone palette.Tone) fyne.CanvasObject { return kit.NewIcon(kit.Symbol(tone), tone) }

func small(text string, tone palette.Tone) *kit.Label { return kit.NewLabel(text, kit.Small, tone) }

// column returns small words at the right of a column of some width.
func column(width float32, text string, tone palette.Tone) fyne.CanvasObject {
	label := small(text, tone)
	label.Align = fyne.TextAlignTrailing
	return kit.Sized(width, 0, label)
}

// handle makes a row draggable, up and down, by whole rows.
type handle struct {
	widget.BaseWidget
	content fyne.CanvasObject
	// onDrag is told how many rows away the pointer is, and whether it has let go.
	onDrag func(by int, dropped bool)
	moved  float32
}

func newHandle(content fyne.CanvasObject, onDrag func(by int, dropped bool)) *handle {
	h := &handle{content: content, onDrag: onDrag}
	h.ExtendBaseWidget(h)
	return h
}

func (h *handle) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(h.content) }

func (h *handle) rows() int {
	return int(math.Round(float64(h.moved / (rowHeight + h.Theme().Size("padding")))))
}

func (h *handle) Dragged(e *fyne.DragEvent) {
	before := h.rows()
	if h.moved += e.Dragged.DY; h.rows() != before {
		h.onDrag(h.rows(), false)
	}
}

func (h *handle) DragEnd() {
	by := h.rows()
	h.moved = 0
	h.onDrag(by, true)
}
