package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas/palette"
)

// Banner shows a message that needs attention, with buttons to act on it. It is hidden while it has no message.
type Banner struct {
	*fyne.Container
	fill    *Fill
	icon    *Icon
	text    *Label
	buttons *fyne.Container
}

// NewBanner returns a hidden banner. Add its Container to a layout.
func NewBanner(radius float32) *Banner {
	b := &Banner{fill: NewFill(PanePaint, radius), icon: NewIcon(nil, palette.Text), buttons: Line()}
	b.text = NewLabel("", Small, palette.Text).WithLines(4)
	b.Container = container.NewStack(b.fill, Pad(8, 5, Line(b.icon, Grow(b.text), b.buttons)))
	b.Hide()
	return b
}

// Set shows a message, or hides the banner for "". It reports whether the message changed.
func (b *Banner) Set(text string, tone palette.Tone, buttons ...fyne.CanvasObject) bool {
	if text == b.text.Text {
		return false
	}
	b.fill.Paint, b.buttons.Objects = Tinted(tone), buttons
	b.icon.SetStatus(tone)
	b.text.SetText(text)
	ShowIf(b.Container, text != "")
	b.Refresh()
	return true
}

// Text returns the message.
func (b *Banner) Text() string { return b.text.Text }

// Empty returns the placeholder of an empty pane: an explanation, and buttons for the first steps.
func Empty(title, text string, steps ...fyne.CanvasObject) *fyne.Container {
	heading := NewParagraph(title, Strong, palette.Text).Aligned(fyne.TextAlignCenter)
	body := NewParagraph(text, Small, palette.Muted).Aligned(fyne.TextAlignCenter)
	return container.NewCenter(Sized(250, 0, Column(Gap, heading, body, container.NewCenter(Line(steps...)))))
}

// Notice returns a tinted strip with a status icon, followed by the objects.
func Notice(tone palette.Tone, objects ...fyne.CanvasObject) *fyne.Container {
	return On(Tinted(tone), Pad(Inset, Gap, Line(append([]fyne.CanvasObject{StatusIcon(tone)}, objects...)...)))
}
