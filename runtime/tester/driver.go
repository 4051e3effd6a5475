package tester

import (
	"context"
	"fmt"
	"maps"
	"math"
	"time"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/runtime"
	"wbpsm/runtime/widget"
)

// Driver applies steps to a machine. Tests, recordings, the fuzzer and the verifier all use it, so that they agree.
type Driver struct {
	Machine runtime.Machine
	// Viewport is the size that the last Viewport step gave, or zero.
	Viewport model.Vector

	// gameSpeed is what the last GameSpeed step gave, or nil.
	gameSpeed *float64
	// matched counts the bindings that the last step matched.
	matched int
	// snapshots is never written in place, since clones share it.
	snapshots map[snapshotKey]runtime.Snapshot
}

type snapshotKey struct {
	instance model.PartName
	track    model.TrackName
	name     model.Label
}

// NewDriver starts a program. The listener, if not nil, receives every event from the start on.
func NewDriver(program *runtime.Program, listener func(runtime.Event)) *Driver {
	m := runtime.New(program)
	if listener != nil {
		m.Listen(listener)
	}
	m.Start()
	return &Driver{Machine: m}
}

// Clone returns an independent copy of the driver, with a clone of its machine.
func (d *Driver) Clone() Driver {
	return Driver{Machine: d.Machine.Clone(), Viewport: d.Viewport, gameSpeed: d.gameSpeed, snapshots: d.snapshots}
}

// Restore resets the machine and the snapshots to those of a clone.
func (d *Driver) Restore(checkpoint Driver) {
	d.Machine.Restore(checkpoint.Machine)
	d.Viewport, d.gameSpeed, d.snapshots = checkpoint.Viewport, checkpoint.gameSpeed, checkpoint.snapshots
}

// GameSpeed returns the speed that the last GameSpeed step gave, or 1.
func (d *Driver) GameSpeed() float64 {
	if d.gameSpeed == nil {
		return 1
	}
	return *d.gameSpeed
}

// TimeScale returns how many seconds pass for the machine in one second of real time.
func (d *Driver) TimeScale() float64 {
	if !d.Machine.Program().FollowsGameTime() {
		return 1
	}
	return d.GameSpeed()
}

// MachineTime returns how much time passes for the machine during a wait.
func (d *Driver) MachineTime(wait model.Seconds) model.Seconds {
	return wait * model.Seconds(d.TimeScale())
}

// Apply gives the machine a step's input, then a tick of length zero. It returns the machine that the step addresses.
func (d *Driver) Apply(ctx context.Context, step *model.Step) (runtime.Machine, error) {
	d.matched = 0
	addressed, err := Addressed(d.Machine, step.Machine)
	if err == nil {
		err = d.applyToWidget(ctx, addressed, step)
	}
	if err == nil && step.Wait != nil && d.MachineTime(*step.Wait).Duration() > 0 {
		return addressed, nil // the wait has ticked already
	}
	tracks := []runtime.Machine{addressed}
	// Stopping a group's tracks one by one would leave its instances running, so such a step goes to the whole group.
	restartsScreen := (step.Stop || step.Recycle) && len(addressed.Instances()) > 0
	if addressed.Program().IsGroup() && !restartsScreen {
		tracks = addressed.Tracks()
	}
	for _, track := range tracks {
		if err == nil {
			d.applyToTrack(track, step)
			err = track.Tick(0)
		}
	}
	return addressed, err
}

// Addressed returns the machine that a step's Machine names: a group's track or a nested widget, and then the states that lead down
// to a child machine. An instance inside another, or an item of a list, takes one name such as "Shelf/1", or one for each level.
func Addressed(m runtime.Machine, names []model.Label) (runtime.Machine, error) {
	if len(names) > 0 && m.Program().IsGroup() {
		if track, ok := m.Track(model.TrackName(names[0])); ok {
			m, names = track, names[1:]
		} else if _, used := findInstance(m, names); used == 0 {
			return m, fmt.Errorf("%w: the group has no track named %s", ErrBadStep, names[0])
		}
	}
	if inner, used := findInstance(m, names); used > 0 {
		m, names = inner, names[used:]
	} else if len(names) > 0 && len(m.Instances()) > 0 && m.Definition().State(model.StateName(names[0])) == nil {
		return m, fmt.Errorf("%w: no state, and no nested widget with a machine, is named %s", ErrBadStep, names[0])
	}
	for _, host := range names {
		m = m.Child(model.StateName(host))
	}
	return m, nil
}

// findInstance returns the instance that is named by the longest prefix of names, joined with "/", and the length of that prefix.
func findInstance(m runtime.Machine, names []model.Label) (found runtime.Machine, used int) {
	for used = len(names); used > 0; used-- {
		if inner, ok := m.Instance(model.PartName(words.Join(names[:used], "/"))); ok {
			return inner, used
		}
	}
	return m, 0
}

// navigate moves the focus in the layout of the pose that is shown.
func (d *Driver) navigate(direction model.NavigationDirection) {
	m := d.Machine
	layout := widget.NewLayout(m.Program().PartTree())
	layout.Screen.Size = d.Viewport
	layout.Update(Looks(m))
	m.FocusPart(layout.Navigate(m.FocusedPart(), direction))
}

// applyToWidget applies the inputs that concern a whole widget, whichever of its machines the step addresses.
func (d *Driver) applyToWidget(ctx context.Context, m runtime.Machine, step *model.Step) error {
	if step.Viewport != nil {
		if !(step.Viewport[0] > 0 && step.Viewport[1] > 0) {
			return fmt.Errorf("%w: a viewport's width and height must be above 0", ErrBadStep)
		}
		d.Viewport = *step.Viewport
	}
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
		return d.wait(ctx, *step.Wait, step.Fps)
	case step.GameSpeed != nil:
		if !(*step.GameSpeed >= 0) {
			return fmt.Errorf("%w: the game's speed cannot be below 0", ErrBadStep)
		}
		d.gameSpeed = step.GameSpeed
	case step.Navigate != nil:
		d.navigate(*step.Navigate)
	case step.Focus != nil && *step.Focus && !model.IsNone(step.WidgetName):
		m.FocusPart(step.WidgetName)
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

func (d *Driver) wait(ctx context.Context, realTime model.Seconds, fps float64) error {
	length := d.MachineTime(realTime)
	left := length.Duration()
	if !(realTime >= 0 && float64(length) < (model.MaxDuration-d.Machine.Time()).Seconds()) {
		return fmt.Errorf("%w: %w", ErrBadStep, runtime.ErrBadTick)
	}
	if float64(length)*fps > MaxTicks {
		return fmt.Errorf("%w: %v s at %v a second is over the limit of %d ticks", ErrBadStep, length, fps, MaxTicks)
	}
	frame := left
	if fps > 0 && 1/fps < left.Seconds() {
		frame = max(1, time.Duration(math.Round(float64(time.Second)/fps)))
	}
	for ; left > 0; left -= frame {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := d.Machine.Tick(min(frame, left)); err != nil {
			return err
		}
	}
	return nil
}

func (d *Driver) applyToTrack(m runtime.Machine, step *model.Step) {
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
		d.matched += m.GameplayEvent(step.GameplayEvent)
	case step.Input != "":
		d.matched += m.Input(step.Input, step.TriggerEvent)
	case step.Pointer != nil && step.Within:
		d.matched += m.PointerWithin(*step.Pointer, partsOf(step)...)
	case step.Pointer != nil:
		d.matched += m.Pointer(*step.Pointer, partsOf(step)...)
	case step.AddTag != "":
		m.AddTag(step.AddTag)
	case step.RemoveTag != "":
		m.RemoveTag(step.RemoveTag)
	case step.Activate != nil:
		m.Activate(*step.Activate)
	case step.SaveSnapshot != "":
		saved := map[snapshotKey]runtime.Snapshot{}
		maps.Copy(saved, d.snapshots)
		saved[snapshotKey{m.InstanceName(), m.TrackName(), model.Fold(step.SaveSnapshot)}] = m.Snapshot()
		d.snapshots = saved
	case step.RestoreSnapshot != "":
		m.RestoreSnapshot(d.snapshots[snapshotKey{m.InstanceName(), m.TrackName(), model.Fold(step.RestoreSnapshot)}])
	case step.Recycle:
		m.Recycle()
	case step.Stop:
		m.Stop()
	}
}

func partsOf(step *model.Step) []model.PartName {
	return append([]model.PartName{step.WidgetName}, step.OtherParts...)
}
