package main

import (
	"fmt"
	"strings"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/xslices"
)

func fieldsPage() string {
	p := newPage("Fields", `This page lists every field of every [kind of file](files.md), in the order that they are saved.
Where no default is shown, it is zero, false or empty.

A field marked + is an extension, and so is everything inside it: wbpsm and its runtimes have it, but the
[third-party plugin](plugin.md) does not. That matters only if you export for that plugin.
Widget files and state classes are extensions as a whole. So is every input of a test step except
`+"`TargetState`.")
	for _, object := range field.Objects() {
		p.table(object.Go.Name(), "Field", "Holds", "Default", "Meaning")
		for _, f := range object.Fields {
			name := code(f.Name)
			if f.Extension {
				name += " +"
			}
			p.row(name, describeType(f, f.Type), defaultOf(f), meaning(f))
		}
	}
	return p.String()
}

func describeType(f *field.Field, t *field.Type) string {
	switch t.Kind {
	case field.Pointer:
		return describeType(f, t.Elem)
	case field.List:
		return "list of " + describeType(f, t.Elem)
	case field.Map:
		return "map from " + t.Names.String() + " to " + describeType(f, t.Elem)
	case field.Struct:
		return fmt.Sprintf("[%s](#%s)", t.Go.Name(), strings.ToLower(t.Go.Name()))
	case field.Enum:
		return code(t.Choices.Names...)
	case field.Name:
		return nameOf(f, t.Names)
	case field.Float:
		if t == field.For[model.Seconds]() {
			return "seconds"
		}
		return strings.TrimSuffix("number, in "+strings.Replace(f.Unit, "°", "degrees", 1), ", in ")
	default:
		return map[field.Kind]string{
			field.Bool: "bool", field.Int: "whole number", field.Text: "text", field.Vector: "`[x, y]`",
			field.Color: "`[r, g, b, a]`", field.Margin: "`[left, top, right, bottom]`", field.Value: "value",
		}[t.Kind]
	}
}

func nameOf(f *field.Field, space field.Namespace) string {
	switch space {
	case field.NoNames, field.Tags, field.Assets:
		return space.String()
	case field.Files:
		return "reference to " + strings.Join(xslices.Map(f.Refers, model.FileKind.Phrase), " or ")
	default:
		return space.String() + " name"
	}
}

func defaultOf(f *field.Field) string {
	if f.Type.Kind != field.Enum && f.Default().IsZero() {
		return ""
	}
	return code(strings.ReplaceAll(fmt.Sprint(f.Default().Interface()), " ", ", "))
}

func meaning(f *field.Field) string {
	text := f.Help
	if other, values := f.When(); other != "" {
		text += fmt.Sprintf(" Applies when %s is %s.", code(other), code(values...))
	}
	if f.None != model.None {
		text += fmt.Sprintf(" `None` is %s.", strings.ToLower(f.None))
	}
	if f.Linkable {
		text += " A value may be `{\"Key\": name}`."
	}
	return text
}
