package tester

import (
	"wbpsm/model"
	"wbpsm/panels/verify"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/tester"
)

// player keeps the preview and the graph at the end of the selected step of the open test, and plays from step to step.
type player struct {
	tests *testsView
	shown previewState
	// stop cancels the step that is playing, or is nil. While playing is set, the next step starts when this one ends.
	stop    func()
	playing bool
}

// previewState holds everything that decides what the preview shows.
type previewState struct {
	program  *runtime.Program
	sequence *model.Sequence
	step     int
}

// program returns the program that the open test last ran on, or nil.
func (p *player) program() *runtime.Program {
	if entry, ok := p.tests.entry(); ok {
		return entry.Program
	}
	return nil
}

// showSelectedStep shows the end of the selected step, unless the preview already shows it.
func (p *player) showSelectedStep() {
	result := p.tests.result()
	if result == nil || result.Program == nil {
		return
	}
	now := previewState{result.Program, result.Sequence(), p.tests.picked()}
	if now == p.shown {
		return
	}
	p.shown = now
	steps := now.sequence.Steps[:len(result.Ends)]
	p.tests.p.focus.Play(func(l *sim.Live) { l.LoadSteps(now.program, steps, now.step+1) })
	if now.step >= 0 {
		p.showStepMachine(now.sequence.Steps[now.step].Machine)
	}
}

// showStepMachine makes the graph show the track, nested widget or child machine that a step is sent to, if it is running.
func (p *player) showStepMachine(address []model.Label) {
	m, ok := p.tests.p.focus.Live.Machine()
	if !ok || len(address) == 0 {
		return
	}
	if addressed, err := tester.Addressed(m, address); err == nil && addressed.Running() {
		p.tests.p.focus.Play(func(l *sim.Live) { l.Enter(addressed.InstanceName()) })
		p.tests.p.graph.nested = addressed.InstanceName()
		p.tests.p.graph.show(sim.PathOf(addressed))
	}
}

func (p *player) pause() {
	p.playing = false
	if p.stop != nil {
		p.stop()
		p.stop = nil
		p.tests.p.focus.Play(func(l *sim.Live) { l.SetPaused(true) })
		p.tests.p.toolbar.Update()
	}
}

func (p *player) reset() {
	p.pause()
	p.shown = previewState{}
}

func (p *player) toggle() {
	if p.playing {
		p.pause()
		return
	}
	if p.tests.picked() == len(p.tests.sequence().Steps)-1 {
		p.tests.pick(-1)
	}
	p.playing = true
	p.playNext()
	p.tests.p.toolbar.Update()
}

// step plays the next step. If a wait is still playing, it first skips to the end of that wait.
func (p *player) step() {
	p.pause()
	p.playNext()
}

// playNext selects the next step. A wait plays in real time, until it ends or nothing more can happen in it.
func (p *player) playNext() {
	s, next := p.tests, p.tests.picked()+1
	result := s.result()
	if result == nil || next >= len(result.Ends) {
		p.playing = false
		s.goTo(min(next, len(s.sequence().Steps)-1))
		return
	}
	s.goTo(next)
	length := verify.StepPause
	if wait := s.sequence().Steps[next].Wait; wait != nil {
		s.p.focus.Play(func(l *sim.Live) {
			l.LoadSteps(result.Program, s.sequence().Steps[:next+1], next)
			length = l.TimeToShow(*wait)
			l.SetPaused(false)
		})
	} else if !p.playing {
		return
	}
	p.stop = s.p.loop.After(length, func() {
		p.stop, p.shown = nil, previewState{}
		p.playing = p.playing && result.Failure(next) == nil && next+1 < len(result.Ends)
		if p.playing {
			p.playNext()
		} else {
			p.showSelectedStep()
			s.p.toolbar.Update()
		}
	})
}
