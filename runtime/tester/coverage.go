package tester

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/runtime"
)

// Coverage gathers what a number of runs have entered and taken. Its zero value is ready.
// Runs count for one definition if their bundles share its document.
type Coverage struct {
	files   []*model.File
	entered map[visit]int
	taken   map[*model.Transition]int
}

// visit is a state, by its name as the definition spells it.
type visit struct {
	def   *model.Definition
	state model.StateName
}

// Tally is the coverage of one definition.
type Tally struct {
	File *model.File
	// States holds how often each state was entered, and Transitions how often each was taken, in the file's order.
	States, Transitions Counts
}

// Counts holds how often each of some things happened.
type Counts []int

// Reached returns how many of the things happened at all.
func (c Counts) Reached() (reached int) {
	for _, count := range c {
		reached += min(count, 1)
	}
	return reached
}

// Definition returns what was counted.
func (t Tally) Definition() *model.Definition { return t.File.Document.(*model.Definition) }

// Missed returns the states that were never entered, and the transitions that were never taken.
func (t Tally) Missed() (states []*model.State, transitions []*model.Transition) {
	return missed(t.Definition().States, t.States), missed(t.Definition().Transitions, t.Transitions)
}

func missed[T any](things []T, counts Counts) (never []T) {
	for i, thing := range things {
		if counts[i] == 0 {
			never = append(never, thing)
		}
	}
	return never
}

// Include makes the definitions that a definition or group can run count, whether or not they then do.
func (c *Coverage) Include(subject *model.Bundle) {
	for _, machine := range family.All(subject.Root) {
		c.include(machine.File)
	}
}

func (c *Coverage) include(file *model.File) {
	if c.entered == nil {
		c.entered, c.taken = map[visit]int{}, map[*model.Transition]int{}
	}
	if !slices.ContainsFunc(c.files, func(f *model.File) bool { return f.Document == file.Document }) {
		c.files = append(c.files, file)
	}
}

// Hear counts an event of a machine that has been included.
func (c *Coverage) Hear(event *runtime.Event) {
	switch event.Kind {
	case runtime.StateEntering:
		c.entered[visit{event.Definition, event.State}]++
	case runtime.TransitionBegin:
		// Where a timer or a forced request leads into a conduit, the first transition is among those out of conduits.
		if !slices.Contains(event.Through, event.Transition) {
			c.taken[event.Transition]++
		}
		for _, t := range event.Through {
			c.taken[t]++
			c.entered[visit{event.Definition, event.Definition.State(t.FromState).StateName}]++
		}
	default:
	}
}

// Add counts all that another has gathered.
func (c *Coverage) Add(other *Coverage) {
	for _, file := range other.files {
		c.include(file)
	}
	for state, count := range other.entered {
		c.entered[state] += count
	}
	for transition, count := range other.taken {
		c.taken[transition] += count
	}
}

// Tallies returns the coverage of each definition that could have run, in the order that they were first met.
func (c *Coverage) Tallies() []Tally {
	var tallies []Tally
	for _, file := range c.files {
		tally := Tally{File: file}
		def := tally.Definition()
		for _, state := range def.States {
			tally.States = append(tally.States, c.entered[visit{def, state.StateName}])
		}
		for _, t := range def.Transitions {
			tally.Transitions = append(tally.Transitions, c.taken[t])
		}
		tallies = append(tallies, tally)
	}
	return tallies
}

// Complete reports whether every state has been entered, and every transition taken.
func (c *Coverage) Complete() bool {
	return !slices.ContainsFunc(c.Tallies(), func(t Tally) bool { return slices.Contains(t.States, 0) || slices.Contains(t.Transitions, 0) })
}
