package verify

import (
	"fmt"
	"slices"

	"wbpsm/model"
)

// propertyWrite records that a track has written a property over another track's value. The other track may be noTrack.
type propertyWrite struct{ property, track, over int }

const noTrack = -1

// isOverwritten reports whether another track is known to overwrite what a track writes to a property.
func (v *verifier) isOverwritten(property, track int) bool {
	return slices.ContainsFunc(v.allTracks(), func(later int) bool { return v.writes[propertyWrite{property, later, track}] })
}

// searchConflicts searches two tracks together if each has written a property, but never both in the same sample.
func (v *verifier) searchConflicts() {
	count := len(v.program.Properties())
	for later := range v.tracks {
		for earlier := range later {
			suspected := func() bool {
				for i := range count {
					bothWrite := v.writes[propertyWrite{i, earlier, noTrack}] && v.writes[propertyWrite{i, later, noTrack}]
					if bothWrite && !v.isOverwritten(i, earlier) {
						return true
					}
				}
				return false
			}
			// Tracks that affect each other have been searched together already.
			if v.variables.couplesTracks || !suspected() {
				continue
			}
			s := v.newSearch([]int{earlier, later}, 0)
			l := v.newLookChecker(s)
			s.visit = func(t *trial) {
				l.checkConflicts(t)
				s.stopped = s.stopped || !suspected()
			}
			s.run()
		}
	}
}

// checkConflicts finds the properties that two tracks have written.
func (l *lookChecker) checkConflicts(t *trial) {
	if len(l.tracks) == 1 {
		return
	}
	l.origins = l.runner().view.Origins(l.origins, l.runner().Machine)
	for i, o := range l.origins {
		if o.Brief && o.Covered != noTrack {
			continue // the earlier track's value soon shows again
		}
		l.writes[propertyWrite{i, o.Track, noTrack}] = true
		l.writes[propertyWrite{i, o.Track, o.Covered}] = true
		if o.Covered == noTrack {
			continue
		}
		p, loser, winner := l.properties[i], l.tracks[o.Covered], l.tracks[o.Track]
		f := Finding{
			Check: TrackConflict, File: l.program.Bundle().Root, Path: model.Path("Tracks").Index(o.Track),
			Subject: fmt.Sprintf("%s.%s by %s and %s", model.Spell(l.parts[p.Part].Name), p.Target, loser, winner),
		}
		if !l.isNew(&f) {
			continue
		}
		outcome := "and wins from then on"
		if l.runner().Machine.Tracks()[o.Track].Definition().UnanimatedProperties == model.UnanimatedRest {
			outcome = "and wins while both do"
		}
		f.causes, f.Cause = []string{fmt.Sprint(o.Covered, o.Track)}, l.writtenCause(l.runner().Machine, p)
		f.Message = fmt.Sprintf("What the track %s does to %s is not seen, because the track %s writes that too, %s. "+
			"Fix: have one of them animate another part, such as one around %s.",
			loser, propertyName(l.parts[p.Part], p.Target), winner, outcome, partName(l.parts[p.Part]))
		steps := mergeWaits(t.path())
		l.addFinding(f, steps, annotation{len(steps) - 1, "Both have written it", l.posePath(p)})
	}
}
