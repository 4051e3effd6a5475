// Package manual shows the pages of the manual, with a searchable list of pages.
//
// It is internal to the application, and not part of the public API.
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
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"wbpsm/model/words"
	"wbpsm/panels/kit"
)

// Panel is the manual.
type Panel struct {
	View fyne.CanvasObject

	files  fs.FS
	pages  []page
	open   string
	search *kit.Entry
	list   *fyne.Container
	body   *fyne.Container
	scroll *container.Scroll
}

type page struct {
	file, title, text string
	group             string // the heading under which the contents list it
}

// findAnchor returns the anchor of the first section that matches a query, or "".
func (p page) findAnchor(query words.Query) string {
	for _, section := range splitSections(p.text) {
		if query.Matches(strings.Join(section.blocks, "")) {
			return section.anchor
		}
	}
	return ""
}

// Contents is the page that lists the others, in tables under its headings.
const Contents = "README.md"

var groupOrPage = regexp.MustCompile(`(?m)^## ([^\r\n]+)|^\| \[([^]]+)\]\(([\w-]+\.md)\)`)

func readPages(files fs.FS) []page {
	contents, _ := fs.ReadFile(files, Contents)
	pages, group := []page{{file: Contents, title: "Contents", text: string(contents)}}, ""
	for _, found := range groupOrPage.FindAllStringSubmatch(string(contents), -1) {
		if found[1] != "" {
			group = found[1]
		} else if text, err := fs.ReadFile(files, found[3]); err == nil {
			pages = append(pages, page{file: found[3], title: found[2], text: string(text), group: group})
		}
	}
	return pages
}

// New returns a manual with the pages that [Contents] lists.
func New(files fs.FS) *Panel {
	p := &Panel{files: files, pages: readPages(files), search: kit.NewEntry("Search"), list: kit.Column(1), body: kit.Column(kit.Inset)}
	p.search.OnTyped = func(string) { p.listPages() }
	scroller := kit.NewScroller(kit.Pad(24, kit.Inset, p.body))
	p.scroll = scroller.Scroll
	side := kit.Pad(kit.Gap, kit.Gap, kit.Column(kit.Gap, p.search, kit.Grow(container.NewVScroll(p.list))))
	p.View = kit.NewDock(kit.Left, side, kit.On(kit.BarPaint, scroller.Container), 220, 140)
	return p
}

func (p *Panel) listPages() {
	query := words.NewQuery(p.search.Text)
	p.list.Objects = nil
	group := ""
	for _, page := range p.pages {
		if query.Matches(page.text) {
			if page.group != group {
				group = page.group
				p.list.Objects = append(p.list.Objects, kit.Sized(0, 32, kit.Pad(kit.Gap, 0, kit.Heading(group))))
			}
			row := kit.NewRow(func() { p.Open(page.file + "#" + page.findAnchor(query)) }, kit.Grow(kit.PlainLabel(page.title)))
			row.Paint = kit.SelectedPaint(page.file == p.open)
			p.list.Objects = append(p.list.Objects, kit.Sized(0, 24, row))
		}
	}
	if len(p.list.Objects) == 0 {
		p.list.Add(kit.Caption("No page has those words."))
	}
	p.list.Refresh()
}

// Open follows a link to a page, to a heading of the open page, or to both, as in "graph.md#keys".
func (p *Panel) Open(link string) {
	file, anchor, _ := strings.Cut(link, "#")
	at := slices.IndexFunc(p.pages, func(each page) bool { return each.file == cmp.Or(file, p.open) })
	if at < 0 {
		return
	}
	p.open, p.body.Objects = p.pages[at].file, nil
	target := 0
	for i, section := range splitSections(p.pages[at].text) {
		p.body.Objects = append(p.body.Objects, p.renderSection(section))
		if section.anchor == anchor {
			target = i
		}
	}
	p.listPages()
	// Wrapped text has its final height only after a first layout has set its width.
	kit.Relayout(p.body)
	p.scroll.Refresh()
	kit.Relayout(p.body)
	p.scroll.ScrollToOffset(p.body.Objects[target].Position())
}

// renderSection makes a separate RichText of each block, because Fyne leaves no space between the paragraphs of one RichText.
func (p *Panel) renderSection(s section) fyne.CanvasObject {
	var blocks []fyne.CanvasObject
	for _, markdown := range s.blocks {
		if found := pictureLink.FindStringSubmatch(markdown); found != nil {
			blocks = append(blocks, p.picture(found[2], found[1]))
			continue
		}
		segments := widget.NewRichTextFromMarkdown(markdown).Segments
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

// followLinks makes relative links open in the manual. By default Fyne passes every link to the web browser.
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

type section struct {
	anchor string   // the name of the heading in links
	blocks []string // the Markdown of the heading, and of each paragraph, list, table and code block
}

var markdownParser = goldmark.New(goldmark.WithParserOptions(parser.WithAutoHeadingID())).Parser()

// splitSections splits a page at its headings. Fyne's RichText has no anchors, so each section needs its own widget to scroll to.
func splitSections(page string) (sections []section) {
	page = strings.ReplaceAll(page, "\r\n", "\n")
	start := 0
	for block := markdownParser.Parse(text.NewReader([]byte(page))).FirstChild(); block != nil; block = block.NextSibling() {
		id, isHeading := block.AttributeString("id")
		if isHeading || sections == nil {
			anchor, _ := id.([]byte)
			sections = append(sections, section{anchor: string(anchor)})
		}
		end := len(page)
		if next := block.NextSibling(); next != nil {
			end = strings.LastIndexByte(page[:next.Pos()], '\n') + 1
		}
		last := &sections[len(sections)-1]
		last.blocks = append(last.blocks, page[start:end])
		start = end
	}
	return sections
}
