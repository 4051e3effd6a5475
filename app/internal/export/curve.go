package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/model/family"
	"wbpsm/model/xslices"
)

type exportedCurve struct {
	*model.Curve
	// label is the curve's unique name. It starts with the atlas's name if another curve has the same name.
	label model.CurveName
	// stem is the label made safe for a file name. It is also unique.
	stem string
	// targets holds the properties that read the curve's G channel.
	targets []model.Target
	// bindings holds the document's bindings that play it.
	bindings []model.CurveBinding
}

// Curves returns the names of the curves that a bundle can export: its own, then those that it plays from atlases.
// If several curves have the same name, those from atlases get the atlas's name as a prefix: In_Fade and Out_Fade.
func Curves(bundle *model.Bundle) []model.CurveName {
	return xslices.Map(curvesOf(bundle.Root), func(c exportedCurve) model.CurveName { return c.label })
}

// curvesOf includes the curves that [withPluginCurves] adds to a definition.
func curvesOf(file *model.File) []exportedCurve {
	if atlas, ok := file.Document.(*model.Atlas); ok {
		return listCurves(atlas.Curves, nil)
	}
	if file.Document.FileKind() != model.DefinitionFile {
		return nil
	}
	m := withPluginCurves(family.Read(file), &Result{})
	return listCurves(m.Curves, m.Effective)
}

// listCurves returns a document's own curves, and then those that its states play from atlases.
func listCurves(own []model.Curve, states []family.State) []exportedCurve {
	var (
		curves   []exportedCurve
		indexes  = map[*model.Curve]int{}
		atlases  = map[*model.Curve]*model.File{}
		nameUses = map[model.CurveName]int{}
	)
	add := func(c *model.Curve) *exportedCurve {
		if _, added := indexes[c]; !added {
			indexes[c] = len(curves)
			curves = append(curves, exportedCurve{Curve: c})
			nameUses[model.Fold(c.Name)]++
		}
		return &curves[indexes[c]]
	}
	for i := range own {
		add(&own[i])
	}
	def := &model.Definition{Curves: own}
	for _, state := range states {
		for _, binding := range state.CurveAtlasBindings {
			if c := state.Curve(def, binding); c != nil {
				add(c).addBinding(binding)
				_, atlases[c] = model.Linked[*model.Atlas](state.CurveBase, binding.Atlas)
			}
		}
	}
	labels, stems := make([]model.CurveName, len(curves)), make([]string, len(curves))
	for i, c := range curves {
		labels[i] = model.CurveName(model.Spell(c.Name))
		if atlas := atlases[c.Curve]; atlas != nil && nameUses[model.Fold(c.Name)] > 1 {
			labels[i] = model.CurveName(titleOf(atlas)) + "_" + labels[i]
		}
	}
	for i, label := range distinct(labels) {
		curves[i].label, stems[i] = label, fileNameOf(string(label))
	}
	for i, stem := range distinct(stems) {
		curves[i].stem = stem
	}
	return curves
}

func (c *exportedCurve) addBinding(binding model.CurveBinding) {
	c.bindings = append(c.bindings, binding)
	readsG := binding.Target.Components() > 1 || binding.Channel == model.ChannelG
	if readsG && !slices.Contains(c.targets, binding.Target) {
		c.targets = append(c.targets, binding.Target)
	}
}

// deviceName matches the file names that Windows forbids, whatever the extension.
var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)

func fileNameOf(text string) string {
	const maxRunes = 60
	name := []rune(strings.Map(func(r rune) rune {
		if isWordRune(r) || r == '-' {
			return r
		}
		return '_'
	}, text))
	return deviceName.ReplaceAllString(string(name[:min(len(name), maxRunes)]), "${1}_")
}

func chosenCurve(job Job) (exportedCurve, error) {
	curves := job.curves
	if curves == nil {
		curves = curvesOf(job.Bundle.Root)
	}
	chosen := slices.IndexFunc(curves, func(c exportedCurve) bool { return strings.EqualFold(string(c.label), string(job.Curve)) })
	switch {
	case chosen >= 0:
		return curves[chosen], nil
	case len(curves) == 0:
		return exportedCurve{}, errors.New("it has no curves")
	case job.Curve != "":
		return exportedCurve{}, fmt.Errorf("it has no curve %q, only %s", job.Curve, oneLine(joinNames(Curves(job.Bundle))))
	case len(curves) > 1:
		return exportedCurve{}, fmt.Errorf("it has %d curves; choose one of %s", len(curves), oneLine(joinNames(Curves(job.Bundle))))
	}
	return curves[0], nil
}

// curveStem names the file after the curve, since the file does not hold the name. Each document's curves have their own folder.
func curveStem(job Job) string {
	chosen, _ := chosenCurve(job) // writing the curve reports the error
	name := job.exportName()
	return filepath.Join(name.folder, name.stem+"Curves", chosen.stem)
}

func writeCurve(_ context.Context, job Job) (result Result, err error) {
	chosen, err := chosenCurve(job)
	if err != nil {
		return result, err
	}
	// Unreal's importer requires all four channels, and does not sort the keys.
	whole := *chosen.Curve
	whole.FloatCurves = make([]model.FloatCurve, len(model.Color{}))
	copy(whole.FloatCurves, chosen.FloatCurves)
	// In wbpsm a curve without G scales both axes by R. Unreal would read that G as 0, and the part would vanish.
	g := &whole.FloatCurves[model.ChannelG]
	if len(g.Keys) == 0 && g.DefaultValue == nil && slices.Contains(chosen.targets, model.TargetRenderScale) {
		if len(chosen.targets) == 1 {
			*g = whole.FloatCurves[model.ChannelR]
		} else {
			result.addLoss(job.Bundle.Root, "The curve %s has no G, so it will scale Y to 0. Another property reads that G as 0, "+
				"so give the scale a curve of its own.", chosen.label)
		}
	}
	for i := range whole.FloatCurves {
		channel := &whole.FloatCurves[i]
		channel.Keys = slices.Clone(channel.Keys)
		slices.SortStableFunc(channel.Keys, func(a, b model.Key) int { return cmp.Compare(a.Time, b.Time) })
		channel.Keys = curve.Bake(channel.Keys)
		channel.DefaultValue = cmp.Or(channel.DefaultValue, new(float64(math.MaxFloat32)))
	}
	if chosen.samplesDifferently(job.Bundle.Root) {
		result.addLoss(job.Bundle.Root, "The curve %s goes below zero in R, G or B, where Unreal will sample other values. "+
			"Keep it above zero, or move the motion into a clip.", chosen.label)
	}
	result.Data, err = curveJSON(whole)
	return result, err
}

// samplesDifferently reports whether a negative value makes Unreal show a different result from wbpsm.
func (c *exportedCurve) samplesDifferently(document *model.File) bool {
	if document.Document.FileKind() == model.AtlasFile {
		// An atlas does not know what plays its curves, so any channel may matter.
		_, _, lost := curve.FindNegativeLoss(c.Curve, math.Inf(-1), model.ChannelR, model.ChannelG, model.ChannelB)
		return lost
	}
	return slices.ContainsFunc(c.bindings, func(binding model.CurveBinding) bool {
		_, _, lost := curve.FindBindingLoss(c.Curve, binding)
		return lost
	})
}
