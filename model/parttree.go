package model

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
)

// The reasons why a widget's nested widgets cannot be resolved.
var (
	ErrContainsItself = errors.New("the widget contains itself")
	ErrTooManyParts   = errors.New("with its nested widgets, the widget is over the limit of 50,000 parts")
	ErrTooDeep        = errors.New("widgets are nested deeper than the limit of 64")
)

// PartTree is a widget with a copy of each nested widget in its place. It is immutable.
//
// A part of a nested widget is named after the part that holds it, as in "Card2/Title". The items of a list are nested
// widgets that are named by their numbers, as in "Shelf/1".
type PartTree struct {
	// Widget is the widget with its nested widgets in place. If it nests none, it is the file's own widget and not a copy. It is nil if
	// the file has no widget.
	Widget *Widget
	// File resolves the references to the images and fonts of all the parts.
	File *File
	// Parts holds the widget's parts in the order of [Widget.Parts]. The other fields refer to them by index.
	Parts []TreePart
	// Instances holds the widgets that are nested directly in this widget.
	Instances []Instance
	// DefinitionClips holds the clips that the machines of a compiled program add to the widget's.
	DefinitionClips []Clip
	// Err wraps [ErrContainsItself], [ErrTooManyParts] or [ErrTooDeep] with the names of the parts that lead to the fault. If it is set,
	// no nested widget has been resolved.
	Err error
	// ErrPart is the part of the file's own widget at which Err arose.
	ErrPart *Part

	// depth counts the levels of nested widgets.
	depth int
}

// TreePart is one part of a [PartTree].
type TreePart struct {
	*Part
	// Parent is -1 for the root.
	Parent int
	// Source is the part of the file's own widget that this is a copy of. It is nil for the parts of a nested widget.
	Source *Part
}

// Instance is one use of a nested widget.
type Instance struct {
	// Name and Part are the name and the index of the part that holds the instance.
	Name PartName
	Part int
	// Tree is the nested widget's own tree, without this instance's values.
	Tree *PartTree
	// Parts gives, for each part of Tree, the index of its copy in the outer tree.
	Parts []int
	// Definition is the file of the machine that the instance runs, or nil.
	Definition *File
	// Blackboard holds the values that the instance gives to the keys which its widget exposes.
	Blackboard Map[KeyName, Value]
}

// PartTree returns the widget that the file's machines animate, with its nested widgets resolved.
func (f *File) PartTree() *PartTree { return f.partTree(nil) }

// partTree is PartTree with a check for cycles. outer holds the files of the enclosing widgets that are still being resolved.
func (f *File) partTree(outer []*File) *PartTree {
	widget, home := f.Mock()
	if widget == nil {
		return &PartTree{File: f}
	}
	if tree := home.tree.Load(); tree != nil {
		return tree
	}
	if slices.Contains(outer, home) {
		return &PartTree{File: f, Err: ErrContainsItself}
	}
	home.tree.CompareAndSwap(nil, expand(widget, home, append(outer, home)))
	return home.tree.Load()
}

// Machines yields each instance that has a definition, at any depth. If a widget is nested several times, the instances inside it are
// yielded only once.
func (t *PartTree) Machines() iter.Seq[Instance] {
	return func(yield func(Instance) bool) {
		seen := map[*PartTree]bool{}
		for trees := []*PartTree{t}; len(trees) > 0; trees = trees[1:] {
			for _, instance := range trees[0].Instances {
				if instance.Definition != nil && !yield(instance) {
					return
				}
				if !seen[instance.Tree] {
					seen[instance.Tree] = true
					trees = append(trees, instance.Tree)
				}
			}
		}
	}
}

// HasMachines reports whether any nested widget, at any depth, has a definition.
func (t *PartTree) HasMachines() bool {
	for range t.Machines() {
		return true
	}
	return false
}

// HasBindings reports whether any of the widget's own parts has a property binding.
func (t *PartTree) HasBindings() bool {
	return slices.ContainsFunc(t.Parts, func(part TreePart) bool { return part.Source != nil && len(part.Bindings) > 0 })
}

// IsInside reports whether the part at the index inner is the part at the index outer, or one of its descendants.
func (t *PartTree) IsInside(inner, outer int) bool {
	for inner > outer {
		inner = t.Parts[inner].Parent
	}
	return inner == outer
}

// NamedSlot returns the index of the part that is the named slot with a name, or -1. An empty name selects the first named slot.
func (t *PartTree) NamedSlot(name Label) int {
	return slices.IndexFunc(t.Parts, func(p TreePart) bool {
		return p.Class == ClassNamedSlot && (IsNone(name) || Same(p.Name, PartName(name)))
	})
}

// NestedTree returns the widget that one of the file's parts nests. It returns nil if the part nests no widget, or if that widget's file
// did not load.
func (f *File) NestedTree(part *Part) *PartTree { return f.nestedTree(part, nil) }

func (f *File) nestedTree(part *Part, outer []*File) *PartTree {
	if !part.Class.NestsWidget() {
		return nil
	}
	_, file := Linked[*Widget](f, part.WidgetClass)
	if IsNone(part.WidgetClass) {
		_, file = Linked[*Definition](f, part.Definition)
	}
	if file == nil {
		return nil
	}
	if tree := file.partTree(outer); len(tree.Parts) > 0 || tree.Err != nil {
		return tree
	}
	return nil
}

// expand builds the tree of a widget. home is the file that holds the widget.
func expand(widget *Widget, home *File, outer []*File) *PartTree {
	tree := &PartTree{Widget: widget, File: home}
	nested := tree.resolveNested(outer)
	if len(nested) == 0 {
		tree.addParts(widget.Root, -1, func(part *Part) *Part { return part })
		return tree
	}
	e := expander{home: home, nested: nested, sources: map[*Part]*Part{}, links: map[Link]LinkResult{}, imported: map[*File]bool{}}
	maps.Copy(e.links, home.Links)
	expanded := *widget
	expanded.Root = e.copyOwn(widget.Root)
	tree.Widget, tree.File = &expanded, &File{Path: home.Path, Document: &expanded, Links: e.links}
	tree.File.tree.Store(tree)
	tree.addParts(expanded.Root, -1, func(part *Part) *Part { return e.sources[part] })
	indexes := make(map[*Part]int, len(tree.Parts))
	for i, part := range tree.Parts {
		indexes[part.Part] = i
	}
	for _, pending := range e.instances {
		pending.Part = indexes[pending.holder]
		for _, part := range pending.copies {
			pending.Parts = append(pending.Parts, indexes[part])
		}
		tree.Instances = append(tree.Instances, pending.Instance)
	}
	slices.SortFunc(tree.Instances, func(a, b Instance) int { return cmp.Compare(a.Part, b.Part) })
	return tree
}

// resolveNested returns the widgets that the tree's own parts nest, or sets Err. It checks the limits before anything is copied.
func (t *PartTree) resolveNested(outer []*File) map[*Part]*PartTree {
	trees, count := map[*Part]*PartTree{}, 0
	for part := range t.Widget.Parts() {
		count++
		var err error
		if tree := t.File.nestedTree(part, outer); tree != nil {
			trees[part], err, t.depth = tree, tree.Err, max(t.depth, tree.depth+1)
			if part.Class.IsList() {
				count += len(part.Items) * (len(tree.Parts) + 1)
			} else {
				count += len(tree.Parts)
			}
		}
		switch {
		case err != nil:
		case count > MaxParts:
			err = ErrTooManyParts
		case t.depth > MaxWidgetDepth:
			err = ErrTooDeep
		default:
			continue
		}
		t.Err, t.ErrPart = fmt.Errorf("%s: %w", Spell(part.Name), err), part
		return nil
	}
	return trees
}

func (t *PartTree) addParts(part *Part, parent int, source func(*Part) *Part) {
	if part == nil {
		return
	}
	index := len(t.Parts)
	t.Parts = append(t.Parts, TreePart{part, parent, source(part)})
	for _, child := range part.Children {
		t.addParts(child, index, source)
	}
}

// IsVersion1 reports whether no part has a class, a slot or a text style that is newer than format version 1.
func (t *PartTree) IsVersion1() bool {
	return !slices.ContainsFunc(t.Parts, func(p TreePart) bool { return !p.Class.IsVersion1() || p.Slot != nil || p.TextStyle != nil })
}
