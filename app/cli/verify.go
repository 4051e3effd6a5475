package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/validate"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/persist"
	"wbpsm/persist/disk"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/verify"
)

type verifyJSON struct {
	Complete  bool
	Reachable []model.StateName
	Findings  []findingJSON
	Accepted  []findingJSON
	Gaps      []string
	Unchecked []string
	File      string
}

// notSearched is the message in the JSON output when a search could not start.
const notSearched = "Nothing was searched, because of validation errors."

type findingJSON struct {
	File         string
	Line, Column int
	Check        verify.Check
	State        model.StateName
	Message      string
	// Witness is nil, written as null, if the finding is about something that never happens.
	Witness json.RawMessage
}

// verifyRun holds the options of one verify command, and what it has found so far.
type verifyRun struct {
	*run
	options verify.Options
	asJSON  bool
	results []verifyJSON
	suite   junitSuite
	// unfinished is set once a search has ended with gaps.
	unfinished bool
}

var verifiedKinds = []model.FileKind{model.DefinitionFile, model.GroupFile, model.TimelineFile}

func (r *run) verifyCommand() *cobra.Command {
	v := verifyRun{run: r}
	var testFolder, junitPath string
	command := &cobra.Command{
		Use:   "verify PATH...",
		Short: "Search every behaviour of definitions, groups and timelines for what a player would find wrong",
		Args:  requireArgs("PATH..."),
		RunE: func(command *cobra.Command, args []string) error {
			if err := errors.Join(r.prepareSearch(&v.options), checkExtension(junitPath)); err != nil {
				return err
			}
			if testFolder == "" {
				return v.verifyAll(command.Context(), args, junitPath)
			}
			if len(args) > 1 {
				return errors.New("--write-tests takes one definition or group")
			}
			bundle, err := r.loadMachine(args[0])
			if err != nil {
				return err
			}
			return r.writeTests(command.Context(), bundle, v.options, testFolder)
		},
	}
	searchFlags(command, &v.options)
	command.Flags().BoolVar(&v.asJSON, "json", false,
		"print the result as JSON, each witness as a test; for several files or a folder, a list")
	command.Flags().StringVar(&junitPath, "junit", "", "also write the results as JUnit XML to this `file`; for -, print nothing else")
	command.Flags().StringVar(&testFolder, "write-tests", "",
		"instead of verifying, write tests that take every transition into this `folder`")
	command.MarkFlagsMutuallyExclusive("json", "write-tests")
	command.MarkFlagsMutuallyExclusive("junit", "write-tests")
	return command
}

func (v *verifyRun) verifyAll(ctx context.Context, paths []string, junitPath string) error {
	stdout := v.stdout
	if junitPath == "-" {
		v.stdout = io.Discard
	}
	inputs := v.expandWith(paths, findKinds(verifiedKinds...), "definition, group or timeline")
	isOneFile := len(paths) == 1 && len(inputs) == 1 && inputs[0].folder == ""
	inputs = v.withoutUsedMachines(inputs)
	if err := v.forEachInput(ctx, inputs, func(in input) error { return v.verifyFile(ctx, in) }); err != nil {
		return err
	}
	if v.unfinished && v.status == Success {
		v.raiseStatus(CannotRun)
	}
	var err error
	switch {
	case v.asJSON && !isOneFile:
		err = v.jsonEncoder("  ").Encode(append([]verifyJSON{}, v.results...))
	case v.asJSON && len(v.results) == 1:
		err = v.jsonEncoder("  ").Encode(v.results[0])
	case !isOneFile:
		v.print("%d passed, %d failed", v.suite.Tests-v.suite.Failures-v.suite.Errors, v.suite.Failures+v.suite.Errors)
	}
	if v.stdout = stdout; err != nil || junitPath == "" {
		return err
	}
	return v.write(junitPath, v.suite.encode())
}

// withoutUsedMachines leaves out the definitions found in a folder that another input runs as a track, a child or a nested widget.
// They are verified there, and alone they might lack their widget or what their parent does.
func (v *verifyRun) withoutUsedMachines(inputs []input) []input {
	used := map[string]bool{}
	for _, in := range inputs {
		if in.folder == "" {
			continue
		}
		// An error is reported when the file's turn comes.
		if bundle, err := v.load(in, model.DefinitionFile, model.GroupFile); err == nil && len(validate.Errors(bundle)) == 0 {
			for _, file := range family.WithNested(bundle.Root).Files() {
				used[filepath.Clean(file.Path)] = used[filepath.Clean(file.Path)] || file != bundle.Root
			}
		}
	}
	return slices.DeleteFunc(inputs, func(in input) bool { return in.folder != "" && used[filepath.Clean(in.path)] })
}

func (v *verifyRun) verifyFile(ctx context.Context, in input) error {
	began := time.Now()
	var report *verify.Report
	bundle, err := v.load(in, verifiedKinds...)
	if err == nil {
		report, err = verify.Run(ctx, bundle, v.options)
	}
	if err != nil {
		if isInvalid(err) {
			return errors.Join(err, v.addResult(&verify.Report{Extent: verify.Extent{Gaps: []string{notSearched}}}, in.path, began, err))
		}
		v.suite.add(in.path, time.Since(began), nil, err)
		return err
	}
	if len(report.Findings) > 0 {
		v.raiseStatus(Found)
	}
	var gaps error
	if !report.Finished() {
		v.unfinished, gaps = true, errors.New("the search is unfinished: "+strings.Join(report.Gaps, " "))
		v.logGaps(report.Extent, in.path)
	}
	if !v.asJSON {
		v.printReport(report, in.path)
	}
	return v.addResult(report, in.path, began, gaps)
}

// addResult records a file's report for the JSON and the JUnit output. failure says why the search is not a full one, or is nil.
func (v *verifyRun) addResult(report *verify.Report, path string, began time.Time, failure error) error {
	lines := xslices.Map(report.Findings, func(f verify.Finding) string { return findingLine(&f) })
	v.suite.add(path, time.Since(began), lines, failure)
	if !v.asJSON {
		return nil
	}
	result, err := reportJSON(report, path)
	v.results = append(v.results, result)
	return err
}

func findingLine(f *verify.Finding) string {
	line, column := f.File.Source.Locate(f.Path)
	return fmt.Sprintf("%s:%d:%d: %s [%s]", f.File.Path, line, column, f.Message, f.Check)
}

func searchFlags(command *cobra.Command, options *verify.Options) {
	command.Flags().BoolVar(&options.AsUnreal, "as-unreal", false, "check the look without blends, as in the third-party plugin")
	command.Flags().IntVar(&options.Budget, "budget", verify.DefaultBudget, "the most `moves` to try, which bounds time and memory")
}

// prepareSearch checks a search's options, and makes it show progress on a terminal.
func (r *run) prepareSearch(options *verify.Options) error {
	if options.Budget < 1 {
		return fmt.Errorf("--budget is %d; it must be at least 1", options.Budget)
	}
	options.Progress = func(tried int) { r.progress("%d moves", tried) }
	return nil
}

// reportGaps prints what a search did not cover. An unfinished search without findings exits with [CannotRun].
func (r *run) reportGaps(extent verify.Extent, path string) {
	if !extent.Finished() && r.status == Success {
		r.raiseStatus(CannotRun)
	}
	r.logGaps(extent, path)
}

func (r *run) logGaps(extent verify.Extent, path string) {
	for _, gap := range extent.Gaps {
		r.log("wbpsm: %s: the search is unfinished. %s", path, gap)
	}
}

func (r *run) writeTests(ctx context.Context, bundle *model.Bundle, options verify.Options, folder string) error {
	suite, err := verify.Cover(ctx, bundle, options)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	name, _, _ := strings.Cut(filepath.Base(bundle.Root.Path), ".")
	paths := make([]string, len(suite.Sequences))
	for i := range paths {
		paths[i] = filepath.Join(folder, fmt.Sprintf("%sTour%d%s", name, i+1, model.SequenceFile.Ending()))
		if _, err := os.Lstat(paths[i]); err == nil {
			return fmt.Errorf("%s: the file already exists, so no test is written; remove the earlier tours, or choose another folder",
				paths[i])
		}
	}
	for i, path := range paths {
		sequence := suite.Sequences[i]
		sequence.Definition = disk.Reference(folder, bundle.Root.Path)
		data, err := persist.Encode(sequence, persist.LF)
		if err == nil {
			err = disk.Create(path, data)
		}
		if err != nil {
			return err
		}
		r.print("%s", path)
	}
	r.log("The tests take %d of %s.", suite.Taken, words.Count(suite.Transitions, "transition"))
	r.reportGaps(suite.Extent, bundle.Root.Path)
	return nil
}

func (r *run) printReport(report *verify.Report, path string) {
	for _, f := range report.Findings {
		r.print("%s", findingLine(&f))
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

func reportJSON(report *verify.Report, path string) (_ verifyJSON, err error) {
	subject := path
	if report.Program != nil {
		subject = report.Program.Bundle().Root.Path // for a timeline, what it drives
	}
	list := func(findings []verify.Finding) []findingJSON {
		listed := []findingJSON{}
		for _, f := range findings {
			witness, failure := witnessJSON(f.Witness, subject)
			line, column := f.File.Source.Locate(f.Path)
			listed = append(listed, findingJSON{f.File.Path, line, column, f.Check, f.State, f.Message, witness})
			err = errors.Join(err, failure)
		}
		return listed
	}
	v := verifyJSON{
		File: path, Unchecked: append([]string{}, report.Unchecked...),
		Complete: report.Complete, Reachable: append([]model.StateName{}, report.Reachable...),
		Findings: list(report.Findings), Accepted: list(report.Accepted), Gaps: append([]string{}, report.Gaps...),
	}
	return v, err
}

// witnessJSON encodes a witness as a test that can be saved beside the subject file. It returns nil for no witness.
func witnessJSON(witness *model.Sequence, subject string) (json.RawMessage, error) {
	if witness == nil {
		return nil, nil
	}
	sequence := *witness
	sequence.Definition = model.Reference(filepath.Base(subject))
	if len(sequence.Steps) == 0 {
		// The encoder omits an empty list, but scripts expect the Steps field to be there.
		sequence.Steps = []model.Step{{Comment: "It shows at the start"}}
	}
	return persist.Encode(&sequence, persist.LF)
}
