package edit_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"wbpsm/model"
	"wbpsm/model/buttons"
	"wbpsm/model/edit"
	"wbpsm/model/validate"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
)

const twoButtons = `{"InitialState": "Idle", "States": [{"StateName": "Idle"}],
	"Widget": {"Root": {"Name": "Root", "Class": "CanvasPanel", "Width": 300, "Height": 100, "Children": [
		{"Name": "Play", "Class": "Button", "Width": 100, "Height": 100},
		{"Name": "Quit", "Class": "Button", "X": 100, "Width": 100, "Height": 100}]}}}`

func TestButtonsShowTheirStrongestInputInWhateverOrderTheStatesWereAdded(t *testing.T) {
	press, hover, focus := buttons.Press, buttons.Hover, buttons.Focus
	for _, order := range [][]buttons.Input{
		{press}, {hover}, {focus}, {hover, press}, {press, hover}, {focus, press}, {hover, focus},
		{hover, press, focus}, {focus, press, hover}, {press, focus, hover},
	} {
		t.Run(fmt.Sprint(order), func(t *testing.T) {
			var doc model.Document = persisttest.Definition(t, twoButtons)
			for _, input := range order {
				var err error
				tree := model.BundleOf(doc).Root.PartTree()
				doc, err = edit.AddReactions(tree, "Idle", input, []model.PartName{"Play", "Quit"}).Apply(doc)
				persisttest.Must(t, err)
			}
			for _, problem := range validate.Bundle(model.BundleOf(doc)) {
				if problem.Severity != validate.Info {
					t.Error(problem)
				}
			}
			program, err := runtime.Compile(model.BundleOf(doc), runtime.Options{})
			persisttest.Must(t, err)
			playAtRandom(t, runtime.Start(program), order)
		})
	}
}

// playAtRandom moves, presses and navigates, and checks the state after each step against the inputs that have states.
func playAtRandom(t *testing.T, m runtime.Machine, shown []buttons.Input) {
	random, has := rand.New(rand.NewPCG(1, 2)), map[buttons.Input]model.PartName{}
	isDown := false
	for step := range 300 {
		part := []model.PartName{"Play", "Quit", "Root"}[random.IntN(3)]
		under := has[buttons.Hover]
		switch kind := random.IntN(3); {
		case kind == 0 && part != under:
			if under != "" {
				m.PointerWithin(model.PointerLeave, under)
			}
			m.PointerWithin(model.PointerEnter, part)
			has[buttons.Hover], has[buttons.Press] = part, ""
		case kind == 1 && isDown:
			m.Pointer(model.PointerUp, under)
			isDown, has[buttons.Press] = false, ""
		case kind == 1:
			m.Pointer(model.PointerDown, under)
			isDown, has[buttons.Press] = true, under
		case kind == 2:
			m.FocusPart(part)
			has[buttons.Focus] = part
		}
		persisttest.Must(t, m.Tick(time.Second))
		want := "Idle"
		for _, input := range slices.Backward(buttons.Inputs) {
			if button := has[input]; slices.Contains(shown, input) && button != "" && button != "Root" {
				want = buttons.StateName(button, input.Suffix)
			}
		}
		if string(m.State()) != want {
			t.Fatalf("after step %d, with %v, it is in %s and not %s", step, has, m.State(), want)
		}
	}
}
