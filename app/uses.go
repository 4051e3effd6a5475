package app

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/app/internal/workspace"
	"wbpsm/model/field"
	"wbpsm/model/uses"
	"wbpsm/panels/kit"
	"wbpsm/panels/usage"
	"wbpsm/runtime/session"
)

// search is the list of a name's uses. It replaces the Problems pane while it is open.
type search struct {
	*usage.Panel
	// doc is the document that the search started from, or nil while the list is closed.
	doc   *workspace.Document
	name  uses.Name
	found workspace.Found
}

func (w *Window) problemsOrUses() fyne.CanvasObject {
	w.search.Panel = usage.New(w)
	w.search.View.Hide()
	return container.NewStack(w.problems.View, w.search.View)
}

// FindUses implements [form.Host].
func (w *Window) FindUses(name uses.Name) {
	w.ShowProblems()
	w.search.doc, w.search.name = w.current, name
	w.updateUses(session.Analysis)
}

// updateUses repeats the search once an edit has been analysed, because the edit may have moved the uses.
func (w *Window) updateUses(change session.Change) {
	s := &w.search
	switch {
	case s.doc == nil || !change.Has(session.Analysis|session.Files):
	case !slices.Contains(w.workspace.Documents, s.doc):
		w.CloseUses()
	default:
		w.workspace.FindUses(s.doc, s.name, w.showUses)
	}
}

func (w *Window) showUses(found workspace.Found) {
	s := &w.search
	if s.doc == nil {
		return
	}
	// If the name was renamed where the search started, or a rename was undone, search for the new name.
	if len(found.Uses) == 0 {
		if now := nameAt(s.doc, s.name); now != s.name.Text {
			s.name.Text = now
			w.updateUses(session.Analysis)
			return
		}
	}
	s.found = found
	w.problems.View.Hide()
	s.View.Show()
	s.Show(found.Symbol)
}

// nameAt returns the name that is now at old's path, or old's text if there is none.
func nameAt(doc *workspace.Document, old uses.Name) string {
	now := old.Text
	field.EachName(doc.Document(), old.Space, func(use field.Use) {
		if use.Path() == old.At {
			now = use.Name
		}
	})
	return now
}

// CloseUses implements [usage.Host].
func (w *Window) CloseUses() {
	w.search.doc, w.search.found = nil, workspace.Found{}
	w.search.View.Hide()
	w.problems.View.Show()
}

// GoToUse implements [usage.Host].
func (w *Window) GoToUse(use uses.Use) {
	if doc := w.search.found.Open[use.File]; doc != w.current && slices.Contains(w.workspace.Documents, doc) {
		w.show(doc)
	}
	w.Reveal(use.File, use.Path)
}

// RenameUses implements [usage.Host].
func (w *Window) RenameUses(name string) error {
	s := &w.search
	if len(s.found.Uses) == 0 {
		return errors.New("nothing has that name any more")
	}
	// If possible the rename is made in the current document, so that its Undo reverts it.
	doc, old := s.doc, s.found.Name
	at := slices.IndexFunc(s.found.Uses, func(u uses.Use) bool { return s.found.Open[u.File] == w.current && !u.Ambiguous })
	if at >= 0 && doc != w.current {
		doc, old.At = w.current, s.found.Uses[at].Path
	}
	if err := w.workspace.Rename(doc, old, name); err != nil {
		return err
	}
	s.name.Space, s.name.Text = old.Space, name
	w.updateUses(session.Analysis)
	return nil
}

// chooseName offers every name in the document, with the selected one highlighted.
func (w *Window) chooseName() {
	selected := w.current.Picked
	if items := w.current.SelectedItems(); len(items) > 0 {
		selected = items[0].First()
	}
	file := w.current.Bundle.Root.WithDocument(w.current.Document())
	w.showPicker(kit.PickerOf("Find the uses of a state, clip, key, part, tag…", uses.Names(file), func(name uses.Name) kit.Option {
		isSelected := selected != "" && name.At.Parent() == selected
		return kit.Option{Text: name.Text, Detail: name.Space.String(), Current: isSelected, Choose: func() { w.FindUses(name) }}
	}))
}
