package export

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
)

// runTour returns the states that a tour shows, each with its duration, and the states that it misses.
func runTour(t *testing.T, files persisttest.Files) (shown string, missed []model.StateName) {
	f, missed, err := tour(t.Context(), files.Load(t, "M.wbpsm.json"), false)
	persisttest.Must(t, err)
	var states []string
	var lengths []time.Duration
	_, err = f.play(t.Context(), frameTime, func(m runtime.Machine, _ playerState) error {
		if now := words.Join(m.Active(), "/"); len(states) == 0 || states[len(states)-1] != now {
			states, lengths = append(states, now), append(lengths, 0)
		}
		lengths[len(lengths)-1] += frameTime
		return nil
	})
	persisttest.Must(t, err)
	for i, state := range states {
		shown += fmt.Sprintf("%s %.1f, ", state, lengths[i].Seconds())
	}
	return shown, missed
}

func TestTourVisitsStatesThroughAcceptedInputs(t *testing.T) {
	const states = `{"InitialState": "A", "States": [{"StateName": "A"}, {"StateName": "B"}, {"StateName": "C"}], "Transitions": `
	for name, c := range map[string]struct{ machine, shown, missed string }{
		"back along a transition": {states + `[{"FromState": "A", "ToState": "B"}, {"FromState": "B", "ToState": "A"},
			{"FromState": "A", "ToState": "C"}]}`,
			"A 0.5, B 0.5, A 0.5, C 0.5, ", "[]"},
		"by writing a key": {states + `[{"FromState": "A", "ToState": "B"},
			{"ToState": "C", "Trigger": "Condition", "Rules": [{"Source": "BlackboardBool", "Key": "Locked", "Comparison": "IsTrue"}]},
			{"FromState": "C", "ToState": "A", "Trigger": "Condition",
				"Rules": [{"Source": "BlackboardBool", "Key": "Locked", "Comparison": "IsFalse"}]}]}`,
			"A 0.5, C 0.5, A 0.5, B 0.5, ", "[]"},
		"by waiting": {states + `[{"FromState": "A", "ToState": "B"}, {"FromState": "B", "ToState": "C", "Trigger": "Timed", "Delay": 2}]}`,
			"A 0.5, B 2.0, C 0.5, ", "[]"},
		"by force, past a long wait or with no route": {states + `[{"FromState": "A", "ToState": "B", "Trigger": "Timed", "Delay": 60}]}`,
			"A 0.5, B 0.5, C 0.5, ", "[]"},
		"through a child": {`{"InitialState": "A",
			"States": [{"StateName": "A"}, {"StateName": "B", "SubMachineDefinition": "Child.wbpsm.json"}]}`,
			"A 0.5, B/One 0.5, B/Two 0.5, B/Never 0.5, ", "[]"},
		"but not where it cannot stay": {states + `[{"FromState": "A", "ToState": "B"},
			{"FromState": "B", "ToState": "C", "Trigger": "Auto"}]}`,
			"A 0.5, C 0.5, ", "[B]"},
	} {
		shown, missed := runTour(t, persisttest.Files{"M.wbpsm.json": c.machine, "Child.wbpsm.json": `{"InitialState": "One",
			"States": [{"StateName": "One"}, {"StateName": "Two"}, {"StateName": "Never"}],
			"Transitions": [{"FromState": "One", "ToState": "Two"}]}`})
		if shown != c.shown || fmt.Sprint(missed) != c.missed {
			t.Errorf("%s: it shows %s and misses %v", name, shown, missed)
		}
	}
}

// tourInputs returns the inputs of a tour, each with the tenth of a second at which it comes.
func tourInputs(t *testing.T, files persisttest.Files) string {
	f, _, err := tour(t.Context(), files.Load(t, "M.wbpsm.json"), false)
	persisttest.Must(t, err)
	var inputs []string
	for i, step := range f.steps {
		at := fmt.Sprintf("%.1f ", totalWait(f.steps[:i]))
		if step.Pointer != nil {
			inputs = append(inputs, at+step.Pointer.String()+" "+string(step.WidgetName))
		} else if step.Wait == nil && step.Focus == nil {
			inputs = append(inputs, at+"game")
		}
	}
	return strings.Join(inputs, ", ")
}

func TestATourStartsWithWhatAPlayerWouldDo(t *testing.T) {
	// The state that only the game brings about comes first in the file.
	const button = `{"InitialState": "Idle",
		"States": [{"StateName": "Idle"}, {"StateName": "Locked"}, {"StateName": "Hover"}, {"StateName": "Pressed"}],
		"PointerBindings": [{"Event": "Enter", "TargetState": "Hover"}, {"Event": "Leave", "TargetState": "Idle"},
			{"Event": "Down", "TargetState": "Pressed"}, {"Event": "Up", "TargetState": "Hover"}],
		"Widget": {"Root": {"Name": "Key", "Class": "Button", "Width": 60, "Height": 40}}}`
	const buttons = `"Widget": {"Root": {"Name": "Menu", "Width": 400, "Height": 300, "Children": [
		{"Name": "Hidden", "Class": "UserWidget", "Definition": "Button.wbpsm.json", "Y": 100, "RenderOpacity": 0},
		{"Name": "Dead", "Class": "Button", "Y": 200, "Width": 60, "Height": 40},
		{"Name": "Play", "Class": "UserWidget", "Definition": "Button.wbpsm.json"}]}}`
	for name, c := range map[string]struct{ machine, want string }{
		"a button": {button, "0.5 Enter Key, 0.9 Down Key, 1.0 Up Key, 1.5 Leave Key, 2.0 game"},
		"a screen, after its intro": {`{"InitialState": "Logo", "States": [
				{"StateName": "Logo", "CurveAtlasBindings": [{"WidgetName": "Play", "Curve": "Zero", "Target": "RenderOpacity"}]},
				{"StateName": "Error"}, {"StateName": "Menu",
					"CurveAtlasDuration": 0.01, "CurveAtlasBindings": [{"WidgetName": "Play", "Curve": "One", "Target": "RenderOpacity"}]}],
			"Transitions": [{"FromState": "Logo", "ToState": "Menu", "Trigger": "Timed", "Delay": 3}, {"ToState": "Error"}],
			"Curves": [{"Name": "Zero", "FloatCurves": [{"Keys": [{"Value": 0}]}]},
				{"Name": "One", "FloatCurves": [{"Keys": [{"Value": 1}]}]}],
			` + buttons + `}`,
			"3.6 Enter Play/Key, 4.0 Down Play/Key, 4.1 Up Play/Key, 4.6 Leave Play/Key, 5.1 game"},
	} {
		if got := tourInputs(t, persisttest.Files{"M.wbpsm.json": c.machine, "Button.wbpsm.json": button}); got != c.want {
			t.Errorf("%s: the tour is %s", name, got)
		}
	}
}
