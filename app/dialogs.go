package app

import (
	"slices"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas/palette"
	"wbpsm/panels/kit"
)

const (
	dialogWidth        = 440
	okText, cancelText = "OK", "Cancel"
)

// choice is a button of a dialog.
type choice struct {
	text string
	do   func()
}

// question is a dialog that is open.
type question struct{ escape func() }

// Fail tells the user that something could not be done, and why.
func (w *Window) Fail(title string, err error) { w.ask(title, err.Error()) }

// ask shows a message with some choices, of which the first is the usual one, and a way to do nothing.
func (w *Window) ask(title, message string, choices ...choice) {
	w.dialog(title, paragraph(message), dialogWidth, choices...)
}

func paragraph(text string) *kit.Label {
	label := kit.NewParagraph(text, kit.Plain, palette.Muted)
	label.Resize(fyne.NewSize(dialogWidth, 1))
	return label
}

// report shows a message and a list of notes, which scrolls if it is long.
func (w *Window) report(title, message string, notes []string, choices ...choice) {
	const mostHeight = 260
	var lines []fyne.CanvasObject
	for _, note := range notes {
		lines = append(lines, paragraph("• "+note))
	}
	list := kit.Column(kit.Gap, lines...)
	list.Resize(fyne.NewSize(dialogWidth-kit.Inset, 1))
	body := kit.Column(kit.Inset, paragraph(message))
	if len(notes) > 0 {
		body.Add(kit.Sized(0, min(list.MinSize().Height, mostHeight), container.NewVScroll(container.New(layout.NewCustomPaddedLayout(0, 0, 0, kit.Inset), list))))
	}
	w.dialog(title, body, dialogWidth, choices...)
}

// dialog shows a body with some choices. Unless one of them is OK or Cancel, it adds a way to do nothing.
func (w *Window) dialog(title string, body fyne.CanvasObject, width float32, choices ...choice) (dismiss func()) {
	var popUp *widget.PopUp
	asked := &question{}
	dismiss = sync.OnceFunc(func() {
		w.asking = slices.DeleteFunc(w.asking, func(q *question) bool { return q == asked })
		popUp.Hide()
	})
	take := func(c choice) func() {
		return func() {
			if dismiss(); c.do != nil {
				c.do()
			}
		}
	}
	way := slices.IndexFunc(choices, func(c choice) bool { return c.text == okText || c.text == cancelText })
	if len(choices) == 0 {
		way, choices = 0, []choice{{text: okText}}
	} else if way < 0 {
		way, choices = len(choices), append(choices, choice{text: cancelText})
	}
	var buttons []fyne.CanvasObject
	for _, c := range choices {
		button := kit.NewButton(c.text, take(c))
		button.OnEscape, buttons = take(choices[way]), append(buttons, button)
	}
	usual := buttons[0].(*kit.Button).Tint(palette.Accent)
	slices.Reverse(buttons)
	heading := kit.NewParagraph(title, kit.Title, palette.Text)
	heading.Resize(fyne.NewSize(width, 1))
	content := kit.Column(kit.Inset, heading, body, kit.Line(append([]fyne.CanvasObject{kit.Grow()}, buttons...)...))
	popUp = widget.NewModalPopUp(kit.Card(kit.Pad(20, 18, kit.Sized(width, 0, content))), w.Canvas())
	asked.escape, w.asking = take(choices[way]), append(w.asking, asked)
	w.tips.Dismiss()
	popUp.Show()
	w.Canvas().Focus(usual)
	return dismiss
}

// closePopUps closes any list or menu, before what it was made for changes under it. Questions stay.
func (w *Window) closePopUps() {
	overlays := w.Canvas().Overlays()
	for top := overlays.Top(); top != nil && len(w.asking) == 0; top = overlays.Top() {
		top.Hide()
		overlays.Remove(top)
	}
}

// offer opens a picker at the top of the window.
func (w *Window) offer(picker *kit.Picker) {
	const width = 480
	picker.Show(w.Canvas(), fyne.NewPos((w.Canvas().Size().Width-width)/2, 70), width)
}
