package sim

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"time"

	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/runtime"
	"wbpsm/runtime/replay"
	"wbpsm/runtime/tester"
)

// Kind is what an entry of the log is about.
type Kind uint8

// The kinds of entry.
const (
	Changed Kind = 1 << iota // a change of state, a start or a stop
	Refused                  // a request that was refused
	Applied                  // an input that led to no other entry
	Written                  // a write to a key
	Called                   // a function, a notify, an effect, or the handling of an event
	Warned

	AnyKind = Warned<<1 - 1
)

// Entry is a line of the log.
type Entry struct {
	// Time is the machine's own time.
	Time          time.Duration
	Title, Detail string
	// Path is the definition's file, and Item is the transition or the state in it that the entry is about.
	Path string
	Item editor.Item
	Kind Kind
	// Nested names the nested widget that the entry is about, or is "".
	Nested model.PartName

	// fromState is the state that was left. The other two are the journal's work and the cursor's inputCount at this entry.
	fromState        model.ID
	work, inputCount int
}

// Lane is a row of the debugger's timeline: the history of states on one track of one widget, at one depth of child machines.
type Lane struct {
	// Nested is "" for the outermost widget.
	Nested model.PartName
	Track  model.TrackName
	Depth  int
	// Spans are in order of time. Each lasts until the next one starts.
	Spans []Span
}

// Span is one stay in a state.
type Span struct {
	Start time.Duration
	// State is nil while no machine runs at the lane's depth. Path is the file of its definition.
	State *model.State
	Path  string

	work int
}

// At returns the index of the span that contains a time, or -1.
func (l Lane) At(t time.Duration) int {
	return sort.Search(len(l.Spans), func(i int) bool { return l.Spans[i].Start > t }) - 1
}

func (l Lane) current() *model.State {
	if len(l.Spans) == 0 {
		return nil
	}
	return l.Spans[len(l.Spans)-1].State
}

// journal is the part of a recording that the user reads: the log and the lanes.
type journal struct {
	log   []Entry
	lanes []Lane
	// work counts everything recorded so far (see workPerCheckpoint). dropped counts the entries removed to save memory.
	work, dropped int
	indexes       map[*model.Definition]stateIndex
	// reloading is set while keys are copied into an edited program. Those writes are not logged.
	reloading bool
	// onEntry may be nil.
	onEntry func(Entry)
}

// stateIndex finds a definition's states by name, so that logging an event needs no search.
type stateIndex struct {
	path   string
	states map[model.StateName]*model.State
}

func (j *journal) indexOf(def *model.Definition, program *runtime.Program) stateIndex {
	if j.indexes == nil {
		j.indexes = map[*model.Definition]stateIndex{}
	}
	d, known := j.indexes[def]
	if !known {
		d = stateIndex{pathIn(program, def), make(map[model.StateName]*model.State, len(def.States))}
		for _, state := range def.States {
			d.states[state.StateName] = state
		}
		j.indexes[def] = d
	}
	return d
}

func (d stateIndex) item(name model.StateName) editor.Item {
	if state := d.states[name]; state != nil {
		return editor.Item{Kind: editor.State, ID: state.ID}
	}
	return editor.Item{}
}

// lane returns the lane of an event's machine.
func (j *journal) lane(event *runtime.Event) *Lane {
	indexAt := func(depth int) int {
		return slices.IndexFunc(j.lanes, func(l Lane) bool {
			return l.Nested == event.Instance && l.Track == event.Track && l.Depth == depth
		})
	}
	at := indexAt(event.Depth)
	if at < 0 {
		// A child's lane goes beneath its parent's.
		at = indexAt(event.Depth-1) + 1
		if at == 0 {
			at = len(j.lanes)
		}
		j.lanes = slices.Insert(j.lanes, at, Lane{Nested: event.Instance, Track: event.Track, Depth: event.Depth})
	}
	return &j.lanes[at]
}

func (j *journal) addSpan(lane *Lane, span Span) {
	j.work++
	span.work = j.work
	lane.Spans = append(lane.Spans, span)
}

func (j *journal) addEntry(entry Entry, c *cursor) {
	j.work++
	entry.Time, entry.work, entry.inputCount = c.time(), j.work, c.inputCount
	j.log = append(j.log, entry)
	if j.onEntry != nil {
		j.onEntry(entry)
	}
}

func (j *journal) handleEvent(event runtime.Event, c *cursor) {
	entry := entryOf(event, c.currentStep, ifElse(c.game.Exact, "by the game", "by hand"))
	stops := event.Kind == runtime.StateExited && (event.Cause == runtime.CauseStop || event.Cause == runtime.CauseParent)
	if entry.Kind == 0 && !stops && event.Kind != runtime.StateEntering || entry.Kind == Written && j.reloading {
		return
	}
	d := j.indexOf(event.Definition, c.Machine.Program())
	switch {
	case event.Kind == runtime.StateEntering:
		lane := j.lane(&event)
		if lane.current() == nil {
			entry = Entry{Kind: Changed, Title: "Start → " + string(event.State)}
			entry.Detail = ifElse(event.Depth == 0, "the machine started", "the child started")
		}
		j.addSpan(lane, Span{Start: event.Time, State: d.states[event.State], Path: d.path})
	case stops:
		j.addSpan(j.lane(&event), Span{Start: event.Time})
	}
	if entry.Kind == 0 {
		return
	}
	entry.Path, entry.Item, entry.fromState = d.path, d.item(cmp.Or(event.To, event.State)), d.item(event.From).ID
	if t := cmp.Or(event.Transition, event.Refusal.Transition); t != nil {
		entry.Item = editor.Item{Kind: editor.Transition, ID: t.ID}
	}
	entry.Nested, entry.Title = event.Instance, prefixed(event.Instance, prefixed(event.Track, entry.Title))
	j.addEntry(entry, c)
}

// logIdleInput logs an input that caused no other entry. Pointer moves between parts of the widget are too common to log.
// So are a game's writes that leave a key as it was.
func (j *journal) logIdleInput(in *input, c *cursor) {
	if step := in.step; !step.Within && tester.HasInput(step) && (in.call == nil || in.call.Do != replay.Set) {
		addressed, _ := tester.Addressed(c.Machine, step.Machine) // applying the step has reported any error
		detail := ifElse(in.call == nil, "no change of state", "from the game")
		j.addEntry(Entry{Kind: Applied, Title: tester.Sentence(step), Detail: detail, Nested: addressed.InstanceName()}, c)
	}
}

// syncLanes updates the lanes after the machine's program was replaced, since a reload raises no events.
func (j *journal) syncLanes(root runtime.Machine) {
	tree := TreeWithNested(root)
	for i := range j.lanes {
		lane := &j.lanes[i]
		at := slices.IndexFunc(tree, func(n Node) bool {
			return n.InstanceName() == lane.Nested && n.TrackName() == lane.Track && n.Depth == lane.Depth
		})
		last := lane.current()
		if at < 0 && last != nil {
			j.addSpan(lane, Span{Start: root.Time()})
		}
		if at < 0 || last == nil {
			continue
		}
		now := tree[at].Definition().State(tree[at].State())
		if now.ID == last.ID && now.StateName != last.StateName {
			lane.rename(now, PathOf(tree[at].Machine))
		}
	}
}

func (l *Lane) rename(state *model.State, path string) {
	for i, span := range l.Spans {
		if span.State != nil && span.State.ID == state.ID && span.Path == path {
			l.Spans[i].State = state
		}
	}
}

func (j *journal) entriesUpTo(work int) int {
	return sort.Search(len(j.log), func(i int) bool { return j.log[i].work > work })
}

func (l Lane) spansUpTo(work int) int {
	return sort.Search(len(l.Spans), func(i int) bool { return l.Spans[i].work > work })
}

// upTo returns a copy of the journal as it was when its work count had a given value.
func (j *journal) upTo(work int) journal {
	was := journal{log: slices.Clone(j.log[:j.entriesUpTo(work)]), work: work, dropped: j.dropped}
	for _, lane := range j.lanes {
		lane.Spans = slices.Clone(lane.Spans[:lane.spansUpTo(work)])
		if len(lane.Spans) > 0 {
			was.lanes = append(was.lanes, lane)
		}
	}
	return was
}

func (j *journal) dropUpTo(work int) {
	count := j.entriesUpTo(work)
	j.log, j.dropped = j.log[count:], j.dropped+count
	for i, lane := range j.lanes {
		j.lanes[i].Spans = lane.Spans[max(0, lane.spansUpTo(work)-1):]
	}
}

// droppedEntry returns the line of the log that replaces the dropped entries.
func (r *recording) droppedEntry() Entry {
	return Entry{
		Time: r.first().time(), inputCount: r.first().inputCount, Kind: Warned,
		Title: "Older entries were dropped", Detail: fmt.Sprintf("%d of them, to keep the recording within its memory", r.dropped),
	}
}
