package scene

import (
	"strings"

	"wbpsm/model/geom"
	"wbpsm/runtime/widget/typeset"
)

const (
	// capCenter is the distance from the baseline to the centre of a capital letter, as a fraction of the font size.
	capCenter = 0.36
	// maxLineRunes is how many runes of a line are shaped.
	maxLineRunes = 400
)

func (f Font) shape(text string) *typeset.Line {
	return typeset.Shape(text, typeset.Style{Face: typeset.Inter(f.Bold)})
}

func (t Text) paint(p *Painter) {
	if t.Color.A == 0 || t.Text == "" {
		return
	}
	p.paintLine(&typeset.Block{Size: t.Font.Size}, t.line(), glyphLayer{color: t.Color})
}

func (t Text) line() typeset.PlacedLine {
	shaped := t.Font.shape(t.Text)
	return typeset.PlacedLine{Line: shaped, Origin: t.At.Add(geom.Pt(-shaped.Width*t.Align, capCenter).Mul(t.Font.Size))}
}

// Width returns how wide a line of text is.
func (f Font) Width(text string) float64 { return f.shape(text).Width * f.Size }

// Fit shortens text to a width. It cuts from the middle, since long names tend to differ at their ends.
func (f Font) Fit(text string, width float64) string {
	runes := []rune(text)
	if len(runes) > maxLineRunes {
		runes = append(runes[:maxLineRunes/2], runes[len(runes)-maxLineRunes/2:]...)
		text = string(runes)
	}
	shaped := f.shape(text)
	if shaped.Width*f.Size <= width {
		return text
	}
	available := (width - f.Width("…")) / f.Size
	head, tail, headWidth := 0, len(runes), 0.0
	for _, g := range shaped.Glyphs {
		if g.Start() <= available*0.4 {
			head, headWidth = g.RuneIndex(), g.Start()
		} else if shaped.Width-g.Start() <= available-headWidth {
			tail = g.RuneIndex()
			break
		}
	}
	return string(runes[:head]) + "…" + string(runes[max(head, tail):])
}

// Wrap breaks text into at most limit lines of a width. If text is left over, the last line ends in an ellipsis.
func (f Font) Wrap(text string, width float64, limit int) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		for rest := []rune(paragraph); len(lines) <= limit; {
			end := f.breakAt(rest[:min(len(rest), maxLineRunes)], width)
			lines = append(lines, strings.TrimRight(string(rest[:end]), " "))
			rest = rest[end:]
			if len(rest) == 0 {
				break
			}
		}
	}
	if len(lines) > limit {
		lines = lines[:max(limit, 0)]
		if limit > 0 {
			lines[limit-1] += "…"
		}
	}
	return lines
}

// Fitting returns how many of the runes fit in a width. It returns at least 1 unless there are none.
func (f Font) Fitting(runes []rune, width float64) int {
	shaped := f.shape(string(runes))
	if shaped.Width*f.Size <= width {
		return len(runes)
	}
	fits := min(1, len(runes))
	for _, g := range shaped.Glyphs {
		if g.Start()*f.Size <= width {
			fits = max(fits, g.RuneIndex())
		}
	}
	return fits
}

// breakAt returns how many runes make the first line: up to the last space that fits, or else the last letter.
func (f Font) breakAt(runes []rune, width float64) int {
	fits := f.Fitting(runes, width)
	if fits == len(runes) {
		return fits
	}
	for i := fits; i > 0; i-- {
		if runes[i] == ' ' {
			return i + 1
		}
	}
	if fits > 1 && strings.ContainsRune("、。，．！？」』）ー", runes[fits]) {
		fits-- // Japanese typography forbids these at the start of a line.
	}
	return fits
}

// Cut returns the first line of text, shortened at its end to a width. It suits sentences, where [Font.Fit] suits names.
func (f Font) Cut(text string, width float64) string {
	text, _, more := strings.Cut(text, "\n")
	if runes := []rune(text); len(runes) > maxLineRunes {
		text, more = string(runes[:maxLineRunes]), true
	}
	shaped := f.shape(text)
	if !more && shaped.Width*f.Size <= width {
		return text
	}
	runes, available := []rune(text), (width-f.Width("…"))/f.Size
	end := len(runes)
	for i := len(shaped.Glyphs) - 1; i >= 0 && shaped.Width > available; i-- {
		end = shaped.Glyphs[i].RuneIndex()
		if shaped.Glyphs[i].Start() <= available {
			break
		}
	}
	return strings.TrimRight(string(runes[:end]), " ") + "…"
}
