// Package bench compares the engine with a peer. It is a module of its own, so that wbpsm does not depend on the peer.
package bench

import (
	"context"
	"testing"
	"time"

	"github.com/qmuntal/stateless"

	"wbpsm/model"
	"wbpsm/runtime"
)

// Both machines are a ring of these states, with one guard on each edge that reads one bool.
var states = [...]model.StateName{"Idle", "Hover", "Pressed", "Focused", "Disabled"}

const laps = 2000

func ourLaps(b *testing.B) func() {
	def := &model.Definition{InitialState: states[len(states)-1]}
	for i, name := range states {
		def.States = append(def.States, model.NewState(name))
		def.Transitions = append(def.Transitions, &model.Transition{
			FromState: name, ToState: states[(i+1)%len(states)],
			Rules: []model.Rule{{Source: model.SourceBlackboardBool, Key: "Enabled", Comparison: model.IsTrue}},
		})
	}
	program, err := runtime.Compile(model.BundleOf(def), runtime.Options{})
	if err != nil {
		b.Fatal(err)
	}
	m := runtime.Start(program)
	m.Set("Enabled", runtime.Bool(true))
	return func() {
		for range laps {
			for _, name := range states {
				if m.GoToState(name).Reason != runtime.Taken {
					b.Fatal("the request was refused")
				}
			}
		}
	}
}

func statelessLaps(b *testing.B) func() {
	enabled := true
	m := stateless.NewStateMachineWithMode(states[len(states)-1], stateless.FiringImmediate)
	// Boxed once, so that the peer does not pay for it at each call.
	var triggers [len(states)]stateless.Trigger
	for i, name := range states {
		triggers[i] = name
		from := states[(i+len(states)-1)%len(states)]
		m.Configure(from).Permit(triggers[i], name, func(context.Context, ...any) bool { return enabled })
	}
	return func() {
		for range laps {
			for _, trigger := range triggers {
				if err := m.Fire(trigger); err != nil {
					b.Fatal(err)
				}
			}
		}
	}
}

// BenchmarkGuardedTransition times the two in alternating batches, so that a busy computer slows both alike.
func BenchmarkGuardedTransition(b *testing.B) {
	runs := [2]func(){ourLaps(b), statelessLaps(b)}
	var spent [2]time.Duration
	for b.Loop() {
		for i, run := range runs {
			began := time.Now()
			run()
			spent[i] += time.Since(began)
		}
	}
	transitions := float64(b.N * laps * len(states))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(spent[0])/transitions, "ns/wbpsm")
	b.ReportMetric(float64(spent[1])/transitions, "ns/stateless")
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "times-faster")
}
