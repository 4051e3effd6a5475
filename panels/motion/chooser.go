package motion

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"wbpsm/model"
	"wbpsm/model/autokey"
	"wbpsm/model/edit"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
)

// chooser is the row of buttons above the stage that chooses what to animate. It has a chip for each state or, if there are no states,
// for each clip. Only the chips that fit are shown.
type chooser struct {
	panel            *Panel
	bar, view, chips *fyne.Container
	all, add         *kit.Button
	// choices is what the chips stand for, and current is the index of the one that is shown, or -1.
	choices []choice
	current int
	// first is the index of the first chip in view.
	first int
}

type choice struct {
	name    string
	subject subject
}

func newChooser(p *Panel) *chooser {
	c := &chooser{panel: p}
	c.all = kit.NewButton("All…", c.pick).WithTip("Search the states and the clips, or list the file's curves.")
	c.add = kit.NewButton("", c.addOne)
	c.chips = &fyne.Container{Layout: c}
	c.view = kit.Line(kit.Grow(c.chips), c.all, c.add)
	c.bar = kit.Column(0, kit.Bar(c.view), kit.Separator())
	return c
}

func (c *chooser) update() {
	p, choices := c.panel, []choice{}
	for _, state := range p.states() {
		choices = append(choices, choice{model.Spell(state.StateName), stateSubject(state)})
	}
	for _, clip := range p.clips() {
		if shown := (subject{clip: clip.path}); len(p.states()) == 0 || shown == p.subject {
			name := model.Spell(clip.name)
			if clip.layer != "" {
				name += " in " + string(clip.layer)
			}
			choices = append(choices, choice{name, shown})
		}
	}
	if p.subject.allCurves {
		choices = append(choices, choice{"All curves", p.subject})
	}
	current := slices.IndexFunc(choices, func(each choice) bool { return each.subject == p.subject })
	if c.choices != nil && slices.Equal(choices, c.choices) && current == c.current {
		return
	}
	c.choices, c.current, c.chips.Objects = choices, current, nil
	for i, each := range choices {
		chip := kit.NewButton(kit.Plain.Fit(each.name, 140), func() { p.choose(each.subject) })
		chip.SetState(true, i == current)
		c.chips.Objects = append(c.chips.Objects, chip)
	}
	if c.add.SetText("New clip"); p.focus.Definition() != nil {
		c.add.SetText("New state")
	}
	kit.ShowIf(c.bar, p.focus.Document().FileKind() != model.AtlasFile)
	kit.Relayout(p.View.(*fyne.Container), c.view)
	c.chips.Refresh()
}

// MinSize implements [fyne.Layout].
func (*chooser) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(0, kit.Height) }

// Layout implements [fyne.Layout]. It shows the chips that fit. They shift only to bring the current one into view, or to fill free room.
func (c *chooser) Layout(chips []fyne.CanvasObject, size fyne.Size) {
	widthOf := func(i int) float32 { return chips[i].MinSize().Width + kit.Tight }
	// earliest returns the index of the first chip that fits in view together with the chip at index last.
	earliest := func(last int) int {
		for used := float32(0); last > 0 && used+widthOf(last)+widthOf(last-1) <= size.Width; last-- {
			used += widthOf(last)
		}
		return max(0, last)
	}
	first := min(c.first, earliest(len(chips)-1))
	if current := min(c.current, len(chips)-1); current >= 0 {
		first = max(earliest(current), min(first, current))
	}
	c.first = first
	x := float32(0)
	for i, chip := range chips {
		if i >= first {
			kit.Place(chip, x, 0, min(widthOf(i)-kit.Tight, size.Width), size.Height)
			x += widthOf(i)
		}
		kit.ShowIf(chip, i == first || i > first && x <= size.Width)
	}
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
		detail := "clip"
		if clip.layer != "" {
			detail = fmt.Sprint("clip in ", clip.layer)
		}
		add(model.Spell(clip.name), detail, subject{clip: clip.path})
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
		if p.apply(autokey.AddState(p.focus.Definition(), p.animation.Widget(), model.StateName(name))) {
			p.choose(stateSubject(p.focus.Definition().State(model.StateName(name))))
		}
	}
	unused := xslices.Filter(usualStates, func(name model.StateName) bool { return p.focus.Definition().State(name) == nil })
	picker := kit.PickerOf("Type the new state's name", unused, func(name model.StateName) kit.Option {
		return kit.Option{Text: string(name), Choose: func() { add(string(name)) }}
	})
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
