package runtime

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"wbpsm/model"
)

// structField is a field of a host's struct that stands as a view model's field.
type structField struct {
	name  fieldName
	value reflect.Value
	// last is what the struct held when the two were last made equal.
	last Value
}

// BindStruct makes the struct that pointer points to the widget's view model of that name, in place of the mock's.
// Its exported bools, numbers, strings, pointers and interfaces are fields, by their Go names. The machine reads them
// whenever it settles and writes those that a binding changes, so the struct belongs to the machine's goroutine.
// A name that the program does not use is an error. An untyped nil ends the binding.
func (m Machine) BindStruct(name model.ViewModelName, pointer any) error {
	v := reflect.ValueOf(pointer)
	if pointer != nil && (v.Kind() != reflect.Pointer || v.Elem().Kind() != reflect.Struct) {
		return fmt.Errorf("the view model %s must be a pointer to a struct, not %T", name, pointer)
	}
	if pointer != nil && !slices.ContainsFunc(m.w.Program.fields, func(f fieldName) bool { return model.Same(f.viewModel, name) }) {
		return fmt.Errorf("neither the mock nor a binding has a view model named %s", name)
	}
	h := m.w.hooked()
	h.structs = slices.DeleteFunc(h.structs, func(f structField) bool { return model.Same(f.name.viewModel, name) })
	if pointer == nil {
		return nil
	}
	for _, f := range reflect.VisibleFields(v.Elem().Type()) {
		value, err := v.Elem().FieldByIndexErr(f.Index)
		if err == nil && value.CanSet() && readStructField(value).typed {
			h.structs = append(h.structs, structField{name: fieldName{name, model.FieldName(f.Name)}, value: value})
		}
	}
	m.touchWidget((*instance).pullStructs)
	return nil
}

func (w *instance) pullStructs() {
	for i := 0; w.hooks != nil && i < len(w.hooks.structs); i++ {
		f := &w.hooks.structs[i]
		now := readStructField(f.value)
		if _, finite := now.as(now.kind); finite && !now.equals(f.last) {
			f.last = now
			w.storeField(w.fieldIndex(f.name), now)
		}
	}
}

// forgetStructs makes the next pull read every field anew.
func (w *instance) forgetStructs() {
	for i := 0; w.hooks != nil && i < len(w.hooks.structs); i++ {
		w.hooks.structs[i].last = Value{}
	}
}

func (w *instance) pushStructs() {
	for i := 0; w.hooks != nil && i < len(w.hooks.structs); i++ {
		f := &w.hooks.structs[i]
		if value := w.field(w.fieldIndex(f.name)); value.typed && !value.equals(f.last) {
			writeStructField(f.value, value)
			f.last = readStructField(f.value)
		}
	}
}

func readStructField(v reflect.Value) Value {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		return Bool(v.Bool())
	case v.CanInt():
		return Value{kind: model.TypeInt, typed: true, number: float64(v.Int())}
	case v.CanUint():
		return Value{kind: model.TypeInt, typed: true, number: float64(v.Uint())}
	case v.CanFloat():
		return Float(v.Float())
	case kind == reflect.String:
		return String(v.String())
	case kind != reflect.Pointer && kind != reflect.Interface:
		return Value{}
	case v.IsNil():
		return Object(nil)
	}
	return Object(v.Interface())
}

// writeStructField holds a number within what the field can take, and ignores a value of the wrong kind.
func writeStructField(v reflect.Value, value Value) {
	kind := readStructField(v).kind
	if _, fits := value.as(kind); !fits || !value.typed {
		return
	}
	switch {
	case kind == model.TypeBool:
		v.SetBool(value.Bool())
	case v.CanInt():
		limit := math.Ldexp(1, min(v.Type().Bits()-1, 53))
		v.SetInt(int64(max(-limit, min(value.number, limit-1))))
	case v.CanUint():
		v.SetUint(uint64(max(0, min(value.number, math.Ldexp(1, min(v.Type().Bits(), 53))-1))))
	case v.CanFloat():
		v.SetFloat(value.number)
	case kind == model.TypeString:
		v.SetString(value.text)
	case value.object == nil:
		v.SetZero()
	case reflect.TypeOf(value.object).AssignableTo(v.Type()):
		v.Set(reflect.ValueOf(value.object))
	}
}
