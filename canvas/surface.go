// Package canvas holds the thin widgets that show scenes: the graph, the preview's stage and plain pictures.
//
// It is part of the application's interior, not of the offered API.
package canvas

import (
	"image"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas/scene"
	"wbpsm/model/geom"
)

// Surface shows a scene as one image, which is many times quicker than an object for each shape.
type Surface struct {
	widget.BaseWidget
	// Draw returns the scene for a size, both in the toolkit's units.
	Draw func(size geom.Point) *scene.Scene
	// Least is the smallest size that the surface takes.
	Least fyne.Size

	painter scene.Painter
	pixels  *image.RGBA
}

// NewSurface returns a surface that takes no input.
func NewSurface(least fyne.Size, draw func(size geom.Point) *scene.Scene) *Surface {
	s := &Surface{Draw: draw, Least: least}
	s.ExtendBaseWidget(s)
	return s
}

// CreateRenderer implements [fyne.Widget].
func (s *Surface) CreateRenderer() fyne.WidgetRenderer {
	raster := fynecanvas.NewRaster(s.paint)
	raster.ScaleMode = fynecanvas.ImageScalePixels
	return widget.NewSimpleRenderer(raster)
}

// MinSize implements [fyne.Widget].
func (s *Surface) MinSize() fyne.Size { return s.Least }

func (s *Surface) paint(width, height int) image.Image {
	bounds := image.Rect(0, 0, max(width, 1), max(height, 1))
	if s.pixels == nil || s.pixels.Rect != bounds {
		s.pixels = image.NewRGBA(bounds)
	}
	if size := sizeOf(s.Size()); size.X > 0 && size.Y > 0 {
		scale := float64(width) / size.X
		s.painter.Paint(s.pixels, s.Draw(size), geom.Scale(scale, scale))
	}
	return s.pixels
}

func sizeOf(s fyne.Size) geom.Point      { return geom.Pt(float64(s.Width), float64(s.Height)) }
func pointOf(p fyne.Position) geom.Point { return geom.Pt(float64(p.X), float64(p.Y)) }

// Position returns a point as the toolkit has them.
func Position(p geom.Point) fyne.Position { return fyne.NewPos(float32(p.X), float32(p.Y)) }

// Modifiers returns the modifier keys that are down, for the events that do not say.
func Modifiers() fyne.KeyModifier {
	if driver, ok := fyne.CurrentApp().Driver().(interface{ CurrentKeyModifiers() fyne.KeyModifier }); ok {
		return driver.CurrentKeyModifiers()
	}
	return 0
}
