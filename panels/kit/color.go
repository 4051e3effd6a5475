package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"

	"wbpsm/model"
)

// PickColor asks for a colour in the window that an object is in, starting from one unless that is all zero.
func PickColor(from fyne.CanvasObject, now model.Color, then func(model.Color)) {
	for _, window := range fyne.CurrentApp().Driver().AllWindows() {
		if window.Canvas() != CanvasOf(from) {
			continue
		}
		picker := dialog.NewColorPicker("Pick a colour", "", func(c color.Color) {
			then(model.FromSRGB(color.NRGBAModel.Convert(c).(color.NRGBA)))
		}, window)
		picker.Advanced = true
		if now != (model.Color{}) {
			picker.SetColor(now.SRGB())
		}
		picker.Show()
	}
}
