package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"wbpsm/model"
	"wbpsm/persist/disk"
)

// StandardJSON returns the text with its comments and trailing commas blanked, so that offsets still hold.
func (t *Text) StandardJSON() (string, error) {
	if t.survey() == nil && gjson.ValidBytes(t.utf8) {
		return t.String(), nil
	}
	root, err := t.Parse()
	if err != nil {
		return "", err
	}
	standard := root.Clone()
	standard.Standardize()
	return string(standard.Pack()), nil
}

// Parse returns a tree of JSON values that know their offsets.
func (t *Text) Parse() (*hujson.Value, error) {
	if err := t.survey(); err != nil {
		return nil, err
	}
	// The parser wants a line comment to end in a newline, even on the last line.
	root, err := hujson.Parse(append(slices.Clip(t.utf8), '\n'))
	if err != nil {
		return nil, t.explain(err)
	}
	return &root, nil
}

// conflictMarkerLength is how many times version control repeats the sign of a marker.
const conflictMarkerLength = 7

// survey notes comments, names conflict markers, and refuses deep nesting before the parser recurses into it.
func (t *Text) survey() error {
	depth := 0
	for i := 0; i < len(t.utf8); i++ {
		rest := t.utf8[i:]
		switch rest[0] {
		case '{', '[':
			if depth++; depth > model.MaxNesting {
				return t.ErrorAt(i, "the JSON is nested deeper than the %w of %d", disk.ErrLimit, model.MaxNesting)
			}
		case '}', ']':
			depth--
		case '<', '|', '=', '>':
			if bytes.HasPrefix(rest, bytes.Repeat(rest[:1], conflictMarkerLength)) {
				return t.ErrorAt(i, "this is a conflict marker from version control; finish the merge first")
			}
		case '"':
			length := stringLength(rest)
			if newline := bytes.IndexByte(bytes.TrimSpace(rest[:length]), '\n'); newline >= 0 {
				return t.ErrorAt(i, `the text that starts here does not end on its line; expected a closing " (a line break is \n)`)
			}
			i += length - 1
		case '/':
			if length := commentLength(rest); length > 0 {
				t.HasComments = true
				i += length - 1
			}
		}
	}
	return nil
}

func stringLength(text []byte) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(text)
}

func commentLength(text []byte) int {
	for _, marks := range [][2]string{{"//", "\n"}, {"/*", "*/"}} {
		if body, ok := bytes.CutPrefix(text, []byte(marks[0])); ok {
			_, after, _ := bytes.Cut(body, []byte(marks[1]))
			return len(text) - len(after)
		}
	}
	return 0
}

// explain rewords the parser's error, which gives its place only in its text.
func (t *Text) explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		end := len(bytes.TrimRight(t.utf8, " \t\n"))
		return t.ErrorAt(end, "unexpected end of file; it was cut short, or a closing quote or bracket is missing")
	}
	var line, column int
	starts := t.lineStarts()
	if _, scanErr := fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column); scanErr != nil || line > len(starts) {
		return disk.FileError(t.path, err)
	}
	offset := starts[line-1] + column - 1
	cause := errors.Unwrap(err).Error()
	literal, isLiteral := strings.CutPrefix(cause, "invalid literal: ")
	switch {
	case isLiteral && strings.HasPrefix(literal, `"`):
		cause = Excerpt(literal) + ` has a bad escape or a control character; write \ as \\ and a tab as \t`
	case isLiteral && offset+len(literal) >= len(t.utf8) && offset > 0:
		cause = "unexpected end of file; it was cut short"
	case isLiteral:
		cause = Excerpt(literal) + " is not JSON; expected text in double quotes, a number, true, false or null"
	case strings.Contains(cause, "start of value"):
		cause += "; expected text in double quotes, a number, true, false, null, a list or an object"
	case strings.Contains(cause, "start of object name"):
		cause += "; expected a name in double quotes"
	case strings.Contains(cause, "after object name"):
		cause += "; expected ':'"
	case strings.Contains(cause, "top-level"):
		cause += "; expected the end of the file"
	}
	return t.ErrorAt(offset, "%s", cause)
}

// Excerpt cuts a text to what a message can quote.
func Excerpt(text string) string {
	if runes := []rune(text); len(runes) > 60 {
		return string(runes[:60]) + "…"
	}
	return text
}
