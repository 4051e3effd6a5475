package export

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/model/family"
	"wbpsm/model/words"
)

// In the plugin, a property keeps the value that the last state left behind. This file gives a machine that returns to rest
// the same looks there, by adding a constant curve with the rest value to each state that could otherwise show such a value.

// property is a property of the part with an index.
type property struct {
	part   int
	target model.Target
}

// componentSet has a bit for each of a property's numbers. A text or an image counts as one number.
type componentSet uint8

// propertySet holds some components of some properties.
type propertySet map[property]componentSet

func (s propertySet) add(other propertySet) {
	for p, components := range other {
		s[p] |= components
	}
}

func (s propertySet) sorted() []property {
	return slices.SortedFunc(maps.Keys(s), func(a, b property) int {
		return cmp.Or(cmp.Compare(a.part, b.part), cmp.Compare(a.target, b.target))
	})
}

// writes says what a state does to the pose in the plugin.
type writes struct {
	// animated holds what it writes at any time, and covered what it writes from its first frame.
	animated, covered propertySet
	// left holds what may be away from rest after the state.
	left propertySet
}

func newWrites() writes { return writes{propertySet{}, propertySet{}, propertySet{}} }

// writesOf returns what a state's own clip and curves write.
func writesOf(m *family.Machine, state family.State) writes {
	w, tree := newWrites(), m.File.PartTree()
	// The function leaves is given the component's rest value.
	write := func(name model.PartName, target model.Target, component int, fromStart bool, leaves func(rest float64) bool) {
		for _, part := range tree.Widget.Select(name) {
			p, bit, rest := property{part, target}, componentSet(1)<<component, tree.Parts[part].RestLook()
			w.animated[p] |= bit
			if fromStart {
				w.covered[p] |= bit
			}
			if !state.RestoreState && (!target.Info().Blends() || leaves(rest.Component(target, component))) {
				w.left[p] |= bit
			}
		}
	}
	clip := cmp.Or(state.Clip(tree.Widget), &model.Clip{})
	for _, track := range clip.Tracks {
		if len(track.Steps) > 0 {
			write(track.WidgetName, track.Target, 0, track.Start <= 0, nil)
		}
		for i, keys := range track.FloatCurves[:min(len(track.FloatCurves), track.Target.Components())] {
			if len(keys.Keys) == 0 && keys.DefaultValue == nil {
				continue
			}
			// A clip leaves its last frame or, if it is interrupted, its first.
			channel, end := curve.NewClipChannel(keys), min(clip.Length, *cmp.Or(track.End, &clip.Length))
			write(track.WidgetName, track.Target, i, track.Start <= 0, func(rest float64) bool {
				return channel.At(0) != rest || channel.At(float64(end)) != rest
			})
		}
	}
	for _, b := range state.CurveAtlasBindings {
		if c := state.Curve(m.Definition, b); c != nil {
			for i, channel := range curve.BoundChannels(c, b) {
				moves := int(channel) < len(c.FloatCurves) && len(c.FloatCurves[channel].Keys) > 1
				write(b.WidgetName, b.Target, i, true, func(rest float64) bool {
					return moves || curve.NewColor(c, false).At(0)[channel] != rest
				})
			}
		}
	}
	return w
}

// writesOfAll returns what any state of some machines animates or leaves.
func writesOfAll(machines ...*family.Machine) writes {
	all := newWrites()
	for _, m := range machines {
		for _, state := range m.Effective {
			w := writesOf(m, state)
			all.animated.add(w.animated)
			all.left.add(w.left)
		}
	}
	return all
}

// withPluginCurves returns a machine that looks in the plugin as m does here, and records a loss where it cannot.
func withPluginCurves(m *family.Machine, result *Result) *family.Machine {
	return withRestCurves(withClipsAsCurves(m, result), result)
}

// withRestCurves returns a machine whose states put back at rest what others leave behind, and records a loss where they cannot.
func withRestCurves(m *family.Machine, result *Result) *family.Machine {
	if m.UnanimatedProperties != model.UnanimatedRest {
		return m
	}
	tree := m.File.PartTree()
	animates := func(s family.State) bool { return len(s.CurveAtlasBindings) > 0 || !model.IsNone(s.AnimationName) }
	if tree.Widget == nil && len(m.States) > 1 && slices.ContainsFunc(m.Effective, animates) {
		result.addLoss(m.File, "Nothing will return to rest, as UnanimatedProperties asks: without a widget, the rest values are unknown.")
	}
	left := writesOfAll(family.All(m.File)...).left
	properties := left.sorted()
	if len(properties)*len(m.States) > model.MaxObjects {
		result.addLoss(m.File, "Nothing will return to rest, as UnanimatedProperties asks: that could take more curves than a file holds.")
		return m
	}
	next := *m
	next.Definition, next.Effective = new(*m.Definition), slices.Clone(m.Effective)
	next.Curves = slices.Clip(m.Curves)
	// Each loss is reported once, with all the states that have it.
	type loss struct {
		property
		reason string
	}
	var losses []loss
	statesWith, curves := map[loss][]model.StateName{}, map[property]model.CurveName{}
	for i, state := range m.Effective {
		own := writesOf(m, state)
		if _, child := state.Child(); child != nil {
			own.animated.add(writesOfAll(family.All(child)...).animated)
		}
		copied := *state.State
		copied.CurveAtlasBindings = slices.Clip(copied.CurveAtlasBindings)
		for _, p := range properties {
			restoresAtEnd := state.RestoreState && state.PlayMode.Finishes()
			if state.Kind == model.KindConduit || left[p]&^own.covered[p] == 0 && !restoresAtEnd {
				continue
			}
			rest := restCurve(tree, p)
			if reason := whyNoRestCurve(m, state, p, own.animated[p] != 0, &rest); reason != "" {
				l := loss{p, reason}
				if statesWith[l] == nil {
					losses = append(losses, l)
				}
				statesWith[l] = append(statesWith[l], state.StateName)
				continue
			}
			if curves[p] == "" {
				for stem, n := rest.Name, 2; model.FindCurve(next.Curves, rest.Name) != nil; n++ {
					rest.Name = model.CurveName(fmt.Sprint(stem, n))
				}
				next.Curves, curves[p] = append(next.Curves, rest), rest.Name
			}
			if !copied.PlaysWithoutClip() && copied.CurveAtlasDuration <= 0 {
				copied.CurveAtlasDuration = restCurveDuration
			}
			copied.CurveAtlasBindings = append(copied.CurveAtlasBindings, restBinding(tree, p, curves[p]))
		}
		next.Effective[i].State = &copied
	}
	for _, l := range losses {
		result.addLoss(m.File, "In %s, %s will keep the value that the last state left, and not return to rest: %s.",
			joinNames(statesWith[l]), l.describe(tree), l.reason)
	}
	return &next
}

// restCurveDuration is given to a state that has no curves of its own, so that the plugin plays the added ones.
const restCurveDuration model.Seconds = 0.1

func (p property) describe(tree *model.PartTree) string {
	return fmt.Sprintf("%s of %s", p.target, cmp.Or(restBinding(tree, p, "").WidgetName, "the root"))
}

func restBinding(tree *model.PartTree, p property, name model.CurveName) model.CurveBinding {
	binding := model.NewCurveBinding()
	binding.Target, binding.Curve = p.target, name
	if p.part > 0 {
		binding.WidgetName = tree.Parts[p.part].Name
	}
	return binding
}

// restCurve returns a curve that always gives a property's rest value.
func restCurve(tree *model.PartTree, p property) model.Curve {
	rest, channels := tree.Parts[p.part].RestLook(), make([]model.FloatCurve, p.target.Components())
	for i := range channels {
		channels[i].Keys = []model.Key{{Value: rest.Component(p.target, i)}}
	}
	name := "Rest" + words.Capitalize(string(restBinding(tree, p, "").WidgetName)) + strings.TrimPrefix(p.target.String(), "Render")
	return model.NewCurve(model.CurveName(name), channels...)
}

// whyNoRestCurve returns the reason why a curve cannot put a property at rest in a state, or "" if it can.
func whyNoRestCurve(m *family.Machine, state family.State, p property, animatesSome bool, rest *model.Curve) string {
	tree := m.File.PartTree()
	part, binding := tree.Parts[p.part], restBinding(tree, p, "")
	if p.target.IsExtension() {
		return "the third-party plugin's curves cannot set that property"
	}
	switch _, _, isNegative := curve.FindBindingLoss(rest, binding); {
	case part.Source == nil || !slices.Equal(tree.Widget.Select(binding.WidgetName), []int{p.part}):
		return "the third-party plugin cannot find that part by its name"
	case slices.ContainsFunc(part.Bindings, func(b model.PropertyBinding) bool { return b.Target == p.target }):
		return "its rest value follows a property binding"
	case isNegative:
		return "its rest value is below zero, where Unreal samples other values from a curve"
	case state.RestoreState && state.PlayMode.Finishes():
		return "bRestoreState brings that value back when the state finishes"
	case animatesSome:
		return "a curve would hide what the state's clip or child machine does to it for some of the time, or on another axis"
	case !m.CanGainCurves(state):
		return "a curve would make the state finish, and one of its transitions depends on that"
	}
	return ""
}

// addSharedPropertyLosses reports where a machine's rest curves would hide what a machine above it, or on another track, shows.
func addSharedPropertyLosses(machines family.Family, result *Result) {
	for _, m := range machines {
		if m.UnanimatedProperties != model.UnanimatedRest {
			continue
		}
		below := family.All(m.File).Files()
		others := slices.DeleteFunc(slices.Clone(machines), func(other *family.Machine) bool { return slices.Contains(below, other.File) })
		rested, shown, tree := withRestCurves(m, &Result{}), writesOfAll(others...).animated, m.File.PartTree()
		added := propertySet{}
		for i, state := range rested.Effective {
			for _, b := range state.CurveAtlasBindings[len(m.Effective[i].CurveAtlasBindings):] {
				added[property{tree.Widget.Select(b.WidgetName)[0], b.Target}] = 1
			}
		}
		for _, p := range added.sorted() {
			if shown[p] != 0 {
				result.addLoss(m.File, "The curve that returns %s to rest may hide what another machine does to it.", p.describe(tree))
			}
		}
	}
}
