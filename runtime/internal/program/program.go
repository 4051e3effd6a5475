// Package program compiles definitions into the plain, immutable data that the engine runs. Names are resolved to indexes and
// pointers, seconds to durations, and transitions are sorted into the order in which they are tried.
//
// [State] and [Transition] embed the model value that they were compiled from. Where both have a field of the same name, the
// compiled one hides the model's.
package program

import (
	"math"
	"time"

	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/model/family"
)

// Program is a compiled definition or group.
type Program struct {
	Bundle  *model.Bundle
	Options Options
	Tracks  []Track

	// Widgets lists the outer widget and then its running instances, in depth-first order. It is nil if no instance has a machine or
	// bindings, and it is always nil in the program of an instance.
	Widgets []Placement

	// Tree is the part tree of Widget. Widget is nil if the program has no widget.
	Tree      *model.PartTree
	Widget    *model.Widget
	RestLooks []model.Look
	// Animated holds, for each part, the properties that a clip, a curve or a binding names.
	Animated         []model.TargetSet
	PropertyBindings []PropertyBinding
	// Slots lists the numbers of the pose that anything can animate. A machine stores only these, and refers to them by index.
	Slots      []Slot
	RestValues []float64
	// The slots from FirstStepSlot on are texts and images. Their values are indexes of Texts or Images, or [NoStep].
	FirstStepSlot int
	Texts         []string
	Images        []model.Reference
	// BlendedSlots lists the slots that a blend interpolates. Alphas come last, so that R, G and B can be mixed in place first.
	BlendedSlots []int
	AngleSlots   []int
	// Clips and Layers are indexed by folded name.
	Clips  map[model.ClipName]*Clip
	Layers map[model.LayerName]map[model.ClipName]*Clip

	Keys          Names[model.KeyName]
	Fields        []FieldName
	FieldDefaults []model.Value
	// BoundKeys and BoundFields say, by index, which keys and fields a view-model binding uses.
	BoundKeys, BoundFields []bool
	// FocusField is the index of Pointer.IsFocused, or -1 if no file names that field.
	FocusField int
	// FocusedPartField is the same for Pointer.FocusedPart.
	FocusedPartField int

	HasHoldActions bool
	// MapsTags is set if any definition keeps a key equal to whether a tag is held.
	MapsTags bool

	definitions map[*model.File]*Definition
	// definitionImages holds, by their index in Images, the images that definitions' own clips refer to.
	definitionImages map[int]model.LinkResult
	slotIndexes      map[Property]int
	partIndexes      map[model.PartName]int
}

// NoStep is the rest value of the slot of a text or an image.
const NoStep = -1

// NumberSlots returns the slots that are not texts or images.
func (p *Program) NumberSlots() []Slot { return p.Slots[:p.FirstStepSlot] }

// ShowStep writes the value of a text slot or an image slot to a look. images is [Program.Images] or [Placement.Images].
func (p *Program) ShowStep(look *model.Look, target model.Target, value float64, images []model.Reference) {
	switch {
	case value == NoStep:
	case target.Info().Type == model.ImageTarget:
		look.Image = images[int(value)]
	default:
		look.Text = p.Texts[int(value)]
	}
}

// The fields of the Pointer view model have the same indexes in every program.
const (
	HoveredField = iota
	PressedField
)

// Track is one top machine. A program that is not a group has one track, with no name.
type Track struct {
	Name model.TrackName
	Top  *Definition
	// Initial is nil if there are no states. The track then only holds a blackboard.
	Initial *State
	// KeyTypes has the type of each key, by index, that is declared or read by a rule. Other keys take the type of their first write.
	KeyTypes map[int]model.KeyType
}

// Names gives each name an index, ignoring case.
type Names[N ~string] struct {
	List []N
	// indexes has each name both folded and as first written, so that most lookups need no folding.
	indexes map[N]int
}

// Index returns the index of a name, or -1.
func (n *Names[N]) Index(name N) int {
	if i, ok := n.indexes[name]; ok {
		return i
	}
	if i, ok := n.indexes[model.Fold(name)]; ok {
		return i
	}
	return -1
}

func (n *Names[N]) add(name N) int {
	if i := n.Index(name); i >= 0 {
		return i
	}
	if n.indexes == nil {
		n.indexes = map[N]int{}
	}
	i := len(n.List)
	n.List = append(n.List, name)
	n.indexes[name], n.indexes[model.Fold(name)] = i, i
	return i
}

// Definition is one compiled definition file.
type Definition struct {
	*model.Definition
	States  []State
	Initial *State
	FromAny Transitions

	Defaults          []KeyDefault
	Bindings          []FieldBinding
	HasTwoWayBindings bool
	TagKeys           []TagKey
	// ConduitRules holds the time and progress rules on the transitions out of conduits.
	ConduitRules []Rule

	// Source is the definition with its classes applied.
	Source *family.Machine
	// OwnClips is indexed by folded name.
	OwnClips   map[model.ClipName]*Clip
	stateNames Names[model.StateName]
}

// FindState returns the state with a name, or nil.
func (d *Definition) FindState(name model.StateName) *State {
	if i := d.stateNames.Index(name); i >= 0 {
		return &d.States[i]
	}
	return nil
}

// State is a compiled state or conduit. The fields that a request reads come first, so that they share a cache line.
type State struct {
	StateName model.StateName
	Index     int
	IsConduit bool
	// Restarts is set if a request for this state, while it is current, enters it again.
	Restarts  bool
	IsDeadEnd bool
	// HasLinkedParameters is set if a class parameter reads a key. See [Program.WithArguments].
	HasLinkedParameters bool
	// Requests holds the state's own Manual transitions, sorted by target. RequestsFromAny holds the any-state ones that enter it.
	Requests, RequestsFromAny []*Transition

	*model.State
	// Outgoing holds all of the state's own transitions, and Own those that are not Manual.
	Outgoing []*Transition
	Own      Transitions

	Rate          float64
	StartTime     time.Duration
	CurveDuration time.Duration
	ClipName      model.ClipName // folded
	Clip          *Clip
	Curves        []Curve
	Notifies      []Notify
	Windows       []Window

	Timer       time.Duration
	TimerTarget *State
	// TimerTransition is the state's first transition to TimerTarget, if any. The timer borrows its blend.
	TimerTransition *Transition

	OnEnter, OnExit []Action
	Handlers        []Handler
	Child           *Definition
	Class           *Class
}

// NameOrEmpty returns the state's name, or "" for a nil state.
func (s *State) NameOrEmpty() model.StateName {
	if s == nil {
		return ""
	}
	return s.StateName
}

// HasMarks reports whether the state has notifies or tag windows.
func (s *State) HasMarks() bool { return len(s.Notifies)+len(s.Windows) > 0 }

// Transitions holds transitions by trigger, each list in the order in which it is tried.
type Transitions struct {
	Event, Finish, Auto []*Transition
	// Watched holds the Timed and Condition transitions, which are tried whenever the machine settles.
	Watched []*Transition
}

// Transition is a compiled transition.
type Transition struct {
	To      *State
	Rules   []Rule
	Actions []Action
	// MatchAny is set if one rule that holds is enough.
	MatchAny          bool
	HasTagsOrFunction bool
	FromAny           bool

	*model.Transition
	Delay, Blend time.Duration
	// Arguments are passed to the condition function.
	Arguments []Argument
}

// Original returns the model's transition, or nil for a nil transition.
func (t *Transition) Original() *model.Transition {
	if t == nil {
		return nil
	}
	return t.Transition
}

// KeyRef refers to a blackboard key. Index is -1 for a key that was not known when the program was compiled.
type KeyRef struct {
	Index int
	Name  model.KeyName
}

// KeyDefault is the declared default of a key.
type KeyDefault struct {
	Key   int
	Value model.Value
}

// TagKey is a key that says whether a tag is held.
type TagKey struct {
	Tag model.Tag
	Key int
}

// Action is a compiled action. Its operand is the key Source or, if that is nil, Constant.
type Action struct {
	Verb     model.Verb
	Key      KeyRef
	Constant model.Value
	Source   *KeyRef
	// Address is set for an event that goes to other machines.
	Address *Address
}

// Address says which machines get an event. For [model.ToInstances], Parts holds the parts that are or hold them.
type Address struct {
	To      model.Recipient
	Parts   []int
	Sibling model.Label
	Track   model.TrackName
	Stagger time.Duration
}

// Handler runs actions for an event without leaving the state.
type Handler struct {
	Event   model.EventName
	Actions []Action
}

// Notify is a notify at a position of the playback.
type Notify struct {
	*model.Notify
	At time.Duration
}

// Window is a tag window between two positions of the playback.
type Window struct {
	*model.TagWindow
	Start, End time.Duration
}

// Class is a state's class, with the arguments that the state gives to it.
type Class struct {
	Name      model.Label // folded
	Arguments []Argument
}

// Argument is the value of a parameter: the key Source or, if that is nil, Constant.
type Argument struct {
	Name model.ParameterName
	// Type is set only for a class's parameter. If that is linked to a key, Constant is its default.
	Type     model.KeyType
	Constant model.Value
	Source   *KeyRef
}

// FieldName names a field of a view model.
type FieldName struct {
	ViewModel model.ViewModelName
	Field     model.FieldName
}

// Same reports whether two names are equal, ignoring case.
func (f FieldName) Same(other FieldName) bool {
	return model.Same(f.Field, other.Field) && model.Same(f.ViewModel, other.ViewModel)
}

// FieldBinding connects a view model's field to a key, both by index.
type FieldBinding struct {
	Field, Key int
	Direction  model.Direction
}

// Property is one number of one part's look.
type Property struct {
	Part      int
	Target    model.Target
	Component int
}

// Slot is a property that the program animates.
type Slot struct {
	Property
	// Alpha is, for the R, G or B of a colour whose alpha is animated too, the slot of that alpha. Otherwise it is -1.
	Alpha int
}

// Clip is a compiled clip of the widget.
type Clip struct {
	// Source is nil for the clip that stands in when there is no widget.
	Source *model.Clip
	Length time.Duration
	// Channels write in order, so a later one overrides an earlier one on the same slot.
	Channels []Channel
}

// Channel is the keys of a clip that animate the same number in some parts.
type Channel struct {
	Slots  []int
	Curve  curve.Channel
	IsBool bool
	// The channel has no effect before Start. If End is not nil, it holds its value from then on. Both are in seconds.
	Start float64
	End   *float64
}

// At returns the value at a position of the clip. A bool is 0 or 1.
func (c *Channel) At(seconds float64) float64 {
	if c.End != nil {
		seconds = min(seconds, *c.End)
	}
	value := c.Curve.At(seconds)
	if c.IsBool {
		return model.Bool(value >= 0.5).Number
	}
	return notNaN(value)
}

// Curve is a curve that a state binds to a property of some parts.
type Curve struct {
	Name  model.CurveName
	Color *curve.Color
	// IsConstant is set if every sample of the curve is the same.
	IsConstant bool
	// IsBool is set for a bool property, which is true from Threshold up.
	IsBool    bool
	Threshold float64
	Outputs   []CurveOutput
}

// Value returns the value that one channel of a sample gives to the property.
func (c *Curve) Value(channel float64) float64 {
	if c.IsBool {
		return model.Bool(channel >= c.Threshold).Number
	}
	return notNaN(channel)
}

// notNaN replaces NaN, which extreme keys can produce, because the engine uses it to mean "never written".
func notNaN(value float64) float64 {
	if math.IsNaN(value) {
		return math.Inf(1)
	}
	return value
}

// CurveOutput sends one channel of a curve to a slot.
type CurveOutput struct {
	Slot    int
	Channel model.Channel
	// Final is the value at the end of the curve.
	Final float64
}
