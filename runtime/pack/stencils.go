package pack

import (
	"cmp"
	"encoding/binary"
	"image"
	"slices"

	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/runtime/widget"
)

// The C runtime knows nothing of brushes or controls. Each part is drawn here in every way that it can look, and the runtime only picks
// from the resulting stencils, tints them and moves them.

// variant is a sum of the conditions on which a part's drawing can depend, beside its colours.
type variant int

const (
	ifHovered variant = 1 << iota
	ifPressed
	ifDisabled
	ifChecked
	ifFull
	ifPictured
)

// tinting says what multiplies the colour of a stencil.
type tinting int

const (
	byInherited tinting = iota
	byTint
	byBackground
	byContent
	asFocusRing
)

// commandKinds holds the runtime's number for each kind of command that it has.
var commandKinds = map[widget.CommandKind]int{
	widget.DrawBox: 0, widget.DrawImage: 1, widget.DrawNineSlice: 2, widget.DrawText: 3, widget.DrawBlur: 4,
}

// poseImage stands for whichever image the pose gives to a part.
var poseImage = &model.Image{Pixels: image.NewAlpha(image.Rect(0, 0, 1, 1))}

// stencil is a command as a part draws it in its own space, before any tint.
type stencil struct {
	shape
	// variants has the bit 1 << variant for each variant in which the stencil is drawn.
	variants uint64
}

// shape is what a stencil draws.
type shape struct {
	// command has neither its text nor its clip. Its rectangle, like clip, is that for a Percent of 0.
	command                widget.Command
	clip                   geom.Rect
	isClipped              bool
	rectGrowth, clipGrowth geom.Rect
	tinting                tinting
	asset                  int
	hint                   string
	frame                  widget.TextFrame
	style                  *model.TextStyle
	textSize               float64
	shadowOffset           geom.Point
}

// traits holds what is known about a part from the whole screen.
type traits struct {
	animated   model.TargetSet
	takesFocus bool
}

// conditionsOf returns the conditions on which a part's drawing may depend.
func conditionsOf(placed *widget.Placed, t traits) (conditions variant) {
	part := placed.Part
	if part.Class.Info().Control || cmp.Or(part.HoveredBrush, part.PressedBrush, part.DisabledBrush) != nil {
		conditions |= ifHovered | ifPressed | ifDisabled
	}
	if part.Class == model.ClassCheckBox {
		conditions |= ifChecked
	}
	if part.Class == model.ClassProgressBar {
		conditions |= ifFull
	}
	if t.animated.Has(model.TargetImage) || !model.IsNone(placed.Look.Image) {
		conditions |= ifPictured
	}
	return conditions
}

// stencilsOf returns the stencils of a part from back to front, and the conditions on which they depend.
func (p *packer) stencilsOf(layout *widget.Layout, index int, t traits) (conditions variant, stencils []stencil) {
	placed := &layout.Parts[index]
	conditions = conditionsOf(placed, t)
	texts := []string{placed.Look.Text}
	if t.animated.Has(model.TargetText) {
		texts = []string{"", "any"}
	}
	isInNested := placed.Parent >= 0 && layout.Parts[placed.Parent].Part.Class == model.ClassUserWidget
	mayHaveRing := t.takesFocus || placed.Part.Class == model.ClassUserWidget || isInNested
	for v := range conditions + 1 {
		if v&^conditions != 0 || conditions&ifPictured != 0 && v&ifPictured == 0 && !t.animated.Has(model.TargetImage) {
			continue
		}
		a := widget.Appearance{
			Hovered: v&ifHovered != 0, Pressed: v&ifPressed != 0, Disabled: v&ifDisabled != 0, Checked: v&ifChecked != 0,
			Focused: mayHaveRing,
		}
		if v&ifPictured != 0 {
			a.Image = poseImage
		}
		for _, a.Text = range texts {
			stencils = addShapes(stencils, p.growingShapes(layout, index, a, v&ifFull != 0), v)
		}
	}
	return conditions, stencils
}

// addShapes adds the shapes of one variant, in their order. It shares those that earlier variants have.
func addShapes(stencils []stencil, shapes []shape, v variant) []stencil {
	at := 0
	for _, s := range shapes {
		if found := slices.IndexFunc(stencils[at:], func(other stencil) bool { return other.shape == s }); found >= 0 {
			at += found
		} else {
			stencils = slices.Insert(stencils, at, stencil{shape: s})
		}
		stencils[at].variants |= 1 << v
		at++
	}
	return stencils
}

// growingShapes returns a part's shapes with how they follow its Percent, which they do in a straight line.
func (p *packer) growingShapes(layout *widget.Layout, index int, a widget.Appearance, isFull bool) []shape {
	// An empty bar has no fill, and a full one no clip, so the line is measured between two other values.
	const low, high = 0.5, 1 - 1.0/(1<<20)
	class := layout.Parts[index].Part.Class
	if isFull || class != model.ClassProgressBar && class != model.ClassSlider {
		a.Percent = 1
		return p.shapesOf(layout, index, a)
	}
	a.Percent = low
	smaller := p.shapesOf(layout, index, a)
	a.Percent = high
	shapes := p.shapesOf(layout, index, a)
	fit := func(atLow, atHigh geom.Rect) (atZero, growth geom.Rect) {
		growth = geom.Rect{Min: atHigh.Min.Sub(atLow.Min).Mul(1 / (high - low)), Max: atHigh.Max.Sub(atLow.Max).Mul(1 / (high - low))}
		return geom.Rect{Min: atLow.Min.Sub(growth.Min.Mul(low)), Max: atLow.Max.Sub(growth.Max.Mul(low))}, growth
	}
	for i := range min(len(shapes), len(smaller)) {
		s := &shapes[i]
		s.command.Rect, s.rectGrowth = fit(smaller[i].command.Rect, s.command.Rect)
		s.clip, s.clipGrowth = fit(smaller[i].clip, s.clip)
	}
	return shapes
}

func (p *packer) shapesOf(layout *widget.Layout, index int, a widget.Appearance) (shapes []shape) {
	var list widget.DrawList
	list.DrawAlone(layout, index, a)
	part := layout.Parts[index].Part
	for _, c := range list.Commands {
		s := shape{command: c, tinting: tintingOf(c.Role, part.Class), asset: -1, isClipped: c.Clip >= 0}
		if s.isClipped {
			s.clip = list.Clips[c.Clip].Rect
		}
		switch {
		case c.Kind == widget.DrawMissingImage:
			continue
		case c.Kind == widget.DrawText:
			s.asset, s.style, s.frame = p.fontAsset(part.TextStyle, c.Text.Face), part.TextStyle, layout.TextFrame(index)
			s.textSize, s.shadowOffset = c.Text.Size, c.Text.ShadowOffset
			s.command.Rect, s.command.OutlineWidth = s.frame.Rect, c.Text.OutlineSize
			if a.Text == "" {
				s.hint = part.HintText
			}
		case c.Image != nil && c.Image != poseImage:
			s.asset = p.brushAsset(part, c.Image)
		}
		s.command.Text, s.command.Clip = nil, 0
		shapes = append(shapes, s)
	}
	return shapes
}

func tintingOf(role widget.Role, class model.PartClass) tinting {
	switch {
	case role == widget.RoleTrack:
		return byInherited
	case role == widget.RoleBrush:
		return byBackground
	case role == widget.RoleFocusRing:
		return asFocusRing
	case role == widget.RoleText, role == widget.RoleMark && class.Info().Control:
		return byContent
	default:
		return byTint
	}
}

func (p *packer) writeStencil(s stencil) {
	c := &s.command
	p.bytes = binary.AppendVarint(p.bytes, int64(s.variants))
	p.int(int(s.tinting))
	p.bool(c.Image == poseImage)
	p.bool(s.isClipped)
	p.int(commandKinds[c.Kind])
	p.numbers(c.Matrix.XX, c.Matrix.XY, c.Matrix.X0, c.Matrix.YX, c.Matrix.YY, c.Matrix.Y0)
	for _, r := range []geom.Rect{c.Rect, s.rectGrowth, s.clip, s.clipGrowth} {
		p.numbers(r.Min.X, r.Min.Y, r.Max.X, r.Max.Y)
	}
	p.numbers(slices.Concat(c.Color[:], c.Radii[:], c.OutlineColor[:], c.Margin[:])...)
	p.number(c.OutlineWidth)
	p.int(s.asset)
	for _, axis := range []model.Axes{model.AxesHorizontal, model.AxesVertical} {
		p.bool(c.Tiling == axis || c.Tiling == model.AxesBoth)
		p.bool(c.Mirroring == axis || c.Mirroring == model.AxesBoth)
	}
	p.bool(c.Hollow)
	p.text(s.hint)
	if c.Kind == widget.DrawText {
		p.writeTextStyle(&s.shape)
		p.numbers(c.ShadowColor[:]...)
	}
}

func (p *packer) writeTextStyle(s *shape) {
	f, style := s.frame, cmp.Or(s.style, &model.TextStyle{})
	p.numbers(s.textSize, f.LetterSpacing, f.LineHeight, f.Baseline, f.WrapWidth, f.MinWidth, f.Anchor.X, f.Anchor.Y, f.Justification)
	p.numbers(s.shadowOffset.X, s.shadowOffset.Y)
	p.int(int(style.Transform))
	p.bool(style.Overflow == model.OverflowEllipsis)
}
