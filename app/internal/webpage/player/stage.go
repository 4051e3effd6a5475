package player

import (
	"slices"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/canvas/widgetview"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/widget"
)

// largestZoom keeps a small widget from filling a large stage.
const largestZoom = 2.5

// stage draws the widget, and turns the pointer and the keys into the machine's inputs. Its points are in the browser's own pixels.
type stage struct {
	tree   *model.PartTree
	colors *palette.Palette
	// size is that of the canvas, and density is how many of the canvas's pixels make one of the browser's.
	size    geom.Point
	density float64
	// device is the screen that the reviewer chose, or the zero Device.
	device   widget.Device
	language string

	pose     runtime.Pose
	renderer widgetview.Renderer
	stream   scene.Stream
	// drawing is the last frame, or nil.
	drawing *widgetview.Drawing
	// frame is the rectangle of the widget at rest on framedScreen. isScreen is set if that is the whole screen.
	frame        geom.Rect
	framedScreen widget.Screen
	isScreen     bool

	// mouse is nil while the mouse is off the stage. hits holds the indexes of the parts that were last found under the pointer.
	mouse   *geom.Point
	hits    []int
	pressed bool
	// heldKey is the key that is pressing the focused part, or "".
	heldKey string
}

var arrows = map[string]model.NavigationDirection{
	"ArrowLeft": model.NavigateLeft, "ArrowRight": model.NavigateRight, "ArrowUp": model.NavigateUp, "ArrowDown": model.NavigateDown,
}

func (s *stage) hasParts() bool { return len(s.tree.Parts) > 0 }

func (s *stage) movePointer(in Input) {
	if s.mouse = nil; !in.Touch && (geom.Rect{Max: s.size}).Contains(in.At) {
		s.mouse = &in.At
	}
}

// configure takes an input that changes how the widget is shown.
func (s *stage) configure(in Input) {
	switch in.Kind {
	case "stageSize":
		s.size, s.density = in.At, in.Number
		s.stream.Invalidate()
	case "language":
		s.language = in.Name
	case "screen":
		s.device = widget.Device{}
		if at := slices.IndexFunc(widget.Devices(), func(d widget.Device) bool { return d.Name == in.Name }); at >= 0 {
			s.device = widget.Devices()[at]
		}
	}
}

// handle takes an input of the pointer or the keyboard.
func (s *stage) handle(live *sim.Live, in Input) (used bool) {
	if s.drawing == nil {
		return false
	}
	switch in.Kind {
	case "leave":
		s.mouse = nil
	case "press":
		s.press(live, in)
	case "release":
		s.movePointer(in)
		s.follow(live)
		s.release(live, s.partsAt(in.At))
	case "cancel":
		s.release(live, nil)
	case "keyDown":
		return s.typeKey(live, in)
	case "keyUp":
		if in.Name == s.heldKey {
			s.releaseKey(live, live.PartsAtFocus(s.drawing.Layout))
		}
	case "blur":
		s.releaseKey(live, nil)
	}
	return true
}

func (s *stage) partsAt(at geom.Point) []model.PartName {
	if s.hits = nil; !(geom.Rect{Max: s.size}).Contains(at) {
		return nil
	}
	s.hits = s.drawing.HitsAt(at)
	return s.drawing.PartsAt(at)
}

// navigable reports whether the widget has several parts for the focus to move between.
func (s *stage) navigable() bool { return s.drawing != nil && len(s.drawing.Focusable()) > 1 }

func (s *stage) press(live *sim.Live, in Input) {
	s.movePointer(in)
	s.follow(live)
	s.pressed = true
	live.PressOn(s.partsAt(in.At))
	// A lone button is left unfocused, so that it returns to rest when the pointer leaves it.
	if !in.Touch && s.navigable() {
		live.FocusPart(s.drawing.FocusAt(s.hits))
	}
}

func (s *stage) release(live *sim.Live, parts []model.PartName) {
	if s.pressed {
		s.pressed = false
		live.ReleaseOn(parts)
	}
}

func (s *stage) typeKey(live *sim.Live, in Input) (used bool) {
	direction, isArrow := arrows[in.Name]
	switch {
	case in.Name == "Escape":
		live.Focus(false)
		return true
	case in.Name == "Backspace":
		live.Back()
		return true
	case in.Name == "Enter" || in.Name == " ":
		// A key that is held down is typed again and again.
		if s.heldKey == "" {
			s.heldKey = in.Name
			live.Focus(true)
			live.PressOn(live.PartsAtFocus(s.drawing.Layout))
		}
		return true
	case isArrow && len(s.drawing.Focusable()) == 0:
		live.Focus(true)
		return true
	case isArrow:
	case in.Name != "Tab" || !s.navigable():
		return false
	case in.Shift:
		direction = model.NavigatePrevious
	default:
		direction = model.NavigateNext
	}
	s.releaseKey(live, nil)
	live.Navigate(direction)
	return true
}

// releaseKey ends the press of Enter or Space. With no parts, the press is cancelled.
func (s *stage) releaseKey(live *sim.Live, parts []model.PartName) {
	if s.heldKey != "" {
		s.heldKey = ""
		live.ReleaseOn(parts)
	}
}

func (s *stage) chosenScreen() widget.Screen {
	screen := widget.Screen{Size: widget.DefaultScreenSize}
	if s.device.Name != "" {
		screen = s.device.Screen(s.device.Scale())
	}
	screen.Language = s.language
	return screen
}

// follow tells a running machine the chosen screen's size, and which parts are under the mouse. Those can change while the mouse is
// still, because parts move. It reports whether the machine received an input.
func (s *stage) follow(live *sim.Live) bool {
	if s.drawing == nil || live.Rewound() {
		return false
	}
	live.SetViewport(s.chosenScreen().Size)
	var under []model.PartName
	if s.mouse != nil {
		under = s.partsAt(*s.mouse)
	}
	return live.Hover(under)
}

// setScreen lays the widget out for the chosen screen, but at the size that the machine has at the playhead, which a test may set.
func (s *stage) setScreen(live *sim.Live) {
	screen := s.chosenScreen()
	if size := live.Viewport(); size != screen.Size {
		screen = widget.Screen{Size: size, Language: screen.Language}
	}
	if screen != s.framedScreen {
		s.frame, s.framedScreen, s.renderer.Screen = widgetview.FrameOn(s.tree, screen), screen, screen
		s.isScreen = max(s.frame.Width(), s.frame.Height()) >= widgetview.MinScreenSide
	}
}

// aspect returns a [Panel.Aspect].
func (s *stage) aspect() float64 {
	if !s.isScreen {
		return 0
	}
	return s.frame.Width() / max(1, s.frame.Height())
}

func (s *stage) view() geom.Matrix {
	if !s.isScreen {
		return widgetview.FitFrame(s.frame, geom.Rect{Max: s.size}, largestZoom)
	}
	zoom := s.size.X / s.frame.Width()
	return geom.Translate(s.frame.Min.Mul(-1)).Then(geom.Scale(zoom, zoom))
}

// draw returns the stage's picture, or nil if it has not changed.
func (s *stage) draw(live *sim.Live) []float32 {
	if !s.hasParts() {
		return nil
	}
	if s.setScreen(live); s.size.X <= 0 || s.size.Y <= 0 {
		return nil
	}
	m, _ := live.Machine()
	live.Pose(&s.pose)
	s.renderer.Interaction = live.Interaction().In(m, s.hits)
	s.drawing = s.renderer.Draw(s.tree, s.pose.Looks, s.view())
	// The script fills the canvas with the backdrop's colour, so only a checkered backdrop has items.
	picture := widgetview.Backdrop(s.size, s.colors)
	picture.Add(s.drawing.Items...)
	return s.stream.Encode(picture.Items, geom.Scale(s.density, s.density))
}
