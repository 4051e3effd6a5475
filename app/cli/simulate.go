package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"wbpsm/model"
	"wbpsm/model/validate"
	"wbpsm/persist"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

func (r *run) simulateCommand() *cobra.Command {
	var stepsPath string
	var options runtime.Options
	command := &cobra.Command{
		Use:   "simulate FILE --steps TEST",
		Short: "Run a test's steps on a definition or group, and print a JSON report for each",
		Args:  requireArgs("FILE"),
		RunE: func(command *cobra.Command, args []string) error {
			subject, err := r.loadMachine(args[0])
			if err != nil {
				return err
			}
			sequence, err := r.loadSteps(stepsPath)
			if err != nil {
				return err
			}
			options.InitialState = sequence.InitialState
			program, err := runtime.Compile(subject, options)
			if err != nil {
				return err
			}
			session, report := tester.Start(program, nil)
			lines := r.jsonEncoder("")
			for i := range sequence.Steps {
				if err := lines.Encode(report); err != nil {
					return err
				}
				if report, err = session.Step(command.Context(), &sequence.Steps[i]); err != nil {
					return fmt.Errorf("%s: %w", stepsPath, err)
				}
			}
			return lines.Encode(report)
		},
	}
	command.Flags().StringVar(&stepsPath, "steps", "", "the test `file` whose steps to run; its Definition and Expect are ignored")
	command.Flags().BoolVar(&options.AsUnreal, "as-unreal", false, "as the third-party plugin: no blends, and its colour adjustment")
	command.Flags().Bool("json", true, "the reports are always JSON, one a line")
	_ = command.MarkFlagRequired("steps")
	return command
}

// loadSteps reads a test without loading the definition that it refers to.
func (r *run) loadSteps(path string) (*model.Sequence, error) {
	file, err := persist.Read(path)
	if err != nil {
		return nil, err
	}
	bundle := model.BundleOf(file.Document)
	bundle.Root.Path, bundle.Root.Source = path, file
	if err := expectKind(bundle.Root, model.SequenceFile); err != nil {
		return nil, err
	}
	r.warnOfUnknownFields(bundle)
	return file.Document.(*model.Sequence), tester.CheckRunnable(bundle)
}

// warnOfUnknownFields prints a warning for each unknown field, since that is probably a misspelt input.
func (r *run) warnOfUnknownFields(bundle *model.Bundle) {
	for _, d := range validate.Bundle(bundle) {
		if d.Check == "unknown-field" {
			r.log("%s", d)
		}
	}
}
