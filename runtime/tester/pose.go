package tester

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/widget"
)

// PartReport is one part of a reported pose. A test can compare any property, but the JSON form leaves out the less common properties
// unless the part sets or animates them.
type PartReport struct {
	model.Look
	// Bounds is X, Y, width and height after layout and before render transforms, from the root's corner.
	Bounds model.Margin

	reported model.TargetSet
}

// alwaysReported holds the properties that every part reports, in their order in the JSON form.
var alwaysReported = []model.Target{
	model.TargetRenderOpacity, model.TargetRenderTranslation, model.TargetRenderScale, model.TargetRenderShear,
	model.TargetRenderAngle, model.TargetRenderPivot, model.TargetColor, model.TargetVisibility,
}

// targets returns the properties that the part's JSON form includes.
func (p *PartReport) targets() []model.Target {
	targets := slices.Clone(alwaysReported)
	for target := range model.Targets() {
		if p.reported.Has(target) && !slices.Contains(alwaysReported, target) {
			targets = append(targets, target)
		}
	}
	return targets
}

// MarshalJSON writes the reported properties, and the bounds.
func (p PartReport) MarshalJSON() ([]byte, error) {
	out := []byte("{")
	for _, target := range p.targets() {
		value := lookField(&p.Look, target).Interface()
		if choice, isEnum := value.(model.Enum); isEnum {
			value = choice.String()
		}
		text, err := json.Marshal(value)
		if err != nil {
			return nil, err
		}
		out = fmt.Appendf(out, "%q:%s,", target, text)
	}
	bounds, err := json.Marshal(p.Bounds)
	return fmt.Appendf(out, `"Bounds":%s}`, bounds), err
}

func lookField(look *model.Look, target model.Target) reflect.Value {
	return reflect.ValueOf(look).Elem().FieldByName(target.String())
}

// PoseReporter turns the poses of one program into reports.
type PoseReporter struct {
	layout   *widget.Layout
	reported []model.TargetSet
	// isVersion1 is set for a widget that uses nothing newer than format version 1. Each of its parts reports its own visibility, even if
	// an ancestor is hidden.
	isVersion1 bool
}

// NewPoseReporter returns a reporter for the poses of an outermost program.
func NewPoseReporter(program *runtime.Program) *PoseReporter {
	tree := program.PartTree()
	r := &PoseReporter{layout: widget.NewLayout(tree), reported: runtime.Inspector(runtime.New(program)).Program().AnimatedOnScreen()}
	r.isVersion1 = tree.IsVersion1()
	blank := model.NewPart("").RestLook()
	for i, part := range tree.Parts {
		rest := part.RestLook()
		for target := range model.Targets() {
			switch target {
			case model.TargetSize, model.TargetOffsets, model.TargetPadding: // Bounds reports their result
			case model.TargetText, model.TargetImage:
				if !r.isVersion1 && rest.Get(target) != blank.Get(target) {
					r.reported[i].Add(target)
				}
			default:
				isBar := part.Class == model.ClassProgressBar && !r.isVersion1 || part.Class == model.ClassSlider
				if rest.Get(target) != blank.Get(target) || target == model.TargetPercent && isBar {
					r.reported[i].Add(target)
				}
			}
		}
	}
	return r
}

// Report returns a pose by part name, laid out for a viewport, which may be zero for the default. Infinities and NaNs, which JSON
// cannot hold, become the largest float.
func (r *PoseReporter) Report(looks []model.Look, viewport model.Vector) map[model.PartName]PartReport {
	r.layout.Screen.Size = viewport
	r.layout.Update(looks)
	named := make(map[model.PartName]PartReport, len(looks))
	for i := len(looks) - 1; i >= 0; i-- {
		placed := &r.layout.Parts[i]
		box := placed.LayoutRect
		part := PartReport{Look: looks[i].MapNumbers(finite), reported: r.reported[i]}
		part.Bounds = model.Margin{finite(box.Min.X), finite(box.Min.Y), finite(box.Max.X - box.Min.X), finite(box.Max.Y - box.Min.Y)}
		// The image of a nested widget is reported as that widget's file spells it.
		part.Image = part.Image.Unqualified()
		if !r.isVersion1 {
			part.Visibility = placed.Visible
		}
		named[orNone(placed.Part.Name)] = part
	}
	return named
}

// Looks returns a machine's current pose: the look of each part, in the widget's order.
func Looks(m runtime.Machine) []model.Look {
	var pose runtime.Pose
	m.Pose(&pose)
	return pose.Looks
}

func finite(n float64) float64 {
	if math.IsNaN(n) {
		return math.MaxFloat64
	}
	return max(-math.MaxFloat64, min(n, math.MaxFloat64))
}
