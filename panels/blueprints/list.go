// Package blueprints shows the Widget Blueprints of an Unreal project: the list of them, and the page of one.
//
// It is internal to the application, and not part of the public API.
package blueprints

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas/palette"
	"wbpsm/icons"
	"wbpsm/model/words"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session"
)

// ThumbnailSize is the size of a row's image, in Fyne's units.
var ThumbnailSize = fyne.NewSize(72, 44)

// Item is a Widget Blueprint, or an asset that cannot be read and may be one.
type Item struct {
	// Path is the file, and Folder the part of its object path before Name.
	Path, Name, Folder string
	// Animations counts those that the blueprint itself defines.
	Animations int
	// Problem says why the file cannot be read, or is "".
	Problem string
}

// rank orders the matches of a search, lowest first: an exact name, a match within the name, a match within the folder, and an asset
// that cannot be read.
func (item Item) rank(query words.Query) int {
	switch {
	case item.Problem != "":
		return 3
	case strings.EqualFold(item.Name, query[0]):
		return 0
	case query.Matches(item.Name):
		return 1
	}
	return 2
}

// List is the searchable list of blueprints. It creates only the rows that are on show.
type List struct {
	View fyne.CanvasObject

	onChoose     func(path string)
	items, shown []Item
	listed       bool
	current      string
	thumbnails   thumbnails

	column, messageBox, noteBox *fyne.Container
	search                      *kit.Entry
	message, note               *kit.Label
	list                        *widget.List
}

// NewList returns an empty list. To get a thumbnail, the list calls loader on the loop, and then calls the function that loader
// returned on another goroutine.
func NewList(loop session.Loop, loader func() func(path string) image.Image, onChoose func(path string)) *List {
	l := &List{onChoose: onChoose, search: kit.NewEntry("Search"), thumbnails: thumbnails{loop: loop, loader: loader}}
	l.list = kit.NewList(func() int { return len(l.shown) }, l.newRow, l.fill)
	l.search.OnKey = l.searchKey
	l.search.OnTyped = func(string) {
		l.filter()
		l.list.ScrollToTop()
	}
	l.message, l.note = kit.NewParagraph("", kit.Small, palette.Muted), kit.NewParagraph("", kit.Small, palette.Amber)
	l.messageBox, l.noteBox = kit.Pad(kit.Inset, kit.Gap, l.message), kit.Pad(kit.Inset, kit.Gap, l.note)
	l.column = kit.Column(0, kit.Pad(kit.Gap, kit.Gap, l.search), l.messageBox, kit.Grow(kit.Pad(kit.Gap, 0, l.list)), l.noteBox)
	l.View = l.column
	return l
}

// Show lists some items. listed is false while they are still being read, and note says why some may be missing.
func (l *List) Show(items []Item, listed bool, note string) {
	isFirst := listed && !l.listed
	l.items, l.listed = items, listed
	l.note.SetText(note)
	kit.ShowIf(l.noteBox, note != "")
	if !listed {
		l.search.SetTextSilently("")
	}
	l.search.SetPlaceHolder("Search " + words.Count(len(items), "blueprint"))
	l.thumbnails.markOutdated()
	l.filter()
	if isFirst {
		l.scrollToCurrent()
	}
}

// SetCurrent highlights the item with a path, and scrolls to it.
func (l *List) SetCurrent(path string) {
	if path == l.current {
		return
	}
	l.current = path
	l.scrollToCurrent()
	l.list.Refresh()
}

func (l *List) scrollToCurrent() {
	if index := l.currentIndex(); index >= 0 {
		l.list.ScrollTo(index)
	}
}

func (l *List) currentIndex() int {
	return slices.IndexFunc(l.shown, func(item Item) bool { return item.Path == l.current })
}

func (l *List) filter() {
	query := words.NewQuery(l.search.Text)
	l.shown = slices.DeleteFunc(slices.Clone(l.items), func(item Item) bool { return !query.Matches(item.Folder + "/" + item.Name) })
	if len(query) > 0 {
		slices.SortStableFunc(l.shown, func(a, b Item) int { return cmp.Compare(a.rank(query), b.rank(query)) })
	}
	switch {
	case !l.listed:
		l.message.SetText("Looking for Widget Blueprints…")
	case len(l.items) == 0:
		l.message.SetText("There is no Widget Blueprint in this project's Content folders.")
	default:
		l.message.SetText("No blueprint matches.")
	}
	kit.ShowIf(l.messageBox, len(l.shown) == 0)
	kit.Relayout(l.column)
	l.list.Refresh()
}

// searchKey handles a key in the search field. Enter opens the first match, and the arrow keys open the previous or the next one.
func (l *List) searchKey(key fyne.KeyName) bool {
	index := l.currentIndex()
	switch key {
	case fyne.KeyReturn:
		index = 0
	case fyne.KeyDown:
		index++
	case fyne.KeyUp:
		index--
	default:
		return false
	}
	if index >= 0 && index < len(l.shown) {
		l.onChoose(l.shown[index].Path)
	}
	return true
}

// Search returns the search field.
func (l *List) Search() *kit.Entry { return l.search }

type row struct {
	kit.Composite
	item                     Item
	area                     *kit.Area
	image                    *fynecanvas.Image
	warning                  *kit.Icon
	name, detail, animations *kit.Label
}

func (l *List) newRow() *row {
	r := &row{
		image: &fynecanvas.Image{FillMode: fynecanvas.ImageFillCover, CornerRadius: 4}, warning: kit.NewIcon(icons.Error, palette.Red),
		name: kit.NewName("", kit.Plain), detail: kit.NewName("", kit.Small), animations: kit.NewLabel("", kit.Small, palette.Green),
	}
	texts := kit.Column(0, r.name, r.detail, r.animations)
	frame := container.NewStack(kit.NewFill((*palette.Palette).BackdropColor, 4), r.image, container.NewCenter(r.warning))
	line := kit.LineWith(8, kit.Sized(ThumbnailSize.Width, ThumbnailSize.Height, frame), kit.Grow(texts))
	r.area = kit.NewArea(kit.Pad(kit.Tight, kit.Tight, line), func() { l.onChoose(r.item.Path) })
	r.area.Radius = kit.Gap
	r.Init(r, r.area)
	l.thumbnails.rows = append(l.thumbnails.rows, r)
	return r
}

func (l *List) fill(r *row, index int) {
	item := l.shown[index]
	r.item = item
	r.name.SetText(item.Name)
	r.detail.IsName = item.Problem == ""
	if item.Problem == "" {
		r.detail.Set(item.Folder, palette.Muted)
	} else {
		r.detail.Set(item.Problem, palette.Red)
	}
	// An empty line keeps its height, so that all rows are equally high.
	r.animations.SetText("")
	if item.Animations > 0 {
		r.animations.SetText(words.Count(item.Animations, "animation"))
	}
	kit.ShowIf(r.warning, item.Problem != "")
	r.area.Tip = item.Name + "\n" + cmp.Or(item.Problem, item.Folder)
	r.area.SetPaint(kit.SelectedPaint(item.Path == l.current))
	l.thumbnails.update()
}
