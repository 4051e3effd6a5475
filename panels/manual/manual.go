// Package manual shows the pages of the manual, with a list to choose from and to search.
//
// It is part of the application's interior, not of the offered API.
package manual

import (
	"cmp"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas/palette"
	"wbpsm/model/words"
	"wbpsm/panels/kit"
)

// Panel is the manual.
type Panel struct {
	View fyne.CanvasObject

	pages  []page
	open   string
	search *kit.Entry
	list   *fyne.Container
	body   *fyne.Container
	scroll *container.Scroll
}

type page struct{ file, title, text string }

// find returns the anchor of the first section that has some words, or "".
func (p page) find(wanted words.Query) string {
	for _, section := range Sections(p.text) {
		if wanted.Matches(section.Text) {
			return section.Anchor
		}
	}
	return ""
}

var listed = regexp.MustCompile(`(?m)^\| \[([^]]+)\]\(([\w-]+\.md)\)`)

// New returns the manual of the pages that README.md lists in its tables.
func New(files fs.FS) *Panel {
	p := &Panel{search: kit.NewEntry("Search"), list: kit.Column(1), body: kit.Column(kit.Inset)}
	contents, _ := fs.ReadFile(files, "README.md")
	for _, link := range listed.FindAllStringSubmatch(string(contents), -1) {
		if text, err := fs.ReadFile(files, link[2]); err == nil {
			p.pages = append(p.pages, page{link[2], link[1], strings.ReplaceAll(string(text), "\r\n", "\n")})
		}
	}
	p.search.OnTyped = func(string) { p.listPages() }
	scroller := kit.NewScroller(kit.Pad(24, kit.Inset, p.body))
	p.scroll = scroller.Scroll
	side := kit.Pad(kit.Gap, kit.Gap, kit.Column(kit.Gap, p.search, kit.Grow(container.NewVScroll(p.list))))
	p.View = kit.NewDock(kit.Left, side, kit.On(kit.BarPaint, scroller.Container), 220, 140)
	return p
}

func (p *Panel) listPages() {
	wanted := words.NewQuery(p.search.Text)
	p.list.Objects = nil
	for _, each := range p.pages {
		if !wanted.Matches(each.text) {
			continue
		}
		row := kit.NewArea(kit.Sized(0, 24, kit.Pad(kit.Gap, 0, kit.NewLabel(each.title, kit.Plain, palette.Text))), func() { p.Open(each.file + "#" + each.find(wanted)) })
		if each.file == p.open {
			row.Paint = kit.Tinted(palette.Accent)
		}
		p.list.Objects = append(p.list.Objects, row)
	}
	if len(p.list.Objects) == 0 {
		p.list.Objects = append(p.list.Objects, kit.NewLabel("No page has those words.", kit.Small, palette.Muted))
	}
	p.list.Refresh()
}

// Open shows what a link leads to: a page, a heading of the open page, or both, as in "graph.md#keys".
func (p *Panel) Open(link string) {
	file, anchor, _ := strings.Cut(link, "#")
	at := slices.IndexFunc(p.pages, func(each page) bool { return each.file == cmp.Or(file, p.open) })
	if at < 0 {
		return
	}
	p.open, p.body.Objects = p.pages[at].file, nil
	wanted := 0
	for i, section := range Sections(p.pages[at].text) {
		if p.body.Objects = append(p.body.Objects, p.section(section.Text)); section.Anchor == anchor {
			wanted = i
		}
	}
	p.listPages()
	// A text knows its height only once it has its width.
	kit.Relayout(p.body)
	p.scroll.Refresh()
	kit.Relayout(p.body)
	p.scroll.ScrollToOffset(p.body.Objects[wanted].Position())
}

func (p *Panel) section(markdown string) fyne.CanvasObject {
	var blocks []fyne.CanvasObject
	// Each paragraph is a text of its own, since the toolkit leaves no room between them.
	for _, paragraph := range paragraphs(markdown) {
		segments := widget.NewRichTextFromMarkdown(paragraph).Segments
		if len(segments) == 0 {
			continue
		}
		if table, ok := segments[0].(*widget.TableSegment); ok {
			blocks = append(blocks, p.table(table))
		} else {
			blocks = append(blocks, p.text(segments))
		}
	}
	return kit.Column(0, blocks...)
}

func (p *Panel) text(segments []widget.RichTextSegment) *widget.RichText {
	p.followLinks(segments)
	text := widget.NewRichText(segments...)
	text.Wrapping = fyne.TextWrapWord
	return text
}

func (p *Panel) followLinks(segments []widget.RichTextSegment) {
	for _, segment := range segments {
		switch s := segment.(type) {
		case *widget.HyperlinkSegment:
			if s.URL != nil && !s.URL.IsAbs() {
				s.OnTapped = func() { p.Open(s.URL.String()) }
			}
		case *widget.ListSegment:
			p.followLinks(s.Items)
		case *widget.ParagraphSegment:
			p.followLinks(s.Texts)
		}
	}
}
