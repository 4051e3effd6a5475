package workspace

import (
	"errors"
	"path/filepath"
	"slices"

	"wbpsm/model"
	"wbpsm/panels/session"
	"wbpsm/persist"
	"wbpsm/persist/disk"
	"wbpsm/persist/watch"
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
		for _, path := range append(reached(doc.Bundle), doc.Path) {
			if path != "" {
				folders = append(folders, filepath.Dir(path), filepath.Dir(disk.Target(path)))
			}
		}
	}
	slices.Sort(folders)
	err := w.watcher.Watch(slices.DeleteFunc(slices.Compact(folders), func(folder string) bool { return !filepath.IsAbs(folder) }))
	if (err == nil) != (w.WatchError == nil) {
		w.WatchError = err
		w.onChange(nil, session.Files)
	}
}

// reached returns the paths of a bundle's files, and of those that it would have if they were there and whole.
func reached(bundle *model.Bundle) (paths []string) {
	for _, file := range bundle.Files {
		paths = append(paths, file.Path)
		for _, link := range file.Links {
			if failure, ok := errors.AsType[*persist.Error](link.Err); ok {
				paths = append(paths, failure.Path)
			}
		}
	}
	return paths
}

// Rescan looks at the disk again: at each open file, at what it refers to, and at the folder.
func (w *Workspace) Rescan() {
	for _, doc := range w.Documents {
		w.lookAgain(doc)
	}
	w.scan()
}
