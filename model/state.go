package model

// State is one named state of a machine. Make one with [NewState].
type State struct {
	ID ID `file:"-"`

	// The name that requests and transitions use.
	StateName StateName `label:"Name" is:"declares"`
	// The clip that plays in this state: the definition's own, or else the widget's.
	AnimationName ClipName `label:"Animation" section:"Playback"`
	// How the clip and the curves run. Loop and ping-pong never finish.
	PlayMode PlayMode `section:"Playback"`
	// How fast the clip and the curves run: 2 is twice as fast.
	PlaybackRate float64 `label:"Rate" section:"Playback"`
	// How far into the clip the playback starts.
	StartTime Seconds `section:"Playback"`
	// If the state that was left played the same clip, carry on from its position, in place of the start time.
	ContinuePlayback bool `file:"bContinuePlayback" since:"2" section:"Playback" is:"extension"`
	// Restore the properties that this state animated when it finishes or is left.
	RestoreState bool `file:"bRestoreState" label:"Restore after" section:"Playback"`
	// What a request for this state does while it is the current one.
	ReEnterPolicy ReEnterPolicy `label:"On re-entry" section:"Playback"`
	// The caller priority that a forced request needs to leave this state.
	InterruptPriority int `section:"Timing and priority"`
	// How long after entry the machine moves on by itself. Zero means never.
	AutoTransitionDelay Seconds `label:"Move on after" section:"Timing and priority"`
	// The state that the machine moves on to. No transition is needed, and no rules are checked.
	AutoTransitionState StateName `label:"Move on to" section:"Timing and priority"`
	// The widget's function that is called on entry.
	EntryFunctionName FunctionName `label:"Entry function" section:"Functions and actions"`
	// The widget's function that is called on exit.
	ExitFunctionName FunctionName `label:"Exit function" section:"Functions and actions"`
	// The input mapping context that is added on entry.
	EntryInputContext Asset `label:"Add on entry" section:"Input contexts"`
	// The priority of the context that is added.
	EntryInputContextPriority int `label:"Its priority" section:"Input contexts"`
	// The input mapping context that is removed on exit.
	ExitInputContext Asset `label:"Remove on exit" section:"Input contexts"`
	// A label for grouping related states.
	Group Label `section:"Notes and colour" is:"cosmetic"`
	// The tags that are held while this state is active.
	StateTags []Tag `label:"Tags" section:"Gameplay tags"`
	// Notes for other designers.
	DesignerNotes string `label:"Notes" section:"Notes and colour" is:"multiline,cosmetic"`
	// The accent colour of this state's node in the graph.
	EditorNodeColor Color `label:"Node colour" section:"Notes and colour" is:"cosmetic"`
	// The definition of a machine that runs while this state is active.
	SubMachineDefinition Reference `label:"Definition" refers:"definition" section:"Child machine"`
	// Whether this state runs alongside its child, pauses while the child runs, or cannot be left until the child is done.
	SubMachineMode SubMachineMode `label:"Mode" section:"Child machine"`
	// Start the child in the state where it was last stopped.
	ResumeSubMachine bool `file:"bResumeSubMachine" label:"Resume" section:"Child machine" is:"extension"`
	// When this machine is a child, it is done once it has played this state.
	FinalState bool `file:"bFinalState" section:"Child machine" is:"extension"`
	// This state is meant to show values that earlier states left, so the verifier lets its look depend on the path.
	KeepsValues bool `file:"bKeepsValues" label:"Keeps its values" since:"2" section:"Verifying" is:"extension"`
	// The game enters this state with a forced request, so the verifier tries that too.
	EnteredByGame bool `file:"bEnteredByGame" label:"The game enters it" since:"2" section:"Verifying" is:"extension"`
	// How long the curves take from start to end.
	CurveAtlasDuration Seconds `label:"Duration" section:"Curves"`
	// The properties that curves animate in this state.
	CurveAtlasBindings []CurveBinding `label:"Bindings" section:"Curves"`
	// A conduit is never the current state: it only chooses one of its outgoing transitions.
	Kind StateKind `section:"Kind and class" is:"extension"`
	// What happens on entry, after the entry function.
	OnEnter []Action `label:"On entry" item:"action" section:"Functions and actions" is:"extension,joined"`
	// What happens on exit, after the exit function.
	OnExit []Action `item:"action" section:"Functions and actions" is:"extension,joined"`
	// The events that this state postpones until the next state.
	DeferredEvents []EventName `section:"Events and notifies" is:"extension"`
	// The events that this state handles without being left.
	InternalEvents []InternalEvent `section:"Events and notifies" is:"extension,joined"`
	// The state class that this state inherits its fields from. The state's own fields override the class's.
	StateClass Reference `label:"Class" refers:"class" section:"Kind and class" is:"extension"`
	// The values of the class's parameters: constants, or blackboard keys that are read on entry.
	Parameters Map[ParameterName, Value] `section:"Kind and class" is:"extension,linkable"`
	// Gameplay events and effects that fire as the playback reaches them.
	Notifies []Notify `item:"notify" section:"Events and notifies" is:"extension"`
	// Spans of the playback during which tags are held.
	TagWindows []TagWindow `section:"Events and notifies" is:"extension"`

	Extra *Extra
}

// NewState returns a state with every other field at its default.
func NewState(name StateName) *State { return &State{StateName: name, PlaybackRate: 1} }

// HasTimer reports whether the state moves on by itself after a delay.
func (s *State) HasTimer() bool {
	return s.AutoTransitionDelay.Duration() > 0 && !IsNone(s.AutoTransitionState)
}

// PlaysWithoutClip reports whether the state has a playback, of length CurveAtlasDuration, even if it has no clip.
func (s *State) PlaysWithoutClip() bool {
	return len(s.CurveAtlasBindings)+len(s.TagWindows)+len(s.Notifies) > 0
}

// CurveBinding animates one property with a curve. Make one with [NewCurveBinding].
type CurveBinding struct {
	// The part to animate, or "#Tag" for every part with that tag.
	WidgetName PartName `label:"Part" none:"The root"`
	// The atlas file that holds the curve.
	Atlas Reference `refers:"atlas" none:"This file"`
	// The curve, which is sampled from time 0 to time 1 over the duration.
	Curve CurveName
	// The property to animate. Pairs take X from the curve's R and Y from its G.
	Target Target `label:"Property" is:"always"`
	// The channel of the curve that drives a single number.
	Channel Channel `when:"Target=scalar"`
	// The part is visible while the channel is at or above this.
	VisibilityThreshold float64 `label:"Threshold" when:"Target=bool"`

	Extra *Extra
}

// NewCurveBinding returns a binding with every field at its default.
func NewCurveBinding() CurveBinding { return CurveBinding{VisibilityThreshold: 0.5} }

// Action is one thing that a machine does on entry, on exit, along a transition or for an event.
type Action struct {
	// What to do.
	Do Verb `is:"always"`
	// The blackboard key to write.
	Key KeyName `when:"Do=Set|Add|Toggle"`
	// The value, event, tag, function or seconds that the action needs.
	Value Value `when:"Do=Set|Add|Send|AddTag|RemoveTag|Call|Hold" is:"linkable"`
	// Who gets the event: this machine, its nested widgets, its parent widget, the parent's other nested widgets, or the other tracks.
	To Recipient `label:"Send to" since:"2" when:"Do=Send"`
	// The part that gets the event: a nested widget, a list or panel that holds nested widgets, or "#Tag".
	WidgetName PartName `label:"Part" none:"All of them" since:"2" when:"To=Instances"`
	// The name of a nested widget or list in the parent widget. If this is empty, all the parent's other nested widgets get the event.
	Sibling Label `none:"All of them" since:"2" when:"To=Siblings"`
	// The track of the group that gets the event. If this is empty, all the other tracks get it.
	Track TrackName `since:"2" when:"To=Tracks"`
	// How much later each nested widget gets the event than the one before it.
	Stagger Seconds `since:"2" when:"To=Instances|Siblings"`

	Extra *Extra
}

// InternalEvent handles an event without leaving the state.
type InternalEvent struct {
	// The event to handle.
	EventName EventName `label:"Event"`
	// What happens when it arrives.
	Actions []Action

	Extra *Extra
}

// Notify fires each time the playback reaches a position.
type Notify struct {
	// The position in the playback.
	Time Seconds `is:"always"`
	// A gameplay event goes to this machine's bindings; an effect goes to the widget's effect banks.
	Kind NotifyKind
	// The tag of the event or effect.
	Tag Tag

	Extra *Extra
}

// TagWindow holds tags during a span of the playback.
type TagWindow struct {
	// The position at which the window opens.
	Start Seconds `is:"always"`
	// The position at which the window closes.
	End Seconds
	// The tags that are held while it is open.
	Tags []Tag
	// The effect that plays as it opens.
	EffectTag Tag `label:"Effect"`

	Extra *Extra
}
