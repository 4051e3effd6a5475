package edit

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
)

// EntranceEvent is the event that starts an [Entrance].
const EntranceEvent model.EventName = "Enter"

// HasEntrance reports whether a definition starts by waiting for the [EntranceEvent].
func HasEntrance(def *model.Definition) bool {
	return !model.IsNone(def.InitialState) && slices.ContainsFunc(def.Transitions, func(t *model.Transition) bool {
		return t.Trigger == model.TriggerOnEvent && model.Same(t.EventName, EntranceEvent) && model.Same(t.FromState, def.InitialState)
	})
}

// Entrance makes a definition's widget start hidden, and then fade in and rise into place when the machine receives the
// [EntranceEvent]. root is the root part of the definition's widget.
func Entrance(def *model.Definition, root *model.Part) Edit {
	const rise, length = 32, 0.35
	waiting := model.StateName(FreeName(def, field.States, "Waiting"))
	entering := model.StateName(FreeName(def, field.States, "Entering"))
	shown := root.RestLook()
	hidden := shown
	hidden.RenderOpacity, hidden.RenderTranslation[1] = 0, shown.RenderTranslation[1]+rise

	edits := []Edit{keepRequests(Allow)}
	// Returning to rest could change the look of a machine whose states rely on the values that others leave.
	returnsToRest := def.UnanimatedProperties == model.UnanimatedRest || !slices.ContainsFunc(def.States, mayAnimate)
	if returnsToRest {
		edits = append(edits, Set("UnanimatedProperties", model.UnanimatedRest))
	}
	first := len(def.States)
	waitingAt, enteringAt := entrancePositions(def)
	edits = append(edits, AddState(waiting, waitingAt), AddState(entering, enteringAt), Set("InitialState", waiting))
	for i, to := range []model.Look{hidden, shown} {
		for _, target := range []model.Target{model.TargetRenderOpacity, model.TargetRenderTranslation} {
			edits = append(edits, Animate(first+i, Motion{Target: target, From: hidden, To: to, Length: length}))
		}
	}
	// A widget that is only transparent would still take clicks and the focus while it waits.
	hidden.Visibility = false
	edits = append(edits, Animate(first, Motion{Target: model.TargetVisibility, From: hidden, To: hidden}))
	if !returnsToRest {
		// If a request cuts the entrance short, the widget must not stay hidden in a state that does not animate these properties.
		waits, enters := model.Path("States").Index(first), model.Path("States").Index(first+1)
		edits = append(edits,
			Set(waits.Field("bRestoreState"), true), Set(enters.Field("bRestoreState"), true), Set(waits.Field("PlayMode"), model.PlayLoop))
	}
	edits = append(edits, onDefinition("", func(next *model.Definition) error {
		next.Transitions = withCopies(next.Transitions, []*model.Transition{
			{FromState: waiting, ToState: entering, Trigger: model.TriggerOnEvent, EventName: EntranceEvent},
			withDefaultBlend(model.Transition{FromState: entering, ToState: restingState(def), Trigger: model.TriggerOnAnimationFinished}),
		}, transitionID)
		return nil
	}))
	return Batch("Add an entrance", edits...)
}

// entrancePositions returns positions for the nodes of the two new states, in a row outside the graph. The entering state is in the
// same column as the state that it leads to. The row is above the graph, or below it if the wire would cross fewer nodes from there.
// Both positions are nil if the state that it leads to has no position.
func entrancePositions(def *model.Definition) (waiting, entering *geom.Point) {
	const column, row = 300, 160
	layout, resting := def.Layout, restingState(def)
	at := slices.IndexFunc(layout.Nodes, func(n node) bool { return model.Same(n.Key, resting) })
	if at < 0 {
		return nil, nil
	}
	target := layout.Nodes[at].Value
	top, bottom, moreAbove := target.Y-row, target.Y+row, 0
	for _, n := range layout.Nodes {
		top, bottom = min(top, n.Value.Y-row), max(bottom, n.Value.Y+row)
		if math.Abs(n.Value.X-target.X) < column/2 {
			moreAbove += cmp.Compare(target.Y, n.Value.Y)
		}
	}
	for _, box := range slices.Concat(
		xslices.Map(layout.Groups, func(g model.GroupBox) model.Box { return g.Box }),
		xslices.Map(layout.Notes, func(n model.Note) model.Box { return n.Box })) {
		top, bottom = min(top, box.Y-row), max(bottom, box.Y+box.Height+row/2)
	}
	y := top
	if moreAbove > 0 {
		y = bottom
	}
	return new(geom.Pt(target.X-column, y)), new(geom.Pt(target.X, y))
}

func mayAnimate(s *model.State) bool {
	return len(s.CurveAtlasBindings) > 0 || !model.IsNone(s.AnimationName) || !model.IsNone(s.StateClass) ||
		!model.IsNone(s.SubMachineDefinition)
}

// restingState returns the state that a widget should be in when nobody interacts with it. For a button this is the conduit that it
// enters when the pointer leaves, because that conduit checks for hover and focus.
func restingState(def *model.Definition) model.StateName {
	for _, binding := range def.PointerBindings {
		if state := def.State(binding.TargetState); binding.Event == model.PointerLeave && state != nil && state.Kind == model.KindConduit {
			return state.StateName
		}
	}
	return def.InitialState
}

// DoAtStart adds an action that runs on entering a definition's initial state, unless the state already has it. If the definition has
// no states, it first adds an initial state.
func DoAtStart(action model.Action) Edit {
	return Edit{Name: "Add an action", Apply: func(doc model.Document) (model.Document, error) {
		def, ok := doc.(*model.Definition)
		if ok && len(def.States) == 0 {
			return Batch("", AddState("Open", nil), DoAtStart(action)).Apply(doc)
		}
		if !ok || def.State(def.InitialState) == nil {
			return nil, errors.New("the machine has no initial state")
		}
		initial := def.State(def.InitialState)
		if slices.ContainsFunc(initial.OnEnter, func(a model.Action) bool {
			return a.Do == action.Do && a.Value == action.Value && a.To == action.To && model.Same(a.WidgetName, action.WidgetName)
		}) {
			return doc, nil
		}
		return Push(model.Path("States").Index(slices.Index(def.States, initial)).Field("OnEnter"), action).Apply(doc)
	}}
}
