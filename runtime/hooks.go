package runtime

import (
	"context"
	"runtime/trace"
	"slices"

	"wbpsm/model"
	"wbpsm/runtime/internal/status"
)

// hooks holds the listeners and callbacks that the host has set. The widgets of a screen share them. A clone has none.
type hooks struct {
	listeners   []*listener
	guard       func(from, to model.StateName) bool
	observer    func(status.Reading)
	answer      func(instance model.PartName, name model.FunctionName, usual bool) bool
	conditions  map[model.FunctionName]func(Scope) bool
	classes     map[model.Label]func(Scope) Behavior
	structs     []structField
	activations map[model.TrackName]model.Activation
	waiters     []*waiter
	// idleCalls wait for the end of the current call from the host. runningIdleCalls is set while they run.
	idleCalls        []func()
	runningIdleCalls bool
}

type listener struct{ callback func(Event) }

func (inst *instance) ensureHooks() *hooks {
	if inst.hooks == nil {
		shared := &hooks{}
		for _, w := range inst.allWidgets() {
			w.hooks = shared
		}
	}
	return inst.hooks
}

// setFolded stores a value under a folded name, in a map that may be nil.
func setFolded[N ~string, V any](table *map[N]V, name N, value V) {
	if *table == nil {
		*table = map[N]V{}
	}
	(*table)[model.Fold(name)] = value
}

func (inst *instance) hasListeners() bool { return inst.hooks != nil && len(inst.hooks.listeners) > 0 }

// Listen calls callback with every event of every track, child and instance, until the returned function is called. A machine
// without listeners builds no events.
func (m Machine) Listen(callback func(Event)) (cancel func()) {
	h, added := m.inst.ensureHooks(), &listener{callback}
	// Never change the list in place, because emit may be iterating over it.
	h.listeners = append(slices.Clip(h.listeners), added)
	return func() {
		added.callback = nil
		h.listeners = slices.DeleteFunc(slices.Clone(h.listeners), func(l *listener) bool { return l == added })
	}
}

// On is [Machine.Listen] for one kind of event.
func (m Machine) On(kind EventKind, callback func(Event)) (cancel func()) {
	return m.Listen(func(event Event) {
		if event.Kind == kind && callback != nil {
			callback(event)
		}
	})
}

// SetGuard sets a function that can refuse any change of state but a restore, in any track or child. Nil clears it.
func (m Machine) SetGuard(allows func(from, to model.StateName) bool) {
	m.inst.ensureHooks().guard = allows
}

// SetCondition implements a condition function for every transition that names it. The [Scope] has the parameters of the
// transition being checked. Nil clears it.
func (m Machine) SetCondition(name model.FunctionName, answer func(Scope) bool) {
	setFolded(&m.inst.ensureHooks().conditions, name, answer)
}

// whenIdle runs a function that replaces the whole machine: at once or, from a callback, when the current call is over.
func (inst *instance) whenIdle(do func()) {
	if inst.busy {
		inst.ensureHooks().idleCalls = append(inst.ensureHooks().idleCalls, do)
	} else {
		do()
	}
}

func (inst *instance) runIdleCalls() {
	h := inst.hooks
	if h.runningIdleCalls || len(h.idleCalls) == 0 {
		return
	}
	h.runningIdleCalls = true
	// A callback that replaces its machine on every start would otherwise never end.
	for i := 0; i < len(h.idleCalls) && i < maxChangesPerSettle; i++ {
		h.idleCalls[i]()
	}
	h.idleCalls, h.runningIdleCalls = nil, false
}

// beginTask shows the state as a task in Go's execution trace, if one is being taken.
func (n *machineNode) beginTask() {
	if trace.IsEnabled() {
		_, n.ensureExtra().task = trace.NewTask(context.Background(), "wbpsm: "+string(n.State.StateName))
	}
}

func (n *machineNode) endTask() {
	if n.extra != nil && n.extra.task != nil {
		n.extra.task.End()
		n.extra.task = nil
	}
}

// abandonStates ends the tasks, behaviors and waits of states that are about to be replaced without an exit. Call the returned
// function once the machine is consistent again: it calls the behaviors and the waiters.
func (inst *instance) abandonStates() (finish func()) {
	var behaviors []*Behavior
	for _, w := range inst.allWidgets() {
		for i := range w.tracks {
			for n := &w.tracks[i].top; n != nil; n = n.child {
				n.endTask()
				if b := n.takeBehavior(); b != nil {
					behaviors = append(behaviors, b)
				}
			}
		}
	}
	slices.Reverse(behaviors) // a child's behavior ends before its parent's
	abandoned := inst.takeWaiters(func(*waiter) bool { return true })
	return func() {
		inst.restartBehaviors(behaviors)
		for _, waiter := range abandoned {
			waiter.end(Interrupted)
		}
	}
}
