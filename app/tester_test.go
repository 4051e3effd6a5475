package app

import (
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/panels/kit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime/tester"
)

const door = `{"InitialState": "Shut", "Blackboard": [{"Key": "Locked", "Type": "Bool"}],
	"States": [{"StateName": "Shut"}, {"StateName": "Open", "AutoTransitionDelay": 1, "AutoTransitionState": "Shut"},
		{"StateName": "Broken"}],
	"Transitions": [
		{"FromState": "Shut", "ToState": "Open", "Rules": [{"Source": "BlackboardBool", "Key": "Locked", "Comparison": "IsFalse"}]},
		{"FromState": "Broken", "ToState": "Shut"}]}`

func windowWithDoor(t *testing.T, first string) *testWindow {
	d := newTestWindow(t, persisttest.Files{"Door.wbpsm.json": door, "Swing.wbptest.json": `{"Definition": "Door.wbpsm.json",
		"Steps": [{"TargetState": "Open"}, {"Wait": 0.5, "Expect": {"State": "Open"}}, {"Wait": 1, "Expect": {"State": "Shut"}}]}`})
	d.w.Resize(fyne.NewSize(1280, 720))
	d.open(first)
	return d
}

func (d *testWindow) pickOption(text string) {
	d.Type(text)
	d.Press(fyne.KeyReturn)
	d.Loop.Settle()
}

func (d *testWindow) describeSteps() (all string) {
	for _, step := range d.w.current.Document().(*model.Sequence).Steps {
		all += tester.Sentence(&step) + "; "
	}
	return all
}

func TestATestIsBuiltReorderedUndoneAndSaved(t *testing.T) {
	d := windowWithDoor(t, "Door.wbpsm.json")
	d.run("New test")
	d.run("Add step…")
	d.pickOption("Request Open")
	d.run("Expect what happens now")
	d.Expect("expect the state is", "Passes")
	pt.Equal(t, "the preview's state", d.state(), "Open")
	d.run("Add step…")
	d.pickOption("Set Locked to true")
	d.run("Selected step › Move up")
	pt.Equal(t, "the steps", d.describeSteps(), "Set Locked to true; Request Open; ")
	d.Expect("1 step failing", "but got", "needs: Locked is false")
	d.run("Structural mode")
	d.Expect("Passes")
	d.run("Structural mode")
	d.Tap("true")
	d.pickOption("false")
	d.Expect("Passes")
	d.run("Undo")
	d.run("Undo")
	pt.Equal(t, "the steps after undoing", d.describeSteps(), "Request Open; Set Locked to true; ")
	d.chooser.answer = d.path("Built")
	d.run("Save")
	d.expectFile("Built.wbptest.json", `"Definition": "Door.wbpsm.json"`)
	d.expectFile("Built.wbptest.json", `"State": "Open"`)
}

func TestAnUnsavedEditFailsATestWhichOpensInTheDebugger(t *testing.T) {
	d := windowWithDoor(t, "Swing.wbptest.json")
	d.Expect("1 of 1 passing")
	d.run("Graph tab")
	d.apply(edit.Set("States[1].AutoTransitionDelay", 0.25))
	d.Tap("1 test failing")
	pt.Equal(t, "the step that the test opens at", d.w.current.Picked, "Steps[1]")
	d.Tap("‹ All tests")
	d.Expect("Step 2: the state is Shut, not Open")
	d.w.OpenTest(d.w.tester.Suite.Entries[0].Test)
	d.Loop.Settle()
	d.run("Open in the debugger")
	pt.Equal(t, "the tab", d.w.tabs.shown.name, "Debugger")
	pt.Equal(t, "the playhead", d.w.current.Live.Now(), 500*time.Millisecond)
	d.run("Tester tab")
	d.Tap("Accept")
	d.Loop.Settle()
	d.Expect("1 of 1 passing")
}

func TestPlayingATestWaitsInRealTime(t *testing.T) {
	d := windowWithDoor(t, "Swing.wbptest.json")
	d.run("Play the test")
	d.Loop.Advance(1200 * time.Millisecond)
	pt.Equal(t, "the step", d.w.current.Picked, "Steps[2]")
	pt.Equal(t, "the state part of the way", d.state(), "Open")
	d.Loop.Advance(5 * time.Second)
	pt.Equal(t, "the state at the end", d.state(), "Shut")
	pt.Equal(t, "the time at the end", d.w.current.Live.Now(), 1500*time.Millisecond)
}

func TestCoverageAndFuzzingTellWhatIsNeverReached(t *testing.T) {
	d := windowWithDoor(t, "Door.wbpsm.json")
	d.run("Coverage")
	d.Expect("2 of 3", "1 of 2", "Broken → Shut")
	d.run("Start fuzzing")
	d.Expect("No failure in 100,000 steps", "Broken → Shut")
	d.apply(edit.Batch("Make a cycle", edit.Set("Transitions[0].Trigger", model.TriggerCondition),
		edit.Set("Transitions[0].Rules[0].Comparison", model.IsTrue),
		edit.Set("Transitions[1].Trigger", model.TriggerAuto), edit.Set("Transitions[1].FromState", "Open")))
	d.Expect("The machine has changed")
	d.run("Start fuzzing")
	d.Expect("Set Locked to true")
	d.run("Save the failure as a test")
	d.Expect("1 step failing", "A runaway")
}

func TestPlayingATestSkipsIdleTime(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{"Door.wbpsm.json": door, "Slow.wbptest.json": `{"Definition": "Door.wbpsm.json",
		"Steps": [{"Wait": 300}, {"TargetState": "Open"}, {"Wait": 300, "Expect": {"State": "Shut"}}]}`})
	d.open("Slow.wbptest.json")
	d.run("Play the test")
	d.Loop.Advance(2 * time.Second)
	pt.Equal(t, "the step", d.w.current.Picked, "Steps[2]")
	pt.Equal(t, "the state before its timer", d.state(), "Open")
	d.Loop.Advance(2 * time.Second)
	pt.Equal(t, "the time at the end", d.w.current.Live.Now(), 600*time.Second)
}

func TestTheVerifyButtonCountsTheFindings(t *testing.T) {
	d := windowWithBulb(t)
	d.run("Tester tab")
	d.passASecond()
	d.Tap("Verify (1)")
	d.Tap("Dim → Bright")
	d.Tap("Add a blend of 0.15 s")
	d.passASecond()
	d.ExpectNo("Verify (")
}

func TestARecordedTestFailsAfterAnEditAndAcceptsItAllAtOnce(t *testing.T) {
	d := windowInDebugger(t)
	d.chooser.answer = d.path("Click")
	d.Tap("Save as test")
	d.Expect("Passes")
	d.ExpectNo("Accept all")
	d.open("Play.wbpsm.json")
	d.apply(edit.Set("Clips[0].Tracks[0].FloatCurves[0].Keys[1].Value", 2.0))
	d.open("Click.wbptest.json")
	d.Expect("steps failing")
	recorded := d.w.current.Document()
	d.Tap("Accept all")
	d.Expect("Passes")
	d.run("Undo")
	pt.Equal(t, "the test after one undo", d.w.current.Document(), recorded)
}

func TestAcceptingAllExpectsARefusalAndKeepsWhatHolds(t *testing.T) {
	d := newTestWindow(t, persisttest.Files{"Door.wbpsm.json": door, "Try.wbptest.json": `{"Definition": "Door.wbpsm.json",
		"Steps": [{"TargetState": "Broken"}, {"Wait": 1, "Expect": {"State": "Open", "Blackboard": {"Locked": false}}}]}`})
	d.open("Try.wbptest.json")
	d.Tap("Accept all")
	d.Expect("Passes", "NoTransition", "expect Locked is")
}

func TestTypingADescriptionKeepsItsFurtherLines(t *testing.T) {
	d := windowWithDoor(t, "Swing.wbptest.json")
	d.apply(edit.Set("Description", "It swings\nAnd shuts by itself."))
	fields := pt.All[*kit.Entry](d.w.tester.View)
	pt.Equal(t, "the field's text", fields[0].Text, "It swings")
	fields[0].FocusAndSelect(d.Canvas)
	d.Type("It opens")
	pt.Equal(t, "the description", d.w.current.Document().(*model.Sequence).Description, "It opens\nAnd shuts by itself.")
}

func TestWhatNoTestReachesIsSelectedForTheInspector(t *testing.T) {
	d := windowWithDoor(t, "Door.wbpsm.json")
	d.run("Coverage")
	d.Tap("Broken → Shut")
	pt.Equal(t, "what is selected", d.w.BoardOf(d.w.current.Session).Transition().String(), "Broken → Shut")
}

func TestAFuzzFailureIsPlayedOnTheCurrentMachine(t *testing.T) {
	d := windowWithDoor(t, "Door.wbpsm.json")
	d.apply(edit.Batch("Make a cycle", edit.Set("Transitions[0].Trigger", model.TriggerCondition),
		edit.Set("Transitions[0].Rules[0].Comparison", model.IsTrue),
		edit.Set("Transitions[1].Trigger", model.TriggerAuto), edit.Set("Transitions[1].FromState", "Open")))
	d.run("Start fuzzing")
	d.apply(edit.Set("Transitions[1].ToState", "Broken"))
	d.Tap("Set Locked to true")
	pt.Equal(t, "the state", d.state(), "Broken")
}

func TestAFilesStatusCountsOnlyTheTestsThatRunIt(t *testing.T) {
	d := windowWithDoor(t, "Door.wbpsm.json")
	d.run("Tester tab")
	d.Expect("1 of 1 passing")
	d.apply(edit.Set("States[1].AutoTransitionDelay", 0.25))
	d.Expect("1 of 1 failing", "1 test failing")
	d.w.showOn(d.w.tabs.tester, d.w.workspace.Create("Gate", persisttest.Definition(t, door)))
	d.Loop.Settle()
	d.Expect("No tests", "Swing")
	d.ExpectNo("failing")
	d.open("Door.wbpsm.json")
	d.Expect("1 test failing")
}
