package canvas

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"wbpsm/canvas/apptheme"
	"wbpsm/canvas/diagram"
	"wbpsm/canvas/gesture"
	"wbpsm/canvas/scene"
	"wbpsm/model/geom"
)

// Graph shows a board, and hands it the pointer.
type Graph struct {
	Surface
	// Decorate adds what the board does not know of: the run, problems and a search.
	Decorate func(*diagram.Overlay)
	// OnCamera is called after the pointer has moved the camera, and OnRelease after a button has come up.
	OnCamera, OnRelease func()
	Now                 func() time.Time
	// PanKey is set while the key is down that makes the primary button pan.
	PanKey bool

	board         *gesture.Board
	inside, down  bool
	followsWindow bool
}

// NewGraph returns a graph with no board yet.
func NewGraph() *Graph {
	g := &Graph{}
	g.Draw, g.Least = g.draw, fyne.NewSize(120, 80)
	g.ExtendBaseWidget(g)
	return g
}

// SetBoard shows another board. One that was never shown is framed, again and again until the user moves the camera.
func (g *Graph) SetBoard(board *gesture.Board) {
	g.board, g.followsWindow = board, board != nil && board.Camera.Zoom == 0
	g.fit()
	g.Refresh()
}

// HoldCamera keeps the camera where it is when the view changes its size.
func (g *Graph) HoldCamera() { g.followsWindow = false }

// Resize implements [fyne.Widget].
func (g *Graph) Resize(size fyne.Size) {
	g.Surface.Resize(size)
	g.fit()
}

func (g *Graph) fit() {
	if g.board == nil {
		return
	}
	g.board.Camera.Size = sizeOf(g.Size())
	if g.followsWindow {
		g.board.FrameFirst()
		g.OnCamera()
	}
}

// Inside reports whether the pointer is over the graph.
func (g *Graph) Inside() bool { return g.inside }

// Down reports whether a button of the pointer went down on the graph and has not come up.
func (g *Graph) Down() bool { return g.down }

func (g *Graph) draw(geom.Point) *scene.Scene {
	colors := apptheme.Colors()
	if g.board == nil {
		return &scene.Scene{Background: colors.Canvas}
	}
	d, overlay := g.board.Diagram(), g.board.Overlay()
	g.Decorate(&overlay)
	return d.View(g.board.Camera, colors, overlay)
}

// handle lets the board act, and shows the result.
func (g *Graph) handle(act func(*gesture.Board) (changed bool)) {
	if g.board == nil {
		return
	}
	camera := g.board.Camera
	if act(g.board) {
		g.Refresh()
	}
	if g.board != nil && g.board.Camera != camera {
		g.followsWindow = false
		g.OnCamera()
	}
}

// MouseDown implements [desktop.Mouseable].
func (g *Graph) MouseDown(e *desktop.MouseEvent) {
	press := gesture.Pointer{
		At: pointOf(e.Position), Time: g.Now(), Pan: g.PanKey,
		Extend: e.Modifier&(fyne.KeyModifierShift|fyne.KeyModifierShortcutDefault) != 0,
	}
	switch e.Button {
	case desktop.MouseButtonSecondary:
		press.Button = gesture.Secondary
	case desktop.MouseButtonTertiary:
		press.Button = gesture.Middle
	}
	g.down, g.followsWindow = true, false
	g.handle(func(b *gesture.Board) bool { b.Down(press); return true })
}

// MouseUp implements [desktop.Mouseable].
func (g *Graph) MouseUp(*desktop.MouseEvent) { g.DragEnd() }

// Dragged implements [fyne.Draggable].
func (g *Graph) Dragged(e *fyne.DragEvent) { g.move(e.Position) }

// DragEnd implements [fyne.Draggable]. It comes even if the button is released off the widget.
func (g *Graph) DragEnd() {
	if g.down {
		// The button counts as down until the board has heard, since the toolkit has yet to move the focus.
		g.handle(func(b *gesture.Board) bool { b.Up(); return true })
		g.down = false
		g.OnRelease()
	}
}

func (g *Graph) move(to fyne.Position) {
	g.handle(func(b *gesture.Board) bool { return b.Move(pointOf(to)) })
}

// MouseIn implements [desktop.Hoverable].
func (g *Graph) MouseIn(e *desktop.MouseEvent) { g.MouseMoved(e) }

// MouseMoved implements [desktop.Hoverable]. A drag of the secondary button comes only this way.
func (g *Graph) MouseMoved(e *desktop.MouseEvent) {
	if g.inside = true; e.Button == 0 {
		g.DragEnd()
	}
	g.move(e.Position)
}

// MouseOut implements [desktop.Hoverable].
func (g *Graph) MouseOut() {
	g.inside = false
	g.handle(func(b *gesture.Board) bool { b.Leave(); return true })
}

// Scrolled implements [fyne.Scrollable]: the wheel zooms, and pans sideways or with Shift.
func (g *Graph) Scrolled(e *fyne.ScrollEvent) {
	by := geom.Pt(float64(e.Scrolled.DX), float64(e.Scrolled.DY))
	g.handle(func(b *gesture.Board) bool {
		if Modifiers()&fyne.KeyModifierShift != 0 || sideways(e.Scrolled) {
			b.Pan(by.Mul(2))
		} else {
			b.Zoom(notches(e.Scrolled.DY), pointOf(e.Position))
		}
		return true
	})
}

// Cursor implements [desktop.Cursorable].
func (g *Graph) Cursor() desktop.Cursor {
	if g.board == nil {
		return desktop.DefaultCursor
	}
	switch g.board.Hover().Zone {
	case diagram.Rim, diagram.EntryPill, diagram.AnyStatePill, diagram.WireStart, diagram.WireEnd:
		return desktop.CrosshairCursor
	case diagram.Wire, diagram.Grip, diagram.CommentGrip:
		return desktop.PointerCursor
	default:
		return desktop.DefaultCursor
	}
}
