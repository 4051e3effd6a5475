package app

import (
	"context"
	"path/filepath"

	"wbpsm/app/internal/workspace"
	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/runtime/sim"
)

// ShowDebugger implements [debugger.Host].
func (w *Window) ShowDebugger() { w.tabs.show(w.tabs.debugger) }

// SaveRecording implements [debugger.Host].
func (w *Window) SaveRecording(capture sim.Capture) {
	if w.focus().Outermost().Document().FileKind() == model.WidgetFile {
		w.Fail("The recording cannot be saved as a test", sim.ErrNoDefinition)
		return
	}
	if capture.Subject() == "" {
		w.ask("The machine has no file yet", "A test refers to its machine by its file. Save the machine, and then the recording.",
			choice{"Save the machine…", func() { w.saveAs(w.workspace.DocumentOf(w.focus().Outermost()), nil) }})
		return
	}
	w.runWithProgress("Making the test", "The recording cannot be saved", func(ctx context.Context, _ progressFunc) (func(), error) {
		// A document without a file holds absolute paths; saving it makes them relative.
		capture := capture.Shortened(ctx)
		sequence, err := capture.Sequence(ctx, model.Reference(filepath.ToSlash(capture.Subject())))
		save := func() { w.saveSequence(sequence, capture.Subject()) }
		if departure := capture.Departure(ctx); departure != "" {
			return func() {
				w.ask("The test differs from the game", departure+" Either the machine has changed since, or the game did something "+
					"that a test cannot, such as refusing a change in its guard.", choice{"Save it anyway", save})
			}, err
		}
		return save, err
	})
}

func (w *Window) saveSequence(sequence *model.Sequence, subject string) {
	title := words.FileTitle(subject) + "Recording"
	complete := func(chosen string) string { return workspace.WithEnding(chosen, model.SequenceFile) }
	w.chooseTarget(title+model.SequenceFile.Ending(), complete, func(path string) {
		w.showOn(w.tabs.tester, w.workspace.Create(title, sequence))
		w.saveTo(w.current, path, nil)
	})
}
