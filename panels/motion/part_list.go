package motion

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas"
	"wbpsm/canvas/palette"
	"wbpsm/icons"
	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/panels/parts"
)

const listRowHeight = 19

// partList lists every part, so that one can be selected even where it is covered, clipped or invisible. A diamond marks those
// that are animated.
type partList struct {
	stage *stage
	view  fyne.CanvasObject
	list  *widget.List
	items []partItem
	// last is the index of the most recently selected part at the previous update, or -1.
	last int
}

type partItem struct {
	index, depth         int
	title                string
	class                model.PartClass
	isSelected, isMarked bool
}

func newPartList(s *stage) *partList {
	l := &partList{stage: s, last: -1}
	l.list = kit.NewList(func() int { return len(l.items) }, func() *partRow { return newPartRow(l) }, (*partRow).fill)
	l.view = kit.Column(0, kit.Separator(), kit.Pad(kit.Gap+kit.Tight, kit.Gap, kit.Heading("Parts")),
		kit.Grow(kit.Pad(kit.Tight, 0, l.list)))
	return l
}

// update lists the parts that have a name. The parts inside a nested widget are listed only while one of them is selected, or
// that widget alone.
func (l *partList) update() {
	tree, selected := l.stage.tree(), l.stage.indexes()
	animated, depths, instance := map[int]bool{}, make([]int, len(tree.Parts)), make([]int, len(tree.Parts))
	for _, property := range l.stage.panel.animation.Properties() {
		animated[property.Part] = true
	}
	for i, part := range tree.Parts {
		if instance[i] = i; part.Parent >= 0 {
			depths[i] = depths[part.Parent] + 1
			if part.Source == nil {
				instance[i] = instance[part.Parent]
			}
		}
	}
	var items []partItem
	for i, part := range tree.Parts {
		isOpen := part.Source != nil || slices.ContainsFunc(selected, func(index int) bool {
			return instance[index] == instance[i] && (len(selected) == 1 || index != instance[i])
		})
		if title := partTitle(tree, i); isOpen && (i == 0 || !model.IsNone(part.Name)) {
			title = title[strings.LastIndexByte(title, '/')+1:]
			items = append(items, partItem{i, depths[i], title, part.Class, slices.Contains(selected, i), animated[i]})
		}
	}
	if !slices.Equal(items, l.items) {
		l.items = items
		l.list.Refresh()
	}
	previous := l.last
	if l.last = -1; len(selected) > 0 {
		l.last = selected[len(selected)-1]
	}
	if l.last != previous && l.rowOf(l.last) >= 0 {
		l.list.ScrollTo(l.rowOf(l.last))
	}
}

func (l *partList) rowOf(index int) int {
	return slices.IndexFunc(l.items, func(item partItem) bool { return item.index == index })
}

// click selects a part. Ctrl adds it to the selection or takes it out, and Shift selects the rows up to it.
func (l *partList) click(index int) {
	kit.Unfocus(l.list)
	switch {
	case canvas.Modifiers()&fyne.KeyModifierShortcutDefault != 0:
		l.stage.editor.Toggle(l.stage.editor.PathOf(index))
	case canvas.Modifiers()&fyne.KeyModifierShift != 0 && l.rowOf(l.last) >= 0:
		l.stage.selectParts(l.between(index, l.last)...)
	default:
		l.stage.selectParts(index)
	}
}

// between returns the listed parts from one to another. A range between two siblings leaves out the parts inside the siblings.
func (l *partList) between(first, last int) []int {
	all := l.stage.tree().Parts
	indexes := xslices.Map(xslices.Between(l.items, l.rowOf(first), l.rowOf(last)), func(item partItem) int { return item.index })
	if all[first].Parent != all[last].Parent {
		return indexes
	}
	return xslices.Filter(indexes, func(index int) bool { return all[index].Parent == all[first].Parent })
}

type partRow struct {
	kit.Composite
	list         *partList
	item         partItem
	area         *kit.Area
	indent, line *fyne.Container
	icon, mark   *kit.Icon
	name         *kit.Label
}

func newPartRow(l *partList) *partRow {
	r := &partRow{list: l, name: kit.NewName("", kit.Plain), icon: kit.NewIcon(nil, palette.Muted)}
	r.mark = kit.NewIcon(icons.Diamond, palette.Amber)
	r.line = kit.LineWith(kit.Tight+1, r.icon, kit.Grow(r.name), r.mark)
	r.indent = container.NewStack(r.line)
	r.area = kit.NewArea(r.indent, func() { l.click(r.item.index) })
	r.area.OnMenu = func(at fyne.Position) {
		if !r.item.isSelected {
			l.stage.selectParts(r.item.index)
		}
		command.PopUpAt(l.stage.contextMenu, r, at)
	}
	r.Init(r, kit.Sized(0, listRowHeight, r.area))
	return r
}

func (r *partRow) fill(row int) {
	const indentWidth, maxDepth = 7, 7
	r.item = r.list.items[row]
	r.name.SetText(r.item.title)
	r.icon.Set(parts.IconOf(r.item.class), palette.Muted)
	kit.ShowIf(r.mark, r.item.isMarked)
	r.area.SetPaint(kit.SelectedPaint(r.item.isSelected))
	r.indent.Layout = layout.NewCustomPaddedLayout(0, 0, float32(kit.Tight+min(r.item.depth, maxDepth)*indentWidth), kit.Tight)
	kit.Relayout(r.indent, r.line)
}
