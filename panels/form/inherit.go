package form

import (
	"fmt"
	"reflect"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas/palette"
	"wbpsm/icons"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/family"
	"wbpsm/model/field"
	"wbpsm/panels/kit"
)

// This file holds the form's behaviour for a state that has a class.

// classState is a state together with what it inherits from its class.
type classState struct {
	family.State
	// shown has the inherited fields and a value for each parameter. Lists that add to the class's hold only the state's own items.
	shown *model.State
}

type argumentEntry = model.Entry[model.ParameterName, model.Value]

func (f *Form) findClassState() {
	f.classState = nil
	slot, _ := field.Get(f.focus.Document(), f.root)
	if slot.Type != field.For[*model.State]() || f.focus.Definition() == nil || len(f.items.Indexes) > 0 {
		return
	}
	state := family.Inherit(f.focus.Bundle.Root, slot.Value.Interface().(*model.State), nil)
	if state.Class == nil {
		return
	}
	shown := *state.State
	shown.OnEnter, shown.OnExit, shown.InternalEvents = state.Own.OnEnter, state.Own.OnExit, state.Own.InternalEvents
	shown.Parameters = nil
	for _, argument := range state.Arguments() {
		shown.Parameters = append(shown.Parameters, argumentEntry{Key: argument.Name, Value: argument.Value})
	}
	f.classState = &classState{state, &shown}
}

// origin reports whether a field of the state inherits its class's value, or overrides it.
func (f *Form) origin(path model.Path, fld *field.Field) (inherited, overridden bool) {
	if f.classState == nil || f.classState.Class.State == nil || path.Parent() != f.root ||
		fld.Declares || fld.Joined || isClassField(fld) {
		return false, false
	}
	inClass := fld.IsGiven(reflect.ValueOf(f.classState.Class.State).Elem())
	inState := fld.IsGiven(reflect.ValueOf(f.classState.Own).Elem())
	return inClass && !inState, inClass && inState
}

func isClassField(fld *field.Field) bool {
	return fld.Owner == field.For[model.State]() && (fld.Name == "StateClass" || fld.Name == "Parameters")
}

// originMarks returns the icon of an inherited field, and the reset button of an overridden one.
func (f *Form) originMarks(r *row, slot field.Slot) []fyne.CanvasObject {
	if inherited, overridden := f.origin(r.path, slot.Field); !inherited && !overridden {
		return nil
	}
	mark := kit.NewHint(kit.Sized(20, 20, kit.NewIcon(icons.Inherit, palette.Purple)),
		"Inherited\nThe class gives this value. Change it to override it for this state.")
	reset := kit.NewIconButton(icons.Reset, "Reset to the class's value", func() {
		kit.Unfocus(f.View)
		f.apply(r, edit.Inherit(r.path))
	})
	both := kit.LineWith(0, mark, reset)
	r.onUpdate(func(slot field.Slot) {
		inherited, _ := f.origin(r.path, slot.Field)
		kit.ShowIf(reset, !inherited)
		if kit.ShowIf(mark, inherited) {
			kit.Relayout(both)
		}
	})
	return []fyne.CanvasObject{both}
}

// sourceParameter returns the parameter that an inherited field takes its value from, or "".
func (f *Form) sourceParameter(path model.Path, fld *field.Field) model.ParameterName {
	if inherited, _ := f.origin(path, fld); !inherited {
		return ""
	}
	return edit.BoundTo(f.classState.Class, model.Path("State").Field(fld.Name))
}

func (f *Form) overrideLink(r *row, tip string) *kit.Button {
	return kit.NewLink("Override", palette.Accent, func() { f.apply(r, edit.Override(r.path, f.slot(r.path).Value)) }).WithTip(tip)
}

// addInheritedList adds the rows of a list that is inherited whole from the class. It reports whether the list is inherited.
func (f *Form) addInheritedList(at rowSpec, slot field.Slot) bool {
	inherited, _ := f.origin(at.path, slot.Field)
	if !inherited {
		return false
	}
	f.addRow(at.key("inherited"), slot, func(r *row) fyne.CanvasObject {
		override := f.overrideLink(r, "Copy the class's list to this state, to change it here.")
		return f.withMessage(r, at, withRowHeight(kit.Line(kit.Grow(f.label(r, at, slot)), override)))
	})
	f.addInheritedItems(at, slot)
	return true
}

// addClassItems adds the class's items of a list to which the state adds its own.
func (f *Form) addClassItems(at rowSpec, slot field.Slot) {
	if f.classState != nil && slot.Field.Joined && at.path.Parent() == f.root {
		all := slot.Field.In(reflect.ValueOf(f.classState.State.State).Elem())
		slot.Value = all.Slice(0, all.Len()-slot.Value.Len())
		f.addInheritedItems(at, slot)
	}
}

func (f *Form) addInheritedItems(at rowSpec, list field.Slot) {
	for i := range min(list.Value.Len(), pageSize) {
		element := list
		element.Type, element.Value = list.Type.Elem, list.Value.Index(i)
		f.addRow(at.key(fmt.Sprint("inherited ", i)), element, func(r *row) fyne.CanvasObject {
			label := kit.MutedLabel("")
			r.onUpdate(func(slot field.Slot) {
				if slot.Type.Kind != field.Struct {
					label.SetText(formatScalar(slot.Value))
					return
				}
				name, extra := summary(rowSpec{item: &item{index: i}}, slot)
				label.SetText(strings.TrimSuffix(name+" · "+extra, " · "))
			})
			line := kit.Line(kit.NewIcon(icons.Inherit, palette.Purple), kit.Grow(label))
			const tip = "Inherited\nThe class gives this. Open the class to change it for all of its states."
			return indented(at.depth, kit.NewHint(kit.Sized(0, 20, line), tip))
		})
	}
}

// addClassRows adds a row for the state's class, and one for each of the class's parameters.
func (f *Form) addClassRows(slot field.Slot) {
	t, list := slot.Type.Indirect(), f.root.Field("Parameters")
	f.addValue(rowSpec{path: f.root.Field("StateClass"), label: t.Field("StateClass").Label}, f.slot(f.root.Field("StateClass")))
	for i, argument := range f.classState.Arguments() {
		if !model.IsNone(argument.Name) && field.IndexOfKey(f.slot(list).Value, string(argument.Name)) == i {
			f.addArgumentRow(list.Key(string(argument.Name)), argument)
		}
	}
	for i, given := range f.classState.Own.Parameters {
		if _, known := f.classState.shown.Parameters.Get(given.Key); !known {
			at := rowSpec{path: list.Key(string(given.Key)), label: string(given.Key)}
			f.addRow(at.key(fmt.Sprint("stray ", i)), f.slot(list), func(r *row) fyne.CanvasObject {
				remove := kit.NewIconButton(icons.Close, "Remove", func() { f.apply(r, edit.Remove(list, i)) })
				return f.withMessage(r, at, kit.Line(kit.Grow(kit.NewLabel(at.label, kit.Plain, palette.Amber)), remove))
			})
		}
	}
}

func (f *Form) addArgumentRow(path model.Path, argument family.Argument) {
	slot, shape := f.slot(path), field.Shape{Known: true, Type: argument.Type, Names: namespaceOf(f.classState.Class, argument.Name)}
	kind, build := f.valueControl(slot, shape)
	keyPicker := func(r *row) *kit.Picker { return f.keyPicker(r, argument.Type) }
	if argument.Value.Kind == model.KeyValue {
		kind, build = "linked", func(r *row) fyne.CanvasObject {
			return f.dropdown(r, func(slot field.Slot) string { return "← " + valueOf(slot.Value).Text }, keyPicker)
		}
	}
	at := rowSpec{path: path, label: string(argument.Name)}
	f.addRow(at.key(fmt.Sprint("argument ", shape, kind)), slot, func(r *row) fyne.CanvasObject {
		r.parameter = argument.Name
		link := kit.NewIconButton(icons.Link, "Link "+at.label+" to a blackboard key", nil)
		link.OnTap = func() { keyPicker(r).ShowBelow(link) }
		reset := kit.NewIconButton(icons.Reset, "Reset "+at.label+" to its default", func() {
			kit.Unfocus(f.View)
			f.apply(r, f.resetArgument(r))
		})
		r.onUpdate(func(field.Slot) {
			_, given := f.classState.Own.Parameters.Get(r.parameter)
			kit.ShowIf(reset, given)
		})
		typeLabel := kit.NewLabel(strings.ToLower(argument.Type.String()), kit.Small, palette.Purple)
		label := kit.Line(kit.Grow(kit.NewName(at.label, kit.Plain)), typeLabel)
		control := kit.LineWith(1, kit.Grow(build(r)), link, kit.Sized(20, 20, kit.Grow(reset)))
		return f.withMessage(r, at, container.New(labelLayout{}, kit.NewHint(label, at.label+"\nA parameter of the class."), control))
	})
}

func (f *Form) resetArgument(r *row) edit.Edit {
	at := field.IndexOfKey(reflect.ValueOf(f.classState.Own.Parameters), string(r.parameter))
	remove := edit.Remove(r.path.Parent(), at)
	if len(f.classState.Own.Parameters) == 1 {
		remove = edit.Inherit(r.path.Parent()) // so that no empty list is left in the file
	}
	return edit.Batch("Reset "+string(r.parameter), remove)
}

// keyPicker offers the keys that a parameter of a type can be linked to.
func (f *Form) keyPicker(r *row, wanted model.KeyType) *kit.Picker {
	current := valueOf(f.value(r))
	link := func(key model.KeyName) edit.Edit { return f.set(r, reflect.ValueOf(model.FromKey(key))) }
	picker := &kit.Picker{Prompt: "The key to read on entry", Noun: "key", New: func(name string) {
		key := model.KeyName(name)
		f.apply(r, edit.Batch("Link "+string(r.parameter), edit.DeclareKey(key, wanted), link(key)))
	}}
	if current.Kind == model.KeyValue {
		picker.Add(kit.Option{Text: "A constant", Choose: func() { f.apply(r, f.resetArgument(r)) }})
	}
	for _, key := range f.focus.Keys() {
		if key.Type.ValueKind() == wanted.ValueKind() {
			picker.Add(kit.Option{
				Text: string(key.Name), Detail: strings.ToLower(key.Type.String()),
				Current: current.Kind == model.KeyValue && model.Same(current.Text, string(key.Name)),
				Choose:  func() { f.apply(r, link(key.Name)) },
			})
		}
	}
	return picker
}

// namespaceOf returns the kind of name that a parameter holds, judging by the first field that is bound to it.
func namespaceOf(class *model.Class, name model.ParameterName) field.Namespace {
	for path, parameter := range edit.Bindings(class) {
		if slot, ok := field.Get(class, path); ok && model.Same(parameter, name) {
			if slot.Type.Kind == field.Value {
				return field.ShapeOf(slot.Owner).Names
			}
			return slot.Type.Names
		}
	}
	return field.NoNames
}
