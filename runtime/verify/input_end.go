package verify

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/verify/internal/posediff"
)

// A state that shows a hover, a press or the focus must end when that input does. This file finds those that stay, and tells them
// from the states that a click is meant to lead to for good, such as an open page or a selected tab.

// heldState is a state that a held input enters from a node at rest.
type heldState struct {
	activeState
	input heldInput
	from  *node
	// during is the machine at rest while the input lasts.
	during runtime.Machine
}

// unendedInput is a state that stays after the input that entered it has ended.
type unendedInput struct {
	heldState
	finding Finding
	// wrong and right begin at the node. They differ in that right lacks the input.
	wrong, right ending
	// onlyIfDragged is set for a press that does end if it is released where it began.
	onlyIfDragged bool
}

// checkInputEnds begins and ends each held input at the nodes that are at rest. states names the active states of every node.
func (c *inputChecker) checkInputEnds(resting []*node, all []node, states []string) {
	var found []unendedInput
	for _, n := range resting {
		for _, h := range c.heldInputsAt(n) {
			if h.isOn || h.heldKind == heldPress && n.pointer.place == nil || !c.mayTry() {
				continue
			}
			if u, stays := c.findUnended(n, ending{states: []string{states[n.id]}}, h); stays {
				c.wrongRests[u.wrong.states[0]] = true
				found = append(found, u)
			}
		}
	}
	// The fixes come last, since one binding may end several of these states, and must change nothing else.
	fixer := newEndFixer(c, all, states, found)
	type stateInput struct {
		stateKey
		*heldKind
	}
	for _, u := range xslices.DistinctBy(found, func(u unendedInput) stateInput { return stateInput{u.stateKey, u.input.heldKind} }) {
		if c.isNew(&u.finding) {
			u.finding.Fixes = fixer.fixesFor(&u)
			u.wrong.steps, u.right.steps = append(u.from.path(), u.wrong.steps...), append(u.from.path(), u.right.steps...)
			c.report(u.finding, u.wrong, u.right, remedy{advice: u.advice()})
		}
	}
}

// findUnended begins an input at a node, and reports whether the state that it enters outlasts it.
func (c *inputChecker) findUnended(n *node, here ending, h heldInput) (u unendedInput, stays bool) {
	s, at := c.search, n.machines[0]
	began := s.applyAt(at, h.on)
	if began == nil {
		return u, false
	}
	first, on := s.activeStates(), s.playSlowly(at, h.on)
	during, before := s.runners[0].Machine.Clone(), s.statesIn(at)
	entered := xslices.Filter(s.statesIn(during), func(state activeState) bool { return !slices.Contains(before, state) })
	if !on.differs(here) || len(entered) == 0 {
		return u, false
	}
	named := slices.IndexFunc(entered, func(state activeState) bool { return h.isNamedBy(state.state) })
	u.heldState = heldState{entered[max(named, 0)], h, n, during}
	// A press that goes on to another state by itself has done its work, as a click, unless that state too is named for the press.
	if h.heldKind == heldPress && on.states[0] != first && named < 0 || c.isFinal(u.stateKey) {
		return u, false
	}
	u.finding = c.findingAt(LostInput, u.def, u.state)
	u.finding.OtherState = s.stateAt(at, u.activeState)
	if u.finding.OtherState == "" {
		u.finding.OtherState = began.From
	}
	reacts, refusal := s.applyAt(during, h.off) != nil, c.refusal()
	if !c.outlasts(&u.heldState, h.off) {
		return u, h.heldKind == heldPress && c.outlastsDrag(&u, here)
	}
	cause := "no binding reacts to that"
	switch {
	case refusal != nil && !reacts:
		cause = whyRefused(refusal)
	case !c.showsInput(&u.heldState):
		return u, false
	case reacts || c.isEndBound(&u.heldState):
		cause = fmt.Sprintf("that does not lead out of %s", u.state)
	}
	u.wrong, u.right = s.playSlowly(at, h.on, h.off), ending{here.states, s.playSlowly(at, &model.Step{}).steps[1:]}
	u.finding.Message = fmt.Sprintf("The widget stays in %s after %s, because %s.", u.state, h.whileOff, cause)
	u.finding.causes = []string{h.whileOff + cause}
	return u, u.wrong.differs(here)
}

// outlastsDrag reports whether a state that a release ends stays if the pointer is dragged off first. If so, it completes the finding.
func (c *inputChecker) outlastsDrag(u *unendedInput, here ending) bool {
	s, at := c.search, u.from.machines[0]
	for _, drag := range u.input.place.drags() {
		if !c.outlasts(&u.heldState, drag...) {
			continue
		}
		cause := "neither the pointer's leaving nor a release elsewhere ends that state"
		if s.applyAt(u.during, drag[0]) == nil && c.refusal() != nil {
			cause = whyRefused(c.refusal())
		}
		u.wrong, u.right = s.playSlowly(at, u.input.on, drag[0], drag[1]), s.playSlowly(at, drag[0])
		if !u.wrong.differs(u.right) {
			continue
		}
		// The finding is named after the change that the release misses, unless that is a click that leads elsewhere.
		if release := s.applyAt(u.during, u.input.off); release != nil && !s.playSlowly(u.during, u.input.off).differs(here) {
			u.finding.OtherState = release.To
		}
		u.finding.Message = fmt.Sprintf("The widget stays in %s if the player presses %s, drags the pointer off it and lets go. "+
			"That is because %s.", u.state, u.input.place.name(), cause)
		u.finding.causes, u.onlyIfDragged = []string{cause}, true
		return true
	}
	return false
}

// outlasts reports whether a state is active once the machine has come to rest after some more inputs.
func (c *inputChecker) outlasts(held *heldState, inputs ...*model.Step) bool {
	c.search.playSlowly(held.during, inputs...)
	return slices.Contains(c.search.statesIn(c.search.runners[0].Machine), held.activeState)
}

// showsInput reports whether a state that outlasts an input is plainly meant to show only that input.
func (c *inputChecker) showsInput(held *heldState) bool {
	h := held.input
	switch h.heldKind {
	case heldHover:
		// In a menu whose highlight follows the pointer, the last highlight is meant to stay.
		if len(pointerBindings(held.def, model.PointerLeave)) == 0 && !followsPointer(held.def, model.PointerHovered) {
			if enters := len(pointerBindings(held.def, model.PointerEnter)); enters > 0 {
				return enters == 1
			}
		}
	case heldPress:
		// A second press ends the state of a toggle.
		if !c.outlasts(held, h.off, h.on, h.off) || c.changesWhatShows(held) {
			return false
		}
		return h.isNamedBy(held.state) || c.onlySinks(held) && !c.playerCanLeave(held)
	}
	return h.isNamedBy(held.state)
}

// isNamedBy reports whether the name of a state says that it shows the input, as Play_Pressed does.
func (k *heldKind) isNamedBy(state model.StateName) bool {
	nameWords := strings.FieldsFunc(strings.ToLower(field.Words(string(state))), func(r rune) bool { return !unicode.IsLetter(r) })
	return k.stateName.MatchString(strings.Join(nameWords, " "))
}

// changesWhatShows reports whether a press brings in or takes away anything that is not inside the pressed part, as one that opens a
// page or closes a menu does.
func (c *inputChecker) changesWhatShows(held *heldState) bool {
	if len(c.program.Properties()) == 0 {
		return false
	}
	tree := c.program.PartTree()
	comparer := posediff.Comparer{Tree: tree}
	showing := func(m runtime.Machine) []bool { return comparer.Showing(tester.Looks(m)) }
	pressed := slices.IndexFunc(tree.Parts, func(part model.TreePart) bool { return held.input.place.is(part.Name) })
	// The press also ends a hover, and what only the hover showed goes with it.
	c.search.playSlowly(held.from.machines[0], held.input.place.step(model.PointerLeave))
	unhovered, before, after := showing(c.search.runners[0].Machine), showing(held.from.machines[0]), showing(held.during)
	for part := range after {
		isInside := pressed >= 0 && part != pressed && tree.IsInside(part, pressed)
		if after[part] != before[part] && after[part] != unhovered[part] && !isInside {
			return true
		}
	}
	return false
}

// minSunkScale is the least share of its size that a part keeps when it only looks pushed in.
const minSunkScale = 0.8

// onlySinks reports whether all that a state does to the look is to shrink some parts a little.
func (c *inputChecker) onlySinks(held *heldState) bool {
	if len(c.program.Properties()) == 0 {
		return false
	}
	c.search.playSlowly(held.from.machines[0], held.input.place.step(model.PointerLeave))
	unhovered, hovered := tester.Looks(c.search.runners[0].Machine), tester.Looks(held.from.machines[0])
	sinks := false
	for part, look := range tester.Looks(held.during) {
		scale, normal := look.RenderScale, unhovered[part].RenderScale
		hasSunk := func(axis int) bool { return scale[axis] < normal[axis] && scale[axis] >= minSunkScale*normal[axis] }
		isLike := func(other model.Look) bool {
			if hasSunk(0) && hasSunk(1) {
				other.RenderScale = scale
			}
			return reflect.DeepEqual(look, other)
		}
		if !isLike(unhovered[part]) && !isLike(hovered[part]) {
			return false
		}
		sinks = sinks || hasSunk(0) && hasSunk(1) && scale != hovered[part].RenderScale
	}
	return sinks
}

// playerCanLeave reports whether any bound input ends a state, as a click on another tab does.
func (c *inputChecker) playerCanLeave(held *heldState) bool {
	return slices.ContainsFunc(c.inputs.bound, func(input *model.Step) bool { return !c.outlasts(held, held.input.off, input) })
}

// isEndBound reports whether a state's machine has a binding that the end of its input reaches.
func (c *inputChecker) isEndBound(held *heldState) bool {
	if held.input.heldKind == heldFocus {
		return !held.def.FocusAware || !model.IsNone(held.def.FocusLostState)
	}
	return followsPointer(held.def, held.input.field) || c.isBoundIn(held.during, held.input.off)
}

// advice says how to end the state by hand.
func (u *unendedInput) advice() string {
	when := map[*heldKind]string{
		heldHover: "the pointer leaves", heldPress: "the pointer is released, and when it leaves", heldFocus: "the focus is lost",
	}[u.input.heldKind]
	if u.onlyIfDragged {
		when = "the pointer leaves"
	}
	return fmt.Sprintf("in Details, request another state when %s, and give %s a transition to that state which no rule refuses",
		when, u.state)
}

func pointerBindings(def *model.Definition, event model.PointerEvent) []model.PointerBinding {
	return xslices.Filter(def.PointerBindings, func(b model.PointerBinding) bool { return b.Event == event })
}

// statesIn returns the active states of a machine's tracks in scope, the outermost first.
func (s *search) statesIn(machine runtime.Machine) (states []activeState) {
	tracks := machine.Tracks()
	for _, track := range s.scope {
		states = appendStates(states, tracks[track], track)
	}
	return states
}

// stateAt returns the state that is active in a machine in place of another, or "" if that one's definition is not running.
func (s *search) stateAt(machine runtime.Machine, like activeState) model.StateName {
	isInItsPlace := func(other activeState) bool { return other.level == like.level && other.def == like.def }
	found, _ := xslices.Find(s.statesIn(machine), isInItsPlace)
	return found.state
}
