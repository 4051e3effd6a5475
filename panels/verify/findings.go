package verify

import (
	"cmp"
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

const (
	listWidth = 230
	// rowTextWidth is what a row of the list leaves for its text, beside its icon and the scroll bar.
	rowTextWidth = listWidth - 56
	rowPadding   = 5
)

type findings struct {
	p    *Panel
	view *fyne.Container
	// items holds the open findings, then the accepted ones. openCount is the number of open ones.
	items     []verify.Finding
	openCount int
	chosen    int

	rows     *widget.List
	detail   *fyne.Container
	scroller kit.Scroller
	buttons  struct{ play, debug, save, editCause, visit, accept, reopen *kit.Button }
}

func newFindings(p *Panel) *findings {
	f := &findings{p: p, detail: container.NewStack()}
	f.scroller = kit.NewScroller(kit.Pad(kit.Inset, kit.Gap+kit.Tight, f.detail))
	f.rows = kit.NewMixedList(func() int { return len(f.items) }, 42, f.row)
	tool, a, b := p.toolbar.Button, &p.actions, &f.buttons
	b.play, b.debug, b.save = tool("Play", a.play), tool("Debug", a.debug), tool("Save as test", a.save)
	b.visit, b.accept, b.reopen = tool("Edit", a.goTo), tool("Accept…", a.accept), tool("Reopen", a.reopen)
	b.editCause = tool("Edit the keys", a.editCause)
	left := container.NewBorder(nil, nil, nil, kit.Separator(), kit.Sized(listWidth, 0, kit.Pad(kit.Gap, kit.Gap, f.rows)))
	f.view = container.NewBorder(nil, nil, left, nil, f.scroller.Container)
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
		for index := range f.items {
			f.rows.SetItemHeight(index, f.labels(index).MinSize().Height+2*rowPadding)
		}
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

// labels returns the texts of a row of the list, wrapped to its width.
func (f *findings) labels(index int) fyne.CanvasObject {
	finding := &f.items[index]
	place, kind := finding.Place(), finding.Check.Title()
	if finding.Check == verify.PathDependentLook {
		// A state can have one such finding for each property, so name the property.
		kind = strings.NewReplacer(".Render", " · ", ".Color", " · Colour", ".", " · ").Replace(finding.Subject) + " depends on the path"
	}
	if file := finding.File; file != f.p.shown.Program.Bundle().Root {
		kind += " · in " + words.FileTitle(file.Path)
	}
	if f.isAccepted(index) {
		kind += " · accepted"
	}
	title := kit.NewParagraph(cmp.Or(place, "The screen"), kit.Strong, palette.Text)
	column := kit.Column(0, title, kit.NewParagraph(kind, kit.Small, palette.Muted))
	column.Resize(fyne.NewSize(rowTextWidth, 0))
	return kit.Sized(rowTextWidth, 0, column)
}

func (f *findings) row(index int) fyne.CanvasObject {
	row := kit.NewRow(func() { f.pick(index) }, kit.StatusIcon(f.tone(index)), f.labels(index))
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
		f.detail.Objects = []fyne.CanvasObject{f.describe(finding)}
		f.p.host.Point(finding.File, finding.Path)
	}
	f.p.toolbar.Update()
	f.rows.Refresh()
	f.scroller.RefreshContent()
	f.scroller.Scroll.ScrollToTop()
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
