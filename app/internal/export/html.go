package export

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"wbpsm/app/internal/webpage"
	"wbpsm/app/internal/webpage/player"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/family"
	"wbpsm/model/geom"
	"wbpsm/model/validate"
	"wbpsm/model/words"
	"wbpsm/persist"
	"wbpsm/persist/disk"
	"wbpsm/runtime"
	"wbpsm/runtime/session"
	"wbpsm/runtime/tester"
)

func writeHTML(ctx context.Context, job Job) (result Result, err error) {
	root := job.Bundle.Root
	program, err := compileForPage(job)
	if err != nil {
		return result, err
	}
	subject := program.Bundle()
	page := webpage.Page{
		Title: titleOf(root), Program: program, Corners: map[model.Document][]geom.Point{}, Progress: job.Progress,
		OpensWithScript: root.Driven() != nil, Backdrop: backdropOf(job),
	}
	if def, ok := subject.Root.Document.(*model.Definition); ok && edit.HasEntrance(def) {
		page.OpeningEvent = edit.EntranceEvent // by itself, the widget has no screen to send it
	}
	for _, m := range family.WithNested(subject.Root) {
		if _, placed := page.Corners[m.File.Document]; !placed {
			d, err := buildDiagram(Job{Bundle: subject.From(m.File)}, &result)
			if err != nil {
				return result, err
			}
			page.Corners[m.File.Document] = d.Corners
		}
	}
	if page.OpensWithScript {
		job.Scripts = slices.Concat([]*model.File{root}, slices.DeleteFunc(slices.Clone(job.Scripts), func(f *model.File) bool {
			return disk.SameFile(f.Path, root.Path)
		}))
	}
	for _, file := range job.Scripts {
		script, err := scriptForPage(ctx, file, program)
		switch {
		case err == nil:
			page.Scripts = append(page.Scripts, script)
		case file == root:
			return result, err
		default:
			result.addNote("Left out %s, which cannot be played: %v", titleOf(file), err)
		}
		if len(script.Failures) > 0 {
			result.addNote("The test %s fails, and the page says so.", script.Name)
		}
	}
	result.addPageLosses(subject)
	result.Data, err = page.Write(ctx)
	return result, err
}

func backdropOf(job Job) palette.Backdrop {
	switch {
	case job.Backdrop != nil:
		return *job.Backdrop
	case unrealProjectOf(job.Bundle.Root) != "":
		return palette.UnrealBackdrop
	}
	return palette.DarkBackdrop
}

// compileForPage compiles the machine that the job's file is, drives or tests. The reviewer's own run starts where the machine does.
func compileForPage(job Job) (*runtime.Program, error) {
	bundle := job.Bundle
	if driven := bundle.Root.Driven(); driven != nil {
		bundle = bundle.From(driven)
	}
	return session.Compile(bundle, runtime.Options{AsUnreal: job.AsUnreal})
}

// addPageLosses records what a page would show wrongly. The reviewer can reach any state, so an image that only a clip shows counts too.
func (r *Result) addPageLosses(subject *model.Bundle) {
	tree := subject.Root.PartTree()
	r.addWidgetLosses(tree)
	if len(r.Losses) == 0 {
		for _, file := range subject.Files {
			r.addMissingFileLosses(file, model.ImageFile)
		}
	}
}

// scriptForPage prepares a test or a timeline to be played on a program, which may have edits that the script's own bundle lacks.
func scriptForPage(ctx context.Context, file *model.File, program *runtime.Program) (player.Script, error) {
	script, subject := player.Script{Name: titleOf(file)}, program.Bundle()
	relinked := &model.File{Path: file.Path, Document: file.Document, Source: file.Source, Links: map[model.Link]model.LinkResult{}}
	for link, result := range file.Links {
		if result.File != nil && result.File == file.Driven() {
			result.File = subject.Root
		}
		relinked.Links[link] = result
	}
	bundle := &model.Bundle{Root: relinked, Files: append([]*model.File{relinked}, subject.Files...)}
	if timeline, ok := file.Document.(*model.Timeline); ok {
		script.Timeline = timeline
		if problems := validate.Errors(bundle); len(problems) > 0 {
			return script, errors.New(problems[0].String())
		}
		return script, nil
	}
	result := tester.RunFile(ctx, bundle, false)
	if result.Err != nil {
		return script, result.Err
	}
	for _, failure := range result.Failures {
		script.Failures = append(script.Failures, fmt.Sprintf("Step %d: %s", failure.Step+1, strings.Join(failure.Lines(), "; ")))
	}
	script.Test = new(*result.Sequence())
	if totalWait(script.Test.Steps) == 0 {
		paced, err := insertWaits(ctx, result.Program, script.Test.Steps)
		if err != nil {
			return script, err
		}
		script.Test.Steps = paced.steps
		result = tester.Run(ctx, result.Program, script.Test, nil)
	}
	script.Captions = captionsOf(script.Test.Steps, result.Ends)
	return script, result.Err
}

// captionsOf says what the steps do. Of those at one time, the last comment is shown, or else the last input.
func captionsOf(steps []model.Step, ends []tester.StepEnd) (captions []player.Caption) {
	var start, commented model.Seconds = 0, -1
	for i, end := range ends {
		switch step := &steps[i]; {
		case step.Comment != "":
			captions, commented = append(captions, player.Caption{At: start, Text: step.Comment}), start
		case step.Wait == nil && tester.HasInput(step) && commented != start:
			captions = append(captions, player.Caption{At: start, Text: words.Capitalize(tester.Sentence(step))})
		}
		start = model.Seconds(end.Time)
	}
	return captions
}

// FindScripts returns the tests and timelines that drive the same machine as a file does, or the file itself. It searches the Unreal
// project around that machine, or else its folder, and reads files with load. Those that do not load are skipped.
func FindScripts(file *model.File, load func(path string) (*model.Bundle, error)) (scripts []*model.File) {
	if driven := file.Driven(); driven != nil {
		file = driven
	}
	paths, _ := persist.Find(projectOf(file)) // it returns what it could find
	for _, path := range paths {
		if kind, _ := model.KindOfName(filepath.Base(path)); kind != model.SequenceFile && kind != model.TimelineFile {
			continue
		}
		if bundle, err := load(path); err == nil && bundle.Root.Driven() != nil && disk.SameFile(bundle.Root.Driven().Path, file.Path) {
			scripts = append(scripts, bundle.Root)
		}
	}
	return scripts
}
