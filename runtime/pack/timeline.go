package pack

import (
	"maps"
	"slices"

	"wbpsm/model"
	"wbpsm/runtime/internal/schedule"
	"wbpsm/runtime/timeline"
)

func (p *packer) writeTimeline(t *model.Timeline, target *model.File) {
	p.numbers(t.FrameRate, float64(timeline.LastFrame(t)))
	writeList(p.encoder, schedule.Sections(t, target), func(section schedule.Section) {
		p.number(float64(section.Frame))
		p.int(section.Row)
		p.bool(t.StateTracks[section.Row].Sweep)
		p.request(section.Request())
		var tracks []int
		for i, track := range p.outer.Tracks {
			if slices.Contains(section.Machines, track.Name) {
				tracks = append(tracks, i)
			}
		}
		p.indexes(tracks)
	})
	writeList(p.encoder, schedule.Layers(t), func(layer []schedule.Clip) { writeList(p.encoder, layer, p.writeTimelineClip) })
}

func (p *packer) writeTimelineClip(placed schedule.Clip) {
	clip := p.outer.FindClip(placed.AnimationName)
	p.int(p.programs[0].clips.index(clip))
	p.numbers(float64(placed.StartFrame), float64(placed.DurationFrames), float64(placed.BlendInFrames), float64(placed.BlendOutFrames))
	p.number(placed.PlaybackRate)
	p.bool(placed.Loop)
	p.bool(placed.RootMotion)
	lastChannel := map[int]int{}
	for i := 0; clip != nil && i < len(clip.Channels); i++ {
		for _, slot := range clip.Channels[i].Slots {
			lastChannel[slot] = i
		}
	}
	slots := slices.Sorted(maps.Keys(lastChannel))
	p.indexes(slots)
	for _, slot := range slots {
		p.int(lastChannel[slot])
	}
}
