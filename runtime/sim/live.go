// Package sim runs machines against the wall clock for the window, and records them: paused, slowed, rewound, stopped
// at breakpoints, pinned to a state, and kept going through edits.
//
// It is part of the application's interior, not of the offered API.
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

// Live is a run that follows a clock. Time passes whenever it is asked to catch up, and before each input.
type Live struct {
	clock  func() time.Time
	last   time.Time
	speed  float64
	paused bool
	notice string
	trail  map[mark]time.Time

	instances []*Instance
	// chosen is the instance that the window shows. It is nil unless the run is recorded.
	chosen  *Instance
	linked  bool
	stagger time.Duration
	// now is the playhead, and end how far the recording goes. They differ only while it is rewound.
	now, end time.Duration
	rewound  bool
	branches []Branch

	breakpoints []*Breakpoint
	// halted is set while a breakpoint has paused the run, and untilChange while the next change of state will.
	halted, untilChange bool
	// refusal is the last that the chosen instance told.
	refusal runtime.Outcome
	probes  []Probe
	// under holds the parts beneath the real pointer, which a machine may not have been told.
	under        []model.PartName
	releaseWaits bool

	// aside, unless nil, is shown in place of the instances and is not recorded: a pinned state, or a timeline's machine.
	aside *cursor
	pin   pin
	// player is nil unless a timeline drives the machine.
	player   *timeline.Player
	timeline *model.Timeline
}

// NewLive returns a run that has no program yet.
func NewLive(clock func() time.Time) *Live {
	return &Live{clock: clock, speed: 1, trail: map[mark]time.Time{}}
}

// Records reports whether there is a run, and a recording of it. A timeline has its own playhead instead.
func (l *Live) Records() bool { return l.chosen != nil }

// shown returns the place that the window shows, or nil.
func (l *Live) shown() *cursor {
	if l.aside != nil || l.chosen == nil {
		return l.aside
	}
	return l.chosen.cursor(l.rewound)
}

// Machine returns the machine on show, and whether there is one. It is another after a rewind, a pin or a restart, so
// ask again each time. Give it inputs through [Live.Give].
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
	if l.chosen == nil {
		l.chosen = &Instance{Number: 1}
		l.instances = []*Instance{l.chosen}
	}
	for _, instance := range l.instances {
		instance.adopt(newRecording(program))
		instance.ghost = nil
	}
	l.last, l.now, l.end, l.rewound, l.branches = l.clock(), 0, 0, false, nil
	l.notice, l.halted, l.untilChange = "", false, false
	l.unpin()
	clear(l.trail)
	l.primeConditions()
	l.reviewStart()
}

// Restart begins again, as a new widget with a new recording.
func (l *Live) Restart() {
	if l.paused = false; l.player != nil {
		l.Seek(0)
		l.paused = false
	} else if l.Records() {
		l.start(l.chosen.program())
	}
}

// Notice returns the last thing that the user should know about the run, or "".
func (l *Live) Notice() string { return l.notice }

// CatchUp lets the time pass that the clock has run since the last call.
func (l *Live) CatchUp() {
	now := l.clock()
	passed := time.Duration(float64(now.Sub(l.last)) * l.speed)
	l.last = now
	if !l.paused && passed > 0 {
		l.advance(passed)
	}
}

// Resume goes on from where the run was, without the time that has passed while nobody watched.
func (l *Live) Resume() { l.last = l.clock() }

func (l *Live) advance(length time.Duration) {
	switch {
	case l.player != nil:
		l.play(length)
	case l.aside != nil:
		l.report(l.aside.Machine.Tick(length))
		l.keepPinned()
	case l.Records():
		l.runTo(l.now + length)
	}
}

// Paused reports whether time stands still.
func (l *Live) Paused() bool { return l.paused }

// SetPaused stops time, or lets it go on. A run that is rewound goes on with the inputs that were recorded.
func (l *Live) SetPaused(paused bool) {
	if l.CatchUp(); !paused && l.player != nil && l.player.Frame() >= l.lastFrame() {
		l.Seek(0)
	}
	continues := l.halted && !paused
	l.paused, l.notice, l.halted, l.untilChange = paused, "", l.halted && paused, false
	if !paused && l.releaseWaits {
		l.releaseWaits = false
		l.Press(false)
	}
	if continues {
		l.Hover(l.under) // the machine has not heard of the pointer since the breakpoint
	}
}

// Step pauses, and lets one frame pass.
func (l *Live) Step() {
	if l.SetPaused(true); l.player != nil {
		l.Seek(math.Floor(l.player.Frame()) + 1)
		return
	}
	l.paused = false
	l.advance(Frame)
	l.paused = true
}

// Speed returns how many seconds pass for the machine in one of the clock.
func (l *Live) Speed() float64 { return l.speed }

// SetSpeed sets how many seconds pass for the machine in one of the clock. It must be above 0.
func (l *Live) SetSpeed(speed float64) {
	l.CatchUp()
	l.speed = speed
}

// NextFrame returns how long the clock may run before there is anything new to show, if there ever will be.
func (l *Live) NextFrame() (time.Duration, bool) {
	switch c := l.shown(); {
	case c == nil:
		return 0, false
	case l.trailFades():
		return Frame, true
	case l.paused:
		return 0, false
	case l.player != nil || c.Machine.Animating():
		return Frame, true
	case l.aside != nil:
		return l.onClock(l.pin.restedAt + pinRest - c.time()), true
	case l.rewound:
		return Frame, true
	}
	for _, instance := range l.instances {
		if l.now >= instance.Lag && instance.head.Machine.Animating() {
			return Frame, true
		}
	}
	next := l.nextStop(never)
	return l.onClock(next - l.now), next != never
}

func (l *Live) onClock(length time.Duration) time.Duration {
	return max(Frame, time.Duration(min(float64(length)/l.speed, float64(time.Hour))))
}
