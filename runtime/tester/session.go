// Package tester runs test sequences on the real engine, and reports what each step did.
//
// It is part of the application's interior, not of the offered API.
package tester

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
)

// MostTicks is how many ticks one step may ask for.
const MostTicks = 10_000_000

// MostEvents is how much of its trace one report keeps. A last event, a Warning, tells how many more there were.
const MostEvents = 100_000

// ErrBadStep is the cause of a step that cannot be run at all.
var ErrBadStep = errors.New("the step cannot run")

// Session is a machine that takes steps.
type Session struct {
	machine   runtime.Machine
	steps     int
	happened  happenings
	matched   int
	snapshots map[slot]runtime.Snapshot
}

type slot struct {
	track model.TrackName
	name  model.Label
}

// Start starts a program, and returns the report of step 0. If hear is not nil, it is told every event.
func Start(program *runtime.Program, hear func(runtime.Event)) (*Session, Report) {
	s := &Session{machine: runtime.New(program), snapshots: map[slot]runtime.Snapshot{}}
	s.machine.Listen(s.happened.hear)
	if hear != nil {
		s.machine.Listen(hear)
	}
	s.machine.Start()
	return s, s.report(s.machine)
}

// Machine returns the machine that the session drives.
func (s *Session) Machine() runtime.Machine { return s.machine }

// Step gives the machine a step's input, then a tick of length zero.
func (s *Session) Step(ctx context.Context, step *model.Step) (Report, error) {
	s.steps++
	s.happened, s.matched = happenings{}, 0
	addressed, err := s.address(step.Machine)
	if err == nil {
		err = s.giveWidget(ctx, step)
	}
	for _, track := range addressed.Tracks() {
		if err == nil {
			s.giveTrack(track, step)
			err = track.Tick(0)
		}
	}
	if err != nil {
		return Report{}, fmt.Errorf("step %d: %w", s.steps, err)
	}
	return s.report(addressed), nil
}

func (s *Session) address(names []model.Label) (runtime.Machine, error) {
	m := s.machine
	if len(names) > 0 && m.Program().IsGroup() {
		track, ok := m.Track(model.TrackName(names[0]))
		if !ok {
			return m, fmt.Errorf("%w: the group has no track named %s", ErrBadStep, names[0])
		}
		m, names = track, names[1:]
	}
	for _, host := range names {
		m = m.Child(model.StateName(host))
	}
	return m, nil
}

// giveWidget makes the inputs that are the widget's, whatever the address.
func (s *Session) giveWidget(ctx context.Context, step *model.Step) error {
	m := s.machine
	for _, function := range step.Functions {
		m.SetFunction(function.Key, function.Value)
	}
	for _, viewModel := range step.ViewModel {
		for _, field := range viewModel.Value {
			m.SetViewModel(viewModel.Key, field.Key, runtime.ValueOf(field.Value))
		}
	}
	switch {
	case step.Wait != nil:
		return s.wait(ctx, *step.Wait, step.Fps)
	case step.Focus != nil:
		m.SetFocus(*step.Focus)
	case step.Hold != nil:
		m.Hold(step.Hold.Duration())
	case step.LinkLayer != "":
		m.LinkLayer(step.LinkLayer)
	case step.UnlinkLayer != "":
		m.UnlinkLayer(step.UnlinkLayer)
	}
	return nil
}

func (s *Session) wait(ctx context.Context, length model.Seconds, fps float64) error {
	left := length.Duration()
	if !(length >= 0 && float64(length) < (model.MaxDuration-s.machine.Time()).Seconds()) {
		return fmt.Errorf("%w: %w", ErrBadStep, runtime.ErrBadTick)
	}
	if float64(length)*fps > MostTicks {
		return fmt.Errorf("%w: %v s at %v a second is over the limit of %d ticks", ErrBadStep, length, fps, MostTicks)
	}
	frame := left
	if fps > 0 && 1/fps < left.Seconds() {
		frame = max(1, time.Duration(math.Round(float64(time.Second)/fps)))
	}
	for ; left > 0; left -= frame {
		if err := errors.Join(ctx.Err(), s.machine.Tick(min(frame, left))); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) giveTrack(m runtime.Machine, step *model.Step) {
	for _, key := range step.Set {
		m.Set(key.Key, runtime.ValueOf(key.Value))
	}
	switch {
	case step.TargetState != "":
		m.Request(model.Request{TargetState: step.TargetState, Force: step.Force, CallerPriority: step.CallerPriority})
	case step.Queue != "":
		m.Queue(step.Queue)
	case step.GoBack:
		m.GoBack()
	case step.Event != "":
		m.Send(step.Event)
	case step.GameplayEvent != "":
		s.matched += m.GameplayEvent(step.GameplayEvent)
	case step.Input != "":
		s.matched += m.Input(step.Input, step.TriggerEvent)
	case step.Pointer != nil:
		s.matched += m.Pointer(*step.Pointer, step.WidgetName)
	case step.AddTag != "":
		m.AddTag(step.AddTag)
	case step.RemoveTag != "":
		m.RemoveTag(step.RemoveTag)
	case step.Activate != nil:
		m.Activate(*step.Activate)
	case step.SaveSnapshot != "":
		s.snapshots[slot{m.TrackName(), model.Fold(step.SaveSnapshot)}] = m.Snapshot()
	case step.RestoreSnapshot != "":
		m.RestoreSnapshot(s.snapshots[slot{m.TrackName(), model.Fold(step.RestoreSnapshot)}])
	case step.Recycle:
		m.Recycle()
	case step.Stop:
		m.Stop()
	}
}
