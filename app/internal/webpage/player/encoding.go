package player

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"

	"wbpsm/model"
)

// A page's content is in a binary form of its own, which the player reads while the reviewer waits. A JSON library spends a tenth of
// a second on its first look at the model's types, and gob loses a pointer to zero.
//
// Whole numbers and lengths are varints. A pointer starts with whether it is set. A struct is its number of fields, then the index and
// value of each field that is not zero, and then that number again.

// Encode leaves out the comments of the files and the fields that this release does not know. The page never shows them, and they were
// not written for a reviewer.
func (c *Content) Encode() ([]byte, error) {
	var e encoder
	e.value(reflect.ValueOf(c).Elem())
	return e.data, e.err
}

type encoder struct {
	data []byte
	err  error
}

func (e *encoder) number(n int) { e.data = binary.AppendVarint(e.data, int64(n)) }

func (e *encoder) flag(set bool) bool {
	if set {
		e.number(1)
	} else {
		e.number(0)
	}
	return set
}

func (e *encoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		e.flag(v.Bool())
	case v.CanInt():
		e.data = binary.AppendVarint(e.data, v.Int())
	case v.CanUint():
		e.data = binary.AppendVarint(e.data, int64(v.Uint()))
	case v.CanFloat():
		e.data = binary.LittleEndian.AppendUint64(e.data, math.Float64bits(v.Float()))
	case kind == reflect.String:
		e.number(v.Len())
		e.data = append(e.data, v.String()...)
	case kind == reflect.Pointer:
		if e.flag(!v.IsNil()) {
			e.value(v.Elem())
		}
	case kind == reflect.Slice, kind == reflect.Array:
		e.number(v.Len())
		for i := range v.Len() {
			e.value(v.Index(i))
		}
	case kind == reflect.Struct:
		e.number(v.NumField())
		for i := range v.NumField() {
			if field := v.Field(i); field.CanInterface() && !field.IsZero() && !isLeftOut(field.Type()) {
				e.number(i)
				e.value(field)
			}
		}
		e.number(v.NumField())
	default:
		e.err = fmt.Errorf("a page cannot hold a %s", v.Type())
	}
}

func isLeftOut(t reflect.Type) bool {
	return t == reflect.TypeFor[[]model.Comment]() || t == reflect.TypeFor[[]model.UnknownField]()
}

var errStalePlayer = errors.New("the page's player and its content are from different versions of wbpsm; run `make web-player`")

// Decode reads what [Content.Encode] wrote. The page's compression has a checksum, so the data is whole. But a player that was not
// compiled again after a change to the model has other types, and reads nonsense.
func (c *Content) Decode(data []byte) (err error) {
	defer func() {
		if recover() != nil {
			err = errStalePlayer
		}
	}()
	(&decoder{data}).value(reflect.ValueOf(c).Elem())
	return nil
}

// decoder panics on data that does not fit the type.
type decoder struct{ rest []byte }

func (d *decoder) take(length int) (taken []byte) {
	taken, d.rest = d.rest[:length], d.rest[length:]
	return taken
}

func (d *decoder) number() int64 {
	n, length := binary.Varint(d.rest)
	if length <= 0 {
		panic(errStalePlayer)
	}
	d.take(length)
	return n
}

func (d *decoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(d.number() != 0)
	case v.CanInt():
		v.SetInt(d.number())
	case v.CanUint():
		v.SetUint(uint64(d.number()))
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(binary.LittleEndian.Uint64(d.take(8))))
	case kind == reflect.String:
		v.SetString(string(d.take(int(d.number()))))
	case kind == reflect.Pointer:
		if d.number() != 0 {
			v.Set(reflect.New(v.Type().Elem()))
			d.value(v.Elem())
		}
	case kind == reflect.Slice, kind == reflect.Array:
		length := int(d.number())
		if length > len(d.rest) {
			panic(errStalePlayer)
		}
		if kind == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), length, length))
		}
		for i := range length {
			d.value(v.Index(i))
		}
	case kind == reflect.Struct && int(d.number()) == v.NumField():
		for i := int(d.number()); i != v.NumField(); i = int(d.number()) {
			d.value(v.Field(i))
		}
	default:
		panic(errStalePlayer)
	}
}
