package persist

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"

	"wbpsm/model"
	"wbpsm/model/field"
)

// Schema returns a JSON Schema (2020-12) for one kind of file, with each field's help, for text editors. It asks for the
// canonical form of names and values, so it flags some files that [Read] accepts.
func Schema(kind model.FileKind) ([]byte, error) {
	if kind >= model.ImageFile {
		return nil, fmt.Errorf("%s is not JSON", kind.Phrase())
	}
	definitions := schemas{}
	root := definitions.object(field.Of(reflect.ValueOf(field.Documents()[kind])).Elem, false)
	root.Dialect, root.Title = "https://json-schema.org/draft/2020-12/schema", fmt.Sprintf("wbpsm %s (*%s)", kind, kind.Ending())
	root.Properties[versionField] = &schema{
		Description: "The version of the file format.", Type: "integer",
		Minimum: 1, Maximum: model.FormatVersion,
	}
	root.Properties["$schema"] = &schema{Description: "Where a text editor finds this schema.", Type: "string"}
	root.Definitions = definitions
	data, err := json.MarshalIndent(root, "", "  ")
	return append(data, '\n'), err
}

// schema is the part of JSON Schema that the field table needs.
type schema struct {
	Dialect     string          `json:"$schema,omitempty"`
	Title       string          `json:"title,omitempty"`
	Description string          `json:"description,omitempty"`
	Ref         string          `json:"$ref,omitempty"`
	Type        string          `json:"type,omitempty"`
	Enum        []string        `json:"enum,omitempty"`
	Pattern     string          `json:"pattern,omitempty"`
	Minimum     int             `json:"minimum,omitempty"`
	Maximum     int             `json:"maximum,omitempty"`
	Default     json.RawMessage `json:"default,omitempty"`
	AnyOf       []*schema       `json:"anyOf,omitempty"`
	Items       *schema         `json:"items,omitempty"`
	MinItems    int             `json:"minItems,omitempty"`
	MaxItems    int             `json:"maxItems,omitempty"`
	Properties  schemas         `json:"properties,omitempty"`
	Required    []string        `json:"required,omitempty"`
	// Entries describes the values of a map, and Others is false for an object that has only its Properties.
	Entries     schemas `json:"patternProperties,omitempty"`
	Others      *bool   `json:"additionalProperties,omitempty"`
	Definitions schemas `json:"$defs,omitempty"`
}

type schemas map[string]*schema

func closedObject(properties schemas, required ...string) *schema {
	return &schema{Type: "object", Properties: properties, Required: required, Others: new(false)}
}

func anyOf(forms ...*schema) *schema { return &schema{AnyOf: forms} }

func linkSchema(kind, description string) *schema {
	return closedObject(schemas{kind: {Type: "string", Description: description}}, kind)
}

func (defs schemas) object(t *field.Type, inClass bool) *schema {
	properties := schemas{}
	for _, f := range t.Fields {
		s := defs.value(f.Type, f, inClass || isClassState(f))
		s.Title, s.Description, s.MaxItems = f.Label, helpOf(f), max(s.MaxItems, maxItems(f))
		if f.Type.Kind < field.Value && f.Type.Kind != field.Name {
			var e encoder
			e.value(f.Type, f.Default(), location{field: f, extra: &model.Extra{}})
			s.Default = e.out
		}
		properties[f.Name] = s
	}
	return closedObject(properties)
}

func helpOf(f *field.Field) string {
	help := f.Help
	if f.Unit != "" {
		help += " Unit: " + f.Unit + "."
	}
	if other, values := f.When(); other != "" {
		help += " It counts when " + other + " is " + strings.Join(values, " or ") + "."
	}
	return help
}

func (defs schemas) value(t *field.Type, f *field.Field, inClass bool) *schema {
	switch t.Kind {
	case field.Pointer:
		return defs.value(t.Elem, f, inClass)
	case field.List:
		return &schema{Type: "array", Items: defs.value(t.Elem, f, inClass)}
	case field.Map:
		return &schema{Type: "object", Entries: schemas{".*": defs.value(t.Elem, f, inClass)}}
	case field.Struct:
		name := t.Go.Name()
		if inClass {
			name = "Class" + name
		}
		if _, begun := defs[name]; !begun {
			defs[name] = nil // ends the recursion, since a part holds parts
			defs[name] = defs.object(t, inClass)
		}
		if t == field.For[model.Position]() {
			return anyOf(&schema{Ref: "#/$defs/" + name}, numbersSchema(2, 2))
		}
		return &schema{Ref: "#/$defs/" + name}
	default:
	}
	s := scalarSchema(t, f)
	if inClass && (t.Kind <= field.Name && t.Names != field.Files || t.Kind == field.Value) {
		return anyOf(s, linkSchema("Parameter", "The class's parameter that gives the value."))
	}
	return s
}

func scalarSchema(t *field.Type, f *field.Field) *schema {
	switch t.Kind {
	case field.Bool:
		return &schema{Type: "boolean"}
	case field.Int:
		return &schema{Type: "integer", Minimum: math.MinInt32, Maximum: math.MaxInt32}
	case field.Float:
		return &schema{Type: "number"}
	case field.Enum:
		return &schema{Type: "string", Enum: t.Choices.Names}
	case field.Vector:
		return numbersSchema(2, 2)
	case field.Margin:
		return anyOf(&schema{Type: "number"}, numbersSchema(2, 2), numbersSchema(4, 4))
	case field.Color:
		return anyOf(numbersSchema(3, 4), &schema{Type: "string", Pattern: "^#([0-9A-Fa-f]{2}){3,4}$"})
	case field.Value:
		s := anyOf(&schema{Type: "boolean"}, &schema{Type: "number"}, &schema{Type: "string"}, &schema{Type: "null"})
		if f.Linkable {
			s.AnyOf = append(s.AnyOf, linkSchema("Key", "The blackboard key that gives the value."))
		}
		return s
	case field.Text:
		return anyOf(&schema{Type: "string"}, &schema{Type: "object", Entries: schemas{".*": {Type: "string"}}})
	default:
		return &schema{Type: "string"}
	}
}

func numbersSchema(minItems, maxItems int) *schema {
	return &schema{Type: "array", Items: &schema{Type: "number"}, MinItems: minItems, MaxItems: maxItems}
}
