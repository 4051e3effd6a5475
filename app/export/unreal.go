package export

import (
	"cmp"
	"context"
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
	for _, t := range m.Transitions {
		// Without its trigger it would be a Manual transition, and let through requests that are refused here.
		if t.Trigger > model.TriggerOnAnimationFinished {
			result.note("Left out the transition %s: the plugin has no Trigger %s.", t, t.Trigger)
		} else {
			def.Transitions = append(def.Transitions, withTypedValues(*t))
		}
	}
	if len(def.Transitions) == 0 && len(m.Transitions) > 0 {
		result.note("No transition is left, so the plugin will allow every request.")
	}
	slices.SortStableFunc(def.Transitions, func(a, b *model.Transition) int { return cmp.Compare(a.Priority, b.Priority) })
	noteExtensions(&def, result)
	noteAssets(&def, result)
	return &def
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
	"Priority":     " The transitions are written in its order instead.",
	"StateClass":   " The class's fields are written into each state instead.",
	"Parameters":   " Their values are written into each state instead; one that reads a key takes its default.",
	"Kind":         " A conduit becomes an ordinary state.",
	"RequiredTags": " The plugin will take the transition whatever tags are held.",
	"BlockedTags":  " The plugin will take the transition whatever tags are held.",
	"Blackboard":   " The game must set each key that does not start at zero.",
	"Curves":       " Export each in the curve format, and give its bindings an atlas.",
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
