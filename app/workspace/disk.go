package workspace

import (
	"bytes"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"wbpsm/model/edit"
	"wbpsm/panels/session"
	"wbpsm/persist"
	"wbpsm/persist/watch"
)

// DiskState is how a file differs from what was last read from it or saved to it.
type DiskState uint8

// The states of a file.
const (
	InStep     DiskState = iota
	Changed              // while the document has unsaved edits; with none, it is reloaded instead
	Unreadable           // half written, in conflict, or broken
	Deleted
)

// Watch makes the workspace follow changes on disk, until stop is called. Only onLoop is called from another goroutine.
func (w *Workspace) Watch(onLoop func(func())) (stop func(), err error) {
	if w.watcher, err = watch.New(func() { onLoop(w.Rescan) }); err != nil {
		return nil, err
	}
	w.watch()
	return func() {
		w.watcher.Close()
		w.watcher = nil
	}, nil
}

func (w *Workspace) watch() {
	if w.watcher == nil {
		return
	}
	folders := append(slices.Clone(w.folders), w.Folder)
	for _, doc := range w.Documents {
		for _, file := range doc.Bundle.Files {
			folders = append(folders, filepath.Dir(file.Path))
			if target, err := filepath.EvalSymlinks(file.Path); err == nil {
				folders = append(folders, filepath.Dir(target))
			}
		}
	}
	slices.Sort(folders)
	w.watcher.Watch(slices.DeleteFunc(slices.Compact(folders), func(folder string) bool { return !filepath.IsAbs(folder) }))
}

// Rescan looks at the disk again: at each open file, at what it refers to, and at the folder.
func (w *Workspace) Rescan() {
	for _, doc := range w.Documents {
		if doc.file == nil {
			continue
		}
		doc.looking.run(w.loop, func() func() func() {
			path, known := doc.Path, doc.file
			return func() func() {
				found := look(path, known)
				return func() {
					// A save in the meantime has made the look pointless.
					if doc.file == known {
						w.compare(doc, found)
					}
					w.analyse(doc)
				}
			}
		})
	}
	w.scan()
}

// sighting is a file as it is on disk now.
type sighting struct {
	file *persist.File
	err  error
}

func look(path string, known *persist.File) sighting {
	file, err := persist.Read(path)
	if err == nil && bytes.Equal(file.Bytes, known.Bytes) {
		file = known
	}
	return sighting{file, err}
}

func (w *Workspace) compare(doc *Document, found sighting) {
	doc.Disk, doc.DiskError = InStep, found.err
	switch {
	case errors.Is(found.err, fs.ErrNotExist):
		doc.Disk = Deleted
	case found.err != nil:
		doc.Disk = Unreadable
	case found.file == doc.file:
	case found.file.Holds(doc.saved):
		// Only the spelling has changed.
		doc.file = found.file
	case doc.edited():
		doc.Disk = Changed
	default:
		w.take(doc, found.file)
	}
	w.onChange(doc.Session, session.Files)
}

// Reload puts the file's content in the place of the document, as a step that can be undone.
func (w *Workspace) Reload(doc *Document) error {
	file, err := persist.Read(doc.Path)
	if err == nil {
		w.take(doc, file)
	}
	return err
}

func (w *Workspace) take(doc *Document, file *persist.File) {
	if file.Document.FileKind() != doc.Document().FileKind() {
		doc.Disk, doc.DiskError = Unreadable, errors.New("it is now a "+file.Document.FileKind().String()+" file")
		return
	}
	// A name that has changed on disk is no rename of ours to carry into other files.
	_ = doc.ApplyTied(nil, true, edit.Replace("Reload from disk", file.Document)) // replacing cannot fail
	w.bind(doc, file)
}
