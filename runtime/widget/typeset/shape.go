package typeset

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"

	"wbpsm/model/words"
)

// MaxLetters is the greatest number of letters that are shaped. An ellipsis replaces the rest of a longer text.
const MaxLetters = 20_000

// These limit the caches, in glyphs; a full cache is cleared. Text with a decimal number or a time in it has its own cache,
// because a running clock produces a new line in each frame and would otherwise evict the state names.
const maxCachedGlyphs, maxCachedNumberGlyphs, maxCachedOutlines = 600_000, 15_000, 10_000

var numberPattern = regexp.MustCompile(`\d[.:]\d`)

// Style is what decides the glyphs of a text, whatever its size.
type Style struct {
	Face *Face
	// Language is a code such as "ja", for the fonts that have forms for it. It may be empty.
	Language string
	// LetterSpacing is in ems. Right-to-left letters get none, since it would break their joins.
	LetterSpacing float64
	// NoLigatures keeps Latin letters apart, as Slate does.
	NoLigatures bool
	// Wraps makes shaping record where lines may break. Without it, [Line.Breaks] never breaks the text.
	Wraps bool
}

type lineKey struct {
	text  string
	style Style
}

type lineCache struct {
	lines  map[lineKey]*Line
	glyphs int
}

func (c *lineCache) add(key lineKey, line *Line, limit int) {
	// An entry takes about as much memory as this many glyphs.
	const overhead = 5
	if c.lines == nil || c.glyphs >= limit {
		*c = lineCache{lines: map[lineKey]*Line{}}
	}
	c.lines[key] = line
	c.glyphs += len(line.Glyphs) + overhead
}

type faceGlyph struct {
	face *font.Face
	id   font.GID
}

type typesetter struct {
	sync.Mutex
	shaper         shaping.HarfbuzzShaper
	runs           shaping.Segmenter
	breaks         segmenter.Segmenter
	lines, numbers lineCache
	outlines       map[faceGlyph]*Outline
}

var shared typesetter

// forget empties the caches, so that they keep no font in memory.
func (t *typesetter) forget() {
	t.Lock()
	defer t.Unlock()
	t.lines, t.numbers, t.outlines, t.shaper = lineCache{}, lineCache{}, nil, shaping.HarfbuzzShaper{}
}

// Shape returns a text as one line, in which control characters are spaces. It allocates nothing for a text that it has cached.
func Shape(text string, style Style) *Line {
	if len(text) > MaxLetters {
		text = words.Truncate(text, MaxLetters)
	}
	t := &shared
	t.Lock()
	defer t.Unlock()
	key := lineKey{text, style}
	if known := t.lines.lines[key]; known != nil {
		return known
	}
	if known := t.numbers.lines[key]; known != nil {
		return known
	}
	// The text may be a small piece of a large string, which the cache must not keep alive.
	key.text = strings.Clone(text)
	line := t.tryToShape(key.text, style)
	if line == nil {
		style.Face = style.Face.closestRoboto()
		line = cmp.Or(t.tryToShape(key.text, style), &Line{})
	}
	if numberPattern.MatchString(text) {
		t.numbers.add(key, line, maxCachedNumberGlyphs)
	} else {
		t.lines.add(key, line, maxCachedGlyphs)
	}
	return line
}

// tryToShape returns nil for a damaged font. Some damage only shows when the shaper follows a font's rules, and it then panics.
func (t *typesetter) tryToShape(text string, style Style) *Line {
	defer func() {
		if recover() != nil {
			t.shaper = shaping.HarfbuzzShaper{}
		}
	}()
	return t.shape(text, style)
}

// shapingSize is the size at which all text is shaped, to be scaled afterwards.
const shapingSize = 1000

func toEms(n fixed.Int26_6) float64 { return float64(n) / 64 / shapingSize }

var withoutLigatures = []shaping.FontFeature{
	{Tag: opentype.MustNewTag("liga")}, {Tag: opentype.MustNewTag("clig")}, {Tag: opentype.MustNewTag("calt")},
}

func (t *typesetter) shape(text string, style Style) *Line {
	runes := []rune(text)
	for i, r := range runes {
		if unicode.IsControl(r) || unicode.In(r, unicode.Zl, unicode.Zp) {
			runes[i] = ' '
		}
	}
	levels, base := bidiLevels(runes)
	line := &Line{Text: text, RightToLeft: base.rightToLeft(), Glyphs: make([]Glyph, 0, len(runes))}
	input := shaping.Input{Text: runes, Size: fixed.I(shapingSize), Language: language.NewLanguage(style.Language)}
	for input.RunEnd < len(runes) {
		input.RunStart = input.RunEnd
		runLevel := levels[input.RunStart]
		for input.RunEnd < len(runes) && levels[input.RunEnd] == runLevel {
			input.RunEnd++
		}
		for _, run := range t.runs.Split(input, fallback{style.Face}) {
			if !t.appendBrowserRun(line, run, runLevel, style) {
				t.appendRun(line, run, runLevel, style)
			}
		}
	}
	if style.Wraps {
		t.markBreaks(line, runes)
	}
	line.placeGlyphs()
	return line
}

// appendRun shapes letters of one font, script and direction.
func (t *typesetter) appendRun(line *Line, run shaping.Input, runLevel level, style Style) {
	run.Direction = di.DirectionLTR
	if runLevel.rightToLeft() {
		run.Direction = di.DirectionRTL
	}
	if style.NoLigatures && run.Script == language.Latin {
		run.FontFeatures = withoutLigatures
	}
	glyphs := t.shaper.Shape(run).Glyphs
	if runLevel.rightToLeft() {
		slices.Reverse(glyphs)
	}
	for i, g := range glyphs {
		startsCluster := i == 0 || glyphs[i-1].TextIndex() != g.TextIndex()
		if startsCluster && len(line.Glyphs) > 0 && !runLevel.rightToLeft() {
			line.Width += style.LetterSpacing
		}
		glyph := Glyph{
			Outline: t.outline(run.Face, g.GlyphID), y: float32(-toEms(g.YOffset)), offsetX: float32(toEms(g.XOffset)),
			start: float32(line.Width), runeIndex: uint16(g.TextIndex()), level: runLevel,
		}
		if unicode.IsSpace(run.Text[g.TextIndex()]) {
			glyph.flags |= isSpace
		}
		line.Glyphs = append(line.Glyphs, glyph)
		line.Width += toEms(g.Advance)
	}
}

// markBreaks flags the glyphs that may start a line, by Unicode's rules.
func (t *typesetter) markBreaks(line *Line, runes []rune) {
	t.breaks.Init(runes)
	glyphs := line.Glyphs
	for pieces := t.breaks.LineIterator(); pieces.Next(); {
		offset := pieces.Line().Offset
		for len(glyphs) > 0 && glyphs[0].RuneIndex() < offset {
			glyphs = glyphs[1:]
		}
		if len(glyphs) > 0 && glyphs[0].RuneIndex() == offset {
			glyphs[0].flags |= mayStartLine
		}
	}
}

func (t *typesetter) outline(face *font.Face, id font.GID) *Outline {
	key := faceGlyph{face, id}
	if known := t.outlines[key]; known != nil {
		return known
	}
	if t.outlines == nil || len(t.outlines) >= maxCachedOutlines {
		t.outlines = map[faceGlyph]*Outline{}
	}
	t.outlines[key] = readOutline(face, id)
	return t.outlines[key]
}
