package field

import (
	"fmt"
	"reflect"

	"wbpsm/model"
)

// Slot is the value at a path, with what the table knows of it.
type Slot struct {
	Value reflect.Value
	Type  *Type
	// Field is the innermost field around the value, and Owner the struct that has it.
	Field *Field
	Owner reflect.Value
}

// Get returns what stands at a path of a document or of one of its objects.
func Get[T any](root T, path model.Path) (Slot, bool) {
	slot := Slot{Value: reflect.ValueOf(root)}
	slot.Type = Of(slot.Value)
	for _, step := range path.Steps() {
		outer, t := reflect.Indirect(slot.Value), slot.Type.Indirect()
		inner, ok := child(t, outer, step)
		if !ok {
			return Slot{}, false
		}
		if t.Kind == Struct {
			slot.Field, slot.Owner = t.Field(step.Name), outer
		}
		slot.Value, slot.Type = inner, Of(inner)
	}
	return slot, true
}

// Set returns root with the value at a path replaced, sharing everything that is not on the way there.
func Set[T any](root T, path model.Path, value reflect.Value) (T, error) {
	next, ok := replace(reflect.ValueOf(root), path.Steps(), value)
	if !ok {
		return root, fmt.Errorf("there is no %s that holds a %s", path, value.Type())
	}
	return next.Interface().(T), nil
}

func replace(v reflect.Value, steps []model.PathStep, value reflect.Value) (reflect.Value, bool) {
	if len(steps) == 0 {
		if value.Kind() != v.Kind() || !value.CanConvert(v.Type()) {
			return v, false
		}
		return value.Convert(v.Type()), true
	}
	outer := reflect.Indirect(v)
	if !outer.IsValid() {
		return v, false
	}
	copied := shallowCopy(outer)
	inner, ok := child(Of(outer), copied, steps[0])
	if !ok {
		return v, false
	}
	next, ok := replace(inner, steps[1:], value)
	inner.Set(next)
	if v.Kind() == reflect.Pointer {
		return copied.Addr(), ok
	}
	return copied, ok
}

func child(t *Type, v reflect.Value, step model.PathStep) (reflect.Value, bool) {
	if !v.IsValid() {
		return v, false
	}
	switch t.Kind {
	case Struct:
		if f := t.Field(step.Name); f != nil {
			return f.In(v), true
		}
	case List:
		if step.Index >= 0 && step.Index < v.Len() {
			return v.Index(step.Index), true
		}
	case Map:
		if i := IndexOfKey(v, step.Name); i >= 0 {
			return v.Index(i).Field(1), true
		}
	default:
	}
	return reflect.Value{}, false
}

// IndexOfKey returns where a [model.Map] holds a key, or -1.
func IndexOfKey(entries reflect.Value, key string) int {
	for i := range entries.Len() {
		if model.Same(entries.Index(i).Field(0).String(), key) {
			return i
		}
	}
	return -1
}
