package proposal

import (
	"cmp"
	"slices"

	"wbpsm/model"
	"wbpsm/model/buttons"
	"wbpsm/model/edit"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
)

// The blackboard keys through which the game enables and selects the widget.
const (
	enabledKey  model.KeyName = "IsEnabled"
	selectedKey model.KeyName = "IsSelected"
)

// reaction is one of the ways in which a button responds.
type reaction struct {
	buttons.Input
	// endSuffix ends the name of the state that plays when the reaction is over.
	endSuffix string
	// begins and ends are the purposes of the animations that the reaction's own state and that state play.
	begins, ends purpose
	// defaultScale is the scale that a button, or for a press its content, is given if it has no animation for the reaction.
	defaultScale float64
	// If the widget is itself a button, the reaction follows field, of the Pointer view model. Otherwise it follows the input's key.
	field model.FieldName
}

// reactions is in order of precedence: if several apply, the first is shown.
var reactions = []reaction{
	{buttons.Press, "Released", pressed, released, 0.96, model.PointerPressed},
	{buttons.Hover, "Unhover", hovered, unhovered, 1.06, model.PointerHovered},
	{buttons.Focus, "Unfocus", focused, unfocused, 1.03, model.PointerFocused},
}

// restingStates adds states in order of precedence.
type restingStates struct {
	*builder
	// otherwise holds the rules that pass while none of the states added so far applies.
	otherwise []model.Rule
	// entries holds the transitions into the resting states. returns holds the transitions into the states that play on the way back
	// to Idle, such as Unhover.
	entries, returns []*model.Transition
	// emphasis multiplies each default change of scale.
	emphasis float64
}

// addRestingStates adds the states that the keys choose between.
func (b *builder) addRestingStates() {
	r := &restingStates{builder: b}
	if b.whole.clips[disabled] != nil || len(b.buttons) > 0 {
		r.addDisabled()
	}
	// A selected tab stays selected under the pointer, but a selected screen must not stop its buttons from reacting.
	if b.isOneButton() {
		r.addSelected()
		r.addButtons()
	} else {
		r.addButtons()
		r.addSelected()
	}
	if len(r.entries) == 0 {
		return
	}
	toIdle := b.connect(nil, b.idle, model.TriggerCondition)
	toIdle.Rules = r.otherwise
	for _, t := range r.returns {
		t.Rules, t.Priority = slices.Clone(r.otherwise), -1
	}
	if len(r.returns) > 0 {
		toIdle.BlockedTags = []model.Tag{returningTag}
		r.summarise("The tag %s is held on the way back to Idle, so that the animation can finish.", returningTag)
	}
	if len(b.requested) > 0 || b.whole.clips[intro] != nil || b.whole.clips[outro] != nil {
		for _, t := range append(r.entries, toIdle) {
			t.BlockedTags = append(t.BlockedTags, edit.BusyTag)
		}
		r.summarise("The tag %s is held during an intro, an outro or a requested animation, so that no other state cuts it short.",
			edit.BusyTag)
	}
}

func (r *restingStates) addDisabled() {
	clip := r.whole.clips[disabled]
	state := r.addState("Disabled", clip, 3, 0)
	if clip == nil {
		r.showMultiple(state, r.whole, model.TargetRenderOpacity, 0.4)
	}
	r.def.Blackboard = append(r.def.Blackboard, model.BlackboardKey{Key: enabledKey, Type: model.TypeBool, Default: model.Bool(true)})
	r.enterWhen(state, boolRule(enabledKey, false))
	r.otherwise = append(r.otherwise, boolRule(enabledKey, true))
	r.summarise("Disabled %s while %s is false.", describeMotion(clip, "dims the widget"), enabledKey)
}

func (r *restingStates) addSelected() {
	clip := r.whole.clips[selected]
	if clip == nil {
		return
	}
	state := r.addState("Selected", clip, 0, r.nextRow)
	r.addReturn(state, "Deselected", r.whole.clips[deselected], 1, r.nextRow)
	r.nextRow++
	r.def.Blackboard = append(r.def.Blackboard, model.BlackboardKey{Key: selectedKey, Type: model.TypeBool})
	r.enterWhen(state, boolRule(selectedKey, true))
	r.otherwise = append(r.otherwise, boolRule(selectedKey, false))
	r.summarise("Selected plays %s while %s is true.", clip.Name, selectedKey)
}

func (r *restingStates) addButtons() {
	if len(r.buttons) == 0 {
		return
	}
	r.emphasis = r.scaleEmphasis()
	wanted := r.wantedReactions()
	var omitted []string
	for _, reaction := range reactions {
		if !slices.Contains(wanted, reaction) {
			omitted = append(omitted, reaction.Suffix)
		}
	}
	if len(omitted) > 0 {
		r.leaveOut("No %s states: with more than %d buttons, the graph would be hard to read.", words.Join(omitted, " or "), maxButtons)
	}
	for column, reaction := range wanted {
		for i, b := range r.buttons {
			state := r.addState(b.stateName(reaction.Suffix), b.clips[reaction.begins], column, r.nextRow+i)
			r.fillInLook(state, b, reaction)
			r.addReturn(state, b.stateName(reaction.endSuffix), b.clips[reaction.ends], len(reactions)+column, r.nextRow+i)
			r.enterWhen(state, r.ruleFor(reaction, b))
			if clip := b.clips[reaction.begins]; clip != nil || r.isOneButton() {
				r.summarise("%s %s.", state.StateName, describeMotion(clip, "follows "+string(reaction.field)))
			}
		}
		r.otherwise = append(r.otherwise, r.rulesForNone(reaction)...)
		r.declareKey(reaction)
	}
	r.nextRow += len(r.buttons)
	if !r.isOneButton() {
		names := xslices.Map(r.buttons, func(b *button) string { return string(b.name) })
		suffixes := xslices.Map(wanted, func(reaction reaction) string { return reaction.Suffix })
		r.summarise("%s states for %s: %s.", words.List(suffixes), words.Count(len(names), "button"), words.List(names))
	}
}

// wantedReactions returns the reactions that get states. A screen with more than maxButtons gets only the hover and the reactions
// that have an animation, so that its graph stays readable.
func (r *restingStates) wantedReactions() []reaction {
	return xslices.Filter(reactions, func(reaction reaction) bool {
		hasClip := func(b *button) bool { return b.clips[reaction.begins] != nil || b.clips[reaction.ends] != nil }
		return len(r.buttons) <= maxButtons || reaction.begins == hovered || slices.ContainsFunc(r.buttons, hasClip)
	})
}

// fillInLook adds curves to a reaction's state for what the button's own animations do not show, so that every reaction can
// be seen.
func (r *restingStates) fillInLook(state *model.State, b *button, reaction reaction) {
	hasClip := b.clips[reaction.begins] != nil
	if !hasClip {
		r.holdEnd(state, cmp.Or(b.clips[hovered], b.clips[focused]))
	} else if reaction.begins == pressed {
		r.holdEnd(state, b.clips[hovered])
	}
	switch {
	case hasClip:
	case reaction.begins == pressed:
		r.showPress(state, b, reaction)
	case len(state.CurveAtlasBindings) == 0:
		r.showScale(state, b, reaction)
	}
}

func (r *restingStates) showScale(state *model.State, b *button, reaction reaction) {
	r.showMultiple(state, b, model.TargetRenderScale, 1+(reaction.defaultScale-1)*r.emphasis)
}

// showPress dims a button, and shrinks what is inside it. The button itself keeps the size that it has under the pointer: if it shrank,
// a press near its edge would end up beside it, and the click would be lost.
func (r *restingStates) showPress(state *model.State, b *button, press reaction) {
	if len(state.CurveAtlasBindings) == 0 {
		hover := xslices.First(reactions, func(each reaction) bool { return each.begins == hovered })
		scale := r.valuesAfter(r.whole.clips[intro], b.part, model.TargetRenderScale)
		factor := 1 + (hover.defaultScale-1)*r.emphasis
		r.showConstant(state, b.name, model.TargetRenderScale, round(scale[0]*factor), round(scale[1]*factor))
	}
	// A press must look different from the hover before it, so its opacity replaces any that was kept from the hover animation.
	state.CurveAtlasBindings = slices.DeleteFunc(state.CurveAtlasBindings, func(c model.CurveBinding) bool {
		return c.Target == model.TargetRenderOpacity && slices.Equal(r.tree.Widget.Select(c.WidgetName), []int{b.part})
	})
	r.showMultiple(state, b, model.TargetRenderOpacity, 0.7)
	content := slices.IndexFunc(r.tree.Parts, func(part model.TreePart) bool { return part.Parent == b.part })
	if r.tree.Parts[b.part].Class == model.ClassButton && content > 0 && !model.IsNone(r.tree.Parts[content].Name) {
		r.showScale(state, &button{part: content, name: r.tree.Parts[content].Name}, press)
	}
}

// ruleFor returns the rule that passes while a reaction applies to a button.
func (r *restingStates) ruleFor(reaction reaction, b *button) model.Rule {
	if r.isOneButton() {
		return boolRule(model.KeyName(reaction.field), true)
	}
	return model.Rule{Source: model.SourceBlackboardName, Key: reaction.Key, Value: model.Text(b.name)}
}

// rulesForNone returns the rules that pass while a reaction applies to no button.
func (r *restingStates) rulesForNone(reaction reaction) []model.Rule {
	switch {
	case r.isOneButton():
		return []model.Rule{boolRule(model.KeyName(reaction.field), false)}
	case reaction.begins != focused:
		return []model.Rule{{Source: model.SourceBlackboardName, Key: reaction.Key}}
	}
	// The focus can also be on a part that is not a button, such as a slider.
	return xslices.Map(r.buttons, func(b *button) model.Rule {
		rule := r.ruleFor(reaction, b)
		rule.Comparison = model.NotEqual
		return rule
	})
}

// declareKey adds a reaction's key, and the bindings through which the pointer or the focus writes it.
func (r *restingStates) declareKey(reaction reaction) {
	key := model.BlackboardKey{Key: reaction.Key, Type: model.TypeName}
	switch {
	case r.isOneButton():
		key = model.BlackboardKey{Key: model.KeyName(reaction.field), Type: model.TypeBool}
		r.def.ViewModelBindings = append(r.def.ViewModelBindings,
			model.ViewModelBinding{WidgetViewModelProperty: model.PointerViewModel, ViewModelField: reaction.field, BlackboardKey: key.Key})
	case reaction.Input == buttons.Focus:
		r.def.ViewModelBindings = append(r.def.ViewModelBindings, buttons.FocusBinding())
	default:
		names := xslices.Map(r.buttons, func(b *button) model.PartName { return b.name })
		r.def.PointerBindings = append(r.def.PointerBindings, reaction.PointerBindings(names)...)
	}
	r.def.Blackboard = append(r.def.Blackboard, key)
}

// enterWhen adds a transition from any state, which is taken when a rule passes and no state of higher precedence applies.
func (r *restingStates) enterWhen(state *model.State, rule model.Rule) {
	t := r.connect(nil, state, model.TriggerCondition)
	t.Rules = append([]model.Rule{rule}, r.otherwise...)
	r.entries = append(r.entries, t)
}

// addReturn adds a state that plays a clip on the way from another state back to Idle. It does nothing if clip is nil.
func (r *restingStates) addReturn(from *model.State, name string, clip *model.Clip, column, row int) {
	if clip == nil {
		return
	}
	state := r.addState(name, clip, column, row)
	state.StateTags = []model.Tag{returningTag}
	r.returns = append(r.returns, r.connect(from, state, model.TriggerCondition))
	r.connect(state, r.idle, model.TriggerOnAnimationFinished)
	r.summarise("%s plays %s on the way from %s to Idle.", state.StateName, clip.Name, from.StateName)
}

func boolRule(key model.KeyName, value bool) model.Rule {
	rule := model.Rule{Source: model.SourceBlackboardBool, Key: key, Comparison: model.IsFalse}
	if value {
		rule.Comparison = model.IsTrue
	}
	return rule
}

func describeMotion(clip *model.Clip, otherwise string) string {
	if clip == nil {
		return otherwise
	}
	return "plays " + string(clip.Name)
}
