package sim

import (
	"fmt"
	"time"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/runtime"
)

// pinRepeatDelay is how long a pinned state stays at its end before it plays again.
const pinRepeatDelay = 700 * time.Millisecond

// pin is a state that the preview plays in a loop.
type pin struct {
	path  string
	state model.StateName
	// before is the machine at the time of pinning, so that each repeat starts from the same pose and keys.
	before runtime.Machine
	// restedAt is the machine's time when the state last came to rest.
	restedAt time.Duration
	// runPaused is whether the run was paused when the state was pinned.
	runPaused bool
}

// Pinned returns the pinned state, or "".
func (l *Live) Pinned() model.StateName { return l.pin.state }

// Pin plays a state of the definition at a path in a loop, ignoring the pointer, while the run and its recording wait.
// If the definition is a child machine that is not running, its host states are entered first. An empty name unpins.
func (l *Live) Pin(path string, state model.StateName) {
	l.CatchUp()
	if !l.IsRecording() {
		return
	}
	l.unpin()
	if state != "" {
		l.pin = pin{path: path, state: state, before: l.shown().Machine.Clone(), runPaused: l.paused}
		l.unrecorded, l.paused = cursorAt(&l.shown().playState), false
		if l.game != nil {
			// A state is pinned in order to tune it, so it must show the edits that the game does not have yet.
			l.pin.before.Reload(l.editedProgram())
		}
		l.restartPin()
	}
}

func (l *Live) unpin() {
	if l.pin.state != "" {
		l.unrecorded, l.paused, l.pin = nil, l.pin.runPaused, pin{}
	}
}

// Scrub pins a state, and pauses it at a position of its playback.
func (l *Live) Scrub(path string, state model.StateName, position model.Seconds) {
	if l.pin.state == "" || l.pin.path != path || !model.Same(l.pin.state, state) {
		l.Pin(path, state)
	} else {
		l.restartPin()
	}
	if m, ok := l.Find(path); ok && l.pin.state != "" {
		l.pauseOnError(m.Tick(timeTo(m, position)))
		l.paused = true
	}
}

func (l *Live) restartPin() {
	l.unrecorded.Machine.Restore(l.pin.before)
	if _, running := l.Find(l.pin.path); !running {
		entered, _ := l.Entered()
		enterHosts(entered, l.pin.path)
	}
	m, ok := l.Find(l.pin.path)
	if !ok || !runtime.Inspector(m).Replay(l.pin.state) {
		l.unpin()
		return
	}
	l.pin.restedAt = l.unrecorded.time()
}

// enterHosts enters the chain of states that host the definition at a path, bypassing transitions and their rules.
func enterHosts(root runtime.Machine, path string) {
	for _, m := range root.Tracks() {
		if hosts, found := family.Hosts(FileOf(m), func(file *model.File) bool { return file.Path == path }); found {
			for _, host := range hosts {
				runtime.Inspector(m).Replay(host.StateName)
				m = m.Child(host.StateName)
			}
			return
		}
	}
}

// CanPin reports whether the definition at a path is part of the run.
func (l *Live) CanPin(path string) bool {
	m, runs := l.Machine()
	return runs && definitionAt(m.Program(), path) != nil
}

func (l *Live) keepPinned() {
	if l.pin.state == "" {
		return
	}
	switch m, running := l.Find(l.pin.path); {
	case !running || !model.Same(m.State(), l.pin.state) || !m.Animating() && m.Time()-l.pin.restedAt >= pinRepeatDelay:
		l.restartPin()
	case m.Animating():
		l.pin.restedAt = m.Time()
	}
}

// reloadPin keeps the pin on its state in an edited program, in which the state may have been renamed.
func (l *Live) reloadPin(program *runtime.Program) {
	if l.pin.state == "" {
		return
	}
	kept := l.unrecorded.Machine.Reload(program)
	m, running := l.Find(l.pin.path)
	if !kept || !running {
		l.notice = fmt.Sprintf("%s is gone, so it is no longer pinned.", l.pin.state)
		l.unpin()
		return
	}
	l.pin.state = m.State()
	l.pin.before.Reload(program)
}
