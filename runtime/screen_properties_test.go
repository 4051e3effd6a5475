package runtime_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/generator"
)

func forEachScreen(t *testing.T, property func(*testing.T, generated)) {
	forEachMachine(t, false, func(t *testing.T, c generated) {
		if c.Screen {
			property(t, c)
		}
	})
}

// untimed logs a machine's events by the time since now, so that two runs which start at different times can be compared.
func untimed(m runtime.Machine, wanted func(runtime.Event) bool) *run {
	r, start := &run{Machine: m}, m.Time()
	m.Listen(func(e runtime.Event) {
		if e.Time -= start; wanted(e) {
			r.onEvent(e)
		}
	})
	return r
}

func TestARecycledScreenRunsLikeANewOne(t *testing.T) {
	forEachScreen(t, func(t *testing.T, c generated) {
		// Focus, functions and layers outlast a recycling, and only the other inputs change them.
		inputs := slices.DeleteFunc(c.inputs, func(in generator.Input) bool { return !in.ForTracks })
		used, fresh := runtime.Start(c.program), runtime.New(c.program)
		for _, in := range inputs {
			give(t, in, used)
		}
		// So do the view models, as the last exits leave them.
		stopped := used.Clone()
		stopped.Stop()
		for i, from := range append(stopped.Instances(), stopped) {
			for _, viewModel := range from.ViewModels() {
				for _, field := range viewModel.Value {
					append(fresh.Instances(), fresh)[i].SetViewModel(viewModel.Key, field.Key, field.Value)
				}
			}
		}
		used.Recycle()
		fresh.Start()
		isChange := func(e runtime.Event) bool { return e.Kind == runtime.StateEntered }
		got, want := untimed(used, isChange), untimed(fresh, isChange)
		for _, in := range inputs {
			give(t, in, used)
			give(t, in, fresh)
		}
		sameLog(t, "the recycled screen", got.log, want.log)
	})
}

func TestASnapshotRestoresEveryInstance(t *testing.T) {
	forEachScreen(t, func(t *testing.T, c generated) {
		m, at := runtime.Start(c.program), c.IntN(len(c.inputs))
		for _, in := range c.inputs[:at] {
			give(t, in, m)
		}
		m.Start()
		want := map[model.PartName]model.StateName{"": m.State()}
		for _, inner := range m.Instances() {
			if inner.State() != "" {
				want[inner.InstanceName()] = inner.State()
			}
		}
		data, err := json.Marshal(m.Snapshot())
		check(t, err)
		var snapshot runtime.Snapshot
		check(t, json.Unmarshal(data, &snapshot))
		for _, in := range c.inputs[at:] {
			give(t, in, m)
		}
		m.Start()
		got := map[model.PartName]model.StateName{}
		m.On(runtime.StateChanged, func(e runtime.Event) {
			if e.Cause == runtime.CauseRestore && e.Depth == 0 {
				got[e.Instance] = e.To
			}
		})
		equal(t, "restored", m.RestoreSnapshot(snapshot), true)
		equal(t, "the restored states", got, want)
	})
}

func TestAReloadOfTheSameProgramKeepsEveryInstance(t *testing.T) {
	forEachScreen(t, func(t *testing.T, c generated) {
		m := runtime.Start(c.program)
		for i, in := range c.inputs {
			give(t, in, m)
			tick(t, m, 0)
			if m.Halted() || i%4 != 0 {
				continue
			}
			handles, reloaded := everyTrack(m), m.Clone()
			// A reload looks up a state's clip and parameters again, and a layer or a key may since have made it finish sooner.
			finished := record(reloaded, runtime.StateFinished)
			equal(t, "kept", reloaded.Reload(c.program), true)
			if len(*finished) > 0 {
				continue
			}
			for i, track := range everyTrack(reloaded) {
				equal(t, "the states of "+string(track.InstanceName()), track.Active(), handles[i].Active())
			}
			equal(t, "the focus", reloaded.FocusedPart(), m.FocusedPart())
		}
	})
}

func TestAnInstanceRunsAsItsDefinitionDoesAlone(t *testing.T) {
	t.Parallel()
	for seed := *firstSeed; seed < *firstSeed+*caseCount; seed++ {
		c := generate(t, rand.New(rand.NewPCG(seed, 0)), false, false)
		if c.program.IsGroup() || c.program.Widget() == nil {
			continue
		}
		root := model.NewPart("Row")
		screen := c.File(&model.Definition{Widget: &model.Widget{Root: root}})
		definition := generator.Link(screen, c.Bundle.Root)
		root.Children = []*model.Part{generator.Holder("Idle", "", definition), generator.Holder("Used", "", definition)}
		program, err := runtime.Compile(c.Bundle.From(screen), c.program.Options())
		check(t, err)
		instance, _ := runtime.New(program).Instance("Used")
		hasRunaway := false
		alone := untimed(runtime.New(c.program), func(e runtime.Event) bool {
			hasRunaway = hasRunaway || e.Kind == runtime.Runaway
			return true
		})
		nested := &run{Machine: instance}
		instance.Listen(func(e runtime.Event) {
			if e.Instance == "Used" {
				e.Instance = ""
				nested.onEvent(e)
			}
		})
		alone.Start()
		instance.Outermost().Start()
		var alonePose, nestedPose runtime.Pose
		// A screen allows more changes before it calls them a runaway.
		for i := 0; i < len(c.inputs) && !hasRunaway; i++ {
			what := fmt.Sprint("seed ", seed, ", before input ", i)
			sameLog(t, what, nested.log, alone.log)
			alone.Pose(&alonePose)
			nested.Pose(&nestedPose)
			for i := range nestedPose.Looks {
				nestedPose.Looks[i].Image = nestedPose.Looks[i].Image.Unqualified()
			}
			if shown := nestedPose.Looks[len(nestedPose.Looks)-len(alonePose.Looks):]; !slices.Equal(shown, alonePose.Looks) {
				t.Fatalf("%s, the pose is\n%v\nwant\n%v", what, shown, alonePose.Looks)
			}
			give(t, c.inputs[i], alone.Machine)
			give(t, c.inputs[i], instance)
		}
	}
}
