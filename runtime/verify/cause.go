package verify

import (
	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/inspect"
)

// Cause is the place in a state's animation, or in the widget, that makes a finding look as it does.
type Cause struct {
	// File is the definition that has the state. Part is a part of the widget that it animates.
	File *model.File
	Part model.PartName
	// State is empty if the cause is the part's layout or settings. Otherwise the state animates Target, or would have to, and Progress
	// is the place in its animation, from 0 to 1.
	State    model.StateName
	Target   model.Target
	Progress float64
}

// causeIn returns a property in a state as a cause. Its place is where m is in that state, or else the end.
func (l *lookChecker) causeIn(m runtime.Machine, state stateKey, p runtime.Property) *Cause {
	if state.state == "" {
		return l.partCause(p.Part, state.def)
	}
	cause := &Cause{File: l.machines[state.def].File, Part: l.parts[p.Part].Name, State: state.state, Target: p.Target, Progress: 1}
	for _, track := range m.Tracks() {
		if found, ok := track.Find(state.def); ok && found.State() == state.state {
			cause.Progress = inspect.Position(found)
		}
	}
	return cause
}

// writtenCause returns a property as a cause in the active state that writes it, or nil if none does.
func (l *lookChecker) writtenCause(m runtime.Machine, p runtime.Property) *Cause {
	writer := inspect.WriterOf(m, p)
	if writer.State == "" {
		return nil
	}
	return l.causeIn(m, stateKey{writer.Definition, writer.State}, p)
}

func (l *lookChecker) partCause(part int, def *model.Definition) *Cause {
	return &Cause{File: l.machines[def].File, Part: l.parts[part].Name}
}
