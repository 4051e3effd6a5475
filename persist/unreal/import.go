// Package unreal reads the forms in which Unreal and FModel give curves, widgets and gameplay tags.
// It also writes widgets, as the text that UMG's designer pastes.
//
// The package's comments use these terms:
//
//   - An asset is a .uasset file of an Unreal project, which [ReadAsset] reads.
//   - A dump is the JSON that the tool FModel exports for an asset.
//   - Object text is what Unreal puts on the clipboard for copied objects. It starts with "Begin Object".
//   - A widget of Unreal's is one element of a blueprint's tree, such as a Button. It becomes a [model.Part].
//   - To map something is to convert it from Unreal's form to the model's.
//   - A folded name has been passed through [model.Fold], so that it can be compared regardless of case.
//
// It is internal to the application, and not part of the public API.
package unreal

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/persist/disk"
	"wbpsm/persist/source"
)

// Imported is the result of an import: curves or a widget. It has no validation error.
type Imported struct {
	// Name is the asset's name or, failing that, the file's without its ending. It may be empty for the clipboard.
	Name   string
	Curves []model.Curve
	Widget *model.Widget
	// LeftOut has one sentence for each thing that was left out or changed.
	LeftOut []string
}

// Document returns the widget, or an atlas of the curves.
func (i Imported) Document() model.Document {
	if i.Widget != nil {
		return i.Widget
	}
	return &model.Atlas{Curves: i.Curves}
}

// Summary counts what was imported: "3 curves", or "5 parts, 2 clips and 1 function".
func (i Imported) Summary() string {
	if i.Widget == nil {
		return words.Count(len(i.Curves), "curve")
	}
	parts := slices.Collect(i.Widget.Parts())
	return words.List([]string{
		words.Count(len(parts), "part"), words.Count(len(i.Widget.Clips), "clip"), words.Count(len(i.Widget.Functions), "function"),
	})
}

// ErrNothing is among the causes of the error for well-formed content that holds neither a curve nor a widget.
var ErrNothing = errors.New("nothing to import")

// Clipboard is the name under which to import text that came from no file.
const Clipboard = "Clipboard"

// Import reads curves or a widget, and detects the format from the content. The path appears in errors, and names a
// curve that has no name of its own. Errors are of type *[disk.Error].
func Import(path string, data []byte) (Imported, error) {
	r, err := newReader(path, data)
	if err != nil {
		return Imported{}, err
	}
	err = r.read()
	if errors.Is(err, ErrNothing) && r.hasTags() {
		err = r.nothingToImport("it lists gameplay tags; put the file in the open folder, and they are offered without an import")
	}
	if err != nil {
		return Imported{}, err
	}
	r.nameCurves()
	return r.result, nil
}

var importEndings = []string{".json", ".csv", ".tsv", ".t3d", ".copy", ".txt"}

// Endings returns the endings that files to import usually have, for a file dialog.
func Endings() []string { return slices.Clone(importEndings) }

// MayImport reports whether a file's name suggests that it can be imported.
func MayImport(path string) bool {
	return !disk.IsDocument(path) && slices.Contains(importEndings, strings.ToLower(filepath.Ext(path)))
}

// Recognizes reports whether content is meant for [Import], which may still find an error in it. It distinguishes a dump
// from one of wbpsm's own files, and copied widgets from other text on the clipboard.
func Recognizes(data []byte) bool {
	r, err := newReader(Clipboard, data)
	if err != nil {
		return false
	}
	switch r.detectFormat() {
	case objectText:
		return true
	case jsonText:
		return r.recognizesJSON()
	default:
		return !errors.Is(r.read(), ErrNothing)
	}
}

var dumpStart = regexp.MustCompile(`(?i)\A\s*(?:\[\s*\{\s*"(?:Type|Name)"|\{\s*"floatCurves?")`)

func (r *reader) recognizesJSON() bool {
	// The largest files are widget dumps and wbpsm's own. gjson identifies those without building a tree.
	switch {
	case gjson.Get(r.text, `#(Type=="`+blueprintClass+`")`).Exists():
		return true
	case gjson.Get(r.text, "FormatVersion").Exists():
		return false
	}
	root, err := r.jsonRoot()
	if err != nil {
		return dumpStart.MatchString(r.text)
	}
	return !errors.Is(r.readJSON(root), ErrNothing)
}

// Find returns the files beneath a folder that pass [MayImport], sorted by path. It skips what [disk.Find] skips.
// With an error it also returns what it could find.
func Find(folder string) ([]string, error) { return disk.Find(folder, MayImport) }

// reader holds the state of one import.
type reader struct {
	path   string
	source *source.Text
	text   string
	result Imported
	// approximations has an entry for each sentence of the result's LeftOut, and noted holds the index of each sentence.
	approximations []model.Approximation
	noted          map[string]int
	// currentParts holds the part that is being read, if any.
	currentParts []model.PartName
	// err is the first value that could not be read. Reading continues with defaults, and the error refuses the file at the end.
	err error
	// values counts the values of object text, for the limit.
	values int
	// project is nil unless the file is an asset. Only an asset can lead to other files being read. An asset has no text, so source
	// is then nil.
	project *project
}

func newReader(path string, data []byte) (*reader, error) {
	text, err := source.Decode(path, data, "text")
	if err != nil {
		return nil, err
	}
	r := &reader{path: path, source: text, text: text.String(), noted: map[string]int{}}
	if path != Clipboard {
		base := path[strings.LastIndexAny(path, `/\`)+1:]
		r.result.Name = strings.ToValidUTF8(strings.TrimSuffix(base, filepath.Ext(base)), "_")
	}
	return r, nil
}

type textFormat uint8

const (
	tableText textFormat = iota
	jsonText
	objectText
	settingsText
)

var (
	settingsStart = regexp.MustCompile(`\A(?:\s*[;#].*\n)*\s*\[[/A-Za-z][^\n"{,]*\][ \t]*(?:\n|\z)`)
	jsonStart     = regexp.MustCompile(`\A\s*(?:\{|\[\s*(?:[\[\]{"]|/[/*]|null|\z)|/[/*])`)
	objectStart   = regexp.MustCompile(`(?im)^[ \t]*Begin[ \t]+Object\b`)
)

func (r *reader) detectFormat() textFormat {
	const maxSniffBytes = 1 << 16
	switch start := r.text[:min(len(r.text), maxSniffBytes)]; {
	case jsonStart.MatchString(start):
		return jsonText
	case objectStart.MatchString(start):
		return objectText
	case settingsStart.MatchString(start):
		return settingsText
	}
	return tableText
}

func (r *reader) read() error {
	switch r.detectFormat() {
	case jsonText:
		root, err := r.jsonRoot()
		if err != nil {
			return err
		}
		return r.readJSON(root)
	case objectText:
		return r.readObjectText()
	case settingsText:
		return r.nothingToImport("this is a settings file")
	default:
		return r.readTable()
	}
}

func (r *reader) nothingToImport(why string) error {
	return &disk.Error{Path: r.path, Err: fmt.Errorf("%w: %s", ErrNothing, why)}
}

// maxNotes keeps the list of what was left out short enough for a window to show.
const maxNotes = 2000

// note records that something visible was left out or changed. The record names the part that is being read, if there is one.
func (r *reader) note(format string, args ...any) {
	r.approximate(model.AffectsLook, fmt.Sprintf(format, args...), r.currentParts...)
}

// noteUnseen is like note, for something that is not known to change the look.
func (r *reader) noteUnseen(format string, args ...any) {
	r.approximate(model.NoKnownImpact, fmt.Sprintf(format, args...), r.currentParts...)
}

// approximate adds a sentence to the list of what was left out or changed. If the sentence is listed already, only the parts are
// added.
func (r *reader) approximate(impact model.Impact, sentence string, parts ...model.PartName) {
	if _, isListed := r.noted[sentence]; !isListed && len(r.result.LeftOut) >= maxNotes {
		impact, sentence, parts = model.AffectsLook, "More was left out than can be listed.", nil
	}
	index, isListed := r.noted[sentence]
	if !isListed {
		index, r.noted[sentence] = len(r.approximations), len(r.approximations)
		r.approximations = append(r.approximations, model.Approximation{Sentence: sentence, Impact: impact})
		r.result.LeftOut = append(r.result.LeftOut, sentence)
	}
	// One part can give rise to the same sentence several times in a row.
	if listed := &r.approximations[index].Parts; !slices.Equal((*listed)[max(0, len(*listed)-len(parts)):], parts) {
		*listed = append(*listed, parts...)
	}
}

func (r *reader) lineAt(offset int) int {
	line, _ := r.source.Position(offset)
	return line
}

func (r *reader) nameCurves() {
	var names namer
	for i := range r.result.Curves {
		curve := &r.result.Curves[i]
		curve.Name = model.CurveName(r.uniqueName(&names, "curve", string(curve.Name)))
	}
}
