package family

import (
	"path/filepath"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/xslices"
)

// ClassName returns the name of the state's class, which is its file name without the ending. It is "" without a class.
func (s State) ClassName() model.Label {
	if model.IsNone(s.Own.StateClass) {
		return ""
	}
	if asset, ok := s.Own.StateClass.AssetName(); ok {
		return model.Label(strings.TrimSuffix(asset, "_C"))
	}
	name := filepath.Base(strings.ReplaceAll(string(s.Own.StateClass), `\`, "/"))
	if kind, ok := model.KindOfName(name); ok {
		return model.Label(name[:len(name)-len(kind.Ending())])
	}
	return model.Label(strings.TrimSuffix(name, filepath.Ext(name)))
}

// Argument is the value that one state gives to a parameter of its class.
type Argument struct {
	model.Parameter
	// Value is a link to a key, or a constant of the parameter's type. It is the default if the state gives no value of that type.
	Value model.Value
	Given bool
}

// Arguments returns one argument for each parameter of the state's class, in the class's order.
func (s State) Arguments() []Argument {
	if s.Class == nil {
		return nil
	}
	arguments := make([]Argument, len(s.Class.Parameters))
	for i, parameter := range s.Class.Parameters {
		value, given := s.Own.Parameters.Get(parameter.Name)
		if value.Kind != model.KeyValue {
			value = constantFor(parameter, value, given)
		}
		arguments[i] = Argument{parameter, value, given}
	}
	return arguments
}

// constantFor converts a value to a parameter's type. It returns the default if the value is not given or cannot be converted.
func constantFor(parameter model.Parameter, value model.Value, given bool) model.Value {
	if typed, ok := value.As(parameter.Type); ok && given && !typed.IsLink() {
		return typed
	}
	value, _ = parameter.Default.As(parameter.Type)
	return value
}

// Outputs returns the keys that the actions of the state's class write, each once.
func (s State) Outputs() []model.KeyName {
	if s.Class == nil || s.Class.State == nil {
		return nil
	}
	// The class's items come first in the state's merged lists, where their parameters are already filled in.
	inherited := s.Class.State
	return Writes(&model.State{
		OnEnter: s.OnEnter[:len(inherited.OnEnter)], OnExit: s.OnExit[:len(inherited.OnExit)],
		InternalEvents: s.InternalEvents[:len(inherited.InternalEvents)],
	})
}

// Writes returns the keys that a state's actions write, each once.
func Writes(state *model.State) []model.KeyName {
	writes := xslices.Filter(StateActions(state), func(a model.Action) bool { return a.Do.WritesKey() })
	keyOf := func(a model.Action) model.KeyName { return a.Key }
	return xslices.Map(Named(writes, keyOf), keyOf)
}

// ChoosesKeysWhileRunning reports whether an action takes the name of the key that it writes from a linked parameter. The machine can then
// write a key that none of its files names.
func (m *Machine) ChoosesKeysWhileRunning() bool {
	writesIfLinksRead := func(s State, name string) []model.KeyName {
		return Writes(Inherit(m.File, s.Own, func(model.KeyName) model.Value { return model.Text(name) }).State)
	}
	return slices.ContainsFunc(m.Effective, func(s State) bool {
		return s.HasLinkedArgument() && !slices.Equal(writesIfLinksRead(s, "A"), writesIfLinksRead(s, "B"))
	})
}

// HasLinkedArgument reports whether any parameter of the state's class takes its value from a key.
func (s State) HasLinkedArgument() bool {
	return slices.ContainsFunc(s.Arguments(), func(a Argument) bool { return a.Value.IsLink() })
}
