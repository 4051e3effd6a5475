package pack

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/runtime/internal/program"
)

// definitionPacker writes one definition.
type definitionPacker struct {
	*programPacker
	def         *program.Definition
	transitions table[*program.Transition]
}

func (p *programPacker) stateIndex(s *program.State) {
	if s == nil {
		p.int(-1)
	} else {
		p.int(s.Index)
	}
}

func (p *programPacker) writeDefinition(def *program.Definition) {
	d := &definitionPacker{programPacker: p, def: def}
	for _, t := range transitionsOf(def) {
		d.transitions.add(t)
	}
	writeNames(p.encoder, xslices.Map(def.States, func(s program.State) model.StateName { return s.StateName }))
	p.stateIndex(def.Initial)
	p.bool(def.UnanimatedProperties == model.UnanimatedRest)
	writeList(p.encoder, d.transitions.items, d.writeTransition)
	d.writeTriggered(&def.FromAny)
	writeList(p.encoder, def.ConduitRules, d.writeRule)
	for i := range def.States {
		d.writeState(&def.States[i], def.Source.Effective[i])
	}
	writeList(p.encoder, def.Defaults, func(declared program.KeyDefault) {
		p.keyRef(p.compiled.Keys.List[declared.Key])
		p.value(declared.Value)
	})
	writeList(p.encoder, def.TagKeys, func(mapping program.TagKey) {
		p.keyRef(p.compiled.Keys.List[mapping.Key])
		p.value(model.Text(mapping.Tag))
	})
	d.writeBindings()
}

func transitionsOf(def *program.Definition) []*program.Transition {
	all := def.FromAny.All()
	for i := range def.States {
		all = append(append(all, def.States[i].Outgoing...), def.States[i].RequestsFromAny...)
	}
	return all
}

func (d *definitionPacker) writeTransitionList(list []*program.Transition) {
	d.indexes(xslices.Map(list, d.transitions.index))
}

func (d *definitionPacker) writeTriggered(lists *program.Transitions) {
	for _, list := range [][]*program.Transition{lists.Event, lists.Finish, lists.Auto, lists.Watched} {
		d.writeTransitionList(list)
	}
}

func (d *definitionPacker) writeTransition(t *program.Transition) {
	d.stateIndex(t.To)
	d.int(t.Priority)
	d.bool(t.FromAny)
	d.bool(t.Trigger == model.TriggerTimed)
	d.bool(t.MatchAny)
	d.text(string(t.EventName))
	d.text(string(t.TransitionTag))
	d.text(string(t.ConditionFunctionName))
	d.time(t.Delay)
	d.time(t.BlendTime.Duration())
	d.time(max(0, t.Blend))
	d.int(int(t.BlendCurve))
	d.bool(t.KeepEasing)
	writeList(d.encoder, t.Rules, d.writeRule)
	writeTexts(d.encoder, t.RequiredTags)
	writeTexts(d.encoder, t.BlockedTags)
	writeList(d.encoder, t.ConditionParameters, func(parameter model.Entry[model.ParameterName, model.Value]) {
		d.text(string(parameter.Key))
		d.keyType(0, false)
		d.writeOperand(parameter.Value, model.Value{})
	})
	d.writeActions(t.Transition.Actions)
}

func (d *definitionPacker) writeRule(rule program.Rule) {
	d.int(int(rule.Source))
	d.int(int(rule.Comparison))
	if rule.Source.ReadsKey() {
		d.int(rule.Key)
	}
	d.numbers(rule.Number, rule.Tolerance)
	d.text(rule.Text)
}

// writeOperand writes a constant, or else a key with the constant to use if the key's value does not fit.
func (d *definitionPacker) writeOperand(value, fallback model.Value) {
	if value.Kind != model.KeyValue {
		d.value(value)
		d.bool(false)
		return
	}
	d.value(fallback)
	d.bool(true)
	d.keyRef(model.KeyName(value.Text))
}

// writeActions writes even those that do nothing as they stand, because a class's parameter may fill them in.
func (d *definitionPacker) writeActions(actions []model.Action) {
	writeList(d.encoder, actions, func(a model.Action) {
		d.int(int(a.Do))
		d.keyRef(a.Key)
		d.writeOperand(program.OperandOf(a), model.Value{})
		d.int(int(a.To))
		d.text(addressOf(a))
		d.time(max(0, a.Stagger.Duration()))
	})
}

// addressFields names the field that narrows each kind of recipient.
var addressFields = map[model.Recipient]string{model.ToInstances: "WidgetName", model.ToSiblings: "Sibling", model.ToTracks: "Track"}

func addressOf(a model.Action) string {
	switch a.To {
	case model.ToInstances:
		return string(a.WidgetName)
	case model.ToSiblings:
		return string(a.Sibling)
	case model.ToTracks:
		return string(a.Track)
	default:
		return ""
	}
}

// bindingKind has the values of wb_binding_kind.
type bindingKind int

const (
	actionBinding bindingKind = iota
	gameplayBinding
	pointerBinding
	activationBinding
	focusBinding
)

// binding is any of the ways in which an input makes a request. The runtime keeps them in one list.
type binding struct {
	kind    bindingKind
	name    string
	phase   int
	request model.Request
	key     model.KeyName
	value   model.Value
}

func bindingsOf(def *model.Definition) (all []binding) {
	for _, b := range def.InputBindings {
		all = append(all, binding{kind: actionBinding, name: string(b.InputAction), phase: int(b.TriggerEvent), request: b.Request})
	}
	for _, b := range def.GasEventBindings {
		all = append(all, binding{kind: gameplayBinding, name: string(b.EventTag), request: b.Request})
	}
	for _, b := range def.PointerBindings {
		all = append(all, binding{pointerBinding, string(b.WidgetName), int(b.Event), b.Request, b.Key, b.Value})
	}
	all = append(all, offAndOn(activationBinding, def.Activation.DeactivatedState, def.Activation.ActivatedState, def.Activation.Force)...)
	if def.FocusAware {
		all = append(all, offAndOn(focusBinding, def.FocusLostState, def.FocusGainedState, false)...)
	}
	return all
}

func offAndOn(kind bindingKind, off, on model.StateName, force bool) []binding {
	both := []binding{
		{kind: kind, phase: 0, request: model.Request{TargetState: off, Force: force}},
		{kind: kind, phase: 1, request: model.Request{TargetState: on, Force: force}},
	}
	return slices.DeleteFunc(both, func(b binding) bool { return model.IsNone(b.request.TargetState) })
}

func (d *definitionPacker) writeBindings() {
	writeList(d.encoder, bindingsOf(d.def.Definition), func(b binding) {
		d.int(int(b.kind))
		d.text(b.name)
		d.int(b.phase)
		d.request(b.request)
		d.keyRef(b.key)
		d.value(b.value)
	})
	writeList(d.encoder, d.def.Bindings, func(b program.FieldBinding) {
		d.int(b.Field)
		d.int(b.Key)
		d.int(int(b.Direction))
	})
}
