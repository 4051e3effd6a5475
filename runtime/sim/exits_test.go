package sim

import (
	"fmt"
	"testing"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/xslices"
)

// cannon has two conduits in a chain.
const cannon = `{
	"InitialState": "Ready",
	"Blackboard": [{"Key": "Shot", "Type": "Int", "Default": 3}],
	"States": [{"StateName": "Ready"}, {"StateName": "Loaded?", "Kind": "Conduit"}, {"StateName": "Any?", "Kind": "Conduit"},
		{"StateName": "Firing"}, {"StateName": "Weak", "AutoTransitionDelay": 1, "AutoTransitionState": "Any?"}, {"StateName": "Empty"}],
	"Transitions": [
		{"FromState": "Ready", "ToState": "Loaded?"},
		{"FromState": "Loaded?", "ToState": "Any?", "Priority": 1},
		{"FromState": "Loaded?", "ToState": "Firing",
			"Rules": [{"Source": "BlackboardInt", "Key": "Shot", "Comparison": "Greater", "Value": 5}]},
		{"FromState": "Any?", "ToState": "Weak",
			"Rules": [{"Source": "BlackboardInt", "Key": "Shot", "Comparison": "Greater", "Value": 0}]},
		{"FromState": "Any?", "ToState": "Empty", "Priority": 1}
	]
}`

func TestABreakpointHitsOnceOnTheWayThroughAConduit(t *testing.T) {
	for _, c := range []struct {
		kind  editor.Kind
		index int
		want  string
	}{
		{editor.State, 1, "Passing through Loaded?"}, {editor.State, 2, "Passing through Any?"},
		{editor.Transition, 1, "Loaded? → Any?"}, {editor.Transition, 3, "Any? → Weak."},
	} {
		for _, force := range []bool{false, true} {
			r := newTestRun(t, cannon)
			r.AddBreakpoint(Breakpoint{Item: editor.Items(r.editor.Definition(), c.kind)[c.index]})
			r.Apply(model.Step{TargetState: "Loaded?", Force: force})
			equal(t, "the notice", r.Notice(), "Paused at a breakpoint: "+c.want)
			equal(t, "the hits", r.Breakpoints()[0].Hits, 1)
		}
	}
}

func TestAConduitThatIsNotPassedDoesNotPause(t *testing.T) {
	r := newTestRun(t, cannon)
	r.AddBreakpoint(Breakpoint{Item: editor.Items(r.editor.Definition(), editor.State)[2]})
	r.Apply(Probe{Name: "Shot"}.Write(model.Number(9)))
	r.Apply(model.Step{TargetState: "Loaded?"})
	r.wantAt("Firing", 0)
	equal(t, "that it is halted", r.Halted(), false)
}

func TestATransitionOutOfAConduitKeepsABreakpointInItsFile(t *testing.T) {
	r := newTestRun(t, cannon)
	r.edit(edit.Set("Transitions[3].bEnableBreakpoint", true))
	r.Apply(model.Step{TargetState: "Loaded?"})
	equal(t, "the notice", r.Notice(), "Paused at a breakpoint: Any? → Weak.")
}

func TestWhyNotSeesBehindConduits(t *testing.T) {
	r := newTestRun(t, cannon)
	routes := func() []Exit { return Routes(Tree(r.machine())[0]) }
	statuses := func() (text string) {
		for _, exit := range append(routes(), Unreached(Tree(r.machine())[0], routes())...) {
			status, reason := exit.Status()
			text += fmt.Sprintf("%s: %s (%s)\n", exit.Title(), status, reason)
		}
		return text
	}
	equal(t, "the exits of Ready", statuses(), `Firing, through Loaded?: needs: Shot is greater than 5; it is 3 (RulesFailed)
Weak, through Loaded? → Any?: Shot is greater than 0 ()
Empty, through Loaded? → Any?: Any? chooses Weak first (NoTransition)
`)
	r.TakeExit(routes()[1])
	equal(t, "the exits of Weak", statuses(), `Weak, through Any?: by the timer, after 1.00 s · it is in Weak already (AlreadyInState)
Empty, through Any?: by the timer, after 1.00 s · Any? chooses Weak first (NoTransition)
Ready: no transition leads there (NoTransition)
Firing: no transition leads there (NoTransition)
`)
	r.Force(routes()[1])
	r.wantAt("Empty", 0)
}

func TestTheStatesThatCanBeRequestedComeFirstInEveryState(t *testing.T) {
	r := newTestRun(t, `{"InitialState": "Idle",
		"States": [{"StateName": "Idle"}, {"StateName": "Unused"}, {"StateName": "Intro"}, {"StateName": "Outro"}],
		"Transitions": [{"FromState": "Outro", "ToState": "Idle", "Trigger": "OnAnimationFinished"},
			{"FromState": "Intro", "ToState": "Outro"}, {"FromState": "Idle", "ToState": "Intro"}]}`)
	for _, state := range []model.StateName{"Idle", "Intro"} {
		r.Apply(model.Step{TargetState: state})
		equal(t, "the state", r.machine().State(), state)
		names := xslices.Map(Destinations(r.machine()), func(d Destination) model.StateName { return d.To })
		equal(t, "the order", fmt.Sprint(names), "[Intro Outro Idle Unused]")
	}
}
