package runtime

import (
	"slices"
	"strconv"
	"time"

	"wbpsm/model"
	"wbpsm/runtime/internal/playback"
	"wbpsm/runtime/internal/program"
	"wbpsm/runtime/internal/status"
)

const maxHistory = 32

// change makes a complete change of state: the exit, the actions of each transition on the route, and the entry.
func (n *machineNode) change(found *route, cause Cause, event model.EventName) {
	n.depart(found, cause, event)
	if found.first != nil && len(found.first.Actions) > 0 {
		n.runActions(found.first.Actions)
	}
	for _, t := range found.through {
		n.runActions(t.Actions)
	}
	n.arrive(found.to, cause, found.firstTransition().Original())
}

// depart does the steps of a change that come before the actions.
func (n *machineNode) depart(found *route, cause Cause, event model.EventName) {
	t := n.track
	t.changes++
	if len(t.Slots) > 0 {
		t.savePoseForHold()
		n.interruptBlend()
		// Holding the values first lets the blend start from them, so that the state is sampled only once.
		n.poseIsHeld = n.holdStateValues()
		n.beginBlend(found, cause)
		n.poseIsHeld = false // the listeners of TransitionBegin still see the state as the writer
	}
	if t.hasListeners() {
		n.emitBegin(found, cause, event)
		t.recordRecentState(found.to.StateName)
	}
	n.exit(cause, event)
}

func (n *machineNode) emitBegin(found *route, cause Cause, event model.EventName) {
	begin := Event{
		Kind: TransitionBegin, From: n.State.StateName, To: found.to.StateName, Cause: cause, Name: string(event),
		Transition: found.firstTransition().Original(),
	}
	if source := found.blendTransition(); source != nil {
		begin.BlendTime = source.BlendTime.Duration()
	}
	for _, t := range found.through {
		begin.Through = append(begin.Through, t.Transition)
	}
	n.emit(begin)
}

// arrive does the steps of a change that come after the actions.
func (n *machineNode) arrive(to *program.State, cause Cause, transition *model.Transition) {
	n.recordHistory(to, cause)
	n.enter(to, cause, transition)
	n.measureBlend()
	n.track.changing = false
	if n.blend == nil && n.track.hasListeners() {
		n.emitEnd(cause, transition, false)
	}
}

func (n *machineNode) emitEnd(cause Cause, transition *model.Transition, interrupted bool) {
	n.emit(Event{
		Kind: TransitionEnd, From: n.previous.NameOrEmpty(), To: n.State.StateName,
		Cause: cause, Transition: transition, Interrupted: interrupted,
	})
}

// recordRecentState records the states entered once a settling is halfway to being a runaway, in order to report its cycle.
func (t *track) recordRecentState(name model.StateName) {
	if index := int(t.changeCount) - int(t.changeLimit()) + maxChangesPerSettle/2 - 1; index >= 0 {
		extra := t.ensureExtra()
		extra.recentStates = append(extra.recentStates[:min(len(extra.recentStates), index)], name)
	}
}

// recordHistory makes the current state the previous one, and updates the history.
func (n *machineNode) recordHistory(to *program.State, cause Cause) {
	from := n.State
	n.previous = from
	switch {
	case cause == CauseBack:
		n.history = n.history[:len(n.history)-1]
	case from.Index == to.Index || cause == CauseRestore:
	case len(n.history) < maxHistory:
		n.history = append(n.history, uint16(from.Index))
	default:
		copy(n.history, n.history[1:])
		n.history[maxHistory-1] = uint16(from.Index)
	}
}

// exit leaves the current state, whose values must be held already. It stays the current state until another is entered.
func (n *machineNode) exit(cause Cause, event model.EventName) {
	t, s := n.track, n.State
	n.poseIsHeld = true
	if n.child != nil {
		n.stopChild()
	}
	if n.extra != nil {
		n.extra.queued = ""
		n.closeWindows()
	}
	n.emitCall(s.ExitFunctionName)
	if len(s.OnExit) > 0 {
		n.runActions(s.OnExit)
	}
	n.takeBehavior().exit(cause, event)
	if s.ExitInputContext != "" {
		t.removeContext(s.ExitInputContext)
	}
	n.endTask()
	if t.hooks != nil {
		n.emit(Event{Kind: StateExited, Cause: cause, Name: string(event)})
		n.endWaits(Interrupted)
	}
}

func (n *machineNode) enter(s *program.State, cause Cause, transition *model.Transition) {
	t, left := n.track, n.Playback
	n.makeCurrent(s, 0)
	s = n.State
	if n.Clip != nil && s.ContinuePlayback && left.State != nil && cause != CauseRestore {
		n.Continue(&left)
	}
	n.poseIsHeld, n.autoTried, n.finishNotified, n.finishTried, n.timerFired = false, false, false, false, false
	if n.stats != nil {
		n.stats[s.Index].entries++
	}
	if cause != CauseStart {
		n.transitions++
	}
	if t.hasListeners() {
		n.emit(Event{Kind: StateEntering})
	}
	if t.MapsTags {
		t.mapTags()
	}
	n.runEntry(s)
	n.setDeferredReady(true)
	if t.hasListeners() {
		n.emit(Event{Kind: StateChanged, From: n.previous.NameOrEmpty(), To: s.StateName, Cause: cause, Transition: transition})
		n.emit(Event{Kind: StateEntered})
	}
}

// makeCurrent makes a state the current one, with the clip layers and the linked class parameters as they are now.
func (n *machineNode) makeCurrent(s *program.State, clock time.Duration) {
	t := n.track
	if s.HasLinkedParameters {
		s = t.WithArguments(n.def, s, func(key model.KeyName) model.Value { return t.get(key).Constant() })
	}
	n.Playback = playback.Playback{State: s, Clip: t.clipOf(s), Clock: clock}
	n.beginTask()
}

func (n *machineNode) runEntry(s *program.State) {
	if s.Class != nil {
		n.createBehavior()
	}
	n.emitCall(s.EntryFunctionName)
	if len(s.OnEnter) > 0 {
		n.runActions(s.OnEnter)
	}
	n.behavior().enter()
	if s.HasMarks() {
		n.beginMarks()
	}
	if s.EntryInputContext != "" {
		n.addContext(s.EntryInputContext, s.EntryInputContextPriority)
	}
	if s.Child != nil {
		n.child = &machineNode{track: n.track, def: s.Child, parent: n, depth: n.depth + 1}
		n.child.start(n.resumeState())
	}
}

func (n *machineNode) start(initial *program.State) {
	n.prepare()
	n.bindViewModels()
	if initial != nil {
		n.enter(initial, CauseStart, nil)
	}
}

// start enters the initial state. As in any change, a hold during the entry freezes the pose from before it.
func (t *track) start() {
	t.savePoseForHold()
	t.top.start(t.initialState())
	t.changing = false
}

func (t *track) startIfStopped() {
	if !t.top.running {
		t.start()
	}
}

// prepare sets up a machine that is about to enter its first state.
func (n *machineNode) prepare() {
	n.running = true
	if !n.leavesValues() {
		n.held = nil // the pose that remained after a stop
	}
	if n.stats == nil {
		n.stats = make([]stateStats, len(n.def.States))
	}
	n.declareKeys()
}

func (n *machineNode) stop(cause Cause) {
	t := n.track
	if !t.changing {
		t.savePoseForHold()
		defer func() { t.changing = false }()
	}
	n.interruptBlend()
	n.holdStateValues()
	n.exit(cause, "")
	n.State, n.Clock, n.blend = nil, 0, nil
	t.mapTags()
	n.running, n.extra = false, nil
	n.dropContexts()
}

func (t *track) stop() {
	if t.top.State != nil {
		t.stopping = true
		t.top.stop(CauseStop)
		t.stopping = false
	} else if t.compiled().Initial == nil {
		t.top.running = false
	}
	if t.isNested() {
		t.place().delayed = nil
	}
	t.dropOwnInputs()
}

func (t *track) stopAndClear() {
	t.stop()
	t.reset()
	if t.instance.extra != nil {
		t.instance.extra.hold = hold{}
	}
}

// dropOwnInputs discards the pending inputs, except those that came from the host.
func (t *track) dropOwnInputs() {
	if t.extra != nil {
		t.extra.pending = slices.DeleteFunc(t.extra.pending, func(input pendingInput) bool { return !input.fromHost })
	}
}

// hostPath identifies the machine's child by the indexes of the states above that child.
func (n *machineNode) hostPath() (path string) {
	for ; n != nil; n = n.parent {
		path += strconv.Itoa(n.State.Index) + "/"
	}
	return path
}

func (n *machineNode) stopChild() {
	child := n.child
	if n.State.ResumeSubMachine {
		host, extra := n.hostPath(), n.track.ensureExtra()
		extra.resumePoints = slices.DeleteFunc(extra.resumePoints, func(p status.ResumePoint) bool { return p.Host == host })
		extra.resumePoints = append(extra.resumePoints, status.ResumePoint{Host: host, State: child.State.Index})
	}
	child.stop(CauseParent)
	n.holdChildValues()
	n.child = nil
}

func (n *machineNode) resumeState() *program.State {
	if n.State.ResumeSubMachine {
		host := n.hostPath()
		for _, point := range n.track.ensureExtra().resumePoints {
			if point.Host == host {
				return &n.State.Child.States[point.State]
			}
		}
	}
	return n.State.Child.Initial
}

func (n *machineNode) emitCall(function model.FunctionName) {
	if function != "" && n.track.hasListeners() && !model.IsNone(function) {
		n.emit(Event{Kind: FunctionCalled, Name: string(function)})
	}
}

func (n *machineNode) runActions(actions []program.Action) {
	t := n.track
	for i := range actions {
		a := &actions[i]
		operand := ValueOf(a.Constant)
		if a.Source != nil {
			operand = t.read(*a.Source)
		}
		switch a.Verb {
		case model.DoSet:
			t.write(t.ensureCell(a.Key), operand)
			if t.isObserved() {
				t.reportSet(a.Key, operand)
			}
		case model.DoAdd:
			if amount, ok := operand.convert(model.TypeFloat); ok {
				t.write(t.ensureCell(a.Key), Float(t.read(a.Key).number+amount.number))
			}
		case model.DoToggle:
			t.write(t.ensureCell(a.Key), Bool(!t.read(a.Key).Bool()))
		case model.DoSend:
			n.send(a, model.EventName(operand.text))
		case model.DoAddTag:
			t.addTag(model.Tag(operand.text))
		case model.DoRemoveTag:
			t.removeTag(model.Tag(operand.text))
		case model.DoCall:
			n.emitCall(model.FunctionName(operand.text))
		case model.DoHold:
			t.holdPose(model.Seconds(operand.Float()).Duration())
		}
	}
}
