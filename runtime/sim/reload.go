package sim

import (
	"fmt"
	"slices"

	"wbpsm/model"
	"wbpsm/runtime"
)

// Load starts a program or, if one is running, goes on in the new one from where that was. In a run that is rewound,
// the recorded inputs are played again in the new program, and the old run stays as a ghost.
func (l *Live) Load(program *runtime.Program) {
	if !l.Records() {
		l.start(program)
		return
	}
	l.CatchUp()
	l.followEdit(program)
	if l.rewound {
		l.replayIn(program)
	} else {
		l.reload(program)
	}
	l.followReload(program)
}

func (l *Live) replayIn(program *runtime.Program) {
	gone := goneState(l.chosen.view.Machine, program)
	for _, instance := range l.instances {
		if instance.ghost == nil {
			instance.ghost = &ghost{recording: instance.recording}
		}
	}
	if gone != "" {
		l.notice = fmt.Sprintf("%s is gone, so the inputs were played again from the start.", gone)
	}
	l.playAgain(program, l.instances)
}

func (l *Live) reload(program *runtime.Program) {
	gone := goneState(l.chosen.head.Machine, program)
	for _, instance := range l.instances {
		// The event of a runaway in the edited program is for the user to see, but no breakpoint is hit by an edit.
		if instance == l.chosen {
			instance.head.onEvent = l.show
		}
		kept := instance.reload(program)
		if instance.head.onEvent = nil; instance != l.chosen {
			continue
		}
		switch {
		case !kept && !program.IsGroup() && len(l.instances) == 1:
			l.start(program)
			fallthrough
		case gone != "":
			l.notice = fmt.Sprintf("%s is gone, so the machine started again.", gone)
		}
	}
	l.primeConditions()
}

// goneState returns a current state that an edited program does not have under any name, or none.
func goneState(whole runtime.Machine, program *runtime.Program) model.StateName {
	for _, m := range Running(whole) {
		old, def := m.Definition().State(m.State()), successor(FileOf(m), m.Program(), program)
		stays := func(s *model.State) bool {
			return s.Kind != model.KindConduit && (model.Same(s.StateName, old.StateName) || s.ID == old.ID && s.ID != 0)
		}
		if def == nil || !slices.ContainsFunc(def.States, stays) {
			return old.StateName
		}
	}
	return ""
}

// renew plays again the recordings that another program had a part in, so that the past is that of the file as it is.
func (l *Live) renew(program *runtime.Program) {
	outdated := slices.DeleteFunc(slices.Clone(l.instances), func(i *Instance) bool { return !i.edited && i.program() == program })
	if len(outdated) == 0 {
		return
	}
	before := l.chosen.recording
	l.playAgain(program, outdated)
	if after := l.chosen.recording; l.notice == "" && !slices.EqualFunc(before.log, after.log, Entry.sameEvent) {
		l.notice = "The recorded inputs were played again, and the edited machine goes another way."
	}
}

func (e Entry) sameEvent(other Entry) bool {
	return e.Time == other.Time && e.Kind == other.Kind && e.Item == other.Item
}

// playAgain makes the recordings of some instances anew from their inputs, and keeps the playhead.
func (l *Live) playAgain(program *runtime.Program, instances []*Instance) {
	playhead := instant(l.now)
	if l.rewound && l.chosen.view != nil {
		playhead.given = l.chosen.view.given
	}
	for _, instance := range instances {
		next, err := instance.again(program, l.end-instance.Lag)
		if instance.adopt(next); err == nil {
			continue
		}
		l.report(err)
		if end := instance.Lag + next.head.time(); end < l.end {
			// The inputs after this point stay, and are given as time goes on.
			l.end = end
			l.playAgain(program, slices.DeleteFunc(slices.Clone(l.instances), func(other *Instance) bool { return other == instance }))
			break
		}
	}
	l.place(playhead)
}
