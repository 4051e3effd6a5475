package form

import (
	"cmp"
	"fmt"
	"image/color"
	"reflect"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/canvas"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/field"
	"wbpsm/panels/kit"
)

// adapter converts between a field's value and the type that its control works with.
type adapter[T any] struct {
	read  func(reflect.Value) T
	write func(T) any
}

// The adapters for plain fields, and for fields that hold a [model.Value].
var (
	plainBool = adapter[bool]{reflect.Value.Bool, func(on bool) any { return on }}
	plainName = adapter[string]{reflect.Value.String, func(name string) any { return name }}
	valueBool = adapter[bool]{func(v reflect.Value) bool { return valueOf(v).Number != 0 }, func(on bool) any { return model.Bool(on) }}
	valueName = adapter[string]{func(v reflect.Value) string { return valueOf(v).Text }, func(name string) any { return model.Text(name) }}
)

func valueOf(v reflect.Value) model.Value { return v.Interface().(model.Value) }

// control returns the function that builds a value's control. Controls of the same kind can be reused for each other.
func (f *Form) control(slot field.Slot) (kind string, build func(*row) fyne.CanvasObject) {
	switch t := slot.Type; {
	case t.Kind == field.Bool:
		return "bool", func(r *row) fyne.CanvasObject { return f.checkBox(r, plainBool) }
	case iconChoices[t.Go] != nil:
		return "icons", f.iconButtons
	case t.Kind == field.Enum:
		return "enum", f.enumDropdown
	case t.Kind == field.Vector:
		return "vector", f.vector
	case t.Kind == field.Margin:
		return "margin", f.margin
	case isBrowsable(slot.Field):
		return "file", f.fileDropdown
	case slot.Field == field.For[model.TextStyle]().Field("Typeface"):
		return "typeface", f.typefaceDropdown
	case slot.Field == field.For[model.Action]().Field("Sibling"):
		return "sibling", f.siblingDropdown
	case slot.Field == field.For[model.Slot]().Field("NamedSlot"):
		return "named slot", f.namedSlotDropdown
	case t.Kind == field.Color:
		return "colour", f.color
	case t.Kind == field.Value:
		return f.valueControl(slot, field.ShapeOf(slot.Owner))
	case t.Kind == field.Name && t.Names != field.NoNames && !slot.Field.Declares:
		return "name", func(r *row) fyne.CanvasObject { return f.nameDropdown(r, t.Names, plainName) }
	}
	return "text", func(r *row) fyne.CanvasObject {
		entry := kit.NewEntry("")
		if slot.Field.Multiline {
			entry = kit.NewTextBox()
		}
		f.bindEntry(r, entry, formatScalar, func(text string) (reflect.Value, error) { return ParseScalar(slot.Type, text) })
		if !slot.Field.Declares {
			return entry
		}
		find := kit.NewLink("Uses", palette.Accent, func() { f.findUses(r, slot.Type.Names, f.value(r).String()) })
		return kit.LineWith(kit.Tight, kit.Grow(entry), find.WithTip("Find its uses in the folder's files. Renaming it updates them all."))
	}
}

func (f *Form) set(r *row, value reflect.Value) edit.Edit {
	if r.parameter != "" {
		return edit.SetArgument(r.path.Parent(), r.parameter, value.Interface().(model.Value))
	}
	if slot := f.slot(r.path); slot.Type != nil && slot.Type.Kind == field.Pointer {
		pointer := slot.Type.New()
		pointer.Elem().Set(value.Convert(slot.Type.Elem.Go))
		value = pointer
	}
	change := f.setEach(r, value)
	if f.startsSlicing(r, value) {
		return edit.Batch(change.Name, change, edit.Set(r.path.Parent().Field("Margin"), model.Margin{0.25, 0.25, 0.25, 0.25}))
	}
	if part := r.path.Parent().Parent(); f.startsWrapping(r, value) {
		return edit.Batch(change.Name, change, f.editEach(part, f.fitToWrap))
	}
	if f.makesBoolRule(r, value) {
		// Otherwise an untouched "is 0" would become "is false".
		return edit.Batch(change.Name, change, edit.Set(r.path.Parent().Field("Comparison"), model.IsTrue))
	}
	if f.slot(r.path).Field == field.For[model.Transition]().Field("Trigger") && model.Trigger(value.Uint()) == model.TriggerTimed {
		return edit.Batch(change.Name, change, f.editEach(r.path.Parent().Field("Delay"), f.defaultDelay))
	}
	return change
}

// defaultDelay sets a delay of 0 to a second, since a Timed transition would otherwise leave its state at once.
func (f *Form) defaultDelay(path model.Path) edit.Edit {
	return edit.Set(path, cmp.Or(f.slot(path).Value.Float(), 1))
}

func (f *Form) makesBoolRule(r *row, value reflect.Value) bool {
	slot := f.slot(r.path)
	if slot.Type != field.For[model.Source]() || len(f.peers) > 0 || model.Source(value.Uint()) != model.SourceBlackboardBool {
		return false
	}
	rule := slot.Owner.Interface().(model.Rule)
	return rule.Source != model.SourceBlackboardBool && rule.Comparison == model.Equal && rule.Value.Number == 0
}

func (f *Form) value(r *row) reflect.Value { return reflect.Indirect(f.slot(r.path).Value) }

func (f *Form) trackFocus(r *row, entry *kit.Entry, gained bool) {
	if gained {
		f.typing, f.typingRow = entry, r
	} else if f.typing == entry {
		f.typing, f.typingRow = nil, nil
	}
}

// bindEntry makes each keystroke in a text field an edit, and consecutive keystrokes one undo step.
// Invalid text stays in the field, with the error below it.
func (f *Form) bindEntry(r *row, entry *kit.Entry, format func(reflect.Value) string,
	parse func(string) (reflect.Value, error)) *kit.Entry {
	var (
		stored  string // the document's value, as text
		editing bool
		gesture = editor.Gesture(fmt.Sprintf("typing %p", entry))
		owner   = f.focus.Session
		prompt  = entry.PlaceHolder
	)
	r.onUpdate(func(slot field.Slot) {
		text, hint := format(slot.Value), prompt
		if r.mixed {
			text, hint = "", mixedLabel
		}
		if hint != entry.PlaceHolder {
			entry.SetPlaceHolder(hint)
		}
		if text != stored {
			stored = text
			if !editing {
				entry.SetTextSilently(text)
				f.showError(r, nil)
			}
		}
	})
	entry.EditsDocument, entry.SelectsOnFocus = true, f.pose != nil && !entry.MultiLine
	r.entry = cmp.Or(r.entry, entry)
	entry.OnTyped = func(text string) {
		// The click that focuses a field can end another edit, which may remove the field's row.
		if !f.hasRow(r) {
			kit.Unfocus(entry)
			return
		}
		value, err := parse(text)
		if err == nil {
			editing = true
			err = owner.Continue(gesture, f.set(r, value))
			editing = false
		}
		f.showError(r, err)
	}
	entry.OnFocus = func(gained bool) {
		f.trackFocus(r, entry, gained)
		owner.EndGesture()
		if !gained && r.message.err == nil {
			entry.SetTextSilently(stored)
		}
		if gained && r.renamedTo != "" {
			f.BeginTyping(r.renamedTo) // leaving the key for this field has just replaced the row
		}
	}
	entry.OnKey = func(key fyne.KeyName) bool {
		if key == fyne.KeyEscape {
			owner.CancelGesture(gesture)
			f.showError(r, nil)
		}
		done := key == fyne.KeyEscape || key == fyne.KeyReturn && !f.enterBreaksLine(r, entry) && r.message.err == nil
		if done {
			kit.Unfocus(entry)
			r.onDone()
		}
		return done
	}
	return entry
}

// enterBreaksLine reports whether Enter starts a new line in a field, instead of ending the typing. A part's text is usually one line,
// and an empty second line would move it, so there it takes Shift.
func (f *Form) enterBreaksLine(r *row, entry *kit.Entry) bool {
	fld := f.slot(r.path).Field
	isPartText := fld != nil && fld.Owner == field.For[model.Part]()
	return entry.MultiLine && (!isPartText || canvas.Modifiers()&fyne.KeyModifierShift != 0)
}

func (f *Form) checkBox(r *row, value adapter[bool]) fyne.CanvasObject {
	box := kit.NewCheck(func() { f.apply(r, f.set(r, reflect.ValueOf(value.write(r.mixed || !value.read(f.value(r)))))) })
	note := kit.MutedLabel(mixedLabel)
	line := kit.Line(box, note)
	r.onUpdate(func(slot field.Slot) {
		box.SetChecked(value.read(slot.Value) && !r.mixed)
		if kit.ShowIf(note, r.mixed) {
			kit.Relayout(line)
		}
	})
	return kit.Sized(0, kit.Height, line)
}

func (f *Form) vector(r *row) fyne.CanvasObject {
	line := kit.LineWith(kit.Tight)
	names := []string{"X", "Y"}
	if strings.HasSuffix(strings.ToLower(f.slot(r.path).Field.Label), "size") {
		names = []string{"W", "H"}
	}
	for axis, name := range names {
		format := func(v reflect.Value) string { return formatScalar(v.Index(axis)) }
		line.Add(kit.Caption(name))
		line.Add(kit.Grow(f.bindEntry(r, kit.NewEntry(""), format, func(text string) (reflect.Value, error) {
			next := reflect.New(f.value(r).Type()).Elem()
			next.Set(f.value(r))
			n, err := parseNumber(text, "")
			next.Index(axis).SetFloat(n)
			r.axis = axis
			return next, err
		})))
	}
	return line
}

func (f *Form) color(r *row) fyne.CanvasObject {
	swatch := kit.NewCheck(func() { f.pickColor(r) }).WithTip("Pick a colour")
	r.onUpdate(func(slot field.Slot) {
		shown := slot.Value.Interface().(model.Color).SRGB()
		if r.mixed {
			shown = color.NRGBA{}
		}
		swatch.SetPaint(func(*palette.Palette) color.NRGBA { return shown })
	})
	format := func(v reflect.Value) string { return formatColor(v.Interface().(model.Color)) }
	return kit.Line(swatch, kit.Grow(f.bindEntry(r, kit.NewEntry("#RRGGBB"), format, func(text string) (reflect.Value, error) {
		c, err := parseColor(text)
		return reflect.ValueOf(c), err
	})))
}

func (f *Form) pickColor(r *row) {
	kit.PickColor(f.View, f.value(r).Interface().(model.Color), func(c model.Color) { f.apply(r, f.set(r, reflect.ValueOf(c))) })
}

// valueControl is [Form.control] for a [model.Value], whose expected type depends on the object that holds it.
func (f *Form) valueControl(slot field.Slot, shape field.Shape) (string, func(*row) fyne.CanvasObject) {
	kind := fmt.Sprint("value ", shape)
	switch {
	case valueOf(slot.Value).IsLink() && shape.Names != field.NoNames:
		kind += " link"
	case shape.Names != field.NoNames:
		return kind, func(r *row) fyne.CanvasObject { return f.nameDropdown(r, shape.Names, valueName) }
	case shape.Known && shape.Type == model.TypeBool:
		return kind, func(r *row) fyne.CanvasObject { return f.checkBox(r, valueBool) }
	}
	return kind, func(r *row) fyne.CanvasObject {
		entry := kit.NewEntry("")
		if slot.Field.Linkable {
			entry.PlaceHolder = "A value, or {Key}"
		}
		format := func(v reflect.Value) string { return FormatValue(valueOf(v), shape) }
		return f.bindEntry(r, entry, format, func(text string) (reflect.Value, error) {
			parsed, err := ParseValue(text, shape, slot.Field.Linkable)
			return reflect.ValueOf(parsed), err
		})
	}
}
