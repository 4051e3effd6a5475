package validate

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/family"
)

// noEffect finds what the engine passes over in silence.
func noEffect(p *pass) {
	for i, state := range p.machine.Effective {
		idleStateSettings(p, statePath(i), state)
		if state.Class != nil {
			unmetClass(p, statePath(i), state)
		}
	}
	for i, t := range p.machine.Transitions {
		if t.Trigger == model.TriggerOnEvent && model.IsNone(t.EventName) {
			p.report(transitionPath(i).Field("EventName"), nil, "%s waits for an event, but names none.", t)
		}
	}
	for t, rule := range p.rules() {
		name := model.StateName(rule.Value.Text)
		if (rule.Source == model.SourceCurrentState || rule.Source == model.SourcePreviousState) && !model.IsNone(name) {
			p.needState(rule.path().Field("Value"), name, t.String()+" compares "+rule.Subject()+" with")
		}
	}
	for at, action := range p.actions() {
		idleAction(p, at, action)
	}
}

func idleStateSettings(p *pass, path model.Path, state family.State) {
	if state.AutoTransitionDelay > 0 && model.IsNone(state.AutoTransitionState) {
		delay := path.Field("AutoTransitionDelay")
		p.report(delay, fix("Clear the delay", edit.Set(delay, 0.0)),
			"%s moves on after %v s, but to no state.", state.StateName, state.AutoTransitionDelay)
	}
	for j, binding := range state.CurveAtlasBindings {
		if tag, byTag := binding.WidgetName.Tag(); byTag && p.widget != nil && p.widget.Select(binding.WidgetName) == nil {
			p.report(path.Field("CurveAtlasBindings").Index(j).Field("WidgetName"), nil,
				"%s animates every part tagged %s, but no part is.", state.StateName, tag)
		}
	}
}

func unmetClass(p *pass, path model.Path, state family.State) {
	for i, argument := range state.Own.Parameters {
		if !slices.ContainsFunc(state.Class.Parameters, func(known model.Parameter) bool { return model.Same(known.Name, argument.Key) }) {
			p.report(path.Field("Parameters").Key(string(argument.Key)), fix("Remove it", edit.Remove(path.Field("Parameters"), i)),
				"%s sets %s, which is not a parameter of its class.", state.StateName, argument.Key)
		}
	}
	for _, needed := range state.Class.Context {
		key, known := p.keys[model.Fold(needed.Key)]
		if known && key.Type == needed.Type {
			continue
		}
		var declare *edit.Edit
		if !known {
			declared := append(slices.Clip(p.machine.Blackboard), model.BlackboardKey{Key: needed.Key, Type: needed.Type})
			declare = fix("Declare "+string(needed.Key), edit.Set("Blackboard", declared))
		}
		p.report(path.Field("StateClass"), declare, "The class of %s needs %s key named %s.", state.StateName, withArticle(needed.Type), needed.Key)
	}
}

func idleAction(p *pass, at actionPlace, action model.Action) {
	path := at.path
	key, known := p.keys[model.Fold(action.Key)]
	holds := key.Type.ValueKind()
	isConstant := !action.Value.IsLink() && action.Value.Kind != model.NoValue
	switch {
	case action.Do.WritesKey() && model.IsNone(action.Key):
		p.report(at.field("Key"), nil, "An action of %s writes the blackboard, but names no key.", p.subject(path))
	case !action.Do.WritesKey() && action.Do != model.DoHold && model.IsNone(action.Value.Text):
		p.report(at.field("Value"), nil, "The %s action of %s names nothing.", action.Do, p.subject(path))
	case !known:
	case action.Do == model.DoToggle && holds != model.BoolValue,
		action.Do == model.DoAdd && holds != model.NumberValue,
		action.Do == model.DoSet && isConstant && action.Value.Kind != holds:
		p.report(path, nil, "The %s action of %s does not fit %s, which is %s.", action.Do, p.subject(path), key.Name, withArticle(key.Type))
	}
}
