// Package buttons finds the buttons of a widget, and the states of a machine that each belong to one of them.
//
// It is internal to the application, and not part of the public API.
package buttons

import (
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/xslices"
)

func isButtonClass(part model.TreePart) bool {
	return part.Class == model.ClassButton || part.Class == model.ClassCheckBox
}

// IsOne reports whether a widget is itself a button, as opposed to a screen that happens to have only one.
func IsOne(tree *model.PartTree) bool {
	return xslices.Count(tree.Parts, isButtonClass) == 1 && !tree.Parts[0].Class.IsCanvas()
}

// Find returns the indexes of the outermost buttons of a widget. A nested widget that is a button counts as one.
func Find(tree *model.PartTree) (indexes []int) {
	// isNestedButton is set, by index, for each part that shows a nested widget which is itself a button.
	isNestedButton := map[int]bool{}
	var markNestedButtons func(nested *model.PartTree, indexOf func(int) int)
	markNestedButtons = func(nested *model.PartTree, indexOf func(int) int) {
		for _, instance := range nested.Instances {
			isNestedButton[indexOf(instance.Part)] = IsOne(instance.Tree)
			markNestedButtons(instance.Tree, func(i int) int { return indexOf(instance.Parts[i]) })
		}
	}
	markNestedButtons(tree, func(i int) int { return i })
	inButton := make([]bool, len(tree.Parts))
	for i, part := range tree.Parts {
		inButton[i] = part.Parent >= 0 && inButton[part.Parent]
		if !inButton[i] && (isNestedButton[i] || isButtonClass(part)) && !model.IsNone(part.Name) {
			inButton[i] = true
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// StateName returns the name of one of a button's states, such as Play_Hover.
func StateName(button model.PartName, suffix string) string {
	return strings.ReplaceAll(string(button), "/", "_") + "_" + suffix
}

// Reaction is a state that shows how one button reacts.
type Reaction struct {
	// State is an index of the definition's states, and Button one of the widget's parts.
	State, Button int
	// The state is entered while the blackboard key Key holds the button's name or, if there is no key, on the pointer's Event.
	Key   model.KeyName
	Event model.PointerEvent
}

// IsLike reports whether two reactions answer the same input, each for its own button.
func (r Reaction) IsLike(other Reaction) bool {
	return model.Same(r.Key, other.Key) && r.Event == other.Event
}

// Answers reports whether the reaction is to an input.
func (r Reaction) Answers(input Input) bool {
	event, isPointer := input.pointerEvent()
	return r.IsLike(Reaction{Key: input.Key}) || isPointer && r.IsLike(Reaction{Event: event})
}

// Reactions returns the states that each belong to one part of a widget, in the order of the file. It goes by how they are entered,
// so their names do not matter.
func Reactions(def *model.Definition, tree *model.PartTree) (reactions []Reaction) {
	parts := map[model.PartName]int{}
	for i, part := range slices.Backward(tree.Parts) {
		if i > 0 && !model.IsNone(part.Name) {
			parts[model.Fold(part.Name)] = i
		}
	}
	ways := map[model.StateName][]Reaction{}
	add := func(state model.StateName, part model.PartName, way Reaction) {
		if way.Button = parts[model.Fold(part)]; way.Button > 0 {
			ways[model.Fold(state)] = append(ways[model.Fold(state)], way)
		}
	}
	for _, t := range def.Transitions {
		for _, rule := range t.Rules {
			if rule.Source == model.SourceBlackboardName && rule.Comparison == model.Equal && rule.Value.Kind == model.TextValue {
				add(t.ToState, partMeantBy(def, rule), Reaction{Key: rule.Key})
			}
		}
	}
	for _, binding := range def.PointerBindings {
		// A click leads somewhere else, and so does leaving a button.
		if binding.Event == model.PointerEnter || binding.Event == model.PointerDown {
			add(binding.TargetState, binding.WidgetName, Reaction{Event: binding.Event})
		}
	}
	for i, state := range def.States {
		found := ways[model.Fold(state.StateName)]
		isShared := slices.ContainsFunc(found, func(way Reaction) bool { return way.Button != found[0].Button })
		if len(found) > 0 && !isShared && state.Kind != model.KindConduit {
			found[0].State = i
			reactions = append(reactions, found[0])
		}
	}
	return reactions
}

// partMeantBy returns the part that a rule on a name tests for. That is the part whose pointer binding writes the name, which stays the
// same when the part is renamed. Without such a binding, it is the part that has the name.
func partMeantBy(def *model.Definition, rule model.Rule) model.PartName {
	if model.IsNone(rule.Value.Text) {
		return ""
	}
	binding, found := xslices.Find(def.PointerBindings, func(b model.PointerBinding) bool {
		return model.Same(b.Key, rule.Key) && model.Same(b.Value.Text, rule.Value.Text)
	})
	if found {
		return binding.WidgetName
	}
	return model.PartName(rule.Value.Text)
}

// Counterpart returns the index of the part that is to the button at the index to what a part is to the button at the index from.
// That is the part of the same class and rank among its siblings, at each level. It returns -1 if there is none.
func Counterpart(tree *model.PartTree, part, from, to int) int {
	if part == from {
		return to
	}
	if !tree.IsInside(part, from) {
		return -1
	}
	alikeIn := func(parent int) []int {
		return xslices.Filter(xslices.Range(len(tree.Parts)), func(i int) bool {
			return i > 0 && tree.Parts[i].Parent == parent && tree.Parts[i].Class == tree.Parts[part].Class
		})
	}
	parent := tree.Parts[part].Parent
	rank, others := slices.Index(alikeIn(parent), part), alikeIn(Counterpart(tree, parent, from, to))
	if rank >= len(others) {
		return -1
	}
	return others[rank]
}
