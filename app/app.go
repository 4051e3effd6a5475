// Package app is the window: its layout, its command table and its dialogs.
//
// It is internal to the application, and not part of the public API.
package app

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"

	"wbpsm/app/cli"
	"wbpsm/app/internal/journal"
	"wbpsm/icons"
)

const appID = "app.wbpsm.editor"

// Run opens the window on some files or a folder, and returns when it closes.
func Run(paths []string) error { return run(paths, journal.Delay, func(*Window) {}) }

func run(paths []string, journalPause time.Duration, started func(*Window)) error {
	if !hasDisplay() {
		return errors.New("there is no display to open the window on; run 'wbpsm --help' for the commands, which need none")
	}
	// A new account has no cache folder, and Fyne logs an error instead of creating one.
	if cache, err := os.UserCacheDir(); err == nil {
		_ = os.MkdirAll(cache, 0o700)
	}
	fyneapp.SetMetadata(fyne.AppMetadata{
		ID: appID, Name: "wbpsm", Version: cli.Version, Icon: icons.App, Migrations: map[string]bool{"fyneDo": true},
	})
	// The file that was double-clicked in the Finder arrives before there is a window.
	open := func(more ...string) { paths = append(paths, more...) }
	onFinderOpen(func(path string) { open(path) })
	a := fyneapp.NewWithID(appID)
	var w *Window
	j := journal.New(recoveryFolder(), journalPause, func(err error) { fyne.Do(func() { w.journalFailed(err) }) })
	// Fyne runs every event handler on this goroutine, so this catches their panics.
	defer flushJournalOnPanic(j)
	flushJournalOnSignal(j, a)
	w = NewWindow(a, mainLoop{j}, newNativeChooser(), examplesFolder())
	// A network drive may send no change events, and a project's assets are not watched.
	a.Lifecycle().SetOnEnteredForeground(func() {
		w.workspace.Rescan()
		w.workspace.ListProject()
	})
	a.Lifecycle().SetOnStarted(func() {
		if _, err := w.workspace.Watch(fyne.Do); err != nil {
			w.Fail("Changes on disk will go unnoticed", err)
		}
		w.watchForGames()
		open = w.Open
		open(paths...)
		w.useJournal(j)
		started(w)
	})
	w.ShowAndRun()
	return j.Close()
}

func examplesFolder() string {
	home, err := os.UserHomeDir()
	if err != nil {
		home = os.TempDir()
	}
	if info, err := os.Stat(filepath.Join(home, "Documents")); err == nil && info.IsDir() {
		home = filepath.Join(home, "Documents")
	}
	return filepath.Join(home, "wbpsm examples")
}

// hasDisplay must be checked before Fyne starts, because Fyne panics without a display.
func hasDisplay() bool {
	return runtime.GOOS == "windows" || runtime.GOOS == "darwin" || os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}

// mainLoop implements session.Loop on Fyne's main goroutine.
type mainLoop struct{ journal *journal.Journal }

func (mainLoop) Now() time.Time { return time.Now() }

func (mainLoop) After(wait time.Duration, do func()) (cancel func()) {
	var cancelled atomic.Bool
	timer := time.AfterFunc(wait, func() {
		fyne.Do(func() {
			if !cancelled.Load() {
				do()
			}
		})
	})
	return func() {
		cancelled.Store(true)
		timer.Stop()
	}
}

func (l mainLoop) Background(work func() (then func())) {
	go func() {
		defer flushJournalOnPanic(l.journal)
		fyne.Do(work())
	}()
}
