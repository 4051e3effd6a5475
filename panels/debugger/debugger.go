// Package debugger is the Debugger tab: the running instances, their graph, the timeline and the log, with a side pane that
// explains the machine's behaviour.
//
// It is internal to the application, and not part of the public API.
package debugger

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas"
	"wbpsm/canvas/apptheme"
	"wbpsm/canvas/gesture"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/panels/command"
	"wbpsm/panels/debugger/internal/runview"
	"wbpsm/panels/kit"
	"wbpsm/runtime"
	"wbpsm/runtime/session"
	"wbpsm/runtime/sim"
)

// Host is what the tab needs from the window.
type Host interface {
	// BoardOf returns the graph editor of a session, or nil unless its document is a definition.
	BoardOf(*session.Session) *gesture.Board
	// SaveRecording makes a test of a recording, and asks where to save it.
	SaveRecording(sim.Capture)
	Reveal(file *model.File, path model.Path)
	Fail(title string, err error)
	ShowDebugger()
	// PickGame lists the screens that the game has recorded, beneath a button or nil, and follows the one that is chosen.
	PickGame(below fyne.CanvasObject)
	// EnterNested makes the window show the machine of a nested widget, or with no name that of the outermost one.
	EnterNested(model.PartName)
}

// Panel is the Debugger tab.
type Panel struct {
	View fyne.CanvasObject
	// Side goes where the inspector would be, and shows the inspector as one of its pages.
	Side     *Side
	Commands Commands

	host  Host
	focus session.Focus
	// live is the run that is shown. It is nil while there is none, or while the tab is hidden.
	live *sim.Live
	// windowFocus returns the window's current document, whichever tab is visible.
	windowFocus func() session.Focus
	// timeline draws timelineRun, the run that was shown last, on timelineSurface.
	timeline        *runview.Timeline
	timelineRun     *sim.Live
	timelineSurface *canvas.InputSurface
	graph           *graph
	log             *log
	bars            *toolbars
	toolbar         command.Toolbar
	// passesBreaches lets the run go on when a requirement is broken.
	passesBreaches bool

	body, lower, idle *fyne.Container
}

// New returns the tab, with no run yet. Its commands act on what focus returns, and work in every tab.
func New(host Host, loop session.Loop, focus func() session.Focus, inspector fyne.CanvasObject) *Panel {
	p := &Panel{host: host, windowFocus: focus}
	p.graph, p.log = newGraph(p, loop), newLog(p)
	p.Commands = p.commands()
	p.bars, p.Side = newToolbars(p), newSide(p, inspector)
	p.timelineSurface = canvas.NewInputSurface(loop.Now, func(size geom.Point) *scene.Scene {
		if p.live == nil {
			return &scene.Scene{Background: apptheme.Colors().Pane}
		}
		return p.timeline.Draw(size, apptheme.Colors())
	})
	p.lower = kit.Column(0, kit.Pad(kit.Inset, kit.Tight, kit.Wrapping(p.bars.transport)),
		p.timelineSurface, kit.Separator(), kit.Grow(p.log.view))
	dock := kit.NewDock(kit.Bottom, p.lower, container.NewStack(p.graph.surface, p.bars.floating), 320, 130)
	p.body = kit.Column(0, kit.Bar(p.bars.top), kit.Grow(dock))
	p.idle = kit.Empty("Nothing runs yet", "Once this file has no errors, its machine is recorded here, to rewind or save as a test.")
	p.View = container.NewStack(p.body, p.idle)
	return p
}

// Update refreshes the tab after a change. A focus with no session leaves the tab idle.
func (p *Panel) Update(focus session.Focus, change session.Change) {
	if p.live != nil {
		p.live.PausesAtBreaches = false
	}
	p.focus, p.live = focus, recordedRunOf(focus)
	if p.live != nil {
		p.live.PausesAtBreaches = !p.passesBreaches
	}
	kit.ShowIf(p.idle, p.live == nil)
	if kit.ShowIf(p.body, p.live != nil) {
		p.View.Refresh()
	}
	if p.live != nil && p.live != p.timelineRun {
		p.showNewRun()
	}
	p.timelineSurface.Handler = p.timeline
	if p.live == nil {
		// A drag may still be in progress, and must not act on a run that is gone.
		p.timelineSurface.Handler, p.graph.surface.Handler = nil, nil
	}
	if change == session.View || change == session.Files {
		return
	}
	p.Side.update()
	if p.live == nil {
		return
	}
	p.toolbar.Update()
	p.bars.update()
	p.graph.update()
	if height := float32(p.timeline.Height()); height != p.timelineSurface.Minimum.Height {
		p.timelineSurface.Minimum.Height = height
		kit.Relayout(p.lower)
	}
	p.timelineSurface.Refresh()
	p.log.update()
}

// showNewRun switches to a new run. If the run has no watches, it adds a plot so that the user discovers the feature.
func (p *Panel) showNewRun() {
	p.timeline, p.timelineRun = runview.NewTimeline(p.live, p), p.live
	p.graph.reset()
	p.Side.clearCondition()
	if probe, ok := sim.DefaultPlot(p.program()); ok && len(p.live.Watched()) == 0 {
		p.live.ToggleWatch(probe)
	}
}

// machine returns the machine of the nested widget that was entered, or else the outermost one.
func (p *Panel) machine() runtime.Machine {
	m, _ := p.live.Entered()
	return m
}

// program returns the program of the whole screen.
func (p *Panel) program() *runtime.Program { return p.machine().Outermost().Program() }

// Enter shows the machine of a nested widget.
func (p *Panel) Enter(nested model.PartName) { p.host.EnterNested(nested) }

// Play applies an action to the run, and refreshes the window.
func (p *Panel) Play(do func(*sim.Live)) { p.windowFocus().Outermost().Play(do) }

func (p *Panel) refresh() { p.Update(p.focus, session.Selection) }

// Inspect shows what wrote a property of the pose.
func (p *Panel) Inspect(probe sim.Probe) {
	if probe.IsProperty {
		p.Side.inspected = probe
		p.Side.showPage(posePage)
	}
}

// status describes where the playhead is.
func status(live *sim.Live) (string, palette.Tone) {
	_, end := live.Extent()
	now := sim.FormatTime(live.Now())
	switch {
	case live.Pinned() != "":
		return fmt.Sprintf("%s is pinned · recording is paused", live.Pinned()), palette.Purple
	case live.Halted() && len(live.Breaches()) > 0:
		return now + " · a requirement is broken", palette.Red
	case live.Halted():
		return now + " · at a breakpoint", palette.Red
	case live.Rewound() && live.Paused():
		return fmt.Sprintf("%s of %s · rewound", now, sim.FormatTime(end)), palette.Amber
	case live.Rewound():
		return fmt.Sprintf("%s of %s · replaying", now, sim.FormatTime(end)), palette.Amber
	case live.Paused():
		return now + " · paused", palette.Amber
	case live.JoiningGame():
		return now + " · reading the game's recording…", palette.Purple
	case live.Following():
		return live.Source() + " · " + now, palette.Purple
	}
	return "Live · recording", palette.Green
}
