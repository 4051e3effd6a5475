package unreal

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/persist"
	"wbpsm/persist/disk"
)

// sheet is the cells of a CSV file, without its empty rows and the empty columns at its left.
type sheet struct {
	rows []sheetRow
	// decimal is the file's decimal sign, or 0 if nothing shows which it is.
	decimal byte
}

// sheetRow ends in a cell that is not empty.
type sheetRow []cell

type cell struct {
	text   string
	offset int
}

// mostCells is more keys than fit a file within the size limit.
const mostCells = 2_000_000

var separatorLine = regexp.MustCompile(`(?i)\A"?sep=([,;\t|])"?[,;\t]*\n`)

func (r *reader) sheet() (*sheet, error) {
	start, separator := 0, separatorOf(r.text)
	if match := separatorLine.FindStringSubmatch(r.text); match != nil {
		start, separator = len(match[0]), match[1]
	}
	text := r.text[start:]
	if strings.Count(text, separator)+strings.Count(text, "\n") > mostCells {
		return nil, r.source.ErrorAt(0, "the file holds more cells than the %w of 2,000,000", persist.ErrLimit)
	}
	lineStarts := []int{start}
	for line := range strings.Lines(text) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	records := csv.NewReader(strings.NewReader(text))
	records.Comma, records.FieldsPerRecord, records.LazyQuotes = rune(separator[0]), -1, true
	records.TrimLeadingSpace = separator != "\t"
	s := &sheet{}
	for {
		record, err := records.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, disk.FileError(r.path, err)
		}
		var row sheetRow
		for i, text := range record {
			line, column := records.FieldPos(i)
			row = append(row, cell{strings.TrimSpace(text), lineStarts[line-1] + column - 1})
		}
		for len(row) > 0 && row[len(row)-1].text == "" {
			row = row[:len(row)-1]
		}
		if len(row) > 0 {
			s.rows = append(s.rows, row)
		}
	}
	s.dropMargin()
	s.findDecimal(separator)
	return s, nil
}

var quotedCell = regexp.MustCompile(`"[^"]*"`)

// separatorOf picks the sign that most lines with a digit have. The comma comes last, since it may be a decimal sign.
func separatorOf(text string) string {
	const enough = 1 << 16
	lines := strings.Split(quotedCell.ReplaceAllString(text[:min(len(text), enough)], "0"), "\n")
	lines = slices.DeleteFunc(lines, func(line string) bool { return !strings.ContainsAny(line, "0123456789") })
	best, most := ",", 0
	for _, separator := range []string{";", "\t", "|", ","} {
		count := 0
		for _, line := range lines {
			if strings.Contains(strings.TrimSpace(line), separator) {
				count++
			}
		}
		if count > 2*most {
			best, most = separator, count
		}
	}
	return best
}

func (s *sheet) dropMargin() {
	margin := mostCells
	for _, row := range s.rows {
		margin = min(margin, slices.IndexFunc(row, func(c cell) bool { return c.text != "" }))
	}
	for i := range s.rows {
		s.rows[i] = s.rows[i][margin:]
	}
}

var (
	numeral = regexp.MustCompile(`^[-+]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?%?$`)
	// grouped is a number whose points, or whose commas, could stand between thousands.
	grouped = map[byte]*regexp.Regexp{
		',': regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?%?$`),
		'.': regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?%?$`),
	}
	spacedThousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:[ '’\x{A0}\x{202F}]\d{3})+(?:[.,]\d*)?$`)
	thousandsSpaces = strings.NewReplacer(" ", "", "'", "", "’", "", "\u00A0", "", "\u202F", "")
)

// digits returns the cell's number in ASCII, and whether it looks like one.
func (c cell) digits() (string, bool) {
	text := strings.Replace(strings.TrimPrefix(c.text, "'"), "−", "-", 1)
	if numeral.MatchString(text) {
		return text, true
	}
	return thousandsSpaces.Replace(text), spacedThousands.MatchString(text)
}

func (c cell) isNumber() bool {
	_, ok := c.digits()
	return ok
}

// findDecimal goes by the first number whose last sign cannot stand between thousands.
func (s *sheet) findDecimal(separator string) {
	for _, row := range s.rows {
		for _, c := range row {
			text, ok := c.digits()
			if last := strings.LastIndexAny(text, ".,"); ok && last >= 0 && !grouped[text[last]].MatchString(text) {
				s.decimal = text[last]
				return
			}
		}
	}
	if separator == "," && !slices.ContainsFunc(s.rows, sheetRow.hasCommaInNumber) {
		s.decimal = '.'
	}
}

func (row sheetRow) hasCommaInNumber() bool {
	return slices.ContainsFunc(row, func(c cell) bool { return strings.Contains(c.text, ",") && c.isNumber() })
}

// cellNumber reads a number as a spreadsheet shows it, and refuses one that could be read in two ways.
func (r *reader) cellNumber(s *sheet, c cell) (float64, error) {
	text, ok := c.digits()
	for _, sign := range []byte{',', '.'} {
		if sign == s.decimal || strings.IndexByte(text, sign) < 0 || !grouped[sign].MatchString(text) {
			continue
		}
		if s.decimal == 0 && strings.Count(text, string(sign)) == 1 {
			return 0, r.source.ErrorAt(c.offset, "%s could have a decimal sign or a thousands sign; "+
				"save the file without thousands signs, or with another number of decimals", quoted(c.text))
		}
		text = strings.ReplaceAll(text, string(sign), "")
	}
	text, isPercentage := strings.CutSuffix(strings.Replace(text, ",", ".", 1), "%")
	n, parsed := model.ParseNumber(text)
	if !ok || !parsed || !fitsFloat(n) {
		return 0, r.source.ErrorAt(c.offset, "the cell holds %s; expected a finite number that fits a float", quoted(c.text))
	}
	if isPercentage {
		n /= 100
	}
	if isWidenedFloat := float64(float32(n)) == n; isWidenedFloat || isPercentage {
		return asFloat(n), nil
	}
	return n, nil
}
