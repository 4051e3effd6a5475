package form

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/canvas"
	"wbpsm/canvas/diagram"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/plot"
	"wbpsm/canvas/scene"
	"wbpsm/canvas/sheet"
	"wbpsm/canvas/skin"
	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/field"
	"wbpsm/model/geom"
	"wbpsm/panels/kit"
)

// summary says in a few words which object a closed line stands for.
func summary(at place, slot field.Slot) (title, detail string) {
	object := reflect.Indirect(slot.Value)
	switch o := object.Interface().(type) {
	case model.State:
		return cmp.Or(at.label, model.Spell(o.StateName)), diagram.Plays(&o)
	case model.Transition:
		return o.String(), Describe(&o)
	case model.Rule:
		return o.String(), ""
	case model.CurveBinding:
		return partWords(o.WidgetName) + " · " + choiceWords(o.Target.String()), string(o.Curve)
	case model.ClipTrack:
		return partWords(o.WidgetName) + " · " + choiceWords(o.Target.String()), ""
	case model.FloatCurve:
		return channelName(slot, at.item.index), diagram.Count(len(o.Keys), "key")
	case model.Key:
		return fmt.Sprintf("%v at %v", o.Value, o.Time), choiceWords(o.InterpMode.String())
	}
	var words []string
	for _, inner := range slot.Type.Indirect().Fields {
		if text := brief(inner, object); text != "" && (inner.Always || !inner.IsDefault(object)) && len(words) < 3 {
			words = append(words, text)
		}
	}
	switch {
	case at.label != "":
		return at.label, strings.Join(words, " · ")
	case len(words) == 0:
		return "New " + slot.Field.Item, ""
	}
	return words[0], strings.Join(words[1:], " · ")
}

func channelName(slot field.Slot, index int) string {
	if track, ok := slot.Owner.Interface().(model.ClipTrack); ok && index < track.Target.Components() {
		return sheet.Components(track.Target)[index]
	}
	return "Channel " + model.Channel(index).String()
}

func partWords(name model.PartName) string { return cmp.Or(string(name), "Root") }

func brief(inner *field.Field, owner reflect.Value) string {
	v, prefix := reflect.Indirect(inner.In(owner)), ""
	if inner.Input {
		prefix = inner.Label + " "
	}
	switch t := inner.Type.Indirect(); {
	case !v.IsValid():
	case t.Kind == field.Name || t.Kind == field.Text:
		return prefix + v.String()
	case t.Kind == field.Enum:
		return prefix + choiceWords(t.Choices.Names[v.Uint()])
	case t.Kind == field.Value:
		return FormatValue(v.Interface().(model.Value), field.Shape{})
	case t.Kind == field.Int || t.Kind == field.Float:
		return strings.TrimSpace(inner.Label + " " + formatScalar(v) + " " + inner.Unit)
	case t.Kind == field.Bool && v.Bool() || inner.Input:
		return inner.Label
	}
	return ""
}

// Describe says in a few words what sets a transition off, what gates it and how it blends.
func Describe(t *model.Transition) string {
	words := []string{Trigger(t)}
	if len(t.Rules) > 0 {
		words = append(words, "if "+Rules(t))
	}
	if !model.IsNone(t.ConditionFunctionName) {
		words = append(words, "asks "+string(t.ConditionFunctionName))
	}
	if t.BlendTime > 0 {
		words = append(words, "blend "+diagram.Seconds(t.BlendTime))
	}
	if t.Breakpoint {
		words = append(words, "breakpoint")
	}
	return strings.Join(words, " · ")
}

// Trigger says what sets a transition off.
func Trigger(t *model.Transition) string {
	return [...]string{
		model.TriggerManual: "on request", model.TriggerOnAnimationFinished: "when finished",
		model.TriggerOnEvent: "on " + model.Spell(t.EventName), model.TriggerCondition: "by itself",
		model.TriggerTimed: "after " + diagram.Seconds(t.Delay), model.TriggerAuto: "on entry",
	}[t.Trigger]
}

// Place says in words where a path leads: "Idle → Hover › Unread is greater than 0 › Key".
func Place(doc model.Document, path model.Path) string {
	var words []string
	inItem := false
	for at := path; at != ""; at = at.Parent() {
		slot, ok := field.Get(doc, at)
		if !ok {
			return string(path)
		}
		steps := at.Steps()
		last, isItem := steps[len(steps)-1], false
		switch _, isStep := slot.Value.Interface().(model.Step); {
		case last.Index >= 0 && isStep:
			words, isItem = append(words, fmt.Sprint("Step ", last.Index+1)), true
		case last.Index >= 0 && slot.Type.Indirect().Kind == field.Struct:
			title, _ := summary(place{item: &item{index: last.Index}}, slot)
			words, isItem = append(words, title), true
			if len(steps) == 2 && !at.Within("Transitions") {
				words[len(words)-1] = strings.ToUpper(slot.Field.Item[:1]) + slot.Field.Item[1:] + " " + title
			}
		case last.Index < 0 && last.Name == slot.Field.Name && !inItem:
			words = append(words, slot.Field.Label)
		}
		inItem = isItem
	}
	slices.Reverse(words)
	return strings.Join(words, " › ")
}

// Rules returns a transition's rules as one sentence.
func Rules(t *model.Transition) string {
	var clauses []string
	for _, rule := range t.Rules {
		clauses = append(clauses, rule.String())
	}
	if t.RuleMatchMode == model.MatchAny {
		return strings.Join(clauses, " or ")
	}
	return strings.Join(clauses, " and ")
}

// planPlot charts a curve, and beneath a binding the curve that it plays, with a way to get to its keys.
func (f *Form) planPlot(path model.Path, slot field.Slot, depth int) {
	if slot.Type != field.For[model.Curve]() && slot.Type != field.For[model.CurveBinding]() {
		return
	}
	f.emit(rowKey{path, "plot"}, slot, func(r *row) fyne.CanvasObject {
		var (
			shown    *model.Curve
			channels []model.Channel
		)
		chart := canvas.NewSurface(fyne.NewSize(0, 96), func(size geom.Point) *scene.Scene { return plot.Draw(shown, channels, size, skin.Colors()) })
		link := kit.NewLink("Edit its keys", palette.Accent, nil)
		r.onUpdate(func(slot field.Slot) {
			shown, channels, link.OnTap = f.plotted(slot)
			kit.ShowIf(link, link.OnTap != nil)
			chart.Refresh()
		})
		return indented(depth, kit.Column(kit.Tight, chart, kit.Line(link)))
	})
}

func (f *Form) plotted(slot field.Slot) (curve *model.Curve, channels []model.Channel, reveal func()) {
	binding, isBinding := slot.Value.Interface().(model.CurveBinding)
	if !isBinding {
		own := slot.Value.Interface().(model.Curve)
		return &own, plot.Channels(model.CurveBinding{Target: model.TargetColor})[:max(1, len(own.FloatCurves))], nil
	}
	def, file := f.focus.Definition(), f.focus.Bundle.Root
	if def == nil {
		return nil, nil, nil
	}
	curve, curves := family.State{CurveBase: file}.Curve(def, binding), def.Curves
	if atlas, atlasFile := model.Linked[*model.Atlas](file, binding.Atlas); atlas != nil {
		file, curves = atlasFile, atlas.Curves
	}
	channels = plot.Channels(binding)
	for i := range curves {
		if path := model.Path("Curves").Index(i); curve == &curves[i] {
			reveal = func() { f.host.Reveal(file, path.Field("FloatCurves").Index(int(channels[0])).Field("Keys")) }
		}
	}
	return curve, channels, reveal
}
