package form

import (
	"cmp"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/field"
	"wbpsm/model/uses"
	"wbpsm/panels/kit"
)

func (f *Form) enumDropdown(r *row) fyne.CanvasObject {
	return f.dropdown(r, func(slot field.Slot) string { return choiceLabel(slot.Value) }, f.enumPicker)
}

// nameDropdown returns a dropdown of the names in a namespace, which can also create a new one.
func (f *Form) nameDropdown(r *row, space field.Namespace, value adapter[string]) fyne.CanvasObject {
	label := func(slot field.Slot) string { return value.read(slot.Value) }
	return f.dropdown(r, label, func(r *row) *kit.Picker { return f.namePicker(r, space, value) })
}

// foreignNameDropdown returns a dropdown of names that another widget declares. It also takes a typed name, since that widget may not be
// known here.
func (f *Form) foreignNameDropdown(r *row, names func() []string) fyne.CanvasObject {
	return f.dropdown(r, func(slot field.Slot) string { return slot.Value.String() }, func(r *row) *kit.Picker {
		slot, choose := f.slot(r.path), func(name string) { f.apply(r, f.set(r, reflect.ValueOf(name))) }
		picker := kit.PickerOf("Search, or type a name", slices.Insert(names(), 0, ""), func(name string) kit.Option {
			isCurrent := model.Same(name, slot.Value.String()) && !r.mixed
			return kit.Option{Text: cmp.Or(name, slot.Field.None), Current: isCurrent, Choose: func() { choose(name) }}
		})
		picker.New, picker.NewVerb, picker.Noun = choose, "Use the", "name"
		return picker
	})
}

func (f *Form) siblingDropdown(r *row) fyne.CanvasObject {
	return f.foreignNameDropdown(r, func() []string { return f.focus.Siblings() })
}

func (f *Form) namedSlotDropdown(r *row) fyne.CanvasObject {
	return f.foreignNameDropdown(r, func() (names []string) {
		holder := f.partAt(edit.ParentPath(r.path.Parent().Parent()))
		if holder == nil || f.focus.Bundle.Root.NestedTree(holder) == nil {
			return nil
		}
		for _, part := range f.focus.Bundle.Root.NestedTree(holder).Parts {
			if part.Class == model.ClassNamedSlot {
				names = append(names, string(part.Name))
			}
		}
		return names
	})
}

func (f *Form) dropdown(r *row, label func(field.Slot) string, picker func(*row) *kit.Picker) fyne.CanvasObject {
	dropdown := kit.NewDropdown(nil)
	r.openPicker = func() { picker(r).ShowBelow(dropdown) }
	dropdown.OnTap = r.openPicker
	r.onUpdate(func(slot field.Slot) {
		switch text := label(slot); {
		case r.mixed:
			dropdown.Label.Set(mixedLabel, palette.Muted)
		case model.IsNone(text):
			dropdown.Label.Set(slot.Field.None, palette.Muted)
		default:
			dropdown.Label.Set(text, palette.Text)
		}
	})
	return dropdown
}

func (f *Form) enumPicker(r *row) *kit.Picker {
	current, picker := f.value(r), &kit.Picker{Prompt: "Search"}
	for i := range field.Of(current).Choices.Names {
		option := kit.Option{
			Text: choiceLabel(reflect.ValueOf(i).Convert(current.Type())), Current: uint64(i) == current.Uint() && !r.mixed,
			Choose: func() { f.apply(r, f.set(r, reflect.ValueOf(uint8(i)))) },
		}
		switch current.Interface().(type) {
		case model.Trigger:
			if model.Trigger(i).IsExtension() && f.focus.AsUnreal {
				option.Detail = "not in the third-party plugin"
			}
		case model.Comparison:
			rule, _ := f.slot(r.path).Owner.Interface().(model.Rule)
			if model.Comparison(i).Orders() && rule.Source.Type().ValueKind() != model.NumberValue && !option.Current {
				continue
			}
		}
		picker.Add(option)
	}
	return picker
}

func (f *Form) namePicker(r *row, space field.Namespace, value adapter[string]) *kit.Picker {
	slot, current := f.slot(r.path), value.read(f.value(r))
	setName := func(name string) edit.Edit { return f.set(r, reflect.ValueOf(value.write(name))) }
	option := func(text, name string) kit.Option {
		return kit.Option{Text: text, Current: model.Same(name, current) && !r.mixed, Choose: func() { f.apply(r, setName(name)) }}
	}
	none := option(slot.Field.None, "")
	if space == field.Files {
		picker := FilePicker(f.host, slot.Field.Refers, current, func(ref string) { f.apply(r, setName(ref)) })
		picker.Options = slices.Insert(picker.Options, 0, none)
		return picker
	}
	picker := &kit.Picker{Prompt: "Search, or type a new name", Noun: space.String(), Options: []kit.Option{none}, New: func(name string) {
		if r.parameter != "" {
			f.apply(r, setName(name))
		} else {
			f.showError(r, f.focus.Declare(r.path, space, name, setName(name)))
		}
	}}
	if !model.IsNone(current) && !r.mixed {
		picker.Footer = kit.Option{Text: "Find uses or rename…", Choose: func() { f.findUses(r, space, current) }}
	}
	for _, name := range f.focus.Choices(space, slot) {
		picker.Add(option(name, name))
	}
	return picker
}

func (f *Form) findUses(r *row, space field.Namespace, name string) {
	r.onDone()
	f.host.FindUses(uses.Name{Space: space, Text: name, At: r.path})
}

// Folder gives access to the files that the open document can refer to.
type Folder interface {
	// References returns a reference from the open document to each of the folder's files of the given kinds.
	References(kinds ...model.FileKind) []string
	// NewFile offers to create a file beside the open document, and calls then with a reference to it.
	NewFile(kind model.FileKind, name string, then func(ref string))
}

// FilePicker lists the files of the given kinds. Typing a plain name creates a file, and typing a path uses that path.
func FilePicker(folder Folder, kinds []model.FileKind, current string, choose func(ref string)) *kit.Picker {
	picker := &kit.Picker{Prompt: "Search, or type a name or a path", Noun: "file", New: func(name string) {
		if len(kinds) == 0 || kinds[0].IsMedia() || strings.ContainsAny(name, `/\`) || path.Ext(name) != "" {
			choose(name)
		} else {
			folder.NewFile(kinds[0], name, choose)
		}
	}}
	if len(kinds) > 0 && kinds[0].IsMedia() {
		picker.NewVerb = "Use the"
	}
	for _, ref := range folder.References(kinds...) {
		option := kit.Option{Text: ref, Current: model.Same(ref, current), Choose: func() { choose(ref) }}
		if path.IsAbs(ref) || filepath.IsAbs(ref) {
			// The whole path would not fit.
			option.Text, option.Keywords = path.Join(path.Base(path.Dir(ref)), path.Base(ref)), ref
		}
		picker.Add(option)
	}
	return picker
}
