package app

import (
	"testing"

	"wbpsm/model"
	"wbpsm/model/edit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
)

func TestARequirementIsBuiltFromDropdownsAndVerified(t *testing.T) {
	d := windowWithBulb(t)
	d.run("Add requirement…")
	d.pickOption("Never")
	d.pickOption("the state Bright")
	d.passASecond()
	d.Expect("it never happens that", "the state Bright", "Broken · show how")
	d.Tap("and…")
	d.pickOption("the opacity of Bulb")
	d.Tap("is")
	d.pickOption("is less than")
	d.Tap("0")
	d.pickOption("0.2")
	d.passASecond()
	d.Expect("is less than", "0.2", "Holds")

	d.apply(edit.Set("States[1].StateName", model.StateName("Lit")))
	d.passASecond()
	d.Expect("the state Lit", "Holds")

	d.run("Add requirement…")
	d.pickOption("After an input")
	d.pickOption("Request Lit")
	d.pickOption("the state Dim")
	d.passASecond()
	d.Tap("Broken · show how")
	d.Expect("Requirement broken", "Wait 1 s")
}

func TestTheDebuggerPausesAtABrokenRequirement(t *testing.T) {
	d := windowWithBulb(t)
	d.apply(edit.Push("Requirements", model.Requirement{Name: "Stay dim", Never: []model.Condition{{State: "Bright"}}}))
	d.w.ShowDebugger()
	d.Loop.Settle()
	d.w.current.Live.Apply(model.Step{TargetState: "Bright"})
	d.w.ShowDebugger()
	d.passASecond()
	pt.Equal(t, "that it is halted", d.w.current.Live.Halted(), true)
	d.Expect("Broken: Stay dim")
}

func TestOneClickMarksACutInATracksOwnFile(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{
		"Lamp.wbpsm.json": bulb, "Room.wbpgroup.json": `{"Tracks": [{"Name": "Lamp", "Definition": "Lamp.wbpsm.json"}]}`,
	})
	d.open("Room.wbpgroup.json")
	d.run("Verify")
	d.Tap("This transition is a cut")
	d.passASecond()
	d.Expect("Passed")
	d.run("Undo")
	d.passASecond()
	d.Expect("1 finding")
}

func TestTwoPathsOfAFindingArePlayedSideBySide(t *testing.T) {
	d := windowWithBulb(t)
	d.apply(edit.Batch("Forget to dim", edit.Remove("States[0].CurveAtlasBindings", 0), edit.Set("Transitions[0].bCut", true),
		edit.Set("Widget.Root.RenderOpacity", 0.3)))
	d.run("Verify")
	d.Expect("By one path", "By another", "Request Dim")
	d.run("Selected finding › Play the finding")
	d.passASecond()
	d.Tap("This state keeps its value")
	d.passASecond()
	d.Expect("Passed")
}
