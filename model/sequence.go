package model

// Sequence is a test: inputs for a machine, and what is expected after each.
type Sequence struct {
	// The definition or group to test.
	Definition Reference `refers:"definition,group" is:"extension"`
	// The state to start in, instead of the definition's own.
	InitialState StateName
	// What the test shows.
	Description string `is:"multiline"`
	// Also fail a step on the errors that the fuzzer looks for: an endless loop of transitions, a pose that is not finite,
	// a wait whose result changes when it is split into shorter ticks, or a broken requirement.
	FailOnFaults bool `file:"bFailOnFaults" is:"extension"`
	// The inputs, in order.
	Steps []Step

	Extra *Extra
}

// FileKind implements [Document].
func (*Sequence) FileKind() FileKind { return SequenceFile }

// Step holds at most one input, and ends with a tick of length zero.
type Step struct {
	// Request this state.
	TargetState StateName `is:"input"`
	// Force the request.
	Force bool `file:"bForce"`
	// The priority of a forced request.
	CallerPriority int `when:"bForce=true" is:"extension"`
	// Queue a request for this state.
	Queue StateName `section:"Other requests" is:"input"`
	// Request the state that was left last.
	GoBack bool `section:"Other requests" is:"input"`
	// Let this much real time pass.
	Wait *Seconds `is:"input"`
	// Split the wait into this many ticks a second, instead of using a single tick.
	Fps float64 `label:"Ticks a second"`
	// Write these blackboard keys.
	Set Map[KeyName, Value] `item:"key" section:"Values" is:"input"`
	// Set what these condition functions return.
	Functions Map[FunctionName, bool] `section:"Values" is:"input"`
	// Write these view-model fields.
	ViewModel Map[ViewModelName, Map[FieldName, Value]] `item:"view model" section:"Values" is:"input"`
	// Send this event.
	Event EventName `section:"Events" is:"input"`
	// Fire this gameplay event.
	GameplayEvent Tag `section:"Events" is:"input"`
	// Add this gameplay tag. Tags are counted, so each AddTag needs its own RemoveTag.
	AddTag Tag `section:"Values" is:"input"`
	// Remove this gameplay tag once.
	RemoveTag Tag `section:"Values" is:"input"`
	// Fire this input action.
	Input Asset `section:"Events" is:"input"`
	// The phase of the input action.
	TriggerEvent TriggerEvent `section:"Events"`
	// Do this with the pointer.
	Pointer *PointerEvent `section:"Events" is:"input"`
	// The part under the pointer, or the one that takes the focus.
	WidgetName PartName `label:"Part" section:"Events"`
	// Other parts that get the same pointer event at the same time, such as the button around a label.
	OtherParts []PartName `item:"part" section:"Events" is:"extension"`
	// The pointer enters or leaves the parts but stays on the widget, so only bindings that name one of them match.
	Within bool `file:"bWithin" label:"Stays on the widget" section:"Events" is:"extension"`
	// Give the widget focus, or take it away. With a part, that part takes the focus.
	Focus *bool `section:"Events" is:"input"`
	// Move the focus, as an arrow key or Tab does. With nothing focused, the first part that can take the focus does.
	Navigate *NavigationDirection `since:"2" section:"Events" is:"input"`
	// Give a widget that fills the screen this size, in layout units, in place of 1920 × 1080.
	Viewport *Vector `since:"2" section:"Values" is:"input"`
	// Run the game at this speed from now on: 0 pauses it, and 1 is normal. Only a screen that follows game time is affected.
	GameSpeed *float64 `since:"2" section:"Values" is:"input"`
	// Activate or deactivate the widget.
	Activate *bool `section:"Events" is:"input"`
	// Save the state and the blackboard in this slot.
	SaveSnapshot Label `section:"Life cycle" is:"input"`
	// Restore the state and the blackboard from this slot.
	RestoreSnapshot Label `section:"Life cycle" is:"input"`
	// Freeze the pose for this long.
	Hold *Seconds `section:"Life cycle" is:"input"`
	// Link this clip layer.
	LinkLayer LayerName `section:"Life cycle" is:"input"`
	// Undo the latest link of this layer.
	UnlinkLayer LayerName `section:"Life cycle" is:"input"`
	// Stop the machine, reset it and start it again.
	Recycle bool `section:"Life cycle" is:"input"`
	// Stop the machine.
	Stop bool `section:"Life cycle" is:"input"`
	// A note for whoever reads the results.
	Comment string
	// The machine that the step is for: a group's track or a nested widget, then the states that lead down to a child machine.
	Machine []Label `item:"name" section:"Other requests" is:"extension"`
	// What must be true after the step. If it is left out, the step's request must not be refused.
	Expect *Expect `is:"extension"`

	Extra *Extra
}

// Expect is what must be true after a step. Maps are compared on the keys given, lists as a whole, and numbers to within 0.0001.
type Expect struct {
	// The step's number; the first is 1.
	Step *int
	// The time since the start.
	Time *Seconds
	// The current state.
	State *StateName
	// The previous state.
	Previous *StateName
	// The time spent in the current state.
	TimeInState *Seconds
	// The current state, then that of each running child.
	Active *[]StateName
	// The state of each track of a group.
	Tracks Map[TrackName, StateName]
	// The state of each nested widget, by the name of the part that holds it.
	Instances Map[PartName, StateName] `label:"Nested widgets" item:"part" since:"2"`
	// The part that has the focus.
	FocusedPart *PartName `since:"2"`
	// Why the step's last refused request was refused; empty if none was.
	Blocked *string
	// How many bindings the step's input matched.
	Matched *int
	// The states entered in this step, in order.
	Entered *[]StateName
	// The functions called in this step, in order.
	Calls *[]FunctionName
	// The cues played in this step, in order.
	Effects *[]Label
	// The values of blackboard keys.
	Blackboard Map[KeyName, Value] `item:"key"`
	// The values of view-model fields.
	ViewModels Map[ViewModelName, Map[FieldName, Value]]
	// The tags held, sorted.
	Tags *[]Tag
	// The input contexts, from the highest priority down.
	InputContexts *[]Asset
	// The property values of parts.
	Pose Map[PartName, ExpectedLook] `item:"part"`
	// The trace of this step.
	Events *[]Map[Label, Value]

	Extra *Extra
}
