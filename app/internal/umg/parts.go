package umg

import (
	"cmp"
	"slices"
	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/persist/unreal"
)

// This file decides which widgets a part becomes.

// pieces holds the widgets that one part has become, apart from those of its children.
type pieces struct {
	// named has the part's name, and outer is the one that goes into the part's slot. They are often the same.
	named, outer *model.Part
	// sizeBox, if set, is a size box among them that can take the part's size.
	sizeBox *model.Part
}

// convert returns the outermost widget for a part, with its slot.
func (c *converter) convert(index int) *model.Part {
	source := c.tree.Parts[index].Part
	named := new(*source)
	named.Name, named.Children, named.Slot, named.Box, named.Nesting = c.names[index], nil, nil, model.Box{}, model.Nesting{}
	named.Navigation = c.navigation(index)
	named.OverrideWidth, named.OverrideHeight, named.MinDesiredSize, named.MaxDesiredSize = false, false, model.Vector{}, model.Vector{}
	p := pieces{named: named, outer: named}
	switch class := source.Class; {
	case class == model.ClassImage && (len(c.children[index]) > 0 || c.hasLabel(index)):
		named.Class = model.ClassBorder
		c.paint(index, named)
		setContent(named, c.content(index))
	case class.Info().Painted:
		c.convertPainted(index, &p)
	default:
		c.convertPanel(index, &p)
	}
	c.applySize(index, &p)
	c.applySlot(index, p.outer)
	c.reportLosses(index, p)
	return p.outer
}

func (c *converter) navigation(index int) []model.Navigation {
	return xslices.Map(c.tree.Parts[index].Navigation, func(rule model.Navigation) model.Navigation {
		if parts := c.tree.Widget.Select(rule.WidgetName); rule.Rule == model.NavigationExplicit && len(parts) > 0 {
			rule.WidgetName = c.names[parts[0]]
		}
		return rule
	})
}

// helper returns a new widget that paints nothing and lets the pointer through. It is named after a part and its own purpose.
func (c *converter) helper(index int, class model.PartClass, purpose string, children ...*model.Part) *model.Part {
	part := model.NewPart(c.unused.Take(string(c.names[index]) + "_" + purpose))
	part.Class, part.Children, part.Slot = class, children, fillSlot()
	part.DrawAs, part.HitTest = model.DrawAsNothing, model.SelfHitTestInvisible
	for _, child := range children {
		child.Slot = cmp.Or(child.Slot, fillSlot())
	}
	return part
}

func fillSlot() *model.Slot {
	slot := model.NewSlot()
	slot.HorizontalAlignment, slot.VerticalAlignment = model.HAlignFill, model.VAlignFill
	return slot
}

func setContent(part, content *model.Part) {
	if content != nil {
		part.Children = []*model.Part{content}
	}
}

// content returns a part's own text and its children as one widget, for a class that holds only one. It is nil if there are none.
func (c *converter) content(index int) *model.Part {
	source := c.tree.Parts[index]
	var layers []*model.Part
	// A panel that arranges its content would arrange the text too, so [converter.convertPanel] puts that beneath it.
	if c.hasLabel(index) && (source.Class.IsCanvas() || source.Class.Info().Painted) {
		layers = append(layers, c.label(index))
	}
	var canvas *model.Part
	for _, child := range c.children[index] {
		converted := c.convert(child)
		switch {
		case !c.isFree(child):
			layers, canvas = append(layers, converted), nil
		case canvas != nil:
			canvas.Children = append(canvas.Children, converted)
		default:
			canvas = c.helper(index, model.ClassCanvasPanel, "Content", converted)
			layers = append(layers, canvas)
			if source.Class == model.ClassButton {
				// Such children are placed from the button's own corner.
				canvas.Slot.Padding = addMargins(model.Margin{}, source.ContentPadding, -1)
			}
		}
	}
	return c.stack(index, layers...)
}

// stack returns one widget that shows some on top of each other, or nil if there are none.
func (c *converter) stack(index int, layers ...*model.Part) *model.Part {
	switch len(layers) {
	case 0:
		return nil
	case 1:
		return layers[0]
	default:
		return c.helper(index, model.ClassOverlay, "Layers", layers...)
	}
}

func addMargins(a, b model.Margin, factor float64) model.Margin {
	for side := range a {
		a[side] += factor * b[side]
	}
	return a
}

// convertPainted converts a part whose class draws something of its own.
func (c *converter) convertPainted(index int, p *pieces) {
	named, source := p.named, c.tree.Parts[index]
	c.paint(index, named)
	content := c.content(index)
	switch {
	case named.Class == model.ClassBackgroundBlur:
		if c.layout.Parts[index].HasBackground || c.contentTint(index) != model.White {
			content = c.paintedBorder(index, content)
		}
		setContent(named, content)
	case named.Class == model.ClassCheckBox && content != nil:
		setContent(named, c.inPlainSlot(index, c.tinted(index, content, c.contentTint(index)), unreal.CheckBoxPadding))
	case named.Class.Info().MaxChildren > 0:
		setContent(named, content)
	case content != nil:
		// The class holds no child in UMG, so they lie in front of it, with its look at rest.
		front := c.helper(index, model.ClassBorder, "Front", content)
		front.Look, front.Color, front.ContentColor = source.Look, model.White, c.contentTint(index)
		front.HitTest = cmp.Or(front.HitTest, model.SelfHitTestInvisible)
		p.outer = c.stack(index, named, front)
		if len(c.animated[index]) > 0 {
			c.lose(index, "UMG cannot hold a part inside this class, so what it holds lies in front of it, and does not move with it.")
		}
	}
	if named.Class == model.ClassTextBlock {
		// A text has one colour in UMG. If that is animated, the colour that it multiplies here is applied from outside.
		letters := cmp.Or(source.Fill, model.White).Times(source.ContentColor).Times(named.TextStyle.Color)
		if c.isAnimated(index, model.TargetColor) && letters != model.White {
			front := p.outer
			if front == named {
				p.outer = c.tinted(index, named, letters)
			} else {
				front.Children[0] = c.tinted(index, named, letters)
			}
		} else {
			named.Color = named.Color.Times(letters)
		}
	}
}

// tinted returns a widget inside a border that multiplies its colours, or the widget itself for white.
func (c *converter) tinted(index int, content *model.Part, tint model.Color) *model.Part {
	if tint == model.White {
		return content
	}
	border := c.helper(index, model.ClassBorder, "Tint", content)
	border.ContentColor = tint
	return border
}

// paintedBorder returns a helper with a part's brush and colours, around some content, which may be nil.
func (c *converter) paintedBorder(index int, content *model.Part) *model.Part {
	border := c.helper(index, model.ClassBorder, "Background")
	c.paint(index, border)
	if content != nil {
		content.Slot = cmp.Or(content.Slot, fillSlot())
	}
	setContent(border, content)
	return border
}

// convertPanel converts a part whose class only arranges others. If it has a brush, a text or a colour, it needs a border too.
func (c *converter) convertPanel(index int, p *pieces) {
	named, source := p.named, c.tree.Parts[index]
	isPainted := c.layout.Parts[index].HasBackground
	// The root's colour is the user widget's own in Unreal, and a nested blueprint has one too.
	ownsColor := source.Class == model.ClassUserWidget && c.blueprints[index] != ""
	isTinted := c.contentTint(index) != model.White || c.isAnimated(index, model.TargetContentColor) ||
		index > 0 && c.isAnimated(index, model.TargetColor)
	needsBorder := isPainted || c.hasLabel(index) || isTinted && !ownsColor
	if needsBorder && source.Class.IsCanvas() {
		named.Class = model.ClassBorder
		c.paint(index, named)
		setContent(named, c.content(index))
		return
	}
	c.fillPanel(index, named)
	if named.Class == model.ClassSizeBox {
		p.sizeBox = named
	}
	withLabel := func(layers ...*model.Part) *model.Part {
		if c.hasLabel(index) {
			layers = slices.Insert(layers, 0, c.label(index))
		}
		return c.stack(index, layers...)
	}
	switch {
	case !needsBorder:
		named.Color = c.contentTint(index)
	case named.Class == model.ClassSizeBox && c.isAnimated(index, model.TargetSize, model.TargetMinDesiredSize, model.TargetMaxDesiredSize):
		setContent(named, c.paintedBorder(index, withLabel(named.Children...)))
	case hasOwnAnimations(named.Class):
		named.Color = model.White
		p.outer = c.paintedBorder(index, withLabel(named))
		p.outer.Color[model.ChannelA] *= source.RenderOpacity
		if !source.Visibility {
			p.outer.DrawAs = model.DrawAsNothing
		}
		isMoved := source.RenderTranslation != model.Vector{} || source.RenderScale != model.Vector{1, 1} || source.RenderAngle != 0 ||
			source.RenderShear != model.Vector{} || c.isAnimated(index, model.TargetRenderOpacity, model.TargetVisibility,
			model.TargetRenderTranslation, model.TargetRenderScale, model.TargetRenderAngle, model.TargetRenderShear)
		if isMoved && (isPainted || c.hasLabel(index)) {
			c.lose(index, "this class paints nothing in UMG, so a border around it does, which does not move or fade with it.")
		}
	default:
		inner := c.moveInside(index, named, model.ClassBorder)
		p.sizeBox = nil
		if inner.Class == model.ClassSizeBox && !c.hasLabel(index) {
			p.sizeBox = inner
		}
		c.paint(index, named)
		setContent(named, withLabel(inner))
	}
}

// hasOwnAnimations reports whether a panel has properties that no other class could animate in its place.
func hasOwnAnimations(class model.PartClass) bool {
	return class == model.ClassWidgetSwitcher || class == model.ClassScrollBox || class == model.ClassNamedSlot || class.NestsWidget()
}

// moveInside gives a named panel another class, and makes a helper of its old class its only child. It returns that helper.
func (c *converter) moveInside(index int, named *model.Part, class model.PartClass) *model.Part {
	inner := c.helper(index, named.Class, "Content", named.Children...)
	inner.PanelSettings, inner.Clipping = named.PanelSettings, model.ClipInherit
	named.Class, named.Children = class, []*model.Part{inner}
	named.MinAspectRatio, named.MaxAspectRatio = 0, 0
	return inner
}

// fillPanel gives a panel its class in UMG, and its children.
func (c *converter) fillPanel(index int, panel *model.Part) {
	source := c.tree.Parts[index]
	switch class := source.Class; {
	case class.NestsWidget():
		c.fillNested(index, panel)
	case class == model.ClassSpacer && len(c.children[index]) == 0:
	case class == model.ClassNamedSlot && source.Source != nil:
		if content := c.content(index); content != nil {
			setContent(panel, c.inPlainSlot(index, content, model.Margin{}))
		}
	case class == model.ClassNamedSlot, class == model.ClassSpacer:
		// The named slot of a widget that is written in place is no longer a slot.
		panel.Class = model.ClassSizeBox
		fallthrough
	case class.Info().MaxChildren == 1:
		setContent(panel, c.content(index))
	default:
		if class == model.ClassPanel {
			panel.Class = model.ClassCanvasPanel
		}
		for _, child := range c.children[index] {
			converted := c.convert(child)
			if class == model.ClassUniformGridPanel && converted.Slot.Padding != (model.Margin{}) {
				cell := c.helper(child, model.ClassSizeBox, "Slot", converted)
				cell.Slot.Row, cell.Slot.Column, converted = converted.Slot.Row, converted.Slot.Column, cell
			}
			panel.Children = append(panel.Children, converted)
		}
	}
}

// inPlainSlot returns a widget for a slot that has no settings in UMG, but always a given padding.
func (c *converter) inPlainSlot(index int, content *model.Part, padding model.Margin) *model.Part {
	slot, class := content.Slot, c.tree.Parts[index].Class
	if slot.Padding == padding && slot.HorizontalAlignment == model.HAlignFill &&
		slot.VerticalAlignment == cmp.Or(class.Info().VAlign, model.VAlignFill) {
		return content
	}
	slot.Padding = addMargins(slot.Padding, padding, -1)
	return c.helper(index, model.ClassSizeBox, "Slot", content)
}
