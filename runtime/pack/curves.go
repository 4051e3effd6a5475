package pack

import (
	"math"

	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/runtime/internal/program"
)

// extrapolations holds the runtime's number for each mode that an outline can have.
var extrapolations = map[model.Extrapolation]int{
	model.ExtrapolateLinear: 0, model.ExtrapolateCycle: 1, model.ExtrapolateCycleWithOffset: 2, model.ExtrapolateOscillate: 3,
}

func (p *packer) writeChannel(outline curve.Outline) {
	writeList(p.encoder, outline.Keys, func(key curve.OutlineKey) {
		p.numbers(key.X, key.Y)
		p.int(int(key.Segment))
		switch first, second := key.Handles[0], key.Handles[1]; key.Segment {
		case curve.SegmentCubic:
			p.numbers(first.Y, second.Y)
		case curve.SegmentWeighted:
			p.numbers(first.Y, second.Y, first.X, second.X)
		case curve.SegmentEased:
			p.int(p.easings.add(key.Easing))
		default:
		}
	})
	for _, end := range outline.Ends {
		p.int(extrapolations[end.Mode])
		p.number(end.Slope)
	}
}

func (p *packer) writeEasings() {
	writeList(p.encoder, p.easings.items, func(easing model.Easing) { p.writeChannel(curve.EasingOutline(easing)) })
}

func (p *programPacker) writeCurve(source *model.Curve) {
	color := curve.NewColor(source, p.compiled.Options.AsUnreal)
	p.text(string(source.Name))
	for _, channel := range color.Channels() {
		p.writeChannel(channel.Outline())
	}
	p.bool(curve.ScalesEvenly(source))
	p.bool(color.Adjustments() != nil)
	p.numbers(color.Adjustments()...)
}

// clipOwner says whose a clip is: a clip layer's, a definition's, or else the widget's.
type clipOwner struct {
	isLayer    bool
	layer      model.LayerName
	definition int
}

var ownedByWidget = clipOwner{definition: -1}

func (p *programPacker) writeClip(clip *program.Clip) {
	source, owner := clip.Source, p.clipOwners[clip]
	if source == nil {
		source = &model.Clip{}
	}
	p.text(string(source.Name))
	p.bool(owner.isLayer)
	p.text(string(owner.layer))
	p.int(owner.definition)
	p.bool(len(source.UnrealTracks) > 0)
	p.time(max(0, clip.Length))
	writeList(p.encoder, clip.Channels, func(channel program.Channel) {
		end := math.MaxFloat64
		if channel.End != nil {
			end = *channel.End
		}
		p.writeChannel(channel.Curve.Outline())
		p.indexes(channel.Slots)
		p.bool(channel.IsBool)
		p.numbers(channel.Start, end)
	})
}
