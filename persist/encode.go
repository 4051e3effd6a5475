package persist

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/words"
	"wbpsm/persist/disk"
)

// Encode returns a document in the canonical form. It refuses one that could not be read back.
func Encode(doc model.Document, ending LineEnding) ([]byte, error) {
	v := reflect.ValueOf(doc)
	if doc == nil || field.Of(v) == nil || v.IsNil() {
		return nil, errors.New("only documents that are kept as JSON can be written")
	}
	if def, ok := doc.(*model.Definition); ok {
		if slices.Contains(def.States, nil) {
			return nil, errors.New("the list of states holds nil")
		}
		ordered := *def
		ordered.Layout.Nodes = orderedNodes(def)
		v = reflect.ValueOf(&ordered)
	}
	if !slices.Contains([]LineEnding{"", LF, CRLF, CR}, ending) {
		return nil, fmt.Errorf("%q is not a line ending", ending)
	}
	e := encoder{ending: cmp.Or(ending, LF)}
	e.open('{')
	e.key(versionField)
	e.write(strconv.Itoa(model.FormatVersion))
	e.fields(field.Of(v).Elem, v.Elem())
	e.close('}')
	e.write(string(e.ending))
	if len(e.out) > model.MaxFileBytes {
		e.fail(disk.ErrTooLarge)
	}
	if e.err != nil {
		return nil, e.err
	}
	return e.out, nil
}

func overLimit(f *field.Field, count int) error {
	return fmt.Errorf("%s has %d items, over the %w of %s %s", f.Name, count, ErrLimit, words.WithCommas(mostItems(f)), strings.ToLower(f.Label))
}

type encoder struct {
	out    []byte
	ending LineEnding
	depth  int
	empty  bool // the innermost open list or object has no line of its own yet
	// inClass is set within the state of a state class, where a value may come from a parameter.
	inClass bool
	err     error
}

func (e *encoder) fail(err error)    { e.err = cmp.Or(e.err, err) }
func (e *encoder) write(text string) { e.out = append(e.out, text...) }
func (e *encoder) quote(text string) { e.out = append(e.out, hujson.String(text)...) }

func (e *encoder) open(bracket byte) {
	e.out, e.empty = append(e.out, bracket), true
	if e.depth++; e.depth > model.MaxNesting {
		e.fail(fmt.Errorf("the document is nested deeper than the %w of %d", ErrLimit, model.MaxNesting))
	}
}

func (e *encoder) close(bracket byte) {
	e.depth--
	if !e.empty {
		e.newline()
	}
	e.out, e.empty = append(e.out, bracket), false
}

func (e *encoder) newline() {
	e.write(string(e.ending))
	for range e.depth {
		e.write("  ")
	}
}

func (e *encoder) item() {
	if !e.empty {
		e.write(",")
	}
	e.empty = false
	e.newline()
}

func (e *encoder) key(name string) {
	e.item()
	e.quote(name)
	e.write(": ")
}

func (e *encoder) fields(t *field.Type, v reflect.Value) {
	extra := t.Extra(v)
	for _, f := range t.Fields {
		if !f.Always && !f.IsGiven(v) {
			continue
		}
		if most := mostItems(f); most > 0 && f.In(v).Len() > most {
			e.fail(overLimit(f, f.In(v).Len()))
		}
		e.key(f.Name)
		outer := e.inClass
		e.inClass = outer || isClassState(f)
		e.value(f.Type, f.In(v), f, -1, extra.Bound)
		e.inClass = outer
	}
	seen := map[string]bool{}
	for _, unknown := range extra.Unknown {
		if t.Field(unknown.Name) != nil || repeats(seen, unknown.Name) || e.depth == 1 && strings.EqualFold(unknown.Name, versionField) {
			e.fail(fmt.Errorf("the unknown field %q has the name of another field", unknown.Name))
		}
		if !gjson.Valid(unknown.JSON) {
			e.fail(fmt.Errorf("the unknown field %q does not hold JSON", unknown.Name))
		}
		e.key(unknown.Name)
		e.raw(gjson.Parse(unknown.JSON))
	}
}

// repeats notes a key of an object, and reports whether the object has it already.
func repeats(seen map[string]bool, key string) bool {
	folded := model.Fold(key)
	repeated := seen[folded]
	seen[folded] = true
	return repeated
}

// value writes a field f, or the item of it at an index, unless that place is bound to a class parameter.
func (e *encoder) value(t *field.Type, v reflect.Value, f *field.Field, index int, bound []model.BoundField) {
	for _, b := range bound {
		if b.Path == itemPath(f, index) {
			e.constantOrLink(model.Value{Kind: model.ParameterValue, Text: string(b.Parameter)}, f)
			return
		}
	}
	switch t.Kind {
	case field.Pointer:
		if v.IsNil() {
			e.write("null")
		} else {
			e.value(t.Elem, v.Elem(), f, index, nil)
		}
	case field.Struct:
		e.open('{')
		e.fields(t, v)
		e.close('}')
	case field.List:
		e.open('[')
		for i := range v.Len() {
			e.item()
			e.value(t.Elem, v.Index(i), f, i, bound)
		}
		e.close(']')
	case field.Map:
		e.open('{')
		seen := make(map[string]bool, v.Len())
		for i := range v.Len() {
			key := model.Spell(v.Index(i).Field(0).String())
			if repeats(seen, key) {
				e.fail(fmt.Errorf("%s has the key %q twice", f.Name, key))
			}
			e.key(key)
			e.value(t.Elem, v.Index(i).Field(1), f, i, nil)
		}
		e.close('}')
	default:
		e.scalar(t, v, f)
	}
}

func (e *encoder) scalar(t *field.Type, v reflect.Value, f *field.Field) {
	switch t.Kind {
	case field.Bool:
		e.write(strconv.FormatBool(v.Bool()))
	case field.Int:
		if v.Int() != int64(int32(v.Int())) {
			e.fail(fmt.Errorf("%s is %d, which does not fit 32 bits", f.Name, v.Int()))
		}
		e.write(strconv.FormatInt(v.Int(), 10))
	case field.Float:
		e.number(v.Float(), f)
	case field.Text:
		e.quote(v.String())
	case field.Name:
		e.quote(model.Spell(v.String()))
	case field.Enum:
		if v.Uint() >= uint64(len(t.Choices.Names)) {
			e.fail(fmt.Errorf("%s is %d, which is none of its values", f.Name, v.Uint()))
		}
		e.quote(v.Interface().(model.Enum).String())
	case field.Vector, field.Color:
		e.open('[')
		for i := range v.Len() {
			if i > 0 {
				e.write(", ")
			}
			e.number(v.Index(i).Float(), f)
		}
		e.close(']')
	default:
		e.constantOrLink(v.Interface().(model.Value), f)
	}
}

func (e *encoder) number(n float64, f *field.Field) {
	if math.IsNaN(n) || math.IsInf(n, 0) {
		e.fail(fmt.Errorf("%s is %v, which JSON cannot hold", f.Name, n))
	}
	e.write(model.FormatNumber(narrowed(n)))
}

func (e *encoder) constantOrLink(value model.Value, f *field.Field) {
	switch value.Kind {
	case model.NoValue:
		e.write("null")
	case model.BoolValue:
		e.write(value.String())
	case model.NumberValue:
		e.number(value.Number, f)
	case model.TextValue:
		e.quote(value.Text)
	case model.KeyValue:
		if !f.Linkable {
			e.fail(fmt.Errorf("%s reads the key %s, but can only hold a constant", f.Name, value.Text))
		}
		e.link("Key", value.Text)
	case model.ParameterValue:
		if !e.inClass {
			e.fail(fmt.Errorf("%s reads the parameter %s, but is not in the state of a class", f.Name, value.Text))
		}
		e.link("Parameter", value.Text)
	default:
		e.fail(fmt.Errorf("%s holds no known kind of value", f.Name))
	}
}

func (e *encoder) link(kind, name string) {
	e.open('{')
	e.write(`"` + kind + `": `)
	e.quote(name)
	e.close('}')
}

// raw indents an unknown field's JSON, and keeps the spelling of its numbers and texts.
func (e *encoder) raw(value gjson.Result) {
	if value.Type != gjson.JSON {
		e.write(value.Raw)
		return
	}
	e.open(value.Raw[0])
	value.ForEach(func(key, inner gjson.Result) bool {
		if value.IsObject() {
			e.key(key.String())
		} else {
			e.item()
		}
		e.raw(inner)
		return true
	})
	e.close(value.Raw[len(value.Raw)-1])
}
