package sim

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"wbpsm/model"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

// onExamples checks a property on runs of the example machines, which have groups, children, classes and layers.
func onExamples(t *testing.T, property func(*rapid.T, *testRun)) {
	for _, kind := range []model.FileKind{model.DefinitionFile, model.GroupFile} {
		paths, err := filepath.Glob("../../testdata/sailing/*" + kind.Ending())
		if err != nil || len(paths) == 0 {
			t.Fatal("there are no examples: ", err)
		}
		bundles := map[string]*model.Bundle{}
		for _, path := range paths {
			bundles[path], err = persist.Load(path)
			persisttest.Must(t, err)
		}
		// Each check runs a hundred cases, so one check for every four files tries each file often enough.
		for some := range slices.Chunk(paths, 4) {
			persisttest.Check(t, func(t *rapid.T) { property(t, testRunOf(t, bundles[rapid.SampledFrom(some).Draw(t, "file")])) })
		}
	}
}

// randomAction does one of the things that a user can do to a run.
func randomAction(t *rapid.T, r *testRun) {
	m := r.machine()
	var parts []model.PartName
	for part := range m.Program().Widget().Parts() {
		parts = append(parts, part.Name)
	}
	inputs, exits, keys := Inputs(m.Program()), Exits(m), Keys(m)
	switch action := rapid.IntRange(0, 11).Draw(t, "action"); {
	case action == 0 && len(inputs) > 0:
		r.Apply(rapid.SampledFrom(inputs).Draw(t, "input").Step(m))
	case action <= 2 && len(exits) > 0:
		r.TakeExit(exits[rapid.IntRange(0, len(exits)-1).Draw(t, "exit")])
	case action == 3 && len(keys) > 0:
		values := []model.Value{model.Bool(true), model.Bool(false), model.Number(0), model.Number(2.5), model.Text("Gamepad")}
		r.Apply(rapid.SampledFrom(keys).Draw(t, "key").Write(rapid.SampledFrom(values).Draw(t, "value")))
	case action == 4 && len(parts) > 0:
		r.Hover(rapid.SliceOfNDistinct(rapid.SampledFrom(parts), 0, min(3, len(parts)), rapid.ID).Draw(t, "parts"))
	case action == 5:
		r.Press(rapid.Bool().Draw(t, "down"))
	case action == 6:
		r.Rewind(time.Duration(rapid.Int64Range(0, int64(r.end)).Draw(t, "instant")))
	case action == 7:
		r.Pin(PathOf(m), m.State())
	case action == 8:
		r.Step()
	case action == 9 && rapid.Bool().Draw(t, "changes the game's speed"):
		r.SetGameSpeed(rapid.SampledFrom(tester.GameSpeeds()).Draw(t, "speed"))
	default:
		r.SetPaused(false)
		r.advanceClock(time.Duration(rapid.Int64Range(1, 900).Draw(t, "wait")) * 1_000_003)
	}
}

// fingerprintWithClocks covers all the visible state of a machine, including its clocks.
func fingerprintWithClocks(root runtime.Machine) string {
	text := fmt.Sprint(root.Time(), fingerprint(root))
	for _, m := range Tree(root) {
		text += fmt.Sprint(m.TimeInState())
	}
	return text
}

func TestASavedRecordingPassesAndEndsWhereTheRunDid(t *testing.T) {
	ctx := t.Context()
	onExamples(t, func(t *rapid.T, r *testRun) {
		for range 25 {
			randomAction(t, r)
		}
		capture, err := r.Capture()
		persisttest.Must(t, err)
		written, err := capture.Sequence(ctx, "Subject.wbpsm.json")
		persisttest.Must(t, err)
		read := persisttest.Parse(t, model.SequenceFile, persisttest.Text(t, written)).(*model.Sequence)
		persisttest.Must(t, tester.CheckRunnable(model.BundleOf(read)))
		session, _ := tester.Start(capture.program, nil)
		for i := range read.Steps {
			report, err := session.Step(ctx, &read.Steps[i])
			if mismatches := tester.Check(&read.Steps[i], &report); err != nil || len(mismatches) > 0 || read.Steps[i].Expect == nil {
				t.Fatal("step ", i+1, " fails: ", err, mismatches)
			}
		}
		recorded := r.selected.seek(nil, atTime(capture.end)).Machine
		equal(t, "the end of the test", fingerprintWithClocks(session.Machine()), fingerprintWithClocks(recorded))
	})
}

func TestRewindingShowsWhatWasSeen(t *testing.T) {
	onExamples(t, func(t *rapid.T, r *testRun) {
		type seen struct {
			at    position
			sight string
		}
		var seenSoFar []seen
		for range 25 {
			before := r.selected.recording
			randomAction(t, r)
			if r.selected.recording != before {
				// A branch discards what was seen after its start, and perhaps at its start too.
				from := r.Now().Truncate(ms) - ms
				seenSoFar = slices.DeleteFunc(seenSoFar, func(s seen) bool { return s.at.time >= from })
			}
			if head := r.selected.head; !r.rewound {
				seenSoFar = append(seenSoFar, seen{position{head.time(), head.inputCount}, fingerprintWithClocks(head.Machine)})
				r.selected.addCheckpoint(r.selected.newCheckpoint())
				if rapid.Bool().Draw(t, "no checkpoint") {
					r.selected.checkpoints = r.selected.checkpoints[:len(r.selected.checkpoints)-1]
				}
			}
		}
		for _, s := range rapid.Permutation(seenSoFar).Draw(t, "order") {
			r.rewind(s.at)
			equal(t, "the past", fingerprintWithClocks(r.machine()), s.sight)
		}
	})
}

// randomRecordingAction changes the instances, the branches, the breakpoints or the program.
func randomRecordingAction(t *rapid.T, r *testRun) {
	switch action := rapid.IntRange(0, 9).Draw(t, "recording action"); action {
	case 0:
		r.AddInstance()
	case 1:
		r.RemoveInstance()
	case 2:
		r.SetStagger(rapid.SampledFrom([]time.Duration{0, 50 * ms, 500 * ms}).Draw(t, "stagger"))
	case 3:
		r.SetLinked(!r.Linked())
	case 4:
		r.Select(r.instances[rapid.IntRange(0, len(r.instances)-1).Draw(t, "instance")])
	case 5:
		if len(r.branches) > 0 {
			r.SwitchTo(0)
		}
	case 6:
		r.PreviousChange()
	case 7:
		r.breakWhen("time > 0.2")
	default:
		program, err := runtime.Compile(r.selected.program().Bundle(), runtime.Options{AsUnreal: action == 8})
		persisttest.Must(t, err)
		r.Load(program)
	}
}

func TestEveryInstanceStaysAtThePlayhead(t *testing.T) {
	onExamples(t, func(t *rapid.T, r *testRun) {
		var log Log
		for range 15 {
			randomAction(t, r)
			randomRecordingAction(t, r)
			for _, instance := range r.instances {
				equal(t, "an instance's time", r.MachineOf(instance).Time(), max(0, r.now-instance.Lag))
				equal(t, "the end of its recording", instance.head.time(), max(0, r.end-instance.Lag))
			}
			log.Update(r.Live, Filter{Kinds: AnyKind})
			if log.Past(r.Live) == 0 {
				t.Fatal("the log has no line before the playhead, not even the start")
			}
		}
	})
}
