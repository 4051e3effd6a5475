package model

import (
	"image"
	"iter"
	"strings"
)

// Widget is the piece of UI that a machine animates. It corresponds to the widget class that owns the machine in Unreal. Its methods
// treat a nil Widget as an empty one.
type Widget struct {
	// The outermost part, which holds all the others.
	Root *Part `label:"Root part" section:"Parts"`
	// The widget's size when it is not nested. Automatic uses the root's Width and Height if it has them, and otherwise the screen's
	// size.
	DesignSizeMode DesignSizeMode `label:"Design size" since:"2" section:"Parts"`
	// The widget's size when the design size is Custom.
	DesignSize Vector `label:"Custom size" since:"2" section:"Parts" when:"DesignSizeMode=Custom"`
	// The properties for which each instance of the widget can have its own value.
	Exposed []ExposedProperty `label:"Exposed properties" item:"property" since:"2" section:"Parts"`
	// The animations that states can play.
	Clips []Clip `section:"Clips"`
	// Sets of clips that replace those of the same name while they are linked.
	ClipLayers []ClipLayer `section:"Clips"`
	// The functions that states and transitions can call.
	Functions []Function `section:"Functions and view models"`
	// The widget's view models, with the values that their fields start at.
	ViewModels Map[ViewModelName, Map[FieldName, Value]] `section:"Functions and view models"`
	// The widget stands for a CommonUI activatable widget.
	Activatable bool `file:"bActivatable"`
	// The tables that turn an effect's tag into a cue.
	EffectBanks []EffectBank `section:"Effects"`
	// Approximations holds the ways in which a widget that was read from Unreal differs from the original.
	Approximations []Approximation `file:"-"`
	// ExposesAll lets an instance set any property of any part, by the name that [ExposedNameOf] gives. It is set for a Widget
	// Blueprint, whose code can do that in Unreal.
	ExposesAll bool `file:"-"`

	Extra *Extra
}

// FileKind implements [Document].
func (*Widget) FileKind() FileKind { return WidgetFile }

// Parts yields every part, each before its children. A part's place in this order is its index in a pose.
func (w *Widget) Parts() iter.Seq[*Part] {
	return func(yield func(*Part) bool) {
		if w != nil && w.Root != nil {
			w.Root.visit(yield)
		}
	}
}

// Select returns the indexes of the parts that a name in a binding or clip track refers to. An empty name selects the root, "#Tag"
// selects every part with a matching tag, and any other name selects the first part that has it.
func (w *Widget) Select(name PartName) []int {
	var indexes []int
	tag, byTag := name.Tag()
	index := 0
	for part := range w.Parts() {
		if byTag && part.HasTag(tag) {
			indexes = append(indexes, index)
		} else if !byTag && (IsNone(name) || Same(part.Name, name)) {
			return []int{index}
		}
		index++
	}
	return indexes
}

// Function returns the first function with a name, or nil.
func (w *Widget) Function(name FunctionName) *Function {
	if w == nil {
		return nil
	}
	return find(w.Functions, name, func(f *Function) FunctionName { return f.Name })
}

// ExposedProperty returns the first exposed property with a name, or nil.
func (w *Widget) ExposedProperty(name ExposedName) *ExposedProperty {
	exposed := find(w.Exposed, name, func(e *ExposedProperty) ExposedName { return e.Name })
	if dot := strings.LastIndexByte(string(name), '.'); exposed == nil && w.ExposesAll && dot > 0 {
		if target, ok := TargetNamed(string(name[dot+1:])); ok {
			return &ExposedProperty{Name: name, WidgetName: PartName(name[:dot]), Target: target}
		}
	}
	return exposed
}

// ExposedNameOf returns the name of a part's property in a widget that exposes them all, such as "Title.Text".
func ExposedNameOf(part PartName, target Target) ExposedName {
	return ExposedName(string(part) + "." + target.String())
}

// FindClip returns the first clip with a name, or nil.
func FindClip(clips []Clip, name ClipName) *Clip {
	return find(clips, name, func(c *Clip) ClipName { return c.Name })
}

// UnmockedClipLength is the length that is assumed for every clip if the machine has no widget.
const UnmockedClipLength Seconds = 1

// Clip is an animation of a widget.
type Clip struct {
	// The name that states use.
	Name ClipName `is:"declares"`
	// How long the clip takes.
	Length Seconds
	// The properties that the clip animates.
	Tracks []ClipTrack
	// The tracks that only Unreal can play, such as sounds and material parameters. They are shown, and have no effect here.
	UnrealTracks []UnrealTrack `label:"Only in Unreal" item:"track" since:"2"`

	Extra *Extra
}

// IsEmpty reports whether the clip has no tracks, as is the case for a new animation in Unreal.
func (c Clip) IsEmpty() bool { return len(c.Tracks)+len(c.UnrealTracks) == 0 }

// UnrealTrack is a track of an animation that only Unreal can play.
type UnrealTrack struct {
	// The part that the track belongs to, if any.
	Part Label
	// What the track changes or plays.
	Property Label `is:"always"`
	// The times of its keys, in seconds.
	KeyTimes []float64 `item:"key"`

	Extra *Extra
}

// ClipTrack animates one property in a clip.
type ClipTrack struct {
	// The part to animate, or "#Tag" for every part with that tag.
	WidgetName PartName `label:"Part" none:"The root"`
	// The property to animate.
	Target Target `label:"Property" is:"always"`
	// The property's components, in order. A component without keys is not animated.
	FloatCurves []FloatCurve `label:"Channels" item:"channel" max:"4"`
	// For a text or an image, the values that it switches to.
	Steps []StepKey `since:"2" item:"key" when:"Target=Text|Image" is:"oneline"`
	// The track has no effect before this time, like a section in Unreal that starts late.
	Start Seconds `since:"2" section:"Range"`
	// After this time, the track holds the value that it has reached.
	End *Seconds `since:"2" section:"Range"`

	Extra *Extra
}

// StepKey switches a text or an image at a time of a clip.
type StepKey struct {
	// When the value takes effect. The first key's value also applies before its time.
	Time Seconds `is:"always"`
	// The text.
	Text string
	// The image file.
	Image Reference `refers:"image"`

	Extra *Extra
}

// ClipLayer is a set of clips that replace those of the same name while it is linked.
type ClipLayer struct {
	// The name by which the layer is linked.
	Name LayerName `is:"declares"`
	// The clips that it puts in place of the widget's own.
	Clips []Clip

	Extra *Extra
}

// Function is a function of the widget. Make one with [NewFunction].
type Function struct {
	// The name that states and transitions use.
	Name FunctionName `is:"declares"`
	// An event is called on entry or exit; a condition gates a transition.
	Kind FunctionKind
	// What the condition answers, until a test says otherwise.
	Returns bool `when:"Kind=Condition"`

	Extra *Extra
}

// NewFunction returns a function that, as a condition, answers true.
func NewFunction(name FunctionName, kind FunctionKind) Function {
	return Function{Name: name, Kind: kind, Returns: true}
}

// EffectBank turns the tags of effects into cues.
type EffectBank struct {
	// What to call the bank.
	Name Label
	// If several banks have a row for an effect, the bank with the highest priority is used.
	Priority int
	// The effects that the bank knows.
	Rows []EffectRow

	Extra *Extra
}

// EffectRow gives the cue for an effect.
type EffectRow struct {
	// The effect's tag. Its child tags match too, and the longest match wins.
	EffectTag Tag `label:"Effect"`
	// The sound or particle to play.
	Cue Label

	Extra *Extra
}

// Image is a picture that a part shows.
type Image struct {
	// The bounds of Pixels are always available, but an Unreal texture is decoded only when a pixel is read. See [Image.Decoded].
	Pixels image.Image
	// StandIn is empty for the real image. Otherwise it is a sentence that says why the pixels only stand in for it.
	StandIn string
	// Data is the content of the PNG or JPEG file. It is nil for an Unreal asset.
	Data []byte
}

// Decoded returns the pixels in a form that is quick to read. For an Unreal texture this may read the file, so keep the result for as
// long as the image is displayed, and no longer. For a stand-in, the result's size may differ from the bounds of Pixels.
func (i *Image) Decoded() image.Image {
	if lazy, ok := i.Pixels.(interface{ Decoded() image.Image }); ok {
		return lazy.Decoded()
	}
	return i.Pixels
}

// FileKind implements [Document].
func (*Image) FileKind() FileKind { return ImageFile }
