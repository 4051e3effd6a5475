package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
)

// Exit is a transition, a timer or a request by which a machine could leave its current state.
type Exit struct {
	Node
	To model.StateName
	// Trigger is Manual for a request. An Event trigger has its name in Event. Any other fires by itself, unless it is forced.
	Trigger model.Trigger
	Event   model.EventName
	// Transition is nil for the state's timer, and for a request that no transition matches.
	Transition *model.Transition
	// Through holds the transitions out of conduits that lead on to To. Only [Routes] sets it.
	Through []*model.Transition
}

// exitsOf returns all exits of one machine's current state: its own transitions, the any-state ones and its timer.
func exitsOf(n Node) (result []Exit) {
	def, state := n.Definition(), currentState(n.Machine)
	add := func(exit Exit) {
		exit.Node = n
		if !model.Same(exit.To, state.StateName) || state.ReEnterPolicy != model.ReEnterIgnore {
			result = append(result, exit)
		}
	}
	for _, t := range def.Transitions {
		if model.IsNone(t.FromState) || model.Same(t.FromState, state.StateName) {
			add(Exit{To: t.ToState, Trigger: t.Trigger, Event: t.EventName, Transition: t})
		}
	}
	for i := 0; len(def.Transitions) == 0 && i < len(def.States); i++ {
		add(Exit{To: def.States[i].StateName})
	}
	if state.HasTimer() {
		add(Exit{To: state.AutoTransitionState, Trigger: model.TriggerTimed})
	}
	return result
}

// Unreached returns a request for each other state that none of a machine's exits leads to, even through conduits.
func Unreached(n Node, exits []Exit) (result []Exit) {
	conduits := conduitsOf(n.Definition())
	targets := xslices.Map(exits, func(e Exit) model.StateName { return model.Fold(e.To) })
	reached := xslices.Set(xslices.Reachable(append(targets, model.Fold(n.State())), func(name model.StateName) []model.StateName {
		return xslices.Map(conduits[name], func(t *model.Transition) model.StateName { return model.Fold(t.ToState) })
	}))
	for _, state := range n.Definition().States {
		if !reached[model.Fold(state.StateName)] && state.Kind != model.KindConduit {
			result = append(result, Exit{Node: n, To: state.StateName})
		}
	}
	return result
}

// Exits returns the exits of every running machine, one for each target. Requests are preferred, then events.
func Exits(root runtime.Machine) []Exit {
	var result []Exit
	for _, n := range Tree(root) {
		result = append(result, distinctExits(n)...)
	}
	return result
}

func distinctExits(n Node) (result []Exit) {
	indexes := map[model.StateName]int{}
	for _, exit := range exitsOf(n) {
		switch at, seen := indexes[model.Fold(exit.To)]; {
		case !seen:
			indexes[model.Fold(exit.To)] = len(result)
			result = append(result, exit)
		case result[at].Trigger != model.TriggerManual && !exit.Trigger.SelfFiring():
			result[at] = exit
		}
	}
	return result
}

// Destination is a state of a running machine, with the way to it from the current state.
type Destination struct {
	// Exit is a plain request if HasExit is false.
	Exit
	HasExit bool
	// Automatic is set if every transition and timer that leads to the state, from whichever state, fires by itself.
	Automatic bool
}

// Destinations returns the states of every running machine, in the order of their files, but with those that can be requested from some
// state first. Unlike [Exits], a machine's list is the same in each of its states, so buttons for it stay in place.
func Destinations(root runtime.Machine) []Destination {
	var requestable, others []Destination
	for _, n := range Tree(root) {
		exits := map[model.StateName]Exit{}
		for _, exit := range distinctExits(n) {
			exits[model.Fold(exit.To)] = exit
		}
		automatic := automaticTargets(n.Definition())
		for _, state := range n.Definition().States {
			exit, found := exits[model.Fold(state.StateName)]
			exit.Node, exit.To = n, state.StateName
			isAutomatic, isTarget := automatic[model.Fold(state.StateName)]
			destination := Destination{exit, found, isAutomatic}
			if isTarget && !isAutomatic || len(n.Definition().Transitions) == 0 {
				requestable = append(requestable, destination)
			} else {
				others = append(others, destination)
			}
		}
	}
	return append(requestable, others...)
}

// automaticTargets returns [Destination.Automatic] by case-folded name, for each state that something leads to. Without transitions,
// any state can be requested.
func automaticTargets(def *model.Definition) map[model.StateName]bool {
	automatic := map[model.StateName]bool{}
	for _, state := range def.States {
		if state.HasTimer() && len(def.Transitions) > 0 {
			automatic[model.Fold(state.AutoTransitionState)] = true
		}
	}
	for _, t := range def.Transitions {
		soFar, seen := automatic[model.Fold(t.ToState)]
		automatic[model.Fold(t.ToState)] = t.Trigger.SelfFiring() && (soFar || !seen)
	}
	return automatic
}

// Explain says what taking the exit would do, and whether it is allowed.
func (e Exit) Explain() (text string, allowed bool) {
	switch {
	case e.Trigger == model.TriggerOnEvent:
		return fmt.Sprintf("Send the event %s.", e.Event), true
	case e.Trigger.SelfFiring():
		return fmt.Sprintf("The machine goes to %s by itself. Click to force it now, without a blend.", e.To), true
	}
	if outcome := e.Check(model.Request{TargetState: e.requestTarget()}); !outcome.Taken() {
		return describeRefusal(outcome), false
	}
	return fmt.Sprintf("Request %s.", e.requestTarget()), true
}

// Status says why the exit is refused, with the live value of the rule that fails, or else what it needs and waits for.
func (e Exit) Status() (text string, reason runtime.Reason) {
	outcome := runtime.Outcome{Reason: runtime.Taken} // a timer is never refused
	var chosen []*model.Transition
	switch {
	case len(e.Through) > 0:
		outcome, chosen = runtime.Inspector(e.Machine).CheckRoute(e.Transition, e.Through)
	case e.Transition != nil:
		outcome = runtime.Inspector(e.Machine).CheckTransition(e.Transition)
	case e.Trigger == model.TriggerManual:
		outcome = e.Check(model.Request{TargetState: e.To})
	}
	switch {
	case outcome.Reason == runtime.NoTransition && e.Transition == nil:
		text = "no transition leads there"
	case outcome.Rule != nil:
		text = fmt.Sprintf("needs: %s; it is %s", outcome.Rule, FormatValue(outcome.Live)) + e.otherFailingRules(outcome)
	case !outcome.Taken():
		text = outcome.String()
	case !slices.Equal(chosen, e.Through):
		text, outcome.Reason = e.describeOtherRoute(chosen), runtime.NoTransition
	default:
		text = e.describeGuards()
	}
	return cmp.Or(words.JoinNonEmpty(" · ", e.describeTrigger(), text), "no rules"), outcome.Reason
}

// otherFailingRules lists the rules that fail besides the one that an outcome names.
func (e Exit) otherFailingRules(outcome runtime.Outcome) (text string) {
	t := outcome.Transition
	for i, rule := range t.Rules {
		if &t.Rules[i] != outcome.Rule && !runtime.Inspector(e.Machine).RuleHolds(rule) {
			text += ifElse(t.RuleMatchMode == model.MatchAny, " · or: ", " · and: ") + rule.String()
		}
	}
	return text
}

func (e Exit) describeGuards() string {
	var guards []string
	for _, t := range append([]*model.Transition{e.Transition}, e.Through...) {
		if t != nil && t.HasGates() {
			guards = append(guards, cmp.Or(DescribeRules(t), t.Condition(), "its tags allow it"))
		}
	}
	return strings.Join(guards, " · ")
}

func (e Exit) describeTrigger() string {
	switch {
	case e.Trigger == model.TriggerOnEvent:
		return "on the event " + string(e.Event)
	case e.Trigger == model.TriggerOnAnimationFinished:
		return "when the animation finishes"
	case e.Trigger == model.TriggerAuto:
		return "tried once, at entry"
	case e.Trigger == model.TriggerTimed && e.Transition == nil:
		return "by the timer, after " + FormatTime(currentState(e.Machine).AutoTransitionDelay.Duration())
	case e.Trigger == model.TriggerTimed:
		return "after " + FormatTime(e.Transition.Delay.Duration())
	}
	return ""
}

func describeRefusal(outcome runtime.Outcome) string {
	return fmt.Sprintf("%s is refused: %s.", outcome.To, outcome)
}

// TakeExit makes the request, or sends the event, that an exit needs. If it is refused, the reason is kept for the window to show.
func (l *Live) TakeExit(exit Exit) {
	switch {
	case exit.Trigger == model.TriggerOnEvent:
		l.Apply(model.Step{Event: exit.Event, Machine: exit.Address})
	case exit.Trigger.SelfFiring():
		l.Force(exit)
	default:
		l.request(model.Step{TargetState: exit.requestTarget(), Machine: exit.Address})
	}
}

// Force goes to an exit's target whatever its rules say, at the priority that the current state requires.
func (l *Live) Force(exit Exit) {
	step := model.Step{TargetState: exit.To, Machine: exit.Address, Force: true}
	if exit.Running() {
		step.CallerPriority = currentState(exit.Machine).InterruptPriority
	}
	l.request(step)
}

func (l *Live) request(step model.Step) {
	l.CatchUp()
	l.refusal = runtime.Outcome{}
	l.Apply(step)
	if l.refusal.Reason != runtime.NoRequest {
		l.notice = describeRefusal(l.refusal)
	}
}

// maxHops limits the transitions followed behind one exit, since conduits that lead to each other can have very many routes.
const maxHops = 200

// conduitsOf returns the transitions out of each conduit, by its case-folded name, in the order in which they are tried.
func conduitsOf(def *model.Definition) map[model.StateName][]*model.Transition {
	conduits := map[model.StateName][]*model.Transition{}
	for _, state := range def.States {
		if state.Kind == model.KindConduit {
			conduits[model.Fold(state.StateName)] = nil
		}
	}
	for _, t := range def.Transitions {
		if out, isConduit := conduits[model.Fold(t.FromState)]; isConduit {
			conduits[model.Fold(t.FromState)] = append(out, t)
		}
	}
	for _, out := range conduits {
		slices.SortStableFunc(out, func(a, b *model.Transition) int { return cmp.Compare(a.Priority, b.Priority) })
	}
	return conduits
}

// Routes returns a machine's exits. An exit to a conduit is replaced by one exit for each route to a state behind it,
// unless there are no such routes or too many.
func Routes(n Node) (routes []Exit) {
	conduits := conduitsOf(n.Definition())
	for _, exit := range exitsOf(n) {
		before, hops := len(routes), 0
		var walk func(Exit)
		walk = func(exit Exit) {
			out, isConduit := conduits[model.Fold(exit.To)]
			if !isConduit {
				routes = append(routes, exit)
			} else if slices.ContainsFunc(exit.Through, func(t *model.Transition) bool { return model.Same(t.FromState, exit.To) }) {
				return
			}
			for _, t := range out {
				hops++
				if hops > maxHops {
					return
				}
				next := exit
				next.To, next.Through = t.ToState, append(slices.Clip(exit.Through), t)
				walk(next)
			}
		}
		walk(exit)
		if len(routes) == before || hops > maxHops {
			routes = append(routes[:before], exit)
		}
	}
	return routes
}

// Title names the exit's target, and the conduits on its route.
func (e Exit) Title() string {
	title := model.Spell(e.To)
	for i, t := range e.Through {
		title += ifElse(i == 0, ", through ", " → ") + string(t.FromState)
	}
	return title
}

// requestTarget returns the state or the conduit to request in order to take the exit.
func (e Exit) requestTarget() model.StateName {
	if len(e.Through) > 0 {
		return e.Through[0].FromState
	}
	return e.To
}

// describeOtherRoute says where the route that the engine chooses leaves this exit's route.
func (e Exit) describeOtherRoute(chosen []*model.Transition) string {
	for i, t := range chosen {
		if i >= len(e.Through) || t != e.Through[i] {
			return fmt.Sprintf("%s chooses %s first", t.FromState, t.ToState)
		}
	}
	return fmt.Sprintf("%s chooses another route", e.requestTarget())
}
