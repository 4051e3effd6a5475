package partedit

import (
	"math"
	"slices"

	"wbpsm/canvas/widgetview"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
)

const minZoom, maxZoom = 0.02, 32

// View returns the matrix from the widget's units to the stage.
func (e *Editor) View() geom.Matrix {
	const maxFittedZoom = 2
	if e.camera != nil {
		return *e.camera
	}
	layout := e.atRest()
	frame := layout.Parts[0].LayoutRect
	if frame.Width() <= 0 || frame.Height() <= 0 {
		for i := range layout.Parts {
			frame = frame.Union(layout.Parts[i].LayoutRect)
		}
	}
	root, margin := layout.Parts[0].Part, geom.Pt(30, 30)
	if e.Animation != nil {
		margin = geom.Pt(40, 40) // room to move, and for the handle that turns the root
		if layout.FillsScreen() || max(frame.Width(), frame.Height()) >= widgetview.MinScreenSide {
			margin = geom.Pt(10, 26)
		}
	}
	return e.framing(frame.Moved(geom.Pt(root.X, root.Y)), margin, maxFittedZoom)
}

// framing returns the view that centres a rectangle of the widget and leaves a margin around it. Its zoom is at most largest.
func (e *Editor) framing(r geom.Rect, margin geom.Point, largest float64) geom.Matrix {
	zoom := max(minZoom, min(largest, (e.Size.X-2*margin.X)/max(r.Width(), 1), (e.Size.Y-2*margin.Y)/max(r.Height(), 1)))
	return geom.Translate(r.Center().Mul(-1)).Then(geom.Scale(zoom, zoom)).Then(geom.Translate(e.Size.Mul(0.5)))
}

// Resize sets the size of the stage, and adjusts the view to show the same area of the widget.
func (e *Editor) Resize(size geom.Point) {
	if e.camera != nil && size != e.Size && min(size.X, size.Y, e.Size.X, e.Size.Y) > 0 {
		factor := min(size.X, size.Y) / min(e.Size.X, e.Size.Y)
		e.camera = new(e.camera.Then(geom.Translate(e.Size.Mul(-0.5))).Then(geom.Scale(factor, factor)).Then(geom.Translate(size.Mul(0.5))))
	}
	e.Size = size
}

// Fit brings the whole widget into view, and keeps it there.
func (e *Editor) Fit() { e.camera = nil }

// keepInView fits the widget to the stage if a selected part lies wholly outside it.
func (e *Editor) keepInView() {
	layout := e.onStage()
	if slices.ContainsFunc(e.Selected(), func(path model.Path) bool {
		return !layout.Parts[e.Index(path)].Bounds().Grow(1).Overlaps(geom.Rect{Max: e.Size})
	}) {
		e.Fit()
	}
}

// Reveal pans a zoomed stage to the selected parts, if none of them has its middle in view.
func (e *Editor) Reveal() {
	layout := e.onStage()
	middles := xslices.Map(e.Selected(), func(path model.Path) geom.Point { return layout.Parts[e.Index(path)].Bounds().Center() })
	if e.camera != nil && len(middles) > 0 && !slices.ContainsFunc(middles, geom.Rect{Max: e.Size}.Contains) {
		e.camera = new(e.camera.Then(geom.Translate(e.Size.Mul(0.5).Sub(middles[0]))))
	}
}

// Frame zooms to the selected parts, and leaves room around them to move them into.
func (e *Editor) Frame() {
	const largest = 4
	var corners []geom.Point
	layout := e.onStage()
	for _, path := range e.Selected() {
		bounds := layout.Parts[e.Index(path)].Bounds()
		corners = append(corners, bounds.Min, bounds.Max)
	}
	if toWidget, ok := e.View().Invert(); ok && len(corners) > 0 {
		e.camera = new(e.framing(toWidget.Bounds(geom.BoundingBox(corners...)), e.Size.Mul(0.25), largest))
	}
}

// SetZoom zooms about the middle of the stage.
func (e *Editor) SetZoom(zoom float64) { e.zoomAt(e.Size.Mul(0.5), zoom) }

func (e *Editor) zoomAt(at geom.Point, zoom float64) {
	view := e.View()
	factor := max(minZoom, min(zoom, maxZoom)) / view.XX
	e.camera = new(view.Then(geom.Translate(at.Mul(-1))).Then(geom.Scale(factor, factor)).Then(geom.Translate(at)))
}

func (e *Editor) scroll(at geom.Point, notches float64) {
	e.zoomAt(at, e.View().XX*math.Pow(1.2, notches))
}
