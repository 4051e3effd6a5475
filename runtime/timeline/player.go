// Package timeline plays timelines. A [Player] makes the requests of a timeline's sections on a machine, and mixes the
// timeline's clips over that machine's pose.
//
// Load the timeline's bundle, and call [Start]. For each frame, call [Player.Tick] and draw [Player.Pose].
package timeline

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/schedule"
)

// These errors are returned by [Player.Play] and [Player.Seek], which then change nothing.
var (
	ErrFrame     = errors.New("a frame must be 0 or more, and within 73 years of the start")
	ErrFrameRate = errors.New("the frame rate must be more than 0")
)

// Target returns the bundle of the definition or group that a timeline drives.
func Target(bundle *model.Bundle) (*model.Bundle, error) {
	t, ok := bundle.Root.Document.(*model.Timeline)
	if !ok {
		return nil, fmt.Errorf("this is %s; expected %s", bundle.Root.Document.FileKind().Phrase(), model.TimelineFile.Phrase())
	}
	if target := bundle.Root.Driven(); target != nil {
		return bundle.From(target), nil
	}
	if _, err := bundle.Root.Follow(t.Target, model.DefinitionFile); err != nil {
		return nil, fmt.Errorf("the timeline's target cannot be loaded: %w", err)
	}
	return nil, errors.New("the timeline has no target; choose a definition or a group")
}

// LastFrame returns the frame of the last section, or the end of the last clip if that is later.
func LastFrame(t *model.Timeline) int {
	last := 0
	for _, track := range t.StateTracks {
		for _, section := range track.Sections {
			last = max(last, section.Frame)
		}
	}
	for _, track := range t.ClipTracks {
		for _, clip := range track.Clips {
			last = max(last, clip.StartFrame+clip.DurationFrames)
		}
	}
	return last
}

// Player is a playhead on a timeline, with the machine that it drives. Use it from one goroutine at a time.
type Player struct {
	timeline  *model.Timeline
	machine   runtime.Machine
	unstarted runtime.Machine
	frame     float64
	// sections is in firing order. The playhead has passed those before the index next.
	sections []schedule.Section
	next     int
	layers   [][]*clip
	// refusals holds why each section that has fired was refused, if it was.
	refusals map[model.Path]runtime.Outcome
}

// Start compiles the target of a timeline's bundle, and returns a player as [New] does. If the timeline or its target has validation
// errors, the error is a *[runtime.InvalidError].
func Start(bundle *model.Bundle, options runtime.Options) (*Player, error) {
	if err := runtime.Validate(bundle); err != nil {
		return nil, err
	}
	target, err := Target(bundle)
	if err != nil {
		return nil, err
	}
	program, err := runtime.Compile(target, options)
	if err != nil {
		return nil, err
	}
	return New(bundle.Root.Document.(*model.Timeline), program), nil
}

// New returns a player at frame 0, with that frame's sections fired. The program is that of the timeline's [Target].
func New(t *model.Timeline, program *runtime.Program) *Player {
	p := &Player{timeline: t, machine: runtime.New(program), sections: schedule.Sections(t, program.Bundle().Root)}
	p.layers = layersOf(t, runtime.Inspector(p.machine).Program())
	p.unstarted = p.machine.Clone()
	p.start()
	return p
}

// Machine returns the machine that the timeline drives. The handle and its listeners stay valid when the player goes back.
func (p *Player) Machine() runtime.Machine { return p.machine }

// Frame returns where the playhead is.
func (p *Player) Frame() float64 { return p.frame }

// Play moves the playhead to a frame, and fires every section that it passes. To reach an earlier frame, it plays from the start.
func (p *Player) Play(toFrame float64) error { return p.move(toFrame, false) }

// Tick is [Player.Play] for a host that counts in time. Past the last frame, the machine simply keeps running.
func (p *Player) Tick(length time.Duration) error {
	if length < 0 || length > model.MaxDuration-p.machine.Time() {
		return runtime.ErrBadTick
	}
	// The machine's time is exact, so rounding errors do not add up over many ticks.
	return p.Play(max(p.frame, float64(p.machine.Time()+length)*p.timeline.FrameRate/float64(time.Second)))
}

// Finished reports whether the playhead has reached the timeline's [LastFrame].
func (p *Player) Finished() bool { return p.frame >= float64(LastFrame(p.timeline)) }

// Seek jumps to a frame. A track that does not sweep fires only the last of the sections passed. To reach an earlier frame, it
// jumps from the start.
func (p *Player) Seek(frame float64) error { return p.move(frame, true) }

func (p *Player) move(to float64, jump bool) error {
	switch rate := p.timeline.FrameRate; {
	case rate <= 0:
		return ErrFrameRate
	case math.IsNaN(to) || to < 0 || to/rate > model.MaxDuration.Seconds():
		return ErrFrame
	}
	if to < p.frame {
		p.machine.Restore(p.unstarted)
		p.start()
	}
	passed, lastOfRow := p.next, map[int]int{}
	for ; passed < len(p.sections) && float64(p.sections[passed].Frame) <= to; passed++ {
		lastOfRow[p.sections[passed].Row] = passed
	}
	for ; p.next < passed; p.next++ {
		s := p.sections[p.next]
		if jump && !p.timeline.StateTracks[s.Row].Sweep && lastOfRow[s.Row] != p.next {
			continue
		}
		if err := p.advance(float64(s.Frame)); err != nil {
			return err
		}
		p.fire(s)
	}
	return p.advance(to)
}

func (p *Player) start() {
	p.refusals = map[model.Path]runtime.Outcome{}
	p.machine.Start()
	for p.frame, p.next = 0, 0; p.next < len(p.sections) && p.sections[p.next].Frame <= 0; p.next++ {
		p.fire(p.sections[p.next])
	}
}

// advance ticks the machine to a frame. It counts from the start, so that rounding errors do not add up over many small moves.
func (p *Player) advance(frame float64) error {
	at := time.Duration(math.Round(frame / p.timeline.FrameRate * float64(time.Second)))
	if err := p.machine.Tick(max(0, at-p.machine.Time())); err != nil {
		p.frame = max(p.frame, min(frame, p.machine.Time().Seconds()*p.timeline.FrameRate))
		return err
	}
	p.frame = frame
	return nil
}

func (p *Player) fire(s schedule.Section) {
	arrived := false
	for _, track := range p.machine.Tracks() {
		if !slices.Contains(s.Machines, track.TrackName()) {
			continue
		}
		outcome := track.Request(s.Request())
		arrived = arrived || outcome.Taken() || outcome.Reason == runtime.AlreadyInState
		if arrived {
			delete(p.refusals, s.Path)
		} else if _, recorded := p.refusals[s.Path]; !recorded || outcome.Reason != runtime.UnknownState {
			p.refusals[s.Path] = outcome
		}
	}
}

// Refusals returns, by path, the outcome of each section that has fired without bringing any machine to its state.
func (p *Player) Refusals() map[model.Path]runtime.Outcome { return p.refusals }
