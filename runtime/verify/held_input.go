package verify

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/runtime"
)

// Hover, press, focus and a blackboard key such as IsEnabled stay as they are until the next input, so a widget at rest should show
// them however they came about. This file finds the ways in which it does not, even if the machine came to rest after each input.

// heldKind is hover, press or focus.
type heldKind struct {
	// name, whileOn and whileOff are words for messages.
	name, whileOn, whileOff string
	// field is the field of the Pointer view model that is true while the input lasts.
	field model.FieldName
	// stateName matches the name of a state that says that it shows the input, once that is split into words in lower case.
	stateName *regexp.Regexp
}

var (
	heldHover = &heldKind{"hover", "the pointer is on it", "the pointer has left", model.PointerHovered,
		regexp.MustCompile(`\bhover(ed|ing)?\b`)}
	// "Press" alone counts only as the last word, since PressStart and PressAnyKey are prompts.
	heldPress = &heldKind{"press", "the button is down", "the button has been released", model.PointerPressed,
		regexp.MustCompile(`\b(pressed|pressing|pushed|(mouse|pointer|button) down)\b|\bpress$`)}
	heldFocus = &heldKind{"focus", "it has the focus", "it has lost the focus", model.PointerFocused,
		regexp.MustCompile(`\bfocus(s?ed)?\b`)}
)

// heldInput is hover, press or focus, as it is at some node.
type heldInput struct {
	*heldKind
	// place is nil for the focus.
	place   *pointerPlace
	isOn    bool
	on, off *model.Step
}

func (c *inputChecker) heldInputsAt(n *node) (held []heldInput) {
	for _, place := range c.search.pointer.places {
		if n.pointer.place != nil && n.pointer.place != place {
			continue
		}
		if c.search.pointer.hovers {
			held = append(held, heldInput{heldHover, place, n.pointer.place != nil,
				place.step(model.PointerEnter), place.step(model.PointerLeave)})
		}
		if c.search.pointer.presses {
			press := heldInput{heldPress, place, n.pointer.pressed,
				place.step(model.PointerDown), place.step(model.PointerUp)}
			if press.isOn {
				press.off = n.pointer.release()
			}
			held = append(held, press)
		}
	}
	if c.inputs.usesFocus {
		held = append(held, heldInput{heldFocus, nil, n.machines[0].Focused(),
			&model.Step{Focus: new(true)}, &model.Step{Focus: new(false)}})
	}
	return held
}

// checkHeldInputs checks a node that is at rest in some states.
func (c *inputChecker) checkHeldInputs(n *node, states string) {
	here, held := ending{states: []string{states}}, c.heldInputsAt(n)
	for _, h := range held {
		if !c.mayTry() {
			return
		}
		if h.isOn {
			c.checkOneOffInputs(n, here, h)
		}
		// A widget can show only one of several inputs that are on.
		showsOther := func(other heldInput) bool {
			return other.isOn && other.name != h.name && c.search.playSlowly(n.machines[0], other.off).differs(here)
		}
		if !c.wrongRests[states] && !slices.ContainsFunc(held, showsOther) {
			c.checkShown(n, here, h)
		}
	}
	for _, set := range c.writes[states] {
		if c.changes(n, set) {
			c.checkOrder(n, here, set)
		}
	}
}

// checkShown finds a widget that rests in the wrong look for a held input, such as looking hovered after the pointer has left. The sign
// of this is that repeating the input changes the state, and the opposite input changes it back.
func (c *inputChecker) checkShown(n *node, here ending, h heldInput) {
	same, opposite, description, fault := h.off, h.on, h.whileOff, "misses the end of"
	if h.isOn {
		same, opposite, description, fault = h.on, h.off, h.whileOn, "forgets"
	}
	wasOn := func(step *model.Step) bool {
		return step.Pointer != nil && h.on.Pointer != nil && *step.Pointer == *h.on.Pointer || step.Focus != nil && h.on.Focus != nil
	}
	// A press may be cancelled while the button is still down.
	if h.isOn && isPress(h.on) {
		return
	}
	again := []*model.Step{same}
	if same.Focus != nil {
		again = []*model.Step{opposite, same} // the engine ignores a focus that does not change
	}
	s, at := c.search, n.machines[0]
	right := s.playSlowly(at, again...)
	if !right.differs(here) || !slices.ContainsFunc(n.path(), wasOn) || s.playSlowly(at, append(again, opposite)...).differs(here) {
		return
	}
	s.playSlowly(at, again[:len(again)-1]...)
	wantedChange := s.applyAt(s.runners[0].Machine.Clone(), same)
	if wantedChange == nil {
		return
	}
	if f, _ := c.findingFor(at, wantedChange); c.isNew(&f) {
		statePath := formatPath(c.statesEntered(mergeWaits(n.path()), wantedChange.Definition))
		f.Message = fmt.Sprintf("The widget rests in %s although %s, which otherwise shows as %s. That is because %s %s the %s.",
			here.states[0], description, right.states[0], statePath, fault, h.name)
		f.causes = []string{"no blackboard key stores the pointer and the focus"}
		here.steps = append(n.path(), s.playSlowly(at, &model.Step{}).steps[1:]...)
		right.steps = append(slices.Clone(here.steps), right.steps...)
		advice := fmt.Sprintf("in Details, add a view-model binding that copies %s of Pointer to a key. "+
			"Then add a transition %s → %s with the trigger Condition, and the rule that this key is %t",
			h.field, f.State, f.OtherState, h.isOn)
		c.report(f, here, right, remedy{advice: advice})
	}
}

// checkOneOffInputs finds a one-off input, such as a request or an event, that is lost if it comes just before the end of a hover,
// a press or the focus, and not if it comes just after.
func (c *inputChecker) checkOneOffInputs(n *node, here ending, h heldInput) {
	s, at := c.search, n.machines[0]
	// A release that is a click is a one-off input itself, so its order matters.
	if s.playSlowly(at, h.off, h.on).differs(here) || !s.playSlowly(at, h.off).differs(here) {
		return
	}
	after := &node{machines: []runtime.Machine{s.runners[0].Machine.Clone()}}
	for _, input := range c.inputsAt(after) {
		if input.Pointer != nil || input.Focus != nil || !c.mayTry() || s.applyAt(at, input) != nil {
			continue
		}
		wantedChange := s.applyAt(after.machines[0], input)
		if wantedChange == nil {
			continue
		}
		f, from := c.findingFor(at, wantedChange)
		if wrong, right := s.playSlowly(at, input, h.off), s.playSlowly(at, h.off, input); c.isNew(&f) && wrong.differs(right) {
			f.Message = fmt.Sprintf("If %s comes while %s, the input is lost: the widget ends in %s instead of %s. "+
				"That is because %s does not accept it. It works only once %s.",
				quote(input), h.whileOn, wrong.states[0], right.states[0], f.State, h.whileOff)
			f.causes = []string{"during " + string(f.State)}
			wrong.steps, right.steps = append(n.path(), wrong.steps...), append(n.path(), right.steps...)
			c.report(f, wrong, right, remedy{fmt.Sprintf("let %s take that input", f.State), from, wantedChange})
		}
	}
}

// checkOrder finds a write of a value and another input where only whichever comes first has any effect. If the same one always won, or
// the later one did, that could be the designer's choice. When the first wins, the look does not show whether the value is set.
func (c *inputChecker) checkOrder(n *node, here ending, set setting) {
	s, at := c.search, n.machines[0]
	write, undo := s.writeSteps(n, assignment{set})[0], &model.Step{}
	c.addWrite(undo, setting{set.variable, s.valueAt(n, set.variable)})
	wantedChange, written := s.applyAt(at, write), s.playSlowly(at, write)
	// A state such as Dead, which stays active when the write is undone, does not follow the value.
	if wantedChange == nil || !written.differs(here) || !s.playSlowly(at, write, undo).differs(written) {
		return
	}
	// A hover may take priority over most blackboard keys, but never over a key that disables the widget. The only sign of such a key
	// is the name of the state that it leads to.
	saysDisabled := func(name string) bool { return strings.Contains(strings.ToLower(name), "disable") }
	disables := saysDisabled(string(wantedChange.To)) && !saysDisabled(here.states[0])
	for _, input := range c.inputsAt(n, here.states[0]) {
		if !c.mayTry() || s.applyAt(at, input) == nil {
			continue
		}
		other := s.playSlowly(at, input)
		between := s.runners[0].Machine.Clone()
		f, from := c.findingFor(between, wantedChange)
		if !c.isNew(&f) || !other.differs(here) || !other.differs(written) || s.applyAt(between, write) != nil ||
			c.isInFinalState(&f) {
			continue
		}
		wrong, right := s.playSlowly(at, input, write), s.playSlowly(at, write, input)
		fix := remedy{fmt.Sprintf("let %s be entered from any state", wantedChange.To), from, wantedChange}
		if disables && (input.Pointer != nil || input.Focus != nil) && right.differs(written) && !right.differs(other) {
			f.Message = fmt.Sprintf("After %s the widget still goes to %s, as if it were enabled, because nothing checks %s.",
				quote(write), other.states[0], set.variable.name)
			right.steps = append(n.path(), right.steps...)
			c.report(f, right, ending{written.states, append(n.path(), written.steps...)}, fix)
		} else if !right.differs(written) && wrong.differs(right) && !writesSame(input, write) {
			f.Message = fmt.Sprintf("The widget stays in %s after %s; in the other order, the same inputs end in %s. "+
				"That is because no transition from %s reacts to %s.",
				wrong.states[0], quote(write), right.states[0], f.State, set.variable.name)
			wrong.steps, right.steps = append(n.path(), wrong.steps...), append(n.path(), right.steps...)
			c.report(f, wrong, right, fix)
		}
	}
}

// writesSame reports whether two steps that each write one value write the same key or field, so that their order has to matter.
func writesSame(a, b *model.Step) bool {
	return len(a.Set) > 0 && len(b.Set) > 0 && a.Set[0].Key == b.Set[0].Key ||
		len(a.ViewModel) > 0 && len(b.ViewModel) > 0 && a.ViewModel[0].Value[0].Key == b.ViewModel[0].Value[0].Key
}

// isInFinalState reports whether a finding is in a state that is marked as final.
func (c *inputChecker) isInFinalState(f *Finding) bool {
	def, ok := f.File.Document.(*model.Definition)
	return ok && c.isFinal(stateKey{def, f.State})
}
