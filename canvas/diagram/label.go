package diagram

import (
	"math"
	"slices"
	"strconv"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
)

// A label on a wire shows the transition's trigger, rules, actions and priority.

const (
	labelWidth      = 170
	labelLineHeight = 13
	// maxPhrases is how many rules, and how many actions, a label lists. Each starts a line.
	maxPhrases = 4
	// maxLabels limits the work of keeping labels apart.
	maxLabels = 60
)

var labelFont = scene.Font{Size: 10}

// pendingLabel is a label that will be drawn after all the wires, so that it lies on top of them.
type pendingLabel struct {
	index   int
	opacity float64
	// required is set for the wire that is selected or hovered. Its label is drawn even if there is no free space.
	required bool
}

// placedLabel records where the label of a wire was drawn.
type placedLabel struct {
	index int
	rect  geom.Rect
}

func labelSize(lines []Chip) (size geom.Point) {
	for _, line := range lines {
		size = geom.Pt(max(size.X, labelFont.Width(line.Text)+10), float64(labelLineHeight*len(lines)+4))
	}
	return size
}

// labelAt returns the wire whose label was last drawn at a point, or -1.
func (d *Diagram) labelAt(p geom.Point, zoom float64) int {
	for _, label := range slices.Backward(d.shownLabels) {
		if zoom >= detailZoom && label.rect.Contains(p) {
			return label.index
		}
	}
	return -1
}

func (g *Graph) labelOf(l *link) []Chip {
	var lines []Chip
	add := func(prefix string, phrases []string, tone palette.Tone) {
		if len(phrases) > maxPhrases {
			phrases = append(phrases[:maxPhrases-1], "+"+strconv.Itoa(len(phrases)-maxPhrases+1)+" more")
		}
		for _, phrase := range phrases {
			for _, line := range breakPhrase(prefix + phrase) {
				lines = append(lines, Chip{line, tone})
			}
			prefix = ""
		}
	}
	t, prefix := l.transition, "if "
	if !g.isConduit(l.from) {
		if trigger := DescribeTrigger(t); trigger != "" {
			add("", []string{trigger}, palette.Text)
		}
		if t.Trigger == model.TriggerCondition {
			prefix = "when "
		}
	}
	add(prefix, describeConditions(t), palette.Amber)
	add("do ", joinWith("and ", xslices.Map(t.Actions, DescribeAction)), palette.Accent)
	if t.Priority != 0 {
		add("priority ", []string{strconv.Itoa(t.Priority)}, palette.Muted)
	}
	return lines
}

// breakPhrase breaks a rule or an action that is too long for one line of a label.
func breakPhrase(phrase string) []string {
	if labelFont.Width(phrase) <= labelWidth {
		return []string{phrase}
	}
	return fitText(phrase, labelFont, labelWidth, []textSize{{labelFont.Size, 3}}).lines
}

// drawLabels puts each label near the middle of its wire, where it hides no node, note or other label. It returns the
// rectangles that are then taken.
func (d *drawing) drawLabels() []geom.Rect {
	slices.SortStableFunc(d.labels, func(a, b pendingLabel) int { // required labels come first
		return int(model.Bool(b.required).Number - model.Bool(a.required).Number)
	})
	taken, earlier := d.covered, d.shownLabels
	d.shownLabels = nil
	for _, b := range d.badges {
		if b.link.order > 0 && len(taken) < maxLabels {
			taken = append(taken, square(b.at, 7))
		}
	}
	for _, wire := range d.labels[:min(len(d.labels), maxLabels)] {
		lines := d.labelOf(&d.links[wire.index])
		if len(lines) == 0 {
			continue
		}
		r, free := d.placeLabel(wire.index, labelSize(lines), taken)
		if !free && !wire.required {
			continue
		}
		// A hovered label is placed first, and so could get a better position. Keep the old one, or it would slip from under the pointer.
		at := slices.IndexFunc(earlier, func(label placedLabel) bool { return label.index == wire.index })
		if wire.required && at >= 0 && !slices.ContainsFunc(taken, earlier[at].rect.Overlaps) {
			r = earlier[at].rect
		}
		taken, d.shownLabels = append(taken, r), append(d.shownLabels, placedLabel{wire.index, r})
		border := palette.Fade(d.colors.CardEdge, wire.opacity)
		d.scene.Add(scene.Box{Rect: r, Radius: 5, Fill: d.colors.Canvas, Stroke: border, StrokeWidth: 1})
		for i, line := range lines {
			at := geom.Pt(r.Center().X, r.Min.Y+2+labelLineHeight*(float64(i)+0.5))
			d.addText(at, 0.5, line.Text, labelFont, d.tone(line.Tone, wire.opacity))
		}
	}
	return taken
}

// FirstClear returns the first of some points at which a mark of a radius would cover no label of the last scene. If there is
// none, it returns the first point.
func (d *Diagram) FirstClear(points []geom.Point, radius float64) geom.Point {
	isClear := func(p geom.Point) bool { return !slices.ContainsFunc(d.shownTexts, square(p, radius).Overlaps) }
	return points[max(0, slices.IndexFunc(points, isClear))]
}

// MarkPoint returns a point on a wire, or else beside it, at which a mark of a radius covers no node, and no label of the last scene.
func (d *Diagram) MarkPoint(item editor.Item, radius float64) (geom.Point, bool) {
	wire := d.linkOf(item)
	if wire < 0 {
		return geom.Point{}, false
	}
	path := d.path(wire)
	length := pathLength(path)
	var points []geom.Point
	for _, offset := range [...]float64{0, 1, -1, 2, -2, 3, -3} {
		for _, fraction := range [...]float64{0.72, 0.8, 0.62, 0.5, 0.38, 0.28, 0.2} {
			at := pointAlong(path, fraction*length)
			at = at.Add(pointAlong(path, fraction*length+1).Sub(at).Unit().Perpendicular().Mul(offset * radius))
			if d.IsFree(square(at, radius)) {
				points = append(points, at)
			}
		}
		if len(points) > 0 && len(d.shownTexts) == 0 {
			break
		}
	}
	return d.FirstClear(append(points, pointAlong(path, length/2)), radius), true
}

func (d *drawing) placeLabel(wire int, size geom.Point, taken []geom.Rect) (_ geom.Rect, free bool) {
	path := d.path(wire)
	length := pathLength(path)
	// Prefer a position on the wire (offset 0), then one beside it. In a bundle, prefer the wire's own outer side.
	offsets := []float64{0, 1, -1}
	if start := d.wires[wire].ends[0]; start.offset != 0 {
		offsets = []float64{math.Copysign(1, float64(start.offset)*start.side.along().Dot(start.side.normal().Perpendicular())), 0}
	}
	best := centered(pointAlong(path, length/2), size)
	for _, offset := range offsets {
		for _, fraction := range [...]float64{0.5, 0.38, 0.62, 0.26, 0.74} {
			at := pointAlong(path, fraction*length)
			normal := pointAlong(path, fraction*length+1).Sub(at).Unit().Perpendicular()
			reach := (size.X*math.Abs(normal.X)+size.Y*math.Abs(normal.Y))/2 + 3
			r, margin := centered(at.Add(normal.Mul(offset*reach)), size), 2.0
			if offset == 0 {
				margin = arrowLength + 2
			}
			switch {
			case !d.IsFree(r.Grow(margin)), slices.ContainsFunc(taken, r.Grow(2).Overlaps), d.noteGrid.firstIn(r, -1, -1) >= 0:
			case !d.crossedByOther(r, wire):
				return r, true
			case !free:
				best, free = r, true
			}
		}
	}
	return best, free
}

// crossedByOther reports whether another labelled wire passes through a label. With many wires that is unavoidable, and is not checked.
func (d *drawing) crossedByOther(r geom.Rect, own int) bool {
	return len(d.labels) < manyWires && slices.ContainsFunc(d.labels, func(other pendingLabel) bool {
		return other.index != own && pathTouches(d.path(other.index), r)
	})
}
