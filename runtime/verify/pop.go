package verify

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/inspect"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/verify/internal/posediff"
)

// checkPop compares the pose just before a move's changes of state with the pose just after.
func (l *lookChecker) checkPop(t *trial) {
	change := l.abruptChange()
	// The game forces a state without a transition, so nothing could blend it.
	if change == nil || t.isForced() {
		return
	}
	was := t.from.machines[0]
	if t.waits() && t.input.Wait.Duration() > time.Microsecond {
		was = l.beforeInput(&l.scratch, t)
		_ = was.Tick(t.input.Wait.Duration() - time.Microsecond)
	}
	was.Pose(&l.before)
	l.runner().Machine.Pose(&l.after)
	before, after := l.before.Looks, l.after.Looks
	jump := l.comparer.Compare(before, after)
	if jump.Noticeable() && len(l.search.scope) < len(l.tracks) {
		// A jump that another track causes at the same time is reported by that track's search.
		then := l.runner().view.Origins(nil, was)
		l.origins = l.runner().view.Origins(l.origins, l.runner().Machine)
		after = l.mixed(before, after, func(i int) bool { return l.inScope(then[i].Track) || l.inScope(l.origins[i].Track) })
		if own := l.comparer.Compare(before, after); own.Size() < jump.Size() {
			jump = own
		}
	}
	interrupted := was.Tracks()[change.track]
	for range change.Depth {
		interrupted = interrupted.Child(interrupted.State())
	}
	l.addFrame(t, change, interrupted, jump)
	if l.isCut(t, change) {
		return
	}
	if jump.Noticeable() {
		l.reportPop(t, change, was, interrupted, jump, after)
	} else {
		l.checkBlend(t, change)
	}
}

// checkBlend reports a blend that hides a jump, but is over within a frame. The pose before the change is in l.before.
func (l *lookChecker) checkBlend(t *trial, change *trackEvent) {
	source := l.blendSource(change)
	if !l.blends(change) || source.BlendTime.Duration() >= slowFrame {
		return
	}
	before, after := l.before.Looks, slices.Clone(l.before.Looks)
	values := l.runner().view.Values(l.runner().Machine, false)
	for i, p := range l.properties[:min(len(l.properties), len(values))] {
		after[p.Part].SetComponent(p.Target, p.Component, values[i])
	}
	jump, f := l.comparer.Compare(before, after), l.findingAt(ShortBlend, change.Definition, change.To)
	f.OtherState, f.Path = change.From, transitionPath(change.Definition, source)
	if !jump.Noticeable() || !l.isNewAtSize(&f, jump.Size()) {
		return
	}
	f.Message = fmt.Sprintf("%s jumps by %s on %s → %s at 30 frames a second, because the blend of %v s is over within a frame.",
		sentenceName(jump.Part), jump, change.From, change.To, source.BlendTime)
	f.Shots = []Shot{{"Just before", slices.Clone(before), jump.Part}, {"A frame later", after, jump.Part}}
	if f.File == l.program.Bundle().Root {
		longer := edit.Set(f.Path.Field("BlendTime"), blendChoices[0].time)
		f.Fixes = append(f.Fixes, edit.Batch(fmt.Sprintf("Lengthen the blend to %v s", blendChoices[0].time), longer))
	}
	f.causes = []string{string(f.Path)}
	f.adviseUnlessFixable("lengthen the blend")
	steps, shown := append(mergeWaits(t.path()), tester.WaitStep(tester.Frames(2))), l.posePath(l.mainCause(before, after))
	l.addFinding(f, steps, annotation{len(steps) - 2, "The blend begins", shown}, annotation{len(steps) - 1, "It is over", shown})
}

func transitionPath(def *model.Definition, t *model.Transition) model.Path {
	return model.Path("Transitions").Index(slices.Index(def.Transitions, t))
}

// abruptChange returns the change of state to blame for a jump at the end of the last move: the last one without a
// blend, or else the last one. It returns nil if there was none.
func (l *lookChecker) abruptChange() (blamed *trackEvent) {
	r := l.runner()
	for i := range r.events {
		event := &r.events[i]
		if event.Kind == runtime.TransitionBegin && l.inScope(event.track) && r.Machine.Time()-event.Time < time.Microsecond &&
			(blamed == nil || !l.blends(event) || l.blends(blamed)) {
			blamed = event
		}
	}
	return blamed
}

// blendSource returns the transition that supplies a change's blend, or nil.
func (l *lookChecker) blendSource(change *trackEvent) *model.Transition {
	if change.Transition == nil && change.Cause == runtime.CauseTimeout {
		return firstTransition(l.machines[change.Definition], change.From, change.To)
	}
	return change.Transition
}

func (l *lookChecker) blends(change *trackEvent) bool {
	source := l.blendSource(change)
	return source != nil && source.BlendTime > 0 && !l.options.AsUnreal
}

// reportPop reports a jump from l.before to l.after. was is the whole widget before it, and machine the one that changes state.
// own is l.after without what other tracks do at the same time.
func (l *lookChecker) reportPop(t *trial, change *trackEvent, was, machine runtime.Machine, jump posediff.Difference, own []model.Look) {
	f := l.findingAt(Pop, change.Definition, change.To)
	f.OtherState = change.From
	source := l.blendSource(change)
	if source != nil {
		f.Path = transitionPath(change.Definition, source)
	}
	if !l.isNewAtSize(&f, jump.Size()) {
		return
	}
	cause, when := l.mainCause(l.before.Looks, own), ""
	wasAnimating := machine.State() == change.From && inspect.Played(machine) < 1
	if wasAnimating && machine.TimeInState() >= time.Millisecond && !t.waits() {
		when = fmt.Sprintf(", %s into %s", formatSeconds(machine.TimeInState()), change.From)
	}
	before, after := slices.Clone(l.before.Looks), slices.Clone(l.after.Looks)
	f.Message = fmt.Sprintf("%s jumps by %s on %s → %s%s, because %s goes from %s to %s at once.",
		sentenceName(jump.Part), jump, change.From, change.To, when, propertyName(l.parts[cause.Part], cause.Target),
		formatProperty(&before[cause.Part], cause.Target), formatProperty(&after[cause.Part], cause.Target))
	f.Shots = []Shot{{"Just before", before, jump.Part}, {"Just after", after, jump.Part}}
	f.Cause = cmp.Or(l.writtenCause(l.runner().Machine, cause), l.writtenCause(was, cause))
	steps := splitLastMicrosecond(mergeWaits(t.path()))
	if source != nil && source.BlendTime <= 0 {
		l.offerBlend(&f, source, steps, !t.waits() && !l.runner().view.IsAtRest(t.from.machines[0]))
	}
	remedy := fmt.Sprintf("let the motion of %s start where that of %s is", change.To, change.From)
	switch {
	case l.options.AsUnreal:
		remedy += ", since the third-party plugin shows no blend"
	case !cause.Target.Info().Blends():
		remedy = "switch it only while the part is faded out, since no blend can soften that"
	case !l.blends(change):
		remedy += ", or add a blend"
	}
	f.adviseUnlessFixable(remedy)
	f.causes = append(l.popCauses(change, machine, cause), f.Place())
	l.addJump(f, steps, cause)
}

// popCauses returns the causes by which a pop is grouped with others. One is the property that jumps, together with the state that is
// entered. If neither state animates, as with two pages, each property that changes is a cause too.
func (l *lookChecker) popCauses(change *trackEvent, left runtime.Machine, cause runtime.Property) []string {
	causes := []string{l.subject(cause) + " into " + string(change.To)}
	entered, found := l.runner().tracks[change.track].Find(change.Definition)
	if found && l.runner().view.HoldsStill(left) && l.runner().view.HoldsStill(entered) {
		for _, p := range l.properties {
			if valueOf(l.before.Looks, p) != valueOf(l.after.Looks, p) {
				causes = append(causes, l.subject(p))
			}
		}
	}
	return causes
}

// Strip is a row of the contact sheet: one change of state, made at several points of the animation that it interrupts.
type Strip struct {
	Definition *model.Definition
	From, To   model.StateName
	// View is the widget in which to picture the frames.
	View View
	// Parts holds the parts that To animates or, if there are none, those that From does.
	Parts []*model.Part
	// Frames runs from the start of the animation to its end. A frame is nil if the change was never made at that point.
	Frames [Segments + 1]*Frame
}

// Frame is the widget at a change of state.
type Frame struct {
	// At is the time spent in the state that is left.
	At            time.Duration
	Before, After []model.Look
	// Jump is how Before and After differ. If several paths were tried, the frame shows the first that pops.
	Jump posediff.Difference
	// Steps lead from the start to the change.
	Steps []model.Step
}

// Pops reports whether the frame, which may be nil, shows a jump.
func (f *Frame) Pops() bool { return f != nil && f.Jump.Noticeable() }

// maxStrips limits the memory of a contact sheet.
const maxStrips = 400

func (l *lookChecker) addFrame(t *trial, change *trackEvent, interrupted runtime.Machine, jump posediff.Difference) {
	at := slices.IndexFunc(l.strips, func(strip Strip) bool {
		return strip.Definition == change.Definition && strip.From == change.From && strip.To == change.To
	})
	if at < 0 && len(l.strips) == maxStrips {
		return
	}
	if at < 0 {
		at = len(l.strips)
		parts := l.animatedParts(l.runner().Machine)
		if parts == nil {
			parts = l.animatedParts(t.from.machines[0])
		}
		strip := Strip{Definition: change.Definition, From: change.From, To: change.To, View: l.wholeView(), Parts: parts}
		l.strips = append(l.strips, strip)
	}
	point, clock := 0, time.Duration(0)
	if interrupted.State() == change.From {
		point, clock = int(math.Round(inspect.Played(interrupted)*Segments)), interrupted.TimeInState()
	}
	if frame := &l.strips[at].Frames[point]; *frame == nil || jump.Noticeable() && !(*frame).Jump.Noticeable() {
		*frame = &Frame{clock, slices.Clone(l.before.Looks), slices.Clone(l.after.Looks), jump, mergeWaits(t.path())}
	}
}

// animatedParts returns the parts that the active states of the tracks in scope write.
func (l *lookChecker) animatedParts(m runtime.Machine) (parts []*model.Part) {
	for i, origin := range l.runner().view.Origins(nil, m) {
		if origin.Live && l.inScope(origin.Track) {
			parts = xslices.AppendNew(parts, l.parts[l.properties[i].Part])
		}
	}
	return parts
}
