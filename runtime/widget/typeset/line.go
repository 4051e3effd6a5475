package typeset

import (
	"iter"
	"slices"

	"wbpsm/model/geom"
)

// Line is shaped text. Its lengths are in ems.
type Line struct {
	Text string
	// Glyphs are in the order of reading, which is not always that from left to right.
	Glyphs []Glyph
	Width  float64
	// RightToLeft is the direction of the paragraph.
	RightToLeft bool
}

// Glyph is an outline at its position in a line. Its fields have small types because the labels of a large graph hold very many glyphs.
type Glyph struct {
	*Outline
	x, y float32
	// offsetX is how far the font shifts the glyph from the pen position, for example to place an accent. For start, see [Glyph.Start].
	offsetX, start float32
	runeIndex      uint16
	level          level
	flags          glyphFlags
}

type glyphFlags uint8

const (
	isSpace glyphFlags = 1 << iota
	mayStartLine
)

// At returns the glyph's origin, from the left end of the baseline.
func (g Glyph) At() geom.Point { return geom.Pt(float64(g.x), float64(g.y)) }

// Start returns the width of the glyphs that are read before this one.
func (g Glyph) Start() float64 { return float64(g.start) }

// RuneIndex returns the index, in the line's text, of the first rune that the glyph shows.
func (g Glyph) RuneIndex() int { return int(g.runeIndex) }

// startOf is like [Glyph.Start], and also takes the index just past the last glyph.
func (l *Line) startOf(index int) float64 {
	if index == len(l.Glyphs) {
		return l.Width
	}
	return l.Glyphs[index].Start()
}

func (l *Line) placeGlyphs() {
	pen := 0.0
	for _, i := range visualOrder(l.Glyphs) {
		l.Glyphs[i].x = float32(pen) + l.Glyphs[i].offsetX
		pen += l.startOf(i+1) - l.startOf(i)
	}
}

// Span is a range of a line's glyphs, from Start up to End.
type Span struct{ Start, End int }

// Whole returns the span of all the glyphs.
func (l *Line) Whole() Span { return Span{0, len(l.Glyphs)} }

// WidthOf returns how wide some of the glyphs are.
func (l *Line) WidthOf(s Span) float64 { return l.startOf(s.End) - l.startOf(s.Start) }

func (l *Line) withoutTrailingSpaces(s Span) Span {
	for s.End > s.Start && l.Glyphs[s.End-1].flags&isSpace != 0 {
		s.End--
	}
	return s
}

// widthTolerance lets a text fit into exactly its own measured width, in spite of rounding.
const widthTolerance = 0.002

// Fits reports whether some of the glyphs are no wider than a width.
func (l *Line) Fits(s Span, width float64) bool { return l.WidthOf(s) <= width+widthTolerance }

// Breaks yields the lines into which the text breaks at a width, without the spaces at the breaks. It yields at least one line. As in
// Slate, a word that is wider than the width stays whole.
func (l *Line) Breaks(width float64) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		var current Span
		if l.Fits(l.Whole(), width) {
			current = l.Whole()
		}
		for end := current.End + 1; end <= len(l.Glyphs); end++ {
			if end < len(l.Glyphs) && l.Glyphs[end].flags&mayStartLine == 0 {
				continue
			}
			if current.End > current.Start && !l.Fits(l.withoutTrailingSpaces(Span{current.Start, end}), width) {
				if !yield(l.withoutTrailingSpaces(current)) {
					return
				}
				current.Start = current.End
			}
			current.End = end
		}
		if !l.Fits(current, width) {
			current = l.withoutTrailingSpaces(current)
		}
		yield(current)
	}
}

// Slice returns some of the glyphs as a line of their own.
func (l *Line) Slice(s Span) *Line {
	if s == l.Whole() {
		return l
	}
	slice := l.copyOf(s)
	slice.placeGlyphs()
	return slice
}

// Ellipsized returns as many of the glyphs as fit in a width with an ellipsis after them.
func (l *Line) Ellipsized(s Span, width float64, style Style) *Line {
	ellipsis := Shape("…", style)
	splitsCluster := func() bool { return s.End < len(l.Glyphs) && l.Glyphs[s.End].runeIndex == l.Glyphs[s.End-1].runeIndex }
	for s.End > s.Start && (!l.Fits(s, width-ellipsis.Width) || splitsCluster()) {
		s.End--
	}
	cut := l.copyOf(l.withoutTrailingSpaces(s))
	for _, g := range ellipsis.Glyphs {
		g.start += float32(cut.Width)
		g.runeIndex = uint16(len([]rune(cut.Text)))
		if l.RightToLeft {
			g.level = 1
		}
		cut.Glyphs = append(cut.Glyphs, g)
	}
	cut.Text, cut.Width = cut.Text+ellipsis.Text, cut.Width+ellipsis.Width
	cut.placeGlyphs()
	return cut
}

// copyOf returns some of the glyphs as a line in which they are yet to be placed.
func (l *Line) copyOf(s Span) *Line {
	line := &Line{Glyphs: slices.Clone(l.Glyphs[s.Start:s.End]), Width: l.WidthOf(s), RightToLeft: l.RightToLeft}
	if s.Start == s.End {
		return line
	}
	first := l.Glyphs[s.Start]
	end := len(l.Text)
	if s.End < len(l.Glyphs) {
		end = byteOffset(l.Text, l.Glyphs[s.End].RuneIndex())
	}
	line.Text = l.Text[byteOffset(l.Text, first.RuneIndex()):end]
	for i := range line.Glyphs {
		line.Glyphs[i].start -= first.start
		line.Glyphs[i].runeIndex -= first.runeIndex
	}
	return line
}

func byteOffset(text string, runeIndex int) int {
	for offset := range text {
		if runeIndex == 0 {
			return offset
		}
		runeIndex--
	}
	return len(text)
}

// Block is lines of text at their places, ready to paint. Its lengths are in the units of the space that it is painted in.
type Block struct {
	Face *Face
	// Size is the length of an em.
	Size  float64
	Lines []PlacedLine
	// OutlineSize is how far the outline reaches beyond the letters.
	OutlineSize  float64
	ShadowOffset geom.Point
}

// PlacedLine is one line of a [Block].
type PlacedLine struct {
	*Line
	// Origin is the left end of the baseline.
	Origin geom.Point
}

// LineBounds returns a rectangle around all that one line paints, with room for tall accents and swashes.
func (b *Block) LineBounds(line PlacedLine) geom.Rect {
	ems := geom.BoundingBox(geom.Pt(0, -1), geom.Pt(line.Width, 0.2)).Grow(0.6)
	r := geom.Rect{Min: ems.Min.Mul(b.Size), Max: ems.Max.Mul(b.Size)}.Moved(line.Origin).Grow(b.OutlineSize)
	return r.Union(r.Moved(b.ShadowOffset))
}

// Layer is one of the passes in which text is painted.
type Layer struct {
	Shows  bool
	Offset geom.Point
	// Grow is how far the layer reaches beyond the letters.
	Grow float64
}

// Layers returns the shadow, the outline and the letters, in the order in which they are painted.
func (b *Block) Layers() [3]Layer {
	return [3]Layer{
		{Shows: b.ShadowOffset != geom.Point{}, Offset: b.ShadowOffset}, {Shows: b.OutlineSize > 0, Grow: b.OutlineSize}, {Shows: true},
	}
}
