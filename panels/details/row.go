package details

import (
	"math"
	"reflect"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
	"wbpsm/panels/sessionview"
)

const (
	rowHeight = 24
	// margin is the space for the check box on the left, and for the problem icon on the right.
	margin     = 28
	maxCells   = 7
	markerSize = 2
)

// row is the widget of one line. It is reused for other lines as the table scrolls.
type row struct {
	kit.Composite
	table *table
	at    int
	line  line

	box                   *fyne.Container
	highlight, dropMarker *kit.Fill
	check, add            *kit.Button
	problem               *kit.Hint
	symbol                *kit.Icon
	title                 *kit.Label
	cells                 [maxCells]*kit.Area
	labels                [maxCells]*kit.Label
}

func newRow(t *table) *row {
	r := &row{table: t, symbol: kit.NewIcon(nil, palette.Text), title: kit.NewLabel("", kit.Strong, palette.Text)}
	r.highlight, r.dropMarker = kit.NewFill(kit.Tinted(palette.Accent), 5), kit.NewFill(kit.Solid(palette.Accent), 1)
	r.problem = kit.NewHint(container.NewCenter(r.symbol), "")
	r.add = kit.NewLink("", palette.Accent, func() {
		if r.line.index == undeclaredLine {
			t.declareKeys(r.line.list)
		} else {
			t.add(r.line.list)
		}
	})
	r.check = kit.NewCheck(func() {
		if r.line.index == headerLine {
			t.toggleAll(r.line.list)
		} else {
			t.toggle(r.line)
		}
	})
	r.box = container.New(rowLayout{r}, r.highlight, r.title, r.add, r.check, r.problem, r.dropMarker)
	for i := range r.cells {
		r.labels[i] = kit.PlainLabel("")
		r.cells[i] = kit.NewArea(kit.Pad(kit.Gap, 0, r.labels[i]), func() { t.click(r.line, r.line.list.columns[i], r.cells[i]) })
		r.box.Add(r.cells[i])
	}
	r.Init(r, r.box)
	return r
}

// Tapped implements [fyne.Tappable], so that Fyne's list does not select the row itself.
func (*row) Tapped(*fyne.PointEvent) {}

// Dragged implements [fyne.Draggable].
func (r *row) Dragged(e *fyne.DragEvent) {
	if r.line.index >= 0 {
		r.table.drag(r.line, r.at+int(math.Round(float64(e.Position.Y/(r.Size().Height+theme.Padding())))))
	}
}

// DragEnd implements [fyne.Draggable].
func (r *row) DragEnd() { r.table.dropRows() }

func (r *row) fill(at int, l line) {
	r.at, r.line = at, l
	t, isItem := r.table, l.index >= 0
	selected := t.isSelected(l)
	kit.ShowIf(r.highlight, selected)
	kit.ShowIf(r.dropMarker, at >= 0 && (t.drop == at || t.drop == at+1 && t.drop == len(t.lines)))
	kit.ShowIf(r.check, isItem || l.index == headerLine)
	kit.ShowIf(r.title, !r.check.Visible())
	kit.ShowIf(r.add, l.index == titleLine || l.index == undeclaredLine)
	problem, flagged := t.problems[l.list.path.Index(l.index)]
	kit.ShowIf(r.problem, flagged)
	if flagged {
		r.symbol.SetStatus(sessionview.Tone(problem.Severity))
		r.problem.Tip = problem.Message
	}
	for i, cell := range r.cells {
		kit.ShowIf(cell, i < len(l.list.columns) && r.check.Visible())
	}
	switch slot, _ := field.Get(t.focus.Document(), l.list.path); l.index {
	case titleLine:
		r.title.Font = kit.Strong
		r.title.Set(l.list.title, palette.Text)
		r.add.SetText("+ Add " + slot.Field.Item)
	case emptyLine:
		r.title.Font = kit.Small
		r.title.Set("None yet. "+slot.Field.Help, palette.Muted)
	case undeclaredLine:
		r.fillUndeclared()
	case headerLine:
		r.fillHeader()
	default:
		r.fillItem(reflect.Indirect(slot.Value.Index(l.index)), selected)
	}
	rowLayout{r}.Layout(nil, r.Size())
}

func (r *row) fillUndeclared() {
	names := xslices.Map(r.table.undeclared, func(key model.BlackboardKey) string { return string(key.Key) })
	r.title.Font = kit.Small
	r.title.Set("Read by rules, but not declared: "+strings.Join(names, ", "), palette.Text)
	r.add.SetText("Declare " + words.Count(len(names), "key"))
}

func (r *row) fillHeader() {
	l := r.line.list
	r.check.Tip = "Select all"
	r.check.SetChecked(len(r.table.selected.Indexes) > 0 && r.table.selected.Equal(r.table.visible(l)))
	for i, c := range l.columns {
		r.cells[i].Disabled, r.cells[i].Tip, r.labels[i].Font = true, "", kit.HeadingFont
		r.labels[i].Set(strings.ToUpper(c.title), palette.Muted)
	}
}

func (r *row) fillItem(item reflect.Value, selected bool) {
	r.check.Tip = ""
	r.check.SetChecked(selected)
	for i, c := range r.line.list.columns {
		text, muted := c.text(r.table.focus.Definition(), item)
		tone := palette.Text
		if muted {
			tone = palette.Muted
		}
		r.cells[i].Disabled, r.cells[i].Tip, r.labels[i].Font = false, "", kit.Plain
		if c.field == "" {
			r.cells[i].Tip = text
		}
		r.labels[i].IsName = c.field != ""
		r.labels[i].Set(text, tone)
	}
}

// rowLayout shares a row's width among its columns by their weights.
type rowLayout struct{ *row }

func (rowLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(0, rowHeight) }

func (r rowLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	const checkSize = 16
	linkWidth, markerY := r.add.MinSize().Width, float32(0)
	if r.table.drop == r.at+1 {
		markerY = size.Height - markerSize
	}
	kit.Place(r.highlight, 0, 0, size.Width, size.Height)
	kit.Place(r.dropMarker, 0, markerY, size.Width, markerSize)
	kit.Place(r.check, kit.Gap, (size.Height-checkSize)/2, checkSize, checkSize)
	kit.Place(r.problem, size.Width-margin-kit.Gap, 0, margin, size.Height)
	if !r.add.Visible() {
		linkWidth = 0
	}
	kit.Place(r.title, kit.Gap, 0, size.Width-margin-linkWidth, size.Height)
	kit.Place(r.add, size.Width-linkWidth-kit.Gap, 1, linkWidth, size.Height-2)
	if r.line.list == nil {
		return
	}
	var total, before float32
	for _, c := range r.line.list.columns {
		total += c.weight
	}
	edge := func() float32 { return margin + float32(int(max(0, size.Width-2*margin-kit.Gap)*before/total)) }
	for i, c := range r.line.list.columns {
		left := edge()
		before += c.weight
		kit.Place(r.cells[i], left, 0, edge()-left, size.Height)
	}
}
