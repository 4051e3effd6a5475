package unreal

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"wbpsm/model"
)

// This file reads the two forms of CSV: a curve, with a key a row, and a curve table, with a curve a row.

func (r *reader) isTable() bool {
	s, err := r.sheet()
	return err == nil && r.form() == tableText && slices.ContainsFunc(s.rows, sheetRow.holdsNumbers)
}

// holdsNumbers tells the first row of keys or of times from the titles and headings above it.
func (row sheetRow) holdsNumbers() bool {
	return len(row) > 1 && row[1].isNumber() || len(row) > 2 && (row[0].isNumber() || row[1].text == "") && row[2].isNumber()
}

func (row sheetRow) beginsWithNumber() bool { return row[0].isNumber() }

func (r *reader) readTable() error {
	s, err := r.sheet()
	if err != nil {
		return err
	}
	first := slices.IndexFunc(s.rows, sheetRow.holdsNumbers)
	if first < 0 {
		return r.nothing("expected a curve as JSON or CSV, a curve table, an FModel dump, or text copied in Unreal")
	}
	// A title such as "Version,2" is narrower than what follows it.
	for first+2 < len(s.rows) && !s.rows[first].beginsWithNumber() && len(s.rows[first]) == 2 &&
		len(s.rows[first+1]) > 2 && len(s.rows[first+2]) > 2 {
		first += 1 + max(0, slices.IndexFunc(s.rows[first+1:], sheetRow.holdsNumbers))
	}
	above, rows := s.rows[:first], s.rows[first:]
	var heading sheetRow
	isCurve := r.areKeyRows(s, rows)
	if last := len(above) - 1; last >= 0 && len(above[last]) > 1 {
		if isCurve = isCurve || slices.ContainsFunc(above[last], isTimeHeading); isCurve {
			above, heading = above[:last], above[last]
		}
	}
	// The first curve's values must not be taken for the times, where the row that should hold those has words.
	if last := len(above) - 1; !isCurve && last >= 0 && len(above[last]) == len(rows[0]) && !isCorner(rows[0][0]) {
		c := above[last][1]
		return r.source.ErrorAt(c.offset, "the cell holds %s; expected a time, since a curve table's first row holds its times", quoted(c.text))
	}
	for _, row := range above {
		r.skipRow(row, "it stands above the table")
	}
	if isCurve {
		return r.readKeyRows(s, heading, rows)
	}
	return r.readCurveRows(s, rows[0], rows[1:])
}

// isCorner reports whether a cell is what usually stands before a curve table's times.
func isCorner(c cell) bool {
	return slices.Contains([]string{"", "---", "name"}, strings.ToLower(c.text)) || isTimeHeading(c)
}

// areKeyRows tells a curve from a table by the first column: times, or a corner and names.
func (r *reader) areKeyRows(s *sheet, rows []sheetRow) bool {
	if rows[0].beginsWithNumber() {
		return len(rows) == 1 || slices.ContainsFunc(rows[1:], sheetRow.beginsWithNumber)
	}
	if len(rows) == 1 || slices.ContainsFunc(rows[1:], func(row sheetRow) bool { return !row.beginsWithNumber() }) {
		return false
	}
	// Either the first time is spoilt, or the table's names are numbers. A table's times rise.
	previous := math.Inf(-1)
	for _, c := range rows[0][1:] {
		time, err := r.cellNumber(s, c)
		if err != nil || time <= previous {
			return true
		}
		previous = time
	}
	return false
}

func (r *reader) skipRow(row sheetRow, why string) {
	first := row[slices.IndexFunc(row, func(c cell) bool { return c.text != "" })]
	r.note("Line %d (%s) is left out: %s.", r.lineAt(first.offset), quoted(first.text), why)
}

// headingWord drops a heading's unit: "time" for "Time (s)".
func headingWord(c cell) string {
	word := strings.ToLower(c.text)
	if end := strings.IndexFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }); end >= 0 {
		return word[:end]
	}
	return word
}

func isTimeHeading(c cell) bool {
	return slices.Contains([]string{"time", "t", "seconds"}, headingWord(c))
}

// columnsOf returns the columns of the time and of each channel, -1 for none. Headings that are known may be in any order.
func columnsOf(heading sheetRow) (time int, channels [channelCount]int) {
	time = max(0, slices.IndexFunc(heading, isTimeHeading))
	none := [channelCount]int{-1, -1, -1, -1}
	channels = none
	for column, c := range heading {
		index, known := channelNamed(headingWord(c))
		if known && column != time && channels[index] >= 0 {
			// Headings such as "Value 1" and "Value 2" say no more than their order does.
			channels = none
			break
		} else if known && column != time {
			channels[index] = column
		}
	}
	// Headings in another language may be known by chance, so those that stand in their usual place change nothing.
	inPlace := true
	for index, column := range channels {
		inPlace = inPlace && (column < 0 || column == time+1+index)
	}
	if inPlace {
		channels = [channelCount]int{time + 1, time + 2, time + 3, time + 4}
	}
	return time, channels
}

// readKeyRows imports rows of a time and up to four channels. An empty cell is no key.
func (r *reader) readKeyRows(s *sheet, heading sheetRow, rows []sheetRow) error {
	timeColumn, columns := columnsOf(heading)
	channels := make([]model.FloatCurve, channelCount)
	width := len(heading)
	for _, row := range rows {
		width = max(width, len(row))
	}
	for _, row := range rows {
		if len(row) < 2 || slices.EqualFunc(row, heading, func(a, b cell) bool { return a.text == b.text }) {
			r.skipRow(row, "it is not a time with values")
			continue
		}
		if timeColumn >= len(row) {
			return r.source.ErrorAt(row[0].offset, "the row has no time")
		}
		time, err := r.cellNumber(s, row[timeColumn])
		if err != nil {
			return err
		}
		for index, column := range columns {
			if column < 0 || column >= width {
				continue
			}
			if column >= len(row) || row[column].text == "" {
				r.note("Line %d has no %s, so that channel has no key there.", r.lineAt(row[0].offset), model.Channel(index))
				continue
			}
			value, err := r.cellNumber(s, row[column])
			if err != nil {
				return err
			}
			channels[index].Keys = append(channels[index].Keys, model.Key{Time: time, Value: value})
		}
	}
	for column := range width {
		switch {
		case column == timeColumn || slices.Contains(columns[:], column):
		case column < len(heading):
			r.note("The column %s is left out: it is neither the time nor a channel.", quoted(heading[column].text))
		default:
			r.note("Column %d is left out: a curve has a time and four channels.", column+1)
		}
	}
	for _, channel := range channels {
		sortKeys(channel.Keys)
	}
	if channels = trimChannels(channels); channels == nil {
		return r.source.ErrorAt(rows[0][0].offset, "no row has a value after its time")
	}
	r.result.Curves = append(r.result.Curves, model.NewCurve(model.CurveName(r.result.Name), channels...))
	return nil
}

// readCurveRows imports a curve table. As in Unreal, a repeated time refuses it, and a row that does not fit is skipped.
func (r *reader) readCurveRows(s *sheet, heading sheetRow, rows []sheetRow) error {
	if len(rows) == 0 {
		return r.nothing("a curve table needs rows beneath its times, and a curve's rows begin with a time")
	}
	times, seenTimes := make([]float64, len(heading)), map[float64]bool{}
	for column := 1; column < len(heading); column++ {
		time, err := r.cellNumber(s, heading[column])
		if err != nil {
			return err
		}
		if seenTimes[time] {
			return r.source.ErrorAt(heading[column].offset, "the time %s is repeated; a curve table's first row holds each time once", heading[column].text)
		}
		times[column], seenTimes[time] = time, true
	}
	seenNames := map[string]bool{}
	for _, row := range rows {
		switch name := row[0].text; {
		case name == "":
			r.skipRow(row, "it has no name")
		case len(row) != len(heading):
			r.skipRow(row, "it does not have one value for each time")
		case seenNames[model.Fold(name)] || name == heading[0].text && row[1].text == heading[1].text:
			r.skipRow(row, "an earlier row has that name")
		default:
			seenNames[model.Fold(name)] = true
			if err := r.addCurveRow(s, times, row); err != nil {
				return err
			}
		}
	}
	if len(r.result.Curves) == 0 {
		return r.source.ErrorAt(rows[0][0].offset, "no row has a name and one value for each of the %d times in the first row", len(times)-1)
	}
	return nil
}

func (r *reader) addCurveRow(s *sheet, times []float64, row sheetRow) error {
	var keys []model.Key
	for column := 1; column < len(row); column++ {
		if row[column].text == "" {
			r.note("%s has no value at %s, so it has no key there.", row[0].text, model.FormatNumber(times[column]))
			continue
		}
		value, err := r.cellNumber(s, row[column])
		if err != nil {
			return err
		}
		keys = append(keys, model.Key{Time: times[column], Value: value})
	}
	sortKeys(keys)
	r.result.Curves = append(r.result.Curves, model.NewCurve(model.CurveName(row[0].text), model.FloatCurve{Keys: keys}))
	return nil
}
