package typeset

import (
	"fmt"
	"strings"
	"sync"
	"syscall/js"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
)

// browserFace stands for the system's fonts, which a web page can measure and draw with, but cannot read.
var browserFace = new(font.Face)

func systemFace(rune, int) *font.Face { return browserFace }

var browserCanvas = sync.OnceValue(func() js.Value {
	return js.Global().Get("document").Call("createElement", "canvas").Call("getContext", "2d")
})

// appendBrowserRun adds a run of letters that only the browser has a font for, and reports whether it is such a run. The browser joins
// the letters of a word, so each piece between two possible line breaks becomes one glyph.
func (t *typesetter) appendBrowserRun(line *Line, run shaping.Input, runLevel level, style Style) bool {
	if run.Face != browserFace {
		return false
	}
	browserCanvas().Set("font", fmt.Sprintf("%d %dpx sans-serif", style.Face.Weight, shapingSize))
	add := func(letters string, at int, flags glyphFlags) {
		if letters == "" {
			return
		}
		if len(line.Glyphs) > 0 && !runLevel.rightToLeft() {
			line.Width += style.LetterSpacing
		}
		line.Glyphs = append(line.Glyphs, Glyph{
			Outline: &Outline{Letters: letters}, start: float32(line.Width), runeIndex: uint16(at), level: runLevel, flags: flags,
		})
		line.Width += browserCanvas().Call("measureText", letters).Get("width").Float() / shapingSize
	}
	t.breaks.Init(run.Text[run.RunStart:run.RunEnd])
	for pieces := t.breaks.LineIterator(); pieces.Next(); {
		piece, at := string(pieces.Line().Text), run.RunStart+pieces.Line().Offset
		word := strings.TrimRightFunc(piece, unicode.IsSpace)
		add(word, at, 0)
		add(piece[len(word):], at+utf8.RuneCountInString(word), isSpace)
	}
	return true
}
