package model

// Trigger is what causes a transition to be taken.
type Trigger uint8

// The values of [Trigger].
const (
	TriggerManual              Trigger = iota // a request for its state
	TriggerOnAnimationFinished                // the end of the playback
	TriggerOnEvent                            // the event that it names
	TriggerCondition                          // the first instant at which its rules pass
	TriggerTimed                              // the same, but not before its delay has elapsed
	TriggerAuto                               // entering the state, if its rules pass at that moment
)

var triggerChoices = namedChoices("Manual", "OnAnimationFinished", "Event", "Condition", "Timed", "Auto")

// Choices implements [Enum].
func (Trigger) Choices() Choices { return triggerChoices }
func (t Trigger) String() string { return triggerChoices.name(uint8(t)) }

// IsExtension reports whether the third-party plugin lacks the trigger.
func (t Trigger) IsExtension() bool { return t != TriggerManual && t != TriggerOnAnimationFinished }

// SelfFiring reports whether such a transition is taken without a request or an event.
func (t Trigger) SelfFiring() bool { return t != TriggerManual && t != TriggerOnEvent }

// BlendCurve is the easing of a blend.
type BlendCurve uint8

// The values of [BlendCurve].
const (
	BlendLinear BlendCurve = iota
	BlendCubic
	BlendHermiteCubic
	BlendSinusoidal
	BlendQuadraticInOut
	BlendCubicInOut
	BlendQuarticInOut
	BlendQuinticInOut
	BlendCircularIn
	BlendCircularOut
	BlendCircularInOut
	BlendExpIn
	BlendExpOut
	BlendExpInOut
)

var blendCurveChoices = numberedChoices("", "Linear", "Cubic", "HermiteCubic", "Sinusoidal", "QuadraticInOut", "CubicInOut", "QuarticInOut",
	"QuinticInOut", "CircularIn", "CircularOut", "CircularInOut", "ExpIn", "ExpOut", "ExpInOut")

// Choices implements [Enum].
func (BlendCurve) Choices() Choices { return blendCurveChoices }
func (b BlendCurve) String() string { return blendCurveChoices.name(uint8(b)) }

// MatchMode says whether all rules must pass, or any one.
type MatchMode uint8

// The values of [MatchMode].
const (
	MatchAll MatchMode = iota
	MatchAny
)

var matchModeChoices = namedChoices("All", "Any")

// Choices implements [Enum].
func (MatchMode) Choices() Choices { return matchModeChoices }
func (m MatchMode) String() string { return matchModeChoices.name(uint8(m)) }

// Source is what a [Rule] reads.
type Source uint8

// The values of [Source].
const (
	SourceBlackboardFloat Source = iota
	SourceBlackboardBool
	SourceBlackboardName
	SourceBlackboardInt
	SourceBlackboardString
	SourceTimeInState
	SourceAnimationProgress
	SourceCurrentState
	SourcePreviousState
)

var sourceChoices = namedChoices("BlackboardFloat", "BlackboardBool", "BlackboardName", "BlackboardInt",
	"BlackboardString", "TimeInState", "AnimationProgress", "CurrentState", "PreviousState")

// Choices implements [Enum].
func (Source) Choices() Choices { return sourceChoices }
func (s Source) String() string { return sourceChoices.name(uint8(s)) }

// ReadsKey reports whether the source is a blackboard key.
func (s Source) ReadsKey() bool { return s <= SourceBlackboardString }

// Type returns the type of what the source reads.
func (s Source) Type() KeyType {
	switch s {
	case SourceBlackboardBool:
		return TypeBool
	case SourceBlackboardName, SourceCurrentState, SourcePreviousState:
		return TypeName
	case SourceBlackboardInt:
		return TypeInt
	case SourceBlackboardString:
		return TypeString
	default:
		return TypeFloat
	}
}

// Comparison is how a [Rule] compares.
type Comparison uint8

// The values of [Comparison].
const (
	Equal Comparison = iota
	NotEqual
	Greater
	GreaterOrEqual
	Less
	LessOrEqual
	IsTrue
	IsFalse
)

var comparisonChoices = namedChoices("Equal", "NotEqual", "Greater", "GreaterOrEqual",
	"Less", "LessOrEqual", "IsTrue", "IsFalse")

// Choices implements [Enum].
func (Comparison) Choices() Choices { return comparisonChoices }
func (c Comparison) String() string { return comparisonChoices.name(uint8(c)) }

// Orders reports whether the comparison tests order (less or greater), and so only makes sense for numbers.
func (c Comparison) Orders() bool { return c >= Greater && c <= LessOrEqual }
