package sim

import (
	"slices"
	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/widget"
)

// Interaction is what the player is doing to the widget at the playhead.
type Interaction struct {
	Hovered, Pressed []model.PartName
	// Ringed is the part around which the focus ring is drawn, or "".
	Ringed model.PartName
}

// Interaction returns what the inputs up to the playhead have left hovered, pressed and focused.
func (l *Live) Interaction() (i Interaction) {
	if c := l.shown(); c != nil {
		i.Hovered, i.Pressed = c.pointer.Hovered, c.pointer.Pressed
		if c.pointer.Navigated {
			i.Ringed = c.Machine.FocusedPart()
		}
	}
	return i
}

// In returns the interaction as a machine's widget is drawn with it. hits holds the indexes of the parts under the pointer, which are
// the only ones that the empty name matches.
func (i Interaction) In(m runtime.Machine, hits []int) widget.Interaction {
	parts := m.Program().PartTree().Parts
	indexesOf := func(names ...model.PartName) (indexes []int) {
		for at := 0; len(names) > 0 && at < len(parts); at++ {
			if name := parts[at].Name; slices.Contains(names, name) && (name != "" || slices.Contains(hits, at)) {
				indexes = append(indexes, at)
			}
		}
		return indexes
	}
	drawn := widget.Interaction{Hovered: indexesOf(i.Hovered...), Pressed: indexesOf(i.Pressed...), Time: m.Time()}
	if i.Ringed != "" {
		drawn.Focused = indexesOf(i.Ringed)
	}
	return drawn
}

// PartsAtFocus returns the parts that Enter presses.
func (l *Live) PartsAtFocus(layout *widget.Layout) []model.PartName {
	if m, running := l.Machine(); running {
		return layout.PartsPressedByKey(m)
	}
	return nil
}

// followsPointer is false while the user inspects a pinned, rewound or halted machine, which a passing pointer must not disturb.
func (l *Live) followsPointer() bool {
	return l.inputCursor() != nil && l.pin.state == "" && !l.rewound && !l.halted
}

// Hover sets which parts are under the pointer. It reports whether the machine received an input as a result.
func (l *Live) Hover(parts []model.PartName) bool {
	l.hovered = parts
	return l.followsPointer() && l.syncPointer()
}

// syncPointer sends the enter and leave steps that match the real pointer's moves, and reports whether there were any.
func (l *Live) syncPointer() bool {
	moves := runtime.PointerMoves(l.inputCursor().pointer.Hovered, l.hovered)
	for _, move := range moves {
		l.applyPointer(move.Event, move.Parts, move.Within)
	}
	return len(moves) > 0
}

func (l *Live) applyPointer(event model.PointerEvent, parts []model.PartName, within bool) {
	l.Apply(tester.PointerStep(event, parts, within))
}

// Press tells the machine that the mouse button was pressed or released on the hovered parts.
func (l *Live) Press(down bool) {
	if down {
		l.PressOn(l.hovered)
	} else if c := l.inputCursor(); c != nil {
		l.ReleaseOn(c.pointer.Hovered)
	}
}

// PressOn presses some parts, which need not be hovered: a finger and a key press without hovering.
// In a rewound run it starts a branch, and continues the run.
func (l *Live) PressOn(parts []model.PartName) {
	if l.pin.state != "" || len(parts) == 0 || l.refusesInput() || l.inputCursor() == nil {
		return
	}
	l.continueHere()
	l.syncPointer()
	l.applyPointer(model.PointerDown, parts, false)
}

func (l *Live) continueHere() {
	if l.rewound && l.game == nil {
		l.BranchHere()
		l.SetPaused(false)
	}
}

// ReleaseOn ends a press while the pointer is over the given parts. The release does not count as a click if it is outside the widget, or
// on a different nested widget from the one that was pressed.
func (l *Live) ReleaseOn(parts []model.PartName) {
	c := l.inputCursor()
	if c == nil || l.pin.state != "" || l.rewound || len(c.pointer.Pressed) == 0 {
		return
	}
	if l.halted {
		// The press hit a breakpoint. Releasing now would change the state that the user wants to inspect.
		l.pendingRelease = &parts
		return
	}
	clicked, cancelled := runtime.Inspector(c.Machine).Release(c.pointer.Pressed, parts)
	if len(clicked) > 0 {
		l.applyPointer(model.PointerUp, clicked, false)
	}
	for _, m := range cancelled {
		release := tester.SetFieldStep(model.PointerViewModel, model.PointerPressed, model.Bool(false))
		release.Machine = AddressOf(m.InstanceName())
		l.Apply(release)
	}
}

// Focus tells the machine that the widget has gained or lost the focus.
func (l *Live) Focus(gained bool) {
	if l.followsPointer() && l.inputCursor().Machine.Focused() != gained {
		l.Apply(model.Step{Focus: &gained})
	}
}

// FocusPart gives a part the focus, as a click on it does.
func (l *Live) FocusPart(part model.PartName) {
	if c := l.inputCursor(); c != nil && l.pin.state == "" && part != "" && part != c.Machine.FocusedPart() {
		l.continueHere()
		l.Apply(model.Step{Focus: new(true), WidgetName: part})
	}
}

// Navigate moves the focus, as an arrow key or Tab does. In a rewound run it starts a branch, and continues the run.
func (l *Live) Navigate(direction model.NavigationDirection) {
	l.continueHere()
	l.Apply(model.Step{Navigate: &direction})
}

// Back triggers the input action IA_Back, as Backspace does in the sample game.
func (l *Live) Back() {
	l.continueHere()
	l.Apply(model.Step{Input: "IA_Back", TriggerEvent: model.InputTriggered})
}
