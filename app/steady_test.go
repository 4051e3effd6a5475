package app

import (
	"maps"
	"os"
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"wbpsm/canvas/diagram"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/edit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
	rt "wbpsm/runtime/replay/replaytest"
)

const steadyLamp = `{"InitialState": "Off", "States": [{"StateName": "Off"}, {"StateName": "On"}],
	"Transitions": [{"FromState": "Off", "ToState": "On"}, {"FromState": "On", "ToState": "Off"}],
	"Widget": {"Root": {"Name": "Root", "Class": "Overlay", "Children": [{"Name": "Bulb", "Class": "Image"}]}}}`

// sideEffects are things that happen without the designer asking for another layout.
var sideEffects = []struct {
	name string
	do   func(*testWindow)
}{
	{"a warning", func(d *testWindow) { d.apply(edit.Set("States[1].AnimationName", model.ClipName("Missing"))) }},
	{"an error", func(d *testWindow) { d.apply(edit.Set("InitialState", model.StateName("Gone"))) }},
	{"the error's end", func(d *testWindow) { d.run("Undo") }},
	{"the first key", func(d *testWindow) { d.apply(edit.Append("Blackboard")) }},
	{"the first input", func(d *testWindow) {
		d.apply(edit.Push("InputBindings", model.InputBinding{InputAction: "IA_Switch", Request: model.Request{TargetState: "On"}}))
	}},
	{"a finding", func(d *testWindow) {
		d.w.tabs.testStatus = diagram.Chip{Text: "Verify: 1 finding", Tone: palette.Amber}
		d.w.tabs.buildBreadcrumbs(d.w.focus())
	}},
	{"a change of state", func(d *testWindow) { d.w.current.Send(model.Step{TargetState: "On"}) }},
	{"a refused request", func(d *testWindow) { d.w.current.Send(model.Step{TargetState: "Nowhere"}) }},
	{"a pause", func(d *testWindow) { d.run("Pause") }},
	{"a game that starts", func(d *testWindow) { d.record(rt.Start(7)) }},
	{"a game that stops", func(d *testWindow) { d.Loop.Advance(5 * time.Second) }},
	{"a deleted file", func(d *testWindow) {
		persisttest.Must(d.T, os.Remove(d.path("Lamp.wbpsm.json")))
		d.w.workspace.Rescan()
	}},
}

func TestNothingMovesUnlessTheDesignerAsks(t *testing.T) {
	views := []string{
		"Graph tab", "Widget tab", "Animate tab", "Details tab", "Debugger tab", "Tests", "Verify", "Diff tab", "Large preview",
	}
	for _, view := range views {
		t.Run(view, func(t *testing.T) {
			d := newTestWindow(t, persisttest.Files{"Lamp.wbpsm.json": steadyLamp})
			d.w.Resize(fyne.NewSize(1100, 860)) // narrow, so that a toolbar would wrap
			d.open("Lamp.wbpsm.json")
			d.w.watchForGames()
			d.run(view)
			d.Canvas.Content().Refresh()
			before := d.Places()
			for _, effect := range sideEffects {
				effect.do(d)
				d.Loop.Settle()
				d.Canvas.Content().Refresh() // the real window lays out again whatever has changed its minimum size
				after := d.Places()
				for _, name := range slices.Sorted(maps.Keys(before)) {
					if now, stays := after[name]; stays && now != before[name] {
						t.Errorf("%s moves %q from %v to %v", effect.name, name, before[name], now)
					}
				}
				before = after
			}
		})
	}
}

func TestATallTabTellsOfAnErrorAndOpensTheProblemsOnRequest(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{"Lamp.wbpsm.json": steadyLamp})
	d.open("Lamp.wbpsm.json")
	d.run("Widget tab")
	d.apply(edit.Set("InitialState", model.StateName("Gone")))
	d.Expect("Gone")
	d.ExpectNo("PROBLEMS")
	d.Tap("Show the problems")
	d.ExpectNo("Show the problems")
	d.run("Undo")
	d.Expect("PROBLEMS", "No problems.")
	d.Tap("Close the problems")
	d.ExpectNo("PROBLEMS")
	d.run("Graph tab")
	d.Expect("PROBLEMS")
}

func TestTheTabsStayInPlaceWhenTheWidgetIsInAnotherFile(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{
		"A.wbpsm.json":     `{"OwnerWidgetClass": "W.wbpwidget.json", "InitialState": "Idle", "States": [{"StateName": "Idle"}]}`,
		"W.wbpwidget.json": `{"Root": {"Name": "Root"}}`,
	})
	d.open("A.wbpsm.json")
	before := d.Places()
	d.Tap("Widget")
	pt.Equal(t, "the file shown", d.w.current.Path, d.path("W.wbpwidget.json"))
	after := d.Places()
	for _, name := range []string{"Widget", "Animate", "Graph", "Details", "Debugger", "Tester", "Diff"} {
		pt.Equal(t, "the place of "+name, after[name], before[name])
	}
	d.Tap("Debugger")
	pt.Equal(t, "the file in the debugger", d.w.current.Path, d.path("A.wbpsm.json"))
	d.Expect("Exits from Idle")
}

func TestAFullScreenGetsRoomWhenItIsOpenedUnlessThePaneWasResized(t *testing.T) {
	const screen = `{"OwnerWidgetClass": "W.wbpwidget.json", "InitialState": "Idle", "States": [{"StateName": "Idle"}]}`
	d := newTestWindow(t, persisttest.Files{
		"Lamp.wbpsm.json": steadyLamp, "A.wbpsm.json": screen, "B.wbpsm.json": screen,
		"W.wbpwidget.json": `{"DesignSizeMode": "FillScreen", "Root": {"Name": "Root"}}`,
	})
	d.w.Resize(fyne.NewSize(1440, 860))
	right := d.w.docks.right
	d.open("Lamp.wbpsm.json")
	pt.Equal(t, "the width for a small widget", right.Extent, 320)
	d.open("A.wbpsm.json")
	pt.Equal(t, "the width for a full screen", right.Extent, 600)

	for _, object := range test.WidgetRenderer(right).Objects() {
		if edge, ok := object.(fyne.Draggable); ok {
			edge.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(200, 0)}})
		}
	}
	chosen := right.Extent
	pt.Equal(t, "whether the drag narrowed the pane", chosen < 450, true)
	d.w.savePreferences()
	d.w = NewWindow(d.w.app, d.Loop, d.chooser, d.path("examples"))
	d.open("B.wbpsm.json")
	pt.Equal(t, "the width in the next window", d.w.docks.right.Extent, chosen)
}
