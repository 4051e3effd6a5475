package runtime

import (
	"math"
	"slices"
	"time"

	"wbpsm/model"
)

// Machine is a handle to a running program. Copies of it share one machine; [Machine.Clone] makes another.
//
// The handle that [New] returns addresses the top machine or, in a group, every track: its inputs go to each in order,
// and its questions to the first. [Machine.Track] and [Machine.Child] narrow the address. Only requests go to a child
// alone; other inputs go to its top machine, as do Start, Stop and Recycle. Time, functions, view models, focus, holds, layers, input contexts and the
// pose belong to the widget, whatever the address.
//
// The zero Machine cannot be used. Nor can one whose callback has panicked, since it may be in mid-change.
type Machine struct {
	w *instance
	// track is an index, everyTrack or noTrack.
	track int
	// host is nil for a top machine.
	host *hostState
}

// hostState addresses a child by the state that it runs beneath.
type hostState struct {
	name  model.StateName
	above *hostState
}

const (
	everyTrack = -1
	noTrack    = math.MaxInt32 - 1
)

// New returns a machine that has not started, so that listeners and callbacks can be set first.
func New(program *Program) Machine { return Machine{w: newInstance(program), track: everyTrack} }

// Start returns a machine that has entered its initial state.
func Start(program *Program) Machine {
	m := New(program)
	m.Start()
	return m
}

// Program returns what the machine runs.
func (m Machine) Program() *Program { return m.w.Program }

// Start enters the initial state, unless the machine is running.
func (m Machine) Start() {
	m.together(func(t *track) {
		if !t.top.running {
			t.start()
		}
	})
}

// Stop exits the current state and leaves none. The blackboard and the pose stay.
func (m Machine) Stop() { m.together((*track).stop) }

// Recycle stops the machine, clears its blackboard, history, tags, statistics and pose, and starts it again.
// The focus belongs to the widget and stays, so only its next change makes a request.
func (m Machine) Recycle() {
	m.together(func(t *track) {
		t.stop()
		t.reset()
		t.releaseHold()
		t.start()
	})
}

// Clone returns a machine that is in every way where this one is, but has no listeners or callbacks.
// It serves as a checkpoint. It must not be called from a callback.
func (m Machine) Clone() Machine {
	clone := &instance{}
	clone.copyFrom(m.w)
	m.w = clone
	return m
}

// Restore puts the machine where a [Machine.Clone] is, silently. It keeps its own listeners and callbacks, and
// a struct that is bound to it keeps its values.
func (m Machine) Restore(checkpoint Machine) {
	m.w.whenIdle(func() {
		defer m.w.abandonStates()()
		m.w.copyFrom(checkpoint.w)
		m.w.forgetStructs()
		m.w.pullStructs()
	})
}

// Tracks returns a handle to each track that the machine addresses. A definition has one, with no name.
func (m Machine) Tracks() []Machine {
	var handles []Machine
	for i, end := m.span(); i < end; i++ {
		handles = append(handles, Machine{w: m.w, track: i, host: m.host})
	}
	return handles
}

// Track returns a handle to one track of a group, and whether there is such a track. If there is none, the handle
// addresses nothing, and is never running. A handle knows its track by its place, which [Machine.Reload] can change.
func (m Machine) Track(name model.TrackName) (Machine, bool) {
	index := slices.IndexFunc(m.w.Program.tracks, func(t trackProgram) bool { return model.Same(t.name, name) })
	if index < 0 {
		index = noTrack
	}
	return Machine{w: m.w, track: index}, index != noTrack
}

// TrackName returns the name of the addressed track.
func (m Machine) TrackName() model.TrackName {
	if m.lacksTrack() {
		return ""
	}
	return m.first().program().name
}

// Child returns a handle to the machine that runs beneath a state, whenever that state is current.
func (m Machine) Child(host model.StateName) Machine {
	m.host = &hostState{host, m.host}
	return m
}

// Find returns the running machine, on any track and at any depth, that runs a definition: the very one that is in
// the program's bundle. If there is none, it reports false, and the handle addresses nothing.
func (m Machine) Find(def *model.Definition) (Machine, bool) {
	for i := range m.w.tracks {
		found := Machine{w: m.w, track: i}
		for n := &m.w.tracks[i].top; n != nil && n.state != nil; n = n.child {
			if n.def.Definition == def {
				return found, true
			}
			found = found.Child(n.state.StateName)
		}
	}
	return Machine{w: m.w, track: noTrack}, false
}

// Definition returns what the addressed machine runs. It is nil for a child that is not running.
func (m Machine) Definition() *model.Definition {
	if n := m.node(); n != nil {
		return n.def.Definition
	}
	return nil
}

// Running reports whether the addressed machine has a current state.
func (m Machine) Running() bool { return m.current() != nil }

// State returns the current state, or "" if the machine is not running.
func (m Machine) State() model.StateName {
	if n := m.current(); n != nil {
		return n.state.StateName
	}
	return ""
}

// Previous returns the state before the current one, or "".
func (m Machine) Previous() model.StateName {
	if n := m.node(); n != nil {
		return n.previous.name()
	}
	return ""
}

// Active returns the current state, then that of each running child.
func (m Machine) Active() []model.StateName {
	var states []model.StateName
	for n := m.current(); n != nil && n.state != nil; n = n.child {
		states = append(states, n.state.StateName)
	}
	return states
}

// History returns the last 32 states left, the oldest first.
func (m Machine) History() []model.StateName {
	var states []model.StateName
	if n := m.node(); n != nil {
		for _, index := range n.history {
			states = append(states, n.def.states[index].StateName)
		}
	}
	return states
}

// Time returns how much time has passed in ticks.
func (m Machine) Time() time.Duration { return m.w.now }

// TimeInState returns the clock of the current state.
func (m Machine) TimeInState() time.Duration {
	if n := m.current(); n != nil {
		return n.clock
	}
	return 0
}

// Progress returns how far the current state's playback is, from 0 to 1, and whether it is still playing.
func (m Machine) Progress() (share float64, playing bool) {
	if n := m.current(); n != nil {
		return n.progress(), n.plays() && !n.playbackEnded()
	}
	return 0, false
}

func (s *state) name() model.StateName {
	if s == nil {
		return ""
	}
	return s.StateName
}

// span returns the range of the tracks that the handle addresses.
func (m Machine) span() (first, end int) {
	if m.track == everyTrack {
		return 0, len(m.w.tracks)
	}
	return m.track, min(m.track+1, len(m.w.tracks))
}

// lacksTrack reports that the handle's track never existed, or that a reload took it away.
func (m Machine) lacksTrack() bool { return m.track >= len(m.w.tracks) }

// first returns the track that answers the handle's questions: an empty one if it lacks its own.
func (m Machine) first() *track {
	if m.lacksTrack() {
		return &track{instance: m.w, cells: make([]cell, len(m.w.keys.list))}
	}
	return &m.w.tracks[max(m.track, 0)]
}

// node returns the machine that answers the handle's questions, or nil.
func (m Machine) node() *node {
	if m.lacksTrack() {
		return nil
	}
	return m.nodeOn(&m.w.tracks[max(m.track, 0)])
}

// nodeOn returns the addressed machine of a track, or nil for a child that is not running.
func (m Machine) nodeOn(t *track) *node { return m.host.childOn(t) }

func (h *hostState) childOn(t *track) *node {
	if h == nil {
		return &t.top
	}
	if n := h.above.childOn(t); n != nil && n.child != nil && model.Same(n.state.StateName, h.name) {
		return n.child
	}
	return nil
}

func (m Machine) current() *node {
	if n := m.node(); n != nil && n.state != nil {
		return n
	}
	return nil
}

// Halted reports whether a [Runaway] has put off the timers and the self-firing transitions of an addressed track.
// The next input that is not a tick ends that.
func (m Machine) Halted() bool {
	for i, end := m.span(); i < end; i++ {
		if m.w.tracks[i].halted {
			return true
		}
	}
	return false
}
