package validate

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/family"
	"wbpsm/model/field"
)

func endpoints(p *pass) {
	for i, t := range p.machine.Transitions {
		if !model.IsNone(t.FromState) && p.machine.Index(t.FromState) < 0 {
			p.needState(transitionPath(i).Field("FromState"), t.FromState, t.String()+" leaves")
		}
		if model.IsNone(t.ToState) {
			p.report(transitionPath(i).Field("ToState"), removal("Delete it", transitionPath(i)), "%s enters no state.", t)
		} else if p.machine.Index(t.ToState) < 0 {
			p.needState(transitionPath(i).Field("ToState"), t.ToState, t.String()+" enters")
		}
	}
}

// placedRule is a rule that can spell its path.
type placedRule struct {
	model.Rule
	transition, index int
}

func (r placedRule) path() model.Path {
	return transitionPath(r.transition).Field("Rules").Index(r.index)
}

func (p *pass) rules() iter.Seq2[*model.Transition, placedRule] {
	return func(yield func(*model.Transition, placedRule) bool) {
		for i, t := range p.machine.Transitions {
			for j, rule := range t.Rules {
				if !yield(t, placedRule{rule, i, j}) {
					return
				}
			}
		}
	}
}

func ruleKeys(p *pass) {
	for t, rule := range p.rules() {
		if rule.Source.ReadsKey() && model.IsNone(rule.Key) {
			p.report(rule.path().Field("Key"), removal("Remove the rule", rule.path()), "A rule of %s reads the blackboard, but names no key.", t)
		}
	}
}

func ruleComparisons(p *pass) {
	for t, rule := range p.rules() {
		kind := rule.Source.Type()
		if rule.Comparison.Orders() && kind.ValueKind() != model.NumberValue {
			path := rule.path().Field("Comparison")
			p.report(path, fix("Use Equal", edit.Set(path, model.Equal)),
				"%s asks whether %s, but %s is %s and only numbers have an order.", t, rule, rule.Subject(), withArticle(kind))
		} else if value, ok := rule.Value.As(kind); (!ok || value.IsLink()) && rule.Comparison < model.IsTrue {
			path := rule.path().Field("Value")
			p.report(path, fix("Clear the value", edit.Set(path, model.Value{})),
				"%s compares %s, which is %s, with %q.", t, rule.Subject(), withArticle(kind), rule.Value.String())
		}
	}
}

func withArticle(t model.KeyType) string {
	if t == model.TypeInt || t == model.TypeObject {
		return "an " + strings.ToLower(t.String())
	}
	return "a " + strings.ToLower(t.String())
}

func keyTypes(p *pass) {
	for i, declared := range p.machine.Blackboard {
		path := model.Path("Blackboard").Index(i)
		if key, ok := p.keys[model.Fold(declared.Key)]; ok && key.Type != declared.Type {
			p.report(path.Field("Type"), fix("Make it "+withArticle(key.Type), edit.Set(path.Field("Type"), key.Type)),
				"%s is declared as %s here, but as %s before. A key has one type.", declared.Key, withArticle(declared.Type), withArticle(key.Type))
		} else if _, ok := declared.Default.As(declared.Type); !ok {
			p.report(path.Field("Default"), fix("Clear the default", edit.Set(path.Field("Default"), model.Value{})),
				"%s is %s, but its default is %q.", declared.Key, withArticle(declared.Type), declared.Default.String())
		}
	}
	for t, rule := range p.rules() {
		key, ok := p.keys[model.Fold(rule.Key)]
		if !ok || !rule.Source.ReadsKey() || key.Type == rule.Source.Type() {
			continue
		}
		path := rule.path().Field("Source")
		var retype *edit.Edit
		if source, ok := field.SourceFor(key.Type); ok {
			retype = fix("Read it as "+withArticle(key.Type), edit.Set(path, source))
		}
		p.report(path, retype, "%s reads %s as %s, but it is %s.", t, rule.Key, withArticle(rule.Source.Type()), withArticle(key.Type))
	}
}

func duplicateTransitions(p *pass) {
	firsts := map[string]int{}
	for i, t := range p.machine.Transitions {
		key := signature(t)
		if first, seen := firsts[key]; seen {
			p.report(transitionPath(i), removal("Delete the copy", transitionPath(i)),
				"%s has the same trigger and gates as transition %d, so only one of them is ever taken.", t, first+1)
		} else {
			firsts[key] = i
		}
	}
}

// signature is equal for transitions with the same ends, trigger and gates, in whatever order and case.
func signature(t *model.Transition) string {
	var gates []string
	for _, rule := range t.Rules {
		gates = append(gates, "rule "+rule.Source.String()+" "+rule.String())
	}
	if len(t.Rules) > 1 {
		gates = append(gates, t.RuleMatchMode.String())
	}
	for _, tag := range t.RequiredTags {
		gates = append(gates, "with "+string(tag))
	}
	for _, tag := range t.BlockedTags {
		gates = append(gates, "without "+string(tag))
	}
	switch t.Trigger {
	case model.TriggerOnEvent:
		gates = append(gates, "on "+string(t.EventName))
	case model.TriggerTimed:
		gates = append(gates, fmt.Sprint("after ", t.Delay.Duration()))
	default:
	}
	for i, gate := range gates {
		gates[i] = model.Fold(gate)
	}
	slices.Sort(gates)
	ends := []string{string(model.Fold(t.FromState)), string(model.Fold(t.ToState)), t.Trigger.String(), model.Fold(t.Condition())}
	return strings.Join(append(ends, slices.Compact(gates)...), "\x00")
}

// whyEndless says why a state never finishes, or returns "" if it does.
func (p *pass) whyEndless(state family.State) string {
	_, plays := state.Length(p.widget)
	switch {
	case state.SubMachineMode == model.ChildWaitForChildExit && !model.IsNone(state.SubMachineDefinition):
		return ""
	case !plays:
		return "it plays nothing"
	case !state.PlayMode.Finishes():
		return "it plays in " + state.PlayMode.String() + " mode"
	}
	return ""
}

func neverFinishes(p *pass) {
	m := p.machine
	anyFinishes := slices.ContainsFunc(m.Effective, func(s family.State) bool { return p.whyEndless(s) == "" })
	for i, t := range m.Transitions {
		if t.Trigger != model.TriggerOnAnimationFinished {
			continue
		}
		path, from := transitionPath(i).Field("Trigger"), m.Index(t.FromState)
		if model.IsNone(t.FromState) && !anyFinishes {
			p.report(path, nil, "%s waits for a finish, but no state ever finishes.", t)
		}
		if from < 0 || m.Effective[from].Kind == model.KindConduit {
			continue
		}
		if why := p.whyEndless(m.Effective[from]); why != "" {
			var playOnce *edit.Edit
			if _, plays := m.Effective[from].Length(p.widget); plays {
				playOnce = fix("Play it once", edit.Set(statePath(from).Field("PlayMode"), model.PlayForward))
			}
			p.report(path, playOnce, "%s waits for %s to finish, but %s and never does.", t, t.FromState, why)
		}
	}
}
