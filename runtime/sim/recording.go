package sim

import (
	"errors"
	"math"
	"slices"
	"sort"
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
)

// Work is counted in inputs, deadlines and entries of the log. It bounds both a seek and a recording's memory.
const (
	workPerCheckpoint = 512
	mostCheckpoints   = 256
	mostWork          = workPerCheckpoint * mostCheckpoints
)

var errTooBusy = errors.New("the machine changes too often for all of its recording to be played again")

// recording is all that one widget was given and did. Any instant of it is a checkpoint and a few inputs away.
type recording struct {
	// head is the machine at the end. It may have inputs still ahead of it.
	head *cursor
	// inputs holds those from the first checkpoint on.
	inputs      []input
	checkpoints []checkpoint
	journal
	// edited is set if the program was exchanged on the way, so that no one program does all that was recorded.
	edited bool
}

type checkpoint struct {
	place
	work int
	// ofEdit is set if the program was exchanged here.
	ofEdit bool
}

// moment is a position in a recording. Several inputs can share an instant, so it tells how many were given, at most.
type moment struct {
	time  time.Duration
	given int
}

func instant(t time.Duration) moment { return moment{t, math.MaxInt} }

func (m moment) reaches(p *place) bool { return p.time() <= m.time && p.given <= m.given }

func newRecording(program *runtime.Program) *recording {
	r := &recording{}
	r.follow(newCursor(runtime.New(program)))
	r.head.Machine.Start()
	r.checkpoints = []checkpoint{r.here()}
	return r
}

func (r *recording) follow(head *cursor) {
	r.head, r.names = head, nil
	head.Machine.Listen(func(event runtime.Event) { r.hear(event, head) })
}

func (r *recording) program() *runtime.Program { return r.head.Machine.Program() }

func (r *recording) here() checkpoint { return checkpoint{place: r.head.clone(), work: r.work} }

func (r *recording) first() *checkpoint { return &r.checkpoints[0] }

// whole reports whether the recording still has its start.
func (r *recording) whole() bool { return r.first().time() == 0 && r.first().given == 0 }

// ahead returns the inputs that a place has not had.
func (r *recording) ahead(p *place) []input { return r.inputs[p.given-r.first().given:] }

// add puts an input after all others of its instant. That must not lie behind the head.
func (r *recording) add(in input) {
	at := sort.Search(len(r.inputs), func(i int) bool { return r.inputs[i].at > in.at })
	r.inputs = slices.Insert(r.inputs, at, in)
}

// nextStop returns the time of the next input or deadline after a cursor, or a limit if that is earlier.
func (r *recording) nextStop(c *cursor, limit time.Duration) time.Duration {
	if ahead := r.ahead(&c.place); len(ahead) > 0 {
		limit = min(limit, ahead[0].at)
	}
	if until, ok := c.Machine.NextDeadline(); ok && until < limit-c.time() {
		limit = c.time() + until
	}
	return limit
}

// move takes a cursor past one input, or to one deadline, on its way to a moment. It reports false if it is there.
func (r *recording) move(c *cursor, to moment) (moved bool, err error) {
	switch ahead := r.ahead(&c.place); {
	case len(ahead) > 0 && ahead[0].at <= min(c.time(), to.time) && c.given < to.given:
		logged := r.work
		if err = c.give(&ahead[0]); c == r.head && r.work == logged {
			r.noteIdle(ahead[0].step, c)
		}
	case c.time() < to.time && r.nextStop(c, to.time) > c.time():
		// Time that passes with nothing due is no work, however many frames show it.
		stop := r.nextStop(c, math.MaxInt64)
		if err = c.Machine.Tick(min(stop, to.time) - c.time()); stop > to.time {
			return true, err
		}
	default:
		return false, nil
	}
	if c == r.head {
		if r.work++; r.work-r.checkpoints[len(r.checkpoints)-1].work >= workPerCheckpoint {
			r.keep(r.here())
		}
	}
	return true, err
}

// play moves a cursor on to a moment.
func (r *recording) play(c *cursor, to moment) error {
	for limit := r.work + 2*mostWork; r.work < limit; {
		if moved, err := r.move(c, to); !moved || err != nil {
			return err
		}
	}
	return errTooBusy
}

func (r *recording) checkpointBefore(to moment) int {
	return max(0, sort.Search(len(r.checkpoints), func(i int) bool { return !to.reaches(&r.checkpoints[i].place) })-1)
}

// seek returns a cursor at a moment, or at the start if that is later. It uses one of this recording again, if given.
func (r *recording) seek(c *cursor, to moment) *cursor {
	from := &r.checkpoints[r.checkpointBefore(to)].place
	switch {
	case c == nil:
		c = cursorAt(from)
	case !to.reaches(&c.place) || c.time() <= from.time() || c.given < from.given:
		c.restore(from)
	}
	_ = r.play(c, to) // the head met any error first, and it was told then
	return c
}

// keep adds a checkpoint, and drops all that lies before the oldest that there is room for.
func (r *recording) keep(next checkpoint) {
	r.checkpoints = append(r.checkpoints, next)
	for len(r.checkpoints) > mostCheckpoints || len(r.checkpoints) > 1 && r.work-r.first().work > mostWork {
		r.inputs = r.ahead(&r.checkpoints[1].place)
		r.checkpoints = r.checkpoints[1:]
		r.dropUpTo(r.first().work)
	}
}

// reload exchanges the program at the head, and reports whether every track kept its state.
func (r *recording) reload(program *runtime.Program) bool {
	kept := r.exchange(program)
	r.edited = true
	// A drag makes many edits, which must not push the recording out.
	if last := len(r.checkpoints) - 1; r.checkpoints[last].ofEdit && r.checkpoints[last].given == r.head.given && last > 0 &&
		r.work-r.checkpoints[last-1].work < 2*workPerCheckpoint {
		r.checkpoints = r.checkpoints[:last]
	}
	r.keep(checkpoint{r.head.clone(), r.work, true})
	return kept
}

func (r *recording) exchange(program *runtime.Program) (kept bool) {
	r.names, r.reloading = nil, true
	kept = r.head.Machine.Reload(program)
	r.reloading = false
	r.followEdit(r.head.Machine)
	return kept
}

// cut returns a recording that is this one up to a checkpoint, with some inputs. It shares nothing that is written.
func (r *recording) cut(checkpoint int, inputs []input) *recording {
	from := &r.checkpoints[checkpoint]
	next := &recording{inputs: inputs, checkpoints: slices.Clone(r.checkpoints[:checkpoint+1]), journal: r.upTo(from.work)}
	next.follow(cursorAt(&from.place))
	return next
}

// branch returns a recording that ends where a cursor is. Of the inputs ahead, it keeps those before a time.
func (r *recording) branch(c *cursor, keepBefore time.Duration) *recording {
	ahead, end := r.ahead(&c.place), moment{c.time(), c.given}
	left := sort.Search(len(ahead), func(i int) bool { return ahead[i].at >= keepBefore })
	next := r.cut(r.checkpointBefore(end), slices.Clone(r.inputs[:len(r.inputs)-len(ahead)+left]))
	_ = next.play(next.head, end) // as in seek
	return next
}

// again returns the recording that the same inputs make in a program, up to a time. With an error it ends earlier.
func (r *recording) again(program *runtime.Program, until time.Duration) (*recording, error) {
	inputs := renamed(r.inputs, program)
	var next *recording
	if r.whole() {
		next = newRecording(program)
		next.inputs = inputs
	} else {
		next = r.cut(0, inputs)
		next.exchange(program)
		next.checkpoints[0] = next.here()
	}
	return next, next.play(next.head, instant(until))
}

// stepTime returns the first instant from a time on that a test can name, since files hold whole microseconds.
func stepTime(t, unit time.Duration) time.Duration { return (t + unit - 1).Truncate(unit) }

func seconds(t time.Duration) model.Seconds { return model.Seconds(float64(t.Microseconds()) / 1e6) }
