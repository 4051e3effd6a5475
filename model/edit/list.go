package edit

import (
	"fmt"
	"reflect"
	"slices"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/xslices"
)

// Append adds a new item to the list or map at a path. If the item needs a name, it gets an unused one.
func Append(path model.Path) Edit {
	return onList("Add to", path, func(doc model.Document, slot field.Slot) (model.Document, error) {
		if def, ok := doc.(*model.Definition); ok {
			switch path {
			case "States":
				return AddState(FreeStateName(def), nil).Apply(doc)
			case "Transitions":
				return Connect(def.InitialState, def.InitialState).Apply(doc)
			}
		}
		if limit := slot.Field.MaxItems; limit > 0 && slot.Value.Len() >= limit {
			return nil, fmt.Errorf("there can be at most %d", limit)
		}
		return putList(doc, path, cloneAndAppend(slot.Value, newItem(doc, slot)))
	})
}

// Push adds the given item to the end of the list at a path.
func Push[T any](path model.Path, item T) Edit {
	return onList("Add to", path, func(doc model.Document, list field.Slot) (model.Document, error) {
		return putList(doc, path, cloneAndAppend(list.Value, reflect.ValueOf(item)))
	})
}

func newItem(doc model.Document, list field.Slot) reflect.Value {
	item := list.Type.Elem.New()
	if list.Type.Kind == field.Map {
		entry := reflect.New(list.Type.Go.Elem()).Elem()
		isTaken := func(name string) bool { return field.IndexOfKey(list.Value, name) >= 0 }
		entry.Field(0).SetString(freeName(defaultName(list.Type.Names), isTaken))
		entry.Field(1).Set(item)
		return entry
	}
	if f := list.Type.Elem.NameField(); f != nil {
		f.In(reflect.Indirect(item)).SetString(FreeName(doc, f.Type.Names, defaultName(f.Type.Names)))
	}
	fillInDefaults(reflect.Indirect(item))
	if def, ok := doc.(*model.Definition); ok && list.Type.Elem == field.For[model.Rule]() {
		item.Set(reflect.ValueOf(defaultRule(def)))
	}
	if timeline, ok := doc.(*model.Timeline); ok {
		nameTimelineItem(timeline, item)
	}
	return item
}

// defaultRule returns a rule about the last declared key that a rule can read, or an empty rule if there is no such key.
func defaultRule(def *model.Definition) model.Rule {
	for _, key := range slices.Backward(def.Blackboard) {
		if rule, ok := RuleOn(key.Key, key.Type); ok {
			return rule
		}
	}
	return model.Rule{}
}

// RuleOn returns a typical rule about a key of a type, or false if no rule can read that type.
func RuleOn(key model.KeyName, t model.KeyType) (model.Rule, bool) {
	source, ok := field.SourceFor(t)
	rule := model.Rule{Source: source, Key: key}
	switch t {
	case model.TypeBool:
		rule.Comparison = model.IsTrue
	case model.TypeInt, model.TypeFloat:
		rule.Comparison, rule.Value = model.Greater, model.Number(0)
	default:
		rule.Comparison, rule.Value = model.Equal, model.Text("")
	}
	return rule, ok
}

// nameTimelineItem names a new track or clip. Nothing refers to these names, so they have no namespace.
func nameTimelineItem(timeline *model.Timeline, item reflect.Value) {
	used := map[model.Label]bool{}
	field.Walk(timeline, func(_ *field.Cursor, _ *field.Type, v reflect.Value) bool {
		if label, ok := v.Interface().(model.Label); ok {
			used[model.Fold(label)] = true
		}
		return true
	})
	free := func(base string) model.Label {
		return model.Label(freeName(base, func(name string) bool { return used[model.Fold(model.Label(name))] }))
	}
	switch object := item.Addr().Interface().(type) {
	case *model.StateTrack:
		object.Name = free("States")
	case *model.TimelineTrack:
		object.Name = free("Clips")
	case *model.TimelineClip:
		object.ID, object.DurationFrames = free("Clip"), 30
	}
}

// fillInDefaults gives a new object the size or content that it needs to be visible.
func fillInDefaults(item reflect.Value) {
	switch object := item.Addr().Interface().(type) {
	case *model.Widget:
		*object = *NewWidget()
	case *model.Part:
		object.Class, object.Width, object.Height, object.Fill = model.ClassBorder, 80, 32, model.Color{0.08, 0.26, 0.87, 1}
	case *model.Clip:
		object.Length = 0.25
	case *model.Curve:
		object.FloatCurves = []model.FloatCurve{{Keys: []model.Key{{}, {Time: 1, Value: 1}}}}
	case *model.GroupBox:
		object.Title, object.Width, object.Height = "Group", 420, 180
	case *model.Note:
		object.Text, object.Width, object.Height = "Note", 200, 72
	}
}

// NewWidget returns a minimal visible widget.
func NewWidget() *model.Widget {
	root := model.NewPart("Root")
	root.Class, root.Width, root.Height, root.CornerRadius = model.ClassBorder, 180, 56, 10
	root.Fill = model.Color{0.08, 0.26, 0.87, 1}
	return &model.Widget{Root: root}
}

// AddOptional sets the optional field at a path to an initial value.
func AddOptional(path model.Path) Edit {
	return onSlot("Add", path, func(doc model.Document, slot field.Slot) (model.Document, error) {
		if slot.Type.Kind != field.Pointer {
			return nil, fmt.Errorf("%s is not optional", path)
		}
		if brush := startingBrush(slot); brush != nil {
			return put(doc, path, reflect.ValueOf(brush))
		}
		value := slot.Type.New()
		fillInDefaults(value.Elem())
		return put(doc, path, value)
	})
}

// Remove takes an item out of the list or map at a path. Removing a state is like [DeleteStates].
func Remove(path model.Path, index int) Edit { return Items{path, []int{index}}.Remove() }

// Move moves an item of the list at a path to another index.
func Move(path model.Path, from, to int) Edit {
	return Items{path, []int{from}}.edit("Reorder", func(doc model.Document, list reflect.Value) (model.Document, error) {
		if to == from || to < 0 || to >= list.Len() {
			return doc, nil
		}
		return rearrange(doc, path, list, slices.Insert(slices.Delete(xslices.Range(list.Len()), from, from+1), to, from))
	})
}

// rearrange keeps only the items at the given indexes, in that order. An empty list becomes nil, as it is when read from a file.
func rearrange(doc model.Document, path model.Path, list reflect.Value, order []int) (model.Document, error) {
	next := reflect.Zero(list.Type())
	for _, index := range order {
		next = reflect.Append(next, list.Index(index))
	}
	return putList(reindex(doc, path, order), path, next)
}

// Rekey renames an entry of the map at a path. If the entry is a view model or one of its fields, bindings are updated too.
func Rekey(path model.Path, index int, name string) Edit {
	return Items{path, []int{index}}.edit("Rename in", func(doc model.Document, entries reflect.Value) (model.Document, error) {
		if field.Of(entries).Kind != field.Map {
			return nil, fmt.Errorf("the items of %s have no names", path)
		}
		if model.IsNone(name) {
			return nil, ErrNoName
		}
		other := field.IndexOfKey(entries, name)
		if other >= 0 && other != index {
			return nil, fmt.Errorf("%s is there already", name)
		}
		old := entries.Index(index).Field(0).String()
		if old == name {
			return doc, nil
		}
		copied := cloneAndAppend(entries)
		copied.Index(index).Field(0).SetString(name)
		return put(renameViewModelUses(doc, path, old, name), path, copied)
	})
}

// onList passes the list or map at a path to change. An optional list that is absent is passed as an empty one.
func onList(verb string, path model.Path, change func(model.Document, field.Slot) (model.Document, error)) Edit {
	return onSlot(verb, path, func(doc model.Document, slot field.Slot) (model.Document, error) {
		slot.Type, slot.Value = slot.Type.Indirect(), reflect.Indirect(slot.Value)
		if slot.Type.Kind != field.List && slot.Type.Kind != field.Map {
			return nil, fmt.Errorf("%s is not a list", path)
		}
		if !slot.Value.IsValid() {
			slot.Value = slot.Type.New()
		}
		return change(doc, slot)
	})
}

func putList(doc model.Document, path model.Path, list reflect.Value) (model.Document, error) {
	if slot, _ := field.Get(doc, path); slot.Type.Kind == field.Pointer {
		optional := slot.Type.New()
		optional.Elem().Set(list)
		list = optional
	}
	return put(doc, path, list)
}

func cloneAndAppend(list reflect.Value, items ...reflect.Value) reflect.Value {
	return reflect.Append(reflect.AppendSlice(reflect.Zero(list.Type()), list), items...)
}
