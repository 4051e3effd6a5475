// Package timeline plays timelines: it makes their requests of a machine, and mixes their clips over its pose.
//
// It is part of the application's interior, not of the offered API.
package timeline

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
)

// The errors of a move. Nothing has changed.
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

// Player is a playhead on a timeline, with the machine that it drives. It belongs to one goroutine at a time.
type Player struct {
	timeline  *model.Timeline
	machine   runtime.Machine
	unstarted runtime.Machine
	frame     float64
	// cues holds the sections in the order that they fire; the playhead has passed those before next.
	cues  []cue
	next  int
	clips []clip
	// refusals holds why each section that has fired was refused, if it was.
	refusals map[model.Path]runtime.Outcome
}

// cue is a section with the machines that it reaches.
type cue struct {
	model.Section
	path     model.Path
	row      int
	machines []model.TrackName
}

// New returns a player at frame 0, with that frame's sections fired. The program is that of the timeline's [Target].
func New(t *model.Timeline, program *runtime.Program) *Player {
	p := &Player{timeline: t, machine: runtime.New(program), cues: cuesOf(t, program.Bundle().Root), clips: clipsOf(t, program.Widget())}
	p.unstarted = p.machine.Clone()
	p.start()
	return p
}

func cuesOf(t *model.Timeline, target *model.File) []cue {
	var cues []cue
	tracks := target.Tracks()
	for row, stateTrack := range t.StateTracks {
		for i, section := range stateTrack.Sections {
			c := cue{Section: section, path: model.Path("StateTracks").Index(row).Field("Sections").Index(i), row: row}
			for _, track := range tracks {
				if section.Reaches(track.Key, track.Value.Path) {
					c.machines = append(c.machines, track.Key)
				}
			}
			cues = append(cues, c)
		}
	}
	slices.SortStableFunc(cues, func(a, b cue) int { return cmp.Compare(a.Frame, b.Frame) })
	return cues
}

// Machine returns the machine that the timeline drives. The handle and its listeners outlast every replay.
func (p *Player) Machine() runtime.Machine { return p.machine }

// Frame returns where the playhead is.
func (p *Player) Frame() float64 { return p.frame }

// Play moves the playhead as playing does: every section on the way fires. To an earlier frame it plays from the start.
func (p *Player) Play(toFrame float64) error { return p.move(toFrame, false) }

// Seek jumps: of the sections passed, a track that does not sweep fires only its last. To an earlier frame it jumps
// from the start.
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
	for ; passed < len(p.cues) && float64(p.cues[passed].Frame) <= to; passed++ {
		lastOfRow[p.cues[passed].row] = passed
	}
	for ; p.next < passed; p.next++ {
		c := p.cues[p.next]
		if jump && !p.timeline.StateTracks[c.row].Sweep && lastOfRow[c.row] != p.next {
			continue
		}
		if err := p.advance(float64(c.Frame)); err != nil {
			return err
		}
		p.fire(c)
	}
	return p.advance(to)
}

func (p *Player) start() {
	p.refusals = map[model.Path]runtime.Outcome{}
	p.machine.Start()
	for p.frame, p.next = 0, 0; p.next < len(p.cues) && p.cues[p.next].Frame <= 0; p.next++ {
		p.fire(p.cues[p.next])
	}
}

// advance counts from the start, so that rounding does not add up over many small moves.
func (p *Player) advance(frame float64) error {
	at := time.Duration(math.Round(frame / p.timeline.FrameRate * float64(time.Second)))
	if err := p.machine.Tick(max(0, at-p.machine.Time())); err != nil {
		p.frame = max(p.frame, min(frame, p.machine.Time().Seconds()*p.timeline.FrameRate))
		return err
	}
	p.frame = frame
	return nil
}

func (p *Player) fire(c cue) {
	arrived := false
	for _, track := range p.machine.Tracks() {
		if !slices.Contains(c.machines, track.TrackName()) {
			continue
		}
		outcome := track.Request(model.Request{TargetState: c.TargetState, Force: c.Force, CallerPriority: c.CallerPriority})
		if arrived = arrived || outcome.Taken() || outcome.Reason == runtime.AlreadyInState; arrived {
			delete(p.refusals, c.path)
		} else if _, told := p.refusals[c.path]; !told || outcome.Reason != runtime.UnknownState {
			p.refusals[c.path] = outcome
		}
	}
}

// Refusals returns, by its path, why each section that has fired led no machine to its state.
func (p *Player) Refusals() map[model.Path]runtime.Outcome { return p.refusals }
