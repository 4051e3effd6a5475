package family

import (
	"reflect"

	"wbpsm/model"
	"wbpsm/model/field"
)

// State is a state with its class applied.
type State struct {
	*model.State
	// Own is the state as written in the definition, without its class.
	Own *model.State
	// Class is nil for a state that has none, or whose class did not load.
	Class *model.Class
	// ChildBase and CurveBase are the files that SubMachineDefinition and the bindings' atlases are relative to.
	ChildBase, CurveBase *model.File

	// ownClips holds the clips of the definition.
	ownClips []model.Clip
}

// Inherit applies a state's class to it. A parameter that is linked to a key gets its value from read or, if read is nil, its default.
func Inherit(file *model.File, own *model.State, read func(model.KeyName) model.Value) State {
	state := State{State: own, Own: own, ChildBase: file, CurveBase: file}
	if def, ok := file.Document.(*model.Definition); ok {
		state.ownClips = def.Clips
	}
	class, classFile := model.Linked[*model.Class](file, own.StateClass)
	state.Class = class
	if class == nil || class.State == nil {
		return state
	}
	merged := *bindParameters(class, own, read)
	state.State = &merged
	into, from := reflect.ValueOf(&merged).Elem(), reflect.ValueOf(own).Elem()
	t := field.For[model.State]()
	for _, f := range t.Fields {
		switch {
		case f.Joined:
			inherited := f.In(into)
			f.In(into).Set(reflect.AppendSlice(inherited.Slice3(0, inherited.Len(), inherited.Len()), f.In(from)))
		case f.IsGiven(from):
			f.In(into).Set(f.In(from))
		}
	}
	merged.ID, merged.StateName, merged.Extra = own.ID, own.StateName, nil
	if !t.Field("SubMachineDefinition").IsGiven(from) {
		state.ChildBase = classFile
	}
	if !t.Field("CurveAtlasBindings").IsGiven(from) {
		state.CurveBase = classFile
	}
	return state
}

// Child returns the definition of the state's child machine and its file, or nil.
func (s State) Child() (*model.Definition, *model.File) {
	return model.Linked[*model.Definition](s.ChildBase, s.SubMachineDefinition)
}

// Curve returns the curve that one of the state's bindings names, or nil. The state belongs to def.
func (s State) Curve(def *model.Definition, binding model.CurveBinding) *model.Curve {
	return model.FindCurve(s.Curves(def, binding), binding.Curve)
}

// Curves returns the curves among which one of the state's bindings chooses: those of its atlas, or else those of def.
func (s State) Curves(def *model.Definition, binding model.CurveBinding) []model.Curve {
	if model.IsNone(binding.Atlas) {
		return def.Curves
	}
	if atlas, _ := model.Linked[*model.Atlas](s.CurveBase, binding.Atlas); atlas != nil {
		return atlas.Curves
	}
	return nil
}

// Overrides reports whether the state replaces its class's value of a field, which is given by its name in files.
func (s State) Overrides(name string) bool {
	f := field.For[model.State]().Field(name)
	return !f.Joined && f.IsGiven(reflect.ValueOf(s.Own).Elem())
}

// bindParameters returns the class's state, with its parameters replaced by the arguments that own gives.
func bindParameters(class *model.Class, own *model.State, read func(model.KeyName) model.Value) *model.State {
	argument := func(name model.ParameterName) model.Value {
		for _, parameter := range class.Parameters {
			if !model.Same(parameter.Name, name) {
				continue
			}
			value, given := own.Parameters.Get(name)
			if value.Kind == model.KeyValue && read != nil {
				value = read(model.KeyName(value.Text))
			}
			return constantFor(parameter, value, given)
		}
		return model.Value{}
	}
	return field.Rewrite(class.State, func(_ *field.Cursor, t *field.Type, v reflect.Value) (reflect.Value, bool) {
		switch t.Kind {
		case field.Value:
			if value := v.Interface().(model.Value); value.Kind == model.ParameterValue {
				return reflect.ValueOf(argument(model.ParameterName(value.Text))), false
			}
		case field.Struct:
			var bound reflect.Value
			for _, b := range t.Extra(v).Bound {
				if slot, ok := field.Get(v.Interface(), b.Path); ok {
					next, _ := field.Set(v.Interface(), b.Path, slot.Type.FromConstant(argument(b.Parameter)))
					v = reflect.ValueOf(next)
					bound = v
				}
			}
			return bound, true
		default:
		}
		return reflect.Value{}, true
	})
}
