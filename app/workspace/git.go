package workspace

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"wbpsm/app/git"
	"wbpsm/model"
	"wbpsm/model/diff"
	"wbpsm/persist"
	"wbpsm/persist/disk"
)

// unmerged is what a document has taken from a merge that git could not finish.
type unmerged struct {
	// left is the file as git left it, which may have conflict markers.
	left []byte
	// theirs tells that merge from any other of the document's.
	theirs model.Document
	asking job
}

// Read reads a file to open. If git has left conflict markers in it, our version from git's index stands in.
func Read(path string) (*persist.File, error) {
	file, err := persist.Read(path)
	if err == nil {
		return file, nil
	}
	conflict, gitErr := git.Unmerged(context.Background(), path)
	if errors.Is(gitErr, git.ErrNoConflict) {
		return nil, err
	} else if gitErr != nil {
		return nil, errors.Join(err, gitErr)
	}
	return persist.Parse(path, conflict.Ours.Bytes)
}

// FromGit reports whether the document's merge is one that git could not finish.
func (d *Document) FromGit() bool { return d.merged != nil && d.merged.Theirs == d.unmerged.theirs }

// excuse returns what reports, on any goroutine, whether the file is unreadable only for markers that the document
// has dealt with.
func (d *Document) excuse() func() bool {
	path, left, dealtWith := d.Path, d.unmerged.left, d.FromGit()
	return func() bool {
		if !dealtWith {
			return false
		}
		data, err := disk.Read(path)
		return err == nil && bytes.Equal(data, left)
	}
}

// AskGit finds out in the background whether git has left a document's file unmerged, and if so merges it by meaning.
func (w *Workspace) AskGit(doc *Document) {
	if doc.Path == "" {
		return
	}
	doc.unmerged.asking.repeat(w.loop, func() func() func() {
		path, known, resolve := doc.Path, doc.unmerged.left, w.Link(doc.Path)
		return func() func() {
			left, merged := mergeIndex(path, known, resolve)
			return func() {
				if !slices.Contains(w.Documents, doc) || doc.Path != path {
					return
				}
				if doc.unmerged.left = left; merged != nil {
					w.takeFromGit(doc, merged)
				}
			}
		}
	})
}

// mergeIndex returns an unmerged file's content and, unless that is the known one, the merge of its versions.
func mergeIndex(path string, known []byte, resolve func(model.Document) *model.Bundle) ([]byte, *diff.Merged) {
	conflict, err := git.Unmerged(context.Background(), path)
	if err != nil {
		return nil, nil
	}
	left, err := disk.Read(path)
	if err != nil || bytes.Equal(left, known) {
		return left, nil
	}
	var base model.Document
	if conflict.Base != nil {
		base = conflict.Base.Document
	}
	merged, err := diff.Merge(base, conflict.Ours.Document, conflict.Theirs.Document, resolve)
	if err != nil {
		return left, nil
	}
	// A file that opens is the work of the merge driver, or else somebody has resolved it already.
	if file, err := persist.Parse(path, left); err == nil && (len(merged.Conflicts) == 0 || !file.Holds(merged.Document)) {
		return left, nil
	}
	return left, merged
}

// takeFromGit makes a merge the document's own, as a step. Unsaved edits stay.
func (w *Workspace) takeFromGit(doc *Document, merged *diff.Merged) {
	w.Look(doc)
	content, err := carry(doc.base.file.Document, merged.Document, doc.Document(), diff.Ours)
	if err != nil || doc.Conflicts() > 0 || doc.base != doc.latest {
		// Another merge has to be settled first.
		doc.unmerged.left = nil
		return
	}
	doc.unmerged.theirs = merged.Theirs
	w.step(doc, become("Merge from git", content), lineage{doc.base, merged}, false)
	w.Look(doc)
}
