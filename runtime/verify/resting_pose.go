package verify

import (
	"fmt"
	"slices"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/inspect"
	"wbpsm/runtime/tester"
)

// restingPose is the pose in which the widget first came to rest with a certain set of active states.
type restingPose struct {
	looks   []model.Look
	origins []inspect.Origin
	path    []*model.Step
}

// checkRest compares a resting pose with the first one seen with the same active states. Only values that earlier
// states left behind can depend on the path, so values that an active state writes, as a loop does, are not compared.
func (l *lookChecker) checkRest(t *trial) {
	r := l.runner()
	if !l.isStill(r.Machine) {
		return
	}
	active := l.activeStates()
	r.Machine.Pose(&l.after)
	l.checkLayout(t, active, l.after.Looks)
	l.origins = r.view.Origins(l.origins, r.Machine)
	first := l.restingPoses[active]
	if first == nil {
		l.restingPoses[active] = &restingPose{slices.Clone(l.after.Looks), slices.Clone(l.origins), t.path()}
		return
	}
	if !l.comparer.Compare(first.looks, l.after.Looks).Noticeable() {
		return
	}
	leftovers := l.mixed(first.looks, l.after.Looks, func(i int) bool {
		a, b := first.origins[i], l.origins[i]
		return !a.Live && !b.Live && (l.inScope(a.Track) || l.inScope(b.Track))
	})
	if l.comparer.Compare(first.looks, leftovers).Noticeable() {
		l.reportRest(t, first, l.mainCause(first.looks, leftovers))
	}
}

func (l *lookChecker) reportRest(t *trial, first *restingPose, cause runtime.Property) {
	index := slices.Index(l.properties, cause)
	track := l.origins[index].Track
	if !l.inScope(track) {
		track = first.origins[index].Track
	}
	m := l.runner().tracks[track]
	for m.Child(m.State()).Running() {
		m = m.Child(m.State())
	}
	part, f := l.parts[cause.Part], l.findingAt(PathDependentLook, m.Definition(), m.State())
	f.Subject = l.subject(cause)
	difference := l.comparer.Compare(first.looks, l.after.Looks)
	if !l.isNewAtSize(&f, difference.Size()) {
		return
	}
	firstPath, secondPath := mergeWaits(first.path), mergeWaits(t.path())
	steps, firstCount := l.joinPaths(first.path, t.path())
	firstStates, secondStates := l.statesEntered(firstPath, m.Definition()), l.statesEntered(secondPath, m.Definition())
	f.Message = fmt.Sprintf("%s looks different in %s from one time to the next: %s rests at %s after %s, but at %s %s, "+
		"because %[2]s keeps what earlier states left.", sentenceName(difference.Part), f.State, propertyName(part, cause.Target),
		formatProperty(&l.after.Looks[cause.Part], cause.Target), formatPath(secondStates),
		formatProperty(&first.looks[cause.Part], cause.Target), describeOtherPath(firstStates, secondStates))
	f.Cause = l.causeIn(l.runner().Machine, stateKey{m.Definition(), m.State()}, cause)
	f.Shots = []Shot{{"By one path", first.looks, difference.Part}, {"By another", slices.Clone(l.after.Looks), difference.Part}}
	f.Other = l.witness(l.inWholeFrames(firstPath))
	isFixed := func(poses [][]model.Look) bool {
		return !l.changeFrom(cause, poses[firstCount], poses[len(steps)]).Noticeable()
	}
	if f.File == l.program.Bundle().Root {
		// If two uninterrupted paths leave different values, returning to rest would only choose a third.
		if normal := l.normalLook(f.State); normal == nil || !normal.ambiguous[index] {
			l.offerToRest(&f, steps, isFixed)
		}
		if hold, ok := l.holdNormalValue(f.State, cause); ok && len(f.Fixes) == 0 {
			l.offer(&f, hold, steps, isFixed, f.State)
		}
		for _, name := range appendName(nil, slices.Concat(secondStates, firstStates)...) {
			restore := edit.Set(model.Path("States").Index(l.machines[m.Definition()].Index(name)).Field("bRestoreState"), true)
			l.offer(&f, edit.Batch("Restore after "+string(name), restore), steps, isFixed, name)
		}
	}
	f.causes = []string{f.Subject}
	f.adviseUnlessFixable("have " + string(f.State) + " set it")
	expectedPaths := l.posePath(cause)
	l.addFinding(f, steps,
		annotation{firstCount - 1, "At rest by one path", expectedPaths}, annotation{len(steps) - 1, "At rest by another", expectedPaths})
}

// offerToRest offers to make what no state animates return to rest. A state whose normal look has a value from an earlier state
// then holds that value itself.
func (l *lookChecker) offerToRest(f *Finding, steps []model.Step, isFixed fixCheck) {
	def := l.rootDefinition()
	edits := []edit.Edit{edit.Set("UnanimatedProperties", model.UnanimatedRest)}
	for _, state := range def.States {
		normal := l.normalLook(state.StateName)
		if normal == nil {
			continue
		}
		var inherited []runtime.Property
		for i, p := range l.properties {
			rest := l.parts[p.Part].RestLook()
			if normal.origins[i].Track != noTrack && !nearlyEqual(valueOf(normal.looks, p), rest.Component(p.Target, p.Component)) {
				inherited = xslices.AppendNew(inherited, runtime.Property{Part: p.Part, Target: p.Target})
			}
		}
		for _, p := range inherited {
			if hold, ok := l.holdNormalValue(state.StateName, p); ok {
				edits = append(edits, hold)
			}
		}
	}
	l.offer(f, edit.Edit{Name: "Return to rest", Apply: func(doc model.Document) (model.Document, error) {
		// Several findings have this fix, and Fix all applies each of them.
		if def, ok := doc.(*model.Definition); ok && def.UnanimatedProperties == model.UnanimatedRest {
			return doc, nil
		}
		return edit.Batch("", edits...).Apply(doc)
	}}, steps, isFixed, everyState)
}

// holdNormalValue returns the edit that makes a state write the value that a property normally has there, if that is possible.
func (l *lookChecker) holdNormalValue(name model.StateName, property runtime.Property) (edit.Edit, bool) {
	machine, normal := l.machines[l.rootDefinition()], l.normalLook(name)
	if normal == nil || !normal.inherits(l.properties, property.Part, property.Target) {
		return edit.Edit{}, false
	}
	index := machine.Index(name)
	if state := machine.Effective[index]; state.Class != nil || !machine.CanGainCurves(state) {
		return edit.Edit{}, false
	}
	look := normal.looks[property.Part]
	motion := edit.Motion{Part: l.parts[property.Part].Name, Target: property.Target, From: look, To: look}
	if property.Part == 0 {
		motion.Part = "" // the editor leaves the root's name empty
	}
	return edit.Batch(fmt.Sprintf("Have %s set it", name), edit.Animate(index, motion)), true
}

// joinPaths returns steps that follow one path and then another, each from the start, and how many steps the first takes.
func (l *lookChecker) joinPaths(first, second []*model.Step) (steps []model.Step, firstCount int) {
	steps = mergeWaits(first)
	firstCount = len(steps)
	if len(first) <= len(second) && slices.Equal(first, second[:len(first)]) {
		return append(steps, mergeWaits(second[len(first):])...), firstCount
	}
	// Focus, functions and view models belong to the widget and survive a recycle, so extra steps reset them.
	start, end := runtime.Start(l.program), l.play(l.program, steps, nil).Machine
	if end.Focused() {
		steps = append(steps, model.Step{Focus: new(false)})
	}
	var undo [keyVariable]model.Step
	for _, v := range l.variables.all {
		was := storedIn(start.Tracks(), v).Constant()
		if v.kind != keyVariable && was != storedIn(end.Tracks(), v).Constant() {
			l.addWrite(&undo[v.kind], setting{v, was})
		}
	}
	resets := slices.DeleteFunc(undo[:], func(step model.Step) bool { return !tester.HasInput(&step) })
	if len(resets) > 0 {
		// Stop first, so that no binding overwrites the reset values.
		steps = append(steps, model.Step{Stop: true})
	}
	return slices.Concat(steps, resets, []model.Step{{Recycle: true}}, mergeWaits(second)), firstCount
}

func (j *job) statesEntered(steps []model.Step, def *model.Definition) (entered []model.StateName) {
	j.play(j.programs[0], steps, func(event runtime.Event) {
		if event.Kind == runtime.StateEntering && event.Definition == def {
			entered = append(entered, event.State)
		}
	})
	return entered
}

func formatPath(states []model.StateName) string {
	const maxStates = 5
	if len(states) > maxStates {
		return "… → " + words.Join(states[len(states)-maxStates:], " → ")
	}
	return words.Join(states, " → ")
}

func describeOtherPath(states, alreadyDescribed []model.StateName) string {
	switch {
	case len(states) == 1:
		return "when it is entered first"
	case slices.Equal(states, alreadyDescribed):
		return "when the same path has different timing"
	}
	return "after " + formatPath(states)
}
