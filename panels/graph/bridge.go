package graph

import (
	"fyne.io/fyne/v2"

	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/panels/command"
)

// This file leads from the graph to the editors of the widget and of motion, and back.

// Bridge is the part of [Host] that opens those editors.
type Bridge interface {
	// OpenWidget opens the editor of the mock, on a clip if one is named.
	OpenWidget(model.ClipName)
	// OpenMotion opens the selected state's keys; with animate, it asks for a property to add.
	OpenMotion(animate bool)
}

// arrival is the state that the user came to from a clip.
type arrival struct {
	item editor.Item
	clip model.ClipName
}

// RevealFromClip selects a state that plays a clip, and says so for as long as it stays selected.
func (p *Panel) RevealFromClip(item editor.Item, clip model.ClipName) {
	p.Reveal(item)
	p.arrival = arrival{item, clip}
	p.header.update()
}

func (p *Panel) hasMock() bool {
	widget, _ := p.focus.Bundle.Root.Mock()
	return widget != nil
}

func (p *Panel) hasClip(state *model.State) bool {
	widget, _ := p.focus.Bundle.Root.Mock()
	return widget != nil && model.FindClip(widget.Clips, state.AnimationName) != nil
}

func (p *Panel) bridgeCommands(c *Commands) {
	c.OpenWidget = p.add(cmd{Name: "Open owner widget", Do: func() { p.host.OpenWidget("") }}, p.hasMock)
	c.OpenClip = p.add(cmd{Name: "Open matching clip", Do: func() { p.host.OpenWidget(p.board.State().AnimationName) }}, p.stateThat(p.hasClip))
	c.EditMotion = p.add(cmd{Name: "Edit its motion", Keys: command.Plain(fyne.KeyE), Do: func() { p.host.OpenMotion(false) }}, p.stateThat(nil))
	c.RunChild = p.fileCommand("Run a child machine…", "SubMachineDefinition", model.DefinitionFile)
	c.UseClass = p.fileCommand("Use a class…", "StateClass", model.ClassFile)
	c.RequestWhen = p.requestWhen()
	c.Animate = p.add(cmd{Name: "Animate a property…", Do: func() { p.host.OpenMotion(true) }}, p.stateThat(nil))
}
