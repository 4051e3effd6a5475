package app

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas/palette"
	"wbpsm/panels/kit"
)

const dialogWidth = 440

// choice is a button of a dialog.
type choice struct {
	text string
	do   func()
}

// Fail tells the user that something could not be done, and why.
func (w *Window) Fail(title string, err error) {
	message := "It names no file."
	if err != nil {
		message = err.Error()
	}
	w.ask(title, message)
}

// ask shows a message with some choices, of which the first is the usual one, and a way to do nothing.
func (w *Window) ask(title, message string, choices ...choice) {
	w.dialog(title, paragraph(message), dialogWidth, choices...)
}

func paragraph(text string) fyne.CanvasObject {
	label := kit.NewParagraph(text, kit.Plain, palette.Muted)
	label.Resize(fyne.NewSize(dialogWidth, 1))
	return label
}

func (w *Window) dialog(title string, body fyne.CanvasObject, width float32, choices ...choice) {
	var popUp *widget.PopUp
	dismiss := func() {
		w.asking--
		popUp.Hide()
	}
	nothing := choice{text: "Cancel"}
	if len(choices) == 0 {
		nothing.text = "OK"
	}
	var buttons []fyne.CanvasObject
	for _, c := range append(choices, nothing) {
		button := kit.NewButton(c.text, func() {
			if dismiss(); c.do != nil {
				c.do()
			}
		})
		button.OnEscape, buttons = dismiss, append(buttons, button)
	}
	usual := buttons[0].(*kit.Button).Tint(palette.Accent)
	slices.Reverse(buttons)
	heading := kit.NewParagraph(title, kit.Title, palette.Text)
	heading.Resize(fyne.NewSize(width, 1))
	content := kit.Column(kit.Inset, heading, body, kit.Line(append([]fyne.CanvasObject{kit.Grow()}, buttons...)...))
	popUp = widget.NewModalPopUp(kit.Card(kit.Pad(20, 18, kit.Sized(width, 0, content))), w.Canvas())
	w.asking++
	w.tips.Dismiss()
	popUp.Show()
	w.Canvas().Focus(usual)
}
