package diffview

import (
	"cmp"
	"reflect"
	"slices"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/canvas/widgetview"
	"wbpsm/model"
	"wbpsm/model/diff"
	"wbpsm/model/field"
	"wbpsm/model/geom"
)

// Detail draws one change.
type Detail interface {
	Scene(size geom.Point, colors *palette.Palette) *scene.Scene
}

// Version is a path in one version of a document, with that version's display name.
type Version struct {
	Name     string
	Document model.Document
	Path     model.Path
}

// Before returns the location of a change in the old document.
func Before(name string, doc model.Document, c *diff.Change) Version {
	return Version{name, doc, cmp.Or(c.OldPath, c.ParentPath)}
}

// After returns the location of a change in the new document.
func After(name string, doc model.Document, c *diff.Change) Version {
	return Version{name, doc, cmp.Or(c.NewPath, c.ParentPath)}
}

// DetailOf returns a drawing of two versions of a curve or a widget, or nil for any other change. file is the open file.
func DetailOf(old, next Version, file *model.File) Detail {
	c := curveChart{[2]string{old.Name, next.Name}, [2][]model.FloatCurve{old.channels(file), next.channels(file)}}
	if len(c.channels[0])+len(c.channels[1]) > 0 {
		return c
	}
	before, inOld := old.show(file)
	after, inNew := next.show(file)
	if (inOld || inNew) && before.Tree.Widget != nil && after.Tree.Widget != nil {
		return widgetPair{before, after}
	}
	return nil
}

// enclosing returns the innermost object of type T at or above the version's path.
func enclosing[T any](v Version) (object T, ok bool) {
	for path := v.Path; path != ""; path = path.Parent() {
		if slot, found := field.Get(v.Document, path); found && reflect.Indirect(slot.Value).IsValid() {
			object, ok = reflect.Indirect(slot.Value).Interface().(T)
			if ok {
				break
			}
		}
	}
	return object, ok
}

// channels returns the channels of the curve or track that contains the path, or of the curve that a binding there plays.
func (v Version) channels(file *model.File) []model.FloatCurve {
	if track, ok := enclosing[model.ClipTrack](v); ok {
		return track.FloatCurves
	}
	if binding, ok := enclosing[model.CurveBinding](v); ok {
		var known []model.Curve
		if atlas, _ := model.Linked[*model.Atlas](file, binding.Atlas); atlas != nil {
			known = atlas.Curves
		} else if def, isDefinition := v.Document.(*model.Definition); isDefinition && model.IsNone(binding.Atlas) {
			known = def.Curves
		}
		return cmp.Or(model.FindCurve(known, binding.Curve), &model.Curve{}).FloatCurves
	}
	curve, _ := enclosing[model.Curve](v)
	return curve.FloatCurves
}

// show returns the version's own widget in its rest pose, and whether the path is inside one of its parts.
func (v Version) show(file *model.File) (widgetview.Show, bool) {
	version := &model.File{Document: v.Document}
	if file != nil {
		version.Links = file.Links
	}
	show := widgetview.Show{Tree: version.PartTree(), Caption: v.Name}
	part, inPart := enclosing[model.Part](v)
	if inPart {
		at := slices.IndexFunc(show.Tree.Parts, func(p model.TreePart) bool { return p.Name == part.Name })
		show.Outlined = []int{max(at, 0)}
	}
	return show, inPart
}

// widgetPair is two versions of a widget, side by side or one above the other.
type widgetPair [2]widgetview.Show

func (w widgetPair) Scene(size geom.Point, colors *palette.Palette) *scene.Scene {
	half, step := geom.Pt(size.X/2, size.Y), geom.Pt(size.X/2, 0)
	if size.Y > size.X*0.7 {
		half, step = geom.Pt(size.X, size.Y/2), geom.Pt(0, size.Y/2)
	}
	s := &scene.Scene{Background: colors.Stage}
	for i, show := range w {
		drawn, _ := show.Scene(half, colors)
		backdrop := scene.Box{Rect: geom.Rect{Max: half}, Fill: drawn.Background}
		s.Add(scene.Group{Matrix: geom.Translate(step.Mul(float64(i))), Items: append([]scene.Item{backdrop}, drawn.Items...)})
	}
	s.Add(scene.Line{Points: []geom.Point{step, half}, Width: 1, Color: colors.Border})
	return s
}
