package runtime_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/generator"
)

// usedFeatures records which features were used during some runs.
type usedFeatures map[string]bool

func (seen usedFeatures) note(feature string, happened bool) {
	seen[feature] = seen[feature] || happened
}

func (seen usedFeatures) onEvent(m runtime.Machine, e runtime.Event) {
	seen[e.Kind.String()] = true
	switch e.Kind {
	case runtime.TransitionBegin:
		seen.note("a conduit", len(e.Through) > 0)
		if t := e.Transition; t != nil {
			seen["the trigger "+t.Trigger.String()] = true
			seen.note("a priority", t.Priority != 0)
			seen.note("a required tag", len(t.RequiredTags) > 0)
			seen.note("a blocked tag", len(t.BlockedTags) > 0)
			for _, action := range t.Actions {
				seen["the action "+action.Do.String()] = true
			}
		}
	case runtime.TransitionEnd:
		seen.note("an interrupted blend", e.Interrupted)
	case runtime.TransitionBlocked:
		seen["the refusal "+e.Refusal.Reason.String()] = true
	case runtime.StateExited:
		seen["the cause "+e.Cause.String()] = true
	case runtime.StateEntered:
		s := e.Definition.State(e.State)
		seen.note("a linked parameter", len(s.Parameters) > 0 && s.Parameters[0].Value.IsLink())
		seen.note("a constant parameter", len(s.Parameters) > 0 && !s.Parameters[0].Value.IsLink())
		seen.note("a clip from a layer", s.AnimationName == "Short" && m.HasLayer("Layer") && m.Program().Widget() != nil)
		seen.note("a binding by tag", len(s.CurveAtlasBindings) > 0 && s.CurveAtlasBindings[0].WidgetName != "" &&
			m.Program().Widget() != nil)
		seen.note("a key that follows a tag", len(e.Definition.TagPropertyMap) > 0 && m.HasTag("T") && m.Get("Flag").Bool())
	case runtime.EventHandled:
		seen.note("an event with an age", e.Age > 0)
		seen.note("an event for a parent", len(m.Active()) > e.Depth+1)
	case runtime.BlackboardChanged:
		seen.note("a class's output", e.Name == "Output")
	case runtime.EffectPlayed:
		seen["the cue "+e.Name] = true
	case runtime.FunctionCalled:
		seen.note("the action Call", strings.HasPrefix(e.Name, "Handle."))
	default:
	}
}

func (seen usedFeatures) watch(m runtime.Machine) {
	m.Listen(func(e runtime.Event) { seen.onEvent(m, e) })
	m.RegisterClass(generator.ClassName, func(runtime.Scope) runtime.Behavior {
		return runtime.Behavior{OnTick: func(time.Duration) { seen["a Go class"] = true }}
	})
}

// The property tests prove nothing about a feature that the generated machines never use.
func TestTheGeneratedMachinesUseEveryFeature(t *testing.T) {
	t.Parallel()
	seen := usedFeatures{}
	for seed := range uint64(2 * usualCases) {
		c := generate(t, rand.New(rand.NewPCG(seed+1, 0)), false, false)
		m := runtime.New(c.program)
		seen.watch(m)
		m.Start()
		for _, in := range c.inputs {
			give(t, in, m)
		}
	}
	wanted := []string{"the refusal TagsFailed", "the cue Broad", "the cue Close", "the cue Low", "the cue Layered", "a Go class"}
	for kind := range runtime.TransitionEnd + 1 {
		// A run of 40 inputs cannot defer 65 events.
		if kind != runtime.EventDropped {
			wanted = append(wanted, kind.String())
		}
	}
	for cause := runtime.CauseRequest; cause <= runtime.CauseRestore; cause++ {
		wanted = append(wanted, fmt.Sprint("the cause ", cause))
	}
	for trigger := range model.TriggerAuto + 1 {
		wanted = append(wanted, fmt.Sprint("the trigger ", trigger))
	}
	for verb := range model.DoHold + 1 {
		wanted = append(wanted, fmt.Sprint("the action ", verb))
	}
	for feature := range seen {
		wanted = append(wanted, feature)
	}
	equal(t, "features that were never used", slices.DeleteFunc(wanted, func(feature string) bool { return seen[feature] }), nil)
}
