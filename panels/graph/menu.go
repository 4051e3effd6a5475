package graph

import (
	"slices"

	"wbpsm/canvas/diagram"
	"wbpsm/canvas/gesture"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
)

// Menu implements [gesture.Host].
func (p *Panel) Menu(hit diagram.Hit, at geom.Point) {
	point := p.board.Camera.ToGraph(at)
	items := command.MenuItems(slices.DeleteFunc(p.menuFor(hit), func(c *cmd) bool { return c != nil && !c.IsEnabled() }), func(c *cmd) {
		p.menuPoint = &point
		c.Run()
	})
	command.PopUpItems(items, kit.CanvasOf(p.Canvas), p.Canvas.Absolute(at))
}

func (p *Panel) menuFor(hit diagram.Hit) []*cmd {
	c := &p.Commands
	clipboard := []*cmd{nil, c.Cut, c.Copy, c.Duplicate, c.Delete}
	switch {
	case hit.Zone == diagram.EntryPill:
		choose := func() {
			p.pickState("Start in", func(name model.StateName) { p.board.Apply(gesture.MakeInitial(name)) })
		}
		return []*cmd{p.simple("Choose the initial state…", nil, choose), c.ClearInitial}
	case hit.Zone == diagram.AnyStatePill:
		return []*cmd{p.anyStateCommand(), p.removeCommand("")}
	case len(p.focus.Selection()) > 1:
		return append([]*cmd{c.Align, c.Arrange, c.AddGroupBox, c.FrameSelected}, clipboard...)
	case hit.Item.Kind == editor.State:
		return append([]*cmd{
			c.Rename, c.Comment, c.RunChild, c.OpenChild, c.UseClass, c.OpenClass, c.MakeClass, nil,
			c.Animate, c.EditMotion, c.OpenClip, nil, c.RequestWhen, c.SendToNested, c.ConnectTo, p.removeCommand(p.stateName()), nil,
			c.MakeInitial, c.ClearInitial, c.AddAnyState, c.RemoveAnyState,
		}, clipboard...)
	case hit.Item.Kind == editor.Transition:
		return []*cmd{c.Reverse, c.Breakpoint, c.NextTrigger, c.LongerBlend, c.ShorterBlend, nil, c.Delete}
	case hit.Item.Kind != editor.Nothing:
		return append([]*cmd{c.Rename, c.FrameSelected}, clipboard...)
	}
	return []*cmd{c.AddState, c.AddConduit, p.anyStateCommand(), c.AddNote, c.AddGroupBox, c.Paste, nil, c.SelectAll, c.Arrange, c.FrameAll}
}

// anyStateCommand returns a command that asks for a state, and adds a transition to it from any state.
func (p *Panel) anyStateCommand() *cmd {
	return p.simple("Add any-state transition…", nil, func() {
		p.pickState("From any state to", func(name model.StateName) { p.addTransition(edit.Connect("", name)) })
	}, func() bool { return len(p.focus.Definition().States) > 0 })
}

// removeCommand returns a command that removes one of a state's transitions or, if name is "", one of the any-state transitions.
// The command is a submenu, or a searchable list if there are too many.
func (p *Panel) removeCommand(name model.StateName) *cmd {
	const maxMenuItems = 15
	items, picker := []*cmd{}, kit.Picker{Prompt: "Remove the transition"}
	for _, t := range p.focus.Definition().Transitions {
		if model.Same(t.FromState, name) || model.Same(t.ToState, name) {
			item := p.simple(t.String(), nil, func() { p.board.Apply(edit.DeleteTransitions(t.ID)) })
			items = append(items, item)
			picker.Add(kit.Option{Text: item.Name, Choose: item.Run})
		}
	}
	if len(items) > maxMenuItems {
		return p.simple("Remove transition…", nil, func() { p.showPicker(picker, 420) })
	}
	return p.add(cmd{Name: "Remove transition", Items: items}, func() bool { return len(items) > 0 })
}
