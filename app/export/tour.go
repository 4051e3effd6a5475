package export

import (
	"context"
	"math"
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/runtime"
	"wbpsm/runtime/verify"
)

const (
	// tourBudget bounds the search for each next state.
	tourBudget = 20_000
	// longestTourWait is how much of a wait for a timer is watched. A state that lies behind a longer one is forced.
	longestTourWait model.Seconds = 10
)

// stop is a state that a tour has yet to show.
type stop struct {
	definition *model.Definition
	state      model.StateName
}

// tourist makes a film that shows every state.
type tourist struct {
	*pacer
	guide verify.Guide
	left  []stop
	// changes counts the states that have been entered.
	changes int
}

// tour goes to each state by inputs that the machine takes, and forces its way only where there are none.
// It returns the states that it did not get to.
func tour(ctx context.Context, bundle *model.Bundle, asUnreal bool) (_ film, missed []model.StateName, err error) {
	guide, err := verify.NewGuide(ctx, bundle, verify.Options{AsUnreal: asUnreal, Budget: tourBudget})
	if err != nil {
		return film{}, nil, err
	}
	t := &tourist{pacer: newPacer(guide.Program()), guide: guide}
	for _, m := range family.All(bundle.Root) {
		for _, state := range m.Effective {
			if running, found := t.session.Machine().Find(m.Definition); state.Kind != model.KindConduit && (!found || running.State() != state.StateName) {
				t.left = append(t.left, stop{m.Definition, state.StateName})
			}
		}
	}
	t.session.Machine().On(runtime.StateEntered, func(e runtime.Event) {
		t.changes++
		t.left = slices.DeleteFunc(t.left, func(s stop) bool { return s == stop{e.Definition, e.State} })
	})
	for err = t.dwell(ctx); err == nil && len(t.left) > 0; {
		way := t.guide.Way(t.session.Machine(), func(e runtime.Event) bool { return slices.Contains(t.left, stop{e.Definition, e.To}) })
		if way == nil || waitsIn(way) > longestTourWait {
			way = t.forced()
		}
		if way == nil || t.spent+waitsIn(way).Duration()+longestDwell+rest > longestFilm {
			break
		}
		err = t.follow(ctx, way)
	}
	for _, s := range t.left {
		missed = append(missed, s.state)
	}
	return t.film, missed, err
}

// forced returns a request for the first state that is left of a top machine, or nil.
func (t *tourist) forced() []model.Step {
	for _, s := range t.left {
		for _, track := range t.session.Machine().Tracks() {
			if track.Definition() == s.definition {
				step := model.Step{TargetState: s.state, Force: true, CallerPriority: math.MaxInt32}
				if t.program.IsGroup() {
					step.Machine = []model.Label{model.Label(track.TrackName())}
				}
				return []model.Step{step}
			}
		}
	}
	return nil
}

// follow takes the steps of a way, and lets each state on it play. It ends early if the machine moves on by itself
// meanwhile, since the rest of the way is then for another state.
func (t *tourist) follow(ctx context.Context, way []model.Step) error {
	for i, step := range way {
		before := t.changes
		if err := t.give(ctx, step); err != nil {
			return err
		}
		if t.changes == before && i < len(way)-1 {
			continue
		}
		before = t.changes
		if err := t.dwell(ctx); err != nil || t.changes != before || t.spent+waitsIn(way[i+1:]).Duration()+longestDwell+rest > longestFilm {
			return err
		}
	}
	return nil
}
