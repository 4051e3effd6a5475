package runtime

import (
	"time"

	"wbpsm/model"
)

// EventKind is what an [Event] reports.
type EventKind uint8

// The kinds of event. The comments name the fields that each sets, beside Time, Track, Depth and State.
const (
	TransitionBegin   EventKind = iota // From, To, Cause, Transition, Through; for an event, Name
	StateExited                        // Cause; for an event, Name
	StateEntering                      // the state has become current; nothing of its entry has run yet
	StateChanged                       // From, To, Cause, Transition
	StateEntered                       // the entry is complete, its child's too
	StateFinished                      // the state's playback has ended, and any child that it waits for is done
	TransitionBlocked                  // From, To, Refusal
	BlackboardChanged                  // Name, Value
	FunctionCalled                     // Name
	NotifyFired                        // Name is the gameplay event's tag
	EffectPlayed                       // Tag; Name is the cue
	EffectUnanswered                   // Tag, which is also the Name
	EventDeferred                      // Name
	EventDropped                       // Name
	EventHandled                       // Name, Age
	EventIgnored                       // Name
	Runaway                            // Cycle
	Warning                            // Name is the message
	TransitionEnd                      // the change is complete and its blend is over: From, To, Cause, Transition, Interrupted
)

var eventKindNames = [...]string{
	"TransitionBegin", "StateExited", "StateEntering", "StateChanged", "StateEntered", "StateFinished",
	"TransitionBlocked", "BlackboardChanged", "FunctionCalled", "NotifyFired", "EffectPlayed", "EffectUnanswered",
	"EventDeferred", "EventDropped", "EventHandled", "EventIgnored", "Runaway", "Warning", "TransitionEnd",
}

func (k EventKind) String() string { return eventKindNames[k] }

// Cause is why a state was left or entered.
type Cause uint8

// The causes.
const (
	NoCause Cause = iota
	CauseStart
	CauseRequest
	CauseBack
	CauseEvent
	CauseTimeout
	CauseFinish
	CauseCondition
	CauseAuto
	CauseParent
	CauseStop
	CauseRestore
)

var causeNames = [...]string{"", "Start", "Request", "Back", "Event", "Timeout", "Finish", "Condition", "Auto", "Parent", "Stop", "Restore"}

func (c Cause) String() string { return causeNames[c] }

// Event is one entry of a machine's trace.
type Event struct {
	Time time.Duration
	Kind EventKind
	// Track and Depth tell the machine: a top machine has depth 0. Definition is what it runs, and State its current state.
	Track      model.TrackName
	Depth      int
	Definition *model.Definition
	State      model.StateName

	From, To   model.StateName
	Cause      Cause
	Transition *model.Transition   // nil for a change that used no edge
	Through    []*model.Transition // the edges out of conduits that the change took
	Refusal    Outcome
	Name       string
	Tag        model.Tag
	Value      Value
	Age        time.Duration
	Cycle      []model.StateName
	// Interrupted tells that another change, or a stop, came before the end of the blend.
	Interrupted bool
}

func (n *node) tell(event Event) {
	t := n.track
	if !t.listening() {
		return
	}
	event.Time, event.Track, event.Depth = t.now, t.program().name, int(n.depth)
	event.Definition, event.State = n.def.Definition, n.state.name()
	for _, l := range t.hooks.listeners {
		if l.hear != nil {
			l.hear(event)
		}
	}
}
