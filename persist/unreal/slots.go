package unreal

import (
	"cmp"
	"math"

	"wbpsm/model"
)

// This file maps the slots of panels, and the properties by which a panel measures and arranges its content.

var (
	horizontalAlignments = numberedChoices("HAlign_", "Fill", "Left", "Center", "Right")
	verticalAlignments   = numberedChoices("VAlign_", "Fill", "Top", "Center", "Bottom")
	orientations         = numberedChoices("Orient_", "Horizontal", "Vertical")
	sizeRules            = numberedChoices("", "Automatic", "Fill")
	stretchDirections    = numberedChoices("", "Both", "DownOnly", "UpOnly")
	stretches            = numberedChoices("", "None", "Fill", "ScaleToFit", "ScaleToFitX", "ScaleToFitY", "ScaleToFill",
		"ScaleBySafeZone", "UserSpecified", "UserSpecifiedWithClipping")
)

// maxGridTracks bounds the rows and the columns of a grid.
const maxGridTracks = 256

// maxDistance keeps every position and size where it can still be drawn.
const maxDistance = 1e6

func (w *widgetReader) distance(n *node) float64 {
	return max(-maxDistance, min(w.number(n, 0), maxDistance))
}

func (w *widgetReader) length(n *node) float64 { return max(0, w.distance(n)) }

func (w *widgetReader) integer(n *node, fallback int) int {
	return int(max(math.MinInt32, min(w.exactNumber(n, float64(fallback)), math.MaxInt32)))
}

func (w *widgetReader) margin(n *node) model.Margin {
	return model.Margin{w.distance(n.get("Left")), w.distance(n.get("Top")), w.distance(n.get("Right")), w.distance(n.get("Bottom"))}
}

// repeatedSlotProperties holds the properties that a border and a background blur have in common with their slots.
var repeatedSlotProperties = []string{"Padding", "HorizontalAlignment", "VerticalAlignment"}

// readSlot gives a part its slot. The slot's object is nil for the content of a named slot.
func (w *widgetReader) readSlot(e *element, source *object) {
	properties := &node{shape: structNode}
	if source != nil && source.properties != nil {
		properties = source.properties
	}
	panel := e.parent
	// These classes repeat their slot's settings, and a file may have them in either place.
	if class := panel.part.Class; class == model.ClassBorder || class == model.ClassBackgroundBlur {
		repeated := &node{shape: structNode}
		for _, name := range repeatedSlotProperties {
			if field := panel.get(name).markUsed(); field != nil {
				repeated.children = append(repeated.children, field)
			}
		}
		properties.inherit(repeated)
	}
	properties.inherit(defaultsFrom(engineClasses[panel.baseClass].slotDefaults))

	slot := model.NewSlot()
	e.part.Slot = slot
	if panel.part.Class.IsCanvas() {
		w.readCanvasSlot(e.part, properties)
		return
	}
	slot.Padding = w.margin(properties.get("Padding"))
	alignments := alignmentProperties(panel.part.Class)
	mapEnum(w.reader, properties.get(alignments[0]), horizontalAlignments, &slot.HorizontalAlignment)
	mapEnum(w.reader, properties.get(alignments[1]), verticalAlignments, &slot.VerticalAlignment)
	mapEnum(w.reader, properties.get("Size", "SizeRule"), sizeRules, &slot.SizeRule)
	if weight := w.number(properties.get("Size", "Value"), 1); slot.SizeRule == model.SizeFill {
		slot.FillWeight = max(0, weight)
	}
	slot.Column, slot.ColumnSpan = w.gridCell(properties, "Column")
	slot.Row, slot.RowSpan = w.gridCell(properties, "Row")
	slot.ZOrder, slot.Nudge = w.integer(properties.get("Layer"), 0), w.vector(properties.get("Nudge"), model.Vector{})
	slot.FillEmptySpace, slot.ForceNewLine = properties.get("bFillEmptySpace").boolOr(false), properties.get("bForceNewLine").boolOr(false)
	slot.FillSpanWhenLessThan = w.length(properties.get("FillSpanWhenLessThan"))
}

// alignmentProperties names the properties that align a part across and down its slot, in a panel of a class.
func alignmentProperties(panel model.PartClass) [2]string {
	if panel == model.ClassSafeZone {
		return [2]string{"HAlign", "VAlign"}
	}
	return [2]string{"HorizontalAlignment", "VerticalAlignment"}
}

func (w *widgetReader) gridCell(slot *node, axis string) (cell, span int) {
	cellField, spanField := slot.get(axis), slot.get(axis+"Span")
	cell, span = max(0, w.integer(cellField, 0)), max(1, w.integer(spanField, 1))
	if cell+span > maxGridTracks {
		w.failf(cmp.Or(cellField, spanField), "this slot reaches beyond the limit of %d rows and columns in a grid", maxGridTracks)
		return 0, 1
	}
	return cell, span
}

func (w *widgetReader) readCanvasSlot(part *model.Part, properties *node) {
	slot, layout := part.Slot, properties.get("LayoutData")
	slot.AnchorMin = w.vector(layout.get("Anchors", "Minimum"), model.Vector{})
	slot.AnchorMax = w.vector(layout.get("Anchors", "Maximum"), model.Vector{})
	slot.Alignment = w.vector(layout.get("Alignment"), model.Vector{})
	slot.AutoSize, slot.ZOrder = properties.get("bAutoSize").boolOr(false), w.integer(properties.get("ZOrder"), 0)
	// Unreal's Right and Bottom are a size, or a gap along an axis on which the anchors differ.
	offsets := w.margin(layout.get("Offsets"))
	part.X, part.Y = offsets[0], offsets[1]
	if stretchesAlong(slot, 0) {
		slot.OffsetRight = offsets[2]
	} else if !slot.AutoSize {
		part.Width = max(0, offsets[2])
	}
	if stretchesAlong(slot, 1) {
		slot.OffsetBottom = offsets[3]
	} else if !slot.AutoSize {
		part.Height = max(0, offsets[3])
	}
}

func stretchesAlong(slot *model.Slot, axis int) bool {
	return slot.AnchorMin[axis] != slot.AnchorMax[axis]
}

// sizedBySlot reports whether a canvas slot gives the part its size, so that the size which it asks for does not count.
func (e *element) sizedBySlot() bool {
	return e.parent != nil && e.parent.part.Class.IsCanvas() && !e.part.Slot.AutoSize
}

func (w *widgetReader) readPanel(e *element) {
	part := e.part
	switch part.Class {
	case model.ClassHorizontalBox:
		if w.enumName(e.get("Orientation"), orientations) == "Vertical" {
			part.Class = model.ClassVerticalBox
		}
	case model.ClassSizeBox:
		w.readSizeBox(e)
	case model.ClassSpacer:
		if size := w.vector(e.get("Size"), model.Vector{}); !e.sizedBySlot() {
			part.Width, part.Height = max(0, size[0]), max(0, size[1])
		}
	case model.ClassScaleBox:
		mapEnum(w.reader, e.get("Stretch"), stretches, &part.Stretch)
		mapEnum(w.reader, e.get("StretchDirection"), stretchDirections, &part.StretchDirection)
		part.UserSpecifiedScale = w.number(e.get("UserSpecifiedScale"), 1)
	case model.ClassWidgetSwitcher:
		part.ActiveWidgetIndex = max(0, w.integer(cmp.Or(e.get("ActiveWidgetIndex"), e.get("ShownIndex")), 0))
	case model.ClassScrollBox:
		mapEnum(w.reader, e.get("Orientation"), orientations, &part.Orientation)
		part.HideScrollBar = w.visibility(e.get("ScrollBarVisibility"), part) == model.SlateCollapsed
	case model.ClassGridPanel:
		part.ColumnFill, part.RowFill = w.gridFills(e, "ColumnFill"), w.gridFills(e, "RowFill")
	case model.ClassUniformGridPanel:
		part.ContentPadding = w.margin(e.get("SlotPadding"))
		part.EntrySize = model.Vector{w.length(e.get("MinDesiredSlotWidth")), w.length(e.get("MinDesiredSlotHeight"))}
	case model.ClassWrapBox:
		w.readWrapBox(e)
	case model.ClassListView, model.ClassTileView:
		w.readList(e)
	case model.ClassBackgroundBlur:
		part.BlurStrength = w.length(e.get("BlurStrength"))
	default:
	}
}

func (w *widgetReader) readSizeBox(e *element) {
	override := func(name string) (float64, bool) {
		value := w.length(e.get(name))
		if !e.get("bOverride_" + name).boolOr(false) {
			return 0, false
		}
		return value, true
	}
	part := e.part
	part.MinDesiredSize[0], _ = override("MinDesiredWidth")
	part.MinDesiredSize[1], _ = override("MinDesiredHeight")
	part.MaxDesiredSize[0], _ = override("MaxDesiredWidth")
	part.MaxDesiredSize[1], _ = override("MaxDesiredHeight")
	for name, ratio := range map[string]*float64{"MinAspectRatio": &part.MinAspectRatio, "MaxAspectRatio": &part.MaxAspectRatio} {
		if value, isSet := override(name); isSet {
			*ratio = cmp.Or(value, 1)
		}
	}
	width, hasWidth := override("WidthOverride")
	height, hasHeight := override("HeightOverride")
	if !e.sizedBySlot() {
		part.Width, part.OverrideWidth = width, hasWidth && width == 0
		part.Height, part.OverrideHeight = height, hasHeight && height == 0
	}
}

// gridFills reads a list of weights. Object text omits the items that are zero.
func (w *widgetReader) gridFills(e *element, name string) (fills []float64) {
	for i, item := range e.items(name) {
		if item != nil {
			i = max(i, item.index)
		}
		if i < maxGridTracks {
			fills = append(fills, make([]float64, max(0, i+1-len(fills)))...)
			fills[i] = w.length(item)
		}
	}
	return fills
}

func (w *widgetReader) readWrapBox(e *element) {
	part := e.part
	mapEnum(w.reader, e.get("Orientation"), orientations, &part.Orientation)
	mapEnum(w.reader, e.get("HorizontalAlignment"), horizontalAlignments, &part.LineJustification)
	part.Spacing = w.vector(e.get("InnerSlotPadding"), model.Vector{})
	size := w.length(cmp.Or(e.get("WrapWidth"), e.get("WrapSize")))
	if cmp.Or(e.get("bExplicitWrapSize"), e.get("bExplicitWrapWidth")).boolOr(false) {
		part.WrapSize = size
	}
}
