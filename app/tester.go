package app

import (
	"path/filepath"

	"wbpsm/app/internal/workspace"
	"wbpsm/canvas/diagram"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/runtime/session"
	"wbpsm/runtime/session/suite"
)

// This file implements the Tester tab's Host interface.

// fallbackTab returns the tab that opens for a kind of file that has no editor of its own.
func (m *tabArea) fallbackTab(focus session.Focus) *tab {
	if focus.Session != nil && focus.Document().FileKind() == model.SequenceFile {
		return m.tester
	}
	return m.details
}

// showEditor shows the document's own editor. For a test, it opens the tested file.
func (w *Window) showEditor() {
	if w.tested() != nil {
		w.openTested(nil)
	} else {
		w.tabs.show(nil)
	}
}

// Tests implements [tester.Host].
func (w *Window) Tests() []suite.Test { return w.workspace.Tests() }

// TestsRan implements [tester.Host]. The result is shown above the tabs, so that it is visible from the graph too.
func (w *Window) TestsRan() {
	if message := w.tester.StatusChip(); message != w.tabs.testStatus {
		w.tabs.testStatus = message
		if w.current != nil {
			w.tabs.buildBreadcrumbs(w.focus())
		}
	}
	w.refresh(session.Files)
}

// ShowTester implements [tester.Host].
func (w *Window) ShowTester() { w.tabs.show(w.tabs.tester) }

// RunAlone implements [tester.Host].
func (w *Window) RunAlone() { w.showOn(w.tabs.tester, w.current) }

func (w *Window) showOn(t *tab, doc *workspace.Document) {
	w.tabs.wanted = t
	w.show(doc)
}

// OpenTest implements [tester.Host].
func (w *Window) OpenTest(test suite.Test) {
	show := func(doc *workspace.Document) { w.showOn(w.tabs.tester, doc) }
	if doc := w.workspace.DocumentOf(test.Session); doc != nil {
		show(doc)
	} else {
		w.openThen(test.Path, show)
	}
}

// OpenToVerify implements [tester.Host].
func (w *Window) OpenToVerify(file *model.File) {
	w.openThen(file.Path, func(doc *workspace.Document) { w.showOn(w.tabs.tester, doc) })
}

// OpenTested implements [tester.Host].
func (w *Window) OpenTested() { w.openTested(w.tabs.tester) }

// tested returns the file that the current document tests, or nil.
func (w *Window) tested() *model.File {
	if w.current == nil || w.current.Document().FileKind() != model.SequenceFile {
		return nil
	}
	return w.current.Bundle.Root.Driven()
}

func (w *Window) openTested(on *tab) {
	if file := w.tested(); file != nil {
		w.openThen(file.Path, func(doc *workspace.Document) { w.showOn(on, doc) })
	}
}

// CreateTest implements [tester.Host]. A test refers to a file, so a machine that has none is saved first.
func (w *Window) CreateTest(subject *model.File, title string, build func(model.Reference) *model.Sequence) {
	create := func(path string) {
		sequence := build(model.Reference(filepath.ToSlash(path)))
		w.showOn(w.tabs.tester, w.workspace.Create(title, sequence))
	}
	if doc := w.current; subject.Path == "" {
		w.askToSaveFirst(doc, "A test is a separate file that refers to the machine's file.", func() { create(doc.Path) })
	} else {
		create(subject.Path)
	}
}

// testedHealth returns the chip for a failing test, and otherwise health.
func (w *Window) testedHealth(health diagram.Chip, path string, doc *workspace.Document) diagram.Chip {
	var open *session.Session
	if doc != nil {
		open = doc.Session
	}
	if entry, ok := w.tester.Suite.Find(path, open); ok && !entry.Passed() {
		return diagram.Chip{Text: entry.FirstFailure(), Tone: palette.Red}
	}
	return health
}
