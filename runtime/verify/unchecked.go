package verify

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/validate"
	"wbpsm/model/words"
	"wbpsm/runtime/timeline"
)

// findMissingAnimations reports the clips, curves and parts that are named but do not exist. Such a state plays nothing, and a
// look that never changes would pass every other check.
func (v *verifier) findMissingAnimations(bundle *model.Bundle) {
	for _, problem := range validate.Only(bundle, "missing-clip", "curve-binding") {
		f := Finding{Check: MissingAnimation, File: problem.File, Path: problem.Path, State: problem.State, Subject: problem.Message}
		f.Message = "An animation never plays, so its look could not be checked: " + strings.TrimSuffix(problem.Message, ".") + "."
		if problem.Fix != nil && bundle == v.program.Bundle() {
			f.Fixes = append(f.Fixes, *problem.Fix)
		}
		if problem.Severity != validate.Info && v.isNew(&f) {
			v.found[f.id()], v.findings = true, append(v.findings, f)
		}
	}
}

// findSkippedIntro reports an initial state whose motion never plays. A search alone would pass it, since the state is entered.
func (v *verifier) findSkippedIntro(bundle *model.Bundle) {
	for _, problem := range validate.Only(bundle, string(SkippedIntro)) {
		def := problem.File.Document.(*model.Definition)
		f := Finding{Check: SkippedIntro, File: problem.File, Path: problem.Path, State: def.InitialState, Message: problem.Message}
		if problem.Fix != nil && bundle == v.program.Bundle() {
			f.Fixes = append(f.Fixes, *problem.Fix)
		}
		f.adviseUnlessFixable(fmt.Sprintf("let that transition wait until %s has finished", f.State))
		if v.isNew(&f) {
			v.found[f.id()], v.findings = true, append(v.findings, f)
		}
	}
}

// followsFromSkippedIntro reports whether a finding only says that a transition out of a skipped intro is never taken.
func (v *verifier) followsFromSkippedIntro(f *Finding) bool {
	return f.Check == DeadTransition && v.found[findingID{check: SkippedIntro, file: f.File, state: f.State}]
}

// findRefusedSections plays a timeline to its end, and reports the requests that no machine takes.
func (v *verifier) findRefusedSections(file *model.File, t *model.Timeline) error {
	player := timeline.New(t, v.program)
	if err := player.Play(float64(timeline.LastFrame(t))); err != nil {
		return err
	}
	v.hasTimelineClips = len(t.ClipTracks) > 0
	for _, path := range slices.Sorted(maps.Keys(player.Refusals())) {
		outcome := player.Refusals()[path]
		v.findings = append(v.findings, Finding{
			Check: LostInput, File: file, Path: path, State: outcome.From, OtherState: outcome.To,
			Message: fmt.Sprintf("The timeline never shows %s here, because its request is refused: %s.", outcome.To, outcome) +
				adviceMark + "move the section, add the transition, or force the request.",
		})
	}
	return nil
}

// unchecked returns a sentence for each kind of fault that even a finished search cannot have found.
func (v *verifier) unchecked() (sentences []string) {
	switch {
	case v.program.Widget() == nil:
		sentences = append(sentences, "The look was not checked, since there is no widget.")
	case len(v.program.Properties()) == 0:
		sentences = append(sentences, "The look was not checked, since nothing is animated.")
	}
	if v.program.PartTree().HasMachines() {
		sentences = append(sentences, "Each kind of nested widget was searched once, apart from the screen around it.")
	}
	if v.hasTimelineClips {
		sentences = append(sentences, "The look of the timeline's own clips was not checked.")
	}
	if sampled := v.variables.sampled; len(sampled) > 0 {
		sentences = append(sentences, fmt.Sprintf("Not every value of %s was tried.", words.Join(sampled, ", ")))
	}
	return sentences
}
