package pack

import (
	"wbpsm/model"
	"wbpsm/runtime/internal/program"
)

// image writes an image's index in the pack, or -1 for none. The reference is the outermost widget's.
func (p *packer) image(reference model.Reference) {
	if model.IsNone(reference) {
		p.int(-1)
	} else {
		p.int(p.images.add(reference))
	}
}

func (p *packer) writeImages() {
	writeList(p.encoder, p.images.items, func(reference model.Reference) { p.text(string(reference.Unqualified())) })
}

func (p *packer) writeParts(boxes []box) {
	animated := p.outer.AnimatedOnScreen()
	p.int(len(p.outer.Tree.Parts))
	for i, part := range p.outer.Tree.Parts {
		p.text(string(part.Name))
		p.text(part.Class.String())
		p.int(part.Parent)
		box := boxes[i].rect
		p.numbers(box.Min.X, box.Min.Y, box.Width(), box.Height(), boxes[i].scale)
		p.int(int(animated[i]))

		rest := &p.outer.RestLooks[i]
		for target := range model.Targets() {
			for component := range target.Components() {
				p.number(rest.Component(target, component))
			}
		}
		p.text(rest.Text)
		p.image(rest.Image)
	}
}

func (p *packer) writePlacements() {
	p.int(len(p.placements))
	for i := range p.placements {
		p.writePlacement(&p.placements[i], i > 0)
	}
	for _, place := range p.placements {
		writeList(p.encoder, place.Overlaps, func(overlap program.Overlap) {
			p.int(overlap.Slot)
			p.int(overlap.Inner)
			p.int(overlap.InnerSlot)
		})
	}
}

func (p *packer) writePlacement(place *program.Placement, isNested bool) {
	index := p.programIndex(place.Program)
	p.int(index)
	p.text(string(place.Name))
	if isNested {
		p.int(place.Holder)
	}
	p.int(place.Parent)
	p.int(place.End)
	p.bool(place.HasMachine)
	p.int(len(place.Program.Tree.Parts))
	for part := range place.Program.Tree.Parts {
		p.int(place.Part(part))
	}
	for _, image := range place.Images {
		p.image(image)
	}
	writeList(p.encoder, place.Blackboard, func(exposed model.Entry[model.KeyName, model.Value]) {
		if kind, hasType := place.Program.Tracks[0].KeyTypes[place.Program.Keys.Index(exposed.Key)]; hasType {
			exposed.Value, _ = exposed.Value.As(kind)
		}
		p.programs[index].keyRef(exposed.Key)
		p.value(exposed.Value)
	})
}
