package verify

import (
	"fmt"
	"path/filepath"
	"slices"

	"wbpsm/model"
	"wbpsm/runtime/internal/inspect"
)

type parentProperty struct {
	stateKey
	property int
}

// parentRecord is what has been seen of one property that a state writes while its child machine runs.
type parentRecord struct {
	first float64
	// varies is set if the state animates the property. shows is set if the state's value has ever been the one on the screen.
	varies, shows bool
	// hidden is the write that the child has hidden most visibly, and path leads there.
	hidden inspect.ParentWrite
	size   float64
	path   []*model.Step
}

// noteParentWrites compares what each state writes with what its child machine shows instead.
func (l *lookChecker) noteParentWrites(t *trial) {
	r := l.runner()
	l.parentWrites = r.view.ParentWrites(l.parentWrites, r.Machine)
	for _, w := range l.parentWrites {
		id := parentProperty{stateKey{w.Definition, w.State}, w.Property}
		record := l.parents[id]
		if record == nil {
			record = &parentRecord{first: w.Value}
			l.parents[id], l.parentOrder = record, append(l.parentOrder, id)
		}
		record.varies = record.varies || !nearlyEqual(w.Value, record.first)
		if nearlyEqual(w.Value, w.Shown) {
			record.shows = true
			continue
		}
		if record.size > 1 {
			continue
		}
		p := l.properties[w.Property]
		r.Machine.Pose(&l.after)
		l.after.Looks[p.Part].SetComponent(p.Target, p.Component, w.Shown)
		wanted := slices.Clone(l.after.Looks)
		wanted[p.Part].SetComponent(p.Target, p.Component, w.Value)
		if lost := l.comparer.Compare(l.after.Looks, wanted); lost.Noticeable() {
			record.hidden, record.size, record.path = w, lost.Size(), t.path()
		}
	}
}

// reportParentWrites reports the animations that a child machine hides. A state that only holds a value for its child to start from
// loses nothing, and neither does one that holds the value at rest.
func (l *lookChecker) reportParentWrites() {
	for _, id := range l.parentOrder {
		record, p := l.parents[id], l.properties[id.property]
		rest := l.parts[p.Part].RestLook()
		isBase := !record.varies && (record.shows || nearlyEqual(record.first, rest.Component(p.Target, p.Component)))
		f := l.findingAt(HiddenByChild, id.def, id.state)
		f.Subject = l.subject(p)
		if record.size == 0 || isBase || !l.isNew(&f) {
			continue
		}
		f.causes, f.Cause = []string{string(f.State)}, l.causeIn(l.runner().Machine, stateKey{id.def, id.state}, p)
		f.Message = fmt.Sprintf("What %s does to %s is not seen, because its child machine %s writes that too, and wins. "+
			"Fix: have one of them animate another part, such as one around %s.",
			f.State, propertyName(l.parts[p.Part], p.Target), filepath.Base(l.machines[record.hidden.Child].File.Path),
			partName(l.parts[p.Part]))
		steps := mergeWaits(record.path)
		l.addFinding(f, steps, annotation{len(steps) - 1, "The child's value shows", l.posePath(p)})
	}
}
