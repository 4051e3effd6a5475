package umg

import (
	"cmp"
	"slices"
	"strings"
	"wbpsm/model"
	"wbpsm/model/xslices"
)

// This file converts nested widgets and lists. A Widget Blueprint exists in Unreal, so the text names its class. Any other widget
// does not, and naming a class that is missing would leave an empty slot, so its parts are written in place.

// blueprintOf returns the path of the class that a part nests, if that is a Widget Blueprint.
func (c *converter) blueprintOf(index int) model.Reference {
	source := c.tree.Parts[index]
	if !source.Class.NestsWidget() {
		return ""
	}
	holder := index
	if source.Class.IsList() && len(c.children[index]) > 0 {
		holder = c.children[index][len(c.children[index])-1]
	}
	pkg := packageNamed(source.WidgetClass)
	if instance, loaded := c.instances[holder]; loaded && pkg == "" && model.IsAssetFile(instance.Tree.File.Path) {
		pkg = packageAt(instance.Tree.File.Path)
	}
	if pkg == "" {
		return ""
	}
	return objectPath(pkg) + "_C"
}

func (c *converter) fillNested(index int, panel *model.Part) {
	source := c.tree.Parts[index]
	panel.WidgetClass = c.blueprints[index]
	_, loaded := c.instances[index]
	switch {
	case panel.WidgetClass != "" && source.Class.IsList():
		panel.Items = source.Items
	case panel.WidgetClass != "":
		c.fillNamedSlots(index, panel)
	case source.Class.IsList() && len(c.children[index]) > 0:
		c.fillWithItems(index, panel)
	case source.Class.IsList():
		c.note(index, "choose the list's Entry Widget Class in Unreal.")
	default:
		panel.Class = model.ClassSizeBox
		setContent(panel, c.content(index))
		if loaded && source.Source != nil {
			c.note(index, "the nested widget is not a Widget Blueprint, so its parts are written in place, with "+
				NestedSeparator+" for each / in their names.")
		} else if !loaded && !model.IsNone(cmp.Or(source.WidgetClass, source.Definition)) {
			c.lose(index, "the nested widget did not load, so it is left out.")
		}
	}
}

// fillNamedSlots gives an instance of a blueprint the parts that the outer widget puts into it.
func (c *converter) fillNamedSlots(index int, holder *model.Part) {
	instance, loaded := c.instances[index]
	if len(c.tree.Parts[index].Values) > 0 {
		c.note(index, "an instance's own values are not carried. Set the blueprint's variables in Unreal.")
	}
	isBlueprints := xslices.Set(instance.Parts)
	var visit func(parent int)
	visit = func(parent int) {
		for _, child := range c.children[parent] {
			if isBlueprints[child] {
				visit(child)
				continue
			}
			name := c.tree.Parts[child].SlotOrDefault().NamedSlot
			if loaded && parent != index {
				name = model.Label(strings.TrimPrefix(string(c.tree.Parts[parent].Name), string(instance.Name)+"/"))
			}
			isTaken := slices.ContainsFunc(holder.Children, func(other *model.Part) bool { return other.Slot.NamedSlot == name })
			if model.IsNone(name) || isTaken || loaded && parent == index {
				c.lose(child, "it has no named slot of its own in the nested widget, so it is left out.")
				continue
			}
			content := c.inPlainSlot(child, c.convert(child), model.Margin{})
			content.Slot.NamedSlot = name
			holder.Children = append(holder.Children, content)
		}
	}
	visit(index)
}

// fillWithItems makes a scroll box of a list, with its sample items in place.
func (c *converter) fillWithItems(index int, panel *model.Part) {
	source := c.tree.Parts[index]
	c.note(index, "a UMG list needs a Widget Blueprint for its entries, so this is a scroll box that holds the sample items.")
	panel.Class, panel.Children = model.ClassScrollBox, xslices.Map(c.children[index], c.convert)
	axis := 1
	if source.Orientation == model.OrientHorizontal {
		axis = 0
	}
	if source.Class == model.ClassListView {
		for _, item := range panel.Children[1:] {
			item.Slot.Padding[axis] += source.Spacing[axis]
		}
		return
	}
	tiles := c.helper(index, model.ClassWrapBox, "Content", panel.Children...)
	tiles.Spacing, tiles.LineJustification = source.Spacing, source.LineJustification
	tiles.Orientation = [2]model.Orientation{model.OrientVertical, model.OrientHorizontal}[axis]
	for i, tile := range tiles.Children {
		if tile.Class != model.ClassSizeBox {
			tile = c.helper(c.children[index][i], model.ClassSizeBox, "Size", tile)
			tiles.Children[i] = tile
		}
		size := c.layout.Parts[c.children[index][i]].Size
		tile.Width, tile.Height = size.X, size.Y
	}
	setContent(panel, tiles)
}
