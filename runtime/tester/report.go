package tester

import (
	"fmt"
	"strings"

	"wbpsm/model"
	"wbpsm/runtime"
)

// Report describes the machine after a step, and what happened during the step. Its JSON form never contains null, and always has every
// field except those that only apply to a screen.
type Report struct {
	Step          int
	Time          float64
	State         model.StateName
	Previous      model.StateName
	TimeInState   float64
	Active        []model.StateName
	Tracks        map[model.TrackName]model.StateName
	Blocked       string
	Matched       int
	Entered       []model.StateName
	Calls         []model.FunctionName
	Effects       []model.Label
	Blackboard    map[model.KeyName]runtime.Value
	ViewModels    map[model.ViewModelName]map[model.FieldName]runtime.Value
	Tags          []model.Tag
	InputContexts []model.Asset
	Pose          map[model.PartName]PartReport
	Events        []Event
	// Instances holds the state of each nested machine in the addressed widget, and FocusedPart the part that has the focus.
	Instances   map[model.PartName]model.StateName `json:",omitempty"`
	FocusedPart model.PartName                     `json:",omitempty"`

	// refusal explains Blocked.
	refusal string
}

// Event is an entry of the trace. A field that does not apply to its kind is empty.
type Event struct {
	Time          float64
	Kind          string
	Track         model.TrackName
	Depth         int
	State         model.StateName
	From, To      model.StateName
	Cause         string
	TransitionTag model.Tag
	BlendTime     model.Seconds
	// Reason is a refusal's name, and Message its explanation.
	Reason  string
	Message string
	Name    string
	Value   runtime.Value
	Age     float64
	Cycle   []model.StateName
	// Tag is the tag of an effect. Interrupted is set if a transition ended before its blend did.
	Tag         model.Tag
	Interrupted bool
	// Instance names the nested widget whose machine the event is about.
	Instance model.PartName `json:",omitempty"`
}

func (s *Session) report(m runtime.Machine) Report {
	h := &s.trace
	r := Report{
		Step: s.steps, Time: m.Time().Seconds(), State: orNone(m.State()), Previous: orNone(m.Previous()),
		TimeInState: m.TimeInState().Seconds(), Active: nonNil(m.Active()), Tracks: map[model.TrackName]model.StateName{},
		Matched: s.driver.matched, Entered: nonNil(h.entered), Calls: nonNil(h.calls), Effects: nonNil(h.effects),
		Blocked: h.refusal.Reason.String(), refusal: h.refusal.String(),
		Blackboard: mapOf(m.Blackboard()), ViewModels: map[model.ViewModelName]map[model.FieldName]runtime.Value{},
		Tags: nonNil(m.Tags()), InputContexts: nonNil(m.InputContexts()), Events: nonNil(h.events),
		Pose: s.poses.Report(Looks(m), s.driver.Viewport), Instances: InstanceStates(m), FocusedPart: m.FocusedPart(),
	}
	if m.Program().IsGroup() {
		for _, track := range s.driver.Machine.Tracks() {
			r.Tracks[track.TrackName()] = orNone(track.State())
		}
	}
	for _, viewModel := range m.ViewModels() {
		r.ViewModels[viewModel.Key] = mapOf(viewModel.Value)
	}
	if h.omitted > 0 {
		warning := fmt.Sprintf("%d more events are left out", h.omitted)
		r.Events = append(r.Events, EventOf(runtime.Event{Time: m.Time(), Kind: runtime.Warning, Name: warning}))
	}
	return r
}

// InstanceStates returns the state of each nested machine inside the addressed widget, by the outermost widget's names.
func InstanceStates(m runtime.Machine) map[model.PartName]model.StateName {
	states := map[model.PartName]model.StateName{}
	for _, inner := range m.Instances() {
		if len(inner.Definition().States) > 0 {
			states[inner.InstanceName()] = orNone(inner.State())
		}
	}
	return states
}

// stepTrace collects the events of the current step for its report.
type stepTrace struct {
	// instance is the nested widget that the step addresses, or "".
	instance model.PartName

	entered []model.StateName
	calls   []model.FunctionName
	effects []model.Label
	refusal runtime.Outcome
	events  []Event
	omitted int
}

func (h *stepTrace) handleEvent(event runtime.Event) {
	isOwn := event.Instance == h.instance
	if !isOwn && h.instance != "" && !strings.HasPrefix(string(event.Instance), string(h.instance)+"/") {
		return
	}
	switch event.Kind {
	case runtime.StateEntering:
		h.entered = append(h.entered, event.State)
	case runtime.FunctionCalled:
		h.calls = append(h.calls, model.FunctionName(event.Name))
	case runtime.EffectPlayed:
		h.effects = append(h.effects, model.Label(event.Name))
	case runtime.TransitionBlocked:
		if isOwn {
			h.refusal = event.Refusal
		}
	default:
	}
	if len(h.events) < MaxEvents {
		h.events = append(h.events, EventOf(event))
	} else {
		h.omitted++
	}
}

// EventOf returns the entry that a report has for an event.
func EventOf(event runtime.Event) Event {
	entry := Event{
		Time: event.Time.Seconds(), Kind: event.Kind.String(), Track: event.Track, Depth: event.Depth,
		State: orNone(event.State), From: event.From, To: event.To, Cause: event.Cause.String(),
		Name: event.Name, Value: event.Value, Age: event.Age.Seconds(), Cycle: nonNil(event.Cycle),
		BlendTime: model.Seconds(event.BlendTime.Seconds()), Tag: event.Tag, Interrupted: event.Interrupted,
		Instance: event.Instance,
	}
	if t := event.Transition; t != nil {
		entry.TransitionTag = t.TransitionTag
	}
	if event.Kind == runtime.TransitionBlocked {
		entry.Reason, entry.Message = event.Refusal.Reason.String(), event.Refusal.String()
	}
	return entry
}

func orNone[N ~string](name N) N { return N(model.Spell(name)) }

// nonNil copies a slice, so that JSON shows [] rather than null for an empty one.
func nonNil[T any](items []T) []T { return append([]T{}, items...) }

func mapOf[K ~string, V any](entries model.Map[K, V]) map[K]V {
	m := make(map[K]V, len(entries))
	for _, entry := range entries {
		m[entry.Key] = entry.Value
	}
	return m
}
