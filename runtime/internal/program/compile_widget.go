package program

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/model/family"
)

// FindSlot returns the index of a property's slot, and whether the program animates that property.
func (p *Program) FindSlot(property Property) (int, bool) {
	index, ok := p.slotIndexes[property]
	return index, ok
}

func (c compiler) compileWidget(families []family.Family) {
	c.addField(FieldName{model.PointerViewModel, model.PointerHovered}, model.Bool(false))
	c.addField(FieldName{model.PointerViewModel, model.PointerPressed}, model.Bool(false))
	c.Widget = c.Tree.Widget
	if c.Widget == nil {
		return
	}
	for _, viewModel := range c.Widget.ViewModels {
		for _, field := range viewModel.Value {
			c.addField(FieldName{viewModel.Key, field.Key}, field.Value)
		}
	}
	c.slotIndexes = map[Property]int{}
	for part := range c.Widget.Parts() {
		c.RestLooks = append(c.RestLooks, part.RestLook())
	}
	isLinked := func(m *family.Machine) bool { return slices.ContainsFunc(m.Effective, hasLinkedParameters) }
	if slices.ContainsFunc(slices.Concat(families...), isLinked) {
		c.addEverySlot()
	}
	c.Animated = make([]model.TargetSet, len(c.RestLooks))
	c.compileBindings()
	c.Clips = c.compileClips(c.Widget.Clips, nil)
	c.Layers = map[model.LayerName]map[model.ClipName]*Clip{}
	for _, layer := range slices.Backward(c.Widget.ClipLayers) {
		c.Layers[model.Fold(layer.Name)] = c.compileClips(layer.Clips, nil)
	}
}

// addEverySlot is for states with linked parameters, which can choose the part that they animate as late as their entry.
func (c compiler) addEverySlot() {
	for part := range c.RestLooks {
		for target := range model.Targets() {
			for component := range target.Components() {
				c.addSlot(Property{part, target, component})
			}
		}
	}
}

// animate is addSlot for a property that a file names.
func (c compiler) animate(property Property) int {
	if !c.readOnly {
		c.Animated[property.Part].Add(property.Target)
	}
	return c.addSlot(property)
}

func (c compiler) addSlot(property Property) int {
	if index, ok := c.slotIndexes[property]; ok {
		return index
	}
	c.slotIndexes[property] = len(c.Slots)
	c.Slots = append(c.Slots, Slot{Property: property, Alpha: -1})
	rest := float64(NoStep)
	if property.Target.Components() > 0 {
		rest = c.RestLooks[property.Part].Component(property.Target, property.Component)
	}
	c.RestValues = append(c.RestValues, rest)
	return len(c.Slots) - 1
}

// finishSlots links each colour to its alpha and lists the blended slots and the angles. It needs all slots to be known.
func (c compiler) finishSlots() {
	var alphas []int
	for i, s := range c.Slots {
		info := s.Target.Info()
		alpha, hasAlpha := c.FindSlot(Property{s.Part, s.Target, int(model.ChannelA)})
		if hasAlpha && info.Type == model.ColorTarget {
			if i == alpha {
				alphas = append(alphas, i)
				continue
			}
			c.Slots[i].Alpha = alpha
		}
		if s.Target == model.TargetRenderAngle {
			c.AngleSlots = append(c.AngleSlots, i)
		}
		if info.Blends() {
			c.BlendedSlots = append(c.BlendedSlots, i)
		}
	}
	c.BlendedSlots = append(c.BlendedSlots, alphas...)
}

func (c compiler) addField(name FieldName, value model.Value) int {
	index := slices.IndexFunc(c.Fields, name.Same)
	if index >= 0 {
		return index
	}
	c.Fields, c.FieldDefaults = append(c.Fields, name), append(c.FieldDefaults, value)
	return len(c.Fields) - 1
}

// compileClips compiles the widget's clips or, if it is given its file, a definition's.
func (c compiler) compileClips(sources []model.Clip, definition *model.File) map[model.ClipName]*Clip {
	compiled := map[model.ClipName]*Clip{}
	// Go backward, so that the first of several clips with the same name wins.
	for i, source := range slices.Backward(sources) {
		clip := &Clip{Source: &sources[i], Length: source.Length.Duration()}
		for _, track := range source.Tracks {
			clip.Channels = append(clip.Channels, c.compileChannels(track)...)
			if track.Target.Components() == 0 && len(track.Steps) > 0 {
				*c.stepTracks = append(*c.stepTracks, stepTrack{clip, track, definition})
			}
		}
		compiled[model.Fold(source.Name)] = clip
	}
	delete(compiled, "")
	return compiled
}

func (c compiler) compileChannels(track model.ClipTrack) (channels []Channel) {
	for component, source := range track.FloatCurves[:min(len(track.FloatCurves), track.Target.Components())] {
		if len(source.Keys) > 0 {
			channels = append(channels, c.compileChannel(track, component, source))
		}
	}
	return channels
}

func (c compiler) compileChannel(track model.ClipTrack, component int, source model.FloatCurve) Channel {
	info := track.Target.Info()
	isBool := info.Type == model.BoolTarget
	source.Keys = slices.Clone(source.Keys)
	for i, key := range source.Keys {
		// Round the times of the keys as the clip's length is rounded, so that the last frame reaches the last key.
		source.Keys[i].Time = model.Seconds(key.Time).Duration().Seconds()
		if !info.Blends() && !isBool {
			source.Keys[i].InterpMode, source.Keys[i].Easing = model.InterpConstant, ""
		}
	}
	channel := Channel{Curve: curve.NewClipChannel(source), IsBool: isBool}
	channel.Start, channel.End = track.Start.Duration().Seconds(), (*float64)(track.End)
	for _, part := range c.Widget.Select(track.WidgetName) {
		channel.Slots = append(channel.Slots, c.animate(Property{part, track.Target, component}))
	}
	return channel
}

// choosesPartAtEntry reports whether a key can name the part of one of a state's curve bindings, which may then animate any part.
func choosesPartAtEntry(s family.State, binding int) bool {
	if !hasLinkedParameters(s) || s.Class.State == nil || s.Overrides("CurveAtlasBindings") {
		return false
	}
	extra := s.Class.State.CurveAtlasBindings[binding].Extra
	return extra != nil && slices.ContainsFunc(extra.Bound, func(b model.BoundField) bool { return b.Path == "WidgetName" })
}

func (c compiler) compileCurves(d *Definition, s family.State) (curves []Curve) {
	for i, binding := range s.CurveAtlasBindings {
		for part := 0; !c.readOnly && part < len(c.Animated) && choosesPartAtEntry(s, i); part++ {
			c.Animated[part].Add(binding.Target)
		}
		source := s.Curve(d.Definition, binding)
		if source == nil {
			continue
		}
		color := curve.NewColor(source, c.Options.AsUnreal)
		compiled := Curve{
			Name: source.Name, Color: color, IsConstant: color.IsConstant(),
			IsBool: binding.Target.Info().Type == model.BoolTarget, Threshold: binding.VisibilityThreshold,
		}
		for _, part := range c.Widget.Select(binding.WidgetName) {
			for component, channel := range curve.BoundChannels(source, binding) {
				slot := c.animate(Property{part, binding.Target, component})
				compiled.Outputs = append(compiled.Outputs, CurveOutput{slot, channel, compiled.Value(color.At(1)[channel])})
			}
		}
		curves = append(curves, compiled)
	}
	return curves
}
