package sim

import (
	"slices"

	"wbpsm/model"
	"wbpsm/runtime"
)

// Hover tells which parts are under the pointer now. It reports whether that is news.
func (l *Live) Hover(parts []model.PartName) bool {
	before := l.under
	if l.pin.state != "" || slices.Equal(before, parts) {
		return false
	}
	l.under = parts
	l.Do(func(m runtime.Machine) {
		switch {
		case len(before) == 0:
			m.Pointer(model.PointerEnter, parts...)
		case len(parts) == 0:
			m.Pointer(model.PointerLeave, before...)
		default:
			m.PointerWithin(model.PointerLeave, missingFrom(parts, before)...)
			m.PointerWithin(model.PointerEnter, missingFrom(before, parts)...)
		}
	})
	return true
}

func missingFrom(have, wanted []model.PartName) []model.PartName {
	return slices.DeleteFunc(slices.Clone(wanted), func(part model.PartName) bool { return slices.Contains(have, part) })
}

// Press tells that the pointer's button went down or up. A release that is off the widget is no click.
func (l *Live) Press(down bool) {
	switch {
	case l.pin.state != "" || down == l.pressed || down && len(l.under) == 0:
		return
	case down:
		l.Do(func(m runtime.Machine) { m.Pointer(model.PointerDown, l.under...) })
	case len(l.under) > 0:
		l.Do(func(m runtime.Machine) { m.Pointer(model.PointerUp, l.under...) })
	default:
		l.Do(func(m runtime.Machine) {
			m.SetViewModel(model.PointerViewModel, model.PointerPressed, runtime.Bool(false))
		})
	}
	l.pressed = down
}
