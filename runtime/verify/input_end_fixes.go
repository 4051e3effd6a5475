package verify

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/field"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

// endFixer finds the edits that end a state together with the input that entered it.
type endFixer struct {
	*inputChecker
	// situations has a node for each combination of active states and pointer.
	situations []*node
	// unended holds the states that outlast their inputs, which a fix may end.
	unended map[model.StateName]bool
	// harmless caches the results of changesNothingElse by the name of the fix.
	harmless map[string]bool
}

func newEndFixer(c *inputChecker, nodes []node, states []string, found []unendedInput) *endFixer {
	x := &endFixer{inputChecker: c, unended: map[model.StateName]bool{}, harmless: map[string]bool{}}
	for _, u := range found {
		x.unended[u.state] = true
	}
	type situation struct {
		states  string
		pointer pointerState
	}
	for i := 0; i < len(nodes) && len(found) > 0; i++ {
		x.situations = append(x.situations, &nodes[i])
	}
	x.situations = xslices.DistinctBy(x.situations, func(n *node) situation { return situation{states[n.id], n.pointer} })
	return x
}

// fixesFor returns the fixes that work: at most one that adds bindings, and one that follows the Pointer view model.
func (x *endFixer) fixesFor(u *unendedInput) (fixes []edit.Edit) {
	if u.finding.File != x.program.Bundle().Root {
		return nil
	}
	at := u.from.machines[0]
	before := x.search.stateAt(at, u.activeState)
	away := before
	if u.input.heldKind == heldPress {
		x.search.playSlowly(at, u.input.place.step(model.PointerLeave))
		away = x.search.stateAt(x.search.runners[0].Machine, u.activeState)
	}
	bindings, followers := [][]edit.Edit{u.resetKeys()}, [][]edit.Edit{}
	for _, target := range xslices.Distinct([]model.StateName{away, before}) {
		bindings, followers = append(bindings, u.request(target, away)), append(followers, u.followPointer(target))
	}
	offerFirst := func(candidates [][]edit.Edit, affectsOtherStates bool) {
		for _, edits := range candidates {
			if len(edits) == 0 {
				continue
			}
			fix := edit.Batch(describeFixes(joinReleaseAndLeave(edits)), edits...)
			fixed := x.compileWith(fix)
			if fixed != nil && x.ends(fixed, u) && (!affectsOtherStates || x.changesNothingElse(fixed, fix.Name)) {
				fixes = append(fixes, fix)
				return
			}
		}
	}
	offerFirst(bindings, true)
	// For a press it is worth offering as well, since it also sees a release outside the widget.
	if len(fixes) == 0 || u.input.heldKind == heldPress {
		offerFirst(followers, false)
	}
	return fixes
}

// The ends of the names of the edits that add a binding.
const onRelease, onLeave = " when the pointer is released", " when the pointer leaves"

// joinReleaseAndLeave returns edits with the same effect, in which two bindings that do the same on a release and a leave share a name.
func joinReleaseAndLeave(edits []edit.Edit) []edit.Edit {
	if action, releases := strings.CutSuffix(edits[0].Name, onRelease); releases && len(edits) > 1 {
		if part, leaves := strings.CutPrefix(edits[1].Name, action+onLeave); leaves {
			return append([]edit.Edit{edit.Batch(edits[0].Name+" or leaves"+part, edits[:2]...)}, edits[2:]...)
		}
	}
	return edits
}

// restAfter returns the states that a program rests in after the path to a node and some inputs, with a long wait after each input.
func (x *endFixer) restAfter(program *runtime.Program, n *node, inputs ...*model.Step) []model.StateName {
	const longEnough = time.Minute
	steps := mergeWaits(n.path())
	for _, input := range inputs {
		steps = append(steps, *input, tester.WaitStep(longEnough))
	}
	return x.play(program, steps, nil).Machine.Active()
}

// ends reports whether a fixed program still shows an input, and no longer does once that has ended in any way.
func (x *endFixer) ends(fixed *runtime.Program, u *unendedInput) bool {
	h := u.input
	restsAs := func(inputs []*model.Step, original ...*model.Step) bool {
		return slices.Equal(x.restAfter(fixed, u.from, inputs...), x.restAfter(x.program, u.from, original...))
	}
	whole, meant := []*model.Step{h.on, h.off}, []*model.Step{{}}
	if u.onlyIfDragged {
		meant = whole
	}
	dragFails := func(drag []*model.Step) bool { return !restsAs([]*model.Step{h.on, drag[0], drag[1]}, drag[0]) }
	return restsAs(whole[:1], h.on) && restsAs(whole, meant...) &&
		(h.heldKind != heldPress || !slices.ContainsFunc(h.place.drags(), dragFails))
}

// changesNothingElse reports whether the end of each input leads where it did before a fix, except from the states that outlast their
// inputs. A binding applies in every state, so one that ends a press could also close a page.
func (x *endFixer) changesNothingElse(fixed *runtime.Program, name string) bool {
	if harmless, known := x.harmless[name]; known {
		return harmless
	}
	isUnended := func(state model.StateName) bool { return x.unended[state] }
	x.harmless[name] = !slices.ContainsFunc(x.situations, func(n *node) bool {
		if !slices.Equal(x.restAfter(fixed, n), x.restAfter(x.program, n)) {
			return false // the fix has already made a difference on the way here
		}
		inputs := xslices.Map(x.search.pointer.moves(n.pointer), func(m move) *model.Step { return m.step })
		if n.machines[0].Focused() {
			inputs = append(inputs, &model.Step{Focus: new(false)})
		}
		// If nothing reacted to a release before, the search may not have pressed here.
		if n.pointer.place != nil && !n.pointer.pressed {
			inputs = append(inputs, n.pointer.release())
		}
		return slices.ContainsFunc(inputs, func(input *model.Step) bool {
			was := x.restAfter(x.program, n, input)
			return !slices.ContainsFunc(was, isUnended) && !slices.Equal(was, x.restAfter(fixed, n, input))
		})
	})
	return x.harmless[name]
}

// bindingsFor returns the pointer bindings of the state's machine that an event on the input's place may reach.
func (u *unendedInput) bindingsFor(event model.PointerEvent) []model.PointerBinding {
	return xslices.Filter(pointerBindings(u.def, event), func(b model.PointerBinding) bool {
		_, byTag := b.WidgetName.Tag()
		isBound := func(part model.PartName) bool { return model.Same(part, b.WidgetName) }
		return byTag || model.IsNone(b.WidgetName) || slices.ContainsFunc(u.input.place.parts, isBound)
	})
}

// leftPart returns the part whose leaving should end the input, or "" for the whole widget.
func (u *unendedInput) leftPart() (part model.PartName) {
	event := model.PointerEnter
	if u.input.heldKind == heldPress {
		event = model.PointerUp
	}
	for _, b := range u.bindingsFor(event) {
		if !model.IsNone(b.WidgetName) && (u.onlyIfDragged || u.input.heldKind == heldHover) {
			part = b.WidgetName
		}
	}
	return part
}

// resetKeys returns the bindings that put back the keys which the input's own bindings write.
func (u *unendedInput) resetKeys() (edits []edit.Edit) {
	if u.input.place == nil {
		return nil
	}
	for _, b := range u.bindingsFor(*u.input.on.Pointer) {
		if model.IsNone(b.Key) {
			continue
		}
		value := u.from.machines[0].Get(b.Key).Constant()
		if value.Kind == model.NoValue {
			value.Kind = b.Value.Kind
		}
		action := fmt.Sprintf("Set %s to %s", b.Key, model.Spell(value.String()))
		if u.input.heldKind == heldPress {
			edits = append(edits, u.bind(action, model.PointerBinding{Event: model.PointerUp, Key: b.Key, Value: value})...)
		}
		leave := model.PointerBinding{Event: model.PointerLeave, WidgetName: b.WidgetName, Key: b.Key, Value: value}
		edits = append(edits, u.bind(action, leave)...)
	}
	return edits
}

// request returns the bindings that request a state when the input ends, and the transitions that those need. The pointer's leaving
// requests away instead.
func (u *unendedInput) request(target, away model.StateName) (edits []edit.Edit) {
	bind := func(event model.PointerEvent, part model.PartName, state model.StateName) {
		binding := model.PointerBinding{Event: event, WidgetName: part, Request: model.Request{TargetState: state}}
		edits = append(edits, u.bind("Request "+string(state), binding)...)
	}
	targets := []model.StateName{away}
	if u.input.heldKind == heldPress && !u.onlyIfDragged {
		bind(model.PointerUp, "", target)
		targets = xslices.Distinct([]model.StateName{target, away})
	}
	if u.input.place != nil {
		bind(model.PointerLeave, u.leftPart(), away)
	} else if u.def.FocusAware && model.IsNone(u.def.FocusLostState) {
		edits = append(edits, edit.Batch(fmt.Sprintf("Request %s when the focus is lost", away), edit.Set("FocusLostState", away)))
	}
	for _, state := range targets {
		allows := func(t *model.Transition) bool {
			return t.Trigger == model.TriggerManual && model.Same(t.ToState, state) &&
				(model.IsNone(t.FromState) || model.Same(t.FromState, u.state))
		}
		if len(u.def.Transitions) > 0 && !slices.ContainsFunc(u.def.Transitions, allows) {
			added := model.Transition{FromState: u.state, ToState: state}
			edits = append(edits, edit.Batch(addTransitionPrefix+added.String(), edit.Connect(u.state, state)))
		}
	}
	return edits
}

// bind returns the edit that adds a pointer binding, unless the machine has one that does the same.
func (u *unendedInput) bind(action string, binding model.PointerBinding) []edit.Edit {
	if slices.ContainsFunc(u.bindingsFor(binding.Event), func(b model.PointerBinding) bool {
		return (model.Same(b.WidgetName, binding.WidgetName) || binding.Event == model.PointerUp) &&
			model.Same(b.Key, binding.Key) && model.Same(b.TargetState, binding.TargetState)
	}) {
		return nil
	}
	when := onRelease
	if binding.Event == model.PointerLeave {
		when = words.JoinNonEmpty(" ", onLeave, string(binding.WidgetName))
	}
	list := func(def *model.Definition) []model.PointerBinding { return def.PointerBindings }
	return []edit.Edit{edit.Batch(action+when, pushOnce("PointerBindings", list, binding))}
}

// followPointer returns the edit that leaves the state for another whenever the Pointer view model says that the input is off.
// Unlike a binding, that affects no other state.
func (u *unendedInput) followPointer(target model.StateName) []edit.Edit {
	h := u.input
	requestsState := func(b model.InputBinding) bool { return model.Same(b.TargetState, u.state) }
	// The view model knows nothing of an input action or of a single part, and a first transition would refuse every other request.
	if slices.ContainsFunc(u.def.InputBindings, requestsState) || h.heldKind == heldHover && u.leftPart() != "" ||
		len(u.def.Transitions) == 0 {
		return nil
	}
	var edits []edit.Edit
	binding, isBound := xslices.Find(u.def.ViewModelBindings, func(b model.ViewModelBinding) bool {
		return model.Same(b.WidgetViewModelProperty, model.PointerViewModel) && model.Same(b.ViewModelField, h.field)
	})
	if !isBound {
		key := model.KeyName(edit.FreeName(u.def, field.Keys, string(h.field)))
		binding = model.ViewModelBinding{WidgetViewModelProperty: model.PointerViewModel, ViewModelField: h.field, BlackboardKey: key}
		keys := func(def *model.Definition) []model.BlackboardKey { return def.Blackboard }
		bindings := func(def *model.Definition) []model.ViewModelBinding { return def.ViewModelBindings }
		edits = append(edits, pushOnce("Blackboard", keys, model.BlackboardKey{Key: key, Type: model.TypeBool}),
			pushOnce("ViewModelBindings", bindings, binding))
	}
	edits = append(edits, edit.Push("Transitions", &model.Transition{
		FromState: u.state, ToState: target, Trigger: model.TriggerCondition,
		Rules: []model.Rule{{Source: model.SourceBlackboardBool, Key: binding.BlackboardKey, Comparison: model.IsFalse}},
	}), edit.Edit{Apply: func(doc model.Document) (model.Document, error) {
		last := len(doc.(*model.Definition).Transitions) - 1
		return edit.SetDefaultBlend(model.Path("Transitions").Index(last)).Apply(doc)
	}})
	return []edit.Edit{edit.Batch(fmt.Sprintf("Go to %s once %s", target, h.whileOff), edits...)}
}

// pushOnce returns an edit that appends an item to a list of a definition, unless the fix of another finding has already done so.
func pushOnce[T any](path model.Path, list func(*model.Definition) []T, item T) edit.Edit {
	return edit.Edit{Apply: func(doc model.Document) (model.Document, error) {
		def, ok := doc.(*model.Definition)
		if ok && slices.ContainsFunc(list(def), func(other T) bool { return reflect.DeepEqual(other, item) }) {
			return doc, nil
		}
		return edit.Push(path, item).Apply(doc)
	}}
}
