package validate

import (
	"slices"

	"wbpsm/model"
)

//go:generate go run ./gendocs

// Checks returns every check. Problems of one severity are listed in this order. It is not a variable, so that the linker can leave the
// checks out of a program that never validates, such as the web page's player.
func Checks() []Check { return slices.Concat(errorChecks(), warningChecks(), infoChecks()) }

func errorChecks() []Check {
	return withSeverity(Error,
		fileCheck("missing-file", brokenLinks, "A reference points to a file that is missing, unreadable or of the wrong kind."),
		fileCheck("widget-nesting", widgetNesting, "A widget contains itself, or its nested widgets are past the limit of parts or depth."),
		machineCheck("no-states", noStates, "The definition has no states."),
		machineCheck("state-name", unnamedStates, "A state has no name."),
		machineCheck("duplicate-state", duplicateStates, "Two states have the same name, ignoring case."),
		newCheck("initial-state", withTarget(testInitialState), initialState,
			"The initial state of a definition or a test is not set, does not exist or is a conduit."),
		machineCheck("auto-transition", timerTargets, "A state moves on to a state that does not exist."),
		machineCheck("transition-endpoint", endpoints, "A transition leaves or enters a state that does not exist."),
		machineCheck("rule-key", ruleKeys, "A rule reads the blackboard but names no key."),
		machineCheck("rule-comparison", ruleComparisons, "A rule uses less or greater on a non-number, or its value has the wrong type."),
		machineCheck("key-type", keyTypes, "A key is declared or read as two types, or its default has the wrong type."),
		machineCheck("input-binding", inputBindings, "An input or pointer binding lacks its action, its part or its state."),
		machineCheck("gas-binding", gasBindings, "A gameplay-event binding lacks a valid tag or its state."),
		machineCheck("focus-state", focusStates, "Focus or activation requests a state that does not exist."),
		machineCheck("view-model-binding", viewModelBindings,
			"A view-model binding is incomplete, or names a field that the widget lacks."),
		newCheck("playback", negativeTimes, playbacks, "A rate is 0 or less, or a time is negative."),
		newCheck("curve-binding", clipTracks, curveBindings, "A binding or a clip's track names a curve or a part that does not exist."),
		fileCheck("easing", unknownEasings, "The easing of a key is not one that wbpsm knows, or its numbers are out of range."),
		machineCheck("recursive-child", recursiveChildren, "A machine is its own child, at any depth."),
		fileCheck("child-depth", childDepth, "Child machines are nested deeper than the limit."),
		fileCheck("track", withDocument(tracks), "A group has no tracks, or a track lacks a unique name or a definition."),
		fileCheck("step", steps, "A test step has two inputs, a negative frame rate or game speed, or a viewport with no area."),
		fileCheck("step-name", stepNames,
			"A test step names a state, key, view-model field, track or part that does not exist, or has an empty Expect."),
		fileCheck("unknown-track", withTarget(unknownTracks), "A test step or a timeline's section goes to a track that does not exist."),
		fileCheck("timeline-target", withDocument(timelineTarget), "A timeline names no definition or group to drive."),
		fileCheck("timeline-frames", frames, "A timeline's frame rate is 0 or less, or a section's frame is negative."),
		fileCheck("timeline-section", withTarget(sectionStates), "A section requests no state, or one that none of its machines has."),
		fileCheck("clip-range", clipRanges, "A timeline's clip has a negative start, duration or blend."),
		fileCheck("clip-rate", clipRates, "A timeline's clip has a rate of 0 or less."),
	)
}

func warningChecks() []Check {
	return withSeverity(Warning,
		newCheck("missing-clip", missingTimelineClips, missingClips, "A state or a timeline plays a clip that the widget lacks."),
		machineCheck("shared-clip", sharedClips, "Several states play one clip."),
		machineCheck("missing-function", missingFunctions,
			"The widget lacks a function that is called, or a condition function returns nothing."),
		fileCheck("missing-image", brokenLinks, "An image cannot be read."),
		fileCheck("missing-font", brokenLinks, "A font cannot be read, so its text is drawn in Roboto."),
		fileCheck("missing-widget", missingWidgets, "A nested widget names no widget, or a Widget Blueprint that cannot be read."),
		fileCheck("missing-input-asset", withDocument(missingInputAssets),
			"The Unreal project lacks an input action or a mapping context that a definition names."),
		fileCheck("part-size", partSizes, "A part's width or height is negative."),
		fileCheck("part-children", partChildren, "A part holds more children than its class takes, or a child fills no named slot."),
		newCheck("unused-property", unusedProperties, unusedCurveBindings,
			"A property is set, animated, bound or exposed on a part where it has no effect."),
		fileCheck("exposed-property", exposedProperties, "An exposed property has no name, or names a part that does not exist."),
		fileCheck("instance-value", instanceValues, "An instance gives a value that its widget does not expose, or one of the wrong type."),
		fileCheck("property-binding", propertyBindings,
			"A property follows a key or a field that does not exist, or whose type does not suit it."),
		fileCheck("navigation", navigationTargets, "A navigation rule sends the focus to a part that does not exist."),
		newCheck("event-recipient", outwardEvents, inwardEvents,
			"An event is sent to nested widgets, a sibling or a track, but no machine there handles it."),
		fileCheck("repeated-track", withDocument(repeatedTracks),
			"Several tracks run one definition, and so animate the same parts. Use nested widgets for copies of a widget."),
		fileCheck("game-time", ignoredGameTime,
			"A child machine, a track or a nested widget follows game time, but the outermost file, which decides, does not."),
		machineCheck("duplicate-transition", duplicateTransitions,
			"Two transitions have the same states, trigger, rules, tags and condition."),
		fileCheck("duplicate-name", duplicateNames, "Two keys, curves, clips, parts, functions or exposed properties have the same name."),
		machineCheck("unreachable-state", unreachableStates,
			"No transitions, timers or forced bindings lead from the initial state to a state."),
		machineCheck("refused-binding", refusedBindings, "A binding requests a state, but no transition into it can be requested."),
		machineCheck("chained-bindings", chainedBindings,
			"Two unforced bindings of one input request two states, and an unconditional transition leads on to the second."),
		machineCheck("never-finishes", neverFinishes, "A transition waits for the end of a state that loops or plays nothing."),
		machineCheck("negative-curve", negativeCurves, "A bound curve goes below zero in R, G or B, so Unreal would sample other values."),
		machineCheck("curve-range", curveRanges, "A bound curve has keys before 0 or after 1, which never play."),
		machineCheck("instant-cycle", instantCycles, "For some values of the keys, transitions that fire at once form an endless loop."),
		machineCheck("skipped-intro", skippedIntro,
			"The initial state has motion, but with the default keys an automatic transition leaves it at once."),
		machineCheck("closed-conduit", closedConduits, "A conduit has no outgoing transition."),
		machineCheck("class-context", classContexts, "A key that a state's class needs is missing, or has the wrong type."),
		newCheck("class-parameter", withDocument(classParameters), classArguments,
			"A class lacks a parameter that is used, or a parameter's value or key has the wrong type."),
		machineCheck("out-of-reach", unreachedNotifiesAndWindows, "The playback never reaches a notify, or never opens a tag window."),
		fileCheck("clip-id", repeatedClipIDs, "Two clips of a timeline have the same ID."),
		fileCheck("clip-blend", clipBlends, "The blends of a timeline's clip are longer than the clip."),
		machineCheck("no-effect", noEffect, "A timer, event, action, rule, tag or conduit setting is incomplete, and does nothing."),
		fileCheck("timeline-no-effect", ignoredTimelineItems,
			"A section's filter matches no machine, or a timeline's clip has no name or no duration."),
		fileCheck("step-slip", stepTypos, "A test step names an unused event, function, layer or part that looks like a typo."),
		newCheck("value-type", withTarget(stepValues), boundValues,
			"A test step, a view model or a pointer binding gives a key a value of the wrong type. It is not written."),
		fileCheck("step-address", withTarget(missingChildMachines),
			"A test step goes to the child machine of a state that has none, or to a nested widget that runs no machine."),
		fileCheck("requirement", requirements,
			"A requirement is incomplete, or names something that is not there. It is not judged, and verification does not pass."),
		fileCheck("unknown-field", unknownFields, "The file has a field that wbpsm does not know. It is kept."),
	)
}

func infoChecks() []Check {
	return withSeverity(Info,
		machineCheck("dead-end", deadEnds, "A state that is not marked final has no transition or timer that leaves it."),
		machineCheck("no-widget", noWidget, "There is no widget, so clips and functions could not be checked."),
		fileCheck("undeclared-tag", withDocument(undeclaredTags),
			"The Unreal project does not declare a gameplay event's tag, or another tag looks like a typo for one that it declares."),
		machineCheck("unanswered-effect", unmatchedEffects,
			"A state plays an effect that none of the widget's effect banks has a row for."),
		newCheck(extensionCheck, timelineExtensions, extensions,
			"Only for an export to the third-party plugin: a file uses something that it lacks. wbpsm's own runtimes run everything."),
	)
}

func newCheck(name string, file, machine func(*pass), doc string) Check {
	return Check{Name: name, Doc: doc, file: file, machine: machine}
}

func fileCheck(name string, run func(*pass), doc string) Check { return newCheck(name, run, nil, doc) }
func machineCheck(name string, run func(*pass), doc string) Check {
	return newCheck(name, nil, run, doc)
}

func withSeverity(severity Severity, checks ...Check) []Check {
	for i := range checks {
		checks[i].Severity = severity
	}
	return checks
}

func withDocument[D model.Document](run func(*pass, D)) func(*pass) {
	return func(p *pass) {
		if doc, ok := p.file.Document.(D); ok {
			run(p, doc)
		}
	}
}

// withTarget runs a check only on a test or a timeline, and only if the definition or group that it drives was loaded.
func withTarget(run func(p *pass, target *model.File)) func(*pass) {
	return func(p *pass) {
		if target := p.file.Driven(); target != nil {
			run(p, target)
		}
	}
}
