package sim

import (
	"slices"
	"sort"

	"wbpsm/model/words"
)

// Filter chooses entries of a log.
type Filter struct {
	// Text holds words, each of which an entry must have, in any case.
	Text  string
	Kinds Kind
}

// Log is the entries of the chosen instance that pass a filter. Keep one: it looks only at what is new.
type Log struct {
	of     *recording
	filter Filter
	// shown holds the numbers of the entries that pass, of those before seen. Dropped entries count too.
	shown []int
	seen  int
}

// Update catches up with a run, and reports whether the list has changed.
func (g *Log) Update(l *Live, filter Filter) (changed bool) {
	if !l.Records() {
		changed, *g = g.of != nil, Log{}
		return changed
	}
	r := l.chosen.recording
	if changed = r != g.of || filter != g.filter; changed {
		*g = Log{of: r, filter: filter}
	}
	gone, _ := slices.BinarySearch(g.shown, r.dropped)
	g.shown = g.shown[gone:]
	before, query := len(g.shown), words.NewQuery(filter.Text)
	for g.seen = max(g.seen, r.dropped); g.seen < r.dropped+len(r.log); g.seen++ {
		if entry := &r.log[g.seen-r.dropped]; entry.Kind&filter.Kinds != 0 && (len(query) == 0 || query.Matches(entry.Title+" "+entry.Detail)) {
			g.shown = append(g.shown, g.seen)
		}
	}
	return changed || gone > 0 || len(g.shown) > before
}

// lead counts the lines before the entries: one if some were dropped, which says so.
func (g *Log) lead() int {
	if g.of == nil {
		return 0
	}
	return min(g.of.dropped, 1)
}

// Len counts the lines.
func (g *Log) Len() int { return g.lead() + len(g.shown) }

// At returns a line.
func (g *Log) At(index int) Entry {
	if index -= g.lead(); index >= 0 && g.shown[index] >= g.of.dropped {
		return g.of.log[g.shown[index]-g.of.dropped]
	}
	return g.of.droppedEntry()
}

// Past counts the lines that do not lie ahead of the playhead.
func (g *Log) Past(l *Live) int {
	if g.of == nil || !l.rewound {
		return g.Len()
	}
	c := l.chosen.cursor(true)
	return sort.Search(g.Len(), func(i int) bool { return g.At(i).after(c) })
}

func (e Entry) after(c *cursor) bool { return e.Time > c.time() || e.given > c.given }

// past returns the entries that do not lie ahead of a cursor.
func (r *recording) past(c *cursor) []Entry {
	return r.log[:sort.Search(len(r.log), func(i int) bool { return r.log[i].after(c) })]
}
