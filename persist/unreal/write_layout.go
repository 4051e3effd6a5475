package unreal

import (
	"cmp"
	"reflect"
	"strconv"

	"wbpsm/model"
	"wbpsm/model/field"
)

// This file gives the properties of slots and panels, and those that all widgets have. It is the reverse of parts.go and slots.go.

// widgetProperties returns a widget's own properties. sizedBySlot is set if its Width and Height belong to a canvas slot.
func widgetProperties(part *model.Part, sizedBySlot bool) (p properties) {
	size := model.Vector{part.Width, part.Height}
	if sizedBySlot {
		size = model.Vector{}
	}
	p.addPanel(part, size)
	p.addPaint(part)
	standard := model.NewPart("")
	p.setUnless("RenderTransform", transformText(part), transformText(standard))
	p.setUnless("RenderTransformPivot", vectorText(part.RenderPivot), vectorText(standard.RenderPivot))
	p.setUnless("RenderOpacity", numberText(part.RenderOpacity), "1")
	p.setUnless("bIsEnabled", boolText(part.IsEnabled), boolText(true))
	p.setUnless("Clipping", enumText(part.Clipping, clippings), "Inherit")
	// The default visibility differs between classes, so it is always given.
	visibility := part.SlateVisibility()
	if visibility == model.SlateVisible && !part.Class.Info().Painted && part.Class != model.ClassScrollBox && !part.Class.IsList() {
		visibility = model.SlateSelfHitTestInvisible
	}
	p.set("Visibility", enumText(visibility, visibilities))
	if name := focusableProperty(part.Class); name != "" && part.Focusable != nil {
		p.set(name, boolText(*part.Focusable))
	}
	return p
}

func focusableProperty(class model.PartClass) string {
	switch class {
	case model.ClassButton, model.ClassCheckBox, model.ClassSlider:
		return "IsFocusable"
	case model.ClassComboBox, model.ClassUserWidget:
		return "bIsFocusable"
	default:
		return ""
	}
}

func transformText(part *model.Part) string {
	return properties{
		{"Translation", vectorText(part.RenderTranslation)}, {"Scale", vectorText(part.RenderScale)},
		{"Shear", vectorText(part.RenderShear)}, {"Angle", numberText(part.RenderAngle)},
	}.String()
}

func navigationProperties(part *model.Part) (p properties) {
	for _, rule := range part.Navigation {
		fields := properties{{"Rule", enumText(rule.Rule, navigationRules)}}
		if rule.Rule == model.NavigationExplicit {
			fields.set("WidgetToFocus", quote(string(rule.WidgetName)))
		}
		p.set(rule.Direction.String(), fields.String())
	}
	return p
}

// slotProperties returns the properties of a part's slot in a panel of a class.
func slotProperties(part *model.Part, panel model.PartClass) (p properties) {
	slot := part.Slot
	switch panel {
	case model.ClassCanvasPanel, model.ClassPanel:
		return canvasSlotProperties(part)
	case model.ClassCheckBox, model.ClassNamedSlot, model.ClassUserWidget:
		return nil
	case model.ClassHorizontalBox, model.ClassVerticalBox, model.ClassScrollBox:
		if slot.SizeRule == model.SizeFill {
			p.set("Size", properties{{"Value", numberText(slot.FillWeight)}, {"SizeRule", enumText(slot.SizeRule, sizeRules)}}.String())
		}
	case model.ClassGridPanel:
		p.setUnless("RowSpan", strconv.Itoa(slot.RowSpan), "1")
		p.setUnless("ColumnSpan", strconv.Itoa(slot.ColumnSpan), "1")
		p.setUnless("Layer", strconv.Itoa(slot.ZOrder), "0")
		p.setUnless("Nudge", vectorText(slot.Nudge), vectorText(model.Vector{}))
		fallthrough
	case model.ClassUniformGridPanel:
		p.set("Row", strconv.Itoa(slot.Row))
		p.set("Column", strconv.Itoa(slot.Column))
	case model.ClassWrapBox:
		p.setUnless("bFillEmptySpace", boolText(slot.FillEmptySpace), boolText(false))
		p.setUnless("bForceNewLine", boolText(slot.ForceNewLine), boolText(false))
		p.setUnless("FillSpanWhenLessThan", numberText(slot.FillSpanWhenLessThan), "0")
	default:
	}
	if slot.Padding != (model.Margin{}) || engineClasses[panel.String()].slotDefaults != "" {
		p.set("Padding", marginText(slot.Padding))
	}
	names := alignmentProperties(panel)
	p.set(names[0], enumText(cmp.Or(slot.HorizontalAlignment, panel.Info().HAlign), horizontalAlignments))
	p.set(names[1], enumText(cmp.Or(slot.VerticalAlignment, panel.Info().VAlign), verticalAlignments))
	return p
}

func canvasSlotProperties(part *model.Part) (p properties) {
	slot := part.Slot
	offsets := model.Margin{part.X, part.Y, part.Width, part.Height}
	for axis, gap := range []float64{slot.OffsetRight, slot.OffsetBottom} {
		if stretchesAlong(slot, axis) {
			offsets[axis+2] = gap
		}
	}
	anchors := properties{{"Minimum", vectorText(slot.AnchorMin)}, {"Maximum", vectorText(slot.AnchorMax)}}
	p.set("LayoutData", properties{
		{"Offsets", marginText(offsets)}, {"Anchors", anchors.String()}, {"Alignment", vectorText(slot.Alignment)},
	}.String())
	p.setUnless("bAutoSize", boolText(slot.AutoSize), boolText(false))
	p.setUnless("ZOrder", strconv.Itoa(slot.ZOrder), "0")
	return p
}

// addPanel adds the properties by which a widget measures and arranges its content. size is the size that it asks for.
func (p *properties) addPanel(part *model.Part, size model.Vector) {
	if part.Orientation != model.OrientDefault && field.For[model.Part]().Field("Orientation").Applies(reflect.ValueOf(part).Elem()) {
		p.set("Orientation", enumText(part.Orientation, orientations))
	}
	switch part.Class {
	case model.ClassBorder, model.ClassBackgroundBlur:
		// These classes copy their own padding and alignment to their slot.
		if len(part.Children) > 0 {
			*p = append(*p, slotProperties(part.Children[0], part.Class)...)
		} else {
			p.set("Padding", marginText(model.Margin{}))
		}
	case model.ClassSizeBox:
		p.addSizeBox(part, size)
	case model.ClassSpacer:
		p.set("Size", vectorText(size))
	case model.ClassCircularThrobber:
		p.setUnless("Radius", numberText(size[0]/2), "0")
	case model.ClassScaleBox:
		p.set("Stretch", enumText(part.Stretch, stretches))
		p.set("StretchDirection", enumText(part.StretchDirection, stretchDirections))
		p.setUnless("UserSpecifiedScale", numberText(part.UserSpecifiedScale), "1")
	case model.ClassWidgetSwitcher:
		p.setUnless("ActiveWidgetIndex", strconv.Itoa(part.ActiveWidgetIndex), "0")
	case model.ClassScrollBox:
		if part.HideScrollBar {
			p.set("ScrollBarVisibility", enumText(model.SlateCollapsed, visibilities))
		}
	case model.ClassGridPanel:
		for i, fill := range part.ColumnFill {
			p.set(indexed("ColumnFill", i), numberText(fill))
		}
		for i, fill := range part.RowFill {
			p.set(indexed("RowFill", i), numberText(fill))
		}
	case model.ClassUniformGridPanel:
		p.set("SlotPadding", marginText(part.ContentPadding))
		p.setUnless("MinDesiredSlotWidth", numberText(part.EntrySize[0]), "0")
		p.setUnless("MinDesiredSlotHeight", numberText(part.EntrySize[1]), "0")
	case model.ClassWrapBox:
		p.set("InnerSlotPadding", vectorText(part.Spacing))
		p.set("HorizontalAlignment", enumText(part.LineJustification, horizontalAlignments))
		if part.WrapSize > 0 {
			p.set("WrapSize", numberText(part.WrapSize))
			p.set("bExplicitWrapSize", boolText(true))
		}
	case model.ClassListView, model.ClassTileView:
		p.addList(part)
	case model.ClassUserWidget:
		p.setUnless("Padding", marginText(part.ContentPadding), marginText(model.Margin{}))
	default:
	}
}

func (p *properties) addSizeBox(part *model.Part, size model.Vector) {
	for _, limit := range []struct {
		name   string
		value  float64
		ifZero bool
	}{
		{"WidthOverride", size[0], part.OverrideWidth}, {"HeightOverride", size[1], part.OverrideHeight},
		{"MinDesiredWidth", part.MinDesiredSize[0], false}, {"MinDesiredHeight", part.MinDesiredSize[1], false},
		{"MaxDesiredWidth", part.MaxDesiredSize[0], false}, {"MaxDesiredHeight", part.MaxDesiredSize[1], false},
		{"MinAspectRatio", part.MinAspectRatio, false}, {"MaxAspectRatio", part.MaxAspectRatio, false},
	} {
		if limit.value > 0 || limit.ifZero {
			p.set(limit.name, numberText(limit.value))
			p.set("bOverride_"+limit.name, boolText(true))
		}
	}
}

func (p *properties) addList(part *model.Part) {
	p.setUnless("EntryWidgetClass", assetText(part.WidgetClass), model.None)
	p.set("NumDesignerPreviewEntries", strconv.Itoa(min(len(part.Items), maxSampleRows)))
	p.set("HorizontalEntrySpacing", numberText(part.Spacing[0]))
	p.set("VerticalEntrySpacing", numberText(part.Spacing[1]))
	if part.Class == model.ClassTileView {
		p.set("EntryWidth", numberText(part.EntrySize[0]))
		p.set("EntryHeight", numberText(part.EntrySize[1]))
		p.set("TileAlignment", enumText(part.LineJustification, tileAlignments))
	}
}
