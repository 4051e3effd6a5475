package files

import (
	"fmt"
	"math"
	"path"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas/palette"
	"wbpsm/icons"
	"wbpsm/model"
	"wbpsm/panels/kit"
)

type row struct {
	widget.BaseWidget
	p *Panel
	// at is the index of the line that the row shows.
	at           int
	area         *kit.Area
	line         *fyne.Container
	indent       *canvas.Rectangle
	title, kind  *kit.Label
	fold, health *kit.Icon
}

func newRow(p *Panel) *row {
	r := &row{
		p: p, title: kit.NewName("", kit.Plain), kind: kit.Caption(""),
		fold: kit.NewIcon(nil, palette.Muted), health: kit.NewIcon(nil, palette.Text), indent: &canvas.Rectangle{},
	}
	r.line = kit.LineWith(kit.Tight, r.indent, r.fold, kit.Grow(r.title), r.kind, r.health)
	r.area = kit.NewArea(kit.Sized(0, 23, kit.Pad(kit.Gap, 0, r.line)), r.choose)
	r.ExtendBaseWidget(r)
	return r
}

func (r *row) CreateRenderer() fyne.WidgetRenderer {
	g := &dragLayer{row: r}
	g.ExtendBaseWidget(g)
	return widget.NewSimpleRenderer(container.NewStack(r.area, g))
}

func (r *row) fill(at int) {
	const step, maxDepth, arrowWidth = 10, 4, 6
	l := r.p.lines[at]
	width := float32(step * min(l.depth, maxDepth))
	if l.file >= 0 {
		width += arrowWidth
	}
	r.at = at
	r.indent.SetMinSize(fyne.NewSize(width, 1))
	kit.ShowIf(r.indent, l.depth > 0)
	kit.ShowIf(r.fold, l.file < 0)
	r.area.SetPaint(nil)
	if l.file < 0 {
		r.fillHeading(l)
	} else {
		r.fillFile(r.p.files[l.file])
	}
	r.title.Refresh()
	kit.Relayout(r.line)
}

func withUnsavedMark(title string, unsaved bool) string {
	if unsaved {
		return "• " + title
	}
	return title
}

func (r *row) fillFile(file File) {
	r.title.Font.Bold, r.title.Text, r.title.Tone = file.Open, withUnsavedMark(file.Title, file.Unsaved), palette.Text
	r.kind.SetText(file.kind())
	r.showHealth(file.Health.Tone, file.Kind == model.SequenceFile)
	r.area.Tip = file.Path + "\n" + file.Health.Text
	r.area.SetPaint(kit.SelectedPaint(file.Current))
}

// showHealth marks only what needs attention, so that it stands out, and a test that passes.
func (r *row) showHealth(tone palette.Tone, isTest bool) {
	if tone == palette.Green && !isTest {
		r.health.Set(nil, tone)
	} else {
		r.health.SetStatus(tone)
	}
}

func (r *row) fillHeading(l line) {
	r.title.Font.Bold, r.title.Text, r.title.Tone = true, withUnsavedMark(path.Base(l.folder), l.folded && l.unsaved), palette.Muted
	r.kind.SetText(fmt.Sprint(l.count))
	r.fold.Set(icons.Down, palette.Muted)
	r.health.Set(nil, l.tone)
	if l.folded {
		r.fold.Set(icons.Right, palette.Muted)
		r.showHealth(l.tone, false)
	}
	r.area.Tip = l.folder
	if r.p.dropFolder != nil && *r.p.dropFolder == l.folder {
		r.area.SetPaint(kit.Tinted(palette.Green))
	}
}

// currentLine returns the row's line. It returns false if the list has shrunk since the row was filled.
func (r *row) currentLine() (line, bool) {
	if r.at >= len(r.p.lines) {
		return line{}, false
	}
	return r.p.lines[r.at], true
}

func (r *row) choose() {
	if l, ok := r.currentLine(); ok && l.file >= 0 {
		r.p.OnChoose(l.file)
	} else if ok {
		r.p.folded[l.folder] = !l.folded
		r.p.rebuild()
	}
}

// dragLayer covers a row, and handles the right clicks and drags that [kit.Area] ignores.
type dragLayer struct {
	kit.Invisible
	row *row
	// path identifies the dragged file, and rows is how many rows it has moved.
	path string
	rows int
}

func (g *dragLayer) Tapped(e *fyne.PointEvent) { g.row.area.Tapped(e) }

func (g *dragLayer) TappedSecondary(e *fyne.PointEvent) {
	g.row.area.MouseOut()
	if l, ok := g.row.currentLine(); ok && l.file >= 0 {
		g.row.p.OnMenu(l.file, e.AbsolutePosition)
	} else if ok {
		g.row.p.OnFolderMenu(l.folder, e.AbsolutePosition)
	}
}

func (g *dragLayer) Dragged(e *fyne.DragEvent) {
	p := g.row.p
	l, ok := g.row.currentLine()
	g.rows = int(math.Floor(float64(e.Position.Y / (g.Size().Height + theme.Padding()))))
	if !ok || l.file < 0 {
		return
	}
	if g.path == "" {
		g.path = p.files[l.file].Path
	}
	// Dropping above the first line or below the last moves the file to the open folder itself.
	folder, inList := "", e.Position.X >= 0 && e.Position.X < g.Size().Width
	if over := g.row.at + g.rows; over >= 0 && over < len(p.lines) {
		folder = p.lines[over].folder
	}
	p.dropFolder = nil
	if inList && folder != l.folder {
		p.dropFolder = &folder
	}
	p.list.Refresh()
}

func (g *dragLayer) DragEnd() {
	p, draggedPath := g.row.p, g.path
	target := p.dropFolder
	p.dropFolder, g.path = nil, ""
	p.list.Refresh()
	switch l, ok := g.row.currentLine(); {
	case g.rows == 0:
		// A drag that stays on its row counts as a click.
		g.row.choose()
	case target != nil && ok && l.file >= 0 && p.files[l.file].Path == draggedPath:
		p.OnMove(l.file, *target)
	}
}
