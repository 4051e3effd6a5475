package verify

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/inspect"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/verify/internal/posediff"
)

// flashWatch is how long the widget is watched after its animations have played once. It allows for a blend and a full second after it.
const flashWatch = 1500 * time.Millisecond

// checkFlashing watches the widget with no input, through any changes of state, for flashing beyond WCAG 2.3.1.
func (l *lookChecker) checkFlashing(t *trial) {
	if !l.mayFlash() {
		return
	}
	meter := l.comparer.NewFlashMeter(inspect.FrameRate)
	l.playFrames(l.runner().Machine, flashWatch, func(m runtime.Machine, frame int) bool {
		m.Pose(&l.after)
		flashing, flashes := meter.Add(l.after.Looks)
		if flashes {
			l.reportFlashing(t, flashing, frame)
		}
		return !flashes
	})
}

// mayFlash reports whether the animated values change direction often enough within a second to flash. This test is far quicker than
// measuring the luminance of each frame.
func (l *lookChecker) mayFlash() (may bool) {
	const minTurns = 4
	var last []float64
	var directions, turns []int
	l.playFrames(l.runner().Machine, flashWatch, func(m runtime.Machine, frame int) bool {
		values := l.runner().view.Values(m, true)
		if frame == 0 {
			last, directions = slices.Clone(values), make([]int, len(values))
		}
		turned := false
		for i, value := range values {
			if direction := cmp.Compare(value, last[i]); direction != 0 {
				turned = turned || direction != directions[i]
				last[i], directions[i] = value, direction
			}
		}
		if turned {
			turns = append(turns, frame)
		}
		may = len(turns) >= minTurns && frame-turns[len(turns)-minTurns] <= inspect.FrameRate
		return !may
	})
	return may
}

func (l *lookChecker) reportFlashing(t *trial, flashing posediff.Flashing, frame int) {
	previous := tester.Frames(flashing.Previous)
	steps := append(mergeWaits(append(t.path(), new(tester.WaitStep(previous)))), tester.WaitStep(tester.Frames(frame)-previous))
	before, after := l.play(l.program, steps[:len(steps)-1], nil).Machine, l.scratch.Machine
	from, to := tester.Looks(before), tester.Looks(after)
	cause := l.mainCause(from, to)
	// If two states alternate, the one whose name sorts first is blamed, so that the result does not depend on where watching began.
	var blamed stateKey
	for _, m := range []runtime.Machine{before, after} {
		writer := inspect.WriterOf(m, cause)
		if writer.State != "" && (blamed.def == nil || writer.State < blamed.state) {
			blamed = stateKey{writer.Definition, writer.State}
		}
	}
	if blamed.def == nil {
		top := after.Tracks()[l.search.scope[0]]
		blamed = stateKey{top.Definition(), top.State()}
	}
	f := l.findingAt(Flashing, blamed.def, blamed.state)
	f.Subject = l.subject(cause)
	if !l.isNewAtSize(&f, flashing.PerSecond) {
		return
	}
	f.causes, f.Cause = []string{f.Subject}, l.causeIn(after, blamed, cause)
	f.Message = fmt.Sprintf("%.0f%% of the screen flashes %s times a second in %s, which can cause seizures, because %s changes so fast. "+
		"Fix: slow it to the 3 flashes a second that WCAG 2.3.1 allows, or make it fainter or smaller.",
		100*flashing.Area, model.FormatNumber(math.Round(10*flashing.PerSecond)/10), f.State,
		propertyName(l.parts[cause.Part], cause.Target))
	f.Shots = []Shot{{"One moment", from, l.parts[cause.Part]}, {"The next", to, l.parts[cause.Part]}}
	last, shown := len(steps)-1, l.posePath(cause)
	l.addFinding(f, steps, annotation{last - 1, "The third flash in a second", shown}, annotation{last, "A fourth begins", shown})
}
