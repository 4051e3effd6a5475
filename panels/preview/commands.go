package preview

import (
	"fmt"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/apptheme"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/widgetview"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/words"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/tester"
)

type cmd = command.Command

// Commands holds the preview's commands.
type Commands struct {
	Pause, Step, Restart, Speed, Pin, GoToState, AsUnreal, Enlarge, Edit, Focus, ViewMenu, Calls, Input, Screen, GameSpeed *cmd
}

func (p *Panel) commands() Commands {
	isRunning := func() bool {
		_, running := p.machine()
		return running
	}
	runCommand := func(c cmd, do func(*sim.Live)) *cmd {
		c.Do, c.Enabled = func() { p.play(do) }, isRunning
		return &c
	}
	c := Commands{
		Pause: runCommand(cmd{
			Name: "Pause", Help: "Pause or resume the preview.", Keys: command.Plain(fyne.KeyP),
			Checked: func() bool { return p.runner().Live.Paused() },
		}, func(l *sim.Live) { l.SetPaused(!l.Paused()) }),
		Step: runCommand(cmd{Name: "Step", Help: "Advance by 1/60 of a second.", Keys: command.Plain(fyne.KeyPeriod)}, (*sim.Live).Step),
		Restart: runCommand(cmd{Name: "Restart", Help: "Start again, as a new widget.", Keys: command.Ctrl(fyne.KeyR), WhileTyping: true},
			(*sim.Live).Restart),
		Pin: runCommand(cmd{
			Name: "Pin state", Keys: command.Plain(fyne.KeyK), Checked: func() bool { return p.runner().Live.Pinned() != "" },
			Help: "Loop the selected state while you tune it, wherever the pointer is.",
		}, p.togglePin),
		Speed: &cmd{Name: "Speed", Help: "Slow the preview down, or speed it up.", Enabled: isRunning,
			Checked: func() bool { return p.runner().Live.Speed() != 1 }},
		GoToState: &cmd{Name: "Go to state…", Keys: command.Plain(fyne.KeyG), Enabled: p.takesInput, Do: func() { p.chips.pick() }},
		AsUnreal: &cmd{
			Name: "Blends", Help: "Leave this on for wbpsm's own runtimes. Off, the preview imitates the third-party plugin in two " +
				"things, no blends and no negative R, G or B from a curve, and the notes under Problems list what else that plugin lacks.",
			Enabled: isRunning, Checked: func() bool { return !p.runner().AsUnreal },
			Do: func() { p.host.SetAsUnreal(p.runner(), !p.runner().AsUnreal) },
		},
		Enlarge: &cmd{
			Name: "Large preview", Keys: command.Ctrl(fyne.KeyE), WhileTyping: true,
			Enabled: func() bool { return p.runner() != nil }, Do: p.host.EnlargePreview, Checked: p.host.PreviewEnlarged,
		},
	}
	for _, speed := range []float64{0.1, 0.25, 0.5, 1, 2} {
		c.Speed.Items = append(c.Speed.Items, runCommand(cmd{
			Name: fmt.Sprint(speed, "×"), Checked: func() bool { return p.runner().Live.Speed() == speed },
		}, func(l *sim.Live) { l.SetSpeed(speed) }))
	}
	c.GameSpeed = &cmd{Name: "Game speed", Enabled: p.takesInput,
		Help: "Pause or slow down the game around the widget. Only a screen that follows game time is affected."}
	for _, speed := range tester.GameSpeeds() {
		c.GameSpeed.Items = append(c.GameSpeed.Items, runCommand(cmd{
			Name: words.Capitalize(tester.FormatGameSpeed(speed)), Checked: func() bool { return p.runner().Live.GameSpeed() == speed },
		}, func(l *sim.Live) { l.SetGameSpeed(speed) }))
	}
	c.Edit = &cmd{
		Name: "Click parts to edit them", Help: "A click on a part opens it in the widget editor, and the machine ignores the pointer.",
		Enabled: isRunning, Checked: func() bool { return p.stage.editing }, Do: p.toggle(&p.stage.editing),
	}
	c.Input = &cmd{Name: "Act as", Help: "What the preview acts as: a mouse, a touch screen or a gamepad.", Enabled: isRunning}
	for d, info := range devices {
		c.Input.Items = append(c.Input.Items, &cmd{
			Name: info.menu, Help: info.help, Enabled: isRunning, Do: func() { p.stage.setDevice(device(d)) },
			Checked: func() bool { return p.stage.device == device(d) && !p.stage.editing },
		})
	}
	c.Input.Items = append(c.Input.Items, nil, c.Edit)
	c.Screen = p.screen.Command.While(isRunning)
	c.Focus = &cmd{
		Name: "Give the widget focus", Help: "The same as tabbing to the preview. Esc removes the focus.", Enabled: p.takesInput,
		Do: p.stage.focusWidget,
	}
	c.Calls = p.callsMenu()
	c.ViewMenu = p.viewMenu(isRunning, c.Focus)
	return c
}

func (p *Panel) toggle(setting *bool) func() {
	return func() {
		*setting = !*setting
		p.runner().Notify(session.Run)
	}
}

func (p *Panel) viewMenu(isRunning func() bool, focus *cmd) *cmd {
	zoom, backdrop := &cmd{Name: "Zoom"}, &cmd{Name: "Backdrop"}
	for _, to := range []float64{0, 0.5, 1, 2, 4} {
		zoom.Items = append(zoom.Items, &cmd{Name: fmt.Sprint(100*to, "%"),
			Do:      func() { p.stage.setCamera(widgetview.Camera{Zoom: to * p.screen.Scale()}) },
			Checked: func() bool { return p.stage.camera.Zoom == to*p.screen.Scale() }})
	}
	zoom.Items[0].Name = "Fit"
	for i, name := range palette.Backdrops {
		choice := palette.Backdrop(i)
		backdrop.Items = append(backdrop.Items, &cmd{Name: name, Checked: func() bool { return apptheme.Colors().Backdrop == choice },
			Do: func() { apptheme.SetBackdrop(choice) }})
	}
	onion := &cmd{Name: "Onion skin", Keys: command.Plain(fyne.KeyU), Enabled: isRunning, Checked: func() bool { return p.stage.onion },
		Do: p.toggle(&p.stage.onion)}
	return &cmd{Name: "Preview", Help: "Onion skin, zoom, backdrop and keyboard focus.", Items: []*cmd{onion, zoom, backdrop, nil, focus}}
}

func (p *Panel) togglePin(live *sim.Live) {
	m, running := p.subject()
	if !running || live.Pinned() != "" {
		live.Pin("", "")
		return
	}
	state := m.State()
	if item, _ := p.focus.Selection().Only(); item.Kind == editor.State && sim.PathOf(m) == p.focus.Path {
		def := p.focus.Definition()
		state = def.States[item.Index(def)].StateName
	}
	live.Pin(sim.PathOf(m), state)
}

func (p *Panel) sendToEntered(step model.Step) {
	step.Machine = sim.AddressOf(p.runner().Live.EnteredName())
	p.runner().Send(step)
}

// callsMenu returns a command for each call that game code can make on any machine.
func (p *Panel) callsMenu() *cmd {
	call := func(name, help string, step model.Step) *cmd {
		return &cmd{Name: name, Help: help, Enabled: p.takesInput, Do: func() { p.sendToEntered(step) }}
	}
	queue := &cmd{Name: "Queue a state…", Help: "Request it once the current playback ends.", Enabled: p.takesInput, Do: func() {
		m, _ := p.runner().Live.Entered()
		kit.PickerOf("Queue", m.Definition().States, func(state *model.State) kit.Option {
			return kit.Option{Text: string(state.StateName), Choose: func() { p.sendToEntered(model.Step{Queue: state.StateName}) }}
		}).ShowBelow(p.controls)
	}}
	return &cmd{Name: "As the game would", Enabled: p.takesInput, Items: []*cmd{
		call("Go back", "Return to the last state that was left.", model.Step{GoBack: true}), queue, nil,
		call("Save a snapshot", "Keep the state and the blackboard.", model.Step{SaveSnapshot: "Saved"}),
		call("Restore the snapshot", "Enter the kept state again, with its blackboard.", model.Step{RestoreSnapshot: "Saved"}), nil,
		call("Hold the pose", "Freeze the pose for 0.3 s while the clocks keep running.", model.Step{Hold: new(model.Seconds(0.3))}),
		call("Recycle", "Stop, reset and start again, as a widget pool does.", model.Step{Recycle: true}),
		call("Stop", "Leave the current state, and enter none.", model.Step{Stop: true}),
	}}
}
