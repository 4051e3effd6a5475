package app

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"wbpsm/app/internal/follow"
	"wbpsm/canvas/palette"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
	"wbpsm/panels/preview"
	"wbpsm/runtime/replay"
	"wbpsm/runtime/session"
	"wbpsm/runtime/sim"
)

// This file tells the user about the game: that it runs, which screens it has, and how the replay of one is going.

var recordingFiles = fileFilter{"Recordings of a game", []string{replay.Ending}}

// updateGameBanner reports whether the banner changed.
func (m *tabArea) updateGameBanner() bool {
	w, f := m.w, m.w.following.current
	switch running := w.screensToOffer(); {
	case f != nil && f.started && w.focus().Outermost() == f.doc.Session:
		text, tone := f.describe()
		if f.status != follow.Running && len(running) > 0 {
			return m.setGameBanner(text+" The game is running "+namesOf(running)+".", tone, "Follow", w.followRunning,
				preview.BackText, w.stopFollowing)
		}
		return m.setGameBanner(text, tone, "Other screens…", func() { w.PickGame(nil) }, preview.BackText, w.stopFollowing)
	case f != nil && f.started:
		shown := strings.ToLower(f.doc.Live.Source())
		return m.setGameBanner(f.doc.Title+" shows the "+shown+". This file has its own live preview.", palette.Accent,
			"Show the "+shown, func() { w.showOn(m.debugger, w.following.current.doc) }, "Stop following", w.stopFollowing)
	case len(running) > 0:
		return m.setGameBanner("The game is running "+namesOf(running)+".", palette.Green,
			"Follow", w.followRunning, "Dismiss", w.dismissRunning)
	}
	return m.gameBanner.Set("", palette.Accent)
}

// setGameBanner makes the buttons only if the text is new, since it is called for every frame.
func (m *tabArea) setGameBanner(text string, tone palette.Tone, first string, doFirst func(), second string, doSecond func()) bool {
	return m.gameBanner.Text() != text && m.gameBanner.Set(text, tone, kit.NewChip(first, doFirst), kit.NewChip(second, doSecond))
}

// describe says what the window shows, and anything that makes it less than the truth.
func (f *follower) describe() (string, palette.Tone) {
	name, tone := words.FileTitle(f.tail.Source.Path), palette.Purple
	text := map[follow.Status]string{
		follow.Running: "Following " + name + " in the running game.",
		follow.Silent:  "This is a recording of " + name + ". The game is not running here: it has quit, crashed or been paused.",
		follow.Ended:   "The game has closed " + name + ". This is its recording, which you can rewind.",
	}[f.status]
	if f.err != nil {
		text, tone = "This recording of "+name+" cannot be read further: "+trimFolder(f.err, filepath.Dir(f.tail.Path))+".", palette.Red
	}
	text = words.JoinNonEmpty(" ", text, f.version.String())
	if f.otherUntil > 0 && f.version.IsExact() {
		text += " Until " + sim.FormatTime(f.otherUntil) + " it had another version of the pack."
	}
	if !f.version.IsExact() && f.err == nil {
		tone = palette.Amber
	}
	if mismatches := f.doc.Live.Mismatches(); mismatches.Count > 0 {
		return text + " " + mismatches.String(), palette.Red
	}
	return text, tone
}

// screensToOffer returns the running screens, unless the user has dismissed them all.
func (w *Window) screensToOffer() []follow.Screen {
	f := &w.following
	running := xslices.Filter(f.screens, func(s follow.Screen) bool {
		return s.Status == follow.Running && (f.current == nil || s.Path != f.current.tail.Path)
	})
	// A game opens screens all the time, so one that is new does not bring the banner back while a dismissed one runs.
	if slices.ContainsFunc(running, func(s follow.Screen) bool { return f.dismissed[s.Path] }) {
		return nil
	}
	return running
}

func namesOf(screens []follow.Screen) string {
	return words.ListUpTo(3, xslices.Distinct(xslices.Map(screens, func(s follow.Screen) string { return words.FileTitle(s.Source) })))
}

func (w *Window) dismissRunning() {
	w.following.dismissed = xslices.Set(xslices.Map(w.screensToOffer(), func(s follow.Screen) string { return s.Path }))
	w.refresh(session.View)
}

// followRunning follows the running screen, or asks which if there are several.
func (w *Window) followRunning() {
	if running := w.screensToOffer(); len(running) == 1 {
		w.followRecording(running[0].Path, nil)
	} else {
		w.PickGame(nil)
	}
}

// PickGame implements [debugger.Host].
func (w *Window) PickGame(below fyne.CanvasObject) {
	const width = 380
	picker := kit.Picker{Prompt: "Follow a screen of the game"}
	if len(w.following.screens) == 0 {
		picker.Prompt = "No game has recorded in Saved/Wbpsm yet"
	}
	for _, screen := range w.following.screens {
		detail := screen.Status.String()
		if screen.Status != follow.Running {
			detail = fmt.Sprint(detail, " ", screen.Modified.Format("2 Jan "+time.TimeOnly))
		}
		picker.Add(kit.Option{
			Text: strings.TrimSuffix(filepath.Base(screen.Path), filepath.Ext(screen.Path)), Detail: detail,
			Current: w.following.current != nil && w.following.current.tail.Path == screen.Path,
			Choose:  func() { w.followRecording(screen.Path, nil) },
		})
	}
	picker.Add(kit.Option{Text: "Open a recording…", Choose: func() { w.chooseFile(recordingFiles, func(path string) { w.Open(path) }) }})
	picker.Add(kit.Option{Text: "How to follow a game", Choose: func() { w.showManual("follow.md") }})
	if below == nil {
		below = w.tabs.buttons
	}
	picker.Show(w.Canvas(), kit.Below(below), width)
}
