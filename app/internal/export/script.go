package export

import (
	"context"
	"fmt"
	"time"

	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/persist"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
)

const (
	// frameTime is the shortest GIF delay that browsers respect; they stretch a shorter one to a tenth of a second.
	frameTime = 20 * time.Millisecond
	// maxGIFLength limits the time that a GIF shows.
	maxGIFLength = 120 * time.Second
	// If the steps have no waits, each state is shown until its animation ends, at most maxAnimationWait, and then for a pause.
	maxAnimationWait = 2 * time.Second
	pause            = 500 * time.Millisecond
)

// script is the steps that a GIF shows, with the program that they run on.
type script struct {
	program *runtime.Program
	steps   []model.Step
}

// length returns the total time of the waits, or an error if that is over the limit.
func (f script) length() (time.Duration, error) {
	total := totalWait(f.steps)
	if total.Duration() > maxGIFLength {
		return 0, fmt.Errorf("the steps take %s, over a GIF's %w of %v s", words.Seconds(total), persist.ErrLimit, maxGIFLength.Seconds())
	}
	return total.Duration(), nil
}

// play runs the steps. It calls show at every multiple of frameTime, after the steps of that moment, and once more at the end.
// It returns a sentence for each step that was refused.
func (f script) play(ctx context.Context, show func(runtime.Machine, playerState) error) (refusals []string, err error) {
	session, _ := tester.Start(f.program, nil)
	machine := session.Machine()
	var now time.Duration
	var player playerState
	for i, step := range f.steps {
		if step.Wait != nil && *step.Wait > 0 {
			// The engine gives the same result however time is divided, so a wait is divided at the frames.
			for end := now + step.Wait.Duration(); now < end; {
				if now%frameTime == 0 {
					if err := show(machine, player); err != nil {
						return nil, err
					}
				}
				tick := min(end-now, frameTime-now%frameTime)
				if err := tickInRealTime(session, tick); err != nil {
					return nil, fmt.Errorf("step %d: %w", i+1, err)
				}
				now += tick
			}
			step.Wait = nil
		}
		report, err := session.Step(ctx, &step)
		if err != nil {
			return nil, err
		}
		player.follow(machine, &step)
		if report.Blocked != "" {
			refusals = append(refusals, fmt.Sprintf("%d (%s)", i+1, report.Blocked))
		}
	}
	return refusals, show(machine, player)
}

// tickInRealTime lets real time pass, of which a screen that follows game time gets more or less.
func tickInRealTime(session *tester.Session, length time.Duration) error {
	return session.Machine().Tick(time.Duration(float64(length) * session.TimeScale()))
}

// scriptBuilder builds a script. It runs each step on a machine to find out how long to wait after it.
type scriptBuilder struct {
	script
	session *tester.Session
	elapsed time.Duration
	// onTick is called before each frame of a wait that the pacer adds.
	onTick func()
}

func newScriptBuilder(program *runtime.Program) *scriptBuilder {
	session, _ := tester.Start(program, nil)
	return &scriptBuilder{script: script{program: program}, session: session, onTick: func() {}}
}

func (p *scriptBuilder) addStep(ctx context.Context, step model.Step) error {
	p.steps = append(p.steps, step)
	p.elapsed += totalWait([]model.Step{step}).Duration()
	_, err := p.session.Step(ctx, &step)
	return err
}

// addWait appends a wait that lasts until the animation ends, plus a short pause, and runs the machine for that time.
func (p *scriptBuilder) addWait(ctx context.Context) error {
	machine, length := p.session.Machine(), pause
	for elapsed := time.Duration(0); elapsed < length; elapsed += frameTime {
		if elapsed == length-pause && elapsed < maxAnimationWait && machine.Animating() {
			length += frameTime
		}
		p.onTick()
		if err := tickInRealTime(p.session, frameTime); err != nil {
			return err
		}
	}
	p.elapsed += length
	p.steps = append(p.steps, model.Step{Wait: new(model.Seconds(length.Seconds()))})
	return ctx.Err()
}

// insertWaits adds a wait after each step of a test that has none, so that the effect of each step can be seen.
func insertWaits(ctx context.Context, program *runtime.Program, steps []model.Step) (script, error) {
	p := newScriptBuilder(program)
	err := p.addWait(ctx)
	for i := 0; i < len(steps) && err == nil && p.elapsed <= maxGIFLength; i++ {
		err = p.addStep(ctx, steps[i])
		if err == nil {
			err = p.addWait(ctx)
		}
	}
	return p.script, err
}

func totalWait(steps []model.Step) (total model.Seconds) {
	for _, step := range steps {
		if step.Wait != nil {
			total += max(0, *step.Wait)
		}
	}
	return total
}
