// Package session holds the state of one open document: its editor, its problems and its running machine.
// A session may be used only on the goroutine of its [Loop].
//
// It is internal to the application, and not part of the public API.
package session

import (
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/field"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
)

// Loop is the goroutine that owns the window.
type Loop interface {
	Now() time.Time
	// After calls do on the loop after a delay, unless it is cancelled first.
	After(wait time.Duration, do func()) (cancel func())
	// Background runs work on another goroutine, and then calls the function that work returns on the loop.
	Background(work func() (then func()))
}

// Change is a set of flags that say what has changed.
type Change uint8

// The kinds of change.
const (
	Document  Change = 1 << iota
	Selection        // of states, transitions, group boxes and notes
	Analysis         // the bundle, the problems or the program
	Run              // anything that the running machine shows
	View             // the camera, or how the graph is drawn
	Files            // which files there are, and whether they are saved

	Everything = Files<<1 - 1
)

// Has reports whether any of the given flags is set.
func (c Change) Has(flags Change) bool { return c&flags != 0 }

// Session is one open document.
type Session struct {
	*editor.Editor
	// Path is the document's file, or "" until it is saved. Title is its name in the window.
	Path, Title string
	Live        *sim.Live
	Result
	// Findings is how many findings the last search of the document had, or 0 if there was none.
	Findings int
	// AsUnreal is the preview's [runtime.Options.AsUnreal].
	AsUnreal bool
	// Picked is the path of the object that is selected in an editor other than the graph, or "".
	Picked model.Path
	// Folder is nil for a document that is not in a workspace.
	Folder Folder

	// together holds the paths of a multiple selection. It is only valid while its last path equals Picked.
	together []model.Path
	rows     edit.Items // the selected rows of a list that the graph does not show
	onChange func(*Session, Change)
	previous model.Document // the document at the last notification
}

// New opens a document. It calls onChange after every change to the session.
func New(doc model.Document, loop Loop, onChange func(*Session, Change)) *Session {
	s := &Session{Editor: editor.New(doc), Live: sim.NewLive(loop.Now), onChange: onChange, previous: doc}
	s.Bundle = model.BundleOf(doc)
	s.OnChange = func() {
		change := Selection
		if s.Document() != s.previous {
			change |= Document
		}
		if _, exists := field.Get(s.Document(), s.Picked); !exists {
			s.Picked = ""
		}
		s.deselectStaleRows(s.previous)
		s.previous = s.Document()
		s.Notify(change)
	}
	return s
}

// Notify notifies the panels of a change that was not made through the editor.
func (s *Session) Notify(change Change) { s.onChange(s, change) }

// SetResult stores a finished analysis. While the document has errors, the last valid program keeps running.
func (s *Session) SetResult(result Result) {
	s.Result = result
	if t, ok := result.Bundle.Root.Document.(*model.Timeline); ok && result.Program != nil {
		s.Live.LoadTimeline(t, result.Program)
	} else if result.Program != nil {
		s.Live.OpeningEvent = ""
		if def, ok := result.Bundle.Root.Document.(*model.Definition); ok && edit.HasEntrance(def) {
			s.Live.OpeningEvent = edit.EntranceEvent // by itself, the widget has no screen to send it
		}
		s.Live.Load(result.Program)
	}
	s.Notify(Analysis | Run)
}

// Pick selects the object at a path, for the editors that are not the graph.
func (s *Session) Pick(path model.Path) { s.PickAll([]model.Path{path}) }

// PickAll selects several objects of one kind together. The last becomes Picked.
func (s *Session) PickAll(paths []model.Path) {
	before := s.PickedPaths()
	s.Picked, s.together = "", slices.Clone(paths)
	if len(paths) > 0 {
		s.Picked = paths[len(paths)-1]
	}
	if !slices.Equal(before, s.PickedPaths()) {
		s.Notify(Selection)
	}
}

// PickedPaths returns the paths of all the objects that are selected in an editor other than the graph, with Picked last.
func (s *Session) PickedPaths() []model.Path {
	if s.Picked == "" {
		return nil
	}
	if !slices.Contains(s.together, s.Picked) {
		return []model.Path{s.Picked}
	}
	return slices.DeleteFunc(slices.Clone(s.together), func(path model.Path) bool {
		_, exists := field.Get(s.Document(), path)
		return !exists
	})
}

// AddAndPick applies an edit that appends an item to a list, and picks the new item. It reports whether the edit succeeded.
func (s *Session) AddAndPick(list model.Path, add edit.Edit) bool {
	slot, ok := field.Get(s.Document(), list)
	if !ok || s.Apply(add) != nil {
		return false
	}
	s.Pick(list.Index(slot.Value.Len()))
	return true
}

// DeletePicked removes the picked item from its list.
func (s *Session) DeletePicked() {
	picked := s.Picked
	if steps := picked.Steps(); len(steps) > 0 {
		s.Pick("")
		_ = s.Apply(edit.Remove(picked.Parent(), steps[len(steps)-1].Index)) // cannot fail: Picked always exists
	}
}

// Play calls a function that controls the running machine, and then notifies the panels.
func (s *Session) Play(do func(*sim.Live)) {
	do(s.Live)
	s.Notify(Run)
}

// Send sends an input to the running machine.
func (s *Session) Send(step model.Step) { s.Play(func(l *sim.Live) { l.Apply(step) }) }

// Focus is the document that the window is editing, together with the documents that it was opened from.
type Focus struct {
	*Session
	// Parents is empty unless the document was opened as a child machine or a track. The outermost parent comes first.
	Parents []*Session
}

// Outermost returns the outermost session, whose machine the preview runs.
func (f Focus) Outermost() *Session {
	if len(f.Parents) > 0 {
		return f.Parents[0]
	}
	return f.Session
}

// EnterDocument makes the run show a widget that runs the edited definition. If the document is not a definition, the nearest parent
// document that is a definition is used. If there is none, the run shows the outermost widget, except that a test keeps showing the
// widget that was entered.
func (f Focus) EnterDocument() {
	outermost := f.Outermost()
	for _, s := range slices.Backward(append(slices.Clone(f.Parents), f.Session)) {
		if s.Definition() != nil && outermost.Live.EnterFile(s.Path) {
			return
		}
	}
	if outermost.Document().FileKind() != model.SequenceFile {
		outermost.Live.Enter("")
	}
}

// Machine returns the running machine of the edited document, which may be a child or a track of the outermost one.
func (f Focus) Machine() (runtime.Machine, bool) { return f.Outermost().Live.Find(f.Path) }
