package graph

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/arrange"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/panels/command"
	"wbpsm/panels/form"
	"wbpsm/panels/kit"
	"wbpsm/panels/sessionview"
)

// header is the line above the diagram. It shows what is selected, its status and a suggested next step.
type header struct {
	panel                    *Panel
	line                     *fyne.Container
	title, status            *kit.Label
	hint                     *kit.Hint
	next, clipWarnings       *kit.Button
	fromClip, widget, inputs *kit.Button
}

func newHeader(p *Panel) *header {
	h := &header{
		panel: p, title: kit.NewLabel("", kit.Strong, palette.Text), status: kit.MutedLabel(""),
		next: kit.NewLink("", palette.Accent, nil), clipWarnings: kit.NewLink("", palette.Amber, p.host.ShowProblems),
	}
	h.hint = kit.NewHint(h.status, "")
	h.fromClip = kit.NewChip("", p.Commands.OpenClip.Run).Tint(palette.Purple).WithTip("Go back to the clip")
	h.widget = kit.NewLink(p.Commands.OpenWidget.Name, palette.Accent, p.Commands.OpenWidget.Run)
	h.inputs = kit.NewLink("Request it when…", palette.Accent, func() { command.PopUp(p.Commands.RequestWhen.Items, h.inputs) })
	h.inputs.Tip = "Let the pointer, the focus or an input request this state."
	// The links that come and go with problems are on the left of the others, which therefore stay in place.
	h.line = kit.Line(h.fromClip, h.title, kit.Grow(h.hint), h.clipWarnings, h.widget, h.next, h.inputs, kit.Sized(1, 21, kit.Line()))
	return h
}

// advice is the content of the header: a status, and the label and action of the suggested step.
type advice struct {
	title, status string
	tone          palette.Tone
	step          string
	action        func()
}

func (h *header) update() {
	a := h.advise()
	h.title.SetText(kit.Strong.Fit(a.title, 260))
	h.status.Set(a.status, a.tone)
	h.hint.Tip, h.next.OnTap = a.status, a.action
	h.next.SetText(a.step)
	h.clipWarnings.SetText(h.panel.focus.Clips().Warnings())
	kit.ShowIf(h.title, a.title != "")
	kit.ShowIf(h.next, a.step != "")
	kit.ShowIf(h.clipWarnings, h.clipWarnings.Label.Text != "")
	kit.ShowIf(h.widget, h.clipWarnings.Visible() && h.panel.hasWidget())
	kit.ShowIf(h.inputs, h.panel.board.State() != nil && !h.panel.board.CommentSelected())
	h.fromClip.SetText("From clip " + kit.Small.Fit(string(h.panel.fromClip), 120))
	kit.ShowIf(h.fromClip, h.panel.fromClip != "")
	kit.Relayout(h.line)
}

func (h *header) advise() advice {
	p := h.panel
	def, selection := p.focus.Definition(), p.focus.Selection()
	a := advice{tone: palette.Muted}
	switch state, transition := p.board.State(), p.board.Transition(); {
	case p.matches != nil:
		a.title, a.status = words.Count(len(p.found), "result"), "Enter goes to the next; Esc shows everything again."
	case p.board.CommentSelected():
		a.title, a.status = "Comment on "+string(state.StateName), "Double-click to write. Delete removes the comment alone."
	case state != nil:
		a = h.withProblem(h.adviseOn(def, state))
	case transition != nil:
		a.title, a.status = transition.String(), form.Describe(transition)
		a = h.withProblem(a)
	case len(selection) > 1:
		a.title, a.status = fmt.Sprint(len(selection), " selected"), "Drag to move them, or use Align."
	case len(selection) == 1:
		a.status = "Double-click to write. Drag the bottom right corner to resize."
	case p.board.IsSpread():
		a.status = "The file's nodes overlap, so they are shown spread out. Editing the graph saves these positions."
	case p.board.Overlapping():
		a.status, a.step, a.action = "Some nodes hide each other.", "Arrange them", func() { p.arrange(arrange.Flow, false) }
	case len(def.Transitions) == 0 && len(def.States) > 1:
		a.status = "With no transitions, every request is allowed. Drag from a node's edge to draw one."
	default:
		a.status = "Drag from a node's edge to connect · double-click to add · right-drag to pan · scroll to zoom"
	}
	return a
}

func (h *header) adviseOn(def *model.Definition, own *model.State) advice {
	state := family.Inherit(h.panel.focus.Bundle.Root, own, nil).State
	in, out := h.panel.board.Diagram().CountLinks(own.ID)
	var plays []string
	if !model.IsNone(state.AnimationName) {
		plays = append(plays, string(state.AnimationName)+h.clipNote(def, state))
	}
	if count := len(state.CurveAtlasBindings); count > 0 {
		plays = append(plays, words.Count(count, "curve"))
	}
	a := advice{title: model.Spell(state.StateName), tone: palette.Muted}
	a.status = fmt.Sprintf("%d in, %d out", in, out)
	if inputs := inputsOf(def, state.StateName); len(inputs) > 0 {
		a.status = "on " + words.List(inputs) + " · " + a.status
	}
	if len(plays) > 0 {
		a.status = "plays " + strings.Join(plays, " and ") + " · " + a.status
	}
	switch commands := &h.panel.Commands; {
	case !model.IsNone(own.SubMachineDefinition):
		a.step, a.action = "Open "+words.FileTitle(string(state.SubMachineDefinition)), commands.OpenChild.Run
	case hasClass(state):
		a.step, a.action = "Open "+words.FileTitle(string(state.StateClass)), commands.OpenClass.Run
	case out == 0 && !state.HasTimer() && !state.FinalState && len(def.Transitions) > 0:
		a.step, a.action = "Add a transition from it", commands.ConnectTo.Run
	case h.panel.hasClip(state):
		a.step, a.action = commands.OpenClip.Name, commands.OpenClip.Run
	case len(state.CurveAtlasBindings) > 0:
		a.step, a.action = commands.EditMotion.Name, commands.EditMotion.Run
	case len(state.OnEnter) == 0 && model.Same(def.InitialState, state.StateName) && commands.SendToNested.IsEnabled():
		a.step, a.action = commands.SendToNested.Name, commands.SendToNested.Run
	case len(plays) == 0 && state.Kind == model.KindState:
		a.step, a.action = commands.Animate.Name, commands.Animate.Run
	}
	return a
}

// clipNote says where a state's clip is, and how many other states play it.
func (h *header) clipNote(def *model.Definition, state *model.State) string {
	note := "no widget to check"
	switch {
	case model.FindClip(def.Clips, state.AnimationName) != nil:
		note = "in this file"
	case h.panel.hasClip(state):
		note = "on the widget"
	case h.panel.hasWidget():
		note = "not on the widget"
	}
	others := xslices.Count(def.States, func(other *model.State) bool {
		return other.ID != state.ID && model.Same(other.AnimationName, state.AnimationName)
	})
	if others > 0 {
		note += ", shared with " + words.Count(others, "other state")
	}
	return " (" + note + ")"
}

// withProblem replaces the status and the step with the selected item's most severe problem and its fix, if it has a problem.
func (h *header) withProblem(a advice) advice {
	focus := h.panel.focus
	problem := focus.WorstProblems[focus.Selection()[0]]
	if problem == nil || !focus.IsAnalysed() {
		return a
	}
	a.status, a.tone, a.step = strings.TrimPrefix(problem.Message, a.title+" "), sessionview.Tone(problem.Severity), problem.FixName()
	a.action = func() {
		if problem.Fix != nil {
			h.panel.board.Apply(*problem.Fix)
		} else if err := focus.Fix(*problem); err != nil {
			h.panel.ShowMessage("The fix could not be made: " + err.Error() + ".")
		}
	}
	return a
}
