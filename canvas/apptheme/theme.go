// Package apptheme is the application's theme: compact, with one accent colour, dark or light.
//
// It is internal to the application, and not part of the public API.
package apptheme

import (
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"wbpsm/canvas/palette"
	"wbpsm/runtime/widget/typeset"
)

// Mode says which palette a theme uses.
type Mode uint8

// The modes.
const (
	System Mode = iota
	Dark
	Light
)

// The text sizes are whole numbers, because Fyne spaces the letters of a fractional size as for the next size up.
const (
	TextSize  = 12
	SmallSize = 11
	TitleSize = 15
)

// Theme implements [fyne.Theme].
type Theme struct {
	Mode     Mode
	Backdrop palette.Backdrop
}

var darkPalettes, lightPalettes = withEachBackdrop(palette.Dark), withEachBackdrop(palette.Light)

func withEachBackdrop(base *palette.Palette) (all [len(palette.Backdrops)]*palette.Palette) {
	for i := range all {
		all[i] = base.WithBackdrop(palette.Backdrop(i))
	}
	return all
}

func current() (t Theme) {
	if app := fyne.CurrentApp(); app != nil {
		t, _ = app.Settings().Theme().(Theme)
	}
	return t
}

// Colors returns the palette of the theme in use.
func Colors() *palette.Palette {
	if theme.Color(theme.ColorNameBackground) == palette.Light.Pane {
		return lightPalettes[current().Backdrop]
	}
	return darkPalettes[current().Backdrop]
}

// SetBackdrop changes what lies behind every widget that the window shows. It is part of the theme, so that all of them are redrawn.
func SetBackdrop(backdrop palette.Backdrop) {
	fyne.CurrentApp().Settings().SetTheme(Theme{Mode: current().Mode, Backdrop: backdrop})
}

var toneNames = [...]fyne.ThemeColorName{
	palette.Text: theme.ColorNameForeground, palette.Muted: theme.ColorNamePlaceHolder, palette.Accent: theme.ColorNamePrimary,
	palette.Green: theme.ColorNameSuccess, palette.Amber: theme.ColorNameWarning, palette.Red: theme.ColorNameError,
	palette.Purple: "wbpsm-purple",
}

// Tinted returns an icon in a tone of the current theme.
func Tinted(icon fyne.Resource, tone palette.Tone) fyne.Resource {
	return theme.NewColoredResource(icon, toneNames[tone])
}

// Color implements [fyne.Theme].
func (t Theme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	p, shown := palette.Dark, theme.VariantDark
	if t.Mode == Light || t.Mode == System && variant == theme.VariantLight {
		p, shown = palette.Light, theme.VariantLight
	}
	if tone := slices.Index(toneNames[:], name); tone >= 0 {
		return p.Tone(palette.Tone(tone))
	}
	switch name {
	case theme.ColorNameBackground, theme.ColorNameOverlayBackground, theme.ColorNameHeaderBackground:
		return p.Pane
	case theme.ColorNameMenuBackground:
		return p.Card
	case theme.ColorNameButton, theme.ColorNameDisabledButton:
		return p.Button
	case theme.ColorNameInputBackground:
		return p.Field
	case theme.ColorNameInputBorder, theme.ColorNameSeparator:
		return p.Border
	case theme.ColorNameDisabled:
		return p.Tone(palette.Muted) // the values of a read-only asset must stay legible
	case theme.ColorNameHover, theme.ColorNamePressed:
		return palette.Fade(p.Tone(palette.Text), 0.07)
	case theme.ColorNameFocus, theme.ColorNameSelection:
		return palette.Fade(p.Tone(palette.Accent), 0.3)
	case theme.ColorNameScrollBar:
		return palette.Fade(p.Tone(palette.Muted), 0.5)
	case theme.ColorNameScrollBarBackground:
		return color.Transparent
	case theme.ColorNameHyperlink:
		return p.Tone(palette.Accent)
	case theme.ColorNameShadow:
		if p == palette.Light {
			return color.NRGBA{A: 0x26}
		}
		return color.NRGBA{A: 0x40}
	}
	return theme.DefaultTheme().Color(name, shown)
}

var (
	regular = fyne.NewStaticResource("Inter-Regular.otf", typeset.InterRegularData)
	bold    = fyne.NewStaticResource("Inter-SemiBold.otf", typeset.InterSemiBoldData)
)

// Font implements [fyne.Theme].
func (Theme) Font(style fyne.TextStyle) fyne.Resource {
	switch {
	case style.Monospace || style.Symbol:
		return theme.DefaultTheme().Font(style)
	case style.Bold:
		return bold
	}
	return regular
}

// Icon implements [fyne.Theme].
func (Theme) Icon(name fyne.ThemeIconName) fyne.Resource { return theme.DefaultTheme().Icon(name) }

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText: TextSize, theme.SizeNameCaptionText: SmallSize, theme.SizeNameSubHeadingText: TitleSize,
	theme.SizeNamePadding: 4, theme.SizeNameInnerPadding: 6, theme.SizeNameLineSpacing: 3, theme.SizeNameInlineIcon: 16,
	theme.SizeNameInputRadius: 5, theme.SizeNameSelectionRadius: 5, theme.SizeNameButtonRadius: 5,
	theme.SizeNameScrollBar: 9, theme.SizeNameScrollBarSmall: 3, theme.SizeNameModalBlurRadius: 0,
}

// Size implements [fyne.Theme].
func (Theme) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := sizes[name]; ok {
		return size
	}
	return theme.DefaultTheme().Size(name)
}
