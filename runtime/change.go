package runtime

import (
	"slices"
	"strconv"

	"wbpsm/model"
	"wbpsm/model/family"
)

const historyLength = 32

// change makes a change of state, from its first step to its last.
func (n *node) change(found way, cause Cause, event model.EventName) {
	t, from := n.track, n.state
	t.changes++
	first := found.edge
	if first == nil && len(found.through) > 0 {
		first = found.through[0]
	}
	if found.blendOf == nil {
		found.blendOf = first
	}
	if len(t.slots) > 0 {
		t.noteChangeBegins()
		n.beginBlend(found.blendOf)
	}
	var transition *model.Transition
	if t.listening() {
		if first != nil {
			transition = first.Transition
		}
		begin := Event{Kind: TransitionBegin, From: from.StateName, To: found.to.StateName, Cause: cause, Name: string(event), Transition: transition}
		for _, e := range found.through {
			begin.Through = append(begin.Through, e.Transition)
		}
		n.tell(begin)
		t.noteInTrail(found.to)
	}
	n.exit(cause, event)
	if found.edge != nil && len(found.edge.actions) > 0 {
		n.run(found.edge.actions)
	}
	for _, e := range found.through {
		n.run(e.actions)
	}
	if found.between != nil {
		found.between(t)
	}
	n.remember(from, found.to, cause)
	n.previous = from
	n.enter(found.to, cause, transition)
	t.changing = false
}

func (t *track) noteInTrail(s *state) {
	if t.spent > mostChangesAtOnce/2 {
		rare := t.extras()
		rare.trail = append(rare.trail[:min(len(rare.trail), int(t.spent)-mostChangesAtOnce/2-1)], s.StateName)
	}
}

func (n *node) remember(from, to *state, cause Cause) {
	switch {
	case cause == CauseBack:
		n.history = n.history[:len(n.history)-1]
	case from.index == to.index || cause == CauseRestore:
	case len(n.history) < historyLength:
		n.history = append(n.history, uint16(from.index))
	default:
		copy(n.history, n.history[1:])
		n.history[historyLength-1] = uint16(from.index)
	}
}

// exit leaves the current state, which stays the current one until another is entered.
func (n *node) exit(cause Cause, event model.EventName) {
	t, s := n.track, n.state
	if len(t.slots) > 0 {
		n.keepWrites()
	}
	n.leaving = true
	if n.child != nil {
		n.stopChild()
	}
	if n.rare != nil {
		n.rare.queued = ""
		n.closeWindows()
	}
	if s.ExitFunctionName != "" {
		n.call(s.ExitFunctionName)
	}
	if len(s.onExit) > 0 {
		n.run(s.onExit)
	}
	if s.ExitInputContext != "" {
		t.removeContext(s.ExitInputContext)
	}
	if t.listening() {
		n.tell(Event{Kind: StateExited, Cause: cause, Name: string(event)})
	}
	n.endTask()
}

func (n *node) enter(s *state, cause Cause, transition *model.Transition) {
	t := n.track
	if s.linked {
		s = n.withArguments(s)
	}
	n.state, n.clock, n.leaving, n.clip = s, 0, false, t.clipOf(s)
	n.autoTried, n.finishTold, n.finishTried, n.timerFired = false, false, false, false
	n.stats[s.index].entries++
	n.beginTask()
	if t.listening() {
		n.tell(Event{Kind: StateEntering})
	}
	if t.mapsTags {
		t.mapTags()
	}
	if s.EntryFunctionName != "" {
		n.call(s.EntryFunctionName)
	}
	if len(s.onEnter) > 0 {
		n.run(s.onEnter)
	}
	if len(s.notifies)+len(s.windows) > 0 {
		n.beginMarks()
	}
	if s.EntryInputContext != "" {
		n.addContext(s.EntryInputContext, s.EntryInputContextPriority)
	}
	if s.child != nil {
		n.child = &node{track: t, def: s.child, parent: n, depth: n.depth + 1}
		n.child.start(n.resumeState())
	}
	n.readyKept(true)
	if t.listening() {
		n.tell(Event{Kind: StateChanged, From: n.previous.name(), To: s.StateName, Cause: cause, Transition: transition})
		n.tell(Event{Kind: StateEntered})
	}
}

// withArguments compiles a state anew, with the class parameters that it links to keys as they are now.
func (n *node) withArguments(s *state) *state {
	read := func(key model.KeyName) model.Value { return n.track.get(key).Constant() }
	entered := *s
	compiler{Program: n.track.Program, frozen: true}.compileState(n.def, &entered, family.Inherit(n.def.File, n.def.States[s.index], read))
	return &entered
}

func (n *node) start(initial *state) {
	n.starts++
	n.prepare()
	n.bindViewModels()
	n.enter(initial, CauseStart, nil)
}

// prepare readies a machine that is about to have a state.
func (n *node) prepare() {
	n.running = true
	if n.stats == nil {
		n.stats = make([]stateStats, len(n.def.states))
	}
	n.declareKeys()
}

func (n *node) stop(cause Cause) {
	t := n.track
	if len(t.slots) > 0 && !t.changing {
		t.noteChangeBegins()
		defer func() { t.changing = false }()
	}
	n.exit(cause, "")
	n.state, n.clock, n.blend = nil, 0, nil
	t.mapTags()
	n.running, n.rare = false, nil
	n.dropContexts()
}

func (t *track) stop() {
	if t.top.state != nil {
		t.top.stop(CauseStop)
	}
	if t.rare != nil {
		t.rare.waiting = nil
	}
}

// resumePoint is where a child was stopped. Its host is the index of each state above it.
type resumePoint struct {
	host  string
	state int
}

func (n *node) hostPath() (path string) {
	for ; n != nil; n = n.parent {
		path += strconv.Itoa(n.state.index) + "/"
	}
	return path
}

func (n *node) stopChild() {
	child := n.child
	if n.state.ResumeSubMachine {
		point, rare := resumePoint{n.hostPath(), child.state.index}, n.track.extras()
		rare.resumes = append(slices.DeleteFunc(rare.resumes, func(p resumePoint) bool { return p.host == point.host }), point)
	}
	child.stop(CauseParent)
	n.keepChildWrites()
	n.child = nil
}

func (n *node) resumeState() *state {
	if n.state.ResumeSubMachine {
		host := n.hostPath()
		for _, point := range n.track.extras().resumes {
			if point.host == host {
				return &n.state.child.states[point.state]
			}
		}
	}
	return n.state.child.initial
}

func (n *node) call(function model.FunctionName) {
	if !model.IsNone(function) {
		n.tell(Event{Kind: FunctionCalled, Name: string(function)})
	}
}

func (n *node) run(actions []action) {
	t := n.track
	for i := range actions {
		a := &actions[i]
		operand := a.constant
		if a.source != nil {
			operand = t.read(*a.source)
		}
		switch a.verb {
		case model.DoSet:
			t.write(t.cellOf(a.key), operand)
		case model.DoAdd:
			if amount, ok := operand.as(model.TypeFloat); ok {
				t.write(t.cellOf(a.key), Float(t.read(a.key).number+amount.number))
			}
		case model.DoToggle:
			t.write(t.cellOf(a.key), Bool(!t.read(a.key).Bool()))
		case model.DoSend:
			event := sentEvent{name: model.EventName(operand.text), at: t.now}
			t.wait(nil, func() { t.offer(event) })
		case model.DoAddTag:
			t.addTag(model.Tag(operand.text))
		case model.DoRemoveTag:
			t.removeTag(model.Tag(operand.text))
		case model.DoCall:
			n.call(model.FunctionName(operand.text))
		case model.DoHold:
			t.holdPose(model.Seconds(operand.Float()).Duration())
		}
	}
}
