package motion

import (
	"slices"

	"fyne.io/fyne/v2"

	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/model/edit"
	"wbpsm/model/geom"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/panels/parts"
)

// commands holds the commands that have a toolbar button.
type commands struct{ play, addNotify, addWindow, addCurve, users, returnToRest, toOthers, onionSkin, zoom, fit *cmd }

func (p *Panel) command(c cmd, enabled func() bool) *cmd {
	return c.While(func() bool { return p.animation.File != nil }, enabled)
}

func (p *Panel) commands() commands {
	add := p.command
	p.Animate = add(cmd{Name: "Animate a property…", Help: "Add a first motion for a property of a part, chosen by name.",
		Keys: command.Plain(fyne.KeyA), Do: func() { p.PropertyPicker().ShowBelow(p.animate) }}, p.hasAnimation)
	c := commands{
		play: add(cmd{Name: "Play or pause", Help: "Play this in a loop.", Keys: command.Plain(fyne.KeySpace), Do: p.togglePlay},
			func() bool { return p.duration() > 0 || p.canPreview() }),
		addNotify: add(cmd{Name: "Add notify", Help: "A gameplay event or an effect that fires at the playhead.", Do: func() {
			start, _ := p.newMarkSpan()
			p.addMark("Add notify", "Notifies", edit.Push(p.statePath().Field("Notifies"), model.Notify{Time: start}))
		}}, p.hasState),
		addWindow: add(cmd{Name: "Add tag window", Help: "A span of the playback during which tags are held.", Do: func() {
			start, end := p.newMarkSpan()
			p.addMark("Add tag window", "TagWindows", edit.Push(p.statePath().Field("TagWindows"),
				model.TagWindow{Start: start, End: end}))
		}}, p.hasState),
		addCurve: add(cmd{Name: "New curve", Do: func() { p.focus.AddAndPick("Curves", edit.Append("Curves")) }},
			func() bool { return p.subject.allCurves }),
		users: add(cmd{Name: "States that play the clip…", Do: p.pickUser},
			func() bool { return p.showsClip() && len(p.clipUsers())+len(p.states()) > 0 }),
		returnToRest: add(cmd{Name: "Return to rest", Help: returnToRestHelp, Do: p.returnToRest},
			func() bool { return p.hasState() && p.focus.Definition().UnanimatedProperties == model.UnanimatedKeep }),
		toOthers: add(cmd{Name: "Apply to the other buttons", Do: p.applyToOtherButtons,
			Help: "Give every other button this button's motion, in its own state. That replaces the motion it has there."},
			func() bool { return p.hasOtherButtons() && p.animatesOwnButton() }),
	}
	newState := add(cmd{Name: "New state…", Do: p.chooser.addState}, func() bool { return p.focus.Definition() != nil })
	newClip := add(cmd{Name: "New clip", Help: "An animation of the widget, which states play by its name.", Do: p.chooser.addClip},
		func() bool { return edit.WidgetOf(p.focus.Document()) != nil && p.focus.Locked == nil })
	deleteClip := add(cmd{Name: "Delete the clip", Do: func() {
		p.focus.Pick(p.subject.clip)
		p.subject = subject{}
		p.focus.DeletePicked()
	}}, p.showsClip)
	choose := add(cmd{Name: "Choose a state or a clip…", Do: p.chooser.pick}, p.HasLists)
	playhead := add(cmd{Name: "Playhead", Items: []*cmd{
		add(cmd{Name: "One frame back", Keys: command.Plain(fyne.KeyLeftBracket), Do: func() { p.stepFrames(-1) }}, p.hasAnimation),
		add(cmd{Name: "One frame on", Keys: command.Plain(fyne.KeyRightBracket), Do: func() { p.stepFrames(1) }}, p.hasAnimation),
		add(cmd{Name: "To the start", Keys: command.Plain(fyne.KeyPageUp), Do: func() { p.Seek(0) }}, p.hasAnimation),
		add(cmd{Name: "To the end", Keys: command.Plain(fyne.KeyPageDown), Do: func() { p.Seek(p.duration()) }}, p.hasAnimation),
	}}, p.hasAnimation)
	addMotion, stageMenu := p.stageCommands(&c)
	p.Menu = add(cmd{Name: "Animate", Items: []*cmd{
		choose, newState, newClip, c.users, deleteClip, nil, c.play, playhead, nil,
		addMotion, p.Animate, c.toOthers, c.addNotify, c.addWindow, c.addCurve, c.returnToRest, nil, stageMenu, p.Keys.Menu,
	}}, nil)
	return c
}

func (p *Panel) stageCommands(c *commands) (addMotion, menu *cmd) {
	s := p.stage
	add := func(c cmd, enabled func() bool, do func()) *cmd {
		c.Do = func() {
			do()
			p.refresh()
		}
		return p.command(c, enabled)
	}
	addMotion = p.command(cmd{Name: "Add a motion…", Help: "Give the selected parts a ready-made motion.", Keys: command.Plain(fyne.KeyM),
		Do: func() {
			s.library.picker().Show(kit.CanvasOf(s.surface), s.surface.Absolute(geom.Pt(kit.Gap, kit.Gap)), 240)
		}},
		s.isShown)
	c.onionSkin = add(cmd{Name: "Onion skin", Help: "Show the widget faintly at other times.", Keys: command.Plain(fyne.KeyO),
		Checked: func() bool { return s.onionSkin }}, s.isShown, func() { s.onionSkin = !s.onionSkin })
	const mouseHelp = " Scroll to zoom, and right-drag to pan."
	c.zoom = add(cmd{Name: "Zoom to the selected parts", Help: "With none, show the whole widget." + mouseHelp,
		Keys: command.Plain(fyne.KeyF)}, s.isShown, func() {
		if s.editor.Fit(); s.hasSelection() && !slices.Contains(s.indexes(), 0) {
			s.editor.Frame()
		}
	})
	c.fit = add(cmd{Name: "Fit", Help: "Show the whole widget." + mouseHelp}, s.isShown, func() { s.editor.Fit() })
	parent := add(cmd{Name: "Select the parent", Keys: command.Plain(fyne.KeyBackslash)},
		func() bool { return s.hasSelection() && s.indexes()[0] > 0 }, func() { s.selectParts(s.tree().Parts[s.indexes()[0]].Parent) })
	cancel := add(cmd{Name: "Cancel or deselect", Keys: command.Plain(fyne.KeyEscape)}, s.hasKeyboard, func() {
		if !s.editor.Cancel() {
			s.selectParts()
		}
	})
	nudge := p.command(cmd{Name: "Nudge"}, s.hasKeyboard)
	for _, d := range command.Directions {
		nudge.Items = append(nudge.Items, add(cmd{Name: d.Name, Keys: command.Plain(d.Key)}, s.hasKeyboard, func() {
			p.pause()
			s.editor.KeyNudge(d.Vector.Mul(parts.NudgeDistance()))
		}))
	}
	rest := p.command(cmd{Name: "Edit the rest pose", Do: func() { p.OpenWidget() }}, p.canEditRestPose)
	s.contextMenu = []*cmd{addMotion, p.Animate, nil, parent, c.zoom, c.fit, rest}
	items := []*cmd{c.onionSkin, s.screen.Command, c.zoom, c.fit, nil, parent, nudge, cancel, rest}
	return addMotion, p.command(cmd{Name: "Stage", Items: items}, nil)
}

// defaultDuration is the duration, in seconds, that a state with no motion gets with its first notify or tag window.
const defaultDuration = 1

// newMarkSpan returns the times for a new notify or tag window. It starts at the playhead, unless that is at the end.
func (p *Panel) newMarkSpan() (start, end model.Seconds) {
	length, from := p.duration(), p.Playhead()
	if length <= 0 {
		length = defaultDuration
	}
	if from >= length {
		from = length / 4
	}
	return model.Seconds(curve.Tidy(from)), model.Seconds(curve.Tidy(min(from+length/2, length)))
}

// addMark applies an edit that adds a notify or a tag window to a list of the state, and picks the new item.
func (p *Panel) addMark(name, list string, add edit.Edit) {
	edits := []edit.Edit{add}
	if p.duration() <= 0 {
		edits = append(edits, edit.Set(p.statePath().Field("CurveAtlasDuration"), model.Seconds(defaultDuration)))
	}
	p.focus.AddAndPick(p.statePath().Field(list), edit.Batch(name, edits...))
}
