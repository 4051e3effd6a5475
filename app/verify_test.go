package app

import (
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/panels/kit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
)

const bulb = `{"InitialState": "Dim", "Widget": {"Root": {"Name": "Bulb", "Class": "Border", "Width": 40, "Height": 40}},
	"Curves": [{"Name": "Low", "FloatCurves": [{"Keys": [{"Value": 0.3}]}]}, {"Name": "High", "FloatCurves": [{"Keys": [{"Value": 1}]}]}],
	"States": [{"StateName": "Dim", "CurveAtlasDuration": 0.2, "CurveAtlasBindings": [{"Curve": "Low", "Target": "RenderOpacity"}]},
		{"StateName": "Bright", "CurveAtlasDuration": 0.2, "CurveAtlasBindings": [{"Curve": "High", "Target": "RenderOpacity"}]}],
	"Transitions": [{"FromState": "Dim", "ToState": "Bright"}, {"FromState": "Bright", "ToState": "Dim", "BlendTime": 0.2}]}`

func windowWithBulb(t *testing.T) *testWindow {
	d := newTestWindow(t, persisttest.Files{"Lamp.wbpsm.json": bulb})
	d.w.Resize(fyne.NewSize(1280, 720))
	d.open("Lamp.wbpsm.json")
	return d
}

func (d *testWindow) passASecond() {
	d.Loop.Advance(time.Second)
	d.Loop.Settle()
}

func TestAFindingIsPlayedFixedAcceptedAndSavedAsATest(t *testing.T) {
	d := windowWithBulb(t)
	d.passASecond()
	d.Tap("Verify: 1 finding")
	d.Expect("Dim → Bright", "Pop", "Request Bright")
	d.Tap("Dim → Bright")
	d.passASecond()
	pt.Equal(t, "the preview's state", d.state(), "Bright")
	pt.Equal(t, "what is selected", d.w.BoardOf(d.w.current.Session).Transition().String(), "Dim → Bright")
	d.run("Contact sheet")
	d.Expect("pops at 5 points", "smooth")
	d.run("Contact sheet")

	d.Tap("Add a blend of 0.15 s")
	d.Loop.Settle()
	d.Expect("Passed", "Nothing was found wrong", "situations · checked the look at", "that the player and the game can bring about")
	d.ExpectNo("control state")
	d.run("Undo")
	d.run("Selected finding › Accept the finding…")
	d.pickOption("A switch clicks")
	d.Expect("Passed", "Accepted: A switch clicks")
	d.run("Selected finding › Reopen the finding")
	d.Expect("1 finding")

	d.run("Selected finding › Save the finding as a test")
	pt.Equal(t, "the steps", d.describeSteps(), "Request Bright; ")
	d.Expect("Passes")
}

func TestGeneratedTestsOpenAndPass(t *testing.T) {
	d := windowWithBulb(t)
	d.run("Generate tests")
	pt.Equal(t, "the steps", d.describeSteps(), "Request Bright; Request Dim; ")
	d.Expect("Passes")
}

func TestContactSheetClosesWithItsMachine(t *testing.T) {
	d := windowWithBulb(t)
	d.run("Contact sheet")
	d.Expect("smooth")
	d.run("New test")
	d.ExpectNo("smooth")
}

func TestSeveralGeneratedTestsOpenAtOnce(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{"Fork.wbpsm.json": `{"InitialState": "A",
		"States": [{"StateName": "A"}, {"StateName": "B"}, {"StateName": "C"}],
		"Transitions": [{"FromState": "A", "ToState": "B"}, {"FromState": "A", "ToState": "C"}]}`})
	d.open("Fork.wbpsm.json")
	d.run("Generate tests")
	pt.Equal(t, "the tests", len(d.w.Tests()), 2)
}

func TestAStaleSearchResultIsDropped(t *testing.T) {
	d := windowWithBulb(t)
	d.run("Verify")
	blend := func(time model.Seconds) {
		persisttest.Must(t, d.w.current.Apply(edit.Set("Transitions[0].BlendTime", time)))
	}
	blend(0.2)
	for !d.Shows("Searching…") {
		then, _ := d.Loop.Work()
		then()
	}
	// The search of the fixed machine finishes only after the fix has been reverted.
	var late []func()
	for then, ok := d.Loop.Work(); ok; then, ok = d.Loop.Work() {
		late = append(late, then)
	}
	blend(0)
	d.Loop.Settle()
	for _, then := range late {
		then()
	}
	d.Expect("1 finding")
	d.ExpectNo("Passed")
}

func TestTwoVersionsArePlayedSideBySide(t *testing.T) {
	d := windowWithBulb(t)
	d.w.showDiff()
	d.Loop.Settle()
	d.run("Compare behaviour")
	d.Expect("No input tells them apart")
	d.apply(edit.Set("Transitions[0].BlendTime", model.Seconds(0.5)))
	d.Expect("They differ in the opacity of Bulb", "Request Bright", "Play again")
}

func TestPlayingAChildsFindingLeavesItsParentsRunAlone(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{
		"Lamp.wbpsm.json": bulb,
		"Room.wbpsm.json": `{"InitialState": "Lit", "States": [{"StateName": "Lit", "SubMachineDefinition": "Lamp.wbpsm.json"}]}`,
	})
	d.open("Room.wbpsm.json")
	d.w.OpenChild(d.w.current.Definition().States[0])
	d.Loop.Settle()
	d.run("Verify")
	d.Tap("Dim → Bright")
	d.passASecond()
	pt.Equal(t, "the child's state", d.state(), "Bright")
	d.open("Room.wbpsm.json")
	pt.Equal(t, "the parent's state", d.state(), "Lit")
}

func TestComparingBehaviourCanBeStoppedAndBegunAgain(t *testing.T) {
	d := windowWithBulb(t)
	d.run("Diff tab")
	stop := func() *kit.Button {
		buttons := pt.All[*kit.Button](d.w.diff.View)
		return buttons[len(buttons)-1]
	}
	for _, button := range pt.All[*kit.Button](d.w.diff.View) {
		if button.Label.Text == "Behaviour" {
			button.Tapped(nil) // unlike Tap, this leaves the search running
		}
	}
	end, _ := d.Loop.Work()
	pressed := stop()
	d.Loop.Advance(time.Second)
	pt.Equal(t, "the button that a slow click ends on", stop(), pressed)
	d.Tap("Stop")
	end()
	d.Expect("The search was stopped")
	d.tapAndWait("Search again")
	d.Expect("No input tells them apart")
}

// snappingMenu is a full screen on which a small title jumps at 0.5 s of the second state.
const snappingMenu = `{"InitialState": "Idle", "UnanimatedProperties": "Rest",
	"Widget": {"Root": {"Name": "Root", "Class": "CanvasPanel", "Width": 1920, "Height": 1080, "Children": [
		{"Name": "Title", "Class": "Border", "X": 800, "Y": 200, "Width": 200, "Height": 60}]}},
	"Clips": [{"Name": "Tilt", "Length": 1, "Tracks": [
		{"WidgetName": "Title", "Target": "RenderOpacity", "FloatCurves": [{"Keys": [{"Time": 0, "Value": 1}]}]},
		{"WidgetName": "Title", "Target": "RenderAngle", "FloatCurves": [{"Keys": [
			{"Time": 0, "Value": 0}, {"Time": 0.499, "Value": 0}, {"Time": 0.5, "Value": 20}, {"Time": 1, "Value": 20}]}]}]}],
	"States": [{"StateName": "Idle"}, {"StateName": "Tilted", "AnimationName": "Tilt"}],
	"Transitions": [{"FromState": "Idle", "ToState": "Tilted"}, {"FromState": "Tilted", "ToState": "Idle", "BlendTime": 0.2}]}`

func TestAFindingLeadsToItsKey(t *testing.T) {
	for name, files := range map[string]persisttest.Files{
		"in the machine": {"Top.wbpsm.json": snappingMenu},
		"in a nested widget": {"Menu.wbpsm.json": snappingMenu, "Top.wbpsm.json": `{"InitialState": "On", "States": [{"StateName": "On"}],
			"Widget": {"Root": {"Name": "Root", "Class": "CanvasPanel", "Width": 1920, "Height": 1080, "Children": [
				{"Name": "Menu", "Class": "UserWidget", "Definition": "Menu.wbpsm.json", "Width": 1920, "Height": 1080}]}}}`},
	} {
		t.Run(name, func(t *testing.T) {
			d := newTestWindow(t, files)
			d.open("Top.wbpsm.json")
			d.run("Verify")
			d.tapAndWait("Edit the keys")
			sheet := d.w.motion.Keys.Editor
			pt.Equal(t, "the tab is Animate", d.w.tabs.shown == d.w.tabs.motion, true)
			pt.Equal(t, "the row", sheet.Row().Target, model.TargetRenderAngle)
			pt.Equal(t, "the selected key", sheet.SelectedTime(), 0.5)
			pt.Equal(t, "the playhead", d.w.motion.Playhead(), 0.5)
		})
	}
}

func TestAMachineWithFindingsIsNotCalledHealthy(t *testing.T) {
	d := windowWithBulb(t)
	d.passASecond()
	d.Expect("1 finding in Verify · 2 states", "No problems")
	d.ExpectNo("Healthy")
	d.apply(edit.Set("Transitions[1].BlendTime", model.Seconds(0.3)))
	d.ExpectNo("Healthy") // nor while the next search is waiting
	d.run("Details tab")
	d.Expect("Look at Verify")
	d.apply(edit.Set("Transitions[0].BlendTime", model.Seconds(0.3)))
	d.passASecond()
	d.Expect("Healthy · 2 states")
	d.ExpectNo("Look at Verify")
}

func TestNothingOfAFindingIsCutShort(t *testing.T) {
	long := strings.Repeat("VeryLong", 5)
	d := newTestWindow(t, persisttest.Files{"Lamp.wbpsm.json": strings.NewReplacer("Dim", "Dim"+long, "Bright", "Bright"+long,
		"Bulb", "Bulb"+long).Replace(bulb)})
	d.w.Resize(fyne.NewSize(1280, 720))
	d.open("Lamp.wbpsm.json")
	d.run("Verify")
	d.Expect("Request Bright" + long)
	for _, label := range pt.All[*kit.Label](d.w.tester.View) {
		if !strings.Contains(label.Text, long) {
			continue
		}
		lines := label.Font.Wrap(label.Text, float64(label.Size().Width), label.Lines)
		if strings.HasSuffix(lines[len(lines)-1], "…") || label.MinSize().Height > label.Size().Height {
			t.Errorf("%q is shown as %q in %v", label.Text, lines, label.Size())
		}
	}
}
