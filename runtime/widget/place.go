package widget

import (
	"cmp"

	"wbpsm/model"
	"wbpsm/model/geom"
)

// The colours of parts that have no Fill.
var (
	DefaultFill  = model.Color{0.12, 0.14, 0.18, 1}
	progressFill = model.Color{0, 0.5, 1, 1}
)

// disabledOpacity is how much Unreal dims what is not enabled.
const disabledOpacity = 0.45

// Placed is one part of a [Layout].
type Placed struct {
	Part *model.Part
	// Look holds the part's properties in the pose.
	Look *model.Look
	// Parent is an index of [Layout.Parts], or -1 for the root.
	Parent int
	// Size is the part's size in its own space, and DesiredSize is what it asked for.
	Size, DesiredSize geom.Point
	// LayoutRect is where layout has put the part, before any render transform, from the root's corner.
	LayoutRect geom.Rect
	// Matrix maps points of the part, counted from its top left corner, to points of the view.
	Matrix geom.Matrix
	// ParentMatrix is the parent's Matrix, or the view's for the root.
	ParentMatrix geom.Matrix
	// Clip is the index of the part itself or its nearest ancestor that has clipping, or -1. [Layout.OuterClip] gives the next ancestor
	// whose clipping applies too.
	Clip int
	// Scroll is set for a scrolling panel whose content does not fit.
	Scroll Scroll
	// Visible is false if the part or an ancestor is hidden, or is a page that its switcher does not show.
	Visible bool
	// Enabled is false if the part or an ancestor is not enabled.
	Enabled bool
	// Hittable is set if the pointer can reach the part itself.
	Hittable bool
	// HasBackground is false for text, and for a panel that only holds other parts.
	HasBackground bool
	// Tint is the product of the part's own colour and opacity and those that it inherits.
	Tint model.Color
	// Background and TextColor are the colours as they show, with Tint applied.
	Background, TextColor model.Color

	// inheritedTint is Tint without the part's own colour.
	inheritedTint model.Color
	// These are what the part's children inherit.
	childTint        model.Color
	childrenHittable bool
	layoutScale      float64
}

// Scroll says which range of its content a scrolling panel shows.
type Scroll struct {
	// Axis is 0 for X and 1 for Y.
	Axis                  int
	Offset, ContentLength float64
}

// place fills in a part's Placed from its arranged position and size, its render transform, its colours and its visibility. The part's
// parent must have been placed already.
func (l *Layout) place(index int) {
	n, p, look := &l.nodes[index], &l.Parts[index], &l.nodes[index].look
	parent, onActivePage := &Placed{
		Matrix: l.View, Clip: -1, Visible: true, Enabled: true, childTint: model.White, childrenHittable: true, layoutScale: 1,
		LayoutRect: geom.XYWH(-n.position[0], -n.position[1], 0, 0),
	}, true
	if p.Parent >= 0 {
		parent, onActivePage = &l.Parts[p.Parent], l.IsActivePage(index)
	}
	position := geom.Pt(n.position[0], n.position[1])
	p.Size, p.DesiredSize = geom.Pt(n.size[0], n.size[1]), geom.Pt(n.desired[0], n.desired[1])
	p.layoutScale = parent.layoutScale * n.scale
	p.LayoutRect.Min = parent.LayoutRect.Min.Add(position.Mul(parent.layoutScale))
	p.LayoutRect.Max = p.LayoutRect.Min.Add(p.Size.Mul(p.layoutScale))
	p.ParentMatrix = parent.Matrix
	p.Matrix = renderTransform(look, p.Size).Then(geom.Matrix{XX: n.scale, YY: n.scale, X0: position.X, Y0: position.Y}).Then(parent.Matrix)

	p.Clip = parent.Clip
	if n.part.Clipping != model.ClipInherit || n.part.Class == model.ClassScrollBox || n.part.Class.IsList() {
		p.Clip = index
	}
	p.Visible = parent.Visible && look.Visibility && onActivePage
	p.Enabled = parent.Enabled && look.IsEnabled
	p.childrenHittable = parent.childrenHittable && look.HitTest != model.HitTestInvisible
	p.Hittable = p.Visible && p.childrenHittable && look.HitTest == model.HitTestVisible
	p.setTints(parent, l.TintsChildren(index))
	p.setColors()
}

// IsActivePage reports false for a child of a widget switcher other than the one that it shows.
func (l *Layout) IsActivePage(index int) bool {
	parent := l.Parts[index].Parent
	return parent < 0 || l.nodes[parent].part.Class != model.ClassWidgetSwitcher || l.nodes[parent].activePage() == index
}

// OuterClip takes the index of a part that has clipping, and returns the index of the next ancestor whose clipping also applies to that
// part's content, or -1.
func (l *Layout) OuterClip(clip int) int {
	p := &l.Parts[clip]
	if p.Parent < 0 || p.Part.Clipping == model.ClipWithoutIntersecting {
		return -1
	}
	return l.Parts[p.Parent].Clip
}

// renderTransform scales, shears and rotates about the pivot, and then translates.
func renderTransform(look *model.Look, size geom.Point) geom.Matrix {
	translation := geom.Pt(look.RenderTranslation[0], look.RenderTranslation[1])
	if look.RenderScale == (model.Vector{1, 1}) && look.RenderShear == (model.Vector{}) && look.RenderAngle == 0 {
		return geom.Translate(translation)
	}
	pivot := geom.Pt(look.RenderPivot[0]*size.X, look.RenderPivot[1]*size.Y)
	return geom.Translate(pivot.Mul(-1)).
		Then(geom.Scale(look.RenderScale[0], look.RenderScale[1])).
		Then(geom.Shear(look.RenderShear[0], look.RenderShear[1])).
		Then(geom.Rotate(look.RenderAngle)).
		Then(geom.Translate(pivot.Add(translation)))
}

// TintsChildren reports whether a part's Colour multiplies its children too, as that of a root, a panel or a button does.
func (l *Layout) TintsChildren(index int) bool {
	n := &l.nodes[index]
	return n.isRoot || !n.part.Class.Info().Painted || n.part.Class == model.ClassButton
}

func (p *Placed) setTints(parent *Placed, tintsChildren bool) {
	inherited := parent.childTint
	inherited[model.ChannelA] *= p.Look.RenderOpacity
	p.Tint, p.inheritedTint, p.childTint = inherited.Times(p.Look.Color), inherited, inherited
	if tintsChildren {
		p.childTint = p.Tint
	}
	p.childTint = p.childTint.Times(p.Look.ContentColor)
	if parent.Enabled && !p.Enabled {
		p.childTint[model.ChannelA] *= disabledOpacity
		if p.Part.DisabledBrush == nil {
			p.Tint[model.ChannelA] *= disabledOpacity
			p.inheritedTint[model.ChannelA] *= disabledOpacity
		}
	}
}

func (p *Placed) setColors() {
	part, fill := p.Part, DefaultFill
	p.HasBackground, p.TextColor = part.DrawAs != model.DrawAsNothing, p.Tint.Times(p.Look.ContentColor)
	if part.TextStyle != nil {
		p.TextColor = p.TextColor.Times(part.TextStyle.Color)
	}
	switch {
	case part.Class == model.ClassTextBlock:
		p.HasBackground, p.TextColor = false, cmp.Or(part.Fill, model.White).Times(p.TextColor)
	case part.Class == model.ClassImage || !model.IsNone(p.Look.Image):
		fill = model.White
	case part.Class == model.ClassProgressBar:
		fill = progressFill
	case !part.Class.Info().Painted || part.Class == model.ClassBackgroundBlur:
		// A root panel without children is painted, since it would otherwise leave the stage empty.
		isChildlessRoot := part.Class == model.ClassPanel && p.Parent < 0 && len(part.Children) == 0
		p.HasBackground = p.HasBackground && (part.Fill != model.Color{} || isChildlessRoot)
	}
	p.Background = cmp.Or(part.Fill, fill).Times(p.Tint).Times(p.Look.BackgroundColor)
}

// Box returns the part's rectangle in its own space.
func (p *Placed) Box() geom.Rect { return geom.Rect{Max: p.Size} }

// Corners returns the corners of the part in the view, clockwise from its own top left.
func (p *Placed) Corners() [4]geom.Point { return p.Matrix.Corners(p.Box()) }

// Bounds returns the part's axis-aligned bounding box in the view.
func (p *Placed) Bounds() geom.Rect { return p.Matrix.Bounds(p.Box()) }
