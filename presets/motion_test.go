package presets_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"wbpsm/model"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
)

// onRequest returns the definition with every transition and timer as an event, so that each can be taken at any time.
func onRequest(def *model.Definition) *model.Definition {
	free := &model.Definition{
		Widget: def.Widget, Clips: def.Clips, Blackboard: def.Blackboard, UnanimatedProperties: def.UnanimatedProperties,
	}
	transitions := withoutConduits(def)
	for _, state := range def.States {
		if state.Kind == model.KindConduit {
			continue
		}
		if state.HasTimer() && !slices.ContainsFunc(def.Transitions, func(t *model.Transition) bool {
			return model.Same(t.FromState, state.StateName) && model.Same(t.ToState, state.AutoTransitionState)
		}) {
			transitions = append(transitions, &model.Transition{FromState: state.StateName, ToState: state.AutoTransitionState})
		}
		still := *state
		still.AutoTransitionDelay = 0
		free.States = append(free.States, &still)
	}
	for i, transition := range transitions {
		free.Transitions = append(free.Transitions, &model.Transition{
			ID: model.ID(i + 1), FromState: transition.FromState, ToState: transition.ToState, BlendTime: transition.BlendTime,
			BlendCurve: transition.BlendCurve, KeepEasing: transition.KeepEasing,
			Trigger: model.TriggerOnEvent, EventName: model.EventName(fmt.Sprint("Edge", i)),
		})
	}
	return free
}

// withoutConduits returns the transitions, with each one into a conduit replaced by one to each state that the conduit can choose.
func withoutConduits(def *model.Definition) (transitions []*model.Transition) {
	isConduit := func(name model.StateName) bool {
		return !model.IsNone(name) && def.State(name).Kind == model.KindConduit
	}
	for _, transition := range def.Transitions {
		if isConduit(transition.FromState) {
			continue
		}
		if !isConduit(transition.ToState) {
			transitions = append(transitions, transition)
			continue
		}
		for _, choice := range def.Transitions {
			if choice.FromState == transition.ToState {
				direct := *transition
				direct.ToState = choice.ToState
				transitions = append(transitions, &direct)
			}
		}
	}
	return transitions
}

func startIn(t *testing.T, def *model.Definition, state model.StateName) runtime.Machine {
	t.Helper()
	started := *def
	started.InitialState = state
	program, err := runtime.Compile(model.BundleOf(&started), runtime.Options{})
	persisttest.Must(t, err)
	return runtime.Start(program)
}

func looksAfter(t *testing.T, m runtime.Machine, wait time.Duration) []model.Look {
	t.Helper()
	persisttest.Must(t, m.Tick(wait))
	var pose runtime.Pose
	m.Pose(&pose)
	return pose.Looks
}

// interrupt takes every transition out of the machine's state, after each of several waits, and recurses to a depth. It calls
// visit with the machine just after each transition, and with its pose from just before.
func interrupt(t *testing.T, m runtime.Machine, depth int, path string, visit func(path string, before []model.Look, m runtime.Machine)) {
	t.Helper()
	for _, transition := range m.Definition().Transitions {
		if depth == 0 || transition.ToState == m.State() || !model.IsNone(transition.FromState) && transition.FromState != m.State() {
			continue
		}
		for _, wait := range []time.Duration{0, 20 * time.Millisecond, 130 * time.Millisecond, 400 * time.Millisecond, 5 * time.Second} {
			next, onward := m.Clone(), fmt.Sprintf("%s, after %v %s", path, wait, transition.ToState)
			before := looksAfter(t, next, wait)
			next.Send(transition.EventName)
			if next.State() != transition.ToState {
				t.Fatalf("%s: the machine is in %s", onward, next.State())
			}
			visit(onward, before, next.Clone())
			interrupt(t, next, depth-1, onward, visit)
		}
	}
}

func eachInterruption(t *testing.T, def *model.Definition, visit func(path string, before []model.Look, m runtime.Machine)) {
	t.Helper()
	for _, state := range def.States {
		interrupt(t, startIn(t, def, state.StateName), 2, string(state.StateName), visit)
	}
}

func TestAStateLooksTheSameHoweverItWasReached(t *testing.T) {
	const afterEveryBlend = 1300 * time.Millisecond
	eachPreset(t, func(t *testing.T, _ string, def *model.Definition) {
		def, want := onRequest(def), map[model.StateName][]model.Look{}
		for _, state := range def.States {
			want[state.StateName] = looksAfter(t, startIn(t, def, state.StateName), afterEveryBlend)
		}
		eachInterruption(t, def, func(path string, _ []model.Look, m runtime.Machine) {
			if got := looksAfter(t, m, afterEveryBlend); !slices.Equal(want[m.State()], got) {
				t.Fatalf("%s (-started there +reached):\n%s", path, cmp.Diff(want[m.State()], got))
			}
		})
	})
}

// isWithin reports whether two looks are equal, apart from a margin in each number that blends.
func isWithin(margin float64, a, b model.Look) bool {
	if a == b {
		return true
	}
	for target := range model.Targets() {
		for i := range target.Components() {
			if want := a.Component(target, i); target.Info().Blends() && math.Abs(want-b.Component(target, i)) <= margin {
				b.SetComponent(target, i, want)
			}
		}
	}
	return a == b
}

func TestNothingJumpsWhenAStateIsInterrupted(t *testing.T) {
	eachPreset(t, func(t *testing.T, _ string, def *model.Definition) {
		eachInterruption(t, onRequest(def), func(path string, before []model.Look, m runtime.Machine) {
			after := looksAfter(t, m, time.Nanosecond)
			for i := range after {
				// Visibility cannot blend, so it may switch while the part is wholly transparent.
				if before[i].RenderOpacity == 0 {
					after[i].Visibility = before[i].Visibility
				}
				if !isWithin(1e-3, before[i], after[i]) {
					t.Fatalf("%s, part %d (-before +after):\n%s", path, i, cmp.Diff(before[i], after[i]))
				}
			}
		})
	})
}
