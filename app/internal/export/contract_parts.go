package export

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/runtime/widget"
)

// This file lists every part of the widget, so that a programmer can build or check it. The fields come from the field table.

// layoutSections holds the sections of a part's fields that decide where it is.
var layoutSections = []string{"Slot", "Layout", field.For[model.Part]().Field("Width").Section}

func widgetPartsTable(tree *model.PartTree) *table {
	parts := newTable("Part", "Class", "Inside", "X, Y, width, height", "Pivot", "Layout", "At rest")
	placed := widget.Place(tree, nil, geom.Identity).Parts
	name := func(index int) string {
		if name := tree.Parts[index].Name; !model.IsNone(name) {
			return string(name)
		}
		return fmt.Sprintf("(part %d)", index+1)
	}
	for i, part := range tree.Parts {
		parent, r := "", placed[i].LayoutRect
		if part.Parent >= 0 {
			parent = name(part.Parent)
		}
		box := xslices.Map([]float64{r.Min.X, r.Min.Y, r.Width(), r.Height()}, func(n float64) string {
			return model.FormatNumber(math.Round(n*100) / 100)
		})
		layout, rest := describePart(tree, i)
		pivot := describeField(field.For[model.Part]().Field("RenderPivot").Type, reflect.ValueOf(part.RenderPivot))
		parts.add(name(i), part.Class.String(), parent, strings.Join(box, ", "), pivot,
			strings.Join(layout, "; "), strings.Join(rest, "; "))
	}
	return parts
}

// describePart lists the fields of a part that are not at their defaults, apart from those that have a column or a table of their own.
func describePart(tree *model.PartTree, index int) (layout, rest []string) {
	part := tree.Parts[index]
	value := reflect.ValueOf(part.Part).Elem()
	for _, f := range givenFields(value) {
		switch described := f.Name + " "; {
		case slices.Contains([]string{"Name", "Class", "Children", "RenderPivot", "Bindings", "Values", "Items"}, f.Name):
		case f.Name == "Slot":
			for _, f := range givenFields(reflect.ValueOf(part.Slot).Elem()) {
				if part.Parent >= 0 && f.MattersIn(tree.Parts[part.Parent].Class) {
					layout = append(layout, f.Name+" "+describeField(f.Type, f.In(reflect.ValueOf(part.Slot).Elem())))
				}
			}
		case slices.Contains(layoutSections, f.Section):
			layout = append(layout, described+describeField(f.Type, f.In(value)))
		default:
			rest = append(rest, described+describeField(f.Type, f.In(value)))
		}
	}
	return layout, rest
}

// givenFields returns the fields of a struct that have an effect, and are not at their defaults.
func givenFields(owner reflect.Value) []*field.Field {
	return xslices.Filter(field.Of(owner).Fields, func(f *field.Field) bool { return f.Applies(owner) && !f.IsDefault(owner) })
}

func describeField(t *field.Type, value reflect.Value) string {
	var items []string
	switch t.Kind {
	case field.Pointer:
		return describeField(t.Elem, value.Elem())
	case field.Float:
		return model.FormatNumber(value.Float())
	case field.Text:
		return "“" + value.String() + "”"
	case field.Vector, field.Margin, field.Color:
		for _, number := range value.Seq2() {
			items = append(items, model.FormatNumber(number.Float()))
		}
	case field.List:
		for _, item := range value.Seq2() {
			items = append(items, describeField(t.Elem, item))
		}
	case field.Struct:
		for _, f := range givenFields(value) {
			items = append(items, f.Name+" "+describeField(f.Type, f.In(value)))
		}
		if items == nil {
			return "default"
		}
	default:
		if reference, isReference := reflect.TypeAssert[model.Reference](value); isReference {
			return string(reference.Unqualified())
		}
		return fmt.Sprint(value)
	}
	return "(" + strings.Join(items, ", ") + ")"
}
