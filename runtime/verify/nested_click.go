package verify

import (
	"fmt"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/verify/internal/posediff"
)

// nestedButton is a part whose presses or releases a nested widget's machine is bound to.
type nestedButton struct {
	part int
	def  *model.Definition
}

func nestedButtons(tree *model.PartTree) (buttons []nestedButton) {
	for _, instance := range family.Instances(tree) {
		if instance.Definition == nil {
			continue
		}
		for _, m := range family.All(instance.Definition) {
			for _, b := range m.PointerBindings {
				if b.Event != model.PointerDown && b.Event != model.PointerUp {
					continue
				}
				if model.IsNone(b.WidgetName) {
					buttons = append(buttons, nestedButton{instance.Part, m.Definition})
					continue
				}
				for _, part := range instance.Tree.Widget.Select(b.WidgetName) {
					buttons = append(buttons, nestedButton{instance.Parts[part], m.Definition})
				}
			}
		}
	}
	return slices.Compact(buttons)
}

// checkNestedClicks reports a nested widget that takes a click while the screen around it has faded it out or covered it.
// Neither of their own searches can show that.
func (l *lookChecker) checkNestedClicks(t *trial, looks []model.Look, faded []bool) {
	type attempt struct {
		def     *model.Definition
		subject string
		name    model.PartName
	}
	tried := map[attempt]bool{}
	for _, button := range l.nestedButtons {
		part, state := button.part, l.innermostState()
		var subject, cause string
		var source *Cause
		if faded[part] {
			fade := l.hidingProperty(part, looks, opacities)
			state = l.stateThatWrote(l.runner().Machine, fade)
			subject, cause = model.Spell(l.parts[fade.Part].Name), l.describeHiding(fade, state.state)
			source = l.causeIn(l.runner().Machine, state, fade)
		} else if front, covered := l.animatedCover(looks, part); covered {
			subject, source = model.Spell(l.parts[front].Name), l.partCause(front, state.def)
			cause = fmt.Sprintf("because %s covers it and lets the pointer through. Fix: let %[1]s stop the pointer.", subject)
		} else {
			continue
		}
		f, id := l.findingAt(InvisibleClickable, state.def, state.state), attempt{button.def, subject, l.parts[part].Name}
		if f.Subject = subject; !l.isNew(&f) || tried[id] || len(hitPoints(l.comparer.Place(looks), part, clickGrid)) == 0 {
			continue
		}
		tried[id] = true
		if steps, entered := l.clickUnseen(mergeWaits(t.path()), button); entered != "" {
			f.causes, f.Cause = []string{subject}, source
			f.Message = fmt.Sprintf("%s cannot be seen%s, but a click on it leads to %s, %s",
				sentenceName(l.parts[part]), during(f.State), entered, cause)
			l.addFinding(f, steps, annotation{len(steps) - 1, "It is clicked, unseen", nil})
		}
	}
}

// clickUnseen follows a path on the whole screen, where the nested machines run, and then clicks a button. It returns all the steps,
// and the state that the click leads to. That is empty if the click is refused, or if the hover before it shows the button.
func (l *lookChecker) clickUnseen(path []model.Step, button nestedButton) (steps []model.Step, entered model.StateName) {
	const hover = time.Second / 2
	pointer := func(event model.PointerEvent) model.Step {
		return model.Step{Pointer: &event, WidgetName: l.parts[button.part].Name}
	}
	steps = append(path, pointer(model.PointerEnter), tester.WaitStep(hover))
	driver := l.play(l.screen, l.screenSteps(steps), func(e runtime.Event) {
		if e.Kind == runtime.TransitionBegin && e.Definition == button.def {
			entered = e.To
		}
	})
	screen, looks, part := posediff.Comparer{Tree: l.screen.PartTree()}, tester.Looks(driver.Machine), button.part
	if l.region != nil {
		part = l.region.parts[part]
	}
	if _, covered := screen.Covering(looks, part); screen.Showing(looks)[part] && !covered ||
		len(hitPoints(screen.Place(looks), part, clickGrid)) == 0 {
		return nil, ""
	}
	entered = ""
	for _, event := range []model.PointerEvent{model.PointerDown, model.PointerUp} {
		steps = append(steps, pointer(event))
		onScreen := l.screenSteps(steps)
		if l.applyAll(driver, &onScreen[len(onScreen)-1]); entered != "" {
			break
		}
	}
	return steps, entered
}
