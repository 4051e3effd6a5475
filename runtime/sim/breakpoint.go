package sim

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/runtime"
)

// Breakpoint pauses the run: at the entry of a state, at a transition or a conduit, or when a condition comes to hold.
type Breakpoint struct {
	// Item is a state or a transition of the definition at Path. With none, the breakpoint is on Condition.
	Path      string
	Item      editor.Item
	Condition Condition
	Disabled  bool
	// Hits counts how often it has paused the run.
	Hits int
}

// Breakpoints returns those of the run. A transition can also have one in its file.
func (l *Live) Breakpoints() []*Breakpoint { return l.breakpoints }

// BreakpointOn returns the run's breakpoint on a state or a transition, or nil.
func (l *Live) BreakpointOn(path string, item editor.Item) *Breakpoint {
	if at := slices.IndexFunc(l.breakpoints, func(b *Breakpoint) bool { return b.Item == item && b.Path == path }); at >= 0 {
		return l.breakpoints[at]
	}
	return nil
}

// AddBreakpoint sets a breakpoint. A condition that holds already must first cease to.
func (l *Live) AddBreakpoint(b Breakpoint) {
	l.CatchUp()
	l.breakpoints = append(l.breakpoints, &b)
	l.primeConditions()
}

// RemoveBreakpoint takes a breakpoint away.
func (l *Live) RemoveBreakpoint(b *Breakpoint) {
	l.breakpoints = slices.DeleteFunc(slices.Clone(l.breakpoints), func(other *Breakpoint) bool { return other == b })
}

// Halted reports whether a breakpoint has paused the run.
func (l *Live) Halted() bool { return l.halted }

// Title says what a breakpoint is on, or "" if a program has no such thing.
func (b *Breakpoint) Title(program *runtime.Program) string {
	if b.Item.Kind == editor.Nothing {
		return b.Condition.String()
	}
	switch def := definitionAt(program, b.Path); {
	case def == nil || b.Item.Index(def) < 0:
		return ""
	case b.Item.Kind == editor.State:
		state := def.States[b.Item.Index(def)]
		return either(state.Kind == model.KindConduit, "Passing through ", "Entering ") + string(state.StateName)
	default:
		return def.Transitions[b.Item.Index(def)].String()
	}
}

// followEdit keeps the breakpoints and the probes on their things in an edited program.
func (l *Live) followEdit(program *runtime.Program) {
	old := l.chosen.program()
	if len(l.breakpoints)+len(l.probes) == 0 {
		return
	}
	names := renamesBetween(old, program)
	for _, b := range l.breakpoints {
		if b.Path == old.Bundle().Root.Path {
			b.Path = program.Bundle().Root.Path
		}
		b.Condition = b.Condition.renamed(names)
	}
	var probes []Probe
	for _, probe := range l.probes {
		if probe, exists := probe.in(program, names); exists {
			probes = append(probes, probe)
		}
	}
	l.probes = probes
}

func (l *Live) halt(on string, instance *Instance) {
	if len(l.instances) > 1 {
		on += fmt.Sprintf(", in #%d", instance.Number)
	}
	l.paused, l.halted, l.untilChange, l.notice = true, true, false, "Paused at a breakpoint: "+on+either(strings.HasSuffix(on, "?"), "", ".")
}

func (l *Live) hit(b *Breakpoint, instance *Instance) {
	if b != nil && !b.Disabled {
		b.Hits++
		l.halt(b.Title(instance.program()), instance)
	}
}

func (l *Live) checkBreakpoints(event runtime.Event, instance *Instance) {
	on := func(kind editor.Kind, id func() model.ID) {
		if len(l.breakpoints) > 0 && instance != nil {
			l.hit(l.BreakpointOn(fileIn(instance.program(), event.Definition).Path, editor.Item{Kind: kind, ID: id()}), instance)
		}
	}
	switch event.Kind {
	case runtime.TransitionBegin:
		for _, t := range taken(event) {
			if on(editor.Transition, func() model.ID { return t.ID }); t.Breakpoint {
				l.halt(t.String(), instance)
			}
		}
		// A conduit is never entered.
		for _, t := range event.Through {
			on(editor.State, func() model.ID { return event.Definition.State(t.FromState).ID })
		}
	case runtime.StateEntering:
		on(editor.State, func() model.ID { return event.Definition.State(event.State).ID })
	case runtime.StateEntered, runtime.BlackboardChanged:
		// A condition may hold for no time at all.
		if instance != nil {
			l.checkConditions(instance)
		}
	default:
	}
}

// taken returns the transitions that a change goes along.
func taken(event runtime.Event) []*model.Transition {
	if event.Transition == nil || slices.Contains(event.Through, event.Transition) {
		return event.Through
	}
	return append([]*model.Transition{event.Transition}, event.Through...)
}

func (l *Live) checkConditions(instance *Instance) {
	for _, b := range l.breakpoints {
		if b.Item.Kind == editor.Nothing {
			holds := b.Condition.holds(l.MachineOf(instance))
			if holds && !instance.holds[b] {
				l.hit(b, instance)
			}
			instance.holds[b] = holds
		}
	}
}

// primeConditions notes what holds after a jump, which hits no breakpoint.
func (l *Live) primeConditions() {
	for _, instance := range l.instances {
		instance.holds = map[*Breakpoint]bool{}
		for _, b := range l.breakpoints {
			instance.holds[b] = b.Item.Kind == editor.Nothing && b.Condition.holds(l.MachineOf(instance))
		}
	}
}

// nextTurn returns how long it is until time alone could turn a condition.
func (l *Live) nextTurn(whole runtime.Machine) (until time.Duration, ok bool) {
	for _, b := range l.breakpoints {
		for _, rule := range b.Condition {
			for _, m := range Running(whole) {
				if next, turns := runtime.Inspector().UntilRuleTurns(m, rule); turns && (!ok || next < until) {
					until, ok = next, true
				}
			}
		}
	}
	return until, ok
}
