package gesture

import (
	"wbpsm/canvas/diagram"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/field"
	"wbpsm/model/geom"
)

// ShowClasses lets the cards show the classes that the definition's file leads to.
func (b *Board) ShowClasses(file *model.File) { b.stale = b.classes.Read(file) || b.stale }

// AddConduit is [Board.AddState] for a conduit.
func (b *Board) AddConduit(near geom.Point) {
	name, corner := edit.FreeName(b.Editor.Definition(), field.States, "Conduit"), b.freeCorner(near, diagram.CardSize)
	b.addAndName(edit.AddConduit(model.StateName(name), &corner), editor.State)
}
