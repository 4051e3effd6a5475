package verify

import (
	"fmt"
	"math"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/verify/internal/posediff"
)

const (
	// A part is cut off if less than wholeFraction of it is left.
	wholeFraction = 0.95
	// A part that is fully visible in another state counts as hidden on purpose, like a closed drawer, if less than putAwayFraction of
	// it is left.
	putAwayFraction = 0.5
)

// restingPlaces is what the resting poses have shown of one part.
type restingPlaces struct {
	// whole is set if the part is not cut off in some resting pose. drifts is set if its position varies while the same states are
	// active, as it does in a loop.
	whole, drifts bool
	// cut is the pose in which it is cut off the least, or nil.
	cut *cutPose
}

type cutPose struct {
	// Framing is that of the part. outer is the outermost part around it that is cut off too, or else the part itself.
	posediff.Framing
	outer  int
	active string
	state  stateKey
	looks  []model.Look
	path   []*model.Step
}

// noteFramings records how much of each part is cut off in a resting pose.
func (l *lookChecker) noteFramings(t *trial, active string, looks []model.Look, framings []posediff.Framing) {
	tree := l.program.PartTree()
	var path []*model.Step
	var kept []model.Look
	for part, framing := range framings {
		places := &l.observations.places[part]
		if cut := places.cut; cut != nil && cut.active == active && math.Abs(cut.Inside-framing.Inside) > 1e-3 {
			places.drifts = true
		}
		places.whole = places.whole || framing.Drawn && framing.Inside >= wholeFraction
		if !framing.Drawn || framing.Inside >= wholeFraction || places.cut != nil && places.cut.Inside >= framing.Inside {
			continue
		}
		if kept == nil {
			path, kept = t.path(), slices.Clone(looks)
		}
		places.cut = &cutPose{framing, part, active, l.innermostState(), kept, path}
		for at := tree.Parts[part].Parent; at >= 0; at = tree.Parts[at].Parent {
			if framings[at].Inside < wholeFraction {
				places.cut.outer = at
			}
		}
	}
}

// reportCutOff reports the parts that rest off the screen or cut off, once every resting pose is known.
func (l *lookChecker) reportCutOff() {
	var passesThrough map[*model.Part]bool
	reported := map[int]bool{}
	for part, places := range l.observations.places {
		cut := places.cut
		if cut == nil || places.drifts || reported[cut.outer] || !l.isWronglyCut(part, places) {
			continue
		}
		// A highlight or a banner may wait out of sight, and be seen only as it moves across. A control cannot be used that way.
		if cut.Inside == 0 && !l.parts[part].Class.Info().Control && !l.isCutFromItsBlock(part, cut) {
			if passesThrough == nil {
				passesThrough = l.partsSeenInMotion()
			}
			if passesThrough[l.parts[part]] {
				continue
			}
		}
		reported[cut.outer] = true
		l.reportCut(part, cut)
	}
}

// isCutFromItsBlock reports whether a part is cut off from a list or a panel that is otherwise visible, and that is small enough to be
// shown whole. That leaves out content which is meant to be longer than its viewport, such as rolling credits.
func (l *lookChecker) isCutFromItsBlock(part int, cut *cutPose) bool {
	if cut.outer == part || !l.isContent(part, cut.looks) || !l.comparer.Showing(cut.looks)[cut.outer] {
		return false
	}
	placed := l.comparer.Place(cut.looks).Parts
	block, room := placed[cut.outer].Bounds(), placed[max(cut.Clipper, 0)].Bounds()
	return block.Width() <= room.Width()+posediff.MinPixels && block.Height() <= room.Height()+posediff.MinPixels
}

func (l *lookChecker) isContent(part int, looks []model.Look) bool {
	return l.parts[part].Class.Info().Control || looks[part].Text != ""
}

func (l *lookChecker) isBoundPart(part int) bool { return len(l.parts[part].Bindings) > 0 }

func (l *lookChecker) isWronglyCut(part int, places restingPlaces) bool {
	cut := places.cut
	// A part that none of these states animates may be positioned by the game, or by another machine.
	if !l.selfOrAncestor(cut.outer, func(at int) bool { return l.animated[at] != 0 }) || l.selfOrAncestor(cut.outer, l.isBoundPart) {
		return false
	}
	isContent := l.isContent(part, cut.looks)
	isMoved := l.selfOrAncestor(part, l.isMoved)
	if places.whole {
		return cut.Inside > putAwayFraction && (isContent || isMoved && cut.Clipper < 0)
	}
	return isContent || isMoved && !l.isParked(part, cut) || cut.Inside == 0
}

// isParked reports whether a part rests mostly out of sight exactly where the designer placed it, like a soft-edged highlight that waits
// to sweep across a button.
func (l *lookChecker) isParked(part int, cut *cutPose) bool {
	rest := l.parts[part].RestLook()
	hasMoved := func(target model.Target) bool { return cut.looks[part].Get(target) != rest.Get(target) }
	return cut.outer == part && cut.Inside < putAwayFraction && l.isMoved(part) && !slices.ContainsFunc(placingTargets, hasMoved)
}

// selfOrAncestor reports whether a test holds for a part or for any of its ancestors.
func (l *lookChecker) selfOrAncestor(part int, test func(part int) bool) bool {
	for ; part >= 0; part = l.program.PartTree().Parts[part].Parent {
		if test(part) {
			return true
		}
	}
	return false
}

// isMoved reports whether anything animates the position or the size of a part.
func (l *lookChecker) isMoved(part int) bool {
	return slices.ContainsFunc(placingTargets, l.animated[part].Has)
}

var placingTargets = []model.Target{model.TargetRenderTranslation, model.TargetOffsets, model.TargetSize, model.TargetPadding}

func (l *lookChecker) partsSeenInMotion() map[*model.Part]bool {
	seen := map[*model.Part]bool{}
	for _, entry := range l.observations.entries {
		l.playFrames(entry, time.Second/2, func(m runtime.Machine, _ int) bool {
			m.Pose(&l.after)
			for _, part := range l.comparer.VisibleParts(l.after.Looks) {
				seen[part] = true
			}
			return true
		})
	}
	return seen
}

func howFarOutside(inside float64, room string) string {
	if inside == 0 {
		return "wholly outside " + room
	}
	return fmt.Sprintf("with %.0f%% of it outside %s", 100*(1-inside), room)
}

func (l *lookChecker) reportCut(part int, cut *cutPose) {
	room := "the screen"
	if cut.Clipper >= 0 {
		room = partName(l.parts[cut.Clipper])
	}
	steps, state := mergeWaits(cut.path), cut.state
	cause, shown := "the layout puts it there", []model.Path(nil)
	source := l.partCause(part, state.def)
	for _, p := range l.properties {
		rest := l.parts[p.Part].RestLook()
		places := slices.Contains(placingTargets, p.Target) || p.Target == model.TargetRenderScale
		if places && l.program.PartTree().IsInside(part, p.Part) && valueOf(cut.looks, p) != rest.Component(p.Target, p.Component) {
			cause = propertyName(l.parts[p.Part], p.Target) + " ends at " + formatProperty(&cut.looks[p.Part], p.Target)
			m := l.play(l.program, steps, nil).Machine
			shown, state = l.posePath(p), l.stateThatWrote(m, p)
			source = l.causeIn(m, state, p)
			break
		}
	}
	f := l.findingAt(CutOff, state.def, state.state)
	f.Subject, f.Size, f.Cause = model.Spell(l.parts[cut.outer].Name), 1-cut.Inside, source
	f.Message = fmt.Sprintf("%s rests %s in %s, because %s. Fix: bring it to rest inside %s, or hide it.",
		sentenceName(l.parts[part]), howFarOutside(cut.Inside, room), f.State, cause, room)
	l.addFinding(f, steps, annotation{len(steps) - 1, "At rest, and cut off", shown})
}
