package fuzz

import (
	"math"
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/field"
)

// valuesAround returns a constant, and the nearest values on either side of it that a rule tells from it.
func valuesAround(constant model.Value, t model.KeyType) []model.Value {
	constant, _ = constant.As(t)
	switch n := constant.Number; t {
	case model.TypeBool:
		return []model.Value{model.Bool(true), model.Bool(false)}
	case model.TypeInt:
		return numbers(math.Floor(n), math.Floor(n)-1, math.Floor(n)+1)
	case model.TypeFloat:
		// Floats are equal within 0.0001: the first pair is inside that, and the second outside.
		return numbers(n, nudged(n, -0.00005), nudged(n, 0.00005), nudged(n, -0.001), nudged(n, 0.001))
	default:
		return []model.Value{model.Text(constant.Text), model.Text(""), model.Text("Other")}
	}
}

func numbers(all ...float64) (values []model.Value) {
	for _, n := range all {
		values = append(values, model.Number(n))
	}
	return values
}

// nudged adds to a number, without the stray digits of binary arithmetic.
func nudged(n, by float64) float64 {
	if math.Abs(n) > 1e9 {
		return math.Nextafter(n, by*math.MaxFloat64)
	}
	return math.Round((n+by)*1e6) / 1e6
}

// addWrites offers each key at its zero and at its default. The rules add their own constants.
func (t *track) addWrites() {
	t.mappers = map[model.KeyName][]*model.Step{}
	typed := map[model.KeyName]bool{}
	for _, key := range t.relatives.Keys() {
		typed[model.Fold(key.Name)] = true
		t.write(key.Name, plainValues(key.Type)...)
	}
	for _, m := range t.relatives {
		for _, declared := range m.Blackboard {
			if constant, _ := declared.Default.As(declared.Type); !model.IsNone(declared.Key) {
				t.write(declared.Key, constant)
			}
		}
		// Actions, parameters and view models may use keys that have no type until they are written.
		field.EachName(m.Definition, field.Keys, func(use field.Use) {
			if key := model.KeyName(use.Name); !typed[model.Fold(key)] {
				t.write(key, model.Number(1), model.Bool(true))
			}
		})
	}
}

func plainValues(t model.KeyType) []model.Value {
	if t.ValueKind() == model.NumberValue {
		return numbers(0, 1, -1)
	}
	return valuesAround(model.Value{}, t)
}

// write adds the steps that give a key some values: directly, and through each view model that feeds it.
func (t *track) write(key model.KeyName, values ...model.Value) (steps []*model.Step) {
	for _, value := range values {
		steps = append(steps, t.add(Write, model.Step{Set: model.Map[model.KeyName, model.Value]{{Key: key, Value: value}}, Machine: t.address}))
		for _, m := range t.relatives {
			for _, b := range m.ViewModelBindings {
				if model.Same(b.BlackboardKey, key) && b.Direction != model.BlackboardToViewModel && !model.Same(b.WidgetViewModelProperty, model.PointerViewModel) {
					fields := model.Map[model.FieldName, model.Value]{{Key: b.ViewModelField, Value: value}}
					steps = append(steps, t.add(Write, model.Step{
						ViewModel: model.Map[model.ViewModelName, model.Map[model.FieldName, model.Value]]{{Key: b.WidgetViewModelProperty, Value: fields}},
					}))
				}
			}
		}
	}
	return steps
}

// turners returns the inputs that can turn a rule on a way out of a state.
func (t *track) turners(m *family.Machine, from model.StateName, rule model.Rule) []*model.Step {
	constant, _ := rule.Value.As(rule.Source.Type())
	switch {
	case rule.Source.ReadsKey():
		return slices.Concat(t.write(rule.Key, valuesAround(constant, rule.Source.Type())...), t.mappers[model.Fold(rule.Key)])
	case rule.Source == model.SourceTimeInState:
		return t.waitsAround(model.Seconds(constant.Number))
	case rule.Source == model.SourceAnimationProgress && m.Index(from) >= 0:
		state := m.Effective[m.Index(from)]
		length, _ := state.Length(t.widget)
		return t.waitsAround(timeTo(state, length*model.Seconds(constant.Number)))
	}
	return nil
}

// opener returns values that together let a transition's rules on keys pass. One key at a time, a walk would seldom get there.
func opener(transition *model.Transition) (values model.Map[model.KeyName, model.Value]) {
	for _, rule := range transition.Rules {
		if _, given := values.Get(rule.Key); given || !rule.Source.ReadsKey() {
			continue
		}
		value, _ := rule.Value.As(rule.Source.Type())
		if rule.Comparison == model.IsTrue || rule.Comparison == model.IsFalse {
			value, _ = model.Value{}.As(rule.Source.Type())
		}
		switch around := valuesAround(value, rule.Source.Type()); {
		case !slices.Contains([]model.Comparison{model.NotEqual, model.IsTrue, model.Greater, model.Less}, rule.Comparison):
		case value.Kind == model.BoolValue:
			value = model.Bool(value.Number == 0)
		case rule.Comparison == model.Less:
			value = around[len(around)-2]
		default:
			value = around[len(around)-1]
		}
		values = append(values, model.Entry[model.KeyName, model.Value]{Key: rule.Key, Value: value})
	}
	return values
}

// longestWait keeps a walk within the time that a machine can count.
const longestWait model.Seconds = 24 * 60 * 60

// waitsAround returns the waits that end at a deadline, and a microsecond on either side of it.
func (t *track) waitsAround(deadline model.Seconds) (steps []*model.Step) {
	for _, by := range []float64{0, -1e-6, 1e-6} {
		if wait := model.Seconds(nudged(float64(deadline), by)); wait > 0 && wait <= longestWait {
			steps = append(steps, t.add(Wait, model.Step{Wait: &wait}))
		}
	}
	return steps
}

// timeTo returns how long a state's playback takes to get to a position.
func timeTo(state family.State, position model.Seconds) model.Seconds {
	if !model.IsNone(state.AnimationName) {
		position -= state.StartTime
	}
	return position / model.Seconds(state.PlaybackRate)
}
