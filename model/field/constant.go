package field

import (
	"math"
	"reflect"

	"wbpsm/model"
)

// Holding returns a constant as a value that a field of a type without parts can be set to.
func (t *Type) Holding(constant model.Value) reflect.Value {
	switch t.Kind {
	case Bool:
		return reflect.ValueOf(constant.Number != 0)
	case Int:
		return reflect.ValueOf(int(max(math.MinInt32, min(constant.Number, math.MaxInt32))))
	case Float:
		return reflect.ValueOf(constant.Number)
	case Value:
		return reflect.ValueOf(constant)
	default:
		return reflect.ValueOf(constant.String())
	}
}
