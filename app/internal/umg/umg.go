// Package umg turns a widget into the text that Unreal's UMG designer pastes.
//
// A part can do more than a UMG widget of its class: any part may have a size, a brush, a text and children. So a part may become
// several widgets. The one that keeps the part's name is the one that its animated properties apply to, and the others are helpers
// with names such as Title_Size.
//
// It is internal to the application, and not part of the public API.
package umg

import (
	"errors"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/field"
	"wbpsm/model/geom"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/persist/unreal"
	"wbpsm/runtime/widget"
)

// NestedSeparator takes the place of the slash in a name such as "Card2/Title", where a nested widget's parts are written in place.
const NestedSeparator = "__"

// Copied is a widget, or some of its parts, for the clipboard.
type Copied struct {
	Text string
	// Widgets counts the widgets in the text.
	Widgets int
	// Notes says what the user has to do in Unreal, and what looks a little different there. Losses says what will not work there.
	Notes, Losses []string
}

// Copy returns the text for some parts of a file's widget, with all that they hold, or else for the whole widget.
// None of the parts may lie inside another.
func Copy(file *model.File, parts []*model.Part) (Copied, error) {
	tree := file.PartTree()
	if tree.Err != nil {
		return Copied{}, tree.Err
	}
	if len(tree.Parts) == 0 {
		return Copied{}, errors.New("it has no widget with parts, so there is nothing to copy")
	}
	c := newConverter(file)
	var trees []unreal.Copied
	var copied Copied
	for i, part := range tree.Parts {
		if len(parts) == 0 && i == 0 || slices.Contains(parts, part.Source) {
			trees = append(trees, unreal.Copied{Part: c.convert(i), Panel: c.panelOf(i)})
			for range (&model.Widget{Root: trees[len(trees)-1].Part}).Parts() {
				copied.Widgets++
			}
		}
	}
	copied.Text, copied.Losses = unreal.WriteWidgets(trees), c.losses.sentences(maxListedParts)
	// The user needs the name of every file to import.
	copied.Notes = append(c.toImport.sentences(len(c.imports)), c.notes.sentences(maxListedParts)...)
	return copied, nil
}

// converter builds parts that UMG has from those of a tree, which it knows by their indexes.
type converter struct {
	tree *model.PartTree
	// layout is the widget at rest.
	layout   *widget.Layout
	children [][]int
	// instances holds each nested widget, at the index of the part that holds it.
	instances map[int]model.Instance
	// blueprints holds the class path of each part whose nested widget is a Widget Blueprint.
	blueprints map[int]model.Reference
	// imports holds, by folded package name, the files that the user has to import.
	imports map[string]string
	names   []model.PartName
	unused  unreal.ObjectNames
	// animated holds the properties of each part that a clip, a curve or a binding changes.
	animated                [][]model.Target
	toImport, notes, losses remarks
}

func newConverter(file *model.File) *converter {
	tree := file.PartTree()
	c := &converter{
		tree: tree, layout: widget.Place(tree, nil, geom.Identity), children: make([][]int, len(tree.Parts)),
		instances: map[int]model.Instance{}, blueprints: map[int]model.Reference{}, imports: map[string]string{},
		names: make([]model.PartName, len(tree.Parts)), animated: make([][]model.Target, len(tree.Parts)),
	}
	for i, part := range tree.Parts[1:] {
		c.children[part.Parent] = append(c.children[part.Parent], i+1)
	}
	c.findAnimated(file, tree, nil)
	for _, instance := range family.Instances(tree) {
		c.instances[instance.Part] = instance
		c.findAnimated(instance.Definition, instance.Tree, instance.Parts)
	}
	// The user's own names are given out first, so that no helper and no nested part takes one.
	for _, isOwn := range []bool{true, false} {
		for i, part := range tree.Parts {
			if !model.IsNone(part.Name) && (part.Source != nil) == isOwn {
				c.names[i] = c.unused.Take(flatName(part.Name))
			}
		}
	}
	for i, part := range tree.Parts {
		if c.names[i] == "" {
			c.names[i] = c.unused.Take(part.Class.String() + "_0")
		}
		if path := c.blueprintOf(i); path != "" {
			c.blueprints[i] = path
		}
	}
	return c
}

func flatName(name model.PartName) string {
	return strings.ReplaceAll(string(name), "/", NestedSeparator)
}

// findAnimated records what a widget's clips and bindings change, and the curves of its machine, which may be nil. indexes maps the
// parts of a nested widget to those of the whole tree.
func (c *converter) findAnimated(machine *model.File, tree *model.PartTree, indexes []int) {
	mark := func(target model.Target, parts ...int) {
		for _, part := range parts {
			if indexes != nil {
				part = indexes[part]
			}
			c.animated[part] = xslices.AppendNew(c.animated[part], target)
		}
	}
	markTrack := func(_ *field.Cursor, track model.ClipTrack) {
		mark(track.Target, tree.Widget.Select(track.WidgetName)...)
	}
	field.Each(&model.Widget{Clips: tree.Widget.Clips, ClipLayers: tree.Widget.ClipLayers}, markTrack)
	for i, part := range tree.Parts {
		for _, binding := range part.Bindings {
			mark(binding.Target, i)
		}
	}
	if machine == nil {
		return
	}
	field.Each(&model.Widget{Clips: family.Clips(machine)}, markTrack)
	for _, m := range family.All(machine) {
		for _, state := range m.Effective {
			for _, binding := range state.CurveAtlasBindings {
				mark(binding.Target, tree.Widget.Select(binding.WidgetName)...)
			}
		}
	}
}

func (c *converter) isAnimated(index int, targets ...model.Target) bool {
	return slices.ContainsFunc(targets, func(target model.Target) bool { return slices.Contains(c.animated[index], target) })
}

// maxListedParts is how many parts one sentence names.
const maxListedParts = 12

// remarks collects sentences, each with the names that it applies to.
type remarks struct {
	order []string
	names map[string][]string
}

// add records that a sentence applies to a part or a file.
func (r *remarks) add(name, sentence string) {
	if r.names == nil {
		r.names = map[string][]string{}
	}
	r.order = xslices.AppendNew(r.order, sentence)
	r.names[sentence] = append(r.names[sentence], name)
}

func (r *remarks) sentences(maxNames int) []string {
	return xslices.Map(r.order, func(sentence string) string {
		return words.ListUpTo(maxNames, xslices.Distinct(r.names[sentence])) + ": " + sentence
	})
}

func (c *converter) note(index int, sentence string) { c.notes.add(c.describe(index), sentence) }
func (c *converter) lose(index int, sentence string) { c.losses.add(c.describe(index), sentence) }

func (c *converter) describe(index int) string {
	if name := c.tree.Parts[index].Name; !model.IsNone(name) {
		return string(name)
	}
	return string(c.names[index])
}
