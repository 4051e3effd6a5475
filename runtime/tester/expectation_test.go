package tester_test

import (
	"fmt"
	"testing"

	"wbpsm/model"
	"wbpsm/runtime/tester"
)

func TestEveryExpectationOfAReportHoldsAndCanBeCopiedAndCleared(t *testing.T) {
	const text = `{"Steps": [{"Set": {"Title": ""}}, {"TargetState": "Opening"}, {"Wait": 0.123}, {"Wait": 1}, {"Stop": true}]}`
	steps := sequence(t, text).Root.Document.(*model.Sequence).Steps
	for count := 1; count <= len(steps); count++ {
		_, report, err := tester.Reports(t.Context(), program(t, "Screen.wbpgroup.json", ""), steps[:count])
		all := must(tester.ExpectAll(&report), err)(t)
		var built *model.Expect
		for _, expectation := range tester.Expectations(all) {
			built = tester.CopyExpectations(built, all, expectation.Path)
		}
		mismatches := tester.Check(&model.Step{Expect: built}, &report)
		if len(mismatches) > 0 || fmt.Sprint(tester.Expectations(built)) != fmt.Sprint(tester.Expectations(all)) {
			t.Errorf("after step %d: %v, with %v", count, mismatches, tester.Expectations(built))
		}
		for _, expectation := range tester.Expectations(all) {
			built = tester.CopyExpectations(built, nil, expectation.Path)
		}
		if built != nil {
			t.Errorf("after step %d, %v is left", count, tester.Expectations(built))
		}
	}
}

func TestAStepReadsAsASentence(t *testing.T) {
	for text, want := range map[string]string{
		`{"TargetState": "Open", "bForce": true, "CallerPriority": 2}`: "Request Open by force at priority 2",
		`{"Wait": 0.5, "Fps": 60, "Machine": ["Body", "Open"]}`:        "Wait 0.5 s at 60 ticks a second in Body › Open",
		`{"Set": {"Gold": 3, "Pad": "Wheel"}}`:                         "Set Gold to 3 and Pad to Wheel",
		`{"ViewModel": {"Hud": {"Shown": true}}}`:                      "Set Shown of Hud to true",
		`{"ViewModel": {"Pointer": {"IsPressed": false}}}`:             "Pointer is released outside",
		`{"ViewModel": {"Pointer": {"IsPressed": true}}}`:              "Set IsPressed of Pointer to true",
		`{"Pointer": "Down", "WidgetName": "Label"}`:                   "Pointer presses Label",
	} {
		if got := tester.Sentence(step(t, text)); got != want {
			t.Errorf("%s reads %q, want %q", text, got, want)
		}
	}
}
