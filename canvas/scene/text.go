package scene

import (
	"image"
	"math"
	"strings"

	"wbpsm/model/geom"
)

const (
	// middle is how far above the baseline the middle of a capital is.
	middle = 0.36
	// mostGlyphs bounds a painter's cache, so that memory stays flat while zooming.
	mostGlyphs = 3000
	// largestCached is the size in pixels above which glyphs are filled each time.
	largestCached = 72
	// subpixels is how many positions within a pixel, and sizes between two, have masks of their own.
	subpixels = 4
	// longestLine is how many letters of a line are ever shaped.
	longestLine = 400
)

type glyphKey struct {
	glyph        *glyph
	size, offset int
}

// Width returns how wide a line of text is.
func (f Font) Width(text string) float64 { return shape(text, f.Bold).width * f.Size }

// Fit shortens text to a width. It cuts from the middle, since long names tend to differ at their ends.
func (f Font) Fit(text string, width float64) string {
	runes := []rune(text)
	if len(runes) > longestLine {
		runes = append(runes[:longestLine/2], runes[len(runes)-longestLine/2:]...)
		text = string(runes)
	}
	shaped := shape(text, f.Bold)
	if shaped.width*f.Size <= width {
		return text
	}
	room := (width - f.Width("…")) / f.Size
	head, tail, headWidth := 0, len(runes), 0.0
	for _, g := range shaped.glyphs {
		if g.at.X <= room*0.4 {
			head, headWidth = g.letter, g.at.X
		} else if shaped.width-g.at.X <= room-headWidth {
			tail = g.letter
			break
		}
	}
	return string(runes[:head]) + "…" + string(runes[max(head, tail):])
}

// Wrap breaks text into at most so many lines of a width. If there is more, the last line says so.
func (f Font) Wrap(text string, width float64, most int) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		for rest := []rune(paragraph); len(lines) <= most; {
			end := f.breakAt(rest[:min(len(rest), longestLine)], width)
			lines = append(lines, strings.TrimRight(string(rest[:end]), " "))
			if rest = rest[end:]; len(rest) == 0 {
				break
			}
		}
	}
	if len(lines) > most {
		if lines = lines[:max(most, 0)]; most > 0 {
			lines[most-1] += "…"
		}
	}
	return lines
}

// Fitting returns how many of some letters fit in a width, and at least one if there is any.
func (f Font) Fitting(runes []rune, width float64) int {
	shaped := shape(string(runes), f.Bold)
	if shaped.width*f.Size <= width {
		return len(runes)
	}
	fits := min(1, len(runes))
	for _, g := range shaped.glyphs {
		if g.at.X*f.Size <= width {
			fits = max(fits, g.letter)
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
		fits-- // these may not begin a line
	}
	return fits
}

func (t Text) paint(p *Painter) {
	if t.Color.A == 0 || t.Text == "" {
		return
	}
	shaped := shape(t.Text, t.Font.Bold)
	origin := t.At.Add(geom.Pt(-shaped.width*t.Align, middle).Mul(t.Font.Size))
	m := geom.Scale(t.Font.Size, t.Font.Size).Then(geom.Translate(origin)).Then(p.matrix)
	if p.pixelsOf(m.Bounds(geom.XYWH(-0.5, -1.5, shaped.width+1, 2.2))).Empty() {
		return
	}
	if p.moving || !p.upright() || m.XX > largestCached {
		for _, g := range shaped.glyphs {
			p.fill(g.contours, geom.Translate(g.at).Then(m), t.Color)
		}
		return
	}
	size := int(math.Round(m.XX * subpixels))
	for _, g := range shaped.glyphs {
		at := m.Apply(g.at)
		x := math.Floor(at.X + 0.5/subpixels)
		key := glyphKey{g.glyph, size, int(math.Round((at.X - x) * subpixels))}
		p.stamp(p.maskOf(key), image.Pt(int(x), int(math.Round(at.Y))), t.Color)
	}
}

func (p *Painter) maskOf(key glyphKey) *image.Alpha {
	if mask := p.glyphs[key]; mask != nil {
		return mask
	}
	if p.glyphs == nil || len(p.glyphs) >= mostGlyphs {
		p.glyphs = map[glyphKey]*image.Alpha{}
	}
	size := float64(key.size) / subpixels
	m := geom.Scale(size, size).Then(geom.Translate(geom.Pt(float64(key.offset)/subpixels, 0)))
	b := boundsOf(key.glyph.contours, m)
	mask := image.NewAlpha(image.Rect(int(math.Floor(b.Min.X)), int(math.Floor(b.Min.Y)), int(math.Ceil(b.Max.X)), int(math.Ceil(b.Max.Y))))
	if !mask.Rect.Empty() {
		p.rasterize(key.glyph.contours, m, mask)
	}
	p.glyphs[key] = mask
	return mask
}

// Cut shortens text to a width from its end, as suits a sentence. It also makes one line of it.
func (f Font) Cut(text string, width float64) string {
	text, _, more := strings.Cut(text, "\n")
	if runes := []rune(text); len(runes) > longestLine {
		text, more = string(runes[:longestLine]), true
	}
	shaped := shape(text, f.Bold)
	if !more && shaped.width*f.Size <= width {
		return text
	}
	runes, room := []rune(text), (width-f.Width("…"))/f.Size
	end := len(runes)
	for i := len(shaped.glyphs) - 1; i >= 0 && shaped.width > room; i-- {
		if end = shaped.glyphs[i].letter; shaped.glyphs[i].at.X <= room {
			break
		}
	}
	return strings.TrimRight(string(runes[:end]), " ") + "…"
}
