package c_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/generator"
	"wbpsm/runtime/pack"
	"wbpsm/runtime/replay"
	"wbpsm/runtime/session"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/tester"
)

var gameProgram = sync.OnceValues(func() (string, error) { return link("testgame", "testgame/*.c") })

func TestRecordingsOfGeneratedMachinesReplayExactly(t *testing.T) {
	forEachSeed(t, *caseCount/2, func(t *testing.T, g *generator.Generator) {
		g.Extreme = false
		replayGame(t, g, g.Machine(), g.Edited().Machine())
	})
}

func TestRecordingsOfGeneratedTimelinesReplayExactly(t *testing.T) {
	forEachSeed(t, *caseCount/10, func(t *testing.T, g *generator.Generator) {
		g.Extreme = false
		g.Machine()
		timeline := g.Timeline()
		replayGame(t, g, timeline, timeline)
	})
}

// replayGame lets the test's game play two versions of a pack, and follows its recording in pieces that cut through the lines.
func replayGame(t *testing.T, g *generator.Generator, versions ...*model.Bundle) {
	const tooBusy = 3
	arguments, programs := []string{fmt.Sprint(g.Uint32())}, map[uint64]*runtime.Program{}
	for _, bundle := range versions {
		packed := packOf(t, bundle, false)
		program, err := session.Compile(bundle, runtime.Options{})
		must(t, err)
		arguments, programs[pack.ID(packed)] = append(arguments, write(t, t.TempDir(), "pack", packed)), program
	}
	played := run(t, gameProgram, arguments...)
	if played.status == tooBusy {
		t.Skip("the machine never comes to rest")
	} else if played.status != 0 {
		t.Fatal(played.errors)
	}

	live, reader := sim.NewLive(time.Now), replay.Reader{Path: "the recording"}
	for piece := range slices.Chunk([]byte(played.output), 20+g.IntN(500)) {
		_, err := reader.Write(piece)
		must(t, err)
		batch := reader.Take()
		for _, call := range batch.Calls {
			call.Program = programs[call.Pack]
		}
		for live.Follow(batch, false); live.BehindGame() && !live.Paused(); {
			live.CatchUp()
		}
	}
	if mismatches := live.Mismatches(); mismatches.Count > 0 {
		t.Fatal(mismatches)
	}
	for _, when := range []string{"at the end", "after a seek"} {
		if replayed := describeMachines(live); replayed != played.errors {
			t.Fatalf("%s, the replay has\n%sbut the game had\n%s", when, replayed, played.errors)
		}
		live.Rewind(live.Now() - 1)
	}
	// A test has no guard or callbacks. Without them some generated machines run away at each step, and in a screen that takes seconds.
	if !g.Screen && !strings.Contains(played.output, `"Guard"`) {
		expectPassingTest(t, live)
	}
}

// describeMachines returns what testgame/main.c prints.
func describeMachines(live *sim.Live) string {
	var text strings.Builder
	root, _ := live.Machine()
	for _, m := range slices.Concat(root.Tracks(), root.Instances()) {
		fmt.Fprintf(&text, "%s/%s in %s: %d changes, %d refusals, level %.4f, flag %.0f\n", m.InstanceName(), m.TrackName(), m.State(),
			m.Stats().Transitions, m.Stats().Blocked, m.Get("Level").Constant().Number, m.Get("Flag").Constant().Number)
	}
	return text.String()
}

func expectPassingTest(t *testing.T, live *sim.Live) {
	capture, err := live.Capture()
	must(t, err)
	root, _ := live.Machine()
	subject := root.Program().Bundle()
	file := &model.File{Path: "Test", Links: map[model.Link]model.LinkResult{}}
	file.Document, err = capture.Sequence(t.Context(), generator.Link(file, subject.Root))
	must(t, err)
	result := tester.RunFile(t.Context(), &model.Bundle{Root: file, Files: append([]*model.File{file}, subject.Files...)}, false)
	if !result.Passed() {
		t.Fatalf("the saved test fails: %v %+v", result.Err, result.Failures[:min(1, len(result.Failures))])
	}
}
