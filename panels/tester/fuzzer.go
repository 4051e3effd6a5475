package tester

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync/atomic"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/diagram"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/panels/kit"
	"wbpsm/panels/session"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/tester/fuzz"
)

// fuzzer is the view that walks the subject at random.
type fuzzer struct {
	p        *Panel
	commands []*cmd
	options  fuzz.Options
	// walk is the run under way, or the last, or nil.
	walk *walk

	body, head, found *fyne.Container
	seed              *kit.Entry
	length, start     *kit.Button
	status, fault     *kit.Label
	reach             *coverageView
	steps             *rows
	empty             *fyne.Container
}

type walk struct {
	subject *model.Bundle
	options fuzz.Options
	taken   atomic.Int64
	// cancel is nil once it is over. Then it has a result or an error, or both if it was stopped.
	cancel  context.CancelFunc
	program *runtime.Program
	result  *fuzz.Result
	err     error
}

var walkLengths = []struct {
	steps int
	words string
}{{10_000, "10,000 steps"}, {fuzz.DefaultSteps, "100,000 steps"}, {1_000_000, "1 million steps"}, {10_000_000, "10 million steps"}, {100_000_000, "100 million steps"}}

func newFuzzer(p *Panel) *fuzzer {
	f := &fuzzer{
		p: p, options: fuzz.Options{Seed: 1, Steps: fuzz.DefaultSteps}, seed: kit.NewEntry("1"), steps: newRows(), status: small("", palette.Muted),
		fault: kit.NewParagraph("", kit.Plain, palette.Red), reach: newCoverageView(p, "The walk never reached", "It entered every state and took every transition."),
	}
	f.seed.Put("1")
	f.seed.OnTyped = func(string) { f.update(0) }
	f.length = kit.NewDropdown(f.offerLengths)
	hasFault := func() bool { return f.failure() != nil }
	start := &cmd{Name: "Start fuzzing", Help: "Try inputs at random. The same seed gives the same walk.", Enabled: f.canStart, Checked: f.running, Do: f.toggle}
	another := &cmd{Name: "Fuzz with another seed", Enabled: func() bool { return p.hasSubject() && !f.running() }, Do: func() {
		f.seed.Put(strconv.Itoa(1 + rand.IntN(99_999)))
		f.toggle()
	}}
	save := &cmd{Name: "Make the fault a sequence", Help: "Open these steps as a new test, which fails for as long as the fault is there.",
		Enabled: hasFault, Do: func() { p.create("Fault", f.failure().Sequence) }}
	debug := &cmd{Name: "Open the fault in the debugger", Enabled: hasFault, Do: func() {
		f.showAfter(len(f.failure().Steps))
		p.host.ShowDebugger()
	}}
	f.commands, f.start = []*cmd{start, another, save, debug}, p.toolbar.Button("Start", start)
	f.head = kit.Line(kit.Sized(56, 0, f.start), kit.Sized(140, 0, f.length), small("Seed", palette.Muted), kit.Sized(70, 0, f.seed),
		p.toolbar.Button("Another seed", another), kit.Grow(kit.Pad(kit.Gap, 0, f.status)))
	f.fault.Lines = 2
	f.found = kit.Column(kit.Gap,
		kit.On(kit.Tinted(palette.Red), kit.Pad(kit.Inset, kit.Gap,
			kit.Line(symbol(palette.Red), kit.Grow(f.fault), p.toolbar.Button("Make it a sequence", save), p.toolbar.Button("Debug", debug)))),
		kit.Grow(kit.Pad(kit.Gap, 0, f.steps.List)))
	f.empty = kit.Empty("Try what no test thought of",
		"A random walk tries every input, with values at the edges of your rules. It looks for runaways, broken poses and ticks that split wrongly.")
	f.body = kit.Column(0, kit.Pad(kit.Inset, kit.Gap, f.head), kit.Rule(), kit.Grow(f.reach.view, f.found, f.empty))
	return f
}

func (f *fuzzer) view() *view {
	return &view{name: "Fuzz", help: "Walk the machine at random, and look for faults.", object: f.body, update: f.update, coverage: f.coverage}
}

// last returns the latest walk if it is of the subject, as that is or was.
func (f *fuzzer) last() *walk {
	if subject := f.p.subject(); f.walk != nil && subject != nil && subject.Root.Path == f.walk.subject.Root.Path &&
		(subject.Root.Path != "" || subject.Root.Document == f.walk.subject.Root.Document) {
		return f.walk
	}
	return nil
}

func (f *fuzzer) running() bool { return f.walk != nil && f.walk.cancel != nil }

func (f *fuzzer) failure() *fuzz.Failure {
	if w := f.last(); w != nil && w.result != nil {
		return w.result.Failure
	}
	return nil
}

func (f *fuzzer) coverage() *tester.Coverage {
	if w := f.last(); w != nil && w.result != nil && w.result.Failure == nil {
		return &w.result.Coverage
	}
	return nil
}

func (f *fuzzer) readSeed() (err error) {
	f.options.Seed, err = strconv.ParseUint(f.seed.Text, 10, 64)
	return err
}

func (f *fuzzer) canStart() bool { return f.running() || f.p.hasSubject() && f.readSeed() == nil }

func (f *fuzzer) offerLengths() {
	picker := kit.Picker{Prompt: "How long a walk"}
	for _, length := range walkLengths {
		picker.Options = append(picker.Options, kit.Option{Text: length.words, Current: length.steps == f.options.Steps, Choose: func() {
			f.options.Steps = length.steps
			f.update(0)
		}})
	}
	picker.Drop(f.length)
}

func (f *fuzzer) toggle() {
	if f.running() {
		f.walk.cancel()
		return
	}
	_ = f.readSeed() // the command is off while it cannot be read
	ctx, cancel := context.WithCancel(context.Background())
	w := &walk{subject: f.p.subject(), options: f.options, cancel: cancel}
	w.options.Progress, f.walk = func(steps int) { w.taken.Store(int64(steps)) }, w
	f.p.loop.Background(func() func() {
		var result *fuzz.Result
		program, err := runtime.Compile(w.subject, runtime.Options{})
		if err == nil {
			result, err = fuzz.Run(ctx, program, w.options)
		}
		return func() {
			cancel()
			w.cancel, w.program, w.result, w.err = nil, program, result, err
			f.p.host.TestsRan()
		}
	})
	f.p.turnTo(f.p.views[slices.IndexFunc(f.p.views, func(v *view) bool { return v.object == f.body })])
	f.poll()
}

func (f *fuzzer) poll() {
	if f.status.Set(f.words()); f.running() {
		f.p.loop.After(progressEvery, f.poll)
	}
}

// words says how the last walk is going, or how it went.
func (f *fuzzer) words() (string, palette.Tone) {
	w := f.last()
	switch {
	case f.readSeed() != nil:
		return "The seed must be a whole number.", palette.Red
	case w == nil:
		return "", palette.Muted
	case w.cancel != nil:
		return fmt.Sprintf("Walking… %d%%", w.taken.Load()*100/int64(w.options.Steps)), palette.Amber
	case w.result == nil:
		return "The machine has errors, so it cannot run.", palette.Red
	case !slices.EqualFunc(w.subject.Files, f.p.subject().Files, func(a, b *model.File) bool { return a.Document == b.Document }):
		return "The machine has changed since this walk.", palette.Amber
	case w.result.Failure != nil:
		return fmt.Sprintf("Found at step %d, and shrunk to %s.", w.result.Steps, diagram.Count(len(w.result.Failure.Steps), "step")), palette.Muted
	case errors.Is(w.err, context.Canceled):
		return fmt.Sprintf("Stopped, with no fault in %d steps.", w.result.Steps), palette.Muted
	case w.err != nil:
		return w.err.Error(), palette.Red
	}
	return fmt.Sprintf("No fault in %d steps with the seed %d.", w.result.Steps, w.options.Seed), palette.Green
}

func (f *fuzzer) update(change session.Change) {
	if change == session.Run {
		return
	}
	for _, length := range walkLengths {
		if length.steps == f.options.Steps {
			f.length.Label.SetText(length.words)
		}
	}
	f.start.SetText(map[bool]string{false: "Start", true: "Stop"}[f.running()])
	f.status.Set(f.words())
	failure := f.failure()
	kit.ShowIf(f.empty, !f.reach.show(f.coverage()) && failure == nil)
	if kit.ShowIf(f.found, failure != nil); failure != nil {
		f.listSteps(failure)
	}
	f.body.Refresh()
	f.p.toolbar.Update()
}

func (f *fuzzer) listSteps(failure *fuzz.Failure) {
	f.fault.SetText(failure.Message)
	f.steps.builders = nil
	for i := range failure.Steps {
		f.steps.add(func() fyne.CanvasObject {
			mark := noMark()
			if i == len(failure.Steps)-1 {
				mark = symbol(palette.Red)
			}
			return clickable(func() { f.showAfter(i + 1) }, indent(mark, strconv.Itoa(i+1)),
				kit.NewLabel(tester.Sentence(&failure.Steps[i]), kit.Plain, palette.Text), kit.Grow(small(failure.Steps[i].Comment, palette.Muted)))
		})
	}
}

// showAfter shows the machine in the preview after so many of the failure's steps.
func (f *fuzzer) showAfter(count int) {
	if f.failure() == nil {
		return
	}
	f.p.sequences.player.forget()
	f.p.focus.Runner().Play(func(l *sim.Live) { l.LoadSteps(f.walk.program, f.failure().Steps, count) })
}
