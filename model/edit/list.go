package edit

import (
	"fmt"
	"reflect"

	"wbpsm/model"
	"wbpsm/model/field"
)

// Append adds a new item to the list or map at a path. If the item needs a name, it gets one that is free.
func Append(path model.Path) Edit {
	return onSlot("Add to", path, func(doc model.Document, slot field.Slot) (model.Document, error) {
		if def, ok := doc.(*model.Definition); ok {
			switch path {
			case "States":
				return AddState(FreeStateName(def), nil).Apply(doc)
			case "Transitions":
				return Connect(def.InitialState, def.InitialState).Apply(doc)
			}
		}
		if most := slot.Field.Most; most > 0 && slot.Value.Len() >= most {
			return nil, fmt.Errorf("there can be at most %d", most)
		}
		return put(doc, path, spliced(slot.Value, slot.Value.Len(), 0, newItem(doc, slot)))
	})
}

func newItem(doc model.Document, list field.Slot) reflect.Value {
	item := list.Type.Elem.New()
	if list.Type.Kind == field.Map {
		entry := reflect.New(list.Type.Go.Elem()).Elem()
		entry.Field(0).SetString(freeName(titled(list.Type.Names), func(name string) bool { return field.IndexOfKey(list.Value, name) >= 0 }))
		entry.Field(1).Set(item)
		return entry
	}
	for _, f := range list.Type.Elem.Indirect().Fields {
		if f.Declares {
			f.In(reflect.Indirect(item)).SetString(FreeName(doc, f.Type.Names, titled(f.Type.Names)))
		}
	}
	furnish(reflect.Indirect(item))
	return item
}

// furnish gives a new object what it needs to be seen at all.
func furnish(item reflect.Value) {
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

// NewWidget returns the least widget that shows something.
func NewWidget() *model.Widget {
	root := model.NewPart("Root")
	root.Class, root.Width, root.Height, root.CornerRadius = model.ClassBorder, 180, 56, 10
	root.Fill = model.Color{0.08, 0.26, 0.87, 1}
	return &model.Widget{Root: root}
}

// Provide gives the optional field at a path a first value.
func Provide(path model.Path) Edit {
	return onSlot("Add", path, func(doc model.Document, slot field.Slot) (model.Document, error) {
		value := slot.Type.New()
		furnish(value.Elem())
		return put(doc, path, value)
	})
}

// Remove takes an item out of the list or map at a path. What depends on a state goes with it.
func Remove(path model.Path, index int) Edit {
	return onItem("Remove from", path, index, func(doc model.Document, list reflect.Value) (model.Document, error) {
		if state, ok := list.Index(index).Interface().(*model.State); ok {
			return DeleteStates(state.ID).Apply(doc)
		}
		return put(doc, path, spliced(list, index, 1))
	})
}

// Move changes the place of an item of the list at a path.
func Move(path model.Path, from, to int) Edit {
	return onItem("Reorder", path, from, func(doc model.Document, list reflect.Value) (model.Document, error) {
		if to == from || to < 0 || to >= list.Len() {
			return doc, nil
		}
		return put(doc, path, spliced(spliced(list, from, 1), to, 0, list.Index(from)))
	})
}

// Rekey gives an entry of the map at a path another name.
func Rekey(path model.Path, index int, name string) Edit {
	return onItem("Rename in", path, index, func(doc model.Document, entries reflect.Value) (model.Document, error) {
		if model.IsNone(name) {
			return nil, errNoName
		}
		if other := field.IndexOfKey(entries, name); other >= 0 && other != index {
			return nil, fmt.Errorf("%s is there already", name)
		}
		copied := spliced(entries, 0, 0)
		copied.Index(index).Field(0).SetString(name)
		return put(doc, path, copied)
	})
}

func onItem(verb string, path model.Path, index int, change func(model.Document, reflect.Value) (model.Document, error)) Edit {
	return onSlot(verb, path, func(doc model.Document, slot field.Slot) (model.Document, error) {
		if slot.Value.Kind() != reflect.Slice || index < 0 || index >= slot.Value.Len() {
			return nil, fmt.Errorf("%s is no longer there", path.Index(index))
		}
		return change(doc, slot.Value)
	})
}

// spliced returns a copy of a list with count items from an index on replaced. An empty result is nil, as when read.
func spliced(list reflect.Value, index, count int, items ...reflect.Value) reflect.Value {
	next := reflect.Append(reflect.AppendSlice(reflect.Zero(list.Type()), list.Slice(0, index)), items...)
	return reflect.AppendSlice(next, list.Slice(index+count, list.Len()))
}
