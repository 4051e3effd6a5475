// Package diff compares documents by meaning and merges them three ways, for every kind of file, by the field table.
//
// Both work from one plan. Each side's renames are found and taken back, so that all versions use the base's names;
// then a walk lists each side's changes, and can build the document in which any chosen ones hold. A diff is a plan
// with one side, a revert declines a change, and a conflict is two sets of changes of which one must be declined.
//
// It is part of the application's interior, not of the offered API.
package diff

import (
	"errors"
	"fmt"

	"wbpsm/model"
	"wbpsm/model/edit"
)

// Kind is a kind of change.
type Kind uint8

// The kinds of change.
const (
	Added Kind = iota
	Removed
	Changed
	Renamed
	Reordered
)

func (k Kind) String() string {
	return [...]string{"added", "removed", "changed", "renamed", "reordered"}[k]
}

// Sign returns "+" for what was added, "-" for what was removed, and "~" for the rest.
func (k Kind) Sign() string { return [...]string{"+", "-", "~"}[min(k, Changed)] }

// Change is one difference between an old document and a new one.
type Change struct {
	Kind Kind
	// OldPath and NewPath are its places in the two documents. One is empty for what was added or removed.
	OldPath, NewPath model.Path
	// Within is then the place, in the document that lacks it, of the list or object that it would be in.
	Within model.Path
	// Old and New spell the value on each side, without a unit.
	Old, New string
	// Cosmetic is set for layout, notes and the like, which have no effect on what the machine does.
	Cosmetic bool
	// Subject names the thing that changed, as "Hover → Pressed", and Words says how, as "blend 0.1 s → 0.2 s".
	Subject, Words string

	side     Side
	from, to *spot
	// minor is set for where things stand in the graph, which is never worth a conflict.
	minor bool
	// opposite is, for one of ours, their change to the same place. shared is set on both if the two are the same.
	opposite *Change
	shared   bool
	// A change with a leader is a part of that one, and is not listed. One with a rival holds only if that does not.
	leader, rival *Change
}

// Path returns the change's place in the new document or, for what was removed, in the old one.
func (c *Change) Path() model.Path {
	if c.Kind == Removed {
		return c.OldPath
	}
	return c.NewPath
}

func (c *Change) String() string { return c.Subject + ": " + c.Words }

// Diff is what changed between two documents of one kind. It is immutable.
type Diff struct {
	Old, New model.Document
	// Changes holds the renames, then the rest in the order of the file.
	Changes []*Change

	plan *plan
}

// Compare finds what changed from one document to another.
func Compare(before, after model.Document) (*Diff, error) {
	if err := checkKinds(before, after); err != nil {
		return nil, err
	}
	p := newPlan(before, after, before)
	return &Diff{Old: before, New: after, Changes: listed(p.changes[Ours]), plan: p}, nil
}

func checkKinds(first model.Document, others ...model.Document) error {
	if first.FileKind() == model.ImageFile {
		return errors.New("images cannot be compared")
	}
	for _, other := range others {
		if other.FileKind() != first.FileKind() {
			return fmt.Errorf("%s cannot be compared with %s", first.FileKind().Phrase(), other.FileKind().Phrase())
		}
	}
	return nil
}

func listed(changes []*Change) (shown []*Change) {
	for _, c := range changes {
		if c.leader == nil {
			shown = append(shown, c)
		}
	}
	return shown
}

// Revert returns the edit that takes changes back in the new document. An added state takes along what leads to it,
// and what comes back brings the states that it needs.
func (d *Diff) Revert(changes ...*Change) edit.Edit {
	name := fmt.Sprintf("Revert %d changes", len(changes))
	if len(changes) == 1 {
		name = "Revert " + changes[0].Subject
	}
	return edit.Edit{Name: name, Apply: func(doc model.Document) (model.Document, error) {
		if doc != d.New {
			return nil, errors.New("the document has changed since it was compared")
		}
		if len(changes) == 0 {
			return doc, nil
		}
		return d.plan.document(d.plan.reverting(changes)), nil
	}}
}
