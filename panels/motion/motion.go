// Package motion is the Animate tab: a stage on which a change sets a key, above the dope sheet. It animates the states of a
// definition and the clips of a widget, and edits the curves of an atlas.
//
// It is internal to the application, and not part of the public API.
package motion

import (
	"cmp"
	"slices"
	"weak"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas/keyedit"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/autokey"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session"
)

// Host is what the key editor needs from the window.
type Host interface {
	// Reveal opens a file in its editor, at the path.
	Reveal(file *model.File, path model.Path)
}

// Window is what the tab needs from the window.
type Window interface {
	Host
	// Fail says why something cannot be done.
	Fail(what string, err error)
	// ShowPose tells the inspector that [Panel.Pose] has changed. BeginKeying lets the user type one of its values.
	ShowPose()
	BeginKeying(model.Target)
	// BeginNaming lets the user type a name for the picked item.
	BeginNaming()
	// OpenWidget opens the Widget tab, with the selected parts.
	OpenWidget()
	// ClipUsers returns the states that play a clip of the open document.
	ClipUsers(model.ClipName) []ClipUser
}

// Panel is the Animate tab.
type Panel struct {
	Window
	View fyne.CanvasObject
	Keys *KeyEditor
	// Menu holds the tab's commands. Animate is the one that adds a property.
	Menu, Animate *cmd
	// Sheet is the pane of the dope sheet.
	Sheet *kit.Dock

	loop  session.Loop
	focus session.Focus
	// subject identifies what the user has chosen to animate, and animation is its current content.
	subject   subject
	animation autokey.Animation
	// reaction is nil unless the state belongs to one button.
	reaction  *reaction
	builtFrom builtFrom
	clock     clock
	// places holds where the user was in each document when the tab last showed it.
	places map[weak.Pointer[session.Session]]place
	// wantedRow matches the row to scroll to at the next update. It is nil if there is no such row.
	wantedRow func(*keyedit.Row) bool
	stage     *stage
	chooser   *chooser
	lists     *fyne.Container

	toolbar                        command.Toolbar
	tools, stageTools              *fyne.Container
	play, animate, users, goToRest *kit.Button
	screenButton, toOthers         *kit.Button
	// body holds the stage above sheetPane, or sheetPane alone while there is nothing for a stage to show.
	body, sheetPane, dockedSheet, empty *fyne.Container
	// These hold the objects that are shown only for a state, for a state or a clip, and for the list of curves.
	forState, forAnimation, forCurves []fyne.CanvasObject
}

// place is a subject with the time of its playhead.
type place struct {
	subject subject
	time    model.Seconds
}

// builtFrom holds everything that an animation and its sheet depend on. They are rebuilt when it changes.
type builtFrom struct {
	subject          subject
	document, holder model.Document
	bundle           *model.Bundle
}

// New returns the tab, with no document yet.
func New(window Window, loop session.Loop) *Panel {
	const sheetHeight, minSheetHeight = 216, 130
	p := &Panel{Window: window, loop: loop, places: map[weak.Pointer[session.Session]]place{}}
	p.Keys, p.stage, p.chooser = NewKeyEditor(p, loop), newStage(p), newChooser(p)
	p.Keys.KeyboardElsewhere, p.Keys.SelectedParts = p.stage.hasKeyboard, p.SelectedParts
	p.Keys.PlaySpan = p.playSpan
	p.Keys.OnChooseRow = p.stage.followRow
	c, tool := p.commands(), p.toolbar.Button
	p.play, p.animate = tool("Play", c.play), tool("Animate a property", p.Animate)
	p.users, p.goToRest = tool("", c.users), tool("Return to rest", c.returnToRest).Tint(palette.Amber)
	addNotify, addWindow, addCurve := tool("Add notify", c.addNotify), tool("Add window", c.addWindow), tool("New curve", c.addCurve)
	time := p.newTimeEntry()
	p.toOthers = tool("Apply to the other buttons", c.toOthers).Tint(palette.Accent)
	p.tools = kit.Line(p.play, time, p.animate, addNotify, addWindow, addCurve, p.users, p.goToRest, kit.Grow(), p.Keys.Length.View)
	p.empty = kit.Empty("There are no curves here yet", "A curve is up to four numbers over time. A state binds it to a property.",
		kit.NewPrimaryButton("New curve", c.addCurve.Run))
	p.screenButton = tool(p.stage.screen.Title(), p.stage.screen.Command)
	p.stageTools = kit.Line(p.toOthers, kit.Grow(), tool("Onion skin", c.onionSkin), kit.NewBackdropButton(), p.screenButton,
		tool("Zoom to part", c.zoom.While(p.stage.hasSelection)), tool("Fit", c.fit))
	p.forState, p.forCurves = []fyne.CanvasObject{addNotify, addWindow}, []fyne.CanvasObject{addCurve}
	p.forAnimation = []fyne.CanvasObject{time, p.animate}
	p.sheetPane = kit.Column(0, kit.Bar(p.tools), kit.Grow(p.Keys.View, p.empty))
	p.dockedSheet, p.body = kit.Grow(), kit.Grow()
	p.Sheet = kit.NewDock(kit.Bottom, p.dockedSheet, p.stage.layOut(p.stageTools), sheetHeight, minSheetHeight)
	p.View, p.lists = p.body, container.New(listsLayout{p.chooser}, p.chooser.view, p.stage.parts.view)
	return p
}

// Update refreshes the tab after a change. A focus with no document leaves the tab idle.
func (p *Panel) Update(focus session.Focus, change session.Change) {
	if focus.Session != p.focus.Session {
		if p.hasAnimation() {
			p.places[weak.Make(p.focus.Session)] = place{p.subject, p.restingTime()}
		}
		p.stopClock()
		p.subject, p.builtFrom, p.animation, p.reaction = subject{}, builtFrom{}, autokey.Animation{}, nil
		if focus.Session != nil && len(focus.Selection().IDs(editor.State)) == 0 {
			p.subject = p.places[weak.Make(focus.Session)].subject
		}
		p.stage.close()
	}
	p.focus = focus
	if focus.Session == nil {
		p.Keys.Show(focus, keyedit.Sheet{})
		return
	}
	if change.Has(session.Document | session.Selection | session.Analysis | session.Files) {
		p.refresh()
	}
	if change == session.Everything && p.subject.isState && len(focus.Selection()) == 0 {
		focus.Select(p.subject.item()) // otherwise the inspector would be empty
	}
	if change.Has(session.Run) && p.subject.allCurves {
		p.showPlaying()
		p.Keys.Surface.Refresh()
	}
}

func (p *Panel) statePath() model.Path { return model.Path("States").Index(p.animation.State) }

func (p *Panel) hasState() bool { return p.hasAnimation() && p.animation.State >= 0 }

// hasAnimation reports whether a state or a clip is shown.
func (p *Panel) hasAnimation() bool { return p.animation.File != nil && !p.subject.allCurves }

func (p *Panel) refresh() {
	p.subject = p.currentSubject()
	file := p.focus.Latest(p.focus.Bundle.Root)
	from, holder := builtFrom{subject: p.subject, document: file.Document, bundle: p.focus.Bundle}, p.widgetHolder(file)
	if holder != nil {
		from.holder = holder.Document
	}
	if known := p.builtFrom.bundle; known != nil && session.SameLinks(known, from.bundle, file.Path, cmp.Or(holder, file).Path) {
		from.bundle = known // each edit is followed by a new bundle, which must not cause a second rebuild
	}
	var sheet keyedit.Sheet
	if previous := p.builtFrom; from == previous {
		sheet = p.Keys.Editor.Sheet()
	} else {
		p.builtFrom = from
		p.animation = p.stage.load(autokey.Animation{
			File: file, Holder: holder, State: p.subject.stateIndex(p.focus.Definition()), ClipPath: p.subject.clip,
		})
		left, wasShown := p.places[weak.Make(p.focus.Session)]
		isBack := previous.document == nil && wasShown && left.subject == p.subject
		before := p.reaction
		if p.reaction = reactionOf(p.animation); p.subject != previous.subject && !isBack {
			p.stage.followButton(before, p.reaction)
		}
		if isBack {
			p.clock.time = left.time
			p.showTime()
		} else if p.subject != previous.subject || previous.document == nil {
			p.resetPlayhead()
		}
		sheet = p.buildSheet()
		p.layOut(sheet)
	}
	hadLength := p.Keys.Length.View.Visible()
	if p.Keys.Show(p.focus, sheet); p.Keys.Length.View.Visible() != hadLength {
		kit.Relayout(p.tools)
	}
	p.revealRow()
	p.stage.update()
	if p.screenButton.SetText(p.stage.screen.Title()) {
		kit.Relayout(p.stageTools)
	}
	p.toolbar.Update()
}

// key returns the edit that sets a key for each value at the playhead. The sheet then scrolls to the row of the last value.
func (p *Panel) key(name string, values ...autokey.Value) edit.Edit {
	for _, value := range values {
		p.wantedRow = func(row *keyedit.Row) bool {
			return row.Target == value.Target && slices.Contains(p.partsOf(row), value.Part)
		}
	}
	return p.animation.Set(name, p.clock.time, values...)
}

// partsOf returns the parts that a row animates.
func (p *Panel) partsOf(row *keyedit.Row) []int {
	if row == nil || len(row.Channels) == 0 || !p.stage.isShown() {
		return nil
	}
	return p.animation.Tree.Widget.Select(row.Part)
}

func (p *Panel) revealRow() {
	wanted, sheet := p.wantedRow, p.Keys.Editor
	if p.wantedRow = nil; wanted == nil || sheet.Row() == nil || wanted(sheet.Row()) {
		return
	}
	if at := slices.IndexFunc(sheet.Sheet().Rows, func(row keyedit.Row) bool { return wanted(&row) }); at >= 0 {
		sheet.RevealRow(at)
		p.Keys.refresh()
	}
}

// widgetHolder returns the file that holds the widget, or nil. A child machine animates the widget of its parent.
func (p *Panel) widgetHolder(file *model.File) *model.File {
	_, own := file.Mock()
	_, running := p.focus.Widget()
	if own == file || running == nil || running == p.focus.Bundle.Root || own != nil && own.Path == running.Path {
		return own
	}
	return p.focus.Latest(running)
}

func (p *Panel) buildSheet() keyedit.Sheet {
	switch a := p.animation; {
	case p.subject.allCurves:
		return keyedit.CurvesSheet(model.CurvesOf(p.focus.Document()))
	case a.State >= 0:
		return keyedit.StateSheet(a.File, a.Holder, a.State)
	case a.Clip() != nil:
		return keyedit.ClipSheet(a.Tree.Widget, a.Clip(), a.ClipPath)
	default:
		return keyedit.Sheet{Subject: "Clips", Unit: " s"}
	}
}

func (p *Panel) layOut(sheet keyedit.Sheet) {
	if p.hasAnimation() != slices.Contains(p.body.Objects, fyne.CanvasObject(p.Sheet)) || len(p.body.Objects) == 0 {
		p.body.Objects, p.dockedSheet.Objects = []fyne.CanvasObject{p.sheetPane}, nil
		if p.hasAnimation() {
			p.body.Objects, p.dockedSheet.Objects = []fyne.CanvasObject{p.Sheet}, p.body.Objects
		}
		kit.Relayout(p.body, p.dockedSheet)
		p.body.Refresh()
	}
	kit.ShowAllIf(p.hasState(), p.forState...)
	kit.ShowAllIf(p.hasAnimation(), p.forAnimation...)
	kit.ShowAllIf(!p.hasAnimation(), p.forCurves...)
	hasNoCurves := !p.hasAnimation() && len(sheet.Rows) == 0
	kit.ShowIf(p.empty, hasNoCurves)
	kit.ShowIf(p.Keys.View, !hasNoCurves)
	advice := p.restAdvice()
	p.goToRest.Tip = "Return to rest\n" + advice + " " + returnToRestHelp
	kit.ShowIf(p.goToRest, advice != "")
	p.showUsers()
	kit.ShowIf(p.toOthers, p.hasOtherButtons())
	kit.ShowIf(p.stage.parts.view, p.stage.isShown())
	p.chooser.update()
	kit.Relayout(p.sheetPane, p.tools, p.stageTools, p.lists)
}

// duration returns the length of the state or the clip that is shown, in seconds.
func (p *Panel) duration() float64 {
	if !p.hasAnimation() {
		return 0
	}
	return float64(p.animation.Length())
}

// apply makes an edit as one undo step, and reports whether it succeeded. If it fails, the user is told why.
func (p *Panel) apply(change edit.Edit) bool {
	err := p.focus.Apply(change)
	if err != nil && p.focus.Locked == nil { // the window explains a locked document itself
		p.Fail(change.Name+" did not work", err)
	}
	return err == nil
}
