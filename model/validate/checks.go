package validate

//go:generate go run ./gendocs

// Checks holds every check, in the order that findings of one severity are listed.
var Checks = []Check{
	{Name: "missing-file", Doc: "A reference leads to no file, to an unreadable one, or to one of another kind.", file: missingFiles},
	{Name: "no-states", Doc: "The definition has no state.", machine: noStates},
	{Name: "state-name", Doc: "A state has no name.", machine: unnamedStates},
	{Name: "duplicate-state", Doc: "Two states have one name, in any case.", machine: duplicateStates},
	{Name: "initial-state", Doc: "The initial state is not set, does not exist or is a conduit. A test's own is checked too.", file: sequenceStart, machine: initialState},
	{Name: "auto-transition", Doc: "A state moves on to a state that does not exist.", machine: timerTargets},
	{Name: "transition-endpoint", Doc: "A transition leaves or enters a state that does not exist.", machine: endpoints},
	{Name: "rule-key", Doc: "A rule reads the blackboard but names no key.", machine: ruleKeys},
	{Name: "rule-comparison", Doc: "A rule orders something that is not a number, or its value is of another type.", machine: ruleComparisons},
	{Name: "key-type", Doc: "A key is declared or read as two types, or its default is of another type.", machine: keyTypes},
	{Name: "input-binding", Doc: "An input or pointer binding lacks its action, its part or its state.", machine: inputBindings},
	{Name: "gas-binding", Doc: "A gameplay-event binding lacks a valid tag or its state.", machine: gasBindings},
	{Name: "focus-state", Doc: "Focus or activation requests a state that does not exist.", machine: focusStates},
	{Name: "view-model-binding", Doc: "A view-model binding is incomplete, or names a field that the mock lacks.", machine: viewModelBindings},
	{Name: "playback", Doc: "A rate is 0 or less, or a time is negative.", file: negativeTimes, machine: playbacks},
	{Name: "curve-binding", Doc: "A binding or a clip's track names a curve or a part that does not exist.", file: clipTracks, machine: curveBindings},
	{Name: "recursive-child", Doc: "A machine is its own child, at any depth.", machine: recursiveChildren},
	{Name: "child-depth", Doc: "Child machines nest deeper than the limit.", file: childDepth},
	{Name: "track", Doc: "A group has no track, or a track lacks a name of its own or a definition.", file: tracks},
	{Name: "step", Doc: "A test step holds two inputs, or a negative frame rate.", file: steps},
	{Name: "unknown-track", Doc: "A test step or a timeline's section goes to a track that does not exist.", file: unknownTracks},
	{Name: "timeline-target", Doc: "A timeline names no definition or group to drive.", file: timelineTarget},
	{Name: "timeline-frames", Doc: "A timeline's frame rate or a clip's rate is 0 or less, or a number of frames is negative.", file: frames},
	{Name: "timeline-section", Doc: "A section requests no state, or one that no machine that it goes to has.", file: sectionStates},

	{Name: "missing-clip", Severity: Warning, Doc: "A state or a timeline plays a clip that the mock lacks.", file: missingTimelineClips, machine: missingClips},
	{Name: "shared-clip", Severity: Warning, Doc: "Several states play one clip.", machine: sharedClips},
	{Name: "missing-function", Severity: Warning, Doc: "The mock lacks a function that is called, or it gives no answer.", machine: missingFunctions},
	{Name: "missing-image", Severity: Warning, Doc: "A part's image cannot be read.", file: missingImages},
	{Name: "duplicate-transition", Severity: Warning, Doc: "Two transitions have the same ends, trigger and gates.", machine: duplicateTransitions},
	{Name: "duplicate-name", Severity: Warning, Doc: "Two keys, curves, clips, parts or functions have one name.", file: duplicateNames},
	{Name: "unreachable-state", Severity: Warning, Doc: "No transition, timer or forced binding leads to a state from the initial one.", machine: unreachableStates},
	{Name: "never-finishes", Severity: Warning, Doc: "A transition waits for the end of a state that loops or plays nothing.", machine: neverFinishes},
	{Name: "negative-curve", Severity: Warning, Doc: "A bound curve goes below zero in R, G or B, so Unreal would sample other values.", machine: negativeCurves},
	{Name: "no-effect", Severity: Warning, Doc: "A timer, event, action, rule, tag or class setting is incomplete, and does nothing.", machine: noEffect},
	{Name: "timeline-no-effect", Severity: Warning, Doc: "A section's filter matches no machine, or a timeline's clip has no name or no duration.", file: idleTimelineItems},
	{Name: "step-address", Severity: Warning, Doc: "A test step goes to the child of a state that has none.", file: childlessAddresses},
	{Name: "unknown-field", Severity: Warning, Doc: "The file has a field that wbpsm does not know. It is kept.", file: unknownFields},

	{Name: "dead-end", Severity: Info, Doc: "A state that is not marked final has no way out.", machine: deadEnds},
	{Name: "no-widget", Severity: Info, Doc: "There is no mock, so clips and functions could not be checked.", machine: noWidget},
	{Name: "extension", Severity: Info, Doc: "The definition uses something that the Unreal plugin will not run.", machine: extensions},
}
