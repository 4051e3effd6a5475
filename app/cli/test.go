package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

func (r *run) testCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "test PATH...",
		Short: "Run test sequences, and report their coverage of states and transitions",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			var coverage tester.Coverage
			inputs, passed := r.expand(args, model.SequenceFile), 0
			err := r.each(command.Context(), inputs, func(in input) error {
				ok, err := r.test(command.Context(), in, &coverage)
				if ok {
					passed++
				}
				return err
			})
			if err != nil {
				return err
			}
			for _, t := range coverage.Tallies() {
				r.print("coverage %s: %d of %s, %d of %s", t.Path,
					t.StatesEntered, count(t.States, "state"), t.TransitionsTaken, count(t.Transitions, "transition"))
			}
			r.print("%d passed, %d failed", passed, len(inputs)-passed)
			return nil
		},
	}
}

func (r *run) test(ctx context.Context, in input, coverage *tester.Coverage) (passed bool, err error) {
	bundle, err := r.load(in, model.SequenceFile)
	if err != nil {
		return false, err
	}
	subject, err := tester.Subject(bundle)
	if err != nil {
		return false, fmt.Errorf("%s: %w", in.path, err)
	}
	if err := tester.Runnable(bundle); err != nil {
		return false, err
	}
	r.warnOfUnknownFields(bundle)
	sequence := bundle.Root.Document.(*model.Sequence)
	program, ok := r.compile(subject, runtime.Options{InitialState: sequence.InitialState})
	if !ok {
		r.print("FAIL %s: %s cannot run", in.path, subject.Root.Path)
		return false, nil
	}
	failures, err := tester.Run(ctx, program, sequence, coverage)
	if err == nil && len(failures) == 0 {
		r.print("ok   %s", in.path)
		return true, nil
	}
	r.raise(Found)
	r.print("FAIL %s", in.path)
	for _, failure := range failures {
		line, column := bundle.Root.Source.Locate(model.Path("Steps").Index(failure.Step))
		step := fmt.Sprintf("step %d", failure.Step+1)
		if comment := sequence.Steps[failure.Step].Comment; comment != "" {
			step += fmt.Sprintf(" (%s)", comment)
		}
		for _, mismatch := range failure.Mismatches {
			r.print("  %s:%d:%d: %s: %s", in.path, line, column, step, mismatch)
		}
	}
	if err != nil {
		return false, fmt.Errorf("%s: %w", in.path, err)
	}
	return false, nil
}
