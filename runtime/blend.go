package runtime

import (
	"cmp"
	"slices"
	"time"

	"wbpsm/model"
)

// blend is a cross-fade that is running.
type blend struct {
	edge  *edge
	start time.Duration
	// cause and taken are those of the change. A timer only borrows its edge, and so has taken none.
	cause Cause
	taken *edge
	// from is the pose shown at the change, and written what of it this machine and its children had written.
	from    []float64
	written []bool
}

// withCanvas lends a canvas for a moment. Machines share them, because one of their own would double their size.
func (p *Program) withCanvas(use func(*canvas)) {
	c, ok := p.canvases.Get().(*canvas)
	if !ok {
		c = &canvas{}
	}
	use(c)
	p.canvases.Put(c)
}

// beginBlend starts a change's blend from the pose shown, or ends a running one if the change has none.
func (n *node) beginBlend(found way, cause Cause) {
	e := found.blendEdge()
	if e == nil || e.blend <= 0 {
		n.endBlend()
		return
	}
	t := n.track
	t.withCanvas(func(c *canvas) {
		t.paint(c, t.index, n.depth)
		if n.blend = cmp.Or(n.blend, n.spareBlend); n.blend == nil {
			n.blend = &blend{from: make([]float64, len(c.values)), written: make([]bool, len(c.values))}
		}
		n.blend.edge, n.blend.start, n.blend.cause, n.blend.taken = e, t.now, cause, found.firstEdge()
		copy(n.blend.from, c.values)
		for i, writer := range c.writers {
			n.blend.written[i] = writer >= n.rank()
		}
	})
}

func (n *node) endBlend() {
	if n.blend != nil {
		n.blend, n.spareBlend = nil, n.blend
	}
}

func (b *blend) end() time.Duration { return b.start + b.edge.blend }

func (b *blend) transition() *model.Transition {
	if b.taken == nil {
		return nil
	}
	return b.taken.Transition
}

// interruptBlend tells that a running blend will not get to its end.
func (n *node) interruptBlend() {
	if b := n.blend; b != nil {
		n.tellEnd(b.cause, b.transition(), true)
	}
}

const (
	longestHold = 300 * time.Millisecond
	holdRelease = 100 * time.Millisecond
)

// hold is a frozen pose.
type hold struct {
	frozen []float64
	until  time.Duration
}

func (h *hold) lasts(now time.Duration) bool { return h.frozen != nil && now < h.until+holdRelease }

func (h *hold) paint(c *canvas, w *instance) {
	share := float64(w.now-h.until) / float64(holdRelease)
	for i, frozen := range h.frozen {
		if w.now < h.until {
			c.values[i] = frozen
		} else if w.slots[i].target != model.TargetVisibility {
			c.values[i] = frozen + (c.values[i]-frozen)*share
		}
	}
}

// Hold freezes the pose shown, for 0.3 s at most, while clocks run on. Then it blends back in 0.1 s.
func (m Machine) Hold(length time.Duration) {
	m.touchWidget(func(w *instance) { w.holdPose(length) })
}

func (w *instance) holdPose(length time.Duration) {
	rare := w.extras()
	frozen := rare.beforeChange
	if !w.changing {
		frozen = w.shown(nil)
	}
	rare.hold = hold{frozen: slices.Clone(frozen), until: w.now + max(0, min(length, longestHold))}
}

func (w *instance) releaseHold() {
	if w.rare != nil {
		w.rare.hold = hold{}
	}
}

// noteChangeBegins keeps the pose from before a change, if anything could ask for a hold during it.
func (w *instance) noteChangeBegins() {
	if w.holds || w.listening() || w.hooks != nil && len(w.hooks.classes) > 0 {
		rare := w.extras()
		rare.beforeChange, w.changing = w.shown(rare.beforeChange), true
	}
}

func (w *instance) shown(into []float64) []float64 {
	w.withCanvas(func(c *canvas) {
		w.paintShown(c)
		into = append(into[:0], c.values...)
	})
	return into
}
