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

// mostCycleSteps bounds the search. A cycle that it misses is still stopped, and named, when it runs.
const mostCycleSteps = 200_000

// instantCycles follows, from each state, the transitions that fire the moment it is entered. It tries each value of a
// key that their rules tell apart, and gives up on a way that depends on anything else, so what it reports can happen.
func instantCycles(p *pass) {
	m := p.machine
	s := &cycleSearch{
		pass: p, own: make([][]int, len(m.States)), onWay: make([]bool, len(m.States)), settled: make([]bool, len(m.States)),
		values: map[model.KeyName]model.Value{}, candidates: map[model.KeyName][]model.Value{}, blamed: map[int]bool{},
	}
	for i, t := range m.Transitions {
		from := m.Index(t.FromState)
		switch {
		case m.Index(t.ToState) < 0:
		case from >= 0:
			s.own[from] = append(s.own[from], i)
		case model.IsNone(t.FromState) && t.Trigger != model.TriggerManual:
			s.fromAny = append(s.fromAny, i)
		}
		s.noteCandidates(t.Rules)
	}
	for _, relative := range p.family {
		for _, mapping := range relative.TagPropertyMap {
			delete(s.candidates, model.Fold(mapping.Key)) // it follows the states
		}
	}
	for i, state := range m.Effective {
		if state.Kind != model.KindConduit {
			s.enter(i)
		}
	}
}

type cycleSearch struct {
	*pass
	// own and fromAny hold indexes of transitions.
	own     [][]int
	fromAny []int
	// way holds the steps so far, under the values chosen for the keys that their rules read.
	way        []step
	onWay      []bool
	values     map[model.KeyName]model.Value
	candidates map[model.KeyName][]model.Value
	// settled marks the states from which every way has been followed.
	settled []bool
	blamed  map[int]bool
	steps   int
}

// step leaves a state by a transition, and then by those out of the conduits behind it.
type step struct {
	state       int
	transitions []int
}

// verdict tells whether gates pass. If it is not decided, it may name a key that needs a value first.
type verdict struct {
	decided, passes bool
	unknown         model.KeyName
}

// noteCandidates gathers, for each key, values on every side of the constants that it is compared with.
func (s *cycleSearch) noteCandidates(rules []model.Rule) {
	const mostCandidates = 24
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
			whole := float64(int64(constant.Number))
			values = []model.Value{zero, model.Number(whole), model.Number(whole + 1), model.Number(whole - 1)}
			if kind == model.TypeFloat {
				values = append(values, constant, model.Number(constant.Number+0.001))
			}
		}
		for _, value := range values {
			if known := s.candidates[key]; len(known) < mostCandidates && !slices.Contains(known, value) {
				s.candidates[key] = append(known, value)
			}
		}
	}
}

func (s *cycleSearch) enter(state int) {
	if s.onWay[state] {
		s.reportCycle(s.way[slices.IndexFunc(s.way, func(at step) bool { return at.state == state }):])
	} else if !s.settled[state] && s.steps < mostCycleSteps {
		s.onWay[state] = true
		s.leave(state, s.instantWaysOut(state))
		s.onWay[state], s.settled[state] = false, len(s.values) == 0
	}
}

// leave takes the first of some transitions that leads anywhere.
func (s *cycleSearch) leave(state int, ways []int) {
	m := s.machine
	for i, index := range ways {
		taken, v := s.follow(index, state, map[int]bool{})
		if !v.decided {
			for _, value := range s.candidates[v.unknown] {
				s.values[v.unknown] = value
				s.leave(state, ways[i:])
			}
			delete(s.values, v.unknown)
			return
		}
		if !v.passes {
			continue
		}
		first, to := m.Transitions[index], m.Index(m.Transitions[taken[len(taken)-1]].ToState)
		if to == state && (m.Effective[state].ReEnterPolicy == model.ReEnterIgnore || model.IsNone(first.FromState) && first.Trigger.SelfFiring()) {
			continue
		}
		s.way = append(s.way, step{state, taken})
		s.enter(to)
		s.way = s.way[:len(s.way)-1]
		return
	}
}

// follow returns a transition that passes, with those that lead on from it through conduits to a state.
func (s *cycleSearch) follow(index, current int, visited map[int]bool) ([]int, verdict) {
	if s.steps++; s.steps > mostCycleSteps {
		return nil, verdict{}
	}
	m, t := s.machine, s.machine.Transitions[index]
	v, to := s.gates(t, current), m.Index(t.ToState)
	if !v.decided || !v.passes || m.Effective[to].Kind != model.KindConduit {
		return []int{index}, v
	}
	visited[to] = true
	for _, next := range s.instantWaysOut(to) {
		if visited[m.Index(m.Transitions[next].ToState)] {
			continue
		}
		if rest, v := s.follow(next, current, visited); !v.decided || v.passes {
			return append([]int{index}, rest...), v
		}
	}
	return nil, verdict{decided: true}
}

// instantWaysOut returns the transitions that are tried as soon as a state is entered, in that order.
func (s *cycleSearch) instantWaysOut(index int) []int {
	m, state := s.machine, s.machine.Effective[index]
	ways := slices.Clone(s.own[index])
	if state.Kind != model.KindConduit {
		ways = append(ways, s.fromAny...)
	}
	s.steps += len(ways)
	ways = slices.DeleteFunc(ways, func(i int) bool { return s.turn(state, m.Transitions[i]) < 0 })
	slices.SortStableFunc(ways, func(a, b int) int {
		first, second := m.Transitions[a], m.Transitions[b]
		return cmp.Or(cmp.Compare(s.turn(state, first), s.turn(state, second)), cmp.Compare(first.Priority, second.Priority))
	})
	return ways
}

// turn returns how soon after a state's entry a transition is tried, or -1 if that takes time or an input.
func (s *cycleSearch) turn(state family.State, t *model.Transition) int {
	sends := func(a model.Action) bool {
		return a.Do == model.DoSend && a.Value.Kind == model.TextValue && model.Same(a.Value.Text, string(t.EventName))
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

// gates decides a transition at the entry of a state.
func (s *cycleSearch) gates(t *model.Transition, state int) verdict {
	anyOne := t.RuleMatchMode == model.MatchAny
	passes := !anyOne || len(t.Rules) == 0
	for _, rule := range t.Rules {
		live, chosen := s.values[model.Fold(rule.Key)]
		switch {
		case rule.Source == model.SourceTimeInState:
			live = model.Number(0)
		case rule.Source == model.SourceCurrentState:
			live = model.Text(s.machine.States[state].StateName)
		case !rule.Source.ReadsKey():
			return verdict{}
		case !chosen:
			return verdict{unknown: model.Fold(rule.Key)}
		}
		if holds(rule, live) == anyOne {
			passes = anyOne
			break
		}
	}
	return verdict{passes: passes, decided: !passes || len(t.RequiredTags)+len(t.BlockedTags) == 0 && model.IsNone(t.ConditionFunctionName)}
}

func holds(rule model.Rule, live model.Value) bool {
	constant, _ := rule.Value.As(rule.Source.Type())
	if rule.Comparison == model.IsTrue || rule.Comparison == model.IsFalse {
		constant = model.Value{}
	}
	switch order := cmp.Compare(live.Number, constant.Number); rule.Comparison {
	case model.Greater:
		return order > 0
	case model.GreaterOrEqual:
		return order >= 0
	case model.Less:
		return order < 0
	case model.LessOrEqual:
		return order <= 0
	default:
		return (order == 0 && model.Same(live.Text, constant.Text)) == (rule.Comparison == model.Equal || rule.Comparison == model.IsFalse)
	}
}

// reportCycle blames the transition out of a state that was drawn last.
func (s *cycleSearch) reportCycle(cycle []step) {
	m := s.machine
	var names []string
	needs, newest := map[string]bool{}, 0
	for _, at := range cycle {
		state := m.Effective[at.state]
		actions := slices.Concat(state.OnEnter, state.OnExit)
		for _, index := range at.transitions {
			t := m.Transitions[index]
			actions, names = append(actions, t.Actions...), append(names, string(m.States[m.Index(t.ToState)].StateName))
			for _, rule := range t.Rules {
				if value, chosen := s.values[model.Fold(rule.Key)]; chosen && rule.Source.ReadsKey() {
					needs[fmt.Sprint(s.keys[model.Fold(rule.Key)].Name, " is ", model.Spell(value.String()))] = true
				}
			}
		}
		if slices.ContainsFunc(actions, func(a model.Action) bool {
			return a.Do.WritesKey() && s.values[model.Fold(a.Key)].Kind != model.NoValue
		}) {
			return // it may be counting its way out
		}
		newest = max(newest, at.transitions[0])
	}
	if s.blamed[newest] {
		return
	}
	s.blamed[newest] = true
	when := ""
	if len(needs) > 0 {
		when = " while " + strings.Join(slices.Sorted(maps.Keys(needs)), " and ")
	}
	var delay *edit.Edit
	at := transitionPath(newest)
	if m.Transitions[newest].Trigger != model.TriggerOnEvent {
		delay = fix("Wait 0.1 s", edit.Set(at.Field("Trigger"), model.TriggerTimed), edit.Set(at.Field("Delay"), 0.1))
	}
	const mostNames = 8
	start := names[len(names)-1]
	if len(names) > mostNames {
		names = append(names[:mostNames-1], "…", start)
	}
	s.report(at.Field("Trigger"), delay, "%s → %s takes no time%s, so the machine would run away. Give one step a delay or a rule.", start, strings.Join(names, " → "), when)
}
