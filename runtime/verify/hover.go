package verify

import (
	"fmt"
	"slices"

	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/widget"
)

// A hover may take this much of a part's area from under the pointer, in a strip along its edge that is at most this many pixels wide.
// A lift of a few pixels stays below both.
const maxLostArea, maxLostWidth = 0.15, 24

// checkHover reports a hover that takes the part from under a pointer which stays still. The pose before it is in l.before.
func (l *lookChecker) checkHover(t *trial, change *trackEvent, part int) {
	const side = 12
	f := l.findingAt(HoverFlicker, change.Definition, change.To)
	f.Subject = model.Spell(l.parts[part].Name)
	if !l.isNew(&f) || !l.leavingChangesState(t) {
		return
	}
	before := l.comparer.Place(l.before.Looks)
	grid, inset := hitPoints(before, part, side), insetPoints(before, part)
	points := slices.Concat(grid, inset)
	m, maxLost := l.scratch.Machine, 0
	m.Restore(l.runner().Machine)
	var worst []model.Look
	var wait model.Step
	l.playToRest(m, func(pose []model.Look) {
		layout := l.comparer.Place(pose)
		isLost := func(point geom.Point) bool { return !slices.Contains(layout.HitsAt(point), part) }
		lost := xslices.Count(grid, isLost)
		isTooMuch := lost > int(maxLostArea*float64(len(grid))) || slices.ContainsFunc(inset, isLost)
		if isTooMuch && (worst == nil || lost > maxLost) {
			maxLost, worst, wait = lost, slices.Clone(pose), tester.WaitStep(m.Time()-l.runner().Machine.Time())
		}
	})
	if worst == nil {
		return
	}
	f.Size = float64(maxLost) / float64(max(1, len(grid)))
	where := fmt.Sprintf("on %.0f%% of its area", 100*f.Size)
	if f.Size <= maxLostArea {
		where = "near its edge"
	}
	cause := l.causeOfLoss(part, points, worst)
	f.Message = fmt.Sprintf("%s flickers under a pointer that stays still, %s, because %s takes it from "+
		"under the pointer as %s goes to %s. Fix: keep %s in place and uncovered, and animate a part inside it.",
		sentenceName(l.parts[part]), where,
		f.State, propertyName(l.parts[cause.Part], cause.Target), formatProperty(&worst[cause.Part], cause.Target), partName(l.parts[part]))
	f.Cause = l.causeIn(m, stateKey{change.Definition, change.To}, cause)
	f.Shots = []Shot{{"Before the hover", slices.Clone(l.before.Looks), l.parts[part]}, {"Hovered", worst, l.parts[part]}}
	steps := append(mergeWaits(t.path()), wait, leaveStep(t.input))
	l.addFinding(f, steps, annotation{len(steps) - 2, "It is no longer under the pointer", l.posePath(cause)})
}

// insetPoints returns a point inside the middle of each edge of a part, just further in than the widest strip that may be lost. It leaves
// out the edges of a small part, for which the limit on the area is stricter.
func insetPoints(layout *widget.Layout, part int) (points []geom.Point) {
	const inset = maxLostWidth + 1
	p := &layout.Parts[part]
	if inset < maxLostArea*p.Size.X {
		points = append(points, geom.Pt(inset, p.Size.Y/2), geom.Pt(p.Size.X-inset, p.Size.Y/2))
	}
	if inset < maxLostArea*p.Size.Y {
		points = append(points, geom.Pt(p.Size.X/2, inset), geom.Pt(p.Size.X/2, p.Size.Y-inset))
	}
	return xslices.Filter(xslices.Map(points, p.Matrix.Apply), func(point geom.Point) bool {
		return slices.Contains(layout.HitsAt(point), part)
	})
}

func leaveStep(enter *model.Step) model.Step {
	leave := *enter
	leave.Pointer = new(model.PointerLeave)
	return leave
}

// leavingChangesState reports whether the pointer's leaving would undo the last move's hover, once that has played.
func (l *lookChecker) leavingChangesState(t *trial) bool {
	m := l.scratch.Machine
	m.Restore(l.runner().Machine)
	l.playToRest(m, func([]model.Look) {})
	active := func() [][]model.StateName { return xslices.Map(m.Tracks(), runtime.Machine.Active) }
	hovered := active()
	l.applyAll(&l.scratch, new(leaveStep(t.input)))
	return !slices.EqualFunc(hovered, active(), slices.Equal)
}

// causeOfLoss returns the property whose change from l.before takes a part from under the most points.
func (l *lookChecker) causeOfLoss(part int, points []geom.Point, hovered []model.Look) runtime.Property {
	return l.causeBy(l.before.Looks, hovered, func(pose []model.Look) float64 {
		layout := l.comparer.Place(pose)
		return float64(xslices.Count(points, func(point geom.Point) bool { return !slices.Contains(layout.HitsAt(point), part) }))
	})
}
