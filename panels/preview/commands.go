package preview

import (
	"fmt"

	"fyne.io/fyne/v2"

	"wbpsm/model"
	"wbpsm/panels/command"
	"wbpsm/runtime/sim"
)

type cmd = command.Command

// Commands is the preview's part of the command table.
type Commands struct {
	Pause, Step, Restart, Speed, Pin, TakeWay, AsUnreal, Enlarge *cmd
}

func (p *Panel) commands() Commands {
	runs := func() bool {
		_, running := p.machine()
		return running
	}
	playing := func(c cmd, do func(*sim.Live)) *cmd {
		c.Do, c.Enabled = func() { p.play(do) }, runs
		return &c
	}
	c := Commands{
		Pause: playing(cmd{
			Name: "Pause", Help: "Stop time, or let it go on.", Keys: command.Plain(fyne.KeyP),
			Checked: func() bool { return p.runner().Live.Paused() },
		}, func(l *sim.Live) { l.SetPaused(!l.Paused()) }),
		Step:    playing(cmd{Name: "Step", Help: "Let one sixtieth of a second pass.", Keys: command.Plain(fyne.KeyPeriod)}, (*sim.Live).Step),
		Restart: playing(cmd{Name: "Restart", Help: "Begin again, as a new widget.", Keys: command.Ctrl(fyne.KeyR), WhileTyping: true}, (*sim.Live).Restart),
		Pin: playing(cmd{
			Name: "Pin state", Keys: command.Plain(fyne.KeyK), Checked: func() bool { return p.runner().Live.Pinned() != "" },
			Help: "Play the selected state again and again while you tune it, wherever the pointer is.",
		}, p.togglePin),
		Speed:   &cmd{Name: "Speed", Help: "Slow the preview down, or speed it up.", Enabled: runs, Checked: func() bool { return p.runner().Live.Speed() != 1 }},
		TakeWay: &cmd{Name: "Go to state…", Keys: command.Plain(fyne.KeyG), Enabled: runs, Do: func() { p.ways.pick() }},
		AsUnreal: &cmd{
			Name: "As Unreal", Help: "Show what the plugin is described to show: no cross-fades, and no negative R, G or B from a curve.",
			Enabled: runs, Checked: func() bool { return p.runner().AsUnreal }, Do: func() { p.host.SetAsUnreal(p.runner(), !p.runner().AsUnreal) },
		},
		Enlarge: &cmd{
			Name: "Large preview", Keys: command.Ctrl(fyne.KeyE), WhileTyping: true,
			Enabled: func() bool { return p.runner() != nil }, Do: p.host.EnlargePreview, Checked: p.host.PreviewEnlarged,
		},
	}
	for _, speed := range []float64{0.1, 0.25, 0.5, 1, 2} {
		c.Speed.Items = append(c.Speed.Items, playing(cmd{
			Name: fmt.Sprint(speed, "×"), Checked: func() bool { return p.runner().Live.Speed() == speed },
		}, func(l *sim.Live) { l.SetSpeed(speed) }))
	}
	return c
}

func (p *Panel) togglePin(live *sim.Live) {
	var state model.StateName
	if m, _ := live.Machine(); live.Pinned() == "" {
		state = m.State()
		if board := p.runner().Board; board != nil && board.State() != nil {
			state = board.State().StateName
		}
	}
	live.Pin(state)
}
