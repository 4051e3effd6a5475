package tester

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/validate"
	"wbpsm/runtime"
)

// Result is what came of a test file.
type Result struct {
	Bundle *model.Bundle
	// Program is nil if the test could not start.
	Program *runtime.Program
	// Err is why the test could not start, or stopped part of the way. For a machine with errors it is a *[runtime.InvalidError].
	Err error
	// Ends holds where each step that ran has left the machine.
	Ends     []End
	Failures []Failure
	Coverage Coverage
}

// End is a machine after a step.
type End struct {
	Time   float64
	Active []model.StateName
}

// Try runs the sequence of a bundle on what it tests.
func Try(ctx context.Context, bundle *model.Bundle, structural bool) *Result {
	r := &Result{Bundle: bundle}
	subject, err := Subject(bundle)
	if err == nil {
		err = Runnable(bundle)
	}
	if err == nil {
		r.Program, err = runtime.Compile(subject, runtime.Options{InitialState: r.Sequence().InitialState, Structural: structural})
	}
	if r.Err = err; err != nil {
		return r
	}
	unknown := unknownNames(bundle)
	r.Err = play(ctx, r.Program, r.Sequence(), &r.Coverage, func(step Failure) {
		r.Ends = append(r.Ends, End{step.Report.Time, step.Report.Active})
		for _, finding := range unknown[step.Step] {
			step.Problems = append(step.Problems, finding.Message)
			// That such a name is not found in the report goes without saying.
			step.Mismatches = slices.DeleteFunc(step.Mismatches, func(m Mismatch) bool {
				return finding.Path == model.Path("Steps").Index(step.Step).Field("Expect")+"."+m.Path && m.Missing
			})
		}
		if step.failed() {
			r.Failures = append(r.Failures, step)
		}
	})
	return r
}

// unknownNames returns, by step, the findings that fail it: a misspelt input must not pass for doing nothing.
func unknownNames(bundle *model.Bundle) map[int][]validate.Diagnostic {
	byStep := map[int][]validate.Diagnostic{}
	for _, finding := range validate.Bundle(bundle) {
		if finding.Path.Within("Steps") && (finding.Check == nameCheck || finding.Check == "unknown-field") {
			step := finding.Path.Steps()[1].Index
			finding.Message = strings.Replace(finding.Message, fmt.Sprintf("Step %d ", step+1), "It ", 1)
			if !slices.ContainsFunc(byStep[step], func(told validate.Diagnostic) bool { return told.Message == finding.Message }) {
				byStep[step] = append(byStep[step], finding)
			}
		}
	}
	return byStep
}

// Sequence returns what was run.
func (r *Result) Sequence() *model.Sequence { return r.Bundle.Root.Document.(*model.Sequence) }

// Passed reports whether every step ran, and none failed.
func (r *Result) Passed() bool { return r.Err == nil && len(r.Failures) == 0 }

// Failure returns how a step failed, or nil.
func (r *Result) Failure(step int) *Failure {
	if at, found := slices.BinarySearchFunc(r.Failures, step, func(f Failure, step int) int { return f.Step - step }); found {
		return &r.Failures[at]
	}
	return nil
}
