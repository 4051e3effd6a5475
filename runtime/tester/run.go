package tester

import (
	"context"
	"errors"
	"fmt"

	"wbpsm/model"
	"wbpsm/model/validate"
	"wbpsm/runtime"
)

// Failure is a step whose report was not what it expected.
type Failure struct {
	// Step is the index of the step in its sequence.
	Step       int
	Mismatches []Mismatch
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
func Run(ctx context.Context, program *runtime.Program, sequence *model.Sequence, coverage *Coverage) ([]Failure, error) {
	var hear func(runtime.Event)
	if coverage != nil {
		coverage.include(program)
		hear = coverage.hear
	}
	session, _ := Start(program, hear)
	var failures []Failure
	for i := range sequence.Steps {
		report, err := session.Step(ctx, &sequence.Steps[i])
		if err != nil {
			return failures, err
		}
		if mismatches := Check(&sequence.Steps[i], &report); len(mismatches) > 0 {
			failures = append(failures, Failure{i, mismatches})
		}
	}
	return failures, nil
}
