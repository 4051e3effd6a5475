package motion

import (
	"math"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/model/field"
	"wbpsm/panels/form"
	"wbpsm/panels/kit"
	"wbpsm/runtime/sim"
)

// clock is the playhead of a state or a clip.
type clock struct {
	time model.Seconds
	// showsSpan is set while a time range plays once. Afterwards the playhead goes to returnTo.
	showsSpan bool
	returnTo  model.Seconds
	// stop is nil unless the animation plays.
	stop  func()
	entry *kit.Entry
	// typing is set while the entry has the focus.
	typing bool
}

// Playhead implements [Stage].
func (p *Panel) Playhead() float64 {
	if !p.hasAnimation() {
		return p.previewPlayhead()
	}
	return float64(p.clock.time)
}

// Seek implements [Stage].
func (p *Panel) Seek(time float64) {
	if !p.hasAnimation() {
		p.seekPreview(time)
		return
	}
	p.stopClock()
	p.moveTo(model.Seconds(curve.Tidy(max(0, time))))
}

// Playing implements [Stage].
func (p *Panel) Playing() bool {
	if !p.hasAnimation() {
		return p.previewPlays()
	}
	return p.clock.stop != nil
}

// resetPlayhead puts the playhead at the end of the playback, so that choosing a state shows the pose that it leads to. If the widget
// is invisible there, it tries the start and then the middle.
func (p *Panel) resetPlayhead() {
	p.stopClock()
	last, first := model.Seconds(p.duration()), model.Seconds(0)
	if p.hasState() && p.animation.Effective().PlayMode == model.PlayReverse {
		last, first = first, last
	}
	times := []model.Seconds{last, first, (last + first) / 2}
	p.clock.time = times[max(0, slices.IndexFunc(times, func(time model.Seconds) bool { return showsAnythingAt(p.stage.poser, time) }))]
	p.showTime()
}

// restingTime returns the playhead's time or, while a part of the animation plays once, the time at which it will be left.
func (p *Panel) restingTime() model.Seconds {
	switch {
	case p.clock.showsSpan:
		return p.clock.returnTo
	case p.clock.stop != nil:
		return model.Seconds(math.Round(float64(p.clock.time)*100) / 100)
	}
	return p.clock.time
}

func (p *Panel) moveTo(time model.Seconds) {
	p.clock.time = time
	p.stage.showPose()
	p.Keys.Surface.Refresh()
	if p.clock.stop == nil {
		// Redrawing text fields for each frame would make the playback stutter.
		p.showTime()
		p.ShowPose()
	}
}

func (p *Panel) showTime() {
	if !p.clock.typing {
		p.clock.entry.SetTextSilently(model.FormatNumber(math.Round(float64(p.clock.time)*1e3) / 1e3))
	}
}

func (p *Panel) newTimeEntry() fyne.CanvasObject {
	entry := kit.NewEntry("")
	p.clock.entry, entry.SelectsOnFocus = entry, true
	entry.OnTyped = func(text string) {
		value, err := form.ParseValue(text, field.Shape{Known: true, Type: model.TypeFloat}, false)
		if err == nil && p.hasAnimation() {
			p.Seek(min(value.Number, time.Hour.Seconds()))
		}
	}
	entry.OnFocus = func(gained bool) {
		p.clock.typing = gained
		p.showTime()
	}
	entry.OnSubmitted = func(string) { kit.Unfocus(entry) }
	return kit.LineWith(kit.Tight+1, kit.Caption("Playhead (s)"), kit.Sized(52, 0, entry))
}

// stepFrames moves the playhead by some frames, to a whole frame.
func (p *Panel) stepFrames(by float64) {
	rate := p.Keys.options.FrameRate
	p.Seek((math.Round(p.Playhead()*rate) + by) / rate)
}

func (p *Panel) togglePlay() {
	switch {
	case !p.hasAnimation():
		p.togglePreview()
	case p.Playing():
		p.pause()
	default:
		p.playLoop()
	}
}

// pause stops the playback, and rounds the playhead to a hundredth of a second so that a key set there has a short time.
func (p *Panel) pause() {
	if p.clock.stop != nil {
		p.Seek(min(math.Round(p.Playhead()*100)/100, p.duration()))
	}
}

func (p *Panel) stopClock() {
	if p.clock.stop != nil {
		p.clock.stop()
		p.clock.stop, p.clock.showsSpan = nil, false
		p.showPlaying()
	}
}

func (p *Panel) showPlaying() {
	if p.play.SetText(kit.PlayText(p.Playing())) {
		kit.Relayout(p.tools)
	}
}

// run starts the playback. At each frame it calls position with the elapsed seconds, and moves the playhead to the result, until
// position reports the last frame.
func (p *Panel) run(position func(elapsed float64) (time float64, isLast bool)) {
	p.stopClock()
	start := p.loop.Now()
	var frame func()
	frame = func() {
		time, isLast := position(p.loop.Now().Sub(start).Seconds())
		if p.clock.stop = p.loop.After(sim.Frame, frame); isLast {
			p.stopClock()
		}
		p.moveTo(model.Seconds(time))
	}
	frame()
	p.showPlaying()
	p.ShowPose()
}

// playOnce plays from one time to another, and leaves the playhead there.
func (p *Panel) playOnce(from, to model.Seconds) {
	p.run(func(elapsed float64) (float64, bool) {
		return min(float64(from)+elapsed, float64(to)), float64(from)+elapsed >= float64(to)
	})
	p.clock.showsSpan, p.clock.returnTo = p.Playing(), to
}

// playSpan plays a time range once, and then returns the playhead to where it was. It does nothing while the whole animation is
// playing.
func (p *Panel) playSpan(from, to float64) {
	if !p.hasAnimation() || p.Playing() && !p.clock.showsSpan {
		return
	}
	const pauseAtEnd = 0.3 // seconds
	if !p.Playing() {
		p.clock.returnTo = p.clock.time
	}
	p.run(func(elapsed float64) (float64, bool) {
		if from+elapsed >= to+pauseAtEnd {
			return float64(p.clock.returnTo), true
		}
		return min(from+elapsed, to), false
	})
	p.clock.showsSpan = true
}

// playLoop plays again and again, in the state's mode and at its rate.
func (p *Panel) playLoop() {
	const pauseAtEnd = 0.5 // seconds
	p.run(func(elapsed float64) (float64, bool) {
		mode, rate, length := model.PlayForward, 1.0, p.duration()
		if p.hasState() {
			state := p.animation.Effective()
			mode, rate = state.PlayMode, max(0, state.PlaybackRate)
		}
		played := elapsed * rate
		once := min(length, math.Mod(played, length+pauseAtEnd*rate))
		switch {
		case length <= 0 || rate == 0:
			return 0, true
		case mode == model.PlayLoop:
			return math.Mod(played, length), false
		case mode == model.PlayPingPong:
			return length - math.Abs(math.Mod(played, 2*length)-length), false
		case mode == model.PlayReverse:
			return length - once, false
		}
		return once, false
	})
}
