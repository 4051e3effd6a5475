package lanes

import (
	"math"
	"time"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/field"
	"wbpsm/model/geom"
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

	// held is what was pressed, at the frame grabbed; number is the field that dragging it changes, from start.
	held    Piece
	grabbed float64
	number  model.Path
	start   int
	clicked time.Time
	at      geom.Point
}

// Timeline returns the document.
func (e *Editor) Timeline() *model.Timeline { return e.Document().(*model.Timeline) }

var draggedFields = map[Zone]string{Section: "Frame", Clip: "StartFrame", ClipEnd: "DurationFrames", BlendIn: "BlendInFrames", BlendOut: "BlendOutFrames"}

// Down presses the pointer.
func (e *Editor) Down(at geom.Point, now time.Time) {
	const doubleClick, slop = 400 * time.Millisecond, 4
	piece := e.View.At(e.Timeline(), at)
	twice := now.Sub(e.clicked) < doubleClick && at.Sub(e.at).Length() <= slop
	e.held, e.grabbed, e.clicked, e.at, e.number = piece, e.View.Frame(at.X), now, at, ""
	switch piece.Zone {
	case Ruler:
		e.Move(at)
	case Sweep:
		e.Host.Pick(piece.Path)
		_ = e.Apply(edit.Set(piece.Path.Field("bSweep"), !piece.On)) // the track was just hit, so it exists
	case Row:
		if e.Host.Pick(piece.Path); !twice {
			e.held = Piece{}
		}
	default:
		e.Host.Pick(piece.Path)
		if slot, ok := field.Get(e.Document(), piece.Path.Field(draggedFields[piece.Zone])); ok {
			e.number, e.start = piece.Path.Field(draggedFields[piece.Zone]), int(slot.Value.Int())
		}
	}
}

// Move follows the pointer while it is down.
func (e *Editor) Move(at geom.Point) {
	if e.held.Zone == Ruler {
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

// Up releases the pointer.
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

// Scroll zooms about the pointer; over the tracks' names it scrolls the rows, and sideways it pans.
func (e *Editor) Scroll(by, at geom.Point) {
	switch v := &e.View; {
	case math.Abs(by.X) > math.Abs(by.Y):
		v.First = max(0, v.First-2*by.X/v.Scale)
	case at.X < headWidth:
		v.Down = max(0, min(v.Down-by.Y, v.MostDown(e.Timeline())))
	default:
		*v = v.Zoomed(math.Pow(1.006, by.Y), at.X)
	}
}
