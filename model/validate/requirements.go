package validate

import (
	"fmt"
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/field"
	"wbpsm/model/xslices"
)

// Requirement returns the problems that keep one of a file's requirements from being judged. tree is the widget that the file runs on.
func Requirement(file *model.File, tree *model.PartTree, index int) []Diagnostic {
	found := &results{bundle: &model.Bundle{Root: file}, seen: map[problemKey]bool{}}
	checkRequirement(&pass{results: found, file: file}, tree, index)
	return found.list
}

// RequirementTitle names a requirement at the start of a sentence.
func RequirementTitle(r *model.Requirement, index int) string {
	if r.Name == "" {
		return r.TitleAt(index)
	}
	return fmt.Sprintf("The requirement “%s”", r.Name)
}

func requirements(p *pass) {
	for i := range model.RequirementsOf(p.file.Document) {
		checkRequirement(p, p.file.PartTree(), i)
	}
}

// requirementPass checks one requirement.
type requirementPass struct {
	*pass
	parts *model.PartTree
	title string
}

func checkRequirement(outer *pass, tree *model.PartTree, index int) {
	r, path := &model.RequirementsOf(outer.file.Document)[index], model.Path("Requirements").Index(index)
	p := requirementPass{outer, tree, RequirementTitle(r, index)}
	hasInvariant := len(r.Never)+len(r.Always)+len(r.AtMostOne) > 0
	switch {
	case r.After == nil && len(r.Then) > 0:
		p.report(path, nil, "%s says what must follow, but not after which input.", p.title)
	case r.After != nil && len(r.Then) == 0:
		p.report(path, nil, "%s names an input, but nothing that must follow it.", p.title)
	case r.After == nil && !hasInvariant:
		p.report(path, nil, "%s has no conditions.", p.title)
	case len(r.AtMostOne) == 1 && len(tree.Widget.Select(r.AtMostOne[0].WidgetName)) < 2:
		p.report(path.Field("AtMostOne"), nil, "%s allows at most one of only one condition, so it could never fail.", p.title)
	case !(r.Within >= 0 && r.Within <= MaxWithin):
		p.report(path.Field("Within"), nil, "%s needs a time limit from 0 to %d s.", p.title, MaxWithin)
	}
	if r.After != nil {
		p.checkAfter(path.Field("After"), r.After)
	}
	for at, c := range r.Conditions() {
		p.checkCondition(path+"."+at, c)
	}
}

// MaxWithin is the longest time limit of a requirement, in seconds.
const MaxWithin = 3600

// requireName reports a name that is not among the known ones.
func requireName[N ~string](p requirementPass, path model.Path, noun string, name N, known []N) {
	if !model.IsNone(name) && !slices.ContainsFunc(known, func(other N) bool { return model.Same(other, name) }) {
		p.report(path, typoFix(p.pass, path, name, known, asIs), "%s names the %s %s, which is not there.", p.title, noun, name)
	}
}

func stateNames(machines family.Family) (names []model.StateName) {
	for _, m := range machines {
		names = append(names, xslices.Map(m.States, stateName)...)
	}
	return names
}

func (p requirementPass) requirePart(path model.Path, tree *model.PartTree, name model.PartName) {
	if tree.Widget == nil {
		p.report(path, nil, "%s asks about a part, but there is no widget.", p.title)
	} else if tree.Widget.Select(name) == nil {
		requireName(p, path, "part", name, xslices.Map(tree.Parts, func(part model.TreePart) model.PartName { return part.Name }))
	}
}

func (p requirementPass) checkAfter(path model.Path, step *model.Step) {
	if len(field.Inputs(*step)) != 1 || step.Wait != nil || step.GameSpeed != nil {
		p.report(path, nil, "%s must start after exactly one input, which cannot be a wait or a game speed.", p.title)
		return
	}
	address := family.Resolve(p.file, step.Machine)
	tops := family.Asked(p.file, &model.Condition{})
	if len(step.Machine) > 0 {
		top := address.Definition
		for _, host := range step.Machine[address.Used:] {
			if top != nil {
				top = family.ChildOf(top, model.StateName(host))
			}
		}
		if top == nil {
			p.report(path.Field("Machine"), nil, "%s sends its input to a machine that is not there.", p.title)
			return
		}
		tops = []*model.File{top}
	}
	machines := family.Beneath(tops)
	requireName(p, path.Field("TargetState"), "state", step.TargetState, stateNames(machines))
	requireName(p, path.Field("Queue"), "state", step.Queue, stateNames(machines))
	requireName(p, path.Field("Event"), "event", step.Event, machines.HandledEvents())
	for _, entry := range step.Set {
		requireName(p, path, "key", entry.Key, machines.KeyNames())
	}
	if !model.IsNone(step.WidgetName) {
		tree := p.parts
		if address.Instance != nil {
			tree = address.Tree
		}
		p.requirePart(path.Field("WidgetName"), tree, step.WidgetName)
	}
}

func (p requirementPass) checkCondition(path model.Path, c *model.Condition) {
	subjects := []bool{!model.IsNone(c.State), !model.IsNone(c.Tag), !model.IsNone(c.Key), c.Is != nil, c.Target != nil}
	if xslices.Count(subjects, func(isSet bool) bool { return isSet }) != 1 {
		p.report(path, nil, "%s has a condition that must set exactly one of State, Tag, Key, Is and Target.", p.title)
		return
	}
	if c.IsAboutPart() {
		p.checkPartCondition(path, c)
		return
	}
	machines := family.Beneath(family.Asked(p.file, c))
	switch {
	case len(machines) == 0 && !model.IsNone(c.Instance):
		p.report(path.Field("Instance"), nil, "%s names %s, which is not a nested widget with a machine.", p.title, c.Instance)
	case len(machines) == 0:
		tracks := xslices.Map(p.file.Tracks(), func(t model.Entry[model.TrackName, *model.File]) model.TrackName { return t.Key })
		requireName(p, path.Field("Track"), "track", c.Track, tracks)
	case !model.IsNone(c.Tag):
		if tags := machines.Tags(); !slices.ContainsFunc(tags, func(tag model.Tag) bool { return tag.Matches(c.Tag) }) {
			requireName(p, path.Field("Tag"), "tag", c.Tag, tags)
		}
	case !model.IsNone(c.Key):
		requireName(p, path.Field("Key"), "key", c.Key, machines.KeyNames())
		if key, typed := xslices.Find(machines.Keys(), func(key family.Key) bool { return model.Same(key.Name, c.Key) }); typed {
			p.checkComparison(path, c, string(c.Key), key.Type)
		}
	default:
		requireName(p, path.Field("State"), "state", c.State, stateNames(machines))
	}
}

func (p requirementPass) checkPartCondition(path model.Path, c *model.Condition) {
	if !model.IsNone(c.Instance) {
		p.report(path.Field("Instance"), nil, "%s must name a part of %s as %[2]s/%s.", p.title, c.Instance, c.WidgetName)
		return
	}
	if c.Target != nil || *c.Is != model.PartFocused || !model.IsNone(c.WidgetName) {
		p.requirePart(path.Field("WidgetName"), p.parts, c.WidgetName)
	}
	if c.Target == nil {
		return
	}
	if len(c.Components()) == 0 {
		p.report(path.Field("Component"), nil, "%s compares %s of %s, which has no such number.", p.title, c.Component, c.Target)
	}
	p.checkComparison(path, c, c.Target.String(), c.Target.ValueType())
}

func (p requirementPass) checkComparison(path model.Path, c *model.Condition, subject string, t model.KeyType) {
	if c.Comparison.Orders() && t.ValueKind() != model.NumberValue {
		p.report(path.Field("Comparison"), nil, "%s uses less or greater on %s, which is not a number.", p.title, subject)
	} else if _, fits := c.Value.As(t); !fits || c.Value.IsLink() {
		p.report(path.Field("Value"), nil, "%s compares %s with %s, which is not a constant of the type %s.", p.title, subject, c.Value, t)
	}
}
