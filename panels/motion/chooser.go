package motion

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"wbpsm/model"
	"wbpsm/model/autokey"
	"wbpsm/model/buttons"
	"wbpsm/model/edit"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
)

// chooser is the list that chooses what to animate. It has a row for each state or, if there are no states, for each clip.
type chooser struct {
	panel         *Panel
	view, heading *fyne.Container
	title         *kit.Label
	list          *widget.List
	all, add      *kit.Button
	choices       []choice
}

type choice struct {
	name, detail string
	subject      subject
	isCurrent    bool
}

func newChooser(p *Panel) *chooser {
	c := &chooser{panel: p, title: kit.Heading("States")}
	c.all = kit.NewButton("All…", c.pick).WithTip("Search the states and the clips, or list the file's curves.")
	c.add = kit.NewButton("", c.addOne)
	c.list = kit.NewList(func() int { return len(c.choices) }, func() *choiceRow { return newChoiceRow(c) }, (*choiceRow).fill)
	c.heading = kit.LineWith(kit.Tight, kit.Grow(c.title), c.all, c.add)
	c.view = kit.Column(0, kit.Pad(kit.Gap+kit.Tight, kit.Gap, c.heading), kit.Grow(kit.Pad(kit.Tight, 0, c.list)))
	return c
}

// clipDetail returns what a list says beside a clip's name, or "".
func clipDetail(clip listedClip) string {
	switch {
	case clip.layer != "":
		return fmt.Sprint("in ", clip.layer)
	case clip.isEmpty:
		return "without tracks"
	}
	return ""
}

func (c *chooser) update() {
	p, choices := c.panel, []choice{}
	add := func(name, detail string, shown subject) {
		choices = append(choices, choice{name, detail, shown, shown == p.subject})
	}
	for _, state := range p.states() {
		add(model.Spell(state.StateName), "", stateSubject(state))
	}
	for _, clip := range p.clips() {
		if shown := (subject{clip: clip.path}); len(p.states()) == 0 || shown == p.subject {
			add(model.Spell(clip.name), clipDetail(clip), shown)
		}
	}
	if p.subject.allCurves {
		add("All curves", "", p.subject)
	}
	title, addText := "Clips", "New clip"
	if p.focus.Definition() != nil {
		title, addText = "States", "New state"
	}
	c.title.SetText(strings.ToUpper(title))
	c.add.SetText(addText)
	kit.ShowIf(c.add, p.focus.Locked == nil)
	kit.Relayout(c.heading)
	if !slices.Equal(choices, c.choices) {
		c.choices = choices
		kit.Relayout(p.lists)
		c.list.Refresh()
		c.revealCurrent()
	}
}

func (c *chooser) revealCurrent() {
	if current := slices.IndexFunc(c.choices, func(each choice) bool { return each.isCurrent }); current >= 0 && c.list.Size().Height > 0 {
		c.list.ScrollTo(current)
	}
}

// height returns the height at which all the rows can be seen.
func (c *chooser) height() float32 {
	return c.view.Objects[0].MinSize().Height + float32(len(c.choices))*(listRowHeight+theme.Padding()) + kit.Gap
}

type choiceRow struct {
	kit.Composite
	chooser      *chooser
	choice       choice
	area         *kit.Area
	line         *fyne.Container
	name, detail *kit.Label
}

func newChoiceRow(c *chooser) *choiceRow {
	r := &choiceRow{chooser: c, name: kit.NewName("", kit.Plain), detail: kit.Caption("")}
	r.line = kit.Line(kit.Grow(r.name), r.detail)
	r.area = kit.NewArea(kit.Pad(kit.Gap, 0, r.line), func() {
		kit.Unfocus(r)
		c.panel.choose(r.choice.subject)
	})
	r.Init(r, kit.Sized(0, listRowHeight, r.area))
	return r
}

func (r *choiceRow) fill(row int) {
	r.choice = r.chooser.choices[row]
	r.name.SetText(r.choice.name)
	r.detail.SetText(r.choice.detail)
	r.area.SetPaint(kit.SelectedPaint(r.choice.isCurrent))
	kit.Relayout(r.line)
}

func (c *chooser) pick() {
	p, picker := c.panel, kit.Picker{Prompt: "A state or a clip"}
	add := func(text, detail string, chosen subject) {
		picker.Add(kit.Option{Text: text, Detail: detail, Current: chosen == p.subject, Choose: func() { p.choose(chosen) }})
	}
	for _, state := range p.states() {
		add(model.Spell(state.StateName), "", stateSubject(state))
	}
	for _, clip := range p.clips() {
		add(model.Spell(clip.name), strings.TrimSpace("clip "+clipDetail(clip)), subject{clip: clip.path})
	}
	if p.focus.Definition() != nil {
		add("All curves", "of this file", subject{allCurves: true})
	}
	picker.ShowBelow(c.all)
}

func (c *chooser) addOne() {
	if c.panel.focus.Definition() != nil {
		c.addState()
	} else {
		c.addClip()
	}
}

// usualStates are offered as names for a new state.
var usualStates = []model.StateName{"Intro", "Idle", "Hover", "Pressed", "Focused", "Disabled", "Outro"}

func (c *chooser) addState() {
	p := c.panel
	add := func(name string) {
		if p.apply(autokey.AddState(p.focus.Definition(), p.animation.Tree, model.StateName(name))) {
			p.choose(stateSubject(p.focus.Definition().State(model.StateName(name))))
		}
	}
	def := p.focus.Definition()
	picker := kit.Picker{Prompt: "Type the new state's name"}
	for _, name := range usualStates {
		var lacking []model.PartName
		input, isInput := xslices.Find(buttons.Inputs, func(in buttons.Input) bool { return in.Suffix == string(name) })
		if isInput {
			lacking = autokey.ButtonsWithout(input, def, p.animation.Tree)
		}
		isForAButton := func(state *model.State) bool { return strings.HasSuffix(string(state.StateName), "_"+string(name)) }
		switch {
		case def.State(name) != nil:
		case len(lacking) > 0 && idleState(def) != nil:
			detail := "for " + words.Count(len(lacking), "button")
			picker.Add(kit.Option{Text: string(name), Detail: detail, Choose: func() { p.addReactions(input, lacking) }})
		case !slices.ContainsFunc(def.States, isForAButton):
			picker.Add(kit.Option{Text: string(name), Choose: func() { add(string(name)) }})
		}
	}
	picker.New, picker.Noun = add, "state"
	picker.ShowBelow(c.add)
}

func (c *chooser) addClip() {
	p := c.panel
	list, count := edit.WidgetPath(p.focus.Document()).Field("Clips"), len(edit.WidgetOf(p.focus.Document()).Clips)
	if p.apply(edit.Append(list)) {
		p.choose(subject{clip: list.Index(count)})
		p.stage.showPickedItem()
		p.BeginNaming()
	}
}
