// Package inspect declares what the debugger and the verifier may ask of the engine beyond the offered API. The engine
// answers, so that none of its rules is stated twice; runtime.Inspector returns it.
//
// Package runtime imports this one, so its types appear here as the type parameters of the same names.
//
// It is part of the application's interior, not of the offered API.
package inspect

import (
	"time"

	"wbpsm/model"
)

// Inspector looks into a machine. Unless a method says otherwise, it is about the machine that the handle addresses.
type Inspector[Machine, Outcome, Property any] interface {
	// RuleHolds reports whether a rule holds, as it would on one of the machine's transitions.
	RuleHolds(m Machine, rule model.Rule) bool
	// UntilRuleTurns returns how long it is until a rule on the time or the progress of the current state can next
	// change its answer, if it can.
	UntilRuleTurns(m Machine, rule model.Rule) (time.Duration, bool)
	// RuleTest returns what a rule on a key would answer for any value of it.
	RuleTest(rule *model.Rule) func(model.Value) bool

	// CheckTransition returns what one of the current state's transitions, or an any-state one, would come to if its
	// trigger came now. It does ask condition functions.
	CheckTransition(m Machine, transition *model.Transition) Outcome
	// CheckRoute is CheckTransition for one route through conduits: through holds the transitions out of them, at least
	// one, and first leads to the first conduit, or is nil for a timer. The outcome is that of the gates on this route.
	// If they are open, chosen is the route that the conduits would take, which may be another that comes before it.
	CheckRoute(m Machine, first *model.Transition, through []*model.Transition) (why Outcome, chosen []*model.Transition)

	// Replay enters a state afresh and past every check, for looking at it: no edge or timer fires by itself until the
	// next input that is not a tick. It reports false if the state is unknown or the machine is stopped.
	Replay(m Machine, name model.StateName) bool
	// Played returns the share of its playback, or of the first cycle, that the machine has behind it; 1 if it has none.
	Played(m Machine) float64
	// Writer returns where the value that a property shows now comes from.
	Writer(m Machine, property Property) Writer

	// TimesAdded returns how many times a tag has been added to the machine's track, and not taken back.
	TimesAdded(m Machine, tag model.Tag) int
	// HasKey reports whether the machine's track has a key: one that it lacks gets its default from a child that starts.
	HasKey(m Machine, key model.KeyName) bool
	// Observe tells observe of each rule and function that any track asks, and of each key that an action sets.
	Observe(m Machine, observe func(Reading))

	// Lens returns a lens on the tracks with the given indexes.
	Lens(tracks []int) Lens[Machine]
}

// Lens shows a search over behaviours which machines will act alike, and when time can next make a difference. It looks
// at some tracks of one program's machines, and serves one goroutine.
type Lens[Machine any] interface {
	// Checkpoint is a clone without the statistics, which grow with the number of states. The result may be asked, but
	// runs only once Restore has put a machine there. Both leave the machine's own statistics meaningless.
	Checkpoint(m Machine) Machine
	// Restore puts a machine where a Checkpoint is.
	Restore(m, checkpoint Machine)

	// AppendKey appends the control state of a settled machine but for its kept events: the active states, which
	// deadlines have passed, the queued request and where children will resume. Two machines with one key, and alike in
	// their kept events, keys, view models, focus and added tags, can make the same changes on unforced requests and
	// bound inputs. The history is left out.
	AppendKey(key []byte, m Machine) []byte
	// AppendKept appends the deferred events that each machine holds, in their order.
	AppendKept(key []byte, m Machine) []byte
	// Kept returns the most deferred events that one machine holds, and the most names that one current state defers.
	Kept(m Machine) (events, names int)

	// NextTurn returns how long to wait, in whole microseconds, until time can have made a difference; 0 if it never
	// will. It also reports whether clocks race.
	NextTurn(m Machine) (wait time.Duration, racing bool)
	// Timed reports whether time alone can still make a difference to the addressed machine.
	Timed(m Machine) bool
	// Coarse reports whether clocks have raced on a grid that is too wide to hold all their turns.
	Coarse() bool

	// Sample cuts each playback into equal parts, and each blend into half as many. It appends to a key which of those
	// points have passed, and returns how long to wait for the next, or 0 if none is left.
	Sample(key []byte, m Machine, parts int) (_ []byte, wait time.Duration)
	// Resting reports whether every blend, hold and finite playback is over.
	Resting(m Machine) bool
	// Origins fills a list with the origin of each of the program's properties, over all tracks.
	Origins(origins []Origin, m Machine) []Origin
}

// Reading is one look at something that a host can change, or one write over it. It has a Rule, a Function or a Key.
type Reading struct {
	Track int
	// Rule has read Value, or Function was asked; Holds is the answer.
	Rule     *model.Rule
	Function model.FunctionName
	Holds    bool
	// Key was set to Value by an action.
	Key   model.KeyName
	Value model.Value
}

// Writer tells where the value of a property comes from.
type Writer struct {
	// Definition is that of the machine which wrote last, on Track. It is nil while the property is at rest.
	Definition *model.Definition
	Track      model.TrackName
	// State writes the property now, from Curve or else from Clip. With none, states that were left have left the value.
	State model.StateName
	Curve model.CurveName
	Clip  model.ClipName
	// Restores tells that what the state writes will be taken back.
	Restores bool
	// Blending and Held tell that the value shown is not the one written, because of a blend or a hold.
	Blending, Held bool
}

// Origin is where a property comes from, blends and holds aside.
type Origin struct {
	// Track has written it last, and Covered before that. Each is -1 if there is none.
	Track, Covered int
	// Live tells that a current state writes it. Left is its value but for the states that will take theirs back.
	Live bool
	Left float64
}
