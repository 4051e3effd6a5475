package pack

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/runtime/internal/program"
)

func (d *definitionPacker) writeState(s *program.State, source family.State) {
	links := linksOf(source)
	d.bool(s.IsConduit)
	d.bool(s.Restarts)
	d.bool(s.IsDeadEnd)
	d.bool(s.FinalState)
	d.int(s.InterruptPriority)
	d.time(s.AutoTransitionDelay.Duration())
	d.text(string(s.AutoTransitionState))
	d.writeTransitionList(s.Outgoing)
	d.writeTransitionList(s.Requests)
	d.writeTransitionList(s.RequestsFromAny)
	d.writeTriggered(&s.Own)
	d.writePlayback(s, source, links)
	d.writeReactions(source.State)

	d.int(d.definitions.index(s.Child))
	d.int(int(s.SubMachineMode))
	d.bool(s.ResumeSubMachine)
	d.writeClass(source, links)
}

func (d *definitionPacker) writePlayback(s *program.State, source family.State, links []link) {
	d.int(int(s.PlayMode))
	d.number(s.Rate)
	d.time(s.StartTime)
	d.time(s.CurveDuration)
	d.bool(s.ContinuePlayback)
	d.bool(s.RestoreState)
	d.text(string(s.AnimationName))
	d.int(d.clips.index(s.Clip))
	d.int(len(source.CurveAtlasBindings))
	for i, binding := range source.CurveAtlasBindings {
		choosesCurve := slices.ContainsFunc(links, func(l link) bool { return l.path == linkedCurve && l.item == i })
		d.writeCurveBinding(source, binding, choosesCurve)
	}
	writeList(d.encoder, s.Notifies, func(notify program.Notify) {
		d.time(notify.At)
		d.bool(notify.Kind == model.NotifyEffect)
		d.text(string(notify.Tag))
	})
	writeList(d.encoder, s.Windows, func(window program.Window) {
		d.time(window.Start)
		d.time(window.End)
		writeTexts(d.encoder, window.Tags)
		d.text(string(window.EffectTag))
	})
}

func (d *definitionPacker) writeCurveBinding(source family.State, binding model.CurveBinding, choosesCurve bool) {
	if curve := source.Curve(d.def.Definition, binding); curve != nil {
		d.int(d.curves.add(curve))
	} else {
		d.int(-1)
	}
	d.int(int(binding.Target))
	d.int(int(binding.Channel))
	d.number(binding.VisibilityThreshold)
	var slots, choices []int
	for _, part := range d.compiled.Widget.Select(binding.WidgetName) {
		for component := range binding.Target.Components() {
			if slot, found := d.compiled.FindSlot(program.Property{Part: part, Target: binding.Target, Component: component}); found {
				slots = append(slots, slot)
			}
		}
	}
	if choosesCurve {
		curves := source.Curves(d.def.Definition, binding)
		for i := range curves {
			choices = append(choices, d.curves.add(&curves[i]))
		}
	}
	d.indexes(slots)
	d.indexes(choices)
}

func (d *definitionPacker) writeReactions(s *model.State) {
	d.text(string(s.EntryFunctionName))
	d.text(string(s.ExitFunctionName))
	d.text(string(s.EntryInputContext))
	d.text(string(s.ExitInputContext))
	d.int(s.EntryInputContextPriority)
	d.writeActions(s.OnEnter)
	d.writeActions(s.OnExit)
	writeTexts(d.encoder, s.StateTags)
	writeTexts(d.encoder, s.DeferredEvents)
	writeList(d.encoder, s.InternalEvents, func(handler model.InternalEvent) {
		d.text(string(handler.EventName))
		d.writeActions(handler.Actions)
	})
}

func (d *definitionPacker) writeClass(source family.State, links []link) {
	d.text(string(source.ClassName()))
	writeList(d.encoder, source.Arguments(), func(argument family.Argument) {
		fallback, _ := argument.Default.As(argument.Type)
		d.text(string(argument.Name))
		d.keyType(argument.Type, true)
		d.writeOperand(argument.Value, fallback)
	})
	writeList(d.encoder, links, func(l link) {
		d.int(slices.Index(linkFields, l.path))
		d.int(l.item)
		d.int(l.inner)
		d.int(l.argument)
	})
}
