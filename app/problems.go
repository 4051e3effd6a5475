package app

import (
	"wbpsm/canvas/palette"
	"wbpsm/model/validate"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session"
)

// This file opens and closes the Problems pane. Only the user does that, since a pane that came by itself would move the tab above it.

// ShowProblems implements [graph.Host].
func (w *Window) ShowProblems() {
	const minHeight = 180
	w.docks.problems.Extent = max(w.docks.problems.Extent, minHeight)
	w.openProblems()
}

func (w *Window) openProblems() {
	w.CloseUses()
	w.docks.problems.Collapsed, w.tabs.problemsWanted = false, true
	w.docks.problems.Refresh()
	w.refresh(session.Files)
}

func (w *Window) toggleProblems() {
	if !w.showsProblems() {
		w.openProblems()
		return
	}
	w.CloseUses()
	if w.tabs.problemsWanted = false; !w.tabs.shown.tall {
		w.docks.problems.Toggle()
	}
	w.refresh(session.Files)
}

func (w *Window) showsProblems() bool {
	return w.tabs.hasRoomForProblems() && !w.docks.problems.Collapsed
}

func (m *tabArea) hasRoomForProblems() bool {
	return m.shown != nil && (!m.shown.tall || m.problemsWanted || m.w.search.doc != nil)
}

// hasUnlistedErrors reports whether the document has errors that nothing lists. The Tester tab shows a test's errors at their steps.
func (m *tabArea) hasUnlistedErrors() bool {
	atSteps := m.shown == m.tester && m.w.tested() != nil
	return !atSteps && !m.w.showsProblems() && validate.Count(m.w.current.Problems, validate.Error) > 0
}

// showFirstError puts an error in the banner, and reports whether that changed.
func (m *tabArea) showFirstError() bool {
	problems := m.w.current.Problems
	first, _ := xslices.Find(problems, func(d validate.Diagnostic) bool { return d.Severity == validate.Error })
	text := first.Message
	if others := validate.Count(problems, validate.Error) - 1; others > 0 {
		text += " And " + words.Count(others, "other error") + "."
	}
	return m.banner.Set(text, palette.Red, kit.NewChip("Show the problems", m.w.openProblems))
}
