package export

import (
	"context"
	"math"
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/verify"
)

const (
	// tourBudget bounds the search for each next state.
	tourBudget = 20_000
	// maxTourWait is the longest that a tour waits for a timer. A state behind a longer timer is forced instead.
	maxTourWait model.Seconds = 10
)

type tourState struct {
	definition *model.Definition
	state      model.StateName
}

type tourBuilder struct {
	*scriptBuilder
	finder    verify.PathFinder
	unvisited []tourState
	// changes counts the states that have been entered.
	changes int
	// shown holds the states that have lasted for any time.
	shown map[tourState]bool
	// tried holds the controls that the tour has clicked, or has found to do nothing. clicks counts the former.
	tried  map[int]bool
	clicks int
}

// tour starts as a player would: it watches the intro, and then points at and clicks the controls. It visits each remaining state
// through inputs that the machine accepts, and uses a forced request only if there are none.
// It also returns the states that it did not reach, or that the machine left as soon as it entered them.
func tour(ctx context.Context, bundle *model.Bundle, asUnreal bool) (_ script, missed []model.StateName, err error) {
	finder, err := verify.NewPathFinder(ctx, bundle, verify.Options{AsUnreal: asUnreal, Budget: tourBudget})
	if err != nil {
		return script{}, nil, err
	}
	t := &tourBuilder{scriptBuilder: newScriptBuilder(finder.Program()), finder: finder, shown: map[tourState]bool{}}
	t.tried = map[int]bool{}
	var all []tourState
	for _, m := range family.All(bundle.Root) {
		for _, state := range m.Effective {
			if state.Kind != model.KindConduit {
				all = append(all, tourState{m.Definition, state.StateName})
			}
		}
	}
	t.onTick = t.markShown
	t.markShown()
	t.unvisited = slices.DeleteFunc(slices.Clone(all), func(s tourState) bool { return t.shown[s] })
	t.session.Machine().On(runtime.StateEntered, func(e runtime.Event) {
		t.changes++
		t.unvisited = slices.DeleteFunc(t.unvisited, func(s tourState) bool { return s == tourState{e.Definition, e.State} })
	})
	err = t.watchIntro(ctx)
	for err == nil {
		// A state that the game brings about may show new controls.
		if err = t.useControls(ctx); err != nil || len(t.unvisited) == 0 {
			break
		}
		entersUnvisited := func(e runtime.Event) bool { return slices.Contains(t.unvisited, tourState{e.Definition, e.To}) }
		steps := t.finder.ShortestPath(t.session.Machine(), entersUnvisited)
		if steps == nil || totalWait(steps) > maxTourWait {
			steps = t.forcedRequest()
		}
		if steps == nil || !t.hasTimeFor(steps) {
			break
		}
		err = t.addSteps(ctx, steps)
	}
	for _, s := range all {
		if !t.shown[s] {
			missed = append(missed, s.state)
		}
	}
	return t.script, missed, err
}

// hasTimeFor reports whether some steps and the wait after them still fit in the animation.
func (t *tourBuilder) hasTimeFor(steps []model.Step) bool {
	return t.elapsed+totalWait(steps).Duration()+maxAnimationWait+pause <= maxAnimationLength
}

func (t *tourBuilder) markShown() {
	for _, n := range sim.Tree(t.session.Machine()) {
		t.shown[tourState{n.Definition(), n.State()}] = true
	}
}

// forcedRequest returns a forced request for the first unvisited state of any running machine, or nil.
func (t *tourBuilder) forcedRequest() []model.Step {
	running := sim.Tree(t.session.Machine())
	// A child's states come first, because a state change in its parent would stop the child.
	for _, n := range slices.Backward(running) {
		at := slices.IndexFunc(t.unvisited, func(s tourState) bool { return s.definition == n.Definition() })
		if at >= 0 {
			return []model.Step{{TargetState: t.unvisited[at].state, Force: true, CallerPriority: math.MaxInt32, Machine: n.Address}}
		}
	}
	return nil
}

// addSteps runs the steps, and lets each state that they enter play. It stops early if the machine changes state by itself,
// because the remaining steps were planned for another state.
func (t *tourBuilder) addSteps(ctx context.Context, steps []model.Step) error {
	for i, step := range steps {
		before := t.changes
		if err := t.addStep(ctx, step); err != nil {
			return err
		}
		if t.changes == before && i < len(steps)-1 {
			continue
		}
		before = t.changes
		if err := t.addWait(ctx); err != nil || t.changes != before || !t.hasTimeFor(steps[i+1:]) {
			return err
		}
	}
	return nil
}
