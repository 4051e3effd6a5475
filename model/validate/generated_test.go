package validate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"wbpsm/model"
	"wbpsm/model/validate"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
)

func TestEveryFixThatIsOfferedRemovesAFinding(t *testing.T) {
	persisttest.Check(t, func(t *rapid.T) {
		doc := persisttest.Document(t, rapid.SampledFrom([]model.FileKind{model.DefinitionFile, model.WidgetFile, model.GroupFile}).Draw(t, "kind"))
		alike := func(doc model.Document, finding validate.Diagnostic) (count int) {
			for _, other := range named(finding.Check, validate.Bundle(model.BundleOf(doc))) {
				if other.Message == finding.Message {
					count++
				}
			}
			return count
		}
		findings := slices.DeleteFunc(validate.Bundle(model.BundleOf(doc)), func(d validate.Diagnostic) bool { return d.Fix == nil })
		if len(findings) == 0 {
			return
		}
		for _, at := range rapid.SliceOfN(rapid.IntRange(0, len(findings)-1), 4, 4).Draw(t, "findings") {
			finding := findings[at]
			mended, err := finding.Fix.Apply(doc)
			persisttest.Must(t, err)
			// A finding that numbers an item passes to the next one when that item is removed.
			shrank := len(persisttest.Text(t, mended)) < len(persisttest.Text(t, doc))
			if !shrank && alike(mended, finding) >= alike(doc, finding) {
				t.Fatalf("%q leaves %s at %s in\n%s", finding.Fix.Name, finding, finding.Path, persisttest.Text(t, doc))
			}
		}
	})
}

// largest returns one line with the most states, each with a transition to a misspelt one.
func largest(t testing.TB) *model.Bundle {
	t.Helper()
	var states, transitions strings.Builder
	for i := range model.MaxStates {
		fmt.Fprintf(&states, `{"StateName": "Step%d"},`, i)
		fmt.Fprintf(&transitions, `{"FromState": "Step%d", "ToState": "Stp%d"},`, i, model.MaxStates-1-i)
	}
	file, err := persist.Parse("Large.json", fmt.Appendf(nil, `{"InitialState": "Step0", "States": [%s], "Transitions": [%s]}`, &states, &transitions))
	persisttest.Must(t, err)
	return persist.Resolver{}.Bundle(file.Path, file.Document, file)
}

func TestTheLargestMachineGetsEveryFindingButOnlyTheFirstGetAGuess(t *testing.T) {
	findings := validate.Bundle(largest(t))
	errs, warnings := validate.Count(findings, validate.Error), validate.Count(findings, validate.Warning)
	if errs != model.MaxStates || warnings != model.MaxStates-1 {
		t.Fatalf("there are %d errors and %d warnings", errs, warnings)
	}
	if first, last := findings[0].Fix, findings[errs-1].Fix; first.Name != "Use Step19999" || last != nil {
		t.Errorf("the first fix is %v, and the last %v", first, last)
	}
}

func BenchmarkLargestMachine(b *testing.B) {
	bundle := largest(b)
	for b.Loop() {
		for _, finding := range validate.Bundle(bundle) {
			finding.Position()
		}
	}
}
