package app

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"wbpsm/app/internal/workspace"
	"wbpsm/canvas/palette"
	"wbpsm/icons"
	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session"
)

// OpenChild implements [graph.Host].
func (w *Window) OpenChild(state *model.State) {
	effective := family.Inherit(w.current.Bundle.Root, state, nil)
	w.Descend(effective.ChildBase, effective.SubMachineDefinition, model.DefinitionFile)
}

// Descend opens a referenced file as a child of the current document, whose machine keeps running in the preview.
func (w *Window) Descend(from *model.File, ref model.Reference, kind model.FileKind) {
	file, err := from.Follow(ref, kind)
	if file == nil {
		w.Fail(fmt.Sprintf("%s cannot be opened", model.Spell(ref)), cmp.Or(err, errors.New("it names no file")))
		return
	}
	w.descendTo(file.Path, func() {})
}

func (w *Window) descendTo(path string, then func()) {
	parents := append(slices.Clone(w.parents), w.current.Session)
	w.openThen(path, func(doc *workspace.Document) {
		at := slices.Index(parents, doc.Session)
		if at >= 0 {
			parents = parents[:at]
		}
		w.tabs.wanted = nil
		w.show(doc, parents...)
		then()
	})
}

// showWithWidget shows a document. A child or track without a widget is opened beneath the file that provides one.
func (w *Window) showWithWidget(doc *workspace.Document) {
	w.show(doc)
	if parentPath := w.workspace.ParentWithWidget(doc); parentPath != "" {
		w.openThen(parentPath, func(parent *workspace.Document) {
			if w.current == doc {
				w.show(doc, parent.Session)
			}
		})
	}
}

func (w *Window) canGoBack() bool {
	return len(w.parents) > 0 || w.current != nil && w.current.Live.EnteredName() != ""
}

// goBack returns to the parent document or, in a test, from a nested widget to the whole screen.
func (w *Window) goBack() {
	if len(w.parents) > 0 {
		w.goBackTo(len(w.parents) - 1)
	} else {
		w.EnterNested("")
	}
}

func (w *Window) goBackTo(index int) {
	// Entering a nested widget keeps the tab, and so does leaving it.
	if w.focus().Outermost().Live.EnteredName() == "" || w.tabs.wanted == w.tabs.widget || w.tabs.wanted == w.tabs.motion {
		w.tabs.wanted = nil
	}
	w.show(w.workspace.DocumentOf(w.parents[index]), slices.Clone(w.parents[:index])...)
}

func (m *tabArea) buildBreadcrumbs(focus session.Focus) {
	const maxBreadcrumbs = 4
	m.breadcrumbs.Objects = nil
	for i, parent := range focus.Parents {
		if i >= len(focus.Parents)-maxBreadcrumbs || i == 0 {
			back := func() { m.w.goBackTo(i) }
			m.breadcrumbs.Add(kit.NewLink(kit.Small.Fit(parent.Title, 110), palette.Accent, back).WithTip("Go back to " + parent.Title))
			m.breadcrumbs.Add(kit.NewIcon(icons.Right, palette.Muted))
		}
	}
	title := focus.Title
	if focus.Path != "" {
		title = filepath.Base(focus.Path)
	}
	if title = kit.Small.Fit(title, 240); len(focus.Parents) == 0 && focus.Live.EnteredName() != "" {
		// A test stays open while one of its nested widgets is entered, so its own name leads back.
		back := kit.NewLink(title, palette.Accent, func() { m.w.EnterNested("") })
		m.breadcrumbs.Add(kit.Sized(0, 26, back.WithTip("Show the whole screen")))
		m.breadcrumbs.Add(kit.NewIcon(icons.Right, palette.Muted))
	} else {
		m.breadcrumbs.Add(kit.Sized(0, 26, kit.Pad(kit.Gap, 0, kit.NewLabel(title, kit.Small, palette.Text))))
	}
	if m.nestedText = nestedText(focus); m.nestedText != "" {
		m.nested.SetText(m.nestedText)
		m.breadcrumbs.Add(m.nested)
	}
	if status := m.testStatus; status.Text != "" && m.has(m.tester) {
		chip := kit.NewChip(status.Text, m.w.tester.ShowStatus).Tint(status.Tone).WithTip("Show this in the Tester tab.")
		m.breadcrumbs.Add(kit.Pad(kit.Gap, 0, chip))
	}
	m.topLine.Refresh()
}
