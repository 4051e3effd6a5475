package edit

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
)

const (
	// BusyTag is held while an animation plays that the pointer must not cut short.
	BusyTag model.Tag = "UI.Busy"
	// ClosedTag is held from the outro on. It is a child of [BusyTag], so it blocks the same transitions.
	ClosedTag model.Tag = "UI.Busy.Closed"
)

// AddIntro adds a state that plays when the machine starts or on request, and then goes on to the former initial state. The state gets
// an empty clip of the given length, since a state that plays nothing never finishes. widget is the definition's widget, or nil.
func AddIntro(widget *model.Widget, name model.StateName, length model.Seconds) Edit {
	return Batch("Add an intro", ensureState(), keepRequests(Connect), fromDefinition(func(def *model.Definition) Edit {
		_, at := entrancePositions(def)
		edits := []Edit{
			addStateWithClip(widget, name, at, length), Set("InitialState", name), PlayToEnd(name, def.InitialState), Connect("", name),
		}
		if model.Same(def.Activation.ActivatedState, def.InitialState) {
			edits = append(edits, Set("Activation.ActivatedState", name))
		}
		return Batch("", edits...)
	}))
}

// AddOutro adds a state that plays on request, and stays until the initial state is requested.
func AddOutro(name model.StateName) Edit {
	return Batch("Add an outro", ensureState(), keepRequests(Connect), fromDefinition(func(def *model.Definition) Edit {
		edits := []Edit{AddState(name, nil), holdTag(name, ClosedTag), Connect("", name)}
		reopens := func(t *model.Transition) bool {
			return model.IsNone(t.FromState) && t.Trigger == model.TriggerManual && model.Same(t.ToState, def.InitialState)
		}
		if !slices.ContainsFunc(def.Transitions, reopens) {
			edits = append(edits, Connect(name, def.InitialState))
		}
		return Batch("", edits...)
	}))
}

// ensureState gives a definition without states one to rest in.
func ensureState() Edit {
	return fromDefinition(func(def *model.Definition) Edit {
		if len(def.States) > 0 {
			return Batch("")
		}
		return AddState("Idle", nil)
	})
}

func addStateWithClip(widget *model.Widget, name model.StateName, at *geom.Point, length model.Seconds) Edit {
	return Batch("", AddState(name, at), fromDefinition(func(def *model.Definition) Edit {
		return AddStateClip(def, widget, len(def.States)-1, model.Clip{Length: length})
	}))
}

// keepRequests prepares a definition for its first transition. Without transitions it allows every request, so it gets a transition
// from any state to each state, which connect makes.
func keepRequests(connect func(from, to model.StateName) Edit) Edit {
	return fromDefinition(func(def *model.Definition) Edit {
		if len(def.Transitions) > 0 {
			return Batch("")
		}
		return Batch("", xslices.Map(def.States, func(state *model.State) Edit { return connect("", state.StateName) })...)
	})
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
