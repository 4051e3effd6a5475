package form

import (
	"cmp"
	"reflect"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/field"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session"
)

// This file lets a table show and edit one field as a form would.

// CellText returns the text of a field in a table cell, and whether it is only the default value.
func CellText(fld *field.Field, owner reflect.Value) (text string, isDefault bool) {
	v := fld.In(owner)
	switch fld.Type.Kind {
	case field.Name:
		text = cmp.Or(v.String(), fld.None)
	case field.Enum:
		text = choiceLabel(v)
	case field.Bool:
		text = "No"
		if v.Bool() {
			text = "Yes"
		}
	case field.Value:
		text = FormatValue(v.Interface().(model.Value), field.ShapeOf(owner))
	default:
		text = formatScalar(v)
		if fld.Unit != "" {
			text += " " + fld.Unit
		}
	}
	return text, fld.IsDefault(owner) && (!fld.Always || fld.Type.Kind == field.Name)
}

// Cell is a pop-up editor over a table cell. It edits one field of one or more items.
type Cell struct {
	form  *Form
	row   *row
	over  fyne.CanvasObject
	popUp *widget.PopUp
}

// EditCell opens a field's dropdown or text field, or toggles it if it is a bool. It calls fail for errors that it cannot show.
func EditCell(host Host, focus session.Focus, items edit.Items, name string, over fyne.CanvasObject, fail func(error)) *Cell {
	f := New(host)
	f.focus, f.root = focus, items.First()
	if len(items.Indexes) > 1 {
		f.items, f.others = items, otherPaths(items)
	}
	f.gatherPeers()
	c := &Cell{form: f, over: over, row: &row{path: f.root.Field(name), onError: fail, onDone: func() {}}}
	r, slot := c.row, f.slot(c.row.path)
	f.rows = map[rowKey]*row{{path: r.path}: r}
	r.mixed = f.differs(r.path, slot)
	switch t := slot.Type; {
	case !f.needsRow(f.root, slot.Owner, slot.Field) && t.Kind == field.Value:
	case t.Kind == field.Bool:
		f.apply(r, f.set(r, reflect.ValueOf(r.mixed || !slot.Value.Bool())))
	case t.Kind == field.Enum:
		f.enumPicker(r).ShowBelow(over)
	case t.Kind == field.Name && t.Names != field.NoNames && !slot.Field.Declares:
		f.namePicker(r, t.Names, plainName).ShowBelow(over)
	default:
		c.open(slot)
	}
	return c
}

func (c *Cell) open(slot field.Slot) {
	const minWidth = 190
	f, r, window := c.form, c.row, kit.MainCanvas(c.over)
	_, build := f.control(slot)
	r.message = newMessage()
	r.message.column.Objects = []fyne.CanvasObject{build(r), r.message.label}
	c.popUp = widget.NewPopUp(kit.Pad(2, 2, kit.Sized(max(c.over.Size().Width, minWidth), 0, r.message.column)), window)
	r.onError, r.onDone = func(error) { c.popUp.Resize(c.popUp.MinSize()) }, c.Close
	c.Update()
	c.popUp.Show()
	if r.entry != nil {
		r.entry.FocusAndSelect(window)
	}
}

// Update refreshes the editor from the document, and closes it if its items no longer exist.
func (c *Cell) Update() {
	if c.popUp == nil {
		return
	}
	f, r := c.form, c.row
	slot, ok := field.Get(f.focus.Document(), r.path)
	last := len(f.items.Indexes) - 1
	if !ok || last >= 0 && f.items.Indexes[last] >= f.slot(f.items.List).Value.Len() {
		c.Close()
		return
	}
	f.gatherPeers()
	f.refreshRow(r, slot)
	// Typing can make a banner appear, which moves the cell.
	c.popUp.Move(kit.Below(c.over).SubtractXY(2, c.over.Size().Height+4))
}

// Close closes the editor, if it is open.
func (c *Cell) Close() {
	if popUp := c.popUp; popUp != nil {
		c.popUp = nil
		popUp.Hide()
		c.form.focus.EndGesture()
	}
}
