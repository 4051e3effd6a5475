package app

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"wbpsm/app/workspace"
	"wbpsm/panels/session"
)

// The functions here call then, which may be nil, only if all went well and the user did not cancel.

func (w *Window) save(doc *workspace.Document, then func()) {
	switch name := filepath.Base(doc.Path); {
	case doc.Path == "":
		w.saveAs(doc, then)
	case doc.HasComments():
		w.ask("Saving drops the comments in "+name, "The file has // or /* */ comments, which wbpsm cannot keep. A state's Notes field is kept.",
			choice{"Save without them", func() { w.write(doc, w.space.Save, then) }},
			choice{"Save as…", func() { w.saveAs(doc, then) }})
	default:
		w.write(doc, w.space.Save, then)
	}
}

func (w *Window) write(doc *workspace.Document, how func(*workspace.Document) error, then func()) {
	name, elsewhere := filepath.Base(doc.Path), choice{"Save as…", func() { w.saveAs(doc, then) }}
	overwrite := func(text string) choice {
		asked, content := doc.DiskError, doc.Document()
		return choice{text, func() {
			// The answer does not hold for what has reached the disk while the question was open.
			if w.space.Look(doc); doc.Document() != content || (doc.DiskError == nil) != (asked == nil) {
				w.save(doc, then)
			} else {
				w.write(doc, w.space.Overwrite, then)
			}
		}}
	}
	switch err := how(doc); {
	case errors.Is(err, workspace.ErrChangedOnDisk) && doc.Disk == workspace.Unreadable:
		w.ask(name+" cannot be read as it is on disk", briefly(doc.DiskError, filepath.Dir(doc.Path))+
			"\nSaving would write over what is there, which may be somebody's unfinished work.", elsewhere, overwrite("Overwrite"))
	case errors.Is(err, workspace.ErrChangedOnDisk):
		w.ask(name+" has changed on disk", "That change is undone here, so saving would write over it.",
			choice{"Merge it in", func() { w.mergeFromDisk(doc) }}, elsewhere, overwrite("Overwrite"))
	case errors.Is(err, workspace.ErrConflicts):
		w.ask(doc.Title+" has conflicts", conflictNews(doc)+" Saving now would drop the other side of each.",
			choice{"Show conflicts", func() { w.showConflicts(doc) }}, elsewhere, overwrite("Save mine"))
	case errors.Is(err, workspace.ErrJustMerged):
		w.ask(name+" has just changed on disk", "That change is now merged with your edits, without a conflict. Nothing is saved yet.",
			choice{"Save", func() { w.save(doc, then) }})
	case err != nil:
		w.ask(doc.Title+" was not saved", whyUnsaved(err)+"\nNothing is lost: your work is still here, and any old file is whole.",
			elsewhere, choice{"Try again", func() { w.write(doc, how, then) }})
	case then != nil:
		then()
	}
}

func whyUnsaved(err error) string {
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		return "The disk is full. Make some room, or save to another one.\n" + err.Error()
	}
	return err.Error()
}

func (w *Window) saveAs(doc *workspace.Document, then func()) {
	kind := doc.Document().FileKind()
	w.chooseTarget(doc.Title+kind.Ending(), func(chosen string) string { return workspace.WithEnding(chosen, kind) }, func(path string) {
		w.write(doc, func(doc *workspace.Document) error { return w.space.SaveAs(doc, path) }, func() {
			w.noteRecent(doc.Path)
			if w.dropClosed(); then != nil {
				then()
			}
		})
	})
}

// chooseTarget asks for a file to write, suggesting a name. Complete gives what was typed its ending.
func (w *Window) chooseTarget(name string, complete func(chosen string) string, then func(path string)) {
	w.choose(func(folder string) (string, error) { return w.chooser.SaveFile(folder, name) }, func(chosen string) {
		path := complete(chosen)
		// The system's dialog has asked only about the name as it was typed.
		if _, err := os.Stat(path); err == nil && path != chosen {
			w.ask(filepath.Base(path)+" already exists", "Saving would replace it.", choice{"Replace", func() { then(path) }})
		} else {
			then(path)
		}
	})
}

// saveEach saves documents one after the other, and stops at the first that is not saved.
func (w *Window) saveEach(docs []*workspace.Document, then func()) {
	if len(docs) > 0 {
		w.save(docs[0], func() { w.saveEach(docs[1:], then) })
	} else if then != nil {
		then()
	}
}

func (w *Window) unsaved() []*workspace.Document {
	return slices.DeleteFunc(slices.Clone(w.space.Documents), func(doc *workspace.Document) bool { return !doc.Unsaved() })
}

func (w *Window) reload(doc *workspace.Document) {
	if err := w.space.Reload(doc); err != nil {
		w.Fail(doc.Title+" cannot be reloaded", err)
	}
}

func (w *Window) mergeFromDisk(doc *workspace.Document) {
	if err := w.space.MergeFromDisk(doc); err != nil {
		w.Fail(doc.Title+" cannot be merged", err)
	}
}

func (w *Window) showConflicts(doc *workspace.Document) {
	if doc != w.current {
		w.show(doc)
	}
	w.showDiff()
	w.diff.ShowConflicts()
}

// settle asks about each document's unsaved work before it is lost.
func (w *Window) settle(docs []*workspace.Document, then func()) {
	if len(docs) == 0 {
		then()
		return
	}
	doc, next := docs[0], func() { w.settle(docs[1:], then) }
	if !doc.Unsaved() {
		next()
		return
	}
	title, message := "Save the changes to "+doc.Title+"?", "They are lost if you do not."
	if doc.Disk == workspace.Deleted {
		title, message = "Bring "+doc.Title+" back?", "Its file is no longer on disk, so it is lost unless you save it."
	}
	w.ask(title, message, choice{"Save", func() { w.save(doc, next) }}, choice{"Don't save", next})
}

func (w *Window) closeDocument() { w.closeOne(w.current) }

func (w *Window) closeOne(doc *workspace.Document) {
	w.Canvas().Unfocus()
	w.settle([]*workspace.Document{doc}, func() {
		w.keepCamera(doc)
		w.space.Close(doc)
		w.dropClosed()
	})
}

// dropClosed shows another document if the one on show, or one above it, is no longer open.
func (w *Window) dropClosed() {
	isClosed := func(s *session.Session) bool { return w.space.Of(s) == nil }
	switch open, above := w.space.Documents, len(w.trail)-1; {
	case w.current == nil:
	case !isClosed(w.current.Session) && !slices.ContainsFunc(w.trail, isClosed):
	case !isClosed(w.current.Session):
		w.show(w.current)
	case above >= 0 && !slices.ContainsFunc(w.trail, isClosed):
		w.show(w.space.Of(w.trail[above]), w.trail[:above]...)
	case len(open) > 0:
		w.show(open[len(open)-1])
	default:
		w.show(nil)
	}
}

func (w *Window) quit() {
	// A question is open already, perhaps this very one.
	if len(w.asking) > 0 {
		return
	}
	w.Canvas().Unfocus()
	w.settle(w.unsaved(), func() {
		w.space.Abandon()
		w.keepPreferences()
		w.stopFrame()
		w.Close()
	})
}
