package verify_test

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wbpsm/model"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/presets"
	"wbpsm/runtime/verify"
)

func preset(t testing.TB, name string) *model.Bundle {
	def, err := presets.Load(name)
	persisttest.Must(t, err)
	return model.BundleOf(def)
}

func load(t testing.TB, path string) *model.Bundle {
	bundle, err := persist.Load(path)
	persisttest.Must(t, err)
	return bundle
}

func TestThePresetsAndExamplesHaveNoFindingsAndAcceptNone(t *testing.T) {
	bundles := map[string]*model.Bundle{}
	for _, p := range presets.All() {
		bundles[p.Name] = preset(t, p.Name)
	}
	// Every other machine of the example is nested in this one, or is its child.
	bundles["Game"] = load(t, "../../examples/main-menu/Game.wbpsm.json")
	for name, bundle := range bundles {
		report := run(t, bundle, verify.Options{})
		for _, f := range slices.Concat(report.Findings, report.Accepted) {
			t.Errorf("%s: %s", name, describe(f))
		}
		if !report.Passed() {
			t.Errorf("%s: %v %v", name, report.Summary(), report.Gaps)
		}
	}
}

func TestSharedMachinesAreSearchedCompletelyAndReachWhatTheyDoWhenRun(t *testing.T) {
	var byTransitions map[string][]model.StateName
	persisttest.Must(t, json.Unmarshal([]byte(persisttest.Content(t, persisttest.Shared(t, "machines/reachable.json")[0])), &byTransitions))
	// These machines reach fewer states when they run than their transitions alone suggest.
	whenRun := map[string]int{
		"char-freedom-runner": 21, "char-platformer-player": 18, "fx-position-sync": 181, "ui-vmm-loading-cover": 2, "ui-mrtk3-button": 8,
	}
	for _, path := range persisttest.Shared(t, "machines/*.wbpsm.json") {
		name, bundle := strings.TrimSuffix(filepath.Base(path), ".wbpsm.json"), load(t, path)
		report := run(t, bundle, verify.Options{})
		count, differs := whenRun[name]
		if !report.Complete || differs && len(report.Reachable) != count ||
			!differs && !slices.Equal(report.Reachable, byTransitions[name]) {
			t.Errorf("%s reaches %v: %v", name, report.Reachable, report.Summary())
		}
		program := compile(t, bundle)
		for _, f := range report.Findings {
			checkWitness(t, program, f)
		}
	}
}
