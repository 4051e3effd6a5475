package widget

import (
	"slices"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
)

// Input gives a player's pointer, touches and keys to a screen, as the editor's preview does. It finds parts where the layout's
// last update put them. Points are those of the layout's view.
type Input struct {
	machine runtime.Machine
	layout  *Layout
	// hovered and pressed name the parts that interaction has as indexes.
	hovered, pressed []model.PartName
	interaction      Interaction
	// navigated is set if a key moved the focus last. Only then is the focus ring drawn.
	navigated bool
}

// NewInput returns the input of a machine, whose program's parts the layout must hold. After a reload, make a new one of each.
func NewInput(m runtime.Machine, layout *Layout) *Input { return &Input{machine: m, layout: layout} }

// MovePointer says where the mouse is. Call it for each frame, since parts can move under a pointer that is still.
func (in *Input) MovePointer(to geom.Point) { in.hover(in.layout.HitsAt(to)) }

// RemovePointer says that the mouse has left the window, or that the player has turned to a gamepad.
func (in *Input) RemovePointer() { in.hover(nil) }

func (in *Input) hover(hits []int) {
	before := in.hovered
	in.hovered, in.interaction.Hovered = in.layout.namesOf(hits), hits
	in.machine.MovePointer(before, in.hovered)
}

// Press presses the mouse's button or, without [Input.MovePointer], a finger. The mouse also moves the focus to what it presses,
// unless that is the only part that can have it: a lone button should return to rest when the pointer leaves.
func (in *Input) Press(at geom.Point) {
	hits := in.layout.HitsAt(at)
	in.press(in.layout.namesOf(hits), hits)
	if part := in.layout.FocusAt(hits); part != "" && len(in.hovered) > 0 && len(in.layout.FocusableParts()) > 1 {
		in.navigated = in.navigated && model.Same(part, in.machine.FocusedPart())
		in.machine.FocusPart(part)
	}
}

// Release ends a [Input.Press]. See [runtime.Machine.ReleasePointer] for when that makes a click.
func (in *Input) Release(at geom.Point) { in.release(in.layout.PartsAt(at)) }

// Navigate moves the focus, as an arrow key, Tab or a gamepad does. It cancels any press.
func (in *Input) Navigate(direction model.NavigationDirection) {
	in.release(nil)
	in.machine.FocusPart(in.layout.Navigate(in.machine.FocusedPart(), direction))
	in.navigated = true
}

// PressFocused presses the part that has the focus, as Enter or a gamepad's button does. It ignores the repeats of a held key.
func (in *Input) PressFocused() {
	parts := in.layout.PartsPressedByKey(in.machine)
	in.press(parts, in.layout.indexesOf(parts...))
}

// ReleaseFocused ends a [Input.PressFocused].
func (in *Input) ReleaseFocused() { in.release(in.layout.PartsPressedByKey(in.machine)) }

func (in *Input) press(parts []model.PartName, indexes []int) {
	if len(parts) > 0 && len(in.pressed) == 0 {
		in.pressed, in.interaction.Pressed = parts, indexes
		in.machine.Pointer(model.PointerDown, parts...)
	}
}

func (in *Input) release(over []model.PartName) {
	pressed := in.pressed
	in.pressed, in.interaction.Pressed = nil, nil
	in.machine.ReleasePointer(pressed, over)
}

// Interaction returns what is hovered, pressed and focused, for [DrawList.Build].
func (in *Input) Interaction() Interaction {
	now := in.interaction
	now.Time = in.machine.Time()
	if focused := in.machine.FocusedPart(); in.navigated && focused != "" {
		now.Focused = in.layout.indexesOf(focused)
	}
	return now
}

// PartsPressedByKey returns the parts that Enter presses in a machine's widget. If the widget has the focus as a whole, they are
// its first control or its root.
func (l *Layout) PartsPressedByKey(m runtime.Machine) []model.PartName {
	if !m.Focused() || len(l.Parts) == 0 {
		return nil
	}
	if focused := m.FocusedPart(); focused != "" {
		return l.PartsAtFocus(focused)
	}
	if focusable := l.Focusable(); len(focusable) > 0 {
		return l.PartsAtFocus(focusable[0])
	}
	return l.namesOf([]int{0})
}

func (l *Layout) indexesOf(names ...model.PartName) []int {
	return xslices.IndexesFunc(l.Parts, func(p Placed) bool { return p.Part.Name != "" && slices.Contains(names, p.Part.Name) })
}
