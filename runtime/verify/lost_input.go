package verify

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/verify/internal/posediff"
)

// Where the widget comes to rest must follow from what the player and the game did, and not from how quickly they did it.
// This check visits the control states that real play can reach. From each, it tries every input twice: at once, and after
// waiting. Both runs are on the engine, so a finding is never the result of an approximation.

// maxLaterPoints limits the later moments at which an input is tried again.
const maxLaterPoints = 12

type inputChecker struct {
	*verifier
	search *search
	// writes holds, by the names of the active states, the values with which the game can change those states.
	writes map[string][]setting
	// sameLook holds the pairs of different states that have turned out to look alike.
	sameLook map[[2]string]bool
	// wrongRests holds the states in which a reported input leaves the widget, so that they are not reported again.
	wrongRests map[string]bool
}

// laterPoint is a moment that only waiting leads to.
type laterPoint struct {
	machine runtime.Machine
	states  string
	// afterTimer is set if something other than the end of an animation has changed the state on the way.
	afterTimer bool
}

func (v *verifier) searchLostInputs(scope []int) {
	s := v.newSearch(scope, 0)
	s.realPlay, s.pointer = true, v.newPointerPlaces()
	c := inputChecker{v, s, map[string][]setting{}, map[[2]string]bool{}, map[string]bool{}}
	var nodes []node
	var states []string
	s.visit = func(t *trial) {
		if t.isNew {
			states = append(states, s.activeStates())
			// While a parent and its child both have deadlines, the search waits in small steps. An input has the same effect after each
			// of those, so they are skipped unless the state changes.
			if !t.waits() || !t.from.racing || s.changedState() {
				nodes = append(nodes, *t.to)
			}
		}
		if t.from != nil && t.input == nil && s.changedState() {
			if changed := xslices.Filter(t.values, func(set setting) bool { return c.changes(t.from, set) }); len(changed) == 1 {
				c.writes[states[t.from.id]] = xslices.AppendNew(c.writes[states[t.from.id]], changed[0])
			}
		}
	}
	s.run()
	var resting []*node
	for i := 0; i < len(nodes) && !s.stopped; i++ {
		if c.checkEarlyInputs(&nodes[i]) {
			resting = append(resting, &nodes[i])
		}
	}
	c.checkInputEnds(resting, nodes, states)
	for _, n := range resting {
		c.checkHeldInputs(n, states[n.id])
	}
}

func (c *inputChecker) changes(n *node, set setting) bool {
	return set.value != c.search.valueAt(n, set.variable)
}

// mayTry counts a move, and reports whether the budget allows it.
func (c *inputChecker) mayTry() bool {
	c.search.stopped = c.search.stopped || !c.countMove()
	return !c.search.stopped
}

// inputsAt returns the inputs other than waits that can come at a node, with the values that matter in some states.
func (c *inputChecker) inputsAt(n *node, states ...string) (inputs []*model.Step) {
	for _, m := range c.search.moves(n) {
		if m.step.Wait == nil && !m.step.Force {
			inputs = append(inputs, m.step)
		}
	}
	for _, name := range states {
		for _, set := range c.writes[name] {
			inputs = append(inputs, c.search.writeSteps(n, assignment{set})...)
		}
	}
	return inputs
}

// checkEarlyInputs compares each input at a node with the same input after waiting. It reports whether the node is at rest.
func (c *inputChecker) checkEarlyInputs(n *node) (atRest bool) {
	if n.wait == 0 {
		return true
	}
	s, r := c.search, c.search.runners[0]
	r.Machine.Restore(n.machines[0])
	r.clearEvents()
	// A player needs a moment to react, and the witness is easier to follow with one.
	lead := min(wholeFrames, n.wait/2).Truncate(wholeFrames / 2)
	_ = r.Machine.Tick(lead) // no deadline comes this soon
	now := laterPoint{machine: r.Machine.Clone(), states: s.activeStates()}
	last, atRest := now, true
	var later []laterPoint
	s.passDeadlines(func(racing bool) {
		changed := r.changedState(s.scope)
		last.afterTimer = last.afterTimer || slices.ContainsFunc(r.events, func(e trackEvent) bool {
			return e.Kind == runtime.TransitionBegin && (e.Transition == nil || e.Transition.Trigger != model.TriggerOnAnimationFinished)
		})
		r.clearEvents()
		atRest = atRest && !changed
		if len(later) < maxLaterPoints && (changed || !racing) {
			later = append(later, laterPoint{r.Machine.Clone(), s.activeStates(), last.afterTimer})
		}
	})
	inputs := c.inputsAt(n, xslices.Distinct(xslices.Map(later, func(p laterPoint) string { return p.states }))...)
	for _, p := range later {
		for _, track := range s.scope {
			// A request that no transition takes now is not among the node's moves.
			inputs = append(inputs, s.requests(&node{machines: []runtime.Machine{p.machine}}, track)...)
		}
	}
	for _, input := range distinct(inputs) {
		if len(later) > 0 && !input.Force && c.mayTry() {
			c.compareTimings(n, now, later, input)
		}
	}
	return atRest
}

func (c *inputChecker) compareTimings(n *node, now laterPoint, later []laterPoint, input *model.Step) {
	s := c.search
	early := s.applyAt(now.machine, input)
	refusal := c.refusal()
	// Timing is meant to matter for how long a button is held, for a press on a page that is not open yet, and for a rule on time.
	if isPress(input) && (early != nil || refusal == nil && !c.isBoundIn(now.machine, input)) || early != nil && isTimed(early.Transition) {
		return
	}
	var late *trackEvent
	point, found := xslices.Find(later, func(p laterPoint) bool {
		late = s.applyAt(p.machine, input)
		return late != nil && (early == nil || p.states != now.states)
	})
	missed := late
	switch last := later[len(later)-1]; {
	case !found && early != nil && isHeld(input) && !last.afterTimer && last.states != now.states:
		point, late, missed = last, early, nil // it interrupts an animation, after which it would have done nothing
	case !found:
		return
	case early != nil && (point.afterTimer || early.To != late.To && !isHeld(input)):
		return // one button may mean two things, as when it first skips an animation and then goes on
	case early == nil && point.states == now.states && s.applyAt(last.machine, input) == nil:
		return // the input has a window, which closes again
	}
	f, from := c.findingFor(now.machine, late)
	if !c.isNew(&f) {
		return
	}
	hasty, patient := s.playSlowly(now.machine, input), s.playSlowly(point.machine, input)
	if !hasty.differs(patient) {
		return
	}
	began := n.machines[0].Time()
	hasty.steps = slices.Concat(n.path(), waitSteps(now.machine.Time()-began), hasty.steps)
	patient.steps = slices.Concat(n.path(), waitSteps(point.machine.Time()-began), patient.steps)
	effect, cause := "the input is lost", fmt.Sprintf("%s does not react to it, and nothing remembers it", f.State)
	if early != nil {
		effect, cause = "the input goes wrong", fmt.Sprintf("it then takes %s → %s", early.From, early.To)
	} else if refusal != nil {
		cause = whyRefused(refusal)
	}
	f.Message = fmt.Sprintf("If %s comes during %s, %s: the widget ends in %s instead of %s. That is because %s.",
		quote(input), f.State, effect, hasty.states[0], patient.states[0], cause)
	c.wrongRests[hasty.states[0]] = true
	f.causes = []string{"during " + string(f.State)}
	advice := fmt.Sprintf("let %s take that input, or keep it in a key until it can be taken", f.State)
	if early != nil {
		advice = "make both paths end in the same state"
	}
	c.report(f, hasty, patient, remedy{advice, from, missed})
}

// findingFor returns the finding that a machine misses a change of state. It also returns the state that would have to make the
// change, or "" if that machine is not running.
func (c *inputChecker) findingFor(at runtime.Machine, missed *trackEvent) (f Finding, from model.StateName) {
	m := at.Tracks()[missed.track]
	for m.Definition() != missed.Definition && m.Child(m.State()).Running() {
		m = m.Child(m.State())
	}
	f = c.findingAt(LostInput, m.Definition(), m.State())
	f.OtherState = missed.To
	if m.Definition() == missed.Definition {
		from = m.State()
	}
	return f, from
}

// refusal returns why the runner's last input was refused, or nil.
func (c *inputChecker) refusal() *runtime.Outcome {
	for _, event := range c.search.runners[0].events {
		isRefusal := event.Kind == runtime.TransitionBlocked && event.Refusal.Reason != runtime.AlreadyInState
		if isRefusal && slices.Contains(c.search.scope, event.track) {
			return &event.Refusal
		}
	}
	return nil
}

// whyRefused returns the reason for a refusal as a clause that can follow "because".
func whyRefused(refusal *runtime.Outcome) string {
	switch {
	case refusal.Transition == nil:
		return refusal.String()
	case refusal.Rule != nil:
		return fmt.Sprintf("%s is taken only if %s, and it is %s", refusal.Transition, refusal.Rule, refusal.Live)
	}
	return fmt.Sprintf("%s is refused (%s)", refusal.Transition, refusal)
}

// isBoundIn reports whether a running machine has a binding for the event of a pointer step.
func (c *inputChecker) isBoundIn(at runtime.Machine, input *model.Step) bool {
	matches := func(b model.PointerBinding) bool {
		_, byTag := b.WidgetName.Tag()
		return b.Event == *input.Pointer && (byTag || model.IsNone(b.WidgetName) || model.Same(b.WidgetName, input.WidgetName))
	}
	for _, track := range c.search.scope {
		for m := at.Tracks()[track]; m.Running(); m = m.Child(m.State()) {
			if slices.ContainsFunc(m.Definition().PointerBindings, matches) {
				return true
			}
		}
	}
	return false
}

// remedy says how to fix a finding: by copying the transition of a missed change to the state from, or else by following advice.
type remedy struct {
	advice string
	from   model.StateName
	missed *trackEvent
}

// report adds a finding if two endings look different.
func (c *inputChecker) report(f Finding, wrong, right ending, fix remedy) {
	pair := [2]string{wrong.states[0], right.states[0]}
	if c.sameLook[pair] {
		return
	}
	steps, otherSteps := mergeWaits(wrong.steps), mergeWaits(right.steps)
	if len(c.program.Properties()) > 0 {
		a, b := c.play(c.program, steps, nil).Machine, c.play(c.program, otherSteps, nil).Machine
		first, second := tester.Looks(a), tester.Looks(b)
		difference := (&posediff.Comparer{Tree: c.program.PartTree()}).Compare(first, second)
		if difference.Noticeable() {
			f.Shots = []Shot{{"It ends in " + pair[0], first, difference.Part}, {"Instead of " + pair[1], second, difference.Part}}
		} else if a.Animating() == b.Animating() && slices.Equal(a.InputContexts(), b.InputContexts()) {
			c.sameLook[pair] = true
			return
		}
	}
	if fix.from != "" && fix.missed != nil && fix.missed.Transition != nil && f.File == c.program.Bundle().Root {
		c.offerTransition(&f, *fix.missed.Transition, fix.from, steps, otherSteps)
	}
	f.adviseUnlessFixable(fix.advice)
	f.Other, f.wrongEnd, f.rightEnd = c.witness(otherSteps), pair[0], pair[1]
	c.addFinding(f, steps)
}

// offerTransition offers to add a copy of a transition to another state, if two paths then end in the same states.
func (c *inputChecker) offerTransition(f *Finding, added model.Transition, from model.StateName, paths ...[]model.Step) {
	added.ID, added.FromState, added.DesignerNotes = 0, from, ""
	fix := edit.Batch(addTransitionPrefix+added.String(), edit.Push("Transitions", &added))
	fixed := c.compileWith(fix)
	if fixed == nil {
		return
	}
	const longEnough = time.Minute
	ends := xslices.Map(paths, func(steps []model.Step) []model.StateName {
		return c.play(fixed, append(slices.Clone(steps), tester.WaitStep(longEnough)), nil).Machine.Active()
	})
	if slices.Equal(ends[0], ends[1]) {
		f.Fixes = append(f.Fixes, fix)
	}
}

func waitSteps(length time.Duration) []*model.Step {
	if length == 0 {
		return nil
	}
	return []*model.Step{new(tester.WaitStep(length))}
}

func quote(input *model.Step) string { return `"` + strings.TrimSpace(tester.Sentence(input)) + `"` }

func isPress(input *model.Step) bool {
	return input.Pointer != nil && (*input.Pointer == model.PointerDown || *input.Pointer == model.PointerUp)
}

// isHeld reports whether an input says how things are from now on, rather than giving a command.
func isHeld(input *model.Step) bool {
	return input.Pointer != nil || input.Focus != nil || input.Activate != nil || len(input.Set)+len(input.ViewModel) > 0
}

// isTimed reports whether a transition is taken only at some moments of its state.
func isTimed(t *model.Transition) bool {
	return t != nil && (len(t.RequiredTags) > 0 || slices.ContainsFunc(t.Rules, func(r model.Rule) bool {
		return r.Source == model.SourceTimeInState || r.Source == model.SourceAnimationProgress
	}))
}
