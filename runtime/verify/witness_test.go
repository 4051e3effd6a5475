package verify_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/xslices"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/inspect"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/tester/fuzz"
	"wbpsm/runtime/verify"
	"wbpsm/runtime/verify/internal/posediff"
)

func run(t testing.TB, bundle *model.Bundle, options verify.Options) *verify.Report {
	t.Helper()
	report, err := verify.Run(t.Context(), bundle, options)
	persisttest.Must(t, err)
	return report
}

func compile(t *testing.T, bundle *model.Bundle) *runtime.Program {
	t.Helper()
	program, err := runtime.Compile(bundle, runtime.Options{})
	persisttest.Must(t, err)
	return program
}

func findingsOf(report *verify.Report, check verify.Check) []verify.Finding {
	return slices.DeleteFunc(slices.Clone(report.Findings), func(f verify.Finding) bool { return f.Check != check })
}

// checkPasses saves a test, reads it back and runs it. It returns the test as it was read.
func checkPasses(t *testing.T, program *runtime.Program, sequence *model.Sequence) *model.Sequence {
	t.Helper()
	saved := persisttest.Parse(t, model.SequenceFile, persisttest.Text(t, sequence)).(*model.Sequence)
	persisttest.Must(t, tester.CheckRunnable(model.BundleOf(saved)))
	if result := tester.Run(t.Context(), program, saved, nil); !result.Passed() {
		t.Errorf("the test fails: %v %v\n%s", result.Err, result.Failures, persisttest.Text(t, saved))
	}
	return saved
}

// replay is what `wbpsm simulate` prints for a witness.
type replay struct {
	*testing.T
	program *runtime.Program
	steps   []model.Step
	reports []tester.Report
	machine runtime.Machine
	// active holds the first track's active states after each step, whichever machine the step addressed.
	active [][]model.StateName
}

func replayed(t *testing.T, program *runtime.Program, steps []model.Step) replay {
	session, first := tester.Start(program, nil)
	r := replay{t, program, steps, []tester.Report{first}, session.Machine(), [][]model.StateName{first.Active}}
	for i := range steps {
		report, err := session.Step(t.Context(), &steps[i])
		persisttest.Must(t, err)
		r.reports, r.active = append(r.reports, report), append(r.active, r.machine.Active())
	}
	return r
}

func (r replay) last() *tester.Report { return &r.reports[len(r.reports)-1] }

func (r replay) differ(a, b *tester.Report) bool {
	var poses [2][]model.Look
	for part := range r.program.Widget().Parts() {
		name := model.PartName(model.Spell(part.Name))
		poses[0], poses[1] = append(poses[0], a.Pose[name].Look), append(poses[1], b.Pose[name].Look)
	}
	return (&posediff.Comparer{Tree: r.program.PartTree()}).Compare(poses[0], poses[1]).Noticeable()
}

func (r replay) isIn(state model.StateName) bool {
	return slices.ContainsFunc(r.machine.Tracks(), func(m runtime.Machine) bool { return slices.Contains(m.Active(), state) })
}

// checkWitness checks that a finding's witness, run as a test from its file, shows what the finding says.
func checkWitness(t *testing.T, program *runtime.Program, f verify.Finding) {
	t.Helper()
	absent := slices.Contains([]verify.Check{verify.UnreachableState, verify.DeadTransition, verify.MissingAnimation, verify.SkippedIntro},
		f.Check)
	if absent != (f.Witness == nil) {
		t.Errorf("%s has the witness %v", f.Check, f.Witness)
	}
	if f.Witness == nil {
		return
	}
	r := replayed(t, program, checkPasses(t, program, f.Witness).Steps)
	checks := map[verify.Check]func(verify.Finding) bool{
		verify.Runaway: r.runsAway, verify.Stuck: r.isStuck, verify.Pop: r.pops, verify.PathDependentLook: r.restsTwoWays,
		verify.DeadEnd: r.isStuck, verify.Trap: r.isTrapped, verify.Leak: r.leaks, verify.LostInput: r.endsTwoWays,
		verify.TrackConflict: r.overwrites, verify.SlowResponse: r.respondsSlowly,
		verify.Requirement: r.breaksRequirement,
	}
	maps.Copy(checks, r.lookChecks())
	if !checks[f.Check](f) {
		t.Errorf("the witness does not show that %s\n%s", f.Message, persisttest.Text(t, f.Witness))
	}
}

func (r replay) runsAway(verify.Finding) bool {
	return slices.ContainsFunc(r.last().Events, func(e tester.Event) bool { return e.Kind == "Runaway" }) || len(r.last().Entered) > 200
}

// waysOut returns many inputs that a player or a game might give, which leaves out the events that the machines send themselves.
func (r replay) waysOut() []model.Step {
	return slices.DeleteFunc(allowedSteps(r.program, randomSteps(fuzz.ListInputs(r.program), 1, 500)), func(step model.Step) bool {
		sends := func(a model.Action) bool { return a.Do == model.DoSend && a.Value.Text == string(step.Event) }
		return slices.ContainsFunc(family.All(r.program.Bundle().Root), func(m *family.Machine) bool {
			return slices.ContainsFunc(m.Actions(), sends)
		})
	})
}

func (r replay) isStuck(f verify.Finding) bool {
	wasIn, left, stopped := r.isIn(f.State), false, false
	r.machine.Listen(func(e runtime.Event) {
		if e.Definition == f.File.Document && !stopped {
			left, stopped = left || e.Kind == runtime.TransitionBegin && e.From != e.To, e.Cause == runtime.CauseParent
		}
	})
	applySteps(r.T, &tester.Driver{Machine: r.machine}, r.waysOut())
	return wasIn && !left
}

func (r replay) isTrapped(f verify.Finding) bool {
	_, rest, _ := strings.Cut(f.Message, "never get to ")
	lost, _, _ := strings.Cut(rest, " again")
	wasIn, escaped, stopped := r.isIn(f.State), false, false
	r.machine.Listen(func(e runtime.Event) {
		stopped = stopped || e.Definition == f.File.Document && e.Cause == runtime.CauseParent
	})
	for _, step := range r.waysOut() {
		applySteps(r.T, &tester.Driver{Machine: r.machine}, []model.Step{step})
		escaped = escaped || !stopped &&
			slices.ContainsFunc(strings.Split(lost, " or "), func(name string) bool { return r.isIn(model.StateName(name)) })
	}
	return wasIn && !escaped
}

func (r replay) leaks(f verify.Finding) bool {
	holds := func(r replay) bool {
		return r.machine.HasTag(model.Tag(f.Subject)) || slices.Contains(r.machine.InputContexts(), model.Asset(f.Subject))
	}
	return r.isIn(f.State) && holds(r) && (f.Other == nil || !holds(replayed(r.T, r.program, f.Other.Steps)))
}

func (r replay) endsTwoWays(f verify.Finding) bool {
	other := replayed(r.T, r.program, checkPasses(r.T, r.program, f.Other).Steps)
	states := func(m runtime.Machine) string {
		return fmt.Sprint(xslices.Map(slices.Concat(m.Tracks(), m.Instances()), runtime.Machine.Active))
	}
	return states(r.machine) != states(other.machine)
}

func (r replay) pops(f verify.Finding) bool {
	before, after := &r.reports[len(r.reports)-2], r.last()
	changes := slices.ContainsFunc(after.Events, func(e tester.Event) bool {
		return e.Kind == "TransitionBegin" && e.From == f.OtherState && e.To == f.State
	})
	return changes && after.Time-before.Time < 1.01/60 && r.differ(before, after)
}

func (r replay) restsTwoWays(f verify.Finding) bool {
	firstCount := 1 + slices.IndexFunc(r.steps, func(step model.Step) bool { return step.Comment == "At rest by one path" })
	return r.isIn(f.State) && slices.Equal(r.active[firstCount], r.machine.Active()) && r.differ(&r.reports[firstCount], r.last())
}

func (r replay) overwrites(f verify.Finding) bool {
	return slices.ContainsFunc(r.program.Properties(), func(p runtime.Property) bool {
		winner := inspect.WriterOf(r.machine, p).Track
		return strings.Contains(f.Subject, p.Target.String()) && strings.HasSuffix(f.Subject, " and "+string(winner))
	})
}

func (r replay) respondsSlowly(verify.Finding) bool {
	spent := slices.IndexFunc(r.steps, func(step model.Step) bool { return strings.HasPrefix(step.Comment, "The budget is spent") })
	without := replayed(r.T, r.program, slices.Delete(slices.Clone(r.steps), spent-1, spent))
	return r.reports[spent].Matched > 0 && !r.differ(&r.reports[spent+1], &without.reports[spent]) &&
		r.differ(r.last(), without.last()) == (spent < len(r.steps)-1)
}

func TestEveryWitnessShowsWhatItClaims(t *testing.T) {
	kinds := map[verify.Check]int{}
	for seed := range 3 * *machines {
		bundle, files := generated(t, seed, true)
		options := verify.Options{AsUnreal: seed%4 == 1, Budget: 20_000}
		program, err := runtime.Compile(bundle, runtime.Options{AsUnreal: options.AsUnreal})
		persisttest.Must(t, err)
		if !t.Run(fmt.Sprint(seed), func(t *testing.T) {
			for _, f := range run(t, bundle, options).Findings {
				kinds[f.Check]++
				checkWitness(t, program, f)
			}
		}) {
			t.Fatal(files)
		}
	}
	// The generated machines have no requirements, leaks, missing clips, screen or controls. Other tests have witnesses of these kinds.
	notGenerated := []verify.Check{
		verify.Requirement, verify.Leak, verify.MissingAnimation, verify.Flashing, verify.ShortBlend, verify.CutOff, verify.NarrowWindow,
		verify.InvisibleClickable, verify.HoverFlicker, verify.HiddenFocus, verify.GamepadUnreachable,
	}
	for _, check := range verify.Checks() {
		if kinds[check] == 0 && !slices.Contains(notGenerated, check) {
			t.Errorf("no generated machine had a finding of %s", check)
		}
	}
}
