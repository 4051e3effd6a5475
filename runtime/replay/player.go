package replay

import (
	"maps"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
)

// Memory is what a [Player] keeps from one call to the next. A copy is independent, and so can be part of a checkpoint.
type Memory struct {
	// Exact is set while the machine should do just what the game did. Without it, as for trying the calls on an edited program, reloads
	// are skipped and nothing is compared.
	Exact bool

	// answers holds the game's last answer to each question, and states the last entry of each of its machines. Copies share them, so
	// they are never written in place.
	answers map[Question]bool
	states  []Entry
}

// Player repeats a game's calls on a machine, and answers its conditions and its guard as the game did.
type Player struct {
	machine runtime.Machine
	memory  *Memory

	// call is nil between calls. The other fields say how far it has got.
	call                 *Call
	callbacks, nextInput int
	unasked              []Answer
	entered              []Entry
}

// NewPlayer takes over the conditions and the guard of a machine.
func NewPlayer(m runtime.Machine, memory *Memory) *Player {
	p := &Player{machine: m, memory: memory}
	m.SetGuard(func(from, to model.StateName) bool { return p.ask(Question{From: from, To: to}, true) })
	runtime.Inspector(m).AnswerConditions(func(instance model.PartName, name model.FunctionName, usual bool) bool {
		return p.ask(Question{Instance: instance, Function: name}, usual)
	})
	return p
}

// Play repeats a call. The machine must be at its time or, for an Advance, have no deadline before it. If the machine did not enter the
// states that the game did, Play returns the difference and puts the machine into the game's states.
func (p *Player) Play(call *Call) (*Mismatch, error) {
	var err error
	mismatch := p.during(call, func() {
		switch m := p.machine; {
		case call.Do == Settle:
			err = m.Tick(0)
		case call.Do == Advance:
			runtime.Inspector(m).Advance(call.Time-m.Time(), true)
		case call.Do == Reload && p.memory.Exact:
			m.Reload(call.Program)
		case call.inCheck:
			runtime.Inspector(m).AsCallback(func() { p.apply(&call.Input) })
		default:
			p.apply(&call.Input)
		}
	})
	return mismatch, err
}

// Wait lets time pass in which the game did nothing, up to the next deadline at most. Its result is that of [Player.Play].
func (p *Player) Wait(length time.Duration) *Mismatch {
	return p.during(&Call{Time: p.machine.Time() + length}, func() { runtime.Inspector(p.machine).Advance(length, false) })
}

func (p *Player) during(call *Call, do func()) *Mismatch {
	p.call, p.callbacks, p.nextInput, p.unasked, p.entered = call, 0, 0, slices.Clone(call.Answers), p.entered[:0]
	// The listener is added for each call so that it comes last, and the others hear of an event before the inputs that it causes.
	stopListening := p.machine.Listen(p.handleEvent)
	do()
	// An edited program may raise fewer events than the game's did.
	for p.nextInput < len(call.FromCallbacks) {
		p.applyNext()
	}
	stopListening()
	p.call = nil
	for _, answer := range call.Answers {
		p.memory.keepAnswer(answer)
	}
	if !p.memory.Exact {
		return nil
	}
	mismatch := p.compare(call)
	p.memory.keepEntries(call.Entered)
	if mismatch != nil {
		p.restoreGameStates(slices.Concat(call.Entered, p.entered))
	}
	return mismatch
}

func (p *Player) apply(in *Input) {
	kind, isInput := inputKinds[in.Do]
	if m := in.addressed(p.machine); isInput && len(m.Tracks()) > 0 {
		kind.apply(m, in)
	}
}

func (p *Player) applyNext() {
	p.nextInput++
	p.apply(&p.call.FromCallbacks[p.nextInput-1])
}

func (p *Player) handleEvent(event runtime.Event) {
	if event.Kind == runtime.StateEntering {
		p.entered = append(p.entered, EntryOf(&event))
	}
	p.runCallback()
}

// runCallback gives the inputs that the game gave in its next callback.
func (p *Player) runCallback() {
	p.callbacks++
	for number, inputs := p.callbacks, p.call.FromCallbacks; p.nextInput < len(inputs) && inputs[p.nextInput].callback == number; {
		p.applyNext()
	}
}

// ask returns the game's next answer to a question in the current call or, if there is none, its last.
func (p *Player) ask(question Question, usual bool) bool {
	question = question.folded()
	if at := slices.IndexFunc(p.unasked, func(a Answer) bool { return a.folded() == question }); at >= 0 && p.call != nil {
		result := p.unasked[at].Result
		p.unasked = slices.Delete(p.unasked, at, at+1)
		p.runCallback()
		return result
	}
	if result, known := p.memory.answers[question]; known {
		return result
	}
	return usual
}

func (m *Memory) keepAnswer(answer Answer) {
	question := answer.folded()
	if last, known := m.answers[question]; !known || last != answer.Result {
		answers := map[Question]bool{}
		maps.Copy(answers, m.answers)
		answers[question], m.answers = answer.Result, answers
	}
}

func (m *Memory) keepEntries(entries []Entry) {
	if len(entries) > 0 {
		m.states = slices.Clone(m.states)
	}
	for _, entry := range entries {
		// Entering a state ends the child machines of the state before it.
		m.states = append(slices.DeleteFunc(m.states, func(e Entry) bool { return e.sameTrack(entry) && e.Depth >= entry.Depth }), entry)
	}
}

// restoreGameStates puts the tracks of some entries into the states that the game's are in, so that one difference does not make all the
// rest of a replay wrong.
func (p *Player) restoreGameStates(entries []Entry) {
	for _, state := range p.memory.states {
		if m := state.machine(p.machine); slices.ContainsFunc(entries, state.sameTrack) && !model.Same(m.State(), state.State) {
			runtime.Inspector(m).Restore(state.State)
		}
	}
}
