package pack

import (
	"math"
	"slices"

	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/runtime/widget"
)

// maxReveals limits how often a widget is laid out again for its hidden parts. Beyond it, several are revealed at once.
const maxReveals = 64

// box is where a part lies at the design size and what it draws there, for a game that has no layout of its own.
type box struct {
	rect geom.Rect
	// scale is that of the scale boxes around the part.
	scale float64
	// conditions holds those on which the stencils depend.
	conditions variant
	stencils   []stencil
}

// layOut returns each part's box at rest. A part that is collapsed or on a hidden page gets the box that it has once it is revealed.
func (p *packer) layOut() []box {
	parts, pages := p.outer.Tree.Parts, pagesOf(p.outer.Tree)
	rest := xslices.Map(p.outer.RestLooks, withoutTransform)
	layout := widget.Place(p.outer.Tree, rest, geom.Identity)

	// Each part is measured in the pass that reveals it, or the nearest hidden part around it. Pass 0 reveals nothing.
	passes, hiddenCount := make([]int, len(parts)), 0
	for i, part := range parts {
		if !rest[i].Visibility && rest[i].Collapsed || !layout.IsActivePage(i) {
			passes[i] = 1 + hiddenCount%maxReveals
			hiddenCount++
		} else if part.Parent >= 0 {
			passes[i] = passes[part.Parent]
		}
	}
	boxes, animated, takesFocus := make([]box, len(parts)), p.outer.AnimatedOnScreen(), layout.TakesFocus()
	for pass := range 1 + min(hiddenCount, maxReveals) {
		looks, measured := slices.Clone(rest), xslices.IndexesFunc(passes, func(other int) bool { return other == pass })
		for _, i := range measured {
			for at := i; pass > 0 && at >= 0; at = parts[at].Parent {
				looks[at].Visibility = true
				if pages[at] >= 0 {
					looks[parts[at].Parent].ActiveWidgetIndex = pages[at]
				}
			}
		}
		layout.Update(looks)
		for _, i := range measured {
			boxes[i] = box{rect: layout.Parts[i].LayoutRect, scale: layout.Parts[i].Matrix.XX}
			boxes[i].conditions, boxes[i].stencils = p.stencilsOf(layout, i, traits{animated[i], takesFocus[i]})
		}
		anchorChangingTexts(layout, looks, xslices.Filter(measured, func(i int) bool { return animated[i].Has(model.TargetText) }), boxes)
	}
	return boxes
}

// anchorChangingTexts finds which way the boxes of some parts would grow with longer texts. The boxes cannot grow in the runtime, but the
// texts can then reach beyond them in the same way.
func anchorChangingTexts(layout *widget.Layout, looks []model.Look, parts []int, boxes []box) {
	for _, i := range parts {
		looks[i].Text += "MM"
	}
	layout.Update(looks)
	for _, i := range parts {
		before, after := boxes[i].rect, layout.Parts[i].LayoutRect
		for j := range boxes[i].stencils {
			if growth, frame := after.Width()-before.Width(), &boxes[i].stencils[j].frame; growth > 1 {
				frame.MinWidth, frame.Anchor.X = 0, max(0, min((before.Min.X-after.Min.X)/growth, 1))
			}
		}
	}
}

func withoutTransform(look model.Look) model.Look {
	look.RenderTranslation, look.RenderScale, look.RenderShear, look.RenderAngle = model.Vector{}, model.Vector{1, 1}, model.Vector{}, 0
	return look
}

// pagesOf returns each part's index in its widget switcher, or -1.
func pagesOf(tree *model.PartTree) []int {
	pages, counts := make([]int, len(tree.Parts)), map[int]int{}
	for i, part := range tree.Parts {
		pages[i] = -1
		if part.Parent >= 0 && tree.Parts[part.Parent].Class == model.ClassWidgetSwitcher {
			pages[i] = counts[part.Parent]
			counts[part.Parent]++
		}
	}
	return pages
}

// layoutWithImage returns the widget at rest, but with the same image in every part.
func (p *packer) layoutWithImage(image model.Reference) *widget.Layout {
	looks := slices.Clone(p.outer.RestLooks)
	for i := range looks {
		looks[i].Image = image
	}
	return widget.Place(p.outer.Tree, looks, geom.Identity)
}

func (p *packer) writeBoxes(boxes []box) {
	plain, pictured := p.layoutWithImage(""), p.layoutWithImage("any")
	takesFocus, pages := plain.TakesFocus(), pagesOf(p.outer.Tree)
	for _, index := range plain.Order {
		p.int(index)
	}
	for i, part := range p.outer.Tree.Parts {
		p.writePage(part, pages[i])
		if plain.Parts[i].Clip == i {
			p.int(int(max(part.Clipping, model.ClipToBounds)))
		} else {
			p.int(int(model.ClipInherit))
		}
		p.bool(plain.TintsChildren(i))
		p.bool(part.DisabledBrush != nil)
		p.bool(plain.Parts[i].HasBackground || part.Class.Info().Control)
		p.bool(pictured.Parts[i].HasBackground || part.Class.Info().Control)
		p.bool(part.Class == model.ClassUserWidget)
		p.bool(takesFocus[i])
		p.bool(part.Focusable != nil && !*part.Focusable)
		writeList(p.encoder, part.Navigation, p.writeNavigation)
		p.int(int(boxes[i].conditions))
		writeList(p.encoder, boxes[i].stencils, p.writeStencil)
	}
}

// writePage writes the range of a switcher's index in which a part shows. An index past either end shows the nearest page.
func (p *packer) writePage(part model.TreePart, page int) {
	p.bool(page >= 0)
	if page < 0 {
		return
	}
	first, last := page, page
	if page == 0 {
		first = math.MinInt32
	}
	if page == len(p.outer.Tree.Parts[part.Parent].Children)-1 {
		last = math.MaxInt32
	}
	p.int(first)
	p.int(last)
}

func (p *packer) writeNavigation(rule model.Navigation) {
	p.int(int(rule.Direction))
	p.int(int(rule.Rule))
	if rule.Rule != model.NavigationExplicit || model.IsNone(rule.WidgetName) {
		p.int(-1)
		return
	}
	p.int(slices.IndexFunc(p.outer.Tree.Parts, func(part model.TreePart) bool { return model.Same(part.Name, rule.WidgetName) }))
}
