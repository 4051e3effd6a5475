//go:build !js

package typeset

import (
	"io"
	"log"
	"os"
	"path/filepath"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
)

var systemFonts = sync.OnceValue(func() *fontscan.FontMap {
	fonts := fontscan.NewFontMap(log.New(io.Discard, "", 0))
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	// If this fails, a missing letter is drawn as a box.
	_ = fonts.UseSystemFonts(filepath.Join(cache, "wbpsm"))
	return fonts
})

// systemFace returns one of the system's fonts that has a letter, or nil.
func systemFace(r rune, weight int) *font.Face {
	aspect := font.Aspect{Weight: font.WeightNormal}
	if weight >= int(font.WeightSemibold) {
		aspect.Weight = font.WeightBold
	}
	system := systemFonts()
	system.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif}, Aspect: aspect})
	system.SetScript(language.LookupScript(r))
	if face := system.ResolveFace(r); face != nil && hasGlyph(face, r) {
		return face
	}
	return nil
}

// appendBrowserRun does nothing outside a web page.
func (*typesetter) appendBrowserRun(*Line, shaping.Input, level, Style) bool { return false }
