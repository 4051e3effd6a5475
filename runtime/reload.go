package runtime

import (
	"slices"

	"wbpsm/model"
	"wbpsm/runtime/internal/program"
)

// RecycleInto stops every track, and starts another program in the same machine. The time, listeners and callbacks are kept.
// From a callback, it takes effect when the current call is over.
func (m Machine) RecycleInto(p *Program) {
	whole := m.Outermost()
	m.inst.whenIdle(func() {
		whole.Stop()
		defer whole.inst.abandonStates()()
		whole.inst.replaceProgram(p)
		whole.Start()
	})
}

// Reload replaces the running program with an edited one. Each machine stays in its state, even if that was renamed, and keeps
// its clock, history and blackboard. No function is called and no action runs. A blend continues if the same properties are
// animated. If a top machine's state no longer exists, that track starts again and Reload reports false. From a callback, it
// reports true and takes effect when the current call is over.
//
// The program replaces that of the whole screen, whichever instance the handle addresses. Old and new instances are matched by name, and
// an instance that is new is started.
func (m Machine) Reload(p *Program) bool {
	outer := m.inst.outermost()
	if outer.busy {
		outer.whenIdle(func() { outer.reload(p) })
		return true
	}
	return outer.reload(p)
}

func (inst *instance) reload(edited *Program) bool {
	defer inst.abandonStates()()
	old := inst.replaceProgram(edited)
	isRunning := slices.ContainsFunc(old[0].tracks, func(t track) bool { return t.top.running })
	kept := true
	inst.beginCall()
	for i, w := range inst.allWidgets() {
		switch {
		case old[i] != nil:
			kept = w.resumeTracks(old[i]) && kept
		case isRunning:
			w.tracks[0].start()
		}
	}
	inst.settle()
	inst.endCall()
	return kept
}

// resumeTracks reports false if any track had to start again.
func (inst *instance) resumeTracks(old *instance) bool {
	if inst.inScreen && old.inScreen {
		for _, event := range old.place().delayed {
			inst.schedule(event)
		}
	}
	kept := true
	for i := range inst.tracks {
		t := &inst.tracks[i]
		at := slices.IndexFunc(old.Tracks, func(other program.Track) bool { return model.Same(other.Name, t.compiled().Name) })
		if at >= 0 && t.resumeFrom(&old.tracks[at]) {
			continue
		}
		kept = false
		t.reset()
		t.start()
	}
	return kept
}

// replaceProgram switches the outermost widget to another program, whose tracks have not started. For each of the new widgets, it
// returns a copy of that widget as it was, or nil for an instance that is new.
func (inst *instance) replaceProgram(p *Program) []*instance {
	before := inst.whole().Clone()
	inst.copyScreen(newScreen(p))
	inst.keepWidgetData(before.inst)
	old, named := []*instance{before.inst}, before.inst.instancesByName()
	for _, inner := range inst.instances() {
		previous := named[model.Fold(inner.name())]
		old, inner.now = append(old, previous), inst.now
		if previous != nil {
			inner.keepWidgetData(previous)
		}
	}
	inst.focusPart(before.FocusedPart())
	inst.invalidateStructs()
	return old
}

// keepWidgetData copies what the host has given to a widget rather than to its tracks.
func (inst *instance) keepWidgetData(old *instance) {
	inst.now, inst.focused, inst.focusApplied = old.now, old.focused, old.focusApplied
	for i, name := range old.fieldNames() {
		// A field that still has its old default takes the new one, since the edit may have changed it.
		if i >= len(old.FieldDefaults) || !old.field(i).equals(ValueOf(old.FieldDefaults[i])) {
			index := inst.fieldIndex(name)
			inst.ensureFieldValues()[index] = old.field(i)
		}
	}
	if inst.FocusField >= 0 {
		inst.ensureFieldValues()[inst.FocusField] = Bool(inst.focusApplied)
	}
	if old.extra != nil {
		inst.ensureExtra().functionResults, inst.ensureExtra().layers = old.extra.functionResults, old.extra.layers
		inst.extra.initialState = old.extra.initialState
	}
}

func (t *track) resumeFrom(old *track) bool {
	// The tags come first, since a listener to the keys may add or remove one.
	if old.extra != nil {
		t.ensureExtra().addedTags = old.extra.addedTags
	}
	for i, c := range old.cells {
		if c.present && !old.isAtDefault(i) {
			t.write(t.ensureCell(keyNamed(old.keyName(i))), c.Value)
		}
	}
	t.halted = old.halted
	if old.top.running && old.top.State == nil {
		t.start() // it had no states
		return true
	}
	return old.top.State == nil || t.top.resumeFrom(&old.top)
}

func (t *track) isAtDefault(key int) bool {
	if value, exposed := t.startValue(key); exposed {
		return value.equals(t.cells[key].Value)
	}
	for n := &t.top; n != nil; n = n.child {
		for _, declared := range n.def.Defaults {
			if declared.Key == key {
				value, _ := ValueOf(declared.Value).convert(t.cells[key].kind)
				return value.equals(t.cells[key].Value)
			}
		}
	}
	return false
}

// findCounterpart returns the state of a definition that corresponds to a state from before an edit, or nil. It matches by
// name, and then by ID in case the state was renamed.
func findCounterpart(d *program.Definition, old *program.State) *program.State {
	if old == nil {
		return nil
	}
	found := d.FindState(old.StateName)
	at := slices.IndexFunc(d.Definition.States, func(s *model.State) bool { return s.ID == old.ID })
	if found == nil && at >= 0 && old.ID != 0 {
		found = &d.States[at]
	}
	if found == nil || found.IsConduit {
		return nil
	}
	return found
}

func (n *machineNode) resumeFrom(old *machineNode) bool {
	s, t := findCounterpart(n.def, old.State), n.track
	if s == nil {
		return false
	}
	n.prepare()
	n.transitions, n.blocked, n.done = old.transitions, old.blocked, old.done
	for i, stats := range old.stats {
		if stats.entries > 0 {
			if now := findCounterpart(n.def, &old.def.States[i]); now != nil {
				n.stats[now.Index] = stats
			}
		}
	}
	n.copyHistory(old)
	n.copyContexts(old)
	n.bindViewModels()
	n.previous = findCounterpart(n.def, old.previous)
	n.makeCurrent(s, old.Clock)
	s = n.State
	if s.ContinuePlayback {
		n.Shift = max(old.Shift, -s.StartTime)
	}
	if !t.Options.AsUnreal && slices.Equal(t.Slots, old.track.Slots) {
		n.blend = old.blend
	}
	// If the edit added an Auto or finish transition, try the list again so that the new one gets its turn.
	n.autoTried = old.autoTried && len(s.Own.Auto) <= len(old.State.Own.Auto)
	n.timerFired = old.timerFired && s.Timer == old.State.Timer && model.Same(s.AutoTransitionState, old.State.AutoTransitionState)
	n.finishNotified = old.finishNotified && n.isFinished()
	n.finishTried = old.finishTried && n.finishNotified && len(s.Own.Finish) <= len(old.State.Own.Finish)
	extra := n.resetMarks()
	for i, w := range s.Windows {
		extra.openWindows[i] = n.WindowIsOpen(w)
	}
	if old.extra != nil {
		extra.deferred, extra.queued, extra.queueAt = old.extra.deferred, old.extra.queued, n.NextEnding()
		t.ensureExtra().deferredCount = old.track.ensureExtra().deferredCount
	}
	if s.Child != nil {
		n.child = &machineNode{track: t, def: s.Child, parent: n, depth: n.depth + 1}
		if old.child == nil || !n.child.resumeFrom(old.child) {
			n.child.start(s.Child.Initial)
		}
	}
	t.mapTags()
	return true
}

func (n *machineNode) copyContexts(old *machineNode) {
	for _, added := range old.track.instance.ensureExtra().contexts {
		if added.owner == old.rank() {
			n.addContext(added.name, added.priority)
		}
	}
}

// copyHistory copies the history. It recomputes the held values by playing each of its states, as edited, to the end.
func (n *machineNode) copyHistory(old *machineNode) {
	for _, index := range old.history {
		if s := findCounterpart(n.def, &old.def.States[index]); s != nil {
			n.history = append(n.history, uint16(s.Index))
			n.State, n.Clip, n.Clock = s, n.track.clipOf(s), 0
			if s.PlayMode.Finishes() {
				n.Clock = model.MaxDuration
			}
			n.holdStateValues()
		}
	}
}
