package kit

import (
	"image/color"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"wbpsm/model"
)

// CanvasOf returns the canvas that an object is shown on, or nil.
func CanvasOf(object fyne.CanvasObject) fyne.Canvas {
	return fyne.CurrentApp().Driver().CanvasForObject(object)
}

// MainCanvas returns the canvas of an object of the main window, even one that has not been drawn yet.
func MainCanvas(object fyne.CanvasObject) fyne.Canvas {
	if window := CanvasOf(object); window != nil {
		return window
	}
	return fyne.CurrentApp().Driver().AllWindows()[0].Canvas()
}

// WhenDrawn calls then once an object has been drawn, or after a second at the latest. Fyne does not know a new object's position until
// it draws it, so a pop-up that belongs at the object must wait for that frame.
func WhenDrawn(object fyne.CanvasObject, then func()) {
	const interval = 5 * time.Millisecond
	deadline := time.Now().Add(time.Second)
	var check func()
	check = func() {
		if CanvasOf(object) != nil || time.Now().After(deadline) {
			then()
		} else {
			time.AfterFunc(interval, func() { fyne.Do(check) })
		}
	}
	check()
}

// Unfocus clears the keyboard focus in an object's window.
func Unfocus(object fyne.CanvasObject) {
	if c := CanvasOf(object); c != nil {
		c.Unfocus()
	}
}

// Below returns the window position just below an object's bottom left corner.
func Below(object fyne.CanvasObject) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(object).AddXY(0, object.Size().Height+2)
}

// ShowPopUp shows a pop-up at a position, or as near to it as the window has room for.
func ShowPopUp(popUp *widget.PopUp, at fyne.Position) {
	limit := popUp.Canvas.Size().Subtract(popUp.MinSize())
	popUp.ShowAtPosition(fyne.NewPos(max(0, min(at.X, limit.Width-Gap)), max(0, min(at.Y, limit.Height-Gap))))
}

// PickColor opens a colour picker in the window of an object. The picker starts at initial, unless that is the zero colour.
func PickColor(from fyne.CanvasObject, initial model.Color, then func(model.Color)) {
	for _, window := range fyne.CurrentApp().Driver().AllWindows() {
		if window.Canvas() != CanvasOf(from) {
			continue
		}
		picker := dialog.NewColorPicker("Pick a colour", "", func(c color.Color) {
			then(model.FromSRGB(color.NRGBAModel.Convert(c).(color.NRGBA)))
		}, window)
		picker.Advanced = true
		if initial != (model.Color{}) {
			picker.SetColor(initial.SRGB())
		}
		picker.Show()
	}
}
