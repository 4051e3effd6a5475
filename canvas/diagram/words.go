package diagram

import (
	"fmt"
	"strings"

	"wbpsm/model"
	"wbpsm/model/words"
)

// These spell rules, actions and triggers as briefly as a wire or a card needs.

var comparisonSigns = [...]string{
	model.Equal: "=", model.NotEqual: "≠", model.Greater: ">", model.GreaterOrEqual: "≥", model.Less: "<", model.LessOrEqual: "≤",
}

func ruleWords(r model.Rule) string {
	switch r.Comparison {
	case model.IsTrue:
		return r.Subject()
	case model.IsFalse:
		return "not " + r.Subject()
	default:
		value, _ := r.Value.As(r.Source.Type())
		return r.Subject() + " " + comparisonSigns[r.Comparison] + " " + model.Spell(value.String())
	}
}

func gateWords(t *model.Transition) string {
	var gates []string
	if len(t.Rules) > 0 {
		gates = append(gates, joined(t.Rules, map[model.MatchMode]string{model.MatchAll: " and ", model.MatchAny: " or "}[t.RuleMatchMode], ruleWords))
	}
	for _, tag := range t.RequiredTags {
		gates = append(gates, "#"+string(tag))
	}
	for _, tag := range t.BlockedTags {
		gates = append(gates, "no #"+string(tag))
	}
	if condition := t.Condition(); condition != "" {
		gates = append(gates, condition)
	}
	return strings.Join(gates, ", ")
}

func actionWords(a model.Action) string {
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
		return "send " + value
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

// TriggerWords is "" for a request, which is what a plain wire means, and where the rules are the trigger.
func TriggerWords(t *model.Transition) string {
	switch t.Trigger {
	case model.TriggerOnAnimationFinished:
		return "when finished"
	case model.TriggerOnEvent:
		return "on " + model.Spell(t.EventName)
	case model.TriggerTimed:
		return "after " + words.Seconds(t.Delay)
	case model.TriggerAuto:
		return "at once"
	case model.TriggerCondition:
		if !t.HasGates() {
			return "at once"
		}
	case model.TriggerManual:
	}
	return ""
}

func priorityWords(t *model.Transition) string {
	if t.Priority == 0 {
		return ""
	}
	return fmt.Sprint("priority ", t.Priority)
}

func joined[T any](items []T, separator string, words func(T) string) string {
	// No label has room for more.
	const most = 8
	texts := make([]string, min(len(items), most))
	for i := range texts {
		texts[i] = words(items[i])
	}
	return strings.Join(texts, separator)
}

func tagWords(tag model.Tag) string { return "#" + string(tag) }
