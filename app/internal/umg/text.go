package umg

import (
	"cmp"
	"strings"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/runtime/widget"
	"wbpsm/runtime/widget/typeset"
)

// This file converts texts. A text without a style is a label: it is centred in its part, in a typeface that Unreal does not have.

// hasLabel reports whether a part shows a text although its class has none in UMG.
func (c *converter) hasLabel(index int) bool {
	source := c.tree.Parts[index]
	return source.Text != "" && !hasText(source.Class)
}

func hasText(class model.PartClass) bool {
	return class == model.ClassTextBlock || class == model.ClassEditableTextBox || class == model.ClassComboBox
}

// label returns a text block for the text of a part of another class.
func (c *converter) label(index int) *model.Part {
	source := c.tree.Parts[index]
	text := c.helper(index, model.ClassTextBlock, "Text")
	style, drop := c.textStyle(index)
	// A text that is too high or too wide stays centred here, and would start at the slot's corner in Slate.
	size, _ := measureText(source.Text, 0, style)
	overflow := 0.0
	if box, known := c.restSize(index); known {
		drop -= max(0, size.Y+source.ContentPadding.Total(1)-box.Y) / 2
		if source.TextStyle == nil {
			overflow = max(0, size.X+source.ContentPadding.Total(0)-box.X) / 2
		}
	}
	text.Text, text.TextStyle, text.Color = source.Text, style, style.Color
	text.Slot.VerticalAlignment, text.ContentPadding = model.VAlignCenter, model.Margin{-overflow, drop, -overflow, -drop}
	if source.Class != model.ClassButton { // a button keeps its padding itself
		text.ContentPadding = addMargins(text.ContentPadding, source.ContentPadding, 1)
	}
	if !c.layout.TintsChildren(index) {
		text.Color = text.Color.Times(source.Color)
	}
	return text
}

func (c *converter) styleTextBlock(index int, to *model.Part) {
	source := c.tree.Parts[index]
	style, drop := c.textStyle(index)
	to.TextStyle = style
	// The pointer passes through text here. In Unreal, a visible text would keep it from a button that lies behind.
	if to.HitTest == model.HitTestVisible && !model.IsAssetFile(c.tree.File.Path) {
		to.HitTest = model.SelfHitTestInvisible
	}
	if source.TextStyle != nil {
		return
	}
	// UMG has no vertical justification, so the margin centres a label. The text block then keeps the part's rectangle and pivot.
	size, _ := measureText(source.Text, source.FontSize, nil)
	box, known := c.restSize(index)
	if !known {
		box = geom.Pt(source.Width, cmp.Or(source.Height, size.Y+source.ContentPadding.Total(1)))
	}
	drop += (box.Y - source.ContentPadding.Total(1) - size.Y) / 2
	to.ContentPadding[1] += drop
	if !c.isFree(index) || c.sizesToContent(index) {
		to.ContentPadding[3] -= drop // the height that it asks for stays the same
		if source.Width == 0 {
			return
		}
	}
	// A label that is too wide reaches beyond both sides, and Slate's text only beyond the right.
	styled, _ := measureText(source.Text, 0, style)
	if excess := styled.X + source.ContentPadding.Total(0) - box.X; excess > 0 {
		to.ContentPadding = addMargins(to.ContentPadding, model.Margin{excess, 0, excess, 0}, -0.5)
	}
}

// restSize returns a part's size at rest. It is not known for a part that is collapsed then.
func (c *converter) restSize(index int) (size geom.Point, known bool) {
	placed := &c.layout.Parts[index]
	return placed.Size, placed.Visible || placed.Size.X > 0 && placed.Size.Y > 0
}

// textStyle returns a part's text style with a font that Unreal can find. drop is how far its letters must be moved down.
func (c *converter) textStyle(index int) (style *model.TextStyle, drop float64) {
	source := c.tree.Parts[index]
	style = widget.StyleOf(source.Part)
	style.Font = c.asset(style.Font, model.FontFile)
	if strings.HasSuffix(string(style.Font), "_Font'") && packageNamed(source.TextStyle.Font) == "" {
		style.Typeface = "" // the font asset that Unreal creates for a file has one typeface
	}
	if style.Font == "" && typeset.IsInter(style.Typeface) {
		c.note(index, "the text is in Roboto, since Unreal does not have the editor's typeface. Its width differs a little.")
		isBold := model.Same(style.Typeface, typeset.InterBoldTypeface)
		if style.Typeface = "Regular"; isBold {
			style.Typeface = "Bold"
		}
	}
	if source.TextStyle == nil {
		style.LineHeight, style.ShadowOffset = 1, model.Vector{}
		label, labelBaseline := measureText("x", source.FontSize, nil)
		styled, baseline := measureText("x", 0, style)
		if styled.Y > 0 {
			style.LineHeight, drop = label.Y/styled.Y, labelBaseline-baseline
		}
	}
	return style, drop
}

// measureText returns the size of a text, and the distance from its top to its first baseline.
func measureText(text string, labelSize float64, style *model.TextStyle) (size geom.Point, baseline float64) {
	part := model.NewPart("")
	part.Class, part.Text, part.FontSize, part.TextStyle = model.ClassTextBlock, cmp.Or(text, " "), labelSize, style
	layout := placeAlone(part)
	if block := layout.Text(0).Block; block != nil && len(block.Lines) > 0 {
		baseline = block.Lines[0].Origin.Y
	}
	return layout.Parts[0].DesiredSize, baseline
}
