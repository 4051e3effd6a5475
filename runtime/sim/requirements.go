package sim

import (
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

// requirementWatch follows the requirements of one instance as its time passes.
type requirementWatch struct {
	*tester.Requirements
	program *runtime.Program
	// broken holds what is broken at the playhead. overdue holds the time limits that will run out unless an input comes.
	broken  []*tester.Breach
	overdue []overdue
}

type overdue struct {
	*tester.Breach
	at time.Duration
}

// watchOf returns an instance's watch for the program that a machine runs.
func (l *Live) watchOf(i *Instance, m runtime.Machine) *requirementWatch {
	if i.requirements.program != m.Program() {
		i.requirements = requirementWatch{Requirements: &tester.Requirements{}, program: m.Program()}
		if !l.IgnoresRequirements {
			i.requirements.Requirements = tester.NewRequirements(m.Program())
		}
	}
	return &i.requirements
}

// judge updates what is broken after an input, or after time has passed if input is nil. It returns what was not broken before.
func (w *requirementWatch) judge(m runtime.Machine, input *model.Step) (fresh *tester.Breach) {
	if input != nil {
		w.overdue = nil
	}
	var broken []*tester.Breach
	for _, r := range w.All {
		if breach := r.BrokenNow(m); breach != nil {
			broken = append(broken, breach)
		}
		if input == nil {
			continue
		}
		if breach := r.BrokenAfter(m, input); breach != nil {
			w.overdue = append(w.overdue, overdue{breach, m.Time() + breach.Wait})
		}
	}
	for _, late := range w.overdue {
		if late.at <= m.Time() {
			broken = append(broken, late.Breach)
		}
	}
	for _, breach := range slices.Backward(broken) {
		if !slices.ContainsFunc(w.broken, func(old *tester.Breach) bool { return old.Requirement == breach.Requirement }) {
			fresh = breach
		}
	}
	w.broken = broken
	return fresh
}

// untilNextJudgement returns how long the machine may run before the requirements must be judged again.
func (w *requirementWatch) untilNextJudgement(m runtime.Machine) time.Duration {
	until := never
	if m.Animating() && slices.ContainsFunc(w.All, (*tester.Requirement).WatchesMotion) {
		until = tester.Frames(tester.FramesIn(m.Time())+1) - m.Time()
	}
	for _, late := range w.overdue {
		if late.at > m.Time() {
			until = min(until, late.at-m.Time())
		}
	}
	return until
}

// checkRequirements tells the user of a requirement that has just become broken.
func (l *Live) checkRequirements(instance *Instance, input *model.Step) {
	m := l.MachineOf(instance)
	breach := l.watchOf(instance, m).judge(m, input)
	if breach == nil || l.halted {
		return
	}
	l.notice = breach.Message()
	if l.PausesAtBreaches {
		l.paused, l.halted, l.pauseAtChange = true, true, false
	}
}

// resetRequirements judges the moment to which the playhead has jumped, without pausing there.
func (l *Live) resetRequirements(instance *Instance) {
	c := instance.cursor(l.rewound)
	w := l.watchOf(instance, c.Machine)
	w.overdue = nil
	// The last input's time limit may still be running, so it is judged again from the moment of that input.
	if given := instance.inputs[:max(0, c.inputCount-instance.first().inputCount)]; len(given) > 0 && len(w.All) > 0 {
		last := given[len(given)-1]
		step, _ := last.stepToJudge()
		if then := instance.seek(nil, position{last.at, c.inputCount}); then.Machine.Program() == w.program {
			w.judge(then.Machine, step)
		}
	}
	w.judge(c.Machine, nil)
}

// Breaches returns the requirements that the selected instance breaks at the playhead.
func (l *Live) Breaches() []*tester.Breach {
	if !l.IsRecording() {
		return nil
	}
	m := l.MachineOf(l.selected)
	w := l.watchOf(l.selected, m)
	if w.broken == nil {
		w.judge(m, nil) // an edit may have brought new requirements
	}
	return w.broken
}
