package sim

import (
	"slices"

	"wbpsm/model"
)

// pointerState is the pointer as a machine knows it.
type pointerState struct {
	under   []model.PartName
	pressed bool
}

// followsPointer is false while a pointer that only passes over the preview would spoil what is being looked at.
func (l *Live) followsPointer() bool {
	return l.pointed() != nil && l.pin.state == "" && !l.rewound && !l.halted
}

// Hover tells which parts are under the pointer now. It reports whether that is news.
func (l *Live) Hover(parts []model.PartName) bool {
	if l.under = parts; !l.followsPointer() {
		return false
	}
	return l.syncPointer()
}

// syncPointer tells the machine where the real pointer is, and reports whether that is news to it.
func (l *Live) syncPointer() bool {
	before, parts := l.pointed().pointer, l.under
	after := pointerState{parts, before.pressed}
	switch {
	case slices.Equal(before.under, parts):
		return false
	case len(before.under) == 0:
		l.point(model.PointerEnter, parts, false, after)
	case len(parts) == 0:
		l.point(model.PointerLeave, before.under, false, after)
	default:
		l.point(model.PointerLeave, missingFrom(parts, before.under), true, after)
		l.point(model.PointerEnter, missingFrom(before.under, parts), true, after)
	}
	return true
}

func (l *Live) point(event model.PointerEvent, parts []model.PartName, within bool, after pointerState) {
	if len(parts) > 0 {
		l.give(&model.Step{Pointer: &event, WidgetName: parts[0], OtherParts: parts[1:], Within: within}, after)
	}
}

func missingFrom(have, wanted []model.PartName) []model.PartName {
	return slices.DeleteFunc(slices.Clone(wanted), func(part model.PartName) bool { return slices.Contains(have, part) })
}

// Press tells that the pointer's button went down or up. A release that is off the widget is no click.
// Pressing the widget in a run that is rewound begins a branch, and plays it.
func (l *Live) Press(down bool) {
	if l.pointed() == nil || l.pin.state != "" {
		return
	}
	if down && len(l.under) > 0 {
		if l.rewound {
			l.BranchHere()
			l.SetPaused(false)
		}
		l.syncPointer()
		l.point(model.PointerDown, l.under, false, pointerState{l.under, true})
		return
	}
	switch now := l.pointed().pointer; {
	case down || !now.pressed || l.rewound:
	case l.halted:
		// The press has hit a breakpoint, and its release would undo what is to be looked at.
		l.releaseWaits = true
	case len(now.under) > 0:
		l.point(model.PointerUp, now.under, false, pointerState{now.under, false})
	default:
		release := Probe{ViewModel: model.PointerViewModel, Name: string(model.PointerPressed)}.Write(model.Bool(false))
		l.give(&release, pointerState{})
	}
}

// Focus tells that the preview has got the keyboard's focus, or lost it.
func (l *Live) Focus(gained bool) {
	if l.followsPointer() && l.pointed().Machine.Focused() != gained {
		l.Give(model.Step{Focus: &gained})
	}
}
