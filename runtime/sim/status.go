package sim

import (
	"maps"
	"strings"
	"time"

	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/runtime"
)

// trailLength is how long a state or a transition glows after it was used.
const trailLength = 900 * time.Millisecond

// mark is a state or a transition of the definition in a file.
type mark struct {
	path string
	item editor.Item
}

func (l *Live) markTrail(event runtime.Event) {
	for _, file := range l.machine.Program().Bundle().Files {
		if file.Document != event.Definition || event.Cause == runtime.CauseRestore {
			continue
		}
		l.trail[mark{file.Path, editor.Item{Kind: editor.State, ID: event.Definition.State(event.From).ID}}] = l.last
		for _, t := range append([]*model.Transition{event.Transition}, event.Through...) {
			if t != nil {
				l.trail[mark{file.Path, editor.Item{Kind: editor.Transition, ID: t.ID}}] = l.last
			}
		}
	}
}

func (l *Live) trailFades() bool {
	maps.DeleteFunc(l.trail, func(_ mark, at time.Time) bool { return l.last.Sub(at) >= trailLength })
	return len(l.trail) > 0
}

// Find returns the running machine, at any depth, whose definition lies at a path.
func (l *Live) Find(path string) (runtime.Machine, bool) {
	if l.loaded {
		for _, file := range l.machine.Program().Bundle().Files {
			if def, ok := file.Document.(*model.Definition); ok && file.Path == path {
				return l.machine.Find(def)
			}
		}
	}
	return runtime.Machine{}, false
}

// Trail returns the states and transitions of a file that were just used, each from 1 fading to 0.
func (l *Live) Trail(path string) map[editor.Item]float64 {
	trail := map[editor.Item]float64{}
	for m, at := range l.trail {
		if age := l.last.Sub(at); m.path == path && age < trailLength {
			trail[m.item] = 1 - float64(age)/float64(trailLength)
		}
	}
	return trail
}

// Heat returns how much of its time a machine has spent in each state, with the most at 1.
func Heat(m runtime.Machine) map[editor.Item]float64 {
	stats, def := m.Stats().States, m.Definition()
	most := time.Duration(1)
	for _, s := range stats {
		most = max(most, s.Time)
	}
	heat := map[editor.Item]float64{}
	for _, s := range stats {
		// A state that was only passed through still shows.
		heat[editor.Item{Kind: editor.State, ID: def.State(s.State).ID}] = max(0.01, float64(s.Time)/float64(most))
	}
	return heat
}

// Running returns each machine that has a state: the tracks in order, each with its children after it.
func Running(whole runtime.Machine) []runtime.Machine {
	var running []runtime.Machine
	for _, m := range whole.Tracks() {
		for ; m.Running(); m = m.Child(m.State()) {
			running = append(running, m)
		}
	}
	return running
}

// ActiveText spells a machine's state, and those of its running children.
func ActiveText(m runtime.Machine) string { return model.Spell(joined(m.Active(), " › ")) }

func joined(states []model.StateName, separator string) string {
	names := make([]string, len(states))
	for i, state := range states {
		names[i] = string(state)
	}
	return strings.Join(names, separator)
}
