package cli

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/persist"
	"wbpsm/runtime"
	"wbpsm/runtime/tester/fuzz"
)

func (r *run) fuzzCommand() *cobra.Command {
	var options fuzz.Options
	var out string
	command := &cobra.Command{
		Use:   "fuzz FILE",
		Short: "Walk a definition or group at random, and print any fault as a short test sequence",
		Args: func(command *cobra.Command, args []string) error {
			if options.Steps < 1 {
				return fmt.Errorf("--steps is %d; it must be 1 or more", options.Steps)
			}
			return takes("FILE")(command, args)
		},
		RunE: func(command *cobra.Command, args []string) error {
			subject, err := r.load(input{path: args[0]}, model.DefinitionFile, model.GroupFile)
			if err = cmp.Or(err, checkEnding(out, model.SequenceFile)); err != nil {
				return err
			}
			program, ok := r.compile(subject, runtime.Options{})
			if !ok {
				return nil
			}
			options.Progress = func(steps int) { r.progress("%d/%d steps", steps, options.Steps) }
			result, err := fuzz.Run(command.Context(), program, options)
			if result.Failure != nil {
				return r.reportFault(args[0], result, out)
			}
			r.printCoverage(&result.Coverage)
			r.print("no fault in %s with the seed %d", words.Count(result.Steps, "step"), options.Seed)
			return err
		},
	}
	command.Flags().Uint64Var(&options.Seed, "seed", 1, "the same `number` gives the same walk")
	command.Flags().IntVar(&options.Steps, "steps", fuzz.DefaultSteps, "the `number` of inputs to try")
	command.Flags().StringVarP(&out, "output", "o", "-", "write a fault's sequence to this `file`")
	return command
}

func (r *run) reportFault(path string, result *fuzz.Result, out string) error {
	failure, subject := result.Failure, path
	r.raise(Found)
	r.say("%s: %s", path, failure.Message)
	r.say("Found at step %d with the seed %d, and shrunk from %d to %s.", result.Steps, failure.Seed, failure.Walked, words.Count(len(failure.Steps), "step"))
	if out != "-" {
		folder, _ := filepath.Abs(filepath.Dir(out))
		subject, _ = filepath.Abs(path)
		if relative, err := filepath.Rel(folder, subject); err == nil {
			subject = relative
		}
	}
	data, err := persist.Encode(failure.Sequence(model.Reference(filepath.ToSlash(subject))), persist.LF)
	if err != nil {
		return err
	}
	return r.write(out, data)
}
