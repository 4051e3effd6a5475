package motion

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/validate"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
	"wbpsm/runtime/session"
	"wbpsm/runtime/tester"
)

// In this menu, Quit differs from the other buttons in its scale, and in the colour of its text.
const screen = `{"InitialState": "Idle", "UnanimatedProperties": "Rest", "States": [{"StateName": "Idle"}],
	"Widget": {"Root": {"Name": "Root", "Class": "CanvasPanel", "Width": 1920, "Height": 1080, "Children": [
		{"Name": "Title", "Class": "TextBlock", "X": 100, "Y": 40, "Width": 400, "Height": 80, "Text": "Game"},
		{"Name": "Start", "Class": "Button", "X": 100, "Y": 300, "Width": 300, "Height": 60,
			"Children": [{"Name": "StartText", "Class": "TextBlock", "Text": "Go"}]},
		{"Name": "Options", "Class": "Button", "X": 100, "Y": 400, "Width": 300, "Height": 60,
			"Children": [{"Name": "OptionsText", "Class": "TextBlock", "Text": "Set"}]},
		{"Name": "Quit", "Class": "Button", "X": 100, "Y": 500, "Width": 300, "Height": 60, "RenderScale": [0.5, 0.5],
			"Children": [{"Name": "QuitText", "Class": "TextBlock", "Text": "Leave", "RenderOpacity": 0.5}]}]}}}`

func (w *window) newState(name string) {
	w.T.Helper()
	w.Tap("New state")
	w.oneStep(func() {
		w.Type(name)
		w.Press("Return")
	})
}

// start returns the running machine, after checking that the file has no errors or warnings.
func (w *window) start() runtime.Machine {
	w.T.Helper()
	w.Settle()
	for _, problem := range w.Problems {
		if problem.Severity != validate.Info {
			w.T.Error(problem)
		}
	}
	return runtime.Start(w.Program)
}

func (w *window) afterASecond(m runtime.Machine, part model.PartName) model.Look {
	persisttest.Must(w.T, m.Tick(time.Second))
	return tester.Looks(m)[m.Program().Widget().Select(part)[0]]
}

func TestAnIntroPlaysInAMachineWithoutTransitions(t *testing.T) {
	for name, text := range map[string]string{
		"one state": screen,
		"two states": `{"InitialState": "Idle", "States": [{"StateName": "Idle"}, {"StateName": "Lit"}],
			"Widget": {"Root": {"Class": "Image"}}}`,
		"no states": `{"Widget": {"Root": {"Class": "Image"}}}`,
	} {
		t.Run(name, func(t *testing.T) {
			b, _ := mount(t, persisttest.Definition(t, text))
			b.newState("Intro")
			b.Tap("Fade in")
			pt.Equal(t, "the time of the first key", b.Definition().Clips[0].Tracks[0].FloatCurves[0].Keys[0].Time, 0)
			b.newState("Later")
			b.newState("Outro")
			b.Settle()
			m := runtime.Start(b.Program)
			pt.Equal(t, "the start", fmt.Sprint(m.State(), " ", tester.Looks(m)[0].RenderOpacity), "Intro 0")
			pt.Equal(t, "the opacity after it", b.afterASecond(m, "").RenderOpacity, 1)
			pt.Equal(t, "the state after it", m.State(), "Idle")
			for _, state := range b.Definition().States {
				m.GoToState(state.StateName)
				pt.Equal(t, "the state after a request", m.State(), state.StateName)
			}
		})
	}
}

func TestOneButtonsHoverIsAppliedToTheOthers(t *testing.T) {
	b, p := mount(t, persisttest.Definition(t, screen))
	b.newState("Hover")
	pt.Equal(t, "the state and the selection", fmt.Sprint(p.title(), p.SelectedParts()), "Start_Hover[Start]")
	b.Tap("Options_Hover")
	pt.Equal(t, "the selection in another button's state", fmt.Sprint(p.SelectedParts()), "[Options]")
	b.oneStep(func() { b.Fill("Angle", "10") })
	b.Tap("Title")
	b.oneStep(func() { b.Fill("Opacity", "0.25") })

	b.Tap("Start_Hover")
	b.oneStep(func() { b.Fill("Angle", "5") })
	b.Tap("Start")
	b.oneStep(func() { b.Fill("Scale", "1.25") })
	b.Tap("StartText")
	b.oneStep(func() { b.Fill("Text", "> Go") })
	b.oneStep(func() { b.Fill("Opacity", "0.75") })
	b.oneStep(func() { b.Tap("Apply to the other buttons") })
	pt.Equal(t, "the clips", len(b.Definition().Clips), 3)
	b.Tap("Quit_Hover")
	pt.Equal(t, "the opacity that Quit's text starts from", b.lookAt("QuitText", 0).RenderOpacity, 0.5)

	m := b.start()
	for _, step := range []struct{ button, want model.PartName }{
		{"Options", "Options_Hover [1.25 1.25] 0 > Set 0.75 0.25 0"},
		{"Quit", "Quit_Hover [0.75 0.75] 0 > Leave 0.75 1 0"},
	} {
		m.Set("HoveredButton", runtime.Name(string(step.button)))
		button, text, title := b.afterASecond(m, step.button), b.afterASecond(m, step.button+"Text"), b.afterASecond(m, "Title")
		got := fmt.Sprintln(m.State(), button.RenderScale, button.RenderAngle, text.Text, text.RenderOpacity, title.RenderOpacity,
			title.RenderAngle)
		pt.Equal(t, "the button, its text and the title", got, string(step.want)+"\n")
		pt.Equal(t, "the scale of Start meanwhile", b.afterASecond(m, "Start").RenderScale, model.Vector{1, 1})
	}
	b.Tap("New state")
	b.ExpectNo("Hover")
}

func TestAnAppliedCurveIsSharedByTheButtonsThatAreAlikeAtRest(t *testing.T) {
	b, _ := mount(t, persisttest.Definition(t, screen))
	b.newState("Hover")
	for state, part := range b.Definition().Widget.Root.Children[1:3] {
		pt.Equal(t, "the edit's error", b.Apply(edit.Animate(state+1, edit.DefaultMotion(part, model.TargetRenderScale))), nil)
	}
	b.oneStep(func() { b.Tap("Apply to the other buttons") })
	def := b.Definition()
	pt.Equal(t, "the curves, and the uses of the first", fmt.Sprint(len(def.Curves), edit.CurveUses(def, def.Curves[0].Name)), "1 2")
	b.Tap("Quit_Hover")
	pt.Equal(t, "the scale of Quit", [2]float64{b.lookAt("Quit", 0).RenderScale[0], b.lookAt("Quit", 1).RenderScale[0]},
		[2]float64{0.5, 0.6})
}

func TestEachButtonIsGivenAPressAndAFocusToo(t *testing.T) {
	b, p := mount(t, persisttest.Definition(t, screen))
	for _, name := range []string{"Hover", "Pressed", "Focused"} {
		b.newState(name)
		pt.Equal(t, "the state and the selection", fmt.Sprint(p.title(), p.SelectedParts()), "Start_"+name+"[Start]")
	}
	b.Tap("Start_Pressed")
	b.oneStep(func() { b.Fill("Angle", "5") })
	b.oneStep(func() { b.Tap("Apply to the other buttons") })
	m := b.start()
	m.Pointer(model.PointerDown, "Quit")
	pt.Equal(t, "the angle of Quit, and the state", fmt.Sprint(b.afterASecond(m, "Quit").RenderAngle, m.State()), "5Quit_Pressed")
}

func TestARenamedButtonKeepsItsHover(t *testing.T) {
	b, _ := mount(t, persisttest.Definition(t, screen))
	b.newState("Hover")
	b.oneStep(func() { b.Fill("Angle", "5") })
	rename := edit.Batch("Rename", edit.Set("Widget.Root.Children[2].Name", model.PartName("Settings")),
		edit.Set("PointerBindings[2].WidgetName", model.PartName("Settings")),
		edit.Set("PointerBindings[3].WidgetName", model.PartName("Settings")))
	pt.Equal(t, "the edit's error", b.Apply(rename), nil)
	b.Tap("Apply to the other buttons")
	b.Tap("Options_Hover")
	pt.Equal(t, "the angle", b.lookAt("Settings", 1).RenderAngle, 5)
}

func TestASelectionOfSeveralButtonsBecomesTheButtonOfTheState(t *testing.T) {
	b, p := mount(t, persisttest.Definition(t, screen))
	b.newState("Hover")
	for want, selected := range map[string][]model.PartName{
		"[Options]": {"Title", "Start", "Options", "Quit"}, "[OptionsText]": {"StartText", "QuitText"}, "[Title]": {"Title"},
		"[Title Options]": {"Title", "Options"},
	} {
		b.Tap("Idle")
		p.SelectParts(selected)
		b.Tap("Options_Hover")
		pt.Equal(t, fmt.Sprint("what becomes of ", selected), fmt.Sprint(p.SelectedParts()), want)
	}
}

func TestTheInspectorShowsThePartWithTheHandlesAndMarksWhatDiffers(t *testing.T) {
	b, p := mount(t, persisttest.Definition(t, screen))
	for _, selected := range [][]model.PartName{{"Start", "Quit"}, {"Quit", "Start"}} {
		p.SelectParts(selected)
		b.Notify(session.Selection)
		b.Settle()
		pose, editor := p.Pose(), p.stage.editor
		pt.Equal(t, "whose values are shown", pose.ValuesOf, partTitle(p.stage.tree(), editor.Index(editor.Movable()[0])))
		pt.Equal(t, "the scale shown", pose.Look.RenderScale, model.Vector{1, 1})
		pt.Equal(t, "whether the scales differ", pose.Differing.Has(model.TargetRenderScale), true)
		pt.Equal(t, "whether the angles differ", pose.Differing.Has(model.TargetRenderAngle), false)
	}
	b.Expect("Values of Start")
	pt.Equal(t, "whether a sign shows", slices.Contains(b.Texts(), "≠"), true)
	b.oneStep(func() { b.Fill("Scale", "2") })
	pt.Equal(t, "whether a sign shows once the scales are equal", slices.Contains(b.Texts(), "≠"), false)
}
