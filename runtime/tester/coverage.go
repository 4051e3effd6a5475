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
	entered map[visit]bool
	taken   map[*model.Transition]bool
}

type visit struct {
	def   *model.Definition
	state model.StateName
}

// Tally is the coverage of one definition.
type Tally struct {
	Path                          string
	States, StatesEntered         int
	Transitions, TransitionsTaken int
}

func (c *Coverage) include(program *runtime.Program) {
	if c.entered == nil {
		c.entered, c.taken = map[visit]bool{}, map[*model.Transition]bool{}
	}
	for _, machine := range slices.Concat(family.Of(program.Bundle().Root)...) {
		if !slices.ContainsFunc(c.files, func(f *model.File) bool { return f.Document == machine.File.Document }) {
			c.files = append(c.files, machine.File)
		}
	}
}

func (c *Coverage) hear(event runtime.Event) {
	switch event.Kind {
	case runtime.StateEntering:
		c.entered[visit{event.Definition, model.Fold(event.State)}] = true
	case runtime.TransitionBegin:
		c.taken[event.Transition] = true
		for _, t := range event.Through {
			c.taken[t], c.entered[visit{event.Definition, model.Fold(t.FromState)}] = true, true
		}
	default:
	}
}

// Tallies returns the coverage of each definition that could have run, in the order that they were first met.
func (c *Coverage) Tallies() []Tally {
	var tallies []Tally
	for _, file := range c.files {
		def := file.Document.(*model.Definition)
		tally := Tally{Path: file.Path, States: len(def.States), Transitions: len(def.Transitions)}
		for _, state := range def.States {
			if c.entered[visit{def, model.Fold(state.StateName)}] {
				tally.StatesEntered++
			}
		}
		for _, t := range def.Transitions {
			if c.taken[t] {
				tally.TransitionsTaken++
			}
		}
		tallies = append(tallies, tally)
	}
	return tallies
}
