package diagram

import (
	"math"

	"wbpsm/model/geom"
)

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

// Scrolled zooms about a point of the view, by so many notches of a wheel.
func (c Camera) Scrolled(notches float64, about geom.Point) Camera {
	return c.Zoomed(math.Pow(1.15, notches), about)
}

// Panned moves the graph by a distance on the screen.
func (c Camera) Panned(by geom.Point) Camera {
	c.Center = c.Center.Sub(by.Mul(1 / c.Zoom))
	return c
}

// Including moves as little as it takes to have a rectangle in view.
func (c Camera) Including(r geom.Rect) Camera {
	visible := c.Visible()
	low, high := r.Min.Sub(visible.Min), r.Max.Sub(visible.Max)
	c.Center = c.Center.Add(geom.Pt(min(low.X, 0)+max(high.X, 0), min(low.Y, 0)+max(high.Y, 0)))
	return c
}

// Revealing shows a rectangle large enough to read, with some room around it. It zooms only if it must.
func (c Camera) Revealing(r geom.Rect) Camera {
	const readable, margin = 0.45, 20
	roomy, visible := r.Grow(margin), c.Visible()
	if c.Zoom < readable || roomy.Width() > visible.Width() || roomy.Height() > visible.Height() {
		return c.Framing(r.Grow(30))
	}
	return c.Including(roomy)
}
