package diff

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"wbpsm/model"
	"wbpsm/model/field"
)

// plan is what two sides did to a base, and the way to build a document with any part of it.
type plan struct {
	changes   [2][]*Change
	renames   [2][]rename
	conflicts []Conflict
	documents trio
	root      builder
	parts     *partTrees // nil until a part has come or gone
	// conduits holds the states that are conduits in any version, and timers the ends of each timer, by folded names.
	conduits map[model.StateName]bool
	timers   map[[2]model.StateName]bool
}

// builder makes a value under some choices. The zero Value stands for something that is left out.
type builder func(choices) reflect.Value

// choices says which changes do not hold, and which added things do without some names.
type choices struct {
	declined map[*Change]bool
	stripped map[*Change][]name
}

func newChoices() choices { return choices{map[*Change]bool{}, map[*Change][]name{}} }

func (c choices) holds(change *Change) bool {
	return change != nil && !c.declined[change] && (change.leader == nil || c.holds(change.leader)) && !c.holds(change.rival)
}

func (c choices) declining(changes []*Change) choices {
	c.declined = maps.Clone(c.declined)
	for _, change := range changes {
		c.declined[change] = true
	}
	return c
}

func newPlan(baseDoc, ours, theirs model.Document) *plan {
	p := &plan{conduits: map[model.StateName]bool{}, timers: map[[2]model.StateName]bool{}}
	for version, doc := range [...]model.Document{Ours: ours, Theirs: theirs, base: baseDoc} {
		canonical := doc
		if doc != baseDoc {
			canonical = p.takeBackRenames(Side(version), baseDoc, doc)
		}
		p.documents[version] = rootSpot(canonical, doc)
		if def, ok := canonical.(*model.Definition); ok {
			p.noteStates(def)
		}
	}
	p.root = p.value(p.documents)
	for _, side := range sides {
		p.joinParts(side)
	}
	return p
}

// document builds the document in which the changes that are not declined hold.
func (p *plan) document(c choices) model.Document {
	return withIDs(p.renamed(p.root(c).Interface().(model.Document), c), p.documents[Ours].shown.Interface().(model.Document))
}

// note records that a side changed a place. Either spot may be nil.
func (p *plan) note(side Side, kind Kind, from, to *spot) *Change {
	at := cmp.Or(to, from)
	change := &Change{
		Kind: kind, OldPath: from.path(), NewPath: to.path(), Cosmetic: at.isCosmetic(),
		side: side, from: from, to: to, minor: at.isPlacement(),
	}
	describe(change)
	p.changes[side] = append(p.changes[side], change)
	return change
}

func (p *plan) conflict(cause Cause, about *Change, changes [2][]*Change) {
	p.conflicts = append(p.conflicts, Conflict{Cause: cause, Subject: about.Subject, Words: conflictWords(cause, about), Changes: changes})
}

// both settles two changes to one place: they are the same, or one gives way, or they conflict.
func (p *plan) both(changes [2]*Change, same bool, cause Cause) {
	ours, theirs := changes[Ours], changes[Theirs]
	switch {
	case ours == nil || theirs == nil:
		return
	case same:
		ours.shared, theirs.shared = true, true
	case !ours.minor:
		p.conflict(cause, ours, [2][]*Change{{ours}, {theirs}})
	}
	ours.opposite = theirs
}

// value plans a place that all three versions have.
func (p *plan) value(at trio) builder {
	t := at[base].typ
	switch {
	case at[base].identicalTo(at[Ours]) && at[base].identicalTo(at[Theirs]):
		return func(choices) reflect.Value { return at[Ours].value }
	case isWhole(t):
		pick := p.whole(at, (*spot).fingerprint)
		return func(c choices) reflect.Value { return at[pick(c)].value }
	case at[base].isObject():
		return p.object(at)
	case ruleFor(t).channels:
		return p.channels(at)
	}
	return p.list(at)
}

// whole plans a place that changes only as a whole, and returns the way to pick the version that gives it.
func (p *plan) whole(at trio, fingerprint func(*spot) string) func(choices) Side {
	var changes [2]*Change
	unchanged := base
	for _, side := range sides {
		if fingerprint(at[side]) != fingerprint(at[base]) {
			changes[side] = p.note(side, Changed, at[base], at[side])
		} else if unchanged == base && !at[side].identicalTo(at[base]) {
			// Another spelling is no change, but there is no reason to lose it.
			unchanged = side
		}
	}
	p.both(changes, fingerprint(at[Ours]) == fingerprint(at[Theirs]), ChangedTwoWays)
	return func(c choices) Side {
		if side := slices.IndexFunc(changes[:], c.holds); side >= 0 {
			return Side(side)
		}
		return unchanged
	}
}

// optional plans a place that a version may lack, within one that all have. It also returns the removals of it.
func (p *plan) optional(at, within trio) (builder, [2]*Change) {
	if at[base] == nil {
		return p.added(at, within[base]), [2]*Change{}
	}
	var removals [2]*Change
	var first [2]int
	for _, side := range sides {
		if at[side] == nil {
			removals[side], at[side] = p.note(side, Removed, at[base], nil), at[base]
			removals[side].Within = within[side].path()
		}
		first[side] = len(p.changes[side])
	}
	inner := p.value(at)
	p.both(removals, true, RemovedAndChanged)
	for _, side := range sides {
		if removals[side] == nil {
			continue
		}
		var changes [2][]*Change
		changes[side] = []*Change{removals[side]}
		changes[side.Other()] = slices.DeleteFunc(slices.Clone(p.changes[side.Other()][first[side.Other()]:]), func(c *Change) bool { return c.minor })
		if len(changes[side.Other()]) > 0 && !removals[side].minor {
			p.conflict(RemovedAndChanged, removals[side], changes)
		}
	}
	return func(c choices) reflect.Value {
		switch {
		case slices.ContainsFunc(removals[:], c.holds):
			return reflect.Value{}
		case removals[Ours] != nil:
			return withoutID(inner(c))
		}
		return inner(c)
	}, removals
}

func (p *plan) added(at trio, within *spot) builder {
	var changes [2]*Change
	for _, side := range sides {
		if at[side] != nil {
			changes[side] = p.note(side, Added, nil, at[side])
			changes[side].Within = within.path()
		}
	}
	if at[Ours] != nil && at[Theirs] != nil {
		p.both(changes, at[Ours].fingerprint() == at[Theirs].fingerprint(), AddedTwoWays)
	}
	return func(c choices) reflect.Value {
		switch {
		case c.holds(changes[Ours]):
			return withoutUses(at[Ours].value, c.stripped[changes[Ours]])
		case c.holds(changes[Theirs]):
			return withoutID(withoutUses(at[Theirs].value, c.stripped[changes[Theirs]]))
		}
		return reflect.Value{}
	}
}

// isWhole reports whether values of a type change only as a whole.
func isWhole(t *field.Type) bool {
	switch {
	case t == nil || t == field.For[model.Key]():
		// The slopes of a curve's key follow from its value.
		return true
	case t.Kind == field.List || t.Kind == field.Map:
		return ruleFor(t).whole
	}
	return t.Indirect().Kind != field.Struct
}
