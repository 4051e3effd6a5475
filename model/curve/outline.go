package curve

import (
	"wbpsm/model"
	"wbpsm/model/geom"
)

// SegmentKind is how a channel goes from one key to the next.
type SegmentKind uint8

// The kinds of segment.
const (
	SegmentConstant SegmentKind = iota
	SegmentLinear
	SegmentCubic
	SegmentWeighted
	SegmentEased
)

// Outline is a channel reduced to what sampling it needs, for a runtime that knows nothing of tangent modes and easings.
type Outline struct {
	// Keys is never empty.
	Keys []OutlineKey
	// Ends holds how the channel goes on before its first key, and after its last.
	Ends [2]OutlineEnd
}

// OutlineKey is a key, with the segment that follows it.
type OutlineKey struct {
	geom.Point
	Segment SegmentKind
	// Handles holds the inner control points of a cubic or a weighted segment.
	Handles [2]geom.Point
	// Easing is set for an eased segment. [EasingOutline] gives its shape.
	Easing model.Easing
}

// OutlineEnd is a channel's extrapolation on one side. A constant one is a linear one with no slope.
type OutlineEnd struct {
	Mode  model.Extrapolation
	Slope float64
}

// EasingOutline returns the outline that follows an easing from (0, 0) to (1, 1).
func EasingOutline(easing model.Easing) Outline {
	return (&Channel{keys: fittedKeys(easing)}).Outline()
}

// Outline returns an outline whose samples equal the channel's.
func (c *Channel) Outline() Outline {
	flat := OutlineEnd{Mode: model.ExtrapolateLinear}
	outline := Outline{Ends: [2]OutlineEnd{flat, flat}}
	if len(c.keys) == 0 {
		outline.Keys = []OutlineKey{{Point: geom.Pt(0, c.defaultValue)}}
		return outline
	}
	for i := range c.keys {
		outline.Keys = append(outline.Keys, c.outlineKey(i))
	}
	if last := len(c.keys) - 1; c.keys[0].Time != c.keys[last].Time {
		outline.Ends[0] = outlineEnd(c.before, c.slopePast(&c.keys[0], &c.keys[1], true))
		outline.Ends[1] = outlineEnd(c.after, c.slopePast(&c.keys[last], &c.keys[last-1], false))
	}
	return outline
}

func outlineEnd(mode model.Extrapolation, slope float64) OutlineEnd {
	switch mode {
	case model.ExtrapolateConstant:
		return OutlineEnd{Mode: model.ExtrapolateLinear}
	case model.ExtrapolateLinear:
		return OutlineEnd{mode, slope}
	case model.ExtrapolateNone:
		return OutlineEnd{Mode: model.ExtrapolateCycle}
	default:
		return OutlineEnd{Mode: mode}
	}
}

func (c *Channel) outlineKey(index int) OutlineKey {
	from := &c.keys[index]
	key := OutlineKey{Point: geom.Pt(from.Time, from.Value)}
	switch {
	case index == len(c.keys)-1:
	case c.eased != nil && c.eased[index] != nil:
		key.Segment, key.Easing = SegmentEased, from.Easing
	case from.InterpMode == model.InterpConstant:
	case from.InterpMode == model.InterpLinear:
		key.Segment = SegmentLinear
	default:
		to := &c.keys[index+1]
		controls := Controls(*from, *to)
		key.Segment, key.Handles = SegmentCubic, [2]geom.Point{controls[1], controls[2]}
		if leavesWeighted(from) || arrivesWeighted(to) {
			key.Segment = SegmentWeighted
		}
	}
	return key
}
