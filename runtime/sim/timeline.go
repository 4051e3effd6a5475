package sim

import (
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/timeline"
)

// tailLength is how long a timeline or a saved recording continues after its last request, to show the result.
const tailLength = time.Second

// LoadTimeline makes a timeline drive a program. The playhead stays where it was. On the first load, the run is paused.
func (l *Live) LoadTimeline(t *model.Timeline, program *runtime.Program) {
	frame := l.Playhead()
	l.paused = l.paused || l.player == nil
	l.timeline, l.player = t, timeline.New(t, program)
	l.lastClock, l.notice = l.clock(), ""
	l.pauseOnError(l.player.Play(frame))
	l.unrecorded = newCursor(l.player.Machine())
	l.unrecorded.onEvent = func(event runtime.Event) { l.handleEvent(event, nil) }
}

// Playhead returns the frame that a timeline is at.
func (l *Live) Playhead() float64 {
	if l.player == nil {
		return 0
	}
	return l.player.Frame()
}

// Clips returns a timeline's clips that are active at the playhead.
func (l *Live) Clips() []timeline.ActiveClip {
	if l.player == nil {
		return nil
	}
	return l.player.Clips()
}

// Refusals returns what [timeline.Player.Refusals] does, or nil if no timeline plays.
func (l *Live) Refusals() map[model.Path]runtime.Outcome {
	if l.player == nil {
		return nil
	}
	return l.player.Refusals()
}

// Seek pauses a timeline, and jumps to a frame.
func (l *Live) Seek(frame float64) {
	if l.player != nil {
		if frame < l.player.Frame() {
			clear(l.unrecorded.effects) // seeking backward restarts the machine
		}
		l.pauseOnError(l.player.Seek(max(frame, 0)))
		l.paused, l.halted, l.lastClock = true, false, l.clock()
		clear(l.trail)
	}
}

// LastFrame returns the frame at which the timeline that is loaded stops playing.
func (l *Live) LastFrame() float64 {
	return float64(timeline.LastFrame(l.timeline)) + tailLength.Seconds()*l.timeline.FrameRate
}

func (l *Live) playTimeline(length time.Duration) {
	end := max(l.LastFrame(), l.player.Frame())
	to := min(l.player.Frame()+length.Seconds()*l.timeline.FrameRate, end)
	l.pauseOnError(l.player.Play(to))
	l.paused = l.paused || to == end
}
