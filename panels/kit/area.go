package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/skin"
)

// Hint shows a tooltip while the pointer rests on its content.
type Hint struct {
	widget.BaseWidget
	Content fyne.CanvasObject
	// Tip is the text; its first line is a heading if there are more.
	Tip string

	self    fyne.Widget
	hovered bool
}

// NewHint gives an object a tooltip.
func NewHint(content fyne.CanvasObject, tip string) *Hint {
	h := &Hint{Content: content, Tip: tip}
	h.extend(h)
	return h
}

func (h *Hint) extend(self fyne.Widget) {
	h.self = self
	h.ExtendBaseWidget(self)
}

// CreateRenderer implements [fyne.Widget].
func (h *Hint) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(h.Content) }

// MouseIn implements [desktop.Hoverable].
func (h *Hint) MouseIn(*desktop.MouseEvent) {
	h.hovered = true
	if tips := tipsOf(h.self); tips != nil && h.Tip != "" {
		tips.schedule(h)
	}
}

// MouseMoved implements [desktop.Hoverable].
func (*Hint) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements [desktop.Hoverable].
func (h *Hint) MouseOut() {
	h.hovered = false
	h.hideTip()
}

func (h *Hint) hideTip() {
	if tips := tipsOf(h.self); tips != nil {
		tips.Dismiss()
	}
}

// Area is content that can be clicked, or reached with Tab and pressed with Space or Enter.
type Area struct {
	Hint
	OnTap func()
	// OnEscape, if set, is called for Escape while the area has the focus. Otherwise the area gives the focus up.
	OnEscape func()
	// Paint is the background, which may be nil, and Edge the border, which may be too.
	Paint, Edge Paint
	Radius      float32
	Disabled    bool

	focused bool
	restyle func()
}

// NewArea returns an area with no background of its own.
func NewArea(content fyne.CanvasObject, onTap func()) *Area {
	a := &Area{OnTap: onTap, Radius: 5}
	a.Content = content
	a.extend(a)
	return a
}

// SetPaint changes the background.
func (a *Area) SetPaint(paint Paint) {
	a.Paint = paint
	a.repaint()
}

func (a *Area) repaint() {
	if a.restyle != nil {
		a.restyle()
	}
}

// CreateRenderer implements [fyne.Widget].
func (a *Area) CreateRenderer() fyne.WidgetRenderer {
	back := &canvas.Rectangle{}
	a.restyle = func() {
		colors := skin.Colors()
		fill, edge := palette.Fade(colors.Tone(palette.Text), 0), color.NRGBA{}
		if a.Paint != nil {
			fill = a.Paint(colors)
		}
		if a.hovered && !a.Disabled {
			fill = palette.Mix(fill, colors.Tone(palette.Text), 0.07)
		}
		if a.focused {
			edge = colors.Tone(palette.Accent)
		} else if a.Edge != nil {
			edge = a.Edge(colors)
		}
		if back.FillColor != fill || back.StrokeColor != edge {
			back.FillColor, back.StrokeColor, back.CornerRadius, back.StrokeWidth = fill, edge, a.Radius, float32(min(edge.A, 1))
			back.Refresh()
		}
	}
	return &renderer{a.self, []fyne.CanvasObject{back, a.Content}, a.Content.MinSize, func(size fyne.Size) {
		a.restyle()
		back.Resize(size)
		a.Content.Resize(size)
	}}
}

// Tapped implements [fyne.Tappable].
func (a *Area) Tapped(*fyne.PointEvent) {
	if a.hideTip(); a.OnTap != nil && !a.Disabled {
		a.OnTap()
	}
}

// MouseIn implements [desktop.Hoverable].
func (a *Area) MouseIn(e *desktop.MouseEvent) {
	a.Hint.MouseIn(e)
	a.repaint()
}

// MouseOut implements [desktop.Hoverable].
func (a *Area) MouseOut() {
	a.Hint.MouseOut()
	a.repaint()
}

// FocusGained implements [fyne.Focusable].
func (a *Area) FocusGained() {
	a.focused = true
	a.repaint()
}

// FocusLost implements [fyne.Focusable].
func (a *Area) FocusLost() {
	a.focused = false
	a.repaint()
}

// TypedRune implements [fyne.Focusable].
func (*Area) TypedRune(rune) {}

// TypedKey implements [fyne.Focusable].
func (a *Area) TypedKey(e *fyne.KeyEvent) {
	switch {
	case e.Name == fyne.KeySpace || e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter:
		a.Tapped(nil)
	case e.Name == fyne.KeyEscape && a.OnEscape != nil:
		a.OnEscape()
	case e.Name == fyne.KeyEscape:
		Unfocus(a.self)
	}
}

// CanvasOf returns the canvas that an object is shown on, or nil.
func CanvasOf(object fyne.CanvasObject) fyne.Canvas {
	return fyne.CurrentApp().Driver().CanvasForObject(object)
}

// MainCanvas returns the canvas of an object of the main window, even one that has not been drawn yet.
func MainCanvas(object fyne.CanvasObject) fyne.Canvas {
	if on := CanvasOf(object); on != nil {
		return on
	}
	return fyne.CurrentApp().Driver().AllWindows()[0].Canvas()
}

// Unfocus takes the focus from whatever has it in an object's window.
func Unfocus(object fyne.CanvasObject) {
	if c := CanvasOf(object); c != nil {
		c.Unfocus()
	}
}

// Beneath returns the point of the window at an object's bottom left corner.
func Beneath(object fyne.CanvasObject) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(object).AddXY(0, object.Size().Height+2)
}
