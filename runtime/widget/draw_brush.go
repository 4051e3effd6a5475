package widget

import (
	"cmp"
	"slices"

	"wbpsm/model"
	"wbpsm/model/geom"
)

// mainBrush returns the current part's own brush, with the image of its pose.
func (d *DrawList) mainBrush() model.Brush {
	brush := d.placed.Part.Brush()
	brush.Image = d.placed.Look.Image
	if d.mainImage != nil {
		brush.Image = mainImageReference
	}
	return brush
}

// stateBrush returns the checked, disabled, pressed or hovered brush that replaces the current part's main brush now, or nil.
func (d *DrawList) stateBrush() *model.Brush {
	p := d.placed
	var pressed, hovered *model.Brush
	if p.Part.PressedBrush != nil && slices.Contains(d.interaction.Pressed, d.index) {
		pressed = p.Part.PressedBrush
	}
	if p.Part.HoveredBrush != nil && slices.Contains(d.interaction.Hovered, d.index) {
		hovered = p.Part.HoveredBrush
	}
	switch {
	case p.Part.Class == model.ClassCheckBox && p.Look.IsChecked && p.Part.CheckedBrush != nil:
		return p.Part.CheckedBrush
	case !p.Enabled:
		return p.Part.DisabledBrush
	default:
		return cmp.Or(pressed, hovered)
	}
}

// addBackground adds the current part's main brush, or the brush that replaces it now.
func (d *DrawList) addBackground(rect geom.Rect) {
	p := d.placed
	d.role = RoleBrush
	if brush := d.stateBrush(); brush != nil {
		d.addBrush(brush, rect, brushFill(brush, cmp.Or(p.Part.Fill, DefaultFill)).Times(d.backgroundTint()), p.Tint)
	} else if p.HasBackground {
		brush := d.mainBrush()
		d.addBrush(&brush, rect, p.Background, p.Tint)
	}
}

// addBackgroundOr is like addBackground, but draws the standard brush if the part has no brush of its own.
func (d *DrawList) addBackgroundOr(standard *model.Brush, rect geom.Rect) {
	p := d.placed
	if d.stateBrush() != nil || p.Part.Fill != (model.Color{}) || !model.IsNone(p.Look.Image) || p.Part.DrawAs != model.DrawAsImage {
		d.addBackground(rect)
		return
	}
	brush := *standard
	d.role = RoleBrush
	brush.CornerRadius = cmp.Or(p.Part.CornerRadius, brush.CornerRadius)
	if p.Enabled && slices.Contains(d.interaction.Hovered, d.index) {
		brush.OutlineColor = hoveredOutline
	}
	d.addBrush(&brush, rect, brush.Fill.Times(d.backgroundTint()), p.Tint)
}

func (d *DrawList) backgroundTint() model.Color {
	return d.placed.Tint.Times(d.placed.Look.BackgroundColor)
}

// brushFill returns a brush's colour. If the brush has no Fill, that is white for an image, and standard for a plain colour.
func brushFill(brush *model.Brush, standard model.Color) model.Color {
	if model.IsNone(brush.Image) {
		return cmp.Or(brush.Fill, standard)
	}
	return cmp.Or(brush.Fill, model.White)
}

// addBrush covers a rectangle with a brush. color is the brush's final colour, with all tints applied. tint is only used for the outline,
// and for the placeholder of a missing image.
func (d *DrawList) addBrush(brush *model.Brush, rect geom.Rect, color, tint model.Color) {
	if brush.DrawAs == model.DrawAsNothing {
		return
	}
	box := Command{Kind: DrawBox, Rect: rect, Radii: cornerRadii(brush, rect)}
	if brush.DrawAs == model.DrawAsRoundedBox && brush.OutlineWidth > 0 {
		box.OutlineWidth, box.OutlineColor = brush.OutlineWidth, brush.OutlineColor.Times(tint)
	}
	switch {
	case !model.IsNone(brush.Image):
		d.addImage(brush, rect, color, tint)
	case brush.DrawAs == model.DrawAsBorder:
		d.addPlainBorder(brush, rect, color)
	default:
		box.Color = color
	}
	d.add(&box)
}

func (d *DrawList) addImage(brush *model.Brush, rect geom.Rect, color, tint model.Color) {
	c := Command{Kind: DrawImage, Rect: rect, Color: color, Radii: cornerRadii(brush, rect)}
	if brush.Image == mainImageReference {
		c.Image = d.mainImage
	} else if d.layout.Tree.File != nil {
		c.Image, _ = model.Linked[*model.Image](d.layout.Tree.File, brush.Image)
	}
	if c.Image == nil {
		c.Kind, c.Color = DrawMissingImage, tint
		d.add(&c)
		return
	}
	c.ImageSize = TextureSize(brush.ImageSize, c.Image)
	switch brush.DrawAs {
	case model.DrawAsImage:
		c.Tiling, c.Mirroring = brush.Tiling, brush.Mirroring
	case model.DrawAsBox, model.DrawAsBorder:
		c.Kind, c.Hollow = DrawNineSlice, brush.DrawAs == model.DrawAsBorder
		for side, fraction := range brush.Margin {
			c.Margin[side] = clampFraction(fraction)
		}
	}
	d.add(&c)
}

// TextureSize returns the size at which a brush slices and tiles its image. As in Slate, that is the image's own, whatever the brush's
// ImageSize. Only a stand-in takes that, since a material has no size of its own.
func TextureSize(imageSize model.Vector, image *model.Image) geom.Point {
	if image.StandIn == "" {
		imageSize = model.Vector{}
	}
	pixels := image.Pixels.Bounds().Size()
	return geom.Pt(positiveOr(imageSize[0], float64(pixels.X)), positiveOr(imageSize[1], float64(pixels.Y)))
}

// addPlainBorder draws the four sides of a border brush that has no image.
func (d *DrawList) addPlainBorder(brush *model.Brush, rect geom.Rect, color model.Color) {
	var widths model.Margin
	for side, length := range [4]float64{rect.Width(), rect.Height(), rect.Width(), rect.Height()} {
		widths[side] = min(clampFraction(brush.Margin[side])*positiveOr(brush.ImageSize[side%2], defaultImageSide), length/2)
	}
	hole := insetRect(rect, widths)
	for _, side := range [4]geom.Rect{
		{Min: rect.Min, Max: geom.Pt(rect.Max.X, hole.Min.Y)},
		{Min: geom.Pt(rect.Min.X, hole.Min.Y), Max: geom.Pt(hole.Min.X, hole.Max.Y)},
		{Min: geom.Pt(hole.Max.X, hole.Min.Y), Max: geom.Pt(rect.Max.X, hole.Max.Y)},
		{Min: geom.Pt(rect.Min.X, hole.Max.Y), Max: rect.Max},
	} {
		d.add(&Command{Kind: DrawBox, Rect: side, Color: color})
	}
}

func cornerRadii(brush *model.Brush, rect geom.Rect) (radii [4]float64) {
	isRounded := brush.DrawAs == model.DrawAsRoundedBox
	for corner := range radii {
		radius := brush.CornerRadius
		if isRounded && brush.RoundingType == model.RoundingHalfHeightRadius {
			radius = rect.Height() / 2
		} else if isRounded && brush.CornerRadii != (model.Margin{}) {
			radius = brush.CornerRadii[corner]
		}
		if radius > 0 {
			radii[corner] = min(radius, rect.Width()/2, rect.Height()/2)
		}
	}
	return radii
}

func insetRect(rect geom.Rect, by model.Margin) geom.Rect {
	return geom.Rect{Min: rect.Min.Add(geom.Pt(by[0], by[1])), Max: rect.Max.Sub(geom.Pt(by[2], by[3]))}
}

func positiveOr(value, otherwise float64) float64 {
	if value > 0 {
		return value
	}
	return otherwise
}

func clampFraction(value float64) float64 { return min(positiveOr(value, 0), 1) }
