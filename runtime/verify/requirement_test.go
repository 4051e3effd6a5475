package verify_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/tester/fuzz"
	"wbpsm/runtime/verify"
)

func requiring(fields string) string { return `"Requirements": [{"Name": "R", ` + fields + `}]` }

func verifyFiles(t *testing.T, files persisttest.Files) *verify.Report {
	return run(t, plantedCase{files: files}.load(t), verify.Options{})
}

// breaksRequirement reports whether the steps fail as a test that looks for bugs.
func (r replay) breaksRequirement(verify.Finding) bool {
	steps := append(slices.Clone(r.steps), model.Step{}) // a breach at the start is reported for the first step
	result := tester.Run(r.Context(), r.program, &model.Sequence{FailOnFaults: true, Steps: steps}, nil)
	return slices.ContainsFunc(result.Failures, func(f tester.Failure) bool { return len(f.Problems) > 0 })
}

// tabs returns a screen of three nested tabs. A tab that is chosen does what onChoice says.
func tabs(onChoice, requirement string) persisttest.Files {
	tab := func(name string) string {
		return `{"Name": "` + name + `", "Class": "UserWidget", "Definition": "Tab.wbpsm.json"}`
	}
	return persisttest.Files{
		"Top.wbpsm.json": machine(`"Widget": {"Root": {"Name": "Bar", "Children": [`+tab("A")+`,`+tab("B")+`,`+tab("C")+`]}},`+
			requiring(requirement), "Shown"),
		"Tab.wbpsm.json": machine(boxes, `Off`, `On: "OnEnter": [`+onChoice+`], `+plays("Full", "Ghost", "RenderOpacity"), `Off>On`,
			`On>Off: "Trigger": "Event", "EventName": "Clear"`),
	}
}

func menuAndHud(second, requirement string) persisttest.Files {
	return persisttest.Files{
		"Top.wbpgroup.json": `{"Tracks": [{"Name": "Menu", "Definition": "Menu.wbpsm.json"},
			{"Name": "Hud", "Definition": "Hud.wbpsm.json"}],` +
			requiring(requirement) + `}`,
		"Menu.wbpsm.json": machine(boxes, `Shut: "OnEnter": [{"Do": "Send", "Value": "Show", "To": "Tracks"}]`,
			`Open: "OnEnter": [{"Do": "Send", "Value": "Hide", "To": "Tracks"}]`, "Shut>Open", "Open>Shut"),
		"Hud.wbpsm.json": machine("", "Up", "Down", `Up>Down: "Trigger": "Event", "EventName": "Hide"`, second),
	}
}

func TestTheVerifierAndTheFuzzerFindTheSameBreaches(t *testing.T) {
	const (
		clears  = `{"Do": "Send", "Value": "Clear", "To": "Siblings"}`
		oneTab  = `"AtMostOne": [{"Instance": "A", "State": "On"}, {"Instance": "B", "State": "On"}, {"Instance": "C", "State": "On"}]`
		hudGone = `"Never": [{"Track": "Menu", "State": "Open"}, {"Track": "Hud", "State": "Up"}]`
		grows   = `"Always": [{"WidgetName": "Box", "Target": "RenderScale", "Component": "X", "Comparison": "Less", "Value": 1.4}]`
		leaves  = `"After": {"TargetState": "B"}, "Within": 2, "Then": [{"State": "A"}]`
		count   = `"Blackboard": [{"Key": "N", "Type": "Int"}],`
		few     = `"Always": [{"Key": "N", "Comparison": "LessOrEqual", "Value": 3}]`
		add     = `B: "OnEnter": [{"Do": "Add", "Key": "N", "Value": 1}]`
		fades   = `"Always": [{"WidgetName": "Box", "Is": "Visible"}]`
	)
	child := func(requirement string) persisttest.Files {
		return persisttest.Files{
			"Top.wbpsm.json": machine(requiring(requirement), "A",
				`B: "SubMachineDefinition": "Child.wbpsm.json", "StateTags": ["UI.Busy"]`),
			"Child.wbpsm.json": machine(requiring(`"Always": [{"Tag": "UI.Deep", "bNot": true}]`),
				"Top", "Deep", `Never: "StateTags": ["UI.Deep"]`, "Top>Deep"),
		}
	}
	// The screen passes the game's Open on to its card, under the same name and a little later.
	forwarding := func(requirement string) persisttest.Files {
		const opens = `Shut>Open: "Trigger": "Event", "EventName": "Open"`
		return persisttest.Files{
			"Top.wbpsm.json": machine(`"Widget": {"Root": {"Children": [
				{"Name": "A", "Class": "UserWidget", "Definition": "Card.wbpsm.json"},
				{"Name": "B", "Class": "UserWidget", "Definition": "Card.wbpsm.json"}]}},`+requiring(requirement), "Shut",
				`Open: "OnEnter": [{"Do": "Send", "Value": "Open", "To": "Instances", "Stagger": 0.5}]`, opens),
			"Card.wbpsm.json": machine(boxes, "Shut", "Open", opens),
		}
	}
	const lags = `"Never": [{"State": "Open"}, {"Instance": "B", "State": "Shut"}]`
	bound := strings.Replace(boxes, `"RenderOpacity": 0`, `"Bindings": [{"Target": "Visibility", "Key": "Seen"}]`, 1) +
		`, "Blackboard": [{"Key": "Seen", "Type": "Bool"}],`
	for name, c := range map[string]struct {
		files persisttest.Files
		want  string
	}{
		"tabs that clear each other": {tabs(clears, oneTab), ""},
		"tabs that do not":           {tabs("", oneTab), "The state On of A is active and the state On of B is active."},
		"parts of nested widgets": {tabs("", `"bAtRest": true, "Never": [{"WidgetName": "A/Ghost", "Is": "Visible"},
			{"WidgetName": "C/Ghost", "Is": "Visible"}]`), "At rest, A/Ghost is visible and C/Ghost is visible."},
		"tracks that agree":   {menuAndHud(`Down>Up: "Trigger": "Event", "EventName": "Show"`, hudGone), ""},
		"a track that drifts": {menuAndHud(`Down>Up: "Trigger": "Timed", "Delay": 5`, hudGone), "The state Open of Menu is active and"},
		"a property in motion": {topFile(boxes+","+requiring(grows), "A", `B: "bRestoreState": true,`+plays("Up", "Box", "RenderScale")),
			"The scale X of Box is 1.4"},
		"the same, only at rest": {
			topFile(boxes+","+requiring(grows+`, "bAtRest": true`),
				"A", `B: "bRestoreState": true,`+plays("Up", "Box", "RenderScale")), ""},
		"a part that fades": {topFile(boxes+","+requiring(fades), "A", "B: "+plays("Late", "Box", "RenderOpacity")),
			"Box is hidden."},
		"in time": {topFile(requiring(leaves), "A", `B: "AutoTransitionDelay": 2, "AutoTransitionState": "A"`), ""},
		"too late": {topFile(requiring(leaves), "A", `B: "AutoTransitionDelay": 2.1, "AutoTransitionState": "A"`),
			"2 s after “Request B”"},
		"a counter": {topFile(count+requiring(few), "A", add), "The key N is 4."},
		"a counter with reset": {topFile(count+requiring(few), `A: "OnEnter": [{"Do": "Set", "Key": "N", "Value": 0}]`,
			add, "A>B", "B>A"), ""},
		"a child and a tag":   {child(`"Never": [{"State": "Deep"}, {"Tag": "UI"}]`), "The state Deep is active and the tag UI is held."},
		"a child that is off": {child(`"Never": [{"State": "Deep"}, {"State": "A"}]`), ""},
		"an event that is passed on": {forwarding(lags),
			"The state Open is active and the state Shut of B is active."},
		"the same, once it has arrived": {forwarding(lags + `, "bAtRest": true`), ""},
		"a staggered event": {forwarding(`"Never": [{"Instance": "B", "State": "Open"}]`),
			"The state Open of B is active."},
		"a card that opens only with its screen": {
			forwarding(`"Never": [{"State": "Shut"}, {"Instance": "B", "State": "Open"}]`), ""},
		"a bound part": {topFile(bound+requiring(`"Never": [{"WidgetName": "Ghost", "Is": "Visible"}, {"State": "B"}]`), "A", "B"),
			"Ghost is visible and"},
		"the focus": {topFile(boxes+","+requiring(`"Never": [{"WidgetName": "Ghost", "Is": "Focused"}, {"State": "B"}]`), "A", "B"),
			"Ghost has the focus and"},
	} {
		t.Run(name, func(t *testing.T) {
			report := verifyFiles(t, c.files)
			if slices.ContainsFunc(report.Gaps, func(gap string) bool { return strings.Contains(gap, "requirement") }) {
				t.Fatal(report.Gaps)
			}
			found := findingsOf(report, verify.Requirement)
			fuzzed, err := fuzz.Run(t.Context(), report.Program, fuzz.Options{Seed: 1, Steps: 3000})
			persisttest.Must(t, err)
			if c.want == "" {
				if len(found) > 0 || fuzzed.Failure != nil {
					t.Fatalf("it holds, but the verifier found %v and the fuzzer %v", found, fuzzed.Failure)
				}
				return
			}
			if len(found) != 1 || !strings.HasPrefix(found[0].Message, c.want) {
				t.Fatalf("want one finding that starts with %q, got %v", c.want, found)
			}
			if fuzzed.Failure == nil || fuzzed.Failure.Kind != tester.BrokenRequirement {
				t.Fatalf("the fuzzer found %v", fuzzed.Failure)
			}
			checkWitness(t, report.Program, found[0])
			if tester.Run(t.Context(), report.Program, fuzzed.Failure.Sequence(""), nil).Passed() {
				t.Errorf("the fuzzer's steps do not show the breach: %v", fuzzed.Failure.Steps)
			}
		})
	}
}

func TestARequirementThatCannotBeJudgedIsNoPass(t *testing.T) {
	report := verifyFiles(t, topFile(requiring(`"Never": [{"State": "Opne"}]`), "Shut", "Open"))
	if report.Passed() || !strings.Contains(strings.Join(report.Gaps, " "), "names the state Opne") {
		t.Errorf("passed: %v, gaps: %v", report.Passed(), report.Gaps)
	}
}

func TestAtMostOneOfManyNestedWidgetsIsSearchedCompletely(t *testing.T) {
	var parts, chosen []string
	for i := range 24 {
		parts = append(parts, fmt.Sprintf(`{"Name": "T%d", "Class": "UserWidget", "Definition": "Tab.wbpsm.json"}`, i))
		chosen = append(chosen, fmt.Sprintf(`{"Instance": "T%d", "State": "On"}`, i))
	}
	files := tabs(`{"Do": "Send", "Value": "Clear", "To": "Siblings"}`, "")
	files["Top.wbpsm.json"] = machine(`"Widget": {"Root": {"Children": [`+strings.Join(parts, ",")+`]}},`+
		requiring(`"AtMostOne": [`+strings.Join(chosen, ",")+`]`), "Shown")
	if report := verifyFiles(t, files); !report.Finished() || len(findingsOf(report, verify.Requirement)) > 0 {
		t.Errorf("%v %v", report.Gaps, xslices.Map(report.Findings, describe))
	}
}

// lampAndSenders returns a screen with six kinds of widget that each flip a lamp at the end of a cycle. The lamp has a requirement.
func lampAndSenders(never string) persisttest.Files {
	files := persisttest.Files{"Lamp.wbpsm.json": `{"InitialState": "Off", "Widget": {"Root": {}},
		"States": [{"StateName": "Off"}, {"StateName": "On"}], "Transitions": [
		{"FromState": "Off", "ToState": "On", "Trigger": "Event", "EventName": "Flip"},
		{"FromState": "On", "ToState": "Off", "Trigger": "Event", "EventName": "Flip"}],` + requiring(`"Never": [`+never+`]`) + `}`}
	parts := []string{`{"Name": "Lamp", "Class": "UserWidget", "Definition": "Lamp.wbpsm.json"}`}
	for i := range 6 {
		var states, transitions []string
		for j := range 8 {
			states = append(states, fmt.Sprintf(`{"StateName": "S%d"}`, j))
			transitions = append(transitions, fmt.Sprintf(`{"FromState": "S%d", "ToState": "S%d"}`, j, (j+1)%8))
		}
		states[7] = `{"StateName": "S7", "OnEnter": [{"Do": "Send", "Value": "Flip", "To": "Siblings"}]}`
		files[fmt.Sprintf("%d.wbpsm.json", i)] = `{"InitialState": "S0", "Widget": {"Root": {}},
			"States": [` + strings.Join(states, ",") + `], "Transitions": [` + strings.Join(transitions, ",") + `]}`
		parts = append(parts, fmt.Sprintf(`{"Name": "Sender%d", "Class": "UserWidget", "Definition": "%[1]d.wbpsm.json"}`, i))
	}
	files["Top.wbpsm.json"] = machine(`"Widget": {"Root": {"Children": [`+strings.Join(parts, ",")+`]}}`, "Shown")
	return files
}

func TestARequirementThatHoldsForAnyEventsIsProvedWithoutItsSenders(t *testing.T) {
	report := verifyFiles(t, lampAndSenders(`{"State": "On"}, {"State": "Off"}`))
	if !report.Finished() || report.Tried > 10_000 || len(findingsOf(report, verify.Requirement)) > 0 {
		t.Errorf("after %d moves: %v %v", report.Tried, report.Gaps, xslices.Map(report.Findings, describe))
	}
}

func TestABreachByOneOfManySendersHasTheSendersInputsAsItsWitness(t *testing.T) {
	found := findingsOf(verifyFiles(t, lampAndSenders(`{"State": "On"}`)), verify.Requirement)
	if len(found) != 1 || slices.ContainsFunc(found[0].Witness.Steps, func(s model.Step) bool { return s.Event != "" }) {
		t.Errorf("got %v", xslices.Map(found, describe))
	}
}
