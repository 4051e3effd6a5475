package runtime

import (
	"encoding/binary"
	"fmt"
	"iter"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/runtime/internal/inspect"
)

// lens is an [inspect.Lens].
type lens struct {
	tracks []int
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

func (l *lens) Checkpoint(m Machine) Machine {
	l.lendStats(m, false)
	defer l.lendStats(m, true)
	return m.Clone()
}

func (l *lens) Restore(m, checkpoint Machine) {
	m.Restore(checkpoint)
	l.lendStats(m, true)
}

func (l *lens) lendStats(m Machine, lend bool) {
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
func (l *lens) running(m Machine) iter.Seq[*node] {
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

func (l *lens) AppendKey(key []byte, m Machine) []byte {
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

func (l *lens) AppendKept(key []byte, m Machine) []byte {
	for n := range l.running(m) {
		if n.rare != nil {
			for _, event := range n.rare.kept {
				key = append(append(key, 1), model.Fold(event.name)...)
			}
		}
		key = append(key, 0)
	}
	return key
}

func (l *lens) Kept(m Machine) (events, names int) {
	for n := range l.running(m) {
		if n.rare != nil {
			events = max(events, len(n.rare.kept))
		}
		var deferred []model.EventName
		for _, name := range n.state.DeferredEvents {
			if name = model.Fold(name); name != "" && !slices.Contains(deferred, name) {
				deferred = append(deferred, name)
			}
		}
		names = max(names, len(deferred))
	}
	return events, names
}

func (inspector) Lens(tracks []int) inspect.Lens[Machine] {
	return &lens{tracks: tracks, watches: map[stateID]*clockWatch{}, grains: map[*definition]grain{}}
}
