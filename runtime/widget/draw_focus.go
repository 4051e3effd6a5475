package widget

import "wbpsm/model"

// Unreal draws a blue line, one unit wide, inside the edge of the focused widget. That is lost on blue art and in a small window, so the
// focus ring has a wider line, and a white one around it.
const focusBlueWidth, focusWhiteWidth = 3, 4

// focusBlue is Unreal's #0070E0.
var focusBlue = model.Color{0, 0.162, 0.745, 1}

// ringedPart returns the part that gets the ring while a part has the focus. For a nested widget that is its root, which is what grows or
// moves when the widget reacts to the focus.
func (l *Layout) ringedPart(focused int) int {
	for l.Parts[focused].Part.Class == model.ClassUserWidget && focused+1 < len(l.Parts) && l.Parts[focused+1].Parent == focused {
		focused++
	}
	return focused
}

func (d *DrawList) addFocusRing() {
	d.role = RoleFocusRing
	p, brush := d.placed, d.mainBrush()
	white := model.Color{1, 1, 1, p.inheritedTint[model.ChannelA]}
	inner := Command{
		Kind: DrawBox, Rect: p.Box(), Radii: cornerRadii(&brush, p.Box()),
		OutlineWidth: focusBlueWidth, OutlineColor: focusBlue.Times(white),
	}
	outer := Command{Kind: DrawBox, Rect: p.Box().Grow(focusWhiteWidth), OutlineWidth: focusWhiteWidth, OutlineColor: white}
	for corner, radius := range inner.Radii {
		outer.Radii[corner] = radius + focusWhiteWidth
	}
	d.add(&outer)
	d.add(&inner)
}
