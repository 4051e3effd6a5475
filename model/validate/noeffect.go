package validate

import (
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/family"
)

// noEffect finds what the engine passes over in silence.
func noEffect(p *pass) {
	for i, state := range p.machine.Effective {
		idleStateSettings(p, statePath(i), state)
	}
	for i, t := range p.machine.Transitions {
		if t.Trigger == model.TriggerOnEvent && model.IsNone(t.EventName) {
			p.report(transitionPath(i).Field("EventName"), nil, "%s waits for an event, but names none.", t)
		}
		if path := transitionPath(i).Field("ConditionParameters"); len(t.ConditionParameters) > 0 && model.IsNone(t.ConditionFunctionName) {
			p.report(path, fix("Remove them", edit.Set(path, t.ConditionParameters[:0:0])), "%s has parameters, but no condition to give them to.", t)
		}
	}
	for i, mapping := range p.machine.TagPropertyMap {
		path := model.Path("TagPropertyMap").Index(i)
		if key, known := p.keys[model.Fold(mapping.Key)]; model.IsNone(mapping.Tag) || model.IsNone(mapping.Key) {
			p.report(path, removal("Remove it", path), "Tag mapping %d needs both a tag and a key.", i+1)
		} else if known && key.Type != model.TypeBool {
			p.report(path.Field("Key"), p.retypeKey(key, model.TypeBool), "%s is to follow the tag %s, but it is %s, not a bool.", key.Name, mapping.Tag, withArticle(key.Type))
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
	if state.Kind == model.KindConduit && (!model.IsNone(state.AnimationName) || state.PlaysWithoutClip() || len(state.OnEnter)+len(state.OnExit) > 0) {
		p.report(path.Field("Kind"), fix("Make it a state", edit.Set(path.Field("Kind"), model.KindState)),
			"%s is a conduit, which is never entered, so its playback and actions do nothing.", state.StateName)
	}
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
	case (action.Do == model.DoAdd || action.Do == model.DoHold) && action.Value.Kind == model.TextValue:
		p.report(at.field("Value"), nil, "The %s action of %s needs a number, but has %q.", action.Do, p.subject(path), action.Value.Text)
	case !known:
	case action.Do == model.DoToggle && holds != model.BoolValue,
		action.Do == model.DoAdd && holds != model.NumberValue,
		action.Do == model.DoSet && isConstant && action.Value.Kind != holds:
		p.report(path, nil, "The %s action of %s does not fit %s, which is %s.", action.Do, p.subject(path), key.Name, withArticle(key.Type))
	}
}
