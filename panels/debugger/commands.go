package debugger

import (
	"fmt"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"wbpsm/model/editor"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session"
	"wbpsm/runtime/sim"
)

type cmd = command.Command

const pickerWidth = 260

// Commands holds the debugger's commands.
type Commands struct {
	Previous, Next, Back, GoLive, Branch, Switch, HideGhost *cmd
	Add, Compare, Instances                                 *cmd
	Break, BreakWhen, BreakAtBreach, Plot, Fit, Save        *cmd
	Follow, StopFollowing                                   *cmd
	Menu                                                    []*cmd
}

func (p *Panel) recordedRun() *sim.Live { return recordedRunOf(p.windowFocus()) }

// recordedRunOf returns the run of a document, or nil if no run is being recorded.
func recordedRunOf(focus session.Focus) *sim.Live {
	if focus.Session != nil && focus.Outermost().Live.IsRecording() {
		return focus.Outermost().Live
	}
	return nil
}

// runCommand completes a command that acts on the run from any tab. enabled and do may be nil.
func (p *Panel) runCommand(c cmd, enabled func(*sim.Live) bool, do func(*sim.Live)) *cmd {
	c.Enabled = func() bool { return p.recordedRun() != nil && (enabled == nil || enabled(p.recordedRun())) }
	if do != nil {
		c.Do = func() { p.Play(do) }
	}
	return &c
}

// tabCommand is like onRun, but the command first switches to the Debugger tab.
func (p *Panel) tabCommand(c cmd, enabled func(*sim.Live) bool, do func()) *cmd {
	return p.runCommand(c, enabled, func(*sim.Live) {
		if p.live == nil {
			p.host.ShowDebugger()
		}
		if p.live != nil {
			do()
		}
	})
}

func (p *Panel) commands() Commands {
	c := Commands{
		Previous: p.runCommand(cmd{Name: "Previous change", Keys: command.Ctrl(fyne.KeyComma), Help: "Rewind to the last change of state."},
			nil, (*sim.Live).PreviousChange),
		Next: p.runCommand(cmd{Name: "Next change", Keys: command.Ctrl(fyne.KeyPeriod),
			Help: "Go to, or run until, the next change of state."},
			nil, (*sim.Live).NextChange),
		Back: p.runCommand(cmd{Name: "Step back", Keys: command.Plain(fyne.KeyComma), Help: "Rewind by 1/60 of a second."},
			nil, func(l *sim.Live) { l.CatchUp(); l.Rewind(l.Now() - sim.Frame) }),
		GoLive: p.runCommand(cmd{Name: "Go live", Keys: command.Plain(fyne.KeyEnd), Help: "Continue from the end of the recording."},
			(*sim.Live).Rewound, (*sim.Live).GoLive),
		Branch: p.runCommand(cmd{Name: "Branch here", Help: "Continue from the playhead with new inputs. The rest is kept as a branch."},
			(*sim.Live).Rewound, func(l *sim.Live) { l.BranchHere(); l.SetPaused(false) }),
		Switch: p.tabCommand(cmd{Name: "Switch branch…", Help: "Return to another branch of the recording."},
			func(l *sim.Live) bool { return len(l.Branches()) > 0 }, p.pickBranch),
		HideGhost: p.runCommand(cmd{Name: "Hide the ghost", Help: "Hide the motion from before your edits, which is drawn in amber."},
			(*sim.Live).HasGhost, (*sim.Live).DismissGhost),
		Add: p.runCommand(cmd{Name: "Add instance", Help: "Run another copy of this machine and its widget."},
			func(l *sim.Live) bool { return len(l.Instances()) < sim.MaxInstances && !l.JoiningGame() }, (*sim.Live).AddInstance),
		Compare: p.tabCommand(cmd{
			Name: "Compare instances", Help: "Show the instances side by side, with their differences marked.",
			Checked: func() bool { return p.graph.comparing },
		}, nil, p.toggleCompare),
		Instances: p.instanceCommands(),
		Break: p.runCommand(cmd{
			Name: "Break at the selection", Keys: command.Plain(fyne.KeyF9), Checked: func() bool { return p.hasBreakpoint(p.selected()) },
			Help: "Pause when the selected state is entered, or the selected transition is taken.",
		}, func(*sim.Live) bool { return p.selected().item.Kind != editor.Nothing }, func(*sim.Live) { p.toggleBreakpoint(p.selected()) }),
		BreakWhen: p.tabCommand(cmd{Name: "Break when…", Help: "Pause when a condition becomes true."}, nil,
			func() { p.Side.focusCondition() }),
		BreakAtBreach: p.runCommand(cmd{
			Name: "Break at a broken requirement", Help: "While this tab is shown, pause when a requirement becomes broken.",
			Checked: func() bool { return !p.passesBreaches },
		}, nil, func(l *sim.Live) {
			p.passesBreaches = !p.passesBreaches
			l.PausesAtBreaches = l == p.live && !p.passesBreaches
		}),
		Plot: p.tabCommand(cmd{Name: "Plot a value…", Help: "Draw a property or a blackboard key along the timeline."}, nil,
			p.pickPlot),
		Fit: p.tabCommand(cmd{Name: "Fit the timeline", Help: "Show the whole recording. The wheel zooms, and with Shift it pans."},
			nil, func() { p.timeline.Fit() }),
		Save: p.runCommand(cmd{Name: "Save the recording as a test…", Help: "Write the inputs as a test that expects what happens now."},
			nil, p.save),
	}
	c.Follow = &cmd{
		Name: "Follow the game…", Help: "Show a screen of the running game, or of an earlier run, in the Debugger tab.",
		Enabled: func() bool { return p.windowFocus().Session != nil }, Do: p.pickGame,
	}
	c.StopFollowing = p.runCommand(cmd{Name: "Stop following the game", Help: "Return to the preview's own run."},
		(*sim.Live).Following, (*sim.Live).StopFollowing)
	c.Menu = []*cmd{
		c.Back, c.Previous, c.Next, c.GoLive, c.Branch, c.Switch, c.HideGhost, nil,
		c.Break, c.BreakWhen, c.BreakAtBreach, nil, c.Add, c.Compare, c.Instances, nil, c.Plot, c.Fit, nil, c.Save,
	}
	return c
}

func (p *Panel) instanceCommands() *cmd {
	isOwn := func(l *sim.Live) bool { return !l.Following() }
	menu := p.runCommand(cmd{Name: "Instances", Help: "Give every instance the same inputs, stagger them, or remove one."}, nil, nil)
	menu.Items = []*cmd{p.runCommand(cmd{Name: "Same inputs for all", Checked: func() bool { return p.recordedRun().Linked() }},
		isOwn, func(l *sim.Live) { l.SetLinked(!l.Linked()) }), nil}
	for _, delay := range []time.Duration{0, time.Second / 20, time.Second / 10, time.Second / 4, time.Second / 2} {
		name := fmt.Sprint("Stagger by ", delay.Seconds(), " s")
		if delay == 0 {
			name = "No stagger"
		}
		menu.Items = append(menu.Items, p.runCommand(cmd{Name: name, Checked: func() bool { return p.recordedRun().Stagger() == delay }},
			isOwn, func(l *sim.Live) { l.SetStagger(delay) }))
	}
	menu.Items = append(menu.Items, nil,
		p.runCommand(cmd{Name: "Remove this instance"}, func(l *sim.Live) bool { return len(l.Instances()) > 1 && !l.IsGame(l.Selected()) },
			(*sim.Live).RemoveInstance))
	return menu
}

// toggleCompare adds a second instance if there is only one, so that there is something to compare.
func (p *Panel) toggleCompare() {
	p.graph.comparing = !p.graph.comparing
	if p.graph.comparing && len(p.live.Instances()) == 1 {
		p.live.AddInstance()
	}
}

func (p *Panel) save(live *sim.Live) {
	if capture, err := live.Capture(); err != nil {
		p.host.Fail("The recording cannot be saved as a test", err)
	} else {
		p.host.SaveRecording(capture)
	}
}

func (p *Panel) pickGame() {
	if p.live == nil {
		p.host.PickGame(nil)
	} else {
		p.host.PickGame(p.bars.game)
	}
}

func (p *Panel) pickBranch() {
	picker := kit.Picker{Prompt: "Switch to"}
	for i, branch := range slices.Backward(p.live.Branches()) {
		picker.Add(kit.Option{
			Text: "The branch from " + sim.FormatTime(branch.From), Detail: "to " + sim.FormatTime(branch.End),
			Choose: func() { p.Play(func(l *sim.Live) { l.SwitchTo(i) }) },
		})
	}
	picker.Show(kit.CanvasOf(p.bars.branches), kit.Below(p.bars.branches), pickerWidth)
}

func (p *Panel) pickPlot() {
	picker := kit.Picker{Prompt: "Plot, or stop plotting"}
	for _, probe := range slices.Concat(sim.Keys(p.machine()), p.live.Properties()) {
		option := kit.Option{Text: probe.String(), Choose: func() { p.Play(func(l *sim.Live) { l.ToggleWatch(probe) }) }}
		if p.live.Watches(probe) {
			option.Detail = "plotted"
		}
		picker.Add(option)
	}
	picker.Show(kit.CanvasOf(p.bars.plot), kit.Below(p.bars.plot), pickerWidth)
}
