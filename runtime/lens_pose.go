package runtime

import (
	"math"
	"time"

	"wbpsm/model"
	"wbpsm/runtime/internal/inspect"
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

func (l *lens) Sample(key []byte, m Machine, parts int) (_ []byte, wait time.Duration) {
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

func (l *lens) Resting(m Machine) bool {
	for n := range l.running(m) {
		if n.blend != nil || n.state.PlayMode.Finishes() && !n.paused() && n.clock < n.span() {
			return false
		}
	}
	return m.w.rare == nil || !m.w.rare.hold.lasts(m.w.now)
}

func (l *lens) Origins(origins []inspect.Origin, m Machine) []inspect.Origin {
	c, w := &l.canvas, m.w
	c.values, c.writers = append(c.values[:0], w.restSlots...), append(c.writers[:0], make([]int32, len(w.restSlots))...)
	origins = origins[:0]
	for _, rest := range w.restSlots {
		origins = append(origins, inspect.Origin{Track: -1, Covered: -1, Left: rest})
	}
	note := func(slot, track int, live bool) *inspect.Origin {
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
