package model

import (
	"slices"

	"wbpsm/model/xslices"
)

// Definition is a state machine as a designer authors it.
type Definition struct {
	// The state that the machine starts in.
	InitialState StateName
	// The widget file that this machine animates.
	OwnerWidgetClass Reference `label:"Widget file" refers:"widget" section:"Widget"`
	// A widget kept inside this file. It is used instead of the widget file.
	Widget *Widget `label:"Inline widget" section:"Widget" is:"extension"`
	// The preset that this definition was made from.
	Preset Label
	// The states that the machine can be in.
	States []*State `section:"States"`
	// The allowed changes of state. If there are no transitions, every request is allowed.
	Transitions []*Transition `section:"Transitions"`
	// What happens to a property that no active state animates: it keeps its last value, or returns to its rest value.
	UnanimatedProperties UnanimatedProperties `since:"2" section:"Widget" is:"extension"`
	// Pause and slow down with the game, instead of keeping to real time as a pause menu must. A screen's outermost file decides.
	FollowsGameTime bool `file:"bFollowsGameTime" since:"2" section:"Widget" is:"extension"`
	// The values that rules read and actions write, with their types and defaults.
	Blackboard []BlackboardKey `section:"Blackboard" item:"key" is:"extension"`
	// Enhanced Input actions that request a state.
	InputBindings []InputBinding `section:"Inputs"`
	// Gameplay events that request a state.
	GasEventBindings []GasEventBinding `label:"Gameplay event bindings" section:"Inputs"`
	// Pointer events that request a state.
	PointerBindings []PointerBinding `section:"Inputs" is:"extension"`
	// Request a state whenever the widget gains or loses focus.
	FocusAware bool `file:"bEnableFocusAwareTransitions" label:"Follow focus" section:"Focus and activation"`
	// The state requested when the widget gains focus.
	FocusGainedState StateName `label:"Focus gained" section:"Focus and activation"`
	// The state requested when the widget loses focus.
	FocusLostState StateName `label:"Focus lost" section:"Focus and activation"`
	// The states requested when a CommonUI widget is activated and deactivated.
	Activation Activation `section:"Focus and activation" is:"extension"`
	// View-model fields that are kept equal to blackboard keys.
	ViewModelBindings []ViewModelBinding `label:"View-model bindings" section:"Blackboard"`
	// Bool keys that are true while the machine holds a gameplay tag.
	TagPropertyMap []TagProperty `label:"Tags as keys" item:"tag" section:"Blackboard" is:"extension"`
	// The definition's own clips. A state plays one of these in preference to a clip of the widget that has the same name.
	Clips []Clip `since:"2" section:"Clips" is:"extension"`
	// The definition's own curves, for bindings that name no atlas.
	Curves []Curve `section:"Curves" is:"extension"`
	// What must hold whatever the player and the game do.
	Requirements []Requirement `since:"2" section:"Requirements" is:"extension"`
	// The verifier's findings that are intended, each with the reason.
	AcceptedFindings []AcceptedFinding `item:"finding" section:"Accepted findings" is:"extension"`
	// The positions of things in the graph. They have no effect on what the machine does.
	Layout Layout `section:"Layout" is:"cosmetic"`

	Extra *Extra
}

// FileKind implements [Document].
func (*Definition) FileKind() FileKind { return DefinitionFile }

// State returns the first state with a name, or nil.
func (d *Definition) State(name StateName) *State {
	return xslices.First(d.States, func(state *State) bool { return !IsNone(name) && Same(state.StateName, name) })
}

// StateIndexes maps each state name, passed through [Fold], to the index of the first state with that name.
func (d *Definition) StateIndexes() map[StateName]int {
	indexes := make(map[StateName]int, len(d.States))
	for i := len(d.States) - 1; i >= 0; i-- {
		indexes[Fold(d.States[i].StateName)] = i
	}
	delete(indexes, "")
	return indexes
}

// BlackboardKey declares a key.
type BlackboardKey struct {
	// The name that rules and actions use.
	Key KeyName `is:"declares"`
	// The key's type.
	Type KeyType `is:"always"`
	// The value that the key starts with.
	Default Value
	// The game writes this key too. Otherwise the verifier takes a key that the machine writes to belong to the machine.
	WrittenByGame bool `file:"bWrittenByGame" label:"The game writes it" since:"2"`

	Extra *Extra
}

// InputBinding requests a state when an Enhanced Input action fires.
type InputBinding struct {
	// The input action, by asset name or object path.
	InputAction Asset
	// The phase of the input action that makes the request.
	TriggerEvent TriggerEvent
	Request
	Response

	Extra *Extra
}

// GasEventBinding requests a state when a gameplay event fires.
type GasEventBinding struct {
	// The event's tag. Its child tags match too.
	EventTag Tag
	Request
	Response

	Extra *Extra
}

// PointerBinding requests a state, writes a key, or both, when the pointer does something to the widget.
type PointerBinding struct {
	// What the pointer does.
	Event PointerEvent `is:"always"`
	// The part that the pointer must be on. If it is empty, any part matches.
	WidgetName PartName `label:"Part" none:"Any part"`
	// The blackboard key to write, whatever state the machine is in. With a key, the binding need not request a state.
	Key KeyName `label:"Set key" since:"2"`
	// The value that the key gets.
	Value Value `label:"To" since:"2"`
	Request
	Response

	Extra *Extra
}

// Request asks a machine for a state.
type Request struct {
	// The state to request.
	TargetState StateName
	// Skip the transitions and their rules. The current state's interrupt priority still applies.
	Force bool `file:"bForce"`
	// A forced request needs at least the current state's interrupt priority.
	CallerPriority int `when:"bForce=true"`
}

// Activation binds the CommonUI life cycle to two states.
type Activation struct {
	// The state requested when the widget is activated.
	ActivatedState StateName `label:"Activated"`
	// The state requested when the widget is deactivated.
	DeactivatedState StateName `label:"Deactivated"`
	// Skip the transitions and their rules.
	Force bool `file:"bForce"`

	Extra *Extra
}

// The view model that every widget has, and its fields.
const (
	PointerViewModel ViewModelName = "Pointer"
	PointerHovered   FieldName     = "IsHovered"
	PointerPressed   FieldName     = "IsPressed"
	// PointerFocused is true while the widget has focus. A machine has this field only if one of its files refers to it.
	PointerFocused FieldName = "IsFocused"
	// PointerFocusedPart is the name of the widget's part that has the focus, or None. It too exists only if a file refers to it.
	PointerFocusedPart FieldName = "FocusedPart"
)

// ViewModelBinding keeps a view model's field and a blackboard key equal.
type ViewModelBinding struct {
	// The widget's view model. Every widget has one named Pointer.
	WidgetViewModelProperty ViewModelName `label:"View model"`
	// The field of that view model.
	ViewModelField FieldName `label:"Field"`
	// The key that is kept equal to the field.
	BlackboardKey KeyName `label:"Key"`
	// Whether the field is copied to the key, the key to the field, or both.
	Direction Direction

	Extra *Extra
}

// TagProperty sets a bool key to true while the machine holds a gameplay tag, and to false otherwise.
type TagProperty struct {
	// The tag to watch. Its child tags count too.
	Tag Tag
	// The bool key to set.
	Key KeyName

	Extra *Extra
}

// Layout holds the positions of things in the graph.
type Layout struct {
	// The top left corner of each state's node.
	Nodes Map[StateName, Position] `label:"Node positions" item:"position"`
	// Titled boxes drawn behind the nodes.
	Groups []GroupBox `label:"Group boxes" item:"group box"`
	// Sticky notes.
	Notes []Note

	Extra *Extra
}

// Position is the position of a state's node in the graph, with the size of the comment above it.
type Position struct {
	// The distance to the right.
	X float64 `is:"always"`
	// The distance down.
	Y float64 `is:"always"`
	// The width of the comment that shows the state's notes. With 0 it is as wide as the node.
	CommentWidth float64
	// The height of that comment. With 0 it fits the notes, up to three lines.
	CommentHeight float64

	Extra *Extra
}

// Box is a rectangle, by its top left corner and its size.
type Box struct {
	// The left edge.
	X float64
	// The top edge.
	Y float64
	// The distance from the left edge to the right.
	Width float64
	// The distance from the top edge to the bottom.
	Height float64
}

// GroupBox is a titled box drawn behind the nodes of the graph.
type GroupBox struct {
	// The heading of the box.
	Title string
	Box
	// The colour of the box.
	Color Color `label:"Colour"`

	Extra *Extra
}

// Note is a sticky note in the graph.
type Note struct {
	// What the note says.
	Text string `is:"multiline"`
	Box
	// The note's background colour.
	Color Color `label:"Colour"`

	Extra *Extra
}

// IsPointerField reports whether every widget's Pointer view model offers a field.
func IsPointerField(name FieldName) bool {
	return Same(name, PointerHovered) || Same(name, PointerPressed) || Same(name, PointerFocused) || Same(name, PointerFocusedPart)
}

// FollowsFocus reports whether the machine can react to a change of focus.
func (d *Definition) FollowsFocus() bool {
	return d.FocusAware || slices.ContainsFunc(d.ViewModelBindings, func(b ViewModelBinding) bool {
		return Same(b.WidgetViewModelProperty, PointerViewModel) && Same(b.ViewModelField, PointerFocused)
	})
}
