package app

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/app/workspace"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/family"
	"wbpsm/panels/kit"
	"wbpsm/persist"
)

// OpenClass implements [graph.Host].
func (w *Window) OpenClass(state *model.State) {
	w.Descend(w.current.Bundle.Root, state.StateClass, model.ClassFile)
}

// MakeClass implements [graph.Host].
func (w *Window) MakeClass(state *model.State) {
	doc := w.current
	if doc.Path == "" {
		w.ask("Save the machine first", "A class is a file beside the machine's own.",
			choice{"Save…", func() { w.saveAs(doc, func() { w.MakeClass(state) }) }})
		return
	}
	name := kit.NewEntry("The class's name")
	name.Put(strings.Map(withoutReserved, string(state.StateName)))
	about := fmt.Sprintf("What %s does moves to a new file beside this one. Any state can then use it, with its own values for the parameters that you expose.", state.StateName)
	w.dialog("Make a class", kit.Column(kit.Inset, paragraph(about), name), dialogWidth, choice{"Make class", func() {
		if err := w.makeClass(doc, state.ID, strings.TrimSpace(name.Text)); err != nil {
			w.Fail("The class cannot be made", err)
		}
	}})
	if usual, ok := w.Canvas().Focused().(*kit.Button); ok {
		name.OnKey = func(key fyne.KeyName) bool {
			do := map[fyne.KeyName]func(){fyne.KeyReturn: usual.OnTap, fyne.KeyEscape: usual.OnEscape}[key]
			if do != nil {
				do()
			}
			return do != nil
		}
	}
	name.Begin(w.Canvas())
}

// reserved holds what some system refuses in a file's name.
const reserved = `/\:*?"<>|`

func withoutReserved(r rune) rune {
	if r < ' ' || strings.ContainsRune(reserved, r) {
		return -1
	}
	return r
}

// makeClass writes the class, makes the state use it, and opens it. Undo gives the state its fields back; the file stays.
func (w *Window) makeClass(doc *workspace.Document, id model.ID, name string) error {
	states := doc.Definition().States
	at := slices.IndexFunc(states, func(s *model.State) bool { return s.ID == id })
	switch {
	case at < 0:
		return errors.New("the state is no longer there")
	case model.IsNone(name) || strings.Map(withoutReserved, name) != name:
		return fmt.Errorf("a class needs a name that a file can have, without any of %s", reserved)
	}
	file := workspace.WithEnding(name, model.ClassFile)
	path, keys := filepath.Join(filepath.Dir(doc.Path), file), family.Of(doc.Bundle.Root)[0].Keys()
	data, err := persist.Encode(edit.ClassOf(states[at], func(name model.KeyName) (model.KeyType, bool) {
		if at := slices.IndexFunc(keys, func(key family.Key) bool { return model.Same(key.Name, name) }); at >= 0 {
			return keys[at].Type, true
		}
		return 0, false
	}), persist.LF)
	if err == nil {
		err = persist.Create(path, data)
	}
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already; choose another name, or set it as the state's class in the inspector", file)
	} else if err != nil {
		return err
	}
	if err := doc.Apply(edit.UseClass(id, model.Reference(file))); err != nil {
		return err
	}
	w.descendTo(path, func() {})
	return nil
}
