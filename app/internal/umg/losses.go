package umg

import (
	"slices"
	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/geom"
)

// reportLosses records what a part has here that its widgets lack.
func (c *converter) reportLosses(index int, p pieces) {
	source := c.tree.Parts[index]
	if !model.IsNone(source.Name) && string(p.named.Name) != flatName(source.Name) {
		const reason = "the name is taken, or has a character that Unreal forbids, so the widget has another name"
		if len(c.animated[index]) > 0 {
			c.lose(index, reason+", and its animations will not find it.")
		} else {
			c.note(index, reason+".")
		}
	}
	for _, target := range c.animated[index] {
		if field.SuitsPartAt(target, c.tree, index) && !c.canAnimate(index, p, target) {
			c.lose(index, target.Info().Label+" is animated, but the widget with this name has no such property in UMG.")
		}
	}
	isSized := c.isFree(index) && !c.sizesToContent(index) || p.sizeBox != nil && p.sizeBox.Width > 0 && p.sizeBox.Height > 0
	if c.hasLabel(index) && !isSized && c.layout.Parts[index].DesiredSize != c.desiredWithText(index) {
		c.note(index, "its text asks for room in Unreal, which it does not here. Give the part a width and a height.")
	}
	if source.ScrollOffset != 0 {
		c.note(index, "UMG does not save how far a panel is scrolled.")
	}
	if p.outer != p.named && source.Collapsed && p.outer.Slot != nil && p.outer.Slot.Padding != (model.Margin{}) {
		c.note(index, "it lies inside a helper, whose padding stays when the part collapses.")
	}
	if source.Focusable != nil && *source.Focusable && !p.named.Class.Info().Control && p.named.Class != model.ClassUserWidget {
		c.note(index, "only controls and Widget Blueprints can take the focus in Unreal.")
	}
}

// desiredWithText returns the size that a part would ask for if its own text counted.
func (c *converter) desiredWithText(index int) geom.Point {
	source, desired := c.tree.Parts[index], c.layout.Parts[index].DesiredSize
	text, _ := measureText(source.Text, source.FontSize, source.TextStyle)
	return geom.Pt(max(desired.X, text.X), max(desired.Y, text.Y))
}

// canAnimate reports whether the widget with a part's name has a property.
func (c *converter) canAnimate(index int, p pieces, target model.Target) bool {
	class := p.named.Class
	isOneOf := func(classes ...model.PartClass) bool { return slices.Contains(classes, class) }
	switch target {
	case model.TargetColor:
		return index == 0 || isOneOf(model.ClassBorder, model.ClassButton, model.ClassImage, model.ClassTextBlock, model.ClassProgressBar,
			model.ClassUserWidget)
	case model.TargetBackgroundColor:
		return isOneOf(model.ClassBorder, model.ClassButton, model.ClassImage, model.ClassProgressBar, model.ClassEditableTextBox)
	case model.TargetContentColor:
		return isOneOf(model.ClassBorder, model.ClassButton, model.ClassTextBlock, model.ClassUserWidget)
	case model.TargetImage:
		return class.Info().Painted
	case model.TargetText:
		return hasText(class)
	case model.TargetOffsets, model.TargetPadding:
		return p.outer == p.named
	case model.TargetSize:
		isSizedBySlot := p.outer == p.named && c.isFree(index) && !c.sizesToContent(index)
		return isSizedBySlot || isOneOf(model.ClassSizeBox, model.ClassSpacer) || class == model.ClassImage && p.sizeBox == nil
	case model.TargetMinDesiredSize:
		return isOneOf(model.ClassSizeBox, model.ClassTextBlock, model.ClassEditableTextBox)
	case model.TargetMaxDesiredSize:
		return class == model.ClassSizeBox
	default:
		return true
	}
}
