package details

import (
	"testing"

	"wbpsm/model"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
	"wbpsm/runtime/session"
)

func TestAdviceNamesTheMostUsefulStep(t *testing.T) {
	const (
		widget = `"Widget": {"Root": {}, "Clips": [{"Name": "Glow", "Length": 1}]}, "InitialState": "A", `
		two    = `"States": [{"StateName": "A", "AnimationName": "Glow"}, {"StateName": "B"}]`
	)
	for _, c := range []struct{ fields, want string }{
		{``, "Start from a preset, or add the first state.||"},
		{`"States": [{"StateName": "A"}]`, "Fix 1 error, so that it can run.|Go there|InitialState"},
		{`"InitialState": "A", ` + two, "Give the machine a widget.|Choose a widget|OwnerWidgetClass"},
		{widget + `"States": [{"StateName": "A"}]`, "Give a state a clip or a curve.|Show in the graph|States[0].AnimationName"},
		{
			widget + `"States": [{"StateName": "A", "AnimationName": "Other"}]`,
			"Review the clips: 1 missing clip.|Open the widget|Widget.Clips",
		},
		{widget + two, "Connect the states.|Show in the graph|States[0]"},
		{widget + two + `, "Transitions": [{"ToState": "A"}]`, "Look into 1 warning.|Show in the graph|States[1]"},
		{widget + two + `, "Transitions": [{"ToState": "A"}, {"ToState": "B"}]`, "Nothing needs attention.||"},
	} {
		a := advise(session.Analyse(model.BundleOf(persisttest.Definition(t, "{"+c.fields+"}")), runtime.Options{}), 0)
		if got := a.text + "|" + a.link + "|" + string(a.path); got != c.want {
			t.Errorf("the advice on {%s} is %q; want %q", c.fields, got, c.want)
		}
	}
}
