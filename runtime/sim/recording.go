package sim

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"sort"
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/replay"
	"wbpsm/runtime/tester"
)

// A unit of work is one input, deadline, span or entry of the log. Counting work bounds both a seek's time and a recording's memory.
const (
	workPerCheckpoint = 512
	maxCheckpoints    = 256
	maxWork           = workPerCheckpoint * maxCheckpoints
)

var errTooBusy = errors.New("the machine changes too often for all of its recording to be played again")

// recording holds everything that one instance received and did. Seeking restores a checkpoint and replays the inputs after it.
type recording struct {
	// head is the cursor at the end of the recording. Inputs can be scheduled after it, as for a staggered instance.
	head *cursor
	// inputs holds the inputs from the first checkpoint on.
	inputs      []input
	checkpoints []checkpoint
	journal
	// edited is set if the program was replaced during the recording, so that parts of it come from different programs.
	edited bool
}

type checkpoint struct {
	playState
	work int
	// afterEdit is set if the program was replaced at this checkpoint.
	afterEdit bool
}

// position is a point in a recording. Several inputs can share a time, so it also limits how many inputs have been applied.
type position struct {
	time       time.Duration
	inputCount int
}

// atTime returns the position after all the inputs of a time.
func atTime(t time.Duration) position { return position{t, math.MaxInt} }

func (m position) isAtOrAfter(p *playState) bool {
	return p.time() <= m.time && p.inputCount <= m.inputCount
}

func newRecording(program *runtime.Program) *recording {
	r := &recording{}
	r.setHead(newCursor(runtime.New(program)))
	r.head.Machine.Start()
	r.checkpoints = []checkpoint{r.newCheckpoint()}
	return r
}

func (r *recording) setHead(head *cursor) {
	r.head, r.indexes = head, nil
	head.Machine.Listen(func(event runtime.Event) { r.handleEvent(event, head) })
}

func (r *recording) program() *runtime.Program { return r.head.Machine.Program() }

func (r *recording) newCheckpoint() checkpoint {
	return checkpoint{playState: r.head.clone(), work: r.work}
}

func (r *recording) first() *checkpoint { return &r.checkpoints[0] }

func (r *recording) hasStart() bool { return r.first().time() == 0 && r.first().inputCount == 0 }

func (r *recording) inputsAfter(p *playState) []input {
	return r.inputs[p.inputCount-r.first().inputCount:]
}

// add inserts an input after all others of the same time, which must not be before the head's time.
func (r *recording) add(in input) {
	at := sort.Search(len(r.inputs), func(i int) bool { return r.inputs[i].at > in.at })
	r.inputs = slices.Insert(r.inputs, at, in)
}

// nextStop returns the time of the next input or deadline after a cursor, or a limit if that is earlier.
func (r *recording) nextStop(c *cursor, limit time.Duration) time.Duration {
	if ahead := r.inputsAfter(&c.playState); len(ahead) > 0 {
		limit = min(limit, ahead[0].at)
	}
	if until, ok := c.Machine.NextDeadline(); ok && until < limit-c.time() {
		limit = c.time() + until
	}
	return limit
}

// advance moves a cursor toward a position, past one input or up to one deadline. It reports false if the cursor is already there.
func (r *recording) advance(c *cursor, to position) (moved bool, err error) {
	c.mismatch = nil
	switch ahead := r.inputsAfter(&c.playState); {
	case len(ahead) > 0 && ahead[0].at <= min(c.time(), to.time) && c.inputCount < to.inputCount:
		logged := r.work
		if ahead[0].call != nil {
			err = r.playCall(c, &ahead[0])
		} else {
			err = c.apply(&ahead[0])
		}
		if c == r.head && r.work == logged {
			r.logIdleInput(&ahead[0], c)
		}
	case c.time() < to.time && r.nextStop(c, to.time) > c.time():
		// A tick that reaches no input or deadline counts as no work, so that frames alone do not fill the recording.
		stop := r.nextStop(c, math.MaxInt64)
		if len(ahead) > 0 && ahead[0].isAdvance() && ahead[0].at == stop && stop <= to.time {
			err = r.playCall(c, &ahead[0])
		} else {
			err = c.tick(min(stop, to.time) - c.time())
		}
		if stop > to.time {
			return true, err
		}
	default:
		return false, nil
	}
	if c == r.head {
		r.logMismatch(c)
		r.work++
		if r.work-r.checkpoints[len(r.checkpoints)-1].work >= workPerCheckpoint {
			r.addCheckpoint(r.newCheckpoint())
		}
	}
	return true, err
}

func (r *recording) play(c *cursor, to position) error {
	for limit := r.work + 2*maxWork; r.work < limit; {
		if moved, err := r.advance(c, to); !moved || err != nil {
			return err
		}
	}
	return errTooBusy
}

func (r *recording) checkpointBefore(to position) int {
	return max(0, sort.Search(len(r.checkpoints), func(i int) bool { return !to.isAtOrAfter(&r.checkpoints[i].playState) })-1)
}

// seek returns a cursor at a position, or at the start if that is later. It reuses c, which is nil or a cursor of this recording.
func (r *recording) seek(c *cursor, to position) *cursor {
	from := &r.checkpoints[r.checkpointBefore(to)].playState
	switch {
	case c == nil:
		c = cursorAt(from)
	case !to.isAtOrAfter(&c.playState) || c.time() <= from.time() || c.inputCount < from.inputCount:
		c.restore(from)
	}
	_ = r.play(c, to) // any error was reported when the head reached it
	return c
}

// addCheckpoint adds a checkpoint, and drops the start of the recording if it has grown past its limits.
func (r *recording) addCheckpoint(next checkpoint) {
	r.checkpoints = append(r.checkpoints, next)
	for len(r.checkpoints) > maxCheckpoints || len(r.checkpoints) > 1 && r.work-r.first().work > maxWork {
		r.inputs = r.inputsAfter(&r.checkpoints[1].playState)
		r.checkpoints = r.checkpoints[1:]
		r.dropUpTo(r.first().work)
	}
}

// reload replaces the program at the head, and reports whether every track kept its state.
func (r *recording) reload(program *runtime.Program) bool {
	kept := r.replaceProgram(program)
	r.edited = true
	// A drag makes many edits. Each replaces the previous one's checkpoint, so that they do not push out the recording's start.
	last := len(r.checkpoints) - 1
	if last > 0 && r.checkpoints[last].afterEdit && r.checkpoints[last].inputCount == r.head.inputCount &&
		r.work-r.checkpoints[last-1].work < 2*workPerCheckpoint {
		r.checkpoints = r.checkpoints[:last]
	}
	r.addCheckpoint(checkpoint{r.head.clone(), r.work, true})
	return kept
}

func (r *recording) replaceProgram(program *runtime.Program) (kept bool) {
	r.indexes, r.reloading = nil, true
	kept = r.head.Machine.Reload(program)
	r.reloading = false
	r.syncLanes(r.head.Machine)
	return kept
}

// copyUpTo returns an independent copy of the recording up to a checkpoint, with the given inputs.
func (r *recording) copyUpTo(checkpoint int, inputs []input) *recording {
	from := &r.checkpoints[checkpoint]
	next := &recording{inputs: inputs, checkpoints: slices.Clone(r.checkpoints[:checkpoint+1]), journal: r.upTo(from.work)}
	next.setHead(cursorAt(&from.playState))
	return next
}

// branch returns a copy of the recording that ends at a cursor. Of the later inputs, it keeps those before keepBefore.
func (r *recording) branch(c *cursor, keepBefore time.Duration) *recording {
	ahead, end := r.inputsAfter(&c.playState), position{c.time(), c.inputCount}
	left := sort.Search(len(ahead), func(i int) bool { return ahead[i].at >= keepBefore })
	next := r.copyUpTo(r.checkpointBefore(end), slices.Clone(r.inputs[:len(r.inputs)-len(ahead)+left]))
	_ = next.play(next.head, end) // as in seek
	return next
}

// replay returns a new recording of the same inputs in a program, up to a time. After an error, it ends earlier.
func (r *recording) replay(program *runtime.Program, until time.Duration) (*recording, error) {
	inputs := renamed(r.inputs, program)
	var next *recording
	switch {
	case r.hasStart() && r.head.fromGame:
		next = newGameRecording(program, false)
		next.inputs = inputs
	case r.hasStart():
		next = newRecording(program)
		next.inputs = inputs
	default:
		next = r.copyUpTo(0, inputs)
		next.head.game.Exact = false
		next.replaceProgram(program)
		next.checkpoints[0] = next.newCheckpoint()
	}
	return next, next.play(next.head, atTime(until))
}

// roundUp rounds a time up to a multiple of a unit. Inputs are recorded at round times, since tests hold whole microseconds.
func roundUp(t, unit time.Duration) time.Duration { return (t + unit - 1).Truncate(unit) }

// input is a recorded step, with the machine's time when it was applied.
type input struct {
	at   time.Duration
	step *model.Step
	// program is the one that was running at the time. The step uses its names, which later edits may change.
	program *runtime.Program
	// call is set for an input from a game. It is then applied in place of the step, which only comes near to it.
	call *replay.Call
	// settles is set for a game's tick that acts on an input before it, and is the step of that input.
	settles *model.Step
}

// isAdvance reports whether the input is the step of a game's tick that takes the machine to the input's time.
func (in *input) isAdvance() bool { return in.call != nil && in.call.Do == replay.Advance }

// stepToJudge returns the step whose result the requirements should judge after the input, or nil. It reports false if they must wait,
// because a game's inputs have their whole effect only at its next tick.
func (in *input) stepToJudge() (*model.Step, bool) {
	if in.call == nil {
		return in.step, true
	}
	return in.settles, in.call.Do == replay.Settle || in.isAdvance()
}

// playState is everything needed to continue playing from some point of a recording.
type playState struct {
	tester.Driver
	inputCount int
	pointer    tester.PointerState
	effects    effectCounts
	// fromGame is set if the recording begins with a game's calls.
	fromGame bool
	game     replay.Memory
}

func (p *playState) time() time.Duration { return p.Machine.Time() }

func (p *playState) clone() playState {
	return playState{p.Clone(), p.inputCount, p.pointer, maps.Clone(p.effects), p.fromGame, p.game}
}

// cursor is a playState that moves along a recording.
type cursor struct {
	playState
	// currentStep is the step being applied, or nil.
	currentStep *model.Step
	// onEvent may be nil.
	onEvent func(runtime.Event)
	// player is set if fromGame is. mismatch says how the last move differed from the game, or is nil.
	player   *replay.Player
	mismatch *replay.Mismatch
}

func newCursor(m runtime.Machine) *cursor {
	c := &cursor{playState: playState{Driver: tester.Driver{Machine: m}, effects: effectCounts{}}}
	m.Listen(func(event runtime.Event) {
		c.effects.handleEvent(event)
		if c.onEvent != nil {
			c.onEvent(event)
		}
	})
	return c
}

func cursorAt(p *playState) *cursor {
	c := newCursor(p.Machine.Clone())
	c.restore(p)
	if c.fromGame {
		c.player = replay.NewPlayer(c.Machine, &c.game)
	}
	return c
}

func (c *cursor) restore(p *playState) {
	c.Restore(p.Driver)
	c.inputCount, c.pointer, c.effects = p.inputCount, p.pointer, maps.Clone(p.effects)
	c.fromGame, c.game = p.fromGame, p.game
}

// tick lets time pass, up to the next deadline at most.
func (c *cursor) tick(length time.Duration) error {
	if c.player == nil {
		return c.Machine.Tick(length)
	}
	c.mismatch = c.player.Wait(length)
	return nil
}

func (c *cursor) beginInput(in *input) {
	c.inputCount++
	c.pointer, c.currentStep = c.pointer.After(c.Machine.Program().Bundle().Root, in.step), in.step
}

func (c *cursor) apply(in *input) error {
	c.beginInput(in)
	c.game = replay.Memory{} // the user has taken over from any game
	_, err := c.Apply(context.Background(), in.step)
	c.currentStep = nil
	return err
}
