package verify

import (
	"fmt"
	"math"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/inspect"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/verify/internal/posediff"
)

// slowFrame is the length of a frame at 30 frames a second. Anything shorter can begin and end between two frames.
const slowFrame = time.Second / 30

// watchID identifies a state together with what could hide its animation: the active states of the other machines, and whether a blend
// or another track's animation is under way.
type watchID struct {
	stateKey
	active string
	moving bool
}

// watchStates lets each active state play with no input, once for each [watchID].
func (l *lookChecker) watchStates(t *trial) {
	r := l.runner()
	active, isNew := l.activeStates(), false
	for _, track := range l.search.scope {
		for m := r.tracks[track]; m.Running(); m = m.Child(m.State()) {
			status := runtime.Inspector(m).Status()
			state := stateKey{m.Definition(), m.State()}
			id := watchID{state, active, status.BlendLength > 0 || r.others != nil && !r.others.IsAtRest(r.Machine)}
			if l.watched[id] || status.Paused {
				continue
			}
			l.watched[id] = true
			l.checkJumps(t, track, m)
			if !l.watched[watchID{stateKey: state}] {
				l.watched[watchID{stateKey: state}] = true
				l.checkWindows(t, track, m)
				l.observations.entries = append(l.observations.entries, r.Machine.Clone())
			}
			isNew = isNew || !id.moving || !l.watched[watchID{active: active}]
		}
	}
	if isNew {
		l.watched[watchID{active: active}] = true
		l.checkFlashing(t)
	}
}

// activeStates returns a key for the active states of all tracks.
func (l *lookChecker) activeStates() string {
	var key []byte
	for _, track := range l.runner().tracks {
		for _, state := range track.Active() {
			key = append(append(key, state...), 1)
		}
		key = append(key, 0)
	}
	return string(key)
}

// follow returns a function that lets time pass on a copy of a running machine, and the copy. The function reports whether the copy has
// stayed in its state, without leaving it or entering it again.
func (l *lookChecker) follow(track int, m runtime.Machine) (tick func(time.Duration) bool, copied runtime.Machine) {
	l.scratch.Machine.Restore(l.runner().Machine)
	copied = l.scratch.Machine.Tracks()[track]
	for range runtime.Inspector(m).Status().Depth {
		copied = copied.Child(copied.State())
	}
	return func(length time.Duration) bool {
		want := copied.TimeInState() + length
		return l.scratch.Machine.Tick(length) == nil && copied.State() == m.State() && copied.TimeInState() == want
	}, copied
}

// checkJumps plays a state up to each jump in its curves, and reports the largest of each kind that can be seen.
func (l *lookChecker) checkJumps(t *trial, track int, m runtime.Machine) {
	status := runtime.Inspector(m).Status()
	for _, jump := range l.runner().view.Jumps(m) {
		wait := jump.From - status.Clock
		if unblended := max(0, status.BlendLength-status.BlendElapsed); jump.Period > 0 && wait < unblended {
			wait += (unblended - wait + jump.Period - 1).Truncate(jump.Period)
		}
		// A period need not be a whole number of microseconds.
		length := jump.To - jump.From
		if wait%time.Microsecond != 0 {
			wait, length = wait.Truncate(time.Microsecond), length+time.Microsecond
		}
		tick, _ := l.follow(track, m)
		if wait < 0 || !tick(wait) {
			continue
		}
		l.scratch.Machine.Pose(&l.before)
		if !tick(length) {
			continue
		}
		l.scratch.Machine.Pose(&l.after)
		after := l.mixed(l.before.Looks, l.after.Looks, func(i int) bool {
			_, jumps := slices.BinarySearch(jump.Properties, i)
			return jumps
		})
		if seen := l.comparer.Compare(l.before.Looks, after); seen.Noticeable() {
			steps := append(mergeWaits(append(t.path(), new(tester.WaitStep(wait)))), tester.WaitStep(length))
			l.reportJump(m, jump, seen, after, steps)
		}
	}
}

func (l *lookChecker) reportJump(m runtime.Machine, jump inspect.Jump, seen posediff.Difference, after []model.Look, steps []model.Step) {
	before, cause := slices.Clone(l.before.Looks), l.mainCause(l.before.Looks, after)
	f := l.findingAt(Snap, m.Definition(), m.State())
	if jump.Kind == inspect.AtSeam {
		f.Check = LoopSeam
	}
	f.Subject = l.subject(cause)
	if !l.isNewAtSize(&f, seen.Size()) {
		return
	}
	symptom, name := fmt.Sprintf("%s jumps by %s", sentenceName(seen.Part), seen), propertyName(l.parts[cause.Part], cause.Target)
	from, to := formatProperty(&before[cause.Part], cause.Target), formatProperty(&after[cause.Part], cause.Target)
	switch jump.Kind {
	case inspect.AtSeam:
		f.Message = fmt.Sprintf("%s each time %s loops, because %s ends at %s but starts at %s. Fix: end the loop where it starts.",
			symptom, f.State, name, from, to)
	case inspect.AtRestore:
		f.Message = fmt.Sprintf("%s as %s ends, because %s is restored from %s to %s. Fix: end the animation at %[5]s.",
			symptom, f.State, name, from, to)
	case inspect.AtKey:
		remedy := "move the keys there apart, and interpolate between them"
		if !cause.Target.Info().Blends() {
			remedy = "switch it only while the part is faded out"
		}
		f.Message = fmt.Sprintf("%s, %s into %s, because %s goes from %s to %s within a frame. Fix: %s.",
			symptom, formatSeconds(jump.To), f.State, name, from, to, remedy)
	}
	f.Cause = l.causeIn(l.scratch.Machine, stateKey{m.Definition(), m.State()}, cause)
	if jump.Kind == inspect.AtSeam {
		f.Cause.Progress = 1
	}
	f.Shots = []Shot{{"Just before", before, seen.Part}, {"Just after", slices.Clone(l.after.Looks), seen.Part}}
	if jump.Kind == inspect.AtSeam && f.File == l.program.Bundle().Root {
		l.offer(&f, edit.Batch("Play it back and forth", edit.Set(f.Path.Field("PlayMode"), model.PlayPingPong)), steps, l.endsSmoothly, "")
	}
	l.addJump(f, steps, cause)
}

// endsSmoothly reports whether the last two poses look alike.
func (l *lookChecker) endsSmoothly(poses [][]model.Look) bool {
	return !l.comparer.Compare(poses[len(poses)-2], poses[len(poses)-1]).Noticeable()
}

// addJump adds a finding whose last step shows a jump. If that step is a moment's wait, the witness makes it a whole frame.
func (l *lookChecker) addJump(f Finding, steps []model.Step, cause runtime.Property) {
	last, frame := len(steps)-1, tester.Frames(1)
	if last > 0 && steps[last].Wait != nil && steps[last-1].Wait != nil {
		if total := steps[last-1].Wait.Duration() + steps[last].Wait.Duration(); total > frame && steps[last].Wait.Duration() < frame {
			framed := append(slices.Clone(steps[:last-1]), tester.WaitStep(total-frame), tester.WaitStep(frame))
			if !l.endsSmoothly(l.poses(l.program, framed)) {
				steps = framed
			}
		}
	}
	shown := l.posePath(cause)
	l.addFinding(f, steps, annotation{last - 1, "Just before the jump", shown}, annotation{last, "Just after it", shown})
}

// playFrames plays a copy of a machine with no input, and calls see for each frame until that returns false. It plays the longest
// active animation and then a further time, unless nothing can change any more.
func (l *lookChecker) playFrames(from runtime.Machine, further time.Duration, see func(m runtime.Machine, frame int) bool) {
	const maxLength = 30 * time.Second
	m, length := l.scratch.Machine, time.Duration(0)
	m.Restore(from)
	for _, track := range m.Tracks() {
		for ; track.Running(); track = track.Child(track.State()) {
			status := runtime.Inspector(track).Status()
			length = max(length, status.Duration())
		}
	}
	for frame := range int(math.Ceil(min(length+further, maxLength).Seconds() * inspect.FrameRate)) {
		_, hasDeadline := m.NextDeadline()
		if !see(m, frame) || !m.Animating() && !hasDeadline || m.Tick(tester.Frames(frame+1)-tester.Frames(frame)) != nil {
			return
		}
	}
}
