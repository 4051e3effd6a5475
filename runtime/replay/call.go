// Package replay reads the recordings that the C runtime writes in a game, and repeats their calls exactly on the Go engine.
//
// It is internal to the application, and not part of the public API.
package replay

import (
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
)

const (
	// Ending is the ending of a recording's file name.
	Ending = ".wbprec"
	// Version is the version of the format, which wbpsm_record.c writes.
	Version = 1
)

// Kind is what a line of a recording does.
type Kind string

// The kinds that are not inputs.
const (
	Create  Kind = "Create"  // the screen was made from a pack
	Reload  Kind = "Reload"  // it switched to another version of the pack
	Reset   Kind = "Reset"   // a timeline went back, so the machines and the time begin again
	Destroy Kind = "Destroy" // the screen was closed
	Settle  Kind = "Settle"  // a tick began, by doing what the inputs before it had made due
	Advance Kind = "Advance" // a tick reached a deadline, or its end

	condition Kind = "Condition"
	guard     Kind = "Guard"
	entered   Kind = "Entered"
)

// The inputs that other packages tell apart. All inputs are in the table in inputs.go.
const (
	Set             Kind = "Set"
	SetInitialState Kind = "SetInitialState"
	Start           Kind = "Start"
)

// Call is one call that the game made, with what happened during it. It is not changed once it has been given to a [Player].
type Call struct {
	Input
	// Time is the screen's time at the call or, for an Advance, the time that it reaches.
	Time time.Duration
	// Line is the number of the call's line in the recording.
	Line int
	// Pack is the ID of the pack of a Create or a Reload. Whoever reads the recording finds the Program for it.
	Pack    uint64
	Program *runtime.Program

	FromCallbacks []Input
	Answers       []Answer
	Entered       []Entry

	// inCheck is set for an input that a callback made during wbpsm_check.
	inCheck bool
}

// Input is something that the game gave to some of a screen's machines.
type Input struct {
	Do Kind
	// Instance is "" for the outermost widget, and Track for every track. Child holds the states that lead down to a child machine.
	Instance model.PartName
	Track    model.TrackName
	Child    []model.StateName

	Name  string
	field model.FieldName
	value runtime.Value
	// phase is a [model.TriggerEvent] or a [model.PointerEvent].
	phase    uint8
	parts    []model.PartName
	snapshot *runtime.Snapshot
	// callback is the number, within its call, of the event or the question in whose callback the input was made.
	callback int
}

// Question is what a machine asks the game: the result of a condition function in a widget or, without a Function, whether the guard
// allows a change of state.
type Question struct {
	Instance model.PartName
	Function model.FunctionName
	From, To model.StateName
}

func (q Question) folded() Question {
	return Question{model.Fold(q.Instance), model.Fold(q.Function), model.Fold(q.From), model.Fold(q.To)}
}

// Answer is what the game answered.
type Answer struct {
	Question
	Result bool
}

// Entry says that a machine entered a state.
type Entry struct {
	Instance model.PartName
	Track    model.TrackName
	Depth    int
	State    model.StateName
}

// EntryOf returns the entry that a [runtime.StateEntering] event reports.
func EntryOf(event *runtime.Event) Entry {
	return Entry{event.Instance, event.Track, event.Depth, event.State}
}

// Same reports whether two entries are into the same state of the same machine.
func (e Entry) Same(other Entry) bool {
	return e.sameMachine(other) && model.Same(e.State, other.State)
}

func (e Entry) sameMachine(other Entry) bool { return e.sameTrack(other) && e.Depth == other.Depth }

func (e Entry) sameTrack(other Entry) bool {
	return model.Same(e.Instance, other.Instance) && model.Same(e.Track, other.Track)
}

// machine returns the entry's machine in a screen. It is not running if the screen has none such.
func (e Entry) machine(root runtime.Machine) runtime.Machine {
	m := Input{Instance: e.Instance, Track: e.Track}.addressed(root)
	for i := 0; i < e.Depth && m.Running(); i++ {
		m = m.Child(m.State())
	}
	return m
}
