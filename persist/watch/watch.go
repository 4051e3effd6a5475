// Package watch tells when something has changed in a set of folders.
//
// It is part of the application's interior, not of the offered API.
package watch

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"wbpsm/persist/disk"
)

const (
	// quiet is how long a burst of events must pause before it is reported, and longest how long it may go on.
	quiet   = 40 * time.Millisecond
	longest = 200 * time.Millisecond
)

// Watcher watches folders, not files, because most programs save by renaming a new file over the old one.
type Watcher struct {
	events *fsnotify.Watcher
	// watched holds what lay at each path when its watch began.
	watched map[string]fs.FileInfo
	began   chan struct{}
	done    chan struct{}
}

// New starts a watcher. It calls changed on a goroutine of its own, once for each burst of changes.
func New(changed func()) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &Watcher{events: events, watched: map[string]fs.FileInfo{}, began: make(chan struct{}, 1), done: make(chan struct{})}
	go w.run(changed)
	return w, nil
}

// Watch replaces the set of folders. For one that does not exist it watches the nearest that does, to see it return.
// A new watch counts as a change, since one may have come just before it. The error is that of a folder
// which could be read but not watched, as when the system has no watches left; the others are watched all the same.
func (w *Watcher) Watch(folders []string) (failure error) {
	wanted := map[string]fs.FileInfo{}
	for _, folder := range folders {
		if path, info := nearest(folder); info != nil {
			wanted[path] = info
		}
	}
	alive := map[string]bool{}
	for _, path := range w.events.WatchList() {
		// A watch goes along with a folder that is moved away, and so misses the one that takes its place.
		if alive[path] = os.SameFile(wanted[path], w.watched[path]); !alive[path] {
			_ = w.events.Remove(path)
		}
	}
	missed := false
	for path := range wanted {
		if !alive[path] {
			// A folder that has vanished meanwhile needs another look too.
			err := w.events.Add(path)
			if os.IsNotExist(err) {
				missed = true
			} else if err != nil && !os.IsPermission(err) {
				failure = fmt.Errorf("%s cannot be watched: %w", path, err)
			}
		}
	}
	w.watched = wanted
	if missed || slices.ContainsFunc(w.events.WatchList(), func(path string) bool { return !alive[path] }) {
		select {
		case w.began <- struct{}{}:
		default:
		}
	}
	return failure
}

// nearest returns a folder or the nearest one above it that exists, by a path without links.
func nearest(folder string) (string, fs.FileInfo) {
	for folder = filepath.Clean(folder); ; folder = filepath.Dir(folder) {
		if path, err := filepath.EvalSymlinks(folder); err == nil {
			if info, err := disk.Stat(path); err == nil && info.IsDir() {
				return path, info
			}
		}
		if filepath.Dir(folder) == folder {
			return "", nil
		}
	}
}

// Close stops the watcher. No call to changed begins after it returns, so changed must not call it.
func (w *Watcher) Close() {
	_ = w.events.Close()
	<-w.done
}

func (w *Watcher) run(changed func()) {
	defer close(w.done)
	var settled, overdue <-chan time.Time
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if disk.IsTemporary(event.Name) {
				continue
			}
		case _, open := <-w.events.Errors:
			// Events may have been lost, so anything may have changed.
			if !open {
				return
			}
		case <-w.began:
		case <-settled:
			settled, overdue = nil, nil
			changed()
			continue
		case <-overdue:
			settled, overdue = nil, nil
			changed()
			continue
		}
		settled = time.After(quiet)
		if overdue == nil {
			overdue = time.After(longest)
		}
	}
}
