package preview

import (
	"fmt"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/panels/kit"
	"wbpsm/panels/session"
	"wbpsm/runtime/sim"
)

// mostChips is how many ways out, or inputs, get a button of their own. A list holds the rest.
const mostChips = 7

// ways holds a button for each way out of the current state, and one for each input that the machine listens to.
type ways struct {
	panel      *Panel
	view       *fyne.Container
	outs, ins  *fyne.Container
	listed     []sim.Way
	inputs     []sim.Input
	wayChips   []*kit.Button
	inputChips []*kit.Button
	// from is the active states that the ways were listed for.
	from string
}

func newWays(p *Panel) *ways {
	w := &ways{panel: p, outs: kit.Flow(kit.Tight + 1), ins: kit.Flow(kit.Tight + 1)}
	w.view = kit.Column(kit.Gap, w.outs, w.ins)
	return w
}

// update reports whether buttons have come or gone.
func (w *ways) update(change session.Change) (rebuilt bool) {
	m, running := w.panel.machine()
	if rebuilt = kit.ShowIf(w.view, running); !running {
		return rebuilt
	}
	renewed := change.Has(session.Analysis)
	if renewed {
		w.listInputs(sim.Inputs(m.Program()))
	}
	if from := caption(m); renewed || from != w.from {
		w.from, rebuilt = from, true
		w.listWays(sim.Ways(m))
		kit.Relayout(w.view, w.outs, w.ins)
	}
	for i, chip := range w.wayChips {
		tip, open := w.listed[i].Explain()
		if chip.Tip = tip; open && !w.listed[i].Trigger.SelfFiring() {
			chip.Tint(palette.Green)
		} else {
			chip.Tint(palette.Muted)
		}
	}
	for i, chip := range w.inputChips {
		chip.SetState(true, w.inputs[i].IsOn != nil && w.inputs[i].IsOn(m))
	}
	return rebuilt
}

func lead(text string) fyne.CanvasObject {
	return kit.Sized(42, 21, kit.NewLabel(text, kit.Small, palette.Muted))
}

func wayText(way sim.Way) string {
	text := model.Spell(way.To)
	if track := way.Machine.TrackName(); track != "" {
		text = string(track) + ": " + text
	}
	if way.Trigger.SelfFiring() {
		text += " (auto)"
	}
	return text
}

func (w *ways) take(way sim.Way) func() {
	return func() { w.panel.play(func(l *sim.Live) { l.Take(way) }) }
}

func (w *ways) listWays(listed []sim.Way) {
	w.listed, w.wayChips, w.outs.Objects = listed, nil, []fyne.CanvasObject{lead("Go to")}
	for _, way := range listed[:min(len(listed), mostChips)] {
		chip := kit.NewChip(kit.Small.Fit(wayText(way), 130), w.take(way))
		w.wayChips, w.outs.Objects = append(w.wayChips, chip), append(w.outs.Objects, chip)
	}
	if len(listed) == 0 {
		w.outs.Objects = append(w.outs.Objects, kit.Sized(0, 21, kit.NewLabel("There is no way out of here.", kit.Small, palette.Muted)))
	} else if more := len(listed) - mostChips; more > 0 {
		w.outs.Objects = append(w.outs.Objects, kit.NewChip(fmt.Sprint(more, " more…"), w.pick))
	}
}

func (w *ways) pick() {
	picker := kit.Picker{Prompt: "Go to"}
	for _, way := range w.listed {
		option := kit.Option{Text: wayText(way), Choose: w.take(way)}
		if _, open := way.Explain(); !open {
			option.Detail = "refused"
		}
		picker.Options = append(picker.Options, option)
	}
	picker.Drop(w.panel.controls)
}

func (w *ways) listInputs(inputs []sim.Input) {
	w.inputs, w.inputChips, w.ins.Objects = inputs, nil, []fyne.CanvasObject{lead("Inputs")}
	picker := &kit.Picker{Prompt: "Give an input"}
	for i, input := range inputs {
		give := func() { w.panel.runner().Give(input.Give) }
		if picker.Options = append(picker.Options, kit.Option{Text: input.Label, Choose: give}); i < mostChips {
			chip := kit.NewChip(kit.Small.Fit(input.Label, 150), give).WithTip(input.Help)
			w.inputChips, w.ins.Objects = append(w.inputChips, chip), append(w.ins.Objects, chip)
		}
	}
	if more := len(inputs) - mostChips; more > 0 {
		w.ins.Objects = append(w.ins.Objects, kit.NewChip(fmt.Sprint(more, " more…"), func() { picker.Drop(w.panel.controls) }))
	}
	kit.ShowIf(w.ins, len(inputs) > 0)
}
