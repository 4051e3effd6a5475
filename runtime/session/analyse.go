package session

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/family"
	"wbpsm/model/validate"
	"wbpsm/model/words"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/timeline"
)

// Result is the outcome of analysing a document. Just after an edit, it still describes the previous version.
type Result struct {
	Bundle   *model.Bundle
	Problems []validate.Diagnostic
	// Program is nil if the document cannot run.
	Program *runtime.Program
	// OwnProblems holds the errors and warnings in the document's own file, the most severe first.
	OwnProblems []validate.Diagnostic
	// WorstProblems holds the most severe error or warning of each item of the graph that has one.
	WorstProblems map[editor.Item]*validate.Diagnostic
}

// Analyse validates and compiles a bundle. It may run on any goroutine. The notes about the third-party plugin are left out, unless
// the options imitate it.
func Analyse(bundle *model.Bundle, options runtime.Options) Result {
	result := Result{Bundle: bundle, Problems: validate.Bundle(bundle), WorstProblems: map[editor.Item]*validate.Diagnostic{}}
	if !options.AsUnreal {
		result.Problems = slices.DeleteFunc(result.Problems, validate.Diagnostic.IsAboutThirdParty)
	}
	if validate.Count(result.Problems, validate.Error) == 0 {
		result.Program, _ = Compile(bundle, options)
	}
	for i, problem := range result.Problems {
		if problem.File != bundle.Root || problem.Severity == validate.Info {
			continue
		}
		result.OwnProblems = append(result.OwnProblems, problem)
		if item, ok := ItemOf(problem); ok && result.WorstProblems[item] == nil {
			result.WorstProblems[item] = &result.Problems[i]
		}
	}
	return result
}

// Compile returns the program that the preview runs for a document: its own, or that of the machine that it drives or tests.
func Compile(bundle *model.Bundle, options runtime.Options) (*runtime.Program, error) {
	var err error
	switch bundle.Root.Document.FileKind() {
	case model.TimelineFile:
		bundle, err = timeline.Target(bundle)
	case model.SequenceFile:
		options.InitialState = bundle.Root.Document.(*model.Sequence).InitialState
		bundle, err = tester.Subject(bundle)
	case model.WidgetFile:
		bundle = sim.WidgetMachine(bundle)
	default:
	}
	if err != nil {
		return nil, err
	}
	return runtime.Compile(bundle, options)
}

// SameLinks reports whether two bundles differ at most in the documents of the files at some paths: they hold the very same other
// documents, linked in the same way and in the same project.
func SameLinks(a, b *model.Bundle, except ...string) bool {
	sameLink := func(a, b model.LinkResult) bool {
		if a.File != nil && b.File != nil {
			return a.File.Path == b.File.Path
		}
		return a.Err != nil && b.Err != nil && a.Err.Error() == b.Err.Error()
	}
	return a.Project == b.Project && slices.EqualFunc(a.Files, b.Files, func(x, y *model.File) bool {
		return x.Path == y.Path && (x.Document == y.Document || slices.Contains(except, x.Path)) &&
			maps.EqualFunc(x.Links, y.Links, sameLink)
	})
}

// ItemOf returns the item of the graph that a problem is about.
func ItemOf(problem validate.Diagnostic) (editor.Item, bool) {
	if def, ok := problem.File.Document.(*model.Definition); ok {
		return editor.ItemAt(def, problem.Path)
	}
	return editor.Item{}, false
}

// Health summarises a document's problems.
type Health struct {
	// Text is "Healthy", or counts such as "1 error, 2 warnings".
	Text string
	// Worst is [validate.Info] if there are neither errors nor warnings.
	Worst validate.Severity
	// Findings is how many findings Verify has in a document that has neither. Text is then "No problems".
	Findings int
}

// HealthOf summarises a list of problems.
func HealthOf(problems []validate.Diagnostic) Health {
	var phrases []string
	worst := validate.Info
	for _, severity := range []validate.Severity{validate.Warning, validate.Error} {
		if count := validate.Count(problems, severity); count > 0 {
			phrases = slices.Insert(phrases, 0, words.Count(count, severity.String()))
			worst = severity
		}
	}
	return Health{Text: cmp.Or(strings.Join(phrases, ", "), "Healthy"), Worst: worst}
}

// Health summarises the problems of the analysed document.
func (r Result) Health() Health { return HealthOf(r.Problems) }

// Health summarises the problems of the open document, which is not called healthy while it has findings.
func (s *Session) Health() Health {
	health := s.Result.Health()
	if health.Worst == validate.Info && s.Findings > 0 {
		health.Text, health.Findings = "No problems", s.Findings
	}
	return health
}

// Clips counts a definition's states that play a clip, those whose clip is missing, and those that share one.
type Clips struct{ Bound, Missing, Shared int }

// Clips returns the counts for the analysed document.
func (r Result) Clips() Clips {
	var clips Clips
	if def, ok := r.Bundle.Root.Document.(*model.Definition); ok {
		for _, state := range def.States {
			if !model.IsNone(family.Inherit(r.Bundle.Root, state, nil).AnimationName) {
				clips.Bound++
			}
		}
	}
	for _, problem := range r.Problems {
		switch problem.Check {
		case "missing-clip":
			clips.Missing++
		case "shared-clip":
			clips.Shared++
		}
	}
	return clips
}

// Warnings says how many clips are missing or shared. It returns "" if none is.
func (c Clips) Warnings() string {
	var phrases []string
	if c.Missing > 0 {
		phrases = append(phrases, words.Count(c.Missing, "missing clip"))
	}
	if c.Shared > 0 {
		phrases = append(phrases, words.Count(c.Shared, "shared clip"))
	}
	return strings.Join(phrases, " · ")
}

// IsAnalysed reports whether the analysis is of the current document. Only then are its problems' paths and fixes valid.
func (s *Session) IsAnalysed() bool { return s.Bundle.Root.Document == s.Document() }
