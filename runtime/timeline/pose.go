package timeline

import (
	"wbpsm/model"
	"wbpsm/runtime"
)

// Pose fills a pose with the machine's, and mixes the clip tracks on top.
func (p *Player) Pose(pose *runtime.Pose) {
	p.machine.Pose(pose)
	if p.timeline.FrameRate <= 0 {
		return
	}
	for rest := p.clips; len(rest) > 0; {
		size := 1
		for size < len(rest) && rest[size].layer == rest[0].layer {
			size++
		}
		mixSlot(pose.Looks, rest[:size], p.frame)
		rest = rest[size:]
	}
	for i := range p.clips {
		p.clips[i].moveRoot(pose.Looks, p.frame)
	}
}

// mixSlot lets each clip of one slot pull what it animates away from what lies beneath, by its share of the weight.
func mixSlot(looks []model.Look, clips []clip, frame float64) {
	total := 0.0
	for i := range clips {
		total += clips[i].weight(frame)
	}
	type mix struct{ sum, share float64 }
	mixes := map[runtime.Property]mix{}
	for i := range clips {
		c := &clips[i]
		share := c.weight(frame) / max(1, total)
		if share == 0 {
			continue
		}
		local, _ := c.localFrame(frame)
		for at, channel := range c.channels {
			if c.isRootMotion(at) {
				continue
			}
			value := c.sample(channel, local)
			mixes[at] = mix{mixes[at].sum + value*share, mixes[at].share + share}
		}
	}
	for at, m := range mixes {
		look := &looks[at.Part]
		look.SetComponent(at.Target, at.Component, m.sum+look.Component(at.Target, at.Component)*(1-m.share))
	}
}

func (c *clip) isRootMotion(at runtime.Property) bool {
	return c.RootMotion && at.Part == 0 && at.Target == model.TargetRenderTranslation
}

// moveRoot adds the way that the root has travelled. It ignores the weight, or a blend out would take the way back.
func (c *clip) moveRoot(looks []model.Look, frame float64) {
	if !c.RootMotion || frame < c.start() || c.DurationFrames <= 0 {
		return
	}
	local, loops := c.localFrame(min(frame, c.end()))
	for axis := range model.TargetRenderTranslation.Components() {
		if channel := c.channels[runtime.Property{Target: model.TargetRenderTranslation, Component: axis}]; channel != nil {
			origin := c.sample(channel, 0)
			looks[0].RenderTranslation[axis] += loops*(c.sample(channel, c.length)-origin) + c.sample(channel, local) - origin
		}
	}
}
