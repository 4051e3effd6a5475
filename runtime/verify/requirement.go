package verify

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/inspect"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/tester/fuzz"
)

// checkRequirements searches for a breach of each requirement. It needs the whole program, since one requirement can ask about
// several tracks and nested widgets.
func (v *verifier) checkRequirements() {
	set := tester.NewRequirements(v.program)
	for _, reason := range set.Skipped {
		v.addGap(reason + " It was not checked.")
	}
	// Copies of a nested widget that start with the same values meet their own requirements alike.
	type copies struct {
		source *model.Requirement
		track  int
		values string
	}
	for _, r := range xslices.DistinctBy(set.All, func(r *tester.Requirement) copies {
		if inner := family.FindInstance(v.program.PartTree(), r.Instance); inner != nil {
			return copies{r.Requirement, -1, fmt.Sprint(inner.Blackboard)}
		}
		return copies{source: r.Requirement, track: slices.Index(set.All, r)}
	}) {
		for one := range r.Cases() {
			influences := one.Influences()
			if len(influences.Places) > maxJointTracks && v.holdsWithoutSenders(set, one) {
				continue
			}
			s := v.newRequirementSearch(set, one, influences)
			if s.run(); s.stopped { // by a breach, or by the budget
				break
			}
		}
	}
}

// holdsWithoutSenders reports whether a requirement holds even if the events of other machines come at any time. That spares the search
// of all those machines together, whose states multiply. A time limit cannot be shown this way, since events may come while it runs.
func (v *verifier) holdsWithoutSenders(set *tester.Requirements, r *tester.Requirement) bool {
	influences, events := r.InfluencesWithoutSenders()
	if r.Input != nil || len(events) == 0 {
		return false
	}
	s := v.newRequirementSearch(set, r, influences)
	s.assumedEvents = events
	s.run()
	return !s.stopped
}

// requirementSearch searches the machines that can affect one requirement, all together.
type requirementSearch struct {
	*search
	verifier    *verifier
	set         *tester.Requirements
	requirement *tester.Requirement
	influences  *tester.Influences
	nested      []nestedMachine
	// assumedEvents stand in for machines that are left out. They may never send these events, so a breach is then no finding.
	assumedEvents []model.EventName
}

// nestedMachine is the machine of a nested widget that is part of a search.
type nestedMachine struct {
	tester.Place
	view *inspect.SearchView
	// inputs holds the inputs that are tried in every state.
	inputs []*model.Step
}

func (v *verifier) newRequirementSearch(set *tester.Requirements, r *tester.Requirement, influences *tester.Influences) *requirementSearch {
	s := &requirementSearch{verifier: v, set: set, requirement: r, influences: influences}
	var scope []int
	unstarted := runtime.New(v.program)
	for _, place := range s.influences.Places {
		switch m := place.In(unstarted); {
		case len(m.Definition().States) == 0:
		case place.Instance == "":
			scope = append(scope, place.Track)
		default:
			view := inspect.NewSearchView([]int{0})
			if r.WatchesMotion() {
				view.Segments = 1
			}
			s.nested = append(s.nested, nestedMachine{place, view, nestedInputs(m)})
		}
	}
	segments := 0
	if r.WatchesMotion() {
		segments = Segments
	}
	s.search = v.newSearch(scope, segments)
	s.driven, s.runners[0].others = scope, nil
	s.visit, s.extension = s.check, s
	return s
}

// nestedInputs returns what the player and the game can do to a nested widget's machine, apart from requests.
func nestedInputs(m runtime.Machine) (steps []*model.Step) {
	all, machines := fuzz.ListInputs(m.Program()).Steps, family.All(m.Program().Bundle().Root)
	var pointer inputs
	pointer.addPointer(all[fuzz.Pointer], machines)
	answers := xslices.Filter(all[fuzz.Write], func(step *model.Step) bool { return len(step.Functions) > 0 })
	own := slices.Concat(pointer.bound, all[fuzz.Binding], all[fuzz.Activation], all[fuzz.Event], answers)
	for _, step := range own {
		addressed := *step
		addressed.Machine = append([]model.Label{model.Label(m.InstanceName())}, step.Machine...)
		steps = append(steps, &addressed)
	}
	if slices.ContainsFunc(machines, func(m *family.Machine) bool { return m.FollowsFocus() }) {
		steps = append(steps, &model.Step{Focus: new(true), WidgetName: m.InstanceName()}, &model.Step{Focus: new(false)})
	}
	return steps
}

// extendKey implements [extension].
func (s *requirementSearch) extendKey(key []byte, soonest func(time.Duration)) []byte {
	outer := s.runners[0].Machine
	key = append(append(s.influences.AppendKey(key, outer), outer.FocusedPart()...), 0)
	for _, n := range s.nested {
		m := n.In(outer)
		key = n.view.AppendDeferred(n.view.AppendKey(key, m), m)
		key = fmt.Append(key, m.Tags(), m.ViewModels())
		wait, _ := n.view.NextThreshold(m)
		soonest(wait)
		if s.segments > 0 {
			// The search visits every combination of the nested widgets' sampled points, so each animation is sampled only at its start
			// and its end.
			key, wait = n.view.NextSample(key, m, 1)
			soonest(wait)
		}
		wait, awaitsEvent := runtime.Inspector(m).UntilStaggeredEvent()
		key = append(key, byte(model.Bool(awaitsEvent).Number))
		soonest(wait)
	}
	return key
}

// extendMoves implements [extension].
func (s *requirementSearch) extendMoves(at *node, moves []move) []move {
	outer, steps := at.machines[0], slices.Clone(s.influences.Inputs)
	for _, n := range s.nested {
		steps = append(steps, n.inputs...)
		address := []model.Label{model.Label(n.Instance)}
		for m := n.In(outer); m.Running(); m = m.Child(m.State()) {
			for _, target := range s.inputs.targetsFrom(m.Definition(), m.State()) {
				steps = append(steps, &model.Step{TargetState: target, Machine: address})
			}
			for _, state := range xslices.Filter(m.Definition().States, func(state *model.State) bool { return state.EnteredByGame }) {
				steps = append(steps, &model.Step{TargetState: state.StateName, Force: true, Machine: address})
			}
			address = append(slices.Clip(address), model.Label(m.State()))
		}
	}
	for _, step := range steps {
		moves = append(moves, move{step: step, times: 1})
	}
	return slices.DeleteFunc(moves, func(m move) bool {
		isAssumed := slices.ContainsFunc(s.assumedEvents, func(event model.EventName) bool { return model.Same(event, m.step.Event) })
		return !isAssumed && !s.set.Allows(outer, m.step)
	})
}

// check judges where a move has ended, and the time from there to the search's next visit.
func (s *requirementSearch) check(t *trial) {
	m := s.runners[0].Machine
	if t.isNew && t.to.wait > 0 {
		s.report(t, s.requirement.BrokenWithin(m, t.to.wait))
	} else {
		s.report(t, s.requirement.BrokenNow(m))
	}
	if t.input != nil && !s.stopped {
		s.report(t, s.requirement.BrokenAfter(m, t.input))
	}
}

func (s *requirementSearch) report(t *trial, breach *tester.Breach) {
	if breach == nil || s.stopped {
		return
	}
	s.stopped = true
	if len(s.assumedEvents) > 0 {
		return
	}
	r, path := breach.Requirement, t.path()
	f := Finding{
		Check: Requirement, File: r.File, Path: model.Path("Requirements").Index(r.Index),
		Subject: r.Title(),
	}
	if breach.Wait > 0 {
		path = append(path, new(tester.WaitStep(breach.Wait)))
	}
	steps := mergeWaits(path)
	cause, remedy := s.explain(breach, steps)
	f.Message = breach.Message() + " " + cause
	f.adviseUnlessFixable(remedy)
	if s.verifier.isNew(&f) {
		s.verifier.addFinding(f, steps, annotation{step: len(steps) - 1, comment: words.Capitalize(breach.Facts)})
	}
}

// explain gives the cause of a breach, with the states that lead to it, and what to change in the last of them.
func (s *requirementSearch) explain(breach *tester.Breach, steps []model.Step) (cause, remedy string) {
	var entered []model.StateName
	end := s.play(s.programs[0], steps, func(event runtime.Event) {
		if event.Kind != runtime.StateEntering {
			return
		}
		track := slices.IndexFunc(s.tracks, func(name model.TrackName) bool { return model.Same(name, event.Track) })
		if slices.Contains(s.influences.Places, tester.Place{Instance: event.Instance, Track: max(track, 0)}) {
			name := words.JoinNonEmpty(" of ", string(event.State), cmp.Or(string(event.Instance), string(event.Track)))
			entered = append(entered, model.StateName(name))
		}
	}).Machine
	if len(steps) == 0 || len(entered) == 0 {
		return "It is so from the start.", "change how the widget starts"
	}
	path, last, tree := formatPath(entered), entered[len(entered)-1], s.programs[0].PartTree()
	for _, p := range xslices.Filter(s.programs[0].Properties(), breach.DependsOn) {
		if writer := inspect.WriterOf(end, p); writer.Definition != nil && writer.State == "" && !writer.Blending {
			name := propertyName(tree.Parts[p.Part].Part, p.Target)
			return fmt.Sprintf("After %s, %s is left over from an earlier state.", path, name), fmt.Sprintf("have %s set it", last)
		}
	}
	if breach.Late {
		return fmt.Sprintf("After %s, nothing leads on in time.", path), fmt.Sprintf("have %s move on by itself, or sooner", last)
	}
	return fmt.Sprintf("It happens after %s.", path), fmt.Sprintf("change what %s does, or refuse the way into it in this case", last)
}
