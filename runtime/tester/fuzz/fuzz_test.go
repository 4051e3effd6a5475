package fuzz_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/presets"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/tester/fuzz"
)

func compile(t testing.TB, bundle *model.Bundle) *runtime.Program {
	t.Helper()
	program, err := runtime.Compile(bundle, runtime.Options{})
	persisttest.Must(t, err)
	return program
}

func machine(t testing.TB, text string) *runtime.Program {
	t.Helper()
	return compile(t, model.BundleOf(persisttest.Definition(t, text)))
}

func load(t testing.TB, path string) *runtime.Program {
	t.Helper()
	bundle, err := persist.Load(path)
	persisttest.Must(t, err)
	return compile(t, bundle)
}

func run(t testing.TB, program *runtime.Program, options fuzz.Options) *fuzz.Result {
	t.Helper()
	result, err := fuzz.Run(t.Context(), program, options)
	persisttest.Must(t, err)
	return result
}

func sentences(steps []model.Step) (all []string) {
	for i := range steps {
		all = append(all, tester.Sentence(&steps[i]))
	}
	return all
}

const (
	atSeven = `"Trigger": "Condition", "Rules": [{"Source": "BlackboardInt", "Key": "Gold", "Value": 7}]`
	runaway = `{"InitialState": "Idle", "States": [{"StateName": "Idle"}, {"StateName": "Ping"}, {"StateName": "Pong"}], "Transitions": [
		{"FromState": "Idle", "ToState": "Ping", "Trigger": "Event", "EventName": "Go"}, {"FromState": "Ping", "ToState": "Idle"},
		{"FromState": "Ping", "ToState": "Pong", ` + atSeven + `}, {"FromState": "Pong", "ToState": "Ping", ` + atSeven + `}]}`
	overflow = `{"InitialState": "Low", "Widget": {"Root": {"Name": "Dial", "RenderAngle": -1.5e308}},
		"States": [{"StateName": "Low"},
			{"StateName": "High", "CurveAtlasDuration": 1, "CurveAtlasBindings": [{"Curve": "Far", "Target": "RenderAngle"}]}],
		"Transitions": [{"FromState": "Low", "ToState": "High", "BlendTime": 1}],
		"Curves": [{"Name": "Far", "FloatCurves": [{"Keys": [{"Value": 1.5e308}]}]}]}`
)

func TestAPlantedBugShrinksToAFailingTest(t *testing.T) {
	runawayAtStart := strings.ReplaceAll(strings.Replace(runaway, "Idle", "Ping", 1), `"Value": 7`, `"Value": 0`)
	for name, c := range map[string]struct {
		text    string
		kind    tester.BugKind
		steps   int
		message string
	}{
		"a runaway at one value": {runaway, tester.Runaway, 2, "goes round"},
		"a runaway at the start": {runawayAtStart, tester.Runaway, 1, "Ping → Pong"},
		"an overflowing blend":   {overflow, tester.NotFinite, 1, "in High, the angle of Dial is"},
	} {
		for seed := range uint64(10) {
			program := machine(t, c.text)
			failure := run(t, program, fuzz.Options{Seed: seed, Steps: 20_000}).Failure
			if failure == nil || failure.Kind != c.kind || len(failure.Steps) != c.steps || !strings.Contains(failure.Message, c.message) {
				t.Fatalf("%s, seed %d: got %+v", name, seed, failure)
			}
			sequence := persisttest.Parse(t, model.SequenceFile, persisttest.Text(t, failure.Sequence("M.wbpsm.json"))).(*model.Sequence)
			test := tester.Run(t.Context(), program, sequence, nil)
			if test.Err != nil || len(test.Failures) != 1 || !slices.Equal(test.Failures[0].Problems, []string{failure.Message}) {
				t.Errorf("%s, seed %d: %v as a test gives %v, %v", name, seed, sentences(failure.Steps), test.Failures, test.Err)
			}
		}
	}
}

// The engine gives the same result however a wait is split, so the bug is planted in a host's class that counts ticks.
func TestASplitTickThatDiffersIsFound(t *testing.T) {
	files := persisttest.Files{"Counter.wbpclass.json": `{"State": {}}`, "M.wbpsm.json": `{"InitialState": "Idle",
		"States": [{"StateName": "Idle"}, {"StateName": "Busy", "StateClass": "Counter.wbpclass.json"}]}`}
	failure := run(t, compile(t, files.Load(t, "M.wbpsm.json")), fuzz.Options{Steps: 1000, Setup: func(m runtime.Machine) {
		m.RegisterClass("Counter", func(s runtime.Scope) runtime.Behavior {
			return runtime.Behavior{OnTick: func(time.Duration) { s.Set("Ticks", runtime.Int(s.Get("Ticks").Int()+1)) }}
		})
	}}).Failure
	if failure == nil || failure.Kind != tester.SplitDiffers || !strings.Contains(failure.Message, "Ticks is 3, not 1") {
		t.Fatalf("got %+v", failure)
	}
	if diff := cmp.Diff([]string{"Request Busy", "Wait 1 s"}, sentences(failure.Steps)); diff != "" {
		t.Error(diff)
	}
}

func TestAStateThatOnlyForceReachesIsNotCovered(t *testing.T) {
	result := run(t, machine(t, `{"InitialState": "A",
		"States": [{"StateName": "A"}, {"StateName": "Narrow"}, {"StateName": "Island"}], "Transitions": [
		{"FromState": "A", "ToState": "Narrow", "Rules": [{"Source": "BlackboardFloat", "Key": "X", "Comparison": "Greater", "Value": 41.5},
			{"Source": "BlackboardFloat", "Key": "X", "Comparison": "Less", "Value": 41.502},
			{"Source": "BlackboardName", "Key": "Pad", "Value": "Wheel"}]},
		{"FromState": "Island", "ToState": "A"}]}`), fuzz.Options{Steps: 5000})
	states, transitions := result.Coverage.Definitions()[0].Missed()
	if len(states) != 1 || states[0].StateName != "Island" || fmt.Sprint(transitions) != "[Island → A]" {
		t.Errorf("the fuzzer missed %v and %v", states, transitions)
	}
}

func TestAWalkTakesATransitionWithManyRules(t *testing.T) {
	def := persisttest.Definition(t, `{"InitialState": "Shut", "States": [{"StateName": "Shut"}, {"StateName": "Open"}],
		"Transitions": [{"FromState": "Shut", "ToState": "Open", "Trigger": "Condition"}]}`)
	for i := range 24 {
		def.Transitions[0].Rules = append(def.Transitions[0].Rules, model.Rule{
			Source: []model.Source{model.SourceBlackboardInt, model.SourceBlackboardFloat, model.SourceBlackboardInt}[i%3],
			Key:    model.KeyName(fmt.Sprint("Pin", i)), Comparison: model.Comparison(i % 8), Value: model.Number(float64(i)),
		})
	}
	if result := run(t, compile(t, model.BundleOf(def)), fuzz.Options{Steps: 2000}); !result.Coverage.Complete() {
		t.Errorf("coverage is incomplete: the states were entered %v times", result.Coverage.Definitions()[0].States)
	}
}

func TestTheInputSetListsWhatAStateWaitsFor(t *testing.T) {
	program := machine(t, runaway)
	var inputs []string
	ping := fuzz.StateKey{Definition: runtime.Start(program).Definition(), State: "Ping"}
	for _, step := range fuzz.ListInputs(program).StateSteps(ping) {
		inputs = append(inputs, tester.Sentence(step))
	}
	if diff := cmp.Diff([]string{"Request Idle", "Set Gold to 7", "Set Gold to 6", "Set Gold to 8"}, slices.Compact(inputs)); diff != "" {
		t.Error(diff)
	}
}

func TestAWalkGetsToTheEndOfALongChain(t *testing.T) {
	def := &model.Definition{InitialState: "S0"}
	for i := range 300 {
		def.States = append(def.States, model.NewState(model.StateName(fmt.Sprint("S", i))))
		if i > 0 {
			from, to := def.States[i-1].StateName, def.States[i].StateName
			def.Transitions = append(def.Transitions, &model.Transition{FromState: from, ToState: to})
		}
	}
	result := run(t, compile(t, model.BundleOf(def)), fuzz.Options{Steps: fuzz.DefaultSteps})
	if reached := result.Coverage.Definitions()[0].States.Reached(); reached != 300 {
		t.Errorf("reached %d states, want 300", reached)
	}
}

func TestTheSameSeedGivesTheSameWalks(t *testing.T) {
	program := load(t, "../../../testdata/sequences/Screen.wbpgroup.json")
	counts := func(seed uint64) tester.Counts {
		return run(t, program, fuzz.Options{Seed: seed, Steps: 3000}).Coverage.Definitions()[0].States
	}
	if first := counts(1); !slices.Equal(first, counts(1)) || slices.Equal(first, counts(2)) {
		t.Errorf("the seed 1 gives %v and %v, and 2 gives %v", first, counts(1), counts(2))
	}
}

func TestARunCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	program := machine(t, `{"InitialState": "A", "States": [{"StateName": "A"}]}`)
	result, err := fuzz.Run(ctx, program, fuzz.Options{Steps: 1e9, Progress: func(int) { cancel() }})
	if !errors.Is(err, context.Canceled) || result.Walks != 1 {
		t.Errorf("got %v after %d walks", err, result.Walks)
	}
}

func examples(t *testing.T) []string {
	definitions, _ := filepath.Glob("../../../testdata/sailing/*.wbpsm.json")
	groups, _ := filepath.Glob("../../../testdata/sailing/*.wbpgroup.json")
	if len(definitions) == 0 {
		t.Fatal("there are no examples")
	}
	return append(definitions, groups...)
}

const (
	shop     = "../../../testdata/format-2/Shop.wbpgroup.json"
	cooldown = "../../../testdata/format-2/Cooldown.wbpsm.json"
)

func TestPausingTheGameIsNoFailure(t *testing.T) {
	result, err := fuzz.Run(t.Context(), load(t, cooldown), fuzz.Options{Seed: 1, Steps: 5000})
	if err != nil || result.Failure != nil {
		t.Errorf("the error is %v, and the failure %v", err, result.Failure)
	}
}

func TestNestedMachinesAreFuzzedToo(t *testing.T) {
	result, err := fuzz.Run(t.Context(), load(t, shop), fuzz.Options{Seed: 1, Steps: 1000})
	if err != nil || result.Failure != nil || !result.Coverage.Complete() {
		t.Errorf("the error is %v, the failure %v, and the coverage %v", err, result.Failure, result.Coverage.Definitions())
	}
}

func TestTheInputSetHasEveryKindOfStep(t *testing.T) {
	used := map[string]bool{}
	for _, path := range append(examples(t), "../../../testdata/format-1/Screen.wbpgroup.json", shop, cooldown) {
		for _, step := range slices.Concat(fuzz.ListScreenInputs(load(t, path)).Steps[:]...) {
			for _, f := range field.For[model.Step]().Fields {
				used[f.Name] = used[f.Name] || !f.IsDefault(reflect.ValueOf(*step))
			}
		}
	}
	for _, f := range field.For[model.Step]().Fields {
		if f.Input && !used[f.Name] {
			t.Errorf("no step has %s", f.Name)
		}
	}
}

func TestThePresetsAndExamplesHaveNoBug(t *testing.T) {
	programs := map[string]*runtime.Program{}
	for _, path := range examples(t) {
		programs[path] = load(t, path)
	}
	for _, preset := range presets.All() {
		programs[preset.Name] = presetProgram(t, preset.Name)
	}
	for name, program := range programs {
		if failure := run(t, program, fuzz.Options{Seed: 1, Steps: 5000}).Failure; failure != nil {
			t.Errorf("%s: %s after %v", name, failure.Message, sentences(failure.Steps))
		}
	}
}

func TestShrinkingLeavesOnlyWhatIsNeeded(t *testing.T) {
	var steps []model.Step
	for i := range 500 {
		request := model.Step{TargetState: model.StateName(fmt.Sprint("S", i)), Force: true, CallerPriority: 3}
		steps = append(steps, request, model.Step{Wait: new(model.Seconds(0.123457))})
	}
	shrunk := fuzz.Shrink(t.Context(), steps, func(steps []model.Step) bool {
		has := func(state model.StateName) int {
			return slices.IndexFunc(steps, func(s model.Step) bool { return s.TargetState == state && (s.Force || state == "S7") })
		}
		waited := model.Seconds(0)
		for _, step := range steps[max(has("S7"), 0):max(has("S400"), has("S7"), 0)] {
			if step.Wait != nil {
				waited += *step.Wait
			}
		}
		return has("S7") >= 0 && waited > 0.3
	})
	if diff := cmp.Diff([]string{"Request S7", "Wait 1 s", "Request S400 by force at priority 0"}, sentences(shrunk)); diff != "" {
		t.Error(diff)
	}
}

func presetProgram(t testing.TB, name string) *runtime.Program {
	def, err := presets.Load(name)
	persisttest.Must(t, err)
	return compile(t, model.BundleOf(def))
}
