package generator

import "wbpsm/model"

// Timeline makes a timeline that drives the machine, which must have been made already. It returns the timeline's bundle.
func (g *Generator) Timeline() *model.Bundle {
	timeline := &model.Timeline{FrameRate: OneOf(g, 30, 60, 23.976)}
	file := g.File(timeline)
	timeline.Target = Link(file, g.Bundle.Root)
	timeline.StateTracks = UpTo(g, 2, func() model.StateTrack {
		return model.StateTrack{Sweep: g.OneIn(2), Sections: UpTo(g, 5, g.section)}
	})
	timeline.ClipTracks = UpTo(g, 3, func() model.TimelineTrack { return model.TimelineTrack{Clips: UpTo(g, 4, g.timelineClip)} })
	return g.Bundle.From(file)
}

// Frame returns a frame, from among the few at which a timeline's sections and clips begin.
func (g *Generator) Frame() int { return OneOf(g, 0, 3, 6, 10, 15, 30) }

func (g *Generator) section() model.Section {
	r := g.Request()
	section := model.Section{Frame: g.Frame(), TargetState: r.TargetState, Force: r.Force, CallerPriority: r.CallerPriority}
	if g.isGroup && g.OneIn(2) {
		section.TrackName = OneOf(g, tracks[:2]...)
	}
	return section
}

func (g *Generator) timelineClip() model.TimelineClip {
	return model.TimelineClip{
		AnimationName: OneOf(g, clips...), StartFrame: g.Frame(), DurationFrames: g.Frame(), BlendInFrames: g.Frame(),
		BlendOutFrames: g.Frame(), PlaybackRate: g.rate(), Slot: OneOf[model.Label](g, "", "", "Top"),
		Loop: g.OneIn(2), RootMotion: g.OneIn(3),
	}
}
