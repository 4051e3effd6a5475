package pack

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"time"

	"wbpsm/model"
)

// table numbers values in the order in which they are first added.
type table[T comparable] struct {
	items   []T
	indexes map[T]int
}

func (t *table[T]) add(item T) int {
	index, found := t.indexes[item]
	if !found {
		if t.indexes == nil {
			t.indexes = map[T]int{}
		}
		index, t.items = len(t.items), append(t.items, item)
		t.indexes[item] = index
	}
	return index
}

// index returns the index of an item, or -1.
func (t *table[T]) index(item T) int {
	if index, found := t.indexes[item]; found {
		return index
	}
	return -1
}

// encoder writes the smallest pieces of a pack. Each text is stored once, and is written as its index.
type encoder struct {
	bytes []byte
	texts table[string]
}

// take returns what has been written since the last call.
func (e *encoder) take() (written []byte) {
	written, e.bytes = e.bytes, nil
	return written
}

// int writes a whole number, clamped to the 32 bits that the runtime has for it.
func (e *encoder) int(n int) {
	e.bytes = binary.AppendVarint(e.bytes, int64(max(math.MinInt32, min(n, math.MaxInt32))))
}

func (e *encoder) time(t time.Duration) { e.bytes = binary.AppendVarint(e.bytes, int64(t)) }

func (e *encoder) bool(b bool) { e.int(int(model.Bool(b).Number)) }

// number writes a small whole number as twice its value, and any other as a 1 followed by its eight bytes.
func (e *encoder) number(n float64) {
	switch {
	case math.IsNaN(n):
		e.int(0)
	case n == math.Trunc(n) && math.Abs(n) < math.MaxInt32/2:
		e.int(2 * int(n))
	default:
		e.int(1)
		e.bytes = binary.LittleEndian.AppendUint64(e.bytes, math.Float64bits(max(-math.MaxFloat64, min(n, math.MaxFloat64))))
	}
}

func (e *encoder) numbers(numbers ...float64) {
	for _, n := range numbers {
		e.number(n)
	}
}

func (e *encoder) text(text string) { e.int(e.texts.add(text)) }

func (e *encoder) indexes(indexes []int) { writeList(e, indexes, e.int) }

// keyType writes a key's type. The runtime keeps 0 for no type.
func (e *encoder) keyType(kind model.KeyType, hasType bool) {
	if hasType {
		e.int(int(kind) + 1)
	} else {
		e.int(0)
	}
}

// value writes a constant. A link has no type.
func (e *encoder) value(v model.Value) {
	switch v.Kind {
	case model.BoolValue:
		e.keyType(model.TypeBool, true)
		e.number(v.Number)
	case model.NumberValue:
		e.keyType(model.TypeFloat, true)
		e.number(v.Number)
	case model.TextValue:
		e.keyType(model.TypeString, true)
		e.text(v.Text)
	default:
		e.keyType(0, false)
	}
}

func (e *encoder) request(r model.Request) {
	e.text(string(r.TargetState))
	e.bool(r.Force)
	e.int(r.CallerPriority)
}

func writeList[T any](e *encoder, items []T, write func(T)) {
	e.int(len(items))
	for _, item := range items {
		write(item)
	}
}

func writeTexts[S ~string](e *encoder, texts []S) {
	writeList(e, texts, func(text S) { e.text(string(text)) })
}

// writeNames writes names, and then the order in which the runtime searches them.
func writeNames[S ~string](e *encoder, names []S) {
	writeTexts(e, names)
	writeOrder(e, names)
}

func writeOrder[S ~string](e *encoder, names []S) {
	order, folded := make([]int, len(names)), make([]S, len(names))
	for i, name := range names {
		// The suffix keeps "None" from being folded to nothing, and sorts before every letter.
		order[i], folded[i] = i, model.Fold(name+"\x00")
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(folded[a], folded[b]) })
	for _, index := range order {
		e.int(index)
	}
}

func (e *encoder) writeTextTable() {
	writeList(e, e.texts.items, func(text string) {
		e.int(len(text))
		e.bytes = append(e.bytes, text...)
	})
	writeOrder(e, e.texts.items)
}
