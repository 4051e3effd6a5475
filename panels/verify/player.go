package verify

import (
	"slices"
	"strconv"
	"time"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/tester"
)

const (
	// StepPause is how long playback pauses at the start, and after a step that takes no time, so that the user can see each step.
	StepPause = 450 * time.Millisecond
	// maxWait is how much of a wait step is played. The rest is skipped.
	maxWait = 4 * time.Second
)

// StepPlayer lists the steps of a witness or of a fuzzer's failure, and plays them slowly enough to follow.
type StepPlayer struct {
	// Rows has a row for the start and for each step. It does not scroll by itself.
	Rows *fyne.Container

	loop session.Loop
	show ShowFunc
	// everyFrame calls show for every frame of a wait, rather than only for the first.
	everyFrame bool
	// Only the first listed steps have a row. A step after those just shows what happens next.
	steps     []model.Step
	listed    int
	lastFails bool
	stop      func()
}

// ShowFunc shows the machine after count steps, plus some elapsed time of the next step. If playing is set, time runs on from there.
type ShowFunc func(count int, elapsed time.Duration, playing bool)

// NewStepPlayer returns a player with no steps.
func NewStepPlayer(loop session.Loop, show ShowFunc) *StepPlayer {
	return &StepPlayer{Rows: kit.Column(1), loop: loop, show: show, stop: func() {}}
}

// load lists the steps, without playing them. With overrun, playback continues for a moment after the last step.
func (p *StepPlayer) load(steps []model.Step, overrun bool) {
	p.stop()
	p.steps, p.listed = steps, len(steps)
	if overrun {
		p.steps = append(slices.Clip(steps), model.Step{Wait: new(model.Seconds(0.6))})
	}
	p.Rows.Objects = xslices.Map(xslices.Range(p.listed+1), p.row)
	p.Rows.Refresh()
}

// LoadFailure lists steps of which the last one fails. It does nothing if they are already listed.
func (p *StepPlayer) LoadFailure(steps []model.Step) {
	p.lastFails = true
	if len(steps) == 0 || len(p.steps) == 0 || &steps[0] != &p.steps[0] {
		p.load(steps, false)
	}
}

// highlight marks a row. Row 0 is the start, and row n is the moment after n steps.
func (p *StepPlayer) highlight(row int) {
	for i, object := range p.Rows.Objects {
		object.(*kit.Area).SetPaint(kit.SelectedPaint(i == row))
	}
}

// seek stops playback, and shows the machine after count steps.
func (p *StepPlayer) seek(count int) {
	p.stop()
	p.highlight(count)
	p.show(count, 0, false)
}

func (p *StepPlayer) play() { p.playFrom(0, StepPause) }

// playFrom shows the machine after count steps, and plays the next step after a pause.
func (p *StepPlayer) playFrom(count int, pause time.Duration) {
	p.seek(count)
	if count == len(p.steps) {
		if count > p.listed {
			p.stop = p.loop.After(StepPause, func() { p.seek(p.listed) })
		}
		return
	}
	p.stop = p.loop.After(pause, func() {
		if wait := p.steps[count].Wait; wait != nil && wait.Duration() >= sim.Frame {
			p.highlight(count + 1)
			p.playWait(count, p.loop.Now(), min(wait.Duration(), maxWait))
		} else {
			p.playFrom(count+1, StepPause)
		}
	})
}

func (p *StepPlayer) playWait(count int, start time.Time, length time.Duration) {
	elapsed := p.loop.Now().Sub(start)
	if elapsed >= length {
		p.playFrom(count+1, StepPause/2)
		return
	}
	p.show(count, elapsed, true)
	next := length - elapsed
	if p.everyFrame {
		next = min(next, sim.Frame)
	}
	p.stop = p.loop.After(next, func() { p.playWait(count, start, length) })
}

func (p *StepPlayer) row(count int) fyne.CanvasObject {
	number, text, comment := "", "Start", ""
	if count > 0 {
		number, text, comment = strconv.Itoa(count), tester.Sentence(&p.steps[count-1]), p.steps[count-1].Comment
	}
	line := kit.Line(kit.Sized(18, 0, kit.Caption(number)), kit.Grow(wholeText(text, palette.Text)))
	if comment != "" {
		line.Add(kit.Grow(kit.NewParagraph(comment, kit.Small, palette.Muted).Aligned(fyne.TextAlignTrailing)))
	}
	if p.lastFails && count == p.listed {
		line.Add(kit.StatusIcon(palette.Red))
	}
	return kit.NewArea(kit.Pad(kit.Gap, kit.Tight, line), func() { p.seek(count) })
}
