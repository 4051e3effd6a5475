package verify_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"wbpsm/model/edit"
	"wbpsm/model/xslices"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime/verify"
)

// menu returns a machine with the buttons Play and Quit, and an unseen Page. Any state leads to Idle and to each of the states given.
// A binding is given as "Event Part State" or "Event Part Key=Value", with "-" for any part.
func menu(more string, bindings []string, items ...string) persisttest.Files {
	const widget = `"FormatVersion": 2, "UnanimatedProperties": "Rest", "Widget": {"Root": {"Name": "Root", "Class": "VerticalBox",
		"Children": [{"Name": "Play", "Class": "Border", "Width": 100, "Height": 40},
			{"Name": "Quit", "Class": "Border", "Width": 100, "Height": 40},
			{"Name": "Page", "Class": "Border", "Width": 100, "Height": 40, "RenderOpacity": 0}]}},
		"Curves": [{"Name": "Sink", "FloatCurves": [{"Keys": [{"Time": 0, "Value": 0.9}]}, {"Keys": [{"Time": 0, "Value": 0.9}]}]},
			{"Name": "Grow", "FloatCurves": [{"Keys": [{"Time": 0, "Value": 1.1}]}, {"Keys": [{"Time": 0, "Value": 1.1}]}]},
			{"Name": "Gone", "FloatCurves": [{"Keys": [{"Time": 0, "Value": 0}]}]}]`
	written := xslices.Map(bindings, func(binding string) string {
		f := strings.Fields(strings.Replace(binding, "-", "None", 1))
		if key, value, writes := strings.Cut(f[2], "="); writes {
			return fmt.Sprintf(`{"Event": %q, "WidgetName": %q, "Key": %q, "Value": %s}`, f[0], f[1], key, value)
		}
		return fmt.Sprintf(`{"Event": %q, "WidgetName": %q, "TargetState": %q}`, f[0], f[1], f[2])
	})
	all := slices.Concat([]string{"Idle"}, items)
	if !slices.ContainsFunc(items, func(item string) bool { return strings.Contains(item, ">") }) {
		for _, item := range slices.Clone(all) {
			name, _, _ := strings.Cut(item, ": ")
			all = append(all, "None>"+name+": "+blend)
		}
	}
	return topFile(widget+more+`, "PointerBindings": [`+strings.Join(written, ",")+`]`, all...)
}

func TestAStateThatShowsAnInputEndsWithIt(t *testing.T) {
	sunk, large := ": "+plays("Sink", "Play", "RenderScale"), ": "+plays("Grow", "Play", "RenderScale")
	quitSunk, page := ": "+plays("Sink", "Quit", "RenderScale"), ": "+plays("Sink", "Page", "RenderOpacity")
	on := func(bindings ...string) []string { return bindings }
	const (
		release = "Request Idle when the pointer is released or leaves"
		follow  = "Go to Idle once the button has been released"
		stays   = "The widget stays in Pressed after the button has been released, because no binding reacts to that."
		dragged = "if the player presses Play, drags the pointer off it and lets go."
	)
	keyed := []string{"Idle>Pressed: " + onCondition + rules("BlackboardBool On IsTrue"),
		"Pressed>Idle: " + onCondition + rules("BlackboardBool On IsFalse")}
	for name, c := range map[string]struct {
		files persisttest.Files
		// want is a part of the message of the one lost input, or "" if there is none.
		want  string
		fixes []string
	}{
		"a press that nothing ends": {menu("", on("Down - Pressed"), "Pressed"+sunk), stays, []string{release, follow}},
		"a press on each button": {menu("", on("Down Play PlayPressed", "Down Quit Quit_Press"), "PlayPressed"+sunk, "Quit_Press"+quitSunk),
			"The same goes for Quit_Press → Idle.", []string{release, follow}},
		"a press that only its look gives away": {menu("", on("Down Play State2"), "State2"+sunk),
			"stays in State2", []string{release, follow}},
		"a press with no way back to the hover": {
			menu("", on("Enter - Hover", "Leave - Idle", "Down - Pressed"), "Hover"+large, "Pressed"+sunk,
				"Idle>Hover", "None>Idle", "Hover>Pressed"),
			stays, []string{"Request Hover when the pointer is released and add the transition Pressed → Hover",
				"Go to Hover once the button has been released"}},
		"a press whose key stays set": {menu("", on("Down Play On=true"), append(keyed, "Pressed"+sunk)...), stays,
			[]string{"Set On to false when the pointer is released or leaves Play"}},
		"a press beside a page that a binding would close": {
			menu("", on("Down Play Pressed", "Down Quit Asking"), "Pressed"+sunk, "Asking"+page), stays, []string{follow}},
		"a release outside": {
			menu("", on("Down Play Play_Pressed", "Down Quit Quit_Pressed", "Up - Idle"), "Play_Pressed"+sunk, "Quit_Pressed"+quitSunk),
			dragged, []string{"Request Idle when the pointer leaves", follow}},
		"a release beside the button": {menu("", on("Down Play Pressed", "Up Play Idle", "Leave - Idle"), "Pressed"+sunk),
			dragged, []string{"Request Idle when the pointer leaves Play", follow}},
		"a hover that one button does not end": {
			menu("", on("Enter Play Play_Hover", "Enter Quit Quit_Hover", "Leave Quit Idle"), "Play_Hover"+large, "Quit_Hover"+quitSunk),
			"stays in Play_Hover after the pointer has left", []string{"Request Idle when the pointer leaves Play"}},
		"a focus that nothing ends": {menu(`, "bEnableFocusAwareTransitions": true, "FocusGainedState": "Focused"`, nil, "Focused"+large),
			"stays in Focused after it has lost the focus",
			[]string{"Request Idle when the focus is lost"}},

		"a press that ends":  {files: menu("", on("Down Play Pressed", "Up - Idle", "Leave - Idle"), "Pressed"+sunk)},
		"a press that opens": {files: menu("", on("Down Play Play_Pressed"), "Play_Pressed"+page)},
		"a press that closes": {
			files: menu("", on("Down Play Play_Pressed"), "Play_Pressed: "+plays("Gone", "Root", "RenderOpacity"))},
		"a press that buys":        {files: menu("", on("Down Play Bought"), "Bought"+large)},
		"a press that is final":    {files: menu("", on("Down Play Pressed"), "Pressed"+sunk+`, "bFinalState": true`)},
		"a prompt":                 {files: menu("", on("Down - PressAnyKey"), "PressAnyKey"+large)},
		"tabs that stay pushed in": {files: menu("", on("Down Play First", "Down Quit Second"), "First"+sunk, "Second"+quitSunk)},
		"a toggle": {files: menu("", on("Down Play Turning"), "Turning", "Pressed"+sunk, "None>Turning",
			`Turning>Idle: "Trigger": "Auto", `+rules(`PreviousState - Equal "Pressed"`),
			`Turning>Pressed: "Trigger": "Auto", "Priority": 1`)},
		"a highlight that follows the pointer": {
			files: menu("", on("Enter Play Play_Hover", "Enter Quit Quit_Hover"), "Play_Hover"+large, "Quit_Hover"+quitSunk)},
	} {
		t.Run(name, func(t *testing.T) {
			bundle := plantedCase{files: c.files}.load(t)
			report := run(t, bundle, verify.Options{})
			found := findingsOf(report, verify.LostInput)
			if !report.Finished() || len(found) != min(len(c.want), 1) {
				t.Fatalf("want %q, got %v %q", c.want, report.Gaps, xslices.Map(found, describe))
			}
			for _, f := range found {
				checkWitness(t, report.Program, f)
				names := xslices.Map(f.Fixes, func(fix edit.Edit) string { return fix.Name })
				if !strings.Contains(f.Message, c.want) || !slices.Equal(names, c.fixes) {
					t.Errorf("got %s", describe(f))
				}
				for _, fix := range f.Fixes {
					if left := findingsOf(run(t, edited(t, bundle, fix), verify.Options{}), verify.LostInput); len(left) > 0 {
						t.Errorf("%q leaves %q", fix.Name, xslices.Map(left, describe))
					}
				}
			}
		})
	}
}
