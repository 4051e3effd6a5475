package kit

import (
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas/palette"
	"wbpsm/icons"
)

// Button is a clickable label or icon.
type Button struct {
	Area
	Label *Label
	icon  *Icon
	// normal is the background while the button is not highlighted.
	normal Paint
}

func buttonPaint(p *palette.Palette) color.NRGBA { return p.Button }
func fieldPaint(p *palette.Palette) color.NRGBA  { return p.Field }

func newButton(label *Label, content fyne.CanvasObject, normal Paint, onTap func()) *Button {
	b := &Button{Label: label, normal: normal}
	b.Content, b.OnTap, b.Paint, b.Radius = content, onTap, normal, 5
	b.extend(b)
	return b
}

// NewButton returns an ordinary button.
func NewButton(text string, onTap func()) *Button {
	label := PlainLabel(text).Aligned(fyne.TextAlignCenter)
	return newButton(label, Sized(0, Height-2, Pad(10, 0, label)), buttonPaint, onTap)
}

// NewLongButton returns a button for a [Flow], whose text wraps if the line is too narrow for it.
func NewLongButton(text string, onTap func()) *Button {
	label := NewParagraph(text, Plain, palette.Text)
	return newButton(label, Pad(10, Tight, Sized(float32(math.Ceil(Plain.Width(text)))+1, 0, label)), buttonPaint, onTap)
}

// NewChip returns a small round button.
func NewChip(text string, onTap func()) *Button {
	label := NewLabel(text, Small, palette.Text)
	b := newButton(label, Sized(0, 21, Pad(10, 0, label)), buttonPaint, onTap)
	b.Radius = 10
	return b
}

// NewLink returns a button with small text and no background.
func NewLink(text string, tone palette.Tone, onTap func()) *Button {
	label := NewLabel(text, Small, tone)
	return newButton(label, Sized(0, 21, Pad(Gap, 0, label)), nil, onTap)
}

// NewIconButton returns an icon with no background. The tooltip serves as its name.
func NewIconButton(symbol fyne.Resource, tip string, onTap func()) *Button {
	icon := NewIcon(symbol, palette.Muted)
	b := newButton(Caption(tip), Sized(20, 20, container.NewCenter(icon)), nil, onTap)
	b.icon, b.Tip = icon, tip
	return b
}

// NewDropdown returns a field that shows the current choice. onTap should open the list of choices.
func NewDropdown(onTap func()) *Button {
	label := NewName("", Plain)
	content := LineWith(0, Grow(label), NewIcon(icons.Drop, palette.Muted))
	b := newButton(label, Sized(0, Height+1, Pad(Gap, 0, content)), fieldPaint, onTap)
	b.Border = BorderPaint
	return b
}

// NewCheck returns a check box. Set its state with [Button.SetChecked].
func NewCheck(onTap func()) *Button {
	icon := NewIcon(nil, palette.Accent)
	b := newButton(Caption(""), Sized(20, 20, container.NewCenter(icon)), fieldPaint, onTap)
	b.icon, b.Border = icon, BorderPaint
	return b
}

// SetChecked shows or hides a check box's tick.
func (b *Button) SetChecked(window bool) {
	var symbol fyne.Resource
	if window {
		symbol = icons.Healthy
	}
	b.icon.Set(symbol, palette.Accent)
}

// Checked reports whether a check box shows its tick.
func (b *Button) Checked() bool { return b.icon != nil && b.icon.symbol == icons.Healthy }

// SetIcon changes the symbol of an icon button, and its colour.
func (b *Button) SetIcon(symbol fyne.Resource, tone palette.Tone) { b.icon.Set(symbol, tone) }

// WithTip sets the tooltip.
func (b *Button) WithTip(tip string) *Button {
	b.Tip = tip
	return b
}

// Tint sets the colour of the button's text. Any tone but Text and Muted also highlights its background.
func (b *Button) Tint(tone palette.Tone) *Button {
	if tone == b.Label.Tone {
		return b
	}
	b.Label.Set(b.Label.Text, tone)
	if tone == palette.Text || tone == palette.Muted {
		b.SetPaint(b.normal)
	} else {
		b.SetPaint(Tinted(tone))
	}
	return b
}

// SetState shows whether the button can be used, and whether it is switched on.
func (b *Button) SetState(enabled, window bool) {
	b.Disabled = !enabled
	switch {
	case !enabled:
		b.Tint(palette.Muted)
	case window:
		b.Tint(palette.Accent)
	default:
		b.Tint(palette.Text)
	}
}

// SetText changes the button's text. It reports whether the text changed, in which case the parent needs a new layout.
func (b *Button) SetText(text string) bool {
	changed := text != b.Label.Text
	if changed {
		b.Label.SetText(text)
		b.Refresh()
	}
	return changed
}

// NewPrimaryButton returns a button in the accent colour, for the most likely next action.
func NewPrimaryButton(text string, onTap func()) *Button {
	return NewButton(text, onTap).Tint(palette.Accent)
}

// PlayText returns the text of a button that plays and pauses.
func PlayText(playing bool) string {
	if playing {
		return "Pause"
	}
	return "Play"
}

// Tab returns the button of a tab, underlined if it is the current one.
func Tab(name string, current bool, onTap func()) fyne.CanvasObject {
	label := MutedLabel(name).Aligned(fyne.TextAlignCenter)
	label.Font.Size++
	line := NewFill(func(*palette.Palette) color.NRGBA { return color.NRGBA{} }, 1)
	if current {
		label.Tone, label.Font.Bold = palette.Text, true
		line.Paint = Solid(palette.Accent)
	}
	width := float32(Title.Width(name)) + Inset
	return NewArea(Sized(width+Inset, 36, Column(0, Grow(label), Pad(Gap, 0, Sized(0, 2, line)))), onTap)
}
