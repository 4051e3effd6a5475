package runtime

import (
	"context"
	"runtime/trace"
	"slices"

	"wbpsm/model"
	"wbpsm/runtime/internal/inspect"
)

// hooks is the host's side of a machine. A clone has none of it.
type hooks struct {
	listeners   []*listener
	guard       func(from, to model.StateName) bool
	observe     func(inspect.Reading)
	conditions  map[model.FunctionName]func(Scope) bool
	classes     map[model.Label]func(Scope) Behavior
	structs     []structField
	activations map[model.TrackName]model.Activation
	waiters     []*waiter
	whenIdle    []func()
	draining    bool
}

type listener struct{ hear func(Event) }

func (w *instance) hooked() *hooks {
	if w.hooks == nil {
		w.hooks = &hooks{}
	}
	return w.hooks
}

func (w *instance) listening() bool { return w.hooks != nil && len(w.hooks.listeners) > 0 }

// Listen calls hear with every event of every track and child, until the returned function is called.
// A machine that nobody listens to builds no events.
func (m Machine) Listen(hear func(Event)) (cancel func()) {
	h, added := m.w.hooked(), &listener{hear}
	// The list is never written in place, since it may be being told an event.
	h.listeners = append(slices.Clip(h.listeners), added)
	return func() {
		added.hear = nil
		h.listeners = slices.DeleteFunc(slices.Clone(h.listeners), func(l *listener) bool { return l == added })
	}
}

// On is [Machine.Listen] for one kind of event.
func (m Machine) On(kind EventKind, hear func(Event)) (cancel func()) {
	return m.Listen(func(event Event) {
		if event.Kind == kind && hear != nil {
			hear(event)
		}
	})
}

// SetGuard sets a function that can refuse any change of state but a restore, in any track or child. Nil clears it.
func (m Machine) SetGuard(allows func(from, to model.StateName) bool) { m.w.hooked().guard = allows }

// SetCondition lets the host answer a condition function for every transition that names it, each with its own
// parameters. Nil clears it.
func (m Machine) SetCondition(name model.FunctionName, answer func(Scope) bool) {
	h := m.w.hooked()
	if h.conditions == nil {
		h.conditions = map[model.FunctionName]func(Scope) bool{}
	}
	h.conditions[model.Fold(name)] = answer
}

// whenIdle does what replaces the whole machine: at once, or else as soon as the call under way is over.
func (w *instance) whenIdle(do func()) {
	if w.busy {
		w.hooked().whenIdle = append(w.hooked().whenIdle, do)
	} else {
		do()
	}
}

func (w *instance) runIdle() {
	h := w.hooks
	if h.draining || len(h.whenIdle) == 0 {
		return
	}
	h.draining = true
	// A callback that replaces its machine on every start is a runaway too.
	for i := 0; i < len(h.whenIdle) && i < mostChangesAtOnce; i++ {
		h.whenIdle[i]()
	}
	h.whenIdle, h.draining = nil, false
}

// beginTask shows the state as a task in Go's execution trace, if one is being taken.
func (n *node) beginTask() {
	if trace.IsEnabled() {
		_, n.extras().task = trace.NewTask(context.Background(), "wbpsm: "+string(n.state.StateName))
	}
}

func (n *node) endTask() {
	if n.rare != nil && n.rare.task != nil {
		n.rare.task.End()
		n.rare.task = nil
	}
}

// abandonStates ends the tasks, behaviors and waits of states that are about to be replaced without an exit. The function that
// it returns tells the waiters, once the machine is whole again.
func (w *instance) abandonStates() (tell func()) {
	var behaviors []*Behavior
	for i := range w.tracks {
		for n := &w.tracks[i].top; n != nil; n = n.child {
			n.endTask()
			if b := n.takeBehavior(); b != nil {
				behaviors = slices.Insert(behaviors, 0, b) // a child's ends before its parent's
			}
		}
	}
	abandoned := w.takeWaiters(func(*waiter) bool { return true })
	return func() {
		w.renewBehaviors(behaviors)
		for _, waiter := range abandoned {
			waiter.end(Interrupted)
		}
	}
}
