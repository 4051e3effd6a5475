package verify

import (
	"fmt"

	"wbpsm/model"
)

// checkConflicts finds the properties that two tracks have written.
func (l *looker) checkConflicts(t *trial) {
	if len(l.tracks) == 1 {
		return
	}
	l.origins = l.side().lens.Origins(l.origins, l.side().Machine)
	for i, o := range l.origins {
		if o.Covered < 0 {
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
		f.Message = fmt.Sprintf("The tracks %s and %s both write %s. From then on %s wins, and what %s does to it is never seen.",
			loser, winner, propertyName(l.parts[p.Part], p.Target), winner, loser)
		steps := plain(t.path())
		f.Witness = l.witness(l.program, steps, emphasis{len(steps) - 1, "Both have written it", l.posePath(p)})
		l.findings = append(l.findings, f)
	}
}
