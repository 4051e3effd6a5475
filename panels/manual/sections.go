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
