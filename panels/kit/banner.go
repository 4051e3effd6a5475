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
	hint    *Hint
	buttons *fyne.Container
}

// NewBanner returns a hidden banner. Add its Container to a layout.
func NewBanner(radius float32) *Banner { return newBanner(radius, 4, 5, 0) }

// FlatBannerHeight is the height of a [NewFlatBanner].
const FlatBannerHeight = 30

// NewFlatBanner returns a hidden banner whose height never changes. What does not fit on its two lines is in its tooltip.
func NewFlatBanner() *Banner { return newBanner(5, 2, 0, FlatBannerHeight) }

func newBanner(radius float32, lines int, padding, height float32) *Banner {
	b := &Banner{fill: NewFill(PanePaint, radius), icon: NewIcon(nil, palette.Text), buttons: Line()}
	b.text = NewLabel("", Small, palette.Text).WithLines(lines)
	var text fyne.CanvasObject = b.text
	if height > 0 {
		b.hint = NewHint(b.text, "")
		text = Sized(0, height, b.hint)
	}
	b.Container = container.NewStack(b.fill, Pad(8, padding, Line(b.icon, Grow(text), b.buttons)))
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
	if b.hint != nil {
		b.hint.Tip = text
	}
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
