package verify

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/xslices"
)

// View is the widget that a picture should show: the whole screen, or one nested widget alone, since the screen may be hiding it.
type View struct {
	// File is the definition or the group whose widget is shown.
	File *model.File
	// For a nested widget, parts has the index in screen of each of its parts.
	screen *model.PartTree
	parts  []int
}

// viewOf returns the view of what is found in a region.
func (v *verifier) viewOf(r *region) View {
	if r.instance == "" || len(r.parts) != len(r.root.PartTree().Parts) {
		return v.wholeView()
	}
	return View{r.root, v.program.PartTree(), r.parts}
}

func (v *verifier) wholeView() View { return View{File: v.program.Bundle().Root} }

// Pose returns the view's share of a pose of the whole screen.
func (v View) Pose(screen []model.Look) []model.Look {
	if v.parts == nil {
		return screen
	}
	return xslices.Map(v.parts, func(index int) model.Look { return screen[index] })
}

// Part returns the view's own part for a part of the screen, or nil.
func (v View) Part(part *model.Part) *model.Part {
	if v.parts == nil {
		return part
	}
	at := slices.IndexFunc(v.parts, func(index int) bool { return v.screen.Parts[index].Part == part })
	if at < 0 {
		return nil
	}
	return v.File.PartTree().Parts[at].Part
}
