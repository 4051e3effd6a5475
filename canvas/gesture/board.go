// Package gesture is the graph editor without its Fyne widget: the pointer gestures and the graph's commands.
// A gesture only previews its result while it lasts, and edits the document once, when it ends. That makes it a single undo step,
// and lets it be cancelled without side effects.
//
// It is internal to the application, and not part of the public API.
package gesture

import (
	"cmp"
	"maps"
	"math"

	"wbpsm/canvas/arrange"
	"wbpsm/canvas/diagram"
	"wbpsm/canvas/input"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
)

// Host is what a [Board] needs from the panel that displays it.
type Host interface {
	// Rename lets the user type a new name for a state, or new text for a group box or a note.
	Rename(editor.Item)
	// Comment lets the user type the notes of a state.
	Comment(editor.Item)
	OpenChild(*model.State)
	OpenClass(*model.State)
	// Menu shows the context menu for what is under a point of the view.
	Menu(diagram.Hit, geom.Point)
	ShowMessage(string)
}

// noHost is the host of a board that is not displayed.
type noHost struct{}

func (noHost) Rename(editor.Item)           {}
func (noHost) Comment(editor.Item)          {}
func (noHost) OpenChild(*model.State)       {}
func (noHost) OpenClass(*model.State)       {}
func (noHost) Menu(diagram.Hit, geom.Point) {}
func (noHost) ShowMessage(string)           {}

// Board is the graph editor of one definition: its diagram, its camera and the gesture in progress.
type Board struct {
	Editor *editor.Editor
	Host   Host
	Camera diagram.Camera
	// Snap aligns moved and added items to the grid.
	Snap bool

	// committed is the document's diagram. preview, if not nil, is shown instead during a gesture or an animation.
	committed, preview *diagram.Diagram
	// stale is set when classes has changed, until committed has been rebuilt.
	classes diagram.Classes
	stale   bool
	// autoPlaced remembers the positions that were chosen for states that have none in the file.
	autoPlaced arrange.Corners
	// If the file's nodes overlapped when it was opened, original holds their positions and spreadCorners those shown instead.
	// isSpread stays set for as long as the document has the original positions.
	original, spreadCorners arrange.Corners
	isSpread                bool
	// unsaved holds the positions that are shown but are not in the document. The next edit of the graph saves them.
	unsaved arrange.Corners

	// drag is the gesture in progress. Cancelling it restores savedCamera and savedSelection.
	drag           input.Drag
	savedCamera    diagram.Camera
	savedSelection editor.Selection

	hover   diagram.Hit
	marquee *geom.Rect
	draft   *[2]geom.Point
	// movesStart is set if the draft is a wire whose start is being dragged.
	movesStart bool
	at         geom.Point // the pointer's last position in the view
	// pressedComment is the state whose comment received the last press, or the zero item.
	pressedComment editor.Item
	// origin is the state whose outgoing transitions the keyboard is stepping through.
	origin model.StateName
}

// NewBoard returns the board of an editor whose document is a definition.
func NewBoard(e *editor.Editor) *Board {
	return &Board{Editor: e, Host: noHost{}, Snap: true, autoPlaced: arrange.Corners{}}
}

// ShowClasses makes the nodes show what they inherit from the classes that the definition's file refers to.
func (b *Board) ShowClasses(file *model.File) { b.stale = b.classes.Read(file) || b.stale }

// Diagram returns what to draw.
func (b *Board) Diagram() *diagram.Diagram {
	b.sync()
	return cmp.Or(b.preview, b.committed)
}

// sync returns the diagram of the current document, and rebuilds it if necessary. A rebuild ends the gesture in progress.
func (b *Board) sync() *diagram.Diagram {
	def := b.Editor.Definition()
	if b.committed != nil && b.committed.Definition == def && !b.stale {
		return b.committed
	}
	corners := arrange.Stored(def)
	if b.committed == nil {
		b.original, b.spreadCorners = maps.Clone(corners), spreadOut(def, corners)
	}
	b.unsaved = arrange.Corners{}
	b.isSpread = b.spreadCorners != nil && len(corners) > 0 && isSubset(corners, b.original)
	for _, state := range def.States {
		_, stored := corners[state.ID]
		if corner, ok := b.autoPlaced[state.ID]; ok && !stored {
			b.unsaved[state.ID] = corner
		} else if stored && b.isSpread {
			b.unsaved[state.ID] = b.spreadCorners[state.ID]
		}
	}
	maps.Copy(corners, b.unsaved)
	if len(corners) < len(def.States) {
		missing := arrange.Missing(def, corners)
		for _, all := range []arrange.Corners{b.autoPlaced, b.unsaved, corners} {
			maps.Copy(all, missing)
		}
	}
	graph := b.classes.Graph(def)
	b.stale = false
	b.committed = graph.Place(graph.Arrange(corners), b.committed)
	b.endGesture()
	b.hover = diagram.Hit{}
	return b.committed
}

// isSubset reports whether others holds every entry of some.
func isSubset(some, others arrange.Corners) bool {
	for id, corner := range some {
		if other, ok := others[id]; !ok || other != corner {
			return false
		}
	}
	return true
}

// Overlay returns what the pointer and the selection add to the drawing.
func (b *Board) Overlay() diagram.Overlay {
	return diagram.Overlay{
		Selection: b.Editor.Selection(), Hover: b.hover, Marquee: b.marquee, Draft: b.draft, OffersAnyState: b.draft != nil && b.movesStart,
	}
}

// Hover returns what is under the pointer.
func (b *Board) Hover() diagram.Hit { return b.hover }

// Corners returns the position of every node.
func (b *Board) Corners() arrange.Corners {
	d := b.sync()
	corners := make(arrange.Corners, len(d.Corners))
	for i, state := range d.Definition.States {
		corners[state.ID] = d.Corners[i]
	}
	return corners
}

// Apply edits the graph, and shows the error if that fails. It reports whether the document changed.
func (b *Board) Apply(change edit.Edit) bool {
	return b.applyWith(b.Editor.Apply, b.withUnsaved(change))
}

// withUnsaved extends an edit so that it also saves the unsaved positions, unless the edit changes nothing.
func (b *Board) withUnsaved(change edit.Edit) edit.Edit {
	b.sync()
	unsaved := b.unsaved
	return edit.Edit{Name: change.Name, Apply: func(doc model.Document) (model.Document, error) {
		if next, err := change.Apply(doc); err != nil || next == doc || len(unsaved) == 0 {
			return next, err
		}
		return edit.Batch("", edit.Place("", unsaved), change).Apply(doc)
	}}
}

func (b *Board) applyWith(apply func(edit.Edit) error, change edit.Edit) bool {
	before := b.sync().Definition
	err := apply(change)
	after := b.Editor.Definition()
	switch {
	case err != nil:
		b.Host.ShowMessage("That cannot be done: " + err.Error() + ".")
	case len(before.Transitions) == 0 && len(after.Transitions) > 0 && len(before.States) > 1:
		b.Host.ShowMessage("That is the first transition. Until now every request was allowed; from now on only those that you draw are.")
	}
	return after != before
}

// snapped returns the nearest point of the grid, or the nearest whole point if snapping is off.
func (b *Board) snapped(p geom.Point) geom.Point {
	step := 1.0
	if b.Snap {
		step = diagram.GridStep
	}
	return geom.Pt(math.Round(p.X/step)*step, math.Round(p.Y/step)*step)
}

// showPreview shows an arrangement instead of the document's own, until the gesture ends.
func (b *Board) showPreview(a diagram.Arrangement) { b.preview = b.sync().Place(a, b.Diagram()) }

func arrangementEdit(name string, from *diagram.Diagram, to diagram.Arrangement) edit.Edit {
	corners := arrange.Corners{}
	for i, corner := range to.Corners {
		if corner != from.Corners[i] {
			corners[from.Definition.States[i].ID] = corner
		}
	}
	moved := func(old, next []geom.Rect) map[int]geom.Rect {
		rects := map[int]geom.Rect{}
		for i, r := range next {
			if r != old[i] {
				rects[i] = r
			}
		}
		return rects
	}
	boxes := edit.PlaceBoxes(name, moved(from.Groups, to.Groups), moved(from.Notes, to.Notes))
	if len(corners) == 0 {
		return boxes
	}
	return edit.Batch(name, edit.Place(name, corners), boxes)
}

func (b *Board) state(item editor.Item) *model.State {
	d := b.sync()
	if index, ok := d.IndexOf(item.ID); ok && item.Kind == editor.State {
		return d.Definition.States[index]
	}
	return nil
}
