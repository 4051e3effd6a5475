package runtime_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"wbpsm/model"
	"wbpsm/model/validate"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/generator"
)

func instantDefinition(g *generator.Generator) *model.Definition {
	def := &model.Definition{InitialState: "A"}
	for _, name := range generator.States {
		s := model.NewState(name)
		s.ReEnterPolicy = model.ReEnterPolicy(g.IntN(2))
		if name != "A" && g.OneIn(5) {
			s.Kind = model.KindConduit
		}
		def.States = append(def.States, s)
	}
	def.Transitions = generator.UpTo(g, 9, func() *model.Transition {
		t := g.Transition()
		return &model.Transition{
			FromState: t.FromState, ToState: t.ToState, Trigger: t.Trigger, Delay: t.Delay, Priority: t.Priority,
			RuleMatchMode: t.RuleMatchMode,
			Rules:         slices.DeleteFunc(t.Rules, func(r model.Rule) bool { return r.Key != "Level" && r.Key != "Flag" }),
		}
	})
	return def
}

func runsAway(program *runtime.Program) (ran bool) {
	m := runtime.New(program)
	m.On(runtime.Runaway, func(runtime.Event) { ran = true })
	m.Start()
	for _, level := range []float64{-1, 0, 0.1, 0.25, 0.27, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3} {
		for _, flag := range []bool{false, true} {
			m.Set("Level", runtime.Float(level))
			m.Set("Flag", runtime.Bool(flag))
			for _, state := range generator.States {
				m.RestoreState(state)
			}
		}
	}
	return ran
}

// Validation cannot run the engine, so this test checks that the two agree.
func TestTheCycleWarningAppearsExactlyForRunaways(t *testing.T) {
	t.Parallel()
	warnings := 0
	for seed := range 15 * *caseCount {
		def := instantDefinition(generator.New(rand.New(rand.NewPCG(*firstSeed+seed, 0)), generator.Options{}))
		program, err := runtime.Compile(model.BundleOf(def), runtime.Options{})
		check(t, err)
		warned := slices.ContainsFunc(validate.Bundle(program.Bundle()),
			func(d validate.Diagnostic) bool { return d.Check == "instant-cycle" })
		if warned != runsAway(program) {
			t.Fatalf("the warning is %v, and the run says otherwise, for\n%s", warned, persisttest.Text(t, def))
		}
		if warned {
			warnings++
		}
	}
	equal(t, "enough machines have such a cycle", warnings >= int(*caseCount/2), true)
}
