package app

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"wbpsm/app/internal/follow"
	"wbpsm/app/internal/workspace"
	"wbpsm/model"
	"wbpsm/persist"
	"wbpsm/runtime/replay"
	"wbpsm/runtime/session"
	"wbpsm/runtime/sim"
)

// This file feeds a game's recording to the run of the document that it was made with.

const (
	listingInterval = time.Second
	// quietInterval is the time between two reads of a recording that has stopped growing.
	quietInterval = 250 * time.Millisecond
)

// following is the window's side of following a game.
type following struct {
	lister  *follow.Lister
	screens []follow.Screen
	// dismissed holds the paths of the running screens that the user does not want to be told about.
	dismissed map[string]bool
	// current is nil unless a recording is being followed.
	current *follower
}

// follower reads one recording into the run of one document.
type follower struct {
	tail *follow.Tail
	doc  *workspace.Document
	// version is that of the game's pack now. otherUntil is when the game last gave up one that the replay did not have, or 0.
	version    follow.Version
	otherUntil time.Duration
	// grewAt is when the file last grew after it had been read to its end.
	grewAt time.Time
	status follow.Status
	// started is set once the run shows the recording, and wasLatest once a read has reached the file's end.
	started, wasLatest bool
	// err is why the recording cannot be read any further.
	err error
}

// watchForGames lists the recordings of the open folder's project from now on.
func (w *Window) watchForGames() {
	w.listGames(func() { w.loop.After(listingInterval, w.watchForGames) })
}

func (w *Window) listGames(then func()) {
	f, publisher := &w.following, w.publisher()
	if publisher == nil {
		f.lister, f.screens = nil, nil
		then()
		return
	}
	if f.lister == nil || f.lister.Root != publisher.Root() {
		f.lister = &follow.Lister{Root: publisher.Root()}
	}
	lister, now := f.lister, w.loop.Now()
	w.loop.Background(func() func() {
		screens := lister.List(now)
		return func() {
			before := f.screens
			f.screens = screens
			if !slices.EqualFunc(before, screens, func(a, b follow.Screen) bool { return a.Path == b.Path && a.Status == b.Status }) {
				w.refresh(session.View)
			}
			then()
		}
	})
}

// followRecording opens the file that a recording was made with, and shows the recording in its Debugger tab. then may be nil.
func (w *Window) followRecording(path string, then func()) {
	folder, resolver := w.workspace.Folder, persist.Resolver{Cache: w.workspace.Cache()}
	w.showFirstFile, w.project.showFirst = false, false
	w.loop.Background(func() func() {
		source, err := follow.FindSource(path, folder, resolver)
		return func() {
			if err != nil {
				w.Fail(filepath.Base(path)+" cannot be opened", err)
			} else {
				tail := &follow.Tail{Path: path, Source: source}
				w.openThen(source.Machine, func(doc *workspace.Document) { w.startFollowing(tail, doc) })
			}
			if then != nil {
				then()
			}
		}
	})
}

func (w *Window) startFollowing(tail *follow.Tail, doc *workspace.Document) {
	w.stopFollowing()
	f := &follower{tail: tail, doc: doc, status: follow.Silent}
	if slices.ContainsFunc(w.following.screens, func(s follow.Screen) bool { return s.Path == tail.Path && s.Status == follow.Running }) {
		f.grewAt = w.loop.Now()
	}
	w.following.current = f
	w.readGame(f)
}

func (w *Window) stopFollowing() {
	if f := w.following.current; f != nil {
		w.following.current = nil
		f.doc.Play((*sim.Live).StopFollowing)
	}
}

// dropFollowerIfLeft forgets the recording once the user has restarted the run, branched from it or closed its document.
func (w *Window) dropFollowerIfLeft() {
	if f := w.following.current; f != nil && (f.started && !f.doc.Live.Following() || w.workspace.DocumentOf(f.doc.Session) == nil) {
		w.following.current = nil
	}
}

// readGame takes the next step of following, and schedules the one after it. Nothing more is read until the run has played what it has,
// so while the user rewinds or pauses, the rest waits in the file and not in memory.
func (w *Window) readGame(f *follower) {
	if w.dropFollowerIfLeft(); w.following.current != f {
		return
	}
	again := func(wait time.Duration) { w.loop.After(wait, func() { w.readGame(f) }) }
	switch live := f.doc.Live; {
	case live.BehindGame() && (live.Paused() || live.Rewound() || live.Pinned() != ""):
		again(quietInterval)
	case live.BehindGame():
		f.doc.Play((*sim.Live).CatchUp)
		again(time.Millisecond)
	case f.err == nil:
		var edited *model.Bundle
		if f.doc.Program != nil {
			edited = f.doc.Bundle
		}
		w.loop.Background(func() func() {
			update, err := f.tail.Read(edited)
			return func() {
				if w.dropFollowerIfLeft(); w.following.current == f {
					again(w.showGameUpdate(f, update, err))
				}
			}
		})
	}
}

// showGameUpdate plays what a read has brought, and returns how long to wait before the next.
func (w *Window) showGameUpdate(f *follower, update follow.Update, err error) time.Duration {
	before, isFirst := f.status, !f.started
	f.note(update, err, w.loop.Now())
	if !f.started {
		w.following.current = nil
		w.Fail(filepath.Base(f.tail.Path)+" cannot be opened", cmp.Or(err, errors.New("the file is empty")))
		return 0
	}
	if update.Grew || err != nil || f.doc.Live.JoiningGame() {
		f.doc.Live.Follow(update.Batch, update.IsLatest)
		f.doc.Live.SetGameRunning(f.status == follow.Running)
		if isFirst {
			w.showOn(w.tabs.debugger, f.doc)
		}
		f.doc.Play((*sim.Live).CatchUp)
	} else if f.status != before {
		f.doc.Play(func(l *sim.Live) { l.SetGameRunning(f.status == follow.Running) })
		w.refresh(session.View)
	}
	switch {
	case !update.IsLatest:
		return time.Millisecond
	case f.status == follow.Running:
		return sim.Frame
	}
	return quietInterval
}

// note keeps what the banner says about a read.
func (f *follower) note(update follow.Update, err error, now time.Time) {
	for _, version := range update.Versions {
		if version.Call.Do == replay.Create {
			f.otherUntil = 0
		} else if !f.version.IsExact() {
			f.otherUntil = version.Call.Time
		}
		f.version, f.started = version, true
	}
	if update.Grew && f.wasLatest {
		f.grewAt = now
	}
	f.wasLatest, f.err = f.wasLatest || update.IsLatest, err
	if errors.Is(err, fs.ErrNotExist) {
		f.err = fmt.Errorf("%s is no longer on disk", filepath.Base(f.tail.Path))
	}
	switch {
	case update.Ended:
		f.status = follow.Ended
	case now.Sub(f.grewAt) < follow.Silence:
		f.status = follow.Running
	default:
		f.status = follow.Silent
	}
}
