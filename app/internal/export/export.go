// Package export writes a document in other formats. The command line and the window share its table of formats.
//
// It is internal to the application, and not part of the public API.
package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"wbpsm/app/internal/publish"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/runtime"
	"wbpsm/runtime/pack"
)

// Format describes one export format.
type Format struct {
	// Name identifies the format on the command line, and Title is its menu label.
	Name, Title string
	Extension   string
	Kinds       []model.FileKind
	// These say which options of a [Job] the format uses.
	TakesSteps, TakesCurve, TakesColors, TakesScale, TakesLossy, TakesScripts bool
	// TakesFrames stands for Width and FrameRate, and TakesBackground for Opaque.
	TakesFrames, TakesBackground bool

	write func(context.Context, Job) (Result, error)
	// stem, if set, returns the default relative path without its extension. Otherwise the document's name is used.
	stem func(Job) string
}

// Job is what to export. Only Bundle must be set.
type Job struct {
	Bundle *model.Bundle
	// Path is where the result will be saved. A header needs it, because it includes its own file name.
	Path string
	// FromWindow is set for an export that no script asked for, which may go into [PlainFolder].
	FromWindow bool
	// Steps is the test to play. If it is nil, the bundle's own test is played, or else a tour of the states.
	Steps    *model.Sequence
	AsUnreal bool
	// Scripts holds the tests and timelines that a web page offers to play. Each must drive the machine that is exported.
	Scripts []*model.File
	// Curve is one of [Curves]. It may be left out where there is only one.
	Curve model.CurveName
	// Colors is the theme; nil is the dark one.
	Colors *palette.Palette
	// Backdrop lies behind the widget in a web page. If it is nil, the page has the one that the window starts with for that file.
	Backdrop *palette.Backdrop
	// Scale is the number of pixels per unit; 0 selects the format's default.
	Scale float64
	// Width is an animation's width in pixels, which takes the place of Scale. FrameRate is its frames a second. 0 selects the default.
	Width, FrameRate int
	// Opaque puts the stage's colour behind an animation.
	Opaque bool
	// Lossy allows an export that has losses. Otherwise it fails with a [LossError].
	Lossy bool
	// Progress, if set, receives the fraction of a long export that is done. It is called on another goroutine.
	Progress func(fraction float64)

	// name and curves are set by [SaveAll], which computes them once for many files.
	name   exportName
	curves []exportedCurve
}

// Result is the content of an exported file.
type Result struct {
	Data []byte
	// Notes holds one-line remarks for the user. Unlike losses, they do not make the export fail.
	Notes []string
	// Losses holds what a lossy export could not carry.
	Losses []Loss
}

func (r *Result) addNote(format string, args ...any) {
	r.Notes = append(r.Notes, oneLine(fmt.Sprintf(format, args...)))
}

// Formats returns every format, in the order of a menu.
func Formats() []Format {
	definition := []model.FileKind{model.DefinitionFile}
	playable := []model.FileKind{model.DefinitionFile, model.GroupFile, model.SequenceFile}
	return []Format{
		{Name: "svg", Title: "Diagram as SVG", Extension: ".svg", Kinds: definition, TakesColors: true, TakesLossy: true, write: writeSVG},
		{
			Name: "png", Title: "Diagram or widget as PNG", Extension: ".png",
			Kinds:       []model.FileKind{model.DefinitionFile, model.WidgetFile},
			TakesColors: true, TakesScale: true, TakesLossy: true, write: writePNG,
		},
		{Name: "mermaid", Title: "Diagram as Mermaid", Extension: ".mmd", Kinds: definition, TakesLossy: true, write: writeMermaid},
		{
			Name: "webp", Title: "Animation as WebP", Extension: ".webp", Kinds: playable,
			TakesSteps: true, TakesFrames: true, TakesBackground: true, TakesScale: true, TakesLossy: true, write: webpFormat.write,
		},
		{
			Name: "gif", Title: "Animation as GIF", Extension: ".gif", Kinds: playable,
			TakesSteps: true, TakesFrames: true, TakesScale: true, TakesLossy: true, write: writeGIF,
		},
		{
			Name: "html", Title: "Playable web page", Extension: ".html", TakesScripts: true, TakesLossy: true, write: writeHTML,
			Kinds: []model.FileKind{model.DefinitionFile, model.GroupFile, model.WidgetFile, model.TimelineFile, model.SequenceFile},
		},
		{Name: "pack", Title: "Pack for a game", Extension: pack.Ending, Kinds: publish.Kinds(), write: writePack},
		{
			Name: "umg", Title: "Widget as UMG text", Extension: ".umg.txt", TakesLossy: true, write: writeUMG,
			Kinds: []model.FileKind{model.WidgetFile, model.DefinitionFile, model.GroupFile},
		},
		{
			Name: "unreal", Title: "JSON for the third-party plugin", Extension: ".unreal.json", Kinds: definition,
			TakesLossy: true, write: writeUnreal,
		},
		{Name: "header", Title: "State enum header", Extension: ".h", Kinds: definition, write: writeHeader, stem: headerStem},
		{
			Name: "curve", Title: "Curve as Unreal JSON", Extension: ".json",
			Kinds:      []model.FileKind{model.DefinitionFile, model.AtlasFile},
			TakesCurve: true, TakesLossy: true, write: writeCurve, stem: curveStem,
		},
		{
			Name: "contract", Title: "Contract as Markdown", Extension: ".md", TakesLossy: true, write: writeContract,
			Kinds: []model.FileKind{model.DefinitionFile, model.GroupFile},
		},
	}
}

// FormatByName returns the format with a name, ignoring case.
func FormatByName(name string) (Format, error) {
	var names []string
	for _, format := range Formats() {
		if strings.EqualFold(format.Name, name) {
			return format, nil
		}
		names = append(names, format.Name)
	}
	return Format{}, fmt.Errorf("there is no format %q; expected one of %s", name, strings.Join(names, ", "))
}

// AppliesTo reports whether a kind of file can be exported in the format.
func (f Format) AppliesTo(kind model.FileKind) bool { return slices.Contains(f.Kinds, kind) }

// For returns the format with the options that it takes for one kind of file. A widget has no theme.
func (f Format) For(kind model.FileKind) Format {
	f.TakesColors = f.TakesColors && kind != model.WidgetFile
	return f
}

// Write builds an export in memory. It returns as soon as ctx is cancelled. Its errors name the document's file.
func (f Format) Write(ctx context.Context, job Job) (Result, error) {
	root := job.Bundle.Root
	name := cmp.Or(root.Path, titleOf(root))
	if kind := root.Document.FileKind(); !f.AppliesTo(kind) {
		return Result{}, fmt.Errorf("%s: this is %s; the %s format needs %s", name, kind.Phrase(), f.Name, f.Kinds[0].Phrase())
	}
	if !(job.Scale >= 0) {
		return Result{}, errors.New("the scale must be more than 0")
	}
	if job.Width < 0 {
		return Result{}, errors.New("the width must be more than 0")
	}
	job.Colors = cmp.Or(job.Colors, palette.Dark)
	var (
		result Result
		err    error
		crash  string
		done   = make(chan struct{})
	)
	// Routing wires and compressing an image cannot be cancelled. They have no side effects, so the goroutine can be abandoned.
	go func() {
		defer close(done)
		// A panic is passed to the caller, which may have unsaved work to rescue.
		defer func() {
			if cause := recover(); cause != nil {
				crash = fmt.Sprintf("%v\n%s", cause, debug.Stack())
			}
		}()
		result, err = f.write(ctx, job)
	}()
	select {
	case <-done:
		if crash != "" {
			panic(crash)
		}
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	_, invalid := errors.AsType[*runtime.InvalidError](err)
	switch {
	case invalid: // each of its problems names its own file
		return Result{}, err
	case err != nil:
		return Result{}, fmt.Errorf("%s: %w", name, err)
	case len(result.Losses) > 0 && !job.Lossy:
		return Result{}, &LossError{result.Losses}
	}
	return result, nil
}

func (j Job) definition() *model.Definition { return j.Bundle.Root.Document.(*model.Definition) }

func (j Job) exportName() exportName {
	if j.name != (exportName{}) {
		return j.name
	}
	return nameIn(projectOf(j.Bundle.Root), j.Bundle.Root)
}

func titleOf(file *model.File) string { return cmp.Or(words.FileTitle(file.Path), "Untitled") }
