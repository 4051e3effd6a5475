package tester

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/panels/kit"
	"wbpsm/panels/verify"
	"wbpsm/runtime"
	"wbpsm/runtime/session"
	"wbpsm/runtime/session/job"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/tester/fuzz"
)

// fuzzer is the Fuzz view, which gives the subject random inputs.
type fuzzer struct {
	p        *Panel
	view     *view
	commands []*cmd
	options  fuzz.Options
	// walk is the current or the last run. subject and walkOptions are what it was started with.
	walk        *job.Job[fuzz.Result]
	subject     *model.Bundle
	walkOptions fuzz.Options

	body, header, failureView *fyne.Container
	seed                      *kit.Entry
	length, start             *kit.Button
	status, message           *kit.Label
	coverageView              *coverageView
	steps                     *verify.StepPlayer
	empty                     *fyne.Container
}

var walkLengths = []int{10_000, fuzz.DefaultSteps, 1_000_000, 10_000_000, 100_000_000}

func formatSteps(count int) string { return words.WithCommas(count) + " steps" }

func newFuzzer(p *Panel) *fuzzer {
	f := &fuzzer{
		p: p, options: fuzz.Options{Seed: 1, Steps: fuzz.DefaultSteps}, seed: kit.NewEntry("1"), status: kit.Caption(""),
		message:      kit.NewParagraph("", kit.Plain, palette.Red).WithLines(2),
		coverageView: newCoverageView(p, "The walk never reached", "The walk entered every state and took every transition."),
	}
	f.steps = verify.NewStepPlayer(p.loop, func(count int, _ time.Duration, _ bool) { f.showAfter(count) })
	f.walk = job.New[fuzz.Result](p.loop, f.walkChanged)
	f.seed.SetTextSilently("1")
	f.seed.OnTyped = func(string) { f.update(0) }
	f.length = kit.NewDropdown(f.pickLength)
	hasFailure := func() bool { return f.failure() != nil }
	start := &cmd{Name: "Start fuzzing", Help: "Try inputs at random. The same seed gives the same walk.",
		Enabled: f.canStart, Checked: f.walk.Running, Do: f.toggle}
	another := &cmd{Name: "Fuzz with another seed", Enabled: func() bool { return p.hasSubject() && !f.walk.Running() }, Do: func() {
		f.seed.SetTextSilently(strconv.Itoa(1 + rand.IntN(99_999)))
		f.toggle()
	}}
	save := &cmd{Name: "Save the failure as a test", Help: "Open these steps as a new test, which fails until the bug is fixed.",
		Enabled: hasFailure, Do: func() { p.Create(p.subject().Root, "Failure", f.failure().Sequence) }}
	debug := &cmd{Name: "Open the failure in the debugger", Enabled: hasFailure, Do: func() {
		f.showAfter(len(f.failure().Steps))
		p.host.ShowDebugger()
	}}
	f.commands, f.start = []*cmd{start, another, save, debug}, p.toolbar.Button("Start", start)
	f.header = kit.Line(kit.Sized(56, 0, f.start), kit.Sized(156, 0, f.length), kit.Caption("Seed"), kit.Sized(70, 0, f.seed),
		p.toolbar.Button("Another seed", another), kit.Grow(kit.Pad(kit.Gap, 0, f.status)))
	kit.Wrapping(f.header)
	notice := kit.Notice(palette.Red, kit.Grow(f.message), p.toolbar.Button("Save as test", save), p.toolbar.Button("Debug", debug))
	f.failureView = kit.Column(kit.Gap, notice, kit.Grow(kit.NewScroller(kit.Pad(kit.Gap, 0, f.steps.Rows)).Container))
	f.empty = kit.Empty("Try what no test thought of", "A random walk tries every input, with values at the boundaries of your rules. "+
		"It looks for runaways, invalid poses, broken requirements and results that depend on the frame rate.")
	f.body = kit.Column(0, kit.Pad(kit.Inset, kit.Gap, f.header), kit.Separator(), kit.Grow(f.coverageView.view, f.failureView, f.empty))
	f.view = &view{name: "Fuzz", help: "Look for bugs with random inputs.", object: f.body, update: f.update, coverage: f.coverage}
	return f
}

// isOfSubject reports whether the last walk was of the current subject, or of an earlier version of the same file.
func (f *fuzzer) isOfSubject() bool {
	now := f.p.subject()
	return f.subject != nil && now != nil && now.Root.Path == f.subject.Root.Path &&
		(now.Root.Path != "" || now.Root.Document == f.subject.Root.Document)
}

func (f *fuzzer) failure() *fuzz.Failure {
	if f.isOfSubject() && f.walk.Result != nil {
		return f.walk.Result.Failure
	}
	return nil
}

func (f *fuzzer) coverage() *tester.Coverage {
	if f.isOfSubject() && f.walk.Result != nil && f.walk.Result.Failure == nil {
		return &f.walk.Result.Coverage
	}
	return nil
}

func (f *fuzzer) readSeed() (err error) {
	f.options.Seed, err = strconv.ParseUint(f.seed.Text, 10, 64)
	return err
}

func (f *fuzzer) canStart() bool { return f.walk.Running() || f.p.hasSubject() && f.readSeed() == nil }

func (f *fuzzer) pickLength() {
	kit.PickerOf("Length of the walk", walkLengths, func(length int) kit.Option {
		return kit.Option{Text: formatSteps(length), Current: length == f.options.Steps, Choose: func() {
			f.options.Steps = length
			f.update(0)
		}}
	}).ShowBelow(f.length)
}

func (f *fuzzer) toggle() {
	if f.walk.Running() {
		f.walk.Stop()
		return
	}
	_ = f.readSeed() // the command is disabled while the seed is invalid
	subject, options := f.p.subject(), f.options
	f.subject, f.walkOptions = subject, options
	f.walk.Start(func(ctx context.Context, progress func(int)) (*fuzz.Result, error) {
		program, err := runtime.Compile(subject, runtime.Options{})
		if err != nil {
			return nil, err
		}
		options.Progress = progress
		return fuzz.Run(ctx, program, options)
	})
	f.p.switchTo(f.view)
}

func (f *fuzzer) walkChanged() {
	f.status.Set(f.progress())
	if !f.walk.Running() {
		f.p.host.TestsRan()
	}
}

func (f *fuzzer) progress() (string, palette.Tone) {
	switch result := f.walk.Result; {
	case f.readSeed() != nil:
		return "The seed must be a whole number.", palette.Red
	case f.walk.Running():
		percent := 100 * float64(f.walk.Done()) / float64(f.walkOptions.Steps)
		return fmt.Sprintf("Walking %s… %.0f%%", cmp.Or(words.FileTitle(f.subject.Root.Path), "the machine"), percent), palette.Amber
	case !f.isOfSubject():
		return "", palette.Muted
	case !job.SameDocuments(f.subject, f.p.subject()):
		return "The machine has changed since this walk.", palette.Amber
	case result == nil:
		return "The machine has errors, so it cannot run.", palette.Red
	case result.Failure != nil:
		length := words.Count(len(result.Failure.Steps), "step")
		return fmt.Sprintf("Found at step %s, and shrunk to %s.", words.WithCommas(result.Steps), length), palette.Muted
	case errors.Is(f.walk.Err, context.Canceled):
		return fmt.Sprintf("Stopped, with no failure in %s steps.", words.WithCommas(result.Steps)), palette.Muted
	case f.walk.Err != nil:
		return f.walk.Err.Error(), palette.Red
	default:
		return fmt.Sprintf("No failure in %s steps with the seed %d.", words.WithCommas(result.Steps), f.walkOptions.Seed), palette.Green
	}
}

func (f *fuzzer) update(change session.Change) {
	if change == session.Run {
		return
	}
	f.length.Label.SetText(formatSteps(f.options.Steps))
	if f.walk.Running() {
		f.start.SetText("Stop")
	} else {
		f.start.SetText("Start")
	}
	f.status.Set(f.progress())
	failure := f.failure()
	kit.ShowIf(f.empty, !f.coverageView.show(f.coverage()) && failure == nil)
	kit.ShowIf(f.failureView, failure != nil)
	if failure != nil {
		f.message.SetText(failure.Message)
		f.steps.LoadFailure(failure.Steps)
	}
	f.body.Refresh()
	f.p.toolbar.Update()
}

// showAfter shows the machine in the preview after the first count steps of the failure. It compiles the current document,
// so that the user can see whether an edit has fixed the bug.
func (f *fuzzer) showAfter(count int) {
	if f.failure() == nil {
		return
	}
	program, err := runtime.Compile(f.p.subject(), runtime.Options{})
	if err != nil {
		f.p.host.Fail("The machine cannot run", err)
		return
	}
	f.p.ShowSteps(program, f.failure().Steps, count, false)
}
