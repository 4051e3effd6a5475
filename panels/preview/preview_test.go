package preview

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
	"wbpsm/presets"
	"wbpsm/runtime/sim"
)

type host struct {
	*pt.Harness
	edited []int
}

func (h *host) EnterNested(name model.PartName) { h.Play(func(l *sim.Live) { l.Enter(name) }) }

func (*host) EnlargePreview()       {}
func (h *host) EditPart(index int)  { h.edited = append(h.edited, index) }
func (*host) PreviewEnlarged() bool { return false }

func mount(t *testing.T, def model.Document) (*pt.Harness, *Panel) {
	b := pt.NewHarness(t, def)
	p := New(&host{Harness: b}, b.Loop.Now)
	b.Mount(p.View, p.Update)
	return b, p
}

func advance(b *pt.Harness, length time.Duration) {
	b.Loop.Advance(length)
	b.Play((*sim.Live).CatchUp)
}

func stageCenter(p *Panel) geom.Point {
	return geom.Pt(float64(p.Stage.Size().Width)/2, float64(p.Stage.Size().Height)/2)
}

func TestTheWidgetRespondsToThePointer(t *testing.T) {
	_, p := mount(t, pt.Must(presets.Load("Button")))
	p.Stage.MouseIn(pt.Mouse(geom.Pt(2, 2), 0))
	pt.Equal(t, "the state beside the button", p.stage.show().Caption, "Idle")
	p.Stage.MouseMoved(pt.Mouse(stageCenter(p), 0))
	pt.Equal(t, "the state on the button", p.stage.show().Caption, "Hover")
	p.Stage.MouseDown(pt.Mouse(stageCenter(p), desktop.MouseButtonPrimary))
	pt.Equal(t, "the state with the button down", p.stage.show().Caption, "Pressed")
	p.Stage.Dragged(&fyne.DragEvent{PointEvent: pt.Mouse(geom.Pt(-50, -50), 0).PointEvent})
	p.Stage.DragEnd()
	pt.Equal(t, "the state after a release elsewhere", p.stage.show().Caption, "Idle")
}

func TestEachExitHasAButtonAndARefusalIsExplained(t *testing.T) {
	b, p := mount(t, pt.Must(presets.Load("Button")))
	b.Expect("Hover", "Focused", "Disabled (auto)")
	b.Tap("Hover")
	pt.Equal(t, "the state", p.stage.show().Caption, "Hover")
	rule := model.Rule{Source: model.SourceBlackboardInt, Key: "Stock", Comparison: model.Greater}
	pt.Equal(t, "the edit", b.Apply(edit.Set("Transitions[1].Rules", []model.Rule{rule})), nil)
	b.Settle()
	b.Tap("Idle")
	b.Expect("Stock is greater than 0; it is 0")
	pt.Equal(t, "the state", p.stage.show().Caption, "Hover")
}

func TestAnInputHasAButton(t *testing.T) {
	b, p := mount(t, pt.Must(presets.Load("Button")))
	b.Tap("Focus")
	pt.Equal(t, "the state", p.stage.show().Caption, "Focused")
	b.Tap("Restart")
	b.Tap("Hover")
	pt.Equal(t, "the state after a restart", p.stage.show().Caption, "Hover")
}

func TestAnEditReachesThePoseAndAnErrorDoesNot(t *testing.T) {
	b, p := mount(t, persisttest.CurveButton(t))
	b.Tap("Hover")
	advance(b, time.Second)
	pt.Equal(t, "the edit", b.Apply(edit.Set("Curves[0].FloatCurves[0].Keys[2].Value", 1.5)), nil)
	b.Settle()
	pt.Equal(t, "the scale", p.stage.show().Looks[0].RenderScale[0], 1.5)
	pt.Equal(t, "the bad edit", b.Apply(edit.Set("InitialState", "Gone")), nil)
	b.Settle()
	b.Expect("the last version that had no errors")
	b.Tap("Idle")
	pt.Equal(t, "the state", p.stage.show().Caption, "Idle")
}

func TestPauseStepAndPin(t *testing.T) {
	b, p := mount(t, pt.Must(presets.Load("Button")))
	m, _ := b.Live.Machine()
	b.Tap("Pause")
	advance(b, time.Second)
	b.Tap("Step")
	pt.Equal(t, "the time", m.Time(), sim.Frame)
	b.Tap("Play")
	b.Select(editor.Item{Kind: editor.State, ID: 3})
	b.Tap("Pin")
	p.Stage.MouseIn(pt.Mouse(stageCenter(p), 0))
	p.Stage.MouseOut()
	pt.Equal(t, "the state", p.stage.show().Caption, "Pressed · pinned")
	p.Stage.MouseDown(pt.Mouse(geom.Pt(2, 2), desktop.MouseButtonPrimary))
	pt.Equal(t, "what is pinned after a click", b.Live.Pinned(), "")
}

func TestAsUnrealShowsNoBlend(t *testing.T) {
	b, p := mount(t, pt.Must(presets.Load("Button")))
	b.Tap("Blends: on")
	b.Tap("Focused")
	pt.Equal(t, "the scale at the change", p.stage.show().Looks[0].RenderScale[0], 1.02)
	b.Expect("Blends: off")
}

func TestWithBlendsOffThePreviewSaysWhatThePluginWouldIgnore(t *testing.T) {
	const notice = "Still runs here, but not in the third-party plugin"
	def := &model.Definition{
		InitialState: "Idle", States: []*model.State{model.NewState("Idle"), model.NewState("Done")}, Widget: edit.NewCanvasWidget(),
		Transitions: []*model.Transition{{FromState: "Idle", ToState: "Done", BlendTime: 1, KeepEasing: true}},
	}
	b, _ := mount(t, def)
	b.Tap("Blends: on")
	b.ExpectNo(notice)
	b.Tap("Blends: off")
	_ = b.Apply(edit.Batch("Use an event",
		edit.Set("Transitions[0].Trigger", model.TriggerOnEvent), edit.Set("Transitions[0].EventName", model.EventName("Go"))))
	b.Settle()
	b.ExpectNo(notice)
	b.Tap("Blends: on")
	b.Expect(notice, "the Event trigger")
}

func TestWithoutAWidgetThePreviewOffersToAddOne(t *testing.T) {
	b, p := mount(t, &model.Definition{InitialState: "Idle", States: []*model.State{model.NewState("Idle")}})
	b.Tap("Add a widget")
	b.ExpectNo("No widget to show")
	pt.Equal(t, "the parts shown", len(p.stage.show().Looks), 1)
}

func TestExitsThatDoNotFitGoInAPicker(t *testing.T) {
	b, p := mount(t, &model.Definition{})
	for range 90 {
		pt.Equal(t, "adding a state", b.Apply(edit.Append("States")), nil)
	}
	b.Settle()
	b.Expect(" more…")
	p.Commands.GoToState.Run()
	b.Type("State90")
	b.Press(fyne.KeyReturn)
	pt.Equal(t, "the state", p.stage.show().Caption, "State90")
}

func TestScrubbingPinsTheStateAndEditsShowAtThatInstant(t *testing.T) {
	b, p := mount(t, persisttest.CurveButton(t))
	b.Tap("Hover")
	rail := p.scrubber.Rail()
	b.Drag(p.scrubber.InputSurface, rail.Center(), rail.Max)
	pt.Equal(t, "the caption", p.stage.show().Caption, "Hover · pinned")
	pt.Equal(t, "the edit", b.Apply(edit.Set("Curves[0].FloatCurves[0].Keys[2].Value", 1.5)), nil)
	advance(b, time.Minute)
	pt.Equal(t, "the scale at the end", p.stage.show().Looks[0].RenderScale[0], 1.5)
	b.Drag(p.scrubber.InputSurface, rail.Min)
	pt.Equal(t, "the scale at the start", p.stage.show().Looks[0].RenderScale[0], b.Definition().Curves[0].FloatCurves[0].Keys[0].Value)
}

func TestTheOnionSkinSpansTheStateAndLeavesTheRunAlone(t *testing.T) {
	b, p := mount(t, persisttest.CurveButton(t))
	b.Tap("Hover")
	p.Commands.ViewMenu.Items[0].Run()
	skins, keys := p.stage.show().Ghosts, b.Definition().Curves[0].FloatCurves[0].Keys
	pt.Equal(t, "the first onion skin's scale", skins[0][0].RenderScale[0], keys[0].Value)
	pt.Equal(t, "the last onion skin's scale", skins[len(skins)-1][0].RenderScale[0], keys[len(keys)-1].Value)
	m, _ := b.Live.Machine()
	pt.Equal(t, "the time", m.Time(), 0)
}

func call(p *Panel, name string) {
	calls := p.Commands.Calls.Items
	calls[slices.IndexFunc(calls, func(c *cmd) bool { return c != nil && c.Name == name })].Run()
}

func TestTheCallsOfTheGameCanBeMade(t *testing.T) {
	b, p := mount(t, pt.Must(presets.Load("Button")))
	m, _ := b.Live.Machine()
	b.Tap("Hover")
	call(p, "Save a snapshot")
	b.Tap("Pressed")
	for _, step := range [][2]string{{"Go back", "Hover"}, {"Recycle", "Idle"}, {"Restore the snapshot", "Hover"}, {"Stop", ""}} {
		call(p, step[0])
		pt.Equal(t, "the state after "+step[0], string(m.State()), step[1])
	}
}

func TestHoldingFreezesThePoseAndNotTheClock(t *testing.T) {
	b, p := mount(t, pt.Must(presets.Load("Button")))
	b.Tap("Hover")
	call(p, "Hold the pose")
	advance(b, 250*time.Millisecond)
	m, _ := b.Live.Machine()
	pt.Equal(t, "the time in the state", m.TimeInState(), 250*time.Millisecond)
	pt.Equal(t, "the scale", p.stage.show().Looks[0].RenderScale[0], 1)
}

func TestTheKeyboardFocusesTheWidget(t *testing.T) {
	b, p := mount(t, pt.Must(presets.Load("Button")))
	p.Commands.Focus.Run()
	pt.Equal(t, "the state with the focus", p.stage.show().Caption, "Focused")
	b.Press(fyne.KeyEscape)
	m, _ := b.Live.Machine()
	pt.Equal(t, "whether the widget is focused", m.Focused(), false)
}

func TestAMenuTakesTheKeysWithoutAClick(t *testing.T) {
	b, p := mount(t, persisttest.Definition(t, `{"InitialState": "Options", "States": [{"StateName": "Options"}, {"StateName": "Title"}],
		"InputBindings": [{"InputAction": "/Game/Input/IA_Back.IA_Back", "TargetState": "Title"}],
		"Widget": {"Root": {"Name": "Root", "Class": "VerticalBox", "Children": [
			{"Name": "Play", "Class": "Button"}, {"Name": "Quit", "Class": "Button"}]}}}`))
	p.OfferKeyboard()
	pt.Equal(t, "the ring before any key", b.Live.Interaction().Ringed, "")
	b.Press(fyne.KeyDown, fyne.KeyReturn)
	pt.Equal(t, "the ring after Down and Enter", b.Live.Interaction().Ringed, "Play")
	b.Press(fyne.KeyBackspace)
	pt.Equal(t, "the state after Backspace", p.stage.show().Caption, "Title")
}

func TestInEditModeAClickOpensThePartAndTheMachineIgnoresIt(t *testing.T) {
	_, p := mount(t, pt.Must(presets.Load("Button")))
	p.Commands.Edit.Run()
	p.Stage.MouseDown(pt.Mouse(stageCenter(p), desktop.MouseButtonPrimary))
	pt.Equal(t, "the state", p.stage.show().Caption, "Idle")
	pt.Equal(t, "the parts opened", fmt.Sprint(p.host.(*host).edited), fmt.Sprint(p.stage.show().Widget().Select("Label")))
}

func TestAWidgetByItselfPlaysItsClips(t *testing.T) {
	widget := edit.NewWidget()
	fade := model.FloatCurve{Keys: []model.Key{{}, {Time: 1, Value: 1}}}
	widget.Clips = []model.Clip{{Name: "Fade", Length: 1, Tracks: []model.ClipTrack{{FloatCurves: []model.FloatCurve{fade}}}}}
	b, p := mount(t, widget)
	b.Tap("Fade")
	advance(b, time.Second/4)
	pt.Equal(t, "the opacity", p.stage.show().Looks[0].RenderOpacity, 0.25)
}

func TestTheButtonsOfTheStatesStayInPlace(t *testing.T) {
	b, p := mount(t, pt.Must(presets.Load("Button")))
	atFirst := fmt.Sprint(pt.TextsIn(p.chips.exitRow))
	for _, state := range []string{"Hover", "Pressed"} {
		b.Tap(state)
		pt.Equal(t, "the state", p.stage.show().Caption, state)
		pt.Equal(t, "the buttons in "+state, fmt.Sprint(pt.TextsIn(p.chips.exitRow)), atFirst)
	}
}

func TestAChipShowsTheWholeNameOfItsState(t *testing.T) {
	b, _ := mount(t, persisttest.Definition(t, `{"InitialState": "Idle", "Widget": {"Root": {"Name": "Root"}},
		"States": [{"StateName": "Idle"}, {"StateName": "ContinueTheCampaignButton_Pressed"}]}`))
	b.Expect("ContinueTheCampaignButton_Pressed")
}
