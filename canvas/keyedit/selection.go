package keyedit

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"wbpsm/model"
	"wbpsm/model/curve"
)

// selection holds the times on the ruler of the selected keys of each channel, in order. Unlike indexes, times stay valid when
// other keys are added, removed or passed.
type selection map[channelID][]float64

// channelID identifies a channel from one version of a sheet to the next.
type channelID struct {
	path    model.Path
	title   string
	channel int
}

func (r *Row) channelID(channel int) channelID { return channelID{r.Path, r.Title, channel} }

// keySet identifies keys of one channel by their indexes. It has at least one index, and the indexes are in order.
type keySet struct {
	row     *Row
	channel int
	indexes []int
}

// keySets identifies keys of a sheet, in the order of their rows and channels.
type keySets []keySet

func (s keySet) keys() curve.Keys { return s.row.keys(s.channel) }

// key returns the nth key of the set.
func (s keySet) key(n int) model.Key { return s.row.Channels[s.channel].Keys[s.indexes[n]] }

func (s keySet) has(index int) bool {
	_, found := slices.BinarySearch(s.indexes, index)
	return found
}

// span returns the times on the ruler of the first key and the last.
func (s keySet) span() span {
	return span{s.row.rulerTime(s.key(0)), s.row.rulerTime(s.key(len(s.indexes) - 1))}
}

func (s keySets) span() span {
	all := span{math.Inf(1), math.Inf(-1)}
	for _, set := range s {
		own := set.span()
		all = span{min(all.low, own.low), max(all.high, own.high)}
	}
	return all
}

func (s keySets) where(wanted func(*Row) bool) keySets {
	return slices.DeleteFunc(slices.Clone(s), func(set keySet) bool { return !wanted(set.row) })
}

// of returns the set of a channel, which may have no keys.
func (s keySets) of(row *Row, channel int) keySet {
	if at := slices.IndexFunc(s, func(set keySet) bool { return set.row == row && set.channel == channel }); at >= 0 {
		return s[at]
	}
	return keySet{}
}

// includes reports whether s contains the first key of others, which must not be empty.
func (s keySets) includes(others keySets) bool {
	return s.of(others[0].row, others[0].channel).has(others[0].indexes[0])
}

func (s keySets) selection() selection {
	times := selection{}
	for _, set := range s {
		times.set(set.row, set.channel, set.keys().List, set.indexes)
	}
	return times
}

// set replaces the selection in one channel with the keys at the given indexes. keys may be the result of an edit that is not applied
// yet.
func (s selection) set(row *Row, channel int, keys []model.Key, indexes []int) {
	times := make([]float64, len(indexes))
	for n, i := range indexes {
		times[n] = row.rulerTime(keys[i])
	}
	s[row.channelID(channel)] = times
}

// plus returns a copy of the selection with the given keys added.
func (s selection) plus(more keySets) selection {
	sum := selection{}
	maps.Copy(sum, s)
	for id, times := range more.selection() {
		sum[id] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(sum[id], times))))
	}
	return sum
}

// minus returns a copy of the selection with the given keys removed.
func (s selection) minus(fewer keySets) selection {
	rest := maps.Clone(s)
	for id, times := range fewer.selection() {
		rest[id] = slices.DeleteFunc(slices.Clone(rest[id]), func(time float64) bool { return slices.Contains(times, time) })
	}
	return rest
}

// in returns the keys of the rows that are at the selected times.
func (s selection) in(rows []Row) (sets keySets) {
	// A curve's key times are rounded fractions of its duration, so they shift slightly on the ruler when the duration changes.
	const tolerance = curve.MinKeyGap / 10
	for r := 0; r < len(rows) && len(s) > 0; r++ {
		row := &rows[r]
		for c, channel := range row.Channels {
			times := s[row.channelID(c)]
			set := keySet{row, c, make([]int, 0, len(times))}
			for i := 0; i < len(channel.Keys) && len(times) > 0; i++ {
				time := row.rulerTime(channel.Keys[i])
				for len(times) > 0 && times[0] < time-tolerance {
					times = times[1:]
				}
				if len(times) > 0 && times[0] <= time+tolerance {
					set.indexes = append(set.indexes, i)
				}
			}
			if len(set.indexes) > 0 {
				sets = append(sets, set)
			}
		}
	}
	return sets
}

func (e *Editor) setSelection(times selection) {
	e.selection, e.selected = times, times.in(e.sheet.Rows)
}

func (e *Editor) selectKeys(sets keySets) { e.setSelection(sets.selection()) }

// keysWhere returns the visible keys that match, in the rows from first to last.
func (e *Editor) keysWhere(first, last int, matches func(*Row, model.Key) bool) (sets keySets) {
	for r := max(0, first); r <= min(last, len(e.sheet.Rows)-1); r++ {
		row := &e.sheet.Rows[r]
		for c, channel := range row.Channels {
			set := keySet{row: row, channel: c}
			for i, key := range channel.Keys {
				if (r != e.row || e.isVisible(c)) && matches(row, key) {
					set.indexes = append(set.indexes, i)
				}
			}
			if len(set.indexes) > 0 {
				sets = append(sets, set)
			}
		}
	}
	return sets
}

func anyKey(*Row, model.Key) bool { return true }

// rowKeys returns the visible keys of the current row.
func (e *Editor) rowKeys() keySets { return e.keysWhere(e.row, e.row, anyKey) }

// selectedOrRowKeys returns the selected keys or, if there are none, those of the current row.
func (e *Editor) selectedOrRowKeys() keySets {
	if e.HasSelection() {
		return e.selected
	}
	return e.rowKeys()
}

// HasSelection reports whether any key is selected.
func (e *Editor) HasSelection() bool { return len(e.selected) > 0 }

// HasKeys reports whether any key is selected, or the current row has one.
func (e *Editor) HasKeys() bool { return len(e.selectedOrRowKeys()) > 0 }

// CanEditSelection reports whether any selected key can be changed.
func (e *Editor) CanEditSelection() bool {
	return slices.ContainsFunc(e.selected, func(set keySet) bool { return set.row.editable() })
}

// SelectedTime returns the time on the ruler of the earliest selected key.
func (e *Editor) SelectedTime() float64 { return curve.Tidy(e.selected.span().low) }

// selectedStep returns the selected key, if it is the only one and is a step of a text or an image.
func (e *Editor) selectedStep() (model.Key, bool) {
	if len(e.selected) != 1 || len(e.selected[0].indexes) != 1 || !e.selected[0].row.HasSteps() {
		return model.Key{}, false
	}
	return e.selected[0].key(0), true
}

// SelectAll selects every key. If the curve is drawn in place of the rows, it selects only the keys of that curve.
func (e *Editor) SelectAll() {
	if e.tracksShown() {
		e.selectKeys(e.keysWhere(0, len(e.sheet.Rows), anyKey))
	} else {
		e.selectKeys(e.rowKeys())
	}
}

// SelectParts selects every key of the named parts of a tree.
func (e *Editor) SelectParts(parts []model.PartName, tree *model.PartTree) {
	e.selectKeys(e.keysWhere(0, len(e.sheet.Rows), anyKey).where(func(row *Row) bool {
		own := canonicalName(tree, row.Part)
		return slices.ContainsFunc(parts, func(part model.PartName) bool { return model.Same(canonicalName(tree, part), own) })
	}))
}

// SelectNext selects the current row's keys at the next time, or at the previous time if by is -1, and moves the playhead there.
func (e *Editor) SelectNext(by int) {
	row := e.Row()
	times, at := row.times(), 0
	if len(times) == 0 {
		return
	}
	if own := e.selected.where(func(r *Row) bool { return r == row }); len(own) > 0 {
		at = max(0, min(slices.Index(times, own.span().low)+by, len(times)-1))
	}
	e.SelectNearest(times[at])
}

// SelectNearest selects the current row's keys that are nearest to a time, and moves the playhead there.
func (e *Editor) SelectNearest(time float64) {
	times := e.Row().times()
	if len(times) == 0 {
		return
	}
	nearest := slices.MinFunc(times, func(a, b float64) int { return cmp.Compare(math.Abs(a-time), math.Abs(b-time)) })
	e.selectKeys(e.keysWhere(e.row, e.row, func(row *Row, key model.Key) bool { return row.rulerTime(key) == nearest }))
	e.pickStep()
	e.Host.Seek(nearest)
}
