package sim

import (
	"cmp"

	"wbpsm/model"
	"wbpsm/runtime/widget"
)

// SetViewport gives the widget a screen size, in layout units, now and after each restart. The size affects where an arrow key moves the
// focus, so it is recorded as an input. Giving the same size again does nothing.
func (l *Live) SetViewport(size model.Vector) {
	if size == cmp.Or(l.viewport, widget.DefaultScreenSize) {
		return
	}
	l.viewport = size
	if size != l.Viewport() && l.game == nil {
		l.Apply(model.Step{Viewport: &size})
	}
}

// Viewport returns the screen size at the playhead.
func (l *Live) Viewport() model.Vector {
	if l.IsRecording() && l.game == nil {
		return cmp.Or(l.shown().Viewport, widget.DefaultScreenSize)
	}
	return cmp.Or(l.viewport, widget.DefaultScreenSize)
}
