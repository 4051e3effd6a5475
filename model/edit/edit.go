// Package edit holds the named operations on documents. Each makes a new document that shares what did not change.
//
// It is part of the application's interior, not of the offered API.
package edit

import (
	"errors"
	"fmt"

	"wbpsm/model"
)

// Edit is one change to a document.
type Edit struct {
	// Name says what the edit does, as the Undo command shows it.
	Name string
	// Apply returns the changed document, or the same one if there is nothing to change.
	Apply func(model.Document) (model.Document, error)
}

// Batch makes several edits one.
func Batch(name string, edits ...Edit) Edit {
	return Edit{name, func(doc model.Document) (model.Document, error) {
		for _, e := range edits {
			var err error
			if doc, err = e.Apply(doc); err != nil {
				return nil, err
			}
		}
		return doc, nil
	}}
}

// Replace puts another document in place of the whole one. States and transitions that stay keep their identity.
func Replace(name string, with model.Document) Edit {
	return Edit{name, func(doc model.Document) (model.Document, error) {
		old, wasDefinition := doc.(*model.Definition)
		if next, ok := with.(*model.Definition); ok && wasDefinition {
			return keepIdentity(old, next), nil
		}
		return with, nil
	}}
}

// onDefinition gives change a copy of the definition whose fields it may replace, but whose lists it must not write to.
func onDefinition(name string, change func(*model.Definition) error) Edit {
	return Edit{name, func(doc model.Document) (model.Document, error) {
		def, ok := doc.(*model.Definition)
		if !ok {
			return nil, fmt.Errorf("%s has no states", doc.FileKind().Phrase())
		}
		next := *def
		err := change(&next)
		if errors.Is(err, errUnchanged) {
			return doc, nil
		}
		return &next, err
	}}
}

var errUnchanged = errors.New("nothing to change")

func keepIdentity(old, next *model.Definition) *model.Definition {
	kept := *next
	kept.States = matchIDs(old.States, next.States, stateID, func(s *model.State) string { return string(model.Fold(s.StateName)) })
	kept.Transitions = matchIDs(old.Transitions, next.Transitions, transitionID, func(t *model.Transition) string {
		return fmt.Sprintf("%q %q %v %q", model.Fold(t.FromState), model.Fold(t.ToState), t.Trigger, model.Fold(t.EventName))
	})
	return &kept
}

func stateID(s *model.State) *model.ID           { return &s.ID }
func transitionID(t *model.Transition) *model.ID { return &t.ID }

// matchIDs copies next, giving the nth item with a key the ID of the nth old one, and the others new IDs.
func matchIDs[T any](old, next []*T, id func(*T) *model.ID, key func(*T) string) []*T {
	free := map[string][]model.ID{}
	for _, item := range old {
		free[key(item)] = append(free[key(item)], *id(item))
	}
	fresh := nextID(old, id)
	var matched []*T
	for _, item := range next {
		copied := *item
		if ids := free[key(item)]; len(ids) > 0 {
			*id(&copied), free[key(item)] = ids[0], ids[1:]
		} else {
			*id(&copied) = fresh
			fresh++
		}
		matched = append(matched, &copied)
	}
	return matched
}

func nextID[T any](items []*T, id func(*T) *model.ID) model.ID {
	var highest model.ID
	for _, item := range items {
		highest = max(highest, *id(item))
	}
	return highest + 1
}
