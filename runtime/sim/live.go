// Package sim runs machines against the wall clock for the preview and the debugger. It records each run, so that the
// run can be paused, slowed, rewound, stopped at breakpoints, pinned to a state, and continued through edits.
//
// It is internal to the application, and not part of the public API.
package sim

import (
	"math"
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/timeline"
)

// Frame is how long one frame of motion lasts.
const Frame = time.Second / 60

// Live is a run that follows a clock. Its time advances when [Live.CatchUp] is called, and before each input.
type Live struct {
	// OpeningEvent, if set, is sent and recorded whenever the user's own run starts.
	OpeningEvent model.EventName
	// PausesAtBreaches makes a broken requirement pause the run, as a breakpoint does. Otherwise it only gives a notice.
	PausesAtBreaches bool
	// OnGameEntry, if set, receives each entry of a game's log, since the log itself keeps only the latest.
	OnGameEntry func(Entry)
	// IgnoresRequirements saves judging them in each frame, for a run that is only watched. Set it before the run starts.
	IgnoresRequirements bool

	clock     func() time.Time
	lastClock time.Time
	speed     float64
	paused    bool
	notice    string
	// trail holds the clock time at which each state and transition was last used.
	trail map[trailKey]time.Time

	instances []*Instance
	// selected is the instance that the window shows. It is nil unless the run is recorded.
	selected *Instance
	linked   bool
	stagger  time.Duration
	// now is the playhead, and end is the end of the recording. They differ only while the run is rewound.
	now, end time.Duration
	rewound  bool
	branches []Branch

	breakpoints []*Breakpoint
	// halted is set while a breakpoint has paused the run. pauseAtChange makes the next change of state pause it.
	halted, pauseAtChange bool
	// refusal is the selected instance's last refused request.
	refusal runtime.Outcome
	probes  []Probe
	// hovered holds the parts under the real pointer. A halted or rewound machine is not told when they change.
	hovered []model.PartName
	// pendingRelease holds the parts over which a press was released while the run was halted, or is nil.
	pendingRelease *[]model.PartName
	// viewport is the screen size that the user chose, or zero.
	viewport model.Vector
	// entered names the nested widget whose machine the window shows, or is "".
	entered model.PartName

	// game is nil unless the run follows a game.
	game *game

	// restartsAtLoad makes the next program start afresh, instead of continuing.
	restartsAtLoad bool

	// unrecorded, if set, is shown in place of the instances: the machine of a pinned state or of a timeline.
	unrecorded *cursor
	pin        pin
	// player is nil unless a timeline drives the machine.
	player   *timeline.Player
	timeline *model.Timeline
}

// NewLive returns a run that has no program yet.
func NewLive(clock func() time.Time) *Live {
	return &Live{clock: clock, speed: 1, trail: map[trailKey]time.Time{}}
}

// IsRecording reports whether a machine is running and being recorded. A timeline is not recorded; it has its own playhead.
func (l *Live) IsRecording() bool { return l.selected != nil }

// shown returns the cursor that the window shows, or nil.
func (l *Live) shown() *cursor {
	if l.unrecorded != nil || l.selected == nil {
		return l.unrecorded
	}
	return l.selected.cursor(l.rewound)
}

// Machine returns the machine that the window shows, if there is one. A rewind, a pin or a restart replaces it, so do
// not keep it. Give it inputs only through [Live.Apply].
func (l *Live) Machine() (runtime.Machine, bool) {
	if c := l.shown(); c != nil {
		return c.Machine, true
	}
	return runtime.Machine{}, false
}

// Pose fills a pose with what the widget shows now. There must be a machine.
func (l *Live) Pose(pose *runtime.Pose) {
	if l.player != nil {
		l.player.Pose(pose)
	} else {
		l.shown().Machine.Pose(pose)
	}
}

func (l *Live) start(program *runtime.Program) {
	l.startWith(func(int) *recording { return newRecording(program) })
	l.replayStartEvents()
}

// startWith gives each instance a new recording, by its index.
func (l *Live) startWith(recordingOf func(index int) *recording) {
	l.game = nil
	if l.selected == nil {
		l.selected = &Instance{Number: 1}
		l.instances = []*Instance{l.selected}
	}
	for i, instance := range l.instances {
		instance.setRecording(recordingOf(i))
		instance.ghost = nil
	}
	l.lastClock = l.clock()
	l.now, l.end = 0, 0
	l.rewound, l.branches = false, nil
	l.notice, l.halted, l.pauseAtChange = "", false, false
	l.unpin()
	clear(l.trail)
	l.resetConditions()
}

// Restart starts the machine again, with a new recording. It stops following a game.
func (l *Live) Restart() {
	if l.game != nil {
		l.StopFollowing()
		return
	}
	l.Seek(0) // only affects a timeline
	l.paused = false
	if l.player == nil && l.IsRecording() {
		l.restart(l.selected.program())
	}
}

// restart is start for the user's own run, which keeps the screen size that they chose.
func (l *Live) restart(program *runtime.Program) {
	l.start(program)
	give := func(step model.Step) {
		for _, instance := range l.instances {
			instance.add(input{step: &step, program: program})
			l.advanceInstance(instance, func(*cursor) bool { return true })
		}
	}
	if l.viewport != (model.Vector{}) && l.viewport != l.Viewport() {
		give(model.Step{Viewport: new(l.viewport)})
	}
	if l.OpeningEvent != "" {
		give(model.Step{Event: l.OpeningEvent})
	}
}

// RestartAtNextLoad makes the next [Live.Load] start the machine again, for an edit that changes how it starts.
func (l *Live) RestartAtNextLoad() { l.restartsAtLoad = true }

// Notice returns the latest message for the user about the run, or "".
func (l *Live) Notice() string { return l.notice }

// CatchUp advances the run by the time that has passed on the clock since the last call.
func (l *Live) CatchUp() {
	now := l.clock()
	passed := time.Duration(float64(now.Sub(l.lastClock)) * l.speed)
	l.lastClock = now
	if !l.paused && l.game != nil && !l.rewound && l.unrecorded == nil {
		l.followGame(never)
	} else if !l.paused && passed > 0 {
		l.advance(passed)
	}
}

// SkipElapsed discards the time that has passed on the clock since the last [Live.CatchUp], as when the run was hidden.
func (l *Live) SkipElapsed() { l.lastClock = l.clock() }

func (l *Live) advance(realTime time.Duration) {
	length := time.Duration(min(float64(realTime)*l.timeScale(), float64(never-l.now)))
	switch {
	case l.player != nil:
		l.playTimeline(length)
	case l.unrecorded != nil:
		l.pauseOnError(l.unrecorded.Machine.Tick(length))
		l.keepPinned()
	case l.game != nil && l.rewound:
		l.runTo(min(l.now+length, l.end), maxStops)
	case l.game != nil:
		l.followGame(l.now + length)
	case l.IsRecording():
		l.runTo(l.now+length, maxStops)
	}
}

// Paused reports whether the run is paused.
func (l *Live) Paused() bool { return l.paused }

// SetPaused pauses or continues the run. A rewound run continues with the inputs that were recorded.
func (l *Live) SetPaused(paused bool) {
	l.CatchUp()
	if !paused && l.player != nil && l.player.Frame() >= l.LastFrame() {
		l.Seek(0)
	}
	continues := l.halted && !paused
	l.paused, l.halted = paused, l.halted && paused
	l.notice, l.pauseAtChange = "", false
	if parts := l.pendingRelease; !paused && parts != nil {
		l.pendingRelease = nil
		l.ReleaseOn(*parts)
	}
	if continues {
		l.Hover(l.hovered) // the pointer may have moved since the breakpoint
	}
}

// Step pauses the run, and advances it by one frame.
func (l *Live) Step() {
	l.SetPaused(true)
	if l.player != nil {
		l.Seek(math.Floor(l.player.Frame()) + 1)
		return
	}
	l.paused = false
	l.advance(Frame)
	l.paused = true
}

// Speed returns how many seconds pass for the machine in one second on the clock.
func (l *Live) Speed() float64 { return l.speed }

// SetSpeed sets the [Live.Speed], which must be above 0.
func (l *Live) SetSpeed(speed float64) {
	l.CatchUp()
	l.speed = speed
}

// NextFrame returns how long the window can sleep before there is something new to draw, or false if there never will be.
func (l *Live) NextFrame() (time.Duration, bool) {
	switch c := l.shown(); {
	case c == nil:
		return 0, false
	case l.pruneTrail():
		return Frame, true
	case l.paused, l.timeScale() == 0 && !l.rewound:
		return 0, false
	case l.game != nil && !l.rewound && l.unrecorded == nil:
		return 0, false // whoever reads the game's recording says when there is more
	case l.player != nil || c.Machine.Animating():
		return Frame, true
	case l.unrecorded != nil:
		return l.toClockTime(l.pin.restedAt + pinRepeatDelay - c.time()), true
	case l.rewound:
		return Frame, true
	}
	for _, instance := range l.instances {
		if l.now >= instance.Lag && instance.head.Machine.Animating() {
			return Frame, true
		}
	}
	next := l.nextStop(never)
	return l.toClockTime(next - l.now), next != never
}

func (l *Live) toClockTime(length time.Duration) time.Duration {
	return max(Frame, time.Duration(min(float64(length)/(l.speed*l.timeScale()), float64(time.Hour))))
}
