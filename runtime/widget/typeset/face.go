// Package typeset turns text into positioned glyphs: it picks fonts, shapes, orders bidirectional text and breaks lines.
// Widgets and the editor's own drawings share it. Its results are immutable, and it is safe for several goroutines.
//
// It is internal to the application, and not part of the public API.
package typeset

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/go-text/typesetting/font"

	"wbpsm/model"
	"wbpsm/model/fontfile"
)

// The application's typeface, Inter, as OpenType files.
var (
	//go:embed fonts/Inter-Regular.otf
	InterRegularData []byte
	//go:embed fonts/Inter-SemiBold.otf
	InterSemiBoldData []byte
)

// Face is one weight or style of a font.
type Face struct {
	Family string
	// Weight is 400 for regular and 700 for bold.
	Weight int
	Italic bool
	// Height is the distance between two baselines, and Descent the part of it that lies below one. Both are in ems.
	Height, Descent float64
	// Data is the content of its TTF or OTF file.
	Data []byte

	// face may only be used with the typesetter's lock held.
	face *font.Face
	// isUserFont is set for a font from a user's file, which falls back to Roboto before the system's fonts.
	isUserFont bool
	// robotoTypeface is set for a face of Roboto.
	robotoTypeface model.Label
}

func parseFace(data []byte) (*Face, error) {
	parsed, err := fontfile.Parse(data)
	if err != nil {
		return nil, err
	}
	description, perEm := parsed.Describe(), float64(parsed.Upem())
	face := &Face{
		Family: description.Family, Weight: int(description.Aspect.Weight), Italic: description.Aspect.Style == font.StyleItalic,
		Height: 1.2, Descent: 0.25, Data: data, face: parsed,
	}
	if extents, ok := parsed.FontHExtents(); ok && extents.Ascender > extents.Descender {
		face.Height, face.Descent = float64(extents.Ascender-extents.Descender+extents.LineGap)/perEm, -float64(extents.Descender)/perEm
	}
	return face, nil
}

func mustParse(data []byte) *Face {
	face, err := parseFace(data)
	if err != nil {
		panic("typeset: an embedded font is damaged: " + err.Error())
	}
	return face
}

// builtInRoboto returns a function that parses a typeface of Roboto when it is first needed.
func builtInRoboto(typeface model.Label) func() *Face {
	return sync.OnceValue(func() *Face {
		face := mustParse(RobotoFiles[typeface])
		face.robotoTypeface = typeface
		return face
	})
}

var (
	interRegular  = sync.OnceValue(func() *Face { return mustParse(InterRegularData) })
	interSemiBold = sync.OnceValue(func() *Face { return mustParse(InterSemiBoldData) })

	robotoBold, robotoBoldItalic = builtInRoboto("Bold"), builtInRoboto("Bold Italic")
	robotoRegular, robotoItalic  = builtInRoboto("Regular"), builtInRoboto("Italic")
	robotoLight                  = builtInRoboto("Light")
)

// Inter returns the application's own typeface.
func Inter(bold bool) *Face {
	if bold {
		return interSemiBold()
	}
	return interRegular()
}

// RobotoTypefaces names the typefaces of Unreal's default font. The first is the default.
var RobotoTypefaces = []model.Label{"Bold", "Regular", "Light", "Italic", "Bold Italic"}

// The typefaces of the default font that Unreal lacks. They let a label keep its letters when it gets a style.
const (
	InterTypeface     model.Label = "Inter"
	InterBoldTypeface model.Label = "Inter Bold"
)

// IsInter reports whether a typeface is one of those two.
func IsInter(typeface model.Label) bool {
	return model.Same(typeface, InterTypeface) || model.Same(typeface, InterBoldTypeface)
}

// roboto returns a typeface of Unreal's default font. As in Unreal, a name that the font lacks gives Regular.
func roboto(typeface model.Label) *Face {
	switch strings.ToLower(strings.ReplaceAll(string(typeface), " ", "")) {
	case "", "none", "default", "bold":
		return robotoBold()
	case "bolditalic":
		return robotoBoldItalic()
	case "italic":
		return robotoItalic()
	case "light":
		return robotoLight()
	default:
		return robotoRegular()
	}
}

// maxUserFaces bounds the cache of parsed fonts, which gains an entry whenever a font's file is read again.
const maxUserFaces = 32

// userFaces holds the parsed fonts by the address of their data. A font that cannot be parsed has a nil entry.
var userFaces = struct {
	sync.Mutex
	byData map[*byte]*Face
}{byData: map[*byte]*Face{}}

// FaceOf returns the named typeface of a font, or the font's first typeface if none has that name. A nil or damaged font gives Roboto.
func FaceOf(from *model.Font, typeface model.Label) *Face {
	if from == nil || len(from.Typefaces) == 0 {
		if IsInter(typeface) {
			return Inter(model.Same(typeface, InterBoldTypeface))
		}
		return roboto(typeface)
	}
	index := slices.IndexFunc(from.Typefaces, func(t model.Typeface) bool { return strings.EqualFold(string(t.Name), string(typeface)) })
	if face := userFace(from.Typefaces[max(index, 0)].Data); face != nil {
		return face
	}
	return roboto(typeface)
}

func userFace(data []byte) *Face {
	if len(data) == 0 {
		return nil
	}
	userFaces.Lock()
	defer userFaces.Unlock()
	if face, known := userFaces.byData[&data[0]]; known {
		return face
	}
	if len(userFaces.byData) >= maxUserFaces {
		clear(userFaces.byData)
		shared.forget()
	}
	face, err := parseFace(data)
	if err == nil {
		face.isUserFont = true
	}
	userFaces.byData[&data[0]] = face
	return face
}

// RobotoTypeface returns the typeface of Roboto that the face is, or that it takes missing letters from. It is "" for Inter.
func (f *Face) RobotoTypeface() model.Label {
	if f.isUserFont {
		return f.closestRoboto().robotoTypeface
	}
	return f.robotoTypeface
}

// closestRoboto returns the typeface of Roboto that looks most like a face.
func (f *Face) closestRoboto() *Face {
	bold := f.Weight >= int(font.WeightSemibold)
	switch {
	case bold && f.Italic:
		return robotoBoldItalic()
	case bold:
		return robotoBold()
	case f.Italic:
		return robotoItalic()
	default:
		return robotoRegular()
	}
}

// fallback finds a font for each letter. It may only be used with the typesetter's lock held.
type fallback struct{ *Face }

// ResolveFace implements shaping.Fontmap.
func (f fallback) ResolveFace(r rune) *font.Face {
	if hasGlyph(f.face, r) {
		return f.face
	}
	if f.isUserFont && hasGlyph(f.closestRoboto().face, r) {
		return f.closestRoboto().face
	}
	return cmp.Or(systemFace(r, f.Weight), f.face)
}

func hasGlyph(face *font.Face, r rune) bool {
	_, ok := face.NominalGlyph(r)
	return ok
}
