package model

// Group is several machines that run side by side on one widget.
type Group struct {
	// The widget file that the tracks animate.
	OwnerWidgetClass Reference `label:"Widget file" refers:"widget" section:"Widget"`
	// A widget kept inside this file. If the group has no widget, all tracks use that of the first track that has one.
	Widget *Widget `label:"Inline widget" section:"Widget"`
	// Pause and slow down with the game, instead of keeping to real time as a pause menu must. A screen's outermost file decides.
	FollowsGameTime bool `file:"bFollowsGameTime" since:"2" section:"Widget"`
	// The machines. If two animate the same property, the later one wins.
	Tracks []Track
	// What must hold whatever the player and the game do.
	Requirements []Requirement `since:"2" section:"Requirements"`
	// The verifier's findings that are intended, each with the reason.
	AcceptedFindings []AcceptedFinding `item:"finding" section:"Accepted findings"`

	Extra *Extra
}

// FileKind implements [Document].
func (*Group) FileKind() FileKind { return GroupFile }

// Track is one machine of a [Group].
type Track struct {
	// The name by which requests find the track.
	Name TrackName `is:"declares"`
	// The machine's definition.
	Definition Reference `refers:"definition"`

	Extra *Extra
}

// Class is a reusable state.
type Class struct {
	// What each state of this class can set for itself.
	Parameters []Parameter
	// The blackboard keys that the class needs.
	Context []ContextKey `item:"key"`
	// The fields that the class gives to its states.
	State *State

	Extra *Extra
}

// FileKind implements [Document].
func (*Class) FileKind() FileKind { return ClassFile }

// Parameter is a value that each state of a [Class] can set for itself.
type Parameter struct {
	// The name that the class's fields and its states use.
	Name ParameterName `is:"declares"`
	// The parameter's type.
	Type KeyType `is:"always"`
	// The value for a state that sets none.
	Default Value

	Extra *Extra
}

// ContextKey is a blackboard key that a [Class] needs.
type ContextKey struct {
	// The key's name.
	Key KeyName
	// The type that the key must have.
	Type KeyType `is:"always"`

	Extra *Extra
}
