package runtime

import (
	"math"
	"slices"

	"wbpsm/runtime/internal/inspect"
)

func (inspector) Writer(m Machine, property Property) (writer inspect.Writer) {
	w := m.w
	index, animated := w.slotIndex[slot{int32(property.Part), property.Target, uint8(property.Component)}]
	if !animated {
		return writer
	}
	var c canvas
	w.paint(&c, int32(len(w.tracks)-1), 0)
	blended := c.values[index]
	w.paintWithoutBlends(&c)
	writer.Blending, writer.Held = blended != c.values[index], w.rare != nil && w.rare.hold.lasts(w.now)
	rank := c.writers[index]
	for i := range w.tracks {
		for n := &w.tracks[i].top; n != nil; n = n.child {
			if n.rank() == rank {
				writer.Definition, writer.Track = n.def.Definition, n.track.program().name
				n.nameSource(index, &c, &writer)
			}
		}
	}
	return writer
}

func (w *instance) paintWithoutBlends(c *canvas) {
	copy(c.values, w.restSlots)
	clear(c.writers)
	for i := range w.tracks {
		w.tracks[i].top.paint(c, math.MaxUint8)
	}
}

// nameSource fills in the state, and its curve or clip, if the state itself writes a slot.
func (n *node) nameSource(index int32, scratch *canvas, writer *inspect.Writer) {
	alone := *n
	alone.held, alone.child, alone.blend = nil, nil, nil
	clear(scratch.writers)
	if alone.paint(scratch, 0); scratch.writers[index] == 0 {
		return
	}
	writer.State, writer.Restores = n.state.StateName, n.state.RestoreState
	for _, write := range slices.Backward(n.state.curves) {
		if slices.ContainsFunc(write.outputs, func(o curveOutput) bool { return o.slot == index }) {
			writer.Curve = write.name
			return
		}
	}
	writer.Clip = n.state.AnimationName
}

func (inspector) Played(m Machine) float64 {
	if n := m.current(); n != nil && n.clock < n.span() {
		return float64(n.clock) / float64(n.span())
	}
	return 1
}
