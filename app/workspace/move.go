package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/persist"
	"wbpsm/persist/disk"
)

// Moved tells what a move has done.
type Moved struct {
	From, To string
	// Rewritten holds the files whose references were changed, and Unreadable those that may need it but cannot be read.
	Rewritten, Unreadable []string
	// RenamesAsset is set if an Unreal object path was changed.
	RenamesAsset bool
}

// Move renames or moves a file or a subfolder. Every reference to it or in it follows, on disk and in the open
// documents, whose unsaved edits stay unsaved. If any part fails, the rest is taken back.
func (w *Workspace) Move(from, to string) (Moved, error) {
	move, done := relocation{from, to}, Moved{From: from, To: to}
	if err := w.allows(move); err != nil {
		return done, err
	}
	referrers := w.referrers(move, &done)
	if w.watcher != nil {
		// Windows renames no folder while one beneath it is watched.
		_ = w.watcher.Watch(nil) // watching nothing cannot fail
		defer w.watch()
	}
	if err := os.MkdirAll(filepath.Dir(to), newFolderMode); err != nil {
		return done, err
	}
	if err := os.Rename(from, to); err != nil {
		return done, err
	}
	if err := w.rewrite(referrers, &done); err != nil {
		return done, errors.Join(err, os.Rename(to, from))
	}
	disk.Flush(filepath.Dir(from))
	disk.Flush(filepath.Dir(to))
	w.deep = w.deep || filepath.Dir(to) != w.Folder
	for _, r := range referrers {
		if r.doc != nil {
			w.relocate(r)
		}
	}
	w.Rescan()
	return done, nil
}

func (w *Workspace) allows(move relocation) error {
	info, err := os.Lstat(move.from)
	if err != nil {
		return err
	}
	name := filepath.Base(move.from)
	switch {
	case move.of(filepath.Dir(move.to)) != filepath.Dir(move.to):
		return fmt.Errorf("%s cannot go into itself", name)
	case info.Mode()&os.ModeSymlink != 0 && filepath.Dir(move.from) != filepath.Dir(move.to):
		return fmt.Errorf("%s is a symbolic link, which might lead nowhere from another folder", name)
	case !info.IsDir() && disk.ReadOnly(move.from):
		return fmt.Errorf("%s is read-only; check it out or make it writable first", name)
	}
	for _, doc := range w.Documents {
		if to := move.of(doc.Path); to != doc.Path && w.Find(to) != nil {
			return fmt.Errorf("another %s is open; close it first", filepath.Base(to))
		}
	}
	return CheckFree(move.to, move.from)
}

// referrers returns the open documents and the folder's files, with where their references lead now.
func (w *Workspace) referrers(move relocation, done *Moved) (all []*referrer) {
	resolver := persist.Resolver{Folder: w.Folder}
	add := func(path string, file *persist.File, doc *Document) *referrer {
		r := &referrer{path: path, newPath: move.of(path), file: file, doc: doc, aims: map[reference]*aim{}}
		if file != nil {
			r.note(file.Document, move, resolver)
		} else if path != "" && mayMention(path, move.from) {
			done.Unreadable = append(done.Unreadable, r.newPath)
		}
		all = append(all, r)
		return r
	}
	for _, doc := range w.Documents {
		var file *persist.File
		if doc.Path != "" {
			if w.Look(doc); doc.DiskError == nil {
				file = doc.latest.file
			}
		}
		r := add(doc.Path, file, doc)
		doc.MapHistory(func(version model.Document) model.Document {
			r.note(version, move, resolver)
			return version
		})
	}
	for _, entry := range list(w.Folder, mostFolders).entries {
		if w.Find(entry.Path) == nil {
			file, _ := persist.Read(entry.Path) // one that cannot be read is reported if it matters
			add(entry.Path, file, nil)
		}
	}
	return all
}

// rewrite writes every file whose references change, or none.
func (w *Workspace) rewrite(referrers []*referrer, done *Moved) error {
	var (
		changing []*referrer
		readOnly []string
	)
	for _, r := range referrers {
		done.RenamesAsset = r.respell(persist.Resolver{Folder: w.Folder}) || done.RenamesAsset
		if r.file == nil {
			continue
		}
		if err := r.rewrite(); err != nil {
			return err
		}
		if r.rewritten == nil {
			continue
		}
		if r.doc != nil && r.doc.Conflicts() > 0 {
			return fmt.Errorf("references would change in %s; resolve its conflicts first", filepath.Base(r.path))
		}
		if changing = append(changing, r); disk.ReadOnly(r.newPath) {
			readOnly = append(readOnly, filepath.Base(r.path))
		}
	}
	if len(readOnly) > 0 {
		return fmt.Errorf("references would change in what is read-only: %s; check that out or make it writable first", words.List(readOnly))
	}
	for i, r := range changing {
		if err := disk.Write(r.newPath, r.rewritten.Bytes); err != nil {
			for _, written := range slices.Backward(changing[:i]) {
				err = errors.Join(err, disk.Write(written.newPath, written.file.Bytes))
			}
			return err
		}
		done.Rewritten = append(done.Rewritten, r.newPath)
	}
	return nil
}

// relocate brings an open document along. Its earlier versions follow too, or undoing would break its references.
func (w *Workspace) relocate(r *referrer) {
	doc, followed := r.doc, map[model.Document]model.Document{nil: nil}
	follow := func(content model.Document) model.Document {
		if _, known := followed[content]; !known {
			followed[content] = r.follow(content)
		}
		return followed[content]
	}
	if r.rewritten != nil {
		doc.latest.file = r.rewritten
	} else if r.newPath != r.path {
		moved := *doc.latest.file
		moved.Path, doc.latest.file = r.newPath, &moved
	}
	if doc.latest.same = follow(doc.latest.same); doc.base != doc.latest {
		doc.base.same = follow(doc.base.same)
	}
	if r.newPath != r.path {
		doc.setPath(r.newPath)
	}
	doc.MapHistory(follow)
	w.analyse(doc)
	w.restate(doc)
}
