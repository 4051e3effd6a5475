package canvas

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"wbpsm/canvas/mock"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/canvas/skin"
	"wbpsm/model"
	"wbpsm/model/geom"
)

// Show is what a stage shows.
type Show struct {
	Widget *model.Widget
	// File holds the widget, and leads to its images.
	File *model.File
	// Looks is the pose; with none, the widget is at rest.
	Looks []model.Look
	// Caption stands in the corner.
	Caption string
}

// Scene draws a show on a stage of a size, and returns the drawing of its widget too.
func (s Show) Scene(size geom.Point) (*scene.Scene, *mock.Drawing) {
	const largest = 2.5
	colors, stage := skin.Colors(), geom.Rect{Max: size}
	drawing := mock.Draw(s.Widget, s.File, s.Looks, mock.Fit(s.Widget, stage, min(largest, max(1, size.X/420))))
	picture := &scene.Scene{Background: colors.Stage}
	picture.Add(drawing.Items...)
	if s.Caption != "" {
		font, green := scene.Font{Size: 10.5}, palette.Dark.Tone(palette.Green)
		text := font.Fit(s.Caption, size.X-34)
		chip := geom.XYWH(8, 8, font.Width(text)+18, 19)
		picture.Add(
			scene.Box{Rect: chip, Radius: 10, Fill: palette.Mix(colors.Stage, green, 0.2)},
			scene.Text{At: chip.Center(), Align: 0.5, Text: text, Font: font, Color: green})
	}
	// A frame in the colour of the pane rounds the stage's corners.
	picture.Add(scene.Box{Rect: stage.Grow(4), Radius: 12, Stroke: colors.Pane, StrokeWidth: 4})
	return picture, drawing
}

// Stage shows a widget mock, and tells which of its parts the pointer is on.
type Stage struct {
	Surface
	OnHover func([]model.PartName)
	OnPress func(down bool)

	show func() Show
}

// NewStage returns a stage that asks what to show whenever it draws.
func NewStage(show func() Show) *Stage {
	s := &Stage{show: show}
	s.Least = fyne.NewSize(120, 70)
	s.Draw = func(size geom.Point) *scene.Scene {
		picture, _ := show().Scene(size)
		return picture
	}
	s.ExtendBaseWidget(s)
	return s
}

func (s *Stage) hover(at fyne.Position) {
	size, p := sizeOf(s.Size()), pointOf(at)
	if _, drawing := s.show().Scene(size); (geom.Rect{Max: size}).Contains(p) {
		s.OnHover(drawing.PartsAt(p))
	} else {
		s.OnHover(nil)
	}
}

// MouseIn implements [desktop.Hoverable].
func (s *Stage) MouseIn(e *desktop.MouseEvent) { s.hover(e.Position) }

// MouseMoved implements [desktop.Hoverable].
func (s *Stage) MouseMoved(e *desktop.MouseEvent) { s.hover(e.Position) }

// MouseOut implements [desktop.Hoverable].
func (s *Stage) MouseOut() { s.OnHover(nil) }

// MouseDown implements [desktop.Mouseable].
func (s *Stage) MouseDown(e *desktop.MouseEvent) {
	if s.hover(e.Position); e.Button == desktop.MouseButtonPrimary {
		s.OnPress(true)
	}
}

// MouseUp implements [desktop.Mouseable].
func (s *Stage) MouseUp(*desktop.MouseEvent) { s.OnPress(false) }

// Dragged implements [fyne.Draggable], so that a release off the stage is heard too.
func (s *Stage) Dragged(e *fyne.DragEvent) { s.hover(e.Position) }

// DragEnd implements [fyne.Draggable].
func (s *Stage) DragEnd() { s.OnPress(false) }
