// Package sim runs a machine against the wall clock for the window: paused, slowed, pinned to a state, and kept going
// through edits.
//
// It is part of the application's interior, not of the offered API.
package sim

import (
	"fmt"
	"math"
	"strings"
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/timeline"
)

// Frame is how long one frame of motion lasts.
const Frame = time.Second / 60

// Live is a machine that follows a clock. Time passes whenever it is asked to catch up, and before each input.
type Live struct {
	clock   func() time.Time
	machine runtime.Machine
	loaded  bool
	last    time.Time
	speed   float64
	paused  bool
	pin     pin
	notice  string
	trail   map[mark]time.Time
	effects effectTally
	under   []model.PartName
	pressed bool
	// player is nil unless a timeline drives the machine.
	player   *timeline.Player
	timeline *model.Timeline
}

// NewLive returns a run that has no program yet.
func NewLive(clock func() time.Time) *Live {
	return &Live{clock: clock, speed: 1, trail: map[mark]time.Time{}, effects: effectTally{}}
}

// Machine returns the machine, and whether there is one. Give it inputs through [Live.Do].
func (l *Live) Machine() (runtime.Machine, bool) { return l.machine, l.loaded }

// Pose fills a pose with what the widget shows now. There must be a machine.
func (l *Live) Pose(pose *runtime.Pose) {
	if l.player != nil {
		l.player.Pose(pose)
	} else {
		l.machine.Pose(pose)
	}
}

// Load starts a program or, if one is running, goes on in the new one from where that was.
func (l *Live) Load(program *runtime.Program) {
	if !l.loaded {
		l.start(program)
		return
	}
	l.CatchUp()
	was := l.machine.State()
	if !l.machine.Reload(program) {
		l.pin, l.notice = pin{}, fmt.Sprintf("%s is gone, so the machine started again.", was)
	}
	l.followReload(program)
}

func (l *Live) start(program *runtime.Program) {
	// Handles to the machine are held by the buttons that drive it, so a restart keeps the one machine.
	if fresh := runtime.New(program); l.loaded {
		l.machine.Restore(fresh)
	} else {
		l.machine = fresh
		l.machine.Listen(l.hear)
	}
	l.loaded, l.last = true, l.clock()
	l.pin, l.notice, l.under, l.pressed = pin{}, "", nil, false
	clear(l.trail)
	clear(l.effects)
	l.machine.Start()
}

// Restart begins again, as a new widget.
func (l *Live) Restart() {
	if l.paused = false; l.player != nil {
		l.Seek(0)
		l.paused = false
	} else if l.loaded {
		l.start(l.machine.Program())
	}
}

func (l *Live) hear(event runtime.Event) {
	l.effects.hear(event)
	switch event.Kind {
	case runtime.TransitionBegin:
		l.markTrail(event)
		if event.Cause != runtime.CauseRestore {
			l.notice = ""
		}
		if t := event.Transition; t != nil && t.Breakpoint {
			l.paused, l.notice = true, fmt.Sprintf("Paused at the breakpoint on %s.", t)
		}
	case runtime.Runaway:
		l.notice = "Stopped a cycle that takes no time: " + joined(event.Cycle, " → ") + "."
	case runtime.Warning:
		l.notice = strings.ToUpper(event.Name[:1]) + event.Name[1:] + "."
	default:
	}
}

// Notice returns the last thing that the user should know about the run, or "".
func (l *Live) Notice() string { return l.notice }

// CatchUp lets the time pass that the clock has run since the last call.
func (l *Live) CatchUp() {
	now := l.clock()
	passed := time.Duration(float64(now.Sub(l.last)) * l.speed)
	l.last = now
	if l.loaded && !l.paused && passed > 0 {
		l.advance(passed)
	}
}

// Resume goes on from where the run was, without the time that has passed while nobody watched.
func (l *Live) Resume() { l.last = l.clock() }

// advance goes from deadline to deadline, so that a breakpoint stops it at its very instant.
func (l *Live) advance(length time.Duration) {
	if l.player != nil {
		l.play(length)
		return
	}
	// After a long sleep the rest goes in one tick.
	const mostStops = 1000
	for stops := 0; length > 0 && (stops == 0 || !l.paused); stops++ {
		step := length
		if until, ok := l.machine.NextDeadline(); ok && stops < mostStops {
			step = min(step, until)
		}
		l.report(l.machine.Tick(step))
		length -= step
	}
	l.keepPinned()
}

// Do gives the machine an input at this instant. It ends any pin.
func (l *Live) Do(input func(runtime.Machine)) {
	if l.loaded {
		l.CatchUp()
		l.pin = pin{}
		input(l.machine)
		_ = l.machine.Tick(0) // only a tick that takes time can fail
	}
}

// Paused reports whether time stands still.
func (l *Live) Paused() bool { return l.paused }

// SetPaused stops time, or lets it go on.
func (l *Live) SetPaused(paused bool) {
	if l.CatchUp(); !paused && l.player != nil && l.player.Frame() >= l.lastFrame() {
		l.Seek(0)
	}
	l.paused, l.notice = paused, ""
}

// Step pauses, and lets one frame pass.
func (l *Live) Step() {
	if l.SetPaused(true); l.loaded {
		if l.player != nil {
			l.Seek(math.Floor(l.player.Frame()) + 1)
			return
		}
		l.paused = false
		l.advance(Frame)
		l.paused = true
	}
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
	if l.loaded && (l.trailFades() || !l.paused && (l.player != nil || l.machine.Animating())) {
		return Frame, true
	}
	if !l.loaded || l.paused {
		return 0, false
	}
	until, ok := l.machine.NextDeadline()
	if l.pin.state != "" {
		until, ok = l.pin.restedAt+pinRest-l.machine.Time(), true
	}
	return max(Frame, time.Duration(min(float64(until)/l.speed, float64(time.Hour)))), ok
}
