// Package tester runs tests on the real engine, and reports what each step did.
//
// It is internal to the application, and not part of the public API.
package tester

import (
	"context"
	"errors"
	"fmt"

	"wbpsm/model"
	"wbpsm/runtime"
)

// MaxTicks is how many ticks one step may ask for.
const MaxTicks = 10_000_000

// MaxEvents is how many events one report keeps. If there were more, a final Warning event gives their number.
const MaxEvents = 100_000

// ErrBadStep is the cause of a step that cannot be run at all.
var ErrBadStep = errors.New("the step cannot run")

// Session runs steps on a machine, and makes a report of each.
type Session struct {
	driver *Driver
	steps  int
	trace  stepTrace
	poses  *PoseReporter
}

// Start starts a program, and returns the report of step 0. The listener, if not nil, receives every event.
func Start(program *runtime.Program, listener func(runtime.Event)) (*Session, Report) {
	s := &Session{poses: NewPoseReporter(program)}
	s.driver = NewDriver(program, func(event runtime.Event) {
		s.trace.handleEvent(event)
		if listener != nil {
			listener(event)
		}
	})
	return s, s.report(s.driver.Machine)
}

// Machine returns the machine that the session drives.
func (s *Session) Machine() runtime.Machine { return s.driver.Machine }

// TimeScale returns how many seconds pass for the machine in one second of a wait.
func (s *Session) TimeScale() float64 { return s.driver.TimeScale() }

// Step gives the machine a step's input, then a tick of length zero.
func (s *Session) Step(ctx context.Context, step *model.Step) (Report, error) {
	s.steps++
	addressed, _ := Addressed(s.driver.Machine, step.Machine) // Apply returns the error
	s.trace = stepTrace{instance: addressed.InstanceName()}
	addressed, err := s.driver.Apply(ctx, step)
	if err != nil {
		return Report{}, fmt.Errorf("step %d: %w", s.steps, err)
	}
	return s.report(addressed), nil
}
