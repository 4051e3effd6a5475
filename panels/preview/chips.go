package preview

import (
	"fmt"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
	"wbpsm/runtime"
	"wbpsm/runtime/session"
	"wbpsm/runtime/sim"
)

const (
	// maxLines is how many lines of chips the exits, or the inputs, may take. A picker lists the rest.
	maxLines   = 2
	titleWidth = 40
	chipGap    = 4
)

// chipRows has a chip for each state to go to, and one for each input that the machine listens to.
type chipRows struct {
	panel             *Panel
	view              *fyne.Container
	exitRow, inputRow *fyne.Container
	spacer            *canvas.Rectangle // keeps outs at the greatest height that it has needed
	exits             []sim.Destination
	inputs            []sim.Input
	exitChips         []*kit.Button
	inputChips        []*kit.Button
	// program is the one whose inputs are listed.
	program *runtime.Program
	// The exits were listed for this machine, in these active states.
	machine      runtime.Machine
	activeStates string
}

func newChipRows(p *Panel) *chipRows {
	w := &chipRows{panel: p, exitRow: kit.Flow(chipGap), inputRow: kit.Flow(chipGap)}
	w.spacer = canvas.NewRectangle(color.Transparent)
	w.view = kit.Column(kit.Gap, container.NewStack(w.spacer, w.exitRow), w.inputRow)
	return w
}

// update refreshes the chips, and reports whether any were added or removed.
func (w *chipRows) update(change session.Change) (rebuilt bool) {
	m, running := w.panel.runner().Live.Entered()
	rebuilt = kit.ShowIf(w.view, running)
	if !running {
		return rebuilt
	}
	recompiled := change.Has(session.Analysis) || m.Program() != w.program
	if recompiled {
		w.program = m.Program()
		w.spacer.SetMinSize(fyne.Size{})
		w.listInputs(sim.Inputs(m.Program()))
	}
	if from := sim.Caption(m); recompiled || from != w.activeStates || m != w.machine {
		w.machine, w.activeStates, rebuilt = m, from, true
		if kit.ShowIf(w.exitRow, from != ""); from != "" {
			w.listExits(sim.Destinations(m))
		} else {
			w.exits, w.exitChips = nil, nil // a screen that has no states
		}
		kit.Relayout(w.view, w.exitRow, w.inputRow)
	}
	for i, chip := range w.exitChips {
		tip, allowed := w.exits[i].Explain()
		chip.Tip = tip
		if allowed && w.exits[i].HasExit && !w.exits[i].Trigger.SelfFiring() {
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

func exitText(exit sim.Destination) string {
	text := model.Spell(exit.To)
	if track := exit.TrackName(); track != "" {
		text = string(track) + ": " + text
	}
	if exit.Automatic {
		text += " (auto)"
	}
	return text
}

func (w *chipRows) take(exit sim.Destination) func() {
	return func() { w.panel.play(func(l *sim.Live) { l.TakeExit(exit.Exit) }) }
}

// fillRow adds as many chips as fit in the row. If some are left over, it ends with a chip that calls more.
func fillRow(row *fyne.Container, title string, count int, chip func(int) *kit.Button, more func()) (chips []*kit.Button) {
	const moreWidth = 76
	row.Objects = []fyne.CanvasObject{kit.Sized(titleWidth, 21, kit.Caption(title))}
	width, x, line := max(row.Size().Width, 260), float32(titleWidth+chipGap), 1
	for i := range count {
		next := chip(i)
		chipWidth := next.MinSize().Width
		if x+chipWidth > width {
			x, line = 0, line+1
		}
		if line > maxLines || line == maxLines && i < count-1 && x+chipWidth+moreWidth > width {
			row.Objects = append(row.Objects, kit.NewChip(fmt.Sprint(count-i, " more…"), more))
			break
		}
		x, chips, row.Objects = x+chipWidth+chipGap, append(chips, next), append(row.Objects, next)
	}
	return chips
}

func (w *chipRows) fillExits(exits []sim.Destination) {
	w.exits = exits
	w.exitChips = fillRow(w.exitRow, "Go to", len(exits), func(i int) *kit.Button {
		return kit.NewChip(kit.Small.Fit(exitText(exits[i]), 150), w.take(exits[i]))
	}, w.pick)
}

// listExits shows every state, so that no chip moves when the state changes. If they do not all fit, it shows those with an exit to them.
func (w *chipRows) listExits(all []sim.Destination) {
	if w.fillExits(all); len(w.exitChips) < len(all) {
		w.fillExits(withExit(all))
	}
	if len(w.exits) == 0 {
		w.exitRow.Objects = append(w.exitRow.Objects, kit.Sized(0, 21, kit.Caption("This state has no exits.")))
	}
	// The row never shrinks, or the stage would move under the pointer at each change of state.
	w.exitRow.Layout.Layout(w.exitRow.Objects, w.exitRow.Size())
	w.spacer.SetMinSize(fyne.NewSize(0, max(w.spacer.MinSize().Height, w.exitRow.MinSize().Height)))
}

func withExit(all []sim.Destination) []sim.Destination {
	return xslices.Filter(all, func(d sim.Destination) bool { return d.HasExit })
}

func (w *chipRows) pick() {
	picker := kit.Picker{Prompt: "Go to"}
	for _, exit := range withExit(w.exits) {
		option := kit.Option{Text: exitText(exit), Choose: w.take(exit)}
		if _, allowed := exit.Explain(); !allowed {
			option.Detail = "refused"
		}
		picker.Add(option)
	}
	picker.ShowBelow(w.panel.controls)
}

func (w *chipRows) listInputs(inputs []sim.Input) {
	picker := &kit.Picker{Prompt: "Send an input"}
	for _, input := range inputs {
		picker.Add(kit.Option{Text: input.Label, Choose: func() {
			m, _ := w.panel.runner().Live.Entered()
			w.panel.runner().Send(input.Step(m))
		}})
	}
	w.inputs = inputs
	w.inputChips = fillRow(w.inputRow, "Inputs", len(inputs), func(i int) *kit.Button {
		return kit.NewChip(kit.Small.Fit(inputs[i].Label, 150), picker.Options[i].Choose).WithTip(inputs[i].Help)
	}, func() { picker.ShowBelow(w.panel.controls) })
	kit.ShowIf(w.inputRow, len(inputs) > 0)
}
