package runtime_test

import (
	"strings"
	"testing"

	"wbpsm/model"
	"wbpsm/runtime"
)

// These cover what the plugin's reference says that its eight automated tests do, under the same names.

func TestBasicTransition(t *testing.T) {
	m := start(t, abc+`Transitions: [{FromState: A, ToState: B}]`, nil)
	equal(t, "the start", states{m.State(), m.Previous()}, states{"A", ""})
	equal(t, "allowed", []bool{m.CanTransitionTo("B"), m.CanTransitionTo("C")}, []bool{true, false})
	outcome := m.GoToState("B")
	equal(t, "outcome", []any{outcome.Taken(), outcome.From, outcome.To}, []any{true, m.Previous(), m.State()})
	equal(t, "after the request", states{m.State(), m.Previous()}, states{"B", "A"})
}

func TestBlackboard(t *testing.T) {
	m := start(t, abc, nil)
	read := func() []any {
		return []any{m.Get("F").Float(), m.Get("B").Bool(), m.Get("N").Text(), m.Get("I").Int(), m.Get("S").Text()}
	}
	missing := []any{0.0, false, "", 0, ""}
	equal(t, "missing keys", read(), missing)
	m.Set("f", runtime.Float(0.5))
	m.Set("b", runtime.Bool(true))
	m.Set("n", runtime.Name("Home"))
	m.Set("i", runtime.Int(-3))
	m.Set("s", runtime.String("Hello"))
	equal(t, "written keys", read(), []any{0.5, true, "Home", -3, "Hello"})
	m.ClearBlackboard()
	equal(t, "cleared keys", read(), missing)
}

func TestSnapshot(t *testing.T) {
	m := start(t, abc, nil)
	m.GoToState("B")
	m.Set("F", runtime.Float(0.5))
	m.Set("B", runtime.Bool(true))
	m.Set("N", runtime.Name("Home"))
	saved := m.Snapshot()
	m.GoToState("C")
	m.Set("F", runtime.Float(9))
	m.Set("Later", runtime.Bool(true))
	equal(t, "restored", m.RestoreSnapshot(saved), true)
	equal(t, "the machine", m.Snapshot(), runtime.Snapshot{State: "B", Blackboard: model.Map[model.KeyName, runtime.Value]{
		{Key: "F", Value: runtime.Float(0.5)}, {Key: "B", Value: runtime.Bool(true)}, {Key: "N", Value: runtime.Name("Home")},
	}})
}

func TestTransitionGuard(t *testing.T) {
	m := start(t, abc+`Transitions: [{FromState: A, ToState: B}]`, nil)
	m.SetGuard(func(from, to model.StateName) bool { return from != "A" || to != "B" })
	equal(t, "guarded", m.GoToState("B").Reason, runtime.GuardRefused)
	m.SetGuard(nil)
	equal(t, "cleared", m.GoToState("B").Reason, runtime.Taken)
}

func TestGoBack(t *testing.T) {
	m := start(t, abc, nil)
	m.GoToState("B")
	m.GoToState("C")
	for _, want := range (states{"B", "A"}) {
		m.GoBack()
		equal(t, "state", m.State(), want)
	}
	equal(t, "with no history", m.GoBack().Reason, runtime.NoHistory)
}

func TestGameplayEventBindings(t *testing.T) {
	m := runtime.New(compile(t, abc+`GasEventBindings: [{EventTag: Damage, TargetState: B}, {EventTag: Heal.Full, TargetState: C}]`, nil))
	equal(t, "before the start", m.GameplayEvent("Damage"), 0)
	m.Start()
	for tag, want := range map[model.Tag]int{"Damage": 1, "Damage.Fire": 1, "Heal": 0, "Damaged": 0} {
		fresh := m.Clone()
		equal(t, string(tag), fresh.GameplayEvent(tag), want)
		equal(t, string(tag)+" moves it", fresh.State() == "B", want == 1)
	}
	// The plugin skips a binding to a state that does not exist. Here such a definition does not compile.
	wantProblem(t, abc+`GasEventBindings: [{EventTag: Damage, TargetState: Z}]`, "[gas-binding]")
}

func TestEmptyDefinitionValidation(t *testing.T) { wantProblem(t, `States: []`, "[no-states]") }

func TestDuplicateStateValidation(t *testing.T) {
	wantProblem(t, `States: [{StateName: A}, {StateName: a}]`, "[duplicate-state]")
}

func wantProblem(t *testing.T, machine, problem string) {
	t.Helper()
	if _, err := runtime.Compile(load(t, machine, nil), runtime.Options{}); err == nil || !strings.Contains(err.Error(), problem) {
		t.Errorf("got %v, want an error with %s", err, problem)
	}
}
