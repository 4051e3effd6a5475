package motion

import (
	"fmt"
	"slices"

	"wbpsm/model"
	"wbpsm/model/autokey"
	"wbpsm/model/buttons"
	"wbpsm/model/edit"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
)

// This file holds what the tab does for a screen whose buttons each have their own states, such as Play_Hover.

// reaction is the button that the shown state belongs to.
type reaction struct {
	buttons.Reaction
	// others holds the states in which the other buttons react to the same input.
	others []buttons.Reaction
}

func reactionOf(a autokey.Animation) *reaction {
	if own, others, found := a.Reaction(); found {
		return &reaction{own, others}
	}
	return nil
}

func (p *Panel) hasOtherButtons() bool {
	return p.hasState() && p.reaction != nil && len(p.reaction.others) > 0
}

func (p *Panel) animatesOwnButton() bool {
	return p.reaction != nil && slices.ContainsFunc(p.animation.Properties(), func(each autokey.Property) bool {
		return p.animation.Tree.IsInside(each.Part, p.reaction.Button)
	})
}

func (p *Panel) applyToOtherButtons() {
	a, from := p.animation, *p.reaction
	if p.apply(edit.CopyReaction(a.File, a.Tree, from.Reaction, from.others)) {
		names := xslices.Map(from.others, func(r buttons.Reaction) string { return partTitle(a.Tree, r.Button) })
		p.stage.note = fmt.Sprintf("The motion of %s is applied to %s.", partTitle(a.Tree, from.Button), words.List(names))
		p.stage.showPose()
	}
}

// addReactions adds a connected state for each of some buttons, and shows the first with its button selected.
func (p *Panel) addReactions(input buttons.Input, names []model.PartName) {
	def := p.focus.Definition()
	if p.apply(edit.AddReactions(p.animation.Tree, idleState(def).StateName, input, names)) {
		p.choose(stateSubject(p.focus.Definition().States[len(def.States)]))
		p.stage.selectParts(p.stage.tree().Widget.Select(names[0])...)
	}
}

// idleState returns the state named Idle, or else the one that the machine settles in after starting, or nil.
func idleState(def *model.Definition) *model.State {
	if idle := def.State("Idle"); idle != nil {
		return idle
	}
	if chain := automaticChain(def, def.State(def.InitialState), false); len(chain) > 0 {
		return chain[len(chain)-1]
	}
	return nil
}

// followButton moves a selection that reaches into other buttons to the button of the new state. Otherwise the next change would animate
// one button in the state of another.
func (s *stage) followButton(from, to *reaction) {
	if to == nil {
		return
	}
	all := append(xslices.Map(to.others, func(r buttons.Reaction) int { return r.Button }), to.Button)
	if from != nil {
		all = append(all, from.Button)
	}
	var moved []int
	reachesOthers := false
	for _, index := range s.indexes() {
		around := xslices.Filter(all, func(button int) bool { return s.tree().IsInside(index, button) })
		if len(around) == 0 {
			continue
		}
		innermost := slices.Max(around)
		reachesOthers = reachesOthers || innermost != to.Button
		if counterpart := buttons.Counterpart(s.tree(), index, innermost, to.Button); counterpart >= 0 {
			moved = append(moved, counterpart)
		} else {
			moved = append(moved, to.Button)
		}
	}
	if reachesOthers {
		s.setSelected(moved)
	}
}
