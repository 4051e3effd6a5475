package model

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"math"
	"strings"
)

// White is opaque white. Multiplying a colour by it changes nothing.
var White = Color{1, 1, 1, 1}

// Times multiplies two colours, channel by channel.
func (c Color) Times(other Color) Color {
	for i := range c {
		c[i] *= other[i]
	}
	return c
}

// Luminance returns how light the colour looks, from 0 for black to 1 for white, whatever its alpha.
func (c Color) Luminance() float64 {
	return 0.2126*c[ChannelR] + 0.7152*c[ChannelG] + 0.0722*c[ChannelB]
}

// SRGB converts the colour to 8-bit sRGB, for display.
func (c Color) SRGB() color.NRGBA {
	return color.NRGBA{R: toByte(encodeGamma(c[0])), G: toByte(encodeGamma(c[1])), B: toByte(encodeGamma(c[2])), A: toByte(c[3])}
}

// Hex returns the colour as sRGB "#RRGGBB", with alpha after it unless it is opaque.
func (c Color) Hex() string {
	s := c.SRGB()
	if s.A == math.MaxUint8 {
		return fmt.Sprintf("#%02X%02X%02X", s.R, s.G, s.B)
	}
	return fmt.Sprintf("#%02X%02X%02X%02X", s.R, s.G, s.B, s.A)
}

// ParseHex reads sRGB as RGB, RRGGBB or RRGGBBAA, with or without a leading "#".
func ParseHex(text string) (Color, bool) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	b, err := hex.DecodeString(digits)
	if err != nil || len(b) != 4 {
		return Color{}, false
	}
	return FromSRGB(color.NRGBA{R: b[0], G: b[1], B: b[2], A: b[3]}), true
}

// FromSRGB converts an sRGB colour to linear. It rounds to six decimals, which distinguish all 256 levels and keep files readable.
func FromSRGB(c color.NRGBA) Color {
	linear := Color{decodeGamma(c.R), decodeGamma(c.G), decodeGamma(c.B), float64(c.A) / 255}
	for i, channel := range linear {
		linear[i] = math.Round(channel*1e6) / 1e6
	}
	return linear
}

func encodeGamma(linear float64) float64 {
	if linear <= 0.0031308 {
		return 12.92 * linear
	}
	return 1.055*math.Pow(linear, 1/2.4) - 0.055
}

func decodeGamma(level uint8) float64 {
	s := float64(level) / 255
	if s <= 0.04045 {
		return s / 12.92
	}
	return math.Pow((s+0.055)/1.055, 2.4)
}

func toByte(fraction float64) uint8 {
	if !(fraction > 0) {
		return 0
	}
	return uint8(math.Round(255 * min(fraction, 1)))
}
