package sim

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"wbpsm/persist/persisttest"
)

// pausedAndSlowed lights the lamp while the game is paused, and then runs the game at half speed.
func pausedAndSlowed(t *testing.T, fields string) *testRun {
	r := newTestRun(t, strings.Replace(lamp, "{", "{"+fields, 1))
	r.setPower(2)
	r.advanceClock(100 * ms)
	r.SetGameSpeed(0)
	r.switchOn()
	r.advanceClock(200 * ms)
	r.SetGameSpeed(0.5)
	r.advanceClock(100 * ms)
	return r
}

const followsGame = `"bFollowsGameTime": true, `

func TestOnlyAScreenThatFollowsGameTimePausesWithTheGame(t *testing.T) {
	pausedAndSlowed(t, "").wantAt("Lit", 400*ms)
	r := pausedAndSlowed(t, followsGame)
	r.wantAt("Lit", 150*ms)
	r.Rewind(50 * ms)
	equal(t, "the speed before the pause", r.GameSpeed(), 1)
	r.Rewind(120 * ms)
	equal(t, "the speed after it", r.GameSpeed(), 0.5)
	r.Restart()
	equal(t, "the speed after a restart", r.GameSpeed(), 1)
}

func TestAReplayStopsWhereTheGameIsPaused(t *testing.T) {
	r := pausedAndSlowed(t, followsGame)
	r.SetGameSpeed(0)
	r.Rewind(0)
	r.SetPaused(false)
	r.advanceClock(time.Second)
	r.advanceClock(time.Second)
	r.wantAt("Lit", 150*ms)
	_, needsFrame := r.NextFrame()
	equal(t, "whether the window must draw", needsFrame, false)
}

func TestASavedTestWaitsInRealTime(t *testing.T) {
	r := pausedAndSlowed(t, followsGame)
	equal(t, "the waits", fmt.Sprint(r.savedWaits(t)), "[0.1 1 0.1]")
	capture, err := r.Capture()
	persisttest.Must(t, err)
	test, err := capture.Sequence(t.Context(), "Lamp.wbpsm.json")
	persisttest.Must(t, err)
	r.LoadSteps(capture.program, test.Steps, len(test.Steps))
	r.wantAt("Lit", 150*ms)
}
