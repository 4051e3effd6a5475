// Package widgetview turns a posed widget into a display list, alone or on a stage.
//
// It is internal to the application, and not part of the public API.
package widgetview

import (
	"cmp"
	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/runtime/widget"
)

// Drawing is a widget in a pose.
type Drawing struct {
	Items []scene.Item
	*widget.Layout
}

// Bounds returns the rectangle of the view around all that is painted, and whether anything is.
func (d *Drawing) Bounds() (bounds geom.Rect, found bool) {
	for _, item := range d.Items {
		r, shows := item.(*scene.Element).Bounds()
		if !shows {
			continue
		}
		if found {
			r = r.Union(bounds)
		}
		bounds, found = r, true
	}
	return bounds, found
}

// Fit returns the matrix that centres a widget at rest on a stage, with room around it to move in.
func Fit(tree *model.PartTree, stage geom.Rect, largest float64) geom.Matrix {
	if len(tree.Parts) == 0 {
		return geom.Identity
	}
	return FitFrame(Frame(tree), stage, largest)
}

// FitFrame is [Fit] for a widget whose [Frame] is known.
func FitFrame(frame, stage geom.Rect, largest float64) geom.Matrix {
	return fitFrame(frame, roomToMove(stage), stage.Center(), largest)
}

// roomToMove returns the most of a stage that a widget at rest may take.
func roomToMove(stage geom.Rect) geom.Point { return geom.Pt(0.8*stage.Width(), 0.74*stage.Height()) }

func fitFrame(frame geom.Rect, room, center geom.Point, largest float64) geom.Matrix {
	zoom := min(largest, room.X/max(frame.Width(), 1), room.Y/max(frame.Height(), 1))
	return geom.Translate(frame.Center().Mul(-1)).Then(geom.Scale(zoom, zoom)).Then(geom.Translate(center))
}

// MinScreenSide is the length from which a widget is taken for a whole screen.
const MinScreenSide = 1000

// Frame returns the rectangle of a widget at rest, which must have a root.
// A bare canvas the size of a screen, as imported widgets have, gives way to the small thing that shows on it.
func Frame(tree *model.PartTree) geom.Rect { return FrameOn(tree, widget.Screen{}) }

// FrameOn is [Frame] on a given screen.
func FrameOn(tree *model.PartTree, screen widget.Screen) geom.Rect {
	const smallFraction = 0.2
	atRest := (&Renderer{Screen: screen}).Draw(tree, nil, geom.Identity)
	frame := atRest.rootFrame()
	// The frame is only narrowed to the painted parts on the default screen. A user who chose another screen size wants to see all of it.
	isChosen := cmp.Or(screen.Size, widget.DefaultScreenSize) != widget.DefaultScreenSize
	// A screen that was designed inside its definition is no import: its parts stand where the designer wants them seen.
	isDesigned := tree.File != nil && tree.File.Document.FileKind() == model.DefinitionFile
	if !isChosen && !isDesigned && frame.Width() >= MinScreenSide && tree.Parts[0].Class.IsCanvas() {
		shown, paints := atRest.Bounds()
		if paints && shown.Width()*shown.Height() < smallFraction*frame.Width()*frame.Height() {
			return shown.Grow(max(shown.Width(), shown.Height()) / 8)
		}
	}
	return frame
}

// DesignFrame returns the rectangle of a widget at its design size. The widget must have a root.
func DesignFrame(tree *model.PartTree) geom.Rect { return Draw(tree, nil, geom.Identity).rootFrame() }

// rootFrame returns the root's rectangle or, if the root has no size, the rectangle around all the parts.
func (d *Drawing) rootFrame() geom.Rect {
	frame := d.Parts[0].LayoutRect
	if frame.Width() <= 0 || frame.Height() <= 0 {
		for i := range d.Parts {
			frame = frame.Union(d.Parts[i].LayoutRect)
		}
	}
	return frame.Moved(geom.Pt(d.Parts[0].Part.X, d.Parts[0].Part.Y))
}

// Draw draws a widget once. With no looks, it is at rest. A view that draws many frames keeps a [Renderer] instead.
func Draw(tree *model.PartTree, looks []model.Look, view geom.Matrix) *Drawing {
	return new(Renderer).Draw(tree, looks, view)
}
