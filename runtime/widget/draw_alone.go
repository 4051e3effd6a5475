package widget

import (
	"cmp"
	"math"

	"wbpsm/model"
	"wbpsm/model/geom"
)

// This file describes how a part is drawn apart from its pose, for a renderer that has neither layout nor brushes of its own.

// mainImageReference stands for a [DrawList]'s mainImage. No file can have this name.
const mainImageReference model.Reference = "\x00"

// Appearance is what a part's drawing depends on, beside its size, its transform and its colours.
type Appearance struct {
	Hovered, Pressed, Focused, Disabled, Checked bool
	Percent                                      float64
	// Image is that of the main brush, or nil.
	Image *model.Image
	Text  string
}

// DrawAlone replaces the list's content with the commands that draw one part, at the size that it had in the last update. They are in the
// part's own space, and nothing tints them: every colour of the pose counts as white.
func (d *DrawList) DrawAlone(l *Layout, index int, a Appearance) {
	p, look := &l.Parts[index], &l.nodes[index].look
	defer func(placed Placed, posed model.Look) { *p, *look = placed, posed }(*p, *look)
	look.BackgroundColor, look.ContentColor, look.BlurStrength = model.White, model.White, 1
	look.IsChecked, look.Percent, look.Text = a.Checked, a.Percent, a.Text
	if look.Image = cmp.Or(look.Image, mainImageReference); a.Image == nil {
		look.Image = ""
	}
	p.Matrix, p.Tint, p.inheritedTint, p.Enabled = geom.Identity, model.White, model.White, !a.Disabled
	p.setColors()
	if p.Parent >= 0 {
		parent := &l.Parts[p.Parent]
		defer func(tint model.Color) { parent.childTint = tint }(parent.childTint)
		parent.childTint = model.White
	}

	*d = DrawList{Commands: d.Commands[:0], Clips: d.Clips[:0], layout: l, index: index, placed: p, clip: -1, mainImage: a.Image}
	if a.Hovered {
		d.interaction.Hovered = []int{index}
	}
	if a.Pressed {
		d.interaction.Pressed = []int{index}
	}
	d.addPart()
	if a.Focused {
		d.addFocusRing()
	}
	d.mainImage = nil
}

// TextFrame says how a part sets any text. Its lines form a block, which is as wide as the widest, or else MinWidth.
type TextFrame struct {
	// Rect is the room for the block, in the part's own space.
	Rect geom.Rect
	// LetterSpacing is the extra gap after each letter. Baseline is measured from the top of its line.
	LetterSpacing, LineHeight, Baseline float64
	// WrapWidth is zero if only a newline ends a line.
	WrapWidth, MinWidth float64
	// Anchor holds the shares of Rect's spare room that lie left of the block and above it. Justification is the share of the block's
	// spare room that lies left of a line.
	Anchor        geom.Point
	Justification float64
}

// TextFrame returns the frame of a part's text, as of the last update.
func (l *Layout) TextFrame(index int) TextFrame {
	p, t := &l.Parts[index], l.shapedText(index)
	area := textArea(p.Part, p.Size)
	frame := TextFrame{
		Rect: insetRect(area, model.Margin{t.before, 0, t.after, 0}), Anchor: geom.Pt(0.5, roomAbove(p.Part)), Justification: 0.5,
		LetterSpacing: t.style.LetterSpacing * t.size, LineHeight: t.lineHeight, Baseline: t.baseline,
	}
	if width := t.wrapWidth(p.Part, area.Width()); !math.IsInf(width, 1) {
		frame.WrapWidth = max(1, width*t.size)
	}
	if style := p.Part.TextStyle; style != nil {
		frame.MinWidth, frame.Anchor.X, frame.Justification = frame.Rect.Width(), 0, roomOnLeft(style.Justification, false)
	}
	return frame
}
