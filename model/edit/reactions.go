package edit

import (
	"reflect"
	"slices"

	"wbpsm/model"
	"wbpsm/model/buttons"
	"wbpsm/model/field"
	"wbpsm/model/xslices"
)

// AddReactions adds a state for each of some buttons, with an empty clip. The machine goes there from the state rest while the button
// has the input, and takes the same requests and events there as at rest. A press outranks a hover, and both outrank
// the focus, in whatever order they are added. tree is the definition's widget.
func AddReactions(tree *model.PartTree, rest model.StateName, input buttons.Input, names []model.PartName) Edit {
	edits := []Edit{keepRequests(Connect), placeFirstNodes(rest), bindInput(input, names)}
	for _, name := range names {
		edits = append(edits, fromDefinition(func(def *model.Definition) Edit {
			state := model.StateName(FreeName(def, field.States, buttons.StateName(name, input.Suffix)))
			return newReaction{def, tree, rest, state, input, name}.edit()
		}))
	}
	return Batch("Add "+input.Suffix+" states", edits...)
}

// bindInput adds the keys that the states for an input read, and the bindings that write its own.
func bindInput(input buttons.Input, names []model.PartName) Edit {
	return onDefinition("", func(def *model.Definition) error {
		if input == buttons.Focus {
			def.ViewModelBindings = xslices.AppendNew(slices.Clip(def.ViewModelBindings), buttons.FocusBinding())
		}
		for _, each := range append(input.Stronger(), input) {
			if !slices.ContainsFunc(def.Blackboard, func(key model.BlackboardKey) bool { return model.Same(key.Key, each.Key) }) {
				def.Blackboard = append(slices.Clip(def.Blackboard), model.BlackboardKey{Key: each.Key, Type: model.TypeName})
			}
		}
		for _, binding := range input.PointerBindings(names) {
			if !slices.ContainsFunc(def.PointerBindings, func(b model.PointerBinding) bool { return reflect.DeepEqual(b, binding) }) {
				def.PointerBindings = append(slices.Clip(def.PointerBindings), binding)
			}
		}
		return nil
	})
}

// newReaction is the state that is being added for one button and one input.
type newReaction struct {
	def        *model.Definition
	tree       *model.PartTree
	rest, name model.StateName
	input      buttons.Input
	button     model.PartName
}

// pressTime is how long a press takes to show. A tap may be over in less than the usual blend.
const pressTime = 0.05

func (r newReaction) edit() Edit {
	length := model.Seconds(0.15)
	if r.input == buttons.Press {
		length = pressTime
	}
	transitions := slices.Concat(r.withRest(), r.betweenHoverAndPress())
	for _, t := range r.def.Transitions {
		if model.Same(t.FromState, r.rest) && !t.Trigger.SelfFiring() {
			copied := *t
			copied.FromState = r.name
			transitions = append(transitions, &copied)
		}
	}
	return Batch("", addStateWithClip(r.tree.Widget, r.name, r.position(), length), onDefinition("", func(def *model.Definition) error {
		def.Transitions = withCopies(def.Transitions, transitions, transitionID)
		return nil
	}))
}

// withRest returns the transitions from and to the state at rest.
func (r newReaction) withRest() []*model.Transition {
	enter := when(r.rest, r.name, keyIs(r.input, model.Equal, r.button))
	leave := when(r.name, r.rest, keyIs(r.input, model.NotEqual, r.button))
	if r.input == buttons.Press {
		enter.Priority, enter.BlendTime = -1, pressTime
	}
	for _, stronger := range r.input.Stronger() {
		enter.Rules = append(enter.Rules, keyIs(stronger, model.Equal, ""))
		leave.Rules, leave.RuleMatchMode = append(leave.Rules, keyIs(stronger, model.NotEqual, "")), model.MatchAny
	}
	return []*model.Transition{enter, leave}
}

// betweenHoverAndPress returns the transitions between the button's hover and its press, once it has both.
func (r newReaction) betweenHoverAndPress() []*model.Transition {
	hover, press := r.stateFor(buttons.Hover), r.stateFor(buttons.Press)
	if r.input == buttons.Focus || hover == "" || press == "" {
		return nil
	}
	down := when(hover, press, keyIs(buttons.Press, model.Equal, r.button))
	up := when(press, hover, keyIs(buttons.Press, model.NotEqual, r.button), keyIs(buttons.Hover, model.Equal, r.button))
	down.Priority, down.BlendTime, up.Priority = -1, pressTime, -1
	return []*model.Transition{down, up}
}

// stateFor returns the button's state for an input, or "".
func (r newReaction) stateFor(input buttons.Input) model.StateName {
	if input == r.input {
		return r.name
	}
	for _, reaction := range buttons.Reactions(r.def, r.tree) {
		if model.Same(reaction.Key, input.Key) && model.Same(r.tree.Parts[reaction.Button].Name, r.button) {
			return r.def.States[reaction.State].StateName
		}
	}
	return ""
}

func keyIs(input buttons.Input, comparison model.Comparison, button model.PartName) model.Rule {
	return model.Rule{Source: model.SourceBlackboardName, Key: input.Key, Comparison: comparison, Value: model.Text(model.Spell(button))}
}

// when returns a transition that fires by itself once some rules pass.
func when(from, to model.StateName, rules ...model.Rule) *model.Transition {
	return withDefaultBlend(model.Transition{FromState: from, ToState: to, Trigger: model.TriggerCondition, Rules: rules})
}
