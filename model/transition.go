package model

import (
	"cmp"
	"strings"

	"wbpsm/model/xslices"
)

// Transition is an allowed change from one state to another.
type Transition struct {
	ID ID `file:"-"`

	// The state that the transition leaves. If it is empty, the transition can be taken from any state.
	FromState StateName `label:"From" none:"Any state" is:"always"`
	// The state that the transition enters.
	ToState StateName `label:"To"`
	// What triggers the transition: a request, the end of the animation, an event, its rules, a delay, or entering the state.
	Trigger Trigger
	// The event that triggers the transition.
	EventName EventName `label:"Event" when:"Trigger=Event" is:"extension"`
	// How long after the state is entered the transition can be taken.
	Delay Seconds `when:"Trigger=Timed" is:"extension"`
	// If several transitions could be taken, the one with the lowest number is tried first.
	Priority int `is:"extension"`
	// How long the blend from the old pose to the new one takes.
	BlendTime Seconds `label:"Time" section:"Blend"`
	// The easing of the blend.
	BlendCurve BlendCurve `label:"Easing" section:"Blend"`
	// The blend only closes the gap between the pose shown and the new state's first frame, so it does not flatten that state's easing.
	KeepEasing bool `file:"bKeepEasing" label:"Keep the state's easing" since:"2" section:"Blend" is:"extension"`
	// The look is meant to jump here, so the verifier reports no pop.
	Cut bool `file:"bCut" label:"Is a cut" since:"2" section:"Blend" is:"extension"`
	// The rules that must pass for the transition to be taken.
	Rules []Rule `section:"Rules"`
	// Whether all of the rules must pass, or any one.
	RuleMatchMode MatchMode `label:"Must hold" section:"Rules"`
	// Tags that must all be held.
	RequiredTags []Tag `section:"Gameplay tags" is:"extension"`
	// Tags of which none may be held.
	BlockedTags []Tag `section:"Gameplay tags" is:"extension"`
	// The widget's function that must return true.
	ConditionFunctionName FunctionName `label:"Condition" section:"Condition function"`
	// The values passed to the condition function: constants, or blackboard keys that are read each time.
	ConditionParameters Map[ParameterName, Value] `label:"Arguments" item:"parameter" section:"Condition function" is:"extension,linkable"`
	// What happens between the exit and the entry.
	Actions []Action `section:"Actions" is:"extension"`
	// A tag that the trace reports when the transition is taken.
	TransitionTag Tag `label:"Tag" section:"Notes and debugging"`
	// Notes for other designers.
	DesignerNotes string `label:"Notes" section:"Notes and debugging" is:"multiline,cosmetic"`
	// Pause the preview when the transition is taken.
	Breakpoint bool `file:"bEnableBreakpoint" section:"Notes and debugging"`

	Extra *Extra
}

// HasGates reports whether rules, tags or a condition function can refuse the transition.
func (t *Transition) HasGates() bool {
	return len(t.Rules)+len(t.RequiredTags)+len(t.BlockedTags) > 0 || !IsNone(t.ConditionFunctionName)
}

// Condition formats the condition function with its parameters: "CanAfford(Cost: 3)". It returns "" if there is no function.
func (t *Transition) Condition() string {
	if IsNone(t.ConditionFunctionName) {
		return ""
	}
	arguments := xslices.Map(t.ConditionParameters, func(p Entry[ParameterName, Value]) string {
		return string(p.Key) + ": " + Spell(p.Value.String())
	})
	return string(t.ConditionFunctionName) + "(" + strings.Join(arguments, ", ") + ")"
}

// String returns the transition's source and target: "Idle → Hover".
func (t *Transition) String() string {
	from := string(t.FromState)
	if IsNone(from) {
		from = "Any state"
	}
	return from + " → " + Spell(t.ToState)
}

// Rule compares a blackboard key, or a fact about the machine such as its time in state, with a constant.
type Rule struct {
	// What to read.
	Source Source `is:"always"`
	// The blackboard key to read.
	Key KeyName `when:"Source=BlackboardFloat|BlackboardBool|BlackboardName|BlackboardInt|BlackboardString"`
	// How to compare it. Floats are equal within 0.0001; names and strings compare without case.
	Comparison Comparison
	// What to compare it with.
	Value Value `when:"Comparison=Equal|NotEqual|Greater|GreaterOrEqual|Less|LessOrEqual"`

	Extra *Extra
}

// Subject describes what the rule reads.
func (r Rule) Subject() string { return cmp.Or(sourceWords[r.Source], Spell(r.Key)) }

var sourceWords = map[Source]string{
	SourceTimeInState: "time in state", SourceAnimationProgress: "animation progress",
	SourceCurrentState: "the current state", SourcePreviousState: "the previous state",
}

var comparisonWords = [...]string{
	Equal: "is", NotEqual: "is not", Greater: "is greater than", GreaterOrEqual: "is at least",
	Less: "is less than", LessOrEqual: "is at most", IsTrue: "is true", IsFalse: "is false",
}

// Words returns the comparison as it reads in a sentence: "is at least".
func (c Comparison) Words() string {
	if int(c) < len(comparisonWords) {
		return comparisonWords[c]
	}
	return c.String()
}

// String returns the rule as a sentence: "Unread is greater than 0".
func (r Rule) String() string {
	sentence := r.Subject() + " " + r.Comparison.Words()
	if r.Comparison == IsTrue || r.Comparison == IsFalse {
		return sentence
	}
	value, _ := r.Value.As(r.Source.Type())
	switch r.Source.Type() {
	case TypeString:
		return sentence + ` "` + value.String() + `"`
	case TypeName:
		return sentence + " " + Spell(value.String())
	default:
		return sentence + " " + value.String()
	}
}
