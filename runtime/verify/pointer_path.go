package verify

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/xslices"
	"wbpsm/runtime/tester"
)

// pointerState is where a real pointer is, and whether its button is down.
type pointerState struct {
	// place is nil while the pointer is off the widget.
	place   *pointerPlace
	pressed bool
}

// pointerPlace is a part that a binding names or, if it has no parts, the rest of the widget.
type pointerPlace struct {
	// number counts from 1. parts holds the part, and then the named parts around it.
	number int
	parts  []model.PartName
	outer  *pointerPlace
}

// pointerPlaces limits a search to what a real pointer can do: it cannot enter twice, or be on two buttons at once.
type pointerPlaces struct {
	places []*pointerPlace
	// hovers and presses are set if any machine reacts to them.
	hovers, presses bool
}

func (j *job) newPointerPlaces() *pointerPlaces {
	p, tree := &pointerPlaces{}, j.programs[0].PartTree()
	var names []model.PartName
	anywhere := false
	for _, step := range j.inputs.bound {
		if step.Pointer != nil {
			names, anywhere = appendName(names, step.WidgetName), anywhere || model.IsNone(step.WidgetName)
			p.presses = p.presses || *step.Pointer == model.PointerDown || *step.Pointer == model.PointerUp
			p.hovers = p.hovers || *step.Pointer == model.PointerEnter || *step.Pointer == model.PointerLeave
		}
	}
	add := func(outer *pointerPlace, parts ...model.PartName) *pointerPlace {
		if outer != nil {
			parts = append(parts, outer.parts...)
		}
		p.places = append(p.places, &pointerPlace{len(p.places) + 1, parts, outer})
		return p.places[len(p.places)-1]
	}
	var whole *pointerPlace
	if anywhere {
		whole = add(nil)
	}
	placeOf := make([]*pointerPlace, len(tree.Parts))
	for i, part := range tree.Parts {
		placeOf[i] = whole
		if part.Parent >= 0 {
			placeOf[i] = placeOf[part.Parent]
		}
		if at := slices.IndexFunc(names, func(name model.PartName) bool { return model.Same(name, part.Name) }); at >= 0 {
			placeOf[i], names = add(placeOf[i], part.Name), slices.Delete(names, at, at+1)
		}
	}
	for _, name := range names { // the widget lacks these, or there is no widget
		add(whole, name)
	}
	return p
}

// step returns a pointer event on a place, and so on every part around it.
func (p *pointerPlace) step(event model.PointerEvent) *model.Step {
	step := &model.Step{Pointer: &event}
	if len(p.parts) > 0 {
		step.WidgetName, step.OtherParts = p.parts[0], slices.Clone(p.parts[1:])
	}
	return step
}

// stepWithin returns the event of a pointer that crosses between a place and the one around it.
func (p *pointerPlace) stepWithin(event model.PointerEvent) *model.Step {
	return &model.Step{Pointer: &event, WidgetName: p.parts[0], Within: true}
}

// is reports whether a place is the part with a name.
func (p *pointerPlace) is(part model.PartName) bool {
	return len(p.parts) > 0 && model.Same(p.parts[0], part)
}

// name returns what a message calls a place.
func (p *pointerPlace) name() string {
	if len(p.parts) == 0 {
		return "it"
	}
	return string(p.parts[0])
}

// drags returns the ways to end a press away from the place where it began. Each is a leave and a release.
func (p *pointerPlace) drags() [][]*model.Step {
	drags := [][]*model.Step{{p.step(model.PointerLeave), pointerState{}.release()}}
	if p.outer != nil {
		drags = append(drags, []*model.Step{p.stepWithin(model.PointerLeave), p.outer.step(model.PointerUp)})
	}
	return drags
}

// release returns the step that releases the button. Outside the widget, no pointer binding receives the release.
func (at pointerState) release() *model.Step {
	if at.place == nil {
		return new(tester.SetFieldStep(model.PointerViewModel, model.PointerPressed, model.Bool(false)))
	}
	return at.place.step(model.PointerUp)
}

// moves returns what the pointer can do next. While its button is down, it enters no other part.
func (p *pointerPlaces) moves(at pointerState) (moves []move) {
	offer := func(step *model.Step, place *pointerPlace, pressed bool) {
		moves = append(moves, move{step: step, times: 1, pointer: &pointerState{place, pressed}})
	}
	for _, place := range p.places {
		switch {
		case at.pressed:
		case at.place == nil:
			offer(place.step(model.PointerEnter), place, false)
		case at.place == place.outer:
			offer(place.stepWithin(model.PointerEnter), place, false)
		}
	}
	if at.place != nil {
		offer(at.place.step(model.PointerLeave), nil, at.pressed)
		if at.place.outer != nil {
			offer(at.place.stepWithin(model.PointerLeave), at.place.outer, at.pressed)
		}
	}
	if at.pressed {
		offer(at.release(), at.place, false)
	} else if at.place != nil && p.presses {
		offer(at.place.step(model.PointerDown), at.place, true)
	}
	return moves
}

// appendKey appends the pointer's state to a node's key.
func (at pointerState) appendKey(key []byte) []byte {
	number := 0
	if at.place != nil {
		number = at.place.number
	}
	return append(key, byte(number), byte(number>>8), byte(model.Bool(at.pressed).Number))
}

// hasPointerKeys reports whether a binding records the pointer in a key. Events in an impossible order would then make
// combinations of keys that no player can cause, and far too many of them.
func (j *job) hasPointerKeys() bool {
	return len(j.programs) == 1 && slices.ContainsFunc(slices.Concat(j.families[0]...), func(m *family.Machine) bool {
		return xslices.Count(m.PointerBindings, func(b model.PointerBinding) bool { return !model.IsNone(b.Key) }) > 0
	})
}
