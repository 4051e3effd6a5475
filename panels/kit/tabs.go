package kit

import (
	"image/color"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/palette"
)

// Tab returns the head of a tab, underlined if it is the current one.
func Tab(name string, current bool, onTap func()) fyne.CanvasObject {
	label, line := NewLabel(name, Plain, palette.Muted), NewFill(func(*palette.Palette) color.NRGBA { return color.NRGBA{} }, 1)
	if label.Font.Size++; current {
		label.Tone, label.Font.Bold = palette.Text, true
		line.Paint = func(p *palette.Palette) color.NRGBA { return p.Tone(palette.Accent) }
	}
	label.Align = fyne.TextAlignCenter
	width := float32(Title.Width(name)) + Inset
	return NewArea(Sized(width+Inset, 36, Column(0, Grow(label), Pad(Gap, 0, Sized(0, 2, line)))), onTap)
}
