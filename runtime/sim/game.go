package sim

import (
	"cmp"
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/replay"
	"wbpsm/runtime/tester"
)

// This file makes a run follow a game's recording in place of the clock and the user's inputs.

// maxGameStops limits the work of one CatchUp while the run is behind the game, so that the window stays responsive.
const maxGameStops = 1000

// game is the state of a run that follows a game. The first instance is the game's. Any others get the same calls, but run the files as
// they are being edited.
type game struct {
	// recording is the exact replay. The first instance has another only while edits are tried on its past.
	recording *recording
	// edited is the program of the files as they are being edited, or nil. loaded is the one that the game had at the last call queued.
	edited, loaded *runtime.Program
	// waiting holds the calls from a Reset on, which belong to the next recording. until is how far the current one can run.
	waiting     []*replay.Call
	time, until time.Duration
	// lastStep is the last input that no tick has settled, and initialState the last call that chose one. Both may be nil.
	lastStep     *model.Step
	initialState *replay.Call
	// joined is set once the run has reached the game's present. What happened before that hits no breakpoint.
	joined, readToEnd, behind bool
	// stopped is set while the game writes nothing more.
	stopped    bool
	mismatches Mismatches
}

// Mismatches sums up the moments at which a replay did not do what the game did.
type Mismatches struct {
	Count int
	First *replay.Mismatch
}

func (m Mismatches) String() string {
	text := "At " + FormatTime(m.First.Time) + ", " + m.First.String() + "."
	if m.Count > 1 {
		text += " The log has the later differences."
	}
	return text
}

// Following reports whether the run follows a game.
func (l *Live) Following() bool { return l.game != nil }

// SetGameRunning says whether the game that is followed still runs, or only its recording is left.
func (l *Live) SetGameRunning(running bool) {
	if l.game != nil {
		l.game.stopped = !running
	}
}

// GameRunning reports whether the run follows a game that still runs.
func (l *Live) GameRunning() bool { return l.game != nil && !l.game.stopped }

// AtEndOfRecording reports whether the game has stopped, and the run shows the last that it did.
func (l *Live) AtEndOfRecording() bool {
	return l.game != nil && l.game.stopped && !l.game.behind && !l.rewound
}

// GoLiveText returns the name of [Live.GoLive]. A game that has stopped has no present to return to.
func (l *Live) GoLiveText() string {
	return ifElse(l.game != nil && l.game.stopped, "To end", "Go live")
}

// Source says whose run this is: "Preview", "Game" or, once the game has stopped, "Recording".
func (l *Live) Source() string {
	return ifElse(l.game == nil, "Preview", ifElse(l.GameRunning(), "Game", "Recording"))
}

// Mismatches returns where the replay of the game has differed from it. The run must follow a game.
func (l *Live) Mismatches() Mismatches { return l.game.mismatches }

// BehindGame reports whether the run has calls or time of the game left to play. It needs no more until that is done.
func (l *Live) BehindGame() bool { return l.game != nil && l.game.behind }

// JoiningGame reports whether the run is still working through what the game did before it was followed.
func (l *Live) JoiningGame() bool { return l.game != nil && !l.game.joined && !l.rewound }

// Follow adds the next stretch of a game's recording, which [Live.CatchUp] then plays. One that begins with a Create replaces the run.
// isLatest says that the game has written nothing more so far.
func (l *Live) Follow(batch replay.Batch, isLatest bool) {
	if len(batch.Calls) > 0 && batch.Calls[0].Do == replay.Create {
		edited, program := l.editedProgram(), batch.Calls[0].Program
		if l.IsRecording() {
			l.updateBreakpointsAndWatches(l.selected.program(), program)
		}
		l.unpin()
		l.instances, l.selected, l.linked, l.stagger, l.paused = nil, nil, false, 0, false
		l.startGame(&game{edited: edited, loaded: program})
		batch.Calls = batch.Calls[1:]
	}
	if g := l.game; g != nil {
		g.waiting, g.time, g.readToEnd, g.behind = append(g.waiting, batch.Calls...), batch.Time, isLatest, true
	}
}

func (l *Live) startGame(g *game) {
	g.recording, g.lastStep = newGameRecording(g.loaded, true), nil
	g.recording.onEntry = l.OnGameEntry
	l.startWith(func(index int) *recording {
		if index == 0 {
			return g.recording
		}
		return newGameRecording(cmp.Or(g.edited, g.loaded), false)
	})
	l.game = g
	if g.initialState != nil {
		l.queueCall(&replay.Call{Input: g.initialState.Input})
	}
}

// StopFollowing starts the preview's own run again.
func (l *Live) StopFollowing() {
	if l.game != nil {
		program := l.editedProgram()
		l.updateBreakpointsAndWatches(l.game.recording.program(), program)
		l.paused = false
		l.restart(program)
	}
}

// editedProgram returns the program of the files as they are being edited, which a game may not have yet. It is nil if nothing runs.
func (l *Live) editedProgram() *runtime.Program {
	switch {
	case l.game != nil:
		return cmp.Or(l.game.edited, l.game.loaded)
	case l.IsRecording():
		return l.selected.program()
	}
	return nil
}

// ownInstances returns the instances that take the user's edits as they are made.
func (l *Live) ownInstances() []*Instance {
	if l.game != nil {
		return l.instances[1:]
	}
	return l.instances
}

// IsGame reports whether an instance shows the game itself.
func (l *Live) IsGame(instance *Instance) bool { return l.game != nil && instance == l.instances[0] }

// followGame plays what has been read of the game's recording, but not past a time.
func (l *Live) followGame(limit time.Duration) {
	g := l.game
	l.returnToGame()
	l.queueCalls()
	before := g.recording.program()
	finished := l.runTo(max(l.now, min(limit, g.until)), maxGameStops)
	if after := g.recording.program(); after != before {
		l.updateBreakpointsAndWatches(before, after)
	}
	if g.behind = !finished || l.paused || limit < g.until; g.behind {
		return
	}
	if len(g.waiting) > 0 {
		g.waiting, g.behind = g.waiting[1:], true
		l.startGame(g)
	} else if g.readToEnd && !g.joined {
		g.joined = true
		l.resetConditions()
	}
}

// queueCalls gives every instance the waiting calls, up to the next Reset.
func (l *Live) queueCalls() {
	g := l.game
	for g.until = g.time; len(g.waiting) > 0; g.waiting = g.waiting[1:] {
		if call := g.waiting[0]; call.Do == replay.Reset {
			g.until = call.Time
			return
		}
		l.queueCall(g.waiting[0])
	}
}

func (l *Live) queueCall(call *replay.Call) {
	g := l.game
	g.loaded = cmp.Or(call.Program, g.loaded)
	in := input{at: call.Time, step: new(call.Step()), program: g.loaded, call: call}
	switch call.Do {
	case replay.Settle, replay.Advance:
		in.settles, g.lastStep = g.lastStep, nil
	case replay.SetInitialState:
		g.initialState = call
	default:
		if tester.HasInput(in.step) {
			g.lastStep = in.step
		}
	}
	g.recording.add(in)
	for _, instance := range l.ownInstances() {
		instance.add(in)
	}
}

// returnToGame drops the edits that were tried on the game's past.
func (l *Live) returnToGame() {
	if g := l.game; g != nil && l.instances[0].recording != g.recording {
		l.instances[0].setRecording(g.recording)
		l.now, l.end = g.recording.head.time(), g.recording.head.time()
	}
}

// leaveGame makes a branch of the game's past the preview's own run.
func (l *Live) leaveGame() {
	program := l.editedProgram()
	l.game, l.branches = nil, nil
	for _, instance := range l.instances {
		// The first step of the user's own ends the game's part in a recording.
		instance.add(input{at: l.now, step: &model.Step{}, program: instance.program()})
		l.advanceInstance(instance, func(*cursor) bool { return true })
	}
	if program != l.selected.program() {
		l.Load(program)
	}
}

// refusesInput reports whether a game is in control, and then tells the user so.
func (l *Live) refusesInput() bool {
	if l.game != nil {
		l.notice = "This shows what the game did, so it takes no input. To try your own, rewind and choose Branch here."
	}
	return l.game != nil
}

// newGameRecording returns the recording of a machine that has not started, since that is the game's to do.
func newGameRecording(program *runtime.Program, exact bool) *recording {
	r, head := &recording{}, newCursor(runtime.New(program))
	head.fromGame, head.game.Exact = true, exact
	head.player = replay.NewPlayer(head.Machine, &head.game)
	r.setHead(head)
	r.checkpoints = []checkpoint{r.newCheckpoint()}
	return r
}

// playCall repeats one of the game's calls on a cursor.
func (r *recording) playCall(c *cursor, in *input) (err error) {
	reloads := c == r.head && in.call.Do == replay.Reload
	r.reloading = reloads
	c.beginInput(in)
	c.mismatch, err = c.player.Play(in.call)
	c.currentStep, r.reloading = nil, false
	if reloads && c.game.Exact {
		r.indexes = nil
		r.syncLanes(c.Machine)
		r.addEntry(Entry{Kind: Applied, Title: "Reload", Detail: "the game loaded another version of its pack"}, c)
	}
	return err
}

// logMismatch logs the difference from the game that a cursor's last move made, if there was one.
func (j *journal) logMismatch(c *cursor) {
	if c.mismatch != nil {
		j.addEntry(Entry{Kind: Warned, Title: "Not as in the game", Detail: c.mismatch.String()}, c)
	}
}

// countMismatch counts the difference from the game that a cursor's last move made, if there was one.
func (l *Live) countMismatch(c *cursor) {
	if g := l.game; g != nil && c == g.recording.head && c.mismatch != nil {
		g.mismatches = Mismatches{g.mismatches.Count + 1, cmp.Or(g.mismatches.First, c.mismatch)}
	}
}
