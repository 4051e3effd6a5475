package diagram

import "wbpsm/model/geom"

// The limits of zooming.
const (
	LeastZoom = 0.01
	MostZoom  = 3
)

// Camera is the part of the graph that a view shows.
type Camera struct {
	// Center is the point of the graph in the middle of the view, and Size the size of the view on the screen.
	Center, Size geom.Point
	Zoom         float64
}

// Matrix turns points of the graph into points of the view.
func (c Camera) Matrix() geom.Matrix {
	return geom.Translate(c.Center.Mul(-1)).Then(geom.Scale(c.Zoom, c.Zoom)).Then(geom.Translate(c.Size.Mul(0.5)))
}

// ToGraph returns the point of the graph under a point of the view.
func (c Camera) ToGraph(p geom.Point) geom.Point {
	return p.Sub(c.Size.Mul(0.5)).Mul(1 / c.Zoom).Add(c.Center)
}

// Visible returns the part of the graph that is in view.
func (c Camera) Visible() geom.Rect {
	return geom.Rect{Min: c.ToGraph(geom.Point{}), Max: c.ToGraph(c.Size)}
}

// Zoomed multiplies the zoom, and keeps what is under a point of the view there.
func (c Camera) Zoomed(factor float64, about geom.Point) Camera {
	fixed := c.ToGraph(about)
	c.Zoom = max(LeastZoom, min(c.Zoom*factor, MostZoom))
	c.Center = c.Center.Add(fixed.Sub(c.ToGraph(about)))
	return c
}

// Framing shows all of a rectangle, no larger than life.
func (c Camera) Framing(r geom.Rect) Camera {
	const margin = 28
	c.Center = r.Center()
	c.Zoom = max(LeastZoom, min(1, (c.Size.X-2*margin)/max(r.Width(), 1), (c.Size.Y-2*margin)/max(r.Height(), 1)))
	return c
}
