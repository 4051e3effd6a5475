package autokey

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/buttons"
	"wbpsm/model/edit"
	"wbpsm/model/xslices"
)

// AddState returns the edit that adds a state to animate. One that is named Intro or Outro is also connected, so that it plays.
// tree is the definition's widget, and has no parts if there is none.
func AddState(def *model.Definition, tree *model.PartTree, name model.StateName) edit.Edit {
	switch {
	case len(def.States) > 0 && def.State(def.InitialState) == nil:
	case model.Same(name, "Intro"):
		return edit.AddIntro(tree.Widget, name, DefaultLength)
	case model.Same(name, "Outro"):
		return edit.AddOutro(name)
	case allowsEveryRequest(def, tree):
		return edit.Batch("Add state", edit.AddState(name, nil), edit.Connect("", name))
	}
	return edit.AddState(name, nil)
}

// allowsEveryRequest reports whether a machine has transitions that let any of its states be requested at any time, except those of
// its buttons. That is so once a machine without transitions has been given an intro, and a new state should not be the exception.
func allowsEveryRequest(def *model.Definition, tree *model.PartTree) bool {
	allowed := map[model.StateName]bool{}
	for _, t := range def.Transitions {
		if model.IsNone(t.FromState) && t.Trigger == model.TriggerManual && !t.HasGates() {
			allowed[model.Fold(t.ToState)] = true
		}
	}
	for _, reaction := range buttons.Reactions(def, tree) {
		allowed[model.Fold(def.States[reaction.State].StateName)] = true
	}
	isRefused := func(state *model.State) bool { return !allowed[model.Fold(state.StateName)] }
	return len(def.Transitions) > 0 && !slices.ContainsFunc(def.States, isRefused)
}

// ButtonsWithout returns the buttons of a screen that have neither a state for an input nor a machine of their own.
func ButtonsWithout(input buttons.Input, def *model.Definition, tree *model.PartTree) []model.PartName {
	if len(tree.Parts) == 0 || buttons.IsOne(tree) {
		return nil
	}
	reactions := buttons.Reactions(def, tree)
	lacking := xslices.Filter(buttons.Find(tree), func(index int) bool {
		return model.IsNone(tree.Parts[index].Definition) &&
			!slices.ContainsFunc(reactions, func(r buttons.Reaction) bool { return r.Button == index && r.Answers(input) })
	})
	return xslices.Map(lacking, func(index int) model.PartName { return tree.Parts[index].Name })
}

// Reaction returns the button that the state belongs to, if there is one, and the states in which other buttons react to the same input.
func (a Animation) Reaction() (own buttons.Reaction, others []buttons.Reaction, found bool) {
	if a.State < 0 {
		return own, nil, false
	}
	all := buttons.Reactions(a.definition(), a.Tree)
	if own, found = xslices.Find(all, func(r buttons.Reaction) bool { return r.State == a.State }); found {
		others = xslices.Filter(all, func(r buttons.Reaction) bool { return r.IsLike(own) && r.Button != own.Button })
	}
	return own, others, found
}
