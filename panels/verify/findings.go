package verify

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas"
	"wbpsm/canvas/apptheme"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/canvas/widgetview"
	"wbpsm/model/geom"
	"wbpsm/model/words"
	"wbpsm/panels/kit"
	"wbpsm/runtime/verify"
)

type findings struct {
	p    *Panel
	view *fyne.Container
	// items holds the open findings, then the accepted ones. openCount is the number of open ones.
	items     []verify.Finding
	openCount int
	chosen    int

	rows    *widget.List
	detail  *fyne.Container
	buttons struct{ play, debug, save, visit, accept, reopen *kit.Button }
}

func newFindings(p *Panel) *findings {
	f := &findings{p: p, detail: kit.Grow()}
	f.rows = kit.NewMixedList(func() int { return len(f.items) }, 42, f.row)
	tool, a, b := p.toolbar.Button, &p.actions, &f.buttons
	b.play, b.debug, b.save = tool("Play", a.play), tool("Debug", a.debug), tool("Save as test", a.save)
	b.visit, b.accept, b.reopen = tool("Edit", a.goTo), tool("Accept…", a.accept), tool("Reopen", a.reopen)
	left := container.NewBorder(nil, nil, nil, kit.Separator(), kit.Sized(230, 0, kit.Pad(kit.Gap, kit.Gap, f.rows)))
	f.view = container.NewBorder(nil, nil, left, nil, f.detail)
	return f
}

func (f *findings) isAccepted(index int) bool { return index >= f.openCount }

func (f *findings) finding() *verify.Finding {
	if f.chosen >= len(f.items) || f.p.shown != f.p.search.Result {
		return nil
	}
	return &f.items[f.chosen]
}

// list shows a report, which may be nil. It keeps the selected index, so that after a fix the next finding is selected.
func (f *findings) list(report *verify.Report) {
	f.items = nil
	if report != nil {
		f.items, f.openCount = slices.Concat(report.Findings, report.Accepted), len(report.Findings)
		f.choose(max(0, min(f.chosen, len(f.items)-1)))
	}
}

func (f *findings) tone(index int) palette.Tone {
	switch {
	case f.isAccepted(index):
		return palette.Green
	case isSevere(f.items[index]):
		return palette.Red
	}
	return palette.Amber
}

func isSevere(f verify.Finding) bool {
	return f.Check == verify.Runaway || f.Check == verify.Requirement || f.Check == verify.Stuck || f.Check == verify.Trap
}

func (f *findings) row(index int) fyne.CanvasObject {
	finding, tone := &f.items[index], f.tone(index)
	kind := finding.Check.Title()
	if finding.Check == verify.PathDependentLook {
		// A state can have one such finding for each property, so name the property.
		kind = strings.NewReplacer(".Render", " · ", ".Color", " · Colour", ".", " · ").Replace(finding.Subject) + " depends on the path"
	}
	if f.isAccepted(index) {
		kind += " · accepted"
	}
	labels := kit.Column(0, kit.NewName(finding.Place(), kit.Strong), kit.Caption(kind))
	row := kit.NewRow(func() { f.pick(index) }, kit.StatusIcon(tone), kit.Grow(labels))
	row.Paint = kit.SelectedPaint(index == f.chosen)
	return row
}

func (f *findings) pick(index int) {
	f.choose(index)
	f.p.host.SelectPointed()
	if f.items[index].Witness != nil {
		f.p.playFinding()
	}
}

func (f *findings) step(by int) {
	f.pick((f.chosen + by + len(f.items)) % len(f.items))
	f.rows.ScrollTo(f.chosen)
}

func (f *findings) choose(index int) {
	f.chosen, f.detail.Objects = index, nil
	f.p.paths.stop()
	if finding := f.finding(); finding != nil {
		f.detail.Objects = []fyne.CanvasObject{kit.Pad(kit.Inset, kit.Gap+kit.Tight, f.describe(finding))}
		f.p.host.Point(finding.File, finding.Path)
	}
	f.p.toolbar.Update()
	f.rows.Refresh()
	f.detail.Refresh()
}

func (f *findings) describe(finding *verify.Finding) fyne.CanvasObject {
	message := kit.NewParagraph(finding.Message, kit.Plain, palette.Text).WithLines(4)
	b, accepted := &f.buttons, f.isAccepted(f.chosen)
	column := kit.Column(kit.Gap+2, kit.NewHint(message, finding.Message))
	if accepted {
		column.Add(kit.NewParagraph("Accepted: "+finding.Note, kit.Plain, palette.Green).WithLines(2))
	}
	tools := kit.Line()
	if finding.Witness != nil {
		tools.Objects = []fyne.CanvasObject{b.play, b.debug, b.save}
	}
	tools.Objects = append(tools.Objects, b.visit, kit.Grow())
	if accepted {
		tools.Add(b.reopen)
	} else {
		tools.Add(b.accept)
	}
	column.Add(tools)
	if len(finding.Fixes) > 0 && !accepted && f.p.isEditable() {
		fixes := kit.Line(kit.Sized(22, 0, kit.Heading("Fix")))
		shown := finding.Fixes[:min(len(finding.Fixes), 2)]
		for _, fix := range shown {
			button := kit.NewPrimaryButton(kit.Plain.Fit(fix.Name, 480/float64(len(shown))), func() { f.p.apply(fix) })
			fixes.Add(button.WithTip(fix.Name + "\nThis fix has been tried on these steps."))
		}
		column.Add(kit.Wrapping(fixes))
	} else if finding.File != f.p.shown.Program.Bundle().Root && !accepted {
		column.Add(kit.Caption("The finding is in " + words.FileTitle(finding.File.Path) + ". Click Edit to fix it there."))
	}
	if len(finding.Marks) > 0 && !accepted && f.p.isEditable() {
		marks := kit.Line(kit.Heading("Meant?"))
		for _, mark := range finding.Marks[:min(len(finding.Marks), 3)] {
			button := kit.NewButton(kit.Plain.Fit(mark.Name, 220), func() { f.p.apply(mark) })
			marks.Add(button.WithTip(mark.Name + "\nThis is recorded in the file, and the verifier respects it from then on."))
		}
		column.Add(kit.Wrapping(marks))
	}
	if finding.Witness == nil {
		f.p.player.load(nil, false)
		column.Add(kit.NewParagraph("There is nothing to play: this happens in no control state.", kit.Small, palette.Muted))
		return column
	}
	f.p.player.load(finding.Witness.Steps, finding.Check == verify.Pop)
	if finding.Other != nil {
		f.p.paths.load(f.p.shown.Program, finding.Paths(), finding.PathTitles())
		column.Add(kit.Grow(f.p.paths.view))
		return column
	}
	steps := kit.Column(kit.Tight, kit.Heading("The shortest input that shows it"), kit.Grow(f.p.player.List))
	column.Add(kit.Grow(container.NewBorder(nil, nil, nil, f.comparisonImages(finding), steps)))
	return column
}

// comparisonImages returns the two poses that a finding compares. The second image also shows the outline of the first.
func (f *findings) comparisonImages(finding *verify.Finding) fyne.CanvasObject {
	if len(finding.Shots) < 2 {
		return nil
	}
	first, second, file := finding.Shots[0], finding.Shots[1], f.p.shown.Program.Bundle().Root
	before := &widgetview.Thumbnail{Of: file, Looks: first.Looks, Caption: first.Caption, Tone: palette.Muted}
	after := &widgetview.Thumbnail{Of: file, Looks: second.Looks, Caption: second.Caption, Tone: palette.Amber}
	after.Outlined, after.Earlier = second.Part, first.Looks
	return kit.Sized(190, 0, kit.Pad(kit.Tight, 0, kit.Column(kit.Gap, kit.Grow(newThumbnail(before)), kit.Grow(newThumbnail(after)))))
}

func newThumbnail(thumbnail *widgetview.Thumbnail) *canvas.Surface {
	return canvas.NewSurface(fyne.NewSize(40, 30), func(size geom.Point) *scene.Scene { return thumbnail.Scene(size, apptheme.Colors()) })
}

func (f *findings) askForNote() {
	finding := f.finding()
	accept := func(note string) { f.p.apply(finding.Accept(note)) }
	picker := kit.Picker{Prompt: "Type why this is intended", New: accept, NewVerb: "Accept with the", Noun: "note"}
	for _, note := range []string{"This is intended.", "The game never does this."} {
		picker.Add(kit.Option{Text: note, Choose: func() { accept(note) }})
	}
	picker.Show(kit.CanvasOf(f.buttons.accept), kit.Below(f.buttons.accept).SubtractXY(240, 0), 320)
}
