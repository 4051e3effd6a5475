package app

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"wbpsm/app/internal/workspace"
	"wbpsm/canvas/palette"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session/job"
)

const (
	dialogWidth        = 440
	okText, cancelText = "OK", "Cancel"
)

type choice struct {
	text string
	do   func()
}

// openDialog is an open modal dialog. escape closes it as the Escape key does.
type openDialog struct{ escape func() }

// Fail tells the user that something could not be done, and why.
func (w *Window) Fail(title string, err error) {
	// An asset that refuses an edit has already opened a dialog of its own.
	if !errors.Is(err, workspace.ErrAsset) || len(w.dialogs) == 0 {
		w.ask(title, err.Error())
	}
}

func (w *Window) failOnError(title string, err error) {
	if err != nil {
		w.Fail(title, err)
	}
}

// ask shows a message with buttons. The first choice is the default.
func (w *Window) ask(title, message string, choices ...choice) {
	w.dialog(title, paragraph(message), dialogWidth, choices...)
}

func paragraph(text string) *kit.Label {
	label := kit.NewParagraph(text, kit.Plain, palette.Muted)
	label.Resize(fyne.NewSize(dialogWidth, 1))
	return label
}

// showReport shows a message and a list of notes, which scrolls if it is long.
func (w *Window) showReport(title, message string, notes []string, choices ...choice) {
	w.dialog(title, reportBody(message, bulleted(notes)), dialogWidth, choices...)
}

func bulleted(notes []string) []fyne.CanvasObject {
	return xslices.Map(notes, func(note string) fyne.CanvasObject { return paragraph("• " + note) })
}

func reportBody(message string, rows []fyne.CanvasObject) fyne.CanvasObject {
	const maxHeight = 260
	list := kit.Column(kit.Gap, rows...)
	list.Resize(fyne.NewSize(dialogWidth-kit.Inset, 1))
	body := kit.Column(kit.Inset, paragraph(message))
	if len(rows) > 0 {
		padded := container.New(layout.NewCustomPaddedLayout(0, 0, 0, kit.Inset), list)
		body.Add(kit.Sized(0, min(list.MinSize().Height, maxHeight), container.NewVScroll(padded)))
	}
	return body
}

// dialog shows a body with buttons. Unless one of them is OK or Cancel, it adds one that only closes the dialog.
func (w *Window) dialog(title string, body fyne.CanvasObject, width float32, choices ...choice) (dismiss func()) {
	var popUp *widget.PopUp
	asked := &openDialog{}
	dismiss = sync.OnceFunc(func() {
		w.dialogs = slices.DeleteFunc(w.dialogs, func(q *openDialog) bool { return q == asked })
		popUp.Hide()
	})
	onChoose := func(c choice) func() {
		return func() {
			dismiss()
			if c.do != nil {
				c.do()
			}
		}
	}
	cancelIndex := slices.IndexFunc(choices, func(c choice) bool { return c.text == okText || c.text == cancelText })
	if len(choices) == 0 {
		cancelIndex, choices = 0, []choice{{text: okText}}
	} else if cancelIndex < 0 {
		cancelIndex, choices = len(choices), append(choices, choice{text: cancelText})
	}
	var buttons []fyne.CanvasObject
	for _, c := range choices {
		button := kit.NewButton(c.text, onChoose(c))
		button.OnEscape = onChoose(choices[cancelIndex])
		buttons = append(buttons, button)
	}
	defaultButton := buttons[0].(*kit.Button).Tint(palette.Accent)
	slices.Reverse(buttons)
	heading := kit.NewParagraph(title, kit.Title, palette.Text)
	heading.Resize(fyne.NewSize(width, 1))
	content := kit.Column(kit.Inset, heading, body, kit.Line(append([]fyne.CanvasObject{kit.Grow()}, buttons...)...))
	popUp = widget.NewModalPopUp(kit.Card(kit.Pad(20, 18, kit.Sized(width, 0, content))), w.Canvas())
	asked.escape = onChoose(choices[cancelIndex])
	w.dialogs = append(w.dialogs, asked)
	w.tips.Dismiss()
	popUp.Show()
	w.Canvas().Focus(defaultButton)
	return dismiss
}

// closePopUps closes any open list or menu, before the content that it refers to changes. Modal dialogs stay open.
func (w *Window) closePopUps() {
	overlays := w.Canvas().Overlays()
	for top := overlays.Top(); top != nil && len(w.dialogs) == 0; top = overlays.Top() {
		top.Hide()
		overlays.Remove(top)
	}
}

// showPicker opens a picker at the top of the window.
func (w *Window) showPicker(picker *kit.Picker) {
	const width = 480
	picker.Show(w.Canvas(), fyne.NewPos((w.Canvas().Size().Width-width)/2, 70), width)
}

// progressFunc receives the fraction of a task that is done.
type progressFunc = func(fraction float64)

// runWithProgress runs a long task in the background. If the task takes a while, a dialog shows its progress and can cancel it.
// Unless the task was cancelled, its error is then shown under errorTitle, or else the function that it returns is called on the loop.
func (w *Window) runWithProgress(title, errorTitle string, task func(context.Context, progressFunc) (then func(), _ error)) {
	var (
		runner  job.Runner
		percent atomic.Int32
		dismiss func()
	)
	label := kit.NewLabel("Working…", kit.Plain, palette.Muted)
	runner.OnProgress = func() {
		if dismiss == nil {
			dismiss = w.dialog(title, label, dialogWidth, choice{cancelText, runner.Stop})
		}
		if done := percent.Load(); done > 0 {
			label.SetText(fmt.Sprintf("%d%% done", done))
		}
	}
	runner.Start(w.loop, func(ctx context.Context) func() {
		then, err := task(ctx, func(fraction float64) { percent.Store(int32(math.Round(100 * fraction))) })
		return func() {
			if dismiss != nil {
				dismiss()
			}
			if ctx.Err() == nil && err != nil {
				w.Fail(errorTitle, err)
			} else if ctx.Err() == nil {
				then()
			}
		}
	})
}
