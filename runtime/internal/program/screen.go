package program

import (
	"slices"

	"wbpsm/model"
)

// Placement is one running widget of a screen: the outer widget, or an instance at any depth that has a definition or
// bindings. Its indexes of parts are those of the outer widget.
type Placement struct {
	// Name and Holder are the name, such as "Shelf/1", and the index of the part that holds the instance. Both are zero for the outer
	// widget.
	Name   model.PartName
	Holder int
	// Program is shared by the instances that run the same definition on the same widget.
	Program *Program
	// HasMachine is false for an instance without a definition, which only has values for its bindings.
	HasMachine bool
	// Parent is the index in [Program.Widgets] of the nearest enclosing widget that has a machine, or -1.
	Parent int
	// End is the index in [Program.Widgets] just past the last instance that is inside this widget.
	End int
	// Parts gives, for each part of Program, its index in the outer widget. It is nil for the outer widget itself.
	Parts []int
	// RestValues and Images are used instead of the fields of Program. RestValues includes the instance's exposed values, and Images
	// holds the references as the outer widget names them.
	RestValues []float64
	Images     []model.Reference
	// Blackboard holds the values that the instance gives to its exposed keys.
	Blackboard model.Map[model.KeyName, model.Value]
	// Overlaps lists the slots that an instance inside this widget animates too, sorted by that instance.
	Overlaps []Overlap
}

// Overlap connects a slot to the slot for the same property in an inner instance.
type Overlap struct{ Slot, Inner, InnerSlot int }

// Part returns the outer widget's index for one of the program's parts.
func (p *Placement) Part(index int) int {
	if p.Parts == nil {
		return index
	}
	return p.Parts[index]
}

// screenCompiler finds the instances of an outer program.
type screenCompiler struct {
	outer    *Program
	programs map[instanceKind]*Program
	// hasBindings caches the answer for each nested widget.
	hasBindings map[*model.PartTree]bool
}

type instanceKind struct {
	definition *model.File
	tree       *model.PartTree
}

// compileScreen fills in the program's Widgets, unless no instance has anything to run.
func (p *Program) compileScreen() {
	if len(p.Tree.Instances) == 0 {
		return
	}
	c := screenCompiler{p, map[instanceKind]*Program{}, map[*model.PartTree]bool{}}
	p.Widgets = []Placement{{Program: p, HasMachine: true, Parent: -1, RestValues: p.RestValues, Images: p.Images}}
	c.addInstances(p.Tree, &Placement{}, 0, nil)
	if len(p.Widgets) == 1 {
		p.Widgets = nil
		return
	}
	p.Widgets[0].End = len(p.Widgets)
	p.findOverlaps()
	p.partIndexes = map[model.PartName]int{}
	for i, part := range slices.Backward(p.Tree.Parts) {
		p.partIndexes[model.Fold(part.Name)] = i
	}
}

// addInstances adds the instances of a tree in depth-first order. around is the placement of the tree itself, parent is the Parent for
// its instances, and files holds the files of the enclosing nested widgets, outermost first.
func (c screenCompiler) addInstances(tree *model.PartTree, around *Placement, parent int, files []*model.File) {
	outer := c.outer
	for _, instance := range tree.Instances {
		w := Placement{Holder: around.Part(instance.Part), Parent: parent, HasMachine: instance.Definition != nil}
		w.Name, w.Blackboard = outer.Tree.Parts[w.Holder].Name, instance.Blackboard
		for _, part := range instance.Parts {
			w.Parts = append(w.Parts, around.Part(part))
		}
		innerFiles := append(slices.Clip(files), instance.Tree.File)
		if !w.HasMachine && !c.bindsProperties(instance.Tree) {
			c.addInstances(instance.Tree, &w, parent, innerFiles)
			continue
		}
		w.Program = c.programOf(instance)
		w.RestValues, w.Images = c.restValues(&w), qualify(w.Program.Images, innerFiles)
		index, innerParent := len(outer.Widgets), parent
		if w.HasMachine {
			innerParent = index
		}
		outer.Widgets = append(outer.Widgets, w)
		c.addInstances(instance.Tree, &w, innerParent, innerFiles)
		outer.Widgets[index].End = len(outer.Widgets)
	}
}

func (c screenCompiler) bindsProperties(tree *model.PartTree) bool {
	binds, known := c.hasBindings[tree]
	if !known {
		binds = tree.HasBindings()
		c.hasBindings[tree] = binds
	}
	return binds
}

func (c screenCompiler) programOf(instance model.Instance) *Program {
	kind := instanceKind{instance.Definition, instance.Tree}
	if c.programs[kind] == nil {
		root, options := instance.Definition, c.outer.Options
		if root == nil {
			root = instance.Tree.File
		}
		options.InitialState = ""
		c.programs[kind] = compileOn(c.outer.Bundle.From(root), instance.Tree, options)
	}
	return c.programs[kind]
}

// restValues returns an instance's rest values. It shares the program's slice unless the instance's exposed values change any of them.
func (c screenCompiler) restValues(w *Placement) []float64 {
	values := slices.Clone(w.Program.RestValues)
	for i, slot := range w.Program.NumberSlots() {
		values[i] = c.outer.RestLooks[w.Part(slot.Part)].Component(slot.Target, slot.Component)
	}
	if slices.Equal(values, w.Program.RestValues) {
		return w.Program.RestValues
	}
	return values
}

// qualify converts image references of a nested widget to the references that the outer widget uses. files holds the files of the nested
// widgets that lead to it, outermost first, and ends with its own.
func qualify(images []model.Reference, files []*model.File) []model.Reference {
	images = slices.Clone(images)
	for i := range images {
		for _, file := range slices.Backward(files) {
			images[i] = file.Qualify(images[i])
		}
	}
	return images
}

// findOverlaps fills in the Overlaps of every widget. It visits inner instances first, since two widgets can only animate the same part
// if one is inside the other.
func (p *Program) findOverlaps() {
	writers := map[Property]Overlap{}
	for index := len(p.Widgets) - 1; index >= 0; index-- {
		w := &p.Widgets[index]
		for i, slot := range w.Program.NumberSlots() {
			property := Property{w.Part(slot.Part), slot.Target, slot.Component}
			if overlap, found := writers[property]; found {
				overlap.Slot = i
				w.Overlaps = append(w.Overlaps, overlap)
			}
			writers[property] = Overlap{Inner: index, InnerSlot: i}
		}
		slices.SortStableFunc(w.Overlaps, func(a, b Overlap) int { return a.Inner - b.Inner })
	}
}

// FindPart returns the index of the first part with a name. It finds nothing if the program's Widgets is nil.
func (p *Program) FindPart(name model.PartName) (int, bool) {
	index, found := p.partIndexes[model.Fold(name)]
	return index, found
}

// AnimatedOnScreen returns, for each part, the properties that the program or one of its instances animates or binds.
func (p *Program) AnimatedOnScreen() []model.TargetSet {
	targets := slices.Clone(p.Animated)
	for _, w := range p.Widgets {
		for part, set := range w.Program.Animated {
			targets[w.Part(part)] |= set
		}
	}
	return targets
}
