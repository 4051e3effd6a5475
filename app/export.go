package app

import (
	"context"
	"net/url"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/app/export"
	"wbpsm/canvas/apptheme"
	"wbpsm/canvas/diagram"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/panels/kit"
)

func (m *menus) exportMenu() *cmd {
	w, menu := m.w, &cmd{Name: "Export", Enabled: m.hasDocument}
	for _, format := range export.Formats() {
		menu.Items = append(menu.Items, anywhere(format.Title+"…", nil,
			func() bool { return m.hasDocument() && format.AppliesTo(w.current.Document().FileKind()) }, func() { w.offerExport(format) }))
	}
	return menu
}

// offerExport asks for what a format needs, and where its file should go.
func (w *Window) offerExport(format export.Format) {
	doc := w.current
	job := export.Job{Bundle: doc.Bundle, AsUnreal: doc.AsUnreal, Colors: apptheme.Colors()}
	body, where := kit.Column(kit.Inset), paragraph("")
	showPlace := func() {
		if where.SetText("It has no file yet, so there is no folder beside it for exports."); doc.Path != "" {
			where.SetText("It goes to " + format.DefaultPath(job))
		}
	}
	if format.TakesCurve {
		var options []kit.Option
		for _, name := range export.Curves(doc.Bundle) {
			options = append(options, kit.Option{Text: string(name), Choose: func() { job.Curve = name }})
		}
		body.Add(chooserLine("Curve", options, showPlace))
	}
	if format.TakesSteps && doc.Document().FileKind() != model.SequenceFile {
		options := []kit.Option{{Text: "A tour of the states", Choose: func() { job.Steps = nil }}}
		for _, file := range w.space.Sequences(doc) {
			options = append(options, kit.Option{Text: diagram.FileTitle(file.Path), Choose: func() { job.Steps = file.Document.(*model.Sequence) }})
		}
		body.Add(chooserLine("Play", options, showPlace))
	}
	showPlace()
	body.Add(where)
	choices := []choice{{"Export", func() { w.export(format, job) }}, {"Export to…", func() {
		name := doc.Title + format.Ending
		if doc.Path != "" {
			name = filepath.Base(format.DefaultPath(job))
		}
		w.chooseTarget(name, func(chosen string) string { return strings.TrimSuffix(chosen, format.Ending) + format.Ending }, func(path string) {
			job.Path = path
			w.export(format, job)
		})
	}}}
	if doc.Path == "" {
		choices = choices[1:]
	}
	w.dialog("Export: "+format.Title, body, dialogWidth, choices...)
}

// chooserLine returns a labelled dropdown, whose first option is chosen already.
func chooserLine(label string, options []kit.Option, changed func()) fyne.CanvasObject {
	dropdown := kit.NewDropdown(nil)
	picker := &kit.Picker{Prompt: "Search"}
	for _, option := range options {
		picker.Options = append(picker.Options, kit.Option{Text: option.Text, Choose: func() {
			option.Choose()
			dropdown.Label.SetText(option.Text)
			changed()
		}})
	}
	if dropdown.OnTap = func() { picker.Drop(dropdown) }; len(options) > 0 {
		picker.Options[0].Choose()
	}
	return kit.Line(kit.Sized(50, 0, kit.NewLabel(label, kit.Plain, palette.Muted)), kit.Grow(dropdown))
}

func (w *Window) export(format export.Format, job export.Job) {
	w.work("Exporting", func(ctx context.Context, progress func(float64)) func() {
		job.Progress = progress
		path, result, err := format.Save(ctx, job)
		return func() {
			if err != nil {
				w.Fail("It cannot be exported", err)
				return
			}
			w.report(filepath.Base(path)+" is exported", "It is in "+filepath.Dir(path), result.Notes, choice{okText, nil}, choice{"Show the folder", func() {
				if err := w.app.OpenURL(&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Dir(path)), "/")}); err != nil {
					w.Fail("The folder cannot be shown", err)
				}
			}})
		}
	})
}
