package widget

import (
	"cmp"
	"math"

	"wbpsm/model"
)

// This file works out the size that each part asks for, which Slate calls its desired size.

// The sizes of the engine's own styles.
const (
	defaultImageSide = 32
	checkBoxSide     = 16
	throbberDotSide  = 16
	comboArrowWidth  = 22
	scrollBarWidth   = 13
)

// hasFixedSize reports whether the part's Width or Height takes the place of its content's size.
func (n *node) hasFixedSize(axis int) bool {
	overridden := axis == 0 && n.part.OverrideWidth || axis == 1 && n.part.OverrideHeight
	// The rest value is checked too, so that a size which is animated down to zero still counts as fixed.
	return overridden || n.rest.Size[axis] > 0 || n.look.Size[axis] > 0
}

// SizesToContent reports whether a canvas gives a part the size that it asks for along an axis, which is 0 for X and 1 for Y.
func (l *Layout) SizesToContent(index, axis int) bool { return l.nodes[index].sizesToContent(axis) }

// sizesToContent reports whether a canvas gives the part the size that it asks for.
func (n *node) sizesToContent(axis int) bool {
	if n.part.Slot != nil {
		return n.slot.AutoSize
	}
	return !n.hasFixedSize(axis) && (!n.part.Class.IsVersion1() || n.part.TextStyle != nil)
}

func (n *node) stretches(axis int) bool { return n.slot.AnchorMin[axis] != n.slot.AnchorMax[axis] }

func (n *node) measureDependsOnSize() bool {
	switch n.part.Class {
	case model.ClassWrapBox, model.ClassTileView:
		return true
	case model.ClassScaleBox:
		return n.part.Stretch == model.StretchScaleToFitX || n.part.Stretch == model.StretchScaleToFitY
	default:
		return n.part.TextStyle != nil && n.part.TextStyle.AutoWrapText
	}
}

// withPadding returns the room that the part takes in its parent.
func (n *node) withPadding(axis int) float64 {
	if n.collapsed() {
		return 0
	}
	return n.desired[axis] + n.look.Padding.Total(axis)
}

// measure sets a part's desired size from those of its children.
func (l *Layout) measure(index int) {
	n := &l.nodes[index]
	n.desired = l.contentSize(index)
	isSizer := n.part.Class == model.ClassSizeBox || n.part.Class == model.ClassSpacer
	for axis, size := range n.desired {
		size = max(size, n.look.MinDesiredSize[axis])
		if n.rest.MaxDesiredSize[axis] > 0 || n.look.MaxDesiredSize[axis] > 0 {
			size = min(size, n.look.MaxDesiredSize[axis])
		}
		// In a canvas, Width and Height are the slot's size, which does not count while the part stretches or sizes to content.
		slotSizeUnused := n.free && !isSizer && (n.stretches(axis) || n.slot.AutoSize)
		if n.hasFixedSize(axis) && !slotSizeUnused {
			size = n.look.Size[axis]
		}
		n.desired[axis] = finiteSize(size)
	}
}

// finiteSize clamps a size to a range that is safe to compute with. A file or an overshooting curve may make a size negative, huge or
// NaN.
func finiteSize(size float64) float64 {
	const maxSize = 1e7
	if !(size > 0) {
		return 0
	}
	return min(size, maxSize)
}

func (l *Layout) contentSize(index int) (size model.Vector) {
	n := &l.nodes[index]
	switch class := n.part.Class; class {
	case model.ClassHorizontalBox, model.ClassVerticalBox, model.ClassScrollBox, model.ClassListView:
		return l.stackSize(n)
	case model.ClassGridPanel:
		return l.gridSize(n)
	case model.ClassUniformGridPanel:
		return l.uniformGridSize(n)
	case model.ClassWrapBox, model.ClassTileView:
		return l.wrap(n, n.wrapLength(n.allotted), false)
	case model.ClassScaleBox:
		size = l.overlaySize(n)
		scale := 1.0
		if n.part.Stretch == model.StretchUserSpecified || n.measureDependsOnSize() && n.allotted != (model.Vector{}) {
			scale = n.contentScale(size, n.allotted)
		}
		// Along the axis that is fitted, the box asks for the unscaled size. If it asked for the scaled size, it could never shrink
		// again.
		if n.part.Stretch != model.StretchScaleToFitX {
			size[0] *= scale
		}
		if n.part.Stretch != model.StretchScaleToFitY {
			size[1] *= scale
		}
		return size
	case model.ClassWidgetSwitcher:
		if page := n.activePage(); page >= 0 {
			return model.Vector{l.nodes[page].withPadding(0), l.nodes[page].withPadding(1)}
		}
		return size
	}
	own, inset := l.ownSize(index), l.contentInset(index)
	size = l.overlaySize(n)
	for axis := range size {
		size[axis] = max(own[axis], size[axis]+inset.Total(axis))
	}
	return size
}

// activePage returns the index of the child that a widget switcher shows, or -1.
func (n *node) activePage() int {
	if len(n.children) == 0 {
		return -1
	}
	return n.children[max(0, min(n.look.ActiveWidgetIndex, len(n.children)-1))]
}

// contentInset returns the margin between a part's edge and the area in which it arranges its children.
func (l *Layout) contentInset(index int) model.Margin {
	switch part := l.nodes[index].part; part.Class {
	case model.ClassSafeZone:
		return l.Screen.SafeArea
	case model.ClassCheckBox:
		return model.Margin{l.BrushSize(index)[0], 0, 0, 0}
	case model.ClassButton, model.ClassUserWidget:
		return part.ContentPadding
	default:
		return model.Margin{}
	}
}

// ownSize returns the size of what a part draws itself.
func (l *Layout) ownSize(index int) (size model.Vector) {
	n := &l.nodes[index]
	switch n.part.Class {
	case model.ClassImage, model.ClassCheckBox, model.ClassSlider:
		return l.BrushSize(index)
	case model.ClassButton:
		if len(n.children) == 0 && n.look.Text == "" {
			return l.BrushSize(index)
		}
	case model.ClassProgressBar:
		return model.Vector{20, 12}
	case model.ClassThrobber:
		size = l.BrushSize(index)
		size[0] *= float64(ThrobberPieces(n.part))
		return size
	case model.ClassCircularThrobber:
		return model.Vector{2 * throbberDotSide, 2 * throbberDotSide}
	case model.ClassComboBox:
		size[0] = comboArrowWidth
	}
	if n.look.Text != "" || n.part.TextStyle != nil {
		text := l.textSize(index, n.allotted[0]-n.part.ContentPadding.Total(0))
		for axis := range size {
			size[axis] += text[axis] + n.part.ContentPadding.Total(axis)
		}
	}
	return size
}

// ThrobberPieces returns how many dots a throbber has.
func ThrobberPieces(part *model.Part) int {
	const maxPieces = 25
	switch {
	case part.NumberOfPieces > 0:
		return min(part.NumberOfPieces, maxPieces)
	case part.Class == model.ClassCircularThrobber:
		return 6
	default:
		return 3
	}
}

// BrushSize returns the size of a part's main brush: its ImageSize, or else the size of its image, or else Unreal's default for its
// class.
func (l *Layout) BrushSize(index int) model.Vector {
	n := &l.nodes[index]
	if n.part.ImageSize != (model.Vector{}) {
		return n.part.ImageSize
	}
	if image, _ := model.Linked[*model.Image](l.Tree.File, n.look.Image); image != nil {
		size := image.Pixels.Bounds().Size()
		return model.Vector{float64(size.X), float64(size.Y)}
	}
	side := cmp.Or(map[model.PartClass]float64{
		model.ClassCheckBox: checkBoxSide, model.ClassSlider: checkBoxSide, model.ClassThrobber: throbberDotSide,
	}[n.part.Class], defaultImageSide)
	return model.Vector{side, side}
}

// overlaySize returns the size that a panel needs for children that lie on top of each other.
func (l *Layout) overlaySize(n *node) (size model.Vector) {
	for _, index := range n.children {
		child := &l.nodes[index]
		for axis := range size {
			if child.free {
				size[axis] = max(size[axis], child.extentInCanvas(axis))
			} else {
				size[axis] = max(size[axis], child.withPadding(axis))
			}
		}
	}
	return size
}

// extentInCanvas returns how large a canvas must be for the part. As in Slate, its offset counts only if it is anchored at an edge.
func (n *node) extentInCanvas(axis int) float64 {
	anchor := n.slot.AnchorMin[axis]
	switch {
	case n.collapsed():
		return 0
	case n.stretches(axis) && n.slot.AutoSize:
		return n.desired[axis]
	case n.stretches(axis):
		return n.look.Offsets[axis+2]
	case anchor == 0 || anchor == 1:
		return n.sizeInCanvas(axis) + math.Abs(n.look.Offsets[axis])
	default:
		return n.sizeInCanvas(axis)
	}
}

func (n *node) sizeInCanvas(axis int) float64 {
	if n.sizesToContent(axis) {
		return n.desired[axis]
	}
	return n.look.Size[axis]
}

// mainAxis returns the axis along which a panel lines up its children.
func (n *node) mainAxis() int {
	switch class := n.part.Class; {
	case class == model.ClassHorizontalBox:
		return 0
	case class == model.ClassVerticalBox:
		return 1
	case class == model.ClassTileView && n.part.Orientation == model.OrientHorizontal:
		// A tile view's orientation is that of its scrolling, which is across its lines.
		return 1
	case class == model.ClassTileView:
		return 0
	case n.part.Orientation != model.OrientDefault:
		return int(n.part.Orientation - model.OrientHorizontal)
	case class == model.ClassWrapBox:
		return 0
	default:
		return 1
	}
}

func (l *Layout) stackSize(n *node) (size model.Vector) {
	along, shown := n.mainAxis(), 0
	for _, index := range n.children {
		if child := &l.nodes[index]; !child.collapsed() {
			size[along] += child.withPadding(along)
			size[1-along] = max(size[1-along], child.withPadding(1-along))
			shown++
		}
	}
	size[along] += n.gap(along) * float64(max(shown-1, 0))
	return size
}

// gap returns the room between two children of a panel.
func (n *node) gap(axis int) float64 {
	if n.part.Class.IsList() || n.part.Class == model.ClassWrapBox {
		return n.part.Spacing[axis]
	}
	return 0
}
