package diagram

import (
	"strings"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
)

// The functions in this file describe rules, actions and triggers briefly enough for a wire's label or a node.

var comparisonSigns = [...]string{
	model.Equal: "=", model.NotEqual: "≠", model.Greater: ">", model.GreaterOrEqual: "≥", model.Less: "<", model.LessOrEqual: "≤",
}

func describeRule(r model.Rule) string {
	switch r.Comparison {
	case model.IsTrue:
		return r.Subject()
	case model.IsFalse:
		return "not " + r.Subject()
	}
	value, _ := r.Value.As(r.Source.Type())
	return r.Subject() + " " + comparisonSigns[r.Comparison] + " " + model.Spell(value.String())
}

// describeConditions returns a phrase for each rule, tag and function that a transition requires.
func describeConditions(t *model.Transition) []string {
	conjunction := "and "
	if t.RuleMatchMode == model.MatchAny {
		conjunction = "or "
	}
	phrases := joinWith(conjunction, xslices.Map(t.Rules, describeRule))
	blocked := xslices.Map(t.BlockedTags, func(tag model.Tag) string { return "no " + describeTag(tag) })
	others := append(xslices.Map(t.RequiredTags, describeTag), blocked...)
	if function := t.Condition(); function != "" {
		others = append(others, function)
	}
	if len(phrases) > 0 && len(others) > 0 {
		others[0] = "and " + others[0]
	}
	return append(phrases, joinWith("and ", others)...)
}

// joinWith puts a conjunction before each phrase but the first, in place.
func joinWith(conjunction string, phrases []string) []string {
	for i := 1; i < len(phrases); i++ {
		phrases[i] = conjunction + phrases[i]
	}
	return phrases
}

// DescribeAction describes an action in a few words.
func DescribeAction(a model.Action) string {
	key, value := model.Spell(a.Key), model.Spell(a.Value.String())
	if a.Value.Kind == model.NoValue && (a.Do == model.DoAdd || a.Do == model.DoHold) {
		value = "0"
	}
	switch a.Do {
	case model.DoSet:
		return key + " = " + value
	case model.DoAdd:
		if amount, negative := strings.CutPrefix(value, "-"); negative && !a.Value.IsLink() {
			return key + " − " + amount
		}
		return key + " + " + value
	case model.DoToggle:
		return "toggle " + key
	case model.DoSend:
		return "send " + value + describeRecipient(a)
	case model.DoAddTag:
		return "add #" + value
	case model.DoRemoveTag:
		return "remove #" + value
	case model.DoCall:
		return value + "()"
	default:
		return "hold " + value + " s"
	}
}

// describeRecipient returns the words that follow the event of a Send action.
func describeRecipient(a model.Action) string {
	switch {
	case a.To == model.ToSelf:
		return ""
	case a.Stagger > 0 && (a.To == model.ToInstances || a.To == model.ToSiblings):
		return " to " + words.Recipient(a) + ", " + model.FormatNumber(float64(a.Stagger)) + " s apart"
	}
	return " to " + words.Recipient(a)
}

// DescribeTrigger describes a transition's trigger. It returns "" for a request, and for a Condition trigger that has rules to show.
func DescribeTrigger(t *model.Transition) string {
	switch t.Trigger {
	case model.TriggerOnAnimationFinished:
		return "when finished"
	case model.TriggerOnEvent:
		return "on " + model.Spell(t.EventName)
	case model.TriggerTimed:
		return "after " + words.Seconds(t.Delay)
	case model.TriggerAuto, model.TriggerCondition:
		if t.Trigger == model.TriggerAuto || !t.HasGates() {
			return "at once"
		}
	}
	return ""
}

func joinFormatted[T any](items []T, separator string, format func(T) string) string {
	// No label has space for more items than this.
	const maxItems = 8
	return strings.Join(xslices.Map(items[:min(len(items), maxItems)], format), separator)
}

func describeTag(tag model.Tag) string { return "#" + string(tag) }
