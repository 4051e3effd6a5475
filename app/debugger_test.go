package app

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/editor"
	"wbpsm/panels/kit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/presets"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/tester"
)

// windowInDebugger opens the Debugger tab at 3 s, on a button that was hovered at 1 s and clicked at 2 s.
func windowInDebugger(t *testing.T) *testWindow {
	d := newTestWindow(t, persisttest.Files{"Play.wbpsm.json": persisttest.Text(t, pt.Must(presets.Load("Button")))})
	d.open("Play.wbpsm.json")
	d.run("Debugger tab")
	for _, input := range []func(*sim.Live){
		func(l *sim.Live) { l.Hover([]model.PartName{"Root"}) }, func(l *sim.Live) { l.Press(true) },
	} {
		d.Loop.Advance(time.Second)
		d.w.current.Play(input)
	}
	d.Loop.Advance(time.Second)
	return d
}

func TestTheDebuggerRewindsFromTheLogAndThenDrawsNothing(t *testing.T) {
	d := windowInDebugger(t)
	d.Expect("Live · recording", "Exits from Pressed", "Hover → Pressed")
	d.Tap("Idle → Hover")
	d.Expect("1.00 s of 3.00 s · rewound", "Exits from Hover")
	pt.Equal(t, "what is selected", d.w.BoardOf(d.w.current.Session).Transition().String(), "Idle → Hover")
	d.Loop.Advance(time.Minute)
	pt.Equal(t, "the timers at rest", d.Loop.Timers(), 0)

	d.Tap("Branch here")
	d.Expect("2 branches", "Live · recording")
	d.ExpectNo("Hover → Pressed")
}

func TestBreakpointsAreSetInTheDebuggerAndHitInAReplay(t *testing.T) {
	d := windowInDebugger(t)
	d.run("Break when…")
	d.Type("tme > 0.5")
	d.Press(fyne.KeyReturn)
	d.Expect("there is no key named tme; the nearest is time")
	d.Canvas.Focused().(*kit.Entry).SetTextSilently("state = Hover and time >= 0.25")
	d.Press(fyne.KeyReturn)
	d.w.current.Select(editor.Item{Kind: editor.State, ID: d.w.current.Definition().State("Pressed").ID})
	d.run("Break at the selection")

	d.w.current.Play(func(l *sim.Live) { l.Rewind(0) })
	d.run("Pause")
	d.Loop.Advance(5 * time.Second)
	d.Expect("1.25 s · at a breakpoint", "1 hit")
	d.Tap("Continue")
	d.Loop.Advance(5 * time.Second)
	d.Expect("2.00 s · at a breakpoint", "Entering Pressed")
}

func TestEveryViewOfTheDebuggerDraws(t *testing.T) {
	d := windowInDebugger(t)
	d.Tap("Idle → Hover")
	pt.Equal(t, "the edit", d.w.current.Apply(edit.Set("Transitions[0].BlendTime", model.Seconds(1))), nil)
	d.Loop.Settle()
	d.Expect("Hide ghost")
	d.Tap("Machine")
	d.Expect("States visited")
	d.Tap("Pose")
	d.Tap("Root scale X")
	d.Expect("of the state Hover writes it")
	d.Canvas.Capture()
	d.Tap("Compare")
	d.run("Instances › Stagger by 0.1 s")
	d.Expect("#2", "0.1 s apart")
	d.Canvas.Capture()
}

func TestSavedRecordingFailsWhenACurveChanges(t *testing.T) {
	d := windowInDebugger(t)
	d.chooser.answer = d.path("Click")
	d.Tap("Save as test")
	d.Loop.Settle()
	failures := func() int {
		bundle := pt.Must(persist.Load(d.path("Click.wbptest.json")))
		program := pt.Must(runtime.Compile(pt.Must(tester.Subject(bundle)), runtime.Options{}))
		result := tester.Run(t.Context(), program, bundle.Root.Document.(*model.Sequence), nil)
		return len(pt.Must(result.Failures, result.Err))
	}
	pt.Equal(t, "the failures", failures(), 0)

	other := editor.New(pt.Must(presets.Load("Button")))
	pt.Equal(t, "the edit", other.Apply(edit.Set("Clips[0].Tracks[0].FloatCurves[0].Keys[1].Value", 2.0)), nil)
	persisttest.Must(t, os.WriteFile(d.path("Play.wbpsm.json"), []byte(persisttest.Text(t, other.Document())), 0o600))
	pt.Equal(t, "that it fails with another curve", failures() > 0, true)
}

func TestDebuggerShowsRoutesThroughAConduitAndBreaksInIt(t *testing.T) {
	d := newTestWindow(t,
		persisttest.Files{"Cannon.wbpsm.json": string(pt.Must(os.ReadFile("../testdata/sailing/CannonButton.wbpsm.json")))})
	d.open("Cannon.wbpsm.json")
	d.run("Debugger tab")
	d.Expect("Firing, through Loaded?", "Empty, through Loaded?", "Loaded? chooses Firing first")
	d.ExpectNo("no transition leads there")
	d.w.current.Select(editor.Item{Kind: editor.State, ID: d.w.current.Definition().State("Loaded?").ID})
	d.run("Break at the selection")
	d.w.current.Play(func(l *sim.Live) {
		l.Hover([]model.PartName{"Root"})
		l.Press(true)
	})
	d.Loop.Advance(time.Second)
	d.Expect("at a breakpoint", "Passing through Loaded?", "1 hit")
}

func TestASavedRecordingDoesNotBeginWithTheTimeSpentEditing(t *testing.T) {
	d := windowWithDoor(t, "Door.wbpsm.json")
	d.run("Debugger tab")
	d.Loop.Advance(5 * time.Minute)
	d.w.current.Play(func(l *sim.Live) { l.Apply(model.Step{TargetState: "Open"}) })
	d.chooser.answer = d.path("Late")
	d.Tap("Save as test")
	d.Loop.Settle()
	steps := pt.Must(persist.Load(d.path("Late.wbptest.json"))).Root.Document.(*model.Sequence).Steps
	pt.Equal(t, "the first wait", *steps[0].Wait, 1)
}

func TestAddingAnInstanceMovesNoButton(t *testing.T) {
	d := windowInDebugger(t)
	places := func() (at [2]fyne.Position) {
		for _, button := range pt.All[*kit.Button](d.Canvas.Content()) {
			i := slices.Index([]string{"Add instance", "Compare"}, strings.Join(pt.TextsIn(button), ""))
			if i >= 0 {
				at[i] = button.Position()
			}
		}
		return at
	}
	before := places()
	pt.Equal(t, "that Compare follows Add instance", before[1].X > before[0].X, true)
	d.Tap("Add instance")
	d.Expect("#2")
	pt.Equal(t, "the buttons' places", places(), before)
}

func TestAWrongRuleIsFixedWhileRewound(t *testing.T) {
	d := windowWithDoor(t, "Door.wbpsm.json")
	d.apply(edit.Set("Transitions[0].Rules[0].Comparison", model.IsTrue))
	d.run("Debugger tab")
	d.Loop.Advance(time.Second)
	d.w.current.Send(model.Step{TargetState: "Open"})
	d.Loop.Advance(time.Second / 2)
	d.w.current.Send(model.Step{TargetState: "Broken"})
	d.Expect("refused: no transition takes this request", "needs: Locked is true; it is false")

	d.Tap("Shut → Open")
	d.Tap("Fields")
	d.Tap("Locked is true")
	d.Choose("Comparison", "is false")
	d.Loop.Settle()
	d.Expect("1.00 s of 1.50 s · rewound", "Hide ghost")
	pt.Equal(t, "the state after the same request", d.state(), "Open")
}

func TestTheLogOpensAtThePlayhead(t *testing.T) {
	steps := strings.Repeat(`{"TargetState": "Open"}, {"Wait": 2}, `, 20)
	d := newTestWindow(t, persisttest.Files{
		"Door.wbpsm.json": door, "Busy.wbptest.json": `{"Definition": "Door.wbpsm.json", "Steps": [` + steps + `{}]}`,
	})
	d.w.Resize(fyne.NewSize(1280, 720))
	d.open("Busy.wbptest.json")
	d.run("Next step")
	d.run("Open in the debugger")
	pt.Equal(t, "how far the log is scrolled", pt.All[*widget.List](d.w.debugger.View)[0].GetScrollOffset(), 0)
}

func TestTheLogShowsLongNamesWhole(t *testing.T) {
	const title = "SettingsButton_Pressed → SettingsButton_Focused"
	d := newTestWindow(t, persisttest.Files{"Menu.wbpsm.json": `{"InitialState": "SettingsButton_Pressed",
		"States": [{"StateName": "SettingsButton_Pressed"}, {"StateName": "SettingsButton_Focused"}]}`})
	d.w.Resize(fyne.NewSize(1280, 720))
	d.open("Menu.wbpsm.json")
	d.run("Debugger tab")
	d.w.current.Send(model.Step{TargetState: "SettingsButton_Focused"})
	d.Loop.Advance(time.Second)
	d.Expect(title)
	labels := pt.All[*kit.Label](pt.All[*widget.List](d.w.debugger.View)[0])
	label := labels[slices.IndexFunc(labels, func(l *kit.Label) bool { return l.Text == title })]
	pt.Equal(t, "what is drawn of the title", label.Font.Fit(title, float64(label.Size().Width)), title)
}
