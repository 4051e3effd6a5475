package generator

import (
	"reflect"
	"slices"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/xslices"
)

func (g *Generator) classFile(class *model.Class) *model.File {
	file := g.File(class)
	file.Path += "/" + ClassName + model.ClassFile.Ending()
	return file
}

// simpleClass returns a class whose one parameter is Length.
func (g *Generator) simpleClass() *model.File {
	state := model.NewState("")
	state.Extra = &model.Extra{Bound: []model.BoundField{{Path: "CurveAtlasDuration", Parameter: "Length"}}}
	state.OnEnter = []model.Action{{Do: model.DoSet, Key: "Output", Value: model.Value{Kind: model.ParameterValue, Text: "Length"}}}
	state.OnExit = UpTo(g, 1, g.action)
	return g.classFile(&model.Class{
		State: state, Parameters: []model.Parameter{{Name: "Length", Type: model.TypeFloat}}, Context: []model.ContextKey{{Key: "Level"}},
	})
}

func (g *Generator) arguments() model.Map[model.ParameterName, model.Value] {
	length := OneOf(g, model.FromKey("Level"), model.Number(float64(g.seconds())))
	return model.Map[model.ParameterName, model.Value]{{Key: "Length", Value: length}}
}

// linkedParameter is a parameter of every linked class. It and its key are named after the Go type of the fields that it fills in.
type linkedParameter struct {
	name    string
	keyType model.KeyType
	// values holds what the key is set to. The first is the default, and is valid in every such field.
	values []model.Value
}

func texts[S ~string](texts ...S) []model.Value { return xslices.Map(texts, model.Text) }

var linkedParameters = []linkedParameter{
	{"Seconds", model.TypeFloat, xslices.Map([]float64{0.25, 0, 0.1, 0.5, -1}, model.Number)},
	{"float64", model.TypeFloat, xslices.Map([]float64{1, 0.3, 2, 0, -1}, model.Number)},
	{"int", model.TypeInt, xslices.Map([]float64{0, 1, 2, -1}, model.Number)},
	{"bool", model.TypeBool, xslices.Map([]bool{false, true}, model.Bool)},
	{"string", model.TypeString, texts("0.1", "true", "0", "Text")},
	{"ClipName", model.TypeName, texts("Short", "long", "Missing", "")},
	{"StateName", model.TypeName, texts("A", "b", "É", "Missing", "")},
	{"FunctionName", model.TypeString, texts("Linked", "None", "")},
	{"Asset", model.TypeObject, texts("A", "/Game/B.B", "Other", "")},
	{"Tag", model.TypeName, texts("T", "t.sub", "Window.Linked", "")},
	{"EventName", model.TypeName, texts("Ping", "PÖNG", "")},
	{"PartName", model.TypeName, texts("Left", "#Side", "List", "Missing", "")},
	{"CurveName", model.TypeName, texts("Curve", "other", "Missing", "")},
	{"KeyName", model.TypeName, texts("Free", "Level", "Unknown", "")},
	{"Label", model.TypeString, texts("List", "One", "")},
	{"TrackName", model.TypeName, texts("First", "second", "")},
}

func (g *Generator) linkedKeys() (keys []model.BlackboardKey) {
	for _, p := range linkedParameters {
		if !g.OneIn(4) {
			keys = append(keys, model.BlackboardKey{Key: model.KeyName(p.name), Type: p.keyType, Default: OneOf(g, p.values...)})
		}
	}
	return keys
}

// giveLinkedClass gives a state a class that takes many of its fields from keys, now and then from one of the wrong type.
func (g *Generator) giveLinkedClass(file *model.File, own *model.State) {
	class := &model.Class{State: g.state(States[0])}
	class.State.StateName = ""
	g.bindFields(field.For[model.State](), reflect.ValueOf(class.State).Elem())
	for _, p := range linkedParameters {
		name, key := model.ParameterName(p.name), model.KeyName(p.name)
		class.Parameters = append(class.Parameters, model.Parameter{Name: name, Type: p.keyType, Default: p.values[0]})
		if g.OneIn(5) {
			key = g.key()
		}
		if !g.OneIn(8) {
			own.Parameters = append(own.Parameters, model.Entry[model.ParameterName, model.Value]{Key: name, Value: model.FromKey(key)})
		}
	}
	own.StateClass = Link(file, g.classFile(class))
}

// bindFields binds some fields of an object, and of the objects in it, to the parameters for their types.
func (g *Generator) bindFields(t *field.Type, object reflect.Value) {
	var extra model.Extra
	bind := func(path model.Path, bound *field.Type) {
		hasParameter := slices.ContainsFunc(linkedParameters, func(p linkedParameter) bool { return p.name == bound.Go.Name() })
		if hasParameter && path != "StateName" && g.OneIn(3) {
			extra.Bound = append(extra.Bound, model.BoundField{Path: path, Parameter: model.ParameterName(bound.Go.Name())})
		}
	}
	for _, f := range t.Fields {
		bind(model.Path(f.Name), f.Type)
		for i := 0; f.Type.Kind == field.List && i < f.In(object).Len(); i++ {
			bind(model.Path(f.Name).Index(i), f.Type.Elem)
			if f.Type.Elem.Kind == field.Struct {
				g.bindFields(f.Type.Elem, f.In(object).Index(i))
			}
		}
	}
	t.SetExtra(object, extra)
	if action, ok := object.Addr().Interface().(*model.Action); ok && g.OneIn(2) {
		name := OneOf(g, "EventName", "Tag", "Seconds", "string", OneOf(g, linkedParameters...).name)
		action.Value = model.Value{Kind: model.ParameterValue, Text: name}
	}
}
