package details

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas/palette"
	"wbpsm/panels/kit"
	"wbpsm/panels/sessionview"
	"wbpsm/runtime/session"
)

// summary is the top of the tab: the health, the counts and the recommended next step.
type summary struct {
	panel *Panel
	view  fyne.CanvasObject

	title, kind    *kit.Label
	health, preset *kit.Button
	header, tiles  *fyne.Container
	counts         [5]*tile

	advice       advice
	background   *kit.Fill
	icon         *kit.Icon
	step, reason *kit.Label
	action, link *kit.Button
	adviceLine   *fyne.Container
}

// tile is a clickable count, such as "4 states".
type tile struct {
	number, noun     *kit.Label
	line             *fyne.Container
	singular, plural string
	// tone is the colour of a count other than 0.
	tone palette.Tone
}

func newSummary(p *Panel) *summary {
	s := &summary{panel: p, title: kit.NewName("", kit.Title), kind: kit.Caption(""), tiles: kit.Line()}
	showProblems := func() { p.showPage(p.pages.problems) }
	s.health = kit.NewChip("", showProblems).WithTip("Show the problems")
	s.preset = kit.NewButton("Apply preset…", p.host.ChoosePreset).WithTip("Replace this machine with a ready-made one. It can be undone.")
	s.header = kit.LineWith(10, s.title, s.health, kit.Grow(s.kind), s.preset)

	showStates := func() { p.showPage(p.pages.states) }
	s.counts = [...]*tile{
		s.addTile("state", "states", palette.Text, showStates, "Show the states"),
		s.addTile("transition", "transitions", palette.Text, func() { p.showPage(p.pages.transitions) }, "Show the transitions"),
		s.addTile("clip bound", "clips bound", palette.Text, showStates, "States that play a clip of this file or of the widget"),
		s.addTile("missing clip", "missing clips", palette.Amber, showProblems, "States that play a clip which is nowhere to be found"),
		s.addTile("shared clip", "shared clips", palette.Amber, showProblems, "Clips that several states play"),
	}

	s.background, s.icon = kit.NewFill(kit.CardPaint, kit.Gap), kit.NewIcon(nil, palette.Text)
	s.step, s.reason = kit.NewLabel("", kit.Strong, palette.Text), kit.Caption("")
	s.action = kit.NewButton("", s.followAdvice)
	s.link = kit.NewButton("", func() { p.host.Reveal(s.advice.file, s.advice.path) })
	s.adviceLine = kit.LineWith(8, s.icon, kit.Grow(kit.Column(0, s.step, s.reason)), s.action, s.link)
	advice := container.NewStack(s.background, kit.Sized(0, 44, kit.Pad(10, 0, s.adviceLine)))
	content := kit.Column(kit.Gap, kit.Sized(0, kit.Height, s.header), s.tiles, advice)
	s.view = kit.Column(0, kit.On(kit.BarPaint, kit.Pad(kit.Inset, 8, content)), kit.Separator())
	return s
}

func (s *summary) addTile(singular, plural string, alarm palette.Tone, onTap func(), tip string) *tile {
	t := &tile{number: kit.NewLabel("", kit.Title, palette.Text), noun: kit.Caption(""), singular: singular, plural: plural, tone: alarm}
	t.line = kit.Line(t.number, kit.Grow(t.noun))
	area := kit.NewArea(kit.Sized(0, 32, kit.Pad(10, 0, t.line)), onTap)
	area.Paint, area.Border, area.Tip = kit.PanePaint, kit.BorderPaint, tip
	s.tiles.Add(kit.Grow(area))
	return t
}

func (t *tile) set(count int) {
	tone, noun := t.tone, t.plural
	switch count {
	case 0:
		tone = palette.Muted
	case 1:
		noun = t.singular
	}
	if text := fmt.Sprint(count); text != t.number.Text {
		t.number.Set(text, tone)
		t.noun.SetText(noun)
		kit.Relayout(t.line)
	}
}

func (s *summary) update(focus session.Focus) {
	def, health := focus.Definition(), sessionview.HealthChip(focus.Health())
	s.title.SetText(kit.Title.Fit(focus.Title, 240))
	s.health.Tint(health.Tone).SetText(health.Text)
	kit.ShowIf(s.tiles, def != nil)
	kit.ShowIf(s.preset, def != nil)
	if def == nil {
		s.kind.SetText(sessionview.Counts(focus.Session))
	} else {
		s.kind.SetText("")
		clips := focus.Clips()
		for i, count := range []int{len(def.States), len(def.Transitions), clips.Bound, clips.Missing, clips.Shared} {
			s.counts[i].set(count)
		}
	}
	kit.Relayout(s.header)
	s.showAdvice(advise(focus.Result, focus.Findings))
}

func (s *summary) showAdvice(advice advice) {
	if advice.tone != s.advice.tone {
		s.background.Paint = kit.Tinted(advice.tone)
		s.background.Refresh()
	}
	s.advice = advice
	s.icon.SetStatus(advice.tone)
	s.step.SetText(advice.text)
	s.reason.SetText(advice.reason)
	kit.ShowIf(s.reason, advice.reason != "")
	action := ""
	if fix := advice.problem.FixName(); fix != "" {
		action = kit.Plain.Fit(fix, 170)
	} else if advice.wantsPreset {
		action = "Choose a preset…"
	}
	for button, text := range map[*kit.Button]string{s.action: action, s.link: advice.link} {
		button.SetText(text)
		button.Tip = advice.reason
		kit.ShowIf(button, text != "")
	}
	kit.Relayout(s.adviceLine)
}

func (s *summary) followAdvice() {
	if s.advice.problem.FixName() != "" {
		s.panel.problems.Fix(s.panel.focus, s.advice.problem)
	} else {
		s.panel.host.ChoosePreset()
	}
}
