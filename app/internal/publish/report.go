package publish

import (
	"cmp"
	"strings"

	"wbpsm/app/internal/written"
	"wbpsm/model/validate"
	"wbpsm/model/words"
)

// Report says what a [Publisher] did.
type Report struct {
	written.Changes
	Failures []Failure
	// MissingFiles has a sentence for each image or font file that a published pack lacks.
	MissingFiles []string
	// ArtErr says which of Unreal's textures and fonts the sample game will lack. No other game needs them, so it is only a warning.
	ArtErr error
}

// Failure is a file that was not published. Any earlier pack of it is still there.
type Failure struct {
	Path string
	Err  error
	// Problems holds the validation errors, if those are the cause. They may be in files that this one refers to.
	Problems []validate.Diagnostic
}

// Summary describes the report in a line: "2 packs written, 11 packs up to date".
func (r Report) Summary() string {
	if len(r.Failures) == 0 {
		return cmp.Or(r.Changes.Summary("pack"), "Nothing to publish")
	}
	return strings.TrimSuffix(words.Count(len(r.Failures), "file")+" not published, "+r.Changes.Summary("pack"), ", ")
}
