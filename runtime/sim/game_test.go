package sim

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
	"wbpsm/runtime/replay"
	rt "wbpsm/runtime/replay/replaytest"
)

// gameRun follows a recording of the door. Each Create and Reload gets the program of the latest edit.
type gameRun struct {
	*testRun
	reader replay.Reader
}

func followDoor(t testing.TB, lines ...string) *gameRun {
	r := &gameRun{testRun: newTestRun(t, rt.Door)}
	r.write(rt.Start(1) + strings.Join(lines, ""))
	return r
}

func (r *gameRun) write(lines ...string) {
	_, err := r.reader.Write([]byte(strings.Join(lines, "")))
	persisttest.Must(r.t, err)
	batch := r.reader.Take()
	for _, call := range batch.Calls {
		if call.Pack != 0 {
			call.Program = r.editedProgram()
		}
	}
	for r.Follow(batch, true); r.BehindGame() && !r.Paused() && !r.Rewound(); {
		r.CatchUp()
	}
}

func (r *gameRun) changes() string { return r.logText(Filter{Kinds: Changed | Refused | Warned}) }

func setDoorKey(at float64, key string) string {
	return rt.Call("Set", at, fmt.Sprintf(`"Name":%q,"Type":"Bool","Value":true`, key))
}

func TestAGamesWritesInOneFrameSettleTogetherAlsoInItsTest(t *testing.T) {
	r := followDoor(t, rt.Tick(1), setDoorKey(1, "Near"), setDoorKey(1, "Unused"), setDoorKey(1, "Locked"),
		rt.Call("Settle", 1, ""), rt.Tick(2))
	r.wantAt("Shut", 2*time.Second)
	equal(t, "the differences", r.Mismatches().Count, 0)
	capture, err := r.Capture()
	persisttest.Must(t, err)
	test, err := capture.Sequence(t.Context(), "Door")
	persisttest.Must(t, err)
	equal(t, "the keys of one step", len(test.Steps[1].Set), 2)
	equal(t, "the state that it expects", *test.Steps[1].Expect.State, "Shut")
}

func TestAGamesTestLeavesOutInputsThatNameNothing(t *testing.T) {
	capture, err := followDoor(t, rt.Call("GoTo", 0, `"Name":"Ajar"`), rt.Call("FocusPart", 0, `"Name":"Knob"`),
		rt.Call("GoTo", 0, `"Instance":"Hatch","Name":"Open"`), rt.Call("Send", 0, `"Name":"Knock"`), rt.Tick(0)).Capture()
	persisttest.Must(t, err)
	equal(t, "the number of inputs", len(capture.inputs), 1)
	equal(t, "the event that is left", capture.inputs[0].step.Event, "Knock")
}

func TestConditionsTheGuardAndCallbacksAreAsInTheGame(t *testing.T) {
	request := func(at float64, lines ...string) string {
		return rt.Call("GoTo", at, `"Name":"Open"`) + strings.Join(lines, "\n") + "\n"
	}
	const agrees = `{"Do":"Condition","Name":"MayOpen","Value":true}`
	r := followDoor(t,
		request(1, `{"Do":"Condition","Name":"MayOpen","Value":false}`),
		request(2, agrees, `{"Do":"Guard","From":"Shut","Name":"Open","Value":false}`),
		request(3, agrees, `{"Do":"Guard","From":"Shut","Name":"Open","Value":true}`, `{"Do":"GoTo","Callback":3,"Name":"Jammed"}`),
		rt.Entered("Open"), rt.Entered("Jammed"), rt.Tick(4))
	r.wantAt("Jammed", 4*time.Second)
	equal(t, "the differences", r.Mismatches().Count, 0)
	capture, err := r.Capture()
	persisttest.Must(t, err)
	equal(t, "where the test departs", capture.Departure(t.Context()), "")

	r.Rewind(1500 * ms)
	equal(t, "why not, back then", r.machine().Check(model.Request{TargetState: "Open"}).Reason, runtime.ConditionFailed)
}

func TestADifferenceFromTheGameIsNamedAndThenPutRight(t *testing.T) {
	r := followDoor(t, rt.Opens(1), rt.Tick(4))
	equal(t, "the message", r.Mismatches().String(), "At 3.00 s, the game stayed in Open, but the replay entered Shut.")
	r.wantAt("Open", 4*time.Second)
	capture, err := followDoor(t, rt.Opens(1), rt.Call("Advance", 2, ""), rt.Entered("Jammed"), rt.Tick(2)).Capture()
	persisttest.Must(t, err)
	equal(t, "where a test departs", capture.Departure(t.Context()),
		"The test does not repeat the game from 2.00 s on, where that entered Jammed.")
}

func TestThePreviewDoesNotDisturbAGameUntilItBranches(t *testing.T) {
	r := followDoor(t, rt.Opens(1), rt.Shuts(3), rt.Tick(4))
	for _, at := range []time.Duration{4 * time.Second, 500 * ms} {
		r.Rewind(at)
		r.Hover([]model.PartName{"Root"})
		r.Press(true)
		r.Navigate(model.NavigateNext)
		r.Apply(model.Step{TargetState: "Open"})
		r.wantAt("Shut", at)
		equal(t, "that it follows", r.Following(), true)
	}
	r.BranchHere()
	r.SetPaused(false)
	r.Apply(model.Step{TargetState: "Open"})
	r.advanceClock(3 * time.Second)
	equal(t, "that it follows", r.Following(), false)
	equal(t, "the log", r.changes(), `0.00 s Start → Shut (the machine started)
0.50 s Shut → Open (request)
2.50 s Open → Shut (time was up)`)
}

func TestABreakpointHitsOnlyWhatTheGameDoesAfterItIsJoined(t *testing.T) {
	r := &gameRun{testRun: newTestRun(t, rt.Door)}
	r.breakWhen("state = Open")
	r.write(rt.Start(1), rt.Opens(1), rt.Shuts(3))
	equal(t, "that the past has hit", r.Halted(), false)
	r.write(rt.Opens(4), rt.Shuts(6), rt.Tick(7))
	r.wantAt("Open", 4*time.Second)
	r.SetPaused(false)
	r.write()
	r.wantAt("Shut", 7*time.Second)
}

func TestAnEditReachesTheReplayWhenTheGameReloads(t *testing.T) {
	r := followDoor(t)
	r.AddInstance()
	r.edit(edit.Set("Transitions[2].Delay", model.Seconds(1)))
	r.write(rt.Opens(1), rt.Tick(2.5))
	equal(t, "the game and the edit", fmt.Sprint(r.Compare(nil)[0].Values), "[Open Shut]")
	r.RemoveInstance()
	r.write(rt.Shuts(3), rt.Reload(4, 2), rt.Opens(5), rt.Shuts(6))
	equal(t, "the differences", r.Mismatches().Count, 0)
	r.Rewind(2500 * ms)
	r.wantAt("Open", 2500*ms)

	r.edit(edit.Set("Transitions[2].Delay", model.Seconds(0.5)))
	r.wantAt("Shut", 2500*ms)
	equal(t, "that the game is the ghost", r.HasGhost(), true)
	r.GoLive()
	r.write(rt.Opens(7), rt.Tick(7.75))
	r.wantAt("Open", 7750*ms)
	equal(t, "the differences", r.Mismatches().Count, 0)
}

func TestALongGameKeepsOnlyItsEnd(t *testing.T) {
	r := followDoor(t)
	const rounds = maxWork / 6
	for i := range rounds {
		r.write(rt.Opens(float64(3*i+1)), rt.Shuts(float64(3*i+3)))
	}
	start, end := r.Extent()
	equal(t, "that the start was dropped", start > 0 && len(r.selected.inputs) < 3*rounds, true)
	r.Rewind(end - time.Second)
	r.wantAt("Open", end-time.Second)
	equal(t, "the differences", r.Mismatches().Count, 0)
}

// BenchmarkFollowAnHour reads and replays an hour at 60 frames a second, in which the door opens every four seconds.
func BenchmarkFollowAnHour(b *testing.B) {
	var text strings.Builder
	for frame := 1; frame <= 60*3600; frame++ {
		switch at := float64(frame) / 60; frame % 240 {
		case 60:
			text.WriteString(rt.Opens(at))
		case 180:
			text.WriteString(rt.Shuts(at))
		default:
			text.WriteString(rt.Tick(at))
		}
	}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		equal(b, "the differences", followDoor(b, text.String()).Mismatches().Count, 0)
	}
}
