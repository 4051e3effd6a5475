package model

import (
	"iter"
	"math"
	"slices"
)

// TargetInfo describes an animatable property. It is shared, and must not be changed.
type TargetInfo struct {
	// Name is the property's name in files, and that of its field in [Look].
	Name string
	// Label and Unit are what the window and the manual call it.
	Label, Unit string
	Type        TargetType
	// Fraction is set if the value runs from 0 to 1.
	Fraction bool
	// Uniform is set if X and Y usually have the same value.
	Uniform bool
	// Common is set if the property is animated often, so that lists offer it first.
	Common bool
	// Nudge is a small but visible change. A new animation of the property changes it by this much.
	Nudge float64
	// UnrealPath is the property's path in a UMG widget. It is empty if that depends on the widget's class.
	UnrealPath string

	// These functions access the property in a Look. Only those that suit its Type are set.
	number   func(l *Look, component int) *float64
	flag     func(l *Look) *bool
	text     func(l *Look) *string
	index    func(l *Look) int
	setIndex func(l *Look, n int)
}

// TargetType is the type of an animatable property's value.
type TargetType uint8

// The values of [TargetType].
const (
	NumberTarget TargetType = iota
	VectorTarget
	ColorTarget
	MarginTarget
	BoolTarget
	IndexTarget
	TextTarget
	ImageTarget
)

// Blends reports whether the property passes through the values in between. Otherwise it switches at once.
func (info *TargetInfo) Blends() bool { return info.number != nil }

var componentNames = map[TargetType][]string{
	VectorTarget: {"X", "Y"}, ColorTarget: {"R", "G", "B", "A"}, MarginTarget: {"Left", "Top", "Right", "Bottom"},
}

// ComponentNames returns what each of the property's numbers is called.
func (info *TargetInfo) ComponentNames() []string {
	if names, several := componentNames[info.Type]; several {
		return names
	}
	return []string{info.Label}
}

// Targets yields every animatable property.
func Targets() iter.Seq[Target] {
	return func(yield func(Target) bool) {
		for i := range targetTable {
			if !yield(Target(i)) {
				return
			}
		}
	}
}

// TargetNamed returns the property that has a name in files, and reports whether there is one.
func TargetNamed(name string) (Target, bool) {
	index := slices.Index(targetChoices.Names, name)
	return Target(max(index, 0)), index >= 0
}

var targetChoices = func() Choices {
	choices := Choices{FirstOfVersion2: int(TargetCollapsed), Sets: map[string][]string{}}
	for i, info := range targetTable {
		choices.Names = append(choices.Names, info.Name)
		if Target(i).Components() == 1 {
			choices.Sets["scalar"] = append(choices.Sets["scalar"], info.Name)
		}
		if info.Type == BoolTarget {
			choices.Sets["bool"] = append(choices.Sets["bool"], info.Name)
		}
	}
	return choices
}()

// Choices implements [Enum].
func (Target) Choices() Choices { return targetChoices }
func (t Target) String() string { return targetChoices.name(uint8(t)) }

// IsExtension reports whether the property is beyond those that the third-party plugin's curves can animate.
func (t Target) IsExtension() bool { return t > TargetVisibility }

// Info returns the property's row of the table.
func (t Target) Info() *TargetInfo { return &targetTable[t] }

// Components returns how many numbers the property has. A text or an image has none.
func (t Target) Components() int {
	switch t.Info().Type {
	case VectorTarget:
		return len(Vector{})
	case ColorTarget:
		return len(Color{})
	case MarginTarget:
		return len(Margin{})
	case TextTarget, ImageTarget:
		return 0
	default:
		return 1
	}
}

// Component returns one of a property's numbers, by an index below [Target.Components]. A bool reads as 0 or 1.
func (l *Look) Component(target Target, index int) float64 {
	switch info := target.Info(); info.Type {
	case BoolTarget:
		return Bool(*info.flag(l)).Number
	case IndexTarget:
		return float64(info.index(l))
	default:
		return *info.number(l, index)
	}
}

// SetComponent writes one of a property's numbers. A bool is true from 0.5 up, and an index is rounded.
func (l *Look) SetComponent(target Target, index int, value float64) {
	switch info := target.Info(); info.Type {
	case BoolTarget:
		*info.flag(l) = value >= 0.5
	case IndexTarget:
		if !(value > 0) {
			value = 0
		}
		info.setIndex(l, int(math.Round(min(value, MaxParts))))
	default:
		*info.number(l, index) = value
	}
}

// Get returns a property's value, in the field that suits its type.
func (l *Look) Get(target Target) (value PropertyValue) {
	info := target.Info()
	switch info.Type {
	case TextTarget:
		value.Text = *info.text(l)
	case ImageTarget:
		value.Image = Reference(*info.text(l))
	case BoolTarget:
		value.Value = Bool(*info.flag(l))
	case NumberTarget, IndexTarget:
		value.Value = Number(l.Component(target, 0))
	default:
		for i := range target.Components() {
			value.numbers(info.Type)[i] = l.Component(target, i)
		}
	}
	return value
}

// Set is the reverse of [Look.Get]. If a text property is given an empty Text, it takes Value, formatted as text.
func (l *Look) Set(target Target, value PropertyValue) {
	switch info := target.Info(); {
	case info.Type == ImageTarget:
		*info.text(l) = string(value.Image)
	case info.Type == TextTarget && value.Text == "" && value.Value.Kind == TextValue:
		*info.text(l) = value.Value.Text
	case info.Type == TextTarget && value.Text == "" && value.Value.Kind != NoValue:
		*info.text(l) = value.Value.String()
	case info.Type == TextTarget:
		*info.text(l) = value.Text
	default:
		for i, n := range value.numbers(info.Type) {
			l.SetComponent(target, i, n)
		}
	}
}

func (v *PropertyValue) numbers(t TargetType) []float64 {
	switch t {
	case VectorTarget:
		return v.Vector[:]
	case ColorTarget:
		return v.Color[:]
	case MarginTarget:
		return v.Margin[:]
	default:
		return []float64{v.Value.Number}
	}
}

// MapNumbers returns the look with a function applied to each number that can be blended.
func (l Look) MapNumbers(change func(float64) float64) Look {
	for target := range Targets() {
		if info := target.Info(); info.Blends() {
			for i := range target.Components() {
				*info.number(&l, i) = change(*info.number(&l, i))
			}
		}
	}
	return l
}

// TargetSet is a set of properties. Its zero value is empty.
type TargetSet uint64

// Add puts a property in the set.
func (s *TargetSet) Add(target Target) { *s |= 1 << target }

// Has reports whether a property is in the set.
func (s TargetSet) Has(target Target) bool { return s&(1<<target) != 0 }
