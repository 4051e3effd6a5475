// Package palette holds the application's dark and light colours, for both controls and drawings.
//
// It is internal to the application, and not part of the public API.
package palette

import "image/color"

// Tone names a foreground colour independently of the theme.
type Tone uint8

// The tones.
const (
	Text Tone = iota
	Muted
	Accent
	Green
	Amber
	Red
	Purple
)

// Palette is one theme's colours.
type Palette struct {
	// Pane is behind the side panes, Bar behind the tabs, Canvas behind the graph and Stage behind the preview.
	Pane, Bar, Canvas, Stage color.NRGBA
	Field, Button, Border    color.NRGBA
	Card, CardEdge, Grid     color.NRGBA
	Paper                    color.NRGBA
	Backdrop                 Backdrop
	tones                    [Purple + 1]color.NRGBA
}

// Dark is the palette of the dark theme.
var Dark = &Palette{
	Pane: rgb(0x1E2128), Bar: rgb(0x181A20), Canvas: rgb(0x131519), Stage: rgb(0x0C0D10),
	Field: rgb(0x131519), Button: rgb(0x2A2E38), Border: rgb(0x323743),
	Card: rgb(0x282C36), CardEdge: rgb(0x3A404D), Grid: rgb(0x272B34), Paper: rgb(0xE8C94A),
	tones: [...]color.NRGBA{
		rgb(0xE4E7EE), rgb(0x939BAD), rgb(0x5B9BFF), rgb(0x4CC38A), rgb(0xF2B049), rgb(0xF0646C), rgb(0xB08CFF),
	},
}

// Light is the palette of the light theme. Its stage stays dark, since game UI is mostly made for a dark scene.
var Light = &Palette{
	Pane: rgb(0xF4F5F8), Bar: rgb(0xFAFBFC), Canvas: rgb(0xEBEDF2), Stage: rgb(0x15171C),
	Field: rgb(0xFFFFFF), Button: rgb(0xE2E5EC), Border: rgb(0xD0D5DF),
	Card: rgb(0xFFFFFF), CardEdge: rgb(0xC5CBD7), Grid: rgb(0xCBD0DB), Paper: rgb(0xF5CE2E),
	tones: [...]color.NRGBA{
		rgb(0x1C2029), rgb(0x5F6879), rgb(0x1F63D6), rgb(0x14804D), rgb(0xA56200), rgb(0xCB2F3A), rgb(0x7444D6),
	},
}

// Tone returns a tone's colour.
func (p *Palette) Tone(tone Tone) color.NRGBA { return p.tones[tone] }

// Soft returns a tone as a background for text in that tone.
func (p *Palette) Soft(tone Tone) color.NRGBA { return Fade(p.tones[tone], 0.2) }

// Fade multiplies a colour's alpha by an opacity from 0 to 1.
func Fade(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(float64(c.A)*max(0, min(opacity, 1)) + 0.5)
	return c
}

// Mix interpolates between two colours by a fraction from 0 to 1.
func Mix(from, to color.NRGBA, fraction float64) color.NRGBA {
	fraction = max(0, min(fraction, 1))
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*fraction + 0.5) }
	return color.NRGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: mix(from.A, to.A)}
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xFF}
}
