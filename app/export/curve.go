package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/model/family"
	"wbpsm/model/field"
)

// Curves returns the names of the curves that a bundle can export: its own, then those that it plays from atlases.
func Curves(bundle *model.Bundle) []model.CurveName {
	var names []model.CurveName
	for _, c := range curvesOf(bundle.Root) {
		names = append(names, c.Name)
	}
	return names
}

func curvesOf(file *model.File) []model.Curve {
	var curves []model.Curve
	switch doc := file.Document.(type) {
	case *model.Atlas:
		curves = slices.Clone(doc.Curves)
	case *model.Definition:
		curves = slices.Clone(doc.Curves)
		for _, state := range family.Read(file).Effective {
			for _, binding := range state.CurveAtlasBindings {
				if c := state.Curve(doc, binding); c != nil {
					curves = append(curves, *c)
				}
			}
		}
	}
	seen := map[model.CurveName]bool{}
	return slices.DeleteFunc(curves, func(c model.Curve) bool {
		again := seen[model.Fold(c.Name)]
		seen[model.Fold(c.Name)] = true
		return again
	})
}

func chosenCurve(job Job) (*model.Curve, error) {
	curves := curvesOf(job.Bundle.Root)
	switch chosen := model.FindCurve(curves, job.Curve); {
	case chosen != nil:
		return chosen, nil
	case len(curves) == 0:
		return nil, errors.New("it has no curves")
	case job.Curve != "":
		return nil, fmt.Errorf("it has no curve %q, only %s", job.Curve, oneLine(listed(Curves(job.Bundle))))
	case len(curves) > 1:
		return nil, fmt.Errorf("it has %d curves; choose one of %s", len(curves), oneLine(listed(Curves(job.Bundle))))
	}
	return &curves[0], nil
}

// curveStem names the file after the curve, since the file does not hold the name.
func curveStem(job Job) string {
	c, err := chosenCurve(job)
	if err != nil {
		return titleOf(job.Bundle.Root)
	}
	const longest = 60
	name := []rune(strings.Map(func(r rune) rune {
		if isWordRune(r) || r == '-' {
			return r
		}
		return '_'
	}, model.Spell(c.Name)))
	return string(name[:min(len(name), longest)])
}

func writeCurve(_ context.Context, job Job) (result Result, err error) {
	chosen, err := chosenCurve(job)
	if err != nil {
		return result, err
	}
	// Unreal's import is strict, wants four channels, and takes the keys in the order given.
	whole := *chosen
	whole.FloatCurves = make([]model.FloatCurve, len(model.Color{}))
	copy(whole.FloatCurves, chosen.FloatCurves)
	for i := range whole.FloatCurves {
		channel := &whole.FloatCurves[i]
		channel.Keys = slices.SortedStableFunc(slices.Values(channel.Keys), func(a, b model.Key) int { return cmp.Compare(a.Time, b.Time) })
		channel.DefaultValue = cmp.Or(channel.DefaultValue, new(float64(math.MaxFloat32)))
	}
	if channel, _, lost := curve.Lost(chosen, math.Inf(-1), model.ChannelR, model.ChannelG, model.ChannelB); lost {
		result.note("%s goes below zero in R, G or B. Unreal keeps the keys, but will sample another %s.", model.Spell(chosen.Name), channel)
	}
	c := converter{camelCase: true}
	root := slices.DeleteFunc(c.fields(field.For[model.Curve](), reflect.ValueOf(whole)), func(m member) bool { return m.name == "name" })
	result.Data, err = c.encode(append(root, member{"assetImportData", nil}))
	return result, err
}
