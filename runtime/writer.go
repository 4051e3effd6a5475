package runtime

import (
	"math"
	"slices"

	"wbpsm/model"
)

// Property is one number of a pose.
type Property struct {
	// Part is an index of [Pose.Looks].
	Part      int
	Target    model.Target
	Component int
}

// Properties returns the numbers of the pose that the program can animate.
func (p *Program) Properties() []Property {
	properties := make([]Property, len(p.slots))
	for i, s := range p.slots {
		properties[i] = Property{int(s.part), s.target, int(s.component)}
	}
	return properties
}

// Writer tells where the value of a property comes from.
type Writer struct {
	// Definition is that of the machine which wrote last, on Track. It is nil while the property is at rest.
	Definition *model.Definition
	Track      model.TrackName
	// State writes the property now, from Curve or else from Clip. With none, states that were left have left the value.
	State model.StateName
	Curve model.CurveName
	Clip  model.ClipName
	// Restores tells that what the state writes will be taken back.
	Restores bool
	// Blending and Held tell that the value shown is not the one written, because of a blend or a hold.
	Blending, Held bool
}

// Writer returns where the value that a property shows now comes from.
func (m Machine) Writer(property Property) (writer Writer) {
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
func (n *node) nameSource(index int32, scratch *canvas, writer *Writer) {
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
