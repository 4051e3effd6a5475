package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas/apptheme"
	"wbpsm/canvas/palette"
	"wbpsm/icons"
)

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
		symbol = apptheme.Tinted(symbol, tone)
	}
	i.SetResource(symbol)
}

// Symbol returns the shape that stands for a tone of health, so that colour is not all that tells.
func Symbol(tone palette.Tone) fyne.Resource {
	switch tone {
	case palette.Red:
		return icons.Error
	case palette.Amber:
		return icons.Warning
	case palette.Green:
		return icons.Healthy
	default:
		return icons.Info
	}
}
