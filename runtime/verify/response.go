package verify

import (
	"fmt"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

const (
	// defaultBudget applies to a player's input that has no budget of its own.
	defaultBudget = 200 * time.Millisecond
	// checksPerBudget is how many times the pose is checked within a binding's response budget.
	checksPerBudget = 32
	// After the budget, the pose is checked at each frame, for up to maxOverrun.
	maxOverrun = 5 * time.Second
)

type budgetedBinding struct {
	path   model.Path
	input  string
	target model.StateName
	budget time.Duration
	// isDefault is set if the budget is not the binding's own.
	isDefault bool
}

// responseID is a change of state that an input makes.
type responseID struct {
	from  stateKey
	to    model.StateName
	input string
}

func (l *lookChecker) budgetsFor(step *model.Step, def *model.Definition) (budgets []budgetedBinding) {
	add := func(matches bool, list model.Path, index int, input string, request model.Request, response model.Response) {
		if budget := response.ResponseBudget.Duration(); matches && budget > 0 {
			budgets = append(budgets, budgetedBinding{list.Index(index), input, request.TargetState, budget, false})
		}
	}
	for i, b := range def.InputBindings {
		matches := step.Input != "" && model.Same(step.Input.Name(), b.InputAction.Name()) && step.TriggerEvent == b.TriggerEvent
		add(matches, "InputBindings", i, b.InputAction.Name(), b.Request, b.Response)
	}
	for i, b := range def.GasEventBindings {
		matches := step.GameplayEvent != "" && step.GameplayEvent.Matches(b.EventTag)
		add(matches, "GasEventBindings", i, string(b.EventTag), b.Request, b.Response)
	}
	for i, b := range def.PointerBindings {
		if step.Pointer == nil || *step.Pointer != b.Event || b.ResponseBudget <= 0 {
			continue
		}
		matches, input := !step.Within, "Pointer "+b.Event.String()
		if !model.IsNone(b.WidgetName) {
			named := func(part int) bool { return model.Same(l.parts[part].Name, step.WidgetName) }
			matches, input = slices.ContainsFunc(l.program.Widget().Select(b.WidgetName), named), input+" on "+string(b.WidgetName)
		}
		add(matches, "PointerBindings", i, input, b.Request, b.Response)
	}
	return budgets
}

// checkResponse measures how long an accepted input takes to make a visible difference.
func (l *lookChecker) checkResponse(t *trial) {
	if t.input == nil || t.waits() {
		return
	}
	hasBudget := false
	for i := range l.runner().events {
		change := &l.runner().events[i]
		if change.Kind != runtime.TransitionBegin || change.Cause != runtime.CauseRequest || !l.inScope(change.track) {
			continue
		}
		for _, binding := range l.budgetsFor(t.input, change.Definition) {
			if requested(change, binding.target) {
				hasBudget = true
				l.timeResponse(t, change, binding)
			}
		}
	}
	// Only an input at rest is timed by default, since a widget that is already moving does not seem dead.
	change, input := l.firstChange(), l.playerInput(t.input)
	if hasBudget || change == nil || input == "" || !l.isStill(t.from.machines[0]) {
		return
	}
	if id := (responseID{stateKey{change.Definition, change.From}, change.To, input}); !l.checkedResponses[id] {
		l.checkedResponses[id] = true
		path := l.findingAt(SlowResponse, change.Definition, change.To).Path
		l.timeResponse(t, change, budgetedBinding{path, input, change.To, defaultBudget, true})
	}
}

// playerInput names a step to which a player expects a visible response, and otherwise returns "". The pointer leaving is not such a
// step, since a hover look may linger.
func (l *lookChecker) playerInput(step *model.Step) string {
	switch {
	case step.Input != "":
		return step.Input.Name()
	case step.GameplayEvent != "":
		return string(step.GameplayEvent)
	case step.Activate != nil && *step.Activate:
		return "activation"
	case step.Focus != nil && *step.Focus:
		return "gaining the focus"
	case step.Pointer == nil || *step.Pointer == model.PointerLeave:
		return ""
	case model.IsNone(step.WidgetName):
		return "Pointer " + step.Pointer.String()
	}
	// A button's own brushes answer at once.
	if part := l.partIndex(step.WidgetName); part >= 0 {
		p := l.parts[part]
		if *step.Pointer == model.PointerEnter && p.HoveredBrush != nil || *step.Pointer != model.PointerEnter && p.PressedBrush != nil {
			return ""
		}
	}
	return "Pointer " + step.Pointer.String() + " on " + string(step.WidgetName)
}

// requested reports whether a change results from a request for a target, which may be a state or a conduit.
func requested(change *trackEvent, target model.StateName) bool {
	if len(change.Through) > 0 {
		return model.Same(change.Through[0].FromState, target)
	}
	return model.Same(change.To, target)
}

func (l *lookChecker) timeResponse(t *trial, change *trackEvent, binding budgetedBinding) {
	f := Finding{
		Check: SlowResponse, File: l.machines[change.Definition].File, Path: binding.path,
		State: change.From, OtherState: change.To, Subject: binding.input,
	}
	if !l.isNew(&f) {
		return
	}
	with, without := l.scratch.Machine, l.beforeInput(&l.withoutInput, t)
	with.Restore(l.runner().Machine)
	wasResting := l.runner().view.IsAtRest(without)
	var passed time.Duration
	shows := func(at time.Duration) bool {
		_, _ = with.Tick(at-passed), without.Tick(at-passed) // a runaway has its own finding
		with.Pose(&l.after)
		without.Pose(&l.before)
		passed = at
		return l.comparer.Compare(l.before.Looks, l.after.Looks).Noticeable()
	}
	for check := range checksPerBudget {
		if shows(binding.budget / checksPerBudget * time.Duration(check)) {
			return
		}
	}
	shown := shows(binding.budget)
	if shown {
		return
	}
	for frame := 1; !shown && passed < binding.budget+maxOverrun; frame++ {
		if _, hasDeadline := with.NextDeadline(); !hasDeadline && !with.Animating() && !without.Animating() {
			break
		}
		shown = shows(binding.budget + tester.Frames(frame))
	}
	f.Size = passed.Seconds()
	steps := append(mergeWaits(t.path()), tester.WaitStep(binding.budget))
	annotations := []annotation{{len(steps) - 1, "The budget is spent, and nothing shows", nil}}
	f.causes = []string{string(change.To)}
	budget := "its budget"
	if binding.isDefault {
		budget = "the default budget"
	}
	switch {
	case shown:
		steps = append(steps, tester.WaitStep(passed-binding.budget))
		cause := l.mainCause(l.before.Looks, l.after.Looks)
		f.Cause = l.writtenCause(with, cause)
		annotations = append(annotations, annotation{len(steps) - 1, "Now it shows", l.posePath(cause)})
		f.Message = fmt.Sprintf("In %s, nothing shows for %s after %s, because %s changes only then. "+
			"Fix: start the motion within %s of %s.",
			change.From, formatSeconds(passed), binding.input, propertyName(l.parts[cause.Part], cause.Target), budget,
			formatSeconds(binding.budget))
	case wasResting && !binding.isDefault:
		f.Size = (binding.budget + maxOverrun).Seconds()
		f.Message = fmt.Sprintf("In %s, nothing shows after %s, because %s looks no different. "+
			"Fix: animate something there within %s of %s.",
			change.From, binding.input, change.To, budget, formatSeconds(binding.budget))
	default:
		return // the widget was already moving toward the same pose, or the input is not meant to show
	}
	l.addFinding(f, steps, annotations...)
}
