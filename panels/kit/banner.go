package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas/palette"
)

// Banner is a sentence that needs attention, with buttons for what can be done about it. It hides while it has none.
type Banner struct {
	*fyne.Container
	fill    *Fill
	icon    *Icon
	text    *Label
	buttons *fyne.Container
}

// NewBanner returns a hidden banner. Add its Container to a layout.
func NewBanner(radius float32) *Banner {
	b := &Banner{fill: NewFill(PanePaint, radius), icon: NewIcon(nil, palette.Text), text: NewParagraph("", Small, palette.Text), buttons: Line()}
	b.text.Lines = 4
	b.Container = container.NewStack(b.fill, Pad(8, 5, Line(b.icon, Grow(b.text), b.buttons)))
	b.Hide()
	return b
}

// Text returns the sentence shown, or "".
func (b *Banner) Text() string { return b.text.Text }

// Set shows a sentence, or hides the banner for "". It reports whether that is a change.
func (b *Banner) Set(text string, tone palette.Tone, buttons ...fyne.CanvasObject) bool {
	if text == b.text.Text {
		return false
	}
	b.fill.Paint, b.buttons.Objects = Tinted(tone), buttons
	b.icon.Set(Symbol(tone), tone)
	b.text.SetText(text)
	ShowIf(b.Container, text != "")
	b.Refresh()
	return true
}

// Empty returns what an empty pane shows: what it is for, and any first steps.
func Empty(title, text string, steps ...fyne.CanvasObject) *fyne.Container {
	heading, body := NewParagraph(title, Strong, palette.Text), NewParagraph(text, Small, palette.Muted)
	heading.Align, body.Align = fyne.TextAlignCenter, fyne.TextAlignCenter
	return container.NewCenter(Sized(250, 0, Column(Gap, heading, body, container.NewCenter(Line(steps...)))))
}
