package app

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/app/internal/export"
	"wbpsm/canvas/apptheme"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
)

func (m *menus) exportMenu() *cmd {
	w, menu := m.w, &cmd{Name: "Export", Enabled: m.hasDocument}
	canExportAll := func() bool {
		return m.hasDocument() && slices.Contains([]model.FileKind{model.DefinitionFile, model.GroupFile}, w.current.Document().FileKind())
	}
	thirdParty := []*cmd{nil, globalCommand("Everything for the third-party plugin…", nil, canExportAll, w.offerExportAll)}
	for _, format := range export.Formats() {
		applies := func() bool { return m.hasDocument() && format.AppliesTo(w.current.Document().FileKind()) }
		offer := globalCommand(format.Title+"…", nil, applies, func() { w.offerExport(format) })
		if format.Name == "unreal" {
			thirdParty = append(thirdParty, offer)
		} else {
			menu.Items = append(menu.Items, offer)
		}
	}
	menu.Items = append(menu.Items, thirdParty...)
	return menu
}

func (m *menus) shareCommand() *cmd {
	format, _ := export.FormatByName("html")
	applies := func() bool { return m.hasDocument() && format.AppliesTo(m.w.current.Document().FileKind()) }
	return globalCommand("Share as a web page…", nil, applies, func() { m.w.offerExport(format) })
}

// offerExport asks for a format's options, and where its file should go.
func (w *Window) offerExport(format export.Format) {
	doc := w.current
	if format.TakesCurve && len(export.Curves(doc.Bundle)) == 0 {
		w.ask(doc.Title+" has no curves", "Its motion is in clips, if it has any. A row of the Animate tab converts to a curve.")
		return
	}
	// An animation shows what the preview does, but a setting of the preview must not take the blends out of a game.
	job := export.Job{Bundle: doc.Bundle, AsUnreal: doc.AsUnreal && format.Name != "pack", FromWindow: true}
	job.Backdrop = new(apptheme.Colors().Backdrop)
	body, where := kit.Column(kit.Inset), paragraph("")
	if format.TakesScripts {
		job.Scripts = w.workspace.ScriptsOf(doc)
		body.Add(paragraph(describePage(len(job.Scripts))))
	}
	showPlace := func() {
		text := "It has no file yet, so there is no folder beside it for exports."
		if doc.Path != "" {
			text = "It will be saved as\n" + format.DefaultPath(job)
		}
		where.SetText(text)
	}
	for _, setting := range w.exportSettings(format.For(doc.Document().FileKind()), &job) {
		body.Add(setting.line(showPlace))
	}
	showPlace()
	body.Add(where)
	choices := []choice{{"Export", func() { w.export(format, job) }}, {"Export to…", func() {
		name := doc.Title + format.Extension
		if doc.Path != "" {
			name = filepath.Base(format.DefaultPath(job))
		}
		w.chooseTarget(name, format.WithExtension, func(path string) {
			job.Path = path
			w.export(format, job)
		})
	}}}
	if doc.Path == "" {
		choices = choices[1:]
	}
	w.dialog("Export: "+format.Title, body, dialogWidth, choices...)
}

func describePage(scripts int) string {
	text := "One file that plays offline in a browser. It holds the machines with their notes, the art and the fonts"
	if scripts > 0 {
		text += ", and the tests and timelines to play"
	}
	return text + "."
}

// exportSetting is a dropdown in the export dialog. Its first option is the default.
type exportSetting struct {
	label   string
	options []kit.Option
}

// exportSettings returns the dropdowns for a format. Choosing an option updates the job.
func (w *Window) exportSettings(format export.Format, job *export.Job) (settings []exportSetting) {
	if format.TakesCurve {
		options := xslices.Map(export.Curves(job.Bundle), func(name model.CurveName) kit.Option {
			return kit.Option{Text: string(name), Choose: func() { job.Curve = name }}
		})
		settings = append(settings, exportSetting{"Curve", options})
	}
	if format.TakesSteps && w.current.Document().FileKind() != model.SequenceFile {
		options := []kit.Option{{Text: "A tour of the states", Choose: func() { job.Steps = nil }}}
		for _, file := range w.workspace.TestsOf(w.current) {
			sequence := file.Document.(*model.Sequence)
			options = append(options, kit.Option{Text: words.FileTitle(file.Path), Choose: func() { job.Steps = sequence }})
		}
		settings = append(settings, exportSetting{"Play", options})
	}
	if format.TakesColors {
		theme := func(name string, colors *palette.Palette) kit.Option {
			return kit.Option{Text: name, Choose: func() { job.Colors = colors }}
		}
		options := []kit.Option{theme("As the window", apptheme.Colors()), theme("Light", palette.Light), theme("Dark", palette.Dark)}
		settings = append(settings, exportSetting{"Theme", options})
	}
	if format.TakesScale {
		settings = append(settings, sizeSetting(format, job))
	}
	if format.TakesFrames {
		options := []kit.Option{{Text: "Automatic", Choose: func() { job.FrameRate = 0 }}}
		for _, rate := range []int{10, 15, 20, 25, 30, 50} {
			options = append(options, kit.Option{Text: fmt.Sprint(rate, " a second"), Choose: func() { job.FrameRate = rate }})
		}
		settings = append(settings, exportSetting{"Frames", options})
	}
	if format.TakesBackground {
		settings = append(settings, exportSetting{"Ground", []kit.Option{
			{Text: "Transparent", Choose: func() { job.Opaque = false }}, {Text: "Dark", Choose: func() { job.Opaque = true }},
		}})
	}
	return settings
}

// sizeSetting offers some scales and, for an animation, some widths.
func sizeSetting(format export.Format, job *export.Job) exportSetting {
	option := func(text string, scale float64, width int) kit.Option {
		return kit.Option{Text: text, Choose: func() { job.Scale, job.Width = scale, width }}
	}
	options := []kit.Option{option("Automatic", 0, 0)}
	for _, scale := range []float64{0.5, 1, 2, 3, 4} {
		options = append(options, option(model.FormatNumber(scale)+"×", scale, 0))
	}
	if !format.TakesFrames {
		return exportSetting{"Scale", options}
	}
	for _, width := range []int{480, 640, 960, 1280, 1920} {
		options = append(options, option(fmt.Sprint(width, " pixels wide"), 0, width))
	}
	return exportSetting{"Size", options}
}

// line returns the labelled dropdown, with its first option chosen.
func (s exportSetting) line(changed func()) fyne.CanvasObject {
	dropdown := kit.NewDropdown(nil)
	picker := kit.PickerOf("Search", s.options, func(option kit.Option) kit.Option {
		return kit.Option{Text: option.Text, Choose: func() {
			option.Choose()
			dropdown.Label.SetText(option.Text)
			changed()
		}}
	})
	dropdown.OnTap = func() { picker.ShowBelow(dropdown) }
	picker.Options[0].Choose()
	return kit.Line(kit.Sized(50, 0, kit.NewLabel(s.label, kit.Plain, palette.Muted)), kit.Grow(dropdown))
}

func (w *Window) export(format export.Format, job export.Job) {
	w.runExport(job, func(ctx context.Context, job export.Job) (export.Summary, error) {
		path, result, err := format.Save(ctx, job)
		summary := export.Summary{Folder: filepath.Dir(path), Files: []string{filepath.Base(path)}, Notes: result.Notes,
			Losses: result.Losses}
		return summary, err
	})
}

func (w *Window) offerExportAll() {
	doc := w.current
	if doc.Path == "" {
		w.askToSaveFirst(doc, "The exports are named after its file, and go into a folder beside it.", w.offerExportAll)
		return
	}
	job := export.Job{Bundle: doc.Bundle, FromWindow: true}
	exportTo := func(folder string) {
		job.Path = folder
		w.runExport(job, export.SaveAll)
	}
	w.ask("Export: everything for the third-party plugin",
		"This is for WBP Anim State Machine, which runs only some of what wbpsm does. For wbpsm's own plugin, use Game › Publish.\n\n"+
			"It writes the contract and, for this machine and each that it runs, the JSON, the enum header, "+
			"the diagram and every curve. They will be saved in\n"+export.DefaultFolder(job),
		choice{"Export", func() { exportTo("") }}, choice{"Export to…", func() { w.choosePath(w.chooser.OpenFolder, exportTo) }})
}

// runExport saves an export and reports the result. If the export is refused for its losses, it offers a lossy one.
func (w *Window) runExport(job export.Job, save func(context.Context, export.Job) (export.Summary, error)) {
	report := func(summary export.Summary, err error) {
		refusal, refused := errors.AsType[*export.LossError](err)
		switch {
		case refused:
			job.Lossy = true
			// Cancel comes first, so that a habitual Enter does not accept the losses.
			w.showReport("The export would be incomplete", "Nothing was written. This is what it would lose:",
				lossLines(job, refusal.Losses),
				choice{cancelText, nil}, choice{"Export anyway", func() { w.runExport(job, save) }})
		case err != nil:
			// There is a line for each file that cannot be replaced, so the lines go into the scrolling list.
			lines := strings.Split(err.Error(), "\n")
			w.showReport("It cannot be exported", lines[0], lines[1:])
		default:
			w.showExported(job, summary)
		}
	}
	w.runWithProgress("Exporting", "", func(ctx context.Context, progress progressFunc) (func(), error) {
		job.Progress = progress
		summary, err := save(ctx, job)
		return func() { report(summary, err) }, nil
	})
}

// showExported says where an export went, and offers to open it.
func (w *Window) showExported(job export.Job, summary export.Summary) {
	first := filepath.Join(summary.Folder, summary.Files[0])
	title, where := summary.Files[0]+" is exported", "It is saved as\n"+first
	choices := []choice{{okText, nil}, {"Show the folder", func() { w.openInFileManager(summary.Folder) }}}
	switch ending := filepath.Ext(first); {
	case len(summary.Files) > 1:
		title, where = words.Count(len(summary.Files), "file")+" are exported", "They are saved in\n"+summary.Folder
	case ending == ".html":
		choices = append(choices, choice{"Open the page", func() { w.openInSystem(first, "The browser") }})
	case slices.Contains([]string{".png", ".svg", ".gif", ".webp"}, ending):
		choices = append(choices, choice{"Open the picture", func() { w.openInSystem(first, "The picture viewer") }})
	}
	w.showReport(title, where, append(lossLines(job, summary.Losses), summary.Notes...), choices...)
}

// lossLines returns the reason for each loss. A loss in another file than the exported one starts with that file's name.
func lossLines(job export.Job, losses []export.Loss) []string {
	return xslices.Map(losses, func(loss export.Loss) string {
		if loss.File == job.Bundle.Root {
			return loss.Reason
		}
		return words.FileTitle(loss.File.Path) + ": " + loss.Reason
	})
}
