package sim

import (
	"time"

	"wbpsm/model"
)

// A run counts in the machine's own time, so the game's speed changes only how fast the run follows the clock.

// GameSpeed returns the speed of the game at the playhead: 0 if it is paused, and 1 if it is normal.
func (l *Live) GameSpeed() float64 {
	if c := l.shown(); c != nil {
		return c.GameSpeed()
	}
	return 1
}

// SetGameSpeed pauses, slows or resumes the game, until the next restart. It is recorded as an input of every instance.
func (l *Live) SetGameSpeed(speed float64) {
	if l.inputCursor() != nil && speed != l.GameSpeed() {
		l.apply(&model.Step{GameSpeed: &speed})
	}
}

// timeScale returns how many seconds pass for the machine in one second of the game's real time. A pinned state ignores the game.
func (l *Live) timeScale() float64 {
	if c := l.shown(); c != nil && l.pin.state == "" {
		return c.TimeScale()
	}
	return 1
}

// TimeToShow returns how long on the clock a test's wait that starts at the playhead should play. See [TrimIdle].
func (l *Live) TimeToShow(wait model.Seconds) time.Duration {
	length := min(wait.Duration(), idleTimeKept)
	if c, scale := l.shown(), l.timeScale(); scale > 0 {
		length = time.Duration(float64(TrimIdle(c.Machine, c.MachineTime(wait).Duration())) / scale)
	}
	return time.Duration(float64(length) / l.speed)
}
