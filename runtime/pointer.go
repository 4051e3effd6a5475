package runtime

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/runtime/internal/program"
)

// Pointer reports a pointer event on a part, and returns how many bindings matched. Pass several parts if the same event
// applies to them all, as when the pointer enters a label and the button around it at once.
//
// Each instance that is one of the parts, or contains one, gets the event too, the innermost first. If no part is named, a leave, a press
// or a release goes to the instances that are hovered.
func (m Machine) Pointer(event model.PointerEvent, parts ...model.PartName) int {
	if !m.reachesInstances() {
		return m.ownPointer(event, parts)
	}
	matched, holders := m.inst.pointToInstances(event, parts, false)
	return matched + m.ownPointer(event, slices.Concat(parts, holders))
}

// PointerWithin is [Machine.Pointer] for a pointer that enters or leaves parts while it stays on the widget. Only the bindings that name
// one of the parts match, and the Pointer view model does not change. If one of the parts is an instance, that instance gets an ordinary
// enter or leave.
func (m Machine) PointerWithin(event model.PointerEvent, parts ...model.PartName) (matched int) {
	if m.reachesInstances() {
		matched, _ = m.inst.pointToInstances(event, parts, true)
	}
	return matched + m.firePointerBindings(event, parts, false)
}

// PointerMove is one call of [Machine.Pointer] or, if Within is set, of [Machine.PointerWithin].
type PointerMove struct {
	Event  model.PointerEvent
	Parts  []model.PartName
	Within bool
}

// PointerMoves returns the leave and the enter that a pointer makes when the parts under it change. Each list holds the
// frontmost part under the pointer with all the parts around it, and is empty while the pointer is off the widget.
func PointerMoves(before, after []model.PartName) (moves []PointerMove) {
	add := func(event model.PointerEvent, parts, except []model.PartName) {
		parts = slices.DeleteFunc(slices.Clone(parts), func(part model.PartName) bool { return slices.Contains(except, part) })
		if len(parts) > 0 {
			moves = append(moves, PointerMove{event, parts, len(except) > 0})
		}
	}
	add(model.PointerLeave, before, after)
	add(model.PointerEnter, after, before)
	return moves
}

// MovePointer makes the calls that [PointerMoves] returns, and returns how many bindings matched.
func (m Machine) MovePointer(before, after []model.PartName) (matched int) {
	for _, move := range PointerMoves(before, after) {
		if move.Within {
			matched += m.PointerWithin(move.Event, move.Parts...)
		} else {
			matched += m.Pointer(move.Event, move.Parts...)
		}
	}
	return matched
}

// ReleasePointer ends a press, as the editor's preview does, and returns how many bindings matched. pressed holds the parts that got
// [model.PointerDown], and over those that the pointer is on now. A release off the widget, or on another nested widget than the one
// that was pressed, is no click: it only ends the press in the Pointer view model.
func (m Machine) ReleasePointer(pressed, over []model.PartName) int {
	clicked, cancelled := Inspector(m).Release(pressed, over)
	for _, widget := range cancelled {
		widget.SetViewModel(model.PointerViewModel, model.PointerPressed, Bool(false))
	}
	if len(clicked) == 0 {
		return 0
	}
	return m.Pointer(model.PointerUp, clicked...)
}

// Release returns what [Machine.ReleasePointer] would act on: the parts that are clicked, or else the widgets whose press is cancelled.
func (i Inspector) Release(pressed, over []model.PartName) (clicked []model.PartName, cancelled []Machine) {
	m := Machine(i)
	instances := m.Instances()
	if len(instances) > 0 {
		over = xslices.Filter(over, func(part model.PartName) bool { return part != "" && slices.Contains(pressed, part) })
	}
	switch {
	case len(pressed) == 0:
		return nil, nil
	case len(over) > 0:
		return over, nil
	}
	return nil, append(xslices.Filter(instances, func(inner Machine) bool { return inner.inst.field(program.PressedField).Bool() }), m)
}

// reachesInstances reports whether an input to this handle also goes to the widget's instances. Of a group's tracks, only the first
// passes inputs on, so that an instance gets an input once even if the host gives it to each track in turn.
func (m Machine) reachesInstances() bool { return m.track <= 0 && len(m.inst.instances()) > 0 }

// pointToInstances gives a pointer event to the instances that it concerns. It returns the number of bindings that matched, and the names
// of the instances that got the event as an event on their whole widget.
func (inst *instance) pointToInstances(event model.PointerEvent, parts []model.PartName, within bool) (int, []model.PartName) {
	outer := inst.outermost()
	var indexes []int
	for _, name := range parts {
		if index, found := outer.FindPart(inst.outerName(name)); found && !model.IsNone(name) {
			indexes = append(indexes, index)
		}
	}
	toHovered := len(indexes) == 0 && !within && event != model.PointerEnter
	matched := 0
	var holders []model.PartName
	for _, inner := range slices.Backward(inst.instances()) {
		place := inner.place()
		isOn := toHovered && inner.field(program.HoveredField).Bool()
		var own []model.PartName
		for _, index := range indexes {
			isOn = isOn || index == place.Holder || !within && outer.Tree.IsInside(index, place.Holder)
			if at, found := slices.BinarySearch(place.Parts, index); found {
				own = append(own, inner.Tree.Parts[at].Name)
			}
		}
		switch {
		case isOn:
			matched += inner.whole().ownPointer(event, append(own, ""))
			holders, indexes = append(holders, inst.innerName(place.Name)), append(indexes, place.Holder)
		case len(own) > 0:
			matched += inner.whole().firePointerBindings(event, own, false)
		case event == model.PointerUp && inner.field(program.PressedField).Bool():
			inner.whole().setPointerField(program.PressedField, false)
		}
	}
	return matched, holders
}

// ownPointer is [Machine.Pointer] without the instances.
func (m Machine) ownPointer(event model.PointerEvent, parts []model.PartName) int {
	field := program.HoveredField
	if event == model.PointerDown || event == model.PointerUp {
		field = program.PressedField
	}
	m.setPointerField(field, event == model.PointerEnter || event == model.PointerDown)
	return m.firePointerBindings(event, parts, true)
}

func (m Machine) setPointerField(field int, value bool) {
	m.writeWidget(func(inst *instance) {
		inst.setField(field, Bool(value))
		inst.syncViewModels()
	})
}

func (m Machine) firePointerBindings(event model.PointerEvent, parts []model.PartName, anyPart bool) int {
	matches := func(b model.PointerBinding) bool {
		if model.IsNone(b.WidgetName) {
			return b.Event == event && anyPart
		}
		isBound := func(part model.PartName) bool { return partMatches(m.inst.Widget, part, b.WidgetName) }
		return b.Event == event && slices.ContainsFunc(parts, isBound)
	}
	// The keys are written first, so that the rules of the requested transitions see them.
	written := 0
	m.write(func(t *track) { written += t.writePointerKeys(matches) })
	return written + m.fireBindings(func(d *program.Definition, from int) (model.Request, int) {
		return nextMatch(d.PointerBindings, from, func(b model.PointerBinding) (model.Request, bool) {
			return b.Request, !model.IsNone(b.TargetState) && matches(b)
		})
	})
}

// writePointerKeys writes the keys of the matching bindings. It returns how many of these bindings have no target state.
func (t *track) writePointerKeys(matches func(model.PointerBinding) bool) (withoutRequest int) {
	for n := &t.top; n != nil && n.State != nil; n = n.child {
		for _, b := range n.def.PointerBindings {
			if model.IsNone(b.Key) || !matches(b) {
				continue
			}
			t.write(t.ensureCell(keyNamed(b.Key)), ValueOf(b.Value))
			if model.IsNone(b.TargetState) {
				withoutRequest++
			}
		}
	}
	return withoutRequest
}

// partMatches reports whether a part is the one that a binding wants, which may be given as "#Tag".
func partMatches(widget *model.Widget, name, wanted model.PartName) bool {
	tag, byTag := wanted.Tag()
	for part := range widget.Parts() {
		// An empty name means the root, which comes first.
		if model.IsNone(name) || model.Same(part.Name, name) {
			if byTag {
				return part.HasTag(tag)
			}
			return model.Same(part.Name, wanted)
		}
	}
	return model.Same(name, wanted)
}
