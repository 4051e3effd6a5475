// Package files lists the open folder's files, with their health.
//
// It is part of the application's interior, not of the offered API.
package files

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas/diagram"
	"wbpsm/canvas/palette"
	"wbpsm/icons"
	"wbpsm/model"
	"wbpsm/panels/kit"
)

// File is one line of the list.
type File struct {
	// Place is the file's path from the folder, for its tooltip.
	Title, Place           string
	Kind                   model.FileKind
	Health                 diagram.Chip
	Open, Unsaved, Current bool
}

// Panel is the list of files.
type Panel struct {
	View fyne.CanvasObject
	// OnChoose is called with the index of a file that was clicked.
	OnChoose func(index int)

	files   []File
	heading *kit.Label
	list    *widget.List
}

// New returns an empty list, with a button that calls onNew.
func New(onNew func(from fyne.CanvasObject)) *Panel {
	p := &Panel{heading: kit.Heading("Files")}
	p.list = widget.NewList(func() int { return len(p.files) }, func() fyne.CanvasObject { return newRow() },
		func(i widget.ListItemID, object fyne.CanvasObject) {
			object.(*row).fill(p.files[i], func() { p.OnChoose(i) })
		})
	p.list.HideSeparators = true
	add := kit.NewIconButton(icons.Add, "New file", nil)
	add.OnTap = func() { onNew(add) }
	p.View = kit.Column(0, kit.Pad(kit.Inset, kit.Gap, kit.Sized(0, 24, kit.Line(kit.Grow(p.heading), add))), kit.Grow(kit.Pad(kit.Gap, 0, p.list)))
	return p
}

// Show lists the files of a folder, whose name may be "".
func (p *Panel) Show(folder string, files []File) {
	p.heading.SetText(strings.ToUpper(cmp.Or(folder, "Files")))
	if slices.Equal(files, p.files) {
		return
	}
	isCurrent := func(f File) bool { return f.Current }
	before, now := slices.IndexFunc(p.files, isCurrent), slices.IndexFunc(files, isCurrent)
	p.files = files
	if p.list.Refresh(); now >= 0 && now != before {
		p.list.ScrollTo(now)
	}
}

type row struct {
	widget.BaseWidget
	area        *kit.Area
	line        *fyne.Container
	title, kind *kit.Label
	health      *kit.Icon
}

func newRow() *row {
	r := &row{title: kit.NewName("", kit.Plain), kind: kit.NewLabel("", kit.Small, palette.Muted), health: kit.NewIcon(nil, palette.Text)}
	r.line = kit.LineWith(kit.Tight, kit.Grow(r.title), r.kind, r.health)
	r.area = kit.NewArea(kit.Sized(0, 23, kit.Pad(kit.Gap, 0, r.line)), nil)
	r.ExtendBaseWidget(r)
	return r
}

func (r *row) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(r.area) }

func (r *row) fill(file File, choose func()) {
	title, kind := file.Title, file.Kind.String()
	if file.Unsaved {
		title = "• " + title
	}
	if file.Kind == model.DefinitionFile {
		kind = "machine"
	}
	r.title.Font.Bold, r.title.Text = file.Open, title
	r.title.Refresh()
	r.kind.SetText(kind)
	r.health.Set(kit.Symbol(file.Health.Tone), file.Health.Tone)
	r.area.OnTap, r.area.Tip = choose, file.Place+"\n"+file.Health.Text
	if r.area.SetPaint(nil); file.Current {
		r.area.SetPaint(kit.Tinted(palette.Accent))
	}
	kit.Relayout(r.line)
}
