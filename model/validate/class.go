package validate

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/family"
	"wbpsm/model/field"
)

func classContexts(p *pass) {
	for i, state := range p.machine.Effective {
		if state.Class == nil {
			continue
		}
		for _, needed := range state.Class.Context {
			path := statePath(i).Field("StateClass")
			switch key, known := p.keys[model.Fold(needed.Key)]; {
			case model.IsNone(needed.Key):
			case !known:
				p.report(path, p.supplyKey(needed, state.Class), "The class of %s needs %s key named %s.", state.StateName, withArticle(needed.Type), needed.Key)
			case key.Type != needed.Type:
				p.report(path, p.retypeKey(key, needed.Type), "The class of %s needs %s to be %s, but it is %s.",
					state.StateName, key.Name, withArticle(needed.Type), withArticle(key.Type))
			}
		}
	}
}

// supplyKey offers to correct the name of a key that is probably the one meant, or else to declare it.
func (p *pass) supplyKey(needed model.ContextKey, class *model.Class) *edit.Edit {
	spare := func(key model.BlackboardKey) model.KeyName {
		if key.Type != needed.Type || slices.ContainsFunc(class.Context, func(c model.ContextKey) bool { return model.Same(c.Key, key.Key) }) {
			return ""
		}
		return key.Key
	}
	if near, isSlip := meant(p, needed.Key, p.machine.Blackboard, spare); isSlip {
		return fix("Rename "+string(near)+" to "+string(needed.Key), edit.Set(p.declaration(near).Field("Key"), needed.Key))
	}
	return fix("Declare "+string(needed.Key), edit.DeclareKey(needed.Key, needed.Type))
}

// declaration returns where the file declares a key, or "".
func (p *pass) declaration(name model.KeyName) model.Path {
	if at := slices.IndexFunc(p.machine.Blackboard, func(k model.BlackboardKey) bool { return model.Same(k.Key, name) }); at >= 0 {
		return model.Path("Blackboard").Index(at)
	}
	return ""
}

// retypeKey offers to give a key another type, in its declaration and in the rules that read it.
func (p *pass) retypeKey(key family.Key, to model.KeyType) *edit.Edit {
	edits := []edit.Edit{edit.DeclareKey(key.Name, to)}
	if path := p.declaration(key.Name); path != "" {
		edits = []edit.Edit{edit.Set(path.Field("Type"), to)}
		if _, fits := p.machine.Blackboard[path.Steps()[1].Index].Default.As(to); !fits {
			edits = append(edits, edit.Set(path.Field("Default"), model.Value{}))
		}
	} else if key.Declared {
		return nil // in another file
	}
	for _, rule := range p.rules() {
		if source, ok := field.SourceFor(to); ok && rule.Source.ReadsKey() && model.Same(rule.Key, key.Name) {
			edits = append(edits, edit.Set(rule.path().Field("Source"), source))
		}
	}
	return fix("Make "+string(key.Name)+" "+withArticle(to), edits...)
}

func classArguments(p *pass) {
	for i, state := range p.machine.Effective {
		if state.Class == nil {
			continue
		}
		list := statePath(i).Field("Parameters")
		for j, given := range state.Own.Parameters {
			path, reset := list.Key(string(given.Key)), fix("Use the default", edit.Remove(list, j))
			at := slices.IndexFunc(state.Class.Parameters, func(known model.Parameter) bool { return model.Same(known.Name, given.Key) })
			if at < 0 {
				mend := fix("Remove it", edit.Remove(list, j))
				near, isSlip := meant(p, given.Key, state.Class.Parameters, parameterName)
				if _, taken := state.Own.Parameters.Get(near); isSlip && !taken {
					mend = fix("Use "+string(near), edit.Rekey(list, j, string(near)))
				}
				p.report(path, mend, "%s sets %s, which is not a parameter of its class.", state.StateName, given.Key)
				continue
			}
			wanted := state.Class.Parameters[at].Type
			key, known := p.keys[model.Fold(model.KeyName(given.Value.Text))]
			switch _, fits := given.Value.As(wanted); {
			case !fits:
				p.report(path, reset, "%s sets %s, which is %s, to %q.", state.StateName, given.Key, withArticle(wanted), given.Value.String())
			case given.Value.Kind == model.KeyValue && known && key.Type.ValueKind() != wanted.ValueKind():
				p.report(path, reset, "%s links %s, which is %s, to %s, which is %s.", state.StateName, given.Key, withArticle(wanted), key.Name, withArticle(key.Type))
			}
		}
	}
}

func parameterName(p model.Parameter) model.ParameterName { return p.Name }

// classParameters checks a class file against its own list of parameters.
func classParameters(p *pass) {
	class, ok := p.file.Document.(*model.Class)
	if !ok {
		return
	}
	for i, parameter := range class.Parameters {
		path := model.Path("Parameters").Index(i).Field("Default")
		if _, fits := parameter.Default.As(parameter.Type); !fits {
			p.report(path, fix("Clear the default", edit.Set(path, model.Value{})),
				"%s is %s, but its default is %q.", parameter.Name, withArticle(parameter.Type), parameter.Default.String())
		}
	}
	declared := nameSet(class.Parameters, parameterName)
	for path, name := range edit.Bindings(class) {
		if !declared[model.Fold(name)] && !model.IsNone(name) {
			p.report(path, fix("Add parameter "+string(name), edit.Bind(path, name)), "%s reads %s, which is not a parameter of this class.", path, name)
		}
	}
}
