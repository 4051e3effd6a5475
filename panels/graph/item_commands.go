package graph

import (
	"math"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/gesture"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/family"
	"wbpsm/model/geom"
	"wbpsm/panels/command"
	"wbpsm/panels/form"
	"wbpsm/panels/kit"
)

// This file holds the commands that act on a single selected state or transition.

func (p *Panel) hasState() bool { return p.board.State() != nil }

func (p *Panel) stateName() model.StateName { return p.board.State().StateName }

// stateThat returns a condition that holds while one state is selected and passes a test.
func (p *Panel) stateThat(test func(*model.State) bool) func() bool {
	return func() bool { return p.hasState() && test(p.board.State()) }
}

func hasClass(s *model.State) bool { return !model.IsNone(s.StateClass) }

func (p *Panel) hasWidget() bool {
	widget, _ := p.focus.Bundle.Root.Mock()
	return widget != nil
}

func (p *Panel) hasClip(state *model.State) bool {
	widget, _ := p.focus.Bundle.Root.Mock()
	return model.FindClip(p.focus.Definition().Clips, state.AnimationName) != nil ||
		widget != nil && model.FindClip(widget.Clips, state.AnimationName) != nil
}

func (p *Panel) anyStateTransitions(to *model.State) (ids []model.ID) {
	for _, t := range p.focus.Definition().Transitions {
		if model.IsNone(t.FromState) && model.Same(t.ToState, to.StateName) {
			ids = append(ids, t.ID)
		}
	}
	return ids
}

func (p *Panel) stateCommands(c *Commands) {
	c.ConnectTo = p.simple("Connect to…", command.Plain(fyne.KeyC), func() {
		from := p.stateName()
		p.pickState("Connect "+string(from)+" to", func(to model.StateName) { p.addTransition(edit.Connect(from, to)) })
	}, p.hasState)
	c.SendToNested = p.simple("Stagger the nested widgets…", nil, func() {
		state, _ := p.focus.Selection()[0].Path(p.focus.Definition())
		p.showPicker(*form.SendPicker(p.focus, state.Field("OnEnter"), func(err error) {
			if err != nil {
				p.ShowMessage("The action cannot be added: " + err.Error() + ".")
			}
		}), form.SendPickerWidth)
	}, p.stateThat(func(s *model.State) bool { return s.Kind == model.KindState && len(p.focus.NestedWidgets()) > 0 }))
	c.SendToNested.Help = "On entering the state, send an event to each nested widget in turn."
	c.Comment = p.simple("Write comment", command.Plain(fyne.KeySlash), func() {
		p.board.Reveal(p.focus.Selection()...)
		p.Comment(p.focus.Selection()[0])
	}, p.hasState)
	c.Comment.Help = "Notes on the state, shown above its node."
	c.MakeInitial = p.simple("Make initial state", command.Plain(fyne.KeyI), func() { p.board.Apply(gesture.MakeInitial(p.stateName())) },
		p.stateThat(func(s *model.State) bool { return !model.Same(s.StateName, p.focus.Definition().InitialState) }))
	c.ClearInitial = p.simple("Clear initial state link", nil, func() { p.board.Apply(gesture.MakeInitial("")) }, func() bool {
		initial := p.focus.Definition().InitialState
		return !model.IsNone(initial) && (!p.hasState() || model.Same(p.stateName(), initial))
	})
	c.AddAnyState = p.simple("Add any-state transition", command.Plain(fyne.KeyA),
		func() { p.addTransition(edit.Connect("", p.stateName())) }, p.hasState)
	c.AddAnyState.Help = "Let every other state lead to this one, with one transition."
	c.RemoveAnyState = p.simple("Remove any-state transition", nil,
		func() { p.board.Apply(edit.DeleteTransitions(p.anyStateTransitions(p.board.State())...)) },
		p.stateThat(func(s *model.State) bool { return len(p.anyStateTransitions(s)) > 0 }))
	c.RequestWhen = p.requestWhen()

	c.OpenWidget = p.simple("Open owner widget", nil, func() { p.host.OpenWidget() }, p.hasWidget)
	c.OpenClip = p.simple("Open matching clip", nil, func() { p.host.OpenClip(p.board.State().AnimationName) }, p.stateThat(p.hasClip))
	c.EditMotion = p.simple("Edit its motion", command.Plain(fyne.KeyE), func() { p.host.OpenMotion(false) }, p.hasState)
	c.Animate = p.simple("Animate a property…", nil, func() { p.host.OpenMotion(true) }, p.hasState)

	c.RunChild = p.fileCommand("Run a child machine…", "SubMachineDefinition", model.DefinitionFile)
	hasChild := func(s *model.State) bool {
		return !model.IsNone(family.Inherit(p.focus.Bundle.Root, s, nil).SubMachineDefinition)
	}
	c.OpenChild = p.simple("Open child machine", command.Plain(fyne.KeyO), func() { p.host.OpenChild(p.board.State()) },
		p.stateThat(hasChild))
	c.UseClass = p.fileCommand("Use a class…", "StateClass", model.ClassFile)
	c.OpenClass = p.simple("Open class", command.CtrlShift(fyne.KeyC), func() { p.host.OpenClass(p.board.State()) }, p.stateThat(hasClass))
	c.MakeClass = p.simple("Make class from this state…", nil, func() { p.host.MakeClass(p.board.State()) },
		p.stateThat(func(s *model.State) bool { return !hasClass(s) && s.Kind != model.KindConduit }))
	c.MakeClass.Help = "Move what the state does to a file that other states can share."
}

// fileCommand returns a command that sets a field of the selected state to an existing or a new file.
func (p *Panel) fileCommand(name, field string, kind model.FileKind) *cmd {
	return p.simple(name, nil, func() {
		board := p.board
		path, _ := p.focus.Selection()[0].Path(p.focus.Definition())
		choose := func(ref string) { board.Apply(edit.Set(path.Field(field), ref)) }
		p.showPicker(*form.FilePicker(p.host, []model.FileKind{kind}, "", choose), 320)
	}, p.stateThat(func(s *model.State) bool { return s.Kind == model.KindState }))
}

func (p *Panel) addTransition(change edit.Edit) {
	if p.board.Apply(change) {
		p.focus.Select(editor.Last(p.focus.Definition(), editor.Transition))
	}
}

func (p *Panel) pickState(prompt string, choose func(model.StateName)) {
	p.showPicker(*kit.PickerOf(prompt, p.focus.Definition().States, func(state *model.State) kit.Option {
		return kit.Option{Text: model.Spell(state.StateName), Choose: func() { choose(state.StateName) }}
	}), 240)
}

func (p *Panel) showPicker(picker kit.Picker, width float32) {
	at := p.board.Camera.Matrix().Apply(p.insertionPoint())
	if bounds, ok := p.board.Diagram().BoundsOf(p.focus.Selection()...); ok {
		at = p.board.Camera.Matrix().Apply(geom.Pt(bounds.Min.X, bounds.Max.Y+8))
	}
	picker.Show(kit.CanvasOf(p.Canvas), p.Canvas.Absolute(at), width)
}

func (p *Panel) transitionCommands(c *Commands) {
	const blendStep = 0.05
	selected := func() bool { return p.board.Transition() != nil }
	change := func(name string, key fyne.KeyName, to func(*model.Transition, model.Path) edit.Edit) *cmd {
		return p.simple(name, command.Plain(key), func() {
			path, _ := p.focus.Selection()[0].Path(p.focus.Definition())
			p.board.Apply(edit.Batch(name, to(p.board.Transition(), path)))
		}, selected)
	}
	blend := func(by float64) func(*model.Transition, model.Path) edit.Edit {
		return func(t *model.Transition, path model.Path) edit.Edit {
			return edit.Set(path.Field("BlendTime"), max(0, math.Round((float64(t.BlendTime)+by)*1e6)/1e6))
		}
	}
	c.Reverse = p.simple("Add reverse transition", command.Plain(fyne.KeyR), func() { p.addTransition(edit.Reverse(p.board.Transition())) },
		selected, func() bool { return !model.IsNone(p.board.Transition().FromState) })
	c.Breakpoint = change("Breakpoint", fyne.KeyB, func(t *model.Transition, path model.Path) edit.Edit {
		return edit.Set(path.Field("bEnableBreakpoint"), !t.Breakpoint)
	})
	c.Breakpoint.Checked = func() bool { return p.board.Transition().Breakpoint }
	c.NextTrigger = change("Next trigger", fyne.KeyT, func(t *model.Transition, path model.Path) edit.Edit {
		return edit.Set(path.Field("Trigger"), (t.Trigger+1)%model.Trigger(len(t.Trigger.Choices().Names)))
	})
	c.LongerBlend = change("Longer blend", fyne.KeyRightBracket, blend(blendStep))
	c.ShorterBlend = change("Shorter blend", fyne.KeyLeftBracket, blend(-blendStep))
}
