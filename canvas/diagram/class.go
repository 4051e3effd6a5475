package diagram

import (
	"maps"
	"reflect"

	"wbpsm/model"
	"wbpsm/model/family"
)

// Classes lets cards show what their states take from classes. The zero value knows none.
type Classes struct {
	file *model.File
	docs map[model.Reference]model.Document
	// applied spares each edit the work for the states that it left alone.
	applied map[*model.State]family.State
}

// Read takes the classes that a file leads to, and reports whether they differ from those before.
func (c *Classes) Read(file *model.File) bool {
	docs := map[model.Reference]model.Document{}
	for link, result := range file.Links {
		if link.Kind == model.ClassFile && result.File != nil {
			docs[link.Reference] = result.File.Document
		}
	}
	if maps.EqualFunc(docs, c.docs, func(a, b model.Document) bool { return reflect.DeepEqual(a, b) }) {
		return false
	}
	*c = Classes{file: file, docs: docs}
	return true
}

func (c *Classes) apply(states []*model.State) []family.State {
	shown, applied := make([]family.State, len(states)), map[*model.State]family.State{}
	for i, state := range states {
		if shown[i] = (family.State{State: state, Own: state}); c.docs[state.StateClass] == nil {
			continue
		}
		known, ok := c.applied[state]
		if !ok {
			known = family.Inherit(c.file, state, nil)
		}
		shown[i], applied[state] = known, known
	}
	c.applied = applied
	return shown
}
