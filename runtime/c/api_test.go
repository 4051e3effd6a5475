package c_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"wbpsm/model"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/generator"
)

// menu is the machine that test/api.c and test/limits.c expect.
const menu = `{
	"InitialState": "Idle", "Blackboard": [{"Key": "Level", "Type": "Float"}],
	"Widget": {
		"Root": {"Name": "Root", "Class": "Panel", "Children": [
			{"Name": "Label", "Class": "TextBlock", "Bindings": [{"Target": "Text", "Key": "Score", "Format": "Score: {0}"}]}]},
		"Clips": [{"Name": "Fade", "Length": 1, "UnrealTracks": [{"Property": "Sound"}], "Tracks": [
			{"Target": "RenderOpacity", "FloatCurves": [{"Keys": [{"Time": 0, "Value": 0}, {"Time": 1, "Value": 1}]}]}]}],
		"ClipLayers": [{"Name": "Calm", "Clips": [{"Name": "Fade", "Length": 2}]}]
	},
	"States": [
		{"StateName": "Idle", "DeferredEvents": ["Later"]},
		{"StateName": "Spin", "AnimationName": "Fade", "PlayMode": "PingPong", "PlaybackRate": 2,
			"EntryInputContext": "/Game/IMC_Menu.IMC_Menu", "EntryInputContextPriority": 3},
		{"StateName": "Locked"},
		{"StateName": "Timed", "AutoTransitionDelay": 2, "AutoTransitionState": "Idle"},
		{"StateName": "Flicker", "AutoTransitionDelay": 0.000001, "AutoTransitionState": "Flicker", "ReEnterPolicy": "Restart"},
		{"StateName": "Classy", "StateClass": "Classy.wbpclass.json", "Parameters": {"Rate": {"Key": "Captain"}, "Spelt": {"Key": "Score"}}}
	],
	"Transitions": [
		{"FromState": "Idle", "ToState": "Spin"}, {"FromState": "Locked", "ToState": "Idle"},
		{"FromState": "Idle", "ToState": "Locked", "ConditionFunctionName": "May",
			"ConditionParameters": {"Now": {"Key": "Level"}, "Medal": "Gold"}},
		{"FromState": "Idle", "ToState": "Timed", "Trigger": "Condition",
			"Rules": [{"Source": "BlackboardFloat", "Key": "Level", "Comparison": "Greater", "Value": 100}]}
	]
}`

func menuBundle(t *testing.T, text string) *model.Bundle {
	t.Helper()
	return persisttest.Files{
		"Menu.wbpsm.json": text,
		"Classy.wbpclass.json": `{"Parameters": [{"Name": "Rate", "Type": "Float", "Default": 1}, {"Name": "Spelt", "Type": "String"}],
			"State": {"PlaybackRate": {"Parameter": "Rate"}}}`,
	}.Load(t, "Menu.wbpsm.json")
}

func writeMenu(t *testing.T, text string) string {
	t.Helper()
	return write(t, t.TempDir(), "Menu.wbpack", packOf(t, menuBundle(t, text), false))
}

// runCTest runs one of the tests in test/main.c, and returns what it printed.
func runCTest(t *testing.T, name string, packs ...string) string {
	t.Helper()
	tested := run(t, testProgram, append([]string{name}, packs...)...)
	if tested.status != 0 {
		t.Fatalf("after printing %d bytes:\n%s", len(tested.output), tested.errors)
	}
	return tested.output
}

func TestTheCAPI(t *testing.T) {
	t.Parallel()
	path := writeMenu(t, menu)
	for _, name := range []string{
		"loading", "clips", "callbacks", "snapshots", "missing things", "memory is bounded", "tick limits", "each allocation failing",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			runCTest(t, name, path)
		})
	}
	edited := strings.Replace(menu, `{"Name": "Label",`, `{"Name": "New", "Class": "Image"}, {"Name": "Label", "RenderAngle": 5,`, 1)
	runCTest(t, "reload", path, writeMenu(t, edited))
}

func TestNumbersIgnoreALocaleWithADecimalComma(t *testing.T) {
	folder := t.TempDir()
	letters := write(t, folder, "letters", []byte("<code_set_name> ASCII\nCHARMAP\n<U002C> \\x2c\nEND CHARMAP\n"))
	numbers := write(t, folder, "numbers",
		[]byte("LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n"))
	// It complains of the categories that are left out, and is missing from systems that come with other locales.
	_ = exec.Command("localedef", "-c", "-f", letters, "-i", numbers, filepath.Join(folder, "comma")).Run()
	t.Setenv("LOCPATH", folder)
	if runCTest(t, "decimal comma", writeMenu(t, menu)) != "," {
		t.Skip("this system has no locale with a decimal comma")
	}
}

// generatedPack returns the pack of a machine or, now and then, of a timeline.
func generatedPack(t *testing.T, g *generator.Generator) []byte {
	t.Helper()
	bundle := g.Machine()
	if g.OneIn(6) {
		bundle = g.Timeline()
	}
	return packOf(t, bundle, false)
}

func TestGeneratedMachinesKeepThePromisesOfTheCAPI(t *testing.T) {
	t.Parallel()
	var all, unlinked []string
	folder := t.ArtifactDir()
	for seed := *firstSeed; seed < *firstSeed+*caseCount/5; seed++ {
		if g := newGenerator(seed); !g.Extreme {
			all = append(all, write(t, folder, fmt.Sprint("seed-", seed, ".wbpack"), generatedPack(t, g)))
			// A class that takes names from keys can bring in any number of new ones.
			if !g.Linked {
				unlinked = append(unlinked, all[len(all)-1])
			}
		}
	}
	for name, packs := range map[string][]string{
		"ticks allocate nothing": unlinked, "changes are exact": all,
		"skipping ticks changes nothing": all, "some allocations failing": all,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			runCTest(t, name, packs...)
		})
	}
}

func TestFullListsDropTheSameItemsInBothEngines(t *testing.T) {
	t.Parallel()
	screen := persisttest.Files{
		"Row.wbpsm.json": `{"InitialState": "A", "States": [{"StateName": "A", "InternalEvents": [
			{"EventName": "Later", "Actions": [{"Do": "Send", "Value": "Wave", "To": "Instances", "Stagger": 1}]}]}],
			"Widget": {"Root": {"Class": "Panel", "Children": [
				{"Name": "One", "Class": "UserWidget", "Definition": "Item.wbpsm.json"},
				{"Name": "Two", "Class": "UserWidget", "Definition": "Item.wbpsm.json"}]}}}`,
		"Item.wbpsm.json": `{"InitialState": "A", "States": [{"StateName": "A"}], "Widget": {"Root": {"Class": "Panel"}}}`,
	}
	for _, bundle := range []*model.Bundle{menuBundle(t, menu), screen.Load(t, "Row.wbpsm.json")} {
		c := newComparison(t, bundle, runtime.Options{})
		for range 70 {
			c.step(model.Step{Event: "Later"})
		}
		for i := range 80 {
			c.step([]model.Step{{TargetState: "Spin", Force: true}, {TargetState: "Idle", Force: true}, {GoBack: true}}[max(i%2, i/40*2)])
		}
		c.step(model.Step{Wait: new(model.Seconds(2))})
		c.check("")
	}
}
