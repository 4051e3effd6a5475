package edit

import (
	"reflect"
	"slices"

	"wbpsm/model"
	"wbpsm/model/field"
)

// ApplyPreset gives a definition a preset's states, transitions, bindings and layout in place of its own. Its other keys
// and curves stay. So does its mock, which is given, unless it has none or a blank one; the preset's bindings to parts
// that the mock lacks are then left out.
func ApplyPreset(preset *model.Definition, mock *model.Widget) Edit {
	return onDefinition("Apply preset "+string(preset.Preset), func(def *model.Definition) error {
		next := keepIdentity(def, preset)
		if !TakesPresetMock(def) {
			next = fitted(next, mock)
			next.Widget, next.OwnerWidgetClass = def.Widget, def.OwnerWidgetClass
		}
		next.Blackboard = merged(def.Blackboard, next.Blackboard, func(k model.BlackboardKey) string { return string(k.Key) })
		next.Curves = merged(def.Curves, next.Curves, func(c model.Curve) string { return string(c.Name) })
		next.Extra = def.Extra
		*def = *next
		return nil
	})
}

// TakesPresetMock reports whether a definition has no mock worth keeping.
func TakesPresetMock(def *model.Definition) bool {
	return model.IsNone(def.OwnerWidgetClass) && (def.Widget == nil || reflect.DeepEqual(def.Widget, NewWidget()))
}

// MissingParts returns the parts that a preset names and a mock, which may be nil, lacks.
func MissingParts(preset *model.Definition, mock *model.Widget) (missing []model.PartName) {
	bare := *preset
	bare.Widget = nil
	field.EachName(&bare, field.Parts, func(use field.Use) {
		if name := model.PartName(use.Name); mock != nil && len(mock.Select(name)) == 0 && !slices.Contains(missing, name) {
			missing = append(missing, name)
		}
	})
	return missing
}

func fitted(preset *model.Definition, mock *model.Widget) *model.Definition {
	missing, next := MissingParts(preset, mock), *preset
	next.PointerBindings = without(preset.PointerBindings, func(b model.PointerBinding) bool { return slices.Contains(missing, b.WidgetName) })
	next.States = nil
	for _, state := range preset.States {
		copied := *state
		copied.CurveAtlasBindings = without(state.CurveAtlasBindings, func(b model.CurveBinding) bool { return slices.Contains(missing, b.WidgetName) })
		next.States = append(next.States, &copied)
	}
	used := usedIn(&model.Definition{States: next.States}, field.Curves)
	next.Curves = without(preset.Curves, func(c model.Curve) bool { return !used[string(model.Fold(c.Name))] })
	return &next
}

// merged returns the old items whose names the new ones do not have, then the new.
func merged[T any](old, added []T, name func(T) string) []T {
	return slices.Concat(without(old, func(item T) bool {
		return slices.ContainsFunc(added, func(other T) bool { return model.Same(name(item), name(other)) })
	}), added)
}
