package verify

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/xslices"
)

// This file converts a region's poses, parts and steps to those of the whole screen, on which findings are shown.

// maxSheetLooks limits the memory of a large screen's contact sheet, as its rows times the screen's parts.
const maxSheetLooks = 10_000

func (v *verifier) addStrips(from *job, strips []Strip) {
	for _, strip := range strips {
		limit := maxSheetLooks / len(v.program.PartTree().Parts)
		if slices.ContainsFunc(strip.Frames[:], (*Frame).Pops) {
			limit *= 2 // smooth rows must not crowd out those that the sheet is for
		}
		if len(v.strips) >= min(maxStrips, limit) {
			continue
		}
		for _, frame := range strip.Frames {
			if frame != nil {
				frame.Before, frame.After = v.onScreen(from, frame.Before), v.onScreen(from, frame.After)
				frame.Jump.Part, frame.Steps = from.screenPart(frame.Jump.Part), from.screenSteps(frame.Steps)
			}
		}
		strip.View, strip.Parts = v.viewOf(from.region), xslices.Map(strip.Parts, from.screenPart)
		v.strips = append(v.strips, strip)
	}
}

// onScreen returns the screen's first pose, with the properties that a region animates taken from one of that region's poses.
func (v *verifier) onScreen(from *job, looks []model.Look) []model.Look {
	if v.firstLooks == nil {
		v.firstLooks = v.poses(v.program, nil)[0]
	}
	shown := slices.Clone(v.firstLooks)
	for _, p := range from.programs[0].Properties() {
		shown[from.region.parts[p.Part]].SetComponent(p.Target, p.Component, looks[p.Part].Component(p.Target, p.Component))
	}
	return shown
}

// screenPart returns the screen's part for one of a region's, which may be nil.
func (j *job) screenPart(part *model.Part) *model.Part {
	at := slices.IndexFunc(j.region.tree.Parts, func(p model.TreePart) bool { return p.Part == part })
	if at < 0 {
		return nil
	}
	return j.screen.PartTree().Parts[j.region.parts[at]].Part
}

// screenSteps returns a copy of some steps that has the same effect on the whole screen. A nested widget is first put back to
// its start if the screen has sent it anything.
func (j *job) screenSteps(steps []model.Step) []model.Step {
	steps = slices.Clone(steps)
	if j.region == nil || j.region.instance == "" {
		return steps
	}
	address := []model.Label{model.Label(j.region.instance)}
	for i, step := range steps {
		if step.Wait == nil {
			steps[i].Machine = slices.Concat(address, step.Machine)
		}
	}
	sendsDown := func(a model.Action) bool {
		return a.Do == model.DoSend && (a.To == model.ToInstances || a.To == model.ToSiblings)
	}
	if slices.ContainsFunc(family.WithNested(j.screen.Bundle().Root), func(m *family.Machine) bool {
		return slices.ContainsFunc(m.Actions(), sendsDown)
	}) {
		return slices.Insert(steps, 0, model.Step{Recycle: true, Machine: address})
	}
	return steps
}
