package app

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/panels/kit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime/pack"
	rt "wbpsm/runtime/replay/replaytest"
	"wbpsm/runtime/tester"
)

const doorRecording = "Saved/Wbpsm/Door-1.wbprec"

func windowBesideGame(t *testing.T) *testWindow {
	d := newTestWindow(t, persisttest.Files{
		"Door.wbpsm.json": rt.Door, "Other.wbpsm.json": `{"InitialState": "A", "States": [{"StateName": "A"}]}`,
		"Hall.wbpwidget.json": `{"Root": {"Name": "Hall", "Class": "Overlay", "Children": [
			{"Name": "Door", "Class": "UserWidget", "Widget": "Leaf.wbpwidget.json", "Definition": "Door.wbpsm.json"}]}}`,
		"Leaf.wbpwidget.json": `{"Root": {"Name": "Root"}}`,
	})
	d.open("Other.wbpsm.json")
	d.w.watchForGames()
	d.Loop.Settle()
	return d
}

func (d *testWindow) packID(name string) uint64 {
	return pack.ID(pt.Must(pack.Build(pt.Must(persist.Load(d.path(name))), pack.Options{})))
}

// record adds to the game's recording, and lets a second pass.
func (d *testWindow) record(lines ...string) {
	path := d.path(doorRecording)
	before, _ := os.ReadFile(path)
	persisttest.Must(d.T, os.MkdirAll(filepath.Dir(path), 0o700))
	persisttest.Must(d.T, os.WriteFile(path, append(before, strings.Join(lines, "")...), 0o600))
	d.Loop.Advance(time.Second)
}

func TestARunningGameIsOfferedFollowedAndSavedAsATest(t *testing.T) {
	d := windowBesideGame(t)
	d.record(rt.Start(d.packID("Door.wbpsm.json")))
	d.Expect("The game is running Door.")
	d.Tap("Follow")
	d.record(rt.Opens(1), rt.Tick(2))
	d.Expect("Following Door in the running game.", "GAME", "Game · 2.00 s", "Shut → Open", "Exits from Open")
	d.ExpectNo("version")

	d.apply(edit.Set("Transitions[2].Delay", model.Seconds(3)))
	d.run("Save")
	d.record(rt.Reload(2.5, d.packID("Door.wbpsm.json")), rt.Shuts(4))
	d.Expect("Exits from Shut", "Reload")
	d.ExpectNo("the replay")

	d.Loop.Advance(5 * time.Second)
	d.Expect("This is a recording of Door. The game is not running here")
	d.record(rt.Call("Destroy", 4, ""))
	d.Expect("The game has closed Door. This is its recording", "RECORDING", "Recording · 4.00 s", "Rewind it in the Debugger tab.")
	d.ExpectNo("Game · ")
	d.run("Previous change")
	d.ExpectNo("Go live")
	d.Tap("To end")
	d.chooser.answer = d.path("Visit")
	d.Tap("Save as test")
	d.Loop.Settle()
	saved := pt.Must(persist.Load(d.path("Visit.wbptest.json")))
	pt.Equal(t, "that the test passes", tester.RunFile(t.Context(), saved, false).Passed(), true)
	d.Tap("Show the recording")
	d.Tap("Back to the live preview")
	d.Expect("Live · recording", "PREVIEW")
}

func TestATestersRecordingOfAnotherVersionSaysWhereItDiffers(t *testing.T) {
	d := windowBesideGame(t)
	d.record(rt.Start(7), rt.Opens(1), rt.Shuts(2))
	d.w.drop(d.path(doorRecording))
	d.Loop.Settle()
	d.Expect("another version of the pack (0000000000000007)", "At 2.00 s, the game entered Shut, but the replay stayed in Open.")
	d.record("oops\n")
	d.Expect("Door-1.wbprec:13: the line is not a JSON object")
	d.run("Restart")
	d.ExpectNo("recording of")
}

func TestARecordingThatVanishesStaysOnScreen(t *testing.T) {
	d := windowBesideGame(t)
	start := strings.Replace(rt.Start(d.packID("Hall.wbpwidget.json")), "Door.wbpsm.json", "Hall.wbpwidget.json", 1)
	d.record(strings.Replace(start, `"Entered",`, `"Entered","Instance":"Door",`, 1))
	d.run("Follow the game…")
	d.Tap("Door-1")
	d.Loop.Settle()
	persisttest.Must(t, os.Remove(d.path(doorRecording)))
	d.Loop.Advance(time.Second)
	d.Expect("Door-1.wbprec is no longer on disk", "Door: Start → Shut")
	d.ExpectNo("the replay")
	d.Tap("Machine")
	d.Tap("Pose")
	d.Tap("Compare")
	d.Canvas.Capture()
}

func TestWhileAGameIsFollowedNothingOffersAnInput(t *testing.T) {
	d := windowBesideGame(t)
	d.record(rt.Start(d.packID("Door.wbpsm.json")))
	d.Tap("Follow")
	d.record(rt.Opens(1), rt.Tick(2))
	offers := func() [4]bool {
		texts := d.Texts()
		return [4]bool{
			slices.Contains(texts, "Go") || slices.Contains(texts, "Force") || slices.Contains(texts, "Send"),
			slices.Contains(texts, "Go to"),
			d.command("Go to state…") != nil, d.command("Recycle") != nil,
		}
	}
	d.Expect("Play in the game's own window.")
	pt.Equal(t, "the offers in the game", offers(), [4]bool{})
	pt.Equal(t, "the blackboard's fields", len(pt.All[*kit.Entry](d.w.blackboard.View))+len(pt.All[*kit.Button](d.w.blackboard.View)), 0)
	d.Tap("Back to the live preview")
	pt.Equal(t, "the offers in the preview", offers(), [4]bool{true, true, true, true})
}
