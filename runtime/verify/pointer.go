package verify

import (
	"fmt"
	"slices"

	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/widget"
)

// checkPointer tries a pointer step that the machine has taken against the real layout.
func (l *lookChecker) checkPointer(t *trial) {
	if t.input == nil || t.input.Pointer == nil || *t.input.Pointer == model.PointerLeave || !l.isStill(t.from.machines[0]) {
		return
	}
	change := l.firstChange()
	part := 0
	if !model.IsNone(t.input.WidgetName) {
		part = l.partIndex(t.input.WidgetName)
	}
	if change == nil || part < 0 {
		return
	}
	t.from.machines[0].Pose(&l.before)
	id := pointerID{stateKey{change.Definition, change.From}, change.To, part, *t.input.Pointer, l.hashPose(l.before.Looks)}
	if l.checkedPointers[id] {
		return
	}
	l.checkedPointers[id] = true
	if id.event == model.PointerEnter {
		l.checkHover(t, change, part)
	} else {
		l.checkClick(t, change, part)
	}
}

// pointerID is a pointer event that changed a state, in one pose.
type pointerID struct {
	from  stateKey
	to    model.StateName
	part  int
	event model.PointerEvent
	pose  uint64
}

// firstChange returns the first change of state that the last move made on the tracks in scope, or nil.
func (l *lookChecker) firstChange() *trackEvent {
	for i, event := range l.runner().events {
		if event.Kind == runtime.TransitionBegin && l.inScope(event.track) {
			return &l.runner().events[i]
		}
	}
	return nil
}

func (l *lookChecker) partIndex(name model.PartName) int {
	return slices.IndexFunc(l.parts, func(part *model.Part) bool { return model.Same(part.Name, name) })
}

// clickGrid is the number of rows, and of columns, in the grid of points at which a click on a part is tried.
const clickGrid = 4

// hitPoints returns the points of a grid over a part at which the pointer is on it.
func hitPoints(layout *widget.Layout, part, side int) (points []geom.Point) {
	p := &layout.Parts[part]
	for i := range side * side {
		x, y := (float64(i%side)+0.5)/float64(side), (float64(i/side)+0.5)/float64(side)
		if point := p.Matrix.Apply(geom.Pt(x*p.Size.X, y*p.Size.Y)); slices.Contains(layout.HitsAt(point), part) {
			points = append(points, point)
		}
	}
	return points
}

// checkClick reports a press or a release that was taken on a part which nobody can see. The pose before it is in l.before.
func (l *lookChecker) checkClick(t *trial, change *trackEvent, part int) {
	looks := l.before.Looks
	f := l.findingAt(InvisibleClickable, change.Definition, change.From)
	f.OtherState, f.Subject = change.To, model.Spell(l.parts[part].Name)
	if !l.isNew(&f) || len(hitPoints(l.comparer.Place(looks), part, clickGrid)) == 0 {
		return
	}
	if !l.fadedParts(looks)[part] {
		l.checkClickThrough(t, f, part)
		return
	}
	// The pointer enters a part before it presses it, which may bring the part into view.
	l.beforeInput(&l.scratch, t)
	l.applyAll(&l.scratch, &model.Step{Pointer: new(model.PointerEnter), WidgetName: t.input.WidgetName})
	revealed := false
	l.playToRest(l.scratch.Machine, func(pose []model.Look) { revealed = !l.fadedParts(pose)[part] })
	if revealed {
		return
	}
	fade := l.hidingProperty(part, looks, opacities)
	was := t.from.machines[0]
	f.causes, f.Cause = []string{l.subject(fade)}, l.causeIn(was, l.stateThatWrote(was, fade), fade)
	f.Message = fmt.Sprintf("%s cannot be seen in %s, but a click on it leads to %s, %s",
		sentenceName(l.parts[part]), f.State, change.To, l.describeHiding(fade, f.State))
	steps := mergeWaits(t.path())
	l.addFinding(f, steps,
		annotation{len(steps) - 2, "It cannot be seen", l.posePath(fade)}, annotation{len(steps) - 1, "It is clicked", nil})
}

// animatedCover returns the opaque part that an animation has put over another. A part that is covered by design, as a hot spot behind
// its picture is, does not count.
func (l *lookChecker) animatedCover(looks []model.Look, part int) (front int, covered bool) {
	front, covered = l.comparer.Covering(looks, part)
	isAnimatedApart := func(at int) bool { return l.animated[at] != 0 && !l.program.PartTree().IsInside(part, at) }
	return front, covered && l.selfOrAncestor(front, isAnimatedApart)
}

// checkClickThrough reports a click that was taken through an opaque part.
func (l *lookChecker) checkClickThrough(t *trial, f Finding, part int) {
	front, covered := l.animatedCover(l.before.Looks, part)
	if !covered {
		return
	}
	f.causes, f.Cause = []string{model.Spell(l.parts[front].Name)}, l.partCause(front, f.File.Document.(*model.Definition))
	f.Message = fmt.Sprintf("%s cannot be seen in %s, but a click on it leads to %s, because %s covers it and lets the pointer through. "+
		"Fix: let %[4]s stop the pointer, or refuse the click in %[2]s.",
		sentenceName(l.parts[part]), f.State, f.OtherState, partName(l.parts[front]))
	steps := mergeWaits(t.path())
	l.addFinding(f, steps, annotation{len(steps) - 1, "It is clicked, unseen", nil})
}

// playToRest plays a machine until the tracks in scope are at rest, and shows its pose at the start and at each sampled point.
func (l *lookChecker) playToRest(m runtime.Machine, see func([]model.Look)) {
	const maxSamples = 32
	for range maxSamples {
		m.Pose(&l.after)
		see(l.after.Looks)
		if _, wait := l.runner().view.NextSample(nil, m, Segments); wait == 0 || m.Tick(wait) != nil {
			return
		}
	}
}

// checkBlockedClicks reports a part that is faded out in a resting pose, but keeps the pointer from a control that can be seen.
func (l *lookChecker) checkBlockedClicks(t *trial, looks []model.Look, faded, showing []bool) {
	layout := l.comparer.Place(looks)
	blockers := xslices.Filter(layout.Order, func(part int) bool {
		p := &layout.Parts[part]
		return faded[part] && p.Hittable && (p.HasBackground || p.Part.Class.Info().Control)
	})
	for part := 0; part < len(l.parts) && len(blockers) > 0; part++ {
		p := &layout.Parts[part]
		isNestedButton := slices.ContainsFunc(l.nestedButtons, func(b nestedButton) bool { return b.part == part })
		if !showing[part] || !p.Hittable || !p.Enabled || !p.Part.Class.Info().Control && !isNestedButton && !l.isClicked(p.Part) {
			continue
		}
		centre := p.Bounds().Center()
		isThere := func(other int) bool { return layout.ShowsAt(other, centre) }
		if !isThere(part) || !slices.ContainsFunc(blockers, isThere) {
			continue
		}
		hits := layout.HitsAt(centre)
		at := slices.IndexFunc(hits, func(hit int) bool { return slices.Contains(blockers, hit) })
		// A part behind a visible one is out of reach on purpose.
		isInTheWay := func(hit int) bool {
			return showing[hit] && layout.Parts[hit].HasBackground && !layout.IsInside(part, hit)
		}
		if at < 0 || slices.Contains(hits, part) || slices.ContainsFunc(hits, isInTheWay) {
			continue
		}
		fade := l.hidingProperty(hits[at], looks, opacities)
		state := l.stateThatWrote(l.runner().Machine, fade)
		f := l.findingAt(InvisibleClickable, state.def, state.state)
		if f.Subject = model.Spell(l.parts[fade.Part].Name); l.isNew(&f) {
			f.causes, f.Cause = []string{l.subject(fade)}, l.causeIn(l.runner().Machine, state, fade)
			f.Message = fmt.Sprintf("%s cannot be clicked in %s: %s is in the way although it cannot be seen, %s",
				sentenceName(p.Part), f.State, partName(l.parts[hits[at]]), l.describeHiding(fade, f.State))
			steps := mergeWaits(t.path())
			l.addFinding(f, steps, annotation{len(steps) - 1, "It cannot be seen", l.posePath(fade)})
		}
	}
}

// isClicked reports whether a binding reacts to a press or a release on a part.
func (l *lookChecker) isClicked(part *model.Part) bool { return len(l.clickTargets(part)) > 0 }

// clickTargets returns the states that the bindings request for a press or a release on a part.
func (l *lookChecker) clickTargets(part *model.Part) (targets []stateKey) {
	for def := range l.machines {
		for _, b := range def.PointerBindings {
			tag, byTag := b.WidgetName.Tag()
			matches := byTag && part.HasTag(tag) || !model.IsNone(b.WidgetName) && model.Same(b.WidgetName, part.Name)
			if matches && (b.Event == model.PointerDown || b.Event == model.PointerUp) {
				targets = append(targets, stateKey{def, b.TargetState})
			}
		}
	}
	return targets
}
