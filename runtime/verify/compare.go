package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/runtime"
)

// comparedParts is how many parts each playback is cut into when two versions are compared.
const comparedParts = 16

var errOtherTracks = errors.New("the two versions do not have the same tracks")

// Comparison is how two versions of a definition or a group behave on the same inputs.
type Comparison struct {
	Extent
	// Witness is the shortest input on which they act or look different, or nil if none was found. It expects nothing.
	Witness *model.Sequence
	// Programs are the old and the new version, for playing it. They are nil if the two cannot take the same steps.
	Programs []*runtime.Program
	// Message says what differs after its last step.
	Message string
}

// Compare runs two versions on the same inputs until they differ. They act differently if their states, the states that
// they enter, their calls, effects, keys, view models, tags or input contexts do.
func Compare(ctx context.Context, older, newer *model.Bundle, options Options) (*Comparison, error) {
	j, err := newJob(ctx, options, older, newer)
	if errors.Is(err, errOtherTracks) {
		message := fmt.Sprintf("The tracks were %s, and are %s.", listed(trackNames(older)), listed(trackNames(newer)))
		return &Comparison{Extent: Extent{Complete: true}, Witness: &model.Sequence{Description: message}, Message: message}, nil
	} else if err != nil {
		return nil, err
	}
	c := &comparer{job: j, looks: newLookComparer(j.programs[0].Widget(), j.programs[1].Widget())}
	for _, scope := range j.scopes() {
		c.search(scope)
	}
	if len(j.variables.sampled) > 0 && c.Witness == nil {
		j.leave(fmt.Sprintf("Not every value of %s was tried.", words.Join(j.variables.sampled, ", ")))
	}
	j.Complete = j.Finished()
	c.Comparison.Extent, c.Programs = j.Extent, j.programs
	return &c.Comparison, ctx.Err()
}

type comparer struct {
	*job
	Comparison
	looks *lookComparer
}

func (c *comparer) search(scope []int) {
	s := c.newSearch(scope, comparedParts)
	s.driven = scope
	states := map[string]bool{}
	s.visit = func(t *trial) {
		if t.fresh {
			states[string(s.key[:s.control])] = true
		}
		if t.from != nil {
			c.job.Depth = max(c.job.Depth, t.from.cost+1)
		}
		if t.from != nil && c.Witness != nil && t.from.cost >= len(c.Witness.Steps) && !t.from.waited {
			s.stopped = true
			return
		}
		message := c.difference(s.sides[0], s.sides[1])
		if message == "" {
			return
		}
		if t.fresh {
			// Nothing beyond a difference is shorter.
			t.to.machines = nil
		}
		if steps := plain(t.path()); c.Witness == nil || len(steps) < len(c.Witness.Steps) {
			c.Witness, c.Message = &model.Sequence{Description: message, Steps: steps}, message
		}
	}
	s.run()
	s.leaveLongQueues()
	c.job.Samples += len(s.nodes)
	c.job.States += len(states)
}

// difference says how two sides differ after a move, or "".
func (c *comparer) difference(older, newer *side) string {
	for track := range c.tracks {
		a, b := older.tracks[track], newer.tracks[track]
		if message := cmp.Or(
			differ("the state", a.Active(), b.Active(), " › "),
			differ("the tags", a.Tags(), b.Tags(), ", "),
			keyDifference(a, b),
		); message != "" && len(c.tracks) > 1 {
			return fmt.Sprintf("On the track %s: %s", c.tracks[track], message)
		} else if message != "" {
			return message
		}
	}
	return cmp.Or(
		differ("the states entered", older.told(runtime.StateEntering), newer.told(runtime.StateEntering), ", "),
		differ("the functions called", older.told(runtime.FunctionCalled), newer.told(runtime.FunctionCalled), ", "),
		differ("the effects played", older.told(runtime.EffectPlayed), newer.told(runtime.EffectPlayed), ", "),
		differ("the input contexts", older.Machine.InputContexts(), newer.Machine.InputContexts(), ", "),
		fieldDifference(older.Machine, newer.Machine),
		c.looks.difference(older.Machine, newer.Machine),
	)
}

func differ[N ~string](what string, older, newer []N, separator string) string {
	if slices.EqualFunc(older, newer, model.Same) {
		return ""
	}
	return apart(what, cmp.Or(words.Join(older, separator), "none"), cmp.Or(words.Join(newer, separator), "none"))
}

func apart(what, older, newer string) string {
	return fmt.Sprintf("They differ in %s: %s in the old version, %s in the new.", what, older, newer)
}

func listed(tracks []model.TrackName) string {
	return cmp.Or(words.Join(tracks, ", "), "one without a name")
}

// told returns the names in the events of a kind that the last move had.
func (d *side) told(kind runtime.EventKind) (names []string) {
	for i := range d.heard {
		if h := &d.heard[i]; h.Kind == kind {
			names = append(names, cmp.Or(h.Name, string(h.State)))
		}
	}
	return names
}

// keyDifference compares the keys that both versions have. That only one has a key shows in what its rules do.
func keyDifference(older, newer runtime.Machine) string {
	others := newer.Blackboard()
	for _, entry := range older.Blackboard() {
		if other, both := others.Get(entry.Key); both && other.Constant() != entry.Value.Constant() {
			return apart(string(entry.Key), entry.Value.String(), other.String())
		}
	}
	return ""
}

func fieldDifference(older, newer runtime.Machine) string {
	others := newer.ViewModels()
	for _, viewModel := range older.ViewModels() {
		fields, _ := others.Get(viewModel.Key)
		for _, entry := range viewModel.Value {
			if other, both := fields.Get(entry.Key); both && other.Constant() != entry.Value.Constant() {
				return apart(fmt.Sprintf("%s of %s", entry.Key, viewModel.Key), entry.Value.String(), other.String())
			}
		}
	}
	return ""
}
