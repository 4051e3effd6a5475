package runtime

import (
	"strings"

	"wbpsm/model"
	"wbpsm/runtime/internal/inspect"
)

// gatesPass checks an edge's rules, then its tags, then its condition function.
func (n *node) gatesPass(e *edge, why *Outcome) bool {
	if failed := n.failedRule(e); failed != nil {
		why.Reason, why.Transition, why.Rule, why.Live = RulesFailed, e.Transition, failed.Rule, n.live(failed)
		return false
	}
	if !e.gated {
		return true
	}
	for needed, tags := range [2][]model.Tag{e.BlockedTags, e.RequiredTags} {
		for i, tag := range tags {
			if !model.IsNone(tag) && n.track.holdsTag(tag) != (needed > 0) {
				why.Reason, why.Transition, why.tag, why.needed = TagsFailed, e.Transition, &tags[i], needed
				return false
			}
		}
	}
	if !model.IsNone(e.ConditionFunctionName) && !n.conditionHolds(e) {
		why.Reason, why.Transition = ConditionFailed, e.Transition
		return false
	}
	return true
}

func (n *node) conditionHolds(e *edge) bool {
	var scope Scope
	if h := n.track.hooks; h != nil && len(h.conditions) > 0 {
		scope = Scope{n.handle(), e.arguments}
	}
	answer := n.track.answer(e.ConditionFunctionName, scope)
	n.observe(inspect.Reading{Function: e.ConditionFunctionName, Holds: answer})
	return answer
}

// failedRule returns the rule to blame if an edge's rules do not pass, or nil.
func (n *node) failedRule(e *edge) *rule {
	anyOne := e.anyRule
	for i := range e.rules {
		if r := &e.rules[i]; n.holds(r) == anyOne {
			if anyOne {
				return nil
			}
			return r
		}
	}
	if anyOne && len(e.rules) > 0 {
		return &e.rules[0]
	}
	return nil
}

func (n *node) holds(r *rule) bool {
	if h := n.track.hooks; h != nil && h.observe != nil {
		return n.observeRule(r)
	}
	var same bool
	switch r.source {
	case model.SourceTimeInState:
		return r.compare(float64(n.clock))
	case model.SourceAnimationProgress:
		return r.compare(n.progress())
	case model.SourceCurrentState:
		same = model.Same(string(n.state.StateName), r.text)
	case model.SourcePreviousState:
		same = model.Same(string(n.previous.name()), r.text)
	case model.SourceBlackboardName:
		same = model.Same(n.track.cells[r.key].text, r.text)
	case model.SourceBlackboardString:
		same = strings.EqualFold(n.track.cells[r.key].text, r.text)
	default:
		return r.compare(n.track.cells[r.key].number)
	}
	return same == (r.comparison == model.Equal)
}

func (r *rule) compare(live float64) bool {
	switch r.comparison {
	case model.Greater:
		return live > r.number
	case model.GreaterOrEqual:
		return live >= r.number
	case model.Less:
		return live < r.number
	case model.LessOrEqual:
		return live <= r.number
	default:
		low, high := r.bounds()
		return (live >= low && live <= high) == (r.comparison == model.Equal)
	}
}

// bounds returns where the rule can turn: on reaching low, and on passing high.
func (r *rule) bounds() (low, high float64) {
	if r.comparison.Orders() {
		return r.number, r.number
	}
	return r.number - r.tolerance, r.number + r.tolerance
}

func (r *rule) followsClock() bool {
	return r.source == model.SourceTimeInState || r.source == model.SourceAnimationProgress
}

func (n *node) live(r *rule) Value {
	switch r.source {
	case model.SourceTimeInState:
		return Float(n.clock.Seconds())
	case model.SourceAnimationProgress:
		return Float(n.progress())
	case model.SourceCurrentState:
		return Name(string(n.state.StateName))
	case model.SourcePreviousState:
		return Name(string(n.previous.name()))
	default:
		return n.track.cells[r.key].Value
	}
}
