package sim

import (
	"fmt"
	"math"
	"strings"
	"time"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

// FormatTime formats a time of a run: "1.25 s", or "2:05.00" from a minute on.
func FormatTime(t time.Duration) string {
	t = t.Round(10 * time.Millisecond)
	if t < time.Minute {
		return fmt.Sprintf("%.2f s", t.Seconds())
	}
	return fmt.Sprintf("%d:%05.2f", t/time.Minute, (t % time.Minute).Seconds())
}

func ifElse(condition bool, ifTrue, ifFalse string) string {
	if condition {
		return ifTrue
	}
	return ifFalse
}

var causeTexts = map[runtime.Cause]string{
	runtime.CauseRequest: "request", runtime.CauseBack: "went back", runtime.CauseTimeout: "time was up",
	runtime.CauseFinish: "animation finished", runtime.CauseCondition: "condition held", runtime.CauseAuto: "at entry",
	runtime.CauseRestore: "restored",
}

// describeChange says what caused a change of state. The step is the one being applied, or nil.
func describeChange(event runtime.Event, cause *model.Step) string {
	text := causeTexts[event.Cause]
	switch t := event.Transition; {
	case event.Cause == runtime.CauseEvent:
		text = "event " + event.Name
	case event.Cause == runtime.CauseRequest && cause != nil && cause.TargetState != "":
		text = ifElse(cause.Force, "forced request", "request") // the title names the target already
	case event.Cause == runtime.CauseRequest && cause != nil && tester.HasInput(cause):
		text = describeStep(cause)
	case event.Cause == runtime.CauseCondition && t != nil && len(t.Rules) > 0:
		text = DescribeRules(t)
	}
	for _, t := range event.Through {
		text += " · through " + string(t.FromState)
	}
	if t := event.Transition; t != nil && t.BlendTime > 0 {
		text += " · blend " + model.FormatNumber(float64(t.BlendTime.Duration().Microseconds())/1e6) + " s"
	}
	return text
}

func describeStep(step *model.Step) string { return words.LowerFirst(tester.Sentence(step)) }

// DescribeRules returns the rules of a transition as one sentence.
func DescribeRules(t *model.Transition) string {
	return strings.Join(xslices.Map(t.Rules, model.Rule.String), ifElse(t.RuleMatchMode == model.MatchAny, " or ", " and "))
}

var calledTexts = map[runtime.EventKind]string{
	runtime.NotifyFired: "notify fired", runtime.EffectPlayed: "effect played", runtime.EffectUnanswered: "no effect bank answers it",
	runtime.EventDeferred: "event deferred", runtime.EventDropped: "deferred event dropped", runtime.EventHandled: "event handled",
	runtime.FunctionCalled: "function called",
}

// entryOf returns the log's entry for an event. Its Kind is zero if the event is not logged.
func entryOf(event runtime.Event, cause *model.Step, byWhom string) Entry {
	arrow := func(from, to model.StateName) string { return model.Spell(from) + " → " + model.Spell(to) }
	switch event.Kind {
	case runtime.TransitionBegin:
		return Entry{Kind: Changed, Title: arrow(event.From, event.To), Detail: describeChange(event, cause)}
	case runtime.TransitionBlocked:
		entry := Entry{Kind: Refused, Title: arrow(event.From, event.To), Detail: "refused: " + event.Refusal.String()}
		if event.Refusal.Reason == runtime.NoTransition {
			entry.Detail = "refused: no transition takes this request" // the title names both ends already
		}
		if cause != nil && cause.TargetState == "" && tester.HasInput(cause) {
			entry.Detail = describeStep(cause) + " · " + entry.Detail
		}
		return entry
	case runtime.StateExited:
		if event.Cause == runtime.CauseStop && event.Depth == 0 {
			return Entry{Kind: Changed, Title: arrow(event.State, ""), Detail: "the machine stopped"}
		}
	case runtime.BlackboardChanged:
		entry := Entry{Kind: Written, Title: event.Name + " = " + event.Value.String(), Detail: "written in " + model.Spell(event.State)}
		if cause != nil && len(cause.Set) > 0 && model.Same(string(cause.Set[0].Key), event.Name) {
			kept := isWriteOf(event.Value, cause.Set[0].Value)
			entry.Detail = ifElse(kept, "set "+byWhom, "written over at once, by a binding or an action")
		}
		return entry
	case runtime.Runaway:
		return Entry{Kind: Warned, Title: "A cycle that takes no time", Detail: words.Join(event.Cycle, " → ")}
	case runtime.Warning:
		return Entry{Kind: Warned, Title: "Warning", Detail: event.Name}
	case runtime.EventSent:
		return Entry{Kind: Called, Title: event.Name, Detail: "event sent to other machines in " + model.Spell(event.State)}
	case runtime.EventIgnored:
		return Entry{Kind: Called, Title: event.Name, Detail: "event ignored: no active state takes it"}
	default:
		if text, ok := calledTexts[event.Kind]; ok {
			return Entry{Kind: Called, Title: event.Name, Detail: text + " in " + model.Spell(event.State)}
		}
	}
	return Entry{}
}

// isWriteOf reports whether a key's value is the one that was written to it, allowing for conversion to an int.
func isWriteOf(value runtime.Value, written model.Value) bool {
	given := runtime.ValueOf(written)
	if kind, _ := value.Type(); kind == model.TypeInt {
		return value.Int() == given.Int()
	}
	return value.Float() == given.Float() && value.Bool() == given.Bool() && model.Same(value.Text(), given.Text())
}

// FormatValue formats a value briefly, with about four significant digits.
func FormatValue(value runtime.Value) string {
	switch kind, typed := value.Type(); {
	case !typed:
		return "unset"
	case kind != model.TypeFloat:
		return value.String()
	case math.Abs(value.Float()) >= 1e3 && math.Abs(value.Float()) < 1e12:
		// A score of 12,345 should not be shown as 1.235e+04.
		return fmt.Sprintf("%.0f", value.Float())
	}
	return fmt.Sprintf("%.4g", value.Float()+0)
}

// FormatActive formats a machine's state, followed by those of its running children.
func FormatActive(m runtime.Machine) string { return model.Spell(tester.FormatAddress(m.Active())) }

// FormatList joins names with commas, or returns "None".
func FormatList[N ~string](names []N) string { return model.Spell(words.Join(names, ", ")) }

// Caption returns the active states of one widget, after its name if it is nested. It is empty for a screen that has no states.
func Caption(root runtime.Machine) string {
	var tracks []string
	for _, m := range root.Tracks() {
		if len(m.Definition().States) > 0 {
			tracks = append(tracks, FormatActive(m))
		}
	}
	return words.JoinNonEmpty(": ", string(root.InstanceName()), strings.Join(tracks, " + "))
}
