package buttons

import (
	"slices"
	"wbpsm/model"
)

// Input is something that a button reacts to. In the machines that wbpsm makes, a blackboard key holds the name of the button that has it.
type Input struct {
	// Suffix ends the name of each button's state for it.
	Suffix string
	Key    model.KeyName
}

// The inputs.
var (
	Press = Input{"Pressed", "PressedButton"}
	Hover = Input{"Hover", "HoveredButton"}
	Focus = Input{"Focused", "FocusedPart"}
)

// Inputs is in order of precedence: if several apply, the first is shown.
var Inputs = []Input{Press, Hover, Focus}

// Stronger returns the inputs that are shown in place of this one.
func (in Input) Stronger() []Input { return slices.Clone(Inputs[:slices.Index(Inputs, in)]) }

// PointerBindings returns the bindings that write the input's key for some buttons. [Focus] has none; see [FocusBinding].
func (in Input) PointerBindings(buttons []model.PartName) (bindings []model.PointerBinding) {
	begins, isPointer := in.pointerEvent()
	if !isPointer {
		return nil
	}
	bind := func(event model.PointerEvent, part, value model.PartName) {
		written := model.Text(model.Spell(value))
		bindings = append(bindings, model.PointerBinding{Event: event, WidgetName: part, Key: in.Key, Value: written})
	}
	for _, button := range buttons {
		bind(begins, button, button)
		bind(model.PointerLeave, button, "")
	}
	if in == Press {
		bind(model.PointerUp, "", "")
	}
	return bindings
}

// FocusBinding returns the binding that writes the key of [Focus].
func FocusBinding() model.ViewModelBinding {
	return model.ViewModelBinding{
		WidgetViewModelProperty: model.PointerViewModel, ViewModelField: model.PointerFocusedPart, BlackboardKey: Focus.Key,
	}
}

// pointerEvent returns the event with which the input begins, if it comes from the pointer.
func (in Input) pointerEvent() (event model.PointerEvent, isPointer bool) {
	if in == Press {
		return model.PointerDown, true
	}
	return model.PointerEnter, in == Hover
}
