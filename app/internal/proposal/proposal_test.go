package proposal_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"wbpsm/app/internal/proposal"
	"wbpsm/model"
	"wbpsm/model/autokey"
	"wbpsm/model/validate"
	"wbpsm/model/xslices"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/verify"
)

// clip returns the JSON of a clip that takes a part's opacity from one value to another.
func clip(name, part string, from, to float64) string {
	return fmt.Sprintf(`{"Name": %q, "Length": 0.3, "Tracks": [{"WidgetName": %q, "Target": "RenderOpacity",
		"FloatCurves": [{"Keys": [{"Time": 0, "Value": %v}, {"Time": 0.3, "Value": %v}]}]}]}`, name, part, from, to)
}

func widget(root string, clips ...string) string {
	return fmt.Sprintf(`{"FormatVersion": 2, "Root": %s, "Clips": [%s]}`, root, strings.Join(clips, ","))
}

const (
	buttonRoot = `{"Name": "Root", "Class": "Overlay", "Children": [
		{"Name": "Back", "Class": "Button"}, {"Name": "Glow", "Class": "Image", "RenderOpacity": 0}]}`
	menuRoot = `{"Name": "Root", "Class": "CanvasPanel", "RenderOpacity": 0, "Children": [
		{"Name": "Play", "Class": "Button"}, {"Name": "Quit", "Class": "UserWidget", "WidgetClass": "Button.wbpwidget.json"},
		{"Name": "Glow", "Class": "Image", "RenderOpacity": 0}]}`
)

// start proposes a machine, adds some states as the Animate tab does, saves and loads it, checks that it has no problem, and starts it.
func start(t *testing.T, widgetText string, added ...model.StateName) runtime.Machine {
	t.Helper()
	ending := model.WidgetFile.Ending()
	widgetText = strings.ReplaceAll(widgetText, ".wbpwidget.json", ending)
	folder := persisttest.Files{"W" + ending: widgetText, "Button" + ending: widget(buttonRoot)}.Write(t)
	bundle, err := persist.Load(filepath.Join(folder, "W"+ending))
	persisttest.Must(t, err)
	proposed, err := proposal.For(bundle.Root, model.Reference("W"+ending))
	persisttest.Must(t, err)
	for _, name := range added {
		doc, err := autokey.AddState(proposed.Definition, bundle.Root.PartTree(), name).Apply(proposed.Definition)
		persisttest.Must(t, err)
		proposed.Definition = doc.(*model.Definition)
	}
	path := filepath.Join(folder, "W.wbpsm.json")
	_, err = persist.Save(path, proposed.Definition, persist.LF)
	persisttest.Must(t, err)
	bundle, err = persist.Load(path)
	persisttest.Must(t, err)
	for _, problem := range validate.Bundle(bundle) {
		if problem.Severity != validate.Info {
			t.Error(problem)
		}
	}
	program, err := runtime.Compile(bundle, runtime.Options{})
	persisttest.Must(t, err)
	return runtime.Start(program)
}

func lookOf(m runtime.Machine, part model.PartName) model.Look {
	var pose runtime.Pose
	m.Pose(&pose)
	return pose.Looks[m.Program().PartTree().Widget.Select(part)[0]]
}

// checkAnyOrder gives a machine random inputs at random times. After each, a copy of it must come to rest in the wanted state,
// and with the same look as whenever it rested there before.
func checkAnyOrder(t *testing.T, start runtime.Machine, reset func(), want func() string, inputs ...func(runtime.Machine)) {
	t.Helper()
	looks := map[model.StateName]string{}
	waits := []time.Duration{0, 0, time.Millisecond, 50 * time.Millisecond, 200 * time.Millisecond, time.Second}
	for seed := range uint64(200) {
		random, m := rand.New(rand.NewPCG(seed, 0)), start.Clone()
		reset()
		for step := range 12 {
			inputs[random.IntN(len(inputs))](m)
			persisttest.Must(t, m.Tick(waits[random.IntN(len(waits))]))
			rested := m.Clone()
			persisttest.Must(t, rested.Tick(2*time.Second))
			if string(rested.State()) != want() {
				t.Fatalf("seed %d, step %d: it rests in %s, want %s", seed, step, rested.State(), want())
			}
			var pose runtime.Pose
			rested.Pose(&pose)
			look := fmt.Sprint(pose.Looks)
			if known, seen := looks[rested.State()]; seen && known != look {
				t.Fatalf("seed %d, step %d: the look of %s depends on what came before", seed, step, rested.State())
			}
			looks[rested.State()] = look
		}
	}
	distinct := map[string]bool{}
	for _, look := range looks {
		distinct[look] = true
	}
	if len(distinct) < len(looks)-1 { // Focused may look like Hover
		t.Errorf("%d states have only %d looks", len(looks), len(distinct))
	}
}

func TestAButtonIsRightInAnyOrder(t *testing.T) {
	m := start(t, widget(buttonRoot, clip("OnHover", "Glow", 0, 1), clip("Unhover", "Glow", 1, 0), clip("Selected", "Glow", 0, 0.5),
		clip("Shake", "Back", 1, 0.2)))
	var is map[string]bool
	flip := func(fact string, apply func(m runtime.Machine, on bool)) func(runtime.Machine) {
		return func(m runtime.Machine) {
			is[fact] = !is[fact]
			apply(m, is[fact])
		}
	}
	pointer := func(begin, end model.PointerEvent) func(runtime.Machine, bool) {
		return func(m runtime.Machine, on bool) { m.Pointer(map[bool]model.PointerEvent{true: begin, false: end}[on]) }
	}
	want := func() string {
		for _, state := range []string{"Disabled", "Selected", "Pressed", "Hover", "Focused"} {
			if is[state] {
				return state
			}
		}
		return "Idle"
	}
	checkAnyOrder(t, m, func() { is = map[string]bool{} }, want,
		flip("Hover", pointer(model.PointerEnter, model.PointerLeave)), flip("Pressed", pointer(model.PointerDown, model.PointerUp)),
		flip("Focused", runtime.Machine.SetFocus),
		flip("Disabled", func(m runtime.Machine, on bool) { m.Set("IsEnabled", runtime.Bool(!on)) }),
		flip("Selected", func(m runtime.Machine, on bool) { m.Set("IsSelected", runtime.Bool(on)) }),
		func(m runtime.Machine) { m.GoToState("Shake") })
}

func TestAPressKeepsTheButtonUnderThePointer(t *testing.T) {
	m := start(t, widget(`{"Name": "Root", "Class": "CanvasPanel", "Width": 1920, "Height": 1080, "Children": [
		{"Name": "Play", "Class": "Button", "Width": 400, "Height": 80, "Children": [{"Name": "Label", "Class": "TextBlock"}]}]}`))
	m.Pointer(model.PointerEnter, "Play")
	persisttest.Must(t, m.TickSeconds(1))
	hovered := lookOf(m, "Play").RenderScale[0]
	m.Pointer(model.PointerDown, "Play")
	for range 30 {
		persisttest.Must(t, m.TickSeconds(0.01))
		if scale := lookOf(m, "Play").RenderScale[0]; scale < hovered-1e-6 {
			t.Fatalf("pressed, it shrinks from %v to %v", hovered, scale)
		}
	}
	if play, label := lookOf(m, "Play"), lookOf(m, "Label"); hovered <= 1 || play.RenderOpacity >= 1 || label.RenderScale[0] >= 1 {
		t.Errorf("the press does not show: the opacity is %v, and the label's scale %v", play.RenderOpacity, label.RenderScale)
	}
}

func TestAMenuIsRightInAnyOrder(t *testing.T) {
	m := start(t, widget(menuRoot, clip("FadeIn", "Root", 0, 1), clip("FadeOut", "Root", 1, 0), clip("PlayHover", "Glow", 0, 1),
		clip("Flash", "Glow", 1, 0)))
	var hovered, pressed, focused model.PartName
	var closed, disabled bool
	moveTo := func(part model.PartName) func(runtime.Machine) {
		return func(m runtime.Machine) {
			if hovered != "" {
				m.PointerWithin(model.PointerLeave, hovered)
			}
			hovered, pressed = part, ""
			if part != "" {
				m.PointerWithin(model.PointerEnter, part)
			}
		}
	}
	focusOn := func(part model.PartName) func(runtime.Machine) {
		return func(m runtime.Machine) {
			focused = part
			m.FocusPart(part)
		}
	}
	want := func() string {
		switch {
		case closed:
			return "Closed"
		case disabled:
			return "Disabled"
		case pressed != "":
			return string(pressed) + "_Pressed"
		case hovered != "":
			return string(hovered) + "_Hover"
		case focused != "" && focused != "Glow":
			return string(focused) + "_Focused"
		}
		return "Idle"
	}
	checkAnyOrder(t, m, func() { hovered, pressed, focused, closed, disabled = "", "", "", false, false }, want,
		moveTo("Play"), moveTo("Quit"), moveTo(""), focusOn("Play"), focusOn("Quit"), focusOn("Glow"),
		func(m runtime.Machine) {
			if hovered != "" {
				pressed = hovered
				m.Pointer(model.PointerDown, hovered)
			}
		},
		func(m runtime.Machine) {
			pressed = ""
			m.Pointer(model.PointerUp, hovered)
		},
		func(m runtime.Machine) {
			closed = !closed
			m.GoToState(map[bool]model.StateName{true: "Outro", false: "Intro"}[closed])
		},
		func(m runtime.Machine) {
			disabled = !disabled
			m.Set("IsEnabled", runtime.Bool(!disabled))
		},
		func(m runtime.Machine) { m.GoToState("Flash") })
}

func TestAMenuThatFadesOutPassesVerification(t *testing.T) {
	const root = `{"Name": "Root", "Class": "CanvasPanel", "Width": 800, "Height": 600, "Children": [
		{"Name": "Play", "Class": "Button", "X": 20, "Y": 20, "Width": 100, "Height": 30, "Fill": [1, 1, 1, 1]},
		{"Name": "Quit", "Class": "Button", "X": 20, "Y": 60, "Width": 100, "Height": 30, "Fill": [1, 1, 1, 1]}]}`
	fadeIn, fadeOut := clip("FadeIn", "Root", 0, 1), clip("FadeOut", "Root", 1, 0)
	for name, text := range map[string]string{"with an intro": widget(root, fadeIn, fadeOut), "without": widget(root, fadeOut)} {
		report, err := verify.Run(t.Context(), start(t, text).Program().Bundle(), verify.Options{})
		persisttest.Must(t, err)
		if !report.Passed() {
			t.Error(name, report.Summary(), xslices.Map(report.Findings, func(f verify.Finding) string { return f.Message }))
		}
	}
}

func TestWhatTheIntroRevealsStaysVisible(t *testing.T) {
	m := start(t, widget(menuRoot, clip("FadeIn", "Root", 0, 1), clip("PlayHover", "Glow", 0, 1)))
	m.Pointer(model.PointerEnter, "Play")
	if m.State() != "Intro" {
		t.Fatalf("the pointer cut the intro short, for %s", m.State())
	}
	persisttest.Must(t, m.Tick(time.Second))
	if root, glow := lookOf(m, "Root").RenderOpacity, lookOf(m, "Glow").RenderOpacity; root != 1 || glow != 1 {
		t.Errorf("in %s the root's opacity is %v and the glow's %v, want 1 for both", m.State(), root, glow)
	}
}

func TestAnAddedIntroAndOutroPlay(t *testing.T) {
	for _, added := range [][]model.StateName{{"Intro", "Outro"}, {"Outro", "Intro"}} {
		m := start(t, widget(menuRoot), added...)
		wantAfter := func(wait time.Duration, want model.StateName) {
			t.Helper()
			persisttest.Must(t, m.Tick(wait))
			if m.State() != want {
				t.Fatalf("with %s added, it is in %s, want %s", added, m.State(), want)
			}
		}
		wantAfter(200*time.Millisecond, "Intro")
		wantAfter(200*time.Millisecond, "Idle")
		m.Pointer(model.PointerEnter, "Play")
		wantAfter(0, "Play_Hover")
		m.GoToState("Outro")
		wantAfter(time.Second, "Outro")
		m.GoToState("Intro")
		wantAfter(200*time.Millisecond, "Intro")
		wantAfter(200*time.Millisecond, "Play_Hover")
	}
}

func TestUnhoverPlaysOnTheWayBack(t *testing.T) {
	m := start(t, widget(buttonRoot, clip("Hovered", "Glow", 0, 1), clip("HoverEnd", "Glow", 1, 0)))
	m.Pointer(model.PointerEnter)
	m.Pointer(model.PointerLeave)
	persisttest.Must(t, m.Tick(100*time.Millisecond))
	if m.State() != "Unhover" {
		t.Errorf("it is in %s, want Unhover", m.State())
	}
}

func TestEveryKindOfWidgetGetsAMachineWithoutProblems(t *testing.T) {
	const plain = `{"Name": "Glow", "Class": "Image"}`
	for name, text := range map[string]string{
		"no parts":        `{}`,
		"nothing to do":   widget(plain),
		"only an outro":   widget(plain, clip("Close", "Glow", 1, 0)),
		"only an intro":   widget(plain, clip("Open", "Glow", 0, 1)),
		"only an unhover": widget(plain, clip("Unhover", "Glow", 0, 1), clip("Deselect", "Glow", 0, 1)),
		"clashing names":  widget(plain, clip("Loop", "Glow", 0, 1), clip("Idle", "Glow", 0, 1), clip("Click", "Glow", 0, 1)),
	} {
		t.Run(name, func(t *testing.T) { persisttest.Must(t, start(t, text).Tick(time.Second)) })
	}
}

// crowdedScreen returns a column of 20 buttons. The first two are hidden, and the last has an animation.
func crowdedScreen() string {
	var buttons []string
	for i := range 20 {
		buttons = append(buttons, fmt.Sprintf(`{"Name": "B%d", "Class": "Button", "Visibility": %v}`, i, i >= 2))
	}
	return widget(`{"Name": "Root", "Class": "VerticalBox", "Children": [`+strings.Join(buttons, ",")+`]}`, clip("Hover", "B19", 1, 0.5))
}

func load(t *testing.T, widgetText string) *model.File {
	return persisttest.Files{"W.wbpwidget.json": widgetText}.Load(t, "W.wbpwidget.json").Root
}

func expectLeftOut(t *testing.T, proposed proposal.Proposal, states int, want string) {
	t.Helper()
	if got := strings.Join(proposed.LeftOut, " "); got != want || len(proposed.Definition.States) != states {
		t.Errorf("there are %d states, and it says %q; want %d and %q", len(proposed.Definition.States), got, states, want)
	}
}

func TestACrowdedScreenGetsStatesForSomeButtonsAndSaysWhy(t *testing.T) {
	m := start(t, crowdedScreen())
	for button, want := range map[model.PartName]model.StateName{"B7": "B7_Hover", "B19": "B19_Hover", "B0": "Idle", "B13": "Idle"} {
		hovered := m.Clone()
		hovered.PointerWithin(model.PointerEnter, button)
		persisttest.Must(t, hovered.Tick(time.Second))
		if hovered.State() != want {
			t.Errorf("over %s it is in %s", button, hovered.State())
		}
	}
	proposed, err := proposal.For(load(t, crowdedScreen()), "W")
	persisttest.Must(t, err)
	expectLeftOut(t, proposed, 2+3*12,
		"No states for 8 of the 20 buttons: 2 that cannot be seen at rest and 6 beyond the first 12, to keep the graph readable.")
}

func TestTheButtonsCanBeChosen(t *testing.T) {
	file := load(t, crowdedScreen())
	var all []model.PartName
	for i := range 20 {
		all = append(all, model.PartName(fmt.Sprint("B", i)))
	}
	proposed, err := proposal.ForButtons(file, "W", all)
	persisttest.Must(t, err)
	expectLeftOut(t, proposed, 22, "No Pressed or Focused states: with more than 12 buttons, the graph would be hard to read.")

	// The animation of a button that is not chosen plays on request.
	proposed, err = proposal.ForButtons(file, "W", all[:1])
	persisttest.Must(t, err)
	expectLeftOut(t, proposed, 2+3+1, "")
	if summary := strings.Join(proposed.Summary, " "); !strings.Contains(summary, "The tag UI.Busy is held") {
		t.Errorf("the summary does not explain the tag: %s", summary)
	}
	if _, err := proposal.ForButtons(file, "W", []model.PartName{"Root"}); err == nil {
		t.Error("a panel was taken for a button")
	}
}

func TestAnEmptyAnimationGetsNoState(t *testing.T) {
	proposed, err := proposal.For(load(t, widget(buttonRoot, `{"Name": "NewAnimation", "Length": 5}`)), "W")
	persisttest.Must(t, err)
	expectLeftOut(t, proposed, 5, "No state for an animation without tracks: NewAnimation.")
}

func TestASmallButtonOfALargeScreenGrowsMore(t *testing.T) {
	for width, want := range map[int]float64{100: 1.24, 250: 1.12, 800: 1.06} {
		m := start(t, widget(fmt.Sprintf(`{"Name": "Root", "Class": "CanvasPanel", "Width": 1000, "Height": 600, "Children": [
			{"Name": "Play", "Class": "Button", "Width": %d, "Height": 40}]}`, width)))
		m.PointerWithin(model.PointerEnter, "Play")
		persisttest.Must(t, m.Tick(time.Second))
		if got := lookOf(m, "Play").RenderScale[0]; math.Abs(got-want) > 1e-6 {
			t.Errorf("a button of width %d grows to %v, want %v", width, got, want)
		}
	}
}

func TestAButtonsOnlyAnimationIsTakenForItsHover(t *testing.T) {
	m := start(t, widget(buttonRoot, clip("NewAnimation", "Glow", 0, 1)))
	m.Pointer(model.PointerEnter)
	persisttest.Must(t, m.Tick(time.Second))
	if glow := lookOf(m, "Glow").RenderOpacity; m.State() != "Hover" || glow != 1 {
		t.Errorf("in %s the glow's opacity is %v", m.State(), glow)
	}
}

func TestAWidgetWithNothingElseToDoReactsAsAWhole(t *testing.T) {
	const plain = `{"Name": "Glow", "Class": "Image"}`
	for text, want := range map[string]model.StateName{widget(plain): "Hover", widget(plain, clip("FadeIn", "Glow", 0, 1)): "Idle"} {
		m := start(t, text)
		m.Pointer(model.PointerEnter)
		if persisttest.Must(t, m.Tick(time.Second)); m.State() != want {
			t.Errorf("%s is in %s, want %s", text, m.State(), want)
		}
	}
}

func TestTheVerifierReachesEveryStateOfAMenu(t *testing.T) {
	m := start(t, widget(`{"Name": "Root", "Class": "CanvasPanel", "Children": [{"Name": "Play", "Class": "Button"}]}`))
	report, err := verify.Run(t.Context(), m.Program().Bundle(), verify.Options{})
	persisttest.Must(t, err)
	if !report.Complete || len(report.Findings) > 0 || len(report.Reachable) != 5 {
		t.Errorf("the report is %+v", report)
	}
}

func TestTheTagsOfAProposedMachineAreNotInputs(t *testing.T) {
	m := start(t, widget(buttonRoot, clip("Hover", "Glow", 0, 1), clip("Shake", "Back", 1, 0.2)))
	for _, input := range sim.Inputs(m.Program()) {
		if input.On.AddTag != "" {
			t.Errorf("%s is offered", input.Label)
		}
	}
}
