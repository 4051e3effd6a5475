package details

import (
	"fmt"
	"slices"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/validate"
	"wbpsm/model/words"
	"wbpsm/panels/sessionview"
	"wbpsm/runtime/session"
)

type advice struct {
	text, reason string
	tone         palette.Tone
	// problem is what the advice is about, if anything. It may have a fix.
	problem     validate.Diagnostic
	wantsPreset bool
	// link is the label of the button that goes to file and path, or "" for no button.
	link string
	file *model.File
	path model.Path
}

// advise returns the most useful next step for an analysed document, in which Verify has a number of findings.
func advise(r session.Result, findings int) advice {
	root := r.Bundle.Root
	def, _ := root.Document.(*model.Definition)
	if def != nil && len(def.States) == 0 {
		return advice{
			text: "Start from a preset, or add the first state.", reason: "A machine with no states cannot run.",
			tone: palette.Accent, wantsPreset: true,
		}
	}
	if len(r.Problems) > 0 && r.Problems[0].Severity != validate.Info {
		return adviseOnProblems(r)
	}
	if findings > 0 {
		reason := "It has " + words.Count(findings, "finding") + "."
		return advice{text: "Look at Verify, in the Tester tab.", reason: reason, tone: palette.Amber}
	}
	healthy := advice{text: "Nothing needs attention.", tone: palette.Green}
	if def == nil {
		return healthy
	}
	animates := func(s *model.State) bool {
		usesFile := !model.IsNone(s.StateClass) || !model.IsNone(s.SubMachineDefinition)
		return usesFile || !model.IsNone(s.AnimationName) || s.PlaysWithoutClip()
	}
	step := func(text, reason, link string, path model.Path) advice {
		return advice{text: text, reason: reason, tone: palette.Accent, link: link, file: root, path: path}
	}
	switch widget, _ := root.Mock(); {
	case widget == nil:
		return step("Give the machine a widget.", "Without one, clips and functions cannot be checked or previewed.",
			"Choose a widget", "OwnerWidgetClass")
	case !slices.ContainsFunc(def.States, animates):
		return step("Give a state a clip or a curve.", "No state animates anything yet.", "Show in the graph", "States[0].AnimationName")
	case len(def.States) > 1 && len(def.Transitions) == 0:
		return step("Connect the states.", "With no transitions, every request is allowed and nothing blends.",
			"Show in the graph", "States[0]")
	}
	healthy.reason = "Try the machine in the preview."
	return healthy
}

// adviseOnProblems advises on the most severe problem. Among warnings, a missing clip comes first, since its state shows nothing.
func adviseOnProblems(r session.Result) advice {
	problem := r.Problems[0]
	missing := slices.IndexFunc(r.Problems, func(d validate.Diagnostic) bool { return d.Check == "missing-clip" })
	if missing >= 0 && problem.Severity != validate.Error {
		problem = r.Problems[missing]
	}
	a := advice{
		reason: problem.Message, tone: sessionview.Tone(problem.Severity), problem: problem,
		link: "Go there", file: problem.File, path: problem.Path,
	}
	if _, inGraph := session.ItemOf(problem); inGraph {
		a.link = "Show in the graph"
	}
	count := validate.Count(r.Problems, problem.Severity)
	switch {
	case problem.Severity == validate.Error:
		a.text = fmt.Sprintf("Fix %s, so that it can run.", words.Count(count, "error"))
	case problem.Check == "missing-clip" || problem.Check == "shared-clip":
		a.text = "Review the clips: " + r.Clips().Warnings() + "."
		if _, file := r.Bundle.Root.Mock(); file != nil {
			a.link, a.file, a.path = "Open the widget", file, edit.WidgetPath(file.Document).Field("Clips")
		}
	default:
		a.text = fmt.Sprintf("Look into %s.", words.Count(count, "warning"))
	}
	return a
}
