package widget

import (
	"math"

	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/runtime/widget/typeset"
)

// hintOpacity is how much Slate dims the hint of an empty text box.
const hintOpacity = 0.35

// Text is a part's text, ready to paint. Its colours include the part's tint.
type Text struct {
	// Block is in the part's own space. It is nil if there is no text, and stays the same pointer while the text is unchanged.
	Block                            *typeset.Block
	Color, OutlineColor, ShadowColor model.Color
}

// Text returns the text of a part, as of the last update. It allocates nothing while the text and the part's size stay the same.
func (l *Layout) Text(index int) Text {
	p := &l.Parts[index]
	if p.Look.Text == "" && p.Part.HintText == "" {
		return Text{}
	}
	t := l.shapedText(index)
	if t.size == 0 || p.Look.Text == "" && !t.isHint {
		return Text{}
	}
	if t.block == nil || t.blockSize != p.Size {
		t.block, t.blockSize = t.place(p.Part, p.Size), p.Size
	}
	text := Text{Block: t.block, Color: p.TextColor}
	if t.isHint {
		text.Color[model.ChannelA] *= hintOpacity
	}
	if style := p.Part.TextStyle; style != nil {
		// The outline and the shadow have the opacity of the letters. They are tinted by the part's ancestors, but not by the part's own
		// colour.
		tint := model.White
		if p.Parent >= 0 {
			tint = l.Parts[p.Parent].childTint
		}
		tint[model.ChannelA] = text.Color[model.ChannelA]
		text.OutlineColor, text.ShadowColor = style.OutlineColor.Times(tint), style.ShadowColor.Times(tint)
	}
	return text
}

// place breaks the text into lines and positions them in a part of a size.
func (t *shapedText) place(part *model.Part, size geom.Point) *typeset.Block {
	area := textArea(part, size)
	block, style := &typeset.Block{Face: t.style.Face, Size: t.size}, part.TextStyle
	lines, width, top := t.lines(part, area), area.Width()-t.before-t.after, area.Min.Y
	top += (area.Height() - float64(len(lines))*t.lineHeight) * roomAbove(part)
	justification := model.JustifyCenter
	if style != nil {
		justification = style.Justification
		block.OutlineSize, block.ShadowOffset = finiteSize(style.OutlineSize), geom.Pt(style.ShadowOffset[0], style.ShadowOffset[1])
		// In Slate, a text that is too wide reaches beyond the right edge, however it is justified.
		for _, line := range lines {
			width = max(width, line.Width*t.size)
		}
	}
	for i, line := range lines {
		x := area.Min.X + t.before + (width-line.Width*t.size)*roomOnLeft(justification, line.RightToLeft)
		block.Lines = append(block.Lines, typeset.PlacedLine{Line: line, Origin: geom.Pt(x, top+float64(i)*t.lineHeight+t.baseline)})
	}
	return block
}

func textArea(part *model.Part, size geom.Point) geom.Rect {
	area := insetRect(geom.Rect{Max: size}, part.ContentPadding)
	if part.Class == model.ClassComboBox {
		area.Max.X -= comboArrowWidth
	}
	return area
}

// roomAbove returns the share of a text's spare height that lies above it.
func roomAbove(part *model.Part) float64 {
	if part.TextStyle != nil && part.Class == model.ClassTextBlock {
		return 0
	}
	return 0.5
}

// roomOnLeft returns the share of a line's spare room that lies on its left. As in Slate, right-to-left text swaps the sides.
func roomOnLeft(justification model.Justification, rightToLeft bool) float64 {
	switch {
	case justification == model.JustifyCenter:
		return 0.5
	case (justification == model.JustifyRight) != rightToLeft:
		return 1
	default:
		return 0
	}
}

// lines returns the lines that show in an area. With an ellipsis, those that do not fit are shortened or left out.
func (t *shapedText) lines(part *model.Part, area geom.Rect) (lines []*typeset.Line) {
	wrapWidth, width, maxLines := t.wrapWidth(part, area.Width()), math.Inf(1), math.Inf(1)
	if part.TextStyle != nil && part.TextStyle.Overflow == model.OverflowEllipsis {
		const tolerance = 0.5 // in layout units; the height may have been rounded down
		width, maxLines = (area.Width()-t.before-t.after)/t.size, max(1, math.Floor((area.Height()+tolerance)/t.lineHeight))
	}
	var last *typeset.Line
	var lastSpan typeset.Span
	for _, paragraph := range t.paragraphs {
		for span := range paragraph.Breaks(wrapWidth) {
			switch {
			case float64(len(lines)) >= maxLines:
				lines[len(lines)-1] = last.Ellipsized(lastSpan, width, t.style)
				return lines
			case paragraph.Fits(span, width):
				lines = append(lines, paragraph.Slice(span))
			default:
				lines = append(lines, paragraph.Ellipsized(span, width, t.style))
			}
			last, lastSpan = paragraph, span
		}
	}
	return lines
}
