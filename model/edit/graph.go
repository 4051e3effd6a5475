package edit

import (
	"fmt"
	"slices"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/geom"
)

type node = model.Entry[model.StateName, model.Position]

// FreeStateName returns a name for a new state.
func FreeStateName(def *model.Definition) model.StateName {
	return model.StateName(FreeName(def, field.States, "State"))
}

// AddState appends a state, with its card at a place if one is given. The first that is no conduit becomes the initial one.
func AddState(name model.StateName, at *geom.Point) Edit {
	return onDefinition("Add state", func(def *model.Definition) error {
		switch {
		case model.IsNone(name):
			return errNoName
		case def.State(name) != nil:
			return fmt.Errorf("another state is named %s", name)
		case len(def.States) >= model.MaxStates:
			return fmt.Errorf("a definition holds at most %d states", model.MaxStates)
		}
		state := model.NewState(name)
		state.ID = nextID(def.States, stateID)
		if firstRealState(def.States) == nil {
			def.InitialState = name
		}
		def.States = append(slices.Clip(def.States), state)
		if at != nil {
			place(def, map[model.ID]geom.Point{state.ID: *at})
		}
		return nil
	})
}

// Connect appends a transition. With no from, it leaves any state.
func Connect(from, to model.StateName) Edit {
	return onDefinition("Add transition", func(def *model.Definition) error {
		if len(def.Transitions) >= model.MaxTransitions {
			return fmt.Errorf("a definition holds at most %d transitions", model.MaxTransitions)
		}
		added := &model.Transition{ID: nextID(def.Transitions, transitionID), FromState: from, ToState: to}
		def.Transitions = append(slices.Clip(def.Transitions), added)
		return nil
	})
}

// DeleteTransitions removes transitions.
func DeleteTransitions(ids ...model.ID) Edit {
	return onDefinition("Delete transition", func(def *model.Definition) error {
		before, doomed := len(def.Transitions), setOf(ids)
		if def.Transitions = without(def.Transitions, func(t *model.Transition) bool { return doomed[t.ID] }); len(def.Transitions) == before {
			return errUnchanged
		}
		return nil
	})
}

// DeleteStates removes states, with the transitions, bindings and timers that lead to or from them, and
// the accepted findings about them, which would otherwise excuse a later state of that name.
func DeleteStates(ids ...model.ID) Edit {
	return onDefinition("Delete state", func(def *model.Definition) error {
		doomed, before := setOf(ids), def.StateIndexes()
		count := len(def.States)
		if def.States = without(def.States, func(s *model.State) bool { return doomed[s.ID] }); len(def.States) == count {
			return errUnchanged
		}
		after := def.StateIndexes()
		gone := func(name model.StateName) bool {
			_, was := before[model.Fold(name)]
			_, is := after[model.Fold(name)]
			return was && !is
		}
		forget(def, gone)
		return nil
	})
}

func forget(def *model.Definition, gone func(model.StateName) bool) {
	def.Transitions = without(def.Transitions, func(t *model.Transition) bool { return gone(t.FromState) || gone(t.ToState) })
	def.InputBindings = without(def.InputBindings, func(b model.InputBinding) bool { return gone(b.TargetState) })
	def.GasEventBindings = without(def.GasEventBindings, func(b model.GasEventBinding) bool { return gone(b.TargetState) })
	def.PointerBindings = without(def.PointerBindings, func(b model.PointerBinding) bool { return gone(b.TargetState) })
	def.AcceptedFindings = without(def.AcceptedFindings, func(f model.AcceptedFinding) bool { return gone(f.State) || gone(f.OtherState) })
	def.Layout.Nodes = without(def.Layout.Nodes, func(n node) bool { return gone(n.Key) })
	for i, state := range def.States {
		if gone(state.AutoTransitionState) {
			copied := *state
			copied.AutoTransitionState, copied.AutoTransitionDelay = "", 0
			def.States[i] = &copied
		}
	}
	if first := firstRealState(def.States); gone(def.InitialState) && first != nil {
		def.InitialState = first.StateName
	}
	for _, name := range []*model.StateName{
		&def.InitialState, &def.FocusGainedState, &def.FocusLostState, &def.Activation.ActivatedState, &def.Activation.DeactivatedState,
	} {
		if gone(*name) {
			*name = ""
		}
	}
}

// firstRealState returns the first state that a machine could start in, or nil.
func firstRealState(states []*model.State) *model.State {
	if at := slices.IndexFunc(states, func(s *model.State) bool { return s.Kind != model.KindConduit }); at >= 0 {
		return states[at]
	}
	return nil
}

func setOf(ids []model.ID) map[model.ID]bool {
	set := make(map[model.ID]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}

// Place puts the top left corners of states' cards at the given points.
func Place(name string, corners map[model.ID]geom.Point) Edit {
	return onDefinition(name, func(def *model.Definition) error {
		before := def.Layout.Nodes
		if place(def, corners); slices.Equal(before, def.Layout.Nodes) {
			return errUnchanged
		}
		return nil
	})
}

// place keeps the positions in the order of the states, as the reader does.
func place(def *model.Definition, corners map[model.ID]geom.Point) {
	old := make(map[model.StateName]model.Position, len(def.Layout.Nodes))
	for _, n := range def.Layout.Nodes {
		old[model.Fold(n.Key)] = n.Value
	}
	var nodes []node
	done := map[model.StateName]bool{"": true}
	for _, state := range def.States {
		key := model.Fold(state.StateName)
		position, had := old[key]
		corner, moves := corners[state.ID]
		if moves {
			position.X, position.Y = corner.X, corner.Y
		}
		if !done[key] && (had || moves) {
			nodes = append(nodes, node{Key: state.StateName, Value: position})
		}
		done[key] = true
	}
	for _, n := range def.Layout.Nodes {
		if !done[model.Fold(n.Key)] {
			nodes = append(nodes, n)
		}
	}
	def.Layout.Nodes = nodes
}
