package tester

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/xslices"
)

// PointerState is the pointer as a machine last saw it. It follows from the steps alone, so it also works for a loaded test.
type PointerState struct {
	// Hovered and Pressed name parts as the outermost widget does.
	Hovered, Pressed []model.PartName
	// Navigated is set if a Navigate step moved the focus last. Only then does Unreal draw its focus ring. A press alone does
	// not remove it: a click on another part does, because that moves the focus.
	Navigated bool
}

// After returns the state that a step of a test for root leaves. It never writes to the slices, so copies can share them.
func (p PointerState) After(root *model.File, step *model.Step) PointerState {
	if cancelsPress(step) {
		p.Pressed = nil
	}
	p.Navigated = step.Navigate != nil || p.Navigated && step.Focus == nil
	if step.Pointer == nil {
		return p
	}
	parts := outermostNames(root, step)
	switch event := *step.Pointer; {
	case event == model.PointerDown:
		p.Pressed = parts
	case event == model.PointerUp:
		p.Pressed = nil
	case event == model.PointerEnter && step.Within:
		p.Hovered = xslices.Distinct(slices.Concat(parts, p.Hovered))
	case event == model.PointerEnter:
		p.Hovered = parts
	case step.Within:
		p.Hovered = xslices.Filter(p.Hovered, func(part model.PartName) bool { return !slices.Contains(parts, part) })
	default:
		p.Hovered = nil
	}
	return p
}

// outermostNames returns the parts of a pointer step, which may address a nested widget, as the outermost widget names them.
func outermostNames(root *model.File, step *model.Step) []model.PartName {
	parts := partsOf(step)
	if len(step.Machine) == 0 {
		return parts
	}
	address := family.Resolve(root, step.Machine)
	if address.Instance == nil {
		return parts
	}
	return xslices.Map(parts, func(name model.PartName) model.PartName {
		if model.IsNone(name) {
			return address.Instance.Name
		}
		return address.Instance.Name + "/" + name
	})
}

// cancelsPress reports whether a step ends a press without a click. A release outside the pressed part is recorded that way.
func cancelsPress(step *model.Step) bool {
	fields, _ := step.ViewModel.Get(model.PointerViewModel)
	pressed, written := fields.Get(model.PointerPressed)
	return written && pressed.Number == 0
}

// PointerStep returns the step that gives some parts a pointer event. There must be at least one part.
func PointerStep(event model.PointerEvent, parts []model.PartName, within bool) model.Step {
	return model.Step{Pointer: &event, WidgetName: parts[0], OtherParts: parts[1:], Within: within}
}
