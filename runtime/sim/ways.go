package sim

import (
	"fmt"
	"math"

	"wbpsm/model"
	"wbpsm/runtime"
)

// Way is one way out of a machine's current state.
type Way struct {
	Machine runtime.Machine
	To      model.StateName
	// Trigger is Manual for a request. For an Event it has a name; any other fires by itself, and taking it forces it.
	Trigger model.Trigger
	Event   model.EventName
}

// Ways returns the ways out of the current state of every running machine, one for each target.
func Ways(whole runtime.Machine) []Way {
	var ways []Way
	for _, m := range Running(whole) {
		def, current := m.Definition(), m.State()
		state := def.State(current)
		places := map[model.StateName]int{}
		add := func(way Way) {
			way.Machine = m
			at, seen := places[model.Fold(way.To)]
			switch {
			case model.Same(way.To, current) && state.ReEnterPolicy == model.ReEnterIgnore:
			case !seen:
				places[model.Fold(way.To)], ways = len(ways), append(ways, way)
			case ways[at].Trigger != model.TriggerManual && !way.Trigger.SelfFiring():
				ways[at] = way
			}
		}
		for _, t := range def.Transitions {
			if model.IsNone(t.FromState) || model.Same(t.FromState, current) {
				add(Way{To: t.ToState, Trigger: t.Trigger, Event: t.EventName})
			}
		}
		for i := 0; len(def.Transitions) == 0 && i < len(def.States); i++ {
			add(Way{To: def.States[i].StateName})
		}
		if state.HasTimer() {
			add(Way{To: state.AutoTransitionState, Trigger: model.TriggerTimed})
		}
	}
	return ways
}

// Explain says what taking the way would do, and whether it is open.
func (w Way) Explain() (text string, open bool) {
	switch {
	case w.Trigger == model.TriggerOnEvent:
		return fmt.Sprintf("Send the event %s.", w.Event), true
	case w.Trigger.SelfFiring():
		return fmt.Sprintf("The machine goes to %s by itself. Click to force it now, without a blend.", w.To), true
	}
	if outcome := w.Machine.Check(model.Request{TargetState: w.To}); !outcome.Taken() {
		return refusal(outcome), false
	}
	return fmt.Sprintf("Request %s.", w.To), true
}

func refusal(outcome runtime.Outcome) string {
	return fmt.Sprintf("%s is refused: %s.", outcome.To, outcome)
}

// Take makes the request, or sends the event, that a way needs. A refusal becomes the notice.
func (l *Live) Take(way Way) {
	l.Do(func(runtime.Machine) {
		if way.Trigger == model.TriggerOnEvent {
			way.Machine.Send(way.Event)
			return
		}
		request := model.Request{TargetState: way.To, Force: way.Trigger.SelfFiring(), CallerPriority: math.MaxInt32}
		if outcome := way.Machine.Request(request); !outcome.Taken() {
			l.notice = refusal(outcome)
		}
	})
}
