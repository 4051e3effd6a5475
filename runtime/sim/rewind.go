package sim

import (
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
)

const maxBranches = 5

// Branch is a history that was set aside when the user rewound and gave different inputs.
type Branch struct {
	// From is the time at which the two histories split, and End is the end of this one.
	From, End time.Duration

	recordings []*recording
}

// Now returns the time of the playhead.
func (l *Live) Now() time.Duration { return l.now }

// Extent returns the start and the end of the recording.
func (l *Live) Extent() (start, end time.Duration) {
	for _, instance := range l.instances {
		if !instance.hasStart() {
			start = max(start, instance.Lag+instance.first().time())
		}
	}
	return min(start, l.end), l.end
}

// Rewound reports whether the playhead is in the recorded past.
func (l *Live) Rewound() bool { return l.rewound }

// Rewind pauses, and shows an instant of the recording. At or after its end, that is the present.
func (l *Live) Rewind(to time.Duration) { l.rewind(atTime(to)) }

// RewindTo is [Live.Rewind] to just after an entry of the selected instance's log.
func (l *Live) RewindTo(entry Entry) {
	if l.IsRecording() {
		l.rewind(position{entry.Time + l.selected.Lag, entry.inputCount})
	}
}

func (l *Live) rewind(to position) {
	if !l.IsRecording() {
		return
	}
	if !l.paused {
		l.CatchUp()
	}
	l.unpin()
	l.paused, l.halted, l.pauseAtChange, l.notice = true, false, false, ""
	clear(l.trail)
	l.rewound = to.time < l.end || to.inputCount < l.selected.head.inputCount || l.HasGhost()
	if l.rewound {
		l.replayOutdated(l.editedProgram())
	}
	l.movePlayhead(to)
}

// movePlayhead moves the playhead to a position, whose count of inputs applies to the selected instance.
func (l *Live) movePlayhead(to position) {
	start, end := l.Extent()
	l.now = end
	if l.rewound {
		l.now = max(start, min(to.time, end))
	}
	for _, instance := range l.instances {
		at := atTime(l.now - instance.Lag)
		if instance == l.selected && l.now == to.time {
			at.inputCount = to.inputCount
		}
		if l.rewound {
			instance.view = instance.seek(instance.view, at)
		}
	}
	l.resetConditions()
}

// GoLive continues the run from the end of its recording.
func (l *Live) GoLive() {
	if l.IsRecording() {
		l.unpin()
		l.leavePast()
		l.lastClock = l.clock()
		l.paused, l.halted, l.notice = false, false, ""
	}
}

// PreviousChange rewinds to the last change of state before the playhead.
func (l *Live) PreviousChange() {
	l.Rewind(l.now)
	if !l.IsRecording() {
		return
	}
	c := l.selected.cursor(l.rewound)
	for _, entry := range slices.Backward(l.selected.past(c)) {
		if entry.Kind == Changed && (entry.Time < c.time() || entry.inputCount < c.inputCount) {
			l.RewindTo(entry)
			return
		}
	}
}

// NextChange goes to the next change of state in the recording or, with none left, runs until there is one.
func (l *Live) NextChange() {
	if !l.IsRecording() {
		return
	}
	if l.rewound {
		for _, entry := range l.selected.log[len(l.selected.past(l.selected.view)):] {
			if entry.Kind == Changed {
				l.RewindTo(entry)
				return
			}
		}
	}
	l.CatchUp()
	l.GoLive()
	l.pauseAtChange, l.notice = true, "Running until the next change of state."
}

// BranchHere makes the playhead the end of the recording. What came after it is kept as a [Branch].
func (l *Live) BranchHere() {
	if !l.rewound {
		return
	}
	if l.now < l.end || !l.caughtUp() {
		l.branches = append(l.branches[max(0, len(l.branches)+1-maxBranches):], l.asBranch(l.now))
	}
	for _, instance := range l.instances {
		// A lagging instance has yet to receive inputs that the user gave before the playhead, so it keeps those.
		var keepBefore time.Duration
		if l.linked && instance.Lag > 0 {
			keepBefore = l.now + 1
		}
		instance.setRecording(instance.branch(instance.view, keepBefore))
	}
	l.end = l.now
	if l.game != nil {
		l.game.recording = l.instances[0].recording
		defer l.leaveGame()
	}
	l.leavePast()
}

func (l *Live) asBranch(from time.Duration) Branch {
	return Branch{From: from, End: l.end, recordings: xslices.Map(l.instances, func(i *Instance) *recording { return i.recording })}
}

// Branches returns the histories that were set aside, oldest first.
func (l *Live) Branches() []Branch { return l.branches }

// SwitchTo swaps the current history with one of [Live.Branches], and rewinds to where the two split.
func (l *Live) SwitchTo(index int) {
	l.Rewind(l.now)
	program, next := l.selected.program(), l.branches[index]
	l.branches[index] = l.asBranch(next.From)
	for i, instance := range l.instances {
		instance.setRecording(next.recordings[i])
	}
	l.DismissGhost()
	l.rewound, l.now, l.end = false, next.End, next.End
	l.replayOutdated(program)
	l.Rewind(next.From)
}

// LoadSteps restarts with a test's steps as the recording, and rewinds to just after the first count steps.
func (l *Live) LoadSteps(program *runtime.Program, steps []model.Step, count int) {
	l.instances, l.selected, l.linked, l.stagger = nil, nil, false, 0
	l.start(program)
	var wanted position
	timeScale := model.Seconds(1)
	for i := range steps {
		if speed := steps[i].GameSpeed; speed != nil && program.FollowsGameTime() {
			timeScale = model.Seconds(*speed)
		}
		if wait := steps[i].Wait; wait != nil {
			l.end = min(never, l.end+max(0, (*wait*timeScale).Duration()))
		} else {
			l.selected.add(input{at: l.end, step: &steps[i], program: program})
		}
		if i < count {
			wanted = position{l.end, len(l.selected.inputs)}
		}
	}
	l.paused, l.now = true, l.end
	l.replayInstances(program, l.instances)
	notice := l.notice
	l.rewind(wanted)
	l.notice = notice
}
