package replay

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"time"

	"wbpsm/model"
)

// MaxLineSize limits a line of a recording. Only a snapshot makes a long one.
const MaxLineSize = 4 << 20

var errForeign = errors.New(`this is not a game's recording, which begins with {"Do":"Create"`)

// Batch is a stretch of a recording.
type Batch struct {
	Calls []*Call
	// Time is how far the screen's time has got after those calls.
	Time time.Duration
}

// Reader reads a recording a piece at a time, as the game writes it. It leaves out the steps of ticks that a replay takes by itself, so
// that time alone makes no calls.
type Reader struct {
	// Path names the recording in errors.
	Path string

	lines int
	// unfinished is the start of a line whose end has not arrived.
	unfinished []byte
	// open is the call that further lines may still add to. batch holds those before it that have not been taken.
	open  *Call
	batch Batch
	// now is the time of the last line that had one.
	now            time.Duration
	created, ended bool
	// hasInput is set if there was an input since the start of the last tick.
	hasInput bool
	answers  map[Question]bool
}

// Write reads the next bytes of the recording. An error names the file and the line; what came before it can still be taken.
func (r *Reader) Write(data []byte) (int, error) {
	for text := range bytes.Lines(data) {
		isWhole := text[len(text)-1] == '\n'
		if !isWhole || len(r.unfinished) > 0 {
			r.unfinished = append(r.unfinished, text...)
			text = r.unfinished
		}
		var err error
		if len(text) > MaxLineSize {
			err = fmt.Errorf("the line is longer than the limit of %d MB", MaxLineSize>>20)
		} else if isWhole {
			r.unfinished, err = nil, r.readLine(text)
		}
		if err != nil {
			return 0, fmt.Errorf("%s:%d: %w", r.Path, r.lines+1, err)
		}
		if isWhole {
			r.lines++
		}
	}
	return len(data), nil
}

// Finish reads the last line of a file that will not grow, which an editor may have saved without its line break. A line that a crash
// has cut short is ignored.
func (r *Reader) Finish() error {
	if _, err := parseLine(r.unfinished); err == nil {
		_, err = r.Write([]byte{'\n'})
		return err
	}
	if !r.created {
		return fmt.Errorf("%s:%d: %w", r.Path, r.lines+1, errForeign)
	}
	return nil
}

// Take returns the calls that have become complete since it was last called. The first of all is the Create.
func (r *Reader) Take() Batch {
	taken := r.batch
	r.batch.Calls = nil
	return taken
}

// Waiting returns how many calls [Reader.Take] would return.
func (r *Reader) Waiting() int { return len(r.batch.Calls) }

// Ended reports whether the game has closed the screen.
func (r *Reader) Ended() bool { return r.ended }

func (r *Reader) readLine(text []byte) error {
	if text = bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF"))); len(text) == 0 {
		return nil
	}
	if r.ended {
		return errors.New("the recording goes on after its Destroy; each screen needs a file of its own")
	}
	// Nearly every line is the end of a tick, and this reads those ten times as fast.
	if digits, found := bytes.CutPrefix(text, []byte(`{"Time":`)); found && r.created && text[len(text)-1] == '}' {
		if now, err := strconv.ParseInt(string(digits[:len(digits)-1]), 10, 64); err == nil {
			return r.endTick(time.Duration(now))
		}
	}
	l, err := parseLine(text)
	switch {
	case !r.created && l.Do != Create:
		return errForeign
	case err != nil:
		return err
	case !l.hasKnownKind():
		return fmt.Errorf("%q is nothing that a game can do", l.Do)
	case l.Do == entered || l.Do == condition || l.Do == guard || l.Callback > 0:
		return r.addToCall(l)
	case l.Time == nil:
		return errors.New("the line has no Time")
	case l.Do == "":
		return r.endTick(*l.Time)
	}
	return r.beginCall(l)
}

func (r *Reader) moveTo(now time.Duration) error {
	if now < r.now || now > model.MaxDuration {
		return fmt.Errorf("the Time %d is not between that of the line before, %d, and 73 years", now, r.now)
	}
	r.now = now
	return nil
}

func (r *Reader) endTick(now time.Duration) error {
	r.closeCall()
	err := r.moveTo(now)
	r.batch.Time = r.now
	return err
}

func (r *Reader) beginCall(l *line) (err error) {
	r.closeCall()
	call := &Call{Input: Input{Do: l.Do, Name: l.Name}, Time: *l.Time, Line: r.lines + 1, inCheck: l.InCheck}
	switch l.Do {
	case Create:
		if r.created {
			return errors.New("a second recording begins here; each screen needs a file of its own")
		} else if l.Version != Version {
			return fmt.Errorf("the recording is of format version %d, and this wbpsm reads version %d", l.Version, Version)
		}
		fallthrough
	case Reload:
		call.Pack, err = l.packID()
	case Reset, Destroy, Settle, Advance:
	default:
		call.Input, err = l.input()
	}
	if err == nil {
		err = r.moveTo(call.Time)
	}
	if err != nil {
		return err
	}
	r.open, r.created, r.ended = call, true, l.Do == Destroy
	if l.Do == Create || l.Do == Reset || l.Do == Destroy {
		r.closeCall() // nothing happens during these
	}
	return nil
}

func (r *Reader) addToCall(l *line) error {
	call := r.open
	if call == nil {
		return fmt.Errorf("this %s follows no call that it could be part of", l.Do)
	}
	switch l.Do {
	case entered:
		call.Entered = append(call.Entered, Entry{l.Instance, l.Track, l.Depth, model.StateName(l.Name)})
		return nil
	case condition, guard:
		answer, err := l.answer()
		call.Answers = append(call.Answers, answer)
		return err
	default:
		in, err := l.input()
		call.FromCallbacks = append(call.FromCallbacks, in)
		return err
	}
}

func (r *Reader) closeCall() {
	call := r.open
	if call == nil {
		return
	}
	r.open, r.batch.Time = nil, call.Time
	if call.Do == Create || call.Do == Reset {
		r.answers, r.now, r.batch.Time = map[Question]bool{}, 0, 0
	}
	// A player repeats the last answer to a question, so a condition that is asked in every frame matters only when that changes.
	hasNewAnswer := false
	for _, answer := range call.Answers {
		last, known := r.answers[answer.Question]
		hasNewAnswer = hasNewAnswer || !known || last != answer.Result
		r.answers[answer.Question] = answer.Result
	}
	givesInput := call.Do != Settle && call.Do != Advance || len(call.FromCallbacks) > 0
	if givesInput || r.hasInput || hasNewAnswer || len(call.Entered) > 0 {
		r.batch.Calls = append(r.batch.Calls, call)
	}
	r.hasInput = givesInput || r.hasInput && call.Do != Settle
}
