package diagram

import (
	"slices"
	"strings"
	"unicode"

	"wbpsm/canvas/scene"
	"wbpsm/model"
)

// nameplate is a state's name, set to fit its card.
type nameplate struct {
	font  scene.Font
	lines []string
}

// setting is a size of type, with the most lines that a card has room for at that size.
type setting struct {
	size  float64
	lines int
}

// The settings to try, best first: for a card with its details, and for one that shows its name alone.
// They do not depend on the zoom, so that zooming sets no name again.
var (
	nearSettings = []setting{{14, 1}, {12.5, 1}, {12, 2}, {11, 2}}
	farSettings  = []setting{{25, 1}, {22, 2}, {19, 3}, {17, 3}}
)

const farInset = 16

func (g *Graph) farName(index int) nameplate {
	if g.farNames[index].lines == nil {
		g.farNames[index] = fitName(model.Spell(g.Definition.States[index].StateName), CardSize.X-farInset-5, farSettings)
	}
	return g.farNames[index]
}

// ReadableZoom returns the least zoom at which most names can be read.
func (g *Graph) ReadableZoom() float64 {
	const leastPixels, mostSampled = 7.5, 100
	var sizes []float64
	for i := 0; i < len(g.farNames); i += 1 + len(g.farNames)/mostSampled {
		sizes = append(sizes, g.farName(i).font.Size)
	}
	if slices.Sort(sizes); len(sizes) == 0 {
		return titleZoom
	}
	return leastPixels / sizes[len(sizes)/4]
}

// fitName uses the first setting in which a name fits when it is broken between words.
// Failing that it breaks anywhere, and leaves out the middle of the last line, since long names tend to differ at their ends.
func fitName(name string, width float64, settings []setting) nameplate {
	font, last := scene.Font{Bold: true}, settings[len(settings)-1]
	font.Size = last.size
	runes := []rune(font.Fit(name, width*float64(last.lines+1)))
	for _, s := range settings {
		font.Size = s.size
		if lines := breakName(runes, font, width, s.lines, startsWord); font.Width(lines[len(lines)-1]) <= width {
			// Narrower lines, if they will do, leave no short word alone on the last.
			if even := breakName(runes, font, 0.8*width, len(lines), startsWord); len(lines) > 1 && font.Width(even[len(even)-1]) <= 0.8*width {
				lines = even
			}
			return nameplate{font, lines}
		}
	}
	lines := breakName(runes, font, width, last.lines, func(_, r rune) bool { return !unicode.IsMark(r) })
	lines[len(lines)-1] = font.Fit(lines[len(lines)-1], width)
	return nameplate{font, lines}
}

// breakName fills up to so many lines. The last holds all that is left, and may be too wide.
func breakName(runes []rune, font scene.Font, width float64, most int, canBreak func(before, r rune) bool) (lines []string) {
	for len(lines) < most-1 && font.Width(string(runes)) > width {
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

// startsWord finds the words of names such as Idle_Calm, IdleCalm and Idle calm. Japanese and Chinese break between letters.
func startsWord(before, r rune) bool {
	isWordy := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }
	return r == ' ' || isWordy(r) && !isWordy(before) || unicode.IsLower(before) && unicode.IsUpper(r) ||
		unicode.In(r, unicode.Han, unicode.Hiragana) || unicode.Is(unicode.Katakana, r) && unicode.In(before, unicode.Han, unicode.Hiragana)
}
