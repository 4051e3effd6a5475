package runtime_test

import (
	"errors"
	"flag"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/generator"
	"wbpsm/runtime/tester"
)

const usualCases = 60

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first generated machine")
	caseCount = flag.Uint64("cases", usualCases, "how many generated machines each property is tried on")
)

// generated is a machine and the inputs for one run.
type generated struct {
	*generator.Generator
	program *runtime.Program
	inputs  []generator.Input
}

func generate(t *testing.T, random *rand.Rand, extreme, screen bool) generated {
	t.Helper()
	for {
		g := generator.New(random, generator.Options{Extreme: extreme, Overflowing: extreme, Linked: extreme, Screen: screen})
		program, err := runtime.Compile(g.Machine(), runtime.Options{AsUnreal: g.OneIn(10)})
		check(t, err)
		c := generated{Generator: g, program: program}
		for range 40 {
			c.inputs = append(c.inputs, g.Input())
		}
		if extreme || c.isShort(t) {
			return c
		}
	}
}

// isShort keeps the tests quick: some machines change every nanosecond, or run away at every input.
func (c generated) isShort(t *testing.T) bool {
	const maxChanges = 400
	m, changes := runtime.New(c.program), 0
	m.SetGuard(func(_, _ model.StateName) bool {
		changes++
		return changes <= maxChanges
	})
	// Instances can also answer each other's events without end, and change no state.
	m.On(runtime.EventSent, func(runtime.Event) {
		if changes++; changes > maxChanges {
			m.Stop()
		}
	})
	m.Start()
	for _, in := range c.inputs {
		if changes <= maxChanges {
			give(t, in, m)
		}
	}
	return changes <= maxChanges
}

func forEachMachine(t *testing.T, extreme bool, property func(*testing.T, generated)) {
	t.Parallel()
	for seed := *firstSeed; seed < *firstSeed+*caseCount; seed++ {
		try := func(name string, screen bool) bool {
			random := rand.New(rand.NewPCG(seed, 0))
			return t.Run(fmt.Sprint(name, seed), func(t *testing.T) { property(t, generate(t, random, extreme, screen)) })
		}
		// A screen is six machines or more, so fewer are tried.
		if !try("seed ", false) || seed%3 == 0 && !try("screen ", true) {
			return
		}
	}
}

// run is a machine, with a log of its events and of what it showed after each input.
type run struct {
	runtime.Machine
	log []string
}

func (r *run) onEvent(e runtime.Event) {
	r.log = append(r.log, fmt.Sprintln(int64(e.Time), e.Kind, trackOf(e), e.Depth, e.State, e.From, e.To, e.Cause, e.Name, e.Value,
		e.Refusal.Reason))
}

// trackOf tells the track of an event from those of the other widgets.
func trackOf(e runtime.Event) model.TrackName { return model.TrackName(e.Instance) + e.Track }

func listenTo(m runtime.Machine) *run {
	r := &run{Machine: m}
	m.Listen(r.onEvent)
	m.Start()
	return r
}

func (r *run) give(t *testing.T, inputs ...generator.Input) {
	t.Helper()
	for _, in := range inputs {
		give(t, in, r.Machine)
		r.log = append(r.log, describe(r.Machine))
	}
}

func give(t *testing.T, in generator.Input, m runtime.Machine) {
	t.Helper()
	if in.Call != nil {
		in.Call(m)
	} else {
		tick(t, m, in.Tick)
	}
}

// everyTrack returns the tracks of a machine, followed by its instances.
func everyTrack(m runtime.Machine) []runtime.Machine { return slices.Concat(m.Tracks(), m.Instances()) }

// describe returns everything that a host can read from a machine.
func describe(m runtime.Machine) string {
	var pose runtime.Pose
	m.Pose(&pose)
	text := fmt.Sprintln(m.Time(), pose.Looks, m.ViewModels(), m.InputContexts(), m.Animating(), m.FocusedPart())
	for _, level := range everyTrack(m) {
		text += fmt.Sprintln(level.Blackboard(), level.Tags())
		for ; level.Running(); level = level.Child(level.State()) {
			progress, playing := level.Progress()
			text += fmt.Sprintln(level.State(), level.Previous(), level.TimeInState(), progress, playing, level.History(), level.Stats())
		}
	}
	return text
}

func sameLog(t *testing.T, what string, got, want []string) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("%s: after\n%s\ngot\n%s\nwant\n%s", what, strings.Join(want[max(i-6, 0):i], ""), got[i], want[i])
		}
	}
	equal(t, what+": entries", len(got), len(want))
}

func TestSplittingATickChangesNothing(t *testing.T) {
	forEachMachine(t, false, func(t *testing.T, c generated) {
		whole, split := listenTo(runtime.New(c.program)), listenTo(runtime.New(c.program))
		for _, in := range c.inputs {
			whole.give(t, in)
			for in.Tick > 0 && !c.OneIn(12) {
				deadline, _ := split.NextDeadline()
				part := min(in.Tick, generator.OneOf(c.Generator, 0, 1, 10*time.Millisecond, time.Duration(c.Int64N(int64(in.Tick))),
					deadline-1, deadline))
				tick(t, split.Machine, part)
				in.Tick -= part
			}
			split.give(t, in)
		}
		sameLog(t, "the split run", split.log, whole.log)
	})
}

func TestACheckpointContinuesLikeTheOriginal(t *testing.T) {
	forEachMachine(t, false, func(t *testing.T, c generated) {
		original, at := listenTo(runtime.New(c.program)), c.IntN(len(c.inputs))
		original.give(t, c.inputs[:at]...)
		checkpoint := original.Clone()
		original.log = nil
		original.give(t, c.inputs[at:]...)
		want := original.log
		for what, r := range map[string]*run{"the same machine": original, "a new machine": listenTo(runtime.New(c.program))} {
			r.log = nil
			r.Restore(checkpoint)
			r.give(t, c.inputs[at:]...)
			sameLog(t, what, r.log, want)
		}
	})
}

// entries follows a trace, and knows which states are current on each track, outermost first.
type entries map[model.TrackName][]runtime.Event

func (active entries) onEvent(t *testing.T, e runtime.Event) {
	stack := active[trackOf(e)]
	if e.Kind == runtime.StateEntering {
		equal(t, "states that are current above "+string(e.State), len(stack), e.Depth)
		active[trackOf(e)] = append(stack, e)
		return
	}
	if e.Transition != nil && e.Kind == runtime.TransitionBegin && len(e.Through) == 0 && !model.IsNone(e.Transition.FromState) {
		equal(t, "the state that a transition leaves", e.Transition.FromState, e.State)
	}
	switch e.Kind {
	case runtime.FunctionCalled, runtime.NotifyFired, runtime.EffectUnanswered:
		equal(t, "the state that fired "+e.Name, model.StateName(e.Name[strings.LastIndex(e.Name, ".")+1:]), e.State)
	case runtime.TransitionBegin, runtime.TransitionEnd, runtime.StateExited, runtime.StateFinished, runtime.EventHandled,
		runtime.EventDeferred:
	default:
		return
	}
	if e.Depth >= len(stack) || stack[e.Depth].State != e.State || stack[e.Depth].Definition != e.Definition {
		t.Fatalf("%s came for %s at depth %d, which is not current", e.Kind, e.State, e.Depth)
	}
	if e.Kind == runtime.StateExited {
		equal(t, "the depth of the innermost state", e.Depth, len(stack)-1)
		active[trackOf(e)] = stack[:e.Depth]
	}
	// A timer or a playback left over from an earlier entry would fire too early for this one.
	if age := e.Time - stack[e.Depth].Time; age < minAge(e) {
		t.Fatalf("%s came %v after %s was entered; it needs %v", e.Kind, age, e.State, minAge(e))
	}
}

func minAge(e runtime.Event) time.Duration {
	s := e.Definition.State(e.State)
	switch {
	case e.Kind == runtime.StateFinished && s.AnimationName == "" && s.PlaysWithoutClip() && s.PlayMode.Finishes():
		return time.Duration(float64(s.CurveAtlasDuration.Duration())/s.PlaybackRate) - 1
	case e.Kind != runtime.TransitionBegin || e.Cause != runtime.CauseTimeout:
		return 0
	case e.Transition == nil || len(e.Through) > 0 && e.Transition == e.Through[0]:
		return s.AutoTransitionDelay.Duration()
	}
	return e.Transition.Delay.Duration()
}

func TestNothingFiresForAStateThatHasBeenLeft(t *testing.T) {
	forEachMachine(t, false, func(t *testing.T, c generated) {
		m, active := runtime.New(c.program), entries{}
		m.Listen(func(e runtime.Event) { active.onEvent(t, e) })
		m.Start()
		for _, in := range c.inputs {
			give(t, in, m)
		}
	})
}

func TestTheSameInputsGiveTheSameTrace(t *testing.T) {
	forEachMachine(t, false, func(t *testing.T, c generated) {
		first, again, withoutListener := listenTo(runtime.New(c.program)), listenTo(runtime.New(c.program)),
			&run{Machine: runtime.Start(c.program)}
		var sharing sync.WaitGroup
		for _, r := range []*run{first, again, withoutListener} {
			sharing.Go(func() { r.give(t, c.inputs...) })
		}
		sharing.Wait()
		sameLog(t, "a second run", again.log, first.log)
		isEvent := func(line string) bool { return strings.Count(line, "\n") == 1 }
		sameLog(t, "a run that nobody listens to", withoutListener.log, slices.DeleteFunc(first.log, isEvent))
	})
}

func TestTheTesterGivesTheSameTraceAsDirectCalls(t *testing.T) {
	forEachMachine(t, false, func(t *testing.T, c generated) {
		called, stepped := listenTo(runtime.New(c.program)), &run{}
		session, _ := tester.Start(c.program, stepped.onEvent)
		for _, in := range c.inputs {
			if !in.ForTracks {
				continue
			}
			_, err := session.Step(t.Context(), in.Step)
			check(t, err)
			tick(t, called.Machine, in.Tick)
			tracks := called.Tracks()
			if c.Screen && (in.Step.Stop || in.Step.Recycle) {
				tracks = []runtime.Machine{called.Machine} // only a whole group stops its instances
			}
			for _, track := range tracks {
				if in.Call != nil {
					in.Call(track)
				}
				tick(t, track, 0)
			}
		}
		sameLog(t, "the tester", stepped.log, called.log)
	})
}

// The digest must be the same on every platform. A change to the generator or to the rules is expected to change it.
func TestTracesAreTheSameOnEveryPlatform(t *testing.T) {
	digest := fnv.New64a()
	for seed := range uint64(50) {
		c := generate(t, rand.New(rand.NewPCG(seed, 0)), false, false)
		r := listenTo(runtime.New(c.program))
		for _, in := range c.inputs {
			give(t, in, r.Machine)
		}
		digest.Write([]byte(strings.Join(r.log, "")))
	}
	equal(t, "digest", fmt.Sprintf("%x", digest.Sum64()), "edcc57f6fcf5cb2b")
}

func TestNothingPanicsOrHangs(t *testing.T) {
	forEachMachine(t, true, func(t *testing.T, c generated) {
		m, other := runtime.New(c.program), generate(t, rand.New(rand.NewPCG(c.Uint64(), 0)), true, c.Screen && c.OneIn(2)).program
		checkpoint, waits := m.Clone(), 0
		randomCall := func() {
			switch in := c.Input(); {
			case in.Call != nil:
				in.Call(m)
			case c.OneIn(3):
				reload, restore := func(p *runtime.Program) { m.Reload(p) }, func(*runtime.Program) { m.Restore(checkpoint) }
				replace := generator.OneOf(c.Generator, m.RecycleInto, reload, restore)
				replace(generator.OneOf(c.Generator, c.program, other))
			default:
				waits++
				m.RequestAndWait(c.Request(), func(runtime.Ending, runtime.Outcome) { waits-- })
			}
			describe(m)
		}
		callsLeft := 40
		maybeCall := func() bool {
			if callsLeft > 0 && c.OneIn(20) {
				callsLeft--
				randomCall()
			}
			return !c.OneIn(10)
		}
		m.Listen(func(runtime.Event) { maybeCall() })
		m.SetGuard(func(_, _ model.StateName) bool { return maybeCall() })
		m.SetCondition("May", func(runtime.Scope) bool { return maybeCall() })
		liveBehaviors := 0
		m.RegisterClass(generator.ClassName, func(runtime.Scope) runtime.Behavior {
			liveBehaviors++
			onCallback := func(time.Duration) { maybeCall() }
			return runtime.Behavior{
				OnEnter: func() { maybeCall() }, OnTick: onCallback, OnExit: func(runtime.Cause,
					model.EventName) {
					liveBehaviors--
					maybeCall()
				},
				InternalEvents: model.Map[model.EventName, func(time.Duration)]{{Key: "Ping", Value: onCallback}},
			}
		})
		m.Start()
		for range 30 {
			randomCall()
			m.AvailableTransitions()
			length, _ := m.NextDeadline()
			if length > model.MaxDuration {
				length = 10 * time.Millisecond
			}
			if err := m.Tick(length); errors.Is(err, runtime.ErrBusy) {
				t.Fatal("an earlier call left the machine busy")
			}
		}
		callsLeft = 0
		m.Stop()
		equal(t, "active after a stop", m.Active(), nil)
		equal(t, "waits that never ended", waits, 0)
		equal(t, "behaviors that never ended", liveBehaviors, 0)
	})
}
