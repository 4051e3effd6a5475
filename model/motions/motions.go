// Package motions is the library of ready-made motions, such as Fade in and Shake. Each becomes ordinary keys of a clip.
//
// It is internal to the application, and not part of the public API.
package motions

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
)

// Motion is one entry of the library.
type Motion struct {
	// Group is the heading that the motion is listed under.
	Group string
	Name  string
	// Length is how long the motion takes for one part.
	Length model.Seconds

	// suits is nil if the motion can animate any part. Otherwise needs describes the parts that it accepts, for an error message.
	suits func(*model.Part) bool
	needs string
	write func(*writer)
}

// Named returns the motion with a name, or nil.
func Named(name string) *Motion {
	return xslices.First(All, func(m *Motion) bool { return m.Name == name })
}

// Suits reports whether the motion can animate a part.
func (m *Motion) Suits(part *model.Part) bool { return m.suits == nil || m.suits(part) }

// Part is a part of a widget that has been laid out.
type Part struct {
	*model.Part
	// Parent is an index of [Stage.Parts], or -1 for the root.
	Parent int
	// Box is where layout has put the part, before any render transform, from the root's corner.
	Box geom.Rect
	// Shown is the part's look at the time when the motion starts, or nil if the part is at rest. Entrances end at the rest
	// look, and the other motions start from this one.
	Shown *model.Look
}

// Stage is the widget that a motion is dropped on.
type Stage struct {
	// Parts holds every part, in the order of [model.Widget.Parts].
	Parts []Part
	// CanAddParts is set if the widget may be edited, which a Widget Blueprint may not.
	CanAddParts bool
}

// Plan is a motion that has been worked out for some parts.
type Plan struct {
	Name   string
	Tracks []model.ClipTrack
	// End is the time of the last key.
	End model.Seconds
	// WidgetEdits add the parts that the tracks need, such as the strip of a shine. They apply to the document that holds the widget.
	WidgetEdits []edit.Edit

	root model.PartName
}

// Each part starts stagger seconds after the previous part, or sooner if the last part would otherwise wait longer than maxWait.
const stagger, maxWait model.Seconds = 0.05, 1

// Plan computes the motion for the parts at the chosen indexes. It leaves out the parts that the motion does not suit, and staggers the
// others in reading order.
func (m *Motion) Plan(stage Stage, chosen []int, start model.Seconds) (*Plan, error) {
	if len(chosen) == 0 {
		return nil, errors.New("select a part first")
	}
	chosen = xslices.Filter(slices.Compact(slices.Sorted(slices.Values(chosen))), func(i int) bool { return m.Suits(stage.Parts[i].Part) })
	if len(chosen) == 0 {
		return nil, fmt.Errorf("%s needs %s", m.Name, m.needs)
	}
	chosen = stage.outermost(chosen)
	plan := &Plan{Name: m.Name, root: stage.Parts[0].Name}
	gap := min(stagger, maxWait/model.Seconds(max(1, len(chosen)-1)))
	for n, index := range stage.readingOrder(chosen) {
		part := stage.Parts[index]
		if index > 0 && model.IsNone(part.Name) {
			return nil, errors.New("a part needs a name before it can be animated")
		}
		m.write(&writer{plan: plan, stage: stage, index: index, part: part, start: start + model.Seconds(n)*gap, length: m.Length})
	}
	return plan, nil
}

// outermost leaves out each part that is inside another of the parts, since it already moves with that one.
func (s Stage) outermost(indexes []int) []int {
	return xslices.Filter(indexes, func(index int) bool {
		for index > 0 {
			if index = s.Parts[index].Parent; slices.Contains(indexes, index) {
				return false
			}
		}
		return true
	})
}

// readingOrder sorts parts into rows from the top, and each row from the left.
func (s Stage) readingOrder(indexes []int) []int {
	slices.SortStableFunc(indexes, func(a, b int) int { return cmp.Compare(s.Parts[a].Box.Min.Y, s.Parts[b].Box.Min.Y) })
	for rest := indexes; len(rest) > 0; {
		count, middle := 1, s.Parts[rest[0]].Box.Center().Y
		for ; count < len(rest) && s.Parts[rest[count]].Box.Min.Y <= middle; count++ {
			middle = min(middle, s.Parts[rest[count]].Box.Center().Y)
		}
		slices.SortStableFunc(rest[:count], func(a, b int) int { return cmp.Compare(s.Parts[a].Box.Min.X, s.Parts[b].Box.Min.X) })
		rest = rest[count:]
	}
	return indexes
}
