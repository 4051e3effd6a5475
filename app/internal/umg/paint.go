package umg

import (
	"cmp"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/runtime/widget"
)

// This file gives widgets the brushes and colours with which a part is drawn here. Many of those are defaults that Unreal does not share.

// contentTint returns the colour by which a part multiplies its children.
func (c *converter) contentTint(index int) model.Color {
	source := c.tree.Parts[index]
	if c.layout.TintsChildren(index) {
		return source.ContentColor.Times(source.Color)
	}
	return source.ContentColor
}

// paint gives a widget, whose class is final, the brushes, the colours and the text of a part.
func (c *converter) paint(index int, to *model.Part) {
	source := c.tree.Parts[index]
	if to.Class == model.ClassTextBlock {
		c.styleTextBlock(index, to)
		return
	}
	own, tint := source.Color.Times(source.BackgroundColor), model.White
	switch to.Class {
	case model.ClassBorder, model.ClassImage, model.ClassProgressBar:
		to.Color = own
	case model.ClassButton, model.ClassEditableTextBox:
		to.BackgroundColor = own
	default:
		tint = own // the class has no colour but those of its brushes
	}
	to.ContentColor = c.contentTint(index)
	main := c.mainBrush(index)
	for _, state := range []**model.Brush{&to.HoveredBrush, &to.PressedBrush, &to.DisabledBrush, &to.CheckedBrush} {
		if *state != nil {
			*state = c.brush(index, **state, cmp.Or(source.Fill, widget.DefaultFill))
			(*state).Fill, (*state).ImageSize = (*state).Fill.Times(tint), main.ImageSize
		}
	}
	to.Image, to.Fill, to.CornerRadius, to.BrushShape = main.Image, main.Fill.Times(tint), main.CornerRadius, main.BrushShape
	switch to.Class {
	case model.ClassBorder:
		if !c.layout.Parts[index].HasBackground && !source.Class.Info().Painted && to.HitTest == model.HitTestVisible {
			to.HitTest = model.SelfHitTestInvisible
		}
	case model.ClassProgressBar, model.ClassSlider:
		to.TrackBrush = c.trackBrush(index)
	case model.ClassEditableTextBox, model.ClassComboBox:
		to.TextStyle, _ = c.textStyle(index)
		to.TextStyle.Color = to.TextStyle.Color.Times(source.Color).Times(source.ContentColor)
		to.ContentColor = to.TextStyle.Color
	default:
	}
}

func noBrush() *model.Brush {
	return &model.Brush{Fill: model.White, BrushShape: model.BrushShape{DrawAs: model.DrawAsNothing}}
}

func (c *converter) mainBrush(index int) (brush *model.Brush) {
	source := c.tree.Parts[index]
	own := source.Brush()
	isDot := source.Class == model.ClassSlider || source.Class == model.ClassThrobber || source.Class == model.ClassCircularThrobber
	switch {
	case !c.layout.Parts[index].HasBackground:
		brush = noBrush()
	case !model.IsNone(own.Image) || own.Fill != model.Color{} && !isDot:
		brush = c.brush(index, own, model.White)
	case own.DrawAs == model.DrawAsImage && (isDot || source.Class.Info().Control):
		brush = c.brush(index, *drawnBrush(source.Part, widget.RoleBrush), model.White)
	default:
		brush = c.brush(index, own, drawnBrush(source.Part, widget.RoleBrush).Fill)
	}
	brush.ImageSize = c.layout.BrushSize(index)
	if source.Class == model.ClassCircularThrobber && source.ImageSize == (model.Vector{}) {
		size := c.layout.Parts[index].Size
		brush.ImageSize = model.Vector{0.3 * size.X, 0.3 * size.X}
	}
	return brush
}

func (c *converter) trackBrush(index int) *model.Brush {
	source := c.tree.Parts[index]
	drawn := drawnBrush(source.Part, widget.RoleTrack)
	track := c.brush(index, *cmp.Or(source.TrackBrush, drawn), drawn.Fill)
	if source.Class == model.ClassSlider {
		thickness := min(drawn.ImageSize[0], drawn.ImageSize[1])
		track.ImageSize = model.Vector{thickness, thickness}
	}
	return track
}

// drawnBrush returns the box that a part draws in one of its layers, as a brush. It draws the part alone, without its tints.
func drawnBrush(source *model.Part, role widget.Role) *model.Brush {
	const side = 1e4
	alone := new(*source)
	alone.Children, alone.Nesting, alone.Look = nil, model.Nesting{}, model.NewPart("").Look
	alone.Box, alone.Percent = model.Box{Width: side, Height: side}, max(source.Percent, 0.5)
	if source.TrackBrush != nil {
		alone.TrackBrush = &model.Brush{BrushShape: model.BrushShape{ImageSize: source.TrackBrush.ImageSize}}
	}
	var list widget.DrawList
	list.Build(placeAlone(alone), widget.Interaction{})
	box, found := xslices.Find(list.Commands, func(command widget.Command) bool { return command.Role == role })
	if !found {
		return noBrush()
	}
	brush := &model.Brush{Fill: box.Color, BrushShape: model.BrushShape{
		ImageSize: model.Vector{box.Rect.Width(), box.Rect.Height()}, OutlineWidth: box.OutlineWidth, OutlineColor: box.OutlineColor,
	}}
	if box.Radii != [4]float64{} || box.OutlineWidth > 0 {
		brush.DrawAs, brush.CornerRadii = model.DrawAsRoundedBox, box.Radii
	}
	if 2*box.Radii[0] >= min(box.Rect.Width(), box.Rect.Height())-1e-6 {
		brush.RoundingType = model.RoundingHalfHeightRadius
	}
	if source.Class != model.ClassSlider {
		brush.ImageSize = model.Vector{}
	}
	return brush
}

// placeAlone lays out a part as a widget of its own, at the size that it asks for.
func placeAlone(part *model.Part) *widget.Layout {
	return widget.Place(model.BundleOf(&model.Widget{Root: part, DesignSizeMode: model.DesignDesired}).Root.PartTree(), nil, geom.Identity)
}

// brush returns a brush that Slate draws as this one is drawn here. standard is its colour if it has neither a fill nor an image.
func (c *converter) brush(index int, brush model.Brush, standard model.Color) *model.Brush {
	if brush.DrawAs == model.DrawAsNothing {
		return noBrush()
	}
	if brush.Image = c.asset(brush.Image, model.ImageFile); brush.Image != "" {
		standard = model.White
	}
	brush.Fill = cmp.Or(brush.Fill, standard)
	if brush.DrawAs == model.DrawAsBox && brush.Image == "" {
		brush.DrawAs, brush.Tiling = model.DrawAsImage, model.AxesNeither
	}
	// Only a rounded box has round corners in Slate.
	if brush.DrawAs == model.DrawAsImage && brush.CornerRadius > 0 && brush.Tiling == model.AxesNeither {
		brush.BrushShape = model.BrushShape{DrawAs: model.DrawAsRoundedBox, ImageSize: brush.ImageSize, Mirroring: brush.Mirroring}
	} else if brush.DrawAs != model.DrawAsRoundedBox && brush.CornerRadius > 0 {
		c.note(index, "a tiled or sliced brush has no round corners in Unreal.")
	}
	// Slate does not limit a radius to half of the shorter side.
	if size := c.layout.Parts[index].Size; brush.DrawAs == model.DrawAsRoundedBox && size.X > 0 && size.Y > 0 {
		limit := min(size.X, size.Y) / 2
		if brush.CornerRadii == (model.Margin{}) && brush.CornerRadius > limit && size.X >= size.Y {
			brush.RoundingType = model.RoundingHalfHeightRadius
		}
		brush.CornerRadius = min(brush.CornerRadius, limit)
		for corner, radius := range brush.CornerRadii {
			brush.CornerRadii[corner] = min(radius, limit)
		}
	}
	return &brush
}
