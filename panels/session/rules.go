package session

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
)

// Keys returns the blackboard keys of the machines around the document.
func (f Focus) Keys() []family.Key { return slices.Concat(family.Of(f.Runner().Bundle.Root)...).Keys() }

// RuleOn returns the usual rule about a key of a type, or false if no rule can read that type.
func RuleOn(key model.KeyName, t model.KeyType) (model.Rule, bool) {
	switch t {
	case model.TypeBool:
		return model.Rule{Source: model.SourceBlackboardBool, Key: key, Comparison: model.IsTrue}, true
	case model.TypeInt:
		return model.Rule{Source: model.SourceBlackboardInt, Key: key, Comparison: model.Greater, Value: model.Number(0)}, true
	case model.TypeFloat:
		return model.Rule{Source: model.SourceBlackboardFloat, Key: key, Comparison: model.Greater, Value: model.Number(0)}, true
	case model.TypeName:
		return model.Rule{Source: model.SourceBlackboardName, Key: key, Comparison: model.Equal, Value: model.Text("")}, true
	case model.TypeString:
		return model.Rule{Source: model.SourceBlackboardString, Key: key, Comparison: model.Equal, Value: model.Text("")}, true
	default:
		return model.Rule{}, false
	}
}

// StartingRules returns a sound rule for each thing that one could read: the keys, then the machine's own clocks and states.
func (f Focus) StartingRules() (rules []model.Rule) {
	for _, key := range f.Keys() {
		if rule, ok := RuleOn(key.Name, key.Type); ok {
			rules = append(rules, rule)
		}
	}
	var state model.StateName
	if def := f.Definition(); def != nil {
		state = def.InitialState
	}
	return append(rules,
		model.Rule{Source: model.SourceTimeInState, Comparison: model.GreaterOrEqual, Value: model.Number(0.5)},
		model.Rule{Source: model.SourceAnimationProgress, Comparison: model.GreaterOrEqual, Value: model.Number(0.5)},
		model.Rule{Source: model.SourcePreviousState, Comparison: model.Equal, Value: model.Text(string(state))},
		model.Rule{Source: model.SourceCurrentState, Comparison: model.NotEqual, Value: model.Text(string(state))},
	)
}
