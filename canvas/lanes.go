package canvas

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"wbpsm/canvas/lanes"
	"wbpsm/model/geom"
)

// Lanes shows a timeline, and hands its editor the pointer.
type Lanes struct {
	Surface
	// Editor may be nil. OnScroll is called when the user has zoomed or scrolled it.
	Editor   *lanes.Editor
	OnScroll func()
	Now      func() time.Time
}

// NewLanes returns a widget with no editor yet. Give it a Draw function.
func NewLanes() *Lanes {
	l := &Lanes{}
	l.Least = fyne.NewSize(240, 80)
	l.ExtendBaseWidget(l)
	return l
}

func (l *Lanes) handle(act func(*lanes.Editor)) {
	if l.Editor != nil {
		act(l.Editor)
		l.Refresh()
	}
}

// MouseDown implements [desktop.Mouseable].
func (l *Lanes) MouseDown(e *desktop.MouseEvent) {
	l.handle(func(editor *lanes.Editor) { editor.Down(pointOf(e.Position), l.Now()) })
}

// MouseUp implements [desktop.Mouseable].
func (l *Lanes) MouseUp(*desktop.MouseEvent) { l.DragEnd() }

// Dragged implements [fyne.Draggable].
func (l *Lanes) Dragged(e *fyne.DragEvent) {
	l.handle(func(editor *lanes.Editor) { editor.Move(pointOf(e.Position)) })
}

// DragEnd implements [fyne.Draggable].
func (l *Lanes) DragEnd() { l.handle((*lanes.Editor).Up) }

// Scrolled implements [fyne.Scrollable].
func (l *Lanes) Scrolled(e *fyne.ScrollEvent) {
	by := geom.Pt(float64(e.Scrolled.DX), float64(e.Scrolled.DY))
	if Modifiers()&fyne.KeyModifierShift != 0 && by.X == 0 {
		by = geom.Pt(by.Y, 0)
	}
	l.handle(func(editor *lanes.Editor) {
		editor.Scroll(by, pointOf(e.Position))
		l.OnScroll()
	})
}
