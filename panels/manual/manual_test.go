package manual

import (
	"io/fs"
	"os"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2/canvas"

	"wbpsm/docs"
	"wbpsm/model"
	pt "wbpsm/panels/paneltest"
	"wbpsm/runtime/session"
)

func mount(t *testing.T) (*pt.Harness, *Panel) {
	h := pt.NewHarness(t, &model.Definition{})
	p := New(docs.Pages())
	h.Mount(p.View, func(session.Focus, session.Change) {})
	return h, p
}

func TestEveryPageIsListed(t *testing.T) {
	_, p := mount(t)
	for _, file := range pt.Must(fs.Glob(docs.Pages(), "*.md")) {
		if !slices.ContainsFunc(p.pages, func(each page) bool { return each.file == file }) {
			t.Errorf("docs/README.md does not list %s", file)
		}
	}
}

func TestEveryLinkHasATarget(t *testing.T) {
	project, link := os.DirFS("../.."), regexp.MustCompile(`\]\(([^):]*?)(?:#([^)]*))?\)`)
	for _, file := range append(pt.Must(fs.Glob(project, "docs/*.md")), "README.md", "examples/README.md") {
		for _, found := range link.FindAllStringSubmatch(string(pt.Must(fs.ReadFile(project, file))), -1) {
			target := file
			if found[1] != "" {
				target = path.Join(path.Dir(file), found[1])
			}
			_, err := fs.Stat(project, target)
			text, _ := fs.ReadFile(project, target)
			hasAnchor := slices.ContainsFunc(splitSections(string(text)), func(s section) bool { return s.anchor == found[2] })
			if err != nil || found[2] != "" && !hasAnchor {
				t.Errorf("in %s, the link %s is broken", file, found[0])
			}
		}
	}
}

func TestEveryPictureShowsWithinItsPage(t *testing.T) {
	_, p := mount(t)
	shown := 0
	for _, page := range p.pages {
		want := strings.Count(page.text, "![")
		if want == 0 {
			continue
		}
		p.Open(page.file)
		pictures := pt.All[*canvas.Image](p.body)
		pt.Equal(t, "the count of pictures in "+page.file, len(pictures), want)
		for _, picture := range pictures {
			if size := picture.Size(); size.Height < 100 || size.Width > p.body.Size().Width {
				t.Errorf("a picture of %s has the size %v, in a page of %v", page.file, size, p.body.Size())
			}
		}
		shown += want
	}
	if files := pt.Must(fs.Glob(docs.Pages(), "pictures/*")); shown != len(files) {
		t.Errorf("the pages show %d pictures, but the program embeds %v", shown, files)
	}
}

func TestAPageSplitsAtHeadingsButNotInsideCode(t *testing.T) {
	got := splitSections("# One\ntext\n\n```\n# comment\n\ncode\n```\n## The `two` parts\n| a |\n|---|\n")
	want := []section{
		{"one", []string{"# One\n", "text\n\n", "```\n# comment\n\ncode\n```\n"}},
		{"the-two-parts", []string{"## The `two` parts\n", "| a |\n|---|\n"}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the sections are %q; want %q", got, want)
	}
}

func TestALinkOpensItsPageAtItsHeadingAndSearchNarrowsTheList(t *testing.T) {
	h, p := mount(t)
	p.Open("semantics.md#the-pose")
	pt.Equal(t, "whether it has scrolled", p.scroll.Offset.Y > 0, true)
	p.search.FocusAndSelect(h.Canvas)
	h.Type("onion skin")
	h.ExpectNo("Architecture")
	h.Tap("The window")
	pt.Equal(t, "the open page", p.open, "window.md")
	pt.Equal(t, "whether it has scrolled to the words", p.scroll.Offset.Y > 0, true)
	p.Open("window.md")
	pt.Equal(t, "how far a page opens scrolled", p.scroll.Offset.Y, 0)
}
