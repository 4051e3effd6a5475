package runtime

import (
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"wbpsm/model"
)

// Lens shows a search over behaviours what it cannot learn from the outside of a machine: which machines will act alike,
// when time can next make a difference, and what a step has read. It looks at some tracks of one program's machines, and
// serves one goroutine.
type Lens struct {
	program *Program
	tracks  []int
	// watches and grains are filled as states are met.
	watches map[stateID]*clockWatch
	grains  map[*definition]grain
	coarse  bool
	canvas  canvas
	stats   []stateStats
}

type stateID struct {
	def   *definition
	index int
}

// NewLens returns a lens on the tracks with the given indexes.
func NewLens(program *Program, tracks []int) *Lens {
	return &Lens{program: program, tracks: tracks, watches: map[stateID]*clockWatch{}, grains: map[*definition]grain{}}
}

// Checkpoint is [Machine.Clone] without the statistics, which grow with the number of states. The result may be asked, but
// runs only once [Lens.Restore] has put a machine there. Both leave the machine's own statistics meaningless.
func (l *Lens) Checkpoint(m Machine) Machine {
	l.lendStats(m, false)
	defer l.lendStats(m, true)
	return m.Clone()
}

// Restore is [Machine.Restore] for a [Lens.Checkpoint].
func (l *Lens) Restore(m, checkpoint Machine) {
	m.Restore(checkpoint)
	l.lendStats(m, true)
}

func (l *Lens) lendStats(m Machine, lend bool) {
	for i := range m.w.tracks {
		for n := &m.w.tracks[i].top; n != nil; n = n.child {
			if len(l.stats) < len(n.def.states) {
				l.stats = make([]stateStats, len(n.def.states))
			}
			if n.stats = nil; lend {
				n.stats = l.stats
			}
		}
	}
}

// running yields the machines of the tracks, each parent before its child.
func (l *Lens) running(m Machine) func(func(*node) bool) {
	return func(yield func(*node) bool) {
		for _, i := range l.tracks {
			for n := &m.w.tracks[i].top; n != nil && n.state != nil; n = n.child {
				if !yield(n) {
					return
				}
			}
		}
	}
}

// AppendKey appends the control state of a settled machine: the active states, which deadlines have passed, the queue,
// kept events and where children will resume. Two machines with one key, and alike in their keys, view models, focus and
// added tags, can make the same changes on unforced requests and bound inputs. The history is left out.
func (l *Lens) AppendKey(key []byte, m Machine) []byte {
	spacing, _ := l.grid(m)
	for n := range l.running(m) {
		watch := l.watch(n)
		key = appendNumbers(key, int64(n.depth), int64(n.state.index))
		key = appendFlags(key, n.track.halted, n.autoTried, n.timerFired, watch.finishes && n.finishTried, n.awaited() && n.done)
		if watch.previous && n.previous != nil {
			key = appendNumbers(key, int64(n.previous.index))
		}
		key = l.appendClock(append(key, 0), n, spacing)
		if n.rare != nil {
			key = append(key, n.rare.queued...)
			for _, event := range n.rare.kept {
				key = append(append(key, 1), model.Fold(event.name)...)
			}
		}
		if n.state.linked {
			key = n.state.appendLinked(key)
		}
		key = append(key, 0)
	}
	for _, i := range l.tracks {
		if rare := m.w.tracks[i].rare; rare != nil && len(rare.resumes) > 0 {
			for _, point := range slices.SortedFunc(slices.Values(rare.resumes), func(a, b resumePoint) int { return compareNames(a.host, b.host) }) {
				key = appendNumbers(append(key, point.host...), int64(i), int64(point.state))
			}
		}
	}
	return key
}

// appendLinked appends what a class's parameters can have changed in a state that has been entered.
func (s *state) appendLinked(key []byte) []byte {
	key = fmt.Append(key, s.timer, s.timerTarget.name(), s.rate, s.startTime, s.curveDuration, s.clipName, s.InterruptPriority, s.StateTags, s.DeferredEvents)
	actions := s.onExit
	for _, h := range s.handlers {
		key, actions = append(key, h.event...), slices.Concat(actions, h.actions)
	}
	for _, a := range actions {
		key = fmt.Append(key, a.key.name, a.constant)
	}
	for _, mark := range s.notifies {
		key = fmt.Append(key, mark.at, mark.Tag)
	}
	for _, w := range s.windows {
		key = fmt.Append(key, w.start, w.end, w.Tags)
	}
	return key
}

func appendNumbers[N int64 | time.Duration](key []byte, numbers ...N) []byte {
	for _, n := range numbers {
		key = binary.AppendVarint(key, int64(n))
	}
	return key
}

func appendFlags(key []byte, flags ...bool) []byte {
	var bits byte
	for i, flag := range flags {
		if flag {
			bits |= 1 << i
		}
	}
	return append(key, bits)
}

// Kept returns the most deferred events that one machine holds.
func (l *Lens) Kept(m Machine) (most int) {
	for n := range l.running(m) {
		if n.rare != nil {
			most = max(most, len(n.rare.kept))
		}
	}
	return most
}

// Added returns how many times a tag has been added to the addressed track, and not taken back.
func (*Lens) Added(m Machine, tag model.Tag) (times int) {
	if rare := m.first().rare; rare != nil {
		for _, added := range rare.addedTags {
			if model.Same(added, tag) {
				times++
			}
		}
	}
	return times
}

// Has reports whether the addressed track has a key: one that it lacks gets its default from a child that starts.
func (*Lens) Has(m Machine, key model.KeyName) bool {
	t := m.first()
	index := t.find(keyRef{-1, key})
	return index >= 0 && t.cells[index].present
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
	Value Value
}

// Observe tells observe of each rule and function that any track asks, and of each key that an action sets.
func (*Lens) Observe(m Machine, observe func(Reading)) { m.w.hooked().observe = observe }

func (n *node) observe(reading Reading) {
	if h := n.track.hooks; h != nil && h.observe != nil {
		reading.Track = int(n.track.index)
		h.observe(reading)
	}
}

func (n *node) observeRule(r *rule) bool {
	h := n.track.hooks
	observe := h.observe
	h.observe = nil
	holds := n.holds(r)
	h.observe = observe
	n.observe(Reading{Rule: r.Rule, Value: n.live(r), Holds: holds})
	return holds
}

func (n *node) observeSet(key keyRef, value Value) {
	if h := n.track.hooks; h != nil && h.observe != nil {
		// A value of the wrong kind was ignored.
		now := n.track.read(key)
		if _, fits := value.as(now.kind); fits {
			n.observe(Reading{Key: key.name, Value: now})
		}
	}
}

// RuleTest returns what a rule on a key would answer for any value of it.
func (*Lens) RuleTest(source *model.Rule) func(Value) bool {
	n := &node{track: &track{instance: &instance{}, cells: make([]cell, 1)}}
	r := compiler{Program: &Program{}}.compileRule(source)
	return func(value Value) bool {
		n.track.cells[0].Value = value
		return n.holds(&r)
	}
}
