package parts

import (
	"slices"

	"fyne.io/fyne/v2"

	"wbpsm/canvas"
	"wbpsm/canvas/partedit"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
)

type cmd = command.Command

// EditCommands holds the commands that the tab shares with other editors, in the Edit menu.
type EditCommands struct{ Cut, Copy, Paste, Duplicate, Delete, Rename, SelectAll *cmd }

// commands holds the commands that have a toolbar button.
type commands struct{ image, anchors, align, wrap, replace, extract, settings, fit *cmd }

func (p *Panel) command(c cmd, enabled func() bool) *cmd { return c.While(p.hasWidget, enabled) }

// stageCommand returns a command that acts on the editor of whichever document is open.
func (p *Panel) stageCommand(c cmd, enabled func() bool, do func(*partedit.Editor)) *cmd {
	c.Do = func() {
		do(p.editor)
		p.refresh()
	}
	return p.command(c, enabled)
}

func (p *Panel) hasPartPicked() bool  { return p.part() != nil }
func (p *Panel) hasChildPicked() bool { return len(p.editor.Movable()) > 0 }
func (p *Panel) hasOneChild() bool    { return len(p.editor.Movable()) == 1 }
func (p *Panel) hasSiblings() bool    { return len(p.editor.Siblings()) > 0 }

func (p *Panel) commands() (c commands) {
	p.Commands = p.editCommands()
	add := p.addMenu()
	c.image = p.command(cmd{Name: "Choose an image…", Do: func() { p.host.ChooseImage(p.PlaceImage) },
		Help: "Add a PNG or JPEG file at its own size. Dropping it on the window works too."}, nil)
	c.anchors, c.align = p.anchorMenu(), p.alignMenu()
	c.wrap = p.classMenu(cmd{Name: "Wrap with", Help: "Put the selected parts inside a new panel."}, p.hasSiblings, wrapperClasses(),
		func(class model.PartClass) bool { return len(p.editor.Siblings()) <= class.Info().MaxChildren }, (*partedit.Editor).Wrap)
	c.replace = p.classMenu(cmd{Name: "Replace with", Help: "Give the selected parts another class."}, p.hasPartPicked, paletteClasses(),
		func(class model.PartClass) bool { return p.editor.CanBecome(class) }, (*partedit.Editor).Replace)
	unwrap := p.stageCommand(cmd{Name: "Unwrap", Help: "Replace the part with its children.", Keys: command.CtrlShift(fyne.KeyG)},
		func() bool { return p.hasOneChild() && p.part() != nil && len(p.part().Children) > 0 }, (*partedit.Editor).Unwrap)
	c.extract = p.command(cmd{Name: "Make this a widget…", Do: p.makeWidget,
		Help: "Move the part to a widget file of its own, which can be used many times."}, p.hasOneChild)
	source := p.command(cmd{Name: "Open the nested widget", Do: func() { p.openSource(p.part()) }},
		func() bool { return p.part() != nil && p.focus.Bundle.Root.NestedTree(p.part()) != nil })
	hide := p.stageCommand(cmd{Name: "Hide or show in the editor", Keys: command.Plain(fyne.KeyH)}, p.hasPartPicked,
		func(e *partedit.Editor) { e.ToggleHidden(e.Selected()...) })
	lock := p.stageCommand(cmd{Name: "Lock or unlock", Keys: command.Plain(fyne.KeyL)}, p.hasPartPicked,
		func(e *partedit.Editor) { e.ToggleLocked(e.Selected()...) })
	c.settings = p.command(cmd{Name: "Widget settings", Help: "The widget's design size, exposed properties, functions and view models.",
		Do: func() { p.host.Reveal(p.focus.Bundle.Root, p.widgetPath().Field("DesignSizeMode")) }}, nil)
	const fitHelp = "Show the selected parts or, with none, the whole widget. Scroll to zoom, and right-drag to pan."
	c.fit = p.stageCommand(cmd{Name: "Fit", Help: fitHelp, Keys: command.Plain(fyne.KeyF)}, nil, func(e *partedit.Editor) {
		e.Fit()
		if p.hasChildPicked() {
			e.Frame()
		}
	})
	actual := p.stageCommand(cmd{Name: "Actual size", Help: "One pixel of the stage for each of the chosen screen."}, nil,
		func(e *partedit.Editor) { e.SetZoom(p.screen.Scale()) })
	parent := p.command(cmd{Name: "Select the parent", Keys: command.Plain(fyne.KeyBackslash),
		Do: func() { p.Pick(edit.ParentPath(p.editor.Movable()[0])) }}, p.hasChildPicked)
	cancel := p.stageCommand(cmd{Name: "Cancel or deselect", Keys: command.Plain(fyne.KeyEscape)}, p.hasPartPicked,
		func(e *partedit.Editor) {
			if !e.Cancel() {
				p.Pick("")
			}
		})
	animate := p.command(cmd{Name: "Animate the selected parts", Do: func() { p.host.OpenMotion(false) }}, p.hasPartPicked)
	enter := p.command(cmd{Name: "Make them enter, staggered", Do: p.addEntrance,
		Help: "The selected nested widgets, or those in the selected panel or list, fade in one after another when the screen starts."},
		func() bool { return len(p.focus.NestedIn(p.SelectedParts())) > 0 })
	copyAsUMG := p.command(cmd{Name: "Copy as UMG", Do: p.copyAsUMG,
		Help: "Copy the selected parts or, with none, the whole widget, to paste into a Widget Blueprint in Unreal."}, nil)
	p.screen.Command.Enabled = p.hasWidget
	e, order, nudge := &p.Commands, p.orderMenu(), p.nudgeMenu()
	p.contextMenu = []*cmd{
		add, nil, e.Cut, e.Copy, copyAsUMG, e.Paste, e.Duplicate, e.Delete, e.Rename, nil,
		c.wrap, unwrap, c.replace, c.extract, source, enter, nil, c.anchors, c.align, order, parent, nil, animate,
	}
	p.Menu = &cmd{Name: "Widget", Items: []*cmd{
		add, c.image, nil, c.wrap, unwrap, c.replace, c.extract, source, enter, nil, c.anchors, c.align, order, nudge, nil,
		hide, lock, parent, cancel, nil, c.fit, actual, p.screen.Command, c.settings, nil, animate, copyAsUMG,
	}}
	p.requireEditable(add, c.image, c.wrap, unwrap, c.replace, c.extract, c.anchors, c.align, order, nudge, enter,
		e.Cut, e.Paste, e.Duplicate, e.Delete, e.Rename)
	return c
}

func (p *Panel) copyAsUMG() {
	p.host.CopyAsUMG(xslices.Map(edit.Outermost(p.editor.Selected()), func(path model.Path) *model.Part {
		return edit.PartAt(p.focus.Document(), path)
	}))
}

// requireEditable disables some commands, and those of their submenus, while the widget is read-only.
func (p *Panel) requireEditable(commands ...*cmd) {
	for _, c := range commands {
		if c != nil {
			c.Enabled = c.While(p.isEditable, c.Enabled).Enabled
			p.requireEditable(c.Items...)
		}
	}
}

func (p *Panel) editCommands() EditCommands {
	return EditCommands{
		Cut: p.stageCommand(cmd{Name: "Cut", Keys: command.Ctrl(fyne.KeyX)}, p.hasChildPicked, func(e *partedit.Editor) {
			if p.copy() {
				e.Delete()
			}
		}),
		Copy:      p.command(cmd{Name: "Copy", Keys: command.Ctrl(fyne.KeyC), Do: func() { p.copy() }}, p.hasChildPicked),
		Paste:     p.command(cmd{Name: "Paste", Keys: command.Ctrl(fyne.KeyV), Do: p.paste}, nil),
		Duplicate: p.stageCommand(cmd{Name: "Duplicate", Keys: command.Ctrl(fyne.KeyD)}, p.hasChildPicked, (*partedit.Editor).Duplicate),
		Delete: p.stageCommand(cmd{Name: "Delete", Keys: command.Plain(fyne.KeyDelete, fyne.KeyBackspace)}, p.hasChildPicked,
			(*partedit.Editor).Delete),
		Rename:    p.command(cmd{Name: "Rename", Keys: command.Plain(fyne.KeyF2), Do: p.host.BeginNaming}, p.hasPartPicked),
		SelectAll: p.stageCommand(cmd{Name: "Select all", Keys: command.Ctrl(fyne.KeyA)}, nil, (*partedit.Editor).SelectAll),
	}
}

func (p *Panel) addMenu() *cmd {
	menu := p.classMenu(cmd{Name: "Add part", Help: "Add a part inside the selected one or, if that has no room, after it."}, nil,
		paletteClasses(), func(model.PartClass) bool { return true },
		func(e *partedit.Editor, class model.PartClass) {
			e.Add(edit.NewPart(class), geom.Point{}, e.DefaultDrop())
		})
	search := p.command(cmd{Name: "Search the palette", Keys: command.Plain(fyne.KeySlash), Do: p.palette.beginSearch}, nil)
	menu.Items = slices.Insert(menu.Items, 0, search, nil)
	return menu
}

func (p *Panel) classMenu(c cmd, enabled func() bool, classes []model.PartClass, suits func(model.PartClass) bool,
	do func(*partedit.Editor, model.PartClass)) *cmd {
	menu := p.command(c, enabled)
	for _, class := range classes {
		isEnabled := func() bool { return menu.IsEnabled() && suits(class) }
		menu.Items = append(menu.Items, p.stageCommand(cmd{Name: class.Info().Label}, isEnabled, func(e *partedit.Editor) { do(e, class) }))
	}
	return menu
}

// classButton returns a toolbar button for a menu of classes. The menu is taller than a small window, so the button lists only
// the classes that suit the selection, with a search field.
func (p *Panel) classButton(menu *cmd) *kit.Button {
	button := p.toolbar.Button(menu.Name, menu)
	button.OnTap = func() {
		option := func(c *cmd) kit.Option { return kit.Option{Text: c.Name, Choose: c.Run} }
		kit.PickerOf("A class", xslices.Filter(menu.Items, (*cmd).IsEnabled), option).ShowBelow(button)
	}
	return button
}

func (p *Panel) alignMenu() *cmd {
	menu := p.command(cmd{Name: "Align", Help: "Line up the selected parts with each other, or one part with its parent."},
		p.hasChildPicked)
	for axis, names := range [][]string{{"Left", "Centre", "Right"}, {"Top", "Middle", "Bottom"}} {
		for anchor, name := range names {
			menu.Items = append(menu.Items, p.stageCommand(cmd{Name: name}, p.hasChildPicked,
				func(e *partedit.Editor) { e.Align(axis, edit.Anchor(anchor)) }))
		}
		menu.Items = append(menu.Items, nil)
	}
	for axis, name := range []string{"Distribute across", "Distribute down"} {
		menu.Items = append(menu.Items, p.stageCommand(cmd{Name: name}, func() bool { return len(p.editor.Free()) > 2 },
			func(e *partedit.Editor) { e.Distribute(axis) }))
	}
	return menu
}

func (p *Panel) nudgeMenu() *cmd {
	menu := p.command(cmd{Name: "Nudge"}, p.hasChildPicked)
	for _, d := range command.Directions {
		menu.Items = append(menu.Items, p.command(cmd{Name: d.Name, Keys: command.Plain(d.Key), Do: func() {
			p.editor.Nudge(d.Vector.Mul(NudgeDistance()))
		}}, p.hasChildPicked))
	}
	return menu
}

// NudgeDistance returns how far an arrow key moves a part, which is further with Shift.
func NudgeDistance() float64 {
	if isShiftDown() {
		return 10
	}
	return 1
}

func isShiftDown() bool { return canvas.Modifiers()&fyne.KeyModifierShift != 0 }

func (p *Panel) orderMenu() *cmd {
	reorder := func(name string, by int) *cmd {
		return p.stageCommand(cmd{Name: name}, func() bool { return p.hasSiblings() && p.hasChildPicked() && p.part() != p.widget().Root },
			func(e *partedit.Editor) { e.Reorder(by) })
	}
	return p.command(cmd{Name: "Order", Help: "Change the parts' drawing order, or their parent.", Items: []*cmd{
		reorder("Bring to the front", model.MaxParts), reorder("Bring forward", 1), reorder("Send backward", -1),
		reorder("Send to the back", -model.MaxParts), nil, p.command(cmd{Name: "Move into…", Do: p.pickParent}, p.hasChildPicked),
	}}, p.hasChildPicked)
}

func (p *Panel) pickParent() {
	picker, moved := kit.Picker{Prompt: "Move into"}, p.editor.Movable()
	for _, parent := range edit.PartPaths(p.widget().Root, edit.RootPath(p.focus.Document())) {
		if part := edit.PartAt(p.focus.Document(), parent); p.editor.Accepts(parent, moved) {
			picker.Add(kit.Option{Text: model.Spell(part.Name), Detail: part.Class.Info().Label,
				Choose: func() { p.editor.MoveTo(moved, partedit.Drop{Position: edit.EndOf(parent)}) }})
		}
	}
	p.showPicker(&picker)
}

func (p *Panel) showPicker(picker *kit.Picker) {
	picker.Show(kit.CanvasOf(p.Stage), p.Stage.Absolute(geom.Pt(kit.Gap, kit.Gap)), 280)
}
