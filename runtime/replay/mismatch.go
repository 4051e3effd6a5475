package replay

import (
	"fmt"
	"time"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
)

// Mismatch is a moment at which the replay did not enter the state that the game did.
type Mismatch struct {
	Time time.Duration
	// Machine names the nested widget and the track, or is "".
	Machine string
	// Game and Replay say what each did, as in "entered Hover" or "stayed in Idle".
	Game, Replay string
}

// String leaves out the time.
func (m *Mismatch) String() string {
	text := fmt.Sprintf("the game %s, but the replay %s", m.Game, m.Replay)
	if m.Machine != "" {
		return "in " + m.Machine + ", " + text
	}
	return text
}

// compare returns the first difference between the states that a call entered in the game and here, or nil.
func (p *Player) compare(call *Call) *Mismatch {
	game, replayed := call.Entered, p.entered
	for len(game) > 0 && len(replayed) > 0 && game[0].Same(replayed[0]) {
		game, replayed = game[1:], replayed[1:]
	}
	var first Entry
	switch {
	case len(game) > 0:
		first = game[0]
	case len(replayed) > 0:
		first = replayed[0]
	default:
		return nil
	}
	before := *p.memory
	before.keepEntries(call.Entered[:len(call.Entered)-len(game)])
	describe := func(entries []Entry, current model.StateName) string {
		if entry, found := xslices.Find(entries, first.sameMachine); found {
			return "entered " + string(entry.State)
		} else if current == "" {
			return "was not running"
		}
		return "stayed in " + string(current)
	}
	mismatch := &Mismatch{
		Time: call.Time, Machine: words.JoinNonEmpty(" › ", string(first.Instance), string(first.Track)),
		Game:   describe(game, xslices.First(before.states, first.sameMachine).State),
		Replay: describe(replayed, first.machine(p.machine).State()),
	}
	if mismatch.Game == mismatch.Replay {
		mismatch.Replay = "first entered " + words.JoinNonEmpty(" in ", string(replayed[0].State), string(replayed[0].Instance))
	}
	return mismatch
}
