package app

import (
	"path/filepath"
	"slices"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/family"
)

// OpenClass implements [graph.Host].
func (w *Window) OpenClass(state *model.State) {
	w.Descend(w.current.Bundle.Root, state.StateClass, model.ClassFile)
}

// MakeClass implements [graph.Host]. Undo gives the state its fields back; the file stays.
func (w *Window) MakeClass(state *model.State) {
	doc, keys := w.current, family.Of(w.current.Bundle.Root)[0].Keys()
	class := edit.ClassOf(state, func(name model.KeyName) (model.KeyType, bool) {
		if at := slices.IndexFunc(keys, func(key family.Key) bool { return model.Same(key.Name, name) }); at >= 0 {
			return keys[at].Type, true
		}
		return 0, false
	})
	w.writeBeside("Make a class of "+string(state.StateName)+", for any state to use", string(state.StateName), class, func(path string) {
		if err := doc.Apply(edit.UseClass(state.ID, model.Reference(filepath.Base(path)))); err != nil {
			w.Fail("The class cannot be used", err)
			return
		}
		w.descendTo(path, func() {})
	})
}
