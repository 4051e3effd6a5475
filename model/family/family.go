// Package family reads a definition as it will run: each state with its class applied, together with the child machines that
// share its blackboard. A top machine and its children are called a family. Validation and the compiler both start from it.
//
// It is internal to the application, and not part of the public API.
package family

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/xslices"
)

// Machine is one definition of a family.
type Machine struct {
	File *model.File
	*model.Definition
	// Effective holds the states with their classes applied, in the file's order.
	Effective []State

	indexes map[model.StateName]int
}

// Read returns the machine of a definition file.
func Read(file *model.File) *Machine {
	def := file.Document.(*model.Definition)
	m := &Machine{File: file, Definition: def, indexes: def.StateIndexes(), Effective: make([]State, len(def.States))}
	for i, state := range def.States {
		m.Effective[i] = Inherit(file, state, nil)
	}
	return m
}

// Index returns the index of the first state with a name, or -1.
func (m *Machine) Index(name model.StateName) int {
	if i, ok := m.indexes[model.Fold(name)]; ok {
		return i
	}
	return -1
}

// Actions returns every action that the machine runs.
func (m *Machine) Actions() (actions []model.Action) {
	for _, state := range m.Effective {
		actions = appendActions(actions, state.State)
	}
	for _, transition := range m.Transitions {
		actions = append(actions, transition.Actions...)
	}
	return actions
}

// StateActions returns the actions that a state runs on entry, on exit and for its internal events.
func StateActions(state *model.State) []model.Action { return appendActions(nil, state) }

func appendActions(actions []model.Action, state *model.State) []model.Action {
	actions = append(append(actions, state.OnEnter...), state.OnExit...)
	for _, handler := range state.InternalEvents {
		actions = append(actions, handler.Actions...)
	}
	return actions
}

// Family is a top machine, followed by each definition that can run beneath it, listed once.
type Family []*Machine

// Of returns the families that a file runs: one for a definition, and for a group one for each track that has loaded.
func Of(file *model.File) []Family {
	return xslices.Map(file.Tracks(), func(track model.Entry[model.TrackName, *model.File]) Family { return readFamily(track.Value) })
}

// All returns every machine that a file runs, on any track and at any depth, once each.
func All(file *model.File) Family {
	return xslices.DistinctBy(slices.Concat(Of(file)...), func(m *Machine) *model.File { return m.File })
}

// WithNested is [All], followed by the machines that the file's nested widgets run. A definition without states is left out.
func WithNested(file *model.File) Family {
	machines := All(file)
	for _, instance := range NestedMachines(file.PartTree()) {
		machines = append(machines, readFamily(instance.Definition)...)
	}
	machines = xslices.DistinctBy(machines, func(m *Machine) *model.File { return m.File })
	return slices.DeleteFunc(machines, func(m *Machine) bool { return len(m.States) == 0 })
}

func readFamily(top *model.File) Family {
	family, seen := Family{Read(top)}, map[*model.File]bool{top: true}
	for i := 0; i < len(family); i++ {
		for _, state := range family[i].Effective {
			if _, child := state.Child(); child != nil && !seen[child] {
				seen[child] = true
				family = append(family, Read(child))
			}
		}
	}
	return family
}

// Key is a blackboard key whose type is known from the files.
type Key struct {
	Name     model.KeyName
	Type     model.KeyType
	Declared bool
}

// Keys returns the declared keys, and then those that only a rule reads. The first mention of a key gives its type.
func (f Family) Keys() []Key {
	var keys []Key
	for _, m := range f {
		for _, declared := range m.Blackboard {
			keys = append(keys, Key{declared.Key, declared.Type, true})
		}
	}
	for _, m := range f {
		for _, transition := range m.Transitions {
			for _, rule := range transition.Rules {
				if rule.Source.ReadsKey() {
					keys = append(keys, Key{rule.Key, rule.Source.Type(), false})
				}
			}
		}
	}
	return Named(keys, func(key Key) model.KeyName { return key.Name })
}

// ChildDepth returns how deep child machines nest anywhere in a bundle, not counting a child that leads back to itself.
func ChildDepth(bundle *model.Bundle) int {
	depths := map[*model.File]int{}
	var depthBelow func(*model.File) int
	depthBelow = func(file *model.File) int {
		def, isDefinition := file.Document.(*model.Definition)
		if depth, seen := depths[file]; seen || !isDefinition {
			return depth
		}
		depths[file] = -1
		deepest := 0
		for _, state := range def.States {
			if _, child := Inherit(file, state, nil).Child(); child != nil {
				deepest = max(deepest, 1+depthBelow(child))
			}
		}
		depths[file] = deepest
		return deepest
	}
	deepest := 0
	for _, file := range bundle.Files {
		deepest = max(deepest, depthBelow(file))
	}
	return deepest
}

// Named returns the first item that has each name, ignoring case. It leaves out the items that have no name.
func Named[T any, N ~string](items []T, nameOf func(T) N) []T {
	items = xslices.Filter(items, func(item T) bool { return !model.IsNone(nameOf(item)) })
	return xslices.DistinctBy(items, func(item T) N { return model.Fold(nameOf(item)) })
}

// ChildOf returns the file of the child machine that a state of a file's definition hosts, or nil.
func ChildOf(file *model.File, host model.StateName) (child *model.File) {
	if state := file.Document.(*model.Definition).State(host); state != nil {
		_, child = Inherit(file, state, nil).Child()
	}
	return child
}

// Hosts returns a chain of states whose child machines lead down from a file to a goal, and whether there is one.
func Hosts(top *model.File, isGoal func(*model.File) bool) ([]State, bool) {
	return hostsBelow(top, isGoal, map[*model.File]bool{})
}

func hostsBelow(file *model.File, isGoal func(*model.File) bool, seen map[*model.File]bool) ([]State, bool) {
	if isGoal(file) {
		return nil, true
	}
	seen[file] = true
	for _, own := range file.Document.(*model.Definition).States {
		state := Inherit(file, own, nil)
		if _, child := state.Child(); child != nil && !seen[child] {
			if rest, found := hostsBelow(child, isGoal, seen); found {
				return append([]State{state}, rest...), true
			}
		}
	}
	return nil, false
}

// Files returns the file of each machine.
func (f Family) Files() []*model.File {
	return xslices.Map(f, func(m *Machine) *model.File { return m.File })
}

// IsConduit reports whether the machine has a conduit with this name. The trigger of a transition from a conduit is ignored.
func (m *Machine) IsConduit(name model.StateName) bool {
	i := m.Index(name)
	return i >= 0 && m.Effective[i].Kind == model.KindConduit
}

// Clips returns the own clips of every definition that a file runs. The file may be nil.
func Clips(file *model.File) (clips []model.Clip) {
	if file != nil {
		for _, machine := range All(file) {
			clips = append(clips, machine.Clips...)
		}
	}
	return clips
}
