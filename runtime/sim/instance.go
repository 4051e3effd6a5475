package sim

import (
	"fmt"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

// MaxInstances is how many widgets can run side by side.
const MaxInstances = 8

// Instance is one widget that runs the program.
type Instance struct {
	// Number labels the instance in the window: #1, #2 and so on.
	Number int
	// Lag is how far the instance's own time is behind the run's.
	Lag time.Duration

	*recording
	// view is the machine at the playhead while the run is rewound.
	view *cursor
	// ghost is the recording from before the edits that were made while rewound, or nil.
	ghost *ghost
	// conditionHolders holds, for each condition breakpoint, the widgets in which it was true when it was last checked.
	conditionHolders map[*Breakpoint][]model.PartName
	requirements     requirementWatch
}

func (i *Instance) setRecording(r *recording) { i.recording, i.view = r, nil }

func (i *Instance) cursor(rewound bool) *cursor {
	if rewound {
		return i.view
	}
	return i.head
}

// Lanes returns the states that the instance has been in, in its own time. The caller must not change them.
func (i *Instance) Lanes() []Lane { return i.lanes }

// Instances returns the running widgets.
func (l *Live) Instances() []*Instance { return l.instances }

// MachineOf returns an instance's machine at the playhead.
func (l *Live) MachineOf(instance *Instance) runtime.Machine {
	return instance.cursor(l.rewound).Machine
}

// Selected returns the instance that the window shows, or nil if nothing is recorded.
func (l *Live) Selected() *Instance { return l.selected }

// Select makes the window show an instance.
func (l *Live) Select(instance *Instance) {
	if instance != l.selected && slices.Contains(l.instances, instance) {
		l.unpin()
		l.selected = instance
		clear(l.trail)
	}
}

// AddInstance adds a widget and selects it. It starts with no inputs or, if the instances are linked, with the others' inputs.
// Beside a game, it gets the game's inputs and runs the files as they are being edited.
func (l *Live) AddInstance() {
	if !l.IsRecording() || len(l.instances) >= MaxInstances {
		return
	}
	l.CatchUp()
	last := l.instances[len(l.instances)-1]
	added := &Instance{Number: last.Number + 1, recording: last.recording}
	if !l.linked && l.game == nil {
		added.recording = newRecording(last.program())
	}
	l.instances = append(l.instances, added)
	l.Select(added)
	l.updateLags(added)
}

// RemoveInstance removes the selected widget, unless it is the only one or a game.
func (l *Live) RemoveInstance() {
	if len(l.instances) > 1 && !l.IsGame(l.selected) {
		l.CatchUp()
		i := slices.Index(l.instances, l.selected)
		l.instances = slices.Delete(slices.Clone(l.instances), i, i+1)
		l.Select(l.instances[max(0, i-1)])
		l.updateLags(nil)
	}
}

// Linked reports whether every instance gets each input. Otherwise only the selected one does.
func (l *Live) Linked() bool { return l.linked }

// SetLinked sets whether every instance gets each input.
func (l *Live) SetLinked(linked bool) { l.linked = linked }

// Stagger returns how far each instance runs behind the one before it.
func (l *Live) Stagger() time.Duration { return l.stagger }

// SetStagger makes each instance run behind the one before it. A delay above zero also links the instances.
func (l *Live) SetStagger(delay time.Duration) {
	if l.IsRecording() && l.game == nil {
		l.CatchUp()
		l.stagger = roundUp(max(0, delay), time.Millisecond)
		l.linked = l.linked || delay > 0
		l.updateLags(nil)
	}
}

// updateLags gives each instance its lag, and replays those whose lag changed and the added one, which may be nil.
func (l *Live) updateLags(added *Instance) {
	var moved []*Instance
	for i, instance := range l.instances {
		if lag := time.Duration(i) * l.stagger; lag != instance.Lag || instance == added {
			instance.Lag, instance.view = lag, nil
			moved = append(moved, instance)
		}
	}
	l.branches = nil
	l.replayInstances(l.editedProgram(), moved)
}

// ComparisonRow is one value of every instance, for the table that compares instances.
type ComparisonRow struct {
	Label  string
	Values []string
	// Differs marks the instances whose value is not that of the selected one.
	Differs []bool
}

// Compare returns the instances' states, keys and watched properties at the playhead. Pass it the [DeclaredKeys].
func (l *Live) Compare(declared []Probe) (rows []ComparisonRow) {
	selected, poses := slices.Index(l.instances, l.selected), make([][]model.Look, len(l.instances))
	add := func(label string, read func(runtime.Machine, []model.Look) string) {
		row := ComparisonRow{Label: label}
		for i, instance := range l.instances {
			row.Values = append(row.Values, read(l.MachineOf(instance), poses[i]))
		}
		row.Differs = xslices.Map(row.Values, func(value string) bool { return value != row.Values[selected] })
		rows = append(rows, row)
	}
	probes := slices.Clone(l.probes)
	for i, instance := range l.instances {
		poses[i] = tester.Looks(l.MachineOf(instance))
		for _, key := range WithWritten(declared, l.MachineOf(instance)) {
			if !slices.ContainsFunc(probes, key.Same) {
				probes = append(probes, key)
			}
		}
	}
	for _, track := range l.MachineOf(l.selected).Tracks() {
		prefix := ifElse(track.TrackName() == "", "", string(track.TrackName())+": ")
		ofTrack := func(label string, read func(runtime.Machine) string) {
			add(words.Capitalize(prefix+label), func(root runtime.Machine, _ []model.Look) string {
				m, _ := root.Track(track.TrackName())
				return read(m)
			})
		}
		ofTrack("state", FormatActive)
		ofTrack("time in state", func(m runtime.Machine) string { return FormatTime(m.TimeInState()) })
		ofTrack("previous", func(m runtime.Machine) string { return model.Spell(m.Previous()) })
		ofTrack("transitions", func(m runtime.Machine) string { return fmt.Sprint(m.Stats().Transitions) })
		ofTrack("tags", func(m runtime.Machine) string { return FormatList(m.Tags()) })
	}
	for _, inner := range Nested(l.MachineOf(l.selected)) {
		add(string(inner.InstanceName()), func(root runtime.Machine, _ []model.Look) string {
			m, _ := root.Instance(inner.InstanceName())
			return FormatActive(m)
		})
	}
	for _, probe := range probes {
		add(probe.String(), func(m runtime.Machine, looks []model.Look) string { return FormatValue(probe.Read(m, looks)) })
	}
	return rows
}
