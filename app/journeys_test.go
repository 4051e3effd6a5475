package app

import (
	"math"
	"path/filepath"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"wbpsm/app/internal/export"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
	"wbpsm/panels/kit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/runtime"
)

// These tests follow a designer's first hour, using only the window's commands and labels. The first one follows the tutorial.

func (d *testWindow) addStates(names ...string) {
	for _, name := range names {
		d.run("Add state")
		d.pickOption(name)
	}
}

func (d *testWindow) click(state model.StateName) {
	d.run("Graph tab")
	d.w.current.Select(editor.Item{Kind: editor.State, ID: d.w.current.Definition().State(state).ID})
}

func (d *testWindow) connect(from model.StateName, to string) {
	d.click(from)
	d.run("Connect to…")
	d.pickOption(to)
}

func (d *testWindow) animate(state model.StateName, property string) {
	d.click(state)
	d.run("Animate tab")
	d.run("Animate a property…")
	d.pickOption(property)
}

func (d *testWindow) saveAs(name string) {
	d.chooser.answer = d.path(name)
	d.run("Save")
}

// pointAtPreview moves the pointer to a fraction of the preview's size, and waits for the animation to end.
func (d *testWindow) pointAtPreview(fraction float64) *desktop.MouseEvent {
	stage := d.w.preview.Stage
	event := pt.Mouse(geom.Pt(float64(stage.Size().Width), float64(stage.Size().Height)).Mul(fraction), desktop.MouseButtonPrimary)
	stage.MouseMoved(event)
	d.Loop.Advance(time.Second)
	return event
}

func (d *testWindow) rootLook() model.Look {
	var pose runtime.Pose
	d.w.focus().Outermost().Live.Pose(&pose)
	return pose.Looks[0]
}

func (d *testWindow) buildMenuButton() {
	d.run("New › Blank")
	d.run("Widget tab")
	d.run("Add part › Text")
	d.Fill("Text", "Play")
	d.run("Graph tab")
	d.addStates("Idle", "Hover", "Pressed", "Focused", "Disabled")
	for _, bound := range [][2]string{
		{"Hover", "The pointer enters"}, {"Hover", "The pointer comes up"}, {"Pressed", "The pointer goes down"},
		{"Idle", "The pointer leaves"}, {"Idle", "Focus is lost"}, {"Focused", "Focus is gained"},
	} {
		d.click(model.StateName(bound[0]))
		d.run("Request it when › " + bound[1])
	}
	d.run("Animate tab")
	d.Tap("Hover")
	d.Fill("Playhead (s)", "0.2")
	d.Tap("Root")
	d.Fill("Scale", "1.1")
	for _, wire := range [][2]string{{"Idle", "Hover"}, {"Hover", "Pressed"}, {"Idle", "Focused"}} {
		d.connect(model.StateName(wire[0]), wire[1])
		d.run("Add reverse transition")
	}
	d.connect("Pressed", "Idle")
	d.connect("Focused", "Hover")
	locked := func(comparison string) {
		d.Tap("+ Add rule")
		d.pickOption("Locked")
		d.Expect("Locked is true")
		d.Choose("Comparison", comparison)
		d.Choose("Trigger", "Condition")
	}
	d.click("Disabled")
	d.run("Add any-state transition")
	locked("is true")
	d.connect("Disabled", "Idle")
	locked("is false")
	d.saveAs("Play")
}

func TestAMenuButtonIsBuiltDebuggedTestedReviewedAndExported(t *testing.T) {
	d := newTestWindow(t, nil)
	d.buildMenuButton()
	d.Expect("Healthy · 5 states · 10 transitions")

	d.run("Verify")
	for rounds := 0; d.Shows("finding") && rounds < 3; rounds++ {
		d.Tap("Fix all")
		d.Loop.Advance(time.Second)
	}
	d.Expect("1 finding", "Idle → Disabled → Idle forgets the hover")
	d.run("Selected finding › Accept the finding…")
	d.pickOption("It is never unlocked under the pointer")
	d.Expect("Passed")
	d.run("Save")

	d.run("Restart")
	press := d.pointAtPreview(0.5)
	pt.Equal(t, "the scale under the pointer", math.Round(100*d.rootLook().RenderScale[0]), 110)
	d.w.preview.Stage.MouseDown(press)
	pt.Equal(t, "the state with the button down", d.state(), "Pressed")
	d.w.preview.Stage.MouseUp(press)
	d.pointAtPreview(0)
	d.Tap("Focus")
	pt.Equal(t, "the state with the focus", d.state(), "Focused")
	pt.All[*kit.Button](d.w.blackboard.View)[0].Tapped(nil)
	pt.Equal(t, "the state once it is locked", d.state(), "Disabled")

	d.run("Debugger tab")
	d.Expect("Exits from Disabled", "Locked is false; it is true")
	d.chooser.answer = d.path("Journey")
	d.run("Save the recording as a test…")
	d.Expect("1 of 1 passing")

	d.open("Play.wbpsm.json")
	d.click("Hover")
	d.run("Select › Next outgoing transition")
	d.run("Select › Next outgoing transition")
	d.run("Delete")
	d.Expect("1 test failing")
	d.run("Diff tab")
	d.Expect("Hover → Pressed")
	d.run("Diff › Revert every listed change")
	d.ExpectNo("failing")
	pt.Equal(t, "whether there is unsaved work after reverting", d.w.current.Unsaved(), false)

	d.run("Export › Everything for the third-party plugin…")
	d.Press(fyne.KeyReturn)
	d.Expect("no longer fires by itself")
	d.Tap("Export anyway")
	d.expectFile("Exports/Play.md", "Locked")
}

func TestAToastFadesInWaitsAndLeaves(t *testing.T) {
	d := newTestWindow(t, nil)
	d.run("New › Blank")
	d.addStates("Intro", "Shown", "Gone")
	d.animate("Intro", "root translation")
	d.connect("Intro", "Shown")
	d.Choose("Trigger", "finished")
	d.connect("Shown", "Gone")
	d.Choose("Trigger", "Timed")
	d.Fill("Delay (s)", "2")
	d.run("Restart")
	d.Loop.Advance(time.Second * 29 / 100)
	pt.Equal(t, "how far it has slid", math.Round(d.rootLook().RenderTranslation[1]), 8)
	d.Loop.Advance(3 * time.Second / 4)
	pt.Equal(t, "the state after a second", d.state(), "Shown")
	pt.Equal(t, "where it is once nothing animates it", d.rootLook().RenderTranslation[1], 0)
	d.Loop.Advance(2 * time.Second)
	pt.Equal(t, "the state after three", d.state(), "Gone")
}

func TestAPauseMenuRunsItsPagesAsAChild(t *testing.T) {
	d := newTestWindow(t, nil)
	d.run("New › Blank")
	d.addStates("Closed", "Open")
	d.saveAs("Pause")
	d.run("Run a child machine…")
	d.pickOption("Pages")
	d.Tap("Create")
	d.Expect("Healthy")
	d.run("Go to state…")
	d.pickOption("Open")
	d.run("Open child machine")
	d.addStates("Options")
	d.run("Go to state…")
	d.pickOption("Options")
	m, _ := d.w.focus().Machine()
	pt.Equal(t, "the child's state", m.State(), "Options")
	pt.Equal(t, "the parent's state", d.state(), "Open")
	d.run("Back to the parent")
	d.run("Debugger tab")
	d.Expect("Exits from Open", "Exits from Options in Pages")
}

// windowWithPauseMenu opens the pause menu example, whose pages are a child machine.
func windowWithPauseMenu(t *testing.T) *testWindow {
	d := windowWithExamples(t)
	d.w.Resize(fyne.NewSize(1280, 1000))
	d.open("PauseMenu.wbpsm.json")
	return d
}

func TestAChildFromTheListIsShownAndPlayedOnItsParentsWidget(t *testing.T) {
	d := windowWithPauseMenu(t)
	d.Tap("PausePages")
	d.apply(edit.Set("OwnerWidgetClass", ""))
	d.Tap("• PausePages")
	pt.Equal(t, "what runs", d.w.focus().Outermost().Title, "PauseMenu")
	d.ExpectNo("No widget to show")
	d.run("Animate tab")
	d.run("Play or pause")
	pt.Equal(t, "whether its state plays on a stage", d.w.motion.HasStage() && d.w.motion.Playing(), true)
}

func TestWidgetTabOpensAWidgetInAnotherFile(t *testing.T) {
	d := windowWithPauseMenu(t)
	d.Tap("CannonButton")
	d.run("Widget tab")
	d.Tap("PauseMenu")
	d.Tap("Open the widget")
	pt.Equal(t, "the file", filepath.Base(d.w.current.Path), "PauseMenu.wbpwidget.json")
}

func TestExportAllIncludesChildMachines(t *testing.T) {
	d := windowWithPauseMenu(t)
	d.run("Export › Everything for the third-party plugin…")
	d.Tap("Export")
	d.Tap("Export anyway")
	d.Expect("files are exported")
	d.expectFile(export.PlainFolder+"/PauseMenu.md", "Machine PausePages")
	d.expectFile(export.PlainFolder+"/PausePages.unreal.json", `"InitialState"`)
}

func TestAnInputActionIsBoundInTheGraphAndMadeToToggle(t *testing.T) {
	d := newTestWindow(t, nil)
	d.run("New › Blank")
	d.addStates("Closed", "Open")
	d.connect("Closed", "Open")
	d.run("Add reverse transition")
	for _, state := range []model.StateName{"Open", "Closed"} {
		d.click(state)
		d.run("Request it when › An input action fires…")
		d.pickOption("IA_Pause")
	}
	d.Expect("on IA_Pause")
	d.Tap("Not in the same instant")
	for _, want := range []model.StateName{"Open", "Closed"} {
		d.Loop.Advance(time.Second)
		d.Tap("IA_Pause")
		pt.Equal(t, "the state after a press", d.state(), want)
	}
}
