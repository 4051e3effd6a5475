package sim

import (
	"context"
	"maps"
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

// input is a step that was given at an instant of its machine's time.
type input struct {
	at   time.Duration
	step *model.Step
	// pointer is the pointer after the step.
	pointer pointerState
	// program is what ran when the step was given, and so whose names it uses.
	program *runtime.Program
}

// place is a machine somewhere in a recording.
type place struct {
	tester.Driver
	// given counts the inputs that the machine has had.
	given   int
	pointer pointerState
	effects effectTally
}

func (p *place) time() time.Duration { return p.Machine.Time() }

func (p *place) clone() place { return place{p.Clone(), p.given, p.pointer, maps.Clone(p.effects)} }

// cursor is a place that moves.
type cursor struct {
	place
	// cause is the step being given, if one is.
	cause *model.Step
	// onEvent may be nil.
	onEvent func(runtime.Event)
}

func newCursor(m runtime.Machine) *cursor {
	c := &cursor{place: place{Driver: tester.Driver{Machine: m}, effects: effectTally{}}}
	m.Listen(func(event runtime.Event) {
		if c.effects.hear(event); c.onEvent != nil {
			c.onEvent(event)
		}
	})
	return c
}

func cursorAt(p *place) *cursor {
	c := newCursor(p.Machine.Clone())
	c.restore(p)
	return c
}

func (c *cursor) restore(p *place) {
	c.Restore(p.Driver)
	c.given, c.pointer, c.effects = p.given, p.pointer, maps.Clone(p.effects)
}

func (c *cursor) give(in *input) error {
	c.given, c.pointer, c.cause = c.given+1, in.pointer, in.step
	_, err := c.Give(context.Background(), in.step)
	c.cause = nil
	return err
}
