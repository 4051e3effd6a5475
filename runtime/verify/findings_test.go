package verify_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/verify"
)

// boxes is a widget with a visible box and a transparent one, each 100 by 40 pixels, and curves to animate them with.
const boxes = `"Widget": {"Root": {"Name": "Root", "Class": "Panel", "Children": [
		{"Name": "Box", "Class": "Border", "Width": 100, "Height": 40},
		{"Name": "Ghost", "Class": "Border", "Width": 100, "Height": 40, "RenderOpacity": 0}]}},
	"Curves": [
		{"Name": "Up", "FloatCurves": [{"Keys": [{"Time": 0, "Value": 1}, {"Time": 1, "Value": 1.5}]},
			{"Keys": [{"Time": 0, "Value": 1}, {"Time": 1, "Value": 1.5}]}]},
		{"Name": "Down", "FloatCurves": [{"Keys": [{"Time": 0, "Value": 1}, {"Time": 1, "Value": 0.5}]},
			{"Keys": [{"Time": 0, "Value": 1}, {"Time": 1, "Value": 0.5}]}]},
		{"Name": "Late", "FloatCurves": [{"Keys": [{"Time": 0.5, "Value": 1}, {"Time": 1, "Value": 0}]}]},
		{"Name": "Full", "FloatCurves": [{"Keys": [{"Time": 0, "Value": 1}]}, {"Keys": [{"Time": 0, "Value": 1}]}]}]`

// plays returns the fields of a state that animates a property of a part for 0.4 s.
func plays(curve, part, target string) string {
	const fields = `"CurveAtlasDuration": 0.4, "CurveAtlasBindings": [{"WidgetName": %q, "Curve": %q, "Target": %q}]`
	return fmt.Sprintf(fields, part, curve, target)
}

// machine returns a definition from its states, as "Name: fields", and its transitions, as "From>To: fields".
// A state with no way out is final, unless its fields say otherwise.
func machine(more string, items ...string) string {
	var states, transitions []string
	hasTransitions := slices.ContainsFunc(items, func(item string) bool { return strings.Contains(item, ">") })
	for _, item := range items {
		head, fields, has := strings.Cut(item, ": ")
		if has {
			fields = ", " + fields
		}
		if from, to, isTransition := strings.Cut(head, ">"); isTransition {
			transitions = append(transitions, fmt.Sprintf(`{"FromState": %q, "ToState": %q%s}`, from, to, fields))
		} else {
			isExit := func(other string) bool {
				return strings.HasPrefix(other, head+">") || strings.HasPrefix(other, "None>")
			}
			if hasTransitions && !slices.ContainsFunc(items, isExit) && !strings.Contains(fields, "FinalState") &&
				!strings.Contains(fields, "AutoTransition") {
				fields += `, "bFinalState": true`
			}
			states = append(states, fmt.Sprintf(`{"StateName": %q%s}`, head, fields))
		}
	}
	first, _, _ := strings.Cut(items[0], ": ")
	return fmt.Sprintf(`{"InitialState": %q, "States": [%s], "Transitions": [%s], %s}`,
		first, strings.Join(states, ","), strings.Join(transitions, ","), more)
}

func topFile(more string, items ...string) persisttest.Files {
	return persisttest.Files{"Top.wbpsm.json": machine(more, items...)}
}

func (c plantedCase) load(t *testing.T) *model.Bundle {
	if c.files["Top.wbpgroup.json"] != "" {
		return c.files.Load(t, "Top.wbpgroup.json")
	}
	return c.files.Load(t, "Top.wbpsm.json")
}

// rules returns the Rules field of a transition. Each rule is given as "Source Key Comparison Value".
func rules(specs ...string) string {
	for i, spec := range specs {
		f := append(strings.Fields(spec), "0")
		specs[i] = fmt.Sprintf(`{"Source": %q, "Key": %q, "Comparison": %q, "Value": %s}`, f[0], f[1], f[2], f[3])
	}
	return `"Rules": [` + strings.Join(specs, ",") + `]`
}

const (
	onFinish    = `"Trigger": "OnAnimationFinished"`
	onCondition = `"Trigger": "Condition", `
	blend       = `"BlendTime": 0.1`
	twoTracks   = `{"Tracks": [{"Name": "One", "Definition": "One.wbpsm.json"}, {"Name": "Two", "Definition": "Two.wbpsm.json"}]}`
)

type plantedCase struct {
	files    persisttest.Files
	asUnreal bool
	// want holds each finding as its message, then its witness's steps and its fixes.
	want []string
}

func describe(f verify.Finding) string {
	text := fmt.Sprintf("%s [%s]", f.Message, f.Check)
	if f.Witness != nil {
		for i := range f.Witness.Steps {
			text += " | " + tester.Sentence(&f.Witness.Steps[i])
		}
	}
	for _, fix := range f.Fixes {
		text += " + " + fix.Name
	}
	return text
}

func edited(t *testing.T, bundle *model.Bundle, e edit.Edit) *model.Bundle {
	document, err := e.Apply(bundle.Root.Document)
	persisttest.Must(t, err)
	root := bundle.Root.WithDocument(document)
	return &model.Bundle{Root: root, Files: append([]*model.File{root}, bundle.Files[1:]...)}
}

func stillReports(report *verify.Report, f verify.Finding) bool {
	return slices.ContainsFunc(report.Findings, func(other verify.Finding) bool { return other.Message == f.Message })
}

func checkPlanted(t *testing.T, cases map[string]plantedCase) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			bundle, options := c.load(t), verify.Options{AsUnreal: c.asUnreal, Budget: 100_000}
			program, err := runtime.Compile(bundle, runtime.Options{AsUnreal: c.asUnreal})
			persisttest.Must(t, err)
			report := run(t, bundle, options)
			var got []string
			for _, f := range report.Findings {
				got = append(got, describe(f))
				checkWitness(t, program, f)
				for _, fix := range f.Fixes {
					if stillReports(run(t, edited(t, bundle, fix), options), f) {
						t.Errorf("%q does not fix %q", fix.Name, f.Message)
					}
				}
				accepted := edited(t, bundle, f.Accept("Meant."))
				after := run(t, accepted, options)
				if len(after.Accepted) != 1 || after.Accepted[0].Note != "Meant." || len(after.Findings) != len(report.Findings)-1 ||
					f.Check == verify.Runaway && after.Passed() {
					t.Errorf("accepting %q leaves %v", f.Message, after.Findings)
				}
				if reopen, ok := f.Reopen(accepted.Root.Document); !ok || !stillReports(run(t, edited(t, accepted, reopen), options), f) {
					t.Errorf("%q cannot be reopened", f.Message)
				}
			}
			if diff := cmp.Diff(c.want, got); diff != "" || !report.Complete || report.Passed() != (got == nil) {
				t.Errorf("%v %v\n%s", report.Summary(), report.Gaps, strings.Join(got, "\n"))
			}
		})
	}
}

func TestAPlantedControlBugIsFound(t *testing.T) {
	const removeFix = " [dead-transition] + Remove the transition"
	checkPlanted(t, map[string]plantedCase{
		"rules that contradict each other": {
			files: topFile(boxes, "A", "B", "C", "A>B: "+rules("BlackboardFloat X Greater 5", "BlackboardFloat X Less 3"), "A>C", "C>A"),
			want: []string{
				"B is never reached: A → B is never taken, as its rules cannot hold together (X is greater than 5; X is less than 3)." +
					" [unreachable-state]",
				"A → B is never taken: its rules cannot hold together (X is greater than 5; X is less than 3)." + removeFix,
			},
		},
		"no whole number lies between": {
			files: topFile(boxes, "A", "B", "A>B: "+rules("BlackboardInt N Greater 1", "BlackboardInt N Less 2"),
				"A>B: "+rules("BlackboardFloat X Greater 1", "BlackboardFloat X Less 1.00001")),
			want: []string{"A → B is never taken: its rules cannot hold together (N is greater than 1; N is less than 2)." + removeFix},
		},
		"a transition that another always beats": {
			files: topFile(boxes, "A", "B", "C", "A>B: "+onCondition+rules("BlackboardFloat X Greater 1"),
				"A>C: "+onCondition+rules("BlackboardFloat X Greater 2"), "B>C"),
			want: []string{"A → C is never taken: whenever its conditions pass, another goes first (A → B)." + removeFix},
		},
		"a finish that never comes": {
			files: topFile(boxes, `A: "PlayMode": "Loop", `+plays("Full", "Box", "RenderOpacity"), "B", "A>B: "+onFinish),
			want: []string{
				"A cannot be left any more: no input can still take it to B. [stuck]",
				"B is never reached: A → B is never taken, as A loops, so it never finishes. [unreachable-state]",
				"The widget never goes on from A to B, because A loops, so it never finishes. [dead-transition] + Play A once",
			},
		},
		"a finish that has had its one chance": {
			files: topFile(boxes, "A", "B: "+plays("Full", "Box", "RenderOpacity"), "A>B",
				"B>A: "+onFinish+", "+rules("BlackboardBool Ready IsTrue")),
			want: []string{"B cannot be left any more: no input can still take it to A. [stuck] | Request B | Wait 0.4 s"},
		},
		"an exit that expires": {
			files: topFile(boxes, "A", "B", "A>B: "+rules("TimeInState - Less 2"), "B>A"),
			want:  []string{"A cannot be left any more: no input can still take it to B. [stuck] | Wait 2 s"},
		},
		"a cycle that takes no time, for some values": {
			files: topFile(boxes, "A", "B",
				"A>B: "+onCondition+rules("BlackboardFloat X Greater 3"), "B>A: "+onCondition+rules("BlackboardFloat X Less 4")),
			want: []string{"A → B → A goes round and takes no time. [runaway] | Set X to 3.5"},
		},
		"a cycle that takes nanoseconds": {
			files: topFile(boxes, "A", "B",
				"A>B: "+onCondition+rules("TimeInState - Greater 0"), "B>A: "+onCondition+rules("TimeInState - Greater 0")),
			want: []string{"A → B → A goes round and takes only nanoseconds. [runaway] | Wait 0.000001 s"},
		},
		"a child that its parent leaves no time": {
			files: persisttest.Files{
				"Top.wbpsm.json": machine(boxes,
					`A: "SubMachineDefinition": "Child.wbpsm.json", "AutoTransitionDelay": 1, "AutoTransitionState": "B"`, "B", "B>A"),
				"Child.wbpsm.json": machine(boxes, "X", "Y", "Z",
					`X>Y: "Trigger": "Timed", "Delay": 0.6`, `Y>Z: "Trigger": "Timed", "Delay": 0.6`),
			},
			want: []string{
				"Z is never reached: Y → Z is never taken, as its trigger never fires while the state can be left. [unreachable-state]",
				"Y → Z is never taken: its trigger never fires while the state can be left. [dead-transition]",
			},
		},
	})
}

func TestWhatOnlyAnUnusualInputReachesIsNotReported(t *testing.T) {
	const auto = `"Trigger": "Auto", `
	checkPlanted(t, map[string]plantedCase{
		"a value that an action shifts": {files: topFile(boxes+`, "Blackboard": [{"Key": "N", "Type": "Int", "bWrittenByGame": true}]`,
			"A", `B: "OnEnter": [{"Do": "Add", "Key": "N", "Value": 40}]`, "C",
			"A>B", "B>C: "+auto+rules("BlackboardInt N Equal 7"), "B>A", "C>A")},
		"a value that is copied": {files: topFile(boxes+`, "Blackboard": [{"Key": "From", "Type": "Int"}]`,
			"A", `B: "OnEnter": [{"Do": "Set", "Key": "N", "Value": {"Key": "From"}}]`, "C",
			"A>B", "B>C: "+auto+rules("BlackboardInt N Equal 7"), "B>A", "C>A")},
		"a queued request": {files: topFile(boxes, "A: "+plays("Full", "Box", "RenderOpacity"), "B", "C",
			"A>B: "+onFinish, "A>C: "+rules("AnimationProgress - GreaterOrEqual 1"))},
		"a host's tag and a function that answers false": {files: topFile(boxes, "A", "B", "C",
			`A>B: "Trigger": "Event", "EventName": "Go", "ConditionFunctionName": "May"`,
			`A>C: "Trigger": "Event", "EventName": "Go", "RequiredTags": ["Key.Gold"]`)},
		"a forced binding": {files: topFile(boxes+`, "GasEventBindings": [{"EventTag": "Hit", "TargetState": "C", "bForce": true}]`,
			"A", "B", "C", "A>B")},
		"a view model": {files: topFile(`"ViewModelBindings": [
			{"WidgetViewModelProperty": "Bag", "ViewModelField": "Count", "BlackboardKey": "N"},
			{"WidgetViewModelProperty": "Pointer", "ViewModelField": "IsHovered", "BlackboardKey": "Over"}]`,
			"A", "B", "A>B: "+onCondition+rules("BlackboardInt N Equal 3", "BlackboardBool Over IsTrue"))},
		"a child that cycles while its parent's timer runs": {files: persisttest.Files{
			"Top.wbpsm.json":   machine(boxes, `A: "SubMachineDefinition": "Child.wbpsm.json"`, "B", `A>B: "Trigger": "Timed", "Delay": 5`),
			"Child.wbpsm.json": machine(boxes, "X", "Y", `X>Y: "Trigger": "Timed", "Delay": 0.2`, `Y>X: "Trigger": "Timed", "Delay": 0.2`),
		}},
		"a child that is started late": {files: persisttest.Files{
			"Top.wbpsm.json": machine(boxes, `A: "SubMachineDefinition": "Child.wbpsm.json"`, "B", "C",
				`A>B: "Trigger": "Timed", "Delay": 3, `+rules("TimeInState - Less 3.1"),
				`A>C: "Trigger": "Event", "EventName": "Done", `+rules("TimeInState - Greater 2.5")),
			"Child.wbpsm.json": machine(boxes, "X", "Y", `Z: "OnEnter": [{"Do": "Send", "Value": "Done"}]`,
				"X>Y", `Y>Z: "Trigger": "Timed", "Delay": 0.2`),
		}},
		"a track that another controls": {files: persisttest.Files{
			"Top.wbpgroup.json": twoTracks,
			"One.wbpsm.json": machine(`"ViewModelBindings": [
				{"WidgetViewModelProperty": "Bag", "ViewModelField": "Open", "BlackboardKey": "Open",
					"Direction": "BlackboardToViewModel"}],
				"Blackboard": [{"Key": "Open", "Type": "Bool"}]`,
				"A", `B: "OnEnter": [{"Do": "Set", "Key": "Open", "Value": true}]`, "A>B"),
			"Two.wbpsm.json": machine(`"ViewModelBindings": [
				{"WidgetViewModelProperty": "Bag", "ViewModelField": "Open", "BlackboardKey": "Seen"}]`,
				"X", "Y", "X>Y: "+onCondition+rules("BlackboardBool Seen IsTrue")),
		}},
	})
}

func TestAPlantedVisualBugIsFound(t *testing.T) {
	idle, hover := "Idle: "+plays("Full", "Box", "RenderScale"), "Hover: "+plays("Up", "Box", "RenderScale")
	const popOut = "Box jumps by 6.7 px on Hover → Idle, 0.1 s into Hover, because the scale of Box goes from 1.125 to 1 at once." +
		" [pop] | Request Hover | Wait 0.1 s | Request Idle"
	withBudget := func(budget string) persisttest.Files {
		return topFile(boxes+`, "InputBindings": [{"InputAction": "IA_Fade", "TargetState": "Gone", "ResponseBudget": `+budget+`}]`,
			"Here", "Gone: "+plays("Late", "Box", "RenderOpacity"), "Here>Gone")
	}
	checkPlanted(t, map[string]plantedCase{
		"a jump when interrupted": {
			files: topFile(boxes, idle, hover, "Idle>Hover", "Hover>Idle"),
			want:  []string{popOut + " + Add a blend of 0.15 s"},
		},
		"a blend hides it": {files: topFile(boxes, idle, hover, "Idle>Hover", "Hover>Idle: "+blend)},
		"but not in the plugin": {files: topFile(boxes, idle, hover, "Idle>Hover", "Hover>Idle: "+blend), asUnreal: true, want: []string{
			strings.Replace(popOut, " [pop]",
				" Fix: let the motion of Idle start where that of Hover is, since the third-party plugin shows no blend. [pop]", 1),
		}},
		"what cannot be seen passes": {files: topFile(boxes,
			"Idle: "+plays("Full", "Ghost", "RenderScale"), "Hover: "+plays("Up", "Ghost", "RenderScale"), "Idle>Hover", "Hover>Idle")},
		"a jump at the finish": {
			files: topFile(boxes,
				"Out: "+plays("Down", "Box", "RenderOpacity"), "In: "+plays("Full", "Box", "RenderOpacity"), "Out>In: "+onFinish),
			want: []string{"Box jumps by 50% in opacity on Out → In, because the opacity of Box goes from 0.5 to 1 at once. [pop]" +
				" | Wait 23 frames | Wait 1 frame + Add a blend of 0.15 s"},
		},
		"a scale that is left behind": {
			files: topFile(boxes, "Idle", hover, "Disabled: "+plays("Full", "Box", "RenderOpacity"),
				"Idle>Hover: "+blend, "Hover>Disabled: "+blend+", "+onFinish, "Disabled>Idle: "+blend),
			want: []string{"Box looks different in Idle from one time to the next: the scale of Box rests at 1.5" +
				" after Idle → Hover → Disabled → Idle, but at 1 when it is entered first," +
				" because Idle keeps what earlier states left. [path-dependent-look]" +
				" | Request Hover | Wait 0.4 s | Request Idle | Wait 0.1 s + Return to rest"},
		},
		"two paths that begin differently": {
			files: topFile(boxes, "Start", "Big: "+plays("Up", "Box", "RenderScale"), "End",
				"Start>Big: "+blend, "Start>End: "+blend, "Big>End: "+blend+", "+onFinish),
			want: []string{"Box looks different in End from one time to the next: the scale of Box rests at 1.5" +
				" after Start → Big → End, but at 1 after Start → End, because End keeps what earlier states left." +
				" [path-dependent-look] | Request End | Wait 0.1 s | Recycle the machine | Request Big | Wait 0.5 s + Return to rest"},
		},
		"two tracks on one property": {
			files: persisttest.Files{
				"Top.wbpgroup.json": twoTracks,
				"One.wbpsm.json":    machine(boxes, "A: "+plays("Full", "Box", "RenderOpacity")),
				"Two.wbpsm.json":    machine(boxes, "X", "Y: "+plays("Full", "Box", "RenderOpacity"), "X>Y"),
			},
			want: []string{"What the track One does to the opacity of Box is not seen, because the track Two writes that too," +
				" and wins from then on. Fix: have one of them animate another part, such as one around Box." +
				" [track-conflict] | Request Y in Two"},
		},
		"a pop that another track hides at first": {
			files: persisttest.Files{
				"Top.wbpgroup.json": twoTracks,
				"One.wbpsm.json": machine(boxes,
					"A: "+plays("Full", "Ghost", "RenderScale"), "B: "+plays("Up", "Ghost", "RenderScale"), "A>B", "B>A: "+onFinish),
				"Two.wbpsm.json": machine(boxes, "X", "Y: "+plays("Full", "Ghost", "RenderOpacity"), "X>Y: "+blend),
			},
			want: []string{"Ghost jumps by 26.9 px on B → A, because the scale of Ghost goes from 1.5 to 1 at once." +
				" Fix: let the motion of A start where that of B is, or add a blend. [pop]" +
				" | Request B in One | Wait 0.3 s | Request Y in Two" +
				" | Wait 5 frames | Wait 1 frame"},
		},
		"an input that shows late": {
			files: withBudget("0.1"),
			want: []string{"In Here, nothing shows for 0.217 s after IA_Fade, because the opacity of Box changes only then." +
				" Fix: start the motion within its budget of 0.1 s. [slow-response]" +
				" | Fire the input IA_Fade as Triggered | Wait 0.1 s | Wait 7 frames"},
		},
		"an input that shows in time": {files: withBudget("0.25")},
	})
}
