package runtime

import (
	"math"
	"time"

	"wbpsm/model"
)

// span returns the clock at which a state's clip and curves have ended, or have gone round once.
func (n *node) span() (span time.Duration) {
	if n.plays() {
		span = n.clockAt(n.playhead().cycle())
	}
	if s := n.state; len(s.curves) > 0 {
		span = max(span, unscale(playhead{s.PlayMode, s.curveDuration}.cycle(), s.rate))
	}
	return max(0, min(span, model.MaxDuration))
}

// Played returns the share of its playback, or of the first cycle, that the addressed machine has behind it; 1 if it has none.
func (*Lens) Played(m Machine) float64 {
	if n := m.current(); n != nil && n.clock < n.span() {
		return float64(n.clock) / float64(n.span())
	}
	return 1
}

// Sample cuts each playback into equal parts, and each blend into half as many. It appends to a key which of those points
// have passed, and returns how long to wait for the next, or 0 if none is left.
func (l *Lens) Sample(key []byte, m Machine, parts int) (_ []byte, wait time.Duration) {
	wait = never
	cut := func(length, passed time.Duration, parts int) {
		point := 0
		for ; point < parts; point++ {
			if at := length - length/time.Duration(parts)*time.Duration(parts-point-1); at > passed {
				wait = min(wait, at-passed)
				break
			}
		}
		key = append(key, byte(point))
	}
	for n := range l.running(m) {
		if key = appendNumbers(key, int64(n.state.index)); !n.paused() {
			cut(n.span(), n.clock, parts)
		}
		if b := n.blend; b != nil {
			key = appendNumbers(key, int64(n.previous.index), int64(b.edge.blend))
			cut(b.edge.blend, m.w.now-b.start, max(1, parts/2))
		}
		key = append(key, math.MaxUint8)
	}
	if rare := m.w.rare; rare != nil && rare.hold.lasts(m.w.now) {
		cut(rare.hold.until+holdRelease, m.w.now, 1)
	}
	return key, wholeWait(wait)
}

// Resting reports whether every blend, hold and finite playback is over.
func (l *Lens) Resting(m Machine) bool {
	for n := range l.running(m) {
		if n.blend != nil || n.state.PlayMode.Finishes() && !n.paused() && n.clock < n.span() {
			return false
		}
	}
	return m.w.rare == nil || !m.w.rare.hold.lasts(m.w.now)
}

// Origin is where one of [Program.Properties] comes from, blends and holds aside.
type Origin struct {
	// Track has written it last, and Covered before that. Each is -1 if there is none.
	Track, Covered int
	// Live tells that a current state writes it. Left is its value but for the states that will take theirs back.
	Live bool
	Left float64
}

// Origins fills a list with the origin of each property, over all tracks.
func (l *Lens) Origins(origins []Origin, m Machine) []Origin {
	c, w := &l.canvas, m.w
	c.values, c.writers = append(c.values[:0], w.restSlots...), append(c.writers[:0], make([]int32, len(w.restSlots))...)
	origins = origins[:0]
	for _, rest := range w.restSlots {
		origins = append(origins, Origin{Track: -1, Covered: -1, Left: rest})
	}
	note := func(slot, track int, live bool) *Origin {
		o := &origins[slot]
		if o.Live = live; o.Track != track {
			o.Track, o.Covered = track, o.Track
		}
		return o
	}
	for i := range w.tracks {
		for n := &w.tracks[i].top; n != nil && n.state != nil; n = n.child {
			for slot, value := range n.held {
				if !math.IsNaN(value) {
					note(slot, i, false).Left = value
				}
			}
			if n.state.RestoreState && n.playbackEnded() {
				continue
			}
			clear(c.writers)
			n.paintState(c, false)
			for slot, writer := range c.writers {
				if writer == 0 {
					continue
				}
				if o := note(slot, i, true); !n.state.RestoreState {
					o.Left = c.values[slot]
				}
			}
		}
	}
	return origins
}
