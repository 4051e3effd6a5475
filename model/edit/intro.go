package edit

import (
	"slices"

	"wbpsm/model"
)

const (
	// BusyTag is held while an animation plays that the pointer must not cut short.
	BusyTag model.Tag = "UI.Busy"
	// ClosedTag is held from the outro on. It is a child of [BusyTag], so it blocks the same transitions.
	ClosedTag model.Tag = "UI.Busy.Closed"
)

// AddIntro adds a state that plays when the machine starts or on request, and then goes on to the former initial state. The state gets
// an empty clip of the given length, since a state that plays nothing never finishes. widget is the definition's widget, or nil.
func AddIntro(def *model.Definition, widget *model.Widget, name model.StateName, length model.Seconds) Edit {
	_, at := entrancePositions(def)
	added := *def
	added.States = append(slices.Clip(def.States), model.NewState(name))
	edits := []Edit{
		AddState(name, at), AddStateClip(&added, widget, len(def.States), model.Clip{Length: length}),
		Set("InitialState", name), PlayToEnd(name, def.InitialState), Connect("", name),
	}
	if model.Same(def.Activation.ActivatedState, def.InitialState) {
		edits = append(edits, Set("Activation.ActivatedState", name))
	}
	return Batch("Add an intro", edits...)
}

// AddOutro adds a state that plays on request, and stays until the initial state is requested.
func AddOutro(def *model.Definition, name model.StateName) Edit {
	edits := []Edit{AddState(name, nil), holdTag(name, ClosedTag), Connect("", name)}
	reopens := func(t *model.Transition) bool {
		return model.IsNone(t.FromState) && t.Trigger == model.TriggerManual && model.Same(t.ToState, def.InitialState)
	}
	if !slices.ContainsFunc(def.Transitions, reopens) {
		edits = append(edits, Connect(name, def.InitialState))
	}
	return Batch("Add an outro", edits...)
}

// PlayToEnd keeps the automatic any-state transitions from cutting a state short. Unless a transition already leaves the state whenever
// it finishes, it adds one to next.
func PlayToEnd(state, next model.StateName) Edit {
	return Batch("Let it play to the end", holdTag(state, BusyTag), onDefinition("", func(def *model.Definition) error {
		if slices.ContainsFunc(def.Transitions, func(t *model.Transition) bool {
			return model.Same(t.FromState, state) && t.Trigger == model.TriggerOnAnimationFinished && !t.HasGates()
		}) {
			return errUnchanged
		}
		onward := withDefaultBlend(model.Transition{FromState: state, ToState: next, Trigger: model.TriggerOnAnimationFinished})
		def.Transitions = withCopies(def.Transitions, []*model.Transition{onward}, transitionID)
		return nil
	}))
}

// holdTag makes a state hold [BusyTag] or a child of it, and makes that tag block every automatic any-state transition.
func holdTag(name model.StateName, tag model.Tag) Edit {
	return onDefinition("", func(def *model.Definition) error {
		def.States, def.Transitions = slices.Clone(def.States), slices.Clone(def.Transitions)
		for i, state := range def.States {
			if model.Same(state.StateName, name) && !slices.Contains(state.StateTags, tag) {
				copied := *state
				copied.StateTags = append(slices.Clip(state.StateTags), tag)
				def.States[i] = &copied
			}
		}
		for i, t := range def.Transitions {
			if model.IsNone(t.FromState) && t.Trigger.SelfFiring() && !slices.ContainsFunc(t.BlockedTags, BusyTag.Matches) {
				copied := *t
				copied.BlockedTags = append(slices.Clip(t.BlockedTags), BusyTag)
				def.Transitions[i] = &copied
			}
		}
		return nil
	})
}
