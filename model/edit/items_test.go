package edit_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/geom"
	"wbpsm/model/validate"
	"wbpsm/persist/persisttest"
	"wbpsm/presets"
	"wbpsm/runtime"
)

func items(list model.Path, indexes ...int) edit.Items {
	return edit.Items{List: list, Indexes: indexes}
}

func TestEditsOfSeveralItems(t *testing.T) {
	const keys = `{"Blackboard": [{"Key": "A"}, {"Key": "B"}, {"Key": "C"}, {"Key": "D"}]}`
	const pair = `{"States": [{"StateName": "A"}, {"StateName": "B", "StateClass": "C"}],
		"Transitions": [{"FromState": "A", "ToState": "B"}]}`
	gather, _ := items("Blackboard", 0, 3).MoveBefore(2)
	for _, c := range []struct {
		before string
		change edit.Edit
		after  string
	}{
		{keys, gather, `{"Blackboard": [{"Key": "B"}, {"Key": "A"}, {"Key": "D"}, {"Key": "C"}]}`},
		{keys, items("Blackboard", 0, 2).Remove(), `{"Blackboard": [{"Key": "B"}, {"Key": "D"}]}`},
		{keys, items("Blackboard", 0, 1).Duplicate(), keys[:len(keys)-2] + `, {"Key": "A2"}, {"Key": "B2"}]}`},
		{pair, items("States", 1).Remove(), `{"States": [{"StateName": "A"}]}`},
		{`{"States": [{"StateName": "A"}], "AcceptedFindings": [{"State": "A"}, {"OtherState": "a"}, {"Check": "pop"}]}`,
			items("States", 0).Remove(),
			`{"AcceptedFindings": [{"Check": "pop"}]}`},
		{pair, items("Transitions", 0).Duplicate(), pair[:len(pair)-2] + `, {"FromState": "A", "ToState": "B"}]}`},
		{pair, items("States", 0, 1).Each(func(item model.Path) edit.Edit { return edit.Set(item.Field("PlaybackRate"), 1.0) }),
			`{"States": [{"StateName": "A"}, {"StateName": "B", "StateClass": "C", "PlaybackRate": 1}],
				"Transitions": [{"FromState": "A", "ToState": "B"}]}`},
	} {
		wantResult(t, model.DefinitionFile, c.before, c.change, c.after)
	}
}

func TestTheFirstNonConduitBecomesTheInitialState(t *testing.T) {
	const want = `{"InitialState": "A", "States": [{"StateName": "Fork", "Kind": "Conduit"}, {"StateName": "A"}]}`
	wantResult(t, model.DefinitionFile, `{}`, edit.Batch("", edit.AddConduit("Fork", nil), edit.AddState("A", nil)), want)
	wantResult(t, model.DefinitionFile, `{}`, edit.Paste("", persisttest.Definition(t, want), geom.Point{}), want)
}

func TestNoOpEditsOfSeveralItemsReturnTheSameDocument(t *testing.T) {
	def := persisttest.Definition(t, `{"States": [{"StateName": "A"}, {"StateName": "B"}]}`)
	stay, where := items("States", 0, 1).MoveBefore(2)
	same := items("States", 0, 1).Each(func(item model.Path) edit.Edit { return edit.Set(item.Field("PlaybackRate"), 1.0) })
	for _, change := range []edit.Edit{stay, same} {
		if got, err := change.Apply(def); got != def || err != nil || fmt.Sprint(where.Indexes) != "[0 1]" {
			t.Errorf("%s made another document, or failed: %v", change.Name, err)
		}
	}
	if _, err := items("States", 1, 2).Remove().Apply(def); err == nil {
		t.Error("an item past the end was removed")
	}
}

func TestEveryPresetRunsOnceApplied(t *testing.T) {
	const own = `"States": [{"StateName": "Mine"}], "Blackboard": [{"Key": "Gold"}], "Curves": [{"Name": "MyCurve"}]`
	for _, entry := range presets.All() {
		preset, err := presets.Load(entry.Name)
		persisttest.Must(t, err)
		for _, text := range []string{`{` + own + `}`, `{"Widget": {"Root": {"Name": "Odd"}}, ` + own + `}`} {
			def := persisttest.Definition(t, text)
			doc, err := edit.ApplyPreset(preset, def.Widget).Apply(def)
			persisttest.Must(t, err)
			got := doc.(*model.Definition)
			if errors := validate.Errors(model.BundleOf(got)); len(errors) > 0 {
				t.Errorf("%s on %s: %v", entry.Name, text, errors)
			}
			if got.State("Mine") != nil || len(got.States) != len(preset.States) || got.Blackboard[0].Key != "Gold" ||
				got.Curves[0].Name != "MyCurve" {
				t.Errorf("%s on %s does not replace the states and keep the keys and curves", entry.Name, text)
			}
			if (got.Widget == preset.Widget) != (def.Widget == nil) {
				t.Errorf("%s on %s has the wrong widget", entry.Name, text)
			}
		}
	}
}

func TestAPresetLooksAsDesignedOnPartsWithOtherRestValues(t *testing.T) {
	preset, err := presets.Load("Button")
	persisttest.Must(t, err)
	def := persisttest.Definition(t, `{"Widget": {"Root": {"Name": "Mine", "Children": [{"Name": "Ring"}, {"Name": "Label"}]}}}`)
	doc, err := edit.ApplyPreset(preset, def.Widget).Apply(def)
	persisttest.Must(t, err)
	program, err := runtime.Compile(model.BundleOf(doc), runtime.Options{})
	persisttest.Must(t, err)
	var pose runtime.Pose
	runtime.Start(program).Pose(&pose)
	if idle := model.FindClip(doc.(*model.Definition).Clips, "Idle"); pose.Looks[1].RenderOpacity != 0 || len(idle.Tracks) != 1 {
		t.Errorf("in Idle the ring has the opacity %v, from %v", pose.Looks[1].RenderOpacity, idle.Tracks)
	}
}

func TestAPresetKeepsTheHueOfTheWidgetThatItIsAppliedTo(t *testing.T) {
	preset, err := presets.Load("Button")
	persisttest.Must(t, err)
	def := persisttest.Definition(t, `{"Widget": {"Root": {"Name": "Mine",
		"Children": [{"Name": "Background", "Color": [0, 0.2, 0.4, 1]}]}}}`)
	doc, err := edit.ApplyPreset(preset, def.Widget).Apply(def)
	persisttest.Must(t, err)
	blueIn := func(state model.StateName) float64 {
		program, err := runtime.Compile(model.BundleOf(doc), runtime.Options{InitialState: state})
		persisttest.Must(t, err)
		m := runtime.New(program)
		m.Set("IsEnabled", runtime.Bool(state != "Disabled"))
		m.Start()
		persisttest.Must(t, m.TickSeconds(1))
		var pose runtime.Pose
		m.Pose(&pose)
		shown := pose.Looks[1].Color
		if shown[model.ChannelR] != 0 || math.Abs(shown[model.ChannelB]-2*shown[model.ChannelG]) > 0.001 {
			t.Errorf("in %s the background is %v, which is another hue", state, shown)
		}
		return shown[model.ChannelB]
	}
	if blues := []float64{blueIn("Disabled"), blueIn("Pressed"), blueIn("Idle"), blueIn("Hover")}; blues[2] != 0.4 ||
		!slices.IsSorted(blues) || len(slices.Compact(slices.Clone(blues))) != 4 {
		t.Errorf("from Disabled to Hover, its blue is %v", blues)
	}
}

func TestAPresetOverwritesNoClipAndAddsItsOwnOnlyOnce(t *testing.T) {
	preset, err := presets.Load("Button")
	persisttest.Must(t, err)
	apply := func(def *model.Definition) *model.Definition {
		doc, err := edit.ApplyPreset(preset, def.Widget).Apply(def)
		persisttest.Must(t, err)
		return doc.(*model.Definition)
	}
	got := apply(persisttest.Definition(t,
		`{"Widget": {"Root": {"Name": "Mine"}, "Clips": [{"Name": "Pressed"}]}, "Clips": [{"Name": "Hover", "Length": 7}]}`))
	hover, pressed := got.State("Hover").AnimationName, got.State("Pressed").AnimationName
	if model.FindClip(got.Clips, "Hover").Length != 7 || hover != "Hover2" || pressed != "Pressed2" ||
		got.Widget.Clips[0].Name != "Pressed" {
		t.Errorf("Hover plays %s and Pressed plays %s, of %v", hover, pressed, got.Clips)
	}
	if twice := apply(apply(&model.Definition{})); len(twice.Clips) != len(preset.Clips) {
		t.Errorf("applied twice, it has %d clips and not %d", len(twice.Clips), len(preset.Clips))
	}
}

func TestANewTransitionBlendsUnlessItLeavesAConduit(t *testing.T) {
	const states = `"States": [{"StateName": "A"}, {"StateName": "Fork", "Kind": "Conduit"}]`
	wantResult(t, model.DefinitionFile, `{`+states+`}`, edit.Batch("", edit.Connect("A", "Fork"), edit.Connect("Fork", "A")),
		`{`+states+`, "Transitions": [
			{"FromState": "A", "ToState": "Fork", "BlendTime": 0.15, "BlendCurve": "Sinusoidal", "bKeepEasing": true},
			{"FromState": "Fork", "ToState": "A"}]}`)
}
