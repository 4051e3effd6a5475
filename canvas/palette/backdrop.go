package palette

import "image/color"

// Backdrop is what lies behind a widget, wherever the window shows one.
type Backdrop uint8

// The backdrops.
const (
	DarkBackdrop Backdrop = iota
	GreyBackdrop
	LightBackdrop
	CheckeredBackdrop
)

// Backdrops holds the name of each backdrop.
var Backdrops = [...]string{DarkBackdrop: "Dark", GreyBackdrop: "Grey", LightBackdrop: "Light", CheckeredBackdrop: "Checkered"}

// UnrealBackdrop is the default in an Unreal project. A game's widgets are drawn over a scene, so they may be dark or light, and both
// kinds can be seen on grey.
const UnrealBackdrop = GreyBackdrop

// WithBackdrop returns a copy of the palette that has another backdrop.
func (p *Palette) WithBackdrop(backdrop Backdrop) *Palette {
	changed := *p
	changed.Backdrop = backdrop
	return &changed
}

// Next returns the backdrop that follows in [Backdrops], or the first after the last.
func (b Backdrop) Next() Backdrop { return (b + 1) % Backdrop(len(Backdrops)) }

// BackdropColor returns the colour behind a widget. For a checkered backdrop, it is that of the darker squares.
func (p *Palette) BackdropColor() color.NRGBA {
	return [...]color.NRGBA{
		DarkBackdrop: p.Stage, GreyBackdrop: rgb(0x6A6A6A), LightBackdrop: rgb(0xF0F0F0), CheckeredBackdrop: rgb(0x585858),
	}[p.Backdrop]
}

// BackdropInk returns a quiet colour for text and lines that can be seen on the backdrop.
func (p *Palette) BackdropInk() color.NRGBA {
	switch p.Backdrop {
	case DarkBackdrop:
		return Dark.Tone(Muted)
	case LightBackdrop:
		return Light.Tone(Muted)
	default:
		return Dark.Tone(Text)
	}
}
