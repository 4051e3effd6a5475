package generator

import "wbpsm/model"

// instances names every instance with a machine in a generated screen. Plain has none, and only holds another.
var instances = []model.PartName{"One", "One/Inner", "List/1", "List/2", "Plain/Inner"}

// Holder returns a part that holds a nested widget.
func Holder(name model.PartName, widget, definition model.Reference) *model.Part {
	part := model.NewPart(name)
	part.Class, part.WidgetClass, part.Definition = model.ClassUserWidget, widget, definition
	return part
}

func (g *Generator) widgetFile() (*model.File, *model.Widget) {
	widget := &model.Widget{}
	file := g.File(widget)
	*widget = *g.widget(file)
	return file, widget
}

// addInstances nests widgets in the widget of a file.
func (g *Generator) addInstances(file *model.File, widget *model.Widget) {
	leafFile, leaf := g.widgetFile()
	leaf.Exposed = []model.ExposedProperty{
		{Name: "Level", Key: "Level"}, {Name: "Fade", Target: model.TargetRenderOpacity}, {Name: "Any", Key: g.key()},
	}
	leafMachine := g.definition(0)

	middleFile, middle := g.widgetFile()
	middle.Root.Children = append(middle.Root.Children, Holder("Inner", Link(middleFile, leafFile), Link(middleFile, leafMachine)))

	list := Holder("List", Link(file, leafFile), Link(file, leafMachine))
	value := func(name model.ExposedName, value model.Value) model.ExposedValue {
		return model.ExposedValue{Name: name, PropertyValue: model.PropertyValue{Value: value}}
	}
	list.Class, list.Items = model.ClassListView, []model.ListItem{
		{Values: []model.ExposedValue{value("Any", g.value())}},
		{Values: []model.ExposedValue{value("Level", model.Number(g.number())), value("Fade", model.Number(g.number()))}},
	}
	widget.Root.Children = append(widget.Root.Children,
		Holder("One", Link(file, middleFile), Link(file, g.definition(1))), list, Holder("Plain", Link(file, middleFile), ""))

	// An outer clip that animates an instance's parts writes over what that instance shows.
	for i := range widget.Clips {
		track := g.clipTrack(file)
		track.WidgetName = OneOf(g, instances...) + OneOf[model.PartName](g, "/Root", "/Left")
		widget.Clips[i].Tracks = append(widget.Clips[i].Tracks, track)
	}
}

// send returns an action that sends an event to other machines.
func (g *Generator) send() model.Action {
	return model.Action{
		Do: model.DoSend, Value: model.Text(OneOf(g, events...)), To: model.Recipient(1 + g.IntN(4)), Stagger: g.seconds(),
		WidgetName: OneOf[model.PartName](g, "", "", "List", "One/Inner"), Sibling: OneOf[model.Label](g, "", "List"),
		Track: OneOf(g, "", "", tracks[0]),
	}
}
