package persist

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sort"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"wbpsm/model"
)

// text is a file's content as UTF-8 whose lines end in LF.
type text struct {
	path        string
	utf8        []byte
	ending      LineEnding
	hasComments bool
	lineStarts  func() []int
	// blockStarts holds how many characters come before each block of bytes, since a whole file may be one line.
	blockStarts func() []int
}

var (
	unrealAssetMagic = []byte{0xC1, 0x83, 0x2A, 0x9E}
	utf8BOM          = []byte{0xEF, 0xBB, 0xBF}
)

// decodeText says in its errors that it expected what is wanted, such as "JSON text".
func decodeText(path string, data []byte, wanted string) (*text, error) {
	if len(data) > model.MaxFileBytes {
		return nil, fileError(path, errTooLarge)
	}
	if bytes.HasPrefix(data, unrealAssetMagic) {
		return nil, fileError(path, errors.New("this is a binary Unreal asset; export it from Unreal as JSON and open that"))
	}
	if order, ok := utf16Order(data); ok {
		decoded, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data)
		if err != nil || len(data)%2 != 0 {
			return nil, fileError(path, errors.New("unexpected end of file in the middle of a UTF-16 character"))
		}
		data = decoded
	}
	data = bytes.TrimPrefix(data, utf8BOM)
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, fileError(path, fmt.Errorf("this is a binary file; expected %s in UTF-8 or UTF-16", wanted))
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, fileError(path, fmt.Errorf("the file is empty; expected %s", wanted))
	}
	t := &text{path: path, utf8: data, ending: endingOf(data)}
	if bytes.IndexByte(data, '\r') >= 0 {
		t.utf8 = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte(CRLF), []byte(LF)), []byte(CR), []byte(LF))
	}
	t.lineStarts, t.blockStarts = sync.OnceValue(t.findLines), sync.OnceValue(t.countBlocks)
	return t, t.checkUTF8()
}

// utf16Order recognises UTF-16 by its byte order mark or, since every form begins with ASCII, by a zero beside the first byte.
func utf16Order(data []byte) (unicode.Endianness, bool) {
	if len(data) < 2 {
		return false, false
	}
	opens := func(b byte) bool { return ' ' <= b && b <= '~' || b == '\t' || b == '\r' || b == '\n' }
	switch first, second := data[0], data[1]; {
	case first == 0xFF && second == 0xFE, opens(first) && second == 0:
		return unicode.LittleEndian, true
	case first == 0xFE && second == 0xFF, first == 0 && opens(second):
		return unicode.BigEndian, true
	}
	return false, false
}

// endingOf returns the line ending that most lines have.
func endingOf(data []byte) LineEnding {
	crlf := bytes.Count(data, []byte(CRLF))
	lf, cr := bytes.Count(data, []byte(LF))-crlf, bytes.Count(data, []byte(CR))-crlf
	switch {
	case crlf > lf && crlf >= cr:
		return CRLF
	case cr > lf:
		return CR
	default:
		return LF
	}
}

func (t *text) checkUTF8() error {
	if utf8.Valid(t.utf8) {
		return nil
	}
	for offset := 0; ; {
		r, size := utf8.DecodeRune(t.utf8[offset:])
		if r == utf8.RuneError && size <= 1 {
			if !utf8.FullRune(t.utf8[offset:]) {
				return t.errorAt(offset, "unexpected end of file in the middle of a character; the file was cut short")
			}
			return t.errorAt(offset, "byte 0x%02X is not UTF-8; save the file as UTF-8 or UTF-16", t.utf8[offset])
		}
		offset += size
	}
}

func (t *text) findLines() []int {
	starts := []int{0}
	for offset, b := range t.utf8 {
		if b == '\n' {
			starts = append(starts, offset+1)
		}
	}
	return starts
}

const blockBytes = 1024

func (t *text) countBlocks() []int {
	starts := []int{0}
	for block := range slices.Chunk(t.utf8, blockBytes) {
		starts = append(starts, starts[len(starts)-1]+countCharacters(block))
	}
	return starts
}

func (t *text) charactersBefore(offset int) int {
	block := offset / blockBytes
	return t.blockStarts()[block] + countCharacters(t.utf8[block*blockBytes:offset])
}

// countCharacters counts first bytes, so the text may begin or end within a character.
func countCharacters(text []byte) (count int) {
	for _, b := range text {
		if utf8.RuneStart(b) {
			count++
		}
	}
	return count
}

// position counts columns in characters, as editors do.
func (t *text) position(offset int) (line, column int) {
	offset = min(offset, len(t.utf8))
	starts := t.lineStarts()
	line = sort.SearchInts(starts, offset+1)
	return line, 1 + t.charactersBefore(offset) - t.charactersBefore(starts[line-1])
}

func (t *text) errorAt(offset int, format string, args ...any) error {
	line, column := t.position(offset)
	return &Error{Path: t.path, Line: line, Column: column, Err: fmt.Errorf(format, args...)}
}
