package widget_test

import (
	"fmt"
	"maps"
	"testing"
	"testing/fstest"

	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
	"wbpsm/runtime/widget"
)

func TestInputReachesTheNestedWidgets(t *testing.T) {
	const key = `{"InitialState": "Idle", "States": [{"StateName": "Idle"}, {"StateName": "Hover"}, {"StateName": "Down"},
		{"StateName": "Clicked"}], "Widget": {"Root": {"Name": "Plate", "Class": "Button", "Width": 200, "Height": 60}},
		"PointerBindings": [{"Event": "Enter", "TargetState": "Hover"}, {"Event": "Leave", "TargetState": "Idle"},
			{"Event": "Down", "TargetState": "Down"}, {"Event": "Up", "TargetState": "Clicked"}]}`
	files := maps.Clone(menuFiles)
	files["Key.wbpsm.json"] = &fstest.MapFile{Data: []byte(key)}
	bundle, err := persist.LoadFS(files, "Menu.wbpwidget.json")
	persisttest.Must(t, err)
	program, err := runtime.Compile(bundle, runtime.Options{})
	persisttest.Must(t, err)

	play, quit := geom.Pt(100, 30), geom.Pt(100, 90)
	for _, c := range []struct {
		name    string
		give    func(*widget.Input)
		entered string
		focused model.PartName
		ringed  bool
	}{
		{"a click", func(in *widget.Input) { in.MovePointer(quit); in.Press(quit); in.Release(quit); in.RemovePointer() },
			"[Quit:Hover Quit:Down Quit:Clicked Quit:Idle]", "Quit", false},
		{"a tap", func(in *widget.Input) { in.Press(play); in.Release(play) }, "[Play:Down Play:Clicked]", "", false},
		{"a release on another widget", func(in *widget.Input) { in.Press(play); in.Release(quit) }, "[Play:Down]", "", false},
		{"a release with no press", func(in *widget.Input) { in.Release(quit) }, "[]", "", false},
		{"a click on the ringed part", func(in *widget.Input) {
			in.Navigate(model.NavigateDown)
			in.MovePointer(play)
			in.Press(play)
			in.Release(play)
		}, "[Play:Hover Play:Down Play:Clicked]", "Play", true},
		{"a click on another part", func(in *widget.Input) {
			in.Navigate(model.NavigateDown)
			in.MovePointer(quit)
			in.Press(quit)
			in.Release(quit)
		}, "[Quit:Hover Quit:Down Quit:Clicked]", "Quit", false},
		{"keys", func(in *widget.Input) {
			in.Navigate(model.NavigateDown)
			in.PressFocused()
			in.Navigate(model.NavigateDown)
			in.ReleaseFocused()
			in.PressFocused()
			in.ReleaseFocused()
		}, "[Play:Down Quit:Down Quit:Clicked]", "Quit", true},
	} {
		m, entered := runtime.Start(program), []string{}
		m.On(runtime.StateEntered, func(e runtime.Event) { entered = append(entered, fmt.Sprint(e.Instance, ":", e.State)) })
		in := widget.NewInput(m, widget.Place(program.PartTree(), nil, geom.Scale(1, 1)))
		c.give(in)
		now := in.Interaction()
		if fmt.Sprint(entered) != c.entered || m.FocusedPart() != c.focused || len(now.Focused) > 0 != c.ringed || len(now.Pressed) > 0 {
			t.Errorf("%s entered %v, focused %q and left %+v", c.name, entered, m.FocusedPart(), now)
		}
		for _, inner := range m.Instances() {
			fields, _ := inner.ViewModels().Get(model.PointerViewModel)
			if pressed, _ := fields.Get(model.PointerPressed); pressed.Bool() {
				t.Errorf("%s left %s pressed", c.name, inner.InstanceName())
			}
		}
	}
}
