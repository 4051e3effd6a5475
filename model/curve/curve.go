// Package curve samples curves and easings as Unreal does.
//
// It is internal to the application, and not part of the public API.
package curve

import (
	"math"

	"wbpsm/model"
	"wbpsm/model/geom"
)

// Channel is one number over time, ready to be sampled.
type Channel struct {
	keys []model.Key
	// eased holds, for each key with an easing, the cubic keys that follow the easing from (0, 0) to (1, 1). Scaling their samples
	// gives the same values as [Bake], without a copy of those keys for each segment. It is nil if no key has an easing.
	eased         [][]model.Key
	defaultValue  float64
	before, after model.Extrapolation
	// isClip is set for the channel of a clip, which Sequencer extrapolates in its own way.
	isClip bool
}

// NewChannel prepares a channel. Its keys may be in any order.
func NewChannel(c model.FloatCurve) Channel {
	channel := Channel{keys: Sorted(c.Keys), before: c.PreInfinityExtrap, after: c.PostInfinityExtrap}
	if channel.before == model.ExtrapolateLinear || channel.after == model.ExtrapolateLinear {
		channel.keys = Bake(channel.keys) // the line goes on from the last two baked keys
	}
	for i := range channel.keys {
		switch easing := channel.keys[i].Easing; {
		case easing == "":
		case i > 0 && easing == channel.keys[i-1].Easing:
			channel.eased[i] = channel.eased[i-1]
		default:
			if channel.eased == nil {
				channel.eased = make([][]model.Key, len(channel.keys))
			}
			channel.eased[i] = fittedKeys(easing)
		}
	}
	if c.DefaultValue != nil {
		channel.defaultValue = *c.DefaultValue
	}
	return channel
}

// NewClipChannel prepares a channel of a clip. Unlike a curve's, its linear extrapolation depends on the mode of the end key.
func NewClipChannel(c model.FloatCurve) Channel {
	channel := NewChannel(c)
	channel.isClip = true
	return channel
}

// At returns the value at time t.
func (c *Channel) At(t float64) float64 {
	switch len(c.keys) {
	case 0:
		return c.defaultValue
	case 1:
		return c.keys[0].Value
	}
	last := len(c.keys) - 1
	switch {
	case t < c.keys[0].Time:
		return c.extrapolate(t, c.before, &c.keys[0], &c.keys[1], &c.keys[last])
	case t > c.keys[last].Time:
		return c.extrapolate(t, c.after, &c.keys[last], &c.keys[last-1], &c.keys[0])
	}
	return c.interpolate(t)
}

// extrapolate returns the value past the end key near. The key next is its neighbour, and far is the key at the other end.
func (c *Channel) extrapolate(t float64, mode model.Extrapolation, near, next, far *model.Key) float64 {
	span := near.Time - far.Time
	if mode == model.ExtrapolateConstant || span == 0 {
		return near.Value
	}
	if mode == model.ExtrapolateLinear {
		return near.Value + (t-near.Time)*c.slopePast(near, next, t < near.Time)
	}
	cycles := math.Ceil((t - near.Time) / span)
	t -= cycles * span
	if mode == model.ExtrapolateOscillate && math.Mod(cycles, 2) == 1 {
		t = near.Time + far.Time - t
	}
	value := c.interpolate(max(min(near.Time, far.Time), min(t, max(near.Time, far.Time))))
	if mode == model.ExtrapolateCycleWithOffset {
		value += cycles * (near.Value - far.Value)
	}
	return value
}

// slopePast returns the slope of the line that goes on before the first key or after the last. The key next is the neighbour of near.
func (c *Channel) slopePast(near, next *model.Key, isBefore bool) float64 {
	switch {
	case c.isClip && near.InterpMode == model.InterpCubic && isBefore:
		return near.ArriveTangent
	case c.isClip && near.InterpMode == model.InterpCubic:
		return near.LeaveTangent
	case c.isClip && near.InterpMode == model.InterpConstant, math.Abs(next.Time-near.Time) <= 1e-8:
		return 0
	}
	return (next.Value - near.Value) / (next.Time - near.Time)
}

func (c *Channel) interpolate(t float64) float64 {
	low, high := 1, len(c.keys)-1
	for low < high {
		if middle := (low + high) / 2; c.keys[middle].Time > t {
			high = middle
		} else {
			low = middle + 1
		}
	}
	a, b := &c.keys[low-1], &c.keys[low]
	span := b.Time - a.Time
	switch {
	case span <= 0:
		return a.Value
	case t >= b.Time:
		return b.Value
	case c.eased != nil && c.eased[low-1] != nil:
		unit := Channel{keys: c.eased[low-1]}
		return a.Value + (b.Value-a.Value)*unit.interpolate((t-a.Time)/span)
	case a.InterpMode == model.InterpConstant:
		return a.Value
	case a.InterpMode == model.InterpLinear:
		return a.Value + (t-a.Time)/span*(b.Value-a.Value)
	case leavesWeighted(a) || arrivesWeighted(b):
		return interpolateWeighted(a, b, t)
	}
	return bezier(a.Value, a.Value+a.LeaveTangent*span/3, b.Value-b.ArriveTangent*span/3, b.Value, (t-a.Time)/span)
}

func bezier(p0, p1, p2, p3, u float64) float64 {
	v := 1 - u
	return v*v*v*p0 + 3*u*v*v*p1 + 3*u*u*v*p2 + u*u*u*p3
}

func leavesWeighted(k *model.Key) bool {
	return k.TangentWeightMode == model.WeightedLeave || k.TangentWeightMode == model.WeightedBoth
}

func arrivesWeighted(k *model.Key) bool {
	return k.TangentWeightMode == model.WeightedArrive || k.TangentWeightMode == model.WeightedBoth
}

// interpolateWeighted samples a segment whose tangent handles have their own lengths, so that time is a cubic too.
func interpolateWeighted(a, b *model.Key, t float64) float64 {
	segment := Controls(*a, *b)
	return segment.At(lastParameterAt(segment, t)).Y
}

// Controls returns the cubic segment between two keys: their times and values, with the ends of their tangents between them.
func Controls(a, b model.Key) geom.Bezier {
	span := b.Time - a.Time
	handle := func(slope, weight float64, hasWeight bool) geom.Point {
		if !hasWeight {
			return geom.Pt(span/3, slope*span/3)
		}
		return geom.Pt(1, slope).Unit().Mul(weight)
	}
	start, end := geom.Pt(a.Time, a.Value), geom.Pt(b.Time, b.Value)
	return geom.Bezier{
		start, start.Add(handle(a.LeaveTangent, a.LeaveTangentWeight, leavesWeighted(&a))),
		end.Sub(handle(b.ArriveTangent, b.ArriveTangentWeight, arrivesWeighted(&b))), end,
	}
}

// lastParameterAt finds the largest parameter at which the segment is at time t. With long handles, there can be three such parameters.
func lastParameterAt(segment geom.Bezier, t float64) float64 {
	low, high := 0.0, 1.0
	// If time doubles back to t or earlier, the last root lies after that dip, which is the larger zero of time's derivative.
	d0, d1, d2 := segment[1].X-segment[0].X, segment[2].X-segment[1].X, segment[3].X-segment[2].X
	if qa, qb := d0-2*d1+d2, d1-d0; qa > 0 && qb*qb > qa*d0 {
		if dip := (-qb + math.Sqrt(qb*qb-qa*d0)) / qa; dip > 0 && dip < 1 && segment.At(dip).X <= t {
			low = dip
		}
	}
	for range 48 {
		if middle := (low + high) / 2; segment.At(middle).X <= t {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}
