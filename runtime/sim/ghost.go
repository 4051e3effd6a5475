package sim

import (
	"slices"

	"wbpsm/model"
	"wbpsm/runtime"
)

// ghost is a recording from before an edit.
type ghost struct {
	*recording
	view *cursor
}

// HasGhost reports whether there is a ghost of the run from before an edit.
func (l *Live) HasGhost() bool {
	return slices.ContainsFunc(l.instances, func(i *Instance) bool { return i.ghost != nil })
}

// DismissGhost forgets the run from before the edits.
func (l *Live) DismissGhost() {
	for _, instance := range l.instances {
		instance.ghost = nil
	}
}

// Ghost returns how the widget looked at the playhead before the edits, or nil if there is no such thing to compare with.
func (l *Live) Ghost() []model.Look {
	if !l.Records() || l.aside != nil || l.chosen.ghost == nil {
		return nil
	}
	g, c := l.chosen.ghost, l.shown()
	g.view = g.seek(g.view, moment{c.time(), c.given})
	var was, is runtime.Pose
	g.view.Machine.Pose(&was)
	if c.Machine.Pose(&is); len(was.Looks) != len(is.Looks) || slices.Equal(was.Looks, is.Looks) {
		return nil
	}
	return was.Looks
}

// GhostLanes returns the instance's lanes from before the edits, if it went another way then.
func (i *Instance) GhostLanes() []Lane {
	sameSpan := func(a, b Span) bool {
		return a.Start == b.Start && (a.State == nil) == (b.State == nil) && (a.State == nil || a.State.ID == b.State.ID)
	}
	if i.ghost == nil || slices.EqualFunc(i.lanes, i.ghost.lanes, func(a, b Lane) bool { return slices.EqualFunc(a.Spans, b.Spans, sameSpan) }) {
		return nil
	}
	return i.ghost.lanes
}
