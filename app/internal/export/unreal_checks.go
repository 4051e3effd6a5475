package export

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/field"
	"wbpsm/model/xslices"
)

// This file finds where the definition that the plugin gets would behave differently from its source.

// checkTimers reports each Timed transition that became an auto-transition, which has no actions, tag or blend of its own.
func (p pluginExport) checkTimers(timers map[int]*model.Transition, table []*model.Transition) {
	// An auto-transition borrows the blend of its state's first transition to the same target.
	borrowedBlends := map[int]string{}
	for _, t := range slices.Backward(table) {
		from := p.Index(t.FromState)
		if timer := timers[from]; timer != nil && model.Same(timer.ToState, t.ToState) {
			borrowedBlends[from] = describeBlend(t)
		}
	}
	for _, from := range slices.Sorted(maps.Keys(timers)) {
		t := timers[from]
		var lost []string
		if len(t.Actions) > 0 {
			lost = append(lost, "Actions")
		}
		if describeBlend(t) != borrowedBlends[from] {
			lost = append(lost, "own BlendTime")
		}
		if !model.IsNone(t.TransitionTag) {
			lost = append(lost, "TransitionTag")
		}
		if lost == nil {
			p.result.addNote("%s is written as the auto-transition of %s, in place of the Trigger Timed.", t, t.FromState)
		} else {
			p.addLoss("%s is written as the auto-transition of %s, without its %s: no Trigger Timed is known in the third-party plugin.",
				t, t.FromState, strings.Join(lost, " or "))
		}
	}
}

// checkOrder reports the transitions whose Priority cannot be reproduced by sorting the table. The plugin always tries a state's own
// transitions before those from any state.
func (p pluginExport) checkOrder(table []*model.Transition) {
	// Two transitions compete if they have the same trigger and, for requests, the same target.
	type triggerKey struct {
		trigger   model.Trigger
		requested model.StateName
	}
	fromAny := map[triggerKey][]*model.Transition{}
	for _, t := range table {
		when := triggerKey{trigger: t.Trigger}
		if t.Trigger == model.TriggerManual {
			when.requested = model.Fold(t.ToState)
		}
		if model.IsNone(t.FromState) {
			fromAny[when] = append(fromAny[when], t)
			continue
		}
		overtaken := slices.IndexFunc(fromAny[when], func(other *model.Transition) bool {
			neverFiresHere := other.Trigger.SelfFiring() && model.Same(other.ToState, t.FromState)
			return other.Priority < t.Priority && !neverFiresHere && !haveSameEffect(other, t)
		})
		if overtaken >= 0 {
			p.addLoss("Priority puts %s before %s, but without it a state's own transition comes first.", fromAny[when][overtaken], t)
		}
	}
}

func haveSameEffect(a, b *model.Transition) bool {
	return model.Same(a.ToState, b.ToState) && describeBlend(a) == describeBlend(b) && model.Same(a.TransitionTag, b.TransitionTag)
}

// checkRules reports each rule whose value does not fit the typed field that it is written in.
func (p pluginExport) checkRules(table []*model.Transition) {
	for _, t := range table {
		for _, rule := range t.Rules {
			value, _ := rule.Value.As(model.TypeInt)
			readsValue := rule.Comparison != model.IsTrue && rule.Comparison != model.IsFalse
			if rule.Source.Type() == model.TypeInt && readsValue && value.Number != float64(toInt32(value.Number)) {
				p.addLoss("The rule \"%s\" of %s compares with %d instead: IntValue holds a whole number of 32 bits.",
					rule, t, toInt32(value.Number))
			}
		}
	}
}

func toInt32(n float64) int32 { return int32(max(math.MinInt32, min(n, math.MaxInt32))) }

// harmlessExtensions holds the extension fields that can be left out without changing how the machine answers calls,
// each with advice for the programmer. Leaving out any other extension is a loss.
var harmlessExtensions = map[string]string{
	"Widget":           "The Widget Blueprint takes its place.",
	"AcceptedFindings": "Only verification reads them.",
	"Requirements":     "Only verification reads them.",
	"bCut":             "Only verification reads it.",
	"bKeepsValues":     "Only verification reads it.",
	"bEnteredByGame":   "Only verification reads it.",
	"bKeepEasing":      "The third-party plugin draws no blend.",
	"ResponseBudget":   "Only verification reads it.",
	"Priority":         "The transitions are written in its order instead.",
	"StateClass":       "The class's fields are written into each state instead.",
	"Parameters":       "Their values are written into each state instead.",
	"Blackboard":       "The third-party plugin's keys need no declaration.",
	"PointerBindings":  "The widget must make those requests from its own pointer events.",
	"Activation":       "The widget must pass those states to BindActivationEvents.",
	"Curves":           "In Unreal, import each exported curve as a colour curve, put those in an atlas, and choose that in each binding.",

	"UnanimatedProperties": "Constant curves put back what other states would leave behind.",
}

// consequences says what follows from losing an extension field.
var consequences = map[string]string{
	"Kind": "A conduit becomes an ordinary state, in which the machine stops.",
	"Clips": "The third-party plugin plays only the Widget Blueprint's own animations. Convert those " +
		"states' tracks to curves.",
	"bContinuePlayback":   "The third-party plugin will play the clip from its start or its end.",
	"RequiredTags":        "The third-party plugin will take the transition whatever tags are held.",
	"BlockedTags":         "The third-party plugin will take the transition whatever tags are held.",
	"ConditionParameters": "The condition function will be asked without them.",
	"Actions":             "Those actions will not run.",
	"OnEnter":             "Those actions will not run.",
	"OnExit":              "Those actions will not run.",
	"InternalEvents":      "Those events will not be handled.",
	"DeferredEvents":      "Those events will not be kept for the next state.",
	"Notifies":            "The third-party plugin has notifies, but their form is unknown.",
	"TagWindows":          "Their tags will not be held, and their effects will not play.",
	"TagPropertyMap":      "Those keys will not follow their tags.",
	"bFollowsGameTime":    "Whether the machine pauses with the game is up to the third-party plugin.",
	"bFinalState":         "A parent that waits for this machine will not see it end there.",
	"bResumeSubMachine":   "Whether the child resumes is up to the third-party plugin.",
}

// checkExtensions reports each extension field that is set, with the states or transitions that set it.
func (p pluginExport) checkExtensions(def *model.Definition) {
	type use struct {
		field     *field.Field
		hasEffect bool
	}
	var order []use
	owners, deadEnds := map[use][]string{}, p.DeadEnds()
	field.Walk(def, func(at *field.Cursor, t *field.Type, _ reflect.Value) bool {
		f := at.Field
		if f == nil || f.Type != t || !f.Extension {
			return true
		}
		if f.IsDefault(at.Owner) {
			return false
		}
		u := use{f, p.hasEffect(at, deadEnds)}
		order = xslices.AppendNew(order, u)
		switch owner := at.Owner.Interface().(type) {
		case model.State:
			owners[u] = append(owners[u], model.Spell(owner.StateName))
		case model.Transition:
			owners[u] = append(owners[u], owner.String())
		}
		return false
	})
	for _, u := range order {
		subject := u.field.Name
		if owners[u] != nil {
			subject += " of " + joinNames(owners[u])
		}
		advice, harmless := harmlessExtensions[u.field.Name]
		switch {
		case !u.hasEffect:
			p.result.addNote("Left out %s. It changes nothing there.", subject)
		case harmless:
			p.result.addNote("Left out %s. %s", subject, advice)
		default:
			p.addLoss("Left out %s. %s", subject, consequences[u.field.Name])
		}
	}
	for _, key := range def.Blackboard {
		if key.Default.Canonical(key.Type) != (model.Value{}) {
			p.addLoss("The key %s no longer starts at %s. The game must set it before anything reads it.", key.Key, key.Default)
		}
	}
}

// hasEffect reports whether an extension field that is set does anything, given the fields beside it.
func (p pluginExport) hasEffect(at *field.Cursor, deadEnds []bool) bool {
	switch owner := at.Owner.Interface().(type) {
	case model.State:
		switch at.Field.Name {
		case "bFinalState":
			// A state with no outgoing transition is final even without this field.
			index := p.Index(owner.StateName)
			return index < 0 || !deadEnds[index]
		case "bResumeSubMachine":
			return !model.IsNone(owner.SubMachineDefinition)
		}
	case model.Transition:
		if at.Field.Name == "ConditionParameters" {
			return !model.IsNone(owner.ConditionFunctionName)
		}
	}
	return at.Field.Applies(at.Owner)
}

// checkNames reports each name that is exported unchanged but has a meaning only in wbpsm.
func (p pluginExport) checkNames(def *model.Definition) {
	type use struct {
		field *field.Field
		name  string
	}
	seen := map[use]bool{}
	field.Walk(def, func(at *field.Cursor, t *field.Type, v reflect.Value) bool {
		if at.Field != nil && at.Field.Extension {
			return false
		}
		if t.Kind != field.Name || model.IsNone(v.String()) || seen[use{at.Field, v.String()}] {
			return true
		}
		seen[use{at.Field, v.String()}] = true
		switch name := v.Interface().(type) {
		case model.Reference:
			if _, isAsset := name.AssetName(); !isAsset {
				p.result.addNote("%s is the file %s. Choose its asset in Unreal.", at.Field.Name, name)
			}
		case model.PartName:
			if _, byTag := name.Tag(); byTag {
				p.addLoss("The curves on %s will animate nothing: the third-party plugin finds parts by name, and not all "+
					"of these have one.", name)
			}
		case model.ViewModelName:
			if model.Same(name, model.PointerViewModel) {
				p.addLoss("The keys bound to the view model %s will not follow the pointer: the third-party plugin has no "+
					"such view model.", name)
			}
		}
		return true
	})
}

// checkCurveBindings reports the curves on a property, or a part, that the plugin cannot reach.
func (p pluginExport) checkCurveBindings(states []*model.State) {
	tree := p.File.PartTree()
	for _, state := range states {
		for _, b := range state.CurveAtlasBindings {
			if b.Target.IsExtension() {
				p.addLoss("The curve %s of %s animates %s, which is not known among the third-party plugin's properties. "+
					"Use a clip instead.",
					b.Curve, state.StateName, b.Target)
			}
			if parts := tree.Widget.Select(b.WidgetName); len(parts) == 1 && tree.Parts[parts[0]].Source == nil {
				p.addLoss("The curve %s of %s will animate nothing: %s is inside a nested widget, where the third-party "+
					"plugin does not look.",
					b.Curve, state.StateName, tree.Parts[parts[0]].Name)
			}
		}
	}
}

// checkWidget notes what the Widget Blueprint must do itself, because the plugin's definition cannot express it.
func (p pluginExport) checkWidget() {
	tree := p.File.PartTree()
	if len(p.States) == 0 && tree.HasMachines() {
		p.addLoss("It has no states, since it leaves everything to its nested widgets. The third-party plugin needs at least one.")
	}
	for _, instance := range family.NestedMachines(tree) {
		p.result.addNote("The nested widget %s runs %s. Export that too, and give each instance a machine of its own.",
			titleOf(instance.Tree.File), titleOf(instance.Definition))
	}
	eachBinding(tree, func(part model.PartName, b model.PropertyBinding) {
		p.result.addNote("The widget must make %s of %s follow %s.", b.Target, model.Spell(part), describeBoundSource(b))
	})
	for _, b := range p.PointerBindings {
		if !model.IsNone(b.Key) {
			p.result.addNote("The widget must set the key %s to %s at pointer %s on %s.", b.Key, b.Value, b.Event,
				cmp.Or(b.WidgetName, "any part"))
		}
	}
}
