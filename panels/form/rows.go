package form

import (
	"cmp"
	"fmt"
	"image/color"
	"reflect"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"wbpsm/canvas/palette"
	"wbpsm/icons"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/field"
	"wbpsm/model/validate"
	"wbpsm/panels/kit"
	"wbpsm/panels/sessionview"
)

func tipOf(fld *field.Field) string { return fld.Name + "\n" + fld.Help }

func chevron(open bool) fyne.Resource {
	if open {
		return icons.Down
	}
	return icons.Right
}

// key returns a row's key. It includes an item's index, because the item's buttons capture that index when they are built.
func (at rowSpec) key(kind string) rowKey {
	if at.item != nil {
		kind += fmt.Sprint(" ", at.item.index, at.item.index == at.item.count-1)
	}
	return rowKey{at.path, kind + at.variant}
}

// heading describes the row that opens and closes a section.
type heading struct {
	section, title string
	openAtFirst    bool
	// note summarises the section while it is closed.
	note string
	tone palette.Tone
}

// addSection adds the heading of some fields of one section, and reports whether the section is open.
func (f *Form) addSection(path model.Path, slot field.Slot, fields []*field.Field, depth int) bool {
	section := fields[0].Section
	h := heading{section: section, title: section, openAtFirst: isLeadingSection(slot.Type.Indirect(), section)}
	h.note, h.tone = f.sectionNote(path, reflect.Indirect(slot.Value), fields)
	return f.addHeading(path, slot, h, depth)
}

func (f *Form) addHeading(path model.Path, slot field.Slot, h heading, depth int) bool {
	foldKey := f.foldOf(path, h.section)
	isOpen := func() bool { return f.isOpen(foldKey, h.openAtFirst) }
	if isOpen() {
		h.note = ""
	}
	f.headings[foldKey] = h
	f.addRow(rowKey{path, fmt.Sprint("section ", h.title, h.openAtFirst)}, slot, func(r *row) fyne.CanvasObject {
		arrow, note := kit.NewIcon(nil, palette.Muted), kit.NewLabel("", kit.Small, palette.Accent)
		line := kit.Line(kit.Grow(kit.Heading(h.title)), note, arrow)
		r.onUpdate(func(field.Slot) {
			arrow.Set(chevron(isOpen()), palette.Muted)
			note.Set(f.headings[foldKey].note, f.headings[foldKey].tone)
			kit.Relayout(line)
		})
		head := kit.NewArea(kit.Sized(0, 29, indented(depth, line)), func() {
			f.folds[foldKey] = !isOpen()
			f.update()
		})
		head.Radius = 0
		if depth > 0 {
			return head
		}
		return container.New(layout.NewCustomPaddedLayout(2, 0, 0, 0), kit.Column(0, kit.Separator(), head))
	})
	return isOpen()
}

// sectionNote summarises a closed section: the severity of a problem in it, or else how many values are set.
func (f *Form) sectionNote(path model.Path, object reflect.Value, fields []*field.Field) (string, palette.Tone) {
	set := 0
	for _, fld := range fields {
		if problem, ok := f.worstProblemIn(path.Field(fld.Name)); ok {
			return problem.Severity.String(), sessionview.Tone(problem.Severity)
		}
		if fld.Type.Kind == field.List {
			set += fld.In(object).Len()
		} else if !fld.IsDefault(object) {
			set++
		}
	}
	if set == 0 {
		return "", palette.Muted
	}
	return fmt.Sprint(set, " set"), palette.Accent
}

func (f *Form) worstProblemIn(path model.Path) (worst validate.Diagnostic, found bool) {
	for at, problem := range f.problems {
		if at.Within(path) && (!found || problem.Severity < worst.Severity) {
			worst, found = problem, true
		}
	}
	return worst, found
}

// addSummaryRow adds the summary line that opens and closes an object, and reports whether the object is open.
func (f *Form) addSummaryRow(at rowSpec, slot field.Slot) bool {
	foldKey := f.foldOf(at.path, "")
	f.addRow(at.key("fold"), slot, func(r *row) fyne.CanvasObject {
		arrow, title, detail := kit.NewIcon(nil, palette.Muted), kit.PlainLabel(""), kit.Caption("")
		labels := container.New(titleLayout{}, title, detail)
		r.onUpdate(func(slot field.Slot) {
			name, extra := summary(at, withParameterNames(slot))
			tone := palette.Text
			if problem, ok := f.worstProblemIn(at.path); ok {
				tone, extra = sessionview.Tone(problem.Severity), problem.Severity.String()
			}
			arrow.Set(chevron(f.folds[foldKey]), palette.Muted)
			title.Set(name, tone)
			detail.SetText(extra)
			kit.Relayout(labels)
		})
		line := kit.LineWith(1, arrow, kit.Grow(labels))
		line.Objects = slices.Concat(line.Objects, f.thumbnail(r, slot), brushSwatch(r, slot), f.itemButtons(r, at, slot))
		head := kit.NewArea(kit.Sized(0, kit.Height, kit.Pad(kit.Tight, 0, line)), func() {
			f.folds[foldKey] = !f.folds[foldKey]
			f.update()
		})
		head.Paint = kit.CardPaint
		if at.item == nil {
			head.Tip = tipOf(slot.Field)
		}
		return indented(at.depth, head)
	})
	return f.folds[foldKey]
}

// brushSwatch returns a sample of a brush's Fill for its summary line, or nothing for any other object.
func brushSwatch(r *row, slot field.Slot) []fyne.CanvasObject {
	if slot.Type.Indirect() != field.For[model.Brush]() {
		return nil
	}
	swatch := canvas.NewRectangle(color.Transparent)
	swatch.CornerRadius = 3
	swatch.SetMinSize(fyne.NewSquareSize(14))
	r.onUpdate(func(slot field.Slot) {
		if brush, _ := slot.Value.Interface().(*model.Brush); brush != nil {
			swatch.FillColor = brush.Fill.SRGB()
			swatch.Refresh()
		}
	})
	return []fyne.CanvasObject{kit.Pad(kit.Tight, 0, container.NewCenter(swatch))}
}

func (f *Form) itemButtons(r *row, at rowSpec, slot field.Slot) (buttons []fyne.CanvasObject) {
	if it := at.item; it != nil && !it.keyed && it.count > 1 && slot.Type.Indirect().Kind == field.Struct {
		moveButton := func(symbol fyne.Resource, tip string, to int) fyne.CanvasObject {
			if to < 0 || to >= it.count {
				return kit.Sized(20, 20, container.NewStack())
			}
			return kit.NewIconButton(symbol, tip, func() {
				here, there := f.foldOf(at.path, ""), f.foldOf(it.list.Index(to), "")
				f.folds[here], f.folds[there] = f.folds[there], f.folds[here]
				f.apply(r, f.editEach(it.list, func(list model.Path) edit.Edit { return edit.Move(list, it.index, to) }))
			})
		}
		buttons = append(buttons, moveButton(icons.Raise, "Move up", it.index-1), moveButton(icons.Lower, "Move down", it.index+1))
	}
	buttons = slices.Concat(buttons, f.originMarks(r, slot), f.bindButtons(r, slot))
	if at.remove != nil {
		buttons = append(buttons, kit.NewIconButton(icons.Close, "Remove", func() { f.apply(r, *at.remove) }))
	}
	return buttons
}

func (f *Form) addListHeader(at rowSpec, slot field.Slot) {
	f.addRow(at.key("list"), slot, func(r *row) fyne.CanvasObject {
		line := kit.LineWith(1, kit.Grow(f.label(r, at, slot)), f.appendButton(r, at, slot))
		line.Objects = append(line.Objects, f.itemButtons(r, at, slot)...)
		return f.withMessage(r, at, withRowHeight(line))
	})
}

func (f *Form) addAppendRow(at rowSpec, slot field.Slot) {
	f.addRow(at.key("add"), slot, func(r *row) fyne.CanvasObject {
		return f.withMessage(r, at, kit.Line(f.appendButton(r, at, slot).WithTip(tipOf(slot.Field))))
	})
}

func (f *Form) addPager(at rowSpec, slot field.Slot, first int) {
	count := slot.Value.Len()
	f.addRow(at.key(fmt.Sprint("pager ", first, count)), slot, func(*row) fyne.CanvasObject {
		pageButton := func(text string, page int) fyne.CanvasObject {
			button := kit.NewChip(text, func() {
				f.pages[at.path] = page
				f.update()
			})
			button.SetState(page >= 0 && page*pageSize < count, false)
			return button
		}
		span := kit.Caption(fmt.Sprintf("%d to %d of %d", first+1, min(first+pageSize, count), count))
		return indented(at.depth, kit.Line(pageButton("Earlier", first/pageSize-1), pageButton("Later", first/pageSize+1), span))
	})
}

func (f *Form) addUnsetRow(at rowSpec, slot field.Slot) {
	f.addRow(at.key("absent"), slot, func(r *row) fyne.CanvasObject {
		r.add = kit.NewLink("+ Add", palette.Accent, func() {
			f.folds[f.foldOf(at.path, "")] = true
			f.apply(r, f.editEach(at.path, edit.AddOptional))
			f.beginEditing(at.path)
		})
		return f.withMessage(r, at, container.New(labelLayout{at.depth}, f.label(r, at, slot), kit.Sized(0, kit.Height, kit.Line(r.add))))
	})
}

func (f *Form) addFieldRow(at rowSpec, slot field.Slot) {
	kind, build := f.control(slot)
	if at.control != nil {
		build = at.control
	} else if edit.BoundTo(f.focus.Document(), at.path) != "" {
		kind, build = "bound", f.boundControl
	} else if parameter := f.sourceParameter(at.path, slot.Field); parameter != "" {
		kind, build = "from "+string(parameter), func(r *row) fyne.CanvasObject {
			override := f.overrideLink(r, "Give this state a value of its own, in place of the parameter's.")
			return kit.Sized(0, kit.Height, kit.Line(kit.Grow(kit.MutedLabel("← "+string(parameter))), override))
		}
	}
	f.addRow(at.key(kind), slot, func(r *row) fyne.CanvasObject {
		control, label := build(r), f.label(r, at, slot)
		var besideLabel []fyne.CanvasObject
		if at.labelButton != nil {
			besideLabel = append(besideLabel, at.labelButton(r))
		}
		buttons := f.itemButtons(r, at, slot)
		if at.buttons != nil && slot.Field.Multiline {
			besideLabel = append(besideLabel, at.buttons(r)...)
		} else if at.buttons != nil {
			buttons = append(buttons, at.buttons(r)...)
		}
		if besideLabel != nil {
			label = kit.LineWith(0, slices.Concat([]fyne.CanvasObject{kit.Grow(label)}, besideLabel)...)
		}
		if buttons != nil {
			control = kit.LineWith(kit.Tight, slices.Concat([]fyne.CanvasObject{kit.Grow(control)}, buttons)...)
		}
		switch {
		case at.item != nil && !at.item.keyed:
		case slot.Field.Multiline:
			control = kit.Column(kit.Tight, label, control)
		default:
			control = container.New(labelLayout{at.depth}, label, control)
		}
		return f.withMessage(r, at, control)
	})
}

// label returns a field's label with its tooltip. For a map entry it returns a text field for the key.
func (f *Form) label(r *row, at rowSpec, slot field.Slot) fyne.CanvasObject {
	if at.item == nil || !at.item.keyed {
		const maxLines = 4
		return kit.NewHint(kit.MutedLabel(at.label).WithLines(maxLines), tipOf(slot.Field))
	}
	// The key is part of the row's path, so it changes only once the typing is done.
	key := kit.NewEntry("Name")
	key.SetTextSilently(at.label)
	r.key = key
	rename := func() {
		name := strings.TrimSpace(key.Text)
		if name != at.label && f.hasRow(r) {
			f.apply(r, f.editEach(at.item.list, func(entries model.Path) edit.Edit { return edit.Rekey(entries, at.item.index, name) }))
			if !f.hasRow(r) {
				r.renamedTo = at.item.list.Key(name)
			}
		}
	}
	key.OnSubmitted = func(string) {
		if rename(); r.message.err == nil {
			f.BeginTyping(cmp.Or(r.renamedTo, r.path))
		}
	}
	key.OnFocus = func(gained bool) {
		f.trackFocus(r, key, gained)
		if !gained {
			rename()
		}
	}
	return key
}
