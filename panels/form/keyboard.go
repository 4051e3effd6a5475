package form

import (
	"cmp"
	"maps"
	"slices"

	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
)

// This file gives the keyboard to a row.

// BeginNaming puts the cursor in the field for the name of the form's object, if it has one.
func (f *Form) BeginNaming() {
	if name := f.slot(f.root).Type; name != nil && name.NameField() != nil {
		f.BeginTyping(f.root.Field(name.NameField().Name))
	}
}

// BeginTyping puts the cursor in the text field for a path, if the form shows one.
func (f *Form) BeginTyping(path model.Path) {
	for _, r := range f.rows {
		if r.entry != nil && r.path == path {
			f.typeIn(r.entry)
		}
	}
}

// beginEditing gives the keyboard to the first field of what was just added at a path. A dropdown opens, since it takes typing only then.
func (f *Form) beginEditing(path model.Path) {
	switch r := f.firstRow(path, func(r *row) bool { return r.key != nil || r.entry != nil || r.openPicker != nil }); {
	case r == nil:
		// It holds only lists and optional values, so the next step is to add one of those.
		if r = f.firstRow(path, func(r *row) bool { return r.add != nil }); r != nil {
			kit.MainCanvas(f.View).Focus(r.add)
		}
	case r.key != nil:
		f.typeIn(r.key)
	case r.entry != nil:
		f.typeIn(r.entry)
	default:
		kit.WhenDrawn(r.object, func() {
			if f.hasRow(r) {
				r.openPicker()
			}
		})
	}
}

// beginTypingWithin is [Form.beginEditing] for an item that was chosen from a picker. It opens no second picker.
func (f *Form) beginTypingWithin(path model.Path) {
	if r := f.firstRow(path, func(r *row) bool { return r.entry != nil }); r != nil {
		f.typeIn(r.entry)
	}
}

// firstRow returns the topmost row at or within a path that passes a test, or nil.
func (f *Form) firstRow(path model.Path, passes func(*row) bool) *row {
	rows := xslices.Filter(slices.Collect(maps.Values(f.rows)), func(r *row) bool { return r.path.Within(path) && passes(r) })
	if len(rows) == 0 {
		return nil
	}
	return slices.MinFunc(rows, func(a, b *row) int { return cmp.Compare(a.object.Position().Y, b.object.Position().Y) })
}

func (f *Form) typeIn(entry *kit.Entry) { entry.FocusAndSelect(kit.MainCanvas(f.View)) }
