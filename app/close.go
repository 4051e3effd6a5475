package app

import (
	"maps"
	"path/filepath"
	"slices"

	"wbpsm/app/internal/workspace"
	"wbpsm/canvas/gesture"
	"wbpsm/runtime/session"
)

// confirmUnsaved asks whether to save each document that has unsaved changes. It calls then unless the user cancels.
func (w *Window) confirmUnsaved(docs []*workspace.Document, then func()) {
	if len(docs) == 0 {
		then()
		return
	}
	doc, next := docs[0], func() { w.confirmUnsaved(docs[1:], then) }
	if !doc.Unsaved() {
		next()
		return
	}
	title, message := "Save the changes to "+doc.Title+"?", "They are lost if you do not."
	if doc.Path != "" { // a machine and its widget often have the same title
		message = "The changes to " + filepath.Base(doc.Path) + " are lost if you do not."
	}
	if doc.Disk == workspace.Deleted {
		title, message = "Bring "+doc.Title+" back?", "Its file is no longer on disk, so it is lost unless you save it."
	}
	w.ask(title, message, choice{"Save", func() { w.save(doc, next) }}, choice{"Don't save", next})
}

func (w *Window) closeDocument(doc *workspace.Document) {
	w.Canvas().Unfocus()
	w.confirmUnsaved(append([]*workspace.Document{doc}, w.workspace.EditedFrom(doc)...), func() {
		w.saveCamera(doc)
		for _, declined := range w.workspace.EditedFrom(doc) {
			w.workspace.Close(declined)
		}
		w.workspace.Close(doc)
		w.dropClosed()
	})
}

// dropClosed shows another document if the current one, or one of its parents, has been closed.
func (w *Window) dropClosed() {
	isClosed := func(s *session.Session) bool { return w.workspace.DocumentOf(s) == nil }
	maps.DeleteFunc(w.Boards, func(s *session.Session, _ *gesture.Board) bool { return isClosed(s) })
	w.parts.Forget(isClosed)
	open, parent := w.workspace.Documents, len(w.parents)-1
	switch {
	case w.current == nil:
	case !isClosed(w.current.Session) && !slices.ContainsFunc(w.parents, isClosed):
	case !isClosed(w.current.Session):
		w.show(w.current)
	case parent >= 0 && !slices.ContainsFunc(w.parents, isClosed):
		w.show(w.workspace.DocumentOf(w.parents[parent]), w.parents[:parent]...)
	case len(open) > 0:
		w.show(open[len(open)-1])
	default:
		w.show(nil)
	}
}

func (w *Window) quit() {
	// A dialog is already open, perhaps the one that asks about saving.
	if len(w.dialogs) > 0 {
		return
	}
	w.Canvas().Unfocus()
	w.confirmUnsaved(w.unsaved(), func() {
		w.finishPublishing()
		w.workspace.Abandon()
		w.savePreferences()
		w.cancelFrame()
		w.Close()
	})
}
