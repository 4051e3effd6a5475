package sim

import (
	"context"
	"errors"
	"fmt"
	"time"

	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/inspect"
	"wbpsm/runtime/tester"
)

const (
	idleTimeKept   = time.Second            // how much idle time is kept, so that a viewer sees the machine at rest
	idleSearchStep = 100 * time.Millisecond // the precision of the search for the start of idle time
)

// TrimIdle shortens a wait so that it ends a second after the machine becomes idle: nothing is animating, no deadline is
// pending, and no rule on time can still change. The machine itself is not changed.
func TrimIdle(root runtime.Machine, wait time.Duration) time.Duration {
	if wait <= idleTimeKept {
		return wait
	}
	view := inspect.NewSearchView(xslices.Range(len(root.Tracks())))
	// An idle machine stays idle until the next input, so a binary search works. Before low, the machine is busy.
	low, high := time.Duration(0), (wait-idleTimeKept).Truncate(idleSearchStep)+idleSearchStep
	for busy := root; low < high; {
		middle, m := (low + (high-low)/2).Truncate(idleSearchStep), busy.Clone()
		if m.Tick(root.Time()+middle-m.Time()) != nil {
			return wait
		}
		_, due := m.NextDeadline()
		if wait, _ := view.NextThreshold(m); due || wait > 0 || m.Animating() {
			low, busy = middle+idleSearchStep, m
		} else {
			high = middle
		}
	}
	return min(wait, low+idleTimeKept)
}

// Shortened returns the capture with each wait cut by [TrimIdle]. If that would change anything but the clocks, after
// any wait or input, it returns the capture unchanged.
func (c Capture) Shortened(ctx context.Context) Capture {
	program, inputs, err := c.forTest()
	if err != nil {
		return c
	}
	original, trimmed := tester.NewDriver(program, nil), tester.NewDriver(program, nil)
	same := func(errs ...error) bool {
		return errors.Join(errs...) == nil && fingerprint(original.Machine) == fingerprint(trimmed.Machine)
	}
	waitUntil := func(at time.Duration) bool {
		wait := max(0, at-original.Machine.Time())
		return same(original.Machine.Tick(wait), trimmed.Machine.Tick(TrimIdle(trimmed.Machine, wait)), ctx.Err())
	}
	apply := func(step *model.Step) bool {
		_, originalErr := original.Apply(ctx, step)
		_, trimmedErr := trimmed.Apply(ctx, step)
		return same(originalErr, trimmedErr)
	}
	for i, in := range inputs {
		if !waitUntil(in.at) || !apply(in.step) {
			return c
		}
		inputs[i].at = trimmed.Machine.Time()
	}
	if !waitUntil(c.end) {
		return c
	}
	c.inputs, c.end = inputs, trimmed.Machine.Time()
	return c
}

// fingerprint returns a text that covers all the visible state of a machine except its clocks.
func fingerprint(root runtime.Machine) string {
	text := fmt.Sprint(tester.Looks(root), root.ViewModels(), root.FocusedPart())
	for _, m := range TreeWithNested(root) {
		text += fmt.Sprint(m.State(), m.History(), m.Blackboard(), m.Tags(), m.Stats().Transitions)
	}
	return text
}
