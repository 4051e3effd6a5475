package sim

import (
	"slices"

	"wbpsm/model"
	"wbpsm/runtime"
)

// renames holds what edits have renamed from one program to another, by the folded old name.
type renames struct {
	// states are kept for each file, since two machines may have states of one name.
	states map[string]map[model.StateName]model.StateName
	keys   map[model.KeyName]model.KeyName
}

// successor returns what the definition of a file has become. The root may have been saved under another name.
func successor(file *model.File, before, after *runtime.Program) *model.Definition {
	if def, ok := after.Bundle().Root.Document.(*model.Definition); ok && file == before.Bundle().Root {
		return def
	}
	return definitionAt(after, file.Path)
}

func renamesBetween(before, after *runtime.Program) renames {
	r := renames{map[string]map[model.StateName]model.StateName{}, map[model.KeyName]model.KeyName{}}
	for _, file := range before.Bundle().Files {
		old, ok := file.Document.(*model.Definition)
		if now := successor(file, before, after); ok && now != nil && now != old {
			r.states[file.Path] = renamedStates(old, now)
			r.addKeys(old.Blackboard, now.Blackboard)
		}
	}
	return r
}

func renamedStates(old, now *model.Definition) map[model.StateName]model.StateName {
	byID, taken := map[model.ID]model.StateName{}, map[model.StateName]bool{}
	for _, state := range now.States {
		byID[state.ID], taken[model.Fold(state.StateName)] = state.StateName, true
	}
	names := map[model.StateName]model.StateName{}
	for _, state := range old.States {
		if name, ok := byID[state.ID]; ok && state.ID != 0 && !taken[model.Fold(state.StateName)] {
			names[model.Fold(state.StateName)] = name
		}
	}
	return names
}

// addKeys takes a key for renamed if a new one stands in its place, since keys have no IDs.
func (r renames) addKeys(old, now []model.BlackboardKey) {
	has := func(keys []model.BlackboardKey, name model.KeyName) bool {
		return slices.ContainsFunc(keys, func(key model.BlackboardKey) bool { return model.Same(key.Key, name) })
	}
	for i := 0; len(old) == len(now) && i < len(old); i++ {
		if old[i].Key != now[i].Key && !has(now, old[i].Key) && !has(old, now[i].Key) {
			r.keys[model.Fold(old[i].Key)] = now[i].Key
		}
	}
}

func follow[N ~string](names map[N]N, name N) N {
	if next, ok := names[model.Fold(name)]; ok {
		return next
	}
	return name
}

// step returns a step of a program under the new names.
func (r renames) step(old *model.Step, program *runtime.Program) *model.Step {
	if old.TargetState == "" && old.Queue == "" && len(old.Set) == 0 {
		return old
	}
	step, root := *old, program.Bundle().Root
	step.Machine, step.Set = slices.Clone(old.Machine), slices.Clone(old.Set)
	for i := range step.Set {
		step.Set[i].Key = follow(r.keys, step.Set[i].Key)
	}
	file, hosts := root, step.Machine
	if program.IsGroup() {
		if len(hosts) == 0 {
			return &step
		}
		file, _ = root.Tracks().Get(model.TrackName(hosts[0]))
		hosts = hosts[1:]
	}
	for i := 0; file != nil && i < len(hosts); i++ {
		host := model.StateName(hosts[i])
		hosts[i] = model.Label(follow(r.states[file.Path], host))
		file = childFile(file, host)
	}
	if file != nil {
		step.TargetState, step.Queue = follow(r.states[file.Path], step.TargetState), follow(r.states[file.Path], step.Queue)
	}
	return &step
}

// renamed returns inputs as they would be given to a program.
func renamed(inputs []input, program *runtime.Program) []input {
	inputs = slices.Clone(inputs)
	var from *runtime.Program
	var names renames
	for i := range inputs {
		if in := &inputs[i]; in.program != program {
			if in.program != from {
				from, names = in.program, renamesBetween(in.program, program)
			}
			in.step, in.program = names.step(in.step, from), program
		}
	}
	return inputs
}
