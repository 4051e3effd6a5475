package verify

import (
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/widgetview"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/geom"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
	"wbpsm/runtime/verify"
)

// This file builds the page that describes the chosen finding. The page scrolls, so nothing on it is cut short.

const pictureHeight = 150

// wholeText returns text that wraps to as many lines as it needs.
func wholeText(text string, tone palette.Tone) *kit.Label {
	return kit.NewLabel(text, kit.Plain, tone).WithLines(math.MaxInt32)
}

func (f *findings) describe(finding *verify.Finding) fyne.CanvasObject {
	symptom, _ := finding.SplitMessage()
	column := kit.Column(kit.Gap+2, wholeText(symptom, palette.Text))
	if f.isAccepted(f.chosen) {
		column.Add(wholeText("Accepted: "+finding.Note, palette.Green))
	} else {
		column.Objects = append(column.Objects, f.remedies(finding)...)
	}
	column.Add(f.tools(finding))
	if finding.Witness == nil {
		f.p.player.load(nil, false)
		return column
	}
	f.p.player.load(finding.Witness.Steps, finding.Check == verify.Pop)
	if finding.Other != nil {
		f.p.paths.load(f.p.shown.Program, finding)
		column.Add(f.p.paths.view)
		return column
	}
	if len(finding.Shots) == 2 {
		column.Add(comparisonImages(finding))
	}
	column.Add(kit.Column(kit.Tight, kit.Heading("The shortest input that shows it"), f.p.player.Rows))
	return column
}

func (f *findings) tools(finding *verify.Finding) fyne.CanvasObject {
	b, tools := &f.buttons, kit.Line()
	if finding.Witness != nil {
		tools.Objects = []fyne.CanvasObject{b.play, b.debug, b.save}
	}
	if cause := finding.Cause; cause != nil {
		if b.editCause.SetText("Edit the keys"); cause.State == "" {
			b.editCause.SetText("Edit the part")
		}
		tools.Add(b.editCause)
	}
	if b.visit.SetText("Edit"); finding.Path.Within("States") || finding.Path.Within("Transitions") {
		b.visit.SetText("Show in the graph")
	}
	tools.Objects = append(tools.Objects, b.visit, kit.Grow())
	if f.isAccepted(f.chosen) {
		tools.Add(b.reopen)
	} else {
		tools.Add(b.accept)
	}
	return kit.Wrapping(tools)
}

// remedies returns a row for each way to deal with a finding: its fixes, the advice for fixing it by hand, and its marks.
func (f *findings) remedies(finding *verify.Finding) (rows []fyne.CanvasObject) {
	add := func(heading string, content fyne.CanvasObject) {
		rows = append(rows, kit.Line(kit.Sized(52, 0, kit.Heading(heading)), kit.Grow(content)))
	}
	addEdits := func(heading string, edits []edit.Edit, tone palette.Tone, tip string) {
		if len(edits) == 0 || !f.p.isEditable() {
			return
		}
		buttons := kit.Flow(kit.Gap)
		for _, e := range edits {
			buttons.Add(kit.NewLongButton(e.Name, func() { f.p.apply(e) }).Tint(tone).WithTip(tip))
		}
		add(heading, buttons)
	}
	addEdits("Fix", finding.Fixes, palette.Accent, "Make this change. Undo takes it back.")
	if file := finding.File; len(finding.Fixes) == 0 && file.Path != f.p.focus.Path && file.PartTree().Widget != nil {
		open := kit.NewLongButton("Verify "+words.FileTitle(file.Path)+" alone, to see its fixes", func() { f.p.host.OpenToVerify(file) })
		add("Fix", kit.Flow(kit.Gap, open.WithTip("A fix is offered only in the machine that has the fault.")))
	}
	if _, advice := finding.SplitMessage(); advice != "" {
		add("By hand", wholeText(strings.ToUpper(advice[:1])+advice[1:], palette.Text))
	}
	addEdits("Meant?", finding.Marks, palette.Text, "This is recorded in the file, and the verifier respects it from then on.")
	return rows
}

// closeUp returns the rectangle of a view around some parts of the screen, in some poses of the screen.
func closeUp(view verify.View, parts []*model.Part, poses ...[]model.Look) geom.Rect {
	return widgetview.CloseUp(view.File.PartTree(), xslices.Map(parts, view.Part), xslices.Map(poses, view.Pose)...)
}

// findingCloseUp returns the rectangle around the part in which a finding's shots differ, if it has any.
func findingCloseUp(finding *verify.Finding) geom.Rect {
	shots := finding.Shots
	if len(shots) < 2 {
		return geom.Rect{}
	}
	return closeUp(finding.View, []*model.Part{shots[0].Part}, shots[0].Looks, shots[1].Looks)
}

// comparisonImages returns the two poses that a finding compares. The second image also shows the outline of the first.
func comparisonImages(finding *verify.Finding) fyne.CanvasObject {
	view, area := finding.View, findingCloseUp(finding)
	picture := func(shot verify.Shot, tone palette.Tone) *widgetview.Thumbnail {
		return &widgetview.Thumbnail{Of: view.File, Looks: view.Pose(shot.Looks), CloseUp: area, Caption: shot.Caption, Tone: tone}
	}
	before, after := picture(finding.Shots[0], palette.Muted), picture(finding.Shots[1], palette.Amber)
	after.Outlined, after.Earlier = view.Part(finding.Shots[1].Part), before.Looks
	if after.Outlined != nil && !model.IsNone(after.Outlined.Name) {
		after.Remark = "Dashed: " + string(after.Outlined.Name) + " before"
	}
	return kit.Sized(0, pictureHeight, container.NewGridWithColumns(2, newThumbnail(before), newThumbnail(after)))
}
