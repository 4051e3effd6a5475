package widgetview

import (
	"cmp"
	"image/color"
	"math"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/runtime/widget"
)

// Show describes everything that a stage displays: a widget in a pose, the camera, and the marks drawn over it.
type Show struct {
	// Tree is nil for an empty stage.
	Tree *model.PartTree
	// Looks is the pose; with none, the widget is at rest.
	Looks []model.Look
	// Ghosts holds the poses of the onion skins, which are drawn faintly and with outlines.
	Ghosts [][]model.Look
	// Outlined holds the indexes of the parts that are highlighted with an outline.
	Outlined []int
	// Caption is drawn in the top left corner, and Hint at the bottom.
	Caption, Hint string
	Camera
	Screen widget.Screen
	// ScreenEdge draws a line around a widget that fills the screen.
	ScreenEdge  bool
	Interaction widget.Interaction
	// Renderer is kept by the view from frame to frame, so that unchanged parts are not drawn again. It may be nil for a picture that is
	// drawn once.
	Renderer *Renderer
}

func (s Show) renderer() *Renderer {
	r := s.Renderer
	if r == nil {
		r = &Renderer{}
	}
	r.Screen, r.Interaction, r.marksStandIns = s.Screen, s.Interaction, true
	return r
}

// Draw draws the widget alone, where it stands on a stage of a size. The renderer's next frame overwrites the drawing.
func (s Show) Draw(size geom.Point) *Drawing {
	return s.renderer().Draw(s.tree(), s.Looks, s.View(size))
}

// Place is [Show.Draw] for a caller that needs only to know where the parts are.
func (s Show) Place(size geom.Point) *widget.Layout {
	return s.renderer().place(s.tree(), s.Looks, s.View(size))
}

// Widget returns the widget on the stage, or nil.
func (s Show) Widget() *model.Widget { return s.tree().Widget }

func (s Show) tree() *model.PartTree { return cmp.Or(s.Tree, &model.PartTree{}) }

// Camera is the zoom and pan of a stage. Its zero value fits the widget into the stage.
type Camera struct {
	// Zoom is how large the widget is drawn, about the middle of the stage. Pan moves it from there.
	Zoom float64
	Pan  geom.Point
}

const minZoom, maxZoom = 0.05, 32

// Zoomed returns the camera after the mouse wheel has turned by some notches. The point of the stage under the pointer, at, does not
// move.
func (s Show) Zoomed(size, at geom.Point, notches float64) Camera {
	before := s.View(size).XX
	zoom, fixed := max(minZoom, min(before*math.Pow(1.2, notches), maxZoom)), at.Sub(size.Mul(0.5))
	return Camera{zoom, fixed.Sub(fixed.Sub(s.Pan).Mul(zoom / before))}
}

// Framing returns a camera with which r, a rectangle in the stage's current coordinates, fills most of the stage.
func (s Show) Framing(size geom.Point, r geom.Rect) Camera {
	const share, largest = 0.6, 4
	before := s.View(size).XX
	zoom := max(minZoom, min(largest, before*share*min(size.X/max(r.Width(), 1), size.Y/max(r.Height(), 1))))
	return Camera{zoom, size.Mul(0.5).Add(s.Pan).Sub(r.Center()).Mul(zoom / before)}
}

// View returns the matrix from the widget's space to a stage of a size.
func (s Show) View(size geom.Point) geom.Matrix {
	const largest = 2.5
	stage := geom.Rect{Max: size}
	view := geom.Identity
	if len(s.tree().Parts) > 0 {
		frame, room := s.renderer().frameOf(s.Tree), roomToMove(stage)
		if s.ScreenEdge && max(frame.Width(), frame.Height()) >= MinScreenSide {
			room = size.Mul(0.98) // a screen stays where it is
		}
		view = fitFrame(frame, room, stage.Center(), min(largest, max(1, size.X/420)))
	}
	factor := cmp.Or(s.Zoom, view.XX) / view.XX
	center := stage.Center()
	return view.Then(geom.Translate(center.Mul(-1))).Then(geom.Scale(factor, factor)).Then(geom.Translate(center.Add(s.Pan)))
}

// Scene returns the whole picture for a stage of the given size, and also the drawing of the widget alone.
func (s Show) Scene(size geom.Point, colors *palette.Palette) (*scene.Scene, *Drawing) {
	s.Renderer = s.renderer()
	drawing, picture := s.Draw(size), Backdrop(size, colors)
	picture.Incremental = true
	var outlines []scene.Item
	if s.ScreenEdge && drawing.FillsScreen() {
		outlines = append(outlines, Outline(&drawing.Parts[0], 1, palette.Fade(colors.BackdropInk(), 0.4)))
	}
	picture.Add(s.Renderer.WithOnionSkins(s.Ghosts)...)
	picture.Add(outlines...)
	for _, i := range s.Outlined {
		if i < len(drawing.Parts) {
			picture.Add(Outline(&drawing.Parts[i], 1.5, palette.Dark.Tone(palette.Purple)))
		}
	}
	if s.Caption != "" {
		font, green := scene.Font{Size: 11, Bold: true}, palette.Dark.Tone(palette.Green)
		text := font.Fit(s.Caption, size.X-34)
		textColor := palette.Mix(green, palette.Dark.Tone(palette.Text), 0.6)
		chip := geom.XYWH(8, 8, font.Width(text)+18, 19)
		picture.Add(
			scene.Box{Rect: chip, Radius: 10, Fill: palette.Mix(colors.Stage, green, 0.3)},
			scene.Text{At: chip.Center(), Align: 0.5, Text: text, Font: font, Color: textColor})
	}
	if s.Hint != "" {
		font := scene.Font{Size: 11}
		text := font.Fit(s.Hint, size.X-26)
		chip := geom.XYWH((size.X-font.Width(text))/2-9, size.Y-23, font.Width(text)+18, 19)
		picture.Add(
			scene.Box{Rect: chip, Radius: 10, Fill: palette.Fade(colors.Stage, 0.8)},
			scene.Text{At: chip.Center(), Align: 0.5, Text: text, Font: font, Color: palette.Dark.Tone(palette.Muted)})
	}
	return picture, drawing
}

// Outline returns a line around the part.
func Outline(p *widget.Placed, width float64, ink color.NRGBA) scene.Line {
	corners := p.Corners()
	return scene.Line{Points: append(corners[:], corners[0]), Width: width, Color: ink}
}

// Backdrop returns an empty stage of a size.
func Backdrop(size geom.Point, colors *palette.Palette) *scene.Scene {
	return &scene.Scene{Background: colors.BackdropColor(), Items: checkers(geom.Rect{Max: size}, colors)}
}

// BackdropIn returns the backdrop of a small stage with rounded corners.
func BackdropIn(frame geom.Rect, radius float64, colors *palette.Palette) []scene.Item {
	return append([]scene.Item{scene.Box{Rect: frame, Radius: radius, Fill: colors.BackdropColor()}}, checkers(frame, colors)...)
}

// checkers returns the lighter squares of the backdrop, if it is checkered.
func checkers(frame geom.Rect, colors *palette.Palette) []scene.Item {
	if colors.Backdrop != palette.CheckeredBackdrop {
		return nil
	}
	return alternateSquares(frame, 14, color.NRGBA{R: 0x74, G: 0x74, B: 0x74, A: 0xFF})
}

// alternateSquares returns every other square of a checkered rectangle.
func alternateSquares(frame geom.Rect, side float64, fill color.NRGBA) (squares []scene.Item) {
	for row := 0; float64(row)*side < frame.Height(); row++ {
		y := frame.Min.Y + float64(row)*side
		for x := frame.Min.X + float64(row%2)*side; x < frame.Max.X; x += 2 * side {
			squares = append(squares, scene.Box{Rect: geom.XYWH(x, y, min(side, frame.Max.X-x), min(side, frame.Max.Y-y)), Fill: fill})
		}
	}
	return squares
}
