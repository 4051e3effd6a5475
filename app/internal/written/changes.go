package written

import (
	"strings"

	"wbpsm/model/words"
)

// Changes lists what one run did to a folder.
type Changes struct {
	Folder string
	// The lists hold paths within the folder, with forward slashes.
	Written, Removed, Unchanged []string
}

// Summary counts the files, which it calls by a noun: "2 packs written, 11 packs up to date". With none it returns "".
func (c Changes) Summary(noun string) string {
	var parts []string
	add := func(names []string, what string) {
		if len(names) > 0 {
			parts = append(parts, words.Count(len(names), noun)+" "+what)
		}
	}
	add(c.Written, "written")
	add(c.Removed, "removed")
	add(c.Unchanged, "up to date")
	return strings.Join(parts, ", ")
}
