package sim

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/diff"
	"wbpsm/model/family"
	"wbpsm/model/field"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

// renames maps the folded old name of each state, key and part that was renamed between two programs to its new name.
type renames struct {
	// states has a map for each file's path, because two machines may have states with the same name.
	states map[string]map[model.StateName]model.StateName
	keys   map[model.KeyName]model.KeyName
	parts  map[model.PartName]model.PartName
	// before and after are machines of the old and the new program. They are only used to look up nested widgets.
	before, after runtime.Machine
}

// isGone reports whether the edited program lacks a nested widget, given by its new name.
func (r renames) isGone(nested model.PartName) bool {
	_, exists := nestedIn(r.after, nested)
	return !exists
}

// partRenames finds the parts that keep their place in the tree under a new name. Renaming a nested widget renames its parts too.
func partRenames(before, after []model.TreePart) map[model.PartName]model.PartName {
	names := map[model.PartName]model.PartName{}
	if !slices.EqualFunc(before, after, func(a, b model.TreePart) bool { return a.Parent == b.Parent && a.Class == b.Class }) {
		return names
	}
	for i, part := range before {
		names[model.Fold(part.Name)] = after[i].Name
	}
	// A name that still exists was not renamed, even if its part has moved.
	for _, part := range after {
		delete(names, model.Fold(part.Name))
	}
	delete(names, "")
	return names
}

// successor returns the later version of a file's definition. The root may have been saved under another name.
func successor(file *model.File, before, after *runtime.Program) *model.Definition {
	if def, ok := after.Bundle().Root.Document.(*model.Definition); ok && file == before.Bundle().Root {
		return def
	}
	return definitionAt(after, file.Path)
}

func renamesBetween(before, after *runtime.Program) renames {
	r := renames{
		states: map[string]map[model.StateName]model.StateName{}, keys: map[model.KeyName]model.KeyName{},
		parts: partRenames(before.PartTree().Parts, after.PartTree().Parts), before: runtime.New(before), after: runtime.New(after),
	}
	for _, file := range before.Bundle().Files {
		old, ok := file.Document.(*model.Definition)
		now := successor(file, before, after)
		if ok && now != nil && now != old {
			r.states[file.Path] = map[model.StateName]model.StateName{}
			addRenames(r.states[file.Path], diff.Renames(old, now, field.States))
			addRenames(r.keys, diff.Renames(old, now, field.Keys))
		}
	}
	return r
}

func addRenames[N ~string](names map[N]N, found []diff.Rename) {
	for _, r := range found {
		names[model.Fold(N(r.Old))] = N(r.New)
	}
}

// newName returns the new name for a name, or the name itself if it was not renamed.
func newName[N ~string](names map[N]N, name N) N {
	if next, ok := names[model.Fold(name)]; ok {
		return next
	}
	return name
}

// step returns a copy of a step, recorded against the old program, that uses the new names.
// A step for a nested widget that was removed becomes one that does nothing.
func (r renames) step(old *model.Step) *model.Step {
	if old.TargetState == "" && old.Queue == "" && len(old.Set)+len(old.Machine)+len(r.parts) == 0 {
		return old
	}
	step, root := *old, r.before.Program().Bundle().Root
	step.Machine, step.Set = slices.Clone(old.Machine), slices.Clone(old.Set)
	for i := range step.Set {
		step.Set[i].Key = newName(r.keys, step.Set[i].Key)
	}
	file, hosts := root, step.Machine
	addressed, _ := tester.Addressed(r.before, old.Machine) // a bad address stays as it is
	if nested := addressed.InstanceName(); nested != "" {
		// The instance's name may take up several labels of the address. Each label after those names a state that has a child machine.
		used := slices.IndexFunc(xslices.Range(len(hosts)), func(i int) bool {
			return model.Same(model.PartName(words.Join(hosts[:i+1], "/")), nested)
		}) + 1
		nested = newName(r.parts, nested)
		if r.isGone(nested) {
			return &model.Step{}
		}
		if used == 0 {
			return &step
		}
		step.Machine = append(AddressOf(nested), hosts[used:]...)
		file, hosts = addressed.Program().Bundle().Root, step.Machine[1:]
	} else if len(r.parts) > 0 {
		step.WidgetName = newName(r.parts, step.WidgetName)
		step.OtherParts = xslices.Map(step.OtherParts, func(part model.PartName) model.PartName { return newName(r.parts, part) })
	}
	if addressed.Program().IsGroup() {
		if len(hosts) == 0 {
			return &step
		}
		file, _ = root.Tracks().Get(model.TrackName(hosts[0]))
		hosts = hosts[1:]
	}
	for i := 0; file != nil && i < len(hosts); i++ {
		host := model.StateName(hosts[i])
		hosts[i] = model.Label(newName(r.states[file.Path], host))
		file = family.ChildOf(file, host)
	}
	if file != nil {
		step.TargetState, step.Queue = newName(r.states[file.Path], step.TargetState), newName(r.states[file.Path], step.Queue)
	}
	return &step
}

// renamed returns recorded inputs with their names updated for a later program.
func renamed(inputs []input, program *runtime.Program) []input {
	inputs = slices.Clone(inputs)
	var from *runtime.Program
	var names renames
	for i := range inputs {
		if in := &inputs[i]; in.program != program {
			if in.program != from {
				from, names = in.program, renamesBetween(in.program, program)
			}
			step := names.step(in.step)
			if in.call != nil && step != in.step {
				in.call = new(*in.call)
				in.call.Input = in.call.WithNamesOf(step)
			}
			in.step, in.program = step, program
		}
	}
	return inputs
}
