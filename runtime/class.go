package runtime

import (
	"time"

	"wbpsm/model"
)

// Scope is what a Go class or condition works with. Its machine is the one that has the state or the transition, and
// that machine's blackboard holds the context: read it with [Machine.Get].
type Scope struct {
	Machine
	arguments []argument
}

// Parameter returns the value of a parameter, or no value for an unknown name. One that is linked to a key has the
// key's value: for a class at the entry, and for a condition now.
func (s Scope) Parameter(name model.ParameterName) Value {
	for _, a := range s.arguments {
		if !model.Same(a.name, name) {
			continue
		}
		if a.source != nil {
			return s.Get(a.source.name)
		}
		return a.constant
	}
	return Value{}
}

// argument is a constant or, if it has a source, a link to a key.
type argument struct {
	name     model.ParameterName
	constant Value
	source   *keyRef
}

// Behavior is what Go code does during one entry into a state. Any of it may be nil.
type Behavior struct {
	// OnEnter runs after the state's entry function and OnEnter actions.
	OnEnter func()
	// OnTick is told each stretch by which the state's clock has moved on. A tick is split at its deadlines.
	OnTick func(passed time.Duration)
	// OnExit runs once, after the state's exit function and OnExit actions. The event is set for [CauseEvent].
	OnExit func(cause Cause, event model.EventName)
	// InternalEvents handle events without leaving the state, after the state's own handlers.
	InternalEvents model.Map[model.EventName, func(age time.Duration)]
}

// RegisterClass gives Go behavior to the states of a class, from their next entry on. A class is named by its file,
// without the ending. Each entry calls create, so that nothing is left over from an earlier one. Nil takes it away.
//
// A behavior is no part of a checkpoint: [Machine.Restore] and [Machine.Reload] end each with [CauseRestore], and
// begin a new one for each state that is then current.
func (m Machine) RegisterClass(name model.Label, create func(Scope) Behavior) {
	h := m.w.hooked()
	if h.classes == nil {
		h.classes = map[model.Label]func(Scope) Behavior{}
	}
	h.classes[model.Fold(name)] = create
}

// stateClass is what a Go class needs to know of one state.
type stateClass struct {
	name model.Label // folded
	// arguments holds, for a link, the default in its constant.
	arguments []argument
}

// handle returns the handle that addresses the machine.
func (n *node) handle() Machine {
	if n.parent == nil {
		return Machine{w: n.track.instance, track: int(n.track.index)}
	}
	return n.parent.handle().Child(n.parent.state.StateName)
}

func (n *node) behavior() *Behavior {
	if n.rare == nil {
		return nil
	}
	return n.rare.behavior
}

// createBehavior makes the current state's behavior, if its class is registered.
func (n *node) createBehavior() {
	class, h := n.state.class, n.track.hooks
	if class == nil || h == nil || h.classes[class.name] == nil {
		return
	}
	scope := Scope{Machine: n.handle()}
	for _, a := range class.arguments {
		if a.source != nil {
			if live, fits := n.track.read(*a.source).as(a.constant.kind); fits {
				a.constant = live
			}
		}
		scope.arguments = append(scope.arguments, argument{name: a.name, constant: a.constant})
	}
	created := h.classes[class.name](scope)
	n.extras().behavior = &created
}

func (b *Behavior) enter() {
	if b != nil && b.OnEnter != nil {
		b.OnEnter()
	}
}

func (b *Behavior) ticks() bool { return b != nil && b.OnTick != nil }

func (b *Behavior) exit(cause Cause, event model.EventName) {
	if b != nil && b.OnExit != nil {
		b.OnExit(cause, event)
	}
}

// handler returns nil for an event that the behavior does not handle.
func (b *Behavior) handler(event model.EventName) (handle func(time.Duration)) {
	if b != nil {
		handle, _ = b.InternalEvents.Get(event)
	}
	return handle
}

func (n *node) takeBehavior() *Behavior {
	b := n.behavior()
	if b != nil {
		n.rare.behavior = nil
	}
	return b
}

// renewBehaviors ends the behaviors of states that were replaced without an exit, and begins those that are lacking.
func (w *instance) renewBehaviors(abandoned []*Behavior) {
	if w.hooks == nil || len(w.hooks.classes) == 0 {
		return
	}
	w.begin()
	for _, b := range abandoned {
		b.exit(CauseRestore, "")
	}
	for i := range w.tracks {
		for n := &w.tracks[i].top; n != nil && n.state != nil; n = n.child {
			if n.behavior() == nil {
				n.createBehavior()
				n.behavior().enter()
			}
		}
	}
	if w.anyWaiting() {
		w.settle()
	}
	w.end()
}
