package unreal

import (
	"reflect"
	"slices"

	"wbpsm/model"
)

// MergeCurves adds imported curves to a list, each in place of the one with its name. It also names those that it
// replaced by something else. Neither list is changed.
func MergeCurves(existing, imported []model.Curve) (merged []model.Curve, replaced []string) {
	return mergeByName(existing, imported, "the curve ", func(c model.Curve) string { return string(c.Name) })
}

// MergeWidget returns a mock with the imported parts, and with the imported clips and functions among its own. It keeps
// what no import gives: view models, layers, effects, what conditions answer, and the images and tags of parts.
// It also names what it replaced by something else. Neither mock is changed.
func MergeWidget(existing, imported *model.Widget) (merged *model.Widget, replaced []string) {
	if existing == nil {
		return imported, nil
	}
	merged = new(*existing)
	merged.Activatable = existing.Activatable || imported.Activatable
	old := map[model.PartName]*model.Part{}
	for part := range existing.Parts() {
		old[model.Fold(part.Name)] = part
	}
	if merged.Root = keepAdditions(imported.Root, old); existing.Root != nil && !reflect.DeepEqual(merged.Root, existing.Root) {
		replaced = append(replaced, "the parts")
	}
	var clips, functions []string
	merged.Clips, clips = mergeByName(existing.Clips, imported.Clips, "the clip ", func(c model.Clip) string { return string(c.Name) })
	incoming := slices.Clone(imported.Functions)
	for i, function := range incoming {
		if own := existing.Function(function.Name); own != nil {
			incoming[i].Returns, incoming[i].Extra = own.Returns, own.Extra
		}
	}
	merged.Functions, functions = mergeByName(existing.Functions, incoming, "the function ", func(f model.Function) string { return string(f.Name) })
	return merged, slices.Concat(replaced, clips, functions)
}

func keepAdditions(part *model.Part, old map[model.PartName]*model.Part) *model.Part {
	kept := *part
	if own := old[model.Fold(part.Name)]; own != nil {
		kept.Image, kept.Tags, kept.Extra = own.Image, own.Tags, own.Extra
	}
	kept.Children = nil
	for _, child := range part.Children {
		kept.Children = append(kept.Children, keepAdditions(child, old))
	}
	return &kept
}

func mergeByName[T any](existing, imported []T, noun string, nameOf func(T) string) (merged []T, replaced []string) {
	merged = slices.Clone(existing)
	places := map[string]int{}
	for i, item := range slices.Backward(existing) {
		places[model.Fold(nameOf(item))] = i
	}
	for _, item := range imported {
		if i, taken := places[model.Fold(nameOf(item))]; !taken {
			merged = append(merged, item)
		} else if !reflect.DeepEqual(merged[i], item) {
			merged[i], replaced = item, append(replaced, noun+nameOf(merged[i]))
		}
	}
	return merged, replaced
}

// Add puts the curves of another import after these. One whose name is taken by a different curve gets a number.
// It returns a sentence for each that did.
func (i *Imported) Add(curves []model.Curve) (renamed []string) {
	r := reader{noted: map[string]bool{}}
	var names namer
	held := map[model.CurveName]model.Curve{}
	for _, curve := range i.Curves {
		names.take(string(curve.Name))
		held[curve.Name] = curve
	}
	for _, curve := range curves {
		if !reflect.DeepEqual(held[curve.Name], curve) {
			curve.Name = model.CurveName(r.uniqueName(&names, "curve", string(curve.Name)))
			i.Curves = append(i.Curves, curve)
		}
	}
	return r.result.LeftOut
}
