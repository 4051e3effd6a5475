// Package verify searches the behaviours of a definition or a group on the real engine, and reports what a player would
// find wrong. Each finding has a witness: the shortest test that shows it.
//
// A move is one input tried on the engine. A control state is everything that decides which changes of state are still
// possible: the active states, the deadlines that have passed, tags, focus and queues, but not the pose.
//
// It is internal to the application, and not part of the public API.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/timeline"
)

// DefaultBudget is how many moves a search may try by default.
const DefaultBudget = 1_000_000

// Options configures a search.
type Options struct {
	// AsUnreal checks poses as the Unreal plugin would show them, without blends.
	AsUnreal bool
	// Budget is how many moves may be tried, or 0 for [DefaultBudget]. It limits both time and memory.
	Budget int
	// Progress, if set, is called now and then with the number of moves tried so far.
	Progress func(tried int)
}

// Extent is how far a search got.
type Extent struct {
	// Complete is set if every control state was visited, along every path up to its first runaway.
	Complete bool
	// Gaps has a sentence for each reason why the search of control states or of poses is unfinished.
	Gaps []string
	// States counts the control states, and Tried the moves.
	States, Tried int
	// Searches counts the machines, or sets of them, that were searched alone. States is the sum over those.
	Searches int
	// Samples counts the moments at which the pose was checked, and Depth the steps to the farthest of them.
	Samples, Depth int
}

// Finished reports whether the search has no gaps.
func (e Extent) Finished() bool { return len(e.Gaps) == 0 }

// Report is what a search has found.
type Report struct {
	Extent
	// Program is what was searched, and what the witnesses run on.
	Program *runtime.Program
	// Reachable holds the states that were entered or, for conduits, passed through, in the order of the files.
	Reachable []model.StateName
	// Accepted holds the findings that a file marks as intended, and Findings the rest.
	Findings, Accepted []Finding
	// Unchecked has a sentence for each kind of fault that the search could not have found, even if it is finished.
	Unchecked []string
	// Sheet is the contact sheet, which shows each change of state at several points of the animation that it interrupts.
	Sheet []Strip
}

// Passed reports whether the search was finished and found nothing.
func (r *Report) Passed() bool { return r.Complete && r.Finished() && len(r.Findings) == 0 }

// Run verifies a definition, a group, or a timeline with what it drives. It fails if that does not compile, or if the context ends.
func Run(ctx context.Context, bundle *model.Bundle, options Options) (_ *Report, err error) {
	root := bundle.Root
	played, isTimeline := root.Document.(*model.Timeline)
	if isTimeline {
		if bundle, err = timeline.Target(bundle); err != nil {
			return nil, err
		}
	}
	program, err := compileMachine(bundle, options)
	if err != nil {
		return nil, err
	}
	v := newVerifier(jobOf(ctx, options, program))
	v.findMissingAnimations(bundle)
	v.findSkippedIntro(bundle)
	regions := v.regions()
	if regions == nil {
		v.searchAllControl()
		v.check()
	} else {
		v.verifyRegions(regions)
	}
	if !v.hasRunaway {
		v.checkRequirements()
	}
	if isTimeline {
		err = v.findRefusedSections(root, played)
	}
	if err := errors.Join(ctx.Err(), v.failure, err); err != nil {
		return nil, err
	}
	return v.report(), nil
}

// check runs every check of one widget or region that follows the search of its control states.
func (v *verifier) check() {
	v.reachable = v.reachableStates()
	if v.hasRunaway {
		v.addGap("Nothing is called stuck, unreachable or dead while there is a runaway.")
	} else if v.Complete {
		v.reportAbsences()
		for _, scope := range v.scopes() {
			v.searchLostInputs(scope)
		}
	}
	if v.hasFastCycle {
		v.addGap("The look is not checked while a cycle takes only nanoseconds.")
	}
	if !v.hasFastCycle {
		v.checkLooks()
	}
}

// verifier gathers the findings about one program.
type verifier struct {
	*job
	program  *runtime.Program
	findings []Finding
	found    map[findingID]bool
	// coverage, finished and ruleResults record what has happened on any path: the states entered and the transitions taken, the states
	// whose animation finished, and the results of rules.
	coverage         tester.Coverage
	finished         map[stateKey]bool
	ruleResults      map[ruleResult]bool
	reachable        []model.StateName
	hasTimelineClips bool
	// firstLooks caches the pose in which the screen starts.
	firstLooks []model.Look
	// stuck holds findings that are reported only if the whole search turns out to be complete.
	stuck []Finding
	// hasRunaway is set by any runaway, and hasFastCycle by one that would make each wait cost a million changes.
	hasRunaway, hasFastCycle bool
	observations             observations
	strips                   []Strip
	writes                   map[propertyWrite]bool
}

func newVerifier(j *job) *verifier {
	return &verifier{
		job: j, program: j.programs[0], found: map[findingID]bool{},
		finished: map[stateKey]bool{}, ruleResults: map[ruleResult]bool{}, writes: map[propertyWrite]bool{},
	}
}

// searchAllControl visits the control states of all the tracks.
func (v *verifier) searchAllControl() {
	v.coverage.Include(v.program.Bundle())
	for _, scope := range v.scopes() {
		v.searchControl(scope)
		v.Searches++
	}
	v.Complete = v.Finished()
}

type findingID struct {
	check        Check
	file         *model.File
	state, other model.StateName
	subject      string
	// transition tells apart the pops of one change of state that several transitions can make, since each needs its own fix.
	transition model.Path
}

func (f *Finding) id() findingID {
	id := findingID{check: f.Check, file: f.File, state: f.State, other: f.OtherState, subject: f.Subject}
	if f.Check == Pop {
		id.transition = f.Path
	}
	return id
}

func (v *verifier) isNew(f *Finding) bool { return !v.found[f.id()] }

func (v *verifier) addFinding(f Finding, steps []model.Step, annotations ...annotation) {
	v.found[f.id()] = true
	if f.Check != Runaway && f.Check != NarrowWindow { // these are about times shorter than a frame
		steps = v.inWholeFrames(steps)
	}
	f.Witness = v.witness(steps, annotations...)
	v.findings = append(v.findings, f)
}

func (v *verifier) report() *Report {
	report := &Report{
		Extent: v.Extent, Program: v.program, Reachable: xslices.Distinct(v.reachable), Sheet: v.strips, Unchecked: v.unchecked(),
	}
	slices.SortStableFunc(v.findings, func(a, b Finding) int {
		return cmp.Compare(slices.Index(Checks(), a.Check), slices.Index(Checks(), b.Check))
	})
	for _, f := range v.findings {
		if keepsValues(&f) || v.followsFromSkippedIntro(&f) {
			continue
		}
		if f.View.File == nil {
			f.View = v.wholeView()
		}
		f.Marks = marksFor(&f, v.program.Bundle().Root)
		if f.Witness != nil {
			f.Witness.Description = f.Message
		}
		if note, accepted := acceptance(&f, v.program.Bundle().Root); accepted {
			f.Note = note
			report.Accepted = append(report.Accepted, f)
		} else {
			report.Findings = append(report.Findings, f)
		}
	}
	root := v.program.Bundle().Root.Document
	report.Findings, report.Accepted = groupByCause(report.Findings, root), groupByCause(report.Accepted, root)
	return report
}

// Verdict gives the result of a search in a few words. An unfinished search never counts as a pass.
func (r *Report) Verdict() string {
	switch {
	case r.Passed() && len(r.Program.Properties()) == 0:
		return "Passed, apart from the look"
	case r.Passed():
		return "Passed"
	case r.Finished():
		return words.Count(len(r.Findings), "finding")
	case len(r.Findings) == 0:
		return "Unfinished, with nothing found so far"
	}
	return "Unfinished, with " + words.Count(len(r.Findings), "finding") + " so far"
}

// Summary returns the verdict and the extent of the search, as sentences.
func (r *Report) Summary() []string {
	sentences := []string{r.Verdict() + "."}
	if len(r.Accepted) > 0 {
		sentences = append(sentences, words.Count(len(r.Accepted), "finding")+" accepted.")
	}
	return slices.Concat(sentences, r.Sentences(), r.Unchecked)
}

// Verdict gives the result of a comparison in a sentence.
func (c *Comparison) Verdict() string {
	switch {
	case c.Witness != nil:
		return c.Message
	case c.Complete:
		return "No input was found on which they act or look different."
	}
	return "No difference was found so far, but the search is unfinished."
}

// Sentences says what was searched and what was sampled.
func (e Extent) Sentences() []string {
	sentences := []string{fmt.Sprintf("Searched all %s.", words.Count(e.States, "control state"))}
	switch {
	case !e.Complete:
		sentences[0] = fmt.Sprintf("Searched %s, but not all.", words.Count(e.States, "control state"))
	case e.Searches > 1:
		sentences[0] = fmt.Sprintf("Searched %d independent machines one at a time, each completely: %s in total.",
			e.Searches, words.Count(e.States, "control state"))
	case e.States == 1:
		sentences[0] = "Searched the one control state."
	}
	if e.Samples > 1 {
		sentences = append(sentences,
			fmt.Sprintf("Sampled the look at %s, up to %s deep.", words.Count(e.Samples, "moment"), words.Count(e.Depth, "step")))
	}
	return sentences
}
