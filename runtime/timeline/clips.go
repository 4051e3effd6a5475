package timeline

import (
	"math"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/runtime/internal/program"
	"wbpsm/runtime/internal/schedule"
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
	// JustTriggered is set during the clip's first frame. BlendingIn and BlendingOut are both set where the two blends overlap.
	JustTriggered, BlendingIn, BlendingOut bool
}

// clip is a timeline's clip, ready to be sampled.
type clip struct {
	schedule.Clip
	// length is the length of the widget's clip in frames, and seconds is the same in seconds. Both are 0 if the widget lacks
	// the clip.
	length, seconds float64
	frameRate       float64
	channels        map[program.Property]*program.Channel
}

// layersOf is [schedule.Layers] with the clips ready to be sampled.
func layersOf(t *model.Timeline, compiled *program.Program) [][]*clip {
	return xslices.Map(schedule.Layers(t), func(layer []schedule.Clip) []*clip {
		return xslices.Map(layer, func(placed schedule.Clip) *clip {
			c := &clip{Clip: placed, frameRate: t.FrameRate}
			c.findChannels(compiled)
			return c
		})
	})
}

func (c *clip) findChannels(compiled *program.Program) {
	source := compiled.FindClip(c.AnimationName)
	if source == nil {
		return
	}
	c.seconds = source.Length.Seconds()
	c.length = c.seconds * c.frameRate
	c.channels = map[program.Property]*program.Channel{}
	for i, channel := range source.Channels {
		for _, slot := range channel.Slots {
			c.channels[compiled.Slots[slot].Property] = &source.Channels[i]
		}
	}
}

// Clips returns the clips that are active at the playhead, slot by slot from the lowest.
func (p *Player) Clips() []ActiveClip {
	active := []ActiveClip{}
	for _, c := range slices.Concat(p.layers...) {
		if c.isActiveAt(p.frame) {
			local, _ := c.localFrame(p.frame)
			active = append(active, ActiveClip{
				ID: c.ID, AnimationName: c.AnimationName, Track: c.Track, Slot: c.Slot, LocalFrame: local, Weight: c.weight(p.frame),
				JustTriggered: p.frame < c.start()+1,
				BlendingIn:    p.frame < c.start()+float64(c.BlendInFrames),
				BlendingOut:   p.frame > c.end()-float64(c.BlendOutFrames),
			})
		}
	}
	return active
}

// Phase describes JustTriggered, BlendingIn and BlendingOut in words. It is "" if none is set.
func (c ActiveClip) Phase() string {
	var words []string
	for i, is := range [...]bool{c.JustTriggered, c.BlendingIn, c.BlendingOut} {
		if is {
			words = append(words, [...]string{"just triggered", "blending in", "blending out"}[i])
		}
	}
	return strings.Join(words, ", ")
}

func (c *clip) start() float64 { return float64(c.StartFrame) }
func (c *clip) end() float64   { return c.start() + float64(c.DurationFrames) }

func (c *clip) isActiveAt(frame float64) bool { return c.start() <= frame && frame < c.end() }

// localFrame returns how far the widget's clip has played at a frame of the timeline, and how many loops it has completed.
func (c *clip) localFrame(frame float64) (local, loops float64) {
	local = (frame - c.start()) * c.PlaybackRate
	if !c.Loop || c.length <= 0 {
		return local, 0
	}
	// A length such as 0.1 s × 30 is not exactly 3 frames, and must still wrap at frame 3.
	const tolerance = 1e-9
	loops = math.Floor(local/c.length + tolerance)
	return max(0, local-loops*c.length), loops
}

func (c *clip) weight(frame float64) float64 {
	if !c.isActiveAt(frame) {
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

func (c *clip) sample(property program.Property, local float64) float64 {
	channel := c.channels[property]
	if local >= c.length {
		return channel.At(c.seconds) // dividing could fall just short of the last key
	}
	return channel.At(local / c.frameRate)
}
