package verify

import (
	"context"

	"wbpsm/model"
	"wbpsm/runtime"
)

// Guide finds the way, by inputs that a machine takes, from wherever it is to a state.
type Guide struct{ job *job }

// NewGuide returns a guide to a definition or a group. The budget is for each way that it is asked for.
func NewGuide(ctx context.Context, bundle *model.Bundle, options Options) (Guide, error) {
	j, err := newJob(ctx, options, bundle)
	return Guide{j}, err
}

// Program returns what a machine must run to be guided.
func (g Guide) Program() *runtime.Program { return g.job.programs[0] }

// Way returns the fewest steps that begin any change of state that is wanted, or nil. The machine does not move.
func (g Guide) Way(from runtime.Machine, wanted func(change runtime.Event) bool) []model.Step {
	for _, scope := range g.job.scopes() {
		g.job.Tried = 0
		if way := g.job.nearest(scope, from, func(e runtime.Event) bool { return e.Kind == runtime.TransitionBegin && wanted(e) }); way != nil {
			return plain(way)
		}
	}
	return nil
}

// nearest returns the fewest steps from where a machine is to an event that is wanted, or nil.
func (j *job) nearest(scope []int, from runtime.Machine, wanted func(runtime.Event) bool) (way []*model.Step) {
	s := j.newSearch(scope, 0)
	s.visit = func(t *trial) {
		for _, h := range s.sides[0].heard {
			if way == nil && wanted(h.Event) {
				way, s.stopped = t.path(), true
			}
		}
	}
	s.run(from)
	return way
}
