package details

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/field"
	"wbpsm/model/validate"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/panels/command"
	"wbpsm/panels/form"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session"
)

// table shows one or more lists of a definition. Only the visible rows exist as widgets.
type table struct {
	host  Host
	focus session.Focus
	lists []list

	view    *fyne.Container
	tools   *fyne.Container
	toolbar command.Toolbar
	search  *kit.Entry
	status  *kit.Label
	header  *row
	rows    *widget.List
	empty   *fyne.Container

	lines []line
	// rowAt holds the widget that last showed each line.
	rowAt    map[int]*row
	selected edit.Items
	// anchor is the index from which a Shift-click selects.
	anchor   int
	problems map[model.Path]validate.Diagnostic
	cell     *form.Cell
	// undeclared holds the keys that rules read but nothing declares, while the table shows keys.
	undeclared []model.BlackboardKey
	// drop is the line above which dragged rows would land, or -1.
	drop int
}

// line is the content of one row: an item, or a heading or note for a list.
type line struct {
	list *list
	// index is the item's index, or one of the negative constants below.
	index int
}

func (l line) item() edit.Items { return edit.Items{List: l.list.path, Indexes: []int{l.index}} }

func (t *table) isSelected(l line) bool { return t.selected.Has(l.list.path, l.index) }

const (
	titleLine = -1 - iota
	headerLine
	emptyLine
	undeclaredLine
)

func newTable(host Host) *table {
	t := &table{host: host, search: kit.NewEntry("Filter"), status: kit.Caption(""), rowAt: map[int]*row{}, drop: -1}
	t.search.OnTyped = func(string) {
		t.show(t.focus, t.lists)
		t.rows.ScrollToTop()
	}
	fill := func(r *row, at int) {
		t.rowAt[at] = r
		r.fill(at, t.lines[at])
	}
	t.rows = kit.NewList(func() int { return len(t.lines) }, func() *row { return newRow(t) }, fill)
	t.header, t.tools, t.empty = newRow(t), kit.Wrapping(kit.Line()), kit.Grow()
	body := kit.Grow(kit.Pad(kit.Gap, 0, t.rows), t.empty)
	t.view = kit.Column(0, kit.Pad(kit.Inset, kit.Gap, t.tools), kit.Pad(kit.Gap, 0, t.header), body)
	return t
}

// show shows some lists, or refreshes them. With no lists the table is idle.
func (t *table) show(focus session.Focus, lists []list) {
	switched := focus.Session != t.focus.Session || len(lists) == 0 || len(t.lists) == 0 || lists[0].path != t.lists[0].path
	if switched {
		t.closeCell()
		t.search.SetTextSilently("")
		t.problems, t.anchor = nil, 0
	}
	t.focus, t.lists = focus, lists
	t.lines, t.selected = t.lines[:0], edit.Items{}
	if len(lists) == 0 {
		return
	}
	for _, items := range focus.SelectedItems() {
		if slices.ContainsFunc(lists, func(l list) bool { return l.path == items.List }) {
			t.selected = items
		}
	}
	t.indexProblems()
	t.listLines()
	if t.cell != nil {
		t.cell.Update()
	}
	kit.ShowIf(t.header, len(lists) == 1)
	if len(lists) == 1 {
		t.header.fill(-1, line{&lists[0], headerLine})
	}
	t.toolbar.Update()
	t.status.SetText(t.statusText())
	t.showEmpty()
	kit.Relayout(t.view)
	t.rows.Refresh()
	if switched {
		t.rows.ScrollToTop()
		t.scrollToSelected()
	}
}

// indexProblems records the most severe problem of each item. The old problems stay until a new analysis arrives.
func (t *table) indexProblems() {
	if !t.focus.IsAnalysed() {
		return
	}
	t.problems = map[model.Path]validate.Diagnostic{}
	for _, problem := range slices.Backward(t.focus.OwnProblems) {
		endOfItem := strings.IndexByte(string(problem.Path), ']') + 1
		t.problems[problem.Path[:endOfItem]] = problem
	}
}

func (t *table) items(l *list) reflect.Value {
	slot, _ := field.Get(t.focus.Document(), l.path)
	return slot.Value
}

func (t *table) listLines() {
	query := words.NewQuery(t.search.Text)
	for i := range t.lists {
		l := &t.lists[i]
		items := t.items(l)
		if len(t.lists) > 1 {
			second := headerLine
			if items.Len() == 0 {
				second = emptyLine
			}
			t.lines = append(t.lines, line{l, titleLine}, line{l, second})
		}
		for index := range items.Len() {
			if len(query) == 0 || query.Matches(t.textOf(l, reflect.Indirect(items.Index(index)))) {
				t.lines = append(t.lines, line{l, index})
			}
		}
		if l.path == keyList {
			t.undeclared = t.focus.UndeclaredKeys()
			if len(t.undeclared) > 0 {
				t.lines = append(t.lines, line{l, undeclaredLine})
			}
		}
	}
}

func (t *table) textOf(l *list, item reflect.Value) string {
	return strings.Join(xslices.Map(l.columns, func(c column) string {
		text, _ := c.text(t.focus.Definition(), item)
		return text
	}), " ")
}

func (t *table) statusText() string {
	switch count := len(t.selected.Indexes); {
	case count > 1:
		return fmt.Sprintf("%d selected. Click a cell to change them all.", count)
	case count == 1:
		return "Click a cell to change it."
	case t.search.Text != "" && len(t.lists) == 1:
		return fmt.Sprintf("%d of %d", len(t.lines), t.items(&t.lists[0]).Len())
	}
	return ""
}

func (t *table) showEmpty() {
	kit.ShowIf(t.empty, len(t.lines) == 0)
	if len(t.lines) > 0 {
		return
	}
	l := &t.lists[0]
	content := kit.Empty("Nothing matches", "The filter looks at every column.")
	if t.items(l).Len() == 0 {
		slot, _ := field.Get(t.focus.Document(), l.path)
		add := kit.NewPrimaryButton("Add the first "+slot.Field.Item, func() { t.add(l) })
		content = kit.Empty("No "+words.Plural(slot.Field.Item)+" yet", slot.Field.Help, add)
	}
	t.empty.Objects = []fyne.CanvasObject{content}
	t.empty.Refresh()
}

// visible returns the items of a list that match the filter.
func (t *table) visible(target *list) edit.Items {
	lines := xslices.Filter(t.lines, func(l line) bool { return l.list.path == target.path && l.index >= 0 })
	return edit.Items{List: target.path, Indexes: xslices.Map(lines, func(l line) int { return l.index })}
}

func (t *table) selectAndScroll(items edit.Items) {
	t.focus.SelectItems(items)
	if len(items.Indexes) > 0 {
		t.anchor = items.Indexes[0]
	}
	t.scrollToSelected()
}

func (t *table) scrollToSelected() {
	if at := slices.IndexFunc(t.lines, t.isSelected); at >= 0 {
		t.rows.ScrollTo(at)
	}
}

// toggle adds an item to the selection, or takes it out.
func (t *table) toggle(l line) {
	next := edit.Items{List: l.list.path}
	if t.selected.List == next.List {
		next.Indexes = slices.Clone(t.selected.Indexes)
	}
	if at, found := slices.BinarySearch(next.Indexes, l.index); found {
		next.Indexes = slices.Delete(next.Indexes, at, at+1)
	} else {
		next.Indexes = slices.Insert(next.Indexes, at, l.index)
	}
	t.anchor = l.index
	t.focus.SelectItems(next)
}

// toggleAll selects a list's visible items or, if they are already selected, deselects them.
func (t *table) toggleAll(l *list) {
	all := t.visible(l)
	if all.Equal(t.selected) {
		all.Indexes = nil
	}
	t.focus.SelectItems(all)
}

// click selects a row. In a row that is already selected, it edits the clicked field of every selected row.
func (t *table) click(l line, c column, cell fyne.CanvasObject) {
	kit.Unfocus(t.view)
	switch modifiers := canvas.Modifiers(); {
	case modifiers&fyne.KeyModifierShift != 0 && t.selected.List == l.list.path:
		span := t.visible(l.list)
		span.Indexes = slices.DeleteFunc(span.Indexes, func(i int) bool { return i < min(t.anchor, l.index) || i > max(t.anchor, l.index) })
		t.focus.SelectItems(span)
	case modifiers&(fyne.KeyModifierShortcutDefault|fyne.KeyModifierShift) != 0:
		t.toggle(l)
	case t.isEditable(l, c):
		t.editCell(c, cell)
	default:
		t.anchor = l.index
		t.focus.SelectItems(l.item())
	}
}

func (t *table) isEditable(l line, c column) bool {
	if c.field == "" || !t.isSelected(l) {
		return false
	}
	item := reflect.Indirect(t.items(l.list).Index(l.index))
	fld := field.Of(item).Field(c.field)
	return fld.Applies(item) && (!fld.Declares || len(t.selected.Indexes) == 1)
}

func (t *table) editCell(c column, cell fyne.CanvasObject) {
	t.closeCell()
	t.cell = form.EditCell(t.host, t.focus, t.selected, c.field, cell, t.reportError)
}

func (t *table) closeCell() {
	if t.cell != nil {
		t.cell.Close()
		t.cell = nil
	}
}

func (t *table) apply(change edit.Edit) { t.reportError(t.focus.Apply(change)) }

func (t *table) reportError(err error) {
	if err != nil {
		t.host.Fail("That could not be done", err)
	}
}
