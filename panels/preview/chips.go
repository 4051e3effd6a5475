package preview

import (
	"fmt"

	"fyne.io/fyne/v2"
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
	// The exits have exitLines lines of chips, and the inputs the rest. A picker lists what does not fit.
	allLines, exitLines = 3, 2
	chipHeight          = 21
	chipsHeight         = allLines*(chipHeight+chipGap) - chipGap
	minRowWidth         = 260
	titleWidth          = 40
	chipGap             = 4
)

// chipRows has a chip for each state to go to, and one for each input that the machine listens to. Its height never changes.
type chipRows struct {
	panel             *Panel
	view              *fyne.Container
	exitRow, inputRow *fyne.Container
	exits             []sim.Destination
	inputs            []sim.Input
	exitChips         []*kit.Button
	inputChips        []*kit.Button
	// width is the one that the rows were filled for.
	width float32
	// program is the one whose inputs are listed.
	program *runtime.Program
	// The exits were listed for this machine, in these active states.
	machine      runtime.Machine
	activeStates string
}

func newChipRows(p *Panel) *chipRows {
	w := &chipRows{panel: p, exitRow: kit.Flow(chipGap), inputRow: kit.Flow(chipGap)}
	w.view = container.New(w, w.inputRow, w.exitRow)
	return w
}

// MinSize implements [fyne.Layout].
func (*chipRows) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(0, chipsHeight) }

// Layout implements [fyne.Layout]. The width decides how many chips there are.
func (w *chipRows) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	if size.Width != w.width {
		w.width = size.Width
		w.fill()
		w.tint()
	}
}

// update refreshes the chips.
func (w *chipRows) update(change session.Change) {
	m, running := w.panel.runner().Live.Entered()
	if kit.ShowIf(w.view, running && w.panel.takesInput()); !w.view.Visible() {
		w.program = nil
		return
	}
	recompiled := change.Has(session.Analysis) || m.Program() != w.program
	if recompiled {
		w.program, w.inputs = m.Program(), sim.Inputs(m.Program())
	}
	if from := sim.Caption(m); recompiled || from != w.activeStates || m != w.machine {
		w.machine, w.activeStates, w.exits = m, from, sim.Destinations(m)
		w.fill()
	}
	w.tint()
}

// fill makes the chips. It shows the states whether or not they can be reached now, so that no chip moves when the state changes.
func (w *chipRows) fill() {
	inputLines := allLines
	if len(w.exits) > 0 {
		inputLines -= exitLines
	}
	kit.ShowIf(w.exitRow, inputLines < allLines)
	w.inputChips = w.fillRow(w.inputRow, "Inputs", inputLines, len(w.inputs), func(i int) *kit.Button {
		return w.newChip(w.inputs[i].Label, w.send(w.inputs[i])).WithTip(w.inputs[i].Help)
	}, w.pickInput)
	w.exitChips = w.fillRow(w.exitRow, "Go to", exitLines, len(w.exits), func(i int) *kit.Button {
		return w.newChip(exitText(w.exits[i]), w.take(w.exits[i]))
	}, w.pick)
	top := float32(inputLines * (chipHeight + chipGap))
	kit.Place(w.inputRow, 0, 0, w.width, top-chipGap)
	kit.Place(w.exitRow, 0, top, w.width, chipsHeight-top)
	kit.Relayout(w.inputRow, w.exitRow)
}

// newChip returns a chip with the whole of a name, unless that is too long for a line of its own.
func (w *chipRows) newChip(name string, onTap func()) *kit.Button {
	room := max(w.width, minRowWidth) - titleWidth - chipGap - kit.NewChip("", nil).MinSize().Width
	return kit.NewChip(kit.Small.Fit(name, float64(room)), onTap)
}

func (w *chipRows) tint() {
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
		chip.SetState(true, w.inputs[i].IsOn != nil && w.inputs[i].IsOn(w.machine))
	}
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
func (w *chipRows) fillRow(row *fyne.Container, title string, maxLines, count int, chip func(int) *kit.Button, more func()) []*kit.Button {
	const moreWidth = 76
	row.Objects = []fyne.CanvasObject{kit.Sized(titleWidth, chipHeight, kit.Caption(title))}
	if count == 0 {
		row.Objects = append(row.Objects, kit.Sized(0, chipHeight, kit.Caption("None")))
	}
	var chips []*kit.Button
	width, x, line := max(w.width, minRowWidth), float32(titleWidth+chipGap), 1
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

func (w *chipRows) send(input sim.Input) func() {
	return func() {
		m, _ := w.panel.runner().Live.Entered()
		w.panel.runner().Send(input.Step(m))
	}
}

func (w *chipRows) pickInput() {
	kit.PickerOf("Send an input", w.inputs, func(input sim.Input) kit.Option {
		return kit.Option{Text: input.Label, Choose: w.send(input)}
	}).ShowBelow(w.panel.controls)
}
