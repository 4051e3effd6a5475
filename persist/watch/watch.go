// Package watch tells when something has changed in a set of folders.
//
// It is part of the application's interior, not of the offered API.
package watch

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quiet is how long a burst of events must pause before it is reported, and longest how long it may go on.
	quiet   = 60 * time.Millisecond
	longest = time.Second
)

// Watcher watches folders, not files, because most programs save by renaming a new file over the old one.
type Watcher struct {
	events *fsnotify.Watcher
	done   chan struct{}
}

// New starts a watcher. It calls changed on a goroutine of its own, once for each burst of changes.
func New(changed func()) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &Watcher{events: events, done: make(chan struct{})}
	go w.run(changed)
	return w, nil
}

// Watch replaces the set of folders. For one that does not exist it watches the nearest that does, to see it return.
func (w *Watcher) Watch(folders []string) {
	watched := w.events.WatchList()
	wanted := make([]string, 0, len(folders))
	for _, folder := range folders {
		// The list of watches holds clean paths.
		folder = filepath.Clean(folder)
		for !slices.Contains(watched, folder) && w.events.Add(folder) != nil && filepath.Dir(folder) != folder {
			folder = filepath.Dir(folder)
		}
		wanted = append(wanted, folder)
	}
	for _, folder := range watched {
		if !slices.Contains(wanted, folder) {
			_ = w.events.Remove(folder)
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
			if strings.HasPrefix(filepath.Base(event.Name), ".") {
				continue
			}
		case _, open := <-w.events.Errors:
			// Events may have been lost, so anything may have changed.
			if !open {
				return
			}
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
