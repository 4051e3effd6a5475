package details

import (
	"reflect"
	"slices"

	"fyne.io/fyne/v2"

	"wbpsm/icons"
	"wbpsm/model/edit"
	"wbpsm/model/field"
	"wbpsm/model/xslices"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
)

// Commands holds the commands for the rows of a table. They are enabled only while a table is shown.
type Commands struct {
	Add, Duplicate, Delete, SelectAll, Deselect, Raise, Lower, Previous, Next, Filter *command.Command
}

func (t *table) commands() Commands {
	selected := func() bool { return len(t.selected.Indexes) > 0 }
	define := func(name, help string, keys []command.Key, do func(), enabled func() bool) *command.Command {
		return command.Command{Name: name, Help: help, Keys: keys, Do: do}.While(func() bool { return len(t.lists) > 0 }, enabled)
	}
	last := func() int { return t.selected.Indexes[len(t.selected.Indexes)-1] }
	count := func() int { return t.items(t.current()).Len() }
	c := Commands{
		Add:       define("Add a row", "Add to the end of the list.", command.Plain(fyne.KeyN), func() { t.add(t.current()) }, nil),
		Duplicate: define("Duplicate", "Add a copy of each selected row.", nil, t.duplicate, selected),
		Delete:    define("Delete", "Delete the selected rows.", nil, func() { t.apply(t.selected.Remove()) }, selected),
		SelectAll: define("Select all", "", nil, func() { t.focus.SelectItems(t.visible(t.current())) }, nil),
		Deselect:  define("Deselect", "", nil, func() { t.focus.SelectItems(edit.Items{}) }, selected),
		Filter:    define("Filter", "", nil, func() { t.search.FocusAndSelect(kit.CanvasOf(t.search)) }, nil),
		Previous:  define("Select the row above", "", command.Plain(fyne.KeyUp), func() { t.selectAdjacent(-1) }, nil),
		Next:      define("Select the row below", "", command.Plain(fyne.KeyDown), func() { t.selectAdjacent(1) }, nil),
		Raise: define("Move up", "", command.Ctrl(fyne.KeyUp), func() { t.moveBefore(max(t.selected.Indexes[0]-1, 0)) },
			func() bool { return selected() && last() >= len(t.selected.Indexes) }),
		Lower: define("Move down", "", command.Ctrl(fyne.KeyDown), func() { t.moveBefore(min(last()+2, count())) },
			func() bool { return selected() && t.selected.Indexes[0] < count()-len(t.selected.Indexes) }),
	}
	t.tools.Objects = []fyne.CanvasObject{
		kit.Sized(170, 0, t.search), kit.Grow(t.status),
		kit.NewIconButton(icons.Raise, c.Raise.Name, c.Raise.Run), kit.NewIconButton(icons.Lower, c.Lower.Name, c.Lower.Run),
		t.toolbar.Button("Duplicate", c.Duplicate), t.toolbar.Button("Delete", c.Delete), t.toolbar.Button("Add", c.Add),
	}
	return c
}

// current returns the list that has the selection, or else the first.
func (t *table) current() *list {
	return &t.lists[max(0, slices.IndexFunc(t.lists, func(l list) bool { return l.path == t.selected.List }))]
}

// add appends a row, and opens the editor of its first field.
func (t *table) add(l *list) {
	added := line{l, t.items(l).Len()}
	t.appendAndSelect(l, edit.Append(l.path))
	r := t.rowAt[slices.IndexFunc(t.lines, t.isSelected)]
	if r == nil || !t.isSelected(added) {
		return
	}
	for _, fld := range field.Of(reflect.Indirect(t.items(l).Index(added.index))).Fields {
		if at := slices.IndexFunc(l.columns, func(c column) bool { return c.field == fld.Name }); at >= 0 {
			kit.WhenDrawn(r.cells[at], func() {
				if t.isSelected(added) {
					t.editCell(l.columns[at], r.cells[at])
				}
			})
			return
		}
	}
}

func (t *table) duplicate() { t.appendAndSelect(t.current(), t.selected.Duplicate()) }

func (t *table) declareKeys(l *list) {
	t.appendAndSelect(l, edit.Batch("Declare keys", edit.Set(l.path, slices.Concat(t.focus.Definition().Blackboard, t.undeclared))))
}

func (t *table) appendAndSelect(l *list, change edit.Edit) {
	first := t.items(l).Len()
	t.search.SetTextSilently("")
	t.apply(change)
	all := xslices.Range(t.items(l).Len())
	t.selectAndScroll(edit.Items{List: l.path, Indexes: all[min(first, len(all)):]})
}

func (t *table) moveBefore(index int) {
	change, moved := t.selected.MoveBefore(index)
	t.apply(change)
	t.selectAndScroll(moved)
}

// selectAdjacent selects the previous or next row, skipping headings.
func (t *table) selectAdjacent(by int) {
	at := slices.IndexFunc(t.lines, t.isSelected)
	if at < 0 && by < 0 {
		at = len(t.lines)
	}
	for at += by; at >= 0 && at < len(t.lines); at += by {
		if l := t.lines[at]; l.index >= 0 && !t.isSelected(l) {
			t.selectAndScroll(l.item())
			return
		}
	}
}

// drag shows where the selected rows would land while one of them is dragged over a line.
func (t *table) drag(from line, over int) {
	if !t.isSelected(from) {
		t.focus.SelectItems(from.item())
	}
	first := slices.IndexFunc(t.lines, func(l line) bool { return l.list == from.list && l.index >= 0 })
	drop := max(first, min(over, first+len(t.visible(from.list).Indexes)))
	if drop != t.drop {
		t.drop = drop
		t.rows.Refresh()
	}
}

func (t *table) dropRows() {
	drop := t.drop
	t.drop = -1
	if drop < 0 || drop > len(t.lines) || len(t.selected.Indexes) == 0 {
		return
	}
	if drop < len(t.lines) && t.lines[drop].index >= 0 {
		t.moveBefore(t.lines[drop].index)
	} else {
		t.moveBefore(t.lines[drop-1].index + 1)
	}
	t.rows.Refresh()
}
