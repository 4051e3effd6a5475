package widget

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/geom"
)

// Contains reports whether a point of the view lies in the part's box. As in Unreal, opacity and round corners do not count.
func (p *Placed) Contains(point geom.Point) bool {
	inverse, ok := p.Matrix.Invert()
	return ok && p.Size.X > 0 && p.Size.Y > 0 && p.Box().Contains(inverse.Apply(point))
}

// ShowsAt reports whether a part is visible at a point of the view: inside its box, and not cut off by a part that clips.
func (l *Layout) ShowsAt(index int, point geom.Point) bool {
	p := &l.Parts[index]
	if !p.Visible || !p.Contains(point) {
		return false
	}
	for clip := p.Clip; clip >= 0; clip = l.OuterClip(clip) {
		if !l.Parts[clip].Contains(point) {
			return false
		}
	}
	return true
}

// IsInside reports whether the part at the index inner is the part at the index outer, or one of its descendants.
func (l *Layout) IsInside(inner, outer int) bool { return l.Tree.IsInside(inner, outer) }

// TopAt returns the index of the frontmost visible part under a point, for an editor to select. A panel that paints nothing is picked
// only if nothing but its own ancestors is painted at the point. Otherwise a panel as large as the widget would make the parts behind it
// impossible to select. The same goes for an image where it is transparent, and for a part that is faded out.
func (l *Layout) TopAt(point geom.Point) (index int, found bool) {
	onlyPanels := true
	for _, i := range slices.Backward(l.Order) {
		if !l.ShowsAt(i, point) {
			continue
		}
		p := &l.Parts[i]
		paints := p.HasBackground || p.Part.Class.Info().Painted || p.Look.Text != ""
		holdsFound := found && l.IsInside(index, i)
		switch {
		case paints && p.Tint[model.ChannelA] > 0 && !l.IsClearAt(i, point):
			if holdsFound {
				return index, true
			}
			return i, true
		case !found || paints && onlyPanels && !holdsFound:
			index, found = i, true
		}
		onlyPanels = onlyPanels && !paints
	}
	return index, found
}

// HitsAt returns the indexes of the parts that the pointer is over: the frontmost part that it can reach, and that part's ancestors. The
// pointer passes through text and through panels that paint nothing, so a label is hit along with the button behind it. A part that is
// not enabled stops the pointer, but is not hit itself.
func (l *Layout) HitsAt(point geom.Point) (hits []int) {
	for _, i := range slices.Backward(l.Order) {
		p := &l.Parts[i]
		if !p.Hittable || !l.ShowsAt(i, point) {
			continue
		}
		for at := i; at >= 0; at = l.Parts[at].Parent {
			if l.Parts[at].Enabled && !slices.Contains(hits, at) {
				hits = append(hits, at)
			}
		}
		if p.HasBackground || p.Part.Class.Info().Control {
			break
		}
	}
	return hits
}

// PartsAt returns the names of the parts that [Layout.HitsAt] finds.
func (l *Layout) PartsAt(point geom.Point) []model.PartName { return l.namesOf(l.HitsAt(point)) }

func (l *Layout) namesOf(indexes []int) (names []model.PartName) {
	for _, index := range indexes {
		if name := l.Parts[index].Part.Name; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
