// Package edit holds the named operations on documents. Each returns a new document that shares what did not change.
//
// It is internal to the application, and not part of the public API.
package edit

import (
	"errors"
	"fmt"
	"slices"

	"wbpsm/model"
)

// Edit is one change to a document.
type Edit struct {
	// Name says what the edit does, as the Undo command shows it.
	Name string
	// Apply returns the changed document, or the same one if there is nothing to change.
	Apply func(model.Document) (model.Document, error)
	// Elsewhere holds the edits of other files that belong to the same undo step. Apply ignores them, and an editor applies them.
	Elsewhere []FileEdit
}

// FileEdit is an edit of the file at a path.
type FileEdit struct {
	Path string
	Edit Edit
}

// In returns an edit that makes a change in another file. With a nil file, it returns the change itself.
func In(file *model.File, change Edit) Edit {
	if file == nil {
		return change
	}
	elsewhere := Batch(change.Name)
	elsewhere.Elsewhere = []FileEdit{{file.Path, change}}
	return elsewhere
}

// Batch combines several edits into one.
func Batch(name string, edits ...Edit) Edit {
	var elsewhere []FileEdit
	for _, e := range edits {
		elsewhere = append(elsewhere, e.Elsewhere...)
	}
	return Edit{Name: name, Elsewhere: elsewhere, Apply: func(doc model.Document) (model.Document, error) {
		for _, e := range edits {
			var err error
			doc, err = e.Apply(doc)
			if err != nil {
				return nil, err
			}
		}
		return doc, nil
	}}
}

// Replace replaces the whole document. States and transitions that are in both documents keep their IDs.
func Replace(name string, with model.Document) Edit {
	return Edit{Name: name, Apply: func(doc model.Document) (model.Document, error) {
		old, wasDefinition := doc.(*model.Definition)
		if next, ok := with.(*model.Definition); ok && wasDefinition {
			return keepIDs(old, next), nil
		}
		return with, nil
	}}
}

// SetDocument replaces the whole document with doc itself. Unlike [Replace], it does not copy doc or adjust its IDs.
func SetDocument(doc model.Document) Edit {
	return Edit{Apply: func(model.Document) (model.Document, error) { return doc, nil }}
}

// onDefinition passes a shallow copy of the definition to change, which may replace its lists but must not write into them.
func onDefinition(name string, change func(*model.Definition) error) Edit {
	return Batch(name, fromDefinition(func(def *model.Definition) Edit {
		return Edit{Apply: func(doc model.Document) (model.Document, error) {
			next := *def
			err := change(&next)
			if errors.Is(err, errUnchanged) {
				return doc, nil
			}
			return &next, err
		}}
	}))
}

// fromDefinition returns an edit that is worked out from the definition as it is when the edit is applied.
func fromDefinition(change func(*model.Definition) Edit) Edit {
	return Edit{Apply: func(doc model.Document) (model.Document, error) {
		def, ok := doc.(*model.Definition)
		if !ok {
			return nil, fmt.Errorf("%s has no states", doc.FileKind().Phrase())
		}
		return change(def).Apply(doc)
	}}
}

var errUnchanged = errors.New("nothing to change")

func keepIDs(old, next *model.Definition) *model.Definition {
	kept := *next
	kept.States = matchIDs(old.States, next.States, stateID, func(s *model.State) string { return string(model.Fold(s.StateName)) })
	kept.Transitions = matchIDs(old.Transitions, next.Transitions, transitionID, func(t *model.Transition) string {
		return fmt.Sprintf("%q %q %v %q", model.Fold(t.FromState), model.Fold(t.ToState), t.Trigger, model.Fold(t.EventName))
	})
	return &kept
}

func stateID(s *model.State) *model.ID           { return &s.ID }
func transitionID(t *model.Transition) *model.ID { return &t.ID }

// matchIDs returns copies of next. The nth item with a key gets the ID of the nth old item with that key; others get new IDs.
func matchIDs[T any](old, next []*T, id func(*T) *model.ID, key func(*T) string) []*T {
	free := map[string][]model.ID{}
	for _, item := range old {
		free[key(item)] = append(free[key(item)], *id(item))
	}
	var matched []*T
	for _, item := range next {
		copied := *item
		*id(&copied) = 0
		if ids := free[key(item)]; len(ids) > 0 {
			*id(&copied) = ids[0]
			free[key(item)] = ids[1:]
		}
		matched = append(matched, &copied)
	}
	return fillIDs(matched, old, id)
}

// WithIDs returns def with a new ID for each state and transition whose ID is 0. The new IDs are not used in previous.
func WithIDs(def, previous *model.Definition) *model.Definition {
	next := *def
	next.States = fillIDs(def.States, previous.States, stateID)
	next.Transitions = fillIDs(def.Transitions, previous.Transitions, transitionID)
	return &next
}

func fillIDs[T any](items, previous []*T, id func(*T) *model.ID) []*T {
	items = slices.Clone(items)
	next := nextID(previous, id)
	for i, item := range items {
		if *id(item) == 0 {
			copied := *item
			*id(&copied) = next
			items[i] = &copied
			next++
		}
	}
	return items
}

func nextID[T any](items []*T, id func(*T) *model.ID) model.ID {
	var highest model.ID
	for _, item := range items {
		highest = max(highest, *id(item))
	}
	return highest + 1
}
