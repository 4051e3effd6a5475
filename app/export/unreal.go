package export

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/field"
	"wbpsm/model/validate"
)

func writeUnreal(_ context.Context, job Job) (result Result, err error) {
	def := forPlugin(job.Bundle.Root, &result)
	if errs := validate.Errors(job.Bundle); len(errs) > 0 {
		result.note("The definition has errors, which the export keeps. The first: %s", errs[0].Message)
	}
	c := converter{keepUnknown: true}
	result.Data, err = c.encode(c.fields(field.For[model.Definition](), reflect.ValueOf(*def)))
	return result, err
}

// forPlugin returns as much of a definition as the plugin can run, and notes the rest. Its fields that are extensions
// are still set.
func forPlugin(file *model.File, result *Result) *model.Definition {
	m := family.Read(file)
	def := *m.Definition
	def.States, def.Transitions = nil, nil
	for _, state := range m.Effective {
		def.States = append(def.States, state.State)
	}
	timers := timersOf(m)
	for _, t := range m.Transitions {
		written := withTypedValues(*t)
		switch from := m.Index(t.FromState); {
		case !t.Trigger.IsExtension():
		case timers[from] == t:
			state := *def.States[from]
			state.AutoTransitionDelay, state.AutoTransitionState, def.States[from] = t.Delay, t.ToState, &state
			result.note("%s is written as the auto-transition of %s, without its blend or actions: the plugin has no Trigger %s.", t, t.FromState, t.Trigger)
			continue
		case t.Trigger == model.TriggerCondition && (len(t.Rules) > 0 || !model.IsNone(t.ConditionFunctionName)):
			// Whenever such a request passes, the transition would have fired here.
			written.Trigger = model.TriggerManual
			result.note("The game must request %s, if %s, to take %s: the plugin has no Trigger %s.", t.ToState, gatesOf(t), t, t.Trigger)
		default:
			// As a Manual transition it would let through requests that are refused here.
			result.note("Left out the transition %s: the plugin has no Trigger %s.", t, t.Trigger)
			continue
		}
		def.Transitions = append(def.Transitions, written)
	}
	if len(def.Transitions) == 0 && len(m.Transitions) > 0 {
		result.note("No transition is left, so the plugin will allow every request.")
	}
	slices.SortStableFunc(def.Transitions, func(a, b *model.Transition) int { return cmp.Compare(a.Priority, b.Priority) })
	noteExtensions(&def, result)
	noteAssets(&def, result)
	return &def
}

// timersOf returns, by the index of its state, each Timed transition that the plugin's auto-transition can stand in for.
func timersOf(m *family.Machine) map[int]*model.Transition {
	first, fromAny := map[int]*model.Transition{}, (*model.Transition)(nil)
	sooner := func(t, than *model.Transition) bool {
		return than == nil || cmp.Or(cmp.Compare(t.Delay, than.Delay), cmp.Compare(t.Priority, than.Priority)) < 0
	}
	for _, t := range m.Transitions {
		switch from := m.Index(t.FromState); {
		case t.Trigger != model.TriggerTimed || t.HasGates():
		case from < 0:
			if model.IsNone(t.FromState) && sooner(t, fromAny) {
				fromAny = t
			}
		case model.Same(t.FromState, t.ToState) && m.Effective[from].ReEnterPolicy == model.ReEnterIgnore:
		case sooner(t, first[from]):
			first[from] = t
		}
	}
	maps.DeleteFunc(first, func(from int, t *model.Transition) bool {
		overtaken := fromAny != nil && !model.Same(fromAny.ToState, t.FromState) && sooner(fromAny, t)
		return overtaken || t.Delay <= 0 || m.Effective[from].HasTimer() || leavesConduit(m, t)
	})
	return first
}

func withTypedValues(t model.Transition) *model.Transition {
	t.Rules = slices.Clone(t.Rules)
	for i, rule := range t.Rules {
		t.Rules[i].Value, _ = rule.Value.As(rule.Source.Type())
	}
	return &t
}

// consequences says what the loss of an extension means, where that is not plain.
var consequences = map[string]string{
	"Priority":        " The transitions are written in its order instead.",
	"StateClass":      " The class's fields are written into each state instead.",
	"Parameters":      " Their values are written into each state instead; one that reads a key takes its default.",
	"Kind":            " A conduit becomes an ordinary state.",
	"RequiredTags":    " The plugin will take the transition whatever tags are held.",
	"BlockedTags":     " The plugin will take the transition whatever tags are held.",
	"PointerBindings": " The widget must make those requests from its own pointer events.",
	"Blackboard":      " The game must set each key that does not start at zero.",
	"Curves":          " In Unreal, import each exported curve into a colour curve, put those in a curve atlas, and choose that in each binding.",
}

// noteExtensions names each extension that is set, with the states or transitions that set it.
func noteExtensions(def *model.Definition, result *Result) {
	var order []*field.Field
	owners := map[*field.Field][]string{}
	field.Walk(def, func(at *field.Place, t *field.Type, _ reflect.Value) bool {
		f := at.Field
		if f == nil || f.Type != t || !f.Extension {
			return true
		}
		if f.IsDefault(at.Owner) {
			return false
		}
		if !slices.Contains(order, f) {
			order = append(order, f)
		}
		switch owner := at.Owner.Interface().(type) {
		case model.State:
			owners[f] = append(owners[f], model.Spell(owner.StateName))
		case model.Transition:
			owners[f] = append(owners[f], owner.String())
		}
		return false
	})
	for _, f := range order {
		if owners[f] == nil {
			result.note("Left out %s.%s", f.Name, consequences[f.Name])
		} else {
			result.note("Left out %s of %s.%s", f.Name, listed(owners[f]), consequences[f.Name])
		}
	}
}

// noteAssets names what is written as it stands, though it means something only here.
func noteAssets(def *model.Definition, result *Result) {
	seen := map[string]bool{}
	field.Walk(def, func(at *field.Place, t *field.Type, v reflect.Value) bool {
		if at.Field != nil && at.Field.Extension {
			return false
		}
		if t.Kind != field.Name || model.IsNone(v.String()) || seen[v.String()] {
			return true
		}
		switch name := v.Interface().(type) {
		case model.Reference:
			if _, isAsset := name.AssetName(); !isAsset {
				seen[v.String()] = true
				result.note("%s is the file %s. Choose its asset in Unreal.", at.Field.Name, name)
			}
		case model.PartName:
			if _, byTag := name.Tag(); byTag {
				seen[v.String()] = true
				result.note("%s is %s, but the plugin does not find parts by tag.", at.Field.Name, name)
			}
		}
		return true
	})
}
