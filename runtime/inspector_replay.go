package runtime

import (
	"time"

	"wbpsm/model"
	"wbpsm/runtime/internal/program"
)

// This file holds what the replay of a game's recording needs, in order to repeat the calls of the C runtime exactly.

// Advance takes one step of a tick, no further than the next deadline. The machines settle only if that is reached, or if mustSettle is
// set. Unlike a tick, it can therefore be cut anywhere without asking a condition once more, or applying the focus early.
func (i Inspector) Advance(length time.Duration, mustSettle bool) {
	inst := i.inst
	until, _ := Machine(i).NextDeadline()
	inst.beginCall()
	defer inst.endCall()
	if length = min(length, until); inst.inScreen {
		inst.screen().advance(length)
	} else {
		inst.advanceAlone(length)
	}
	if mustSettle || length == until {
		inst.settle()
	}
}

// AnswerConditions lets a function replace the result of every condition function, in any widget of the screen.
func (i Inspector) AnswerConditions(answer func(instance model.PartName, name model.FunctionName, usual bool) bool) {
	i.inst.ensureHooks().answer = answer
}

// AsCallback calls a function as [Machine.Check] would call a condition, so that the requests that it makes are postponed.
func (i Inspector) AsCallback(do func()) { i.inst.whileBusy(do) }

// SetInitialState is [Options.InitialState] for one machine, from its next start on. An unknown state is ignored.
func (i Inspector) SetInitialState(name model.StateName) {
	i.inst.outermost().ensureExtra().initialState = name
}

func (t *track) initialState() *program.State {
	if extra := t.instance.extra; extra != nil && extra.initialState != "" && t.index == 0 {
		if state := t.top.def.FindState(extra.initialState); state != nil && !state.IsConduit {
			return state
		}
	}
	return t.compiled().Initial
}

// Restore is [Machine.RestoreState] for the addressed machine, which may be a child.
func (i Inspector) Restore(name model.StateName) bool {
	return Machine(i).restore(name, func(*track) {})
}

// InspectorValue returns a constant as a value of a type, and reports whether it fits that. Like [Inspector], it is not part of the
// offered API.
func InspectorValue(constant model.Value, kind model.KeyType) (Value, bool) {
	return ValueOf(constant).convert(kind)
}
