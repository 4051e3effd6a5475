package blackboard

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"wbpsm/model"
	"wbpsm/panels/kit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/presets"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
)

func mount(t *testing.T, def *model.Definition) (*pt.Harness, runtime.Machine) {
	h := pt.NewHarness(t, def)
	p := New(h)
	h.Mount(kit.Column(0, p.Add, kit.Grow(p.View)), p.Update)
	m, _ := h.Live.Machine()
	return h, m
}

func TestWritingAKeyChangesTheRunAndNotTheDocument(t *testing.T) {
	h, m := mount(t, pt.Must(presets.Load("Button")))
	before := h.Document()
	box := pt.Beside[*kit.Button](h.Screen, "IsEnabled")
	pt.Equal(t, "the tick", box.Checked(), true)
	test.Tap(box)
	pt.Equal(t, "the state", m.State(), "Disabled")
	pt.Equal(t, "the tick", box.Checked(), false)
	pt.Equal(t, "the document", h.Document(), before)
}

func TestTheMachineDoesNotWriteOverTyping(t *testing.T) {
	h, m := mount(t, pt.Must(presets.Load("LoadingScreen")))
	h.Fill("Progress", "0.50")
	pt.Equal(t, "the key during the typing", m.Get("Progress").Float(), 0)
	h.Send(sim.Probe{Name: "Progress"}.Write(model.Number(0.25)))
	entry := pt.Beside[*kit.Entry](h.Screen, "Progress")
	pt.Equal(t, "the typing", entry.Text, "0.50")
	h.Press(fyne.KeyReturn)
	pt.Equal(t, "the key", m.Get("Progress").Float(), 0.5)
	h.Send(sim.Probe{Name: "Progress"}.Write(model.Number(0.75)))
	pt.Equal(t, "the field", entry.Text, "0.75")
	h.Fill("Progress", "0.9")
	h.Press(fyne.KeyEscape)
	pt.Equal(t, "the field after Escape", entry.Text, "0.75")
}

func TestAPinnedKeyIsWatchedAndComesFirst(t *testing.T) {
	h, _ := mount(t, pt.Must(presets.Load("Button")))
	for _, area := range pt.All[*kit.Area](h.Canvas.Content()) {
		if strings.HasPrefix(area.Tip, "Pin it") {
			test.Tap(area)
			break
		}
	}
	h.Expect("Pinned")
	pt.Equal(t, "what is watched", h.Live.Watched()[0].Name, "IsEnabled")
}

func TestAViewModelsFieldHasARow(t *testing.T) {
	def := pt.Must(presets.Load("Button"))
	def.Widget.ViewModels = model.Map[model.ViewModelName, model.Map[model.FieldName, model.Value]]{
		{Key: "Shop", Value: model.Map[model.FieldName, model.Value]{{Key: "InStock", Value: model.Bool(true)}}},
	}
	def.ViewModelBindings = []model.ViewModelBinding{
		{WidgetViewModelProperty: "Shop", ViewModelField: "InStock", BlackboardKey: "IsEnabled"},
	}
	h, m := mount(t, def)
	h.Expect("Shop view model")
	test.Tap(pt.Beside[*kit.Button](h.Screen, "InStock"))
	pt.Equal(t, "the state", m.State(), "Disabled")
}

func TestDeclaringAKeyShowsWhereToNameIt(t *testing.T) {
	h, _ := mount(t, pt.Must(presets.Load("Carousel")))
	h.Expect("No keys yet")
	h.Tap("Declare a key")
	pt.Equal(t, "the place shown", h.Revealed[0], "Blackboard[0].Key")
	h.Expect("Key")
}

func TestInvalidTextIsKeptWithItsError(t *testing.T) {
	h, m := mount(t, pt.Must(presets.Load("LoadingScreen")))
	h.Fill("Progress", "half")
	h.Press(fyne.KeyReturn)
	h.Send(sim.Probe{Name: "Progress"}.Write(model.Number(0.25)))
	h.Expect("Type a number")
	pt.Equal(t, "the typing", pt.Beside[*kit.Entry](h.Screen, "Progress").Text, "half")
	h.Fill("Progress", "0.5")
	h.Press(fyne.KeyReturn)
	h.ExpectNo("Type a number")
	pt.Equal(t, "the key", m.Get("Progress").Float(), 0.5)
}
