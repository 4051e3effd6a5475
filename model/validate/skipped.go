package validate

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/family"
	"wbpsm/model/xslices"
)

// skippedIntro reports an initial state whose motion is never seen, because a transition leaves it as the machine starts.
func skippedIntro(p *pass) {
	m := p.machine
	initial := m.Index(m.InitialState)
	// A child machine starts with whatever keys and tags its parent has by then.
	if m != p.family[0] || initial < 0 || !p.isIntro(m.Effective[initial]) {
		return
	}
	state, s := m.Effective[initial], newCycleSearch(p)
	s.assumeStart(state)
	for _, index := range s.instantTransitions(initial) {
		taken, v := s.follow(index, initial, map[int]bool{})
		if !v.decided {
			return
		} else if !v.passes {
			continue
		}
		first, to := m.Transitions[index], m.Transitions[taken[len(taken)-1]].ToState
		if m.Index(to) == initial {
			return
		}
		var mend *edit.Edit
		if model.IsNone(first.FromState) {
			// Tags of the state's own would replace those of its class.
			mend = onlyIf(state.Class == nil && first.Trigger.SelfFiring(), new(edit.PlayToEnd(state.StateName, to)))
		} else if len(s.outgoing[initial]) == 1 && !first.HasGates() {
			mend = setFix("Wait for the end", transitionPath(index).Field("Trigger"), model.TriggerOnAnimationFinished)
		}
		p.report(transitionPath(index), mend, "%s never plays: the machine starts there, but takes %s at once.", state.StateName, first)
		return
	}
}

// isIntro reports whether a state plays some motion once, and is not one of the states that automatic transitions choose between.
func (p *pass) isIntro(state family.State) bool {
	length, _ := state.Length(p.widget)
	clip := state.Clip(p.widget)
	moves := len(state.CurveAtlasBindings) > 0 || clip != nil && len(clip.Tracks)+len(clip.UnrealTracks) > 0
	chosen := xslices.First(p.machine.Transitions, func(t *model.Transition) bool {
		return t.Trigger == model.TriggerCondition && model.Same(t.ToState, state.StateName)
	})
	return moves && length > 0 && state.PlayMode.Finishes() && state.Kind != model.KindConduit && chosen == nil
}

// assumeStart sets the keys and tags to those with which a machine starts in a state. It leaves out the keys that may have been written
// by then, and the tags if the state can add any.
func (s *cycleSearch) assumeStart(state family.State) {
	for name, key := range s.keys {
		s.values[name], _ = model.Value{}.As(key.Type)
	}
	for _, key := range s.machine.Blackboard {
		s.values[model.Fold(key.Key)], _ = key.Default.As(key.Type)
	}
	for _, binding := range s.machine.ViewModelBindings {
		if !model.Same(binding.WidgetViewModelProperty, model.PointerViewModel) {
			delete(s.values, model.Fold(binding.BlackboardKey))
		}
	}
	for _, mapping := range s.machine.TagPropertyMap {
		delete(s.values, model.Fold(mapping.Key))
	}
	for _, action := range state.OnEnter {
		if action.Do.WritesKey() {
			delete(s.values, model.Fold(action.Key))
		}
	}
	addsTag := func(a model.Action) bool { return a.Do == model.DoAddTag }
	s.tags, s.knowsTags = state.StateTags, len(state.TagWindows) == 0 && !slices.ContainsFunc(state.OnEnter, addsTag)
}

// tagsAllow reports whether the assumed tags let a transition be taken.
func (s *cycleSearch) tagsAllow(t *model.Transition) bool {
	isHeld := func(wanted model.Tag) bool {
		return slices.ContainsFunc(s.tags, func(tag model.Tag) bool { return tag.Matches(wanted) })
	}
	return xslices.Count(t.RequiredTags, isHeld) == len(t.RequiredTags) && !slices.ContainsFunc(t.BlockedTags, isHeld)
}
