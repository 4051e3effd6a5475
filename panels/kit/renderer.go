package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/skin"
)

// renderer is a [fyne.WidgetRenderer] made of two functions. Update both lays out and styles.
type renderer struct {
	owner   fyne.CanvasObject
	objects []fyne.CanvasObject
	least   func() fyne.Size
	update  func(fyne.Size)
}

func (r *renderer) Objects() []fyne.CanvasObject { return r.objects }
func (r *renderer) MinSize() fyne.Size           { return r.least() }
func (r *renderer) Layout(size fyne.Size)        { r.update(size) }
func (r *renderer) Destroy()                     {}

func (r *renderer) Refresh() {
	r.update(r.owner.Size())
	for _, object := range r.objects {
		object.Refresh()
	}
}

func place(object fyne.CanvasObject, x, y, width, height float32) {
	object.Move(fyne.NewPos(x, y))
	object.Resize(fyne.NewSize(width, height))
}

// Paint picks a colour from whichever palette is in use.
type Paint func(*palette.Palette) color.NRGBA

// The paints of the window's surfaces.
var (
	PanePaint   Paint = func(p *palette.Palette) color.NRGBA { return p.Pane }
	BarPaint    Paint = func(p *palette.Palette) color.NRGBA { return p.Bar }
	CanvasPaint Paint = func(p *palette.Palette) color.NRGBA { return p.Canvas }
	CardPaint   Paint = func(p *palette.Palette) color.NRGBA { return p.Card }
	BorderPaint Paint = func(p *palette.Palette) color.NRGBA { return p.Border }
)

// Tinted returns the paint of a pane with a little of a tone in it.
func Tinted(tone palette.Tone) Paint {
	return func(p *palette.Palette) color.NRGBA { return palette.Mix(p.Pane, p.Tone(tone), 0.18) }
}

// Solid returns the paint of a tone.
func Solid(tone palette.Tone) Paint {
	return func(p *palette.Palette) color.NRGBA { return p.Tone(tone) }
}

// Fill is a plain rectangle.
type Fill struct {
	widget.BaseWidget
	Paint  Paint
	Radius float32
	// Outlined gives it a border.
	Outlined bool
}

// NewFill returns a rectangle that is at least a line thick, and so serves as a rule too.
func NewFill(paint Paint, radius float32) *Fill {
	f := &Fill{Paint: paint, Radius: radius}
	f.ExtendBaseWidget(f)
	return f
}

// Rule returns a thin line.
func Rule() *Fill { return NewFill(BorderPaint, 0) }

// On puts an object on a surface.
func On(paint Paint, object fyne.CanvasObject) *fyne.Container {
	return container.NewStack(NewFill(paint, 0), object)
}

// Card puts an object on a raised surface with a border.
func Card(object fyne.CanvasObject) *fyne.Container {
	fill := NewFill(CardPaint, Gap)
	fill.Outlined = true
	return container.NewStack(fill, object)
}

// CreateRenderer implements [fyne.Widget].
func (f *Fill) CreateRenderer() fyne.WidgetRenderer {
	rect := &canvas.Rectangle{}
	return &renderer{f, []fyne.CanvasObject{rect}, func() fyne.Size { return fyne.NewSquareSize(1) }, func(size fyne.Size) {
		rect.FillColor, rect.CornerRadius = f.Paint(skin.Colors()), f.Radius
		if f.Outlined {
			rect.StrokeColor, rect.StrokeWidth = skin.Colors().CardEdge, 1
		}
		rect.Resize(size)
	}}
}

// Icon is a symbol in a tone.
type Icon struct {
	widget.Icon
	symbol fyne.Resource
	tone   palette.Tone
}

// NewIcon returns a symbol in a tone. With no symbol it only takes the room.
func NewIcon(symbol fyne.Resource, tone palette.Tone) *Icon {
	i := &Icon{}
	i.ExtendBaseWidget(i)
	i.Set(symbol, tone)
	return i
}

// Set changes the symbol.
func (i *Icon) Set(symbol fyne.Resource, tone palette.Tone) {
	if symbol == i.symbol && tone == i.tone {
		return
	}
	if i.symbol, i.tone = symbol, tone; symbol != nil {
		symbol = skin.Tinted(symbol, tone)
	}
	i.SetResource(symbol)
}
