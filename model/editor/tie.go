package editor

import "wbpsm/model/edit"

// Tie makes one step of the steps of several editors: undoing or redoing any of them does the same to the others.
type Tie interface {
	// Follow brings the editors but one to where the change is made, or to where it is not.
	Follow(leader *Editor, made bool)
	// Cancel takes back the other editors' share of a run, and leaves no trace of it.
	Cancel()
}

// ContinueTied is [Editor.Continue] for this editor's share of a tie, which is never extended. The edit makes the
// tie's change, or takes it back.
func (e *Editor) ContinueTied(run Run, tie Tie, made bool, change edit.Edit) error {
	doc, err := e.try(run, change)
	if err == nil {
		e.keep(doc, step{name: change.Name, tie: tie, made: !made})
	}
	return err
}

// ApplyTied is [Editor.ContinueTied] as one step.
func (e *Editor) ApplyTied(tie Tie, made bool, change edit.Edit) error {
	e.EndRun()
	defer e.EndRun()
	return e.ContinueTied("step", tie, made, change)
}

// Cross undoes or redoes this editor's share of a tie, and reports whether it could: no other step may be in the way.
func (e *Editor) Cross(tie Tie, made bool) bool {
	e.EndRun()
	for _, way := range [][2]*[]step{{&e.done, &e.undone}, {&e.undone, &e.done}} {
		if steps := *way[0]; len(steps) > 0 && steps[len(steps)-1].tie == tie && steps[len(steps)-1].made == made {
			e.cross(way[0], way[1])
			return true
		}
	}
	return false
}
