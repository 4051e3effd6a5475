package sim

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/runtime"
)

// Clock spells a time of a run.
func Clock(t time.Duration) string {
	if t = t.Round(10 * time.Millisecond); t < time.Minute {
		return fmt.Sprintf("%.2f s", t.Seconds())
	}
	return fmt.Sprintf("%d:%05.2f", t/time.Minute, (t % time.Minute).Seconds())
}

var pointerWords = map[model.PointerEvent]string{
	model.PointerEnter: "pointer entered", model.PointerLeave: "pointer left", model.PointerDown: "pointer down", model.PointerUp: "pointer up",
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

// describe says in a few words what a step gives, or "" if it gives nothing.
func describe(step *model.Step) string {
	switch {
	case step.Pointer != nil:
		return pointerWords[*step.Pointer] + either(step.Within, " "+string(step.WidgetName), "")
	case step.TargetState != "":
		return either(step.Force, "forced request", "request")
	case step.Queue != "":
		return "queued " + string(step.Queue)
	case step.GoBack:
		return "went back"
	case step.Event != "":
		return "event " + string(step.Event)
	case step.GameplayEvent != "":
		return "gameplay event " + string(step.GameplayEvent)
	case step.Input != "":
		return "input " + step.Input.Name()
	case step.Focus != nil:
		return either(*step.Focus, "focus gained", "focus lost")
	case step.Activate != nil:
		return either(*step.Activate, "activated", "deactivated")
	case step.AddTag != "":
		return "tag " + string(step.AddTag) + " added"
	case step.RemoveTag != "":
		return "tag " + string(step.RemoveTag) + " removed"
	case step.Hold != nil:
		return "hold"
	case step.LinkLayer != "":
		return "layer " + string(step.LinkLayer) + " linked"
	case step.UnlinkLayer != "":
		return "layer " + string(step.UnlinkLayer) + " unlinked"
	case step.SaveSnapshot != "":
		return "snapshot " + string(step.SaveSnapshot) + " saved"
	case step.RestoreSnapshot != "":
		return "snapshot " + string(step.RestoreSnapshot) + " restored"
	case step.Recycle, step.Stop:
		return either(step.Stop, "stopped", "recycled")
	}
	return describeValues(step)
}

func describeValues(step *model.Step) string {
	var words []string
	for _, key := range step.Set {
		words = append(words, fmt.Sprintf("%s set to %s", key.Key, key.Value))
	}
	for _, function := range step.Functions {
		words = append(words, fmt.Sprintf("%s() answers %t", function.Key, function.Value))
	}
	for _, viewModel := range step.ViewModel {
		for _, field := range viewModel.Value {
			words = append(words, fmt.Sprintf("%s.%s set to %s", viewModel.Key, field.Key, field.Value))
		}
	}
	return strings.Join(words, ", ")
}

func startWords(depth int) string {
	return either(depth == 0, "the machine started", "the child started")
}

var causeWords = map[runtime.Cause]string{
	runtime.CauseRequest: "request", runtime.CauseBack: "went back", runtime.CauseTimeout: "time was up", runtime.CauseFinish: "animation finished",
	runtime.CauseCondition: "condition held", runtime.CauseAuto: "at entry", runtime.CauseRestore: "restored",
}

func changeWords(event runtime.Event, cause *model.Step) string {
	words := causeWords[event.Cause]
	switch t := event.Transition; {
	case event.Cause == runtime.CauseEvent:
		words = "event " + event.Name
	case event.Cause == runtime.CauseRequest && cause != nil:
		words = cmp.Or(describe(cause), words)
	case event.Cause == runtime.CauseCondition && t != nil && len(t.Rules) > 0:
		words = rulesWords(t)
	}
	for _, t := range event.Through {
		words += " · through " + string(t.FromState)
	}
	if t := event.Transition; t != nil && t.BlendTime > 0 {
		words += " · blend " + model.FormatNumber(float64(seconds(t.BlendTime.Duration()))) + " s"
	}
	return words
}

func rulesWords(t *model.Transition) string {
	rules := make([]string, len(t.Rules))
	for i, rule := range t.Rules {
		rules[i] = rule.String()
	}
	return strings.Join(rules, either(t.RuleMatchMode == model.MatchAny, " or ", " and "))
}

var calledWords = map[runtime.EventKind]string{
	runtime.NotifyFired: "notify fired", runtime.EffectPlayed: "effect played", runtime.EffectUnanswered: "no effect bank answers it",
	runtime.EventDeferred: "event kept for later", runtime.EventDropped: "kept event dropped", runtime.EventHandled: "event handled",
	runtime.FunctionCalled: "function called",
}

// entryOf puts an event into words. The entry has no kind if the event is none for the log.
func entryOf(event runtime.Event, cause *model.Step) Entry {
	arrow := func(from, to model.StateName) string { return model.Spell(from) + " → " + model.Spell(to) }
	switch event.Kind {
	case runtime.TransitionBegin:
		return Entry{Kind: Changed, Title: arrow(event.From, event.To), Detail: changeWords(event, cause)}
	case runtime.TransitionBlocked:
		entry := Entry{Kind: Refused, Title: arrow(event.From, event.To), Detail: "refused: " + event.Refusal.String()}
		if event.Refusal.Reason == runtime.NoTransition {
			entry.Detail = "refused: no transition takes this request" // the title names both ends already
		}
		if cause != nil && cause.TargetState == "" {
			entry.Detail = describe(cause) + " · " + entry.Detail
		}
		return entry
	case runtime.StateExited:
		if event.Cause == runtime.CauseStop && event.Depth == 0 {
			return Entry{Kind: Changed, Title: arrow(event.State, ""), Detail: "the machine stopped"}
		}
	case runtime.BlackboardChanged:
		entry := Entry{Kind: Written, Title: event.Name + " = " + event.Value.String(), Detail: "written in " + model.Spell(event.State)}
		if cause != nil && len(cause.Set) > 0 && model.Same(string(cause.Set[0].Key), event.Name) {
			entry.Detail = either(isWriteOf(event.Value, cause.Set[0].Value), "set by hand", "written over at once, by a binding or an action")
		}
		return entry
	case runtime.Runaway:
		return Entry{Kind: Warned, Title: "A cycle that takes no time", Detail: words.Join(event.Cycle, " → ")}
	case runtime.Warning:
		return Entry{Kind: Warned, Title: "Warning", Detail: event.Name}
	case runtime.EventIgnored:
		return Entry{Kind: Called, Title: event.Name, Detail: "event ignored: no active state takes it"}
	default:
		if words, ok := calledWords[event.Kind]; ok {
			return Entry{Kind: Called, Title: event.Name, Detail: words + " in " + model.Spell(event.State)}
		}
	}
	return Entry{}
}

// isWriteOf reports whether a key's value can be what was written to it, which may have been cut to an int.
func isWriteOf(value runtime.Value, written model.Value) bool {
	given := runtime.ValueOf(written)
	if kind, _ := value.Type(); kind == model.TypeInt {
		return value.Int() == given.Int()
	}
	return value.Float() == given.Float() && value.Bool() == given.Bool() && model.Same(value.Text(), given.Text())
}

// Text spells a value for a glance, with no more digits than can be read.
func Text(value runtime.Value) string {
	switch kind, typed := value.Type(); {
	case !typed:
		return "unset"
	case kind != model.TypeFloat:
		return value.String()
	case math.Abs(value.Float()) >= 1e3 && math.Abs(value.Float()) < 1e12:
		// A score of 12,345 is not to read 1.235e+04.
		return fmt.Sprintf("%.0f", value.Float())
	}
	return fmt.Sprintf("%.4g", value.Float()+0)
}

// ActiveText spells a machine's state, and those of its running children.
func ActiveText(m runtime.Machine) string { return model.Spell(words.Join(m.Active(), " › ")) }

// ListText spells names with commas between them, or "None".
func ListText[N ~string](names []N) string { return model.Spell(words.Join(names, ", ")) }
