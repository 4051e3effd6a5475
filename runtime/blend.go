package runtime

import (
	"math"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/runtime/internal/mix"
	"wbpsm/runtime/internal/playback"
	"wbpsm/runtime/internal/program"
)

// blend is a running blend from the pose that was shown at a change to the live pose.
type blend struct {
	// source gives the blend its length and curve. A timer only borrows it, and then taken, the change's own transition, is nil.
	source *program.Transition
	taken  *model.Transition
	start  time.Duration
	cause  Cause
	// leavesLoop is set for a blend out of a looping state. Its angles turn the short way round.
	leavesLoop bool
	// from is the pose shown at the change. For each slot, written says whether this machine or its children had written it.
	from    []float64
	written []bool
	// measured is nil until a blend needs it, which keeps most machines small.
	measured *blendMeasures
	// isBorrowed is set if the blend came from its program's spareBlends, in which nextSpare links it.
	isBorrowed bool
	nextSpare  *blend
}

// blendMeasures holds what a blend has learnt from the new state's first frame.
type blendMeasures struct {
	// turns holds, by slot, the whole turns to add to a live angle when leaving a loop. They are chosen once, so that an angle which
	// keeps moving does not change direction during the blend.
	turns map[int]float64
	// gaps is empty unless the transition keeps the easing. It holds how far each slot was from that frame.
	gaps []float64
}

func (b *blend) end() time.Duration { return b.start + b.source.Blend }

// borrowCanvas returns a canvas that the caller must put back in p.canvases.
func (p *Program) borrowCanvas() *playback.Canvas {
	if c, ok := p.canvases.Get().(*playback.Canvas); ok {
		return c
	}
	return &playback.Canvas{}
}

// beginBlend starts a change's blend from the pose shown. If the change has no blend, it ends any that is running.
func (n *machineNode) beginBlend(found *route, cause Cause) {
	t, source := n.track, found.blendTransition()
	if source == nil || source.Blend <= 0 {
		n.endBlend()
		return
	}
	leavesLoop := n.showsLoop()
	c := t.shared.borrowCanvas()
	t.paintUpTo(c, n.depth)
	if n.blend == nil {
		n.blend = t.shared.blends.borrow(len(c.Values))
	}
	b := n.blend
	b.source, b.taken = source, found.firstTransition().Original()
	b.start, b.cause, b.leavesLoop = t.now, cause, leavesLoop
	if m := b.measured; m != nil {
		clear(m.turns)
		m.gaps = m.gaps[:0]
	}
	copy(b.from, c.Values)
	rank, written := n.rank(), b.written[:len(c.Writers)]
	for i, writer := range c.Writers {
		written[i] = writer >= rank
	}
	t.shared.canvases.Put(c)
}

// showsLoop reports whether the machine, or one beneath it, is in a looping state or is still blending out of one.
func (n *machineNode) showsLoop() bool {
	for ; n != nil && n.State != nil; n = n.child {
		if !n.State.PlayMode.Finishes() || n.blend != nil && n.blend.leavesLoop {
			return true
		}
	}
	return false
}

// measureBlend compares the pose shown with the new state's first frame. A blend out of a loop then turns the short way round, and
// one that keeps the easing learns its gaps.
func (n *machineNode) measureBlend() {
	b, t := n.blend, n.track
	if b == nil {
		return
	}
	choosesTurns := b.leavesLoop && len(t.AngleSlots) > 0
	if !choosesTurns && !b.source.KeepEasing {
		return
	}
	c := t.shared.borrowCanvas()
	defer t.shared.canvases.Put(c)
	t.paintUpTo(c, n.depth+1)
	m := ensure(&b.measured)
	if choosesTurns {
		if m.turns == nil {
			m.turns = map[int]float64{}
		}
		for _, i := range t.AngleSlots {
			m.turns[i] = mix.Turns(c.Values[i], b.from[i])
			c.Values[i] += m.turns[i]
		}
	}
	if b.source.KeepEasing {
		for i, value := range c.Values {
			m.gaps = append(m.gaps, math.Abs(value-b.from[i]))
		}
	}
}

func (n *machineNode) paintBlend(c *playback.Canvas) {
	b, t, rank := n.blend, n.track, n.rank()
	var gaps []float64
	if b.measured != nil {
		gaps = b.measured.gaps
		for i, turns := range b.measured.turns {
			if b.written[i] || c.Writers[i] >= rank {
				c.Values[i] += turns
			}
		}
	}
	weight := curve.Ease(b.source.BlendCurve, float64(t.now-b.start)/float64(b.source.Blend))
	from, written, to, writers, slots := b.from, b.written, c.Values, c.Writers, t.Slots
	for _, i := range t.BlendedSlots {
		if writers[i] < rank {
			if !written[i] {
				continue
			}
			writers[i] = rank
		}
		if from[i] != to[i] {
			old := mixInput(from, i, slots[i].Alpha, 1-weight)
			if len(gaps) > 0 {
				old.Value = max(to[i]-gaps[i], min(old.Value, to[i]+gaps[i]))
			}
			to[i] = mix.Merge(old, mixInput(to, i, slots[i].Alpha, weight)).Value
		}
	}
}

// mixInput returns one slot of a pose as an input to the mixer.
func mixInput(pose []float64, slot, alphaSlot int, weight float64) mix.Input {
	return mix.Input{Value: pose[slot], Weight: weight, Transparent: alphaSlot >= 0 && pose[alphaSlot] <= 0}
}

func (n *machineNode) endBlend() {
	if n.blend != nil {
		n.track.shared.blends.giveBack(n.blend)
		n.blend = nil
	}
}

// interruptBlend tells the listeners that a running blend will not reach its end.
func (n *machineNode) interruptBlend() {
	if b := n.blend; b != nil && n.track.hasListeners() {
		n.emitEnd(b.cause, b.taken, true)
	}
}

const (
	maxHold = 300 * time.Millisecond
	// holdRelease is how long a frozen pose takes to blend back to the live one.
	holdRelease = 100 * time.Millisecond
)

// hold is a frozen pose.
type hold struct {
	frozen []float64
	until  time.Duration
	// frozeLoop is set if a loop was frozen. Its angles may wrap before the release, so they turn the short way round.
	frozeLoop bool
}

// Hold freezes the pose shown, for 0.3 s at most, while clocks keep running. The pose then blends back in 0.1 s.
func (m Machine) Hold(length time.Duration) {
	m.writeWidget(func(inst *instance) { inst.holdPose(length) })
}

// holdPose freezes the widget and the instances inside it.
func (inst *instance) holdPose(length time.Duration) {
	inst.holdOwnPose(length)
	for _, inner := range inst.instances() {
		inner.holdOwnPose(length)
	}
}

func (inst *instance) holdOwnPose(length time.Duration) {
	extra := inst.ensureExtra()
	frozen := extra.beforeChange
	if !inst.changing {
		frozen = inst.shownValues(nil)
	}
	extra.hold = hold{frozen: slices.Clone(frozen), until: inst.now + max(0, min(length, maxHold))}
	for i := range inst.tracks {
		extra.hold.frozeLoop = extra.hold.frozeLoop || inst.tracks[i].top.showsLoop()
	}
}

// holdLeft returns how long a hold will still affect the pose, including its release.
func (inst *instance) holdLeft() time.Duration {
	if inst.extra == nil || inst.extra.hold.frozen == nil {
		return 0
	}
	return max(0, inst.extra.hold.until+holdRelease-inst.now)
}

func (inst *instance) paintHold(c *playback.Canvas) {
	h := &inst.extra.hold
	if inst.now < h.until {
		copy(c.Values, h.frozen)
		return
	}
	if h.frozeLoop {
		for _, i := range inst.AngleSlots {
			c.Values[i] += mix.Turns(c.Values[i], h.frozen[i])
		}
	}
	weight := float64(inst.now-h.until) / float64(holdRelease)
	for _, i := range inst.BlendedSlots {
		alpha := inst.Slots[i].Alpha
		c.Values[i] = mix.Merge(mixInput(h.frozen, i, alpha, 1-weight), mixInput(c.Values, i, alpha, weight)).Value
	}
}

// savePoseForHold saves the pose from before a change, if an action or a callback could ask for a hold during that change.
func (inst *instance) savePoseForHold() {
	mayHold := inst.HasHoldActions || inst.hooks != nil && len(inst.hooks.listeners)+len(inst.hooks.classes) > 0
	if mayHold && len(inst.Slots) > 0 {
		extra := inst.ensureExtra()
		extra.beforeChange = inst.shownValues(extra.beforeChange)
		inst.changing = true
	}
}

// shownValues overwrites a list with the value that each slot shows.
func (inst *instance) shownValues(values []float64) []float64 {
	c := inst.shared.borrowCanvas()
	defer inst.shared.canvases.Put(c)
	inst.paintShown(c)
	return append(values[:0], c.Values...)
}
