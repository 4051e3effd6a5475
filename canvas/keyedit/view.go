package keyedit

import (
	"math"

	"wbpsm/canvas/ruler"
	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/model/geom"
)

const (
	gutter       = 176
	rulerHeight  = ruler.Height
	rowHeight    = 22
	leastPlot    = 84
	legendHeight = 19
	stripHeight  = 12
	handleLength = 44
	// reach is how near the pointer must be to a key.
	reach = 7
)

// span is the range of times or values in view.
type span struct{ low, high float64 }

func (s span) size() float64 { return s.high - s.low }

func (s span) zoomed(factor, about float64) span {
	if next := (span{about + (s.low-about)/factor, about + (s.high-about)/factor}); next.size() > 1e-4 && next.size() < 1e9 {
		return next
	}
	return s
}

// snap rounds a number to about as much as a pixel or two stands for.
func snap(x, perPixel float64) float64 {
	step := math.Pow(10, math.Round(math.Log10(2*perPixel)))
	return curve.Tidy(math.Round(x/step) * step)
}

// snapValue is snap for a value of the chosen row. It is drawn to 0 and, if it is a factor or a share, to 1.
func (e *Editor) snapValue(value float64) float64 {
	const pull = 4
	switch near := pull * e.valuePerPixel(); {
	case math.Abs(value) <= near:
		return 0
	case math.Abs(value-1) <= near && e.Row().Unit == "":
		return 1
	}
	return snap(value, e.valuePerPixel())
}

// rowsShown returns how many rows there is room for above the plot.
func (e *Editor) rowsShown() int {
	room := e.Size.Y - rulerHeight
	if row := e.Row(); row != nil && room >= leastPlot+2*rowHeight {
		room = max(2*rowHeight, min(room*0.45, room-leastPlot))
	}
	return max(0, min(len(e.sheet.Rows), int(room/rowHeight)))
}

func (e *Editor) rowRect(index int) geom.Rect {
	return geom.XYWH(0, rulerHeight+rowHeight*float64(index-e.firstRow), e.Size.X, rowHeight)
}

// plot returns the part of the sheet beneath the rows, and whether it shows a curve.
func (e *Editor) plot() (geom.Rect, bool) {
	area, row := geom.Rect{Min: geom.Pt(0, rulerHeight+rowHeight*float64(e.rowsShown())), Max: e.Size}, e.Row()
	return area, row != nil && len(row.Channels) > 0 && area.Height() >= leastPlot
}

// field returns the rectangle that the times and the values in view fill.
func (e *Editor) field() geom.Rect {
	area, _ := e.plot()
	field := geom.Rect{Min: geom.Pt(gutter+14, area.Min.Y+16), Max: geom.Pt(max(gutter+40, e.Size.X-26), area.Max.Y-16)}
	if row := e.Row(); row != nil && row.Color != nil {
		field.Max.Y -= stripHeight
	}
	return field
}

// X returns where a time of the ruler is drawn.
func (e *Editor) X(time float64) float64 {
	field := e.field()
	return field.Min.X + (time-e.times.low)/e.times.size()*field.Width()
}

func (e *Editor) timeAt(x float64) float64 { return e.times.low + (x-e.field().Min.X)*e.timePerPixel() }

func (e *Editor) timePerPixel() float64 { return e.times.size() / e.field().Width() }

func (e *Editor) valuePerPixel() float64 { return e.values.size() / e.field().Height() }

func (e *Editor) valueAt(y float64) float64 {
	return e.values.low + (e.field().Max.Y-y)*e.valuePerPixel()
}

// Point returns where a time and a value of the chosen row are drawn.
func (e *Editor) Point(time, value float64) geom.Point {
	return geom.Pt(e.X(time*e.Row().stretch()), e.field().Max.Y-(value-e.values.low)/e.valuePerPixel())
}

// stretch is Stretch, kept above 0 so that curves of no duration can be edited too.
func (r *Row) stretch() float64 {
	if r.Stretch <= 0 {
		return 1
	}
	return r.Stretch
}

func (e *Editor) legendRect(channel int) geom.Rect {
	area, _ := e.plot()
	return geom.XYWH(6, area.Min.Y+6+legendHeight*float64(channel), gutter-62, legendHeight)
}

// handle is one end of a key's tangent.
type handle struct {
	ref     keyRef
	leaving bool
	at      geom.Point
}

// handles returns the tangents of the selected keys, on each side where the curve is cubic.
func (e *Editor) handles() (handles []handle) {
	for _, ref := range e.selected {
		keys := e.Row().Channels[ref.channel].Keys
		key := keys[ref.index]
		add := func(leaving bool, slope, side float64) {
			at := e.Point(key.Time, key.Value)
			way := e.Point(key.Time+side, key.Value+side*slope).Sub(at).Unit()
			handles = append(handles, handle{ref, leaving, at.Add(way.Mul(handleLength))})
		}
		if ref.index > 0 && keys[ref.index-1].InterpMode == model.InterpCubic {
			add(false, key.ArriveTangent, -1)
		}
		if ref.index < len(keys)-1 && key.InterpMode == model.InterpCubic {
			add(true, key.LeaveTangent, 1)
		}
	}
	return handles
}

// Fit brings all of the time, and all of the chosen row's values, into view, and keeps them there.
func (e *Editor) Fit() {
	e.ownTimes, e.ownValues, e.values = false, false, span{}
	e.refit()
}

func (e *Editor) refit() {
	if e.drag.Active() {
		return
	}
	if !e.ownTimes {
		if e.times = (span{0, e.sheet.Length}); !(e.sheet.Length > 0) {
			e.times.high = 1
		}
	}
	if row := e.Row(); row != nil && !e.ownValues {
		// The scale stays for as long as it serves, or a moved key would seem to spring back.
		needed, roomy := e.valuesOf(row)
		if needed.low < e.values.low || needed.high > e.values.high || !(4*roomy.size() > e.values.size() && e.values.size() > 0) {
			e.values = roomy
		}
	}
}

// valuesOf returns the span of a row's values, and that with room around it.
func (e *Editor) valuesOf(row *Row) (values, roomy span) {
	const samples = 48
	values = span{math.Inf(1), math.Inf(-1)}
	take := func(value float64) { values = span{min(values.low, value), max(values.high, value)} }
	for i, channel := range row.Channels {
		if !e.shows(i) || len(channel.Keys) == 0 && len(row.times()) > 0 && e.solo < 0 {
			continue
		}
		for _, key := range channel.Keys {
			take(key.Value)
		}
		for n := range samples + 1 {
			take(channel.At(row.End * float64(n) / samples))
		}
	}
	if row.share {
		take(0)
		take(1)
	}
	if !(values.size() >= 0 && values.size() < 1e12) {
		return span{0, 1}, span{0, 1}
	}
	margin := values.size() * 0.2
	if row.share {
		margin /= 2
	}
	if values.size() < 1e-3 {
		if margin = 0.25 * max(math.Abs(values.high), 1); row.Unit != "" {
			margin = max(margin, 10) // pixels and degrees move further than shares do
		}
	}
	return values, span{values.low - margin, values.high + margin}
}
