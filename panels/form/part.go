package form

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/field"
	"wbpsm/panels/sessionview"
)

// This file lays out the form of a part. It shows the fields that have an effect, given the classes of the part and of its parent. The
// fields of the part's slot and text style are shown among the part's own fields.

const slotSection = "Slot"

// partSections is the order of a part's sections. Those up to Appearance are open at first.
var partSections = []string{
	"", "Nested widget", "Text", slotSection, "Style", "Brush", "Layout", "Appearance",
	"Text effects", "Brush details", "Anchor details", "Transform", "Bindings", "Navigation", "Part tags",
}

// partRow is a row, or a group of rows, of a part's form.
type partRow struct {
	section string
	path    model.Path
	isSet   bool
	add     func()
}

// partInParent is a part, and its parent, which is nil for the root.
type partInParent struct{ part, parent *model.Part }

func (f *Form) partAt(path model.Path) *model.Part { return edit.PartAt(f.focus.Document(), path) }

func (p partInParent) isText() bool { return p.part.Class == model.ClassTextBlock }

func (p partInParent) isFree() bool { return p.parent != nil && p.parent.PlacesFreely(p.part) }

func (p partInParent) isInCanvas() bool { return p.parent != nil && p.parent.Class.IsCanvas() }

func (p partInParent) stretches(axis int) bool {
	slot := p.part.SlotOrDefault()
	return p.isInCanvas() && slot.AnchorMin[axis] != slot.AnchorMax[axis]
}

// matters reports whether one of a part's own fields has an effect on it.
func (p partInParent) matters(fld *field.Field) bool {
	part, isText := p.part, p.isText()
	hasText := field.Suits(model.TargetText, part, p.parent)
	switch {
	case fld.Name == "Text" || fld.Name == "TextStyle":
		return hasText
	case fld.Name == "Collapsed" || fld.Name == "HitTest":
		return false // the Visibility row sets these, so they need a row of their own only once they are set
	case fld.Name == "ContentColor" && isText, fld.Name == "BackgroundColor" && part.Class == model.ClassImage:
		return false // it would be a second tint
	case fld.Name == "BackgroundColor" || fld.Name == "ContentColor":
		target, _ := model.TargetNamed(fld.Name)
		return field.Suits(target, part, p.parent)
	case fld.Section == "Brush" || fld.Section == "Brush details":
		if isText || part.Class == model.ClassUserWidget || part.Class == model.ClassSpacer {
			return false
		}
	}
	return fld.Applies(reflect.ValueOf(part).Elem())
}

// slotFieldMatters is [partInParent.matters] for a field of the part's slot.
func (p partInParent) slotFieldMatters(fld *field.Field) bool {
	if p.parent == nil || p.isFree() && !p.isInCanvas() || fld.Name == "OffsetRight" && !p.stretches(0) ||
		fld.Name == "OffsetBottom" && !p.stretches(1) {
		return false
	}
	return fld.MattersIn(p.parent.Class) && fld.Applies(reflect.ValueOf(p.part.SlotOrDefault()).Elem())
}

// partForm gathers the rows of one part, or of several that are edited together.
type partForm struct {
	*Form
	path  model.Path
	depth int
	parts []partInParent
	rows  []partRow
}

func (f *Form) addPart(path model.Path, slot field.Slot, depth int) {
	p := &partForm{Form: f, path: path, depth: depth}
	for _, at := range f.editedWith(path) {
		p.parts = append(p.parts, partInParent{f.partAt(at), f.partAt(edit.ParentPath(at))})
	}
	for _, fld := range field.For[model.Part]().Fields {
		p.gather(fld, reflect.Indirect(slot.Value))
	}
	rank := func(section string) int {
		return (slices.Index(partSections, section) + len(partSections) + 1) % (len(partSections) + 1)
	}
	slices.SortStableFunc(p.rows, func(a, b partRow) int { return cmp.Compare(rank(a.section), rank(b.section)) })
	for rest := p.rows; len(rest) > 0; {
		section, count := rest[0].section, 1
		for count < len(rest) && rest[count].section == section {
			count++
		}
		if section == "" || f.addHeading(path, slot, p.heading(section, rest[:count]), depth) {
			for _, row := range rest[:count] {
				row.add()
			}
		}
		rest = rest[count:]
	}
}

func (p *partForm) all(holds func(partInParent) bool) bool {
	return !slices.ContainsFunc(p.parts, func(part partInParent) bool { return !holds(part) })
}

func (p *partForm) heading(section string, rows []partRow) heading {
	first := p.parts[0]
	h := heading{section: section, title: section, tone: palette.Accent}
	h.openAtFirst = slices.Index(partSections, section) <= slices.Index(partSections, "Appearance")
	switch {
	case section == "Brush" && !first.part.Class.Info().Painted:
		h.openAtFirst = first.part.Brush() != model.Brush{}
	case section == "Layout" && first.part.Class == model.ClassTextBlock, section == "Layout" && first.part.Class == model.ClassUserWidget:
		h.openAtFirst = false
	case section == slotSection && first.parent == nil:
		h.title = "Size"
	case section == slotSection:
		h.title = "Slot in the " + first.parent.Class.Info().Label
	}
	set := 0
	for _, row := range rows {
		if problem, ok := p.worstProblemIn(row.path); ok {
			h.note, h.tone = problem.Severity.String(), sessionview.Tone(problem.Severity)
			return h
		}
		if row.isSet {
			set++
			h.note = fmt.Sprint(set, " set")
		}
	}
	return h
}

func (p *partForm) spec(path model.Path, fld *field.Field) rowSpec {
	return rowSpec{path: path, label: labelOf(fld), depth: p.depth}
}

// gather adds the rows that stand for one of a part's own fields. A field that has no effect is shown only while it is set.
func (p *partForm) gather(fld *field.Field, object reflect.Value) {
	at, isSet, isSingle := p.spec(p.path.Field(fld.Name), fld), !fld.IsDefault(object), len(p.parts) == 1
	add := func() { p.addValue(at, p.slot(at.path)) }
	switch fld.Name {
	case "Name":
		if !isSingle {
			return
		}
	case "Class", "Children":
		if p.path == p.root {
			return // the tree and its commands edit these
		}
	case "X":
		p.gatherPlace()
		return
	case "Y", "Width", "Height", "Slot":
		return
	case "Visibility":
		add = func() { p.addVisibility(at, fld) }
	case "Values":
		add = func() { p.addExposedValues(p.path, p.path, p.depth) }
	case "TextStyle":
		if p.all(func(in partInParent) bool { return in.matters(fld) || in.part.TextStyle != nil }) {
			p.gatherTextStyle()
		}
		return
	case "FontSize":
		return // the style's Size stands for it
	case "Fill":
		if p.all(partInParent.isText) {
			return // the style's Colour stands for it
		}
	case "Color":
		if p.all(func(in partInParent) bool { return in.isText() || in.part.Class == model.ClassImage }) {
			at.label = "Tint"
		}
	case "Bindings", "Navigation", "Tags":
		at.aloneInSection = fld.Name != "Navigation"
	}
	if target, ok := model.TargetNamed(fld.Name); ok && isSingle && slices.Contains(linkableTargets, target) {
		at.buttons = p.linkButtons(target)
	}
	if p.all(func(in partInParent) bool { return in.matters(fld) }) || isSet && isSingle {
		row := partRow{fld.Section, at.path, isSet, add}
		if fld.Name == "Percent" || fld.Name == "IsChecked" {
			p.rows = slices.Insert(p.rows, 0, row) // a control's value comes before its brushes
		} else {
			p.rows = append(p.rows, row)
		}
	}
}

func (p *partForm) addVisibility(at rowSpec, fld *field.Field) {
	visibility := *fld
	visibility.Help = "Hidden keeps the part's room, and Collapsed gives it up. The last two let the pointer through."
	p.addDerivedRow(at, derivedField{
		owner: p.path, field: &visibility,
		read: func(part model.Path) reflect.Value { return reflect.ValueOf(p.partAt(part).SlateVisibility()) },
		write: func(part model.Path, value reflect.Value) edit.Edit {
			look := p.partAt(part).Look
			look.SetSlateVisibility(model.SlateVisibility(value.Uint()))
			return edit.Batch("Change visibility", edit.Set(part.Field("Visibility"), look.Visibility),
				edit.Set(part.Field("Collapsed"), look.Collapsed), edit.Set(part.Field("HitTest"), look.HitTest))
		},
	})
}
