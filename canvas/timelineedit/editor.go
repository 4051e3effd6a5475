package timelineedit

import (
	"math"

	"wbpsm/canvas/pointer"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/field"
)

// Host is what the editor needs of the panel around it.
type Host interface {
	Pick(model.Path)
	Seek(frame float64)
	// AddAt offers to add a section or a clip to a track, at a frame.
	AddAt(track model.Path, frame int)
}

const dragging editor.Run = "timeline drag"

// Editor is a timeline's view, and whatever the pointer is doing in it.
type Editor struct {
	*editor.Editor
	Host Host
	View View
	// Zoomed is set once the user has chosen a view.
	Zoomed bool

	// held is what was pressed, at the frame grabbed; number is the field that dragging it changes, from start.
	held    Piece
	grabbed float64
	number  model.Path
	start   int
}

// Timeline returns the document.
func (e *Editor) Timeline() *model.Timeline { return e.Document().(*model.Timeline) }

var draggedFields = map[Zone]string{Section: "Frame", Clip: "StartFrame", ClipEnd: "DurationFrames", BlendIn: "BlendInFrames", BlendOut: "BlendOutFrames"}

// Down implements [pointer.Handler].
func (e *Editor) Down(press pointer.Event) {
	piece := e.View.At(e.Timeline(), press.At)
	e.held, e.grabbed, e.number = piece, e.View.Frame(press.At.X), ""
	switch piece.Zone {
	case Ruler:
		e.Move(press)
	case Sweep:
		e.Host.Pick(piece.Path)
		_ = e.Apply(edit.Set(piece.Path.Field("bSweep"), !piece.On)) // the track was just hit, so it exists
	case Row:
		if e.Host.Pick(piece.Path); !press.Twice {
			e.held = Piece{}
		}
	default:
		e.Host.Pick(piece.Path)
		if slot, ok := field.Get(e.Document(), piece.Path.Field(draggedFields[piece.Zone])); ok {
			e.number, e.start = piece.Path.Field(draggedFields[piece.Zone]), int(slot.Value.Int())
		}
	}
}

// Move implements [pointer.Handler].
func (e *Editor) Move(to pointer.Event) {
	if at := to.At; e.held.Zone == Ruler {
		e.Host.Seek(math.Round(e.View.Frame(max(at.X, headWidth))))
	} else if e.number != "" {
		way, name := e.View.Frame(at.X)-e.grabbed, "Move in time"
		if e.held.Zone == BlendOut {
			way = -way
		}
		frame := wholeFrame(float64(e.start) + way)
		switch e.held.Zone {
		case ClipEnd:
			frame = max(frame, 1)
		case BlendIn, BlendOut:
			frame, name = min(frame, e.roomToBlend()), "Change blend"
		default:
		}
		if e.Continue(dragging, edit.Batch(name, edit.Set(e.number, frame))) != nil {
			e.Up()
		}
	}
}

// roomToBlend returns how many frames of the held clip its other blend leaves.
func (e *Editor) roomToBlend() int {
	slot, ok := field.Get(e.Document(), e.held.Path)
	if !ok {
		return 0
	}
	clip := slot.Value.Interface().(model.TimelineClip)
	if e.held.Zone == BlendIn {
		return max(0, clip.DurationFrames-clip.BlendOutFrames)
	}
	return max(0, clip.DurationFrames-clip.BlendInFrames)
}

// Up implements [pointer.Handler].
func (e *Editor) Up() {
	held := e.held
	e.held, e.number = Piece{}, ""
	if e.EndRun(); held.Zone == Row {
		e.Host.AddAt(held.Path, wholeFrame(e.grabbed))
	}
}

// Cancel takes back the drag under way, and reports whether there was one.
func (e *Editor) Cancel() bool {
	was := e.number != ""
	e.CancelRun(dragging)
	e.held, e.number = Piece{}, ""
	return was
}

// Busy reports whether something is being dragged, under which the view must hold still.
func (e *Editor) Busy() bool { return e.held.Zone != Outside }

// Nudge moves the section or clip at a path by some frames.
func (e *Editor) Nudge(path model.Path, frames int) {
	for _, zone := range []Zone{Section, Clip} {
		at := path.Field(draggedFields[zone])
		if slot, ok := field.Get(e.Document(), at); ok {
			_ = e.Apply(edit.Batch("Move in time", edit.Set(at, wholeFrame(float64(slot.Value.Int())+float64(frames))))) // it exists
		}
	}
}

// Wheel implements [pointer.Handler]: it zooms about the pointer, scrolls the rows over their names, and pans with Shift.
func (e *Editor) Wheel(at pointer.Event, notches float64) {
	const step = 50
	e.Zoomed = true
	switch v := &e.View; {
	case at.Shift:
		v.First = max(0, v.First-step*notches/v.Scale)
	case at.At.X < headWidth:
		v.Down = max(0, min(v.Down-step*notches, v.MostDown(e.Timeline())))
	default:
		*v = v.Zoomed(math.Pow(1.16, notches), at.At.X)
	}
}
