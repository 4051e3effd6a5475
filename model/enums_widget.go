package model

// Target is one of the eight properties of a part that can be animated.
type Target uint8

// The values of [Target].
const (
	TargetRenderOpacity Target = iota
	TargetRenderAngle
	TargetRenderTranslation
	TargetRenderScale
	TargetRenderShear
	TargetRenderPivot
	TargetColor
	TargetVisibility
)

var targetChoices = named("RenderOpacity", "RenderAngle", "RenderTranslation", "RenderScale",
	"RenderShear", "RenderPivot", "Color", "Visibility")

// Choices implements [Enum].
func (Target) Choices() Choices { return targetChoices }
func (t Target) String() string { return targetChoices.name(uint8(t)) }

// Components returns how many numbers the property has.
func (t Target) Components() int {
	switch t {
	case TargetRenderOpacity, TargetRenderAngle, TargetVisibility:
		return 1
	case TargetColor:
		return 4
	default:
		return 2
	}
}

// PartClass is the kind of widget that a part stands for.
type PartClass uint8

// The values of [PartClass].
const (
	ClassPanel PartClass = iota
	ClassBorder
	ClassButton
	ClassImage
	ClassTextBlock
	ClassProgressBar
)

var partClassChoices = named("Panel", "Border", "Button", "Image", "TextBlock", "ProgressBar")

// Choices implements [Enum].
func (PartClass) Choices() Choices { return partClassChoices }
func (p PartClass) String() string { return partClassChoices.name(uint8(p)) }

// FunctionKind says whether a function is called for its effect or its answer.
type FunctionKind uint8

// The values of [FunctionKind].
const (
	FunctionEvent FunctionKind = iota
	FunctionCondition
)

var functionKindChoices = named("Event", "Condition")

// Choices implements [Enum].
func (FunctionKind) Choices() Choices { return functionKindChoices }
func (f FunctionKind) String() string { return functionKindChoices.name(uint8(f)) }
