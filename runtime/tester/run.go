package tester

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"wbpsm/model"
	"wbpsm/model/validate"
	"wbpsm/runtime"
)

// Failure is a step that did not go as it should.
type Failure struct {
	// Step is the index of the step in its sequence.
	Step       int
	Mismatches []Mismatch
	// Problems tells of what no expectation covers: a name that does not exist, or a [Fault].
	Problems []string
	Report   *Report
}

// Lines returns each thing that went wrong.
func (f Failure) Lines() []string {
	lines := slices.Clone(f.Problems)
	for _, mismatch := range f.Mismatches {
		lines = append(lines, mismatch.String())
	}
	return lines
}

// Subject returns the bundle of the definition or group that a sequence tests.
func Subject(sequence *model.Bundle) (*model.Bundle, error) {
	root := sequence.Root
	ref := root.Document.(*model.Sequence).Definition
	file, err := root.Follow(ref, model.DefinitionFile)
	if group, _ := root.Follow(ref, model.GroupFile); file == nil {
		file = group
	}
	switch {
	case file != nil:
		return sequence.From(file), nil
	case err == nil:
		return nil, errors.New("it names no Definition to test")
	}
	return nil, fmt.Errorf("its Definition cannot be loaded: %w", err)
}

// nameCheck finds the steps that can run, but must fail for what they name.
const nameCheck = "step-name"

// Runnable returns why a sequence's own steps cannot run, or nil.
func Runnable(sequence *model.Bundle) error {
	var errs []error
	for _, finding := range validate.Errors(sequence) {
		if finding.Path.Within("Steps") && finding.Check != nameCheck {
			errs = append(errs, errors.New(finding.String()))
		}
	}
	return errors.Join(errs...)
}

// Run runs a sequence on a program, and returns the steps that failed. If coverage is not nil, it learns what ran.
func Run(ctx context.Context, program *runtime.Program, sequence *model.Sequence, coverage *Coverage) (failures []Failure, err error) {
	if coverage == nil {
		coverage = &Coverage{}
	}
	err = play(ctx, program, sequence, coverage, func(step Failure) {
		if step.failed() {
			failures = append(failures, step)
		}
	})
	return failures, err
}

func (f Failure) failed() bool { return len(f.Problems)+len(f.Mismatches) > 0 }

// play tells how each step went, whether it failed or not.
func play(ctx context.Context, program *runtime.Program, sequence *model.Sequence, coverage *Coverage, tell func(Failure)) error {
	var watch Watch
	coverage.Include(program.Bundle())
	session, _ := Start(program, func(event runtime.Event) {
		coverage.Hear(&event)
		watch.Hear(&event)
	})
	watch.Begin(session.Machine(), sequence.FailOnFaults)
	for i := range sequence.Steps {
		step := &sequence.Steps[i]
		report, err := session.Step(ctx, step)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		result := Failure{Step: i, Mismatches: Check(step, &report), Report: &report}
		if sequence.FailOnFaults {
			if fault := watch.After(step, nil); fault != nil {
				result.Problems = []string{fault.Message}
			}
		}
		tell(result)
	}
	return nil
}

// Reports returns the reports from before and after the last of some steps.
func Reports(ctx context.Context, program *runtime.Program, steps []model.Step) (before, after Report, err error) {
	session, after := Start(program, nil)
	for i := 0; i < len(steps) && err == nil; i++ {
		before = after
		after, err = session.Step(ctx, &steps[i])
	}
	return before, after, err
}
