package sim

import (
	"fmt"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/runtime"
)

// pinRest is how long a pinned state stays at its end before it plays again.
const pinRest = 700 * time.Millisecond

// pin is a state that is played again and again.
type pin struct {
	path  string
	state model.StateName
	// before is the machine as it was, so that each showing starts from the same pose and the same keys.
	before runtime.Machine
	// restedAt is the machine's time when the state last came to rest.
	restedAt time.Duration
	// runPaused tells whether the run was paused when the state was pinned.
	runPaused bool
}

// Pinned returns the state that is pinned, or none.
func (l *Live) Pinned() model.StateName { return l.pin.state }

// Pin plays a state of the definition at a path again and again, whatever the pointer does. That definition must be
// running, as a top machine or as a child. The run and its recording wait meanwhile. With no name, it lets go.
func (l *Live) Pin(path string, state model.StateName) {
	if l.CatchUp(); !l.Records() {
		return
	}
	l.unpin()
	if state != "" {
		l.pin = pin{path: path, state: state, before: l.shown().Machine.Clone(), runPaused: l.paused}
		l.aside, l.paused = cursorAt(&l.shown().place), false
		l.replay()
	}
}

func (l *Live) unpin() {
	if l.pin.state != "" {
		l.aside, l.paused, l.pin = nil, l.pin.runPaused, pin{}
	}
}

// Scrub pins a state, and pauses it at a position of its playback.
func (l *Live) Scrub(path string, state model.StateName, position model.Seconds) {
	if l.pin.state == "" || l.pin.path != path || !model.Same(l.pin.state, state) {
		l.Pin(path, state)
	} else {
		l.replay()
	}
	if m, ok := l.Find(path); ok && l.pin.state != "" {
		l.report(m.Tick(timeTo(m, position)))
		l.paused = true
	}
}

func (l *Live) replay() {
	l.aside.Machine.Restore(l.pin.before)
	if m, ok := l.Find(l.pin.path); !ok || !m.Replay(l.pin.state) {
		l.unpin()
		return
	}
	l.pin.restedAt = l.aside.time()
}

func (l *Live) keepPinned() {
	if l.pin.state == "" {
		return
	}
	switch m, running := l.Find(l.pin.path); {
	case !running || !model.Same(m.State(), l.pin.state) || !m.Animating() && m.Time()-l.pin.restedAt >= pinRest:
		l.replay()
	case m.Animating():
		l.pin.restedAt = m.Time()
	}
}

// followReload keeps a pin on its state in an edited program, where that may have another name.
func (l *Live) followReload(program *runtime.Program) {
	if l.pin.state == "" {
		return
	}
	kept := l.aside.Machine.Reload(program)
	m, running := l.Find(l.pin.path)
	if !kept || !running {
		l.notice = fmt.Sprintf("%s is gone, so it is no longer pinned.", l.pin.state)
		l.unpin()
		return
	}
	l.pin.state = m.State()
	l.pin.before.Reload(program)
}

// FileOf returns the file of a running machine's definition.
func FileOf(m runtime.Machine) *model.File { return fileIn(m.Program(), m.Definition()) }

func fileIn(program *runtime.Program, def *model.Definition) *model.File {
	files := program.Bundle().Files
	return files[slices.IndexFunc(files, func(f *model.File) bool { return f.Document == model.Document(def) })]
}

// childFile returns the definition that runs beneath a state of the one in a file, or nil.
func childFile(file *model.File, host model.StateName) (child *model.File) {
	if state := file.Document.(*model.Definition).State(host); state != nil {
		_, child = family.Inherit(file, state, nil).Child()
	}
	return child
}

// PathOf returns where the definition of a running machine lies.
func PathOf(m runtime.Machine) string { return FileOf(m).Path }

func currentState(m runtime.Machine) family.State {
	return family.Inherit(FileOf(m), m.Definition().State(m.State()), func(key model.KeyName) model.Value { return m.Get(key).Constant() })
}

// Playback returns where the playback of a running machine's state is, and how long it is.
func Playback(m runtime.Machine) (position, length model.Seconds) {
	state := currentState(m)
	share, _ := m.Progress()
	if state.PlayMode == model.PlayReverse {
		share = 1 - share
	}
	length, _ = state.Length(m.Program().Widget())
	return model.Seconds(share) * length, length
}

// timeTo returns how long a machine, whose state was just entered, takes to reach a position.
func timeTo(m runtime.Machine, position model.Seconds) time.Duration {
	state := currentState(m)
	start, length := Playback(m)
	if state.PlayMode == model.PlayReverse {
		start, position = position, start
	}
	wait := (max(0, position-start) / model.Seconds(state.PlaybackRate)).Duration()
	if state.PlayMode == model.PlayLoop && position >= length && wait > 0 {
		wait-- // at its very end a loop is back at its start
	}
	return wait
}

// Onion returns poses from all along the playback of a running machine's state. The machine does not move.
func Onion(m runtime.Machine) (poses [][]model.Look) {
	const steps = 4
	_, length := Playback(m)
	for i := 0; length > 0 && i <= steps; i++ {
		var pose runtime.Pose
		if aside := m.Clone(); aside.Replay(m.State()) && aside.Tick(timeTo(aside, length*model.Seconds(i)/steps)) == nil {
			aside.Pose(&pose)
			poses = append(poses, pose.Looks)
		}
	}
	return poses
}
