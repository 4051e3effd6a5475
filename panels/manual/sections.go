package manual

import (
	"regexp"
	"strings"
)

// Section is a heading of a page, with what stands beneath it.
type Section struct {
	// Anchor is how a link names the heading.
	Anchor, Text string
}

var notInAnchors = regexp.MustCompile(`[^\pL\pN _-]`)

// Sections cuts a page of Markdown at its headings.
func Sections(page string) []Section {
	sections, inCode := []Section{{}}, false
	for line := range strings.Lines(page) {
		inCode = inCode != strings.HasPrefix(line, "```")
		if !inCode && strings.HasPrefix(line, "#") {
			if sections[0].Text != "" {
				sections = append(sections, Section{})
			}
			title := notInAnchors.ReplaceAllString(strings.ToLower(strings.Trim(line, "# \n")), "")
			sections[len(sections)-1].Anchor = strings.ReplaceAll(title, " ", "-")
		}
		sections[len(sections)-1].Text += line
	}
	return sections
}

// paragraphs cuts Markdown at its empty lines, but for those within code.
func paragraphs(markdown string) (cut []string) {
	inCode := false
	for piece := range strings.SplitSeq(markdown, "\n\n") {
		if inCode {
			cut[len(cut)-1] += "\n\n" + piece
		} else {
			cut = append(cut, piece)
		}
		inCode = inCode != (strings.Count(piece, "```")%2 == 1)
	}
	return cut
}
