package diagram

import (
	"slices"
	"strings"
	"unicode"

	"wbpsm/canvas/scene"
	"wbpsm/model"
)

// fittedName is a state's name, broken into lines that fit its node.
type fittedName struct {
	font  scene.Font
	lines []string
}

// textSize is a font size, with the number of lines that fit on a node at that size.
type textSize struct {
	size  float64
	lines int
}

// The sizes to try, best first: near for a node that shows its details, and far for one that shows only its name.
// They do not depend on the zoom, so that zooming never has to fit the names again.
var (
	nearSizes = []textSize{{14, 1}, {12.5, 1}, {11, 1}, {12, 2}, {11, 2}}
	farSizes  = []textSize{{25, 1}, {22, 2}, {19, 3}, {17, 3}, {16, 3}}
)

const farInset = 16

func (g *Graph) farName(index int) fittedName {
	if g.farNames[index].lines == nil {
		g.farNames[index] = fitName(model.Spell(g.Definition.States[index].StateName), NodeSize.X-farInset-5, farSizes)
	}
	return g.farNames[index]
}

// ReadableZoom returns the lowest zoom at which most names can be read.
func (g *Graph) ReadableZoom() float64 {
	const minPixels, maxSampled = 7.5, 100
	var sizes []float64
	for i := 0; i < len(g.farNames); i += 1 + len(g.farNames)/maxSampled {
		sizes = append(sizes, g.farName(i).font.Size)
	}
	if len(sizes) == 0 {
		return nameZoom
	}
	slices.Sort(sizes)
	return minPixels / sizes[len(sizes)/4]
}

func fitName(name string, width float64, sizes []textSize) fittedName {
	return fitText(name, scene.Font{Bold: true}, width, sizes)
}

// fitText uses the first size at which a text fits when broken at its spaces and underscores, so that names such as PlayButton_Hover
// and QuitButton_Pressed break alike. Failing that, it breaks between any words. If no size fits, it breaks the text anywhere
// and omits the middle of the last line, because long names tend to differ at their ends.
func fitText(text string, font scene.Font, width float64, sizes []textSize) fittedName {
	last := sizes[len(sizes)-1]
	font.Size = last.size
	runes := []rune(font.Fit(text, width*float64(last.lines+1)))
	breaks := []func(before, r rune) bool{followsSeparator, startsWord}
	if !strings.ContainsAny(text, separators) {
		breaks = breaks[1:]
	}
	for _, canBreak := range breaks {
		for _, s := range sizes {
			font.Size = s.size
			if lines := breakName(runes, font, width, s.lines, canBreak); font.Width(lines[len(lines)-1]) <= width {
				// Use narrower lines if the text still fits, so that a short word is not left alone on the last line.
				even := breakName(runes, font, 0.8*width, len(lines), canBreak)
				if len(lines) > 1 && font.Width(even[len(even)-1]) <= 0.8*width {
					lines = even
				}
				return fittedName{font, lines}
			}
		}
	}
	lines := breakName(runes, font, width, last.lines, func(_, r rune) bool { return !unicode.IsMark(r) })
	lines[len(lines)-1] = font.Fit(lines[len(lines)-1], width)
	return fittedName{font, lines}
}

// breakName breaks a name into at most maxLines lines. The last line holds the remainder, and may be too wide.
func breakName(runes []rune, font scene.Font, width float64, maxLines int, canBreak func(before, r rune) bool) (lines []string) {
	for len(lines) < maxLines-1 && font.Width(string(runes)) > width {
		at := font.Fitting(runes, width)
		for at > 0 && (at == len(runes) || !canBreak(runes[at-1], runes[at])) {
			at--
		}
		if at == 0 {
			break
		}
		lines, runes = append(lines, strings.TrimRight(string(runes[:at]), " ")), []rune(strings.TrimLeft(string(runes[at:]), " "))
	}
	return append(lines, string(runes))
}

const separators = " _"

func followsSeparator(before, r rune) bool {
	return r == ' ' || strings.ContainsRune(separators, before)
}

// startsWord detects word boundaries in names such as Idle_Calm, IdleCalm and Idle calm. Japanese and Chinese break between characters.
func startsWord(before, r rune) bool {
	isWordRune := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }
	return r == ' ' || isWordRune(r) && !isWordRune(before) || unicode.IsLower(before) && unicode.IsUpper(r) ||
		unicode.In(r, unicode.Han, unicode.Hiragana) || unicode.Is(unicode.Katakana, r) && unicode.In(before, unicode.Han, unicode.Hiragana)
}
