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
	// frameTime is the precision with which a script's waits are chosen.
	frameTime = time.Second / maxFrameRate
	// maxAnimationLength limits the time that an animation shows.
	maxAnimationLength = 120 * time.Second
	// If the steps have no waits, each state is shown until its animation ends, at most maxAnimationWait, and then for a pause.
	maxAnimationWait = 2 * time.Second
	pause            = 500 * time.Millisecond
)

// script is the steps that an animation shows, with the program that they run on.
type script struct {
	program *runtime.Program
	steps   []model.Step
}

// length returns the total time of the waits, or an error if that is over the limit.
func (f script) length() (time.Duration, error) {
	total := totalWait(f.steps)
	if total.Duration() > maxAnimationLength {
		return 0, fmt.Errorf("the steps take %s, over the %w of %v s", words.Seconds(total), persist.ErrLimit, maxAnimationLength.Seconds())
	}
	return total.Duration(), nil
}

// play runs the steps. It calls show at every multiple of interval, after the steps of that moment, and once more at the end.
// It returns a sentence for each step that was refused.
func (f script) play(ctx context.Context, interval time.Duration, show func(runtime.Machine, playerState) error) ([]string, error) {
	session, _ := tester.Start(f.program, nil)
	machine := session.Machine()
	var player playerState
	var refusals []string
	for i, step := range f.steps {
		if step.Wait != nil && *step.Wait > 0 {
			// The engine gives the same result however time is divided, so a wait is divided at the frames.
			for end := player.time + step.Wait.Duration(); player.time < end; {
				if player.time%interval == 0 {
					if err := show(machine, player); err != nil {
						return nil, err
					}
				}
				tick := min(end-player.time, interval-player.time%interval)
				if err := tickInRealTime(session, tick); err != nil {
					return nil, fmt.Errorf("step %d: %w", i+1, err)
				}
				player.time += tick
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
	player  playerState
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
	p.player.follow(p.session.Machine(), &step)
	return err
}

// addWait appends a wait that lasts until the animation ends, plus a short pause, and runs the machine for that time.
func (p *scriptBuilder) addWait(ctx context.Context) error {
	return p.addWaitOf(ctx, maxAnimationWait, pause)
}

// addWaitOf is like addWait. It waits at most limit for the animation, and then for hold.
func (p *scriptBuilder) addWaitOf(ctx context.Context, limit, hold time.Duration) error {
	machine, length := p.session.Machine(), hold.Round(frameTime)
	hold = length
	for elapsed := time.Duration(0); elapsed < length; elapsed += frameTime {
		if elapsed == length-hold && elapsed < limit && machine.Animating() {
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
	for i := 0; i < len(steps) && err == nil && p.elapsed <= maxAnimationLength; i++ {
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
