package edit_test

import (
	"testing"
	"time"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
)

func TestAnEntranceKeepsRequestsAllowedAndNeverLeavesTheWidgetHidden(t *testing.T) {
	checkEntrance(t, `{"StateName": "Hover"}`, model.UnanimatedRest)
	checkEntrance(t, `{"StateName": "Hover", "AnimationName": "Grow"}`, model.UnanimatedKeep)
}

func checkEntrance(t *testing.T, hover string, want model.UnanimatedProperties) {
	def := persisttest.Definition(t, `{"InitialState": "Idle", "Widget": {"Root": {"Name": "Root", "Width": 10, "Height": 10}},
		"States": [{"StateName": "Idle"}, `+hover+`]}`)
	doc, err := edit.Entrance(def, def.Widget.Root).Apply(def)
	persisttest.Must(t, err)
	if edit.HasEntrance(def) || !edit.HasEntrance(doc.(*model.Definition)) {
		t.Error("HasEntrance does not tell the two versions apart")
	}
	if got := doc.(*model.Definition).UnanimatedProperties; got != want {
		t.Errorf("with the state %s, it uses %v", hover, got)
	}
	program, err := runtime.Compile(model.BundleOf(doc), runtime.Options{})
	persisttest.Must(t, err)
	for _, c := range []struct {
		name    string
		input   func(runtime.Machine)
		state   model.StateName
		opacity float64
	}{
		{"no input", func(runtime.Machine) {}, "Waiting", 0},
		{"the event", func(m runtime.Machine) { m.Send("Enter") }, "Idle", 1},
		{"a request while it waits", func(m runtime.Machine) { m.GoToState("Hover") }, "Hover", 1},
		{"a request as it enters", func(m runtime.Machine) { m.Send("Enter"); m.GoToState("Hover") }, "Hover", 1},
	} {
		m := runtime.Start(program)
		c.input(m)
		persisttest.Must(t, m.Tick(time.Minute))
		if m.State() == "Waiting" && m.Animating() {
			t.Error("it asks for frames while it waits")
		}
		var pose runtime.Pose
		m.Pose(&pose)
		if visible := pose.Looks[0].Visibility; visible != (c.opacity > 0) {
			t.Errorf("after %s its visibility is %v", c.name, visible)
		}
		if opacity := pose.Looks[0].RenderOpacity; m.State() != c.state || opacity != c.opacity {
			t.Errorf("after %s it is in %s at opacity %v; want %s at %v", c.name, m.State(), opacity, c.state, c.opacity)
		}
	}
}

func TestAnEntranceIsPlacedOutsideTheGraphOnItsFreeSide(t *testing.T) {
	for hoverY, want := range map[string]model.Position{"200": {Y: -240}, "-200": {Y: 180}} {
		def := persisttest.Definition(t, `{"InitialState": "Idle", "States": [{"StateName": "Idle"}, {"StateName": "Hover"}],
			"Layout": {"Nodes": {"Idle": {"X": 0, "Y": 0}, "Hover": {"X": 0, "Y": `+hoverY+`}},
			"Groups": [{"X": -20, "Y": -80, "Width": 400, "Height": 180}]}}`)
		doc, err := edit.Entrance(def, model.NewPart("Root")).Apply(def)
		persisttest.Must(t, err)
		nodes := doc.(*model.Definition).Layout.Nodes
		if got := nodes[len(nodes)-1]; got.Key != "Entering" || got.Value != want {
			t.Errorf("with Hover at %s, the last node is %v", hoverY, got)
		}
	}
}
