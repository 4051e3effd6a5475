package validate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/family"
)

// maxCycleSteps bounds the search. If the search misses a cycle, the engine still stops and reports it at run time.
const maxCycleSteps = 200_000

// instantCycles follows, from each state, the transitions that fire as soon as it is entered. It tries each value of a key that
// their rules distinguish. It abandons a path that depends on anything else, so every cycle that it reports can really happen.
func instantCycles(p *pass) {
	s := newCycleSearch(p)
	for i, state := range p.machine.Effective {
		if state.Kind != model.KindConduit {
			s.enter(i)
		}
	}
}

func newCycleSearch(p *pass) *cycleSearch {
	m := p.machine
	s := &cycleSearch{
		pass: p, outgoing: make([][]int, len(m.States)), onPath: make([]bool, len(m.States)), finished: make([]bool, len(m.States)),
		values: map[model.KeyName]model.Value{}, candidates: map[model.KeyName][]model.Value{}, reported: map[int]bool{},
	}
	for i, t := range m.Transitions {
		from := m.Index(t.FromState)
		switch {
		case m.Index(t.ToState) < 0:
		case from >= 0:
			s.outgoing[from] = append(s.outgoing[from], i)
		case model.IsNone(t.FromState) && t.Trigger != model.TriggerManual:
			s.fromAny = append(s.fromAny, i)
		}
		s.addCandidates(t.Rules)
	}
	for _, relative := range p.family {
		for _, mapping := range relative.TagPropertyMap {
			delete(s.candidates, model.Fold(mapping.Key)) // the states' tags set this key, so it cannot be chosen freely
		}
	}
	return s
}

type cycleSearch struct {
	*pass
	// outgoing holds each state's outgoing transitions, and fromAny the any-state transitions, by index.
	outgoing [][]int
	fromAny  []int
	// path holds the steps taken so far, onWay marks their states, and values holds the values assumed for keys along it.
	path       []step
	onPath     []bool
	values     map[model.KeyName]model.Value
	candidates map[model.KeyName][]model.Value
	// tags holds the tags that are assumed to be held, if knowsTags is set.
	tags      []model.Tag
	knowsTags bool
	// finished marks the states from which every path has been followed.
	finished []bool
	reported map[int]bool // the transitions that have been reported
	steps    int
}

// step is a route out of a state: one transition, followed by those out of any conduits that it leads through.
type step struct {
	state       int
	transitions []int
}

// verdict says whether a transition's conditions pass. If it is undecided, unknown may name a key that needs a value first.
type verdict struct {
	decided, passes bool
	unknown         model.KeyName
}

// addCandidates collects the values to try for each key: below, at and above each constant that the key is compared with.
func (s *cycleSearch) addCandidates(rules []model.Rule) {
	const maxCandidates = 24
	for _, rule := range rules {
		if !rule.Source.ReadsKey() || model.IsNone(rule.Key) {
			continue
		}
		key, kind := model.Fold(rule.Key), rule.Source.Type()
		zero, _ := model.Value{}.As(kind)
		constant, _ := rule.Value.As(kind)
		values := []model.Value{zero, constant, model.Text("anything else")}
		if kind == model.TypeBool {
			values = []model.Value{zero, model.Bool(true)}
		} else if kind.ValueKind() == model.NumberValue {
			complete := float64(int64(constant.Number))
			values = []model.Value{zero, model.Number(complete), model.Number(complete + 1), model.Number(complete - 1)}
			if kind == model.TypeFloat {
				values = append(values, constant, model.Number(constant.Number+0.001))
			}
		}
		for _, value := range values {
			if known := s.candidates[key]; len(known) < maxCandidates && !slices.Contains(known, value) {
				s.candidates[key] = append(known, value)
			}
		}
	}
}

func (s *cycleSearch) enter(state int) {
	if s.onPath[state] {
		s.reportCycle(s.path[slices.IndexFunc(s.path, func(at step) bool { return at.state == state }):])
	} else if !s.finished[state] && s.steps < maxCycleSteps {
		s.onPath[state] = true
		s.leave(state, s.instantTransitions(state))
		s.onPath[state] = false
		s.finished[state] = len(s.values) == 0
	}
}

// leave takes the first of the given transitions that passes. If that depends on a key, it tries each value of the key.
func (s *cycleSearch) leave(state int, transitions []int) {
	m := s.machine
	for i, index := range transitions {
		taken, v := s.follow(index, state, map[int]bool{})
		if !v.decided {
			for _, value := range s.candidates[v.unknown] {
				s.values[v.unknown] = value
				s.leave(state, transitions[i:])
			}
			delete(s.values, v.unknown)
			return
		}
		if !v.passes {
			continue
		}
		first, to := m.Transitions[index], m.Index(m.Transitions[taken[len(taken)-1]].ToState)
		neverReenters := m.Effective[state].ReEnterPolicy == model.ReEnterIgnore ||
			model.IsNone(first.FromState) && first.Trigger.SelfFiring()
		if to == state && neverReenters {
			continue
		}
		s.path = append(s.path, step{state, taken})
		s.enter(to)
		s.path = s.path[:len(s.path)-1]
		return
	}
}

// follow evaluates a transition, and returns the route that starts with it and leads through any conduits to a state.
func (s *cycleSearch) follow(index, current int, visited map[int]bool) ([]int, verdict) {
	s.steps++
	if s.steps > maxCycleSteps {
		return nil, verdict{}
	}
	m, t := s.machine, s.machine.Transitions[index]
	v, to := s.evaluate(t, current), m.Index(t.ToState)
	if !v.decided || !v.passes || m.Effective[to].Kind != model.KindConduit {
		return []int{index}, v
	}
	visited[to] = true
	for _, next := range s.instantTransitions(to) {
		if visited[m.Index(m.Transitions[next].ToState)] {
			continue
		}
		rest, v := s.follow(next, current, visited)
		if !v.decided || v.passes {
			return append([]int{index}, rest...), v
		}
	}
	return nil, verdict{decided: true}
}

// instantTransitions returns the transitions that are tried as soon as a state is entered, in the order that the engine tries them.
func (s *cycleSearch) instantTransitions(index int) []int {
	m, state := s.machine, s.machine.Effective[index]
	transitions := slices.Clone(s.outgoing[index])
	if state.Kind != model.KindConduit {
		transitions = append(transitions, s.fromAny...)
	}
	s.steps += len(transitions)
	transitions = slices.DeleteFunc(transitions, func(i int) bool { return s.triggerRank(state, m.Transitions[i]) < 0 })
	slices.SortStableFunc(transitions, func(a, b int) int {
		first, second := m.Transitions[a], m.Transitions[b]
		return cmp.Or(cmp.Compare(s.triggerRank(state, first), s.triggerRank(state, second)), cmp.Compare(first.Priority, second.Priority))
	})
	return transitions
}

// triggerRank ranks how early a transition is tried after a state is entered. It returns -1 if the transition needs time or an input.
func (s *cycleSearch) triggerRank(state family.State, t *model.Transition) int {
	sends := func(a model.Action) bool {
		return a.Do == model.DoSend && a.To == model.ToSelf && a.Value.Kind == model.TextValue &&
			model.Same(a.Value.Text, string(t.EventName))
	}
	switch {
	case state.Kind == model.KindConduit:
		return 0
	case state.SubMachineMode == model.ChildWaitForChildExit && !model.IsNone(state.SubMachineDefinition):
		return -1
	case t.Trigger == model.TriggerOnEvent && !model.IsNone(t.EventName) && slices.ContainsFunc(state.OnEnter, sends):
		return 0
	case t.Trigger == model.TriggerAuto:
		return 1
	case t.Trigger == model.TriggerOnAnimationFinished:
		if length, plays := state.Length(s.widget); plays && state.PlayMode.Finishes() && length.Duration() <= 0 {
			return 2
		}
	case t.Trigger == model.TriggerCondition, t.Trigger == model.TriggerTimed && t.Delay.Duration() <= 0:
		return 3
	}
	return -1
}

// evaluate evaluates a transition's rules at the moment that a state is entered. Unknown tags and condition functions leave it
// undecided.
func (s *cycleSearch) evaluate(t *model.Transition, state int) verdict {
	if s.knowsTags && !s.tagsAllow(t) {
		return verdict{decided: true}
	}
	anyOne := t.RuleMatchMode == model.MatchAny
	passes := !anyOne || len(t.Rules) == 0
	for _, rule := range t.Rules {
		value, chosen := s.values[model.Fold(rule.Key)]
		switch {
		case rule.Source == model.SourceTimeInState:
			value = model.Number(0)
		case rule.Source == model.SourceCurrentState:
			value = model.Text(s.machine.States[state].StateName)
		case !rule.Source.ReadsKey():
			return verdict{}
		case !chosen:
			return verdict{unknown: model.Fold(rule.Key)}
		}
		if rulePasses(rule, value) == anyOne {
			passes = anyOne
			break
		}
	}
	onlyRules := (s.knowsTags || len(t.RequiredTags)+len(t.BlockedTags) == 0) && model.IsNone(t.ConditionFunctionName)
	return verdict{passes: passes, decided: !passes || onlyRules}
}

func rulePasses(rule model.Rule, value model.Value) bool {
	constant, _ := rule.Value.As(rule.Source.Type())
	if rule.Comparison == model.IsTrue || rule.Comparison == model.IsFalse {
		constant = model.Value{}
	}
	switch order := cmp.Compare(value.Number, constant.Number); rule.Comparison {
	case model.Greater:
		return order > 0
	case model.GreaterOrEqual:
		return order >= 0
	case model.Less:
		return order < 0
	case model.LessOrEqual:
		return order <= 0
	default:
		equal := order == 0 && model.Same(value.Text, constant.Text)
		return equal == (rule.Comparison == model.Equal || rule.Comparison == model.IsFalse)
	}
}

// reportCycle reports a cycle at the step whose transition is last in the file, since that was probably added last.
func (s *cycleSearch) reportCycle(cycle []step) {
	m := s.machine
	var names []string
	needs, newest := map[string]bool{}, 0
	for _, at := range cycle {
		state := m.Effective[at.state]
		actions := slices.Concat(state.OnEnter, state.OnExit)
		for _, index := range at.transitions {
			t := m.Transitions[index]
			actions = append(actions, t.Actions...)
			names = append(names, string(m.States[m.Index(t.ToState)].StateName))
			for _, rule := range t.Rules {
				if value, chosen := s.values[model.Fold(rule.Key)]; chosen && rule.Source.ReadsKey() {
					needs[fmt.Sprint(s.keys[model.Fold(rule.Key)].Name, " is ", model.Spell(value.String()))] = true
				}
			}
		}
		writesAssumedKey := func(a model.Action) bool {
			return a.Do.WritesKey() && s.values[model.Fold(a.Key)].Kind != model.NoValue
		}
		if slices.ContainsFunc(actions, writesAssumedKey) {
			return // the cycle changes a key that it depends on, so it may end by itself
		}
		newest = max(newest, at.transitions[0])
	}
	if s.reported[newest] {
		return
	}
	s.reported[newest] = true
	when := ""
	if len(needs) > 0 {
		when = " while " + strings.Join(slices.Sorted(maps.Keys(needs)), " and ")
	}
	at := transitionPath(newest)
	delay := fix("Wait 0.1 s", edit.Set(at.Field("Trigger"), model.TriggerTimed), edit.Set(at.Field("Delay"), 0.1))
	const maxNames = 8
	start := names[len(names)-1]
	if len(names) > maxNames {
		names = append(names[:maxNames-1], "…", start)
	}
	s.report(at.Field("Trigger"), onlyIf(m.Transitions[newest].Trigger != model.TriggerOnEvent, delay),
		"%s → %s takes no time%s, so the machine would loop forever. Give one step a delay or a rule.",
		start, strings.Join(names, " → "), when)
}
