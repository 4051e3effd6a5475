package persist

import "github.com/tidwall/gjson"

// Source is the text of a file that is not one of wbpsm's own, read by the same rules: the same encodings and limits,
// and errors of type *[Error].
type Source struct{ text *text }

// ReadBytes returns a file's content, unless it is over the limit.
func ReadBytes(path string) ([]byte, error) { return readBytes(path) }

// NewSource decodes a file's content.
func NewSource(path string, data []byte) (Source, error) {
	decoded, err := decodeText(path, data, "text")
	return Source{decoded}, err
}

// Text returns the content as UTF-8 whose lines end in LF.
func (s Source) Text() string { return string(s.text.utf8) }

// JSON returns the text with its comments and trailing commas blanked, so that offsets still hold.
func (s Source) JSON() (string, error) {
	if s.text.survey() == nil && gjson.ValidBytes(s.text.utf8) {
		return s.Text(), nil
	}
	root, err := s.text.parse()
	if err != nil {
		return "", err
	}
	standard := root.Clone()
	standard.Standardize()
	return string(standard.Pack()), nil
}

// Position returns the line and column of an offset in the text. Both count from 1.
func (s Source) Position(offset int) (line, column int) { return s.text.position(offset) }

// ErrorAt returns an error that names the place of an offset in the text.
func (s Source) ErrorAt(offset int, format string, args ...any) error {
	return s.text.errorAt(offset, format, args...)
}
