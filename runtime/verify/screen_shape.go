package verify

import (
	"fmt"
	"math"

	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/verify/internal/posediff"
	"wbpsm/runtime/widget"
)

// otherScreens returns a comparer for 4:3, and for each shape of the preview's screens but the default one.
func otherScreens(tree *model.PartTree) (comparers []*posediff.Comparer) {
	sizes := []model.Vector{widget.DefaultScreenSize, {1440, 1080}}
	for _, device := range widget.Devices() {
		sizes = xslices.AppendNew(sizes, device.Screen(device.Scale()).Size)
	}
	return xslices.Map(sizes[1:], func(size model.Vector) *posediff.Comparer { return &posediff.Comparer{Tree: tree, ScreenSize: size} })
}

// farAnchor is a part of a screen-filling canvas whose anchor is not the nearest of the left edge, the centre and the right edge.
// Only widths matter, since a widget is scaled so that no screen is lower than the default one.
type farAnchor struct {
	part            int
	anchor, nearest float64
}

func (l *lookChecker) farAnchors(layout *widget.Layout) (found []farAnchor) {
	width := widget.DefaultScreenSize[0]
	for i, p := range layout.Tree.Parts {
		if p.Parent < 0 || layout.Parts[p.Parent].Size.X != width || l.selfOrAncestor(i, l.isBoundPart) {
			continue
		}
		var slot model.Slot
		if p.Slot != nil {
			slot = *p.Slot
		}
		class := l.parts[p.Parent].Class
		nearest := max(0, min(2, math.Floor(3*layout.Parts[i].Bounds().Center().X/width))) / 2
		isPinned := (class == model.ClassCanvasPanel || class == model.ClassPanel) && slot.AnchorMin[0] == slot.AnchorMax[0]
		if isPinned && math.Abs(slot.AnchorMin[0]-nearest) >= 0.5 {
			found = append(found, farAnchor{i, slot.AnchorMin[0], nearest})
		}
	}
	return found
}

// checkScreenShapes reports the parts of a resting pose that their anchors take off a narrower screen, or onto a wider one.
func (l *lookChecker) checkScreenShapes(t *trial, looks []model.Look, framings []posediff.Framing) {
	layout := l.comparer.Place(looks)
	if !layout.FillsScreen() || l.region != nil && l.region.instance != "" {
		return
	}
	anchors := l.farAnchors(layout)
	for _, screen := range l.otherScreens {
		// Few widgets are meant for an upright screen too, so only an anchor on the opposite edge counts there.
		isUpright := screen.ScreenSize[0] < screen.ScreenSize[1]
		suspects := xslices.Filter(anchors, func(a farAnchor) bool {
			return !l.observations.misanchored[a.part] && (!isUpright || math.Abs(a.anchor-a.nearest) == 1)
		})
		if len(suspects) == 0 {
			continue
		}
		there, placed := screen.Framings(looks), screen.Place(looks).Parts
		for _, a := range suspects {
			// No anchor helps a part that is too wide, or one whose canvas keeps its size.
			if placed[layout.Tree.Parts[a.part].Parent].Size.X != screen.ScreenSize[0] || placed[a.part].Size.X > screen.ScreenSize[0] {
				continue
			}
			for part := a.part; part < len(l.parts) && layout.IsInside(part, a.part); part++ {
				if symptom := l.framingProblem(part, looks, framings[part], there[part], isUpright); symptom != "" {
					l.reportFarAnchor(t, a, sentenceName(l.parts[part])+" "+symptom, screen.ScreenSize)
					break
				}
			}
		}
	}
}

// framingProblem says what is wrong with a part's framing on another screen, compared with its framing on the default screen. It returns
// "" if nothing is wrong.
func (l *lookChecker) framingProblem(part int, looks []model.Look, usual, there posediff.Framing, isUpright bool) string {
	isDecoration := !l.isContent(part, looks) && l.animated[part] == 0
	switch {
	case !usual.Drawn:
		return ""
	case usual.Inside == 0 && usual.Clipper < 0 && there.Inside > 1-wholeFraction && !isUpright:
		return "is put away off the screen, but shows on one"
	case usual.Inside >= wholeFraction && there.Inside < wholeFraction && (there.Inside == 0 || !isDecoration):
		return "rests " + howFarOutside(there.Inside, "a screen")
	}
	return ""
}

func (l *lookChecker) reportFarAnchor(t *trial, a farAnchor, symptom string, size model.Vector) {
	l.observations.misanchored[a.part] = true
	state, name := l.innermostState(), partName(l.parts[a.part])
	f := l.findingAt(CutOff, state.def, state.state)
	if f.Subject = model.Spell(l.parts[a.part].Name); !l.isNew(&f) {
		return
	}
	f.Cause = l.partCause(a.part, state.def)
	side := func(anchor float64) string {
		return [...]string{"left edge", "centre", "right edge"}[int(max(0, min(2, math.Round(2*anchor))))]
	}
	f.Message = fmt.Sprintf("%s of %s%s, because %s is anchored to the %s, far from where it lies. Fix: anchor it to the %s.",
		symptom, tester.FormatSize(size), during(f.State), name, side(a.anchor), side(a.nearest))
	steps := append(mergeWaits(t.path()), model.Step{Viewport: &size})
	l.addFinding(f, steps, annotation{len(steps) - 1, "At rest, on a screen of another shape", nil})
}
