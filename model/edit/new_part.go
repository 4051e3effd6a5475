package edit

import (
	"cmp"
	"strings"

	"wbpsm/model"
	"wbpsm/model/field"
)

// This file holds the default appearance and size of new parts.

var (
	accentFill   = model.Color{0.08, 0.26, 0.87, 1}
	surfaceFill  = model.Color{0.02, 0.03, 0.06, 1}
	recessedFill = model.Color{0.04, 0.05, 0.08, 1}
)

// NewCanvasWidget returns a widget that is an empty canvas as large as the screen.
func NewCanvasWidget() *model.Widget {
	root := model.NewPart("Root")
	root.Class = model.ClassCanvasPanel
	return &model.Widget{Root: root}
}

// NewPart returns a part of a class, with colours and sample content that make it recognisable. [Adopted] fits it to a parent.
func NewPart(class model.PartClass) *model.Part {
	part := model.NewPart(model.PartName(class.String()))
	part.Class = class
	text := func(words string, size float64) {
		part.Text, part.TextStyle = words, model.NewTextStyle()
		part.TextStyle.Size = size
	}
	rounded := func(fill model.Color, radius float64) *model.Brush {
		return &model.Brush{Fill: fill, CornerRadius: radius, BrushShape: model.BrushShape{DrawAs: model.DrawAsRoundedBox}}
	}
	paint := func(fill model.Color, radius float64) {
		part.Fill, part.CornerRadius, part.DrawAs = fill, radius, model.DrawAsRoundedBox
	}
	switch class {
	case model.ClassTextBlock:
		part.Name = "Label"
		text("Text", 24)
	case model.ClassImage:
		part.Fill = model.White
	case model.ClassBorder:
		paint(surfaceFill, 8)
	case model.ClassButton:
		paint(accentFill, 8)
		part.HoveredBrush, part.PressedBrush = hoveredShade(part.Brush()), pressedShade(part.Brush())
		label := NewPart(model.ClassTextBlock)
		label.Text, label.TextStyle.Size, label.Slot = "Button", 20, newSlot(class)
		part.Children, part.ContentPadding = []*model.Part{label}, model.Margin{20, 8, 20, 8}
	case model.ClassProgressBar:
		paint(model.Color{0.07, 0.55, 0.25, 1}, 6)
		part.TrackBrush, part.Percent = rounded(recessedFill, 6), 0.5
	case model.ClassSlider:
		part.Percent, part.ImageSize = 0.5, model.Vector{24, 24}
	case model.ClassCheckBox:
		part.ImageSize = model.Vector{28, 28}
	case model.ClassEditableTextBox, model.ClassComboBox:
		paint(recessedFill, 6)
		text("Option", 16)
		part.ContentPadding = model.Margin{10, 6, 10, 6}
		if class == model.ClassEditableTextBox {
			part.Text, part.HintText = "", "Type here"
		}
	case model.ClassBackgroundBlur:
		part.BlurStrength = 8
	case model.ClassListView, model.ClassTileView:
		part.Items, part.Spacing = make([]model.ListItem, 3), model.Vector{8, 8}
	default:
	}
	return part
}

// NewImagePart returns a part that shows an image file at its own size.
func NewImagePart(name string, image model.Reference) *model.Part {
	part := NewPart(model.ClassImage)
	part.Name, part.Image = cmp.Or(model.PartName(name), part.Name), image
	return part
}

// NewInstance returns a part that nests a widget. It refers to a widget file, to a definition file, or to both.
func NewInstance(name string, widget, definition model.Reference) *model.Part {
	part := NewPart(model.ClassUserWidget)
	part.Name, part.WidgetClass, part.Definition = cmp.Or(model.PartName(name), part.Name), widget, definition
	return part
}

// StartingSize returns the size of a new part of a class in a canvas. It is zero if the part sizes to its content.
func StartingSize(class model.PartClass) model.Vector {
	switch class {
	case model.ClassTextBlock, model.ClassImage, model.ClassUserWidget, model.ClassCheckBox, model.ClassThrobber,
		model.ClassCircularThrobber:
		return model.Vector{}
	case model.ClassSpacer:
		return model.Vector{32, 32}
	case model.ClassButton:
		return model.Vector{180, 56}
	case model.ClassProgressBar:
		return model.Vector{200, 16}
	case model.ClassSlider:
		return model.Vector{200, 24}
	case model.ClassListView, model.ClassTileView:
		return model.Vector{560, 400}
	case model.ClassEditableTextBox, model.ClassComboBox:
		return model.Vector{220, 40}
	case model.ClassScrollBox, model.ClassGridPanel, model.ClassUniformGridPanel, model.ClassWrapBox, model.ClassWidgetSwitcher:
		return model.Vector{640, 480}
	case model.ClassHorizontalBox:
		return model.Vector{400, 120}
	default:
		return model.Vector{240, 240}
	}
}

// newSlot returns the slot that UMG gives a new child of a class.
func newSlot(parent model.PartClass) *model.Slot {
	slot := model.NewSlot()
	if parent == model.ClassBorder || parent == model.ClassButton || parent == model.ClassBackgroundBlur {
		slot.Padding = model.Margin{4, 2, 4, 2}
	}
	return slot
}

// AsClass returns a copy of a part that has another class, with that class's defaults. It keeps what the new class can use: the name, the
// position, the children, the look, and any text, image or nested widget.
func AsClass(part *model.Part, class model.PartClass) *model.Part {
	next := NewPart(class)
	percent, blur := next.Percent, next.BlurStrength
	next.Name, next.Box, next.Slot, next.Look, next.Extra = part.Name, part.Box, part.Slot, part.Look, part.Extra
	next.Tags, next.Bindings, next.Navigation, next.Clipping = part.Tags, part.Bindings, part.Navigation, part.Clipping
	next.Children, next.Percent, next.BlurStrength = part.Children, percent, blur
	if next.TextStyle != nil && part.Text != "" {
		next.Text, next.TextStyle = part.Text, cmp.Or(part.TextStyle, next.TextStyle)
	}
	isBlank := part.Brush() == model.Brush{} || part.Brush() == NewPart(model.ClassImage).Brush()
	if class.Info().Painted && class != model.ClassTextBlock && part.Class != model.ClassTextBlock && !isBlank {
		standard := next.Brush()
		next.Image, next.Fill, next.CornerRadius, next.BrushShape = part.Image, part.Fill, part.CornerRadius, part.BrushShape
		next = withShadesFollowing(next, standard)
	}
	if class.NestsWidget() {
		next.WidgetClass, next.Definition = part.WidgetClass, part.Definition
	}
	if class.IsList() && part.Class.IsList() {
		next.Items = part.Items
	}
	return next
}

// HasAutomaticName reports whether a part is still named after its class, as in "CanvasPanel2".
func HasAutomaticName(part *model.Part) bool {
	return model.PartName(strings.TrimRight(string(part.Name), "0123456789")) == NewPart(part.Class).Name
}

// NameAfterClass renames the part at a path as if it were new.
func NameAfterClass(path model.Path) Edit {
	return Edit{Name: "Rename", Apply: func(doc model.Document) (model.Document, error) {
		part := PartAt(doc, path)
		if part == nil {
			return nil, missingPartError(path)
		}
		return Set(path.Field("Name"), FreeName(doc, field.Parts, string(NewPart(part.Class).Name))).Apply(doc)
	}}
}
