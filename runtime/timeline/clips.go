package timeline

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/clips"
)

// ActiveClip is a clip that the playhead is in.
type ActiveClip struct {
	ID            model.Label `json:"Id"`
	AnimationName model.ClipName
	// Track is the name of the clip track that holds it.
	Track model.Label
	Slot  model.Label
	// LocalFrame is how far the widget's clip has played, in the timeline's frames.
	LocalFrame float64
	// Weight is the clip's own, before the weights in its slot are normalised.
	Weight float64
	// JustTriggered is set during the clip's first frame. Where the two blends overlap, both are under way.
	JustTriggered, BlendingIn, BlendingOut bool
}

// clip is a timeline's clip, ready to be sampled.
type clip struct {
	model.TimelineClip
	track model.Label
	// layer is the place of the clip's slot among the slots.
	layer int
	// length is that of the widget's clip in frames, and seconds the same as a time; 0 if the mock lacks it.
	length, seconds float64
	frameRate       float64
	channels        map[runtime.Property]*clips.Channel
}

// clipsOf returns the clips slot by slot, the lowest first.
func clipsOf(t *model.Timeline, widget *model.Widget) []clip {
	var all []clip
	layers := map[model.Label]int{}
	for _, track := range t.ClipTracks {
		for _, placed := range track.Clips {
			slot := model.Fold(placed.Slot)
			if _, known := layers[slot]; !known {
				layers[slot] = len(layers)
			}
			c := clip{TimelineClip: placed, track: track.Name, layer: layers[slot], frameRate: t.FrameRate}
			if widget == nil {
				c.seconds = float64(model.UnmockedClipLength)
			} else if source := model.FindClip(widget.Clips, placed.AnimationName); source != nil {
				c.seconds, c.channels = source.Length.Duration().Seconds(), channelsOf(source, widget)
			}
			c.length = c.seconds * t.FrameRate
			all = append(all, c)
		}
	}
	slices.SortStableFunc(all, func(a, b clip) int { return cmp.Compare(a.layer, b.layer) })
	return all
}

func channelsOf(source *model.Clip, widget *model.Widget) map[runtime.Property]*clips.Channel {
	channels := map[runtime.Property]*clips.Channel{}
	for _, channel := range clips.Channels(source, widget) {
		for _, part := range channel.Parts {
			channels[runtime.Property{Part: part, Target: channel.Target, Component: channel.Component}] = &channel
		}
	}
	return channels
}

// Clips returns the clips that are active at the playhead, slot by slot from the lowest.
func (p *Player) Clips() []ActiveClip { return activeAt(p.clips, p.frame) }

// Phase says in words what the clip is doing beside playing, or "".
func (c ActiveClip) Phase() string {
	var words []string
	for i, is := range [...]bool{c.JustTriggered, c.BlendingIn, c.BlendingOut} {
		if is {
			words = append(words, [...]string{"just triggered", "blending in", "blending out"}[i])
		}
	}
	return strings.Join(words, ", ")
}

// activeAt depends on the frame alone: not on a machine, nor on how the playhead got there.
func activeAt(placed []clip, frame float64) []ActiveClip {
	active := []ActiveClip{}
	for i := range placed {
		if c := &placed[i]; c.activeAt(frame) {
			local, _ := c.localFrame(frame)
			active = append(active, ActiveClip{
				ID: c.ID, AnimationName: c.AnimationName, Track: c.track, Slot: c.Slot, LocalFrame: local, Weight: c.weight(frame),
				JustTriggered: frame < c.start()+1, BlendingIn: frame < c.start()+float64(c.BlendInFrames), BlendingOut: frame > c.end()-float64(c.BlendOutFrames),
			})
		}
	}
	return active
}

func (c *clip) start() float64 { return float64(c.StartFrame) }
func (c *clip) end() float64   { return c.start() + float64(c.DurationFrames) }

func (c *clip) activeAt(frame float64) bool { return c.start() <= frame && frame < c.end() }

// localFrame also returns how many loops are complete.
func (c *clip) localFrame(frame float64) (local, loops float64) {
	local = (frame - c.start()) * c.PlaybackRate
	if !c.Loop || c.length <= 0 {
		return local, 0
	}
	// A length such as 0.1 s × 30 is a hair off 3 frames, and must still wrap at frame 3.
	const slack = 1e-9
	loops = math.Floor(local/c.length + slack)
	return max(0, local-loops*c.length), loops
}

func (c *clip) weight(frame float64) float64 {
	if !c.activeAt(frame) {
		return 0
	}
	weight := 1.0
	if c.BlendInFrames > 0 {
		weight = min(weight, (frame-c.start())/float64(c.BlendInFrames))
	}
	if c.BlendOutFrames > 0 {
		weight = min(weight, (c.end()-frame)/float64(c.BlendOutFrames))
	}
	return weight
}

func (c *clip) sample(channel *clips.Channel, local float64) float64 {
	if local >= c.length {
		return channel.At(c.seconds) // dividing could fall a hair short of the last key
	}
	return channel.At(local / c.frameRate)
}
