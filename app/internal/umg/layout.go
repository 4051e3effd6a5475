package umg

import (
	"cmp"
	"wbpsm/model"
)

// This file carries a part's slot and size over.

func (c *converter) isFree(index int) bool {
	part := c.tree.Parts[index]
	return part.Parent >= 0 && c.tree.Parts[part.Parent].PlacesFreely(part.Part)
}

// panelOf returns the class of the panel whose slot a part has.
func (c *converter) panelOf(index int) model.PartClass {
	if parent := c.tree.Parts[index].Parent; parent >= 0 && !c.isFree(index) {
		return c.tree.Parts[parent].Class
	}
	return model.ClassCanvasPanel
}

// applySlot gives a part's outermost widget its slot. The alignment is spelled out, since the panel's class may have changed.
func (c *converter) applySlot(index int, outer *model.Part) {
	source := c.tree.Parts[index]
	if source.Parent < 0 {
		outer.Slot = nil
		return
	}
	slot, parent := *source.SlotOrDefault(), c.tree.Parts[source.Parent]
	outer.Slot = &slot
	if c.isFree(index) {
		outer.X, outer.Y = source.X, source.Y
		if slot.AutoSize = c.sizesToContent(index); !slot.AutoSize {
			outer.Width, outer.Height = source.Width, source.Height
		}
		return
	}
	slot.HorizontalAlignment = cmp.Or(slot.HorizontalAlignment, parent.Class.Info().HAlign, model.HAlignFill)
	slot.VerticalAlignment = cmp.Or(slot.VerticalAlignment, parent.Class.Info().VAlign, model.VAlignFill)
	if parent.Class == model.ClassUserWidget {
		slot.Padding = addMargins(slot.Padding, parent.ContentPadding, 1)
	}
	if parent.Class == model.ClassScaleBox && slot.Padding != (model.Margin{}) {
		c.note(index, "a scale box's slot has no padding in recent versions of Unreal.")
	}
}

// sizesToContent reports whether a canvas asks a part for its size along either axis.
func (c *converter) sizesToContent(index int) bool {
	return c.layout.SizesToContent(index, 0) || c.layout.SizesToContent(index, 1)
}

// wantedSize returns a size box with the limits that a part puts on the size that it asks for, and whether there are any.
func (c *converter) wantedSize(index int) (box model.Part, limited bool) {
	source, isFree := c.tree.Parts[index], c.isFree(index)
	if isFree && !c.sizesToContent(index) {
		return box, false
	}
	box.MinDesiredSize, box.MaxDesiredSize = source.MinDesiredSize, source.MaxDesiredSize
	if source.Class == model.ClassImage && (len(c.children[index]) > 0 || c.hasLabel(index)) {
		box.MinDesiredSize = c.layout.BrushSize(index) // it has become a border, whose brush asks for no room
	}
	isSizer := source.Class == model.ClassSizeBox || source.Class == model.ClassSpacer
	// In a canvas, the Width and Height of any other class are the slot's, which does not use them while it sizes to content.
	if !isFree || source.Slot == nil || isSizer {
		box.Width, box.Height = source.Width, source.Height
		box.OverrideWidth, box.OverrideHeight = source.OverrideWidth, source.OverrideHeight
	}
	return box, box.Box != model.Box{} || box.OverrideWidth || box.OverrideHeight ||
		box.MinDesiredSize != model.Vector{} || box.MaxDesiredSize != model.Vector{}
}

// applySize makes a part's widgets ask for its size: by a property of their own if they have one, and otherwise with a size box.
func (c *converter) applySize(index int, p *pieces) {
	box, limited := c.wantedSize(index)
	if !limited || p.outer == p.named && takeSize(p.named, &box) {
		return
	}
	// A part that gives up its room, or whose slot is animated, should stay in that slot itself.
	staysInSlot := p.outer == p.named && (p.named.Collapsed || c.isAnimated(index, model.TargetCollapsed, model.TargetPadding,
		model.TargetOffsets, model.TargetSize, model.TargetMinDesiredSize, model.TargetMaxDesiredSize))
	switch class := p.named.Class; {
	case p.sizeBox != nil:
	case staysInSlot && class == model.ClassBorder:
		p.sizeBox = c.helper(index, model.ClassSizeBox, "Size", p.named.Children...)
		setContent(p.named, p.sizeBox)
	case staysInSlot && !class.Info().Painted && !hasOwnAnimations(class):
		c.moveInside(index, p.named, model.ClassSizeBox)
		p.sizeBox = p.named
	default:
		p.sizeBox = c.helper(index, model.ClassSizeBox, "Size", p.outer)
		p.outer = p.sizeBox
	}
	to := p.sizeBox
	to.Box, to.OverrideWidth, to.OverrideHeight = box.Box, box.OverrideWidth, box.OverrideHeight
	to.MinDesiredSize, to.MaxDesiredSize = box.MinDesiredSize, box.MaxDesiredSize
}

// takeSize gives a widget the limits of a size box, and reports whether its class has properties for them.
func takeSize(named, box *model.Part) bool {
	if box.MaxDesiredSize != (model.Vector{}) || box.MinDesiredSize[1] != 0 || box.OverrideWidth || box.OverrideHeight {
		return false
	}
	switch class := named.Class; {
	case box.MinDesiredSize[0] != 0:
		// Slate applies a text's least width to the text with its margins, as a size box would.
		if class != model.ClassTextBlock && class != model.ClassEditableTextBox || box.Box != (model.Box{}) {
			return false
		}
		named.MinDesiredSize = box.MinDesiredSize
	case class == model.ClassImage && named.DrawAs != model.DrawAsBorder:
		named.ImageSize = model.Vector{cmp.Or(box.Width, named.ImageSize[0]), cmp.Or(box.Height, named.ImageSize[1])}
	case class == model.ClassSpacer, class == model.ClassCircularThrobber && box.Width == box.Height:
		named.Box = box.Box
	default:
		return false
	}
	return true
}
