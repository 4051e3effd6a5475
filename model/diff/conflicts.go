package diff

import (
	"slices"

	"wbpsm/model/field"
)

// findNameConflicts adds the conflicts that lie not in one place, but between a name and its uses.
func (p *plan) findNameConflicts() {
	ledgers := [2]ledger{p.ledger(Ours), p.ledger(Theirs)}
	p.findRenameConflicts(ledgers)
	for _, n := range ledgers[Ours].added {
		// Parts of one name may have been added to different parents.
		if ours := ledgers[Ours].adds[n]; ours.opposite == nil {
			p.both([2]*Change{ours, ledgers[Theirs].adds[n]}, false, AddedTwoWays)
		}
	}
	for _, side := range sides {
		p.findRemovalConflicts(side, ledgers[side], ledgers[side.Other()])
	}
}

func bySide(side Side, own, other []*Change) (changes [2][]*Change) {
	changes[side], changes[side.Other()] = own, other
	return changes
}

func (p *plan) findRenameConflicts(ledgers [2]ledger) {
	byOld, byNew := map[name]rename{}, map[name]rename{}
	for _, r := range p.renames[Theirs] {
		byOld[r.oldName()], byNew[r.newName()] = r, r
	}
	for _, ours := range p.renames[Ours] {
		theirs, both := byOld[ours.oldName()]
		p.both([2]*Change{ours.change, theirs.change}, both && theirs.newName() == ours.newName(), ChangedTwoWays)
		if theirs := byNew[ours.newName()]; theirs.change != nil && theirs.oldName() != ours.oldName() {
			p.both([2]*Change{ours.change, theirs.change}, false, AddedTwoWays)
		}
	}
	for _, side := range sides {
		other := ledgers[side.Other()]
		for _, r := range p.renames[side] {
			if users := other.uses[r.newName()]; len(listed(users)) > 0 && !r.change.shared {
				p.conflict(AddedTwoWays, r.change, bySide(side, []*Change{r.change}, users))
				p.conflicts[len(p.conflicts)-1].gone = []name{r.newName()}
			}
		}
	}
}

// findRemovalConflicts makes one conflict of each thing that a side removed and the other still wants. With the thing
// go the changes that removed its uses, so that keeping a state keeps its transitions.
func (p *plan) findRemovalConflicts(side Side, own, other ledger) {
	var removals []*Change
	gone := map[*Change][]name{}
	for _, n := range own.removed {
		if removal := own.removes[n]; own.adds[n] == nil && other.removes[n] == nil {
			if gone[removal] = append(gone[removal], n); len(gone[removal]) == 1 {
				removals = append(removals, removal)
			}
		}
	}
	renamed := map[name]*Change{}
	for _, r := range p.renames[side.Other()] {
		renamed[r.oldName()] = r.change
	}
	edits, absorbed := map[*Change]int{}, map[int]bool{}
	for i, c := range p.conflicts {
		if c.Cause == RemovedAndChanged && len(c.Changes[side]) == 1 && c.Changes[side][0].Kind == Removed {
			edits[c.Changes[side][0]] = i
		}
	}
	for _, removal := range removals {
		cause, with, against := RemovedAndUsed, []*Change{removal}, []*Change(nil)
		for _, n := range gone[removal] {
			with = append(with, keep(own.drops[n], func(c *Change) bool { return c != removal && c.leader == nil && !declaresAny(c.from) })...)
			if rename := renamed[n]; rename != nil {
				cause, against = RemovedAndChanged, append(against, rename)
			}
			for _, user := range other.uses[n] {
				if user.minor {
					user.rival = removal
				} else if !user.shared {
					against = append(against, user)
				}
			}
		}
		for _, c := range with {
			if i, ok := edits[c]; ok {
				cause, against, absorbed[i] = RemovedAndChanged, append(against, p.conflicts[i].Changes[side.Other()]...), true
			}
		}
		if len(against) > 0 {
			p.conflict(cause, removal, bySide(side, distinct(with), distinct(against)))
			p.conflicts[len(p.conflicts)-1].gone = gone[removal]
		}
	}
	var kept []Conflict
	for i, c := range p.conflicts {
		if !absorbed[i] {
			kept = append(kept, c)
		}
	}
	p.conflicts = kept
}

func declaresAny(s *spot) bool { return s != nil && declaring(s.typ) != nil }

func distinct(changes []*Change) []*Change {
	seen := map[*Change]bool{}
	return keep(changes, func(c *Change) (first bool) {
		first, seen[c] = !seen[c], true
		return first
	})
}

// deciding returns the choices by which each conflict goes to the side that is taken.
func (p *plan) deciding(conflicts []Conflict) choices {
	c := newChoices()
	for _, conflict := range conflicts {
		for _, loser := range conflict.Changes[conflict.Taken.Other()] {
			if loser.Kind == Added && len(conflict.gone) > 0 {
				c.doWithout(loser, conflict.gone)
			} else if c.declined[loser] = true; loser.leader != nil && loser.Kind == Removed {
				c.declined[loser.leader] = true
			}
		}
	}
	// A transition cannot come back with one of its states while the other stays away.
	for _, side := range sides {
		if !slices.ContainsFunc(conflicts, func(conflict Conflict) bool { return conflict.Taken != side && len(conflict.gone) > 0 }) {
			continue
		}
		l := p.ledger(side)
		for n, removal := range l.removes {
			if n.space != field.States || !c.holds(removal) {
				continue
			}
			for _, user := range l.drops[n] {
				if user.Kind == Removed && !declaresAny(user.from) {
					delete(c.declined, user)
				}
			}
		}
	}
	return c
}
