package verify

import (
	"fmt"
	"hash/maphash"
	"slices"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/widget"
)

// checkFocus checks where the focus can be in a resting pose, and where the arrow keys can take it.
func (l *lookChecker) checkFocus(t *trial, looks []model.Look, showing []bool) {
	layout := l.comparer.Place(looks)
	stops := layout.FocusableParts()
	inSight := xslices.Filter(stops, func(part int) bool { return showing[part] })
	followsFocus := l.followsFocus()
	// When the whole widget is hidden, moving the focus is the game's job, unless the machine itself reacts to the focus.
	if len(inSight) < len(stops) && (followsFocus || len(inSight) > 0) {
		ways := []hidingMethod{opacities, scales}
		if followsFocus {
			ways = append(ways, translations)
		}
		for _, by := range ways {
			isHidden := l.partsHiddenBy(looks, by)
			if part, found := xslices.Find(stops, func(part int) bool { return isHidden[part] }); found {
				l.reportHiddenStop(t, part, l.hidingProperty(part, looks, by))
			}
		}
		layout = l.comparer.Place(looks)
	}
	if len(inSight) > 0 {
		l.checkGamepad(t, layout, inSight, showing)
	}
}

func (l *lookChecker) followsFocus() bool {
	return l.inputs.usesFocus || slices.ContainsFunc(l.inputs.bound, func(step *model.Step) bool { return step.Focus != nil })
}

func (l *lookChecker) reportHiddenStop(t *trial, part int, property runtime.Property) {
	state := l.stateThatWrote(l.runner().Machine, property)
	f := l.findingAt(HiddenFocus, state.def, state.state)
	f.Subject = model.Spell(l.parts[property.Part].Name)
	if !l.isNew(&f) {
		return
	}
	f.causes, f.Cause = []string{l.subject(property)}, l.causeIn(l.runner().Machine, state, property)
	f.Message = fmt.Sprintf("The focus can rest on %s in %s, where it cannot be seen, %s",
		partName(l.parts[part]), f.State, l.describeHiding(property, f.State))
	steps := append(mergeWaits(t.path()), model.Step{Focus: new(true), WidgetName: l.parts[part].Name})
	l.addFinding(f, steps, annotation{len(steps) - 1, "It has the focus, unseen", l.posePath(property)})
}

// checkFocusLeft reports a part that had the focus while it could be seen, and still has it in a resting pose that hides it.
func (l *lookChecker) checkFocusLeft(t *trial, looks []model.Look) {
	name := l.runner().Machine.FocusedPart()
	if name == "" {
		return
	}
	state, part := l.innermostState(), l.partIndex(name)
	f := l.findingAt(HiddenFocus, state.def, state.state)
	f.Subject = string(name)
	if part < 0 || !l.isNew(&f) {
		return
	}
	showing := l.comparer.Showing(looks)
	if showing[part] || !showing[0] {
		return
	}
	steps := mergeWaits(t.path())
	given := len(steps) - 1
	for given > 0 && steps[given].Focus == nil {
		given--
	}
	if !l.comparer.Showing(l.poses(l.program, steps[:given])[given])[part] {
		return
	}
	f.causes = []string{f.Subject}
	f.Message = fmt.Sprintf("The focus cannot be seen in %s, because it stays on %s, which is hidden there. "+
		"Fix: have the game move the focus, or hide %[2]s only when it does not have it.", f.State, name)
	l.addFinding(f, steps, annotation{given, "It takes the focus", nil}, annotation{len(steps) - 1, "It is hidden, and still has it", nil})
}

// checkGamepad reports the controls that the pointer can use, but that no arrow keys lead to.
func (l *lookChecker) checkGamepad(t *trial, layout *widget.Layout, inSight []int, showing []bool) {
	// A control behind a dialog is out of reach on purpose.
	isUsable := func(part int) bool { return slices.Contains(layout.HitsAt(layout.Parts[part].Bounds().Center()), part) }
	first, found := xslices.Find(inSight, isUsable)
	if !found {
		return
	}
	// Navigation ignores render transforms, so most poses need not be tried.
	var arrangement maphash.Hash
	arrangement.SetSeed(l.observations.seed)
	for _, part := range inSight {
		maphash.WriteComparable(&arrangement, layout.Parts[part].LayoutRect)
		maphash.WriteComparable(&arrangement, [2]int{part, first})
	}
	if l.observations.arrangements[arrangement.Sum64()] {
		return
	}
	l.observations.arrangements[arrangement.Sum64()] = true
	reached := layout.ReachableByArrows(first)
	isReached, isStop := xslices.Set(reached), xslices.Set(inSight)
	// A part is usable without the pointer if it contains a focusable control, since a key press reaches the parts around the focused
	// control too, or if it is inside such a control.
	hasStop := func(part int) bool {
		return slices.ContainsFunc(inSight, func(stop int) bool { return layout.IsInside(stop, part) || layout.IsInside(part, stop) })
	}
	var lost, unfocusable []int
	for part, p := range l.parts {
		switch {
		case isStop[part] && !isReached[part] && !l.hasShortcut(p, reached) && isUsable(part):
			lost = append(lost, part)
		case !isStop[part] && showing[part] && l.isClicked(p) && !hasStop(part) && !l.hasShortcut(p, reached) && isUsable(part):
			unfocusable = append(unfocusable, part)
		}
	}
	l.reportOutOfReach(t, lost, first, fmt.Sprintf("no arrow leads there from %s. "+
		"Fix: line it up with another control, or give one an explicit navigation rule to it.", partName(l.parts[first])))
	l.reportOutOfReach(t, unfocusable, first,
		"it cannot take the focus. Fix: make it focusable, or bind an input action to the same state.")
}

// hasShortcut reports whether an input action, or a click on one of the reached controls, requests the same state as a click on a part.
func (l *lookChecker) hasShortcut(part *model.Part, reached []int) bool {
	return slices.ContainsFunc(l.clickTargets(part), func(target stateKey) bool {
		doesTheSame := func(b model.InputBinding) bool { return model.Same(b.TargetState, target.state) }
		isAlike := func(other int) bool {
			return target.state != "" && slices.Contains(l.clickTargets(l.parts[other]), target)
		}
		return slices.ContainsFunc(target.def.InputBindings, doesTheSame) || slices.ContainsFunc(reached, isAlike)
	})
}

func (l *lookChecker) reportOutOfReach(t *trial, parts []int, from int, cause string) {
	parts = slices.DeleteFunc(parts, func(part int) bool { return l.observations.outOfReach[part] })
	if len(parts) == 0 {
		return
	}
	for _, part := range parts {
		l.observations.outOfReach[part] = true
	}
	state := l.innermostState()
	f := l.findingAt(GamepadUnreachable, state.def, state.state)
	f.Subject, f.Size, f.Cause = model.Spell(l.parts[parts[0]].Name), float64(len(parts)), l.partCause(parts[0], state.def)
	names := xslices.Map(parts, func(part int) string { return partName(l.parts[part]) })
	f.Message = fmt.Sprintf("A gamepad cannot reach %s%s, because %s", words.List(names), during(f.State), cause)
	steps := append(mergeWaits(t.path()), model.Step{Focus: new(true), WidgetName: l.parts[from].Name})
	l.addFinding(f, steps, annotation{len(steps) - 1, "No arrows lead there from here", nil})
}
