package export

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/validate"
)

func writeUnreal(_ context.Context, job Job) (result Result, err error) {
	machines := family.All(job.Bundle.Root)
	addValidationLosses(job.Bundle, &result)
	def := forPlugin(machines[0], &result)
	// A child shares its parent's blackboard and can keep it waiting, so a loss in a child is a loss for the parent too.
	for _, child := range machines[1:] {
		var childResult Result
		forPlugin(child, &childResult)
		result.Losses = append(result.Losses, childResult.Losses...)
	}
	addSharedPropertyLosses(machines, &result)
	result.Data, err = definitionJSON(def)
	return result, err
}

// addValidationLosses records each validation error as a loss, because a machine with errors has no defined behaviour.
func addValidationLosses(bundle *model.Bundle, result *Result) {
	for _, problem := range validate.Errors(bundle) {
		result.addLoss(problem.File, "It has an error: %s", problem.Message)
	}
}

// pluginExport turns one machine into as much of it as the plugin can run, and records the rest in a result.
type pluginExport struct {
	*family.Machine
	result *Result
}

func (p pluginExport) addLoss(format string, args ...any) { p.result.addLoss(p.File, format, args...) }

// forPlugin returns the definition that the plugin gets. Its extension fields are still set; the converter skips them.
func forPlugin(m *family.Machine, result *Result) *model.Definition {
	m = withPluginCurves(m, result)
	p, def := pluginExport{m, result}, *m.Definition
	def.States = p.states()
	def.Transitions = p.transitions(def.States)
	p.checkOrder(def.Transitions)
	p.checkRules(def.Transitions)
	p.checkExtensions(&def)
	p.checkNames(&def)
	p.checkCurveBindings(def.States)
	p.checkWidget()
	return &def
}

// states returns a copy of each state with its class applied.
func (p pluginExport) states() []*model.State {
	states := make([]*model.State, len(p.Effective))
	for i, effective := range p.Effective {
		state := *effective.State
		state.Extra = &model.Extra{Unknown: unknownFieldsOf(effective)}
		state.CurveAtlasBindings = p.bindingsByName(state.CurveAtlasBindings)
		for _, argument := range effective.Arguments() {
			if argument.Value.IsLink() {
				p.addLoss("The parameter %s of %s no longer follows the key %s, and stays at its default.",
					argument.Name, state.StateName, argument.Value.Text)
			}
		}
		states[i] = &state
	}
	return states
}

// unknownFieldsOf returns a state's fields that wbpsm does not know, followed by those that only its class sets.
func unknownFieldsOf(state family.State) []model.UnknownField {
	var fields []model.UnknownField
	if state.Own.Extra != nil {
		fields = slices.Clone(state.Own.Extra.Unknown)
	}
	if state.Class == nil || state.Class.State == nil || state.Class.State.Extra == nil {
		return fields
	}
	for _, inherited := range state.Class.State.Extra.Unknown {
		overridden := slices.ContainsFunc(fields, func(own model.UnknownField) bool { return model.Same(own.Name, inherited.Name) })
		if !overridden {
			fields = append(fields, inherited)
		}
	}
	return fields
}

// bindingsByName replaces each binding to "#Tag" with one for each part that has the tag, since the plugin finds parts only by name.
func (p pluginExport) bindingsByName(bindings []model.CurveBinding) (expanded []model.CurveBinding) {
	widget := p.File.PartTree().Widget
	for _, binding := range bindings {
		for _, name := range partNames(widget, binding.WidgetName) {
			binding.WidgetName = name
			expanded = append(expanded, binding)
		}
	}
	return expanded
}

// partNames returns the names of the parts that "#Tag" selects. It returns the selector itself if that is a name
// already, or if it selects nothing or a part that no name leads to.
func partNames(widget *model.Widget, selector model.PartName) []model.PartName {
	unchanged := []model.PartName{selector}
	if _, byTag := selector.Tag(); !byTag {
		return unchanged
	}
	var names []model.PartName
	parts := slices.Collect(widget.Parts())
	for _, index := range widget.Select(selector) {
		name := parts[index].Name
		if index == 0 {
			name = model.None // in the plugin, None means the owner widget
		}
		selected := widget.Select(name)
		if !slices.Equal(selected, []int{index}) {
			return unchanged
		}
		names = append(names, name)
	}
	if names == nil {
		return unchanged
	}
	return names
}

// transitions returns the plugin's table in order of priority. A Timed transition may become a timer of one of the states.
func (p pluginExport) transitions(states []*model.State) (table []*model.Transition) {
	timers := timersOf(p.Machine)
	for _, t := range p.Transitions {
		written := *t
		switch from := p.Index(t.FromState); {
		case !t.Trigger.IsExtension():
		case timers[from] == t:
			states[from].AutoTransitionDelay, states[from].AutoTransitionState = t.Delay, t.ToState
			continue
		case t.Trigger == model.TriggerCondition && (len(t.Rules) > 0 || !model.IsNone(t.ConditionFunctionName)):
			written.Trigger = model.TriggerManual
			p.addLoss("%s no longer fires by itself: no Trigger Condition is known in the third-party plugin. The game "+
				"must request %s, if %s.",
				t, t.ToState, describeConditions(t))
		default:
			// As a Manual transition it would allow requests that wbpsm refuses.
			p.addLoss("Left out the transition %s: no Trigger %s is known in the third-party plugin.", t, t.Trigger)
			continue
		}
		table = append(table, &written)
	}
	if len(table) == 0 && len(p.Transitions) > 0 {
		p.addLoss("No transition is left in the table, so the third-party plugin will allow every request.")
	}
	slices.SortStableFunc(table, func(a, b *model.Transition) int { return cmp.Compare(a.Priority, b.Priority) })
	p.checkTimers(timers, table)
	return table
}

// timersOf returns the Timed transitions that the plugin's auto-transition can replace, by the index of their source state.
func timersOf(m *family.Machine) map[int]*model.Transition {
	first, fromAny := map[int]*model.Transition{}, (*model.Transition)(nil)
	firesBefore := func(t, than *model.Transition) bool {
		return than == nil || cmp.Or(cmp.Compare(t.Delay, than.Delay), cmp.Compare(t.Priority, than.Priority)) < 0
	}
	for _, t := range m.Transitions {
		switch from := m.Index(t.FromState); {
		case t.Trigger != model.TriggerTimed || t.HasGates():
		case from < 0:
			if model.IsNone(t.FromState) && firesBefore(t, fromAny) {
				fromAny = t
			}
		case model.Same(t.FromState, t.ToState) && m.Effective[from].ReEnterPolicy == model.ReEnterIgnore:
		case firesBefore(t, first[from]):
			first[from] = t
		}
	}
	maps.DeleteFunc(first, func(from int, t *model.Transition) bool {
		overtaken := fromAny != nil && !model.Same(fromAny.ToState, t.FromState) && firesBefore(fromAny, t)
		return overtaken || t.Delay.Duration() <= 0 || m.Effective[from].HasTimer() || m.IsConduit(t.FromState)
	})
	return first
}
