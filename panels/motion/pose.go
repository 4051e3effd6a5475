package motion

import (
	"fmt"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/autokey"
	"wbpsm/model/edit"
	"wbpsm/model/field"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/panels/form"
	"wbpsm/panels/kit"
)

// Pose returns the selected parts at the playhead, for the inspector. It returns nil if the inspector should show something else.
func (p *Panel) Pose() *form.Pose {
	s, a, time := p.stage, p.animation, p.clock.time
	indexes := s.indexes()
	if len(indexes) == 0 || s.showsItem {
		return nil
	}
	// The part that comes first in the widget has the handles, in whatever order the parts were selected.
	looks, first := s.editor.Animation.Looks, slices.Min(indexes)
	pose := &form.Pose{
		Title: partTitle(a.Tree, first), Kind: strings.ToLower(a.Tree.Parts[first].Class.Info().Label), Look: looks[first],
		Caption: fmt.Sprintf("A change sets a key in %s at %.2f s", p.title(), time),
	}
	if p.canEditRestPose() {
		pose.Links = []kit.Option{{Text: "Edit the rest pose, in the Widget tab", Choose: p.OpenWidget}}
	}
	if p.focus.Locked != nil {
		pose.Caption = fmt.Sprintf("Read-only: %s at %.2f s", p.title(), time)
	} else if p.Playing() {
		pose.Caption = "Playing. A change pauses it, and sets a key there."
	}
	if len(indexes) > 1 {
		pose.ValuesOf = pose.Title
		pose.Title, pose.Kind = words.Count(len(indexes), "part"), "keyed together"
	}
	if s.picked != "" {
		pose.Links = append(pose.Links, kit.Option{Text: "Show the fields of the selected row", Choose: s.showPickedItem})
	}
	properties := func(target model.Target) []autokey.Property {
		return xslices.Map(indexes, func(index int) autokey.Property { return autokey.Property{Part: index, Target: target} })
	}
	animated := a.Properties()
	hasKeys := func(each autokey.Property) bool { return slices.Contains(animated, each) && len(a.KeyTimes(each)) > 0 }
	for target := range model.Targets() {
		all := properties(target)
		if slices.ContainsFunc(indexes, func(index int) bool { return looks[index].Get(target) != looks[first].Get(target) }) {
			pose.Differing.Add(target)
		}
		if slices.ContainsFunc(all, hasKeys) {
			pose.Animated.Add(target)
			if !slices.ContainsFunc(all, func(each autokey.Property) bool { return !a.HasKey(each, time) }) {
				pose.Keyed.Add(target)
			}
		}
		if pose.Animated.Has(target) || !slices.ContainsFunc(all, func(each autokey.Property) bool { return !suits(a.Tree, each) }) {
			pose.Targets = append(pose.Targets, target)
		}
	}
	set := func(target model.Target, lookOf func(part int) model.Look) edit.Edit {
		p.pause()
		value := func(each autokey.Property) autokey.Value {
			return autokey.Value{Property: each, Look: lookOf(each.Part)}
		}
		return p.key("Key "+strings.ToLower(target.Info().Label), xslices.Map(properties(target), value)...)
	}
	pose.Set = func(target model.Target, look model.Look) edit.Edit {
		return set(target, func(int) model.Look { return look })
	}
	pose.SetAxis = func(target model.Target, axis int, value float64) edit.Edit {
		return set(target, func(part int) model.Look {
			look := s.editor.Animation.Looks[part]
			look.SetComponent(target, axis, value)
			return look
		})
	}
	pose.Toggle = func(target model.Target) edit.Edit {
		if pose.Keyed.Has(target) && !p.Playing() {
			return a.Remove("Remove a key", time, properties(target)...)
		}
		return set(target, func(part int) model.Look { return s.editor.Animation.Looks[part] })
	}
	return pose
}

func (p *Panel) canEditRestPose() bool { return p.HasStage() && p.animation.CanEditWidget() }

// suits reports whether a property can be animated on its part. A size that follows the content has no number to start from.
func suits(tree *model.PartTree, property autokey.Property) bool {
	part := tree.Parts[property.Part]
	if property.Target == model.TargetSize && (part.RestLook().Size == model.Vector{} || part.SlotOrDefault().AutoSize) {
		return false
	}
	return field.SuitsPartAt(property.Target, tree, property.Part)
}

func partTitle(tree *model.PartTree, index int) string {
	if index == 0 && model.IsNone(tree.Parts[0].Name) {
		return "Root"
	}
	return model.Spell(tree.Parts[index].Name)
}
