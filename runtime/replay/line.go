package replay

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
)

// line is a line of a recording as it is written. One without Do marks the end of a tick.
type line struct {
	Do       Kind
	Time     *time.Duration
	Version  int
	Pack     string
	Callback int
	InCheck  bool
	Instance model.PartName
	Track    model.TrackName
	Child    []model.StateName
	Depth    int
	From     model.StateName
	Field    model.FieldName
	Parts    []model.PartName
	Snapshot *snapshot
	namedValue
}

type namedValue struct {
	Name, Type string
	Value      json.RawMessage
}

type snapshot struct {
	Instance model.PartName
	State    model.StateName
	Keys     []namedValue
	Nested   []snapshot
}

// parseLine returns the fields that could be read, also after an error.
func parseLine(text []byte) (*line, error) {
	l := &line{}
	err := json.Unmarshal(text, l)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return l, fmt.Errorf("%s cannot be this %s", wrong.Field, wrong.Value)
	} else if err != nil {
		return l, fmt.Errorf("the line is not a JSON object: %w", err)
	}
	return l, nil
}

// hasKnownKind reports whether the line ends a tick, or has a Do that a game writes.
func (l *line) hasKnownKind() bool {
	_, isInput := inputKinds[l.Do]
	return isInput || l.Do == "" && l.Name == "" && l.Callback == 0 ||
		slices.Contains([]Kind{Create, Reload, Reset, Destroy, Settle, Advance, condition, guard, entered}, l.Do)
}

func (l *line) packID() (uint64, error) {
	id, err := strconv.ParseUint(l.Pack, 16, 64)
	if err != nil {
		return 0, fmt.Errorf("the Pack %q is not a hash of 16 hexadecimal digits", l.Pack)
	}
	return id, nil
}

func (l *line) answer() (Answer, error) {
	answer := Answer{Question: Question{From: l.From, To: model.StateName(l.Name)}, Result: string(l.Value) == "true"}
	if l.Do == condition {
		answer.Question = Question{Instance: l.Instance, Function: model.FunctionName(l.Name)}
	}
	if !answer.Result && string(l.Value) != "false" {
		return answer, fmt.Errorf("the Value of a %s must be true or false", l.Do)
	}
	return answer, nil
}

func (l *line) input() (in Input, err error) {
	in = Input{
		Do: l.Do, Instance: l.Instance, Track: l.Track, Child: l.Child, Name: l.Name, field: l.Field, parts: l.Parts, callback: l.Callback,
	}
	if _, isInput := inputKinds[l.Do]; !isInput {
		return in, fmt.Errorf("a %s cannot come from a callback", l.Do)
	}
	if in.value, err = l.value(); err != nil {
		return in, err
	}
	switch l.Do {
	case inputAction:
		in.phase, err = choose(model.TriggerEvent(0).Choices(), in.value.Text(), "a phase of an input action")
	case pointer, pointerWithin:
		in.phase, err = choose(model.PointerEvent(0).Choices(), l.Name, "a pointer event")
	case restoreSnapshot:
		if l.Snapshot == nil {
			return in, errors.New("the Snapshot is missing")
		}
		in.snapshot = new(runtime.Snapshot)
		*in.snapshot, err = l.Snapshot.convert()
	default:
	}
	return in, err
}

func choose(choices model.Choices, name, what string) (uint8, error) {
	index := slices.Index(choices.Names, name)
	if index < 0 {
		return 0, fmt.Errorf("%q is not %s", name, what)
	}
	return uint8(index), nil
}

func (v namedValue) value() (runtime.Value, error) {
	if v.Type == "" && v.Value == nil {
		return runtime.Value{}, nil
	}
	kind, err := choose(model.TypeFloat.Choices(), v.Type, "a Type")
	if err != nil {
		return runtime.Value{}, err
	}
	var constant model.Value
	var text string
	switch number, err := strconv.ParseFloat(string(v.Value), 64); {
	case string(v.Value) == "null":
		return runtime.Float(math.NaN()), nil // it was not finite, and a machine ignores all such numbers alike
	case string(v.Value) == "true", string(v.Value) == "false":
		constant = model.Bool(string(v.Value) == "true")
	case err == nil:
		constant = model.Number(number)
	case json.Unmarshal(v.Value, &text) == nil:
		constant = model.Text(text)
	}
	value, fits := runtime.InspectorValue(constant, model.KeyType(kind))
	if !fits || constant.Kind == model.NoValue {
		return value, fmt.Errorf("the Value is not of the Type %s", v.Type)
	}
	return value, nil
}

func (s *snapshot) convert() (runtime.Snapshot, error) {
	converted := runtime.Snapshot{State: s.State}
	for _, key := range s.Keys {
		value, err := key.value()
		if err != nil {
			return converted, fmt.Errorf("the snapshot's key %s: %w", key.Name, err)
		}
		converted.Blackboard = append(converted.Blackboard, model.Entry[model.KeyName, runtime.Value]{
			Key: model.KeyName(key.Name), Value: value,
		})
	}
	for _, nested := range s.Nested {
		inner, err := nested.convert()
		if err != nil {
			return converted, err
		}
		converted.Instances = append(converted.Instances, model.Entry[model.PartName, runtime.Snapshot]{Key: nested.Instance, Value: inner})
	}
	return converted, nil
}
