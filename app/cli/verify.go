package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/persist"
	"wbpsm/persist/disk"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/verify"
)

// verdict is a report as --json gives it.
type verdict struct {
	Complete  bool
	Reachable []model.StateName
	Findings  []verdictFinding
	Accepted  []verdictFinding
	Gaps      []string
}

// notSearched stands in the JSON for the result of a search that could not begin.
const notSearched = "Nothing was searched, because of validation errors."

type verdictFinding struct {
	File         string
	Line, Column int
	Check        verify.Check
	State        model.StateName
	Message      string
	// Witness is nil, which is written as null, for what never happens.
	Witness json.RawMessage
}

func (r *run) verifyCommand() *cobra.Command {
	var options verify.Options
	var asJSON bool
	var testFolder string
	command := &cobra.Command{
		Use:   "verify FILE",
		Short: "Search every behaviour of a definition or group for what a player would find wrong",
		Args:  takes("FILE"),
		RunE: func(command *cobra.Command, args []string) error {
			bundle, err := r.load(input{path: args[0]}, model.DefinitionFile, model.GroupFile)
			if err = errors.Join(err, r.prepareSearch(&options)); err != nil {
				return err
			}
			if testFolder != "" {
				return r.writeTests(command.Context(), bundle, options, testFolder)
			}
			report, err := verify.Run(command.Context(), bundle, options)
			switch invalid := r.reportInvalid(err); {
			case invalid && asJSON:
				return r.printVerdict(&verify.Report{Extent: verify.Extent{Gaps: []string{notSearched}}}, args[0])
			case invalid:
				return nil
			case err != nil:
				return err
			}
			if len(report.Findings) > 0 {
				r.raise(Found)
			}
			r.tellGaps(report.Extent, args[0])
			if asJSON {
				return r.printVerdict(report, args[0])
			}
			r.printReport(report, args[0])
			return nil
		},
	}
	searchFlags(command, &options)
	command.Flags().BoolVar(&asJSON, "json", false, "print the result as JSON, each witness as a test sequence")
	command.Flags().StringVar(&testFolder, "write-tests", "", "instead of judging, write tests that take every transition into this `folder`")
	command.MarkFlagsMutuallyExclusive("json", "write-tests")
	return command
}

func searchFlags(command *cobra.Command, options *verify.Options) {
	command.Flags().BoolVar(&options.AsUnreal, "as-unreal", false, "judge the look as the plugin would show it, without cross-fades")
	command.Flags().IntVar(&options.Budget, "budget", verify.DefaultBudget, "the most `moves` to try, which bounds time and memory")
}

// prepareSearch checks a search's options, and has it show its progress on a terminal.
func (r *run) prepareSearch(options *verify.Options) error {
	if options.Budget < 1 {
		return fmt.Errorf("--budget is %d; it must be at least 1", options.Budget)
	}
	options.Progress = func(tried int) { r.progress("%d moves", tried) }
	return nil
}

// tellGaps says what a search has left undone. Unless something was found, that is a limit which kept it from running.
func (r *run) tellGaps(extent verify.Extent, path string) {
	if !extent.Finished() && r.status == AllWell {
		r.raise(CannotRun)
	}
	for _, gap := range extent.Gaps {
		r.say("wbpsm: %s: the search is unfinished. %s", path, gap)
	}
}

func (r *run) writeTests(ctx context.Context, bundle *model.Bundle, options verify.Options, folder string) error {
	suite, err := verify.Cover(ctx, bundle, options)
	if r.reportInvalid(err) {
		return nil
	} else if err != nil {
		return err
	}
	subject, subjectErr := filepath.Abs(bundle.Root.Path)
	home, homeErr := filepath.Abs(folder)
	reference, err := filepath.Rel(home, subject)
	if err = errors.Join(subjectErr, homeErr, err, os.MkdirAll(folder, 0o777)); err != nil {
		return err
	}
	name, _, _ := strings.Cut(filepath.Base(subject), ".")
	paths := make([]string, len(suite.Sequences))
	for i := range paths {
		paths[i] = filepath.Join(folder, fmt.Sprintf("%sTour%d%s", name, i+1, model.SequenceFile.Ending()))
		if _, err := os.Lstat(paths[i]); err == nil {
			return fmt.Errorf("%s: the file already exists, so no test is written; remove the earlier tours, or choose another folder", paths[i])
		}
	}
	for i, path := range paths {
		sequence := suite.Sequences[i]
		sequence.Definition = model.Reference(filepath.ToSlash(reference))
		data, err := persist.Encode(sequence, persist.LF)
		if err == nil {
			err = disk.Create(path, data)
		}
		if err != nil {
			return err
		}
		r.print("%s", path)
	}
	r.say("The tests take %d of %s.", suite.Taken, words.Count(suite.Transitions, "transition"))
	r.tellGaps(suite.Extent, bundle.Root.Path)
	return nil
}

func (r *run) printReport(report *verify.Report, path string) {
	for _, f := range report.Findings {
		line, column := f.File.Source.Locate(f.Path)
		r.print("%s:%d:%d: %s [%s]", f.File.Path, line, column, f.Message, f.Check)
		r.printSteps(f.Witness)
		for _, fix := range f.Fixes {
			r.print("    Fix: %s", fix.Name)
		}
	}
	r.print("%s: %s", path, strings.Join(report.Summary(), " "))
}

func (r *run) printSteps(witness *model.Sequence) {
	if witness == nil {
		return
	}
	if len(witness.Steps) == 0 {
		r.print("    At the start")
	}
	for i := range witness.Steps {
		r.print("    %d. %s", i+1, tester.Sentence(&witness.Steps[i]))
	}
}

func (r *run) printVerdict(report *verify.Report, path string) (err error) {
	list := func(findings []verify.Finding) []verdictFinding {
		listed := []verdictFinding{}
		for _, f := range findings {
			witness, failure := witnessJSON(f.Witness, path)
			line, column := f.File.Source.Locate(f.Path)
			listed, err = append(listed, verdictFinding{f.File.Path, line, column, f.Check, f.State, f.Message, witness}), errors.Join(err, failure)
		}
		return listed
	}
	v := verdict{report.Complete, append([]model.StateName{}, report.Reachable...), list(report.Findings), list(report.Accepted), append([]string{}, report.Gaps...)}
	if err != nil {
		return err
	}
	return r.json("  ").Encode(v)
}

// witnessJSON returns a witness as a test to save beside the file that it is about, or nil.
func witnessJSON(witness *model.Sequence, subject string) (json.RawMessage, error) {
	if witness == nil {
		return nil, nil
	}
	sequence := *witness
	if sequence.Definition = model.Reference(filepath.Base(subject)); len(sequence.Steps) == 0 {
		// A file leaves out an empty list, and a script would not find it.
		sequence.Steps = []model.Step{{Comment: "It shows at the start"}}
	}
	return persist.Encode(&sequence, persist.LF)
}
