package sim

import (
	"fmt"
	"slices"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

// Load starts a program or, if one is running, continues from the same state in the new one. In a rewound run, the
// recorded inputs are replayed in the new program, and the old run is kept as a ghost.
// A game that is followed keeps its own version until it reloads.
func (l *Live) Load(program *runtime.Program) {
	if l.game != nil {
		l.game.edited, l.restartsAtLoad = program, false
	}
	if !l.IsRecording() || l.restartsAtLoad {
		l.restartsAtLoad = false
		l.restart(program)
		return
	}
	l.CatchUp()
	if l.game == nil {
		l.updateBreakpointsAndWatches(l.selected.program(), program)
	}
	if l.rewound {
		l.reloadRewound(program)
	} else {
		l.reload(program)
	}
	l.reloadPin(program)
}

func (l *Live) reloadRewound(program *runtime.Program) {
	removed := deletedState(l.selected.view.Machine, program)
	for _, instance := range l.instances {
		if instance.ghost == nil {
			instance.ghost = &ghost{recording: instance.recording}
		}
	}
	if removed != "" {
		l.notice = fmt.Sprintf("%s is gone, so the inputs were played again from the start.", removed)
	}
	l.replayInstances(program, l.instances)
}

func (l *Live) reload(program *runtime.Program) {
	removed := deletedState(l.selected.head.Machine, program)
	for _, instance := range l.ownInstances() {
		// The user must be told if the edit causes a runaway, but an edit never hits a breakpoint.
		if instance == l.selected {
			instance.head.onEvent = l.showEvent
		}
		kept := instance.reload(program)
		instance.head.onEvent = nil
		if instance != l.selected {
			continue
		}
		switch {
		case !kept && !program.IsGroup() && len(l.instances) == 1:
			l.restart(program)
			fallthrough
		case removed != "":
			l.notice = fmt.Sprintf("%s is gone, so the machine started again.", removed)
		}
	}
	l.resetConditions()
}

// deletedState returns an active state that an edited program no longer has under any name, or "".
func deletedState(root runtime.Machine, program *runtime.Program) model.StateName {
	for _, m := range TreeWithNested(root) {
		old, def := m.Definition().State(m.State()), successor(FileOf(m.Machine), root.Program(), program)
		stays := func(s *model.State) bool {
			return s.Kind != model.KindConduit && (model.Same(s.StateName, old.StateName) || s.ID == old.ID && s.ID != 0)
		}
		// A nested widget that was removed takes its definition out of the program, and nothing has to start again.
		if def == nil && m.InstanceName() == "" || def != nil && !slices.ContainsFunc(def.States, stays) {
			return old.StateName
		}
	}
	return ""
}

// replayOutdated replays the recordings that were made with older programs, so that the past matches the current files.
func (l *Live) replayOutdated(program *runtime.Program) {
	outdated := slices.DeleteFunc(slices.Clone(l.ownInstances()), func(i *Instance) bool { return !i.edited && i.program() == program })
	if len(outdated) == 0 {
		return
	}
	before := l.selected.recording
	l.replayInstances(program, outdated)
	if l.notice == "" && !slices.EqualFunc(before.log, l.selected.log, Entry.sameEvent) {
		l.notice = "The recorded inputs were played again, and the edited machine behaves differently."
	}
}

func (e Entry) sameEvent(other Entry) bool {
	return e.Time == other.Time && e.Kind == other.Kind && e.Item == other.Item && e.Nested == other.Nested
}

// replayInstances rebuilds the recordings of some instances from their inputs. The playhead stays where it is.
func (l *Live) replayInstances(program *runtime.Program, instances []*Instance) {
	playhead := atTime(l.now)
	if l.rewound && l.selected.view != nil {
		playhead.inputCount = l.selected.view.inputCount
	}
	for _, instance := range instances {
		next, err := instance.replay(program, l.end-instance.Lag)
		instance.setRecording(next)
		if err == nil {
			continue
		}
		l.pauseOnError(err)
		if end := instance.Lag + next.head.time(); end < l.end {
			// The inputs after this point are kept, and are applied as time goes on.
			l.end = end
			others := slices.DeleteFunc(slices.Clone(l.instances), func(other *Instance) bool { return other == instance })
			l.replayInstances(program, others)
			break
		}
	}
	l.movePlayhead(playhead)
}

// ghost is the recording from before an edit that was made while rewound. The preview draws it beside the new motion.
type ghost struct {
	*recording
	view *cursor
}

// HasGhost reports whether the run from before an edit is kept for comparison.
func (l *Live) HasGhost() bool {
	return slices.ContainsFunc(l.instances, func(i *Instance) bool { return i.ghost != nil })
}

// DismissGhost forgets the run from before the edits.
func (l *Live) DismissGhost() {
	for _, instance := range l.instances {
		instance.ghost = nil
	}
}

// Ghost returns the pose at the playhead from before the edits. It returns nil if there is no ghost, or if its pose is the same.
func (l *Live) Ghost() []model.Look {
	if !l.IsRecording() || l.unrecorded != nil || l.selected.ghost == nil {
		return nil
	}
	g, c := l.selected.ghost, l.shown()
	g.view = g.seek(g.view, position{c.time(), c.inputCount})
	before, after := tester.Looks(g.view.Machine), tester.Looks(c.Machine)
	if len(before) != len(after) || slices.Equal(before, after) {
		return nil
	}
	return before
}

// GhostLanes returns the instance's lanes from before the edits, or nil if it passed through the same states at the same times.
func (i *Instance) GhostLanes() []Lane {
	sameSpan := func(a, b Span) bool {
		return a.Start == b.Start && (a.State == nil) == (b.State == nil) && (a.State == nil || a.State.ID == b.State.ID)
	}
	sameLane := func(a, b Lane) bool { return slices.EqualFunc(a.Spans, b.Spans, sameSpan) }
	if i.ghost == nil || slices.EqualFunc(i.lanes, i.ghost.lanes, sameLane) {
		return nil
	}
	return i.ghost.lanes
}
