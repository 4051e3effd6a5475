package runtime

import (
	"math"
	"time"

	"wbpsm/model"
)

// never is a time that does not come.
const never = time.Duration(math.MaxInt64)

// scale returns a clock times a rate, rounded down. The nudge keeps 10 s at rate 0.1 from falling just short of 1 s.
func scale(clock time.Duration, rate float64) time.Duration {
	if rate == 1 {
		return clock
	}
	// The conversions keep a compiler from fusing the operations, so that every platform rounds alike.
	exact := float64(float64(clock) * rate)
	return time.Duration(min(float64(exact*(1+1e-15)), float64(model.MaxDuration)))
}

// unscale returns the first clock at which scale reaches a target.
func unscale(target time.Duration, rate float64) time.Duration {
	if rate == 1 || target <= 0 {
		return target
	}
	if scale(model.MaxDuration, rate) < target {
		return never
	}
	guess := time.Duration(min(math.Ceil(float64(target)/rate), float64(model.MaxDuration)))
	return least(guess, model.MaxDuration, func(clock time.Duration) bool { return scale(clock, rate) >= target })
}

// least returns the first time from 0 to limit at which something that stays true has become so, or limit+1.
func least(guess, limit time.Duration, reached func(time.Duration) bool) time.Duration {
	low, high := time.Duration(0), limit+1
	if guess > 2 && guess < limit-2 && !reached(guess-2) && reached(guess+2) {
		low, high = guess-1, guess+2
	}
	for low < high {
		if middle := low + (high-low)/2; reached(middle) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

// playhead is a length that is played in some mode. Its methods take the elapsed playback.
type playhead struct {
	mode   model.PlayMode
	length time.Duration
}

func (p playhead) position(elapsed time.Duration) time.Duration {
	switch {
	case p.mode == model.PlayForward:
		return min(elapsed, p.length)
	case p.mode == model.PlayReverse:
		return p.length - min(elapsed, p.length)
	case p.length == 0:
		return 0
	case p.mode == model.PlayLoop:
		return elapsed % p.length
	}
	phase := elapsed % p.cycle()
	return min(phase, p.cycle()-phase)
}

// share returns the position over the length. A playback of no length is at its last frame, or else at its first.
func (p playhead) share(elapsed time.Duration) float64 {
	if p.length > 0 {
		return float64(p.position(elapsed)) / float64(p.length)
	}
	if p.mode == model.PlayForward {
		return 1
	}
	return 0
}

func (p playhead) cycle() time.Duration {
	if p.mode == model.PlayPingPong {
		return 2 * p.length
	}
	return p.length
}

func (p playhead) ended(elapsed time.Duration) bool { return p.mode.Finishes() && elapsed >= p.length }

func (p playhead) backward(elapsed time.Duration) bool {
	return p.mode == model.PlayReverse || p.mode == model.PlayPingPong && p.length > 0 && elapsed%p.cycle() >= p.length
}

// next returns the first elapsed playback after the given one at which a position is reached.
func (p playhead) next(position, after time.Duration) time.Duration {
	if position < 0 || position > p.length {
		return never
	}
	if p.mode.Finishes() {
		if p.mode == model.PlayReverse {
			position = p.length - position
		}
		if position > after {
			return position
		}
		return never
	}
	if p.length == 0 {
		return never
	}
	cycle := p.cycle()
	following := func(phase time.Duration) time.Duration {
		return after + 1 + ((phase-after-1)%cycle+cycle)%cycle
	}
	if p.mode == model.PlayLoop {
		return following(position)
	}
	return min(following(position), following(cycle-position))
}

func (n *node) plays() bool { return n.clip != nil || n.state.PlaysWithoutClip() }

func (n *node) playhead() playhead {
	if n.clip != nil {
		return playhead{n.state.PlayMode, n.clip.length}
	}
	return playhead{n.state.PlayMode, n.state.curveDuration}
}

func (n *node) startTime() time.Duration {
	if n.clip != nil {
		return n.state.startTime
	}
	return 0
}

func (n *node) elapsed() time.Duration { return scale(n.clock, n.state.rate) + n.startTime() }

// clockAt returns the state's clock at which the playback has elapsed so far.
func (n *node) clockAt(elapsed time.Duration) time.Duration {
	if elapsed == never {
		return never
	}
	return unscale(elapsed-n.startTime(), n.state.rate)
}

func (n *node) playbackEnded() bool { return n.plays() && n.playhead().ended(n.elapsed()) }

// playsToEnd reports whether a finite playback is still on its way.
func (n *node) playsToEnd() bool {
	return n.state.PlayMode.Finishes() && n.plays() && !n.playhead().ended(n.elapsed())
}

// progressHead is the playhead that AnimationProgress follows, which rises in Reverse too.
func (n *node) progressHead() playhead {
	p := n.playhead()
	if p.mode == model.PlayReverse {
		p.mode = model.PlayForward
	}
	return p
}

func (n *node) progress() float64 {
	if !n.plays() {
		return 0
	}
	return n.progressHead().share(n.elapsed())
}

// nextEnding returns the elapsed playback at the finish or at the end of this cycle, or 0 if nothing plays.
func (n *node) nextEnding() time.Duration {
	p := n.playhead()
	switch {
	case !n.plays() || p.length == 0:
		return 0
	case p.mode.Finishes():
		return p.length
	}
	return p.next(0, n.elapsed())
}
