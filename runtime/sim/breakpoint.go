package sim

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/inspect"
	"wbpsm/runtime/tester"
)

// Breakpoint pauses the run when a state is entered, a transition or a conduit is passed, or a condition becomes true.
type Breakpoint struct {
	// Item is a state or a transition of the definition at Path. If it is empty, the breakpoint is on Condition.
	Path      string
	Item      editor.Item
	Condition Condition
	// Nested limits the breakpoint to a nested widget and those inside it. With no name, it applies to every widget.
	Nested   model.PartName
	Disabled bool
	// Hits counts how often it has paused the run.
	Hits int
}

// Breakpoints returns the run's breakpoints. Those that transitions keep in their files are not included.
func (l *Live) Breakpoints() []*Breakpoint { return l.breakpoints }

// BreakpointOn returns the run's breakpoint on a state or a transition in the widget that was entered, or nil.
func (l *Live) BreakpointOn(path string, item editor.Item) *Breakpoint {
	return l.breakpointIn(l.EnteredName(), path, item)
}

func (l *Live) breakpointIn(nested model.PartName, path string, item editor.Item) *Breakpoint {
	return xslices.First(l.breakpoints, func(b *Breakpoint) bool { return b.Item == item && b.Path == path && IsWithin(nested, b.Nested) })
}

// AddBreakpoint sets a breakpoint. A condition that is already true must become false before it can hit.
func (l *Live) AddBreakpoint(b Breakpoint) {
	l.CatchUp()
	l.breakpoints = append(l.breakpoints, &b)
	l.resetConditions()
}

// RemoveBreakpoint removes a breakpoint.
func (l *Live) RemoveBreakpoint(b *Breakpoint) {
	l.breakpoints = slices.DeleteFunc(slices.Clone(l.breakpoints), func(other *Breakpoint) bool { return other == b })
}

// Halted reports whether a breakpoint has paused the run.
func (l *Live) Halted() bool { return l.halted }

// Title describes what the breakpoint is on. It returns "" if the program no longer has that state or transition.
func (b *Breakpoint) Title(program *runtime.Program) string {
	if b.Item.Kind == editor.Nothing {
		return b.Condition.String()
	}
	switch def := definitionAt(program, b.Path); {
	case def == nil || b.Item.Index(def) < 0:
		return ""
	case b.Item.Kind == editor.State:
		state := def.States[b.Item.Index(def)]
		return ifElse(state.Kind == model.KindConduit, "Passing through ", "Entering ") + string(state.StateName)
	default:
		return def.Transitions[b.Item.Index(def)].String()
	}
}

// updateBreakpointsAndWatches follows the renames in an edited program, and drops the watches whose part was deleted.
func (l *Live) updateBreakpointsAndWatches(old, program *runtime.Program) {
	if len(l.breakpoints)+len(l.probes) == 0 && l.entered == "" {
		return
	}
	names := renamesBetween(old, program)
	l.entered = newName(names.parts, l.entered)
	for _, b := range l.breakpoints {
		if b.Path == old.Bundle().Root.Path {
			b.Path = program.Bundle().Root.Path
		}
		b.Condition, b.Nested = b.Condition.renamed(names), newName(names.parts, b.Nested)
	}
	var probes []Probe
	for _, probe := range l.probes {
		if probe, exists := probe.afterEdit(program, names); exists {
			probes = append(probes, probe)
		}
	}
	l.probes = probes
}

func (l *Live) halt(title string, nested model.PartName, instance *Instance) {
	if nested != "" {
		title += ", in " + string(nested)
	}
	if len(l.instances) > 1 {
		title += fmt.Sprintf(", in #%d", instance.Number)
	}
	l.paused, l.halted, l.pauseAtChange = true, true, false
	l.notice = "Paused at a breakpoint: " + title + ifElse(strings.HasSuffix(title, "?"), "", ".")
}

func (l *Live) hit(b *Breakpoint, nested model.PartName, instance *Instance) {
	if b != nil && !b.Disabled {
		b.Hits++
		l.halt(b.Title(instance.program()), nested, instance)
	}
}

func (l *Live) checkBreakpoints(event runtime.Event, instance *Instance) {
	// The ID is looked up only if there are breakpoints, since finding a state by name takes a search.
	check := func(kind editor.Kind, id func() model.ID) {
		if len(l.breakpoints) > 0 && instance != nil {
			path := pathIn(instance.program(), event.Definition)
			l.hit(l.breakpointIn(event.Instance, path, editor.Item{Kind: kind, ID: id()}), event.Instance, instance)
		}
	}
	switch event.Kind {
	case runtime.TransitionBegin:
		for _, t := range tester.Transitions(&event) {
			check(editor.Transition, func() model.ID { return t.ID })
			if t.Breakpoint {
				l.halt(t.String(), event.Instance, instance)
			}
		}
		// A conduit raises no StateEntering event, so its breakpoint is checked here.
		for _, t := range event.Through {
			check(editor.State, func() model.ID { return event.Definition.State(t.FromState).ID })
		}
	case runtime.StateEntering:
		check(editor.State, func() model.ID { return event.Definition.State(event.State).ID })
	case runtime.StateEntered, runtime.BlackboardChanged:
		// A condition can become true and then false again within one instant.
		if instance != nil {
			l.checkConditions(instance)
		}
	default:
	}
}

func (l *Live) checkConditions(instance *Instance) {
	for _, b := range l.breakpoints {
		if b.Item.Kind == editor.Nothing {
			holders := b.holders(l.MachineOf(instance))
			if nested, isNew := xslices.Find(holders, func(name model.PartName) bool {
				return !slices.Contains(instance.conditionHolders[b], name)
			}); isNew {
				l.hit(b, nested, instance)
			}
			instance.conditionHolders[b] = holders
		}
	}
}

// holders returns the names of the widgets in which the breakpoint's condition holds. The outermost widget's name is "".
func (b *Breakpoint) holders(root runtime.Machine) (names []model.PartName) {
	if b.Item.Kind != editor.Nothing {
		return nil
	}
	for _, n := range TreeWithNested(root) {
		if IsWithin(n.InstanceName(), b.Nested) && b.Condition.holdsIn(n.Machine) {
			names = append(names, n.InstanceName())
		}
	}
	return names
}

// resetConditions records which conditions are true after the playhead jumps, so that the jump itself hits no breakpoint.
func (l *Live) resetConditions() {
	for _, instance := range l.instances {
		l.resetRequirements(instance)
		instance.conditionHolders = map[*Breakpoint][]model.PartName{}
		for _, b := range l.breakpoints {
			instance.conditionHolders[b] = b.holders(l.MachineOf(instance))
		}
	}
}

// untilConditionChanges returns how long it is until the passing of time could change the result of a breakpoint's condition.
func (l *Live) untilConditionChanges(root runtime.Machine) (until time.Duration, ok bool) {
	for _, b := range l.breakpoints {
		for _, rule := range b.Condition {
			for _, n := range TreeWithNested(root) {
				if next, changes := inspect.UntilRuleChanges(n.Machine, rule); changes && (!ok || next < until) {
					until, ok = next, true
				}
			}
		}
	}
	return until, ok
}
