package edit_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"wbpsm/model"
	"wbpsm/model/buttons"
	"wbpsm/model/edit"
	"wbpsm/model/geom"
	"wbpsm/model/validate"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
	"wbpsm/runtime/verify"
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
			report, err := verify.Run(t.Context(), model.BundleOf(doc), verify.Options{})
			persisttest.Must(t, err)
			for _, finding := range report.Findings {
				if finding.Check != verify.SlowResponse { // the clips have no keys yet
					t.Error(finding.Message)
				}
			}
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
			// Leaving a button ends any press.
			if has[buttons.Hover] = part; under == "Play" || under == "Quit" {
				has[buttons.Press] = ""
			}
		case kind == 1 && isDown:
			m.Pointer(model.PointerUp, under)
			isDown, has[buttons.Press] = false, ""
		case kind == 1:
			// A key presses the focused button, wherever the pointer is.
			pressed := []model.PartName{under, has[buttons.Focus]}[random.IntN(2)]
			m.Pointer(model.PointerDown, pressed)
			isDown, has[buttons.Press] = true, pressed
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

func TestButtonStatesAreLaidOutInOrderAndClearOfOtherNodes(t *testing.T) {
	cornersAfter := func(text string, order ...buttons.Input) map[model.StateName]geom.Point {
		var doc model.Document = persisttest.Definition(t, text)
		for _, input := range order {
			var err error
			doc, err = edit.AddReactions(model.BundleOf(doc).Root.PartTree(), "Idle", input, []model.PartName{"Play", "Quit"}).Apply(doc)
			persisttest.Must(t, err)
		}
		corners := map[model.StateName]geom.Point{}
		for _, n := range doc.(*model.Definition).Layout.Nodes {
			corners[n.Key] = geom.Pt(n.Value.X, n.Value.Y)
		}
		return corners
	}
	want := map[model.StateName]geom.Point{
		"Idle": {}, "Play_Focused": geom.Pt(-60, 300), "Quit_Focused": geom.Pt(160, 300),
		"Play_Hover": geom.Pt(440, -180), "Play_Pressed": geom.Pt(440, -60),
		"Quit_Hover": geom.Pt(440, 60), "Quit_Pressed": geom.Pt(440, 180),
	}
	for _, order := range [][]buttons.Input{buttons.Inputs, {buttons.Focus, buttons.Hover, buttons.Press}} {
		if got := cornersAfter(twoButtons, order...); !maps.Equal(got, want) {
			t.Errorf("in the order %v, the nodes are at %v", order, got)
		}
	}
	taken := strings.Replace(twoButtons, `}],`,
		`}, {"StateName": "Other"}], "Layout": {"Nodes": {"Idle": [0, 0], "Other": [400, -200]}},`, 1)
	if got := cornersAfter(taken, buttons.Hover)["Play_Hover"]; got != geom.Pt(0, 140) {
		t.Errorf("with its usual place taken, Play_Hover is at %v", got)
	}
}
