package widget

import (
	"cmp"
	"math"

	"wbpsm/model"
	"wbpsm/model/geom"
)

// The default brushes and colours of controls. They are dark, because text is white unless it is given a colour.
var (
	fieldBrush       = roundedBrush(model.Color{0.012, 0.014, 0.02, 1}, 4, 1)
	comboBrush       = roundedBrush(model.Color{0.045, 0.05, 0.065, 1}, 4, 1)
	checkBoxBrush    = roundedBrush(model.Color{0.012, 0.014, 0.02, 1}, 3, 1.5)
	dotBrush         = roundedBrush(model.Color{0.85, 0.87, 0.9, 1}, math.Inf(1), 0)
	sliderTrackBrush = roundedBrush(model.Color{0.16, 0.17, 0.2, 1}, math.Inf(1), 0)
	barTrackFill     = model.Color{0.055, 0.06, 0.075, 1}
	hoveredOutline   = model.Color{0.6, 0.63, 0.7, 1}
)

func roundedBrush(fill model.Color, radius, outlineWidth float64) *model.Brush {
	return &model.Brush{Fill: fill, CornerRadius: radius, BrushShape: model.BrushShape{
		DrawAs: model.DrawAsRoundedBox, OutlineWidth: outlineWidth, OutlineColor: model.Color{0.2, 0.22, 0.26, 1},
	}}
}

// addPart adds what the current part draws itself, beneath its children.
func (d *DrawList) addPart() {
	p := d.placed
	switch p.Part.Class {
	case model.ClassProgressBar:
		d.addProgressBar()
	case model.ClassCheckBox:
		d.addCheckBox()
	case model.ClassSlider:
		d.addSlider()
	case model.ClassEditableTextBox:
		d.addTextBox()
		return
	case model.ClassComboBox:
		d.addComboBox()
		return
	case model.ClassThrobber:
		d.addThrobber()
	case model.ClassCircularThrobber:
		d.addCircularThrobber()
	case model.ClassBackgroundBlur:
		d.addBlur()
		d.addBackground(p.Box())
	default:
		d.addBackground(p.Box())
	}
	if p.Scroll.ContentLength > 0 && !p.Part.HideScrollBar {
		d.addScrollBar()
	}
	d.addText()
}

func (d *DrawList) addProgressBar() {
	p, percent := d.placed, clampFraction(d.placed.Look.Percent)
	// A bar from format version 1 is full, and has no slot and no track brush. It is drawn without the background behind the fill, which
	// would show through a translucent fill.
	if p.Part.TrackBrush != nil || p.Part.Slot != nil || percent < 1 || p.Part.Percent < 1 {
		d.addTrack(&model.Brush{Fill: barTrackFill, CornerRadius: p.Part.CornerRadius, BrushShape: model.BrushShape{
			DrawAs: model.DrawAsRoundedBox, RoundingType: p.Part.RoundingType, CornerRadii: p.Part.CornerRadii,
		}}, p.Box())
	}
	whole := insetRect(p.Box(), p.Part.ContentPadding)
	filled := filledRect(whole, p.Part.BarFillType, percent)
	switch {
	case percent == 0:
	case percent == 1 || p.Part.BarFillStyle == model.BarScale:
		d.addBackground(filled)
	default:
		outer := d.clipTo(filled)
		d.addBackground(whole)
		d.clip = outer
	}
}

// addTrack adds the brush behind a bar's fill or a slider's handle. As in Unreal, the part's own colour does not tint it.
func (d *DrawList) addTrack(defaultBrush *model.Brush, rect geom.Rect) {
	d.role = RoleTrack
	brush, tint := cmp.Or(d.placed.Part.TrackBrush, defaultBrush), d.placed.inheritedTint
	d.addBrush(brush, rect, brushFill(brush, defaultBrush.Fill).Times(tint), tint)
}

func filledRect(whole geom.Rect, direction model.BarFillType, percent float64) geom.Rect {
	x, y := whole.Width()*(1-percent), whole.Height()*(1-percent)
	return insetRect(whole, [...]model.Margin{
		model.BarLeftToRight:          {0, 0, x, 0},
		model.BarRightToLeft:          {x, 0, 0, 0},
		model.BarFromCenter:           {x / 2, y / 2, x / 2, y / 2},
		model.BarFromCenterHorizontal: {x / 2, 0, x / 2, 0},
		model.BarFromCenterVertical:   {0, y / 2, 0, y / 2},
		model.BarTopToBottom:          {0, 0, 0, y},
		model.BarBottomToTop:          {0, y, 0, 0},
	}[direction])
}

func (d *DrawList) addCheckBox() {
	p, size := d.placed, d.layout.BrushSize(d.index)
	box := geom.XYWH(0, (p.Size.Y-size[1])/2, size[0], size[1])
	d.addBackgroundOr(checkBoxBrush, box)
	if p.Look.IsChecked && p.Part.CheckedBrush == nil {
		side := min(size[0], size[1])
		d.addChevron(box.Center().Add(geom.Pt(-0.08, 0.28).Mul(side)), 0.33*side, 0.6*side, 0.13*side)
	}
}

// addChevron adds two strokes that rise to the left and to the right from a tip: a check mark, or a combo box's arrow.
func (d *DrawList) addChevron(tip geom.Point, left, right, thickness float64) {
	d.role = RoleMark
	matrix := geom.Rotate(-135).Then(geom.Translate(tip)).Then(d.placed.Matrix)
	color := dotBrush.Fill.Times(d.placed.Tint).Times(d.placed.Look.ContentColor)
	d.addTransformed(matrix, &Command{Kind: DrawBox, Rect: geom.XYWH(0, 0, left, thickness), Color: color})
	d.addTransformed(matrix, &Command{Kind: DrawBox, Rect: geom.XYWH(0, 0, thickness, right), Color: color})
}

func (d *DrawList) addSlider() {
	p, handle, percent := d.placed, d.layout.BrushSize(d.index), clampFraction(d.placed.Look.Percent)
	trackThickness := positiveOr(cmp.Or(p.Part.TrackBrush, sliderTrackBrush).ImageSize[1], 4)
	track := geom.XYWH(handle[0]/2, (p.Size.Y-trackThickness)/2, p.Size.X-handle[0], trackThickness)
	center := geom.Pt(track.Min.X+percent*track.Width(), p.Size.Y/2)
	if p.Part.Orientation == model.OrientVertical {
		track = geom.XYWH((p.Size.X-trackThickness)/2, handle[1]/2, trackThickness, p.Size.Y-handle[1])
		center = geom.Pt(p.Size.X/2, track.Max.Y-percent*track.Height())
	}
	d.addTrack(sliderTrackBrush, track)
	d.addDot(center, geom.Pt(handle[0], handle[1]))
}

// addDot adds a slider's handle or a piece of a throbber. It is round, unless the part has an image or a shape of its own.
func (d *DrawList) addDot(center, size geom.Point) {
	p, rect := d.placed, geom.Rect{Min: center.Sub(size.Mul(0.5)), Max: center.Add(size.Mul(0.5))}
	if d.stateBrush() != nil || !model.IsNone(p.Look.Image) || p.Part.DrawAs != model.DrawAsImage || p.Part.CornerRadius > 0 {
		d.addBackground(rect)
		return
	}
	d.role = RoleBrush
	d.addBrush(dotBrush, rect, cmp.Or(p.Part.Fill, dotBrush.Fill).Times(d.backgroundTint()), p.Tint)
}

func (d *DrawList) addTextBox() {
	p := d.placed
	d.addBackgroundOr(fieldBrush, p.Box())
	outer := d.clipTo(p.Box())
	d.addText()
	d.clip = outer
}

func (d *DrawList) addComboBox() {
	p := d.placed
	d.addBackgroundOr(comboBrush, p.Box())
	d.addChevron(geom.Pt(p.Size.X-comboArrowWidth/2-1, p.Size.Y/2+3.5), 7.5, 7.5, 1.8)
	outer := d.clipTo(insetRect(p.Box(), model.Margin{0, 0, comboArrowWidth, 0}))
	d.addText()
	d.clip = outer
}

// addThrobber adds a row of dots that swell and shrink one after another.
func (d *DrawList) addThrobber() {
	const period, smallest = 1.2, 0.3
	pieces, size := ThrobberPieces(d.placed.Part), d.layout.BrushSize(d.index)
	for i := range pieces {
		phase := d.interaction.Time.Seconds()/period - float64(i)/float64(pieces+2)
		scale := smallest + (1-smallest)*(1+math.Cos(2*math.Pi*phase))/2
		d.addDot(geom.Pt((float64(i)+0.5)*size[0], d.placed.Size.Y/2), geom.Pt(size[0], size[1]).Mul(scale))
	}
}

// addCircularThrobber adds a turning ring of dots, each larger than the one behind it.
func (d *DrawList) addCircularThrobber() {
	const period = 0.75
	p, pieces := d.placed, ThrobberPieces(d.placed.Part)
	side := min(p.Size.X, p.Size.Y) * min(0.3, 2/float64(pieces))
	size := geom.Pt(positiveOr(p.Part.ImageSize[0], side), positiveOr(p.Part.ImageSize[1], side))
	radius := p.Size.Sub(size).Mul(0.5)
	for i := range pieces {
		fraction := float64(i+1) / float64(pieces)
		sin, cos := math.Sincos(2 * math.Pi * (fraction + d.interaction.Time.Seconds()/period))
		d.addDot(p.Box().Center().Add(geom.Pt(sin*radius.X, -cos*radius.Y)), size.Mul(0.35+0.65*fraction))
	}
}

// addBlur adds a blur that weakens as the part fades, as Unreal's does by default.
func (d *DrawList) addBlur() {
	d.role = RoleBlur
	p, brush := d.placed, d.mainBrush()
	if strength := p.Look.BlurStrength * clampFraction(p.Tint[model.ChannelA]); strength > 0 {
		d.add(&Command{Kind: DrawBlur, Rect: p.Box(), Color: model.White, Blur: strength, Radii: cornerRadii(&brush, p.Box())})
	}
}

func (d *DrawList) addScrollBar() {
	const margin, minLength = 3, 16
	d.role = RoleMark
	p := d.placed
	size := model.Vector{p.Size.X, p.Size.Y}
	axis, viewportLength := p.Scroll.Axis, size[p.Scroll.Axis]
	length := min(viewportLength, max(minLength, viewportLength*viewportLength/p.Scroll.ContentLength))
	var inset model.Margin
	inset[axis] = (viewportLength - length) * p.Scroll.Offset / (p.Scroll.ContentLength - viewportLength)
	inset[axis+2] = viewportLength - length - inset[axis]
	inset[1-axis] = size[1-axis] - scrollBarWidth
	d.addBrush(dotBrush, insetRect(p.Box(), inset).Grow(-margin), model.Color{0.4, 0.42, 0.46, 0.9}.Times(p.Tint), p.Tint)
}
