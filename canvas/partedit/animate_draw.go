package partedit

import (
	"image/color"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/canvas/widgetview"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/runtime/widget"
)

// drawAnimation draws the motion path, the selected parts' handles, and the red frame that says that changes set keys.
func (e *Editor) drawAnimation(result *scene.Scene, layout *widget.Layout) {
	a := e.Animation
	if path := xslices.Map(a.MotionPath, layout.View.Apply); len(path) > 1 {
		result.Add(scene.Line{Points: path, Width: 3, Color: palette.Fade(palette.Dark.Stage, 0.6)},
			scene.Line{Points: path, Width: 1, Color: amber})
		for _, at := range path {
			result.Add(dot(at, 1.8, amber))
		}
		for _, key := range a.PathKeys {
			result.Add(scene.Diamond(layout.View.Apply(key.At), 6, amber))
		}
	}
	if part := e.partWithHandles(layout); part != nil {
		knob := dot(turnHandleOf(part), 4.5, white)
		knob.Stroke, knob.StrokeWidth = accent, 1
		pivot := dot(pointOn(part, pivotOf(part)), 3.5, palette.Fade(palette.Dark.Stage, 0.6))
		pivot.Stroke, pivot.StrokeWidth = white, 1
		result.Add(scene.Line{Points: []geom.Point{pointOn(part, geom.Pt(0.5, 0)), turnHandleOf(part)}, Width: 1, Color: accent})
		if result.Add(knob); !isSmall(part) {
			result.Add(pivot)
		}
		e.drawSizeHandles(result, part)
	}
	if index, ok := e.indexes[e.hovered]; ok && e.dropped != "" {
		part := &layout.Parts[index]
		result.Add(widgetview.Outline(part, 2, green))
		result.Add(chip(rounded(part.Bounds().Center()), e.dropped+" on "+model.Spell(part.Part.Name), green)...)
	}
	result.Add(scene.Box{Rect: geom.Rect{Max: e.Size}.Grow(-1), Stroke: e.animationTone(), StrokeWidth: 2})
	const statusWidth, lineHeight = 76, 15
	if a.Note == "" {
		return
	}
	lines := smallFont.Wrap(a.Note, e.Size.X-statusWidth, 3)
	for i, line := range lines {
		top := e.Size.Y - 4 - float64(len(lines)-i)*lineHeight
		result.Add(scene.Box{Rect: geom.XYWH(4, top, smallFont.Width(line)+12, lineHeight), Fill: palette.Fade(palette.Dark.Stage, 0.85)})
		result.Add(scene.Text{At: geom.Pt(10, top+lineHeight/2), Text: line, Font: smallFont, Color: muted})
	}
}

// animationTone returns red while a change would set a key.
func (e *Editor) animationTone() color.NRGBA {
	if e.Locked != nil {
		return muted
	}
	return red
}

func dot(at geom.Point, radius float64, fill color.NRGBA) scene.Box {
	return scene.Box{Rect: geom.BoundingBox(at).Grow(radius), Radius: radius, Fill: fill}
}
