package motion

import (
	"cmp"
	"fmt"
	"slices"

	"wbpsm/canvas/keyedit"
	"wbpsm/model"
	"wbpsm/model/edit"
)

const returnToRestHelp = "This makes whatever a state does not animate go back to its rest value, in every state of the machine."

// restAdvice returns a warning if the state animates a property that its [restingState] does not, so that the property would keep its
// animated value there. Otherwise it returns "".
func (p *Panel) restAdvice() string {
	def := p.focus.Definition()
	if !p.hasState() || def.UnanimatedProperties == model.UnanimatedRest {
		return ""
	}
	state := p.animation.Effective()
	resting, atRest := restingState(def, state.Own), p.animation
	if resting == nil || state.RestoreState {
		return ""
	}
	atRest.State = slices.Index(def.States, resting)
	written := atRest.Properties()
	for _, property := range p.animation.Properties() {
		if !slices.Contains(written, property) {
			title := keyedit.Title(model.PartName(partTitle(atRest.Tree, property.Part)), property.Target)
			return fmt.Sprintf("Back in %s, %s would stay as this state leaves it.", resting.StateName, title)
		}
	}
	return ""
}

func (p *Panel) returnToRest() {
	p.apply(edit.Batch("Return to rest", edit.Set("UnanimatedProperties", model.UnanimatedRest)))
}

// restingState returns the state that the machine settles in after the given one. Of the states that it leads back to, that is
// the one nearest the initial state. If it leads back to none, that is the state that the machine settles in after starting.
// The result is nil for an intro state, which is meant to leave its values in place.
func restingState(def *model.Definition, after *model.State) *model.State {
	startChain := automaticChain(def, def.State(def.InitialState), true)
	if len(startChain) == 0 || slices.Contains(startChain, after) {
		return nil
	}
	var chainEnds []*model.State
	for _, next := range successors(def, after) {
		chain := automaticChain(def, next, false)
		chainEnds = append(chainEnds, chain[len(chain)-1])
	}
	for _, earlier := range statesFrom(def, startChain[0]) {
		if earlier == after {
			break
		}
		if slices.Contains(chainEnds, earlier) && earlier.Kind != model.KindConduit {
			return earlier
		}
	}
	return startChain[len(startChain)-1]
}

// statesFrom returns a state and all that it leads to, the nearest first.
func statesFrom(def *model.Definition, first *model.State) []*model.State {
	order := []*model.State{first}
	for i := 0; i < len(order); i++ {
		for _, next := range successors(def, order[i]) {
			if !slices.Contains(order, next) {
				order = append(order, next)
			}
		}
	}
	return order
}

// successors returns the states that a state's own transitions and its timer lead to.
func successors(def *model.Definition, state *model.State) (next []*model.State) {
	for _, t := range def.Transitions {
		if model.Same(t.FromState, state.StateName) {
			next = append(next, def.State(t.ToState))
		}
	}
	if state.HasTimer() {
		next = append(next, def.State(state.AutoTransitionState))
	}
	return slices.DeleteFunc(next, func(s *model.State) bool { return s == nil })
}

// automaticChain returns a state and those that follow it without any input, until they stop or start to repeat.
// Timers count only if timers is set, because a state with a timer may be a resting state that lasts for a while.
func automaticChain(def *model.Definition, state *model.State, timers bool) (states []*model.State) {
	for ; state != nil; state = automaticSuccessor(def, state, timers) {
		if repeat := slices.Index(states, state); repeat >= 0 {
			return states[:repeat+1]
		}
		states = append(states, state)
	}
	return states
}

// automaticSuccessor returns the state that a state moves to without any input, or nil. It prefers a transition with no rules.
func automaticSuccessor(def *model.Definition, state *model.State, timers bool) (conditional *model.State) {
	for _, t := range def.Transitions {
		movesOn := t.Trigger == model.TriggerOnAnimationFinished || t.Trigger == model.TriggerAuto ||
			timers && t.Trigger == model.TriggerTimed
		if !movesOn || !model.Same(t.FromState, state.StateName) {
			continue
		}
		if !t.HasGates() {
			return def.State(t.ToState)
		}
		conditional = cmp.Or(conditional, def.State(t.ToState))
	}
	if timers && state.HasTimer() {
		return def.State(state.AutoTransitionState)
	}
	return conditional
}
