package runtime

import (
	"maps"
	"runtime/trace"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/runtime/internal/playback"
	"wbpsm/runtime/internal/program"
	"wbpsm/runtime/internal/status"
)

// instance is one running widget: its time, its tracks, and everything that the tracks share.
type instance struct {
	*program.Program
	// shared is the public form of the program.
	shared *Program
	now    time.Duration
	tracks []track

	extra *instanceExtras
	hooks *hooks

	// changes and steps count the work of the current call from the host, so that no call runs for ever.
	changes, steps int32
	// pointerFlags has a bit for each bool of the Pointer view model, so that most widgets need no fieldValues.
	pointerFlags uint8
	// focused is what the host has set. The next tick makes the request for it, and updates focusApplied.
	focused, focusApplied bool
	// needsSync is set when a key or a field that a view-model binding uses has changed.
	needsSync bool
	// busy is set during a call from the host, and settling while that call runs whatever is due.
	busy, settling bool
	// changing is set during a change of state for which beforeChange was saved.
	changing bool
	// inScreen is set if the widget is an instance of a nested widget, or runs some.
	inScreen bool
}

// instanceExtras holds what few widgets need. Like trackExtras and nodeExtras, it is allocated on first use to keep machines small.
type instanceExtras struct {
	// fieldValues holds the view models' values. It is nil while only the fields in pointerFlags differ from their defaults.
	fieldValues []Value
	// addedFields names the view-model fields that the host has written but the program does not know.
	addedFields     []program.FieldName
	functionResults model.Map[model.FunctionName, bool]
	layers          []model.LayerName
	contexts        []inputContext
	hold            hold
	// beforeChange is the pose that was shown when the current change began.
	beforeChange []float64
	// place is set along with inScreen.
	place *placement
	// focusedPart is set only in the outermost widget.
	focusedPart model.PartName
	// initialState, if set, replaces that of the first track.
	initialState model.StateName
}

// ensure returns a pointer, after allocating its target if it is nil.
func ensure[T any](pointer **T) *T {
	if *pointer == nil {
		*pointer = new(T)
	}
	return *pointer
}

func (inst *instance) ensureExtra() *instanceExtras { return ensure(&inst.extra) }

// track is a top machine and its children, which share one blackboard.
type track struct {
	*instance
	top   machineNode
	cells []cell
	extra *trackExtras
	index int32
	// changeCount counts the changes since the current settling began.
	changeCount uint16
	// halted suspends all timers and automatic transitions, after a runaway.
	halted bool
	// stopping is set while the top machine stops.
	stopping bool
}

type trackExtras struct {
	addedKeys    []model.KeyName
	addedTags    []model.Tag
	resumePoints []status.ResumePoint
	pending      []pendingInput
	// recentStates holds the last states entered in a long settling, in order to report a runaway's cycle.
	recentStates []model.StateName
	// deferredCount numbers the deferred events, which keeps them in order.
	deferredCount int
}

func (t *track) ensureExtra() *trackExtras { return ensure(&t.extra) }

func (t *track) compiled() *program.Track { return &t.Tracks[t.index] }

// machineNode is one running machine: a track's top machine, or a child in the chain beneath it.
type machineNode struct {
	track         *track
	def           *program.Definition
	parent, child *machineNode
	// Playback has a nil State while the machine is not running.
	playback.Playback
	previous *program.State
	history  []uint16
	// held has, for each slot, the value left behind by states that have exited, or NaN if none wrote it.
	held  []float64
	blend *blend
	// stats is nil after [Inspector.DropStats].
	stats []stateStats
	extra *nodeExtras

	transitions, blocked int32
	depth                uint8
	running              bool
	// poseIsHeld is set during a change, once held has the values of the state that is being left.
	poseIsHeld bool
	// done is set once a child has reached a final state and has nothing left to play.
	done bool
	// Each entry clears these, so that the things they name happen at most once for each entry.
	autoTried, finishNotified, finishTried, timerFired bool
}

type nodeExtras struct {
	queued model.StateName
	// queueAt is the elapsed time at which the queued request is tried.
	queueAt time.Duration
	// notifiedUpTo is the elapsed time up to which notifies have fired.
	notifiedUpTo time.Duration
	openWindows  []bool
	deferred     []status.SentEvent
	synced       []syncedPair
	task         *trace.Task
	behavior     *Behavior
}

func (n *machineNode) ensureExtra() *nodeExtras { return ensure(&n.extra) }

func (n *machineNode) innermost() *machineNode {
	for n.child != nil {
		n = n.child
	}
	return n
}

func newInstance(p *Program) *instance {
	inst := &instance{Program: p.compiled, shared: p, tracks: make([]track, len(p.compiled.Tracks))}
	for i := range inst.tracks {
		t := &inst.tracks[i]
		t.instance, t.index = inst, int32(i)
		t.reset()
	}
	return inst
}

// reset clears a stopped track, apart from its pending inputs.
func (t *track) reset() {
	t.top = machineNode{track: t, def: t.compiled().Top}
	if t.hasPending() {
		t.extra = &trackExtras{pending: t.extra.pending}
	} else {
		t.extra = nil
	}
	t.halted = false
	t.emptyBlackboard()
}

// copyFrom makes the instance a deep copy of another, but keeps its own hooks.
func (inst *instance) copyFrom(source *instance) {
	hooks := inst.hooks
	*inst = *source
	inst.hooks, inst.busy, inst.settling, inst.changing = hooks, false, false, false
	inst.tracks = slices.Clone(inst.tracks)
	if inst.extra != nil {
		extra := *inst.extra
		extra.fieldValues, extra.addedFields = slices.Clone(extra.fieldValues), slices.Clone(extra.addedFields)
		extra.functionResults = slices.Clone(extra.functionResults)
		extra.layers, extra.contexts = slices.Clone(extra.layers), slices.Clone(extra.contexts)
		extra.hold.frozen, extra.beforeChange = slices.Clone(extra.hold.frozen), nil
		inst.extra = &extra
	}
	for i := range inst.tracks {
		t := &inst.tracks[i]
		t.instance, t.cells = inst, slices.Clone(t.cells)
		if t.extra != nil {
			t.extra = &trackExtras{
				addedKeys: slices.Clone(t.extra.addedKeys), addedTags: slices.Clone(t.extra.addedTags),
				resumePoints: slices.Clone(t.extra.resumePoints), deferredCount: t.extra.deferredCount,
			}
		}
		t.top.deepCopy(t, nil)
	}
}

// deepCopy gives a shallow copy of a node its own storage and its own children.
func (n *machineNode) deepCopy(t *track, parent *machineNode) {
	n.track, n.parent = t, parent
	n.history, n.held, n.stats = slices.Clone(n.history), slices.Clone(n.held), slices.Clone(n.stats)
	if n.blend != nil {
		copied := *n.blend
		copied.isBorrowed = false
		copied.from, copied.written = slices.Clone(copied.from), slices.Clone(copied.written)
		if m := copied.measured; m != nil {
			copied.measured = &blendMeasures{maps.Clone(m.turns), slices.Clone(m.gaps)}
		}
		n.blend = &copied
	}
	if n.extra != nil {
		extra := *n.extra
		extra.openWindows = slices.Clone(extra.openWindows)
		extra.deferred = slices.Clone(extra.deferred)
		extra.synced = slices.Clone(extra.synced)
		extra.task, extra.behavior = nil, nil
		n.extra = &extra
	}
	if n.child != nil {
		child := *n.child
		n.child = &child
		child.deepCopy(t, n)
	}
}
