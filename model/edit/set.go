package edit

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/field"
)

// Set sets the field at a path. If the field declares a name, every use of the old name is renamed too.
func Set[T any](path model.Path, value T) Edit { return SetValue(path, reflect.ValueOf(value)) }

// SetValue is like [Set], for a reflect.Value.
func SetValue(path model.Path, value reflect.Value) Edit {
	return onSlot("Change", path, func(doc model.Document, slot field.Slot) (model.Document, error) {
		if value.Kind() != slot.Value.Kind() || !value.CanConvert(slot.Type.Go) {
			return nil, fmt.Errorf("%s cannot hold such a value", path)
		}
		unbound := rebind(doc, path, func(bound model.Path) (model.Path, bool) { return bound, !bound.Within(path) })
		if reflect.DeepEqual(value.Convert(slot.Type.Go).Interface(), slot.Value.Interface()) && !overridesClass(doc, path, slot) {
			return unbound, nil
		}
		doc = unbound
		if slot.Field.Declares {
			return rename(doc, path, slot, value.String())
		}
		return put(doc, path, value)
	})
}

// Inherit clears a state's own value for a field, so that its class's value applies again.
func Inherit(path model.Path) Edit {
	return onSlot("Reset", path, func(doc model.Document, slot field.Slot) (model.Document, error) {
		if !slot.Field.IsGiven(slot.Owner) {
			return doc, nil
		}
		return changeOwner(doc, path, func(owner reflect.Value) {
			slot.Field.In(owner).Set(slot.Field.Default())
			setExplicit(owner, slot.Field, false)
			extra := slot.Field.Owner.Extra(owner)
			extra.Translations = slices.DeleteFunc(slices.Clone(extra.Translations), func(t model.Translation) bool {
				return t.Field == slot.Field.Name
			})
			slot.Field.Owner.SetExtra(owner, extra)
		})
	})
}

func onSlot(verb string, path model.Path, change func(model.Document, field.Slot) (model.Document, error)) Edit {
	return Edit{Name: verb + " " + lastFieldName(path), Apply: func(doc model.Document) (model.Document, error) {
		slot, ok := field.Get(doc, path)
		if !ok || slot.Field == nil {
			return nil, fmt.Errorf("%s is no longer there", path)
		}
		return change(doc, slot)
	}}
}

// lastFieldName returns the last field name on a path in lower-case words, for the name of an edit.
func lastFieldName(path model.Path) string {
	for _, step := range slices.Backward(path.Steps()) {
		if step.Index < 0 {
			return strings.TrimPrefix(strings.ToLower(field.Words(step.Name)), "b ")
		}
	}
	return ""
}

// put sets a value, then normalises the object around it, so that it equals what reading the saved file would give.
func put(doc model.Document, path model.Path, value reflect.Value) (model.Document, error) {
	before := doc
	doc, err := field.Set(doc, path, value)
	if err != nil {
		return nil, err
	}
	slot, _ := field.Get(doc, path)
	return changeOwner(doc, path, func(owner reflect.Value) {
		field.NormalizeValue(owner)
		if part, ok := owner.Addr().Interface().(*model.Part); ok {
			*part = *withShadesFollowing(part, cmp.Or(PartAt(before, ownerOf(doc, path)), part).Brush())
		}
		if state, ok := owner.Addr().Interface().(*model.State); ok {
			setExplicit(owner, slot.Field, slot.Field.IsDefault(owner))
			if model.IsNone(state.StateClass) && state.Extra != nil {
				for _, f := range slot.Field.Owner.Fields {
					setExplicit(owner, f, false)
				}
			}
		}
	})
}

// overridesClass reports whether setting a field to its current value still has an effect: it overrides the state's class.
func overridesClass(doc model.Document, path model.Path, slot field.Slot) bool {
	state, ok := slot.Owner.Interface().(model.State)
	return ok && doc.FileKind() == model.DefinitionFile && len(path.Steps()) == 3 &&
		!model.IsNone(state.StateClass) && !slot.Field.IsGiven(slot.Owner)
}

func setExplicit(owner reflect.Value, changed *field.Field, explicit bool) {
	extra := changed.Owner.Extra(owner)
	var names []string
	for _, f := range changed.Owner.Fields {
		if f == changed && explicit || f != changed && slices.Contains(extra.Explicit, f.Name) {
			names = append(names, f.Name)
		}
	}
	extra.Explicit = names
	changed.Owner.SetExtra(owner, extra)
}

// changeOwner lets change write to a copy of the innermost object around a path.
func changeOwner(doc model.Document, path model.Path, change func(owner reflect.Value)) (model.Document, error) {
	return changeObject(doc, ownerOf(doc, path), change)
}

// ownerOf returns the path of the innermost object around a path, which must exist.
func ownerOf(doc model.Document, path model.Path) model.Path {
	for {
		path = path.Parent()
		if slot, _ := field.Get(doc, path); slot.Type.Indirect().Kind == field.Struct {
			return path
		}
	}
}

func changeObject(doc model.Document, path model.Path, change func(object reflect.Value)) (model.Document, error) {
	slot, ok := field.Get(doc, path)
	if !ok || slot.Type.Indirect().Kind != field.Struct || !reflect.Indirect(slot.Value).IsValid() {
		return nil, fmt.Errorf("%s is no longer there", path)
	}
	copied := slot.Type.New()
	reflect.Indirect(copied).Set(reflect.Indirect(slot.Value))
	change(reflect.Indirect(copied))
	return field.Set(doc, path, copied)
}

// RemoveUnknown drops a field that this release does not know from the object at a path.
func RemoveUnknown(object model.Path, name string) Edit {
	return Edit{Name: "Remove " + name, Apply: func(doc model.Document) (model.Document, error) {
		return changeObject(doc, object, func(v reflect.Value) {
			extra := field.Of(v).Extra(v)
			extra.Unknown = slices.DeleteFunc(slices.Clone(extra.Unknown), func(u model.UnknownField) bool { return u.Name == name })
			field.Of(v).SetExtra(v, extra)
		})
	}}
}
